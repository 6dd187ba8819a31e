"""`sg40k fidelity` tells whether the cards still feel like 40K."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from converter.cli import options
from converter.cli.printing import paper_option
from converter.cli.values import one_of
from converter.writers.choices import format_by_ending

if TYPE_CHECKING:
    from converter.analysis.fidelity.report import Fidelity

_FORMATS = ("text", "json", "html", "pdf")


@click.command()
@options.inputs_argument
@click.option(
    "--output",
    "-o",
    metavar="OUT",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .html or .pdf report with scatter plots, or a .json or .txt file.",
)
@click.option(
    "--format",
    "-f",
    type=one_of(_FORMATS),
    help="The format, where OUT's ending does not say.",
)
@click.option("--results", is_flag=True, help="Put every pairing's results in the JSON.")
@paper_option
@options.loader_options
@options.verbose_option
def fidelity(
    inputs: tuple[str, ...],
    output: Path | None,
    format: str | None,
    results: bool,
    paper: str,
    loader: options.Loader,
    verbose: bool,
) -> None:
    """Measure how well the cards keep 40K's proportions, and find the outliers.

    Each unit fires at and fights every other, in both games. An INPUT is as for convert.

    \b
    sg40k fidelity tau orks
    sg40k fidelity tau orks --rules faithful -o report.html
    """
    from converter.analysis.fidelity import report as comparing
    from converter.cli.progress import progress_bar
    from converter.cli.report import finish, report
    from converter.cli.saving import save_document
    from converter.common.files import refuse_input

    format = format or (format_by_ending(output) if output else "text")
    if format not in _FORMATS or (format == "pdf" and output is None):
        raise click.UsageError("give -o a file that ends in .html, .pdf, .json or .txt")
    (conversion,) = loader.load_game(inputs)
    report(conversion.diagnostics, verbose)
    if conversion.is_empty:
        finish(conversion.diagnostics)
    with progress_bar("Firing") as progress:
        found = comparing.fidelity(conversion, progress)
    if output is None:
        click.echo(_rendered(found, format, results, paper))
        finish(conversion.diagnostics)
    refuse_input(output, conversion.reading.files)
    save_document(output, lambda: _rendered(found, format, results, paper))
    finish(conversion.diagnostics)


def _rendered(found: Fidelity, format: str, results: bool, paper: str) -> bytes:
    from converter.common.terminal import printable
    from converter.writers.reports.fidelity import fidelity_json, fidelity_text

    if format == "json":
        return fidelity_json(found, results).encode()
    if format == "text":
        return printable(fidelity_text(found)).encode()
    from converter.writers.reports.fidelity_page import fidelity_page

    return fidelity_page(found, format, paper)
