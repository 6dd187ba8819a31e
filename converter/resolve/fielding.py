"""A codex's unit is fielded here as a list asks: at its size, with the models that it names."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from converter.common.diagnostics import Span
from converter.common.limits import FIGURES
from converter.common.names import counted, name_key, stems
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

_JOINT = re.compile(r"(?<=\w)(?: ?[/+] ?| (?:in|on) (?:an? )?)(?=\w)", re.IGNORECASE)
_LONGEST_NAME = 100


@dataclass(frozen=True, slots=True)
class Purchase:
    """An order is a choice of wargear or models, with its names looked up."""

    choice: Choice
    bearer: Phrase | None
    profile: Profile | None
    gains: tuple[Item, ...]
    losses: tuple[Item, ...]
    everyone: bool

    @property
    def span(self) -> Span:
        return self.choice.place.span

    @property
    def lost_names(self) -> tuple[str, ...] | None:
        """Name what it gives up. `None` leaves that to the codex."""
        if self.choice.is_extra and not self.choice.place.text.startswith("+"):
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
        return place is not None and place.line.text[: place.start].rstrip().endswith("+")


@dataclass(slots=True)
class Fielded(Findings):
    """This is a codex's unit while a list changes its models, their number and its points."""

    unit: Unit
    codex_armoury: Armoury
    is_bound: bool = True
    """A codex's limits hold for it. A unit that is typed in the list itself may have none."""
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
        name, rows = phrase.name, self.rows
        profile = find_profile(name, rows, loosely=has_wargear or (phrase.count or 0) > 2)
        if phrase.negated:
            return None
        if profile and (has_wargear or name_key(profile.name) == name_key(name)):
            return profile
        if self.armoury.find(name):
            return None
        leaders = [each for each in rows.values() if is_leader(each)]
        is_one = phrase.count in (None, 1) and len(stems(name)) < 3
        if profile is None and is_one and leaders and names_a_sergeant(name):
            return leaders[0]
        if profile or phrase.quoted or self._short_for(name):
            return profile
        short = (
            r for n, r in rows.items() if shortens(stems(name), stems(n)) or are_initials(name, n)
        )
        return next(short, None)

    def gear_named(self, phrase: Phrase) -> list[Gear]:
        """Give what the unit has or may take that a phrase may mean, the likeliest first."""
        known = self.armoury.find(phrase.label)
        if known and self.has_or_offers(known):
            return [known]
        if phrase.quoted:
            return []
        if known and name_key(known.name) in name_key(phrase.name):
            twin = self.armoury.find(f"twin-linked {phrase.name}")
            return [twin] if twin and self.has_or_offers(twin) else []
        return self._short_for(phrase.name)

    def knows(self, phrase: Phrase) -> bool:
        """Tell whether a phrase starts with one of the unit's rows, or with its wargear."""
        first = self.spelt_out([phrase])[0]
        return bool(self.gear_named(first) or self.row_named(first))

    def _short_for(self, name: str) -> list[Gear]:
        typed = [each for each in name.split() if name_key(each) not in list_words("mounts")]
        letters, words = "".join(typed), stems(" ".join(typed))
        tests: list[Callable[[str], bool]] = [
            lambda each: len(typed) == 1 and are_initials(letters, each),
            lambda each: bool(words) and set(words) <= set(stems(each)),
            lambda each: shortens(words, stems(each)),
            lambda each: are_initials(letters, each, loosely=True),
            lambda each: are_initials(f"TL{letters}", each, loosely=True),
        ]
        found = ([each for each in self.own_gear if test(each.name)] for test in tests)
        return next(filter(None, found), [])

    def spelt_out(self, phrases: Iterable[Phrase]) -> list[Phrase]:
        """Undo the shorthand of `Nob (klaw)`, `fist (Sergeant)`, `TH/SS` and `dual flamers`."""
        return [part for each in phrases for part in self._parts_of(each)]

    def _parts_of(self, phrase: Phrase) -> list[Phrase]:
        name, place, aside = phrase.name, phrase.place, phrase.aside
        if phrase.quoted or self.armoury.find(phrase.label) or name in self.rows:
            return [phrase]
        if aside:
            place = place.part(0, len(re.split(r"[(\[]", place.text)[0]))
            count = aside.count or phrase.count
            outer = replace(phrase, name=aside.item, place=place, count=count, aside=None)
            inner = [e for e in aside.listed if name_key(e.name) not in list_words("mounts")]
            if len(inner) == 1 and self.row_named(inner[0]) and not self.row_named(outer):
                outer, inner = replace(inner[0], link=phrase.link), [outer]
            inner[:1] = [replace(each, link=Link.WITH) for each in inner[:1]]
            return self.spelt_out([outer, *inner])
        in_name, in_place = (_JOINT.search(each[:_LONGEST_NAME]) for each in (name, place.text))
        if in_name and in_place:
            first = replace(
                phrase, name=name[: in_name.start()], place=place.part(0, in_place.start())
            )
            other = Phrase(name[in_name.end() :], place.part(in_place.end()), link=Link.AND)
            return (
                [*self._parts_of(first), *self._parts_of(other)]
                if len(name) < _LONGEST_NAME
                else [phrase]
            )
        word, _, rest = name.partition(" ")
        if rest and name_key(word) in list_words("pairs") and not self._short_for(name):
            return [replace(phrase, name=rest, count=2 * (phrase.count or 1))]
        return [phrase]

    def read_order(self, choice: Choice, phrases: Sequence[Phrase]) -> Purchase:
        """Look up the names of a choice, or of one run of its phrases."""
        first, *rest = phrases
        introduces = bool(rest) and rest[0].link in (Link.WITH, Link.COLON)
        profile = self.row_named(first, has_wargear=introduces)
        if profile is None and first.count and (introduces or not rest) and _is_own(first, self):
            profile = self.rank_and_file()
        bearer = None
        if profile or (introduces and means_any_model(first.name)):
            bearer, phrases = first, rest
        elif self.loadout.models > 1 and _counts_models(phrases):
            bearer, phrases = replace(first, name="models"), [replace(first, count=None), *rest]
        items = read_items(phrases, self.armoury)
        is_lost = [each.phrase.link is Link.INSTEAD or each.phrase.negated for each in items]
        turn = is_lost.index(True) if any(is_lost) else len(items)
        is_exact = choice.is_extra or turn < len(items)
        gains = tuple(self._as_meant(each, is_exact=is_exact) for each in items[:turn])
        losses = tuple(self._as_meant(each, is_lost=True) for each in items[turn:])
        return Purchase(choice, bearer, profile, gains, losses, choice.counting is Counting.EACH)

    def _as_meant(self, item: Item, *, is_exact: bool = False, is_lost: bool = False) -> Item:
        """Take `melta` or `ML` to be the thing of the unit's own entry that it is short for."""
        phrase, is_known = item.phrase, item.gear.kind is not GearKind.UNKNOWN
        meant = [] if is_known and (phrase.tag or is_exact or is_lost) else self.gear_named(phrase)
        if not meant or (is_lost and len(meant) > 1) or meant[0].name == item.gear.name:
            return item
        if len(meant) > 1 or (is_known and not are_initials(phrase.name, meant[0].name)):
            others = [each.name for each in (*meant[1:4], *[item.gear] * is_known)]
            hint = f"write the whole name, or put it in quotes, if it is {' or '.join(others)}"
            message = f"took '{phrase.name}' to be {meant[0].name}"
            self.guess("assumed-wargear", message, phrase.place.span, hint)
        return replace(item, gear=meant[0])


def _is_own(phrase: Phrase, fielded: Fielded) -> bool:
    """Tell whether a phrase calls the unit's models by the unit's own name: `10 Tacticals`."""
    names = (fielded.unit.name, *fielded.unit.aliases)
    is_named = any(shortens(stems(phrase.name), stems(each)) for each in names)
    return is_named and not fielded.armoury.find(phrase.name) and not fielded.gear_named(phrase)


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
