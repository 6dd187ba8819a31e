"""Each line of a list is settled here as a title, a unit, or more choices for a unit above."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from converter.common.diagnostics import Diagnostic, InputError, error
from converter.common.names import closest, fold, name_key, stems
from converter.resolve.codexes import Codex, FoundUnit, Library, Shelved
from converter.resolve.fielding import Fielded, Purchase
from converter.resolve.findings import Findings
from converter.resolve.names import find_profile
from converter.syntax.armoury import Armoury, standard_armoury
from converter.syntax.tree import (
    Amount,
    ArmyList,
    Change,
    Choice,
    Counting,
    Grant,
    ListedUnit,
    Measure,
    Member,
    Phrase,
)
from converter.syntax.vocabulary import LARGEST_MOB, is_plural, list_words
from converter.wh40k import Gear, Unit

_SMALLEST_ARMY = 400  # in points
_MOST_TITLES = 3
_LONGEST_TITLE = 200
_LONGEST_NAME = 8  # in words
_MOST_NAMED = 5


@dataclass(slots=True, eq=False)
class Gathered:
    """This is a listed unit with the lines below it folded in, and the unit that it names."""

    line: ListedUnit
    found: FoundUnit | None = None
    fielded: Fielded | None = None
    fault: InputError | None = None
    """This says why no unit was found."""
    ride: "Gathered | None" = None
    """This transport is set in below it."""
    findings: Findings = field(default_factory=Findings)

    # Fielding it records how it was understood, so that an editor can say the same in other words.
    size: int | None = None
    points: int | None = None
    orders: list[Purchase] = field(default_factory=list)
    parts: list[tuple[int, int]] = field(default_factory=list)
    """If it is split, this has the number of each part that it gives, and how many there are."""
    vehicles: "list[Gathered]" = field(default_factory=list)
    """These are the other units that its choices bring in."""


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
    heads = listing.units[:-1][:_MOST_TITLES]
    for at, line in enumerate(heads):
        name, is_marked = _as_title(line)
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
    text = re.sub(r"\[/?[biu]\]", "", line.place.text.lower()[:_LONGEST_TITLE])
    sums = re.findall(r"[0-9]+", text.replace(",", ""))
    is_priced = re.search(r"[0-9]k\b", text) or any(int(e) >= _SMALLEST_ARMY for e in sums)
    words = re.sub(r"[0-9]+", " ", fold(text)).split()
    is_list = not {"list", "army", "roster"}.isdisjoint(words) and not _is_prose(line)
    name = " ".join(each for each in words if name_key(each) not in list_words("title_words"))
    return name, bool(is_priced or is_list)


def _is_prose(line: ListedUnit) -> bool:
    """Tell a poster's remark from the name of a unit that the codex lacks."""
    text = line.place.line.text.rstrip()
    words = line.name.name.split()
    is_sentence = len(text.split()) > 3 and text.endswith((".", "!", ":")) and len(words) > 2
    return not line.name.quoted and (
        text.endswith("?") or is_sentence or len(words) > _LONGEST_NAME
    )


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
        if above and above[-1].fault and _is_set_in(line, above[-1].line):
            above = above[-1:]
        above = [each for each in above if each.line.formation == line.formation]
        if owner := next((e for e in reversed(above) if _belongs(line, e, library)), None):
            owner.line.choices += (e for e in line.as_choices if not _is_price_below(e))
            owner.line.used |= line.used
            continue
        unit = find_unit(line, library, in_doubt or {})
        above = [each for each in above if _is_set_in(line, each.line)]
        if above and above[-1].fault and standard_armoury().find(line.name.name):
            # A `Jetbike` below an unknown hero is his, and no squadron.
            unit = Gathered(unit.line, fault=library.missing(line.name))
        if above and above[-1] is gathered[-1] and _is_transport(unit) and not line.follows_gap:
            above[-1].ride = None if _is_transport(above[-1]) else unit
        gathered.append(unit)
        above.append(unit)
    return gathered


def _is_transport(unit: Gathered) -> bool:
    return bool(unit.found and unit.found.unit.capacity)


def is_remark(unit: Gathered) -> bool:
    return unit.fault is not None and _is_prose(unit.line)


def _is_set_in(line: ListedUnit, unit: ListedUnit) -> bool:
    """Tell whether a line starts further right, or has a bullet where the unit's has none."""

    def margin(each: ListedUnit) -> int:
        before = each.place.line.text[: each.place.start].expandtabs()
        return len(re.split(r"[^\W_]", before, maxsplit=1)[0])

    return margin(line) > margin(unit)


def _is_price_below(choice: Choice) -> bool:
    return isinstance(choice.says, Amount) and choice.says.measure in (
        Measure.POINTS,
        Measure.APART,
    )


def _belongs(line: ListedUnit, unit: Gathered, library: Library) -> bool:
    """Tell whether a line holds choices for this unit, and record the guess if it may not."""
    fielded, name = unit.fielded, line.name.name
    longer = line.longer.name.name if line.longer else name
    if fielded is None or not line.as_choices or (longer != name and library.has_whole(longer)):
        return False
    first, is_set_in = line.as_choices[0], _is_set_in(line, unit.line)
    others = [] if line.fault else library.matches(name)
    others = others or [each for each, _ in _with_wargear_in_name(line.name, library)][:1]
    if not name or first.tie or not first.phrases or first.counting is Counting.EACH:
        return not others and not isinstance(first.says, Diagnostic)
    phrase = fielded.spelt_out(first.phrases)[0]
    row = fielded.row_named(phrase, has_wargear=isinstance(first.says, Member) and not others)
    if row is None and others and others[0].unit is fielded.unit:
        row = fielded.rank_and_file()
    is_whole = bool(others) and library.has_whole(name)
    is_sized = line.name.count is None and any(e.measure is Measure.FIGURES for e in line.amounts)
    is_named = any(each.unit.name == name for each in others)
    if not is_set_in and is_named and (phrase.count is None or is_sized):
        return False
    if first.is_extra or phrase.name == "models":
        belongs = row is not None or not others
    elif row == fielded.rank_and_file():
        is_below = is_set_in or (not line.follows_gap and (not others or _is_heading(unit.line)))
        belongs = is_below and phrase.count is not None and not (others and row and row.is_vehicle)
    elif row:
        # One Nob is too few for a mob of Nobz.
        count = phrase.count or (None if is_plural(phrase.name) else 1)
        is_too_few = all(count is not None and count < each.unit.figures for each in others)
        is_idle = is_whole and fielded.count(row.name) and len(first.phrases) == 1
        belongs = is_set_in or (is_too_few and not is_idle) or not (is_whole or line.follows_gap)
    elif others:
        gear = fielded.armoury.find(phrase.name)
        is_own = gear is not None and fielded.has_or_offers(gear) and (phrase.count or 1) < 3
        belongs = is_own and (is_set_in or not is_whole)
    else:
        known = [*fielded.rows, *(each.name for each in fielded.own_gear)]
        # `3 Lobbas` below a Big Mek are not his.
        is_plausible = is_set_in or phrase.count is None
        is_gear = fielded.knows(phrase) or (is_plausible and fielded.armoury.find(phrase.name))
        belongs = bool(is_gear or closest(phrase.name, known, 0.8))
    may_be_a_unit = others and row and (phrase.count or 0) > 1 and not first.is_extra
    if belongs and not is_set_in and (line.follows_gap or may_be_a_unit):
        message = f"took '{line.place.text[:40]}' to be a part of this unit"
        hint = "set the line in if it is, or else put a unit's whole name on it, in quotes"
        unit.findings.guess("assumed-wargear", message, line.place.span, hint)
    return belongs


def _is_heading(line: ListedUnit) -> bool:
    """Tell whether a line gives a unit's name, and at most its price."""
    amounts = [*line.amounts, *(each.says for each in line.choices)]
    return line.name.count is None and all(
        isinstance(each, Amount) and (each.measure is Measure.POINTS or each.value > LARGEST_MOB)
        for each in amounts
    )


# The unit that a line names


def find_unit(line: ListedUnit, library: Library, in_doubt: dict[str, list[str]]) -> Gathered:
    """Find a line's unit. The result has a line of its own, to which choices may be added."""
    if line.longer and library.has_whole(line.longer.name.name):
        line = replace(line.longer, formation=line.formation)
    unit = Gathered(replace(line, choices=list(line.choices), used=set(line.used)))
    try:
        if line.fault:
            raise InputError(line.fault)
        if codexes := in_doubt.get(line.name.name):
            message = f"several codexes have it: {', '.join(codexes)}"
            hint = f"add a line such as 'Codex: {codexes[0]}'"
            raise InputError(error("ambiguous-unit", message, line.name.place.span, hint))
        _put_on_armour(unit.line, library)
        unit.found = _choose(unit, library)
        unit.fielded = field_unit(unit.found, library)
    except InputError as fault:
        unit.fault = fault
    return unit


def _put_on_armour(line: ListedUnit, library: Library) -> None:
    """A posted `Warboss w/ mega armour, bosspole` is the codex's Warboss in Mega Armour."""
    for choice in line.choices if line.is_loose else ():
        for phrase in choice.phrases[:1]:
            gear = standard_armoury().find(phrase.name)
            called = f"{line.name.name} in {gear.name if gear else phrase.name}"
            if library.has_whole(called):
                rest = replace(choice, says=Grant((Change(choice.phrases[1:]),)), tie=None)
                line.choices[line.choices.index(choice)] = rest
                line.name = replace(line.name, name=called)
                return


def field_unit(found: FoundUnit, library: Library) -> Fielded:
    """Start to field a unit. A weapon table in the list stands before its codex's own."""
    typed = Armoury.joined(e.armoury.alone() for e in library.codexes if e.is_typed_in_list)
    unit, is_typed = found.unit, found.codex.is_typed_in_list
    if not is_typed and typed.names():
        unit = _with_profiles(unit, typed)
    is_bound = not is_typed or bool(unit.sizes or unit.options)
    return Fielded(unit, Armoury.joined([typed, found.codex.armoury]), is_bound)


def _with_profiles(unit: Unit, typed: Armoury) -> Unit:
    def profiled(gear: tuple[Gear, ...]) -> tuple[Gear, ...]:
        found = ((each, typed.find(each.name)) for each in gear)
        return tuple(new.but(count=old.count) if new else old for old, new in found)

    return unit.but(
        groups=tuple(each.but(wargear=profiled(each.wargear)) for each in unit.groups),
        options=tuple(each.but(gear=profiled(each.gear)) for each in unit.options),
    )


def _choose(unit: Gathered, library: Library) -> FoundUnit:
    line = unit.line
    name, matches = line.name, library.matches(line.name.name)
    if not matches and not name.quoted:
        for found, implied in _with_wargear_in_name(name, library):
            says = Grant((Change((implied,)),))
            counting = Counting.UNSTATED if implied.count else Counting.EACH
            line.choices.insert(0, Choice(name.place, says, counting=counting))
            if implied.count:
                message = f"took it to have {implied.count} x {implied.name}, the codex's most"
                unit.findings.guess("assumed-wargear", message, name.place.span, "give the number")
            return found
    if name.tag and matches and int(name.tag) > len(matches):
        # `Boyz [2]` is the second of that name, but `Boyz [20]` is a size or a price.
        line.amounts = [*line.amounts, Amount(int(name.tag), Measure.APART, name.place)]
        line.name = name = replace(name, tag="")
    found = library.find(name)
    if name.tag or name.quoted or name_key(name.name) == name_key(found.unit.name):
        return found
    rivals = [each for each in matches if each.codex is found.codex]
    if len(rivals) > 1 or line.is_loose:
        # `Terminators with thunder hammers` are those that may have them.
        wanted = [phrase for choice in line.choices for phrase in choice.phrases]
        akin = [each for each in library.relatives(name.name) if each.codex is found.codex]
        fitting = [
            e for e in akin[:_LONGEST_NAME] if all(map(field_unit(e, library).knows, wanted))
        ]
        if fitting and (len(rivals) > 1 or not any(each is found for each in fitting)):
            found, rivals = fitting[0], fitting if fitting[0] in rivals else [*fitting, found]
    if others := list(dict.fromkeys(e.unit.name for e in rivals if e.unit.name != found.unit.name)):
        message = f"took '{name.name}' to be {found.unit.name}"
        hint = f"write the whole name: it could also be {', '.join(others[:_MOST_NAMED])}"
        unit.findings.guess("ambiguous-unit", message, name.place.span, hint)
    return found


def _with_wargear_in_name(name: Phrase, library: Library) -> Iterator[tuple[FoundUnit, Phrase]]:
    """Find the unit of `Sniper Scouts` or `Heavy Destroyers`, and what its models all have."""
    words = name.name.split()
    for at in range(1, len(words) if len(words) <= _LONGEST_NAME else 0):
        before, after = " ".join(words[:at]), " ".join(words[at:])
        for called, wargear in ((after, before), (before, after)):
            for found in library.relatives(called)[:_MOST_NAMED] if library.matches(called) else ():
                fielded = field_unit(found, library)
                row = find_profile(name.name, fielded.rows)
                implied = Phrase(wargear, name.place)
                if (
                    row
                    and fielded.promotions(row)
                    and stems(row.name)[-1] == stems(fielded.rank_and_file().name)[-1]
                ):
                    yield found, replace(implied, name=row.name)
                elif all(meant := [fielded.gear_named(e) for e in fielded.spelt_out([implied])]):
                    limits = [each.most or 0 for each in fielded.offering(meant[0][0])]
                    yield found, replace(implied, count=min(limits, default=0) or None)
