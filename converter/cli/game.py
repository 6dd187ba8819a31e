"""`sg40k game` evens two forces for a mission, and prints all that the game needs."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from converter.cli import options
from converter.cli.printing import layout_options
from converter.cli.values import one_of
from converter.writers.choices import format_by_ending

if TYPE_CHECKING:
    from converter import Layout
    from converter.analysis.balance.fair_game import FairGame

_FORMATS = ("pdf", "html", "json", "army", "text")


@click.command()
@click.argument("first", metavar="A", shell_complete=options.complete_input)
@click.argument("second", metavar="B", shell_complete=options.complete_input)
@click.option(
    "--scenario",
    default="meeting",
    metavar="NAME",
    help="meeting (unless given), assault, ambush, rearguard, raid, refinery, or your own file.",
)
@click.option("--seed", type=int, default=1, metavar="N", help="Another seed draws another map.")
@click.option(
    "--output",
    "-o",
    metavar="OUT",
    help="A file, whose ending gives the format; or a folder, for --format army.",
)
@click.option(
    "--format",
    "-f",
    type=one_of(_FORMATS),
    help="The format, where OUT's ending does not say. army writes the two evened lists.",
)
@layout_options
@options.loader_options
@options.verbose_option
def game(
    first: str,
    second: str,
    scenario: str,
    seed: int,
    output: str | None,
    format: str | None,
    layout: Layout,
    loader: options.Loader,
    verbose: bool,
) -> None:
    """Even two forces for a mission, and print the map, briefings and cards as one PDF.

    A and B are army lists, rosters, or any other input. They are never changed.

    \b
    sg40k game marine-strike-force ork-warband -o saturday.pdf
    """
    from converter.api.games import load_mission, make_game, refuse_unplayable
    from converter.cli.progress import progress_bar
    from converter.cli.report import finish, report, say
    from converter.common.files import refuse_input
    from converter.writers.game import game_text

    path, format = _destination(output, format)
    mission = load_mission(scenario)
    read = {name: loader.read([name]) for name in dict.fromkeys((first, second))}
    readings = [read[first], read[second]]
    inputs = [scenario, *(file for each in readings for file in each.files)]
    if path:
        refuse_input(path, inputs)
    for force in (force for each in read.values() for force in each.forces):
        if force.kind == "codex":
            say(f"{force.name} is not an army list: one of each unit plays")
    if not sys.stderr.isatty():
        say("Playing games to even the sides, for up to half a minute")
    with progress_bar("Evening the sides") as progress:
        made = make_game(readings, mission, loader.rules, seed=seed, progress=progress)
    report(made.conversion.diagnostics, verbose)
    refuse_unplayable(made)
    if path or format != "text":
        for line in game_text(made).splitlines():
            say(line)
    _write(made, path, format, layout, inputs)
    finish(made.conversion.diagnostics)


def _destination(output: str | None, format: str | None) -> tuple[Path | None, str]:
    if not output or output == "-":
        if format == "army" or (format == "pdf" and sys.stdout.isatty()):
            example = "evened/" if format == "army" else "saturday.pdf"
            raise click.UsageError(f"that needs somewhere to go: add -o {example}")
        return None, format or "text"
    path = Path(output)
    if output.endswith(("/", "\\")) or path.is_dir():
        format = format or "pdf"
        name = f"game.{'txt' if format == 'text' else format}"
        return path if format == "army" else path / name, format
    format = format or format_by_ending(path)
    if format == "army":
        raise click.UsageError("the two lists need a folder: end OUT in /, and give --format army")
    if format not in _FORMATS:
        raise click.UsageError("OUT's ending names no format: end it in .pdf, .html or .json")
    return path, format


def _write(
    made: FairGame, path: Path | None, format: str, layout: Layout, inputs: list[str]
) -> None:
    from converter.cli.progress import progress_bar
    from converter.cli.saving import save_document
    from converter.common.files import refuse_input, safe_name
    from converter.writers import game as writer

    def document() -> bytes:
        if format in ("json", "text"):
            text = writer.game_json(made) if format == "json" else writer.game_text(made) + "\n"
            return text.encode()
        with progress_bar("Printing pages") as progress:
            return writer.game_document(made, format, layout, progress)

    if path is None:
        click.echo(document(), nl=False)
    elif format == "army":
        for number, (name, text) in enumerate(writer.game_lists(made), 1):
            file = path / f"{number}-{safe_name(name)}.army"
            refuse_input(file, inputs)
            save_document(file, text.encode)
    else:
        save_document(path, document)
