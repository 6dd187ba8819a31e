import json
import re
from pathlib import Path

import pytest

import converter
from tests.mapping.sheets import sheet


def test_the_public_names_are_exactly_those_documented():
    page = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text(encoding="utf-8")
    assert all(re.search(rf"`{name}[`(]", page) for name in converter.__all__)
    assert all(getattr(converter, name).__name__ == name for name in converter.__all__)
    assert dir(converter) == sorted(converter.__all__)


def test_read_convert_write(cases, tmp_path):
    converter.write(converter.convert(converter.read(cases / "sample.40k")), tmp_path / "a.json")
    (force,) = json.loads((tmp_path / "a.json").read_text(encoding="utf-8"))["forces"]
    assert (force["name"], force["edition"]) == ("Sample Marines", "5")
    assert [unit["kind"] for unit in force["units"]] == ["squad", "vehicle", "mech"]


def test_a_bad_input_is_a_diagnostic_and_costs_no_other(cases, tmp_path):
    reading = converter.read(tmp_path / "missing.40k", cases / "sample.40k")
    assert [each.code for each in reading.diagnostics] == ["not-found"]
    assert len(reading.forces) == 1


def test_a_files_kind_is_told_by_its_content(cases, tmp_path):
    (tmp_path / "list.rosz").write_bytes((cases / "sample.army").read_bytes())
    assert converter.read(tmp_path / "list.rosz").forces[0].name == "Cadian Patrol"


def test_read_bytes_uses_its_companions_and_never_the_disk(tmp_path):
    (tmp_path / "mine.40k").write_text(sheet(), encoding="utf-8")
    army = f"Army: A\nCodex: {tmp_path / 'mine.40k'}\nSquad x5\n".encode()
    assert converter.convert(converter.read_bytes(army)).is_empty
    given = converter.read_bytes(army, companions={"mine.40k": sheet().encode()})
    assert converter.convert(given).forces[0].units[0].figures == 5


def test_lists_that_include_each_other_are_refused(tmp_path):
    for name, other in (("a", "b"), ("b", "a")):
        (tmp_path / f"{name}.army").write_text(f"Army: {name}\nCodex: {other}.army\nSquad x5\n")
    messages = [each.message for each in converter.read(tmp_path / "a.army").diagnostics]
    assert any("include each other" in message for message in messages)


def test_an_input_is_never_written_over(tmp_path):
    path = tmp_path / "mine.40k"
    path.write_text(sheet(), encoding="utf-8")
    with pytest.raises(converter.InputError, match="one of the inputs"):
        converter.write(converter.convert(converter.read(path)), tmp_path / "." / "mine.40k")
    assert path.read_text(encoding="utf-8") == sheet()


@pytest.mark.parametrize(
    ("name", "ids"),
    [("lantern", ["A1"]), ("a3", ["A3"]), ("Infantry Squads", ["A2", "A3"]), ("storm", ["A4"])],
)
def test_cards_are_picked_by_callsign_id_name_or_part_and_keep_their_ids(cases, name, ids):
    conversion = converter.convert(converter.read(cases / "sample.army"), units=[name])
    assert [unit.id for unit in conversion.forces[0].units] == ids


def test_one_name_or_path_needs_no_list_around_it(cases, tmp_path):
    (tmp_path / "codexes").mkdir()
    (tmp_path / "codexes" / "mine.40k").write_bytes((cases / "sample.40k").read_bytes())
    (tmp_path / "a.army").write_text("Codex: mine.40k\nTactical Squad\nRhino\n")
    (tmp_path / "own.txt").write_text("Rhino: quality = green\n")
    reading = converter.read(
        tmp_path / "a.army", search=str(tmp_path / "codexes"), overrides=tmp_path / "own.txt"
    )
    (rhino,) = converter.convert(reading, units="Rhino").forces[0].units
    assert (rhino.name, rhino.quality) == ("Rhino", "green")


@pytest.mark.parametrize("wrong", [{"paper": "a3"}, {"parts": {"card"}}, {"colour": "#aa2222"}])
def test_a_wrong_layout_is_a_value_error(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        converter.Layout(**wrong)
