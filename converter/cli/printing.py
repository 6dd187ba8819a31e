"""Define the options for what is printed, and how."""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import Any

import click

from converter.cli.options import Command
from converter.cli.values import one_of
from converter.writers.choices import CardSize, Paper, Part


def _parts(ctx: click.Context, param: click.Parameter, lists: tuple[str, ...]) -> frozenset[str]:
    choice = one_of(Part)
    names = (name for each in lists for name in each.replace(",", " ").split())
    return frozenset(choice.convert(name, param, ctx) for name in names)


def _colour(ctx: click.Context, param: click.Parameter, written: str | None) -> str | None:
    if written is None:
        return None
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}", written):
        raise click.BadParameter("write a colour as six hex digits, such as 1f4e8c")
    return "#" + written.removeprefix("#")


paper_option = click.option(
    "--paper", type=one_of(Paper), default="a4", help="The paper: a4 unless given."
)


def layout_options(command: Command) -> Command:
    """Add the options of a `Layout`, and pass them on as `layout`."""

    @paper_option
    @click.option(
        "--size",
        type=one_of(CardSize),
        default="standard",
        help="Cards four to a page (the default), folded to fit 63 x 88 mm sleeves, or one.",
    )
    @click.option(
        "--parts",
        multiple=True,
        metavar="PART,...",
        callback=_parts,
        help=f"Print only these: {', '.join(Part)}.",
    )
    @click.option(
        "--without", multiple=True, metavar="PART,...", callback=_parts, help="Leave these out."
    )
    @click.option("--accent", metavar="RRGGBB", callback=_colour, help="The cards' colour.")
    @click.option("--low-ink", is_flag=True, help="Print no solid bands or tints.")
    @click.option(
        "--templates",
        metavar="FOLDER",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder of your own templates, used in place of those of the same name.",
    )
    @functools.wraps(command)
    def with_layout(*arguments: Any, **options: Any) -> Any:
        from converter import Layout

        chosen = {name: options.pop(name) for name in Layout.model_fields if name in options}
        # Reprinting one card should not print a whole pack around it.
        chosen["parts"] = chosen["parts"] or (["cards"] if options.get("units") else None)
        return command(*arguments, layout=Layout(**chosen), **options)

    return with_layout
