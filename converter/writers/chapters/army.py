"""Makes the pages of an army's game pack: its order of battle, its roster and its counters."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from converter.common.names import counted
from converter.engine.morale import Nerve, Shock, can_panic
from converter.engine.salvos import salvos
from converter.engine.strip import main_salvo
from converter.rules.game import GameRules
from converter.stargrunt import Die, Force, Formation, Leaders, Totals, Unit
from converter.writers.chapters import Chapter
from converter.writers.content.card import confidence_levels, move_of, title_of
from converter.writers.content.melee import main_roll
from converter.writers.content.tables import (
    Cell,
    Row,
    Table,
    dice,
    die,
    flag,
    head,
    joined,
    plain,
    quiet,
    row,
    safe,
    striped,
    strong,
)

_ORDER_WIDTHS = (57, 14, 11, 9, 9)
_ROSTER_TITLES = ("Unit", "Quality", "Move", "Main weapon", "Shoot", "Impact", "Armour")
_ROSTER_WIDTHS = (20, 6.5, 5, 17.5, 13, 6, 6.5, 13.5, 6.5, 5.5)
# A unit is at one level at a time, and few forces fight on with more than half of them this low.
_LOW_LEVELS = ("Shaken", "Broken", "Routed")
_SUPPRESSION_FOR_EACH_UNIT = 2
_FIGURES_TO_A_WOUNDED = 5


class _Branch(NamedTuple):
    cells: tuple[Cell, ...]
    kind: str
    below: Sequence["_Branch"]
    units: Sequence[Unit]


def order_of_battle(force: Force) -> Chapter:
    # Each unit is taken out as it is placed, so that those left are outside the chain of command.
    waiting = {unit.id or str(index): unit for index, unit in enumerate(force.units)}
    nodes = [_formation(formation, waiting) for formation in force.formations]
    rest = [_unit(unit) for unit in waiting.values()]
    nodes += [_group(strong("Outside the chain of command"), rest)] if nodes and rest else rest
    rows = [row for node in nodes for row in _rows(node, ())]
    rows.append(Row((strong("Total"), (), (), *_totals(force.units)), "total"))
    titles = head("Chain of command", "Quality", "Leadership", "Figures", "Value")
    table = Table("order", titles, tuple(rows), _ORDER_WIDTHS, left=(0, 1))
    return Chapter(force.name, (table,), f"Order of battle · {_summary(force)}", smallest=8)


def in_order(force: Force) -> list[int]:
    """List the units' indexes by formation, so that a platoon's cards print together."""
    places = {name: place for place, name in enumerate(_members(force.formations))}
    return sorted(range(len(force.units)), key=lambda n: places.get(force.units[n].id, len(places)))


def _members(formations: Sequence[Formation]) -> Iterator[str]:
    for formation in formations:
        yield from filter(None, (formation.commander, *formation.units))
        yield from _members(formation.formations)


def _summary(force: Force) -> str:
    figures, vehicles, value = Totals.of(force.units)
    parts = [counted(len(force.units), "unit"), counted(figures, "figure")]
    parts += [counted(vehicles, "vehicle or mech", "vehicles and mechs")] if vehicles else []
    parts += [f"Stargrunt value {value:,}"]
    return " · ".join(parts)


def _formation(formation: Formation, waiting: dict[str, Unit]) -> _Branch:
    commander = waiting.pop(formation.commander or "", None)
    nodes = [_unit(waiting.pop(each)) for each in formation.units if each in waiting]
    nodes += [_formation(each, waiting) for each in formation.formations]
    if commander:
        leader = _unit(commander, f"{formation.level} commander")
        under = [unit for node in nodes for unit in node.units]
        nodes = [leader._replace(below=nodes, units=[commander, *under])]
    level = "" if formation.level in formation.name.lower() else formation.level
    return _group(joined([strong(formation.name), quiet(level)]), nodes)


def _group(name: Cell, nodes: Sequence[_Branch]) -> _Branch:
    units = [unit for node in nodes for unit in node.units]
    return _Branch((name, (), (), *_totals(units)), "formation", nodes, units)


def _unit(unit: Unit, post: str = "") -> _Branch:
    remarks = [
        post or ("hero" if unit.leaders is Leaders.HERO else ""),
        unit.model,
        unit.attached_to and f"attached to {unit.attached_to}",
        unit.rides_in and f"rides in {unit.rides_in}",
    ]
    name = joined(
        [strong(f"{unit.id} {title_of(unit)}".strip()), quiet(", ".join(filter(None, remarks)))]
    )
    cells = (
        name,
        joined([die(unit.quality.die), plain(unit.quality.title())]),
        plain(str(unit.leadership)),
        quiet(unit.kind) if unit.vehicle else plain(str(unit.figures)),
        plain(f"{unit.value:,}"),
    )
    return _Branch(cells, "", (), (unit,))


def _totals(units: Sequence[Unit]) -> tuple[Cell, Cell]:
    figures, _, value = Totals.of(units)
    return strong(f"{figures:,}"), strong(f"{value:,}")


def _rows(node: _Branch, branches: tuple[str, ...]) -> Iterator[Row]:
    yield Row(node.cells, node.kind, branches)
    passing = tuple("past" if each in ("fork", "past") else "none" for each in branches)
    for number, child in enumerate(node.below, 1):
        yield from _rows(child, (*passing, "last" if number == len(node.below) else "fork"))


def roster_sheet(force: Force, rules: GameRules) -> Chapter:
    titles = head(*_ROSTER_TITLES, "Close combat", "Damage", "40K pts")
    rows = striped(_unit_row(force.units[index], rules) for index in in_order(force))
    table = Table("roster", titles, rows, _ROSTER_WIDTHS, left=(0, 3))
    remark = (
        "At full strength, in the first range band. Leadership stands beside quality. "
        "A vehicle's armour is its class, front/side/rear"
    )
    return Chapter("Roster sheet", (table,), remark, smallest=8)


def _unit_row(unit: Unit, rules: GameRules) -> Row:
    size = f" ×{unit.figures}" if unit.figures > 1 else ""
    main = main_salvo(unit, salvos(unit, rules, close=True))
    unknown = [flag(f"{item.name} (?)") for item in unit.equipment if item.unknown]
    roll = main.dice[: 2 if main.sniping else None] if main else ()
    return row(
        strong(f"{unit.id} {title_of(unit)}{size}".strip()),
        joined([die(unit.quality.die), plain(str(unit.leadership))]),
        plain(move_of(unit, rules)[0].text),
        joined([plain(main.label if main else ""), *unknown], ", "),
        dice([(each, None) for each in roll]) or die(None),
        die(main and main.impact),
        _armour(unit),
        *(main_roll(unit, unit.melee) if unit.melee else (die(None), die(None))),
        plain(f"{unit.points:,}" if unit.points else "–"),
    )


def _armour(unit: Unit) -> Cell:
    if unit.vehicle:
        return strong(str(unit.vehicle.armour_class))
    return die(unit.armour) + strong(f"×{unit.save.multiplier}" * (unit.save.multiplier > 1))


class Counter(NamedTuple):
    mark: str
    caption: str
    die: Die | None = None
    """A unit's own counter shows its quality."""


def counters_of(force: Force, rules: GameRules) -> list[Counter]:
    """Give a counter for each unit, and then only the markers that these units can take."""
    counters = [
        Counter(safe(unit.id)[:4] or str(number), f"Ld {unit.leadership}", unit.quality.die)
        for number, unit in enumerate((force.units[index] for index in in_order(force)), 1)
    ]
    on_foot = [unit for unit in force.units if unit.vehicle is None]
    # A figure in power armour is treated at once, so it never lies wounded.
    figures = sum(each.count for unit in on_foot for each in unit.roster if not each.power_armour)
    levels = Tally(level for unit in force.units for level in confidence_levels(unit))
    suppression = min(_SUPPRESSION_FOR_EACH_UNIT, rules.morale.most_suppression)
    supply = [
        *(
            (level[:2].upper(), level, ceil(count / 2) if level in _LOW_LEVELS else count)
            for level, count in levels.items()
        ),
        ("!", "Panic", sum(_takes_panic(unit, rules) for unit in force.units)),
        ("IP", "In position", len(on_foot)),
        ("W", "Wounded", ceil(figures / _FIGURES_TO_A_WOUNDED)),
        ("S", "Suppressed", max(suppression * len(force.units), rules.morale.most_suppression)),
    ]
    for mark, caption, count in supply:
        counters += [Counter(mark, caption)] * count
    return counters


def _takes_panic(unit: Unit, rules: GameRules) -> bool:
    nerve = Nerve.of(unit)
    alone = nerve.lone and not nerve.fearless
    return alone or any(can_panic(nerve, shock, rules.morale) for shock in Shock)
