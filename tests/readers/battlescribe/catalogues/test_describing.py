import pytest

from tests.readers.battlescribe.catalogues.builders import (
    entry,
    info_link,
    model,
    modifier,
    only_unit,
    part,
    per,
    read,
    shared,
    squad,
    troop,
    upgrade,
    weapon,
    when,
)


def marshal(*changes, others=()):
    card = only_unit(entry("model", "Marshal", troop("Marshal", *changes), *others))
    return card.groups[0].profile


@pytest.mark.parametrize(
    ("kind", "value", "toughness"),
    [("set", 6, 6), ("increment", 1, 5), ("decrement", 1, 3), ("floor", 5, 5), ("ceil", 3, 3)],
)
def test_a_modifier_changes_a_cell(kind, value, toughness):
    assert marshal(modifier(kind, "T", value)).toughness.value == toughness


def test_arithmetic_keeps_the_plus_of_a_save():
    assert marshal(modifier("decrement", "Sv", 1)).save.text == "3+"


@pytest.mark.parametrize(
    ("condition", "applies"),
    [
        (when("Plate", scope="self"), True),
        (when("Shield", scope="self"), False),
        (when("Shield", "equalTo", 0, "Marshal"), True),
        (when("Plate", "lessThan", 1, "force"), False),
        (when("Plate", scope="some other unit"), False),
        (when("model", "instanceOf", scope="self"), True),
        (when("Kill team", "notInstanceOf", scope="force"), True),
        (when("wardens", "instanceOf", scope="primary-catalogue"), True),
        (part("conditionGroup", when("Shield"), when("Plate"), type="or"), True),
        (part("conditionGroup", when("Shield"), when("Plate"), type="and"), False),
    ],
)
def test_conditions_see_what_is_taken(condition, applies):
    gear = [upgrade("Plate", least=1), upgrade("Shield", most=1)]
    found = marshal(modifier("set", "Sv", "2+", condition), others=gear)
    assert found.save.armour == (2 if applies else 4)


@pytest.mark.parametrize(("wanted", "toughness"), [("Plate", 6), ("Shield", 4)])
def test_a_modifier_group_lends_its_condition(wanted, toughness):
    changes = part("modifierGroup", modifier("set", "T", 6), when(wanted))
    assert marshal(changes, others=[upgrade("Plate", least=1)]).toughness.value == toughness


def test_an_upgrade_can_change_its_bearers_profile():
    change = modifier("increment", "T", 1, scope="parent", affects="self.entries.profiles.Unit")
    assert marshal(others=[upgrade("Bionics", change, least=1)]).toughness.value == 5
    assert marshal(others=[upgrade("Bionics", change)]).toughness.value == 4


def test_a_link_changes_a_shared_profile_for_its_own_entry_only():
    longer = info_link("Ash rifle profile", modifier("set", "Range", '36"'))
    force = read(
        model("Marksman", longer),
        model("Marshal", info_link("Ash rifle profile")),
        shared(weapon("Ash rifle")),
    )
    assert [each.groups[0].wargear[0].modes[0].range.inches for each in force.units] == [36, 24]


def test_names_categories_and_rules_follow_their_modifiers():
    rules = part(
        "infoGroup", part("rule", name="Stubborn"), part("rule", name="Fleet", hidden=True)
    )
    card = only_unit(
        part("categoryEntry", id="elite", name="Elites"),
        squad(
            "Wardens",
            modifier("prepend", "name", "Veteran"),
            modifier("set-primary", "category", "elite"),
            rules,
            role="Troops",
        ),
    )
    assert (card.name, card.role, card.special_rules) == (
        "Veteran Wardens",
        "Elites",
        ("Stubborn",),
    )


def test_a_price_can_depend_on_the_size():
    dearer = modifier("increment", "points", 2, per("model", scope="self"))
    assert only_unit(squad("Warden Squad", dearer)).points == 5 * 10 + 5 * 2
