"""A sniper's shot always suppresses, and hits one figure at most."""

from typing import NamedTuple

from converter.engine.chance import Chance
from converter.engine.opposed import Success
from converter.engine.wounds import Hit, Squad, injure, standing, take_hit
from converter.stargrunt import Die

_VERDICTS = ("no one is hit", "a random figure is hit", "the sniper chooses who is hit")


class SniperHits(NamedTuple):
    random: int = 0
    chosen: int = 0

    @property
    def total(self) -> int:
        return self.random + self.chosen

    @property
    def success(self) -> Success:
        """As in other fire, a minor success suppresses and a major one also hits."""
        return Success.MAJOR if self.total else Success.MINOR


def snipe(chance: Chance, dice: tuple[Die, ...], range_die: Die) -> SniperHits:
    """Take a shot with each rifle. The quality die comes first in `dice`, then each rifle's."""
    quality, *rifles = dice
    return chance.fold(_add_shot, SniperHits(), tuple((quality, die, range_die) for die in rifles))


def _add_shot(chance: Chance, hits: SniperHits, dice: tuple[Die, Die, Die]) -> SniperHits:
    higher = chance.step(_shot, *dice)
    return SniperHits(hits.random + (higher == 1), hits.chosen + (higher == 2))


def _shot(chance: Chance, quality: Die, rifle: Die, range_die: Die) -> int:
    skill, shot, to_beat = chance.roll(quality), chance.roll(rifle), chance.roll(range_die)
    higher = (skill > to_beat) + (shot > to_beat)
    chance.say(
        "A sniper's {} rolls {}, {} rolls {}; the opposing {} rolls {}: {}.",
        *(quality, skill, rifle, shot, range_die, to_beat, _VERDICTS[higher]),
    )
    if skill == 1:
        chance.say("  The 1 on quality gives a hidden sniper away.")
    return higher


def pick_off(
    chance: Chance, hits: SniperHits, hit: Hit, squad: Squad, leader: int
) -> tuple[Squad, bool]:
    """Return the squad after the hits, and whether a chosen hit felled its leader.

    The first chosen hit is aimed at the leader, who is in the group `leader`. The engine cannot
    tell who else is worth choosing, so the rest fall at random.
    """
    after, group = squad, squad[leader]
    aimed = hits.chosen > 0 and any(group.by_boxes)
    if aimed:
        chance.say("The chosen hit is on the leader, {}.", group.name)
        boxes = next(filled for filled, count in enumerate(group.by_boxes) if count)
        after = injure(chance, squad, leader, boxes, hit)
    felled = standing(after) < standing(squad)
    return chance.fold(take_hit, after, (hit,) * (hits.total - aimed)), felled
