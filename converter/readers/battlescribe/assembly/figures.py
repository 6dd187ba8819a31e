"""The figures of a unit while they are being armed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.hands import Hand, hand_of
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import Gear, Group, Profile


@dataclass(slots=True, eq=False)
class Figure:
    name: str
    """Of its entry, which its stat line need not share."""
    profile: Profile
    machine: bool = False
    wargear: list[Gear] = field(default_factory=list)
    hands: list[Hand] = field(default_factory=list)
    """The hand of each piece of `wargear`."""

    @property
    def leads(self) -> bool:
        return names_a_leader(f"{self.name} {' '.join(self.profile.types)}")

    @property
    def is_gun(self) -> bool:
        """An artillery piece, which cannot fight hand to hand."""
        return self.profile.ws is not None and not self.profile.ws.value and not self.machine

    def has(self, gear: Gear) -> bool:
        return any(name_key(each.name) == name_key(gear.name) for each in self.wargear)

    def holding(self, hand: Hand) -> list[Gear]:
        return [gear for gear, its in zip(self.wargear, self.hands, strict=True) if its is hand]

    def take(self, gear: Gear) -> None:
        if not gear.name:
            return
        for index, held in enumerate(self.wargear):
            if name_key(held.name) == name_key(gear.name) and held.modes == gear.modes:
                self.wargear[index] = held.but(count=held.count + gear.count)
                return
        self.wargear.append(gear)
        self.hands.append(hand_of(gear))

    def drop(self, gear: Gear) -> None:
        index = self.wargear.index(gear)
        del self.wargear[index], self.hands[index]


def rank_and_file(figures: Sequence[Figure]) -> list[Figure]:
    """The most numerous kind of figure."""
    followers = [each for each in figures if not each.leads] or figures
    commonest = Counter(each.profile.name for each in followers).most_common(1)[0][0]
    return [each for each in followers if each.profile.name == commonest]


def as_groups(figures: Iterable[Figure]) -> tuple[Group, ...]:
    groups: dict[object, tuple[Figure, int]] = {}
    for figure in figures:
        key = (figure.profile, frozenset(figure.wargear))
        first, count = groups.get(key, (figure, 0))
        groups[key] = (first, count + 1)
    return tuple(
        Group(profile=figure.profile, count=count, wargear=tuple(figure.wargear))
        for figure, count in groups.values()
    )
