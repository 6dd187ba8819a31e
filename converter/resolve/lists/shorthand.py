"""Players' shorthand is spelt out here, and a line's choices are sorted by whom they are for.

Only a unit's entry can tell that `nob pk bp trukk` is a model, two pieces of wargear and a vehicle.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache

from converter.common.diagnostics import Diagnostic
from converter.common.names import fold, name_key
from converter.resolve.lists.codexes import FoundUnit, Library, Nickname, in_full
from converter.resolve.lists.fielding import Fielded, Purchase
from converter.resolve.loadout import amount
from converter.resolve.names import means_any_model
from converter.syntax.armoury import Armoury
from converter.syntax.choices import divided, name_in, read_choices
from converter.syntax.text import Fragment
from converter.syntax.tree import Change, Choice, Counting, Grant, Link, ListedUnit, Phrase, Tie
from converter.syntax.vocabulary import list_words, load_words
from converter.wh40k import Gear, GearKind, Unit
from converter.wh40k.traits import Slot, slot_of

_LONGEST_NAME = 400
_MOST_WORDS = 4
_CHATTER_WORDS = 3


def is_chatter(text: str) -> bool:
    """Tell whether text has a word that a poster's talk has, and no name does."""
    return not list_words("chatter").isdisjoint(map(name_key, fold(text[:400]).split()))


class Shorthand:
    """This knows what words mean on the line of one unit, which it starts to field."""

    def __init__(self, found: FoundUnit, library: Library, is_posted: bool = False) -> None:
        self._codex, self._library, self._applied = found.codex, library, set[Nickname]()
        # A weapon table in the list stands before the codex's own.
        typed = Armoury.joined(e.armoury.alone() for e in library.codexes if e.is_typed_in_list)
        unit, is_typed = found.unit, found.codex.is_typed_in_list
        if not is_typed and typed.names():
            unit = _with_profiles(unit, typed)
        is_bound = not is_typed or bool(unit.sizes or unit.options)
        self.fielded = Fielded(
            unit,
            Armoury.joined([typed, found.codex.armoury, _older_equipment()]),
            is_bound,
            is_posted,
        )

    def other(self, name: str) -> "Shorthand":
        """Give the same for another unit, such as its transport."""
        return Shorthand(self._library.matches(name)[0], self._library, self.fielded.is_posted)

    def choices_for(self, nickname: Nickname, place: Fragment, line: ListedUnit) -> list[Choice]:
        """Give what a nickname stands for, less what the line says already."""
        fielded = self.fielded
        if nickname in self._applied:  # Pedro Kantor
            return []
        self._applied.add(nickname)
        if nickname.is_character:
            message = f"the codex lacks {place.text}: a usual stat line stands in"
            hint = "for the character's own, type the datasheet below a line 'Datasheets:'"
            fielded.guess("stand-in", message, place.span, hint)
            fielded.is_bound = False
        said = self._gear_in(each for each in line.choices if each.place != place)
        choices = read_choices(place.reworded(nickname.choices))
        return [e for e in choices if not (self._gear_in([e]) and said >= self._gear_in([e]))]

    def _gear_in(self, choices: Iterable[Choice]) -> set[str]:
        phrases = self.spelt_out(phrase for each in choices for phrase in each.phrases)
        return {gear.name for each in phrases for gear in self.fielded.gear_named(each)[:1]}

    def knows(self, phrase: Phrase) -> bool:
        """Tell whether a phrase starts with one of the unit's rows, or with its wargear."""
        return self._is_own(self.spelt_out([phrase])[0])

    def is_known(self, phrase: Phrase) -> bool:
        """Tell whether a phrase that is spelt out is the unit's own, or a transport for it."""
        if self._is_own(phrase):
            return True
        return self.is_unit(phrase) and bool(self._library.matches(phrase.name)[0].unit.capacity)

    def _is_own(self, phrase: Phrase) -> bool:
        fielded = self.fielded
        return bool(
            fielded.gear_named(phrase) or fielded.row_named(phrase) or self.nickname(phrase)
        )

    def nickname(self, phrase: Phrase) -> Nickname | None:
        """Give the load-out or character that a phrase names, if it is one for this unit."""
        fielded, nickname = self.fielded, self._codex.nicknames.get(name_key(phrase.name))
        if not nickname or phrase.quoted or fielded.row_named(phrase):
            return None
        if fielded.gear_named(phrase) and (phrase.count or fielded.armoury.find(phrase.name)):
            return None
        if any(e.unit.name == fielded.unit.name for e in self._library.relatives(nickname.unit)):
            return nickname
        choices = read_choices(phrase.place.reworded(nickname.choices))
        parts = [part for each in choices for part in each.phrases]
        fits = all(fielded.gear_named(each) or fielded.row_named(each) for each in parts)
        is_for_any = not nickname.unit or (parts and not nickname.is_character)
        return nickname if is_for_any and (fits or nickname.is_character) else None

    def is_wargear(self, phrase: Phrase) -> bool:
        library = self._library
        known = self.fielded.armoury.find(phrase.name) and not library.has_whole(phrase.name)
        is_ride = any(each.unit.capacity for each in library.matches(phrase.name))
        return bool(known or (self.fielded.gear_named(phrase) and not is_ride))

    def is_unit(self, phrase: Phrase) -> bool:
        """Tell another unit: a transport, or any that has its whole name or a count and a price."""
        fielded = self.fielded
        found = [] if phrase.quoted or phrase.negated else self._library.matches(phrase.name)
        if not found or fielded.armoury.find(phrase.name) or fielded.gear_named(phrase):
            return False
        if self._is_own(phrase) or found[0].unit.name == fielded.unit.name:
            return False
        is_ride = found[0].unit.capacity and not fielded.unit.capacity
        is_priced = (phrase.count and phrase.points) or phrase.name[2:].isupper()  # 3 Wraiths (105)
        return bool(is_ride or is_priced or self._library.has_whole(phrase.name))

    def spelt_out(self, phrases: Iterable[Phrase]) -> list[Phrase]:
        """Undo the shorthand of `Nob (klaw)`, `PF sarge`, `TH/SS`, `melta ML` or `dual flamer`."""
        fielded, parts = self.fielded, [part for each in phrases for part in self._parts_of(each)]
        if len(parts) < 2 or parts[-2].count or parts[-1].link is Link.AND:
            return parts
        # `fist (Sergeant)`, `fist for the Sergeant` and `PF sarge` name the bearer last.
        thing, last = parts[-2:]
        row, gear = fielded.row_named(last), fielded.gear_named(thing)
        if (
            row
            and gear
            and (last.link is not Link.COMMA or row.name in fielded.bearers_of(gear[0]))
        ):
            parts[-2:] = replace(last, link=thing.link), replace(thing, link=Link.WITH)
        return parts

    def _parts_of(self, phrase: Phrase) -> list[Phrase]:
        fielded = self.fielded
        is_plain = phrase.quoted or phrase.name in fielded.rows or means_any_model(phrase.name)
        if is_plain or len(phrase.name) > _LONGEST_NAME:
            return [phrase]
        whole = self._in_full(phrase)
        if fielded.armoury.find(whole.label) or self.nickname(whole):
            return [whole]
        parts = [e for e in divided(phrase) if name_key(e.name) not in list_words("mounts")]
        if [each.name for each in parts] in ([phrase.name], []):
            return [whole] if self.is_known(whole) else self._split_into_words(phrase)
        return self.spelt_out(parts)

    def _in_full(self, phrase: Phrase) -> Phrase:
        """Give the name that the unit knows, for `plas` or `dual flamers`."""
        fielded = self.fielded
        first, _, rest = phrase.name.partition(" ")
        one = replace(phrase, name=rest, place=name_in(phrase).part(len(first)))
        meant = fielded.gear_named(phrase)
        is_twin = fold(first) == "twin" and any(
            slot_of(each) is Slot.MELEE for each in fielded.gear_named(one)[:1]
        )
        if rest and (is_twin or (name_key(first) in list_words("pairs") and not meant)):
            return self._in_full(replace(one, count=2 * (phrase.count or 1)))
        is_known = fielded.armoury.find(phrase.label)
        full = replace(phrase, name=in_full(phrase.name))
        if is_known or full.name == phrase.name:
            return phrase
        return full if self.is_known(full) or fielded.armoury.find(full.name) else phrase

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
    shorthand: Shorthand
    orders: list[Purchase] = field(default_factory=list)
    ties: dict[Tie, Phrase] = field(default_factory=dict)
    others: list[ListedUnit] = field(default_factory=list)
    """These are the units among its choices, such as its transport, each with its own."""
    copies: int = 1
    """A number after its transport is for the two together."""

    def add(self, choice: Choice) -> None:
        shorthand, fielded = self.shorthand, self.shorthand.fielded
        if nickname := shorthand.nickname(Phrase(choice.place.text, choice.place)):
            return self._add_nickname(nickname, choice.place)
        phrases = shorthand.spelt_out(choice.phrases)
        is_unread = isinstance(choice.says, Diagnostic) or (phrases and not choice.tie)
        is_talk = choice.place.text.count(" ") >= _CHATTER_WORDS and is_chatter(choice.place.text)
        if is_unread and is_talk and not any(map(shorthand.is_known, phrases[:1])):
            hint = "start a remark with #, or put a name in quotes"
            return fielded.warn("unused-line", "took this to be a remark", choice.place.span, hint)
        if isinstance(choice.says, Diagnostic):
            fielded.diagnostics.append(choice.says)
        # Army Builder lists a unit's own rules among its wargear, and `no sponsons` is no change.
        idle = {name_key(each) for each in (*fielded.unit.special_rules, *fielded.unit.types)}
        idle |= {"", *list_words("nothing")}
        idle |= list_words("mounts") if any(each.negated for each in phrases) else set()
        phrases = [
            e for e in phrases if e.quoted or name_key(e.name) not in idle or shorthand.is_known(e)
        ]
        if not phrases:
            return None
        first, last = choice.phrases[0], phrases[-1]
        if last.each and last.count and fielded.is_posted and shorthand.is_unit(last):
            self.copies, phrases[-1] = last.count, replace(last, count=None)  # Vets in Chimera x3
        is_worn = not first.tag and shorthand.is_wargear(phrases[0])
        is_fitted = phrases[1:] and shorthand.is_unit(phrases[0])
        if choice.tie and not (choice.tie is Tie.RIDES_IN and (is_worn or is_fitted)):
            whole = first.place.through(choice.phrases[-1].place).text
            self.ties[choice.tie] = replace(first, name=whole) if choice.phrases[1:] else first
            return None
        for run in self._runs(choice, phrases):
            self._add_run(choice, run)
        return None

    def _add_nickname(self, nickname: Nickname, place: Fragment) -> None:
        for each in self.shorthand.choices_for(nickname, place, self.line):
            self.add(each)

    def _add_run(self, choice: Choice, run: list[Phrase]) -> None:
        head = run[0]
        if nickname := self.shorthand.nickname(head):
            self._add_nickname(nickname, head.place)
        elif self.shorthand.is_unit(head) or self._is_namesake(choice, head):
            if not (head.count or head.points or self.shorthand.is_known(head)):
                message, hint = f"took '{head.name}' to be a unit too", "give it a line of its own"
                self.shorthand.fielded.guess("assumed-unit", message, head.place.span, hint)
            name = replace(head, count=head.count if (head.count or 0) > 1 else None)
            other = ListedUnit(name.place, name, formation=self.line.formation)
            other.is_loose = other.is_posted = True
            other.choices += [_grant(choice, run[1:])] if run[1:] else []
            self.others.append(other)
        elif self.others and self._is_for_the_other(head, choice):
            self.others[-1].choices.append(_grant(choice, run))
        else:
            self.orders.append(self.shorthand.fielded.read_order(choice, run))

    def _is_namesake(self, choice: Choice, phrase: Phrase) -> bool:
        """Tell the second unit of `10 Warriors (130), 10 Warriors (130)`."""
        name = self.line.name
        is_beside = choice.place.line == name.place.line and name.count and phrase.count
        return bool(is_beside and phrase.points and name_key(phrase.name) == name_key(name.name))

    def _runs(self, choice: Choice, phrases: list[Phrase]) -> Iterator[list[Phrase]]:
        """Divide `flamer and Sergeant with fist and Rhino` where a model or a unit is named."""
        is_swap = any(each.link is Link.INSTEAD for each in phrases)
        is_for_each = choice.counting is Counting.EACH or means_any_model(phrases[0].name)
        is_shared = self.shorthand.fielded.unit.models > 1 and not (is_swap or is_for_each)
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
        shorthand, fielded = self.shorthand, self.shorthand.fielded
        if shorthand.is_unit(head):
            is_theirs = shorthand.other(head.name).knows(phrase)
            return phrase.link is not Link.WITH and shorthand.is_known(phrase) and not is_theirs
        is_row = fielded.row_named(phrase) and not shorthand.is_wargear(phrase)
        is_model = is_row or (phrase.count and means_any_model(phrase.name))
        if is_model or shorthand.is_unit(phrase) or any(map(shorthand.nickname, (head, phrase))):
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
        fielded, line = self.shorthand.fielded, self.others[-1]
        other = self.shorthand.other(line.name.name)
        if not other.knows(phrase):
            return False
        if not self.shorthand.knows(phrase):
            return True
        is_mounted = not list_words("mounts").isdisjoint(fold(phrase.name).split()[:1])
        is_theirs = bool(line.choices) or is_mounted
        if not is_mounted:
            owner = other.fielded.unit if is_theirs else fielded.unit
            message = f"took '{phrase.name}' to be for the {owner.name}"
            hint = "give a transport's wargear in brackets after it, and the unit's before it"
            fielded.guess("assumed-wargear", message, choice.place.span, hint)
        return is_theirs


def _grant(choice: Choice, phrases: list[Phrase]) -> Choice:
    # A price at the end of a line is that of the line's own unit.
    gains = tuple(replace(each, points=None) for each in phrases)
    return Choice(choice.place, Grant((Change(gains),)), is_extra=choice.is_extra)
