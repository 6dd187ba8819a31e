"""Writes a force as an army list that carries its own datasheets, and gives the same cards."""

from collections.abc import Sequence

from converter.common.diagnostics import errors_in
from converter.mapping.result import Conversion
from converter.resolve.names import is_for_spare_row
from converter.syntax.keys import Key
from converter.syntax.text import SIGNATURE, quote, quote_text
from converter.wh40k import Force, Override, Posting, StatedRules, Unit
from converter.writers.datasheet import ForceNames, armoury_lines, entry_lines
from converter.writers.settings import (
    force_settings,
    formation_lines,
    paragraphs,
    rules_lines,
    setting,
    skipped_lines,
    tagged,
)
from converter.writers.unit_lines import UnitLine, print_unit_line

_ADVICE = [
    '# One line for each unit. Change its size (x10), give it a "callsign", or add choices after',
    "# a colon, such as: flamer instead of boltgun. Its standard wargear is in its datasheet.",
]


def write_army_lists(conversion: Conversion) -> str:
    """Write each force with all the rules that it was converted by."""
    lists = []
    for source, force in zip(conversion.reading.forces, conversion.forces, strict=True):
        files = conversion.rules_of(force).files
        rules = (StatedRules(name=e.name, text=None if e.is_bundled else e.text) for e in files)
        lists.append(write_army_list(source.but(rules=tuple(rules))))
    return "\n".join(lists)


def write_army_list(force: Force) -> str:
    sheets = list(dict.fromkeys(map(_sheet, force.units)))
    names = ForceNames(force.armoury, sheets)
    return paragraphs(
        [
            [SIGNATURE],
            force_settings(force.but(kind="army")),
            [picture_line(each.file, each.unit) for each in force.pictures],
            rules_lines(force.rules),
            _ADVICE,
            *_unit_lines(force.units, sheets),
            skipped_lines(force),
            [f"{Key.DATASHEETS}:"],
            *(entry_lines(each, names) for each in sheets),
            armoury_lines(names),
        ]
    )


def picture_line(file: str, unit: str | None) -> str:
    return (
        f"{Key.PHOTO} {quote(unit)}: {quote_text(file)}"
        if unit
        else f"{Key.BADGE}: {quote_text(file)}"
    )


def _sheet(unit: Unit) -> Unit:
    """Take off what its line says, so that units which are alike share a datasheet."""
    # What is written reads back without the fault, so a note has to say that there was one.
    faults = (f"Check this card: {each.message}" for each in errors_in(unit.diagnostics))
    return unit.but(
        notes=(*unit.notes, *dict.fromkeys(faults)),
        callsign=None,
        overrides=tuple(
            each.but(span=None) for each in unit.overrides if is_for_spare_row(each, unit)
        ),
        formation=(),
        commands=False,
        key=None,
        attached_to=None,
        rides_in=None,
        span=None,
        diagnostics=(),
    )


def _unit_lines(units: Sequence[Unit], sheets: list[Unit]) -> list[list[str]]:
    blocks: list[list[str]] = [[]]
    formation: tuple[Posting, ...] = ()
    for unit in units:
        if headings := formation_lines(formation, unit.formation):
            blocks.append(headings)
        formation = unit.formation
        number = [each for each in sheets if each.name == unit.name].index(_sheet(unit)) + 1
        line = UnitLine(
            name=unit.name,
            size=unit.figures if unit.models > 1 else None,
            callsign=unit.callsign,
            choices=_choices(unit, units),
            which=number if number > 1 else None,
            indent="  " if formation else "",
        )
        blocks[-1].append(print_unit_line(line))
    return blocks


def _choices(unit: Unit, units: Sequence[Unit]) -> tuple[str, ...]:
    choices = ["commander"] if unit.commands else []
    for words, key in (("attached to", unit.attached_to), ("in", unit.rides_in)):
        other = next((each for each in units if key is not None and each.key == key), None)
        if other:
            choices.append(f"{words} {_reference(other, units)}")
    return (*choices, *(_override(e) for e in unit.overrides if not is_for_spare_row(e, unit)))


def _reference(unit: Unit, units: Sequence[Unit]) -> str:
    """Give `Rhino`, or `Rhino [2]` for the second of several."""
    namesakes = [each for each in units if each.name == unit.name]
    number = next(at for at, each in enumerate(namesakes, 1) if each is unit)
    is_plain = len(namesakes) == 1 and not any(each.callsign for each in units)
    return tagged(quote(unit.name), None if is_plain else number)


def _override(override: Override) -> str:
    target = "" if override.target is None else f"{quote(override.target)}: "
    return target + setting(override)
