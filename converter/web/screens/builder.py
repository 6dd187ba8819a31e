"""The list as rows and buttons."""

from collections.abc import Iterator
from typing import NamedTuple

from converter import Diagnostic, stargrunt
from converter.stargrunt import Totals
from converter.syntax.text import quote, quoted
from converter.web.armies import Army, line_of
from converter.web.problems import Problem, weighty
from converter.web.screens.findings import problems_of
from converter.web.text import editing
from converter.web.text.choices import Offer, offers_of, parts_in
from converter.web.text.codexes import Pick, picks
from converter.web.text.outline import Section, UnitEntry
from converter.web.text.overriding import is_implied
from converter.writers.browsing.summary import main_weapons, size_range
from converter.writers.roles import by_role
from converter.writers.unit_lines import codex_unit

_MOST_FOUND = 400


class Row(NamedTuple):
    entry: UnitEntry
    cards: list[stargrunt.Unit]
    problems: list[Problem]

    @property
    def points(self) -> int:
        return Totals.of(self.cards).points

    @property
    def markers(self) -> str:
        ids = [card.id for card in self.cards]
        return ids[0] + "+" * (len(ids) > 1) if ids else "?"


class Details(NamedTuple):
    """What the open row adds."""

    size: int
    sizes: str
    weapons: list[str]
    offers: dict[str, list[Offer]]
    can_rise: bool
    can_fall: bool


def rows_of(army: Army) -> list[tuple[Section, list[Row]]]:
    cards: dict[int, list[stargrunt.Unit]] = {}
    for card in army.force.units:
        cards.setdefault(line_of(card), []).append(card)
    at_line: dict[int, list[Diagnostic]] = {}
    for problem in army.problems:
        at_line.setdefault(line_of(problem), []).append(problem)

    def row(entry: UnitEntry) -> Row:
        own = cards.get(entry.number, [])
        found = [*at_line.get(entry.number, []), *(p for c in own for p in problems_of(c, army))]
        return Row(entry, own, weighty(found))

    return [(each, [*map(row, each.units)]) for each in editing.shown_sections(army.outline)]


def details_of(row: Row, army: Army) -> Details:
    outline, placed = army.outline, row.entry.placed
    unit = codex_unit(placed.record, army.codexes) if placed else None
    steps = (editing.step(outline, row.entry, up=up) is not None for up in (True, False))
    if not placed or not unit:
        return Details(0, "", [], {}, *steps)
    own = {card.source: army.source_of(card) for card in row.cards if not is_implied(army, card)}
    parts = parts_in(placed.record.choices)
    fielded = list(own.values())[:parts]
    weapons = list(dict.fromkeys(name for each in fielded for name in main_weapons(each)))
    offers = offers_of(unit, fielded) | {"Command and transport": [*_ties(row, army)]}
    size = placed.record.size or sum(each.figures for each in fielded) or unit.figures
    return Details(size, size_range(unit), weapons, offers, *steps)


def _ties(row: Row, army: Army) -> Iterator[Offer]:
    yield Offer("Commander", "commander")
    if not row.cards or row.cards[0].kind is stargrunt.Kind.VEHICLE:
        return
    others = [army.source_of(card) for card in army.force.units if card not in row.cards]
    called = {u: quoted(u.callsign) if u.callsign else quote(u.name) for u in others}
    if row.cards[0].kind is stargrunt.Kind.CHARACTER:
        squads = {name: u for u, name in called.items() if u.figures > 1}
        for name, unit in squads.items():
            yield Offer(f"Joins {unit.callsign or unit.name}", f"attached to {name}")
    elif row.cards[0].figures > 1:
        yield Offer("Split in two", "split 2")
    rides = {name: unit.callsign or unit.name for unit, name in called.items() if unit.capacity}
    for pick in picks(army.codexes):
        if pick.unit.capacity and "transport" in (pick.unit.role or "").lower():
            rides.setdefault(quote(pick.unit.name), pick.unit.name)
    yield from (Offer(f"Rides in {label}", f"in {name}") for name, label in rides.items())


def found_by_role(army: Army, words: str) -> dict[str, list[Pick]]:
    """For the search box. Units that the words name come before those that merely have them."""
    found = picks(army.codexes, words)[:_MOST_FOUND]
    if words.strip():
        return {"": found} if found else {}
    several = len({id(each.codex) for each in found}) > 1
    groups: dict[str, list[Pick]] = {}
    for codex in army.codexes:
        own = [each for each in found if each.codex is codex]
        for role, places in by_role([each.unit for each in own]).items():
            title = f"{codex.name}: {role}" if several else role
            groups.setdefault(title, []).extend(own[place] for place in places)
    return groups
