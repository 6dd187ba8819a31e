"""Play fire at infantry, from the dice alone."""

from functools import lru_cache
from typing import NamedTuple

from converter.engine.chance import Chance
from converter.engine.exact import Odds, exact, exact_fold
from converter.engine.morale import Check, passes
from converter.engine.opposed import Success, count_hits
from converter.engine.snipers import snipe
from converter.engine.wounds import Hit, Losses, Squad, losses, merged, strike_figure, take_hit
from converter.rules.game import GameRules
from converter.stargrunt import NO_AP, Die, SaveBonus


class Volley(NamedTuple):
    dice: tuple[Die, ...]
    """The quality die comes first."""
    range_die: Die
    divisor: Die
    hit: Hit
    psychic: Check | None = None
    """This test must be passed first."""
    sniping: bool = False
    """Each die after the first is a sniper's rifle, which takes a shot of its own."""

    @classmethod
    def of(
        cls,
        dice: tuple[Die, ...],
        range_die: Die,
        impact: Die,
        rules: GameRules,
        cover: int = 0,
        psychic: Check | None = None,
        ap: int | None = None,
        sniping: bool = False,
    ) -> "Volley":
        fire = rules.fire
        divisor = range_die if fire.divide_hits_by == "range-die" else dice[0]
        hit = Hit(impact, cover if fire.cover_shifts_armour else 0, fire.double_kills, ap or NO_AP)
        return cls(dice, range_die, divisor, hit, psychic, sniping)


class FireResult(NamedTuple):
    success: Success
    hits: int
    squad: Squad


class FireOdds(NamedTuple):
    success: Odds[Success]
    hits: Odds[int]
    losses: Odds[Losses]
    """These are counted before any treatment."""


class FireMeans(NamedTuple):
    suppress: float
    casualties: float


def fire(chance: Chance, volley: Volley, squad: Squad) -> FireResult:
    success, hits = chance.step(_score, volley)
    return FireResult(success, hits, chance.fold(take_hit, squad, (volley.hit,) * hits))


def _score(chance: Chance, volley: Volley) -> tuple[Success, int]:
    if volley.sniping:
        hits = snipe(chance, volley.dice, volley.range_die)
        return hits.success, hits.total
    return chance.step(shoot, volley.dice, volley.range_die, volley.divisor, volley.psychic)


def shoot(
    chance: Chance, dice: tuple[Die, ...], range_die: Die, divisor: Die, psychic: Check | None
) -> tuple[Success, int]:
    """Roll the firer's dice against the range die, and count the hits that they score."""
    if psychic and not chance.step(passes, psychic):
        return Success.NONE, 0
    higher, total, _ = chance.pool(dice, range_die)
    if higher == Success.NONE:
        chance.say("No effect.")
        return Success.NONE, 0
    if higher == Success.MINOR:
        chance.say("A minor success.")
        return Success.MINOR, 0
    chance.say("A major success.")
    hits = count_hits(chance, total, divisor)
    chance.say("Hits: {}.", hits)
    return Success.MAJOR, hits


def fire_odds(volley: Volley, squad: Squad) -> FireOdds:
    results = exact(fire, volley, merged(squad))
    return FireOdds(
        results.map(lambda result: result.success),
        results.map(lambda result: result.hits),
        results.map(lambda result: result.squad).map(losses),
    )


def shot_odds(volley: Volley) -> Odds[tuple[Success, int]]:
    """Give the odds of the success and the hits, whatever the target wears."""
    return exact(_score, volley)


@lru_cache(maxsize=8192)
def hits_through(volley: Volley, armour: Die, save: SaveBonus) -> float:
    """Give the mean number of hits that get through the armour."""
    through = exact(strike_figure, volley.hit, armour, save).mean(bool)
    return float(shot_odds(volley).mean(lambda shot: shot[1]) * through)


@lru_cache(maxsize=8192)
def fire_means(volley: Volley, squad: Squad) -> FireMeans:
    """Give the headline figures of `fire_odds`, at a small part of its cost."""
    shots = shot_odds(volley)
    squad = merged(squad)
    suppress = casualties = 0.0
    for (success, hits), weight in shots.weights:
        share = weight / shots.total
        suppress += share * (success > Success.NONE)
        casualties += share * _mean_casualties(squad, volley.hit, hits)
    return FireMeans(suppress, casualties)


@lru_cache(maxsize=8192)
def _mean_casualties(squad: Squad, hit: Hit, hits: int) -> float:
    lost = exact_fold(take_hit, squad, (hit,) * hits).map(losses)
    return float(lost.mean(lambda each: each.casualties))
