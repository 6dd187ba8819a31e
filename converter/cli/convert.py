"""`sg40k convert` makes the cards, and shows or saves them."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from converter.cli import options
from converter.cli.printing import layout_options
from converter.cli.values import one_of
from converter.writers.choices import FORMATS

if TYPE_CHECKING:
    from converter import Conversion, Layout


def _warm_up(ctx: click.Context, param: click.Parameter, output: str | None) -> str | None:
    """Start the printer before the other options are read, since they load the models."""
    if output and output.lower().endswith(".pdf") and not _is_folder(output):
        from converter.writers.printing.background import warming_up

        # The group's context is closed even if a later option is refused.
        if not ctx.resilient_parsing:
            ctx.find_root().with_resource(warming_up())
    return output


@click.command()
@options.inputs_argument
@click.option(
    "--output",
    "-o",
    metavar="OUT",
    is_eager=True,
    callback=_warm_up,
    help="A file, whose ending gives the format; or a folder, for one file for each input.",
)
@click.option(
    "--format",
    "-f",
    type=one_of(FORMATS),
    help="The format, where OUT's ending does not say. For a folder it is pdf unless given.",
)
@options.unit_option
@layout_options
@options.loader_options
@options.strict_option
@options.verbose_option
def convert(
    inputs: tuple[str, ...],
    output: str | None,
    format: str | None,
    units: tuple[str, ...],
    layout: Layout,
    loader: options.Loader,
    strict: bool,
    verbose: bool,
) -> None:
    """Make Stargrunt cards from 40K datasheets, rosters, codexes and lists.

    An INPUT is a file of any readable kind, a folder, - for standard input, or the name of a
    bundled codex or army (see sg40k list). With no OUT the cards are shown here.

    \b
    sg40k convert ork-warband -o cards.pdf
    sg40k convert imperial-guard --unit Chimera
    sg40k convert codexes/ -o booklets/
    """
    from converter.cli.report import finish, report, say

    if output and _is_folder(output):
        from converter.cli.batch import Batch

        batch = Batch(Path(output), format or "pdf", loader, layout, units)
        finish(batch.run(inputs, verbose), strict)
    path = Path(output) if output and output != "-" else None
    format = _format(path, format)
    conversion = loader.load(*inputs, units=units)
    if not conversion.is_empty and not path:
        _show(conversion, format, layout)
    report(conversion.diagnostics, verbose)
    if conversion.is_empty or not (path and format):
        finish(conversion.diagnostics, strict)
    from converter.cli.progress import progress_bar
    from converter.cli.saving import save

    with progress_bar("Printing pages") as progress:
        saved = save(conversion, path, format, layout, progress)
    report(saved.diagnostics)
    say(str(saved))
    finish((*conversion.diagnostics, *saved.diagnostics), strict)


def _is_folder(output: str) -> bool:
    return output.endswith(("/", "\\")) or os.path.isdir(output)  # noqa: PTH112


def _format(path: Path | None, format: str | None) -> str | None:
    from converter.api.writing import format_of
    from converter.common.diagnostics import InputError

    if format == "pdf" and not path and sys.stdout.isatty():
        raise click.UsageError("a PDF needs a file to go to: add -o cards.pdf")
    try:
        return format or (format_of(path) if path else None)
    except InputError as failure:
        raise click.UsageError(f"{failure}; {failure.diagnostic.hint}") from None


def _show(conversion: Conversion, format: str | None, layout: Layout) -> None:
    if format:
        from converter import render

        click.echo(render(conversion, format, layout), nl=False)
        return
    from rich.console import Console

    from converter.writers.terminal import show

    show(conversion, Console())
