"""`sg40k list` shows what is here, a codex's units, one unit's options, or a search."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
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
    ("sg40k data add 5", "more armies, and named characters"),
)


@click.command("list")
@click.argument(
    "words", nargs=-1, metavar="[CODEX] [NAME]...", shell_complete=options.complete_input
)
@options.search_option
def list_command(words: tuple[str, ...], search: tuple[Path, ...]) -> None:
    """Browse and search the bundled codexes, the community's data, or a file of your own.

    NAME is a unit, or anything to search for: a weapon, a special rule or a part of a name.

    \b
    sg40k list                 the codexes, armies and rule sets
    sg40k list orks            a codex's units
    sg40k list orks boyz       one unit and its options
    sg40k list orks rokkit     a search of one codex
    sg40k list lascannon       a search of them all
    """
    from converter import read
    from converter.api.reading import bundled_names
    from converter.cli.report import finish, report
    from converter.common.diagnostics import errors_in
    from converter.writers.browsing import force_lines

    if not "".join(words).strip():
        _show_shelf(search)
        return
    codex, name = _codex_and_name(words, search)
    reading = read(codex, search=search) if codex else read(*bundled_names()[0])
    errors = errors_in(reading.diagnostics)
    report(errors if any(force.units for force in reading.forces) else reading.diagnostics)
    if name and reading.forces:
        _show_search(reading.forces, name, codex)
    else:
        for index, force in enumerate(reading.forces):
            _echo([""] * bool(index) + list(force_lines(force, _width())))
    finish(errors)


def _codex_and_name(words: Sequence[str], search: Sequence[Path]) -> tuple[str | None, str]:
    """Split the words after the longest start that names a codex, so that they need no quotes."""
    from converter.api.reading import codex_called, is_file_name

    if is_file_name(words[0]):
        return words[0], " ".join(words[1:])
    for cut in range(len(words), 0, -1):
        if codex_called(start := " ".join(words[:cut]), search):
            return start, " ".join(words[cut:])
    if os.path.isfile(words[0]):  # noqa: PTH113 - a name that is too long is no file
        return words[0], " ".join(words[1:])
    return None, " ".join(words)


def _show_shelf(search: Sequence[Path]) -> None:
    from converter.api.reading import armies_on_shelf
    from converter.rules.loading import named_rule_sets
    from converter.writers.shelf import armies, codexes, community_rows

    show_sections(
        {
            "Codexes": [(each.name, str(each)) for each in codexes()],
            "Community data": community_rows(armies_on_shelf(search)),
            "Armies": [(each.name, str(each)) for each in armies()],
            "Rule sets, for --rules": list(named_rule_sets().items()),
            "Next": _NEXT_STEPS,
        }
    )


def show_sections(sections: Mapping[str, Sequence[Sequence[str]]]) -> None:
    """Show rows under their headings. A heading with no rows is left out."""
    from converter.writers.browsing import shelf_lines

    filled = {heading: rows for heading, rows in sections.items() if rows}
    _echo(list(shelf_lines(filled, _width()))[:-1])


def _width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else _UNWRAPPED


def _show_search(forces: Sequence[Force], name: str, codex: str | None) -> None:
    from converter.api.reading import bundled_names, not_found
    from converter.writers.browsing import hit_lines, search, suggestion, the_unit_meant, unit_lines

    hits = search(forces, name)
    if meant := the_unit_meant(hits, name):
        _echo(unit_lines(meant.force, meant.unit, _width()))
    elif hits:
        _echo(hit_lines(hits, _width()))
    else:
        slip = suggestion(forces, name, () if codex else chain(*bundled_names()))
        where = f"nothing in {codex}" if codex else "no file, no codex and nothing in a codex"
        hint = f"did you mean {slip}?" if slip else f"see sg40k list {codex or ''}".strip()
        raise not_found("" if codex else name, f"{where} is called {name}", hint)


def _echo(lines: Iterable[str]) -> None:
    from converter.common.terminal import printable

    click.echo(printable("\n".join(lines)))
