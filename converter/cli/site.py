"""`sg40k site` writes the browser app as static files."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """Write the browser app into FOLDER, as files that any web host can serve.

    This needs Node.js and, the first time, a connection for npm and pip.
    """
    from converter.cli.progress import progress_bar
    from converter.site.building import write_site

    with progress_bar("Making the site") as progress:
        files = write_site(folder, progress)
    size = sum(map(len, files.values())) / 1e6
    click.echo(f"Wrote the site to {folder}: {len(files)} files, {size:.0f} MB.")
    click.echo(f'To try it: python -m http.server --bind 127.0.0.1 -d "{folder}"', err=True)
