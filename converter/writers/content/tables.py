"""Everything that is printed is a table of rows of cells of runs of text."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from converter.stargrunt import Die, Figure, Impact, SpecialMelee, Strike, Traced, Weapon
from converter.writers.fonts import BOX, WOUND

NO_BREAK = "\N{NO-BREAK SPACE}"
INDENT = NO_BREAK * 3
OVERRIDE_MARK = "*"
LEAD = "lead"
"""A row of this kind answers one of a card's questions, and its dice are the largest."""
_MOST_DRAWN = 3
"""With more dice than this in one roll, like dice are counted and drawn once."""

ROLL_COLUMNS = (0, 1)
"""Only a table of rolls has these columns set left. The typesetter shares out their width."""
_NAME_SHARE = 42
_LONGEST_PHRASE = 12
_BEFORE_A_NUMBER = re.compile(r"(?<!,) (?=[0-9])")

# Controls, direction overrides and lone surrogates would act on a terminal or a page, and the first
# private letters would print as dice or in bold.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\ue1ff\ufffe\uffff]")


class Style(StrEnum):
    """Each value is a CSS class."""

    PLAIN = ""
    STRONG = "strong"
    QUIET = "quiet"
    TITLE = "title"  # the name of one of a card's sections
    FLAG = "flag"  # something that the player must look at
    DIE = "die"  # one that this unit rolls
    SMALL_DIE = "die small"  # one that it rolls only after a hit, and that is never large
    RANGE_DIE = "range-die"  # one that its target rolls
    BOXES = "boxes"

    def __init__(self, name: str) -> None:
        self.is_symbol = "die" in name or name == "boxes"


class WorkingKey(NamedTuple):
    """A source names the working behind a value: on the unit, a weapon or a kind of figure."""

    key: str
    weapon: str = ""
    figure: str = ""
    overridden: bool = False


class Run(NamedTuple):
    text: str
    style: Style = Style.PLAIN
    source: WorkingKey | None = None
    link: str = ""
    """It leads to this anchor in the same document."""


Cell = tuple[Run, ...]


class Row(NamedTuple):
    cells: tuple[Cell, ...]
    """A lone cell spans the table."""
    kind: str = ""
    """This is a CSS class."""
    branches: tuple[str, ...] = ()
    """A tree has these lines to its left, outermost first: `none`, `past`, `fork` or `last`."""


class Table(NamedTuple):
    kind: str
    """This is a CSS class."""
    head: tuple[Cell, ...]
    """It is repeated where the table continues, and may be empty."""
    rows: tuple[Row, ...]
    widths: tuple[float, ...] = (100,)
    """These are in per cent. A table of one column is prose."""
    left: tuple[int, ...] = (0,)
    """These columns are not centred."""
    overleaf: bool = False
    """It belongs on the back of a card, unless the front has room to spare."""


def source(owner: Traced, key: str, otherwise: str = "") -> WorkingKey:
    """Name a value's working or, if it has none of its own, the one that it follows from."""
    if otherwise and all(each.key != key for each in owner.working):
        key = otherwise
    return WorkingKey(
        key,
        weapon=owner.label
        if isinstance(owner, Weapon)
        else owner.name
        if isinstance(owner, SpecialMelee | Strike)
        else "",
        figure=owner.name if isinstance(owner, Figure) else "",
        overridden=key in owner.overridden,
    )


def safe(text: str) -> str:
    """Give the same words, without the characters that are commands."""
    return _NOT_TEXT.sub(" ", text)


def plain(text: str, source: WorkingKey | None = None) -> Cell:
    return _marked(Run(safe(text), Style.PLAIN, source))


def strong(text: str, source: WorkingKey | None = None) -> Cell:
    return _marked(Run(safe(text), Style.STRONG, source))


def quiet(text: str, source: WorkingKey | None = None) -> Cell:
    return _marked(Run(safe(text), Style.QUIET, source))


def title(text: str) -> Cell:
    return (Run(text.upper(), Style.TITLE),)


def flag(text: str) -> Cell:
    return (Run(safe(text), Style.FLAG),)


def die(roll: Die | Impact | None, source: WorkingKey | None = None) -> Cell:
    """Draw a die in its shape, with any multiplier after it. No die is a dash."""
    if roll is None:
        return quiet("–", source)
    if isinstance(roll, Impact) and roll.multiplier > 1:
        return (Run(str(roll.die), Style.DIE, source), *strong(f"×{roll.multiplier}", source))
    return _marked(Run(str(roll), Style.DIE, source))


def dice(roll: Sequence[tuple[Die, WorkingKey | None]], first: int = 1) -> Cell:
    """Draw dice that are rolled together. Of many, like ones after the `first` are counted."""
    cell = _drawn(roll, first)
    # Between two dice the mark would read as a multiplication. Quality has its own, above.
    marked = any(each and each.overridden and each.key != "quality" for _, each in roll)
    return cell + strong(OVERRIDE_MARK * marked)


def _drawn(roll: Sequence[tuple[Die, WorkingKey | None]], first: int) -> Cell:
    if len(roll) < _MOST_DRAWN + first:
        return tuple(Run(str(each), Style.DIE, traced) for each, traced in roll)
    alike: dict[Die, list[WorkingKey | None]] = {}
    for each, traced in roll[first:]:
        alike.setdefault(each, []).append(traced)
    cell = _drawn(roll[:first], first)
    for each, sources in alike.items():
        traced = max(sources, key=lambda one: bool(one and one.overridden))
        # With no plus, the count would seem to multiply the die before it.
        count = f"{'+' * bool(cell)}{len(sources)}×" * (len(sources) > 1)
        # A line may break only where there is a space.
        gap = " " * bool(first and (count or len(cell) >= _MOST_DRAWN))
        cell += (*(strong if first else plain)(gap + count), Run(str(each), Style.DIE, traced))
    return cell


def rolls_table(kind: str, rows: Iterable[Row], *last: float) -> Table:
    """Make a table whose rows have a name, then a roll, and then columns of the `last` widths."""
    widths = (_NAME_SHARE, 100 - _NAME_SHARE - sum(last), *last)
    return Table(kind, (), tuple(map(_with_only_its_roll_large, rows)), widths, ROLL_COLUMNS)


def _with_only_its_roll_large(row: Row) -> Row:
    if row.kind != LEAD:
        return row
    rest = (
        tuple(
            run._replace(style=Style.SMALL_DIE) if run.style is Style.DIE else run for run in cell
        )
        for cell in row.cells[2:]
    )
    return row._replace(cells=(*row.cells[:2], *rest))


def ladder(label: str, rungs: Iterable[tuple[int, int, Cell]]) -> Row:
    """Make the row that gives a roll for each span of numbers, from `fewest` to `most`."""
    cell = quiet(label)
    for fewest, most, roll in rungs:
        gap = NO_BREAK * (roll[0].style is not Style.DIE)
        cell += plain(f"{NO_BREAK * 2} {from_to(fewest, most)}:{gap}") + roll
    return row(cell)


def from_to(fewest: int, most: int) -> str:
    # A browser would break the line after a hyphen or a dash.
    return f"{fewest}\N{MINUS SIGN}{most}" if fewest < most else str(most)


def details(phrases: Iterable[str]) -> Cell:
    """List what follows a name, each thing once. No line breaks inside a short one."""
    once = filter(None, dict.fromkeys(phrases))
    whole = (e.replace(" ", NO_BREAK) if len(e) <= _LONGEST_PHRASE else e for e in once)
    return quiet(_BEFORE_A_NUMBER.sub(NO_BREAK, ", ".join(whole)))


def range_die(roll: Die) -> Cell:
    return (Run(str(roll).upper(), Style.RANGE_DIE),)


def boxes(count: int, wounds: int = 1) -> Cell:
    """Draw a box for each figure, in fives; or for each figure a strip of its wounds."""
    each, together = (BOX, 5) if wounds == 1 else (WOUND * wounds, 1)
    groups = [each * min(together, count - done) for done in range(0, count, together)]
    return (Run(" ".join(groups), Style.BOXES),) if groups else ()


def joined(cells: Iterable[Cell], separator: str = " ") -> Cell:
    """Make one cell of those that have anything in them."""
    runs: list[Run] = []
    for cell in cells:
        if cell and runs:
            runs.append(
                Run(separator, runs[-1].style if runs[-1].style is Style.QUIET else Style.PLAIN)
            )
        runs += cell
    return _merged(runs)


def head(*titles: str) -> tuple[Cell, ...]:
    return tuple(plain(each) for each in titles)


def row(*cells: Cell, kind: str = "") -> Row:
    return Row(cells, kind)


def striped(rows: Iterable[Row]) -> tuple[Row, ...]:
    """Shade every second row of a long table, to lead the eye across it."""
    return tuple(each._replace(kind="even" * (number % 2)) for number, each in enumerate(rows))


def prose(kind: str, heading: str, lines: Iterable[Cell]) -> Table:
    return Table(kind, head(heading) if heading else (), tuple(row(line) for line in lines))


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
        if last and not last.style.is_symbol and (run[1:] == last[1:] or run.text in " \n"):
            merged[-1] = last._replace(text=last.text + run.text)
        else:
            merged.append(run)
    return tuple(merged)
