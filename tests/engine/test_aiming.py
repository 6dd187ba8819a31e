import pytest

from converter.engine.aiming import Situation, shots
from converter.engine.ranges import Cover, weapon_bands
from converter.engine.vehicle_fire import Facing
from converter.engine.wounds import Hit
from converter.stargrunt import ArmourClass, Category, Effect, Equipment, Impact, Quality
from tests.engine.builders import (
    D4,
    D6,
    D8,
    D10,
    D12,
    DEFAULT,
    creature,
    heavy,
    rifle,
    squad,
    support,
    variant,
    vehicle,
    weapon,
)

FLAMER = support("Flamer", close_only=True, effects={Effect.IGNORES_COVER})


def rolls(firer, target, *situation, rules=DEFAULT, **more):
    found = shots(firer, target, Situation(*situation, **more), rules)
    return {shot.salvo.label: shot.roll for shot in found}


def test_the_summarys_example_at_17_inches_in_trees():
    firer = squad(rifle(3), support("Machine gun"))
    for rules in (DEFAULT, variant("fire-summary")):
        volley = rolls(firer, squad(), 17, Cover.SOFT, rules=rules)["Rifle + Machine gun"]
        assert (volley.dice, volley.range_die) == ((D8, D6, D8), D10)


@pytest.mark.parametrize(("cover", "reach"), [(Cover.OPEN, 40), (Cover.SOFT, 32), (Cover.HARD, 24)])
def test_regulars_reach(cover, reach):
    assert rolls(squad(), squad(), reach, cover)["Rifle"].range_die is D12
    assert rolls(squad(), squad(), reach + 0.1, cover) == {}


def test_under_the_summary_cover_is_one_capped_step_on_range_alone():
    rules = variant("fire-summary")
    assert rolls(squad(), squad(), 8, Cover.HARD, rules=rules)["Rifle"].range_die is D6
    volley = rolls(squad(), squad(), 40, Cover.HARD, True, rules=rules)["Rifle"]
    assert (volley.range_die, volley.hit) == (D12, Hit(D8, 0, double_kills=True))
    assert rolls(squad(), squad(), 41, rules=rules) == {}
    assert (rules.firepower_die(8.5), DEFAULT.firepower_die(8.5)) == (D8, D10)
    assert rules.firepower_die(9) is D10


@pytest.mark.parametrize(
    ("target", "in_position", "die"),
    [
        (squad(), False, D4),
        (squad(), True, D6),
        (squad(rifle(1)), False, D6),
        (squad(rifle(1), effects={Effect.STEALTH}), True, D8),
        (squad(rifle(1), effects={Effect.CLOAKED}), True, D10),
    ],
)
def test_position_lone_figures_and_stealth_shift_range_but_not_armour(target, in_position, die):
    volley = rolls(squad(), target, 0, in_position=in_position)["Rifle"]
    assert (volley.range_die, volley.hit.cover) == (die, 0)


def test_a_mixed_volley_uses_the_small_arms_impact_and_a_lone_weapon_its_own():
    found = rolls(squad(rifle(4), support(count=2), heavy()), squad(), 10)
    assert {label: (each.dice, each.hit.impact) for label, each in found.items()} == {
        "Rifle + Gun": ((D8, D8, D8, D8), D8),
        "Gun": ((D8, D8, D8), D10),
        "Cannon": ((D8, D10), D6),
    }


def test_with_no_small_arms_the_weakest_support_impact_counts():
    firer = squad(support("A", impact=D12), support("B", impact=D10, count=2), support("C", D4, D4))
    found = rolls(firer, squad(), 5)
    assert next(iter(found)) == "B + A"
    assert (len(found["B + A"].dice), found["B + A"].hit.impact) == (4, D10)
    assert (len(found["B + C + A"].dice), found["B + C + A"].hit.impact) == (5, D4)


def test_close_range_weapons_count_in_the_first_band_only():
    pistols = weapon("Pistol", Category.SMALL_ARM, D6, 4, firepower=1, close_only=True)
    firer = squad(rifle(2), pistols, FLAMER)
    assert rolls(firer, squad(), 8)["Pistol + Rifle + Flamer"].dice == (D8, D8, D8)
    assert [each.dice for each in rolls(firer, squad(), 9).values()] == [(D8, D4)]
    assert rolls(squad(pistols), squad(), 9) == {}


def test_cover_is_ignored_only_by_weapons_that_all_ignore_it():
    found = rolls(squad(rifle(4), FLAMER), squad(), 5, Cover.HARD)
    shifts = {label: (each.range_die, each.hit.cover) for label, each in found.items()}
    assert shifts == {"Rifle + Flamer": (D8, 2), "Flamer": (D4, 0)}


def test_a_snipers_bands_double_when_it_fires_alone():
    sniper = support("Sniper", effects={Effect.LONG_BANDS})
    found = rolls(squad(rifle(4), sniper), squad(), 16)
    assert {label: each.range_die for label, each in found.items()} == {
        "Rifle + Sniper": D6,
        "Sniper": D4,
    }
    assert [each.range_die for each in rolls(squad(sniper), squad(), 80).values()] == [D12]


def test_rapid_fire_raises_only_the_dice_of_rapid_fire_weapons():
    firer = squad(rifle(3, effects={Effect.RAPID_FIRE}), support())
    assert rolls(firer, squad(), 5, rapid_fire=True)["Rifle + Gun"].dice == (D8, D8, D8)
    assert rolls(firer, squad(), 5)["Rifle + Gun"].dice == (D8, D6, D8)


def test_a_squads_identical_heavy_weapons_fire_together_and_a_vehicles_apart():
    assert rolls(squad(heavy(count=3)), squad(), 20)["Cannon"].dice == (D8, D10, D10, D10)
    at_a_tank = rolls(squad(heavy(count=3)), vehicle(), 20)["Cannon"]
    assert (at_a_tank.dice, at_a_tank.guns) == ((D8, D10), 3)
    (shot,) = shots(vehicle(heavy(count=2)), vehicle(), Situation(20), DEFAULT)
    assert (shot.roll.dice, shot.salvo.mounts) == ((D8, D10), 2)


def test_one_shots_and_powers_fire_alone_and_grenades_not_at_all():
    kit = [support("Rocket", one_shot=True), support("Grenade", thrown=True)]
    equipment = [Equipment(name=each.name, modes=(each,)) for each in kit]
    power = weapon("Smite", Category.SMALL_ARM, D8, firing=0, firepower=2, psychic=True)
    found = rolls(squad(rifle(4), power, equipment=equipment), squad(), 5)
    assert list(found) == ["Rifle", "Smite", "Rocket"]
    assert str(found["Smite"].psychic) == "3+ on d8"


def test_a_heavy_band_is_12_inches_times_the_lesser_of_class_and_size():
    firer = squad(heavy())
    edges = [weapon_bands(firer, heavy(), DEFAULT, size)[0].far for size in (1, 2, 3)]
    assert edges == [12, 24, 24]
    assert rolls(firer, vehicle(), 24)["Cannon"].range_die is D4
    assert rolls(firer, squad(), 24)["Cannon"].range_die is D6


def test_bands_follow_quality_on_vehicles_too():
    tank = vehicle(support(), unit={"quality": Quality.VETERAN})
    expected = [(10, D4), (20, D6), (30, D8), (40, D10), (50, D12)]
    assert [(band.far, band.die) for band in weapon_bands(tank, support(), DEFAULT)] == expected


def test_only_light_weapons_join_a_volley_at_a_vehicle_and_cannot_harm_class_2():
    firer = squad(rifle(4), support("Stubber", light=True), support("Plasma"))
    front = rolls(firer, vehicle(), 5)
    assert {label: (each.light, each.harmless) for label, each in front.items()} == {
        "Rifle + Stubber": (True, True),
        "Stubber": (True, True),
        "Plasma": (False, False),
    }
    assert not rolls(firer, vehicle(), 5, facing=Facing.SIDE)["Rifle + Stubber"].harmless


def plated(value, **more):
    return vehicle(armour_value=ArmourClass(front=value, side=value, rear=value), **more)


def test_gauss_glances_what_is_beyond_it():
    shot = rolls(squad(rifle(8, harms_armour=10, effects={Effect.GLANCES})), plated(13), 5)["Rifle"]
    assert (shot.harmless, shot.glancing) == (False, True)


def test_poison_hurts_a_creature_as_it_does_infantry():
    needler = support(impact=D8, impact_vs_armour=Impact(D4), light=True, effects={Effect.POISON})
    shot = rolls(squad(needler), creature(classes=(2, 2, 2)), 5)["Gun"]
    assert (shot.harmless, shot.impact) == (False, Impact(D8))


def test_melta_lance_and_a_limit_on_armour():
    firer = squad(
        heavy("Melta", effects={Effect.MELTA}),
        heavy("Lance", effects={Effect.LANCE}),
        heavy("Light", harms_armour=13),
    )
    near, far = (rolls(firer, plated(14, classes=(3, 3, 3)), each) for each in (12, 13))
    assert (near["Melta"].impact, far["Melta"].impact) == (Impact(D12, 2), Impact(D12))
    assert [each.hull.armour.multiplier for each in near.values()] == [3, 2, 3]
    assert [each.harmless for each in near.values()] == [False, False, True]
    lighter = [rolls(firer, plated(each), 5)["Light"] for each in (13, 12)]
    assert [(each.harmless, each.glancing) for each in lighter] == [(False, True), (False, False)]
    assert not rolls(firer, creature(classes=(3, 3, 3)), 5)["Light"].harmless
