"""Reads a pasted page, and accounts for the lines of it that were not used."""

from converter.common.diagnostics import (
    Diagnostic,
    InputError,
    Span,
    error,
    line_number,
    note,
    warning,
)
from converter.common.limits import PASTED_LINES, PASTED_SIZE
from converter.common.names import counted, some_of
from converter.readers.datasheet import read_datasheet
from converter.readers.layouts.entries import split_entries
from converter.readers.layouts.grids import with_grids
from converter.readers.layouts.labelled_weapons import with_labelled_weapons
from converter.readers.layouts.labels import with_labelled_stats
from converter.readers.layouts.later_editions import is_in_damage_track
from converter.readers.layouts.markup import without_markup
from converter.readers.layouts.printing import Printout, print_entry
from converter.readers.layouts.sentences import one_statement_each
from converter.readers.layouts.side_by_side import one_list_at_a_time
from converter.readers.layouts.signs import has_profiles
from converter.readers.layouts.tags import without_tags, without_wiki_tables
from converter.readers.layouts.tokens import looks_like_values
from converter.resolve.passes import resolve
from converter.syntax.source import Source
from converter.syntax.text import Line, fragments
from converter.syntax.vocabulary import is_an_export
from converter.wh40k import Reading, Unit

_HEADINGS_HINT = "put its headings on the line above it, such as WS BS S T W I A Ld Sv"


def read_pasted(lines: list[Line], source: Source) -> Reading:
    printout = as_datasheet(lines, source.name)
    document = read_datasheet(fragments(printout.lines, source.name), source.name)
    document.is_pasted = True
    reading = resolve(document)
    unused = _unused(printout)
    if not has_profiles(reading):
        if is_an_export("\n".join(line.text for line in lines)):
            raise InputError(_text_export(source))
        raise InputError(_no_stat_line(unused, source))
    forces = [
        force.but(units=tuple(_with_doubts(unit, printout) for unit in force.units))
        for force in reading.forces
    ]
    diagnostics = sorted([*reading.diagnostics, *unused], key=line_number)
    return Reading(forces=tuple(forces), diagnostics=tuple(diagnostics))


def as_datasheet(lines: list[Line], file: str) -> Printout:
    """A pasted page in the datasheet language, by one pass for each thing that pasting does."""
    PASTED_LINES.check(sum(bool(line.text.strip()) for line in lines), Span(file=file))
    PASTED_SIZE.check(sum(len(line.text) for line in lines), Span(file=file))
    texts = without_markup(one_list_at_a_time(without_tags(without_wiki_tables(lines))))
    items = one_statement_each(with_labelled_weapons(with_labelled_stats(with_grids(texts))))
    printout = Printout(file)
    for entry in split_entries(items):
        print_entry(entry, printout)
    return printout


def _unused(printout: Printout) -> list[Diagnostic]:
    message = "this looks like a stat line, but it was not used"
    problems, prose = [], []
    for text in printout.prose:
        if looks_like_values(text.text) and not is_in_damage_track(text):
            problems.append(
                warning("unused-stat-line", message, printout.span(text.line), _HEADINGS_HINT)
            )
        else:
            prose.append(text)
    if prose:
        numbers = sorted({each.line.number for each in prose})
        shown = some_of(map(str, numbers))
        message = f"passed over {counted(len(numbers), 'line')} of other text: {shown}"
        hint = "to use one, put a key before it, such as Wargear: or Composition:"
        problems.append(note("prose", message, Span(file=printout.file), hint))
    return problems


def _text_export(source: Source) -> Diagnostic:
    message = "this is an army builder's text export, which has no stat lines"
    hint = (
        "build the army in New Recruit or BattleScribe and give its .rosz or .json file, "
        "or type an army list: 'sg40k new' starts one"
    )
    return error("no-stat-line", message, source.span, hint)


def _no_stat_line(unused: list[Diagnostic], source: Source) -> Diagnostic:
    for each in unused:
        if each.code == "unused-stat-line":
            message = "this looks like a stat line, but it has no 40K headings"
            return error("no-stat-line", message, each.span, _HEADINGS_HINT)
    hint = (
        "paste each unit's stat line with its headings (WS BS S T...), give the roster's own "
        "file (.rosz or .json), or start an army list with 'sg40k new'"
    )
    return error("no-stat-line", "there is no 40K stat line in this text", source.span, hint)


def _with_doubts(unit: Unit, printout: Printout) -> Unit:
    doubts = printout.doubts.get(line_number(unit), [])
    return unit.but(diagnostics=(*unit.diagnostics, *(each.but(unit=unit.name) for each in doubts)))
