"""`odds` and `roll` share these options. Most are the fields of a `Request`."""

from collections.abc import Callable
from typing import Any

import click

from converter.analysis.actions.names import Action, Event
from converter.cli import options
from converter.cli.options import format_option
from converter.cli.values import inches, listing, number_option, one_of

_CONFIDENCE = ("confident", "steady", "shaken", "broken", "routed")
_QUALITIES = ("militia", "green", "regular", "veteran", "elite")


def _parsed(parse: Callable[[Any, str], object]) -> Callable[..., object]:
    """Make a callback that reads a value with the `stargrunt` package, imported only then."""

    def callback(ctx: click.Context, param: click.Parameter, text: str | None) -> object:
        if text is None or ctx.resilient_parsing:
            return None
        from converter import stargrunt

        try:
            return parse(stargrunt, text)
        except ValueError as failure:
            raise click.BadParameter(str(failure)) from None

    return callback


def _dice(stargrunt: Any, text: str) -> tuple[object, ...]:
    """Read dice written as `d8,d6,d8`, `d8 + 2d6` or `d8 d6`."""
    import re

    from converter.common.limits import DICE

    dice = []
    for each in re.split(r"[\s,+]+", text.strip(" ,")):
        several = re.fullmatch(r"([1-9]\d{0,2})(d\d+)", each.lower())
        count, die = (int(several[1]), several[2]) if several else (1, each or "nothing")
        dice += [stargrunt.Die.parse(die)] * count
        DICE.check(len(dice))
    return tuple(dice)


def _choice(*names: str, among: Any, help: str, **more: Any) -> Any:
    return click.option(*names, type=one_of(among), help=help, **more)


def _flag(name: str, help: str) -> Any:
    return click.option(name, is_flag=True, help=help)


_die = _parsed(lambda stargrunt, text: stargrunt.Die.parse(text))
_OPTIONS = (
    click.argument("inputs", nargs=-1, metavar="[INPUT]...", shell_complete=options.complete_input),
    _choice(
        "--action",
        "-a",
        among=Action,
        default=Action.FIRE.value,
        metavar="ACTION",
        help=listing("Fire unless given. One of", Action),
    ),
    click.option(
        "--unit", "--firer", "-u", metavar="NAME", help="Who acts: a name, callsign or ID."
    ),
    click.option("--target", "-t", metavar="NAME", help="Who is fired at, charged or commanded."),
    click.option(
        "--range",
        "distance",
        metavar="INCHES",
        callback=inches,
        help="The distance. Unless given: the first band, contact, or out of earshot.",
    ),
    _choice("--cover", among=("open", "soft", "hard"), help="The target's cover."),
    _flag("--in-position", "The target is in position."),
    _flag("--rapid-fire", "Both actions are spent on the shot."),
    _choice("--facing", among=("front", "side", "rear"), help="The armour that is hit."),
    click.option("--weapon", "-w", metavar="NAME", help="Fire only this weapon, or this mode."),
    _flag("--direct", "Fire: a barrage weapon does not fire indirectly."),
    _flag("--specialist", "Fire out of sight: the observer is trained and equipped for it."),
    _choice(
        "--flight",
        among=("moving", "hovering", "grounded"),
        help="How a target aircraft flies. Moving unless given.",
    ),
    _flag("--evading", "Fire: the target aircraft's pilot spends his activation to evade."),
    click.option(
        "--dice", metavar="DICE", callback=_parsed(_dice), help="Bare dice, quality first: d8,d6."
    ),
    click.option("--range-die", metavar="DIE", callback=_die, help="With bare dice: the target's."),
    click.option(
        "--impact",
        metavar="DIE",
        callback=_parsed(lambda stargrunt, text: stargrunt.Impact.parse(text)),
        help="With bare dice: d10, or d12x2 on a vehicle. Accident: the weapon's.",
    ),
    click.option(
        "--armour", "--armor", metavar="DIE", callback=_die, help="With bare dice: the target's."
    ),
    number_option(
        "--armour-class", 0, 5, "With bare dice: the target is a vehicle of this class, 0 to 5."
    ),
    number_option(
        "--figures",
        1,
        500,
        "With bare dice: the target's figures. Confidence: the unit's full strength.",
    ),
    number_option("--wounds", 1, 40, "With bare dice: each figure's wound boxes."),
    _choice(
        "--quality",
        among=_QUALITIES,
        metavar="QUALITY",
        help=listing("In place of the unit's", _QUALITIES),
    ),
    number_option("--leadership", 1, 3, "In place of the unit's: 1 to 3."),
    _choice("--motivation", among=("low", "medium", "high"), help="In place of the unit's."),
    _choice(
        "--confidence",
        among=_CONFIDENCE,
        metavar="LEVEL",
        help=listing("The unit's, beforehand", _CONFIDENCE),
    ),
    _choice(
        "--target-quality",
        among=_QUALITIES,
        metavar="QUALITY",
        help="As --quality, for the target.",
    ),
    number_option("--target-leadership", 1, 3, "As --leadership, for the target."),
    _choice(
        "--target-confidence",
        among=_CONFIDENCE,
        metavar="LEVEL",
        help="As --confidence, for the target.",
    ),
    number_option("--target-suppression", 0, 6, "Close combat: the defender's markers."),
    number_option("--threat", 0, 24, "The threat level of a confidence or reaction test."),
    _choice(
        "--event",
        "events",
        among=Event,
        multiple=True,
        metavar="EVENT",
        help=listing("What calls for a confidence or panic test. Repeat it for more", Event),
    ),
    number_option("--casualties", 0, 500, "Confidence: the figures just lost."),
    number_option("--earlier-losses", 0, 500, "Confidence: the figures lost before that."),
    number_option("--untreated", 0, 500, "Confidence: the untreated casualties."),
    _flag("--out-of-sight", "Transfer or fire: the two cannot see each other."),
    number_option("--levels-skipped", 0, 5, "Command: the levels between the two."),
    _flag("--fought", "Command: the sender is a character who fought this turn."),
    _flag("--power-armour", "Treatment: the figure wears power armour."),
    _flag("--medic", "Treatment: a medic helps."),
    click.option(
        "--defence", "--defense", metavar="DIE", callback=_die, help="Air defence: the area's die."
    ),
    _choice("--ground", among=("open", "bad", "urban", "water"), help="Drop: what it lands in."),
    _flag("--guided", "Drop: a beacon or a rule lands it where it is aimed."),
    _flag("--from-hover", "Drop: it jumps from a hovering aircraft."),
    click.option("--sensors", metavar="DIE", callback=_die, help="Spot: d4 for eyes, up to d10."),
    _flag("--near-hazard", "Fire: the target is by a hazardous structure."),
    _choice(
        "--success", among=("minor", "major"), help="Accident: the fire's. Major unless given."
    ),
    _flag("--deliberate", "Accident: the structure itself was the target."),
    format_option,
    options.loader_options,
)


def action_options(command: options.Command) -> options.Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
