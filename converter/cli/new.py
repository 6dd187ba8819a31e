"""`sg40k new` writes a commented file to start from."""

import os
from pathlib import Path

import click

from converter.cli import options

_USES = {
    "army": "sg40k convert {} -o cards.pdf",
    "datasheet": "sg40k convert {} -o cards.pdf",
    "rules": "sg40k convert INPUT --rules {}",
    "overrides": "sg40k convert INPUT --overrides {}",
}
_BY_ENDING = {".40k": "datasheet", ".toml": "rules"}
_FIRST_CODEX = "space-marines"


def _new_file(ctx: click.Context, param: click.Parameter, name: str | None) -> Path | None:
    if name and name.endswith(("/", "\\")):
        raise click.BadParameter(f"name a file, such as {name}mine.army")
    return Path(name) if name and name != "-" else None


@click.command()
@click.argument(
    "words",
    nargs=-1,
    metavar="[CODEX | datasheet | rules | overrides]",
    shell_complete=options.complete_input,
)
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    type=click.Path(allow_dash=True),
    callback=_new_file,
    help="A new file to write. Without it, the text is printed.",
)
def new(words: tuple[str, ...], output: Path | None) -> None:
    """Start an army list, a datasheet, a rules file or an overrides file.

    CODEX is a bundled codex, an army of the community's data, or a file of your own. The name of a
    bundled army gives a copy of that list.

    \b
    sg40k new orks -o mine.army
    sg40k new datasheet -o my-units.40k
    sg40k new rules -o club.toml
    """
    from converter.cli.report import say
    from converter.common.diagnostics import InputError, Span, error
    from converter.common.files import write_whole
    from converter.writers.starters import fixed_starter

    if output and os.path.lexists(output):
        message, hint = "it exists already, and was left as it is", "choose another name"
        raise InputError(error("would-overwrite", message, Span(file=str(output)), hint))
    kind, codex = _request(words, output)
    text = _army_list(codex, output) if kind == "army" else fixed_starter(kind)
    data = text.encode("utf-8", "replace")
    if not output:
        click.echo(data, nl=False)
        return
    write_whole(output, data)
    name = f'"{output}"' if " " in str(output) else output
    say(f"Wrote {output}. Edit it, then: {_USES[kind].format(name)}")


def _request(words: tuple[str, ...], output: Path | None) -> tuple[str, str]:
    """Return the kind of file, and the codex if it is an army list."""
    if not words:
        return _BY_ENDING.get(output.suffix.lower() if output else "", "army"), _FIRST_CODEX
    first, rest = words[0].lower(), " ".join(words[1:])
    if first in ("army", "list"):
        return "army", rest or _FIRST_CODEX
    kind = next((each for each in _USES if each.rstrip("s") == first.rstrip("s")), None)
    if kind and rest:
        raise click.UsageError(f"a starter {kind} file is the same for every codex")
    return kind or "army", " ".join(words)


def _army_list(codex: str, output: Path | None) -> str:
    from converter import read
    from converter.api.starting import start_bundled, start_list

    if os.path.isfile(codex):  # noqa: PTH113 - pathlib raises for a name that is too long
        return start_list(read(codex), _path_from(output.parent if output else Path(), Path(codex)))
    return start_bundled(codex, other_words=_USES)


def _path_from(folder: Path, file: Path) -> str:
    """Give the codex's path as seen from the list's folder, where the list looks for it."""
    try:
        return Path(
            os.path.relpath(file.absolute().parent.resolve() / file.name, folder.resolve())
        ).as_posix()
    except ValueError:  # On Windows, they are on different drives.
        return file.resolve().as_posix()
