"""The line of headings that opens a table."""

from dataclasses import dataclass

from converter.common.names import fold, name_key
from converter.readers.columns import TableKind, is_heading, read_columns
from converter.readers.datasheet.keys import Key, exact_key, targeted_key
from converter.readers.datasheet.lines import Fragment
from converter.readers.datasheet.syntax import parse, stretch
from converter.readers.grammar import tokens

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
    """Whether its cells may be several words, as a type is."""
    key: Key | None
    """For a column such as Points, the line of a datasheet that it stands for."""


@dataclass(frozen=True, slots=True)
class Header:
    kind: TableKind
    label: str
    """What stands above the names."""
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
        """The unit's name, where it shares the line with the headings."""
        if not self.label or is_heading(self.label) or exact_key(self.label):
            return None
        start = self.place.text.find(self.label)
        return self.place.part(start, start + len(self.label.rstrip(":")))


def split_words(line: Fragment) -> list[Fragment]:
    return [stretch(line, each) for each in tokens(parse("page", "row", line))]


def split_at_bars(line: Fragment) -> list[Fragment] | None:
    """The cells of `| a | b |` or `a | b`; `None` if the line has no bars."""
    if "|" not in line.text:
        return None
    bars = [each.start_pos or 0 for each in tokens(parse("page", "row", line), "BAR")]
    if not bars:
        return None
    edges = [-1, *bars, len(line.text)]
    cells = [line.part(edges[at] + 1, edges[at + 1]) for at in range(len(bars) + 1)]
    return cells[0 if cells[0].text else 1 : None if cells[-1].text else -1]


def read_header(line: Fragment) -> Header | None:
    """The table that `line` opens, if it is a line of headings."""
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
    """The words, with `Unit Type` and `Hull Points` each made one."""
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
    columns = []
    for heading, meaning in zip(headings, meanings, strict=True):
        key = exact_key(heading.text) if kind == "model" else None
        key = Key.POINTS if meaning == "points" and kind == "model" else key
        key = key if key in _FIELDS else None
        wordy = meaning in _WORDY or key in (Key.WARGEAR, Key.ROLE, Key.SPECIAL_RULES)
        known = bool(meaning or key or not fold(heading.text))
        columns.append(Column(heading, known, wordy, key))
    unknown = [each.heading.text for each in columns if not each.known]
    if strict and (3 * len(unknown) >= len(columns) or any(each[0].isdigit() for each in unknown)):
        return None
    return Header(kind, label, tuple(columns), line)
