"""Describe units, dice and losses in a few words."""

from collections.abc import Iterable
from itertools import groupby

from converter.common.names import counted
from converter.engine.combatant import Combatant
from converter.engine.morale import Nerve
from converter.engine.wounds import Losses, losses
from converter.stargrunt import Die, Unit


def dice_words(dice: Iterable[Die]) -> str:
    """Write dice as `d8 + d12 + 5 d6`, counting a long run of one die."""
    runs = ((die, len(list(run))) for die, run in groupby(dice))
    return " + ".join(
        f"{count} {die}" if count > 3 else " + ".join([str(die)] * count) for die, count in runs
    )


def confidence_words(nerve: Nerve, threat: int) -> str:
    needs = (
        "it is fearless, and passes" if nerve.fearless else f"it needs {nerve.check('', threat)}"
    )
    return f"Threat {threat}: {needs}"


def describe(unit: Unit) -> str:
    if unit.vehicle:
        return f"size {unit.vehicle.size}, armour class {unit.vehicle.armour_class}"
    kinds: dict[tuple[Die, int], int] = {}
    for figure in unit.roster:
        kinds[figure.armour, figure.wounds] = (
            kinds.get((figure.armour, figure.wounds), 0) + figure.count
        )
    return ", ".join(
        f"{counted(count, 'figure')} in {armour} armour" + f" with {wounds} wounds" * (wounds > 1)
        for (armour, wounds), count in sorted(kinds.items(), key=lambda kind: -kind[1])
    )


def losses_words(lost: Losses) -> str:
    return (
        f"{lost.wounded} wounded and {lost.killed} killed" if lost.casualties else "no casualties"
    )


def state_words(unit: Combatant) -> str:
    """Say how a unit stands after an action."""
    title = unit.unit.title
    if unit.aborted:
        return f"{title} aborts its mission"
    if not unit.figures:
        return f"{title} is out of action"
    boxes = unit.boxes_filled + losses(unit.squad).boxes
    parts = (
        (unit.unit.vehicle is None, f"{unit.figures} of {unit.full_strength} standing"),
        (unit.untreated, f"{len(unit.untreated)} to treat"),
        (boxes, f"{counted(boxes, 'wound box', 'wound boxes')} filled"),
        (unit.immobilised, "immobilised"),
        (unit.systems_out, "systems out"),
        (unit.suppression, counted(unit.suppression, "suppression marker")),
        (unit.panicked, "panicked"),
        (unit.loitering, "loitering off the table"),
        (not unit.nerve.lone, str(unit.confidence)),
    )
    return f"{title}: {', '.join(words for applies, words in parts if applies)}"
