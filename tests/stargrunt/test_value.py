import json
import re
from pathlib import Path

import pytest

import converter
from converter.stargrunt import Effect, Fatigue, Motivation, Quality
from converter.stargrunt.value import FITTED, SCALE, valuation
from converter.writers.reports.explanation import write_explanation
from tests.engine.builders import D6, D10, heavy, rifle, squad, support, vehicle

SQUAD = squad(rifle(5))


def test_a_plain_squad_by_hand():
    """Five rifles roll d10 with impact d8, and in close combat d4 with damage d6.

    Regulars of leadership 2 pass a test at threat 2 half the time.
    """
    attack = (
        FITTED.ground * 5**FITTED.ground_power + FITTED.small_arms * 10 + FITTED.melee * 4 * 6 / 8
    )
    size = attack**FITTED.attack_power * 5**FITTED.body_power
    assert SQUAD.value == round(SCALE * size * 0.5**FITTED.nerve_power)


@pytest.mark.parametrize(
    "better",
    [
        squad(rifle(8)),
        squad(rifle(4), support()),
        squad(rifle(5), armour=D10),
        squad(rifle(5), wounds=2),
        SQUAD.but(quality=Quality.VETERAN),
        SQUAD.but(leadership=1),
        SQUAD.but(motivation=Motivation.HIGH),
        SQUAD.but(move=12),
        SQUAD.but(effects=frozenset({Effect.FEARLESS})),
        SQUAD.but(effects=frozenset({Effect.STEALTH})),
    ],
)
def test_a_better_card_is_worth_more(better):
    assert better.value > SQUAD.value > SQUAD.but(fatigue=Fatigue.TIRED).value


def test_a_vehicle_gains_by_its_guns_and_its_armour():
    assert vehicle().value < vehicle(heavy()).value < vehicle(heavy(), classes=(3, 2, 1)).value


def test_a_vehicle_gains_nothing_by_more_guns_than_its_crew_can_fire():
    one, two, five = (vehicle(heavy(count=count), gunners=0).value for count in (1, 2, 5))
    assert one < two == five


def test_a_gun_that_hits_more_often_is_a_better_tank_hunter():
    poor, good = (vehicle(heavy().but(firepower_die=die)) for die in (D6, D10))
    gain = valuation(good).attack["anti-tank"] / valuation(poor).attack["anti-tank"]
    assert gain == pytest.approx((10 / 6) ** FITTED.anti_tank_power)


def test_a_mortar_does_not_turn_a_battle_tank_into_artillery():
    guns, mortar = heavy(count=2), heavy(effects=frozenset({Effect.BARRAGE})).but(name="Mortar")
    assert vehicle(guns, mortar).value >= vehicle(guns).value
    assert valuation(vehicle(mortar)).attack["anti-tank"] == 0


def test_motivation_and_fatigue_mean_nothing_to_the_fearless():
    fearless = SQUAD.but(effects=frozenset({Effect.FEARLESS}))
    assert fearless.but(motivation=Motivation.LOW, fatigue=Fatigue.TIRED).value == fearless.value


def test_it_follows_an_override_and_not_the_40k_points():
    text = "Codex: Orks\nBoyz x10\nBoyz x10: 999 points\nBoyz x10: quality = elite\n"
    conversion = converter.convert(converter.read_bytes(text.encode()))
    force = json.loads(converter.render(conversion, "json"))["forces"][0]
    usual, dear, elite = (unit["value"] for unit in force["units"])
    assert usual == dear < elite
    assert force["value"] == usual + dear + elite


def test_the_sum_that_explain_shows_comes_to_the_value():
    force = converter.convert(converter.read("ork-warband")).forces[0]
    lines = re.findall(r"(?m)^    value +(.*): (\d+)$", write_explanation([force]))
    assert [int(value) for _, value in lines] == [unit.value for unit in force.units]
    for working, value in lines:
        product = 1
        for base, power in re.findall(r"([\d.]+)(?:\^([\d.]+))?", working):
            product *= float(base) ** float(power or 1)
        assert product == pytest.approx(int(value), rel=0.03)


def test_the_manual_has_the_fitted_weights():
    page = (Path(__file__).parents[2] / "docs" / "value.md").read_text(encoding="utf-8")
    numbers = set(map(float, re.findall(r"\d+\.\d+|\d+", page)))
    assert [name for name, weight in FITTED._asdict().items() if weight not in numbers] == []
