"""What a unit may take beyond its defaults, and how large it may grow."""

from collections.abc import Iterable, Iterator, Sequence

from converter.common.limits import FIGURES
from converter.common.names import name_key
from converter.readers.battlescribe.assembly.hands import Hand, hand_of
from converter.readers.battlescribe.catalogues.bearers import Bearers
from converter.readers.battlescribe.catalogues.bounds import (
    NO_LIMIT,
    allowance_by_size,
    bounds,
    most_ever,
    room,
)
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.conditions import is_hidden
from converter.readers.battlescribe.catalogues.kits import Kit, Kits
from converter.readers.battlescribe.catalogues.separation import members_of
from converter.readers.battlescribe.catalogues.wording import is_additional, replacement_of
from converter.wh40k import Gear, Option, Profile, SizeLimit, Unit

# A figure, its choice of mount, and the mount's choice of gun.
_DEEPEST = 2
# Against the limit on links. Choices inside choices multiply.
_COST_OF_AN_OPTION = 4


def with_options(unit: Unit, top: Choice, kits: Kits) -> Unit:
    reader = _Options(unit, top, kits)
    for member in members_of(top):
        for offer in member.offers():
            reader.add(offer)
    return unit.but(
        options=tuple({_gist(each): each for each in reader.options}.values()),
        sizes=tuple(reader.sizes.values()),
        spare_profiles=tuple(reader.spare.values()),
    )


class _Options:
    def __init__(self, unit: Unit, top: Choice, kits: Kits) -> None:
        self._bearers = Bearers(unit, top)
        self._kits = kits
        self._choices: dict[Choice, int] = {}
        self.options: list[Option] = []
        self.sizes: dict[str, SizeLimit] = {}
        self.spare: dict[str, Profile] = {}

    def add(self, offer: Choice) -> None:
        if offer.apart:
            return
        if offer.number:
            if self._bearers.is_figure(offer):
                self._grow(self._bearers.name_of(offer), offer, room(offer))
        elif is_additional(offer.entry.name) and (name := self._bearers.counted_by(offer)):
            self._grow(name, offer, room(offer))
        elif self._is_open(offer):
            kit = self._kits.of(offer)
            if larger := self._bearers.muster(kit.choice):
                for kind, count in larger.items():
                    self._limit(kind, count - self._bearers.count(kind))
            elif kit.profile or self._bearers.is_figure(offer):
                self._add_figure(offer, kit)
            else:
                self._add_wargear(offer, self._bearers.name_for(offer))

    def _is_open(self, offer: Choice) -> bool:
        return self._kits.matters(offer) and not is_hidden(offer) and _most(offer) > 0

    def _limit(self, name: str, more: int) -> bool:
        """Whether that raised the limit."""
        count = self._bearers.count(name)
        most = min(count + max(more, 0), FIGURES.most)
        if name in self.sizes and most <= self.sizes[name].most:
            return False
        self.sizes[name] = SizeLimit(profile=name, least=count, most=most)
        return most > count

    def _grow(self, name: str, offer: Choice, more: int, gear: tuple[Gear, ...] = ()) -> None:
        if self._limit(name, more):
            points = round(self._kits.of(offer).points) or None
            self.options.append(Option(gear=gear, bearer=name, becomes=name, points=points))

    def _add_wargear(self, offer: Choice, bearer: str | None) -> None:
        displaced = self._displaced(offer)
        if displaced:
            lost = [gear.name for gear in self._kits.of(displaced).gear]
        else:
            lost = _named_as_replaced(offer, self._bearers.wargear(bearer), self._kits)
        refund = self._kits.of(displaced).points if displaced else 0
        most = self._bearers.how_many_may_take(offer, bearer, _most(offer))
        sharers = self._bearers.sharing_the_price(offer, bearer) if most is None else 1
        for gear, points in self._versions(offer):
            if gear:
                self._offer(offer, gear, lost, bearer, most, None, (points - refund) / sharers)

    def _add_figure(self, offer: Choice, kit: Kit) -> None:
        """One that takes another's place, or else joins the unit."""
        bearers = self._bearers
        name = kit.profile.name if kit.profile else bearers.name_of(offer)
        former = bearers.replaced_by(offer, name)
        is_new = not bearers.count(name)
        if is_new and kit.profile:
            self.spare.setdefault(kit.profile.name, kit.profile)
        most = _most(offer)
        if former:
            held = bearers.wargear(former)
            sibling = bearers.sibling_of(offer)
            price = self._kits.of(sibling).points if sibling else 0
            versions = [(kit.gear, kit.points)] if is_new and _armed(kit.gear) else None
            for gear, points in versions or self._versions(offer):
                gained = _without(gear, held)
                lost = _weapons(_without(held, gear)) if _armed(gear) and sibling else []
                if gained or is_new:
                    becomes = name if is_new else None
                    self._offer(offer, gained, lost, former, most, becomes, points - price)
        else:
            self._grow(name, offer, min(most, FIGURES.most), kit.gear)
        for inner in kit.choice.offers() if is_new else ():
            if not inner.number and self._is_open(inner) and not self._kits.of(inner).profile:
                self._add_wargear(inner, name)

    def _versions(self, offer: Choice, depth: int = 1) -> Iterator[tuple[tuple[Gear, ...], float]]:
        """The offer as it comes, then with each other weapon that can be chosen inside it."""
        kit = self._kits.of(offer)
        yield kit.gear, kit.points
        for inner in kit.choice.offers() if depth <= _DEEPEST else ():
            if inner.number or not self._is_open(inner) or self._kits.of(inner).profile:
                continue
            displaced = self._displaced(inner)
            old = self._kits.of(displaced) if displaced else None
            kept = _without(kit.gear, old.gear) if old else kit.gear
            for gear, points in self._versions(inner, depth + 1):
                if _armed(gear):
                    yield kept + gear, kit.points + points - (old.points if old else 0)

    def _displaced(self, offer: Choice) -> Choice | None:
        """What must go to make room for it in a full group."""
        full = next(filter(_is_full, offer.groups()), None)
        picks = [each for each in full.picks() if not bounds(each).least] if full else []
        hands = {hand_of(each) for each in self._kits.of(offer).gear}
        alike = (p for p in picks if any(hand_of(g) in hands for g in self._kits.of(p).gear))
        return next(alike, picks[-1] if picks else None)

    def _offer(
        self,
        offer: Choice,
        gear: tuple[Gear, ...],
        lost: Sequence[str],
        bearer: str | None,
        most: int | None,
        becomes: str | None,
        points: float,
    ) -> None:
        offer.index.spend(_COST_OF_AN_OPTION)
        limited = [each for each in (offer, *offer.groups()) if most_ever(each) < NO_LIMIT]
        shares = next((each for each in reversed(limited) if most_ever(each) <= _most(offer)), None)
        by_size = next(filter(None, map(allowance_by_size, (offer, *offer.groups()))), None)
        most, per = by_size or (most if most != NO_LIMIT else None, None)
        number = self._choices.setdefault(shares or offer, len(self._choices) + 1)
        self.options.append(
            Option(
                gear=gear, replaces=tuple(lost), bearer=bearer, most=most, per=per,
                becomes=becomes, choice=number, points=max(round(points), 0),
            )
        )  # fmt: skip


def _gist(option: Option) -> object:
    """Equal for an option that is offered twice. Hashing its profiles would be slow."""
    gear = tuple((each.name, each.count) for each in option.gear)
    return gear, option.replaces, option.bearer, option.becomes, option.choice


def _is_full(group: Choice) -> bool:
    """A minimum with no maximum is an author's slip for `exactly`."""
    least, most, _ = bounds(group)
    return 0 < (least if most == NO_LIMIT else most) <= group.size


def _most(offer: Choice) -> int:
    return min(map(most_ever, (offer, *offer.groups())))


def _named_as_replaced(offer: Choice, held: Sequence[Gear], kits: Kits) -> list[str]:
    replacement = replacement_of(offer)
    named = [kits.named(each) for each in replacement.replaced] if replacement else []
    keys = {name_key(each.name) for each in named if each}
    lost = [each for each in held if name_key(each.name) in keys]
    if replacement and not replacement.together:
        hands = {hand_of(each) for each in kits.of(offer).gear}
        lost = [each for each in lost if hand_of(each) in hands][:1] or lost[:1]
    return [each.name for each in lost]


def _without(gear: Iterable[Gear], others: Iterable[Gear]) -> tuple[Gear, ...]:
    keys = {(name_key(each.name), each.count) for each in others}
    return tuple(each for each in gear if (name_key(each.name), each.count) not in keys)


def _weapons(gear: Iterable[Gear]) -> list[str]:
    return [each.name for each in gear if hand_of(each) is not Hand.NONE]


def _armed(gear: Iterable[Gear]) -> bool:
    return bool(_weapons(gear))
