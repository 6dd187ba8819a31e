import pytest

from converter.common.diagnostics import Span
from converter.stargrunt import Category, Effect, Force, Formation, Motivation, Quality, Working
from converter.validation.checks import validate
from tests.engine.builders import D8, DEFAULT, creature, heavy, rifle, squad, vehicle, weapon

PLACE = Span(file="mine.40k", line=7)
CAPPED = Working(key="firepower_die", steps="", value="d12", origins=(), lost_steps=2)
CLAWS = weapon("Claws", Category.MELEE, D8, 5, firing=0)
SIX = squad(rifle(6))


def findings(unit):
    force, others = validate(Force(name="Mine", units=(unit.but(span=PLACE),)), DEFAULT)
    assert others == ()
    found = force.units[0].diagnostics
    assert all(each.span == PLACE and each.hint and each.unit == unit.name for each in found)
    return [f"{each.severity} {each.code}" for each in found]


@pytest.mark.parametrize(
    ("expected", "trips", "does_not"),
    [
        ("error too-many-weapons", SIX.but(weapons=(rifle(7),)), SIX),
        (
            "error too-many-weapons",
            SIX.but(weapons=(rifle(6), heavy())),
            SIX.but(weapons=(rifle(5), heavy(mode="frag"), heavy(mode="krak"))),
        ),
        (
            "error crew-missing",
            squad(heavy(count=2, crew=2), unarmed=1),
            squad(heavy(count=2, crew=2), unarmed=2),
        ),
        ("error armour-above-size", vehicle(heavy(), size=1), vehicle(heavy(), size=2)),
        ("warning cannot-hurt", vehicle(), vehicle(heavy(count=2))),
        ("warning cannot-hurt", squad(unarmed=5), squad(rifle(1), unarmed=4)),
        ("note cannot-hurt", vehicle(capacity=10), vehicle(heavy(), capacity=10)),
        ("note close-combat-only", squad(CLAWS, unarmed=5), squad(rifle(5), CLAWS)),
        ("note close-combat-only", creature(melee=SIX.melee), creature(weapons=(heavy(),))),
        (
            "warning impossible-test",
            SIX.but(quality=Quality.MILITIA, leadership=3),
            SIX.but(quality=Quality.MILITIA, leadership=3, effects={Effect.FEARLESS}),
        ),
        (
            "note impossible-test",
            SIX.but(quality=Quality.GREEN, leadership=3),
            SIX.but(quality=Quality.GREEN, leadership=3, motivation=Motivation.HIGH),
        ),
        ("warning squad-too-big", squad(rifle(6), unarmed=10), squad(rifle(6), unarmed=9)),
        ("note firepower-wasted", squad(rifle(7)), SIX),
        (
            "note steps-lost",
            vehicle(heavy(working=(CAPPED,))),
            vehicle(heavy(working=(CAPPED.but(lost_steps=0),))),
        ),
    ],
)
def test_each_check_on_a_unit(expected, trips, does_not):
    assert findings(trips) == [expected]
    assert findings(does_not) == []


def army_findings(*units, commander="A1", kind="army"):
    units = tuple(unit.but(id=f"A{n}", span=PLACE) for n, unit in enumerate(units, 1))
    ids = tuple(unit.id for unit in units if unit.id != commander)
    platoon = Formation(level="platoon", name="First", commander=commander, units=ids)
    company = Formation(level="company", name="Company", formations=(platoon,))
    found = validate(Force(name="Mine", kind=kind, units=units, formations=(company,)), DEFAULT)[1]
    assert all(each.span == PLACE and each.hint and each.severity == "warning" for each in found)
    return [each.code for each in found]


def test_a_platoon_without_a_commander():
    assert army_findings(SIX, SIX, commander=None) == ["no-commander"]
    assert army_findings(SIX, SIX) == army_findings(SIX, commander=None) == []


def test_an_overloaded_transport():
    truck, riders = vehicle(heavy(), capacity=6), SIX.but(rides_in="A1")
    hero = squad(rifle(1), attached_to="A2")
    assert army_findings(truck, riders) == []
    assert army_findings(truck, riders, riders) == ["transport-overloaded"]
    assert army_findings(truck, riders, hero) == ["transport-overloaded"]


def test_duplicate_callsigns():
    red, again, blue = (SIX.but(callsign=each) for each in ("Red One", "red-one", "Blue"))
    assert army_findings(red, blue, again) == ["duplicate-callsign"]
    assert army_findings(red, blue, SIX, SIX) == army_findings(red, again, kind="codex") == []
