"""A squad's volley is the best that it may fire, and follows what the player sets."""

import random

import pytest

from converter.engine.aiming import Situation, shots, worth
from converter.engine.fire import hits_through
from converter.engine.ranges import Cover
from converter.engine.salvos import squad_volley
from converter.rules.game import GameRules
from converter.stargrunt import NO_SAVE, Die
from tests.mapping.sheets import HUMAN, cards, squad

RULES = GameRules()
GUNS = [
    *("lasgun", "laspistol", "boltgun", "plasma pistol", "hot-shot lasgun", "pulse rifle"),
    *("shotgun", "flamer", "meltagun", "plasma gun", "grenade launcher", "heavy stubber"),
]


def armed(loads):
    """Make a squad with a figure of its own name for each list of guns."""
    names = [f"{letter}man" for letter in "ABCDEFGHIJ"[: len(loads)]]
    stats = " ".join(map(str, HUMAN.values()))
    lines = ["Squad", " ".join(HUMAN), *(f"{name} {stats}" for name in names)]
    lines.append("Composition: " + ", ".join(f"1 {name}" for name in names))
    lines += [f"{name}: {', '.join(guns)}" for name, guns in zip(names, loads, strict=True)]
    (card,) = cards("\n".join(lines) + "\n")
    assert card.figures == len(loads)
    return card


def printed(card, close):
    volley = squad_volley(card, RULES, close=close)
    band = volley and volley.reach.band_at(8 if close else 16, RULES)
    return hits_through(volley.at_infantry(band.die, RULES), Die.D6, NO_SAVE) if band else 0


def best(card, target, situation):
    open_to = shots(card, target, situation, RULES)
    return max((worth(each, target, RULES).harm for each in open_to), default=0)


@pytest.mark.parametrize("seed", range(40))
def test_another_figure_or_weapon_never_makes_the_volley_worse(seed):
    dice = random.Random(seed)
    loads = [[dice.choice(GUNS)] for _ in range(dice.randint(2, 6))]
    gun = dice.choice([each for each in GUNS if each not in loads[0]])
    before = armed(loads)
    target = squad(Sv=dice.choice(["5+", "4+", "3+"]))
    situation = Situation(dice.choice([4, 10, 20]), dice.choice(list(Cover)))
    for after in (armed([*loads, [gun]]), armed([[*loads[0], gun], *loads[1:]])):
        assert printed(after, close=True) >= printed(before, close=True)
        assert printed(after, close=False) >= printed(before, close=False)
        assert best(after, target, situation) >= best(before, target, situation)


def test_a_figure_whose_flamer_is_out_of_range_fires_his_rifle():
    card = armed([["lasgun", "flamer"], ["lasgun"], ["lasgun"]])
    assert squad_volley(card, RULES, close=True).dice == (8, 4, 8)
    assert squad_volley(card, RULES, close=False).dice == (8, 6)


MIXED = ("Wargear: lasgun", "1 Trooper: laspistol instead of lasgun")


@pytest.mark.parametrize("inches", [6, 20])
def test_an_overridden_impact_is_the_one_that_is_rolled(inches):
    card = squad(*MIXED, "Override: impact = d12")
    (shot,) = shots(card, squad(), Situation(inches), RULES)
    assert shot.roll.hit.impact is Die.D12


@pytest.mark.parametrize("override", ["firepower die = d4", "firepower = 3"])
@pytest.mark.parametrize("inches", [6, 20])
def test_overridden_firepower_holds_in_every_band(override, inches):
    card = squad(*MIXED, f"Override: {override}")
    (shot,) = shots(card, squad(), Situation(inches), RULES)
    assert shot.roll.dice == (Die.D8, Die.D4)
    assert card.far_firepower_die is Die.D4
