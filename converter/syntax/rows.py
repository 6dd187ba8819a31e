"""A table in plain text is a line of headings and rows, which are cut into a name and cells."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache

from converter.common.diagnostics import InputError, error
from converter.common.names import counted, name_key
from converter.syntax.cells import CellError, parse_cell, parse_range
from converter.syntax.headings import (
    TableKind,
    is_heading,
    read_columns,
    read_stat_line,
    read_weapon_line,
)
from converter.syntax.keys import Key, exact_key, targeted_key
from converter.syntax.parser import parse, stretch, tokens
from converter.syntax.text import Fragment, is_quoted, unquote
from converter.syntax.tree import StatLine, Unread, WeaponRow, labelled
from converter.wh40k import Mode, Profile

OWN_WEAPON = "Own weapon"
MODEL = "Model"
_LABELS: dict[str, TableKind] = {
    "model": "model",
    "weapon": "weapon",
    "ownweapon": "weapon",
    "psychicpower": "weapon",
    "power": "weapon",
}
_WORDY = ("type", "types", "rules", "composition", "wargear")
_FIELDS = (Key.POINTS, Key.COMPOSITION, Key.WARGEAR, Key.TRANSPORT, Key.ROLE, Key.SPECIAL_RULES)
_LONGEST_LINE = 400
_LONGEST_HEADING = 3


@dataclass(frozen=True, slots=True)
class Column:
    heading: Fragment
    known: bool
    wordy: bool
    """Its cells may be several words, as a type is."""
    key: Key | None
    """A column such as Points stands for this key of a datasheet."""


@dataclass(frozen=True, slots=True)
class Header:
    kind: TableKind
    label: str
    """This stands above the names."""
    columns: tuple[Column, ...]
    place: Fragment

    @property
    def is_own(self) -> bool:
        return name_key(self.label) == name_key(OWN_WEAPON)

    @property
    def of_powers(self) -> bool:
        return name_key(self.label) in ("psychicpower", "power")

    @property
    def title(self) -> Fragment | None:
        """Give the unit's name, where it shares the line with the headings."""
        if not self.label or is_heading(self.label) or exact_key(self.label):
            return None
        start = self.place.text.find(self.label)
        return self.place.part(start, start + len(self.label.rstrip(":")))


def split_words(line: Fragment) -> list[Fragment]:
    return [stretch(line, each) for each in tokens(parse("page", "row", line))]


def split_at_bars(line: Fragment) -> list[Fragment] | None:
    """Give the cells of `| a | b |` or `a | b`, or `None` if the line has no bars."""
    if "|" not in line.text:
        return None
    bars = [each.start_pos or 0 for each in tokens(parse("page", "row", line), "BAR")]
    if not bars:
        return None
    edges = [-1, *bars, len(line.text)]
    cells = [line.part(edges[at] + 1, edges[at + 1]) for at in range(len(bars) + 1)]
    return cells[0 if cells[0].text else 1 : None if cells[-1].text else -1]


def read_header(line: Fragment) -> Header | None:
    """Give the header of the table that `line` opens, if it is a line of headings."""
    if len(line.text) > _LONGEST_LINE or (line.text.endswith(".") and line.text.count(" ") > 16):
        return None
    head, colon, _ = line.text.partition(":")
    if colon and (exact_key(head) not in (None, Key.UNIT) or targeted_key(head)):
        return None
    cells = split_at_bars(line)
    if cells is not None:
        named = cells and (not cells[0].text or not _is_column(cells[0].text))
        label, headings = (cells[0].text, cells[1:]) if named else ("", cells)
        return _header(label, headings, line, strict=False)
    if sum(map(is_heading, line.text.split())) < 3:
        return None
    headings = _joined(split_words(line))
    for start, heading in enumerate(headings):
        if _is_column(heading.text):
            label = line.part(0, heading.start - line.start).text
            header = _header(label, headings[start:], line, strict=True)
            if header and (header.columns[1].known or header.columns[0].key is None):
                return header
    return None


def _is_column(text: str) -> bool:
    names = read_columns((text,)).meanings == ("name",) or name_key(text) in _LABELS
    return is_heading(text) and not names


def _joined(words: list[Fragment]) -> list[Fragment]:
    """Give the words, with `Unit Type` and `Hull Points` each made one."""
    headings, at = [], 0
    while at < len(words):
        for size in range(min(_LONGEST_HEADING, len(words) - at), 0, -1):
            part = words[at : at + size]
            whole = part[0].through(part[-1])
            # `S A` is two headings, although `SA` is one.
            wordy = all(len(each.text) > 2 for each in part) and "  " not in whole.text
            if size == 1 or (wordy and is_heading(whole.text)):
                headings.append(whole)
                at += size
                break
    return headings


def _header(label: str, headings: list[Fragment], line: Fragment, strict: bool) -> Header | None:
    texts = tuple(each.text for each in headings)
    kind, meanings = read_columns(texts)
    if kind is None and not strict and texts and None not in meanings:
        kind = _LABELS.get(name_key(label))
    if kind is None:
        return None
    header = header_of(kind, label, headings, line)
    unknown = [each.heading.text for each in header.columns if not each.known]
    if strict and (3 * len(unknown) >= len(texts) or any(each[0].isdigit() for each in unknown)):
        return None
    return header


def header_of(kind: TableKind, label: str, headings: list[Fragment], line: Fragment) -> Header:
    """Give the header of a table whose headings have been found."""
    meanings = read_columns(tuple(each.text for each in headings)).meanings
    columns = []
    for heading, meaning in zip(headings, meanings, strict=True):
        key = exact_key(heading.text) if kind == "model" else None
        key = Key.POINTS if meaning == "points" and kind == "model" else key
        key = key if key in _FIELDS else None
        wordy = meaning in _WORDY or key in (Key.WARGEAR, Key.ROLE, Key.SPECIAL_RULES)
        known = bool(meaning or key or not heading.text.strip("-–—#*"))
        columns.append(Column(heading, known, wordy, key))
    return Header(kind, label, tuple(columns), line)


def unknown_columns(header: Header) -> list[Unread]:
    hint = "check its spelling, and that no heading is repeated"
    return [
        Unread(each, "unknown-heading", f"the column '{each.text[:40]}' was not used", hint)
        for each in (column.heading for column in header.columns if not column.known)
    ]


Cut = tuple[Fragment, list[Fragment]]
"""A cut is a row's name and its cells."""

_LONGEST_NAME = 24
_LONGEST_TYPE = 10
_LETTERS = re.compile(r"[^\W\d_]{2}")
_PLAIN_VALUE = re.compile(r"[-–—~\d+*/()\"”″'xXdD]+")
_SPAN = re.compile(r'\d{1,3}"? [-–] \d{2,3}"')
_SECOND_VALUE = re.compile(r"\(\d\S*|/\S*|\(?inv(?:ul(?:n(?:erable)?)?)?\.?\)?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def is_value(text: str) -> bool:
    """Tell whether a word looks like a cell, not like a part of a name."""
    if _PLAIN_VALUE.fullmatch(text) or (text[:1].isdigit() and text[1:2] == "+"):
        return True
    if len(text) > 12 or is_quoted(text) or text.startswith(("(", "[")):
        return False
    for read in (parse_cell, parse_range):
        try:
            read(text)
        except CellError:
            continue
        return True
    return not _LETTERS.search(text) and any(each.isdigit() for each in text)


def longest_run(line: Fragment) -> list[Fragment]:
    """Give the most values that stand side by side in the line."""
    runs: list[list[Fragment]] = [[]]
    for word in _words(line):
        if is_value(word.text):
            runs[-1].append(word)
        elif runs[-1] and word.text != "|":
            runs.append([])
    return max(runs, key=len)


def ruled_cut(line: Fragment, header: Header) -> Cut | None:
    """Cut a row that has bars or tabs between its cells. It may have too few or too many."""
    width = len(header.columns)
    cells = split_at_bars(line)
    if cells is None and "\t" in line.text:
        for pattern in (r"(?:^|(?<=\t))[^\t]*", r"[^\t]+"):
            parts = [line.part(*each.span()) for each in re.finditer(pattern, line.text)]
            if len(parts) == width + 1:
                cells = parts
    if not cells:
        return None
    if len(cells) == width and not header.label and is_value(cells[0].text):
        return line.part(0, 0), cells
    start, _, last = cells[0].text.rpartition(" ")
    if len(cells) == width and not header.label and start and last[0].isdigit() and is_value(last):
        # There are bars between the values only, so the name runs into the first of them.
        cells[:1] = [cells[0].part(0, len(start)), cells[0].part(len(start))]
    name, *cells = cells
    while len(cells) > width and not cells[-1].text:
        cells.pop()
    if all(each.wordy or each.key for each in header.columns[len(cells) :]):
        cells += [line.part(len(line.text))] * (width - len(cells))
    return name, cells


def spaced_cuts(line: Fragment, header: Header) -> list[Cut]:
    """Give the ways to cut a row that has only spaces between its cells, the likeliest first."""
    words = _words(line)
    cuts = []
    for size in range(0 if header.kind == "model" else 1, min(len(words), _LONGEST_NAME)):
        name = words[0].through(words[size - 1]) if size else line.part(0, 0)
        cuts += [(name, cells) for cells in _fill(header.columns, words[size:], line)]
    return sorted(cuts, key=lambda cut: _early_cells(header.columns, cut[1]))


def _fill(
    columns: Sequence[Column], words: list[Fragment], line: Fragment
) -> Iterator[list[Fragment]]:
    if not columns:
        if not words:
            yield []
        return
    for size in _sizes(columns, words):
        cell = words[0].through(words[size - 1]) if size else line.part(len(line.text))
        for rest in _fill(columns[1:], words[size:], line):
            yield [cell, *rest]


def _sizes(columns: Sequence[Column], words: list[Fragment]) -> Sequence[int]:
    """Give the numbers of words that the first column might take."""
    if not columns[0].wordy:
        return [1] if words and (is_value(words[0].text) or not columns[0].known) else []
    if len(columns) == 1 or not words:
        return [len(words)]
    if columns[1].wordy:
        # In `Infantry 5 Wardens` the composition starts at its number.
        counted = [at for at, word in enumerate(words) if at and word.text[0].isdigit()]
        return [counted[0] if counted and columns[1].key else len(words)]
    # One wordy column between plain ones is usual; with more, the ways to cut would multiply.
    later = any(each.wordy for each in columns[1:-1])
    sizes = range(1, min(len(words), _LONGEST_TYPE) + 1)
    starts = [size for size in sizes if size < len(words) and is_value(words[size].text)]
    return starts[:1] if later else sizes


def _early_cells(columns: Sequence[Column], cells: list[Fragment]) -> int:
    """Count the cells of words that start with a value, as they do when a cut is one word early."""
    return sum(
        column.wordy
        and not column.key
        and cell.text not in ("", "-", "–", "—")
        and _PLAIN_VALUE.fullmatch(cell.text.split()[0]) is not None
        for column, cell in zip(columns, cells, strict=True)
    )


def _words(line: Fragment) -> list[Fragment]:
    """Give the words of a row, with `4+ (6++)`, `2+ / 5++` and `12" - 48"` each made one."""
    words: list[Fragment] = []
    for word in split_words(line):
        before = words[-1].text if words else ""
        if before[:1].isdigit() and (_SECOND_VALUE.fullmatch(word.text) or before.endswith("/")):
            word = words.pop().through(word)
        elif len(words) > 2 and _SPAN.fullmatch(words[-2].through(word).text):
            word = words[-2].through(word)
            del words[-2:]
        words.append(word)
    return words


HeadedCells = Sequence[tuple[str, Fragment]]
"""Each cell of a row stands with its heading."""

KeyedCells = list[tuple[Key, Fragment]]

NO_COLUMN = "~"
"""This is the cell for a column that its row does not have."""
NO_PROFILE = "no profile"

_TAG = re.compile(r" \[([^\[\]\"]*)\]$")
_MODE = re.compile(r"""("(?:[^"\\]|\\.)*+"|[^"].*?) ?\(("(?:[^"\\]|\\.)*+"|[^()]*+)\)""")
MODE_MARKS = ("-", "–", "*", "•", "➤", ">")
_NUMBER_IN_NAME = re.compile(
    r"(?:mk|mark|no|type|model|pattern|class|level|series)\.? \S+$", re.IGNORECASE
)


def looks_like_row(line: Fragment, header: Header) -> bool:
    """Tell whether the line was meant as a row of this table, even if it is a faulty one."""
    if ruled_cut(line, header):
        return True
    values = sum(not each.wordy for each in header.columns)
    return len(longest_run(line)) >= max(2, values // 2) or bool(spaced_cuts(line, header))


def read_model_row(line: Fragment, header: Header, unit_name: str) -> tuple[StatLine, KeyedCells]:
    """Cut a line into its name and cells, and read them as `model_row` does."""
    name, cells = _cuts(line, header)[0]
    row, keyed = model_row(line, name, cells, header, unit_name)
    is_odd = not ruled_cut(line, header) and _ends_in_value(name, cells, header)
    return replace(row, ends_in_value=is_odd), keyed


def model_row(
    line: Fragment, name: Fragment, cells: list[Fragment], header: Header, unit_name: str
) -> tuple[StatLine, KeyedCells]:
    """Give the row's stat line, and its cells under headings such as Points and Composition."""
    text, tag = _untagged(name.text)
    text = _spoken(text) if name.text else unit_name or MODEL
    profile = profile_in(text, _headed(line, header, cells))
    row = StatLine(profile, labelled(text, tag), name if name.text else line)
    pairs = zip(header.columns, cells, strict=True)
    return row, [(column.key, cell) for column, cell in pairs if column.key and cell.text]


def profile_in(name: str, cells: HeadedCells) -> Profile:
    """Read a stat line from its cells. A bad one raises `InputError` at its place."""
    with _placing_faults(cells):
        return read_stat_line(name, [(heading, unquote(cell.text)) for heading, cell in cells])


def modes_in(mode: str, cells: HeadedCells) -> tuple[Mode, ...]:
    """Read a weapon's line from its cells. A bad one raises `InputError` at its place."""
    with _placing_faults(cells):
        return read_weapon_line(mode, [(heading, unquote(cell.text)) for heading, cell in cells])


@contextmanager
def _placing_faults(cells: HeadedCells) -> Iterator[None]:
    try:
        yield
    except CellError as problem:
        span = cells[problem.index][1].span
        raise InputError(error("bad-cell", problem.message, span, problem.hint)) from None


def read_weapon_row(line: Fragment, header: Header) -> WeaponRow:
    faults: dict[int, InputError] = {}
    for name, cells in _cuts(line, header):
        try:
            row = weapon_row(line, name, cells, header)
        except InputError as fault:
            faults[len(name.text)] = fault
            continue
        last = row.name.rpartition(" ")[2]
        if last.endswith('"') and last[0].isdigit() and not name.text.startswith('"'):
            raise _miscounted(line, header, len(cells) + 1)
        return row
    raise faults[min(faults)]


def weapon_row(
    line: Fragment, name: Fragment, cells: list[Fragment], header: Header, mode: str = ""
) -> WeaponRow:
    """Read a weapon's cells. Unless `mode` is given, the name may hold one: `Launcher (frag)`."""
    text, tag = _untagged(name.text)
    if not mode and text.startswith(MODE_MARKS) and text[1:].lstrip()[:1].isalpha():
        text, mode = "", text[1:].lstrip()
    elif not mode and (parts := _MODE.fullmatch(text)):
        text, mode = parts[1], parts[2]
    modes = modes_in(_spoken(mode), _headed(line, header, cells))
    return WeaponRow(_spoken(text), line, tag, modes)


def _cuts(line: Fragment, header: Header) -> list[Cut]:
    if ruled := ruled_cut(line, header):
        return [ruled]
    if cuts := spaced_cuts(line, header):
        return cuts
    raise _fault_in(line, header)


def _fault_in(line: Fragment, header: Header) -> InputError:
    """Say why a row cannot be cut: a word stands for a value, or their number is wrong."""
    words = [line.part(*each.span()) for each in re.finditer(r"\S+", line.text)]
    first = next((at for at, word in enumerate(words) if is_value(word.text)), len(words))
    plain = [each for each in header.columns if not each.wordy]
    cells = words[first : first + len(plain)]
    odd = [at for at, cell in enumerate(cells) if not is_value(cell.text)]
    ends_early = header.columns[-1].wordy and odd == [len(plain) - 1]
    if len(cells) == len(plain) and len(odd) == 1 and not ends_early:
        cell, heading = cells[odd[0]], plain[odd[0]].heading.text
        message = f"cannot read '{cell.text[:40]}' as a value, under {heading}"
        return InputError(error("bad-cell", message, cell.span, "write it like 4, 4(5), D6 or -"))
    return _miscounted(line, header, len(longest_run(line)) + len(header.columns) - len(plain))


def _miscounted(line: Fragment, header: Header, found: int) -> InputError:
    headings = " ".join(each.heading.text for each in header.columns)
    message = f"this row has {counted(found, 'cell')} for {counted(len(header.columns), 'heading')}"
    hint = f"give one for each of {headings}, with - for none"
    return InputError(error("bad-row", message, line.span, hint))


def _ends_in_value(name: Fragment, cells: list[Fragment], header: Header) -> bool:
    """A name that ends in a value may be a row with one cell too many."""
    start, _, last = name.text.rpartition(" ")
    if not last[:1].isdigit() or not is_value(last) or _NUMBER_IN_NAME.search(name.text):
        return False
    if cells[0].start - name.end > 1 and not start.endswith(" "):
        return False
    if not start or start.endswith(" "):
        raise _miscounted(name.through(cells[-1]), header, len(cells) + 1)
    return True


def looks_like_stat_line(line: Fragment) -> bool:
    """Tell whether a line has the run of values that a model's row has, or a weapon's."""
    run = longest_run(line)
    return len(run) >= (3 if any(each.text.endswith('"') for each in run) else 4)


def _headed(line: Fragment, header: Header, cells: list[Fragment]) -> HeadedCells:
    if len(cells) != len(header.columns):
        raise _miscounted(line, header, len(cells))
    pairs = zip(header.columns, cells, strict=True)
    return [(column.heading.text, cell) for column, cell in pairs if cell.text != NO_COLUMN]


def _untagged(text: str) -> tuple[str, str]:
    tag = _TAG.search(text)
    return (text[: tag.start()].rstrip(), tag[1].lower()) if tag else (text, "")


def _spoken(text: str) -> str:
    plain = unquote(text)
    return " ".join(text.rstrip(":").split()) if plain == text else plain
