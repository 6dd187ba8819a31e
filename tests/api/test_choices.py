import pytest

import converter
from converter.api.choices import offers_of, with_choice


@pytest.mark.parametrize(
    ("choices", "new", "after"),
    [
        (["flamer"], "Flamer", ["2 flamer"]),
        (["2 flamers", "Nob"], "Flamer", ["3 flamers", "Nob"]),
        (["in Rhino", "flamer"], 'in "Brick"', ["flamer", 'in "Brick"']),
        (["2 Runtherds"], "3 Runtherd", ["3 Runtherds"]),
        (["2 heavy bolters"], "2 heavy bolters", ["2 heavy bolters", "2 heavy bolters"]),
        (["combat squads"], "split 2", ["split 2"]),
        (["commander"], "commander", ["commander"]),
        (["all with shootas"], "all with shootas", ["all with shootas"]),
        (["quality = green", "move = 8"], "quality = elite", ["move = 8", "quality = elite"]),
        (["claw and shield"], "claw and shield", ["claw and shield", "claw and shield"]),
    ],
)
def test_a_new_choice_joins_or_replaces_its_like(choices, new, after):
    assert list(with_choice(choices, new)) == after


@pytest.mark.parametrize("codex", ["Orks", "Tau"])
def test_every_offer_is_a_choice_that_the_codex_allows_and_changes_the_unit(codex):
    units = converter.read(codex).forces[0].units
    offers = [(u, o) for u in units for each in offers_of(u).values() for o in each]
    lines = [f'"{unit.name}": {offer.choice}' for unit, offer in offers]
    reading = converter.read_bytes("\n".join([f"Codex: {codex}", *lines]).encode())
    assert len(offers) > 100
    for (unit, offer), armed in zip(offers, reading.forces[0].units, strict=True):
        assert armed.groups != unit.groups, offer
        assert [each for each in armed.diagnostics if each.severity != "note"] == [], offer
