"""The text that list builders export is read here, by a small grammar for each builder.

The builders differ mostly in punctuation. All give a header, then units under headings, and below
each unit its models and wargear, indented by level.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import Any, NamedTuple

from converter.common import limits
from converter.common.diagnostics import InputError, Span, reporting
from converter.common.names import fold
from converter.syntax.exports import Export, ExportedUnit, ExportItem
from converter.syntax.parser import Node, branches, parse, stretch, token, tokens
from converter.syntax.selections import RawProfile
from converter.syntax.text import Fragment, Line, is_signed
from converter.syntax.tree import Counting, Document, Unread
from converter.syntax.vocabulary import load_words
from converter.wh40k.editions import edition_named, edition_of

# Forums and chats wrap a list in marks of their own.
_MARKUP = re.compile(r"\*\*|\[/?[biu]\]|^(?:> ?)+|\\(?=[-+*#\[\]()])", re.IGNORECASE)
_POINTS = re.compile(r"([0-9]{1,3}(?:[,. ][0-9]{3}|[0-9]{0,6}))\s?p(?!l\b)", re.IGNORECASE)
_NAME_AND_GAME = re.compile(r"[+\s]*(.*?)\s*\(((?:[^()]|\([^()]*\))*)\)\s*(?:\[.*\])?[+\s]*")
_CELL = re.compile(r"([^:]+):(?! )(.*)")
_WARLORD = ("warlord", "seigneur de guerre", "kriegsherr", "senor de la guerra")
_NO_UNITS = ("configuration", "stratagems", "stratagem")
_LONGEST_LINE = 2_000


def builder_of(lines: Sequence[Line]) -> str | None:
    """Name the builder that wrote some text, if one did."""
    text = _plain_text(lines)
    builders = {} if is_signed(lines) else load_words("exports")["builders"]
    marks = ((name, mark) for name, each in builders.items() for mark in each["marks"])
    return next((name for name, mark in marks if _has(text, mark)), None)


def read_export(lines: Sequence[Line], file: str, builder: str) -> Document:
    words = load_words("exports")
    facts: dict[str, Any] = words["builders"][builder]
    text = _plain_text(lines)
    signs = (each["editions"] for each in words["editions"] if _has(text, each["sign"]))
    export = Export(
        Span(file=file),
        editions=next(signs, facts["editions"]),
        names_every_weapon=facts.get("names_every_weapon", False),
    )
    cleaned = (replace(each, text=_MARKUP.sub("", each.text).expandtabs(4)) for each in lines)
    places = [Fragment(each.text, 0, each, file).part(0) for each in cleaned if each.text.strip()]
    document = Document(file, export=export, lines=places)
    _Reader(export, document).read([_Parsed(each, _tree_of(each, builder)) for each in places])
    return document


def _plain_text(lines: Sequence[Line]) -> str:
    return "\n".join(_MARKUP.sub("", each.text[:300]).strip() for each in lines)


def _has(text: str, pattern: str) -> bool:
    return re.search(pattern, text, re.IGNORECASE | re.MULTILINE) is not None


def _tree_of(place: Fragment, builder: str) -> Node | None:
    with suppress(InputError):
        return parse("exports", builder, place.part(0, _LONGEST_LINE))
    return None


class _Parsed(NamedTuple):
    place: Fragment
    tree: Node | None

    @property
    def kind(self) -> str:
        """Give the grammar's name for the line. An entry is a unit, an item or only text."""
        if self.tree is None or self.tree.data != "entry":
            return self.tree.data if self.tree else "text"
        things = branches(self.tree, "thing")
        if self.is_bulleted or token(things[0], "BEARERS"):
            return "item"
        if token(self.tree, "LABEL") or token(things[-1], "COSTS"):
            return "unit"
        return "item" if token(things[0], "COUNT") else "text"

    @property
    def is_bulleted(self) -> bool:
        return bool(self.tree and token(self.tree, "BULLET", "DOTS"))

    @property
    def rest(self) -> Fragment:
        """Give what follows the line's keyword."""
        rest = token(self.tree, "REST") if self.tree else None
        return stretch(self.place, rest) if rest else self.place

    def items(self, holder: Node | None = None) -> list[ExportItem]:
        """Give the things of a list. Those after `5 with` go below an item for the five."""
        node = holder or self.tree
        is_each = node is not None and node.data in ("each", "inside")
        counting = Counting.LIKELY_EACH if is_each else Counting.TOTAL
        items: list[ExportItem] = []
        current = items
        for thing in branches(node, "thing") if node else ():
            if bearers := token(thing, "BEARERS"):
                items.append(ExportItem("", stretch(self.place, bearers), int(bearers.split()[0])))
                current, counting = items[-1].items, Counting.EACH
            current.append(self._item(thing, counting))
        return items

    def _item(self, thing: Node, counting: Counting) -> ExportItem:
        count, inside = token(thing, "COUNT"), branches(thing, "inside")
        words = [each for each in tokens(thing) if each.type not in ("BEARERS", "COUNT", "COSTS")]
        ends = [*words, *(each for node in inside for each in tokens(node))] or tokens(thing)
        ends.sort(key=lambda each: each.start_pos or 0)
        place = stretch(self.place, ends[0], ends[-1])
        is_holder = bool(words and inside) and ends[-1] is not words[-1]
        return ExportItem(
            name=stretch(self.place, ends[0], words[-1]).text if is_holder else place.text,
            place=place,
            count=int(count.rstrip("x× ")) if count else None,
            counting=counting,
            points=_points(" ".join(tokens(thing, "COSTS"))),
            items=self.items(inside[-1]) if is_holder else [],
        )

    def entry(self) -> list[ExportItem]:
        """Give a line's items. All that stands before a colon or a price is one name."""
        items = self.items()
        below = branches(self.tree, "each", "total") if self.tree else []
        if not below and self.kind != "unit":
            return items
        place = items[0].place.through(items[-1].place)
        listed = self.items(below[0]) if below else []
        return [
            ExportItem(place.text, place, items[0].count, points=items[-1].points, items=listed)
        ]

    @property
    def level(self) -> int:
        """Give the column of its first word, or further in if a hollow bullet says so."""
        first = next(branches(self.tree, "thing")[0].scan_values(bool)) if self.tree else None
        column = self.place.start + ((first and first.start_pos) or 0)
        return column + 2 * self.place.text.startswith(("◦", "○"))


def _points(costs: str) -> int | None:
    found = _POINTS.search(costs)
    return int(re.sub(r"\D", "", found[1])) if found else None


class _Reader:
    """The reader goes down the lines, and remembers the headings and items that are still open."""

    def __init__(self, export: Export, document: Document) -> None:
        self._export, self._document = export, document
        self._role: str | None = None
        self._faction = ""
        self._attached_unit: int | None = None
        self._unit: ExportedUnit | None = None
        self._open: list[tuple[int, ExportItem]] = []
        self._bullet_level = -1
        self._last = ""

    def read(self, lines: Sequence[_Parsed]) -> None:
        start = _first_unit(lines)
        above = [each for each in lines[:start] if each.kind in ("unit", "text")]
        self._read_title(above)
        self._document.used |= {each.place.line.number for each in above}
        for line in (each for each in lines if each.place.line.number not in self._document.used):
            if self._read_heading(line) or self._read_entry(line):
                self._document.used.add(line.place.line.number)
                self._last = line.kind if line.kind != "text" else self._last
            else:
                hint = "export the list again, and paste all of it as it is"
                self._document.unread.append(Unread(line.place, hint=hint, is_prose=True))

    def _read_title(self, lines: Sequence[_Parsed]) -> None:
        """The first line names the list. The faction is in it, or on a line of its own below."""
        names = [
            (each.entry()[0].name if each.kind == "unit" else each.place.text) for each in lines
        ]
        title = names[0].strip(" -") if names else ""
        parts = title.split(" - ")
        self._export.factions += [*reversed(names[1:]), *reversed(parts[1:-1]), *parts]
        is_one_line = len(names) == 1 and len(parts) > 2
        # New Recruit ends its title with a dash before the price, and puts the list's name last.
        self._export.name = parts[-names[0].endswith("-")] if is_one_line else title

    def _read_heading(self, line: _Parsed) -> bool:
        export, rest = self._export, line.rest.text
        match line.kind:
            case "faction" | "codex":
                export.factions.insert(0, PurePath(rest).stem if "." in rest else rest)
                export.is_faction_stated |= line.kind == "faction"
            case "army":
                export.name = rest
            case "edition":
                with reporting(self._document.diagnostics):
                    export.editions = [edition_named(rest)]
            case "unit_count":
                export.stated_units = int(rest) if re.fullmatch("[0-9]{1,4}", rest) else None
            case "roster" | "detachment":
                self._read_force(line)
            case "role" if line.tree:
                self._role = str(
                    tokens(line.tree, "HEADING", "CAPITALS", "BEFORE_COLON")[0]
                ).strip()
                self._unit = self._attached_unit = None
            case "attached_unit":
                self._role, self._unit, self._attached_unit = None, None, line.place.line.number
            case kind:
                return kind == "header"
        return True

    def _read_force(self, line: _Parsed) -> None:
        export, named = self._export, _NAME_AND_GAME.fullmatch(line.place.text)
        self._unit = None
        # With no catalogue in its heading, it is the total or a summary of rules.
        self._role = None if named else _NO_UNITS[0]
        if named and line.kind == "roster":
            export.name = named[1]
            export.editions = [edition] if (edition := edition_of(named[2])) else export.editions
        elif named:
            self._faction = named[2]
            export.factions.append(named[2])
            export.is_faction_stated = True

    def _read_entry(self, line: _Parsed) -> bool:
        unit = self._unit
        if line.kind == "profile":
            (unit or self._export).profiles.append(_profile(line))
        elif line.kind == "unit" and fold(self._role or "") not in _NO_UNITS:
            self._start_unit(line)
        elif unit is None:
            return fold(self._role or "") in _NO_UNITS
        elif line.kind == "item" or (line.kind == "text" and line.tree and line.place.start):
            self._add_items(unit, line)
        else:
            return self._read_detail(unit, line)
        return True

    def _start_unit(self, line: _Parsed) -> None:
        (top,) = line.entry()
        self._unit = unit = ExportedUnit(top, self._role, self._faction)
        unit.attached_unit = self._attached_unit
        top.items = list(_without_warlord(top.items, unit))
        self._open, self._bullet_level = [(-1, top)], -1
        self._export.units.append(unit)
        limits.LISTED_UNITS.check(len(self._export.units), line.place.span)

    def _add_items(self, unit: ExportedUnit, line: _Parsed) -> None:
        limits.ENTRY_LINES.check(
            line.place.line.number - unit.top.place.line.number, line.place.span
        )
        items, level = list(_without_warlord(line.entry(), unit)), line.level
        if not items:
            return
        # Where the indents have been lost, a line with no bullet still belongs to the one above.
        if line.is_bulleted:
            self._bullet_level = level
        elif items[0].count:
            level = max(level, self._bullet_level + (not items[0].name))
        while self._open[-1][0] >= level:
            self._open.pop()
        self._open[-1][1].items += items
        self._open.append((level, items[-1]))
        limits.NESTING.check(len(self._open), line.place.span)

    def _read_detail(self, unit: ExportedUnit, line: _Parsed) -> bool:
        match line.kind:
            case "enhancement":
                name = re.split(r"\s*[(\[]", line.rest.text)[0]
                unit.enhancements.append(ExportItem(name, line.rest.part(0, len(name))))
            case "choice":
                unit.choices.append(line.place.text.lstrip("•◦*- "))
            case "leading" | "led_by":
                (unit.leads if line.kind == "leading" else unit.led_by).append(line.rest)
            case "attached_as":
                unit.is_bodyguard = bool(line.tree and token(line.tree, "BODYGUARD"))
            case "selections":
                self._open[-1][1].items += _without_warlord(line.items(), unit)
            case "rules" | "categories":
                names = [each.name for each in line.items()]
                (unit.rules if line.kind == "rules" else unit.categories).extend(names)
            case _:
                # The text of an ability may run over several lines.
                return self._last == "profile"
        return True


def _first_unit(lines: Sequence[_Parsed]) -> int:
    """Find where the units start. A title has a price too, but no heading and nothing below it."""
    kinds = ["", *(each.kind for each in lines), ""]
    for at, line in enumerate(lines):
        if kinds[at + 1] == "role" and fold(line.place.text).startswith(_NO_UNITS):
            return at
        if kinds[at + 1] == "unit":
            (top,) = line.entry()
            is_headed = kinds[at] in ("role", "attached_unit", "detachment")
            is_counted = top.count and kinds[at + 2] != "text"
            if is_headed or is_counted or top.items or kinds[at + 2] in ("item", "attached_as"):
                return at
    return len(lines)


def _without_warlord(items: Iterable[ExportItem], unit: ExportedUnit) -> Iterator[ExportItem]:
    for item in items:
        if fold(item.name) in _WARLORD:
            unit.is_warlord = True
        else:
            item.items = list(_without_warlord(item.items, unit))
            yield item


def _profile(line: _Parsed) -> RawProfile:
    text = str(tokens(line.tree, "PROFILE")[0]) if line.tree else ""
    first, *others = text.split("|")
    name, first = re.split(r": (?=[^:]+:(?! ))", first, maxsplit=1)
    # The last cell names the book, and has no heading.
    found = filter(None, map(_CELL.fullmatch, (first, *others)))
    cells = tuple((each[1], each[2].strip()) for each in found)
    kind = "Abilities" if len(cells) == 1 else ""
    return RawProfile(name, kind, cells, line.place.line.number)
