"""The order of battle shows the chain of command as a tree, with its totals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from converter.common.names import counted
from converter.stargrunt import Force, Formation, Leaders, Totals, Unit
from converter.writers.chapters.chapter import Chapter
from converter.writers.content.card import title_of
from converter.writers.content.tables import (
    Cell,
    Row,
    Table,
    die,
    head,
    joined,
    plain,
    quiet,
    strong,
)

_WIDTHS = (57, 14, 11, 9, 9)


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
    table = Table("order", titles, tuple(rows), _WIDTHS, left=(0, 1))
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
    name = joined([strong(unit.id), plain(title_of(unit)), quiet(", ".join(filter(None, remarks)))])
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
