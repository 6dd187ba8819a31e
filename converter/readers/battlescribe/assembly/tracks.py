"""Damage tracks: a model is fielded unhurt, so it has the values of the top row."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from converter.common.names import fold
from converter.readers.battlescribe.assembly.labels import tidy
from converter.readers.battlescribe.assembly.profiles import kind_of
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.headings import read_columns

_WOUNDS = re.compile(r"[(\[][0-9]{1,2}(?:[-–+][-+0-9]{0,4}| ?w)[^()\[\]]{0,25}[)\]]", re.IGNORECASE)
_ROW_MARK = re.compile(rf" ?(?:\[[0-9]\]|\([0-9]\)|[0-9])? ?(?:{_WOUNDS.pattern})?$", re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,3}")
_STARS = ("*", "✱")


def top_rows(lines: Sequence[RawProfile]) -> list[RawProfile]:
    """Stat lines, where those that are rows of one track have given way to the first."""
    tracks: dict[str, list[tuple[str, RawProfile]]] = {}
    for line in lines:
        name = tidy(line.name)
        end = mark.start() if (mark := _ROW_MARK.search(name)) else len(name)
        tracks.setdefault(name[:end], []).append((name[end:], line))
    tops = []
    for name, rows in tracks.items():
        marks = {mark for mark, _ in rows}
        if len(marks) > 1 or _WOUNDS.search(rows[0][0]):
            top = max(rows, key=lambda row: (not row[0], _height(row[0])))[1]
            tops.append(replace(top, name=name))
        else:
            tops += [line for _, line in rows]
    return tops


def has_star(line: RawProfile) -> bool:
    return any(text in _STARS for _, text in line.cells)


def with_track(line: RawProfile, others: Iterable[RawProfile]) -> RawProfile:
    """The stat line with each `*` filled from a table of remaining wounds among `others`."""
    starred = [index for index, (_, text) in enumerate(line.cells) if text in _STARS]
    rows = [each for each in others if _is_track(each)]
    if not any(_most(row.cells[0][1]) for row in rows):
        return line
    top = max(rows, key=lambda row: _most(row.cells[0][1]))
    # One file names its columns Characteristic 1, 2, 3, and may explain them in a row of its own.
    legend = next((row for row in rows if not _most(row.cells[0][1])), None)
    headings = [text for _, text in legend.cells] if legend else [each for each, _ in top.cells]
    values = [text for _, text in top.cells[1:]]
    by_meaning = dict(zip(map(_meaning, headings[1:]), values, strict=False))
    if by_meaning.keys() == {None}:
        by_meaning = {_meaning(line.cells[i][0]): v for i, v in zip(starred, values, strict=False)}
    cells = tuple(
        (heading, by_meaning.get(_meaning(heading), text) if index in starred else text)
        for index, (heading, text) in enumerate(line.cells)
    )
    return replace(line, cells=cells)


def _is_track(raw: RawProfile) -> bool:
    if len(raw.cells) < 2 or kind_of(raw):
        return False
    return not {"w", "wounds", "remaining"}.isdisjoint(fold(raw.cells[0][0]).split())


def _meaning(heading: str) -> str | None:
    return read_columns((heading,)).meanings[0]


def _most(text: str) -> int:
    return max(map(int, _NUMBER.findall(text)), default=0)


def _height(mark: str) -> int:
    """A row's place in its track, by its wounds or else by its number."""
    wounds = _WOUNDS.search(mark)
    return _most(wounds[0]) if wounds else -_most(mark)
