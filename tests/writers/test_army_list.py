import pytest
from hypothesis import given

import converter
from converter.common.bundled import ARMIES, CODEXES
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


def test_a_name_with_a_word_in_single_quotes_is_not_read_back_as_a_callsign():
    force = converter.read("ork-warband").forces[0]
    unit = force.units[0].but(name="Mk 2 'Ember' Suit Team", callsign=None, attached_to=None)
    (again,) = rewritten(force.but(units=(unit,))).forces[0].units
    assert (again.name, again.callsign) == ("Mk 2 'Ember' Suit Team", None)


@pytest.mark.parametrize("path", sorted(CODEXES.glob("*.40k")), ids=lambda path: path.stem)
def test_a_codex_gives_the_same_cards_as_a_list(path):
    def faces(conversion):
        # Only a list has IDs, and only a codex prints options.
        units = conversion.forces[0].units
        return [unit.but(id=None, options=(), span=None, diagnostics=()) for unit in units]

    codex = converter.convert(converter.read(path))
    again = converter.convert(rewritten(codex.reading.forces[0]))
    assert faces(again) == faces(codex)
    assert {each.code for each in again.diagnostics if each.unit} <= {
        each.code for each in codex.diagnostics
    }
