"""`sg40k roll` rolls one action, and tells it step by step."""

from typing import Any

import click

from converter.cli import options
from converter.cli.action_options import action_options


@click.command()
@click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same rolls. Random unless given."
)
@action_options
def roll(loader: options.Loader, format: str, seed: int | None, **asked: Any) -> None:
    """Roll fire, close combat or a test, and tell each step.

    It takes the same units and options as sg40k odds.

    \b
    sg40k roll imperial-guard orks -u "Infantry Squad" -t Boyz --range 12 --seed 7
    sg40k roll -a close-combat -u Genestealers -t "Tactical Squad" --range 9
    sg40k roll -a accident --rules industrial-accidents
    """
    import random

    from converter.cli.asking import ask
    from converter.cli.report import finish
    from converter.engine.chance import Roller
    from converter.writers.reports.odds import roll_json, roll_text

    action = asked["action"]
    plan, problems = ask(loader, asked)
    seed = random.randrange(1_000_000) if seed is None else seed
    roller = Roller(seed, narrate=True)
    result = plan.play(roller)
    if format == "json":
        click.echo(roll_json(action, plan, roller.story, result, seed))
    else:
        click.echo(roll_text(plan, roller.story, result, seed))
    finish(problems)
