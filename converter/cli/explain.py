"""`sg40k explain` shows the working behind each value."""

import click

from converter.cli import options


@click.command()
@options.inputs_argument
@options.unit_option
@options.loader_options
@options.verbose_option
def explain(
    inputs: tuple[str, ...], units: tuple[str, ...], loader: options.Loader, verbose: bool
) -> None:
    """Show how each value on the cards was reached, and whose rule it is.

    An INPUT is a file, a folder, - for standard input, or the name of a bundled codex or army.

    \b
    sg40k explain orks --unit Boyz
    sg40k explain mine.army --unit A2 --rules faithful
    """
    from converter.cli.report import finish, report
    from converter.common.terminal import printable
    from converter.writers.reports.explanation import write_explanation

    conversion = loader.load(*inputs, units=units)
    if not conversion.is_empty:
        click.echo(printable(write_explanation(conversion.forces)))
    report(conversion.diagnostics, verbose)
    finish(conversion.diagnostics)
