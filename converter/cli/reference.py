"""`sg40k reference` sets the rules on two pages."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from converter.cli import options
from converter.cli.printing import paper_option
from converter.writers.choices import format_by_ending

if TYPE_CHECKING:
    from converter.rules.ruleset import RuleSet


@click.command()
@click.option(
    "--output",
    "-o",
    metavar="OUT",
    type=click.Path(path_type=Path),
    help="A .pdf or .html file. With none, the sheet is shown here.",
)
@options.rules_option
@paper_option
def reference(output: Path | None, rules: RuleSet, paper: str) -> None:
    """Make a two-page quick reference to the rules in force.

    \b
    sg40k reference -o reference.pdf
    sg40k reference --rules harsh-morale --paper letter -o reference.pdf
    """
    if output is None:
        from rich.console import Console

        from converter.writers.terminal import show_reference

        show_reference(rules, Console())
    else:
        _save(output / "reference.pdf" if output.is_dir() else output, rules, paper)


def _save(path: Path, rules: RuleSet, paper: str) -> None:
    from converter.cli.saving import save_document
    from converter.common.files import refuse_input
    from converter.writers.choices import Paper
    from converter.writers.layout import Layout
    from converter.writers.printing.document import write_reference

    format = format_by_ending(path)
    if format not in ("pdf", "html"):
        raise click.UsageError("the reference sheet is a .pdf or a .html file")
    refuse_input(path, rules.names)
    save_document(path, lambda: write_reference(rules, format, Layout(paper=Paper(paper))))
