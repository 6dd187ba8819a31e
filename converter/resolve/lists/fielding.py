"""A codex's unit is fielded here as a list asks: at its size, with the models that it names."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from converter.common.diagnostics import Span
from converter.common.limits import FIGURES
from converter.common.names import closest, counted, name_key, stems
from converter.resolve.armoury import Item, read_items
from converter.resolve.findings import Findings
from converter.resolve.loadout import Loadout, Rank, amount
from converter.resolve.names import (
    are_initials,
    find_profile,
    is_leader,
    means_any_model,
    rows_of,
    shortens,
)
from converter.syntax.armoury import Armoury
from converter.syntax.tree import Choice, Counting, Link, Phrase
from converter.syntax.vocabulary import list_words, names_a_sergeant
from converter.wh40k import Gear, GearKind, Option, Profile, SizeLimit, Unit

_PLUS = re.compile(r"(?:\+|^[^:,]*\s(?:and|&|plus))\s*$")
SLIP = 0.84
"""A name that is this much like another may be a slip for it."""


@dataclass(frozen=True, slots=True)
class Purchase:
    """An order is a choice of wargear or models, with its names looked up."""

    choice: Choice
    bearer: Phrase | None
    profile: Profile | None
    gains: tuple[Item, ...]
    losses: tuple[Item, ...]
    everyone: bool
    is_extra: bool = False
    """It is more than the models have, and not a naming of what they do."""
    is_added: bool = False
    """It replaces nothing."""

    @property
    def span(self) -> Span:
        return self.choice.place.span

    @property
    def lost_names(self) -> tuple[str, ...] | None:
        """Name what it gives up. `None` leaves that to the codex."""
        if self.is_added:
            return ()
        names = tuple(each.gear.name for each in self.losses for _ in range(each.phrase.count or 1))
        return names or None

    @property
    def models(self) -> int:
        count = self.bearer.count if self.bearer else None
        return 1 if count is None else count

    @property
    def follows_plus(self) -> bool:
        """Tell the Nob of `Boyz x19 + Nob`, who is not one of the nineteen."""
        place = self.bearer.place if self.bearer and self.profile else None
        return place is not None and bool(_PLUS.search(place.line.text[: place.start]))


@dataclass(slots=True)
class Fielded(Findings):
    """This is a codex's unit while a list changes its models, their number and its points."""

    unit: Unit
    codex_armoury: Armoury
    is_bound: bool = True
    """A codex's limits hold for it. A unit that is typed in the list itself may have none."""
    is_posted: bool = False
    """Its line is written as on a forum, so a name may mean the nearest thing that it may take."""
    loadout: Loadout = field(init=False)
    rows: dict[str, Profile] = field(init=False)
    points: int | None = field(init=False)
    own_gear: list[Gear] = field(init=False)
    """This has one of each thing that the unit may take, and then of each that it has."""
    armoury: Armoury = field(init=False)
    taken: Counter[object] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        unit = self.unit
        self.loadout, self.rows, self.points = Loadout.of(unit.groups), rows_of(unit), unit.points
        gear = [each.but(count=1) if each.count != 1 else each for each in unit.held_or_offered]
        self.armoury = Armoury(gear, parent=self.codex_armoury)
        held = {each.name for each in unit.held}
        self.own_gear = sorted(
            {each.name: each for each in gear}.values(),
            key=lambda each: (each.name in held, each.name.startswith("Twin-linked")),
        )

    # What the codex allows

    @property
    def is_vehicle(self) -> bool:
        return self.unit.groups[0].profile.is_vehicle

    def count(self, name: str) -> int:
        return sum(rank.count for rank in self.loadout.ranks if rank.profile.name == name)

    def limit(self, name: str) -> SizeLimit:
        """A row with no limit of its own is fixed at the number that the codex gives."""
        usual = sum(each.count for each in self.unit.groups if each.profile.name == name)
        fixed = SizeLimit(profile=name, least=usual, most=usual)
        return next((each for each in self.unit.sizes if each.profile == name), fixed)

    def rank_and_file(self) -> Profile:
        """Give the row that grows and shrinks with the unit."""

        def weight(profile: Profile) -> tuple[bool, int, bool]:
            limit = self.limit(profile.name)
            return limit.most > limit.least, limit.most, not is_leader(profile)

        return max((each.profile for each in self.unit.groups), key=weight)

    def size_range(self) -> tuple[int, int]:
        """Give the fewest and the most figures that the codex allows, without optional rows."""
        names = {each.profile.name: each.profile.figures for each in self.unit.groups}
        limits = [(self.limit(name), figures) for name, figures in names.items()]
        return (
            sum(limit.least * figures for limit, figures in limits),
            sum(limit.most * figures for limit, figures in limits),
        )

    def offering(self, gear: Gear) -> list[Option]:
        """Give the options that offer this. A power sword is on offer where a power weapon is."""
        options = [o for o in self.unit.options if o.becomes is None or o.becomes != o.bearer]
        return [each for each in options if amount(each.gear, gear.name)] or [
            each.but(gear=(gear.but(count=each.gear[0].count),))
            for each in options
            if gear.modes and [other.modes for other in each.gear] == [gear.modes]
        ]

    def bearers_of(self, gear: Gear) -> set[str | None]:
        """Name the rows that may take this. `None` is any model."""
        return {each.bearer for each in self.offering(gear)}

    def has_or_offers(self, gear: Gear) -> bool:
        return bool(amount(self.own_gear, gear.name) or self.offering(gear))

    def is_addition(self, profile: Profile) -> bool:
        """Tell a row whose models are added to the unit, as drones are and a Nob is not."""
        return any(e.profile == profile.name for e in self.unit.sizes) or bool(self._extra(profile))

    def promotions(self, profile: Profile) -> list[Option]:
        return [each for each in self.unit.options if each.becomes == profile.name != each.bearer]

    def allows(self, option: Option) -> bool:
        """Tell whether one more model may take the option."""
        if option.most is None:
            return True
        times = self.loadout.figures // option.per if option.per else 1
        return self.taken[option.choice or option] < option.most * times

    def not_allowed(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        hint = hint or "it is used all the same, since Stargrunt does not forbid it"
        self.warn(code, message, span, hint)

    # Its size and its points

    def resize(self, figures: int, span: Span) -> None:
        FIGURES.check(figures, span)
        profile = self.rank_and_file()
        change, odd = divmod(figures - self.loadout.figures, profile.figures)
        if odd:
            change = figures - self.loadout.models
            message = f"took x{figures} as {counted(figures, 'team')} of two figures"
            self.guess("assumed-size", message, span, "count the figures")
        if change > 0:
            self.add(profile, change, span)
        for _ in range(-change):
            ranks = [each for each in self.loadout.ranks if each.count]
            rank = max(ranks, key=lambda each: (each.profile == profile, each.count))
            rank.count -= 1
            self._pay_for(rank.profile, -1, span)
        least, most = self.size_range()
        if self.is_bound and not least <= self.loadout.figures <= most:
            allowed = counted(most, "figure") if least == most else f"{least} to {most} figures"
            hint = f"x{figures} is figures: for that many units, write '{figures} units of' first"
            is_few = 1 < figures < least
            message = f"the codex allows {allowed}"
            self.not_allowed("size-not-allowed", message, span, hint if is_few else None)

    def add(self, profile: Profile, count: int, span: Span) -> None:
        """Add models of a row, with its standard wargear."""
        FIGURES.check(self.loadout.figures + count * profile.figures, span)
        groups, extra = [e for e in self.unit.groups if e.profile == profile], self._extra(profile)
        usual = max(groups or self.unit.groups, key=lambda each: each.count).wargear
        gear = list(extra.gear if extra and extra.gear and not groups else usual)
        self.loadout.ranks.append(Rank(profile, count, gear))
        self.loadout.rejoin(self.loadout.ranks[-1])
        self._pay_for(profile, count, span)

    def pay(self, option: Option) -> None:
        self.taken[option.choice or option] += 1
        if self.points is not None:
            self.points += option.points or 0

    def _extra(self, profile: Profile) -> Option | None:
        extras = (each for each in self.unit.options if each.bearer == each.becomes == profile.name)
        return next(extras, None)

    def _pay_for(self, profile: Profile, count: int, span: Span) -> None:
        if self.points is None:
            return
        extra, groups = self._extra(profile), self.unit.groups
        if extra and extra.points is not None:
            self.points = max(self.points + count * extra.points, 0)
        elif len(groups) == 1 and groups[0].profile == profile and self.unit.points:
            self.points += count * (self.unit.points // groups[0].count)
        else:
            self.points = None
            message = f"the codex gives no price for a {profile.name}, so the points are left out"
            self.remark("points-unknown", message, span, "add them as a choice: '120 points'")

    # What a name means in this unit

    def row_named(self, phrase: Phrase, *, has_wargear: bool = False) -> Profile | None:
        """Give the row that a phrase names, unless it is more likely wargear."""
        name, rows, words = phrase.name, self.rows, stems(phrase.name)
        profile = find_profile(name, rows, loosely=has_wargear or (phrase.count or 0) > 2)
        if phrase.negated:
            return None
        if profile and name_key(profile.name) == name_key(name):
            return profile
        # `PF Sergeant` and `melta Marines` name wargear too.
        own = {word for each in (self.unit.name, *rows) for word in stems(each)}
        if any(self._short_for(e) for e in name.split()[:-1] if name_key(e) not in own):
            return None
        names = (self.unit.name, *self.unit.aliases)
        is_own = phrase.count and any(shortens(words, stems(each)) for each in names)
        usual = self.rank_and_file() if is_own else None  # 10 Tacticals, 5 bikes
        if (known := self.armoury.find(name)) and not (profile and has_wargear):
            return usual if known.kind is GearKind.EQUIPMENT and not self.offering(known) else None
        leaders = [each for each in rows.values() if is_leader(each)]
        is_one = phrase.count in (None, 1) and len(words) < 3
        is_last = words and (names_a_sergeant(words[-1]) or not self._short_for(name.split()[-1]))
        if profile is None and is_one and leaders and names_a_sergeant(name) and is_last:
            return leaders[0]
        if profile or phrase.quoted or self._short_for(name):
            return profile
        short = (r for n, r in rows.items() if shortens(words, stems(n)) or are_initials(name, n))
        return next(short, usual)

    def gear_named(self, phrase: Phrase) -> list[Gear]:
        """Give what the unit has or may take that a phrase may mean, the likeliest first."""
        known = self.armoury.find(phrase.label)
        if known and self.has_or_offers(known):
            return [known]
        if phrase.quoted:
            return []
        if known and not phrase.name.isupper():
            # A posted `venom cannon` is the heavy one, if the unit may have no other.
            twin = self.armoury.find(f"twin-linked {phrase.name}")
            akin = [
                e for e in self.own_gear if f" {e.name.lower()}".endswith(f" {known.name.lower()}")
            ]
            if twin and self.has_or_offers(twin):
                return [twin]
            if name_key(known.name) in name_key(phrase.name):
                return akin if self.is_posted else []
        found = self._short_for(phrase.name)
        return found or [
            e for e in self.own_gear if known and e.name.lower().endswith(f" {known.name.lower()}")
        ]

    def _short_for(self, name: str) -> list[Gear]:
        meant = _names_shortened_to(name, tuple(each.name for each in self.own_gear))
        return [each for each in self.own_gear if each.name in meant]

    def read_order(self, choice: Choice, phrases: Sequence[Phrase]) -> Purchase:
        """Look up the names of a choice, or of one run of its phrases."""
        first, *rest = phrases
        introduces = bool(rest) and rest[0].link in (Link.WITH, Link.COLON)
        profile = self.row_named(first, has_wargear=introduces)
        bearer = None
        if profile or (introduces and means_any_model(first.name)):
            bearer, phrases = first, rest
        elif self.loadout.models > 1 and _counts_models(phrases):
            bearer, phrases = replace(first, name="models"), [replace(first, count=None), *rest]
        items = read_items(phrases, self.armoury)
        is_lost = [each.phrase.link is Link.INSTEAD or each.phrase.negated for each in items]
        turn = is_lost.index(True) if any(is_lost) else len(items)
        is_exact = (choice.is_extra and not self.is_posted) or turn < len(items)
        gains = tuple(self._as_meant(each, is_exact=is_exact) for each in items[:turn])
        losses = tuple(self._as_meant(each, is_lost=True) for each in items[turn:])
        options = [option for each in gains for option in self.offering(each.gear)]
        # A poster's `2 extra claws` take the place of guns, if the codex has no other way.
        is_swap = self.is_posted and bool(options) and all(each.replaces for each in options)
        is_extra = choice.is_extra and not choice.place.text.startswith("+")
        everyone, is_added = choice.counting is Counting.EACH, is_extra and not is_swap
        return Purchase(choice, bearer, profile, gains, losses, everyone, is_extra, is_added)

    def _as_meant(self, item: Item, *, is_exact: bool = False, is_lost: bool = False) -> Item:
        """Take `melta` or `ML` to be the thing of the unit's own entry that it is short for."""
        phrase, is_known = item.phrase, item.gear.kind is not GearKind.UNKNOWN
        meant = [] if is_known and (phrase.tag or is_exact or is_lost) else self.gear_named(phrase)
        if is_slip := self.is_posted and not (meant or is_known or phrase.quoted):
            near = closest(phrase.name, [each.name for each in self.own_gear], SLIP)
            meant = [each for each in self.own_gear if each.name == near]
        if not meant or (is_lost and len(meant) > 1) or meant[0].name == item.gear.name:
            return item
        gear, others = meant[0], meant[1:4]
        if phrase.count == 2 and gear.name.startswith("Dual "):  # Exarch with 2 catapults
            return Item(replace(phrase, name=gear.name, count=None), gear)
        is_other = is_known and not are_initials(phrase.name, gear.name)
        if self.is_posted:
            # A poster names what was bought, and leaves out the words that go without saying.
            others = [e for e in others if self.offering(e) and not e.name.startswith("Twin")]
            others = [each for each in others if each.modes or not gear.modes]
            is_other &= " " in phrase.name and gear.name.startswith("Heavy")
        if others or is_other or is_slip:
            names = " or ".join(each.name for each in (*others, *[item.gear] * is_other))
            hint = f"write the whole name, or put it in quotes, if it is {names or 'another'}"
            message = f"took '{phrase.name}' to be {gear.name}"
            self.guess("assumed-wargear", message, phrase.place.span, hint)
        return replace(item, gear=gear)


@lru_cache(maxsize=16384)
def _names_shortened_to(short: str, names: tuple[str, ...]) -> list[str]:
    """Give the names that some words are short for, in the surest way that fits any."""
    typed = [each for each in short.split() if name_key(each) not in list_words("mounts")]
    letters, words = "".join(typed), stems(" ".join(typed))
    # Without a vowel, `bp` is as surely initials as `BP`.
    is_as_typed = set(letters) & set("aeiouy") or letters[:-1].isupper()
    capitals = letters if is_as_typed else letters.upper()
    tests: list[Callable[[str], bool]] = [
        lambda each: len(typed) == 1 and are_initials(letters, each),
        lambda each: stems(each)[-len(words) :] == words,
        lambda each: set(words) <= set(stems(each)),
        lambda each: shortens(words, stems(each)),
        lambda each: are_initials(capitals, each, loosely=True),
        lambda each: are_initials(f"TL{capitals}", each, loosely=True),
        lambda each: len(letters) > 4 and name_key(each).endswith("".join(words)),
    ]
    return next(filter(None, (list(filter(test, names)) for test in tests)), []) if words else []


def _counts_models(phrases: Sequence[Phrase]) -> bool:
    """Tell whether the first count is of models, as in `3 thunder hammers and storm shields`."""
    first, *rest = phrases
    shared = [
        each.link is Link.AND
        and each.count is None
        and (each.name[-1:] == "s" or each.place.line.text[: each.place.start].endswith("/"))
        for each in rest
    ]
    return bool(first.count and shared) and all(shared)
