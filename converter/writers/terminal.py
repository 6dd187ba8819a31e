"""Shows the cards in a terminal. Names are always `Text`, so rich reads no markup in them."""

from rich import box
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text

from converter.common.names import counted
from converter.mapping.result import Conversion
from converter.rules.ruleset import RuleSet
from converter.stargrunt import Force
from converter.writers.chapters.appendices import missing
from converter.writers.chapters.codex import armoury
from converter.writers.content.card import Card, card_of
from converter.writers.content.tables import NO_BREAK, Cell, Run, Style, Table, safe
from converter.writers.fonts import BOX, WOUND
from converter.writers.reference import reference_sheet

_WIDEST = 88
_STYLES = {
    Style.STRONG: "bold",
    Style.QUIET: "dim",
    Style.FLAG: "bold red",
    Style.TITLE: "bold cyan",
}
_DICE = (Style.DIE, Style.SMALL_DIE)
_DIE_COLOURS = {"d4": "yellow", "d6": "green", "d8": "blue", "d10": "magenta", "d12": "red"}
_ASCII = str.maketrans(
    {"×": "x", "–": "-", "\N{MINUS SIGN}": "-", "·": "|", "“": '"', "”": '"', "…": "...", "’": "'"}
)


def show(conversion: Conversion, console: Console) -> None:
    view = _View(console)
    for force in conversion.forces:
        console.print(view.text(f"{force.name}: {counted(len(force.units), 'unit')}", "bold"))
        for unit in force.units:
            console.print(view.card(card_of(unit, force, conversion.rules_of(force).game)))
        for table in _other_tables(force):
            console.print(view.table(table), width=view.width)


def show_reference(rules: RuleSet, console: Console) -> None:
    view, sheet = _View(console), reference_sheet(rules)
    console.print(view.text(sheet.title, "bold"), view.text(sheet.remark, "dim"), sep="\n")
    for table in sheet.tables:
        console.print(view.table(table), width=view.width)


def _other_tables(force: Force) -> tuple[Table, ...]:
    # A file of weapons alone has nothing else to show.
    weapons = () if force.units else armoury(force).tables
    return (*weapons, *missing([force], ()).tables)


class _View:
    def __init__(self, console: Console) -> None:
        self.width = min(console.width, _WIDEST)
        self._encoding = console.encoding
        self._ascii_only = console.options.ascii_only

    def text(self, words: str, style: str = "") -> Text:
        words = safe(words).replace(NO_BREAK, " ")
        if self._ascii_only:
            words = words.translate(_ASCII)
        words = words.encode(self._encoding, "backslashreplace").decode(self._encoding)
        return Text.assemble((words, style), overflow="fold")

    def card(self, card: Card) -> Panel:
        title = self.text(f"{card.id} {card.title}".strip(), "bold")
        parts: list[RenderableType] = [title + self.text(f"  {card.subtitle}", "dim")]
        stats = Grid.grid(expand=True, padding=(0, 1))
        for _ in card.stats:
            stats.add_column(overflow="fold")
        stats.add_row(*(self.text(stat.label, "dim") for stat in card.stats))
        stats.add_row(*(self._cell(s.value) + self.text(f" {s.caption}") for s in card.stats))
        parts.append(stats)
        for table in filter(lambda each: each.rows, (*card.tables, card.casualties)):
            parts.append(self.table(table))
        colour = "red" if card.faulty else "none"
        return Panel(Group(*parts), box.ROUNDED, width=self.width, border_style=colour)

    def table(self, table: Table) -> Group:
        """Show its rows of columns, and then any that span them."""
        parts: list[RenderableType] = [Text()]
        heading = "bold red" if table.kind == "errors" else "bold cyan"
        if len(table.widths) > 1:
            grid = Grid(box=None, expand=True, padding=(0, 1, 0, 0), pad_edge=False)
            grid.show_header = bool(table.head)
            for index, share in enumerate(table.widths):
                grid.add_column(
                    self._cell(table.head[index] if table.head else ()),
                    header_style=heading,
                    justify="left" if index in table.left else "center",
                    ratio=round(share),
                    overflow="fold",
                )
            for row in table.rows:
                if len(row.cells) > 1:
                    grid.add_row(*map(self._cell, row.cells))
            parts.append(grid)
        else:
            parts += [self.text(title[0].text, heading) for title in table.head]
        parts += [self._cell(row.cells[0]) for row in table.rows if len(row.cells) == 1]
        return Group(*parts)

    def _cell(self, cell: Cell) -> Text:
        text = Text(overflow="fold")
        for run in cell:
            # A drawn die needs no space before it, but a written one does.
            if run.style in _DICE and text.plain[-1:] not in ("", " ", "+", "×", "x"):
                text.append(" ")
            text.append_text(self._run(run))
        return text

    def _run(self, run: Run) -> Text:
        if run.style is Style.BOXES:
            strips = (
                f"[{'_' * len(each)}]" if WOUND in each else each for each in run.text.split()
            )
            return self.text(" ".join(strips).replace(BOX, "[_]"))
        if run.style in _DICE:
            return self.text(run.text, f"bold {_DIE_COLOURS[run.text]}")
        words = run.text.lower() if run.style is Style.RANGE_DIE else run.text
        return self.text(words, _STYLES.get(run.style, ""))
