"""A unit's models while their wargear is being changed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from converter.common.names import name_key
from converter.syntax.armoury import standard_armoury
from converter.wh40k import Gear, GearKind, Group, Profile

Sort = Literal["gun", "pistol", "melee", "other"]


@dataclass(slots=True, eq=False)
class Rank:
    """Models that are alike so far."""

    profile: Profile
    count: int
    gear: list[Gear] = field(default_factory=list)
    given: tuple[Gear, ...] = ()
    """What they were singled out to carry. Models with nothing are chosen first."""
    lost: tuple[str, ...] = ()

    def has(self, name: str) -> bool:
        return any(same_name(each.name, name) for each in self.gear)

    def ever_had(self, name: str) -> bool:
        return self.has(name) or any(same_name(each, name) for each in self.lost)

    def has_all(self, names: Iterable[str]) -> bool:
        return all(self.has(name) for name in names)

    def was_given(self, sort: Sort) -> bool:
        return any(sort_of(each) == sort for each in self.given)

    def change(self, gains: Sequence[Gear], losses: Sequence[str]) -> None:
        """Swap wargear. What is gained stands where the first thing lost stood."""
        place = len(self.gear)
        named = Counter(losses)
        for name, times in named.items():
            # One lance replaces one of two cannons, and two replace both.
            many = max(times, sum(each.count for each in gains) if len(named) == 1 else 1)
            place = min(place, self._remove(name, many if gains else None))
        for gear in gains:
            held = next((at for at, each in enumerate(self.gear) if _alike(each, gear)), None)
            if held is None:
                self.gear.insert(place, gear)
                place += 1
            else:
                self.gear[held] = gear.but(count=self.gear[held].count + gear.count)

    def _remove(self, name: str, many: int | None) -> int:
        for at, held in enumerate(self.gear):
            if same_name(held.name, name):
                self.lost += (name,)
                left = 0 if many is None else held.count - many
                self.gear[at : at + 1] = [held.but(count=left)] if left > 0 else []
                return at
        return len(self.gear)


class Outfit:
    def __init__(self, ranks: Iterable[Rank]) -> None:
        self.ranks = list(ranks)
        self._was_split = False

    @classmethod
    def of(cls, groups: Iterable[Group]) -> "Outfit":
        return cls(Rank(each.profile, each.count, list(each.wargear)) for each in groups)

    @property
    def models(self) -> int:
        return sum(rank.count for rank in self.ranks)

    @property
    def figures(self) -> int:
        return sum(rank.count * rank.profile.figures for rank in self.ranks)

    def count(self, profile: Profile) -> int:
        return sum(rank.count for rank in self.ranks if rank.profile == profile)

    def pick(self, wanted: int | None, fits: Callable[[Rank], bool]) -> list[Rank]:
        """Up to `wanted` models that fit, or all of them, as ranks of their own.

        The rank and file go before their leaders, and the empty-handed before the laden.
        """
        fitting = [rank for rank in self.ranks if rank.count and fits(rank)]
        if wanted is None:
            return fitting
        numbers = Counter[str]()
        for rank in self.ranks:
            numbers[rank.profile.name] += rank.count
        fitting.sort(key=lambda rank: (-numbers[rank.profile.name], len(rank.given)))
        picked = []
        for rank in fitting:
            if wanted > 0:
                picked.append(self.single_out(rank, wanted))
                wanted -= picked[-1].count
        return picked

    def rejoin(self, model: Rank) -> None:
        """Put models that were singled out with any others that are now just like them."""
        for rank in self.ranks:
            alike = (rank.given, rank.gear, rank.profile) == (
                model.given,
                model.gear,
                model.profile,
            )
            if alike and rank is not model and rank.count:
                rank.count += model.count
                self.ranks.remove(model)
                return

    def groups(self) -> tuple[Group, ...]:
        groups: list[Group] = []
        for rank in (each for each in self.ranks if each.count):
            group = Group(profile=rank.profile, count=rank.count, wargear=tuple(rank.gear))
            alike = (at for at, each in enumerate(groups) if each.but(count=rank.count) == group)
            twin = next(alike, None) if self._was_split else None
            if twin is None:
                groups.append(group)
            else:
                groups[twin] = group.but(count=groups[twin].count + rank.count)
        return tuple(groups)

    def single_out(self, rank: Rank, count: int) -> Rank:
        """That many of the rank's models, as a rank of their own."""
        if rank.count <= count:
            return rank
        self._was_split = True
        rank.count -= count
        part = replace(rank, count=count, gear=list(rank.gear))
        last = max(at for at, each in enumerate(self.ranks) if each.profile is rank.profile)
        self.ranks.insert(last + 1, part)
        return part


def same_name(one: str, other: str) -> bool:
    """True of `Bolters` and `Boltgun` too."""
    return one == other or _usual_key(one) == _usual_key(other)


@lru_cache(maxsize=4096)
def _usual_key(name: str) -> str:
    gear = standard_armoury().find(name)
    return name_key(gear.name if gear else name) or name


def sort_of(gear: Gear) -> Sort:
    """Which hand a weapon fills: a gun replaces a gun, and a sword a sword."""
    if gear.kind is not GearKind.WEAPON or not gear.modes:
        return "other"
    if any(mode.type.name in ("Grenade", "Bomb") for mode in gear.modes[:1]):
        return "other"
    ranged = [mode for mode in gear.modes if not mode.is_melee]
    if not ranged:
        return "melee"
    first = ranged[0].type
    if "oneshot" in map(name_key, first.rules) and len(ranged) == 1:
        return "other"
    return "pistol" if first.name == "Pistol" or "Pistol" in first.rules else "gun"


def _alike(one: Gear, other: Gear) -> bool:
    return one.name == other.name and one.kind is other.kind and one.modes == other.modes
