"""Every selection that bears on a card reaches one, or has a warning at its place."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.readers.battlescribe.selections import (
    BLADE,
    CANNON,
    FLAMER,
    LEADER,
    PISTOL,
    as_xml,
    carried,
    figures,
    model,
    read,
    roster,
    trooper,
    unit,
    upgrade,
    wardens,
    weapon,
)

GAME = "Warhammer 40,000 7th Edition"
WEAPONS = {
    "Ash rifle": '24"|4|5|Rapid Fire',
    "Cinder pistol": PISTOL,
    "Señor's <knife>": BLADE,
    "Pyre thrower": FLAMER,
    "Long lance": CANNON,
}


def as_json(selection):
    profiles = [
        {
            "name": each.name,
            "typeName": each.type_name,
            "characteristics": [{"name": heading, "$text": text} for heading, text in each.cells],
        }
        for each in selection.profiles
    ]
    return {
        "name": selection.name,
        "type": selection.kind,
        "number": selection.number,
        "profiles": profiles,
        "costs": [{"name": "pts", "value": selection.points}],
        "selections": list(map(as_json, selection.children)),
    }


def random_unit(dice, number):
    kinds = []
    for name in dice.sample(["Warden", "Sapper", "Ranger", "Warden Sergeant"], dice.randint(1, 3)):
        count = 1 if "Sergeant" in name else dice.randint(1, 12)
        chosen = dice.sample(list(WEAPONS), dice.randint(1, 3))
        chosen += ["Cinder pistol"] * (chosen == ["Señor's <knife>"])  # or a gun may be assumed
        arms = [weapon(each, WEAPONS[each], n=count * dice.choice((1, 1, 2))) for each in chosen]
        line = trooper(name, LEADER) if "Sergeant" in name else trooper(name)
        kinds.append(model(name, line, *arms, n=count, points=dice.randint(5, 200)))
    return unit(f"Host {number}", *kinds)


def warnings(reading):
    problems = [*reading.diagnostics, *(p for u in reading.forces[0].units for p in u.diagnostics)]
    return [(each.code, each.span.line) for each in problems if each.severity == "warning"]


@pytest.mark.parametrize("seed", range(25))
def test_a_random_roster_reads_back_the_same_from_xml_and_json(seed):
    dice = random.Random(seed)
    army = [random_unit(dice, number) for number in range(dice.randint(1, 4))]
    saved = {"gameSystemName": GAME, "forces": [{"selections": list(map(as_json, army))}]}
    for text in (roster(*army, game=GAME), json.dumps({"roster": saved})):
        reading = read(text)
        assert warnings(reading) == []
        for chosen, card in zip(army, reading.forces[0].units, strict=True):
            assert card.name == chosen.name
            assert card.points == sum(each.points for each in chosen.children)
            assert figures(card) == {each.name: each.number for each in chosen.children}
            for kind in chosen.children:
                arms = Counter({each.name: each.number for each in kind.children})
                assert carried(card, kind.name) == arms


@pytest.mark.parametrize("seed", range(25))
def test_a_garbled_number_is_never_passed_over(seed):
    dice = random.Random(seed)
    lines = roster(random_unit(dice, 1), random_unit(dice, 2)).split("\n")
    at = dice.randrange(2, len(lines))
    lines[at] = lines[at].replace("number='", f"number='{dice.choice(['-', 'x', '0.'])}", 1)
    assert ("bad-number", at + 1) in warnings(read("\n".join(lines)))


def test_a_weapon_that_no_unit_holds_is_reported():
    reading = read(roster(wardens(), weapon("Ash gun")))
    assert warnings(reading) == [("unused-selection", 6)]


def test_a_weapon_that_a_formation_holds_is_reported():
    platoon = upgrade("Platoon", wardens(), wardens(), weapon("Ash gun"))
    assert warnings(read(roster(platoon))) == [("unused-selection", 10)]


def test_a_price_that_no_unit_bears_is_reported_and_a_free_setting_is_not():
    rite = upgrade("Rite of Ash")
    assert warnings(read(roster(wardens(), as_xml(rite)))) == []
    assert warnings(read(roster(wardens(), replace(rite, points=25)))) == [("unused-selection", 6)]
