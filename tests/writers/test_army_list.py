import pytest
from hypothesis import given

import converter
from converter.common.bundled import ARMIES
from converter.writers.army_list import write_army_list
from tests.readers.datasheet.pages import carried, codes
from tests.writers.forces import a_few, cards, forces, unplaced


def rewritten(force):
    return converter.read_bytes(write_army_list(force).encode("utf-8"), "x.army")


@pytest.mark.parametrize("path", sorted(ARMIES.glob("*.army")), ids=lambda path: path.stem)
def test_an_army_gives_the_same_cards_without_its_codex(path):
    reading = converter.read(path)
    assert "Codex:" not in write_army_list(reading.forces[0])
    assert cards(rewritten(reading.forces[0])) == cards(reading)


@a_few
@given(forces)
def test_awkward_names_survive(force):
    def essentials(army):
        kept = ("name", "groups", "callsign", "points", "formation", "commands", "special_rules")
        return [
            ([unit[key] for key in kept], bool(unit["rides_in"]), bool(unit["attached_to"]))
            for unit in unplaced(army)["units"]
        ]

    (again,) = rewritten(force).forces
    assert essentials(again) == essentials(force)


def test_a_written_list_can_be_edited(cases):
    text = write_army_list(converter.read(cases / "sample.army").forces[0])
    edited = text.replace("Storm Trooper Squad x6", "Storm Trooper Squad x8: meltagun")
    troopers = converter.read_bytes(edited.encode("utf-8")).forces[0].units[3]
    assert (troopers.figures, codes(troopers)) == (8, [])
    assert carried(troopers, "Meltagun") == 1
