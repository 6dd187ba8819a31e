"""A grid is a table whose values stand under headings, however the paste has broken it up."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from converter.readers.pasted.labels import VALUE_COLUMNS, has_labelled_stats
from converter.readers.pasted.page import (
    Item,
    PastedRow,
    PastedTable,
    Text,
    is_keyed,
    is_name,
    ruled_cells,
    unshouted,
)
from converter.readers.pasted.weapons import name_weapon_rows
from converter.syntax.cells import CellError, is_known_start, parse_cell, parse_range, parse_save
from converter.syntax.headings import TableKind, is_heading, read_columns
from converter.syntax.parser import pattern
from converter.syntax.text import Line

Meanings = Sequence[str | None]


def with_grids(texts: list[Text]) -> list[Item]:
    """Give the page with each header, and the rows below it, made a table."""
    texts = list(texts)
    items: list[Item] = []
    at = 0
    while at < len(texts):
        header = _find_header(texts, at)
        grid = _Grid(texts, header, at) if header else None
        if grid is None or not grid.read():
            items.append(texts[at])
            at += 1
            continue
        items += [grid.table.start.saying(grid.header.before)] * bool(grid.header.before)
        items += [grid.table, *grid.tails]
        at = grid.end
    return items


# Cells

_PADDING = re.compile(r"[.·…_=~]{2,}+|…|[-–—]{2,}+|_|\|")
_TOKEN = re.compile(
    r"""(?: (?:As\ )?User(?:\ ?(?:x|\+)\ ?\d)?(?!\w)
          | (?:Flamer?\ Template)
          | (?:Up\ to\ )?G?\d++\ ?"?\ ?[-–]\ ?\d++\ ?"
          | (?:Up\ to\ )?\d++\ (?:"|cm|inch(?:es)?|pts?\.?|points?)(?!\w)
          | \d\ ?\+*+\ ?/\ \d\+*+ | \d\+*+\ /\ ?\d\+*+
          | \d\ \++(?!\S)
          | \S++ )
        (?: (?<=[\d+-])\ \((?:\d{1,2}+\+*+(?:\ inv[a-z.]*+(?:\ save)?)?|inv[a-z.]*+)\)
          | (?<=\+)\ (?:\d\+\+(?!\S)|inv[a-z.]*+(?!\S)) )?""",
    re.IGNORECASE | re.VERBOSE,
)
_FIGURE = re.compile(
    r"""[-–—−+(]?\d[-–\d+"/()*.dDxX ]*+(?:cm|inv.*)? | [-–—−*xXD]\**+ | [dDxX×]\d[\d+*]*+ | -/.+
      | n/a | N/A""",
    re.VERBOSE,
)
_LABELLED_VALUE = re.compile(r"\b(?:WS|BS|S|T|W|I|A|L[dD]|S[vV]|AP)[: ]{0,2}\d|\d\+ S[vV]\b")
_SHORT_STAT_LINE = re.compile(
    r"""\b\d\ (?:1[0-4]\ ){2}1[0-4]\b | (?:\b\d{1,2}[-/]){6}
      | (?:\d"|\btemplate)\ \d{1,2}\ (?:\d|-)\ (?:assault|heavy|rapid|pistol|ordnance|salvo)""",
    re.IGNORECASE | re.VERBOSE,
)


def split_tokens(text: str, divider: str = "") -> list[str]:
    """Give the words, without the dots and dashes that forums need as padding. `4 (5)` is one."""
    text = " ".join(_PADDING.sub(" ", text).split())
    if divider:
        # A slash between two saves divides nothing.
        text = re.sub(rf"(?<=[^\s{divider}])(?!(?<=\+)/\d\+) ?{divider} ?(?=\S)", " ", text)
    return _TOKEN.findall(text)


@lru_cache(maxsize=4096)
def is_figure(token: str) -> bool:
    """Tell a value that could be no word of a name, as `4+` or `D6` is and `User` is not."""
    return len(token) < 30 and _FIGURE.fullmatch(token) is not None


@lru_cache(maxsize=4096)
def looks_like_values(text: str) -> bool:
    """Tell whether a line has the run of values that a stat line has, or a weapon's."""
    tokens = split_tokens(text[:400].replace(",", " "))
    shape = "".join("v" if is_figure(each) else " " for each in tokens)
    if sum(each[0].isdigit() for each in tokens) >= 4 and "v" * 5 in shape:
        return True
    words = " ".join(tokens)
    labelled = len(_LABELLED_VALUE.findall(words))
    return bool(_SHORT_STAT_LINE.search(words)) or (labelled > 2 and labelled * 4 > len(tokens))


def _fits(meaning: str | None, token: str) -> bool:
    """Tell whether `token` can stand in a column that holds one value."""
    if meaning == "points":
        return pattern("PRICE_CELL").fullmatch(token) is not None
    if meaning == "range":
        return _parses(parse_range, token) and "+" not in token[-1:]
    if meaning in ("save", "invulnerable"):
        return (is_figure(token) or token.lower() == "none") and _parses(parse_save, token)
    if meaning not in VALUE_COLUMNS:
        return is_figure(token) or token[:1].isdigit() or token in ("I", "A")
    if '"' in token and meaning != "move":
        return False
    if re.match(r"[-–—−]\d", token) and not (meaning == "ap" or "strength" in meaning):
        return False
    worded = meaning in ("strength", "strength_modifier", "ap", "attacks", "damage")
    worded &= token.lower() not in ("a", "i", "no")
    return (is_figure(token) or worded) and _parses(parse_cell, token)


def _parses(parse: Callable[[str], object], token: str) -> bool:
    try:
        parse(token)
    except CellError:
        return False
    return True


# Headings: on one line, wrapped over several, or one to a line

_DIVIDED = re.compile(
    r"\b(?:WS|BS|S|T|Front|Range) ?([-/,;]) ?(?:BS|S|W|Sv|AP|Side|Front) ?\1", re.I
)
_WORD = re.compile(r"[^\W\d_]+")
_MOST_HEADINGS = 24
_MOST_WORDS_IN_A_TITLE = 14
_ARMOUR = ("armour", "armor")


@dataclass(slots=True)
class _Header:
    kind: TableKind
    headings: list[str]
    end: int
    """This is the index of the line after it."""
    before: str = ""
    """This stood before the headings on their line."""
    after: str = ""
    """This stood after them. It is the first row, in text that has lost its line ends."""
    divider: str = ""
    is_vertical: bool = False
    is_wrapped: bool = False


def _find_header(texts: list[Text], at: int) -> _Header | None:
    text = texts[at].text
    if not text:
        return None
    header = _ruled_header(text, at) or _vertical_header(texts, at) or _spaced_header(texts, at)
    if header or read_columns((text,)).meanings != ("points",):
        return header
    # A PDF sets the long heading of a column of prices on a line of its own.
    below = next((each for each in range(at + 1, len(texts))[:2] if texts[each].text), None)
    header = _spaced_header(texts, below) if below else None
    if header is None or header.end == len(texts):
        return None
    header.headings.insert(0, text)
    meanings = read_columns(tuple(header.headings)).meanings
    return header if match_row(split_tokens(texts[header.end].text), meanings) else None


def _ruled_header(text: str, at: int) -> _Header | None:
    cells = ruled_cells(text)
    if not cells or any(is_figure(each) for each in cells if each != "-"):
        return None
    while cells and not cells[-1]:
        cells.pop()
    if not cells or len(cells) > 2 * _MOST_HEADINGS:
        return None
    # A corner that is no heading holds the unit's name.
    before = "" if is_heading(cells[0]) or cells[0].lower() == "troop type" else cells[0]
    if not is_heading(cells[0]) and "name" not in read_columns(tuple(cells[1:])).meanings:
        cells[0] = "Name"
    kind = read_columns(tuple(cells)).kind
    return kind and _Header(kind, cells, at + 1, before=before)


def _vertical_header(texts: list[Text], at: int) -> _Header | None:
    headings: list[str] = []
    end = at
    for place in range(at, min(at + 2 * _MOST_HEADINGS, len(texts))):
        text = texts[place].text.strip()
        if not text or (headings and text.lower() in _ARMOUR):
            continue
        if text.endswith(":") or not is_heading(text) or _starts_a_row(headings, text):
            break
        headings.append(text)
        end = place + 1
    kind, meanings = read_columns(tuple(headings)) if len(headings) > 2 else (None, ())
    return _Header(kind, headings, end, is_vertical=True) if kind and meanings[0] else None


def _spaced_header(texts: list[Text], at: int) -> _Header | None:
    if sum(map(is_heading, _WORD.findall(texts[at].text[:400]))) < 3:
        return None
    divided = _DIVIDED.search(texts[at].text[:300])
    divider = divided[1] if divided else ""
    words = _words(texts[at].text, divider)
    for start in range(min(len(words), _MOST_WORDS_IN_A_TITLE)):
        headings, rest = _take_headings([], words[start:])
        if len(headings) < 3:
            continue
        end = at + 1
        while not rest and end < len(texts):
            more, rest_below = _take_headings(headings, _words(texts[end].text, divider))
            if more == headings or not _is_more_header(more[len(headings) :], rest_below):
                break
            headings, rest, end = more, rest_below, end + 1
        kind, meanings = read_columns(tuple(headings))
        if kind is None and (meanings[0], meanings[-1]) == ("move", "leadership"):
            return None  # Without its first heading, the fantasy game's line would pass for 40K's.
        # In `Rhino 35 points BS Front Side Rear`, the word `points` is the title's.
        is_a_price = start and words[start - 1][-1].isdigit() and meanings[0] == "points"
        if kind and meanings[0] and not is_a_price:
            before, after = " ".join(words[:start]), " ".join(rest)
            is_wrapped = end > at + 1 or bool(rest)
            return _Header(kind, headings, end, before, after, divider, is_wrapped=is_wrapped)
    return None


def _words(text: str, divider: str) -> list[str]:
    tokens = split_tokens(text, divider)
    return [each for each in tokens if each.lower().strip("⌐¬┌┐[]") not in _ARMOUR]


def _is_more_header(headings: list[str], rest: list[str]) -> bool:
    if not rest:
        return not headings[-1].endswith(":")
    has_values = not VALUE_COLUMNS.isdisjoint(read_columns(tuple(headings)).meanings)
    return has_values and (is_figure(rest[0]) or len(headings) > 1)


def _take_headings(so_far: list[str], words: list[str]) -> tuple[list[str], list[str]]:
    headings = list(so_far)
    while words and len(headings) < _MOST_HEADINGS:
        taken = next((words[:size] for size in (3, 2, 1) if _is_one_heading(words[:size])), None)
        if taken is None or _starts_a_row(headings, " ".join(taken)):
            break
        headings.append(" ".join(taken))
        words = words[len(taken) :]
    return headings, words


def _is_one_heading(words: list[str]) -> bool:
    """`S T` must not be taken for `St`, nor `I` and `-` for `I`."""
    if len(words) > 1 and any(len(each) < 3 and each.lower() != "sv" for each in words):
        return False
    return words[-1][-1] not in ",;" and is_heading(" ".join(words))


def _starts_a_row(headings: list[str], word: str) -> bool:
    """A word that could be a heading starts a row if it has no place after `headings`."""
    if word in headings and word.upper() != "S":
        return True
    if len(headings) < 3:
        return False
    meaning = read_columns((*headings, word)).meanings[-1]
    return meaning in (None, "name") and read_columns(tuple(headings)).kind is not None


# Rows

_MOST_LINES_BETWEEN_ROWS = {"model": 2, "weapon": 6}
_COUNTED = re.compile(r"(\d{1,3}(?: ?[-–] ?\d{1,3})?)x? (?=\D)(.+)")


@dataclass(slots=True)
class _Found:
    row: PastedRow
    end: int
    """This is the index of the line after the row."""
    rest: str = ""


class _Grid:
    def __init__(self, texts: list[Text], header: _Header, at: int) -> None:
        self.texts, self.header, self.start, self.end = texts, header, at, header.end
        self.all_meanings = read_columns(tuple(header.headings)).meanings
        pairs = list(zip(self.all_meanings, header.headings, strict=True))
        headings = [heading for meaning, heading in pairs if meaning not in ("name", "count")]
        label = dict(pairs).get("name", "")
        self.table = PastedTable(header.kind, headings, texts[at], label=label)
        self.meanings = self.table.meanings
        self.last_line: Line | None = None
        self.tails: list[Text] = []
        """These stood after the last cell of a row that has more rows below it."""
        self.needed = sum(each in VALUE_COLUMNS for each in self.meanings)

    def read(self) -> bool:
        """Read the rows, and say whether there were any."""
        last_of_header = self.texts[self.end - 1]
        self._put_back(self.header.after)
        rows: list[tuple[list[Text], PastedRow]] = []
        while step := self._next_row():
            rows.append((step[0], step[1].row))
            self.end, self.last_line = step[1].end, step[1].row.start.line
            self._put_back(step[1].rest)
        if not rows:
            self.texts[self.header.end - 1] = last_of_header
        elif self.table.kind == "weapon":
            below = [each for each in self.texts[self.end : self.end + 1] if each.text[:1] == "["]
            self.end += len(below)
            name_weapon_rows(self.table, rows, below)
        else:
            self.table.rows = [_with_count(row) for _, row in rows]
        self.table.numbers = {each.line.number for each in self.texts[self.start : self.end]}
        return bool(rows)

    def _put_back(self, rest: str) -> None:
        if rest:
            self.end -= 1
            self.texts[self.end] = self.texts[self.end].plainly(rest)

    def _next_row(self) -> tuple[list[Text], _Found] | None:
        """Find the next row, with the lines above it that have no values."""
        loose: list[Text] = []
        for at in range(self.end, min(self.end + 12, len(self.texts))):
            text = self.texts[at]
            if not text.text.strip():
                continue
            if text.heading or _find_header(self.texts, at) or is_keyed(text.text):
                break
            if has_labelled_stats(text.text):
                break
            if found := self._row(at):
                return (loose, found) if self._takes_name(found, loose) else None
            loose.append(text.saying(" ".join(filter(None, ruled_cells(text.text) or [text.text]))))
            if len(loose) > _MOST_LINES_BETWEEN_ROWS[self.table.kind]:
                break
        return None

    def _takes_name(self, found: _Found, loose: list[Text]) -> bool:
        """A model's name may stand above its values, or be wrapped. Other lines end the table."""
        is_a_tail = loose and loose[0].line is self.last_line and not self.header.is_wrapped
        if self.table.kind == "model" and is_a_tail and found.row.name and len(loose) == 1:
            self.tails.append(loose.pop())
        if self.table.kind == "weapon" or not loose:
            return True
        is_apart = found.row.name and not self.texts[found.end - 2].text
        found.row.name = " ".join([*(each.text for each in loose), found.row.name]).strip()
        return is_name(found.row.name) and not (is_apart or is_figure(loose[-1].text))

    def _row(self, at: int) -> _Found | None:
        if self.header.is_vertical and (found := self._one_to_a_line(at)):
            return found
        return self._in_cells(at) or self._in_words(at) or self._faulty(at)

    def _in_cells(self, at: int) -> _Found | None:
        text, meanings = self.texts[at], self.all_meanings
        cells = ruled_cells(text.text) or re.split(r" {2,}", text.text)
        name, _, last = cells[0].rpartition(" ")
        if len(cells) == len(meanings) and "name" not in meanings and name and is_figure(last):
            cells[:1] = [name.strip(), last]  # There are bars between the values only.
        for layout in [meanings] if "name" in meanings else [("name", *meanings), meanings]:
            if any(cells[len(layout) :]) or len(cells) < self.needed:
                continue
            pairs = list(zip(layout, cells + [""] * len(layout), strict=False))
            good = sum(_fits(each, cell) for each, cell in pairs if each in VALUE_COLUMNS and cell)
            # Bars keep a row's place even where a cell is empty or mistyped.
            exact = "|" in text.text and len(cells) == len(layout)
            if good >= (max(self.needed // 3, 2) if exact else self.needed):
                kept = [cell for each, cell in pairs if each not in ("name", "count")]
                name, count = (dict(pairs).get(each, "") for each in ("name", "count"))
                return _Found(PastedRow(name, kept, text, count), at + 1)
        return None

    def _in_words(self, at: int) -> _Found | None:
        text = self.texts[at]
        tokens = split_tokens(text.text, self.header.divider)
        for end in range(at + 1, min(at + 1 + len(self.meanings), len(self.texts) + 1)):
            match = match_row(tokens, self.meanings)
            if match is None and re.search(r"\d-\d.*\d-\d", text.text[:200]):
                match = match_row(split_tokens(text.text, "-"), self.meanings)
            if match is None and text.text.rstrip().endswith("--"):  # The padding hides a blank.
                match = match_row([*tokens, "-"], self.meanings)
            if match:
                name, cells, rest = match
                if not name and is_name(rest) and ":" not in rest:
                    name, rest = rest, ""
                return _Found(PastedRow(name, cells, text), end, rest)
            below = split_tokens(self.texts[end].text) if end < len(self.texts) else []
            spills = bool(below) and (self.header.is_wrapped or all(map(is_figure, below)))
            if not (spills and tokens and is_figure(tokens[-1]) and is_figure(below[0])):
                break
            tokens += below
        return None

    def _one_to_a_line(self, at: int) -> _Found | None:
        """Read a row that has a line for each cell, and none for an empty one."""
        window = range(at, min(at + 2 * len(self.meanings) + 4, len(self.texts)))
        places = [each for each in window if self.texts[each].text.strip()]
        lines = [self.texts[each].text.strip() for each in places]
        cells: list[str] = []
        for column, meaning in enumerate(self.meanings):
            cell = lines[0] if lines else ""
            if VALUE_COLUMNS.isdisjoint(self.meanings[column:]):
                cell = cell if _is_a_last_cell(lines, meaning, self.meanings[0]) else ""
            elif meaning in VALUE_COLUMNS | {"points"} and not (cell and _fits(meaning, cell)):
                return None
            cells.append(cell)
            del lines[: bool(cell)]
        if lines and is_figure(lines[0]) and "range" not in self.meanings:
            return None
        return _Found(PastedRow("", cells, self.texts[at]), places[-len(lines) - 1] + 1)

    def _faulty(self, at: int) -> _Found | None:
        """Keep a row with a cell too many, too few or mistyped, so that it is reported."""
        tokens = split_tokens(self.texts[at].text, self.header.divider)
        values = [place for place, each in enumerate(tokens[:30]) if is_figure(each)]
        if len(values) < max(self.needed - 2, 3) or values[-1] - values[0] > len(values) + 1:
            return None
        name, cells = " ".join(tokens[: values[0]]), tokens[values[0] :]
        if self.meanings[-1] in ("type", "types", "rules"):
            last = values[-1] - values[0] if self.table.kind == "model" else len(self.meanings) - 2
            cells[last + 1 :] = [" ".join(cells[last + 1 :])]
        return _Found(PastedRow(name, cells, self.texts[at]), at + 1)


def _with_count(row: PastedRow) -> PastedRow:
    row.name = unshouted(pattern("BASE_SIZE").sub("", row.name).strip(" :-–—"))
    if counted := _COUNTED.fullmatch(row.name):
        row.count, row.name = counted.groups()
    return row


def _is_a_last_cell(lines: list[str], meaning: str | None, first: str | None) -> bool:
    """Tell whether the first line is this row's, and not the name of the row below."""
    if not lines or is_keyed(lines[0]):
        return False
    if meaning in _ONE_TOKEN or meaning == "composition":
        return lines[0][0].isdigit() or is_figure(lines[0])
    below = lines[1:4]
    starts_a_row = len(below) > 1 and first != "types" and _fits(first, below[0])
    return not (starts_a_row and any(map(is_figure, below)) and not any(map(is_keyed, below)))


# Fitting a row's words to its columns

_ONE_TOKEN = VALUE_COLUMNS | {"points", "page", "other", "capacity"}
_MOST_WORDS_IN_A_NAME = 16
_MOST_WORDS_IN_A_CELL = 8


def match_row(tokens: list[str], meanings: Meanings) -> tuple[str, list[str], str] | None:
    """Find the first way to read `tokens` as a name, a cell for each column, and what is left.

    A run of values that is longer than the columns has no match, since it could be read two ways.
    """
    dead_ends: set[tuple[int, int]] = set()
    for start in range(min(len(tokens), _MOST_WORDS_IN_A_NAME + 1)):
        if start > 1 and tokens[start - 1][0].isdigit() and is_figure(tokens[start - 1]):
            continue
        if start == 1 and tokens[0].isdigit() and meanings[0] != "range":
            continue
        if found := _cells(tokens, start, meanings, dead_ends):
            return " ".join(tokens[:start]), found[0], " ".join(tokens[found[1] :])
    return None


def _cells(
    tokens: list[str], at: int, meanings: Meanings, dead_ends: set[tuple[int, int]]
) -> tuple[list[str], int] | None:
    """Give the cells from token `at` on, and the index of the token after them.

    Each column of words multiplies the ways to reach a place, so those that failed are kept.
    """
    if (at, len(meanings)) in dead_ends:
        return None
    if not meanings:
        return None if at < len(tokens) and is_figure(tokens[at]) else ([], at)
    if at == len(tokens):
        return ([""] * len(meanings), at) if VALUE_COLUMNS.isdisjoint(meanings) else None
    for end in _ends(tokens, at, meanings[0], meanings[1:]):
        if found := _cells(tokens, end, meanings[1:], dead_ends):
            return [" ".join(tokens[at:end]), *found[0]], found[1]
    dead_ends.add((at, len(meanings)))
    return None


def _ends(tokens: list[str], at: int, meaning: str | None, others: Meanings) -> Sequence[int]:
    """Give the places where a cell that starts at token `at` may end, the likeliest first."""
    token = tokens[at]
    if meaning in _ONE_TOKEN:
        return [at + 1] if _fits(meaning, token) else [] if meaning in VALUE_COLUMNS else [at]
    if meaning == "composition":
        if not token[0].isdigit():
            return []
    elif is_figure(token) and token not in "-–—":
        return []
    if _ONE_TOKEN.isdisjoint(others) and "composition" not in others:
        # The last cell ends where the row runs on into a key, such as `Unit Composition:`.
        key = next((each for each in range(at + 1, len(tokens)) if tokens[each][-1] == ":"), None)
        if key is None or meaning == "rules":
            return [len(tokens)]
        return [key - 1 if tokens[key - 1].lower() in ("unit", "special") else key]
    if meaning == "types" and "ws" in others and not is_known_start(token, "unit_types"):
        return []
    ends = range(at + 1, min(at + _MOST_WORDS_IN_A_CELL, len(tokens)) + 1)
    if VALUE_COLUMNS.isdisjoint(others):  # Only a number starts the next cell.
        return [end for end in ends if end == len(tokens) or tokens[end][0].isdigit()]
    return ends
