"""Reads any text that is no army list: a datasheet, a pasted page, or a CSV table."""

from converter.common.diagnostics import InputError, error
from converter.readers.datasheet import read_datasheet
from converter.readers.layouts.signs import has_profiles, is_pasted
from converter.readers.spreadsheet.delimited import delimited_records
from converter.resolve.passes import resolve
from converter.syntax.source import Source, decode
from converter.syntax.text import fragments, is_signed, split_lines
from converter.wh40k import Reading


def read_text(source: Source) -> Reading:
    text = decode(source)
    lines = split_lines(text)
    signed = (
        read_datasheet(fragments(lines, source.name), source.name) if is_signed(lines) else None
    )
    if signed and signed.sections and signed.is_understood:
        return resolve(signed)
    if records := delimited_records(text, source.name):
        from converter.readers.spreadsheet.reader import read_spreadsheet

        if table := read_spreadsheet({"": records}, source.name):
            return resolve(table)
        message = "the table has headings, but no rows"
        raise InputError(error("no-stat-line", message, source.span, "add a row for each unit"))
    strict = (
        None
        if is_pasted(lines, source.name)
        else resolve(signed or read_datasheet(fragments(lines, source.name), source.name))
    )
    if strict and has_profiles(strict):
        return strict
    # Imported here, so that a datasheet does not wait for the passes to load.
    from converter.readers.layouts.pasted import read_pasted

    try:
        return read_pasted(lines, source)
    except InputError:
        # In a datasheet, a title with no table below it is better reported in place.
        titled = strict and any(force.skipped for force in strict.forces)
        if strict and titled and source.name.lower().endswith(".40k"):
            return strict
        raise
