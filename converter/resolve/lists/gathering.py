"""Each line of a list is settled here as a title, a unit, or more choices for a unit above."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from operator import is_not
from typing import NamedTuple

from converter.common.diagnostics import Diagnostic, InputError, error, errors_in
from converter.common.names import closest, fold, name_key, stems
from converter.resolve.findings import Findings
from converter.resolve.lists.codexes import Codex, FoundUnit, Library, Shelved
from converter.resolve.lists.purchases import Purchase
from converter.resolve.lists.shorthand import SLIP, FieldedLine, is_chatter
from converter.resolve.names import find_profile
from converter.syntax.armoury import standard_armoury
from converter.syntax.choices import name_in, read_choices
from converter.syntax.text import Fragment
from converter.syntax.tree import (
    Amount,
    ArmyList,
    Change,
    Choice,
    Counting,
    Grant,
    Link,
    ListedUnit,
    Measure,
    Member,
    Phrase,
)
from converter.syntax.vocabulary import LARGEST_MOB, is_collective, is_plural, list_words
from converter.wh40k.traits import Role, role_named

_SMALLEST_ARMY = 400  # in points
_DEAREST_OPTION = 20
_MOST_TITLES = 3
_LONGEST_TITLE = 200
_LONGEST_NAME = 8  # in words
_MOST_NAMED = 5


@dataclass(slots=True, eq=False)
class Gathered:
    """This is a listed unit with the lines below it folded in, and the unit that it names."""

    line: ListedUnit
    fielded: FieldedLine | None = None
    fault: InputError | None = None
    """This says why no unit was found."""
    ride: "Gathered | None" = None
    """This transport is set in below it."""
    is_remark: bool = False
    """It is the poster's own talk, and no unit."""
    findings: Findings = field(default_factory=Findings)

    # Fielding it records how it was understood, so that an editor can say the same in other words.
    size: int | None = None
    points: int | None = None
    orders: list[Purchase] = field(default_factory=list)
    parts: list[tuple[int, int]] = field(default_factory=list)
    """If it is split, this has the number of each part that it gives, and how many there are."""
    vehicles: "list[Gathered]" = field(default_factory=list)
    """These are the other units that its choices bring in."""

    @property
    def found(self) -> FoundUnit | None:
        return self.fielded.found if self.fielded else None


class Account(NamedTuple):
    """An account says how one army's lines were understood."""

    library: Library
    lines: list[Gathered]


# Titles, and the codexes that a list means


def choose_library(
    listing: ArmyList, own: list[Codex], shelved: Shelved
) -> tuple[Library, list[ListedUnit]]:
    """Give a list's codexes, its own datasheets first, and those of its lines that are titles."""
    codexes, titles = shelved.named(listing.codexes), list[ListedUnit]()
    heads = [e for e in listing.units[:-1] if not _is_prose(e) or _as_title(e)[1]][:_MOST_TITLES]
    for at, line in enumerate(heads):
        name, is_marked = _as_title(line)
        if not at and (aside := _codex_after_name(line, shelved)):
            name, is_marked = aside, True
        if line.name.quoted or not (is_marked or line.name.name == line.place.text):
            break
        if name and shelved.is_codex(name):
            codexes = codexes or shelved.open(name, line.place)
            library = Library([*own, *codexes])
            if library.matches(name) and not is_marked:
                if listing.codexes or at:
                    break
                message = f"took '{line.place.text}' to be the codex, and no unit"
                hint = "write 'Codex:' before it or, if it is a unit, its size after it"
                shelved.guess("assumed-codex", message, line.place.span, hint)
            titles = [*(each for each in heads[:at] if not library.matches(each.name.name)), line]
        elif is_marked:
            titles.append(line)
    library = Library([*own, *codexes])
    if not (codexes or listing.codexes):
        lines = (each for each in listing.units if each not in titles and not _is_prose(each))
        names = [e.name for e in lines if e.fault is None and not library.matches(e.name.name)]
        called = " ".join([listing.name, *(each.place.text for each in titles)])
        library = Library([*own, *(shelved.implied(names, called) if names else ())])
    # A Baneblade costs as much as a small army.
    return library, [
        each
        for each in titles
        if shelved.is_codex(_as_title(each)[0]) or not library.matches(each.name.name)
    ]


def _as_title(line: ListedUnit) -> tuple[str, bool]:
    """Give the words that may name a codex, and whether the rest marks the line as a title."""
    text = line.place.text.lower()[:_LONGEST_TITLE]
    sums = re.findall(r"[0-9]+", text.replace(",", ""))
    is_priced = re.search(r"[0-9]k\b", text) or any(int(e) >= _SMALLEST_ARMY for e in sums)
    words = re.sub(r"[0-9]+", " ", fold(text)).split()
    is_list = not {"list", "army", "roster"}.isdisjoint(words) and not _is_prose(line)
    name = " ".join(each for each in words if name_key(each) not in list_words("title_words"))
    return name, bool(is_priced or is_list)


def _codex_after_name(line: ListedUnit, shelved: Shelved) -> str | None:
    """Give the codex of `Hive Fleet Gorgon (Tyranids)`."""
    asides = [each.place.text for each in line.choices if each.phrases]
    return asides[0] if len(asides) == 1 and shelved.is_codex(asides[0]) else None


def _is_prose(line: ListedUnit) -> bool:
    """Tell a poster's remark from the name of a unit that the codex lacks."""
    text = line.place.line.text.rstrip()
    words = line.name.name.split()
    is_sentence = len(text.split()) > 3 and text.endswith((".", "!", ":")) and len(words) > 2
    is_talk = text.endswith("?") or is_chatter(line.name.name) or len(words) > _LONGEST_NAME
    return not line.name.quoted and (is_sentence or is_talk)


# Units, and the lines below them


def gather_units(
    lines: list[ListedUnit], library: Library, in_doubt: dict[str, list[str]] | None = None
) -> list[Gathered]:
    """Find each line's unit, or the unit above whose choices it is.

    Nothing passes over a line that names no unit, to join a unit before that.
    """
    gathered: list[Gathered] = []
    above: list[Gathered] = []
    for line in lines:
        # A unit is open to the next line, and to any that is set in below it.
        above = [e for e in above if e is above[-1] or _is_set_in(line, e.line)]
        above = above[-1:] if above and above[-1].fault else above
        above = [each for each in above if each.line.formation == line.formation]
        unit = find_unit(line, library, in_doubt or {})
        if owner := next((e for e in reversed(above) if _belongs(line, unit, e, library)), None):
            owner.line.choices += _as_choices_of(owner, line)
            owner.line.used |= line.used
            continue
        if gathered and name_key(line.name.name) in list_words("repeats"):  # HQ 2: as above
            name = replace(line.name, name=gathered[-1].line.name.name)
            same = replace(line, name=name, choices=[Choice(name.place), *line.choices])
            unit = find_unit(same, library, {})
        if above and not line.follows_gap and _is_squadron_of(unit, above[-1]):
            gathered.remove(heading := above.pop())
            unit.line.used |= heading.line.used
        if above and _is_its_transport(unit, above[-1]):
            above[-1].ride = unit
        above = [each for each in above if _is_set_in(line, each.line)]
        if above and above[-1].fault and standard_armoury().find(line.name.name):
            # A `Jetbike` below an unknown hero is his, and no squadron.
            unit = Gathered(unit.line, fault=library.missing(line.name))
        unit.is_remark = unit.fault is not None and _is_remark(line, gathered)
        gathered.append(unit)
        above = [] if unit.is_remark else [*above, unit]
    for unit in gathered:
        _repeat(unit, takewhile(partial(is_not, unit), gathered))
    return gathered


def _is_remark(line: ListedUnit, before: list[Gathered]) -> bool:
    """Tell the poster's talk, which is likelier above the units, and a name below `Cheers,`."""
    last = before[-1].line.place.text if before and before[-1].is_remark else ""
    is_first = all(each.is_remark for each in before[-_MOST_TITLES:])
    is_signature = last.endswith(",") and len(last.split()) < 3
    return _is_prose(line) or is_signature or (is_first and is_chatter(line.place.text))


def _repeat(unit: Gathered, before: Iterable[Gathered]) -> None:
    """Put the size, choices and ride of the last such unit in the place of `same as above`."""
    line = unit.line
    own = [e for e in line.choices if name_key(e.place.text) not in list_words("repeats")]
    alike = [e for e in before if e.found == unit.found] if own != line.choices else []
    if not (alike and unit.found):
        return
    last, ride = alike[-1].line, alike[-1].ride
    line.choices = [*last.choices, *own]
    if _is_heading(replace(line, choices=[])):
        line.amounts, line.name = last.amounts, replace(line.name, count=last.name.count)
    if ride and not unit.ride:
        name = replace(ride.line.name, place=line.place.reworded(ride.line.name.name))
        wargear = tuple(phrase for each in ride.line.choices for phrase in each.phrases)
        line.choices.append(Choice(name.place, Member(name, wargear)))


def _is_its_transport(vehicle: Gathered, unit: Gathered) -> bool:
    """A transport is the unit's if it is set in, called one, or ends the unit's block of lines."""
    if not (vehicle.found and unit.found) or unit.ride or vehicle.line.follows_gap:
        return False
    place = vehicle.line.place
    is_called = "transport" in place.line.text[: place.start].lower()
    is_last = (
        len(unit.line.used) > 1 and role_named(vehicle.found.unit.role or "") is Role.TRANSPORT
    )
    is_tied = is_called or is_last or _is_set_in(vehicle.line, unit.line)
    return bool(is_tied and vehicle.found.unit.capacity and not unit.found.unit.capacity)


def _is_squadron_of(unit: Gathered, heading: Gathered) -> bool:
    """Tell `Leman Russ Squadron` above `2 Demolishers`, which is no tank of its own."""
    if not (unit.fielded and heading.fielded and unit.fielded.is_vehicle):
        return False
    line, is_below = heading.line, _is_set_in(unit.line, heading.line)
    named = heading.fielded.spelt_out(each for e in line.choices for each in e.phrases)
    is_bare = is_collective(line.name.name) and not any(map(heading.fielded.gear_named, named))
    is_member = is_below or (line.is_posted and _is_heading(line) and not _is_heading(unit.line))
    is_akin = heading.fielded.is_vehicle and heading.fielded.unit.role == unit.fielded.unit.role
    return is_bare and is_akin and is_member and not is_collective(unit.line.name.name)


def _is_set_in(line: ListedUnit, unit: ListedUnit) -> bool:
    """Tell whether a line starts further right, or has a bullet where the unit's has none."""

    def margin(each: ListedUnit) -> int:
        before = each.place.line.text[: each.place.start].expandtabs()
        return len(re.split(r"[^\W_]", before, maxsplit=1)[0])

    return margin(line) > margin(unit)


def _as_choices_of(unit: Gathered, line: ListedUnit) -> list[Choice]:
    """Give a line's choices without its prices. Those of `Nob 2 - klaw, pole` are one model's."""
    first, choices = line.as_choices[0], line.as_choices
    if _is_one_trooper(unit, line):
        _, *wargear = (phrase for each in choices for phrase in each.phrases)
        wargear = [replace(each, link=each.link or Link.COMMA) for each in wargear]
        return [replace(first, says=Member(replace(line.name, count=1), tuple(wargear)))]
    prices = (Measure.POINTS, Measure.APART)
    return [e for e in choices if not (isinstance(e.says, Amount) and e.says.measure in prices)]


def _is_one_trooper(unit: Gathered, line: ListedUnit) -> bool:
    """Tell a line that names one of the rank and file by a number: `Nob 2`, `Suit #1`."""
    is_numbered = line.callsign or any(
        each.measure is Measure.AFTER_NAME and each.value < _DEAREST_OPTION for each in line.amounts
    )
    if not (is_numbered and unit.fielded and _is_set_in(line, unit.line)):
        return False
    return unit.fielded.row_named(replace(line.name, count=1)) == unit.fielded.trooper


def _belongs(line: ListedUnit, alone: Gathered, unit: Gathered, library: Library) -> bool:
    """Tell whether a line holds choices for this unit, and record the guess if it may not.

    `alone` is what the line would be by itself.
    """
    fielded, name = unit.fielded, line.name.name
    longer = line.longer.name.name if line.longer else name
    if _is_one_trooper(unit, line):
        return bool(line.as_choices and line.as_choices[0].phrases)
    if not (fielded and line.as_choices) or (longer != name and library.has_whole(longer)):
        return False
    first, is_set_in = line.as_choices[0], _is_set_in(line, unit.line)
    other = alone.fielded.unit if alone.fielded else None
    if not name or first.tie or not first.phrases or first.counting is Counting.EACH:
        return not (other or (isinstance(first.says, Diagnostic) and errors_in([first.says])))
    is_sized = line.name.count is None and any(e.measure is Measure.FIGURES for e in line.amounts)
    is_uncounted = first.phrases[0].count is None or is_sized
    if not is_set_in and other and other.name == name and is_uncounted:
        return False
    phrase = fielded.spelt_out(first.phrases)[0]
    is_alike = other is not None and other.name == fielded.unit.name
    row = fielded.row_named(phrase, has_wargear=isinstance(first.says, Member) and not other)
    nickname = fielded.nickname(phrase)
    is_whole = library.has_whole(name) and not (alone.found and alone.found.nickname)
    # Two lines that both have a count and a price are two units.
    is_rival = (
        other and not is_set_in and all(e.name.count and last_price(e) for e in (line, unit.line))
    )
    if first.is_extra or phrase.name == "models":
        belongs = row is not None or not other
    elif nickname:
        belongs = is_set_in or not other or (fielded.unit.models > 1 and nickname.is_character)
    elif row == fielded.trooper or (is_alike and not row and not fielded.knows(phrase)):
        is_next = not line.follows_gap and (not other or _is_heading(unit.line))
        is_squadron = other and fielded.is_vehicle and not is_collective(unit.line.name.name)
        belongs = phrase.count is not None and (is_set_in or (is_next and not is_squadron))
    elif row:
        # One Nob is too few for a mob of Nobz.
        count = phrase.count or (None if is_plural(phrase.name) else 1)
        guns = max(each.count or 0 for each in fielded.spelt_out(first.phrases))
        is_too_few = not other or (count is not None and max(count, guns) < other.models)
        is_idle = is_whole and fielded.count(row.name) and len(first.phrases) == 1
        is_near = not (is_whole or line.follows_gap or is_rival)
        belongs = is_set_in or (is_too_few and not is_idle) or is_near
    elif other:
        is_own = all(map(fielded.gear_named, fielded.spelt_out(first.phrases[:1])))
        is_gear = is_set_in or fielded.armoury.find(phrase.name) or not library.matches(name)
        is_few = (
            (phrase.count or 1) < 3 or not library.matches(name) or (is_set_in and not is_alike)
        )
        belongs = bool(is_own and is_gear and is_few and (is_set_in or not (is_whole or is_rival)))
    else:
        known = [*fielded.rows, *(each.name for each in fielded.own_gear)]
        # `3 Lobbas` below a Big Mek are not his.
        is_plausible = is_set_in or phrase.count is None
        is_gear = fielded.knows(phrase) or bool(is_plausible and fielded.armoury.find(phrase.name))
        is_cheap = is_set_in and 0 < last_price(line) <= _DEAREST_OPTION
        is_repeat = name_key(line.place.text) in list_words("repeats")
        belongs = bool(is_gear or is_cheap or is_repeat or closest(phrase.name, known, 0.8))
    may_be_a_unit = other and row and (phrase.count or 0) > 1 and not first.is_extra
    may_be_a_unit = may_be_a_unit and not (line.is_posted and _is_heading(unit.line))
    if belongs and not is_set_in and (line.follows_gap or may_be_a_unit):
        message = f"took '{line.place.text[:40]}' to be a part of this unit"
        hint = "set the line in if it is, or else put a unit's whole name on it, in quotes"
        unit.findings.guess("assumed-wargear", message, line.place.span, hint)
    fielded.is_posted |= belongs
    return belongs


def last_price(line: ListedUnit) -> int:
    """Give the last number on a line that may be a price, or else 0."""
    found = re.search(r"([0-9]{1,4}) ?(?:points?|pts?)?[)\].]*$", line.place.text[-20:], re.I)
    return int(found[1]) if found and line.is_posted else 0


def _is_heading(line: ListedUnit) -> bool:
    """Tell whether a line gives a unit's name, and at most its price."""
    own = (each for each in line.choices if each.place.line == line.place.line)
    amounts = [*line.amounts, *(each.says for each in own)]
    return line.name.count is None and all(
        isinstance(each, Amount) and (each.measure is Measure.POINTS or each.value > LARGEST_MOB)
        for each in amounts
    )


# The unit that a line names


def find_unit(line: ListedUnit, library: Library, in_doubt: dict[str, list[str]]) -> Gathered:
    """Find a line's unit. The result has a line of its own, to which choices may be added."""
    unit = _find_unit(line, library, in_doubt)
    if line.longer and (unit.fault or library.has_whole(line.longer.name.name)):
        longer = replace(line.longer, formation=line.formation, is_posted=line.is_posted)
        other = _find_unit(longer, library, in_doubt)
        return unit if other.fault else other
    return unit


def _find_unit(line: ListedUnit, library: Library, in_doubt: dict[str, list[str]]) -> Gathered:
    unit = Gathered(replace(line, choices=list(line.choices), used=set(line.used)))
    try:
        if line.fault:
            raise InputError(line.fault)
        if codexes := in_doubt.get(line.name.name):
            message = f"several codexes have it: {', '.join(codexes)}"
            hint = f"add a line such as 'Codex: {codexes[0]}'"
            raise InputError(error("ambiguous-unit", message, line.name.place.span, hint))
        is_plain = library.matches(line.name.name) or line.name.quoted or _is_prose(line)
        found = None if is_plain else _find_name_within(unit, library)
        found = found or _choose(unit, library)
        unit.fielded = FieldedLine(found, library, line.is_posted)
        if nickname := found.nickname:
            place = name_in(line.name)
            unit.line.choices[:0] = unit.fielded.choices_for(nickname, place, unit.line)
            unit.line.callsign = unit.line.callsign or (
                place.text if nickname.is_character else None
            )
    except InputError as fault:
        unit.fault = fault
    return unit


def _find_name_within(unit: Gathered, library: Library) -> FoundUnit | None:
    """Cut a line's name down to a unit's: `Sniper Scouts`, `DP wings lash`, `Captain Titus`.

    Give the unit, unless the shorter name is enough to find it.
    """
    line, text = unit.line, name_in(unit.line.name)
    runs = [(text.part(0, a), text.text[a:b], text.part(b)) for a, b in library.within(text.text)]
    for before, name, after in runs:
        for found in library.relatives(name)[:_MOST_NAMED]:
            if _take_other_words(unit, FieldedLine(found, library, True), before, after):
                line.name = replace(line.name, name=name)
                line.is_loose |= bool(after.text)
                return None if found in library.matches(name) else found
    whole = [
        library.matches(name)[0]
        for _, name, _ in runs
        if library.has_whole(name) and name_key(name) not in list_words("collectives")
    ]
    is_proper = all(e[0].isupper() or e in ("the", "of") for e in text.text.split())
    slip, nickname = library.closest(text.text, SLIP), whole and whole[0].nickname
    if nickname and nickname.is_character:
        return whole[0]
    if not (line.is_posted if slip else whole and is_proper):
        return None
    found = library.matches(slip)[0] if slip else whole[0]
    line.callsign = line.callsign or (None if slip else text.text)
    message = f"took '{text.text}' to be {found.unit.name}"
    unit.findings.guess("assumed-unit", message, text.span, "write the unit's own name")
    return found


def _take_other_words(
    unit: Gathered, fielded: FieldedLine, before: Fragment, after: Fragment
) -> bool:
    """Make choices or a callsign of the words beside a unit's name, if they mean anything to it."""
    line = unit.line
    if name_key(f"{before.text} {after.text}") in list_words("ordinals"):
        line.callsign = line.callsign or name_in(line.name).text
        return True
    row = find_profile(line.name.name, fielded.rows)
    is_elite = row and stems(row.name)[-1] == stems(fielded.trooper.name)[-1]
    if row and is_elite and fielded.promotions(row):  # Heavy Destroyers
        implied, later = Phrase(row.name, before), []
    else:
        implied = Phrase(before.text.strip("/"), before)
        later = read_choices(after.part(after.text.startswith("/")))
    first = fielded.spelt_out([implied] if implied.name else [])
    rest = fielded.spelt_out(each for choice in later for each in choice.phrases)
    if not all(map(fielded.is_known, [*first, *rest[:1]])) or (later and not rest):
        return False
    # The `Company` of `Death Company` is no sign that `Death` is a unit.
    others = [*first, *(each for each in rest[:1] if not each.count)]
    if fielded.trooper in map(fielded.row_named, others):
        return False
    line.choices[:0] = later
    if first:
        options = [e for gear in fielded.gear_named(first[0])[:1] for e in fielded.offering(gear)]
        most = min((each.most or 0 for each in options), default=0) or None
        says = Grant((Change((replace(implied, count=most),)),))
        counting = Counting.UNSTATED if most else Counting.EACH
        line.choices.insert(0, Choice(line.name.place, says, counting=counting))
        if most and most > 1:
            message = f"took it to have {most} x {implied.name}, the codex's most"
            unit.findings.guess("assumed-wargear", message, before.span, "give the number")
    return True


def _complete_name(line: ListedUnit, library: Library) -> None:
    """A posted `Warboss w/ mega armour` or `Land Raider - Crusader` has a longer name."""
    for at, choice in enumerate(line.choices if line.is_posted else ()):
        for phrase in (e for e in choice.phrases[:1] if not (e.count or library.has_whole(e.name))):
            gear, name = standard_armoury().find(phrase.name), line.name.name
            called = f"{name} in {gear.name}" if gear else f"{name} {phrase.name}"
            if library.has_whole(called) and library.matches(called) != library.matches(name):
                rest = Grant((Change(choice.phrases[1:]),))
                line.choices[at] = replace(choice, says=rest, tie=None)
                line.name = replace(line.name, name=called)
                return


def _choose(unit: Gathered, library: Library) -> FoundUnit:
    """Choose among the units that a name fits, by the wargear that the line asks for."""
    line = unit.line
    _complete_name(line, library)
    name, matches = line.name, library.matches(line.name.name)
    if name.tag and matches and int(name.tag) > len(matches):
        # `Boyz [2]` is the second of that name, but `Boyz [20]` is a size or a price.
        line.amounts = [*line.amounts, Amount(int(name.tag), Measure.APART, name.place)]
        line.name = name = replace(name, tag="")
    found = library.find(name)
    wanted = [phrase for choice in line.choices for phrase in choice.phrases]
    is_exact = name_key(name.name) == name_key(found.unit.name)
    is_odd = line.is_posted and wanted and not any(map(FieldedLine(found, library).knows, wanted))
    if name.tag or name.quoted or (is_exact and not is_odd):
        return found
    rivals = [each for each in matches if each.codex is found.codex]
    # In a platoon, `Command` is the Platoon Command Squad.
    level = line.formation[-1].level if line.formation else None
    rivals = [each for each in rivals if level in stems(each.unit.name)] or rivals
    found = rivals[0]
    if wanted and (len(rivals) > 1 or line.is_loose):
        # `Terminators with thunder hammers` are those that may have them.
        akin = [each for each in library.relatives(name.name) if each.codex is found.codex]
        fits = [sum(map(FieldedLine(e, library).knows, wanted)) for e in akin[:_LONGEST_NAME]]
        best = [each for each, fit in zip(akin, fits, strict=False) if fit == max(fits)]
        rivals = [each for each in best if each in rivals] or [*best, *rivals * is_exact]
        found = rivals[0]
    if others := list(dict.fromkeys(e.unit.name for e in rivals if e.unit.name != found.unit.name)):
        message = f"took '{name.name}' to be {found.unit.name}"
        hint = f"write the whole name: it could also be {', '.join(others[:_MOST_NAMED])}"
        unit.findings.guess("ambiguous-unit", message, name.place.span, hint)
    return found
