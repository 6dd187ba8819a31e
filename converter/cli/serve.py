"""`sg40k serve` starts the browser app."""

from pathlib import Path

import click

from converter.cli.values import number_option


@click.command()
@number_option(
    "--port", 0, 65535, "The port to serve on. Without it: 4040 or, if that is taken, a free one."
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where to keep lists and dropped files. Without it: SG40K_HOME, or your settings.",
)
def serve(port: int | None, no_browser: bool, data: Path | None) -> None:
    """Build armies and print cards in your browser. Nothing leaves this computer."""
    from converter.common.home import home_folder
    from converter.web.app import create_app
    from converter.web.server import listen, open_browser, run

    folder = data or home_folder()

    def ready(address: str) -> None:
        click.echo(f"The app is at {address}")
        click.echo("If no page opens, copy that whole address into your browser.", err=True)
        click.echo("Keep this window open while you use it. Ctrl-C stops it.", err=True)
        if not no_browser:
            open_browser(address, folder)

    with listen(port) as listener:
        run(create_app(folder), listener, ready)
