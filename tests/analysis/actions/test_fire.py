from converter.analysis.actions.fire import odds_by_range, weapon_choices
from converter.engine.aiming import Situation
from converter.engine.ranges import Cover
from converter.stargrunt import Effect
from tests.engine.builders import DEFAULT, heavy, rifle, squad, support, vehicle

FIRER = squad(rifle(4), support("Flamer", close_only=True), heavy())


def stretches(target, weapon=None, **ground):
    found = odds_by_range(FIRER, target, Situation(0, **ground), DEFAULT, weapon)
    return [(each.near, each.far, each.weapon) for each in found]


def test_the_volley_is_fired_while_it_reaches_and_then_the_heavy_weapon():
    assert stretches(squad(), cover=Cover.HARD) == [
        (0, 8, "Rifle + Flamer"),
        (8, 16, "Rifle"),
        (16, 24, "Rifle"),
        (24, 36, "Cannon"),
    ]


def test_at_a_vehicle_the_best_weapon_is_fired():
    assert stretches(vehicle())[:2] == [(0, 24, "Cannon"), (24, 48, "Cannon")]


def test_a_named_weapon_keeps_to_its_own_bands():
    assert weapon_choices(FIRER, squad(), DEFAULT) == ["Rifle", "Flamer", "Cannon"]
    assert stretches(squad(), weapon="flamers") == [(0, 8, "Flamer")]


def test_a_target_can_be_too_well_hidden_at_any_range():
    sniper = squad(rifle(1), effects={Effect.STEALTH})
    assert stretches(sniper, cover=Cover.HARD, in_position=True) == []
