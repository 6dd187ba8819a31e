"""What a catalogue offers beyond a unit's defaults becomes its options and its limits of size.

The options also show weapons that the catalogue never hands out: whoever `may replace his rifle`
has one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from converter.common.diagnostics import InputError, Span
from converter.common.limits import FIGURES
from converter.common.names import name_key
from converter.resolve.catalogues.defaults import (
    Contents,
    describe,
    held_information,
    is_vehicle,
    take_defaults,
)
from converter.resolve.catalogues.discovery import members_of
from converter.resolve.catalogues.offerings import (
    NO_LIMIT,
    Offering,
    allowance_by_size,
    bounds,
    is_hidden,
    most_ever,
    room,
)
from converter.resolve.loadout import Rank
from converter.resolve.names import most_alike
from converter.resolve.selections.arming import listed_gear, share
from converter.resolve.selections.profiles import ProfileIndex, UnitDraft, read_model
from converter.resolve.selections.structure import stat_lines
from converter.resolve.selections.wargear import items_of, look_up, may_be_weapon
from converter.syntax.armoury import standard_armoury
from converter.syntax.catalogue import CatalogueEntry
from converter.syntax.labels import (
    Replacement,
    is_additional,
    mentions,
    model_name,
    replacement_in,
    split_count,
    word_set,
)
from converter.syntax.selections import Selection, descend
from converter.syntax.vocabulary import is_plural, names_a_leader
from converter.wh40k import Gear, GearKind, Option, Profile, SizeLimit, Unit
from converter.wh40k.traits import Slot, slot_of

# A figure, its choice of mount, and the mount's choice of gun.
_DEEPEST = 2
# Against the limit on links. Choices inside choices multiply.
_COST_OF_AN_OPTION = 4


_Equipped = tuple[tuple[Gear, ...], Profile | None]


class OfferedKit(NamedTuple):
    choice: Offering
    """This is the offer, with its defaults taken."""
    gear: tuple[Gear, ...]
    profile: Profile | None
    points: float

    @property
    def slots(self) -> set[Slot]:
        return set(map(slot_of, self.gear))


class Kits:
    """This tells what each offer brings. Dozens of units share a list, so it is read once."""

    def __init__(self, contents: Contents, library: ProfileIndex, span: Span) -> None:
        self._contents = contents
        self._draft = UnitDraft(span, library)
        self._kits: dict[CatalogueEntry, OfferedKit] = {}
        self._alike: dict[object, _Equipped] = {}
        self._named: dict[str, Gear | None] = {}

    def named(self, name: str) -> Gear | None:
        if name not in self._named:
            self._named[name] = look_up(split_count(name)[1], self._draft)
        return self._named[name]

    def matters(self, offer: Offering) -> bool:
        """Tell whether an offer does anything in Stargrunt, as warlord traits do not."""
        entry, contents = offer.entry, self._contents
        if contents.has_weapons(entry) or contents.has_figures(entry) or entry.kind == "model":
            return True
        if self.named(entry.name) or may_be_weapon(entry.name):
            return True
        return any(each.table for each in held_information(offer))

    def of(self, offer: Offering) -> OfferedKit:
        if offer.entry not in self._kits:
            if not offer.number:
                take_defaults(offer, self._contents)
            self._kits[offer.entry] = self._read(offer)
        return self._kits[offer.entry]

    def _read(self, offer: Offering) -> OfferedKit:
        selection = describe(offer)
        points = sum(each.points for each in descend(selection))
        on_a_vehicle = any(is_vehicle(each.entry) for each in offer.lineage())
        key = (_fingerprint(selection), on_a_vehicle)
        if key not in self._alike:
            self._alike[key] = self._equip(selection, on_a_vehicle)
        return OfferedKit(offer, *self._alike[key], points)

    def _equip(self, selection: Selection, on_a_vehicle: bool) -> _Equipped:
        lines = [line for each in descend(selection) for line in stat_lines(each)]
        profile = read_model(lines[0]) if lines else None
        is_figure = bool(stat_lines(selection)) or selection.kind == "model"
        bearer = Rank(profile or Profile(name=""), 1, name=selection.name, is_machine=on_a_vehicle)
        draft = self._draft
        # An absurd count in one option must not cost the unit.
        with suppress(InputError):
            items = items_of(selection.children if is_figure else [selection], draft)
            for gear in listed_gear(selection, items, False, draft) if is_figure else ():
                bearer.take(gear)
            share(items, [bearer], draft)
        return _known(bearer.gear), profile


def _fingerprint(selection: Selection) -> object:
    """Give a key that is equal for copies of one entry, whatever their price and place."""
    profiles = tuple((each.name, each.cells) for each in selection.profiles)
    is_a_pair = mentions(selection.group, "sponson")
    below = tuple(map(_fingerprint, selection.children))
    return selection.name, selection.kind, selection.number, profiles, is_a_pair, below


def _known(gear: Iterable[Gear]) -> tuple[Gear, ...]:
    armoury = standard_armoury()
    return tuple(
        each
        for each in gear
        if each.modes or each.kind is GearKind.UNKNOWN or armoury.find(each.name)
    )


# Options


def with_options(unit: Unit, top: Offering, kits: Kits) -> Unit:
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
    def __init__(self, unit: Unit, top: Offering, kits: Kits) -> None:
        self._bearers = Bearers(unit, top)
        self._kits = kits
        self._choices: dict[Offering, int] = {}
        self.options: list[Option] = []
        self.sizes: dict[str, SizeLimit] = {}
        self.spare: dict[str, Profile] = {}

    def add(self, offer: Offering) -> None:
        if offer.apart:
            return
        if offer.number:
            if self._bearers.is_figure(offer):
                self._grow(self._bearers.name_of(offer), offer, room(offer))
        elif is_additional(offer.entry.name) and (name := self._bearers.counted_by(offer)):
            self._grow(name, offer, room(offer))
        elif self._is_open(offer):
            kit = self._kits.of(offer)
            if larger := self._bearers.other_size(kit.choice):
                for kind, count in larger.items():
                    self._limit(kind, count - self._bearers.count(kind))
            elif kit.profile or self._bearers.is_figure(offer):
                self._add_figure(offer, kit)
            else:
                self._add_wargear(offer, self._bearers.name_for(offer))

    def _is_open(self, offer: Offering) -> bool:
        return self._kits.matters(offer) and not is_hidden(offer) and _most(offer) > 0

    def _limit(self, name: str, more: int) -> bool:
        """Let there be `more` of some figures, and tell whether that raised their limit."""
        count = self._bearers.count(name)
        most = min(count + max(more, 0), FIGURES.most)
        if name in self.sizes and most <= self.sizes[name].most:
            return False
        self.sizes[name] = SizeLimit(profile=name, least=count, most=most)
        return most > count

    def _grow(self, name: str, offer: Offering, more: int, gear: tuple[Gear, ...] = ()) -> None:
        if self._limit(name, more):
            points = round(self._kits.of(offer).points) or None
            self.options.append(Option(gear=gear, bearer=name, becomes=name, points=points))

    def _add_wargear(self, offer: Offering, bearer: str | None) -> None:
        displaced = self._displaced(offer)
        if displaced:
            lost = [gear.name for gear in displaced.gear]
        else:
            lost = _named_as_replaced(offer, self._bearers.wargear(bearer), self._kits)
        refund = displaced.points if displaced else 0
        most = self._bearers.how_many_may_take(offer, bearer, _most(offer))
        sharers = self._bearers.sharing_the_price(offer, bearer) if most is None else 1
        for gear, points in self._versions(offer):
            if gear:
                self._offer(offer, gear, lost, bearer, most, None, (points - refund) / sharers)

    def _add_figure(self, offer: Offering, kit: OfferedKit) -> None:
        """Offer a figure that takes another's place, or else joins the unit."""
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
            versions = [(kit.gear, kit.points)] if is_new and _weapons(kit.gear) else None
            for gear, points in versions or self._versions(offer):
                gained = _without(gear, held)
                lost = _weapons(_without(held, gear)) if _weapons(gear) and sibling else []
                if gained or is_new:
                    becomes = name if is_new else None
                    self._offer(offer, gained, lost, former, most, becomes, points - price)
        else:
            self._grow(name, offer, min(most, FIGURES.most), kit.gear)
        for inner in kit.choice.offers() if is_new else ():
            if not inner.number and self._is_open(inner) and not self._kits.of(inner).profile:
                self._add_wargear(inner, name)

    def _versions(
        self, offer: Offering, depth: int = 1
    ) -> Iterator[tuple[tuple[Gear, ...], float]]:
        """Give the offer as it comes, then with each other weapon that can be chosen inside it."""
        kit = self._kits.of(offer)
        yield kit.gear, kit.points
        for inner in kit.choice.offers() if depth <= _DEEPEST else ():
            if inner.number or not self._is_open(inner) or self._kits.of(inner).profile:
                continue
            old = self._displaced(inner)
            kept = _without(kit.gear, old.gear) if old else kit.gear
            for gear, points in self._versions(inner, depth + 1):
                if _weapons(gear):
                    yield kept + gear, kit.points + points - (old.points if old else 0)

    def _displaced(self, offer: Offering) -> OfferedKit | None:
        """Find what must go to make room for it in a full group."""
        full = next(filter(_is_full, offer.groups()), None)
        picks = [each for each in full.picks() if not bounds(each).least] if full else []
        slots = self._kits.of(offer).slots
        alike = (each for each in picks if slots & self._kits.of(each).slots)
        return self._kits.of(next(alike, picks[-1])) if picks else None

    def _offer(
        self,
        offer: Offering,
        gear: tuple[Gear, ...],
        lost: Sequence[str],
        bearer: str | None,
        most: int | None,
        becomes: str | None,
        points: float,
    ) -> None:
        offer.catalogue.spend(_COST_OF_AN_OPTION)
        # Alternatives share the tightest limit, and of equal ones the outermost.
        tightest = min(reversed(offer.with_groups), key=most_ever)
        shared = tightest if most_ever(tightest) < NO_LIMIT else offer
        by_size = next(filter(None, map(allowance_by_size, offer.with_groups)), None)
        most, per = by_size or (most if most != NO_LIMIT else None, None)
        number = self._choices.setdefault(shared, len(self._choices) + 1)
        self.options.append(
            Option(
                gear=gear, replaces=tuple(lost), bearer=bearer, most=most, per=per,
                becomes=becomes, choice=number, points=max(round(points), 0),
            )
        )  # fmt: skip


def _gist(option: Option) -> object:
    """Give a key that is equal for an option offered twice. Hashing its profiles would be slow."""
    gear = tuple((each.name, each.count) for each in option.gear)
    return gear, option.replaces, option.bearer, option.becomes, option.choice


def _is_full(group: Offering) -> bool:
    """Tell whether a group is full. A minimum with no maximum is a slip for `exactly`."""
    least, most, _ = bounds(group)
    return 0 < (least if most == NO_LIMIT else most) <= group.size


def _most(offer: Offering) -> int:
    return min(map(most_ever, offer.with_groups))


def _replacement_of(offer: Offering) -> Replacement | None:
    """Read what an offer replaces from its own name, or from that of a group that it is in."""
    return next(filter(None, map(replacement_in, offer.labels)), None)


def _named_as_replaced(offer: Offering, held: Sequence[Gear], kits: Kits) -> list[str]:
    replacement = _replacement_of(offer)
    named = [kits.named(each) for each in replacement.replaced] if replacement else []
    keys = {name_key(each.name) for each in named if each}
    lost = [each for each in held if name_key(each.name) in keys]
    if replacement and not replacement.together:
        slots = kits.of(offer).slots
        lost = [each for each in lost if slot_of(each) in slots][:1] or lost[:1]
    return [each.name for each in lost]


def _without(gear: Iterable[Gear], others: Iterable[Gear]) -> tuple[Gear, ...]:
    keys = {(name_key(each.name), each.count) for each in others}
    return tuple(each for each in gear if (name_key(each.name), each.count) not in keys)


def _weapons(gear: Iterable[Gear]) -> list[str]:
    return [each.name for each in gear if slot_of(each) is not Slot.NONE]


# Who may take what


class Bearers:
    """This ties a catalogue's entries to the finished unit's figures, by their profiles' names."""

    def __init__(self, unit: Unit, top: Offering) -> None:
        self._top = top
        self._groups = sorted(unit.groups, key=lambda each: -each.count)
        self._counts: Counter[str] = Counter()
        for group in self._groups:
            self._counts[group.profile.name] += group.count
        self._by_key = {name_key(each): each for each in reversed(self._counts)}
        self.commonest = max(self._counts, key=lambda n: (not names_a_leader(n), self.count(n)))

    def count(self, name: str) -> int:
        return self._counts[name]

    def wargear(self, name: str | None) -> tuple[Gear, ...]:
        """Give what most figures of that name carry."""
        wanted = name or self.commonest
        return next((each.wargear for each in self._groups if each.profile.name == wanted), ())

    def is_figure(self, choice: Offering) -> bool:
        return choice.entry.is_figure or (
            choice.owner is self._top and name_key(model_name(choice.entry.name)) in self._by_key
        )

    def name_of(self, figure: Offering) -> str:
        """Name the figures that an entry stands for."""
        entry = figure.entry
        for name in (model_name(entry.name), *(each.name for each in entry.profiles("model"))):
            if found := self._by_key.get(name_key(name)):
                return found
        return self.named_in(entry.name) or self.commonest

    def named_in(self, words: str) -> str | None:
        return most_alike(words, self._counts)

    def other_size(self, offer: Offering) -> Counter[str]:
        """Count the figures of an entry that is the whole squad at another size, if it is one."""
        counts: Counter[str] = Counter()
        if not self.is_figure(offer):
            for figure in filter(self.is_figure, offer.tree()):
                counts[self.name_of(figure)] += figure.total
        sibling = next((each for group in offer.groups() for each in group.picks()), None)
        is_alternative = sibling is not None and any(map(self.is_figure, sibling.tree()))
        return counts if is_alternative and counts.total() > self._counts.total() else Counter()

    def counted_by(self, additional: Offering) -> str | None:
        """Name the figures that an entry such as `Additional Wardens` adds to."""
        entry = additional.entry
        lines = [name_key(each.name) for each in entry.profiles("model")]
        if lines:
            return next((each for each in self._counts if name_key(each) in lines), None)
        is_figure = entry.kind == "model" or "model" in word_set(entry.name)
        return self.named_in(entry.name) or (self.commonest if is_figure else None)

    def name_for(self, offer: Offering) -> str | None:
        """Name who may take a piece of wargear. `None` is anyone."""
        if figure := self._figure_above(offer):
            return self.name_of(figure)
        if len(self._counts) == 1:
            return self.commonest
        replacement = _replacement_of(offer)
        return self.named_in(replacement.bearer if replacement else " ".join(offer.labels))

    def how_many_may_take(self, offer: Offering, bearer: str | None, most: int) -> int | None:
        """Give how many of the bearers may take an offer. `None` is all of them."""
        if figure := self._figure_above(offer):
            limits = [bounds(each).most_in_unit for each in offer.with_groups]
            is_one_of_many = figure.total < self.count(bearer or "")
            most = min(*limits, figure.total if is_one_of_many else NO_LIMIT)
            return None if most == NO_LIMIT else max(most, 1)
        for_all = is_plural(offer.entry.name) or mentions(" ".join(offer.labels), "whole_squad")
        return None if most == NO_LIMIT or (most == 1 and for_all) else most

    def sharing_the_price(self, offer: Offering, bearer: str | None) -> int:
        """Count who shares a price: an entry for everyone costs it once, unless taken for each."""
        if self._figure_above(offer) or bounds(offer).most > 1:
            return 1
        return max(self.count(bearer) if bearer else self._counts.total(), 1)

    def sibling_of(self, offer: Offering) -> Offering | None:
        """Find the commonest figure in a group whose size it shares."""
        for group in offer.groups():
            figures = [each for each in group.picks() if self.is_figure(each) and not each.apart]
            if figures and (group.entry.may_be_required or bounds(group).most < NO_LIMIT):
                return max(figures, key=lambda each: each.number)
        return None

    def replaced_by(self, offer: Offering, name: str | None) -> str | None:
        """Name whose place an optional figure takes. `None` means that it comes in addition."""
        if sibling := self.sibling_of(offer):
            return self.name_of(sibling)
        if name and self.count(name):
            return name
        labels = " ".join(offer.labels)
        if mentions(labels, "replacement") or mentions(labels, "promotion"):
            return self.name_for(offer) or self.commonest
        holder = self._figure_above(offer) or self._top
        former = self.name_of(holder) if self.is_figure(holder) else None
        is_promotion = former and offer.entry.kind == "upgrade" and self.named_in(name or "")
        return former if is_promotion else None

    def _figure_above(self, offer: Offering) -> Offering | None:
        above = [each for each in offer.lineage() if not each.is_group][1:-1]
        return next((each for each in above if self.is_figure(each)), None)


# What the options imply

_ORDER = (Slot.GUN, Slot.PISTOL, Slot.MELEE)


def implied_weapons(unit: Unit, top: Offering, kits: Kits) -> Iterator[tuple[str, Gear]]:
    """Give each weapon that an option would replace, with the name of its bearers."""
    bearers = Bearers(unit, top)
    full: dict[str, set[Slot]] = {}
    for group in _groups_in(top):
        first = next(group.offers(), None)
        if first is None or group.size:
            continue
        bearer = bearers.name_for(first) or bearers.commonest
        slots = full.setdefault(bearer, set(map(slot_of, bearers.wargear(bearer))))
        can_shoot = Slot.GUN in slots or Slot.PISTOL in slots
        for gear in _named(group, kits) or (() if can_shoot else _free(group, kits)):
            if slot_of(gear) not in (*slots, Slot.NONE, Slot.ONE_SHOT):
                slots.add(slot_of(gear))
                yield bearer, gear


def unowned_guns(unit: Unit, top: Offering, kits: Kits) -> Iterator[tuple[str, Gear]]:
    """Give the squad's rifle, where a leader `may replace his pistol and/or blade` and no more."""
    bearers = Bearers(unit, top)
    squads_own = {name_key(each.name) for each in top.entry.profiles("weapon")}
    swapped: dict[str, set[Slot]] = {}
    for group in _groups_in(top):
        first = next(group.offers(), None)
        if first and (bearer := bearers.name_for(first)) and names_a_leader(bearer):
            swapped.setdefault(bearer, set()).update(map(slot_of, _named(group, kits)))
    for bearer, slots in swapped.items():
        for gear in bearers.wargear(bearer) if slots == {Slot.PISTOL, Slot.MELEE} else ():
            if slot_of(gear) is Slot.GUN and name_key(gear.name) in squads_own:
                yield bearer, gear


def _groups_in(unit: Offering) -> Iterator[Offering]:
    return (each for member in members_of(unit) for each in _groups_under(member))


def _groups_under(choice: Offering) -> Iterator[Offering]:
    for each in choice.taken:
        if each.is_group:
            yield each
            yield from _groups_under(each)


def _named(group: Offering, kits: Kits) -> list[Gear]:
    replacement = replacement_in(group.entry.name)
    names = replacement.replaced if replacement else ()
    return [gear for name in names if (gear := kits.named(name))]


def _free(group: Offering, kits: Kits) -> list[Gear]:
    """Of a short list in which the other weapons have a price, those with none are standard."""
    most = bounds(group).most
    offers = [each for each in group.slots if not each.is_group and not is_hidden(each)]
    if most > len(offers):
        return []
    every = [kits.of(each) for each in offers if kits.matters(each)]
    free = [each for each in every if not each.points and not each.profile]
    if len(free) == len(every):
        return []
    weapons = [gear for each in free for gear in each.gear if slot_of(gear) in _ORDER]
    return sorted(weapons, key=lambda each: _ORDER.index(slot_of(each)))[:most]
