from fractions import Fraction

import pytest

from converter.engine.aiming import Situation, shots
from converter.engine.aircraft import (
    Crash,
    Flight,
    Lock,
    Sortie,
    aircraft_test,
    come_down,
    enter,
    locks_on,
)
from converter.engine.exact import exact
from converter.engine.morale import Confidence, Nerve
from converter.engine.ranges import Cover
from converter.engine.under_fire import as_seen_by, take_fire
from converter.engine.vehicle_fire import Damage
from converter.stargrunt import Effect, Impact, Mobility, Motivation
from tests.engine.builders import (
    D4,
    D6,
    D8,
    D10,
    D12,
    DEFAULT,
    Loaded,
    heavy,
    in_play,
    rifle,
    squad,
    support,
    variant,
    vehicle,
)

FLYER = vehicle(classes=(1, 1, 1), mobility=Mobility.AEROSPACE, hovers=True)
REGULAR = Nerve(D8, 2)
LOCKS, MINOR = (8, 1), (8, 1, 2)


def at_flyer(firer, **more):
    return shots(firer, FLYER, Situation(5, **more), DEFAULT)


def test_only_heavy_weapons_without_a_blast_and_anti_air_weapons_fire_at_aircraft():
    flak = support("Flak", effects=frozenset({Effect.ANTI_AIR}))
    firer = squad(rifle(4), support(), flak, heavy(), heavy("Mortar", blast=3))
    assert {shot.label for shot in at_flyer(firer)} == {"Flak", "Cannon"}
    assert "Mortar" in {shot.label for shot in at_flyer(firer, flight=Flight.GROUNDED)}


def test_the_die_drops_a_step_unless_it_is_anti_air_and_ecm_replaces_range_and_cover():
    [shot] = at_flyer(vehicle(heavy()), cover=Cover.HARD)
    assert (shot.lock, shot.roll.dice, shot.roll.range_die) == (Lock(D8, D6), (D8, D8), D6)
    flak_tank = vehicle(heavy(), unit={"effects": frozenset({Effect.ANTI_AIR})})
    [shot] = at_flyer(flak_tank, flight=Flight.HOVERING, evading=True)
    assert (shot.lock, shot.roll.dice, shot.roll.range_die) == (Lock(D10, D6, D8), (D8, D10), D4)


def test_a_lock_must_beat_ecm_and_then_the_evading_pilot_must_not_beat_it():
    assert exact(locks_on, Lock(D8, D6)).chance(True) == Fraction(27, 48)
    assert exact(locks_on, Lock(D8, D6, D8)).chance(True) == Fraction(27, 48) * Fraction(36, 64)


def test_an_aircraft_strikes_the_top():
    firer, tank = vehicle(heavy(), mobility=Mobility.AEROSPACE), vehicle(classes=(3, 2, 1))
    [shot] = shots(firer, tank, as_seen_by(firer, Situation(20)), DEFAULT)
    assert shot.roll.hull.armour == Impact(D12, 2)


def fired_at(*rolls, rules=DEFAULT, passengers=()):
    firer, target, chance = squad(heavy()), in_play(FLYER, rules), Loaded(*rolls)
    take_fire(chance, firer, at_flyer(firer)[0], target, passengers)
    assert chance.left == []
    return target


def test_without_a_lock_there_is_no_shot():
    assert fired_at(3, 3).figures == 1


def test_a_lesser_hit_sends_it_home_or_costs_levels_under_the_house_rule():
    lesser_hit = (*LOCKS, *MINOR, 1, 1, 3)
    assert fired_at(*lesser_hit, 3).aborted
    shaken = fired_at(*lesser_hit, 2, rules=variant("aerospace-confidence"))
    assert (shaken.aborted, shaken.loitering, shaken.confidence) == (False, True, Confidence.SHAKEN)


def test_a_disabled_aircraft_comes_down_by_the_pilots_roll():
    chances = exact(come_down, Damage.DISABLED, D8, DEFAULT.aircraft).chances()
    assert [8 * chances[each] for each in Crash] == [5, 2, 1]
    riders = in_play(squad(rifle(3)))
    crew, aboard = (6, 6), (6, 1, 3)
    flyer = fired_at(*LOCKS, *MINOR, 3, 2, 2, *crew, *aboard, 8, passengers=(riders,))
    assert (flyer.figures, riders.figures, len(riders.untreated)) == (0, 1, 1)


def test_all_die_in_a_destroyed_aircraft():
    riders = in_play(squad(rifle(3)))
    fired_at(*LOCKS, *MINOR, 9, 1, passengers=(riders,))
    assert (riders.figures, riders.untreated) == (0, [])


def test_the_air_defences_turn_it_back_or_shoot_it_down():
    odds = exact(enter, REGULAR, Confidence.CONFIDENT, Impact(D12), D6, DEFAULT)
    # d6 beats d6 in 15 of 36 ways, and d12 in 15 of 72. The pilot needs 5+ on d8.
    assert odds.chance(Sortie.ABORTS) == Fraction(15, 36) / 2
    assert odds.chance(Sortie.SHOT_DOWN) == Fraction(15, 36) / 2 * Fraction(15, 72)
    rules = variant("aerospace-confidence")
    odds = exact(enter, REGULAR, Confidence.CONFIDENT, Impact(D12), D6, rules)
    assert (odds.chance(Sortie.ABORTS), odds.chance(Sortie.LOITERS)) == (0, Fraction(15, 36) / 4)


@pytest.mark.parametrize("rules", [(), ("aerospace-confidence",)])
def test_a_broken_aircraft_never_presses_on(rules):
    odds = exact(aircraft_test, REGULAR, Confidence.BROKEN, variant(*rules).vehicles)
    assert odds.map(lambda result: result[0]).chance(Sortie.ABORTS) == 1


@pytest.mark.parametrize(
    ("rules", "motivation", "confidence", "eighths"),
    [
        ((), "high", Confidence.CONFIDENT, {"PRESSES_ON": 4, "ABORTS": 4}),
        (["aerospace-confidence"], "medium", Confidence.CONFIDENT, {"PRESSES_ON": 6, "LOITERS": 2}),
        (["aerospace-confidence"], "high", Confidence.CONFIDENT, {"PRESSES_ON": 7, "LOITERS": 1}),
        (
            ["aerospace-confidence"],
            "low",
            Confidence.STEADY,
            {"PRESSES_ON": 3, "LOITERS": 3, "ABORTS": 2},
        ),
    ],
)
def test_an_aircraft_under_fire(rules, motivation, confidence, eighths):
    nerve = Nerve(D8, 2, Motivation(motivation))
    odds = exact(aircraft_test, nerve, confidence, variant(*rules).vehicles)
    assert {
        key: 8 * each for key, each in odds.map(lambda r: r[0].name).chances().items()
    } == eighths
