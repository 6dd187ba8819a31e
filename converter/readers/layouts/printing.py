"""An entry, written out as lines of the datasheet language."""

from dataclasses import dataclass, field, replace

from converter.common.diagnostics import Diagnostic, Span, note, warning
from converter.common.names import name_key
from converter.readers.layouts import later_editions, lists
from converter.readers.layouts.entries import Entry
from converter.readers.layouts.kinds_of_line import is_setting
from converter.readers.layouts.options import is_an_offer, option_lines
from converter.readers.layouts.page import Table, Text, retold
from converter.readers.layouts.sections import Sections, sort_sections
from converter.readers.layouts.titles import Title
from converter.readers.layouts.wargear import wargear_lines
from converter.readers.layouts.words import share_a_word
from converter.syntax.keys import Key
from converter.syntax.text import Fragment, Line, quote
from converter.syntax.vocabulary import names_a_sergeant, role_in

_LABELS = ("Psychic power", "Own weapon")
_FEWEST_ROWS_IN_A_SUMMARY = 4


@dataclass(slots=True)
class Printout:
    file: str
    lines: list[Line] = field(default_factory=list)
    prose: list[Text] = field(default_factory=list)
    """The lines that were not used."""
    doubts: dict[int, list[Diagnostic]] = field(default_factory=dict)
    """Each unit's problems, by the number of the line on which it starts."""

    def span(self, line: Line) -> Span:
        margin = len(line.original) - len(line.original.lstrip())
        whole = Fragment(line.original.strip(), margin, retold(line, line.original), self.file)
        return whole.span

    def doubt(self, start: Line, diagnostic: Diagnostic) -> None:
        self.doubts.setdefault(start.number, []).append(diagnostic)

    def add(self, line: Line, text: str) -> None:
        self.lines.append(retold(line, text))


def table_lines(table: Table) -> list[Line]:
    meaningful = (each for each in _LABELS if name_key(each) == name_key(table.label))
    label = "Model" if table.kind == "model" else next(meaningful, "Weapon")
    lines = [retold(table.line, _ruled(label, table.headings))]
    for row in table.rows:
        weapon, bracket, mode = row.name.partition(" (") if table.kind == "weapon" else ("", "", "")
        name = (
            f"{quote(weapon)} ({_plain(mode)}" if bracket else quote(row.name) if row.name else ""
        )
        lines.append(retold(row.line, _ruled(name, row.cells)))
    return [*lines, retold(table.line, "")]


def _ruled(name: str, cells: list[str]) -> str:
    return f"| {name} | {' | '.join(map(_plain, cells))} |"


def _plain(cell: str) -> str:
    """Without what would end the cell, or start a comment."""
    return " ".join(cell.replace("|", "/").replace(" #", " ").split())


def print_entry(entry: Entry, out: Printout) -> None:
    if not entry.tables:
        _print_between_units(entry, out)
        return
    later_editions.keep_undamaged_rows(entry)
    sections = sort_sections(entry)
    later_editions.add_invulnerable_saves(entry)
    if _is_a_summary(entry, sections):
        table = entry.tables[0]
        for row in table.rows:
            alone = Entry(Text(row.name, row.line), Title(row.name), [replace(table, rows=[row])])
            _print_unit(alone, Sections(), out)
        _print_between_units(entry, out)
    else:
        _print_unit(entry, sections, out)


def _is_a_summary(entry: Entry, sections: Sections) -> bool:
    """A codex's last page: one table for every model, and nothing said of any squad."""
    table = entry.tables[0]
    described = any(sections.under.get(key) for key in (Key.COMPOSITION, Key.WARGEAR))
    counted = "composition" in table.meanings or any(row.count for row in table.rows)
    if described or counted or len(entry.tables) > 1 or entry.title.points:
        return False
    names = [row.name for row in table.rows]
    if entry.heading is None:
        return (
            len(names) > 1
            and all(names)
            and not any(map(names_a_sergeant, names[1:3] * (len(names) < 4)))
        )
    kin = sum(share_a_word(entry.title.name, each) for each in names)
    return len(names) >= _FEWEST_ROWS_IN_A_SUMMARY and kin < len(names) / 2


def _print_between_units(entry: Entry, out: Printout) -> None:
    for item in entry.body:
        if isinstance(item, Table):
            out.add(item.line, "Armoury")
            out.lines += table_lines(item)
        elif is_setting(item):
            out.add(item.line, item.text)
        elif item.text:
            out.prose.append(item)


def _print_unit(entry: Entry, sections: Sections, out: Printout) -> None:
    under, first = sections.under, entry.tables[0]
    start = entry.heading.line if entry.heading else first.rows[0].line
    counts = [f"{row.count} {row.name}" for each in entry.tables for row in each.rows if row.count]
    members = lists.composition_members(under[Key.COMPOSITION], [entry.title.name, *entry.names])
    if not members:
        out.prose += under[Key.COMPOSITION]
    members = members or counts or [entry.title.size] * bool(entry.title.size)
    name = entry.title.name or next(iter(entry.names), "") or _unit_of(members)
    later_editions.name_rows_after_members(entry, members)

    options, not_options = option_lines(under[Key.OPTIONS], members)

    out.add(start, f"Unit: {quote(name)}")
    for table in entry.tables:
        out.lines += table_lines(table)
    if members:
        place = under[Key.COMPOSITION][0].line if under[Key.COMPOSITION] else first.rows[0].line
        out.add(place, f"Composition: {', '.join(members)}")
    _print_role_and_points(entry, sections, start, out)
    wargear, unread = wargear_lines(under[Key.WARGEAR], entry.names or [name], name)
    out.lines += wargear
    for text in filter(lambda each: not is_an_offer(each.text), unread):
        message = "not all of this could be read as wargear"
        hint = "write it as a list, such as Wargear: boltgun, frag grenades"
        out.doubt(start, warning("unread-wargear", message, out.span(text.line), hint))
    if not wargear and sections.weapons and "wargear" not in map(str.lower, first.headings):
        _assume_wargear(sections.weapons, start, out)
    out.lines += lists.type_lines(under[Key.TYPE], entry.names)
    out.lines += lists.transport_lines(under[Key.TRANSPORT])
    out.lines += lists.name_lines("Special Rules", under[Key.SPECIAL_RULES])
    out.lines += lists.name_lines("Psychic Powers", under[Key.POWERS])
    out.lines += options
    for text in sections.verbatim:
        out.add(text.line, text.text)
    for table in sections.weapons:
        out.lines += table_lines(table)
    out.prose += sections.prose + unread + not_options


def _unit_of(members: list[str]) -> str:
    names = [each.lstrip("0123456789-– ") for each in members]
    return next((each for each in names if each and not names_a_sergeant(each)), "Unnamed unit")


def _print_role_and_points(entry: Entry, sections: Sections, start: Line, out: Printout) -> None:
    title, under = entry.title, sections.under
    roles = [role_in(each.text) or each.text for each in under[Key.ROLE]]
    if role := title.role or next(iter(roles), entry.part):
        out.add(start, f"Role: {role}")
    price = ("" if title.each else title.points) or lists.composition_price(under[Key.COMPOSITION])
    if price:
        out.add(start, f"Points: {price}")
    else:
        out.lines += lists.points_lines(under[Key.POINTS])


def _assume_wargear(tables: list[Table], start: Line, out: Printout) -> None:
    """The front of a card lists the weapons that a unit may have, but not who has them."""
    own = [each for each in tables if each.is_later_edition or len(each.rows) < 4]
    weapons, chosen = later_editions.plainest_weapons(own)
    if not weapons:
        return
    listed = ", ".join(weapons)
    out.add(start, f"Wargear: {', '.join(map(quote, weapons))}")
    out.add(start, f"Note: Wargear assumed: {listed}")
    message = f"the text does not say who carries what, so every model has: {listed}"
    hint = "add a line such as: Every model is equipped with: bolt rifle; bolt pistol"
    out.doubt(
        start, (warning if chosen else note)("assumed-wargear", message, out.span(start), hint)
    )
