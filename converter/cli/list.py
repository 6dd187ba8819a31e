"""`sg40k list`: what is in the box, a codex's units, one unit's options, and a search."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from converter.cli import options

if TYPE_CHECKING:
    from converter.wh40k import Force

# In a pipe each unit stays on one line, for grep.
_UNWRAPPED = 10_000
_NEXT_STEPS = (
    ("sg40k list orks", "a codex's units"),
    ("sg40k list orks boyz", "one unit and its options"),
    ("sg40k list lascannon", "a search of every codex"),
    ("sg40k new orks -o mine.army", "an army list to edit"),
)


@click.command("list")
@click.argument(
    "words", nargs=-1, metavar="[CODEX] [NAME]...", shell_complete=options.complete_input
)
def list_command(words: tuple[str, ...]) -> None:
    """Browse and search the bundled codexes, or a file of your own.

    NAME is a unit, or anything to search for: a weapon, a special rule or a part of a name.

    \b
    sg40k list                 the codexes, armies and rule sets
    sg40k list orks            a codex's units
    sg40k list orks boyz       one unit and its options
    sg40k list orks rokkit     a search of one codex
    sg40k list lascannon       a search of them all
    """
    from converter import read
    from converter.cli.report import finish, report
    from converter.common.diagnostics import errors_in
    from converter.readers.bundled import bundled_codexes
    from converter.writers.browsing.listing import force_lines

    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _UNWRAPPED
    if not "".join(words).strip():
        _show_shelf(width)
        return
    codex, name = _codex_and_name(words)
    reading = read(codex) if codex else read(*bundled_codexes().values())
    errors = errors_in(reading.diagnostics)
    report(errors)
    if name and reading.forces:
        _show_search(reading.forces, name, codex, width)
    else:
        for index, force in enumerate(reading.forces):
            _echo([""] * bool(index) + list(force_lines(force, width)))
    finish(errors)


def _codex_and_name(words: Sequence[str]) -> tuple[str | None, str]:
    """`space marines tactical squad` needs no quotes: the longest start that is a codex wins."""
    from converter.readers.bundled import bundled_path
    from converter.readers.disk import is_file
    from converter.readers.shelves import READABLE

    if words[0] == "-" or Path(words[0]).suffix.lower() in READABLE:
        return words[0], " ".join(words[1:])
    for cut in range(len(words), 0, -1):
        if bundled_path(start := " ".join(words[:cut])):
            return start, " ".join(words[cut:])
    if is_file(Path(words[0])):
        return words[0], " ".join(words[1:])
    return None, " ".join(words)


def _show_shelf(width: int) -> None:
    from converter.rules.loading import named_rule_sets
    from converter.writers.browsing.listing import shelf_lines
    from converter.writers.browsing.shelf import armies, codexes

    sections = {
        "Codexes": [(each.name, str(each)) for each in codexes()],
        "Armies": [(each.name, str(each)) for each in armies()],
        "Rule sets, for --rules": list(named_rule_sets().items()),
        "Next": _NEXT_STEPS,
    }
    _echo(list(shelf_lines(sections, width))[:-1])


def _show_search(forces: Sequence[Force], name: str, codex: str | None, width: int) -> None:
    from converter.common.diagnostics import InputError, error
    from converter.readers.bundled import bundled_files
    from converter.writers.browsing.listing import hit_lines, unit_lines
    from converter.writers.browsing.search import search, suggestion, the_unit_meant

    hits = search(forces, name)
    if meant := the_unit_meant(hits, name):
        _echo(unit_lines(meant.force, meant.unit, width))
    elif hits:
        _echo(hit_lines(hits, width))
    else:
        slip = suggestion(forces, name, () if codex else list(bundled_files()))
        where = f"nothing in {codex}" if codex else "no file, no codex and nothing in a codex"
        hint = f"did you mean {slip}?" if slip else f"see sg40k list {codex or ''}".strip()
        raise InputError(error("not-found", f"{where} is called {name}", hint=hint))


def _echo(lines: Iterable[str]) -> None:
    from converter.common.terminal import printable

    click.echo(printable("\n".join(lines)))
