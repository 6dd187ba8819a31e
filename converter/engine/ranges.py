"""Work out range bands and range dice."""

from collections.abc import Collection
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Effect, Quality, Unit, Weapon

BANDS = len(Die)
INFANTRY_SIZE = 1


class Cover(StrEnum):
    OPEN = "open"
    SOFT = "soft"
    HARD = "hard"

    def steps(self, rules: GameRules) -> int:
        if self is Cover.OPEN:
            return 0
        return rules.fire.soft_cover if self is Cover.SOFT else rules.fire.hard_cover


class Band(NamedTuple):
    """From beyond `near` inches up to and including `far`, the target rolls `die`."""

    number: int
    near: int
    far: int
    die: Die


class Reach(NamedTuple):
    """A weapon reaches at `most` so many bands, each `inches` long, and stops at any `limit`."""

    inches: int
    most: int = BANDS
    limit: int | None = None

    def covers(self, distance: float) -> bool:
        return self.limit is None or distance <= self.limit

    def bands(self, rules: GameRules, steps: int = 0) -> tuple[Band, ...]:
        """List the bands that have a shot at a target with `steps` of cover and the like."""
        bands = (self.band(number, rules, steps) for number in range(1, self.most + 1))
        return tuple(band for band in bands if band)

    def band(self, number: int, rules: GameRules, steps: int = 0) -> Band | None:
        steps += number - 1
        if number > self.most or (steps >= BANDS and rules.fire.past_d12 == "no-shot"):
            return None
        near, far = (number - 1) * self.inches, number * self.inches
        far = min(far, self.limit or far)
        return Band(number, near, far, Die.D4.shift(steps)) if near < far else None

    def band_at(self, distance: float, rules: GameRules, steps: int = 0) -> Band | None:
        number = max(1, ceil(distance / self.inches))
        return self.band(number, rules, steps) if self.covers(distance) else None


def firing_quality(quality: Quality, rules: GameRules, effects: Collection[Effect]) -> Die:
    return quality.die.shift(rules.fire.long_range * (Effect.LONG_RANGE in effects))


def band_length(quality: Quality, rules: GameRules, effects: Collection[Effect] = ()) -> int:
    """Give the inches in a band of small arms and support weapons that have these effects."""
    band = rules.fire.band
    inches = firing_quality(quality, rules, effects).value if band == "quality" else band
    return inches * (rules.fire.long_bands if Effect.LONG_BANDS in effects else 1)


def largest_size_aimed_at(weapon: Weapon) -> int:
    """Give the size up to which a heavy weapon's band grows with its target."""
    is_short = weapon.close_only or Effect.MELTA in weapon.effects
    grows = weapon.category is Category.HEAVY and not is_short
    return (weapon.weapon_class or INFANTRY_SIZE) if grows else INFANTRY_SIZE


def weapon_reach(
    quality: Quality, weapon: Weapon, rules: GameRules, target_size: int = INFANTRY_SIZE
) -> Reach:
    """Give the reach of a weapon that fires alone. A heavy one reaches further at a big target."""
    if weapon.category is Category.HEAVY:
        inches = rules.fire.heavy_band * min(largest_size_aimed_at(weapon), target_size)
        inches *= rules.fire.long_bands if Effect.LONG_BANDS in weapon.effects else 1
    else:
        inches = band_length(quality, rules, weapon.effects)
    return Reach(inches, 1 if weapon.close_only else BANDS, weapon.max_range)


def weapon_bands(
    unit: Unit, weapon: Weapon, rules: GameRules, target_size: int = INFANTRY_SIZE
) -> tuple[Band, ...]:
    """List the bands of one weapon, at a target in the open. A melee weapon has none."""
    if weapon.category is Category.MELEE:
        return ()
    return weapon_reach(unit.quality, weapon, rules, target_size).bands(rules)
