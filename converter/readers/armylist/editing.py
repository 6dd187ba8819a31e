"""What an editor needs to change a list's text by buttons. See also `unit_line`."""

from collections.abc import Sequence

from converter.readers.armylist.library import Codex, Library
from converter.readers.armylist.unit_line import UnitLine
from converter.resolve.loadout import amount
from converter.syntax.armoury import standard_armoury
from converter.syntax.text import quote
from converter.wh40k import Force, Option, Unit


def codex_unit(line: UnitLine, codexes: Sequence[Force]) -> Unit | None:
    """The unit that a line names."""
    found = _library(codexes).matches(line.name)[1][(line.which or 1) - 1 :]
    return found[0].unit if found else None


def line_for(unit: Unit, codexes: Sequence[Force]) -> UnitLine:
    """A line that names just this unit of the codexes, even if others share its name."""
    found = [each.unit for each in _library(codexes).matches(unit.name)[1]]
    number = next((at for at, each in enumerate(found, 1) if each is unit), 1)
    return UnitLine(unit.name, which=number if number > 1 else None)


def choice_for(option: Option, unit: Unit) -> str:
    """The shortest choice that takes this option for one model."""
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
    if held or any(each.replaces != option.replaces for each in rivals):
        gear = f"{gear} instead of {lost}" if lost else gear
        extra = "" if lost else "extra "
    else:
        extra = ""
    usual = max(unit.groups, key=lambda each: each.count).profile.name
    if option.bearer and (option.bearer != usual or any(e.bearer != usual for e in rivals)):
        return f"{extra}{quote(option.bearer)} with {gear}"
    return extra + gear


def _library(codexes: Sequence[Force]) -> Library:
    return Library(Codex(each, standard_armoury()) for each in codexes)
