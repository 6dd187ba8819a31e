"""Answers a card's second question: at what range does the unit shoot, and with what odds?"""

from collections.abc import Iterable, Iterator
from math import isclose
from typing import NamedTuple

from converter.common.names import capitalised
from converter.engine.ranges import BANDS, INFANTRY_SIZE, Reach, largest_size_aimed_at, weapon_reach
from converter.engine.salvos import Salvo
from converter.engine.strip import TANK_ARMOUR_VALUE, carries_on, charge_strip, strip
from converter.rules.game import GameRules
from converter.stargrunt import Die, Unit, Weapon
from converter.writers.content.shooting import Arsenal
from converter.writers.content.tables import (
    INDENT,
    NO_BREAK,
    Cell,
    Row,
    Table,
    joined,
    plain,
    quiet,
    range_die,
    row,
    strong,
    title,
)

_WIDTHS = (47, *[10.6] * BANDS)
_MOST_NAMED = 2
Edges = tuple[int, ...]
"""These are the far edges of a weapon's bands, in inches."""


class OddsRows(NamedTuple):
    """These are the main weapon's odds in each band, against what it is for."""

    rows: tuple[Row, ...] = ()
    edges: Edges = ()
    at_tank: bool = False


def range_table(
    unit: Unit, arsenal: Arsenal, rules: GameRules, odds: OddsRows | None = None
) -> Table:
    """Give a row for each length of band, with any `odds` below the bands that they are for.

    A weapon with only one band has it beside its name, and has a row only to head its odds.
    """
    every: dict[Edges, list[Salvo]] = {}
    for salvo in filter(None, (arsenal.far or arsenal.near, *arsenal.others)):
        every.setdefault(_edges(salvo.reach, rules), []).append(salvo)
    lengths = {edges: each for edges, each in every.items() if len(edges) > 1} or every
    main = arsenal.main
    if main and odds and len(odds.edges) == 1:
        lengths.setdefault(odds.edges, [main])
    if main and main is arsenal.near and arsenal.far and carries_on(main, arsenal.far, rules):
        main = arsenal.far
    own = _edges(main.reach, rules) if main else ()
    # Bands that are not the main weapon's must say whose they are.
    bands = [
        ("Up to" if list(lengths) == [own] else _who(unit, arsenal, fired), edges)
        for edges, fired in sorted(lengths.items(), key=lambda each: each[0])
    ]
    bands += _at_vehicles(unit, arsenal, rules)
    rows = [row(strong(who), *_padded(strong(f'{e}"') for e in edges)) for who, edges in bands]
    if odds:
        # Odds at a tank go with the last of two like rows, which is the one for vehicles.
        places = [n for n, (_, edges) in enumerate(bands, 1) if edges == odds.edges] or [len(rows)]
        below = places[-1 if odds.at_tank else 0]
        rows[below:below] = odds.rows
    return Table("ranges", _head("Range", "the target rolls"), tuple(rows), _WIDTHS)


def odds_table(odds: OddsRows) -> Table:
    """Put the odds under a head of their own, for the back of a card."""
    return Table("odds", _head("Odds", "in the open"), odds.rows, _WIDTHS)


def must_charge(unit: Unit, arsenal: Arsenal, rules: GameRules) -> bool:
    """Say whether a unit has to close with the enemy to hurt it."""
    guns = filter(None, (arsenal.far, *arsenal.others))
    return bool(unit.melee) and all(len(each.reach.bands(rules)) == 1 for each in guns)


def charge_table(unit: Unit, rules: GameRules) -> Table:
    odds = charge_strip(unit, rules) if unit.melee else ()
    heading = (title("Charge") + quiet(" of"), *(plain(f'{each.inches}"') for each in odds))
    rows = (
        row(plain("Gets there in one move"), *(_per_cent(each.at_once) for each in odds)),
        row(plain("In two, after being shot at"), *(_per_cent(each.in_two) for each in odds)),
    )
    return Table("charge", heading, rows if odds else (), _WIDTHS)


def cover_hint(rules: GameRules) -> Row:
    fire = rules.fire
    steps = f"soft cover {fire.soft_cover}, hard cover {fire.hard_cover}"
    return row(quiet(f"The range die steps up: {steps}, in position {fire.in_position}."))


def _head(name: str, remark: str) -> tuple[Cell, ...]:
    return (joined([title(name), quiet(remark)]), *map(range_die, Die))


def _edges(reach: Reach, rules: GameRules) -> Edges:
    return tuple(band.far for band in reach.bands(rules))


def _who(unit: Unit, arsenal: Arsenal, fired: list[Salvo]) -> str:
    in_volley = {each.name: each.label for salvo in fired if salvo.volley for each in salvo.weapons}
    squad = ["Squad"] if len(in_volley) > 1 and unit.figures > 1 else sorted(in_volley.values())
    elsewhere = {weapon.name for weapon in arsenal.far.weapons} if arsenal.far else set()
    alone = (each.weapons[0].name for each in fired if each.weapons[0].name not in in_volley)
    names = (name + " alone" * (name in elsewhere) for name in alone)
    return ", ".join(dict.fromkeys([*squad, *names]))


def _at_vehicles(unit: Unit, arsenal: Arsenal, rules: GameRules) -> Iterator[tuple[str, Edges]]:
    """Yield the label and edges of the longer bands that a heavy weapon has at a big target."""
    weapons: dict[tuple[int, Edges], list[Weapon]] = {}
    for weapon in (salvo.weapons[0] for salvo in arsenal.others):
        for size in range(INFANTRY_SIZE + 1, largest_size_aimed_at(weapon) + 1):
            edges = _edges(weapon_reach(unit.quality, weapon, rules, size), rules)
            weapons.setdefault((size, edges), []).append(weapon)
    above: list[Weapon] = []
    for (size, edges), guns in sorted(weapons.items(), key=lambda each: each[0]):
        names = list(dict.fromkeys(each.mode or each.name for each in guns))
        who = capitalised(", ".join(names)) if len(names) <= _MOST_NAMED else "Its big guns"
        target = "vehicles" if size == INFANTRY_SIZE + 1 else f"size{NO_BREAK}{size}+"
        yield f"{INDENT if guns == above else who} at {target}", edges
        above = guns


def odds_rows(unit: Unit, arsenal: Arsenal, rules: GameRules) -> OddsRows:
    def line(label: str, cells: Iterable[Cell]) -> Row:
        return row(plain(label), *_padded(cells))

    odds = strip(unit, rules, arsenal.main)
    if odds and odds.at_tank:
        hits = line(f"{odds.weapon} hits a tank", (_per_cent(each.hit) for each in odds.at_tank))
        label = f"{INDENT}and stops it, at AV{NO_BREAK}{TANK_ARMOUR_VALUE}"
        stops = line(label, (_per_cent(each.stop) for each in odds.at_tank))
        return OddsRows((hits, stops), tuple(each.band.far for each in odds.at_tank), at_tank=True)
    if not (odds and odds.bands and arsenal.main):
        return OddsRows()
    target = rules.standard_target
    who = "Squad" if unit.figures > 1 and not odds.weapon else arsenal.main.label
    suppress = line(f"{who} suppresses", (_per_cent(each.suppress) for each in odds.bands))
    label = f"Casualties, of {target.figures} in {target.armour} armour"
    casualties = line(label, (plain(f"{each.casualties:.1f}") for each in odds.bands))
    return OddsRows((suppress, casualties), tuple(each.band.far for each in odds.bands))


def _padded(cells: Iterable[Cell]) -> list[Cell]:
    found = list(cells)
    return found + [plain("–")] * (BANDS - len(found))


def _per_cent(chance: float) -> Cell:
    # A chance short of certain is never rounded up to it.
    return plain(f"{100 if isclose(chance, 1) else min(99, round(chance * 100))}%")
