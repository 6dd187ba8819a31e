"""Writes forces as datasheets, which read back as the same forces."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count, groupby, takewhile
from typing import TypeVar

from converter.common.names import counted, name_key
from converter.common.terminal import printable
from converter.resolve.armoury import force_armoury, look_up
from converter.resolve.wargear import MOST_GUNS_EACH
from converter.syntax.armoury import Armoury, standard_armoury
from converter.syntax.headings import table_kind
from converter.syntax.keys import Key, key_of, targeted_key
from converter.syntax.rows import MODEL, NO_COLUMN, NO_PROFILE, OWN_WEAPON, is_value
from converter.syntax.text import SIGNATURE, quote, quote_listed, quoted
from converter.syntax.tree import labelled
from converter.syntax.vocabulary import usual_role
from converter.syntax.weapon_types import split_unit_types
from converter.wh40k import (
    Cell,
    Force,
    Gear,
    GearKind,
    Group,
    Mode,
    Option,
    Posting,
    Profile,
    Save,
    Unit,
)
from converter.writers.browsing import CHARACTERISTICS
from converter.writers.settings import (
    field,
    force_settings,
    formation_lines,
    listed,
    override_line,
    paragraphs,
    skipped_lines,
    tagged,
)

_Named = TypeVar("_Named", Gear, Profile)
_TITLE_WIDTH = 70
_SHORT_LINE = 80
_SENTENCE_WIDTH = 96
_PLAIN_WORDS = re.compile(r"-|[^\W\d_][^|#]*")
_PLAIN_CELL = re.compile(r'(?!["“])[^|#]*')


def write_datasheet(forces: Sequence[Force]) -> str:
    """Write the forces as they were read: a later edition's values are not restated."""
    return paragraphs([[SIGNATURE], *(block for force in forces for block in _blocks(force))])


def _blocks(force: Force) -> Iterator[list[str]]:
    names = ForceNames(force.armoury, force.units)
    yield force_settings(force)
    formation: tuple[Posting, ...] = ()
    for unit in force.units:
        yield formation_lines(formation, unit.formation)
        yield entry_lines(unit, names)
        formation = unit.formation
    yield armoury_lines(names)
    yield skipped_lines(force)


def numbered(things: Iterable[_Named]) -> list[tuple[_Named, int]]:
    """Give each its tag: 0 for the first of a name, then 2, 3 and so on."""
    seen = Counter[str]()
    pairs = []
    for each in things:
        seen[each.name] += 1
        pairs.append((each, seen[each.name] if seen[each.name] > 1 else 0))
    return pairs


class ForceNames:
    """These weapons and this equipment are written once for the whole force."""

    def __init__(self, weapons: Sequence[Gear], units: Sequence[Unit]) -> None:
        self.weapons = numbered(each.but(count=1) for each in weapons)
        self.numbers = dict(reversed(self.weapons))
        known = force_armoury(_by_label(self.weapons), {}, standard_armoury())
        equipment = {
            name_key(each.name): each
            for unit in units
            for each in _wargear(unit)
            if each.kind is GearKind.EQUIPMENT and not each.modes and not known.find(each.name)
        }
        self.equipment = [each.name for each in equipment.values()]
        declared = {each.name: each for each in equipment.values()}
        self.armoury = force_armoury(declared | _by_label(self.weapons), {}, standard_armoury())


class UnitNames:
    def __init__(self, unit: Unit, force: ForceNames) -> None:
        self._force = force
        self.own: list[tuple[Gear, int]] = []
        """These weapons need a table in the unit's entry."""
        wargear = list(dict.fromkeys(_wargear(unit)))
        # A weapon of its own may hide another by plural or alias, which then needs a row too.
        while True:
            self._armoury = Armoury(_by_label(self.own), parent=force.armoury)
            self._tags = {each: self._tag(each) for each in wargear}
            listed = [gear for gear, _ in self.own]
            lost = [each for each in wargear if self._tags[each] is None and each not in listed]
            if not lost:
                break
            self.own = numbered([*listed, *lost])

    def wargear(self, gear: Gear) -> str:
        times = f" x{gear.count}" if gear.count != 1 else ""
        return tagged(quote(gear.name), self._tags[gear.but(count=1)]) + times

    def offered(self, gear: Sequence[Gear]) -> str:
        """Write `a and b` for an option.

        What is known to be unknown says so, and draws no warning.
        """
        names = self._apart([each.name for each in gear])
        parts = []
        for name, each in zip(names, gear, strict=True):
            tag = self._tags[each.but(count=1)] or (each.kind is GearKind.UNKNOWN and each.kind)
            parts.append(tagged(name, tag) + (f" x{each.count}" if each.count != 1 else ""))
        return " and ".join(parts) or "nothing"

    def replaced(self, names: Sequence[str]) -> str:
        found = (look_up(name, "", self._armoury) for name in names)
        exact = [
            each.name == name and each.count == 1 and each.kind is not GearKind.UNKNOWN
            for each, name in zip(found, names, strict=True)
        ]
        pairs = zip(names, self._apart(names), exact, strict=True)
        return " and ".join(plain if same else quoted(name) for name, plain, same in pairs)

    def _apart(self, names: Sequence[str]) -> list[str]:
        """Give the names, quoted where two or three together would name something else."""
        runs = (names[at : at + size] for size in (2, 3) for at in range(len(names) - size + 1))
        clash = any(self._armoury.find(" and ".join(run)) for run in runs)
        return [quoted(each) if clash else quote(each) for each in names]

    def _tag(self, gear: Gear) -> str | None:
        number = dict(self.own).get(gear) or self._force.numbers.get(gear)
        tags = ["", str(number or "")]
        tags += [] if gear.modes else [gear.kind.value, f"{gear.kind}, {NO_PROFILE}"]
        return next((tag for tag in tags if look_up(gear.name, tag, self._armoury) == gear), None)


def _wargear(unit: Unit) -> list[Gear]:
    return [each if each.count == 1 else each.but(count=1) for each in unit.held_or_offered]


def _by_label(weapons: Iterable[tuple[Gear, int]]) -> dict[str, Gear]:
    return {labelled(gear.name, str(number or "")): gear for gear, number in weapons}


def entry_lines(unit: Unit, force: ForceNames) -> list[str]:
    names = UnitNames(unit, force)
    rows = numbered([*dict.fromkeys(each.profile for each in unit.groups), *unit.spare_profiles])
    labels = [tagged(quote(profile.name), number) for profile, number in rows]
    row_names = {profile.name for profile, _ in rows}
    sizes = (f"{each.least}-{each.most} {row_name(each.profile, row_names)}" for each in unit.sizes)
    options = option_lines(unit.options, row_names, names)
    by_profile = dict(reversed([(row[0], label) for row, label in zip(rows, labels, strict=True)]))
    return [
        *_title(unit),
        *stat_tables(rows),
        *_role(unit.role),
        *listed(Key.TYPE, map(_type, unit.types)),
        *(
            line
            for (profile, _), label in zip(rows, labels, strict=True)
            for line in listed(f"{Key.TYPE} of {label}", map(_type, profile.types))
        ),
        *field(Key.EDITION, unit.edition),
        *field(Key.TRANSPORT, unit.capacity),
        *_models(unit.groups, by_profile, names),
        *listed(Key.SIZE_LIMITS, sizes),
        *listed(Key.SPECIAL_RULES, map(quote_listed, unit.special_rules)),
        *listed(Key.ALSO_CALLED, map(quote_listed, unit.aliases)),
        *field(Key.CALLSIGN, unit.callsign),
        *field(Key.COMMANDER, "yes" if unit.commands else None),
        *field(Key.KEY, unit.key),
        *field(Key.ATTACHED_TO, unit.attached_to),
        *field(Key.RIDES_IN, unit.rides_in),
        *(line for note in unit.notes for line in field(Key.NOTE, note)),
        *(override_line(each, unit) for each in unit.overrides),
        *([f"{Key.OPTIONS}:", *(f"  {line}" for line in options)] if options else []),
        *weapon_table(OWN_WEAPON, names.own),
    ]


def armoury_lines(force: ForceNames) -> list[str]:
    lines = weapon_table("Weapon", force.weapons)
    lines += listed(Key.NOT_WEAPONS, map(quote_listed, force.equipment))
    return ["Armoury", *lines] if lines else []


def _title(unit: Unit) -> list[str]:
    name = quote(unit.name)
    if unit.points is None or unit.points < 0 or key_of(name) or targeted_key(name):
        return [f"{Key.UNIT}: {name}", *field(Key.POINTS, unit.points)]
    price = f"{unit.points} points"
    return [f"{name} {'.' * max(_TITLE_WIDTH - len(name) - len(price), 3)} {price}"]


def _role(role: str | None) -> list[str]:
    if role is not None and usual_role(role) not in (None, role):
        return [f"{Key.ROLE}: {quoted(role)}"]
    return field(Key.ROLE, role)


def _type(name: str) -> str:
    return quote_listed(name) if split_unit_types(name) == (name,) else quoted(name)


def _models(groups: Sequence[Group], labels: dict[Profile, str], names: UnitNames) -> list[str]:
    common = _common_wargear(groups)
    members = []
    for group in groups:
        own = ", ".join(map(names.wargear, group.wargear[len(common) :]))
        members.append(f"{group.count} {labels[group.profile]}" + (f" with {own}" if own else ""))
    if len(members) == 1 or len("; ".join(members)) < _SHORT_LINE:
        divider = "; " if any(each.wargear != common for each in groups) else ", "
        lines = [f"{Key.COMPOSITION}: {divider.join(members)}"]
    else:
        lines = [f"{Key.COMPOSITION}:", *(f"  {each}" for each in members)]
    return lines + listed(Key.WARGEAR, map(names.wargear, common))


def _common_wargear(groups: Sequence[Group]) -> tuple[Gear, ...]:
    """Give what every model's list starts with. The reader would add up a name given twice."""
    if any(len({each.name for each in group.wargear}) < len(group.wargear) for group in groups):
        return ()
    columns = zip(*(group.wargear for group in groups), strict=False)
    common = (each[0] for each in takewhile(lambda each: len(set(each)) == 1, columns))
    # On a Wargear line, `boltgun x8` would be read as eight in the squad.
    models = sum(group.count for group in groups)
    return tuple(takewhile(lambda gear: not MOST_GUNS_EACH < gear.count <= models, common))


def option_lines(options: Sequence[Option], rows: Collection[str], names: UnitNames) -> list[str]:
    """Alternatives that stand together share a sentence."""
    places = count()
    runs = [
        list(run)
        for _, run in groupby(
            options,
            key=lambda each: each.but(gear=(), points=None) if each.choice else next(places),
        )
    ]
    # The reader numbers the sentences that have alternatives; other numbering needs tags.
    numbers = count(1)
    is_plain = all(run[0].choice == (next(numbers) if len(run) > 1 else 0) for run in runs)
    lines = []
    for run in runs:
        lines += _sentence(run, rows, names)
        if run[0].choice and not is_plain:
            lines[-1] += f" [choice {run[0].choice}]"
    return lines


def row_name(name: str, rows: Collection[str]) -> str:
    """Quoted, a name is taken as it stands even though no row has it."""
    return quote(name) if name in rows else quoted(name)


def _sentence(run: list[Option], rows: Collection[str], names: UnitNames) -> list[str]:
    first = run[0]
    lost = names.replaced(first.replaces)
    if first.becomes is None:
        start = f"{_taker(first, rows)} may " + (f"replace {lost} with" if lost else "take")
        return _wrapped(start, [names.offered(each.gear) + _price(each) for each in run])
    plain = Option(bearer=first.becomes, becomes=first.becomes)
    is_extra = len(run) == 1 and first.but(gear=(), points=None, choice=0) == plain
    row = row_name(first.becomes, rows)
    start = f"Extra {row}" if is_extra else f"{_taker(first, rows)} may become {row}"
    if len(run) == 1 and not first.gear and not lost:
        return [start + _price(first)]
    instead = f" instead of {lost}" if lost else ""
    return _wrapped(f"{start} with", [names.offered(e.gear) + instead + _price(e) for e in run])


def _taker(option: Option, rows: Collection[str]) -> str:
    if option.bearer is None:
        who = "Any model" if option.most is None else counted(option.most, "model").replace(",", "")
    else:
        who = ("" if option.most is None else f"{option.most} ") + row_name(option.bearer, rows)
    return who if option.per is None else f"{who} per {option.per} models"


def _price(option: Option) -> str:
    if option.points is None:
        return ""
    return f" ({option.points} point{'s' * (option.points != 1)})" if option.points else " (free)"


def _wrapped(start: str, offers: list[str]) -> list[str]:
    """A line that ends in a comma goes on in the next."""
    lines = [f"{start} {offers[0]}"]
    for at, offer in enumerate(offers[1:], 2):
        if len(lines[-1]) + len(offer) > _SENTENCE_WIDTH:
            lines[-1] += ","
            lines.append(f"  {offer}")
        else:
            lines[-1] += f" or {offer}" if at == len(offers) else f", {offer}"
    return lines


def stat_tables(rows: Sequence[tuple[Profile, int]]) -> list[str]:
    """Give one table for each run of rows that have the same columns.

    The numbers are their tags.
    """
    lines = []
    for headings, run in groupby(rows, key=lambda row: tuple(_stat_cells(row[0]))):
        cells = [
            [tagged(_name_in_a_table(profile.name), number), *_stat_cells(profile).values()]
            for profile, number in run
        ]
        spaced = table_kind(headings) == "model" and all(_are_values(row[1:]) for row in cells)
        lines += _aligned([["" if spaced else MODEL, *headings], *cells], spaced, numeric=True)
    return lines


def weapon_table(label: str, weapons: Sequence[tuple[Gear, int]]) -> list[str]:
    modes = [mode for gear, _ in weapons for mode in gear.modes]
    columns = [_weapon_cells(mode) for mode in modes or [Mode()]]
    headings = [key for key in columns[0] if any(each[key] != NO_COLUMN for each in columns)]
    rows = [
        [_weapon_name(gear, mode, number), *(_weapon_cells(mode)[key] for key in headings)]
        for gear, number in weapons
        for mode in gear.modes or [Mode()]
    ]
    spaced = all(_are_values(row[1:-1]) and _is_plain_type(row[-1]) for row in rows)
    if modes and all(mode.attacks for mode in modes):
        headings[-1] = "Keywords"
    return _aligned([[label, *headings], *rows], spaced, numeric=False) if weapons else []


def _stat_cells(profile: Profile) -> Mapping[str, str]:
    values: dict[str, Cell | Save | None] = {
        heading: getattr(profile, field) for heading, field in CHARACTERISTICS.items()
    }
    return {key: each.text for key, each in values.items() if each is not None} or {"Type": "-"}


def _weapon_cells(mode: Mode) -> Mapping[str, str]:
    values = {
        "Range": mode.range,
        "A": mode.attacks,
        "BS/WS": mode.skill,
        "S": mode.strength,
        "AP": mode.ap,
        "D": mode.damage,
        "Type": mode.type,
    }
    return {
        key: NO_COLUMN if each is None else printable(each.text) for key, each in values.items()
    }


def _weapon_name(gear: Gear, mode: Mode, number: int) -> str:
    name = (
        f"{_name_in_a_table(gear.name)} ({quote(mode.name)})"
        if mode.name
        else _name_in_a_table(gear.name)
    )
    kind = "" if gear.kind is GearKind.WEAPON else gear.kind
    return tagged(name, number, kind, "" if gear.modes else NO_PROFILE)


def _name_in_a_table(name: str) -> str:
    """A name whose last word could be taken for a cell is quoted."""
    doubtful = any(map(is_value, name.split()[-1:])) or targeted_key(name)
    return quoted(name) if doubtful else quote(name)


def _are_values(cells: Iterable[str]) -> bool:
    return all(" " not in each and is_value(each) and each[0] not in '("/' for each in cells)


def _is_plain_type(text: str) -> bool:
    first = text.split()[0]
    is_word = first in ("-", "Melee") or not (is_value(first) or first.lower().startswith("inv"))
    return _PLAIN_WORDS.fullmatch(text) is not None and is_word


def _aligned(rows: list[list[str]], spaced: bool, numeric: bool) -> list[str]:
    """Put spaces between the columns or, where a cell has spaces of its own, bars."""
    if not spaced:
        rows = [
            [row[0], *(each if _PLAIN_CELL.fullmatch(each) else quoted(each) for each in row[1:])]
            for row in rows
        ]
    widths = [min(max(map(len, column)), 40) for column in zip(*rows, strict=True)]
    return [
        ("  " if spaced else " | ")
        .join(
            cell.rjust(width) if numeric and at else cell.ljust(width)
            for at, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        .rstrip()
        for row in rows
    ]
