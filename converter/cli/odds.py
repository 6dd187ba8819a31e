"""`sg40k odds` gives the exact odds of one action."""

from typing import Any

import click

from converter.cli import options
from converter.cli.action_options import action_options


@click.command()
@action_options
def odds(loader: options.Loader, format: str, **asked: Any) -> None:
    """Give the exact odds of fire, close combat or a test.

    Units come from the INPUTs. With no INPUT, a NAME is a line of an army list.

    \b
    sg40k odds imperial-guard orks -u "Infantry Squad" -t Boyz --range 18
    sg40k odds -u "Tactical Squad x10: lascannon" -t Trukk --facing side
    sg40k odds --dice d8,d6,d8 --range-die d10 --impact d10 --armour d6 --figures 8
    sg40k odds -a confidence --quality green --leadership 2 --threat 2
    """
    from converter.cli.asking import ask
    from converter.cli.report import can_draw_bars, finish
    from converter.writers.reports.odds import odds_json, odds_text

    action = asked["action"]
    plan, problems = ask(loader, asked)
    answer = plan.odds()
    if format == "json":
        click.echo(odds_json(action, plan, answer))
    else:
        click.echo(odds_text(plan, answer, can_draw_bars()))
    finish(problems)
