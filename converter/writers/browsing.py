"""Lets a player leaf through a codex: its units by role, in brief or in full, and a search."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from converter import stargrunt
from converter.common.names import closest, counted, fold, name_key, stems
from converter.common.terminal import printable
from converter.wh40k import Force, Gear, GearKind, Option, Profile, Unit

_ROLES = ("hq", "character", "elite", "troop", "battleline", "transport", "fast", "heavy")
_NO_ROLE = "Other units"
_LEAST_PREFIX = 3
CHARACTERISTICS = {
    "M": "move", "WS": "ws", "BS": "bs", "S": "strength", "T": "toughness", "Front": "front",
    "Side": "side", "Rear": "rear", "W": "wounds", "I": "initiative", "A": "attacks",
    "Ld": "leadership", "Sv": "save", "HP": "hull_points", "OC": "objective_control",
}  # fmt: skip
_NARROWEST_COLUMN = 24
_WIDEST_COLUMN = 44

Row = Sequence[str]


def by_role(units: Sequence[Unit | stargrunt.Unit]) -> dict[str, list[int]]:
    """Give the units' indexes under each role, in the order in which a codex prints them."""
    spellings: dict[str, str] = {}
    roles: dict[str, list[int]] = {}
    for index, unit in enumerate(units):
        role = unit.role or _NO_ROLE
        roles.setdefault(spellings.setdefault(name_key(role), role), []).append(index)

    def rank(role: str) -> tuple[int, bool]:
        places = (place for place, word in enumerate(_ROLES) if word in fold(role))
        return next(places, len(_ROLES)), role == _NO_ROLE

    return {role: roles[role] for role in sorted(roles, key=rank)}


class Choices(NamedTuple):
    """These options differ only in what is taken."""

    rule: str
    """This says who may take one, and in place of what."""
    offers: tuple[str, ...]


def size_range(unit: Unit) -> str:
    """Give `10` or `5-10`. Hangers-on that it starts without, such as drones, do not count."""
    limits = {size.profile: size for size in unit.sizes}
    fielded: Counter[str] = Counter()
    for group in unit.groups:
        fielded[group.profile.name] += group.count
    figures = {group.profile.name: group.profile.figures for group in unit.groups}
    least = most = 0
    for name, count in (+fielded).items():
        least += figures[name] * (limits[name].least if name in limits else count)
        most += figures[name] * (limits[name].most if name in limits else count)
    return f"{least}-{most}" if most > least else str(least)


def gear_names(wargear: Iterable[Gear]) -> list[str]:
    return [_several(each.name, each.count) for each in wargear]


def main_weapons(unit: Unit) -> list[str]:
    """Name its weapons without grenades or equipment, those of the commonest model first."""
    groups = sorted(unit.groups, key=lambda group: -group.count)
    carried = (gear for group in groups for gear in group.wargear if is_weapon(gear))
    return list(dict.fromkeys(gear_names(carried)))


def is_weapon(gear: Gear) -> bool:
    thrown = gear.modes and all(mode.type.name == "Grenade" for mode in gear.modes)
    return gear.kind in (GearKind.WEAPON, GearKind.UNKNOWN) and not thrown


def choices(unit: Unit) -> list[Choices]:
    # Two like lines of a codex are two allowances, so only alternatives are run together.
    runs = groupby(unit.options, key=lambda option: (_rule(option, unit), option.choice))
    return [Choices(rule, tuple(map(_offer, options))) for (rule, _), options in runs]


def _rule(option: Option, unit: Unit) -> str:
    if option.becomes and option.becomes == option.bearer:
        limit = next((size for size in unit.sizes if size.profile == option.bearer), None)
        return f"Add {option.bearer}" + (f", to {limit.most} in all" if limit else "")
    becomes = next((each for each in unit.spare_profiles if each.name == option.becomes), None)
    crew = becomes.figures if becomes else 1
    who = option.bearer or ("Any model" if option.most is None else "model")
    if option.most is not None:
        who = f"{option.most * crew}x {who}" + (f" per {option.per} models" if option.per else "")
    lost = " and ".join(_several(name, count) for name, count in Counter(option.replaces).items())
    if option.becomes:
        verb = "form" if crew > 1 else "become"
        gains = f", swapping {lost} for" if lost else " with" if option.gear else ""
        return f"{who} may {verb} {option.becomes}{gains}"
    return f"{who} may swap {lost} for" if lost else f"{who} may take"


def _offer(option: Option) -> str:
    names = " and ".join(gear_names(option.gear))
    if option.points is None:
        return names
    cost = counted(option.points, "pt") if option.points else "free"
    return f"{names} ({cost})" if names else cost


def _several(name: str, count: int) -> str:
    return name if count == 1 else f"{count}x {name}"


class SearchResult(NamedTuple):
    force: Force
    unit: Unit
    reason: str
    """This tells where the words were found, as in `may take Lascannon`, unless in its name."""


def search(forces: Sequence[Force], words: str) -> list[SearchResult]:
    """Find each unit with a name that holds all of the words. Units called so come first."""
    hits = []
    for force in forces:
        for unit in force.units:
            reasons = (reason for reason, name in _names(unit) if _holds(name, words))
            if (reason := next(reasons, None)) is not None:
                hits.append(SearchResult(force, unit, reason))
    return sorted(hits, key=lambda hit: bool(hit.reason))


def the_unit_meant(hits: Sequence[SearchResult], words: str) -> SearchResult | None:
    """Give the one unit that is called exactly that, or else the only one that fits at all."""
    key = name_key(words)
    exact = [hit for hit in hits if key in map(name_key, (hit.unit.name, *hit.unit.aliases))]
    candidates = exact or hits
    return candidates[0] if len(candidates) == 1 and not candidates[0].reason else None


def suggestion(forces: Sequence[Force], words: str, others: Iterable[str] = ()) -> str | None:
    """Give the name that `words` are most likely a slip for."""
    names = [name for force in forces for unit in force.units for _, name in _names(unit)]
    whole = closest(words, [*others, *dict.fromkeys(names)])
    return whole or closest(words, dict.fromkeys(word for name in names for word in name.split()))


def _names(unit: Unit) -> Iterator[tuple[str, str]]:
    yield from (("", name) for name in (unit.name, *unit.aliases))
    for profile in unit.profiles:
        yield f"model {profile.name}", profile.name
    for group in unit.groups:
        yield from ((f"has {gear.name}", gear.name) for gear in group.wargear)
    for option in unit.options:
        yield from ((f"may take {gear.name}", gear.name) for gear in option.gear)
    yield from ((f"rule {rule}", rule) for rule in unit.special_rules)
    yield from ((f"type {name}", name) for name in unit.types)
    if unit.role:
        yield f"role {unit.role}", unit.role


def _holds(name: str, words: str) -> bool:
    """`termi` finds Terminators, and `melta gun` a meltagun; `rail` does not find a grail."""
    have, wanted = stems(name), stems(words)
    run_together = ("".join(have[start:]) for start in range(len(have)))
    if len(key := name_key(words)) >= _LEAST_PREFIX and any(
        each.startswith(key) for each in run_together
    ):
        return True
    return bool(wanted) and all(word in have for word in wanted)


def shelf_lines(sections: Mapping[str, Sequence[Row]], width: int) -> Iterator[str]:
    """List named things under headings, with a blank line after each section."""
    for heading, rows in sections.items():
        yield heading
        yield from _columns(rows, width)
        yield ""


def force_lines(force: Force, width: int) -> Iterator[str]:
    yield f"{force.name}: {counted(len(force.units), 'unit')}"
    roles: dict[str, list[Row]] = {"HQ": [], "Troops": []}
    for unit in force.units:
        roles.setdefault(unit.role or "Units", []).append(_unit_row(unit))
    rows: list[Row] = [("Unit", "Size", "Points", "Weapons")]
    for role, members in roles.items():
        rows += [(), (role,), *members] if members else []
    if force.units:
        yield ""
        yield from _columns(rows, width, right=(1, 2))


def unit_lines(force: Force, unit: Unit, width: int) -> Iterator[str]:
    points = "" if unit.points is None else counted(unit.points, "point")
    facts = (force.name, unit.role, *unit.types, f"size {size_range(unit)}", points)
    yield unit.name
    yield from textwrap.wrap(", ".join(filter(None, facts)), width)
    yield ""
    yield from _stat_lines(unit.profiles, width)
    rows: list[Row] = [
        (f"{group.count}x {group.profile.name}", ", ".join(gear_names(group.wargear)) or "unarmed")
        for group in unit.groups
    ]
    rows += [("Transport", counted(unit.capacity, "figure"))] if unit.capacity else []
    rows += [("Special rules", ", ".join(unit.special_rules))] if unit.special_rules else []
    rows += [("Also called", ", ".join(unit.aliases))] if unit.aliases else []
    yield ""
    yield from _columns(rows, width)
    if unit.options:
        yield from ("", "Options")
    for rule, offers in choices(unit):
        line = ": ".join(filter(None, (rule, ", ".join(offers))))
        yield from textwrap.wrap(
            line, width, initial_indent="  ", subsequent_indent="      ", break_on_hyphens=False
        )


def hit_lines(hits: Sequence[SearchResult], width: int) -> Iterator[str]:
    rows: list[Row] = [("Unit", "Size", "Points", "Found in")]
    places = {id(hit.force): place for place, hit in reversed(list(enumerate(hits)))}
    in_order = sorted(hits, key=lambda hit: places[id(hit.force)])
    for name, found in groupby(in_order, key=lambda hit: hit.force.name):
        rows += [(), (name,), *((*_unit_row(h.unit)[:3], h.reason or "its name") for h in found)]
    return _columns(rows, width, right=(1, 2))


def _unit_row(unit: Unit) -> Row:
    name = f'{unit.name} "{unit.callsign}"' if unit.callsign else unit.name
    points = "-" if unit.points is None else str(unit.points)
    return name, size_range(unit), points, ", ".join(main_weapons(unit))


def _stat_lines(profiles: Sequence[Profile], width: int) -> Iterator[str]:
    tables: dict[tuple[str, ...], list[Row]] = {}
    for profile in dict.fromkeys(profiles):
        stats = {head: getattr(profile, key) for head, key in CHARACTERISTICS.items()}
        cells = {head: cell.text for head, cell in stats.items() if cell}
        tables.setdefault(tuple(cells), []).append((profile.name, *cells.values()))
    for headings, rows in tables.items():
        if headings:
            yield from _columns([("", *headings), *rows], width, right=range(1, len(headings)))


def _columns(rows: Sequence[Row], width: int, right: Sequence[int] = ()) -> Iterator[str]:
    """The last column wraps. A row of one cell is a heading, and an empty row a blank line."""
    rows = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    columns = list(zip(*(row for row in rows if len(row) > 1), strict=True))
    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in columns[:-1]]
    indent = 2 + sum(widths) + 2 * len(widths)
    for row in rows:
        if len(row) < 2:
            yield "".join(row)
            continue
        cells = (
            cell.rjust(size) if place in right else cell.ljust(size)
            for place, (cell, size) in enumerate(zip(row, widths, strict=False))
        )
        room = max(width - indent, _NARROWEST_COLUMN)
        first, *rest = textwrap.wrap(row[-1], room, break_on_hyphens=False) or [""]
        yield f"  {'  '.join(cells)}  {first}".rstrip()
        yield from (" " * indent + line for line in rest)
