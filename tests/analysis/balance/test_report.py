from functools import cache

import pytest

import converter
from converter.analysis.balance.battlefield import Battlefield
from converter.analysis.balance.game import interval
from converter.analysis.balance.pieces import allied
from converter.analysis.balance.report import balance
from converter.api.games import with_suggestion
from converter.engine.ranges import Cover
from converter.stargrunt import Effect, Force, Formation, Mobility, Quality
from tests.engine.builders import D4, DEFAULT, heavy, rifle, squad, support, variant, vehicle

SQUAD = squad(rifle(5), support())
RABBLE = squad(rifle(15, firepower=1), armour=D4, quality=Quality.MILITIA, leadership=3)
NEAR = Battlefield(distance=20, cover=Cover.OPEN)


def platoon(*units, name="Platoon"):
    """The first unit commands."""
    units = tuple(unit.but(id=f"A{number}") for number, unit in enumerate(units, 1))
    ids = tuple(unit.id for unit in units[1:])
    chain = Formation(level="platoon", name=name, commander="A1", units=ids)
    return Force(name=name, kind="army", units=units, formations=(chain,))


PAIR = platoon(SQUAD, SQUAD)


@cache
def series(first, second=PAIR, rules=DEFAULT, games=120, battlefield=NEAR):
    return balance(first, second, rules, games=games, battlefield=battlefield, workers=1)


def test_a_force_against_its_copy_wins_half_the_time():
    result = series(PAIR, games=2000)
    assert result.win_rate == pytest.approx(0.5, abs=0.033)  # three standard errors
    assert result.draws < 250
    assert result.verdict == "It is a fair fight."


@pytest.mark.parametrize(
    "extra", [SQUAD, RABBLE, vehicle(heavy())], ids=["squad", "rabble", "tank"]
)
def test_one_more_unit_makes_a_force_better(extra):
    result = series(platoon(SQUAD, SQUAD, extra), games=400, battlefield=Battlefield())
    assert result.interval[0] > 0.5


@pytest.mark.parametrize("extra", [SQUAD, vehicle(heavy())], ids=["squad", "tank"])
def test_one_more_good_unit_makes_a_force_better_on_a_bare_table(extra):
    assert series(platoon(SQUAD, SQUAD, extra), games=400).interval[0] > 0.5


def test_rabble_does_not_make_a_force_worse_on_a_bare_table():
    assert series(platoon(SQUAD, SQUAD, RABBLE), games=1000).interval[1] > 0.5


def test_each_step_of_quality_makes_a_force_better():
    forces = (platoon(*[SQUAD.but(quality=quality)] * 2) for quality in Quality)
    rates = [series(force, games=400).win_rate for force in forces]
    assert rates == sorted(set(rates))


def test_harsh_morale_breaks_units_sooner():
    """The games are long, so that a unit breaks in nearly all of them."""
    usual, harsh = (
        series(PAIR, PAIR, each, 400, NEAR._replace(turns=20))
        for each in (DEFAULT, variant("harsh-morale"))
    )
    assert harsh.first_break < usual.first_break
    assert sum(s.figures_lost for s in harsh.sides) < sum(s.figures_lost for s in usual.sides)


def test_a_commander_is_worth_having():
    army = platoon(squad(rifle(2)), SQUAD, SQUAD)
    assert series(army, army.but(formations=())).interval[0] > 0.5


@pytest.mark.parametrize(
    "name",
    [
        "fire-summary",
        "distant-rally",
        "line-of-command",
        "bail-out",
        "transport-moves",
        "aerospace-confidence",
    ],
)
def test_a_house_rule_changes_the_games(name):
    carrier = vehicle(support(), classes=(1, 1, 1), capacity=6)
    aircraft = vehicle(heavy(), mobility=Mobility.AEROSPACE)
    army = platoon(squad(heavy(count=2)), carrier, SQUAD.but(rides_in="A2", move=8), aircraft)
    usual, changed = (series(army, army, each, 20) for each in (DEFAULT, variant(name)))
    assert usual.sides != changed.sides


def test_the_workers_do_not_change_the_result_and_progress_reaches_its_end():
    calls = []
    results = [
        balance(
            platoon(SQUAD), PAIR, DEFAULT, games=50, workers=n, progress=lambda *c: calls.append(c)
        )
        for n in (1, 2)
    ]
    assert results[0] == results[1]
    assert calls[0] == (20, 50)
    assert calls[-1][0] == calls[-1][1]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_suggestion_is_the_change_that_evens_the_sides(seed):
    """Squads of three cannot be thinned, so the one fair game is two against two."""
    lists = (
        f"Army: {name}\nCodex: Orks\n{count}x Warbikers x3\n".encode()
        for name, count in (("Small", 2), ("Big", 4))
    )
    readings = [converter.read_bytes(text) for text in lists]
    small, big = (converter.convert(each).forces[0] for each in readings)
    result = balance(small, big, DEFAULT, games=40, battlefield=NEAR, workers=1, seed=seed)
    suggestion = with_suggestion(result, readings, workers=1).suggestion
    assert (suggestion.side, suggestion.models) == (1, (3, 3, 0, 0))
    assert suggestion.change == "Big leaves out 2x Warbikers (3 models)"


def test_forces_that_cannot_hurt_each_other_draw():
    tanks = platoon(vehicle(support(light=True)))
    result = series(tanks, tanks, games=3)
    assert (result.draws, result.turns) == (3, NEAR.turns)
    assert result.verdict.startswith("Most games are drawn")


def test_allies_keep_their_own_chains_of_command():
    both = allied([PAIR, PAIR])
    assert [unit.id for unit in both.units] == ["1.A1", "1.A2", "2.A1", "2.A2"]
    assert [(each.commander, each.units) for each in both.formations] == [
        ("1.A1", ("1.A2",)),
        ("2.A1", ("2.A2",)),
    ]


def test_wilsons_interval():
    assert interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(1, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_artillery_fires_indirectly_at_what_direct_fire_cannot_reach():
    far = Battlefield(distance=100, cover=Cover.OPEN, turns=2)

    def enemy_losses(*effects):
        guns = platoon(vehicle(heavy(blast=5, effects=frozenset(effects)), unit={"move": 0}))
        result = balance(guns, PAIR, DEFAULT, games=20, battlefield=far, workers=1)
        return result.sides[1].figures_lost

    assert enemy_losses() == 0 < enemy_losses(Effect.BARRAGE)


def test_small_arms_and_charges_cannot_touch_an_aircraft():
    flyer = platoon(vehicle(support(), classes=(0, 0, 0), mobility=Mobility.AEROSPACE))
    assert series(flyer, games=10).sides[0].vehicles_lost == 0
    truck = platoon(vehicle(support(), classes=(0, 0, 0)))
    assert series(truck, games=10).sides[0].vehicles_lost > 0
