"""Tables whose values stand under headings, however the paste has broken them up."""

import re
from dataclasses import dataclass

from converter.readers.layouts.headers import Header, find_header
from converter.readers.layouts.labels import has_labelled_stats
from converter.readers.layouts.matching import match_lines, match_row
from converter.readers.layouts.page import Item, Row, Table, Text
from converter.readers.layouts.tokens import VALUE_COLUMNS, delimited, fits, is_value, split_tokens
from converter.readers.layouts.weapon_rows import Loose, weapon_rows
from converter.readers.layouts.words import is_keyed, is_name
from converter.syntax.headings import read_columns

_MOST_LINES_BETWEEN_ROWS = {"model": 2, "weapon": 6}
_COUNTED = re.compile(r"(\d{1,3}(?: ?[-–] ?\d{1,3})?)x? (?=\D)(.+)")
_BASE_SIZE = re.compile(r"\s?\(\W?\d+(?: ?x ?\d+)? ?mm[^()]*\)")


@dataclass(slots=True)
class _Found:
    row: Row
    end: int
    """The index of the line after it."""
    rest: str = ""


def with_grids(texts: list[Text]) -> list[Item]:
    """The page with each header, and the rows below it, made a table."""
    texts = list(texts)
    items: list[Item] = []
    at = 0
    while at < len(texts):
        header = find_header(texts, at)
        grid = _Grid(texts, header, at) if header else None
        if grid is None or not grid.read():
            items.append(texts[at])
            at += 1
            continue
        if grid.header.before:
            items.append(texts[at].saying(grid.header.before))
        items.append(grid.table)
        at = grid.end
    return items


class _Grid:
    def __init__(self, texts: list[Text], header: Header, at: int) -> None:
        self.texts, self.header, self.end = texts, header, header.end
        self.all_meanings = read_columns(tuple(header.headings)).meanings
        pairs = list(zip(self.all_meanings, header.headings, strict=True))
        headings = [heading for meaning, heading in pairs if meaning not in ("name", "count")]
        label = dict(pairs).get("name", "")
        self.table = Table(header.kind, headings, texts[at].line, label=label)
        self.meanings = self.table.meanings
        self.needed = sum(each in VALUE_COLUMNS for each in self.meanings)

    def read(self) -> bool:
        """Read the rows, and say whether there were any."""
        first = self.texts[self.end - 1]
        if self.header.after:
            self._put_back(self.header.after)
        found: list[Row | Loose] = []
        while step := self._next_row():
            loose, row = step
            found += [*loose, row.row]
            self.end = row.end
            if row.rest:
                self._put_back(row.rest)
        if not found:
            self.texts[self.header.end - 1] = first
        elif self.table.kind == "weapon":
            self.table.rows = weapon_rows(self.table, [*found, *self._keywords_below()])
        else:
            self.table.rows = [_model_row(each) for each in found if isinstance(each, Row)]
        return bool(found)

    def _put_back(self, rest: str) -> None:
        self.end -= 1
        self.texts[self.end] = self.texts[self.end].plainly(rest)

    def _keywords_below(self) -> list[Loose]:
        below = self.texts[self.end : self.end + 1]
        if not (below and re.fullmatch(r"\[.*\]", below[0].text)):
            return []
        self.end += 1
        return [Loose(below[0].text)]

    def _next_row(self) -> tuple[list[Loose], _Found] | None:
        """The next row, and the lines above it that are none."""
        loose: list[Loose] = []
        for at in range(self.end, min(self.end + 12, len(self.texts))):
            text = self.texts[at]
            if not text.text.strip():
                continue
            if text.heading or find_header(self.texts, at) or is_keyed(text.text):
                break
            if has_labelled_stats(text.text):
                break
            if found := self._row(at):
                return self._named(loose, found, text)
            words = " ".join(filter(None, delimited(text.text) or [text.text]))
            loose.append(Loose(words, text.bullet > 0))
            if len(loose) > _MOST_LINES_BETWEEN_ROWS[self.table.kind]:
                break
        return None

    def _named(
        self, loose: list[Loose], found: _Found, text: Text
    ) -> tuple[list[Loose], _Found] | None:
        row = found.row
        if self.table.kind == "weapon":
            row.name = "- " * bool(text.bullet and row.name) + row.name
            return loose, found
        if not loose:
            return [], found
        # A name on a line of its own, or wrapped over two. Anything else ends the table.
        name = " ".join([*(each.text for each in loose), row.name]).strip()
        if not is_name(name) or (row.name and self.texts[found.end - 2].text == ""):
            return None
        row.name = name
        return [], found

    def _row(self, at: int) -> _Found | None:
        if self.header.vertical and (found := self._one_to_a_line(at)):
            return found
        return self._in_cells(at) or self._in_words(at) or self._faulty(at)

    def _in_cells(self, at: int) -> _Found | None:
        text = self.texts[at]
        cells = delimited(text.text) or re.split(r" {2,}", text.text)
        meanings = self.all_meanings
        layouts = [meanings] if "name" in meanings else [("name", *meanings), meanings]
        for layout in layouts:
            if any(cells[len(layout) :]) or len(cells) < self.needed:
                continue
            pairs = list(zip(layout, cells + [""] * len(layout), strict=False))
            good = sum(fits(each, cell) for each, cell in pairs if each in VALUE_COLUMNS and cell)
            # Bars keep a row's place even where a cell is empty or mistyped.
            exact = "|" in text.text and len(cells) == len(layout)
            named = dict(pairs)
            if good >= (max(self.needed // 3, 2) if exact else self.needed):
                kept = [cell for each, cell in pairs if each not in ("name", "count")]
                row = Row(named.get("name", ""), kept, text.line, named.get("count", ""))
                return _Found(row, at + 1)
        return None

    def _in_words(self, at: int) -> _Found | None:
        text = self.texts[at]
        tokens = split_tokens(text.text, self.header.divider)
        for end in range(at + 1, min(at + 1 + len(self.meanings), len(self.texts) + 1)):
            match = match_row(tokens, self.meanings)
            if match is None and re.search(r"\d-\d.*\d-\d", text.text[:200]):
                match = match_row(split_tokens(text.text, "-"), self.meanings)
            if match is None and text.text.rstrip().endswith("--"):  # a blank lost in the padding
                match = match_row([*tokens, "-"], self.meanings)
            if match:
                name, rest = " ".join(match.name), " ".join(match.rest)
                if not name and is_name(rest) and ":" not in rest:
                    name, rest = rest, ""
                return _Found(Row(name, match.cells, text.line), end, rest)
            below = split_tokens(self.texts[end].text) if end < len(self.texts) else []
            spills = bool(below) and (self.header.wrapped or all(map(is_value, below)))
            if not (spills and tokens and is_value(tokens[-1]) and is_value(below[0])):
                break
            tokens += below
        return None

    def _one_to_a_line(self, at: int) -> _Found | None:
        window = range(at, min(at + 2 * len(self.meanings) + 4, len(self.texts)))
        places = [each for each in window if self.texts[each].text.strip()]
        cells = match_lines([self.texts[each].text.strip() for each in places], self.meanings)
        if cells is None:
            return None
        return _Found(Row("", cells, self.texts[at].line), places[sum(map(bool, cells)) - 1] + 1)

    def _faulty(self, at: int) -> _Found | None:
        """A row with a cell too many, too few or mistyped, for the datasheet reader to report."""
        text = self.texts[at]
        tokens = split_tokens(text.text, self.header.divider)
        values = [place for place, each in enumerate(tokens[:30]) if is_value(each)]
        if len(values) < max(self.needed - 2, 3) or values[-1] - values[0] > len(values) + 1:
            return None
        name, cells = " ".join(tokens[: values[0]]), tokens[values[0] :]
        if self.meanings[-1] in ("type", "types", "rules"):
            last = values[-1] - values[0] if self.table.kind == "model" else len(self.meanings) - 2
            cells[last + 1 :] = [" ".join(cells[last + 1 :])]
        return _Found(Row(name, cells, text.line), at + 1)


def _model_row(row: Row) -> Row:
    row.name = _BASE_SIZE.sub("", row.name).strip(" :-–—")
    if counted := _COUNTED.fullmatch(row.name):
        row.count, row.name = counted.groups()
    return row
