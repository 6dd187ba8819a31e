"""`sg40k check` gives diagnostics and validation, with no cards."""

import click

from converter.cli import options
from converter.cli.values import one_of


@click.command()
@options.inputs_argument
@click.option(
    "--format",
    "-f",
    type=one_of(["text", "json"]),
    default="text",
    help="json prints every problem, notes too, on standard output.",
)
@options.unit_option
@options.loader_options
@options.strict_option
@options.verbose_option
def check(
    inputs: tuple[str, ...],
    format: str,
    units: tuple[str, ...],
    loader: options.Loader,
    strict: bool,
    verbose: bool,
) -> None:
    """Report the problems in the inputs and their cards, and make no cards.

    An INPUT is a file, a folder, - for standard input, or the name of a bundled codex or army.

    \b
    sg40k check mine.army
    sg40k check "My Army.rosz" --verbose
    """
    from converter.cli.report import finish, report, tally
    from converter.common.diagnostics import Severity
    from converter.common.names import counted

    conversion = loader.load(*inputs, units=units)
    diagnostics = conversion.diagnostics
    if format == "json":
        from converter.writers.json import write_diagnostics

        click.echo(write_diagnostics(diagnostics))
    else:
        report(diagnostics, verbose)
        cards = counted(sum(len(force.units) for force in conversion.forces), "unit")
        hidden = not verbose and any(each.severity is Severity.NOTE for each in diagnostics)
        more = " (--verbose shows notes)" if hidden else ""
        click.echo(f"{cards}: {tally(diagnostics) or 'no problems'}{more}")
    finish(diagnostics, strict)
