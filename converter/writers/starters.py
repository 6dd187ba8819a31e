"""Commented files for a player to start from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from converter.common.bundled import DATASHEETS
from converter.common.names import fold
from converter.readers.armylist.unit_line import UnitLine, print_unit_line
from converter.readers.datasheet.quoting import quote, quote_text, quoted
from converter.wh40k import Force, Unit
from converter.writers.browsing.summary import is_weapon

_FIXED = {"datasheet": "datasheet.40k", "rules": "rules.toml", "overrides": "overrides.txt"}
_MOST_TRIED = 12
_USUAL_SQUAD = 10

Faults = Callable[[str], int]
"""How bad the worst problem is with one unit's line: 0 none, 1 a warning, 2 an error."""


class _Slot(NamedTuple):
    role: str
    """A word that the unit's role holds."""
    copies: int = 1
    choices: tuple[str, ...] = ()


_PLATOON = (
    _Slot("hq", choices=("commander",)),
    _Slot("troop", copies=2),
    _Slot("battleline", copies=2),
    _Slot("elite"),
    _Slot("fast"),
    _Slot("heavy"),
)


def fixed_starter(kind: str) -> str:
    """`kind` is datasheet, rules or overrides."""
    return (DATASHEETS / "starters" / _FIXED[kind]).read_text(encoding="utf-8")


def codex_line(reference: str) -> str:
    return f"Codex: {quote_text(reference)}"


def starter_list(codex: Force, reference: str, faults: Faults) -> str:
    """A small army of the codex's own units. `reference` is how the list finds the codex."""
    lines = list(_platoon(codex.units, faults))
    if not any("commander" in line.choices for line in lines):
        lines[:1] = [replace(line, copies=1, choices=("commander",)) for line in lines[:1]]
    template = (DATASHEETS / "starters" / "list.army").read_text(encoding="utf-8")
    return template.format(
        codex=codex_line(reference),
        name=quoted(reference),
        units="\n".join(f"  {print_unit_line(line)}" for line in lines),
    )


def _platoon(units: Sequence[Unit], faults: Faults) -> Iterator[UnitLine]:
    found = False
    for slot in _PLATOON:
        fitting = [unit for unit in units if slot.role in fold(unit.role or "")]
        if line := _best(fitting, slot, faults):
            found = True
            yield line
    if not found:
        # A file that gives no roles.
        plain = [UnitLine(unit.name) for unit in units[:_MOST_TRIED]]
        worst = {line: faults(print_unit_line(line)) for line in plain}
        least = min(worst.values())
        yield from [line for line in worst if worst[line] == least][: len(_PLATOON)]


def _best(units: Sequence[Unit], slot: _Slot, faults: Faults) -> UnitLine | None:
    """The first line with no problem or, failing that, with no error."""
    fallback = None
    # Troops lead with the unit that comes in the greatest numbers, not with its officers.
    ranked = sorted(units, key=lambda unit: -_size(unit)) if slot.copies > 1 else units
    for unit in ranked[:_MOST_TRIED]:
        for line in _ways_to_field(unit, slot):
            worst = faults(print_unit_line(line))
            if worst == 0:
                return line
            fallback = fallback or (line if worst == 1 else None)
    return fallback


def _ways_to_field(unit: Unit, slot: _Slot) -> Iterator[UnitLine]:
    """At full strength with a special weapon, then just as the codex prints it."""
    plain = UnitLine(unit.name, slot.copies, choices=slot.choices)
    size = _size(unit) if slot.copies > 1 and _size(unit) > unit.figures else None
    special = [
        quote(option.gear[0].name.lower())
        for option in unit.options
        if option.most and not option.becomes and len(option.gear) == 1
        if is_weapon(option.gear[0]) and unit.figures > 1 and not slot.choices
    ]
    if size or special:
        yield replace(plain, size=size, choices=(*special[:1], *slot.choices))
    yield plain


def _size(unit: Unit) -> int:
    """Ten figures, or as near as the codex allows."""
    fielded = {group.profile.name for group in unit.groups}
    room = sum(size.most - size.least for size in unit.sizes if size.profile in fielded)
    return min(unit.figures + room, _USUAL_SQUAD)
