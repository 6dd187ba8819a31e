"""Several commands share these options. Nothing slow is imported until a command runs."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click
from click.shell_completion import CompletionItem

from converter.cli.values import one_of

if TYPE_CHECKING:
    from converter.mapping.result import Conversion
    from converter.rules.ruleset import RuleSet
    from converter.wh40k import Reading

Command = Callable[..., Any]


class Loader(NamedTuple):
    """A loader reads and converts inputs as the shared options say."""

    rules: RuleSet
    edition: str | None = None
    search: tuple[Path, ...] = ()
    overrides: tuple[Path, ...] = ()

    def load(self, *inputs: str, units: Iterable[str] = ()) -> Conversion:
        from converter import convert

        return convert(self.read(inputs), self.rules, units=units)

    def load_game(self, *sides: Iterable[str]) -> list[Conversion]:
        """Convert the inputs of each side, all by the same rules."""
        from converter import convert
        from converter.api.rule_sets import for_one_game

        readings = for_one_game([self.read(inputs) for inputs in sides])
        return [convert(reading, self.rules) for reading in readings]

    def read(self, inputs: Iterable[str]) -> Reading:
        from converter import read

        reading = read(*inputs, edition=self.edition, search=self.search, overrides=self.overrides)
        return reading.but(files=(*reading.files, *self.rules.names))


def complete_input(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    from converter.common.bundled import ARMIES, CODEXES

    return _names_or_file(start, CODEXES, ARMIES)


def _complete_rules(ctx: click.Context, param: click.Parameter, start: str) -> list[CompletionItem]:
    from converter.common.bundled import RULE_SETS

    return _names_or_file(start, RULE_SETS)


def _names_or_file(start: str, *folders: Path) -> list[CompletionItem]:
    names = [path.stem for folder in folders for path in sorted(folder.iterdir())]
    found = [CompletionItem(name) for name in names if start and name.startswith(start)]
    return found or [CompletionItem(start, type="file")]


def _load_rules(ctx: click.Context, param: click.Parameter, names: tuple[str, ...]) -> Any:
    if ctx.resilient_parsing:
        return None
    from converter import load_rules

    return load_rules(*names)


def _edition(ctx: click.Context, param: click.Parameter, written: str | None) -> str | None:
    if written is None:
        return None
    from converter.common.diagnostics import InputError
    from converter.wh40k.editions import edition_named

    try:
        return edition_named(written)
    except InputError as failure:
        raise click.BadParameter(f"{failure}; {failure.diagnostic.hint}") from None


rules_option = click.option(
    "--rules",
    multiple=True,
    metavar="NAME_OR_FILE",
    callback=_load_rules,
    shell_complete=_complete_rules,
    help="A named rule set or a TOML rules file, laid over a list's own. Repeat it for more.",
)
inputs_argument = click.argument(
    "inputs", nargs=-1, required=True, metavar="INPUT...", shell_complete=complete_input
)
unit_option = click.option(
    "--unit",
    "-u",
    "units",
    multiple=True,
    metavar="NAME",
    help="Only the unit with this name, callsign or ID. Repeat it for more.",
)
format_option = click.option(
    "--format", "-f", type=one_of(["text", "json"]), default="text", help="Text unless given."
)
search_option = click.option(
    "--search",
    metavar="FOLDER",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Another folder or file with game systems, catalogues or codexes.",
)
verbose_option = click.option("--verbose", "-v", is_flag=True, help="Show notes and every repeat.")
strict_option = click.option("--strict", is_flag=True, help="Exit with status 1 on warnings too.")


def loader_options(command: Command) -> Command:
    """Add --rules, --edition, --search and --overrides, and pass them on as `loader`."""

    @rules_option
    @click.option(
        "--edition",
        metavar="EDITION",
        callback=_edition,
        help="Overrule the inputs' edition: 3 to 11, or heresy1 to heresy3.",
    )
    @search_option
    @click.option(
        "--overrides",
        multiple=True,
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A file of your own values, laid over the inputs.",
    )
    @functools.wraps(command)
    def with_loader(*arguments: Any, **options: Any) -> Any:
        loader = Loader(**{name: options.pop(name) for name in Loader._fields})
        return command(*arguments, loader=loader, **options)

    return with_loader
