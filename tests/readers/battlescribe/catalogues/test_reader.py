import pytest

from converter.common.diagnostics import InputError
from tests.readers.battlescribe.catalogues.builders import (
    Shelf,
    catalogue,
    names,
    profile,
    read,
    read_file,
    shared,
    squad,
    unit,
    weapon,
)


def test_the_armoury_has_each_weapon_once_with_its_modes_joined():
    modes = [weapon("Slag launcher (spray)"), weapon("Slag launcher (slug)", S="8")]
    force = read(squad("First"), squad("Second"), [shared(each) for each in modes])
    assert {each.name: [mode.name for mode in each.modes] for each in force.armoury} == {
        "Slag launcher": ["spray", "slug"],
        "Ash rifle": [""],
    }


def test_a_cell_that_cannot_be_read_is_reported_with_its_line():
    reading = read_file(catalogue(squad(), shared(weapon("Odd gun", AP="Assault 1"))))
    (problem,) = reading.diagnostics
    assert (problem.code, problem.span.file) == ("bad-cell", "wardens.cat")
    assert problem.span.line > 1
    assert "Odd gun" in problem.message


def test_a_game_system_alone_gives_its_weapons_and_a_note():
    reading = read_file(catalogue(shared(weapon("Ash rifle")), tag="gameSystem", name="40K"))
    assert [each.name for each in reading.forces[0].armoury] == ["Ash rifle"]
    assert [(each.severity, each.code) for each in reading.diagnostics] == [("note", "no-units")]


def test_another_games_catalogue_is_refused_by_name():
    line = profile("Knight", "Unit", {"Move": '5"', "Wounds": "2", "Bravery": "7", "Save": "4+"})
    system = catalogue(tag="gameSystem", id="system", name="Age of Sorcery")
    with pytest.raises(InputError, match="Age of Sorcery"):
        read_file(catalogue(unit("Knights", line), gameSystemId="system"), Shelf({"a.gst": system}))


def test_units_keep_the_marks_that_tell_them_apart():
    assert names(read(squad("Wardens"), squad("Wardens [Legends]"))) == [
        "Wardens",
        "Wardens [Legends]",
    ]
