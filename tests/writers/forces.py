"""Random forces, awkward on purpose, and what must survive writing and reading one."""

import json

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

import converter
from converter.common.diagnostics import Skipped
from converter.syntax.armoury import standard_armoury
from converter.syntax.cells import parse_cell, parse_range
from converter.syntax.weapon_types import parse_types
from converter.wh40k import (
    Force,
    Gear,
    GearKind,
    Group,
    Mode,
    Option,
    Override,
    Posting,
    Profile,
    Save,
    SizeLimit,
    Unit,
    WeaponType,
)

AWKWARD = (
    "Boltgun", "boltguns", "Bolter", "Twin-linked boltgun", "Pair of claws", "Smite", "Nob", "Nobz",
    "Mk 2 Servitor", "Servitor 2", "2 Fast", "Two Guns", "Sword, the Red", "Bike with bolters",
    "Lash whip", "Bonesword", "Lash whip and bonesword", "frag", "Krak grenades", "Launcher (frag)",
    'The "Big" One', "Wargear", "Options", "Troops", "Armoury", "Model", "none", "Extra armour",
    "No Mercy", "It may bite", "Override Gun", "Type of Thing", "A: B", "a = b", "Squad # 1", "x2",
    "5 points", "Dr.", "'Eavy armour", "Shas'ui", "D6", "-", "a|b", "back\\slash",
    "Éclaireur", "Гвардеец", "<b>{{7*7}}</b>", "Hit and Run", "Feel No Pain (5+)", "Commander",
    "Duellist’s Hubris", "Armoured Car",
)  # fmt: skip


# A force is slow to make, and far slower to shrink.
a_few = settings(max_examples=25, phases=[Phase.generate], suppress_health_check=list(HealthCheck))


def _some(things, most=3, least=0):
    return st.lists(things, min_size=least, max_size=most).map(tuple)


def _maybe(things):
    return st.none() | things


def _cells(*texts):
    return st.sampled_from(texts).map(parse_cell)


names = st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=8).filter(str.strip)
values = _cells("4", "10", "-", "4(5)", "D6+1", "3+", "*", '6"')
rolls = _maybe(st.integers(2, 6))
saves = st.builds(Save, armour=rolls, invulnerable=rolls)
_TROOP = ("ws", "bs", "strength", "toughness", "wounds", "initiative", "attacks", "leadership")
_COLUMNS = (
    (*_TROOP, "save"),
    ("bs", "front", "side", "rear"),
    ("ws", "bs", "strength", "front", "side", "rear", "initiative", "attacks", "hull_points"),
    ("move", "toughness", "save", "wounds", "leadership", "objective_control"),
    ("toughness", "wounds"),
    (),
)
profiles = st.sampled_from(_COLUMNS).flatmap(
    lambda columns: st.builds(
        Profile,
        name=names,
        types=_some(names, 2),
        **{column: saves if column == "save" else values for column in columns},
    )
)
_MODE = {
    "name": st.just("") | names,
    "range": st.sampled_from(['24"', '12"-48"', "Template", "Melee", "-"]).map(parse_range),
    "strength": _cells("4", "User", "x2", "+1", "X", "D", "2D6", "-"),
    "ap": _cells("5", "-", "-1", "D6"),
}
_TYPES = ("Rapid Fire", "Heavy 2, Blast", "Assault D6, Poisoned (4+)", "Melee", "-", "Gets Hot!")
modes = st.builds(
    Mode, type=st.sampled_from(_TYPES).map(lambda text: parse_types(text)[0]), **_MODE
) | st.builds(
    Mode,
    type=st.sampled_from([(), ("Pistol",), ("Rapid Fire 1", "Lethal Hits")]).map(
        lambda rules: WeaponType(rules=rules)
    ),
    attacks=_cells("1", "D6+3"),
    skill=_cells("3+", "-"),
    damage=_cells("1", "D3"),
    **_MODE,
)
single_gear = st.builds(
    Gear, name=names, kind=st.sampled_from(GearKind), modes=_some(modes, 2)
) | st.sampled_from(["Boltgun", "Missile launcher", "Smite", "Bonesword", "Bike"]).map(
    lambda name: standard_armoury().find(name)
)
gear = st.builds(lambda each, count: each.but(count=count), single_gear, st.integers(1, 3))
counts = st.integers(1, 12)
overrides = st.builds(
    Override,
    key=st.sampled_from(["quality", "impact vs armour"]) | names,
    value=st.sampled_from(["elite", "d12x2", "2/1/1", "0.5"]) | names,
    target=_maybe(names),
)
options = st.builds(
    Option,
    gear=_some(gear, 2),
    replaces=_some(names, 2),
    bearer=_maybe(names),
    most=_maybe(counts),
    per=_maybe(counts),
    becomes=_maybe(names),
    choice=st.integers(0, 2),
    points=_maybe(st.integers(-5, 40)),
)
alternatives = st.builds(
    lambda first, others: tuple(first.but(gear=each) for each in others),
    options,
    _some(_some(gear, 2), 4, 1),
)
formations = st.tuples(
    _maybe(st.builds(Posting, level=st.just("company"), name=names)),
    _maybe(st.builds(Posting, level=st.just("platoon"), name=names)),
).map(lambda pair: tuple(filter(None, pair)))
units = st.builds(
    Unit,
    name=names,
    groups=_some(st.builds(Group, profile=profiles, count=counts, wargear=_some(gear)), 3, 1),
    callsign=_maybe(names),
    role=_maybe(names),
    points=_maybe(st.integers(-5, 2000)),
    types=_some(names, 2),
    aliases=_some(names, 1),
    special_rules=_some(names),
    capacity=_maybe(counts),
    edition=_maybe(st.sampled_from(["5", "10", "heresy2"])),
    spare_profiles=_some(profiles, 1),
    sizes=_some(st.builds(SizeLimit, profile=names, least=st.integers(0, 4), most=st.just(9)), 2),
    options=_some(alternatives, 2).map(lambda runs: sum(runs, ())),
    overrides=_some(overrides, 2),
    formation=formations,
    commands=st.booleans(),
    notes=_some(names, 2),
)


def _joined(some, together):
    if len(some) < 2 or not together:
        return some
    return (some[0].but(rides_in="k", attached_to="k"), some[1].but(key="k"), *some[2:])


forces = st.builds(
    Force,
    name=names,
    kind=st.sampled_from(["codex", "army"]),
    edition=_maybe(st.sampled_from(["3", "11", "heresy1"])),
    game_system=_maybe(names),
    units=st.builds(_joined, _some(units, 3, 1), st.booleans()),
    armoury=_some(single_gear),
    overrides=_some(overrides, 2),
    vary_seed=_maybe(st.integers(0, 99)),
    accent=_maybe(st.just("#aa2222")),
    skipped=_some(st.builds(Skipped, name=names, reason=names), 2),
)


def unplaced(force):
    """The force as plain data, without what tells where it was read from."""

    def strip(value):
        if isinstance(value, dict):
            return {k: strip(v) for k, v in value.items() if k not in ("span", "diagnostics")}
        return [strip(each) for each in value] if isinstance(value, tuple | list) else value

    return strip(force.model_dump())


def cards(reading):
    """The converted forces as JSON gives them, without messages about the file itself."""

    def strip(value):
        if isinstance(value, dict):
            return {
                k: strip(v) for k, v in value.items() if k not in ("diagnostics", "file", "line")
            }
        return [strip(each) for each in value] if isinstance(value, list) else value

    return strip(json.loads(converter.render(converter.convert(reading), "json"))["forces"])
