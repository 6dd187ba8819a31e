"""Players' shorthand is spelt out here, and a line's choices are sorted by whom they are for.

Only a unit's entry can tell that `nob pk bp trukk` is a model, two pieces of wargear and a vehicle.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from converter.common.diagnostics import Diagnostic
from converter.common.names import closest, fold, name_key, stems
from converter.resolve.armoury import Item, read_items, unknown_weapons
from converter.resolve.lists.codexes import FoundUnit, Library, Nickname, in_full
from converter.resolve.lists.fielding import Fielded
from converter.resolve.lists.purchases import Purchase
from converter.resolve.loadout import amount
from converter.resolve.names import are_initials, find_profile, is_leader, means_any_model, shortens
from converter.syntax.armoury import Armoury
from converter.syntax.choices import divided, name_in, read_choices
from converter.syntax.text import Fragment
from converter.syntax.tree import Change, Choice, Counting, Grant, Link, ListedUnit, Phrase, Tie
from converter.syntax.vocabulary import list_words, load_words, names_a_sergeant
from converter.wh40k import Gear, GearKind, Profile, Unit
from converter.wh40k.traits import Slot, slot_of

SLIP = 0.84
"""A name that is this much like another may be a slip for it."""
_LONGEST_NAME = 400
_MOST_WORDS = 4
_CHATTER_WORDS = 3


def is_chatter(text: str) -> bool:
    """Tell whether text has a word that a poster's talk has, and no name does."""
    return not list_words("chatter").isdisjoint(map(name_key, fold(text[:400]).split()))


class FieldedLine(Fielded):
    """This is a fielded unit that knows what the words on its line mean."""

    def __init__(self, found: FoundUnit, library: Library, is_posted: bool = False) -> None:
        # A weapon table in the list stands before the codex's own.
        typed = Armoury.joined(e.armoury.alone() for e in library.codexes if e.is_typed_in_list)
        unit, is_typed = found.unit, found.codex.is_typed_in_list
        if not is_typed and typed.names():
            unit = _with_profiles(unit, typed)
        is_bound = not is_typed or bool(unit.sizes or unit.options)
        super().__init__(unit, is_bound=is_bound, is_posted=is_posted)
        self.found, self._library, self._applied = found, library, set[Nickname]()
        behind = Armoury.joined([typed, found.codex.armoury, _older_equipment()])
        own = (each if each.count == 1 else each.but(count=1) for each in unit.held_or_offered)
        self.armoury = Armoury(own, parent=behind)

    def other(self, name: str) -> "FieldedLine":
        """Give the same for another unit, such as its transport."""
        return FieldedLine(self._library.matches(name)[0], self._library, self.is_posted)

    # Its rows and its wargear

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
        usual = self.trooper if is_own else None  # 10 Tacticals, 5 bikes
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
        is_casual = self.is_posted or any(each.name.isupper() for each in phrases)
        is_exact = (choice.is_extra and not is_casual) or turn < len(items)
        gains = tuple(self._as_meant(each, is_exact=is_exact) for each in items[:turn])
        losses = tuple(self._as_meant(each, is_lost=True) for each in items[turn:])
        self.diagnostics += unknown_weapons(gains, self.armoury)
        options = [option for each in gains for option in self.offering(each.gear)]
        # A poster's `2 extra claws` take the place of guns, if the codex has no other way.
        is_swap = is_casual and bool(options) and all(each.replaces for each in options)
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

    # Nicknames, other units and shorthand

    def choices_for(self, nickname: Nickname, place: Fragment, line: ListedUnit) -> list[Choice]:
        """Give what a nickname stands for, less what the line says already."""
        if nickname in self._applied:  # Pedro Kantor
            return []
        self._applied.add(nickname)
        if nickname.is_character:
            message = f"the codex lacks {place.text}: a usual stat line stands in"
            hint = "for the character's own, type the datasheet below a line 'Datasheets:'"
            self.guess("stand-in", message, place.span, hint)
            self.is_bound = False
        said = self._gear_in(each for each in line.choices if each.place != place)
        choices = read_choices(place.reworded(nickname.choices))
        return [e for e in choices if not (self._gear_in([e]) and said >= self._gear_in([e]))]

    def _gear_in(self, choices: Iterable[Choice]) -> set[str]:
        phrases = self.spelt_out(phrase for each in choices for phrase in each.phrases)
        return {gear.name for each in phrases for gear in self.gear_named(each)[:1]}

    def knows(self, phrase: Phrase) -> bool:
        """Tell whether a phrase starts with one of the unit's rows, or with its wargear."""
        return self._is_own(self.spelt_out([phrase])[0])

    def is_known(self, phrase: Phrase) -> bool:
        """Tell whether a phrase that is spelt out is the unit's own, or a transport for it."""
        if self._is_own(phrase):
            return True
        return self.is_unit(phrase) and bool(self._library.matches(phrase.name)[0].unit.capacity)

    def _is_own(self, phrase: Phrase) -> bool:
        return bool(self.gear_named(phrase) or self.row_named(phrase) or self.nickname(phrase))

    def nickname(self, phrase: Phrase) -> Nickname | None:
        """Give the load-out or character that a phrase names, if it is one for this unit."""
        nickname = self.found.codex.nicknames.get(name_key(phrase.name))
        if not nickname or phrase.quoted or self.row_named(phrase):
            return None
        if self.gear_named(phrase) and (phrase.count or self.armoury.find(phrase.name)):
            return None
        if any(e.unit.name == self.unit.name for e in self._library.relatives(nickname.unit)):
            return nickname
        choices = read_choices(phrase.place.reworded(nickname.choices))
        parts = [part for each in choices for part in each.phrases]
        fits = all(self.gear_named(each) or self.row_named(each) for each in parts)
        is_for_any = not nickname.unit or (parts and not nickname.is_character)
        return nickname if is_for_any and (fits or nickname.is_character) else None

    def is_wargear(self, phrase: Phrase) -> bool:
        library = self._library
        known = self.armoury.find(phrase.name) and not library.has_whole(phrase.name)
        is_ride = any(each.unit.capacity for each in library.matches(phrase.name))
        return bool(known or (self.gear_named(phrase) and not is_ride))

    def is_unit(self, phrase: Phrase) -> bool:
        """Tell another unit: a transport, or any that has its whole name or a count and a price."""
        found = [] if phrase.quoted or phrase.negated else self._library.matches(phrase.name)
        if not found or self.armoury.find(phrase.name) or self.gear_named(phrase):
            return False
        if self._is_own(phrase) or found[0].unit.name == self.unit.name:
            return False
        is_ride = found[0].unit.capacity and not self.unit.capacity
        is_priced = (phrase.count and phrase.points) or phrase.name[2:].isupper()  # 3 Wraiths (105)
        return bool(is_ride or is_priced or self._library.has_whole(phrase.name))

    def spelt_out(self, phrases: Iterable[Phrase]) -> list[Phrase]:
        """Undo the shorthand of `Nob (klaw)`, `PF sarge`, `TH/SS`, `melta ML` or `dual flamer`."""
        parts = [part for each in phrases for part in self._parts_of(each)]
        if len(parts) < 2 or parts[-2].count or parts[-1].link is Link.AND:
            return parts
        # `fist (Sergeant)`, `fist for the Sergeant` and `PF sarge` name the bearer last.
        thing, last = parts[-2:]
        row, gear = self.row_named(last), self.gear_named(thing)
        if row and gear and (last.link is not Link.COMMA or row.name in self.bearers_of(gear[0])):
            parts[-2:] = replace(last, link=thing.link), replace(thing, link=Link.WITH)
        return parts

    def _parts_of(self, phrase: Phrase) -> list[Phrase]:
        is_plain = phrase.quoted or phrase.name in self.rows or means_any_model(phrase.name)
        if is_plain or len(phrase.name) > _LONGEST_NAME:
            return [phrase]
        whole = self._in_full(phrase)
        if self.armoury.find(whole.label) or self.nickname(whole):
            return [whole]
        parts = [e for e in divided(phrase) if name_key(e.name) not in list_words("mounts")]
        if [each.name for each in parts] in ([phrase.name], []):
            return [whole] if self.is_known(whole) else self._split_into_words(phrase)
        return self.spelt_out(parts)

    def _in_full(self, phrase: Phrase) -> Phrase:
        """Give the name that the unit knows, for `plas` or `dual flamers`."""
        first, _, rest = phrase.name.partition(" ")
        one = replace(phrase, name=rest, place=name_in(phrase).part(len(first)))
        meant = self.gear_named(phrase)
        is_twin = fold(first) == "twin" and any(
            slot_of(each) is Slot.MELEE for each in self.gear_named(one)[:1]
        )
        if rest and (is_twin or (name_key(first) in list_words("pairs") and not meant)):
            return self._in_full(replace(one, count=2 * (phrase.count or 1)))
        is_known = self.armoury.find(phrase.label)
        full = replace(phrase, name=in_full(phrase.name))
        if is_known or full.name == phrase.name:
            return phrase
        return full if self.is_known(full) or self.armoury.find(full.name) else phrase

    def _split_into_words(self, phrase: Phrase) -> list[Phrase]:
        """Divide `champ fist rhino` into the longest runs of words that mean something."""
        text, parts, known = name_in(phrase), list[Phrase](), list[bool]()
        words = [text.part(*each.span()) for each in re.finditer(r"\S+", text.text)]
        while words:
            for size in range(min(len(words), _MOST_WORDS), 0, -1):
                place = words[0].through(words[size - 1])
                part = Phrase(place.text, place, link=Link.COMMA)
                part = self._in_full(
                    part if parts else replace(phrase, name=place.text, place=place)
                )
                is_adjective = words[1:] and name_key(place.text) in list_words("adjectives")
                if is_known := self.is_known(part) and not is_adjective:
                    break
            words = words[size:]
            if not is_known and known[-1:] == [False]:
                place = parts[-1].place.through(place)
                parts[-1] = replace(parts[-1], name=place.text, place=place)
            else:
                parts.append(part)
                known.append(is_known)
        return parts if all(known) or sum(known) > 1 else [phrase]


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


@cache
def _older_equipment() -> Armoury:
    names = load_words("list-words")["older_equipment"]
    return Armoury(Gear(name=each, kind=GearKind.EQUIPMENT) for each in names)


def _with_profiles(unit: Unit, typed: Armoury) -> Unit:
    def profiled(gear: tuple[Gear, ...]) -> tuple[Gear, ...]:
        found = ((each, typed.find(each.name)) for each in gear)
        return tuple(new.but(count=old.count) if new else old for old, new in found)

    return unit.but(
        groups=tuple(each.but(wargear=profiled(each.wargear)) for each in unit.groups),
        options=tuple(each.but(gear=profiled(each.gear)) for each in unit.options),
    )


@dataclass(slots=True)
class SortedChoices:
    """This sorts a line's choices into purchases for its unit, ties, and other units."""

    line: ListedUnit
    fielded: FieldedLine
    orders: list[Purchase] = field(default_factory=list)
    ties: dict[Tie, Phrase] = field(default_factory=dict)
    others: list[ListedUnit] = field(default_factory=list)
    """These are the units among its choices, such as its transport, each with its own."""
    copies: int = 1
    """A number after its transport is for the two together."""

    def add(self, choice: Choice) -> None:
        fielded = self.fielded
        if nickname := fielded.nickname(Phrase(choice.place.text, choice.place)):
            return self._add_nickname(nickname, choice.place)
        phrases = fielded.spelt_out(choice.phrases)
        is_unread = isinstance(choice.says, Diagnostic) or (phrases and not choice.tie)
        is_talk = choice.place.text.count(" ") >= _CHATTER_WORDS and is_chatter(choice.place.text)
        if is_unread and is_talk and not any(map(fielded.is_known, phrases[:1])):
            hint = "start a remark with #, or put a name in quotes"
            return fielded.warn("unused-line", "took this to be a remark", choice.place.span, hint)
        if isinstance(choice.says, Diagnostic):
            fielded.diagnostics.append(choice.says)
        # Army Builder lists a unit's own rules among its wargear, and `no sponsons` is no change.
        idle = {name_key(each) for each in (*fielded.unit.special_rules, *fielded.unit.types)}
        idle |= {"", *list_words("nothing")}
        idle |= list_words("mounts") if any(each.negated for each in phrases) else set()
        phrases = [
            e for e in phrases if e.quoted or name_key(e.name) not in idle or fielded.is_known(e)
        ]
        if not phrases:
            return None
        first, last = choice.phrases[0], phrases[-1]
        if last.each and last.count and fielded.is_posted and fielded.is_unit(last):
            self.copies, phrases[-1] = last.count, replace(last, count=None)  # Vets in Chimera x3
        is_worn = not first.tag and fielded.is_wargear(phrases[0])
        is_fitted = phrases[1:] and fielded.is_unit(phrases[0])
        if choice.tie and not (choice.tie is Tie.RIDES_IN and (is_worn or is_fitted)):
            whole = first.place.through(choice.phrases[-1].place).text
            self.ties[choice.tie] = replace(first, name=whole) if choice.phrases[1:] else first
            return None
        for run in self._runs(choice, phrases):
            self._add_run(choice, run)
        return None

    def _add_nickname(self, nickname: Nickname, place: Fragment) -> None:
        for each in self.fielded.choices_for(nickname, place, self.line):
            self.add(each)

    def _add_run(self, choice: Choice, run: list[Phrase]) -> None:
        head = run[0]
        if nickname := self.fielded.nickname(head):
            self._add_nickname(nickname, head.place)
        elif self.fielded.is_unit(head) or self._is_namesake(choice, head):
            if not (head.count or head.points or self.fielded.is_known(head)):
                message, hint = f"took '{head.name}' to be a unit too", "give it a line of its own"
                self.fielded.guess("assumed-unit", message, head.place.span, hint)
            name = replace(head, count=head.count if (head.count or 0) > 1 else None)
            other = ListedUnit(name.place, name, formation=self.line.formation)
            other.is_loose = other.is_posted = True
            other.choices += [_grant(choice, run[1:])] if run[1:] else []
            # The Trukk of `Trukk Boyz` is the one that the line goes on to describe.
            self.others = [e for e in self.others if not self._is_implied(e, head)] + [other]
        elif self.others and self._is_for_the_other(head, choice):
            self.others[-1].choices.append(_grant(choice, run))
        else:
            self.orders.append(self.fielded.read_order(choice, run))

    def _is_implied(self, other: ListedUnit, again: Phrase) -> bool:
        is_in_name = other.place.start < self.line.name.place.end and not other.choices
        return is_in_name and name_key(other.name.name) == name_key(again.name)

    def _is_namesake(self, choice: Choice, phrase: Phrase) -> bool:
        """Tell the second unit of `10 Warriors (130), 10 Warriors (130)`."""
        name = self.line.name
        is_beside = choice.place.line == name.place.line and name.count and phrase.count
        return bool(is_beside and phrase.points and name_key(phrase.name) == name_key(name.name))

    def _runs(self, choice: Choice, phrases: list[Phrase]) -> Iterator[list[Phrase]]:
        """Divide `flamer and Sergeant with fist and Rhino` where a model or a unit is named."""
        is_swap = any(each.link is Link.INSTEAD for each in phrases)
        is_for_each = choice.counting is Counting.EACH or means_any_model(phrases[0].name)
        is_shared = self.fielded.unit.models > 1 and not (is_swap or is_for_each)
        start = 0
        for at, each in enumerate(phrases[1:], 1):
            if each.link is not Link.INSTEAD and self._stands_apart(
                each, phrases[start], is_shared
            ):
                yield phrases[start:at]
                start = at
        yield phrases[start:]

    def _stands_apart(self, phrase: Phrase, head: Phrase, is_shared: bool) -> bool:
        """Tell whether a phrase is no part of the run that starts with `head`."""
        fielded = self.fielded
        if fielded.is_unit(head):
            is_theirs = fielded.other(head.name).knows(phrase)
            return phrase.link is not Link.WITH and fielded.is_known(phrase) and not is_theirs
        is_row = fielded.row_named(phrase) and not fielded.is_wargear(phrase)
        is_model = is_row or (phrase.count and means_any_model(phrase.name))
        if is_model or fielded.is_unit(phrase) or any(map(fielded.nickname, (head, phrase))):
            return True
        row = fielded.row_named(head, has_wargear=True)
        if row is None:
            is_listed = phrase.link is Link.COMMA and not means_any_model(head.name)
            return is_listed or bool(phrase.count and is_shared)
        gear, is_several = fielded.gear_named(phrase)[:1], (phrase.count or 0) > 1
        bearers = {bearer for each in gear for bearer in fielded.bearers_of(each)}
        is_kept = gear and any(
            amount(e.wargear, gear[0].name) for e in fielded.unit.groups if e.profile == row
        )
        if bearers and bearers.isdisjoint((None, row.name)) and not is_kept:
            return is_several or (fielded.is_posted and phrase.link is not Link.WITH)
        # In `9 Marines (flamer; boltgun x8)` the wargear is the squad's, and not each model's.
        limits = [e.most or 0 for each in gear for e in fielded.offering(each)]
        is_scarce = bool(limits) and all(0 < each < (head.count or 1) - 1 for each in limits)
        return fielded.is_posted and (head.count or 1) > 1 and (is_scarce or phrase.each)

    def _is_for_the_other(self, phrase: Phrase, choice: Choice) -> bool:
        """Tell whether wargear that follows a transport is the transport's."""
        fielded, line = self.fielded, self.others[-1]
        other = self.fielded.other(line.name.name)
        if not other.knows(phrase):
            return False
        if not self.fielded.knows(phrase):
            return True
        is_mounted = not list_words("mounts").isdisjoint(fold(phrase.name).split()[:1])
        is_theirs = bool(line.choices) or is_mounted
        if not is_mounted:
            owner = other.unit if is_theirs else fielded.unit
            message = f"took '{phrase.name}' to be for the {owner.name}"
            hint = "give a transport's wargear in brackets after it, and the unit's before it"
            fielded.guess("assumed-wargear", message, choice.place.span, hint)
        return is_theirs


def _grant(choice: Choice, phrases: list[Phrase]) -> Choice:
    # A price at the end of a line is that of the line's own unit.
    gains = tuple(replace(each, points=None) for each in phrases)
    return Choice(choice.place, Grant((Change(gains),)), is_extra=choice.is_extra)
