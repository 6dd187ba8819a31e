"""`sg40k data` adds, lists, updates and removes the community's catalogues."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from converter.api.data import Added
    from converter.common.progress import Progress


@click.group()
def data() -> None:
    """Keep the community's catalogues, for every army of an edition.

    Lists, builders' exports and the browser app then find them by name. Nothing is downloaded
    except by `add` and `update`.

    \b
    sg40k data list     the editions that can be added
    """


@data.command()
@click.argument("source")
def add(source: str) -> None:
    """Download an edition, or copy a zip or a folder of catalogues.

    SOURCE is an edition, such as 5 or 10 (see sg40k data list), a zip, a folder or a URL.
    """
    from converter.api import data as community

    _fetch(community.add, source)


@data.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
def update(names: tuple[str, ...]) -> None:
    """Fetch data again from where it came: all of it, or what is named."""
    from converter.api import data as community
    from converter.cli.report import finish, report, say
    from converter.common.diagnostics import Diagnostic, InputError

    failures: list[Diagnostic] = []
    wanted = names or [each.name for each in community.installed()]
    if not wanted:
        say("No data has been added yet; see sg40k data list")
    for name in wanted:
        try:
            _fetch(community.update, name)
        except InputError as failure:
            report(failure.diagnostics)
            failures += failure.diagnostics
    finish(failures)


@data.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete the data of that name. Lists in the browser app keep their own copies."""
    from converter.api import data as community
    from converter.cli.report import say

    collection = community.remove(name)
    say(f"Removed {collection.name}: {collection.game.title}")


@data.command("list")
def list_data() -> None:
    """Show the data that is here, and the sources that can be added."""
    from converter.api import data as community
    from converter.cli.list import show_sections
    from converter.common.names import counted

    here = community.installed()
    rows = []
    for each in here:
        armies = counted(len(community.armies_of(each)), "army", "armies")
        origin = "" if each.origin == each.name else f" from {each.origin}"
        rows.append((each.name, f"{each.game.title}, {armies}, added {each.added}{origin}"))
    names = [each.name for each in here]
    others = [(each.name, each.title) for each in community.sources() if each.name not in names]
    show_sections({"Added": rows, "Sources, for sg40k data add": others})


def _fetch(fetch: Callable[[str, Progress], Added], wanted: str) -> None:
    from converter.api.data import armies_of
    from converter.cli.progress import progress_bar
    from converter.cli.report import report, say
    from converter.common.names import counted

    with progress_bar("Fetching") as progress:
        progress(0, 100)
        collection, is_changed, problems = fetch(wanted, progress)
    report(problems)
    armies = counted(len(armies_of(collection)), "army", "armies")
    done = f"Added {collection.name}" if is_changed else f"{collection.name} is up to date"
    say(f"{done}: {collection.game.title}, {armies}; sg40k list names them")
