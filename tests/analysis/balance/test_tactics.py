import pytest

from converter.analysis.balance.battlefield import Battlefield, Tabletop
from converter.analysis.balance.objectives import Contest
from converter.analysis.balance.pieces import CardFacts, Piece
from converter.analysis.balance.tactics import Activation
from converter.analysis.balance.terrain import Terrain
from converter.engine.aiming import Situation, shots
from converter.engine.chance import Roller
from converter.stargrunt import Melee, Mobility
from tests.engine.builders import D6, D8, D12, DEFAULT, Loaded, heavy, squad, vehicle

MISS = (1, 1, 4)


def bare_table(ours, theirs, chance):
    mission = Battlefield().mission
    return Tabletop(Contest(mission, mission.sides, (ours, theirs)), Terrain(), DEFAULT, chance)


def activated(unit, gap, *rolls, **markers):
    piece, enemy = Piece(CardFacts(unit, DEFAULT), 0, 0), Piece(CardFacts(squad(), DEFAULT), 1, gap)
    vars(piece).update(markers)
    chance = Loaded(*rolls)
    Activation(bare_table([piece], [enemy], chance), piece).play()
    assert chance.left == []
    return piece, enemy


def test_a_vehicle_fires_only_once_it_has_repaired_its_systems():
    tank, enemy = activated(vehicle(heavy()), 10, 4, systems_out=True)
    assert (tank.systems_out, enemy.fired_on) == (True, False)
    tank, enemy = activated(vehicle(heavy()), 10, 5, *MISS, systems_out=True)
    assert (tank.systems_out, enemy.fired_on) == (False, True)


def test_a_failed_test_to_charge_leaves_an_action_for_a_shot():
    brutes = squad(melee=Melee(quality=D8, value=24, dice=(D12, D12), damage=D6))
    assert activated(brutes, 6, 1, *MISS)[1].fired_on


@pytest.mark.parametrize(
    ("enemy_dice", "markers", "goal", "charges"),
    [(1, 0, 8, True), (3, 0, 8, False), (3, 1, 8, True), (1, 0, -8, False)],
    ids=["weaker", "stronger", "stronger but suppressed", "far from the objective"],
)
def test_assault_troops_choose_their_charges(monkeypatch, enemy_dice, markers, goal, charges):
    def brutes(dice, side, place):
        melee = Melee(quality=D8, value=12 * dice, dice=(D12,) * dice, damage=D6)
        return Piece(CardFacts(squad(melee=melee), DEFAULT), side, place)

    piece, enemy, charged = brutes(2, 0, 0), brutes(enemy_dice, 1, 6), []
    piece.goal, enemy.suppression = goal, markers
    table = bare_table([piece], [enemy], Roller(1))
    monkeypatch.setattr(table, "charge", lambda _, target: charged.append(target) or True)
    Activation(table, piece).play()
    assert charged == [enemy] * charges


def test_an_aircraft_flies_any_distance_and_keeps_its_range():
    for hovers, place in ((True, 88), (False, 76)):
        flyer = vehicle(mobility=Mobility.AEROSPACE, hovers=hovers)
        assert activated(flyer, 100)[0].place == place


def test_an_aircraft_that_aborts_takes_its_passengers_with_it():
    units = (vehicle(mobility=Mobility.AEROSPACE), squad(), squad(heavy()))
    flyer, riders, firer = (Piece(CardFacts(unit, DEFAULT), 0, 0) for unit in units)
    flyer.passengers, riders.ride = [riders], flyer
    locks, hits, bounces, aborts = (8, 1), (8, 1, 2), (1, 1, 3), 1
    chance = Loaded(*locks, *hits, *bounces, aborts)
    table = bare_table([flyer, riders], [firer], chance)
    table.strike(firer, shots(firer.unit, flyer.unit, Situation(5), DEFAULT)[0], flyer)
    assert (flyer.aborted, riders.in_play, riders.figures) == (True, False, 8)


def test_fire_from_the_flank_meets_side_armour_until_the_vehicle_turns_to_shoot():
    tank = Piece(CardFacts(vehicle(heavy(), classes=(3, 2, 1)), DEFAULT), 0, 0)
    firer = Piece(CardFacts(squad(heavy(firing=1)), DEFAULT), 1, 0)
    table = bare_table([tank], [firer], Loaded(*MISS))
    table.put(tank, 1j)

    def armour_class_from(place):
        firer.place = place
        return table.best_aim(firer, ()).shot.roll.hull.armour.multiplier

    assert list(map(armour_class_from, (2 + 9j, -9j, 9))) == [3, 1, 2]
    table.fire(tank, table.best_aim(tank, ()), [])
    assert armour_class_from(9) == 3
