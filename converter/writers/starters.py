"""Writes commented files for a player to start from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from converter.common.bundled import DATASHEETS
from converter.common.names import fold
from converter.syntax.text import quote, quote_text, quoted
from converter.wh40k import Force, Unit
from converter.writers.browsing import is_weapon
from converter.writers.unit_lines import UnitLine, print_unit_line

_FIXED = {"datasheet": "datasheet.40k", "rules": "rules.toml", "overrides": "overrides.txt"}
_MOST_TRIED = 12
_USUAL_SQUAD = 10
_FEWEST_LINES = 3

Faults = Callable[[str], int | None]
"""This counts the warnings of one unit's line, and gives `None` for an error."""


class _Slot(NamedTuple):
    roles: tuple[str, ...] = ()
    """The unit's role may hold these words, in any edition."""
    copies: int = 1
    choices: tuple[str, ...] = ()


_PLATOON = (
    _Slot(("hq", "character"), choices=("commander",)),
    _Slot(("troop", "battleline"), copies=2),
    _Slot(("elite", "infantry")),
    _Slot(("fast", "mounted")),
    _Slot(("heavy", "vehicle", "monster")),
)


def fixed_starter(kind: str) -> str:
    """`kind` is datasheet, rules or overrides."""
    return (DATASHEETS / "starters" / _FIXED[kind]).read_text(encoding="utf-8")


def codex_line(reference: str) -> str:
    return f"Codex: {quote_text(reference)}"


def starter_list(codex: Force, reference: str, faults: Faults) -> str:
    """Write a small army of the codex's units. `reference` is how the list finds the codex."""
    lines = _platoon(codex.units, faults)
    if not any("commander" in line.choices for line in lines):
        lines[:1] = [replace(line, copies=1, choices=("commander",)) for line in lines[:1]]
    template = (DATASHEETS / "starters" / "list.army").read_text(encoding="utf-8")
    return template.format(
        codex=codex_line(reference),
        name=quoted(reference),
        units="\n".join(f"  {print_unit_line(line)}" for line in lines),
    )


def _platoon(units: Sequence[Unit], faults: Faults) -> list[UnitLine]:
    lines = []
    for slot in _PLATOON:
        fitting = [u for u in units if any(word in fold(u.role or "") for word in slot.roles)]
        if slot.copies > 1:
            # The troops are those that come in the greatest numbers, not their officers.
            fitting.sort(key=lambda unit: -_size(unit))
        ways = (line for unit in fitting[:_MOST_TRIED] for line in _ways_to_field(unit, slot))
        lines += _soundest(ways, 1, faults)
    if len(lines) < _FEWEST_LINES:
        # A file with few roles, or none that we know.
        taken = {line.name for line in lines}
        others = [u for u in sorted(units, key=lambda u: -_size(u)) if u.name not in taken]
        names = dict.fromkeys(unit.name for unit in others[:_MOST_TRIED])
        lines += _soundest(map(UnitLine, names), len(_PLATOON) - len(lines), faults)
    return lines


def _soundest(lines: Iterable[UnitLine], wanted: int, faults: Faults) -> list[UnitLine]:
    """Give the first lines with no warning or, if there are none, those with the fewest."""
    by_warnings: dict[int, list[UnitLine]] = {}
    for line in lines:
        if (warnings := faults(print_unit_line(line))) is not None:
            by_warnings.setdefault(warnings, []).append(line)
        if len(by_warnings.get(0, ())) == wanted:
            break
    return by_warnings[min(by_warnings)][:wanted] if by_warnings else []


def _ways_to_field(unit: Unit, slot: _Slot) -> Iterator[UnitLine]:
    """Field it at full strength with a special weapon, then just as the codex prints it."""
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
    """Give ten figures, or as near as the codex allows."""
    fielded = {group.profile.name for group in unit.groups}
    room = sum(size.most - size.least for size in unit.sizes if size.profile in fielded)
    return min(unit.figures + room, _USUAL_SQUAD)
