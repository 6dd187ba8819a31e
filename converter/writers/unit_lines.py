"""Prints one unit's line of an army list, in words that read back as the same unit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from converter.common.names import stems
from converter.resolve.lists.codexes import Codex, Library
from converter.resolve.loadout import amount
from converter.syntax.keys import key_of, targeted_key
from converter.syntax.text import quote, quoted
from converter.syntax.vocabulary import copies_may_be_figures
from converter.wh40k import Force, GearKind, Option, Unit
from converter.wh40k.traits import role_named


@dataclass(frozen=True, slots=True)
class UnitLine:
    """This holds the parts of `2x Boyz x20 "Da Ladz": all with shootas`."""

    name: str
    copies: int = 1
    size: int | None = None
    callsign: str | None = None
    choices: tuple[str, ...] = ()
    """These stand between the commas, as typed."""
    which: int | None = None
    """`Boyz [2]` is the second unit of that name in the codexes."""
    indent: str = ""


def print_unit_line(line: UnitLine) -> str:
    is_heading = role_named(line.name) or "total" in stems(line.name)[:2]
    is_slot = re.fullmatch(r"[A-Za-z]{1,2}[0-9]{0,2}", line.name)  # as the T1 of a posted list
    is_key = key_of(line.name) or targeted_key(line.name) or is_heading or is_slot
    is_doubtful = line.size is None and copies_may_be_figures(line.copies, line.name)
    parts = [
        "" if line.copies == 1 else f"{line.copies}{' units of' if is_doubtful else 'x'}",
        quoted(line.name) if is_key else quote(line.name),
        f"[{line.which}]" if line.which else "",
        f"x{line.size}" if line.size is not None else "",
        quoted(line.callsign) if line.callsign else "",
    ]
    choices = f": {', '.join(line.choices)}" if line.choices else ""
    return line.indent + " ".join(filter(None, parts)) + choices


def line_for(unit: Unit, codexes: Sequence[Force]) -> UnitLine:
    """Give a line that names just this unit of the codexes, even if others share its name."""
    found = [each.unit for each in _library(codexes).matches(unit.name)]
    number = next((at for at, each in enumerate(found, 1) if each is unit), 1)
    return UnitLine(unit.name, which=number if number > 1 else None)


def choice_for(option: Option, unit: Unit) -> str:
    """Give the shortest choice that takes this option for one model."""
    gear = " and ".join(
        (f"{each.count} " if each.count > 1 else "") + quote(each.name) for each in option.gear
    )
    if option.becomes:
        ways = [each for each in unit.options if each.becomes == option.becomes != each.bearer]
        named = gear and option.becomes != option.bearer and len(ways) > 1
        return quote(option.becomes) + (f" with {gear}" if named else "")
    lost = " and ".join(map(quote, option.replaces))
    if not gear:
        return f"{quote(option.bearer or 'model')} with no {lost}" if lost else ""
    name = option.gear[0].name
    rivals = [each for each in unit.options if each != option and amount(each.gear, name)]
    held = any(amount(each.wargear, name) for each in unit.groups)
    # A psychic power that is only named would replace those that the psyker has.
    is_power = option.gear[0].kind is GearKind.POWER
    if held or is_power or any(each.replaces != option.replaces for each in rivals):
        gear = f"{gear} instead of {lost}" if lost else gear
        extra = "" if lost else "extra "
    else:
        extra = ""
    usual = max(unit.groups, key=lambda each: each.count).profile.name
    if option.bearer and (option.bearer != usual or any(e.bearer != usual for e in rivals)):
        return f"{extra}{quote(option.bearer)} with {gear}"
    # Where every model may take it, a number says that just one does.
    is_open = option.most is None and (unit.models > 1 or any(e.most > 1 for e in unit.sizes))
    is_bare = not extra and option.gear[0].count == 1 and " instead of " not in gear
    return f"1 {gear}" if is_open and is_bare else extra + gear


def _library(codexes: Sequence[Force]) -> Library:
    return Library(Codex.of(each) for each in codexes)
