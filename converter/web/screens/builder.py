"""The list as rows and buttons, and as text with its problems marked."""

from collections.abc import Iterator
from typing import NamedTuple

from converter import Diagnostic, stargrunt
from converter.common.diagnostics import Severity, Skipped, errors_in
from converter.readers.armylist.editing import codex_unit
from converter.readers.datasheet.quoting import quote, quoted
from converter.readers.decoding import decode
from converter.readers.source import Source
from converter.stargrunt import Totals
from converter.web.armies import Army, line_of
from converter.web.problems import Problem, grouped, weighty
from converter.web.sorting import is_text
from converter.web.text import editing
from converter.web.text.choices import Offer, offers_of, parts_in
from converter.web.text.codexes import Pick, picks
from converter.web.text.outline import LIST_FILE, Section, UnitEntry
from converter.web.text.overriding import is_implied
from converter.writers.browsing.summary import main_weapons, size_range
from converter.writers.chapters.lists import by_role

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


class Writing(NamedTuple):
    """A text in the editor: the list's, or a dropped file's."""

    file: str
    files: list[str]
    text: str
    problems: list[Problem]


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


def problems_of(card: stargrunt.Unit, army: Army) -> list[Diagnostic]:
    imported = (each for each in army.draft.imported if each.unit == card.name)
    return [*card.diagnostics, *imported]


def loose_problems(army: Army) -> list[Problem]:
    """Those that are on no card."""
    names = {card.name for card in army.force.units}
    on_cards = {each for card in army.force.units for each in card.diagnostics}
    # A warning goes with its unit. An error may be why a unit never came.
    imported = (
        each
        for each in army.draft.imported
        if each.unit is None or (each.unit not in names and each.severity is Severity.ERROR)
    )
    return grouped([*(each for each in army.problems if each not in on_cards), *imported])


def left_out(army: Army) -> list[Skipped]:
    """Entries that gave no card, where no error says so already."""
    faulty = {each.unit for each in errors_in(army.problems)}
    return [each for each in army.force.skipped if each.name not in faulty]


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


def writing_of(army: Army, file: str) -> Writing:
    files = army.reader.contents(army.draft)
    editable = [name for name, data in files.items() if is_text(Source(name, data))]
    if file not in editable:
        own = [each for each in army.problems if each.span and each.span.file == LIST_FILE]
        return Writing("", editable, army.draft.text, weighty(own))
    source = Source(file, files[file])
    reading = army.reader.read(source, files)
    found = [p for force in reading.forces for unit in force.units for p in unit.diagnostics]
    return Writing(file, editable, decode(source), weighty([*reading.diagnostics, *found]))
