"""`sg40k balance` says whether two forces are even."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from converter.cli import options
from converter.cli.values import inches, number_option, one_of

if TYPE_CHECKING:
    from converter import Conversion
    from converter.stargrunt import Force


@click.command()
@click.argument("first", metavar="A", shell_complete=options.complete_input)
@click.argument("second", metavar="B", shell_complete=options.complete_input)
@number_option("--games", 1, None, "How many to play: 1,000 unless given.", default=1000)
@click.option(
    "--seed", type=int, default=1, metavar="N", help="The same seed gives the same games."
)
@click.option(
    "--range",
    "distance",
    default="36",
    metavar="INCHES",
    callback=inches,
    help="How far apart the sides start: 36 unless given.",
)
@click.option(
    "--cover",
    type=one_of(["open", "soft", "hard"]),
    default="soft",
    help="The terrain: none, mostly soft cover (unless given), or mostly hard.",
)
@number_option("--turns", 1, 100, "The turns in a game: 5 unless given.", default=5)
@click.option("--no-suggestion", is_flag=True, help="Do not look for a way to even the sides.")
@options.format_option
@options.loader_options
@options.verbose_option
def balance(
    first: str,
    second: str,
    games: int,
    seed: int,
    distance: float,
    cover: str,
    turns: int,
    no_suggestion: bool,
    format: str,
    loader: options.Loader,
    verbose: bool,
) -> None:
    """Play two forces against each other many times, and say if the fight is fair.

    A and B are army lists, rosters, or any other input.

    \b
    sg40k balance author-guard author-tyranids
    sg40k balance author-guard ork-warband --rules harsh-morale --games 200
    """
    from converter.analysis.balance import report as series
    from converter.analysis.balance.battlefield import Battlefield
    from converter.api.games import with_suggestion
    from converter.cli.progress import progress_bar
    from converter.cli.report import can_draw_bars, finish, report
    from converter.engine.ranges import Cover
    from converter.writers.reports.balance import balance_json, balance_text

    sides = loader.load_game(*([name] for name in dict.fromkeys((first, second))))
    problems = list(dict.fromkeys(each for side in sides for each in side.diagnostics))
    report(problems, verbose)
    if any(each.is_empty for each in sides):
        finish(problems)
    with progress_bar("Playing games") as progress:
        result = series.balance(
            _one_force(sides[0]),
            _one_force(sides[-1]),
            sides[0].rules.game,
            games=games,
            seed=seed,
            battlefield=Battlefield(distance, Cover(cover), turns),
            progress=progress,
        )
    if not no_suggestion:
        readings = [sides[0].reading, sides[-1].reading]
        with progress_bar("Evening the sides") as progress:
            result = with_suggestion(result, readings, loader.rules, progress=progress)
    click.echo(balance_json(result) if format == "json" else balance_text(result, can_draw_bars()))
    finish(problems)


def _one_force(conversion: Conversion) -> Force:
    """An input's forces, such as a roster's detachments, fight as one."""
    from converter.analysis.balance.pieces import allied
    from converter.cli.report import say

    forces = [force for force in conversion.forces if force.units]
    for force in forces:
        if force.kind == "codex":
            say(f"{force.name} is not an army list: one of each unit plays, with no commander")
    return allied(forces)
