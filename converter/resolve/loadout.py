"""A loadout is a unit's models with what each carries, while its wargear is being changed.

Whatever the source, this module decides which model takes an item and what the item replaces.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from converter.common.names import name_key
from converter.resolve.names import is_leader, same_name
from converter.wh40k import Gear, Group, Profile
from converter.wh40k.traits import Slot, Traits, slot_of, types_in


@dataclass(slots=True, eq=False)
class Rank:
    """A rank is some models that are alike so far."""

    profile: Profile
    count: int
    gear: list[Gear] = field(default_factory=list)
    given: tuple[Gear, ...] = ()
    """They were singled out to carry this. Models with nothing are chosen first."""
    lost: tuple[str, ...] = ()
    name: str = ""
    """A roster's entry for them has this name, which their stat line need not share."""
    is_machine: bool = False
    """A roster makes them vehicles or, in the later editions, monsters."""

    @property
    def leads(self) -> bool:
        return is_leader(self.profile, self.name)

    def holding(self, slot: Slot) -> list[Gear]:
        return [each for each in self.gear if slot_of(each) is slot]

    def take(self, *wargear: Gear) -> None:
        self.change([each for each in wargear if each.name], ())

    def has(self, name: str) -> bool:
        return any(same_name(each.name, name) for each in self.gear)

    def ever_had(self, name: str) -> bool:
        return self.has(name) or any(same_name(each, name) for each in self.lost)

    def has_all(self, names: Iterable[str]) -> bool:
        return all(self.has(name) for name in names)

    def was_given(self, slot: Slot) -> bool:
        return any(slot_of(each) is slot for each in self.given)

    def has_spare(self, name: str) -> bool:
        """Tell whether the models have one that they were not singled out to carry."""
        return amount(self.gear, name) > amount(self.given, name)

    @property
    def is_large(self) -> bool:
        return Traits(self.profile, types_in(self.profile.types)).is_large

    def like_for_like(
        self, gear: Gear, unlikeliness: Callable[[Gear], int] = lambda _: 0
    ) -> tuple[str, ...]:
        """Name what an item replaces when nothing says: a gun for a gun, a sword for a sword.

        Of several, it is the first, unless the source has its own way to rate them.
        """
        slot = slot_of(gear)
        if not slot.fills_a_hand or self.profile.is_vehicle:
            return ()
        held = sorted(self.holding(slot), key=unlikeliness)
        return tuple(each.name for each in held if self.has_spare(each.name))[:1]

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


class Loadout:
    """A loadout is all the ranks of one unit. Those that were split are joined again if alike."""

    def __init__(self, ranks: Iterable[Rank], was_split: bool = False) -> None:
        self.ranks = list(ranks)
        self._was_split = was_split

    @classmethod
    def of(cls, groups: Iterable[Group]) -> "Loadout":
        return cls(Rank(each.profile, each.count, list(each.wargear)) for each in groups)

    @property
    def models(self) -> int:
        return sum(rank.count for rank in self.ranks)

    @property
    def figures(self) -> int:
        return sum(rank.count * rank.profile.figures for rank in self.ranks)

    def count(self, profile: Profile) -> int:
        return sum(rank.count for rank in self.ranks if rank.profile == profile)

    def likeliest(
        self,
        ranks: Iterable[Rank],
        slot: Slot = Slot.NONE,
        for_leader: bool = False,
        clues: Callable[[Rank], tuple[bool, ...]] = lambda _: (),
    ) -> list[Rank]:
        """Sort ranks by how likely they are to take an item that the source gives to no one.

        Models that were given nothing for that hand come first. Then the rank and file go before
        their leaders, unless it is `for_leader`, and the empty-handed go before the laden. A
        source's own `clues` against a rank count before all of these.
        """
        numbers = Counter[str]()
        for rank in self.ranks:
            numbers[rank.profile.name] += rank.count
        most = max(numbers.values(), default=0)

        def unlikeliness(rank: Rank) -> tuple[bool, bool, int, int]:
            number = numbers[rank.profile.name]
            leads = rank.leads and (number < most or number == 1)
            laden = slot.fills_a_hand and rank.was_given(slot)
            return laden, leads != for_leader, -number, len(rank.given)

        return sorted(ranks, key=lambda rank: (clues(rank), unlikeliness(rank)))

    def pick(self, wanted: int | None, fits: Callable[[Rank], bool]) -> list[Rank]:
        """Single out up to `wanted` of the models that fit, the likeliest first, or all of them."""
        fitting = [rank for rank in self.ranks if rank.count and fits(rank)]
        if wanted is None:
            return fitting
        picked = []
        for rank in self.likeliest(fitting):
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
        alike: dict[object, list[Rank]] = {}
        for rank in (each for each in self.ranks if each.count):
            key = (rank.profile, frozenset(rank.gear), len(rank.gear)) if self._was_split else rank
            alike.setdefault(key, []).append(rank)
        return tuple(
            Group(profile=rank.profile, count=count, wargear=tuple(rank.gear))
            for rank, count in ((same[0], sum(e.count for e in same)) for same in alike.values())
        )

    def single_out(self, rank: Rank, count: int) -> Rank:
        """Give that many of the rank's models as a rank of their own."""
        if rank.count <= count:
            return rank
        self._was_split = True
        rank.count -= count
        part = replace(rank, count=count, gear=list(rank.gear))
        last = max(at for at, each in enumerate(self.ranks) if each.profile is rank.profile)
        self.ranks.insert(last + 1, part)
        return part


def _alike(one: Gear, other: Gear) -> bool:
    return (
        name_key(one.name) == name_key(other.name)
        and one.kind is other.kind
        and one.modes == other.modes
    )


def amount(gear: Sequence[Gear], name: str) -> int:
    return sum(each.count for each in gear if same_name(each.name, name))
