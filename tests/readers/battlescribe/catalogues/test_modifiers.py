import pytest

from tests.readers.battlescribe.catalogues.builders import (
    Shelf,
    catalogue,
    entry,
    gun,
    issued,
    link,
    model,
    modifier,
    names,
    only_unit,
    part,
    read_file,
    shared,
    squad,
    troop,
    unit,
    upgrade,
    when,
)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (modifier("cube", "T", 3), "the change 'cube'"),
        (modifier("set", "sparkle", 3), "the field 'sparkle'"),
        (modifier("set", "T", 9, when("x", kind="nearly")), "the condition 'nearly'"),
        (modifier("set", "T", 9, part("conditionGroup", when("x"), type="xor")), "'xor'"),
    ],
)
def test_a_modifier_that_is_not_understood_is_named_and_left_out(change, named):
    reading = read_file(catalogue(entry("model", "Marshal", troop("Marshal", change))))
    (problem,) = reading.diagnostics
    assert (problem.severity, problem.code) == ("warning", "unknown-modifier")
    assert named in problem.message
    assert "Marshal" in problem.message
    assert problem.span.line
    assert reading.forces[0].units[0].groups[0].profile.toughness.value == 4


def test_a_text_for_the_list_builder_is_no_fault():
    said = modifier("add", "error", "Too many", when("x", kind="nearly"))
    assert read_file(catalogue(model("Marshal", said))).diagnostics == ()


@pytest.mark.parametrize(("price", "points"), [(None, 120), (0, 100), (5, 105)])
def test_a_links_price_replaces_its_targets(price, points):
    cost = [] if price is None else [part("cost", name="pts", typeId="points", value=price)]
    marshal = model("Marshal", link("Relic gun", cost, least=1), points=100)
    assert only_unit(marshal, shared(gun("Relic gun", points=20))).points == points


@pytest.mark.parametrize(("is_library", "shown"), [(True, ["Ally"]), (False, [])])
def test_the_switch_of_another_army_does_not_bring_it_into_the_codex(is_library, shown):
    switch = upgrade("Show allies", modifier("set", "min", 0), least=1)
    hide = modifier("set", "hidden", True, when("Show allies", "lessThan", scope="roster"))
    other = catalogue(switch, model("Ally", hide, issued("Gun")), id="other", library=is_library)
    imports = part("catalogueLink", targetId="other", importRootEntries=True)
    (force,) = read_file(catalogue(imports, squad()), Shelf({"other.cat": other})).forces
    assert names(force) == ["Warden Squad", *shown]


@pytest.mark.parametrize(("role", "shown"), [("Troops", ["Imp"]), ("Allied Units", [])])
def test_a_switch_in_a_menu_shows_a_librarys_units_but_not_its_allies(role, shown):
    switch = shared(upgrade("Show imps", modifier("set", "min", 0), least=1))
    hide = modifier("set", "hidden", True, when("Show imps", "lessThan", scope="roster"))
    library = catalogue(switch, unit("Imp", troop("Imp"), hide, role=role), id="lib", library=True)
    imports = part("catalogueLink", targetId="lib", importRootEntries=True)
    codex = catalogue(imports, upgrade("Options", link("Show imps")))
    assert names(read_file(codex, Shelf({"lib.cat": library})).forces[0]) == shown
