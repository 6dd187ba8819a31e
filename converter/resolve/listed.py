"""Each line of a list is settled here as a title, a unit, or more choices for a unit above."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from converter.common.diagnostics import InputError, error
from converter.common.names import closest, fold, name_key, stems
from converter.resolve.codexes import Codex, Found, Library, Shelved
from converter.resolve.fielding import Fielded
from converter.resolve.findings import Findings
from converter.resolve.names import find_profile
from converter.syntax.armoury import Armoury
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
from converter.syntax.vocabulary import is_plural, list_words
from converter.wh40k import Gear, Unit

_SMALLEST_ARMY = 400  # in points
_MOST_TITLES = 3
_LONGEST_NAME = 8  # in words
_MOST_NAMED = 5


@dataclass(slots=True, eq=False)
class Gathered:
    """This is a listed unit with the lines below it folded in, and the unit that it names."""

    line: ListedUnit
    found: Found | None = None
    fielded: Fielded | None = None
    fault: InputError | None = None
    """This says why no unit was found."""
    ride: "Gathered | None" = None
    """This transport is set in below it."""
    findings: Findings = field(default_factory=Findings)


# Titles, and the codexes that a list means


def choose_library(
    listing: ArmyList, own: list[Codex], shelved: Shelved
) -> tuple[Library, list[ListedUnit]]:
    """Give a list's codexes, its own datasheets first, and those of its lines that are titles."""
    codexes = shelved.named(listing.codexes)
    library, titles = Library([*own, *codexes]), []
    heads = listing.units[:-1][:_MOST_TITLES]
    for at, line in enumerate(heads):
        text = re.sub(r"\[/?[biu]\]", "", line.place.text)
        numbers = re.findall(r"([0-9]+(?:[.,][0-9]+)?)(k\b)?", text.lower())
        is_priced = any(
            k or len(n) > 3 or float(n.replace(",", ".")) >= _SMALLEST_ARMY for n, k in numbers
        )
        words = re.sub(r"[0-9]+", " ", fold(text)).split()
        name = " ".join(each for each in words if name_key(each) not in list_words("title_words"))
        is_list = not {"list", "army", "roster"}.isdisjoint(words) and not _is_prose(line)
        if line.name.quoted or (numbers and not is_priced and not is_list):
            break
        if name and shelved.is_codex(name) and (is_priced or is_list or not codexes or at == 0):
            codexes = codexes or shelved.open(name, line.place)
            library = Library([*own, *codexes])
            if library.matches(name) and not (is_priced or is_list):
                if listing.codexes or at:
                    break
                message = f"took '{name}' to be the codex, and no unit"
                hint = "write 'Codex:' before it or, if it is a unit, its size after it"
                shelved.guess("assumed-codex", message, line.place.span, hint)
            titles = [each for each in heads[: at + 1] if each is line or _is_bare(each, library)]
        elif is_priced or is_list:
            titles.append(line)
    if not (codexes or listing.codexes):
        lines = [each for each in listing.units if each.fault is None and not _is_prose(each)]
        names = [
            e.name for e in lines if not (library.matches(e.name.name) or _is_among(e, titles))
        ]
        called = " ".join([listing.name, *(each.place.text for each in titles)])
        library = Library([*own, *(shelved.implied(names, called) if names else ())])
    # A Baneblade costs as much as a small army.
    return library, [
        e for e in titles if shelved.mentioned_in(e.place.text) or not library.matches(e.name.name)
    ]


def _is_bare(line: ListedUnit, library: Library) -> bool:
    return line.name.count is None and not library.matches(line.name.name)


def _is_among(line: ListedUnit, lines: list[ListedUnit]) -> bool:
    return any(each is line for each in lines)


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
    fielded, is_set_in = unit.fielded, _is_set_in(line, unit.line)
    longer = line.longer.name.name if line.longer else line.name.name
    if not line.as_choices or (longer != line.name.name and library.has_whole(longer)):
        return False
    first = line.as_choices[0]
    if fielded is None:
        return False
    if not line.name.name or first.tie or not first.phrases or first.counting is Counting.EACH:
        return line.fault is not None or not library.matches(line.name.name)
    phrase = fielded.spelt_out(first.phrases)[0]
    others = [] if line.fault else library.matches(line.name.name)
    others = others or [each for each, _ in _with_wargear_in_name(line.name, library)][:1]
    row = fielded.row_named(phrase, has_wargear=isinstance(first.says, Member) and not others)
    is_trooper = row == fielded.rank_and_file() or any(e.unit is fielded.unit for e in others[:1])
    if first.is_extra or phrase.name == "models":
        belongs = not others or is_trooper
    elif is_trooper and not (row and row != fielded.rank_and_file()):
        is_heading = not any(
            e.measure is not Measure.POINTS and e.value <= fielded.size_range()[1]
            for e in unit.line.amounts
        )
        is_heading &= unit.line.name.count is None and fielded.size_range()[1] > 1
        is_other_name = name_key(line.name.name) != name_key(unit.line.name.name)
        is_counted = phrase.count is not None
        belongs = is_counted and (
            is_set_in or not others or (is_heading and is_other_name and not unit.line.choices)
        )
        belongs = belongs and (is_set_in or not line.follows_gap)
    elif row:
        count = phrase.count or (None if is_plural(phrase.name) else 1)
        is_too_few = all(count is not None and count < each.unit.figures for each in others)
        is_too_few &= not (others and fielded.count(row.name) and len(first.phrases) == 1)
        belongs = (
            is_set_in or is_too_few or not (library.has_whole(line.name.name) or line.follows_gap)
        )
    elif others:
        gear = fielded.armoury.find(phrase.name)
        is_own = gear is not None and fielded.has_or_offers(gear) and (phrase.count or 1) < 3
        belongs = is_own and (is_set_in or not library.has_whole(line.name.name))
    else:
        is_slip = closest(phrase.name, [*fielded.rows, *(e.name for e in fielded.own_gear)], 0.8)
        belongs = bool(fielded.knows(phrase) or fielded.armoury.find(phrase.name) or is_slip)
    if (
        belongs
        and not is_set_in
        and (line.follows_gap or (others and (is_trooper or row) and (phrase.count or 0) > 1))
    ):
        message = f"took '{line.place.text[:40]}' to be a part of this unit"
        hint = (
            "set the line in if it is; if not, give it a unit's whole name and its size, as in x5"
        )
        unit.findings.guess("assumed-wargear", message, line.place.span, hint)
    return belongs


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
        unit.found = _choose(unit, library)
        unit.fielded = field_unit(unit.found, library)
    except InputError as fault:
        unit.fault = fault
    return unit


def field_unit(found: Found, library: Library) -> Fielded:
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


def _choose(unit: Gathered, library: Library) -> Found:
    line = unit.line
    name, matches = line.name, library.matches(line.name.name)
    if not matches and not name.quoted:
        for found, implied in _with_wargear_in_name(name, library):
            says = Grant((Change((implied,)),))
            line.choices.insert(0, Choice(name.place, says, counting=Counting.EACH))
            return found
    if name.tag and matches and int(name.tag) > len(matches):
        # `Boyz [2]` is the second of that name, but `Boyz [20]` is a size or a price.
        line.amounts = [*line.amounts, Amount(int(name.tag), Measure.APART, name.place)]
        line.name = name = replace(name, tag="")
    found = library.find(name)
    if name.tag or name.quoted:
        return found
    rivals = [each for each in matches if each.codex is found.codex]
    if len(rivals) > 1 or (line.is_loose and name_key(name.name) != name_key(found.unit.name)):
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


def _with_wargear_in_name(name: Phrase, library: Library) -> Iterator[tuple[Found, Phrase]]:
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
                elif all(map(fielded.gear_named, fielded.spelt_out([implied]))):
                    yield found, implied
