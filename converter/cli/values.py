"""Options take these kinds of value, and their help reads like this."""

import textwrap
from collections.abc import Callable, Iterable
from typing import Any

import click

_MOST_INCHES = 1000
_HELP_WIDTH = 44


def one_of(words: Iterable[str]) -> "click.Choice[str]":
    return click.Choice([str(each) for each in words], case_sensitive=False)


def listing(lead: str, words: Iterable[str]) -> str:
    """List words in the help. Click's own wrapping would break `close-combat` at its hyphen."""
    lines = textwrap.wrap(f"{lead}: {', '.join(words)}.", _HELP_WIDTH, break_on_hyphens=False)
    return "\n".join(["\b", *lines])


def inches(ctx: click.Context, param: click.Parameter, text: str | None) -> float | None:
    """Read an option's distance: `12`, `12.5`, `12"` or `12in`."""
    if text is None:
        return None
    try:
        distance = float(text.lower().replace(",", ".").rstrip("\"”″' inches"))
    except ValueError:
        distance = -1
    if not 0 <= distance <= _MOST_INCHES:
        raise click.BadParameter(f"{text} is not a distance: use inches, from 0 to {_MOST_INCHES}")
    return distance


def number_option(
    name: str, least: int, most: int | None, help: str, default: int | None = None
) -> Callable[[Any], Any]:
    """Make an option whose bounds a callback checks, since a type puts `[1<=x<=3]` in the help."""

    def check(ctx: click.Context, param: click.Parameter, number: int | None) -> int | None:
        return click.IntRange(least, most)(number, param, ctx)

    return click.option(name, type=int, default=default, callback=check, metavar="N", help=help)
