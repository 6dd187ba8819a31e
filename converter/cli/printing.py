"""The options for what is printed, and how."""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import Any

import click

from converter.cli.options import Command

# Spelt out, because importing the layout's own lists would make --help wait for pydantic.
FORMATS = ("pdf", "html", "json", "csv", "40k", "army")
PAPERS = ("a4", "letter")
SIZES = ("standard", "sleeve", "large")
PARTS = (
    "contents", "order", "roster", "cards", "options", "armoury", "glossary", "reference",
    "counters", "missing",
)  # fmt: skip


def _parts(ctx: click.Context, param: click.Parameter, lists: tuple[str, ...]) -> frozenset[str]:
    choice = click.Choice(PARTS, case_sensitive=False)
    names = (name for each in lists for name in each.replace(",", " ").split())
    return frozenset(choice.convert(name, param, ctx) for name in names)


def _colour(ctx: click.Context, param: click.Parameter, written: str | None) -> str | None:
    if written is None:
        return None
    if not re.fullmatch(r"#?[0-9a-fA-F]{6}", written):
        raise click.BadParameter("write a colour as six hex digits, such as 1f4e8c")
    return "#" + written.removeprefix("#")


paper_option = click.option(
    "--paper", type=click.Choice(PAPERS, case_sensitive=False), default="a4", show_default=True
)


def layout_options(command: Command) -> Command:
    """Adds the options of a `Layout`, and passes them on as `layout`."""

    @paper_option
    @click.option(
        "--size",
        type=click.Choice(SIZES, case_sensitive=False),
        default="standard",
        show_default=True,
        help="Cards four to a page, nine to fit 63 x 88 mm sleeves, or one to a page.",
    )
    @click.option(
        "--parts",
        multiple=True,
        metavar="PART,...",
        callback=_parts,
        help=f"Print only these: {', '.join(PARTS)}.",
    )
    @click.option(
        "--without", multiple=True, metavar="PART,...", callback=_parts, help="Leave these out."
    )
    @click.option("--accent", metavar="RRGGBB", callback=_colour, help="The cards' colour.")
    @click.option(
        "--templates",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder of your own templates, used in place of those of the same name.",
    )
    @functools.wraps(command)
    def with_layout(*arguments: Any, **options: Any) -> Any:
        from converter import Layout

        chosen = {name: options.pop(name) for name in Layout.model_fields}
        # Reprinting one card should not print a whole pack around it.
        chosen["parts"] = chosen["parts"] or (["cards"] if options.get("units") else None)
        return command(*arguments, layout=Layout(**chosen), **options)

    return with_layout
