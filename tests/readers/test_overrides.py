import pytest

import converter
from converter.readers.overrides import read_override_file
from converter.resolve.overrides import apply_overrides
from converter.syntax.source import Source
from tests.readers.datasheet.pages import TANK, TEN, marked, read

PAGE = f"{TEN}Wargear: boltgun\nCallsign: Anvil\nOverride: quality = green\n\n{TANK}"


def overridden(text, page=PAGE):
    return apply_overrides(read(page), read_override_file(Source("mine.txt", text.encode())))


def settings(owner):
    return [(each.target, each.key, each.value) for each in owner.overrides]


@pytest.mark.parametrize("name", ["Squad of Marines", "anvil", "Override Anvil"])
def test_a_unit_by_name_or_callsign(name):
    reading = overridden(f"{name}: quality = veteran, Sergeant: armour = d12  # mine")
    squad, tank = reading.forces[0].units
    assert settings(squad) == [
        (None, "quality", "veteran"),
        ("Space Marine Sergeant", "armour", "d12"),
    ]
    assert (settings(tank), reading.diagnostics) == ([], ())


def test_a_weapon_goes_only_to_the_forces_that_have_it():
    first, second = overridden("bolters: firepower 3", f"{PAGE}\nCodex: Other\n{TANK}").forces
    assert (settings(first), settings(second)) == ([("Boltgun", "firepower", "3")], [])


def test_the_players_word_stands_before_the_datasheets_but_the_more_exact_line_wins():
    def qualities(text):
        return [each.quality for each in converter.convert(overridden(text)).forces[0].units]

    assert qualities("All: quality = regular") == ["regular", "regular"]
    assert qualities("Tank: quality = veteran\nAll: quality = regular") == ["regular", "veteran"]


def test_a_name_that_matches_nothing_is_a_warning_and_the_rest_still_hold():
    reading = overridden("Boltgnu: firepower = 3\nnonsense\nMotivation: high")
    unused, syntax = reading.diagnostics
    assert (unused.severity, marked(unused), unused.hint) == (
        "warning",
        "Boltgnu",
        "did you mean Boltgun?",
    )
    assert (syntax.code, syntax.span.line) == ("syntax", 2)
    assert settings(reading.forces[0]) == [(None, "motivation", "high")]
