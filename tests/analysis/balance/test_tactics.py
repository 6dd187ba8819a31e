from converter.analysis.balance.battlefield import Battlefield, Tabletop
from converter.analysis.balance.pieces import CardFacts, Piece
from converter.analysis.balance.tactics import Activation
from converter.stargrunt import Melee, Mobility
from tests.engine.builders import D6, D8, D12, DEFAULT, Loaded, heavy, squad, vehicle

MISS = (1, 1, 4)


def activated(unit, gap, *rolls, **markers):
    piece, enemy = Piece(CardFacts(unit, DEFAULT), 0, 0), Piece(CardFacts(squad(), DEFAULT), 1, gap)
    vars(piece).update(markers)
    chance = Loaded(*rolls)
    Activation(Tabletop(([piece], [enemy]), Battlefield(), DEFAULT, chance), piece).play()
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


def test_an_aircraft_flies_any_distance_and_keeps_its_range():
    for hovers, place in ((True, 88), (False, 76)):
        flyer = vehicle(mobility=Mobility.AEROSPACE, hovers=hovers)
        assert activated(flyer, 100)[0].place == place
