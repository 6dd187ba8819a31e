from hypothesis import given
from hypothesis import strategies as st

from converter.resolve.selections.units import assemble
from tests.readers.battlescribe.selections import (
    ability,
    gun,
    gun10,
    hull,
    model,
    model8,
    model10,
    only,
    seats,
    trooper,
    unit,
    upgrade,
)

NAMES = st.sampled_from([
    "", "*", "Warden", "Wardens", "Warden Sergeant", "Warden Squad", "Additional Warden",
    "Weapon Team", "Transport", "Platoon", "2x Boltgun", "Bolters", "Combi-melta", "Ash rounds",
    "Sponsons", "A w/ B, C & D", "X (a)", "X (b)", "X",
])  # fmt: skip
TABLES = st.sampled_from([trooper, hull, model8, gun, gun10, seats, ability])
PROFILES = st.lists(st.builds(lambda table, name: table(name), TABLES, NAMES), max_size=3)


def entries(children):
    return st.builds(
        lambda kind, name, profiles, below, number: kind(name, *profiles, *below, n=number),
        st.sampled_from([unit, model, upgrade]),
        NAMES,
        PROFILES,
        children,
        st.sampled_from([1, 1, 2, 9, 0, -1]),
    )


@given(st.recursive(entries(st.just([])), lambda inner: entries(st.lists(inner, max_size=4))))
def test_any_tree_gives_whole_units_or_a_reason(selection):
    assembled = assemble(selection, "army.ros")
    assert assembled.units or assembled.skipped
    for group in (each for made in assembled.units for each in made.groups):
        assert group.count > 0
        assert all(gear.name and gear.count > 0 for gear in group.wargear)


def test_a_rule_that_is_a_further_type_joins_those_of_the_stat_line():
    rules = ("Super-Heavy Flyer", "Tank", "Stealth")
    flyer = only(model("Ash Hawk", hull("Ash Hawk"), rules=rules))
    assert (flyer.types, flyer.special_rules) == (("Super-Heavy Flyer",), ("Stealth",))


def test_a_gun_with_a_damage_column_is_no_ammunition():
    beast = only(model("Ash Worm", model10("Ash Worm"), gun10("Ash bolt")))
    assert [(each.name, each.kind) for each in beast.held] == [("Ash bolt", "weapon")]
