"""Everything printed is a table of rows of cells of runs of text."""

import re
from collections.abc import Iterable
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from converter.stargrunt import Die, Figure, Impact, Traced, Weapon

NO_BREAK = "\N{NO-BREAK SPACE}"
BOX = "\N{BALLOT BOX}"
WOUND = "\N{WHITE VERTICAL RECTANGLE}"
OVERRIDE_MARK = "*"

# Controls, direction overrides and lone surrogates would act on a terminal or a page.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Style(StrEnum):
    """The value is the CSS class."""

    PLAIN = ""
    STRONG = "strong"
    QUIET = "quiet"
    FLAG = "flag"  # something that the player must look at
    DIE = "die"  # one that this unit rolls
    RANGE_DIE = "range-die"  # one that its target rolls
    BOXES = "boxes"

    @property
    def is_symbol(self) -> bool:
        return self in (Style.DIE, Style.RANGE_DIE, Style.BOXES)


class Source(NamedTuple):
    """A source names the working of a value: its key, on the unit, a weapon or a kind of figure."""

    key: str
    weapon: str = ""
    figure: str = ""
    overridden: bool = False


class Run(NamedTuple):
    text: str
    style: Style = Style.PLAIN
    source: Source | None = None
    link: str = ""
    """This names an anchor in the same document."""


Cell = tuple[Run, ...]


class Row(NamedTuple):
    cells: tuple[Cell, ...]
    """A lone cell spans the table."""
    kind: str = ""
    """This is a CSS class."""
    branches: tuple[str, ...] = ()
    """These draw a tree to its left, outermost first: `none`, `past`, `fork` or `last`."""


class Table(NamedTuple):
    kind: str
    """This is a CSS class."""
    head: tuple[Cell, ...]
    """This is repeated where the table continues. It may be empty."""
    rows: tuple[Row, ...]
    widths: tuple[float, ...] = (100,)
    """These are in per cent. A table of one column is prose."""
    left: tuple[int, ...] = (0,)
    """These columns are not centred."""


def safe(text: str) -> str:
    """Return the same words, without the characters that are commands."""
    return _NOT_TEXT.sub(" ", text)


def plain(text: str, source: Source | None = None) -> Cell:
    return _marked(Run(safe(text), Style.PLAIN, source))


def strong(text: str, source: Source | None = None) -> Cell:
    return _marked(Run(safe(text), Style.STRONG, source))


def quiet(text: str, source: Source | None = None) -> Cell:
    return _marked(Run(safe(text), Style.QUIET, source))


def flag(text: str) -> Cell:
    return (Run(safe(text), Style.FLAG),)


def die(roll: Die | Impact | None, source: Source | None = None) -> Cell:
    """Show a die in its shape with any multiplier after it, or a dash for none."""
    if roll is None:
        return quiet("–", source)
    if isinstance(roll, Impact) and roll.multiplier > 1:
        return (Run(str(roll.die), Style.DIE, source), *strong(f"×{roll.multiplier}", source))
    return _marked(Run(str(roll), Style.DIE, source))


def range_die(roll: Die) -> Cell:
    return (Run(str(roll).upper(), Style.RANGE_DIE),)


def boxes(count: int, wounds: int = 1) -> Cell:
    """Show a box for each figure, in fives, or for each figure a strip of its wounds."""
    each, together = (BOX, 5) if wounds == 1 else (WOUND * wounds, 1)
    groups = [each * min(together, count - done) for done in range(0, count, together)]
    return (Run(" ".join(groups), Style.BOXES),) if groups else ()


def joined(cells: Iterable[Cell], separator: str = " ") -> Cell:
    """Join the cells that have anything in them."""
    runs: list[Run] = []
    for cell in cells:
        if cell and runs:
            runs.append(
                Run(separator, runs[-1].style if runs[-1].style is Style.QUIET else Style.PLAIN)
            )
        runs += cell
    return _merged(runs)


def head(*titles: str) -> tuple[Cell, ...]:
    return tuple(plain(title) for title in titles)


def row(*cells: Cell, kind: str = "") -> Row:
    return Row(cells, kind)


def prose(kind: str, title: str, lines: Iterable[Cell]) -> Table:
    return Table(kind, head(title) if title else (), tuple(row(line) for line in lines))


def text_of(cell: Cell) -> str:
    return "".join(run.text for run in cell)


def _marked(run: Run) -> Cell:
    if run.source and run.source.overridden:
        return (run, Run(OVERRIDE_MARK, Style.STRONG))
    return (run,) if run.text else ()


def _merged(runs: list[Run]) -> Cell:
    # Each run costs the printer as much as a whole line does, so make as few as possible.
    merged: list[Run] = []
    for run in runs:
        last = merged[-1] if merged else None
        if last and not last.style.is_symbol and (run[1:] == last[1:] or run.text == " "):
            merged[-1] = last._replace(text=last.text + run.text)
        else:
            merged.append(run)
    return tuple(merged)


def source(owner: Traced, key: str) -> Source:
    return Source(
        key,
        weapon=owner.label if isinstance(owner, Weapon) else "",
        figure=owner.name if isinstance(owner, Figure) else "",
        overridden=key in owner.overridden,
    )


class Wording(IntEnum):
    """A card's words may take more room or less. The members run from longest to shortest."""

    FULL = auto()  # a line for each special rule
    RUN_IN = auto()  # the rules in one paragraph
    NAMES = auto()  # their names alone: the glossary has the rest
    TERSE = auto()  # and short labels in place of headings, for a sleeve
