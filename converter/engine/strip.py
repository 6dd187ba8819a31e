"""Work out the odds that a card prints: its fire at a standard target, band by band."""

from typing import NamedTuple

from converter.common.limits import DICE
from converter.engine.fire import fire_means
from converter.engine.ranges import Band
from converter.engine.salvos import Salvo, is_close, salvos, squad_volley
from converter.engine.wounds import Group
from converter.rules.game import GameRules
from converter.stargrunt import Die, Unit


class BandOdds(NamedTuple):
    band: Band
    dice: tuple[Die, ...]
    """The firer rolls these, the quality die first."""
    suppress: float
    """This is a chance, from 0 to 1."""
    casualties: float


class Strip(NamedTuple):
    weapon: str | None
    """This names what fires, where that is one weapon and not the squad's volley."""
    target: str
    bands: tuple[BandOdds, ...]


def standard_target(rules: GameRules) -> str:
    target = rules.standard_target
    return f"{target.figures} figures in {target.armour} armour, in the open"


def strip(unit: Unit, rules: GameRules) -> Strip | None:
    """Give the odds of a squad's volley or else of the best weapon, if the unit can fire."""
    near = squad_volley(unit, rules, close=True)
    if near:
        weapon = None
        bands = _bands(unit, near, squad_volley(unit, rules, close=False), rules)
    else:
        open_to = salvos(unit, rules, close=True)
        lasting = [salvo for salvo in open_to if not salvo.weapons[0].one_shot]
        choices = [(each.label, _bands(unit, each, each, rules)) for each in lasting or open_to]
        weapon, bands = max(
            choices, key=lambda each: sum(odds.casualties for odds in each[1]), default=(None, ())
        )
    return Strip(weapon, standard_target(rules), bands) if bands else None


def _bands(unit: Unit, near: Salvo, far: Salvo | None, rules: GameRules) -> tuple[BandOdds, ...]:
    if len(near.dice) > DICE.most:
        return ()
    squad = (Group.fresh(rules.standard_target.armour, rules.standard_target.figures),)
    found = []
    for band in (far or near).reach.bands(rules):
        salvo = near if far is None or is_close(unit, band.far, rules) else far
        means = fire_means(salvo.at_infantry(band.die, rules), squad)
        found.append(BandOdds(band, salvo.dice, means.suppress, means.casualties))
    return tuple(found)
