import pytest

import converter
from converter.api.reading import read_as_list
from converter.common.names import name_key
from converter.readers.shelves import MemoryShelf
from converter.rules.special import Glossary
from converter.syntax.source import Context, Source
from converter.syntax.text import quote
from converter.wh40k import GearKind
from tests.datasheets.bundled import CODEXES, cards, conversion, problems, reading, units

every_codex = pytest.mark.parametrize("codex", CODEXES)


def listed(codex, *lines):
    """The reading of a list, without reading its codex again."""
    text = "\n".join([f"Codex: {codex}", *lines])
    context = Context(MemoryShelf({}), lambda _: reading(codex))
    return read_as_list(Source("test.army", text.encode()), context)


def card(codex, name):
    return next(each for each in cards(codex) if each.name == name)


def absent_bearer(unit, bearer):
    """A model that the unit starts without has to be asked for, with its weapon."""
    absent = bearer and all(group.profile.name != bearer for group in unit.groups)
    return f"{bearer} with " if absent else ""


@every_codex
def test_it_converts_with_nothing_unknown_or_assumed(codex):
    # Twenty militia in one squad do deserve what is said of them.
    assert [each for each in problems(conversion(codex)) if each.unit != "Conscripts"] == []
    assert [unit.name for unit in units(codex) if unit.notes] == []
    assert len(cards(codex)) == len(units(codex))


@every_codex
def test_each_unit_has_its_own_name_a_role_a_type_and_points(codex):
    names = [name_key(name) for unit in units(codex) for name in (unit.name, *unit.aliases)]
    assert len(set(names)) == len(names)
    assert [u.name for u in units(codex) if not (u.role and u.types and u.points)] == []


@every_codex
def test_optional_weapons_and_powers_have_no_unknown_rule_either(codex):
    gear = [each for unit in units(codex) for each in unit.held_or_offered]
    rules = {rule for each in gear for mode in each.modes for rule in mode.type.rules}
    rules |= {each.name for each in gear if each.kind is GearKind.POWER and not each.modes}
    glossary = Glossary()
    assert sorted(rule for rule in rules if not glossary.find(rule)) == []


@every_codex
def test_an_option_replaces_only_what_the_unit_can_have(codex):
    for unit in units(codex):
        had = {gear.name for gear in unit.held_or_offered}
        assert {name for option in unit.options for name in option.replaces} <= had, unit.name


@every_codex
def test_a_list_finds_each_unit_by_each_of_its_names(codex):
    names = {name: unit.name for unit in units(codex) for name in (unit.name, *unit.aliases)}
    result = listed(codex, *map(quote, names))
    assert problems(result) == []
    assert [unit.name for unit in result.forces[0].units] == list(names.values())
    assert [each for unit in result.forces[0].units for each in problems(unit)] == []


@every_codex
def test_a_list_can_take_each_weapon_on_offer(codex):
    offers = dict.fromkeys(
        (unit.name, option.gear[0].name, absent_bearer(unit, option.bearer))
        for unit in units(codex)
        for option in unit.options
        if option.gear and option.gear[0].modes and option.becomes != (option.bearer or "")
    )
    result = listed(codex, *(f"{quote(unit)}: {who}{quote(gun)}" for unit, gun, who in offers))
    assert len(result.forces[0].units) == len(offers) > 20
    for (name, weapon, _), unit in zip(offers, result.forces[0].units, strict=True):
        assert weapon in [gear.name for group in unit.groups for gear in group.wargear], name
        # A unit at its least size may be too small for a weapon that comes one to five models.
        refused = [each for each in problems(unit) if "for every" not in each.message]
        # Where it could replace either of two things, the list is right to say which it took.
        assert [each for each in refused if each.code != "assumed-wargear"] == [], name


@pytest.mark.parametrize(
    ("codex", "line", "points"),
    [
        ("space-marines", "Tactical Squad x10: plasma gun, lascannon", 90 + 5 * 16 + 10 + 10),
        ("imperial-guard", "Infantry Squad: flamer, autocannon, vox", 50 + 5 + 10 + 5),
        ("orks", "Boyz x20: 2 big shootas, Nob with power klaw", 20 * 6 + 2 * 5 + 10 + 25),
        ("tau", "Hammerhead: railgun", 90 + 50 + 10),
    ],
)
def test_points_add_up(codex, line, points):
    assert listed(codex, line).forces[0].units[0].points == points


@pytest.mark.parametrize(
    ("codex", "line", "armour", "move"),
    [
        ("imperial-guard", "Veteran Squad: all with carapace armour", "d8", 6),
        ("orks", "Warboss: mega armour", "d12", 4),
        ("space-marines", "Captain: bike", "d12", 12),
        ("space-marines", "Captain: jump pack", "d10", 12),
        ("necrons", "Cryptek: timesplinter cloak", "d10", 6),
    ],
)
def test_equipment_changes_armour_and_move(codex, line, armour, move):
    (unit,) = converter.convert(listed(codex, line)).forces[0].units
    assert (str(unit.armour), unit.move) == (armour, move)


def test_battlesuits_are_mechs_but_their_drones_are_not():
    result = converter.convert(listed("tau", "Crisis Team x2: Crisis Shas'vre, 2 Gun Drones"))
    assert sorted(unit.kind for unit in result.forces[0].units) == ["mech", "mech", "squad"]
    assert card("tau", "XV88 Broadside Battlesuit Team").kind == "mech"
    assert card("tau", "Stealth Team").kind == "squad"


def test_tyranids_show_synapse_and_instinct():
    warriors, gaunts = (
        card("tyranids", "Tyranid Warrior Brood"),
        card("tyranids", "Termagant Brood"),
    )
    assert warriors.motivation == "high"
    assert "fearless" in warriors.effects
    assert any(rule.name.startswith("Instinctive") and rule.text for rule in gaunts.rules)
