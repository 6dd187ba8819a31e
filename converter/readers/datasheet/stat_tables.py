"""The stat tables of one entry."""

from converter.common.diagnostics import InputError, error, errors_in, reporting, warning
from converter.common.limits import FIGURES
from converter.readers.datasheet.draft import Draft
from converter.readers.datasheet.outline import Entry
from converter.readers.datasheet.strays import unknown_headings
from converter.resolve.names import find_profile
from converter.syntax.fields import Field, read_title, read_types
from converter.syntax.keys import Key
from converter.syntax.phrases import read_names
from converter.syntax.rows import read_model_row
from converter.syntax.text import Fragment


def read_rows(draft: Draft, entry: Entry) -> list[Field]:
    """Fills the draft's rows, and gives what their Points or Composition cells say as fields."""
    fields = []
    for table in entry.models:
        draft.diagnostics += unknown_headings(table.header)
        for line in table.rows:
            with reporting(draft.diagnostics):
                FIGURES.check(len(draft.rows), line.span)
                row = read_model_row(line, table.header, draft.name or "Model")
                draft.diagnostics += [row.doubt] if row.doubt else []
                if draft.rows.setdefault(row.label, row.profile) != row.profile:
                    message = f"a second stat line for '{row.label}' was not used"
                    hint = "give it another name"
                    draft.diagnostics.append(warning("repeated-row", message, line.span, hint))
                first = len(draft.rows) == 1
                fields += _row_fields(row.fields, row.place, first, entry)
    if not draft.rows and not errors_in(draft.diagnostics):
        hint = "put a line of headings such as 'WS BS S T W I A Ld Sv' and a row below its name"
        draft.diagnostics.append(error("no-stat-line", "it has no stat line", draft.span, hint))
    return fields


def _row_fields(
    cells: tuple[tuple[Key, Fragment], ...], name: Fragment, first: bool, entry: Entry
) -> list[Field]:
    fields = []
    for key, cell in cells:
        if not cell.text.strip("-–— "):
            continue
        if key is Key.WARGEAR:
            fields.append(Field(None, name, [cell]))
        elif key is Key.COMPOSITION:
            # A bare number counts the models of its own row.
            if not any(each.key is key for each in entry.fields):
                fields.append(Field(key, name, [cell], target=name))
        elif key is not Key.POINTS or (first and not _has_price(entry)):
            fields.append(Field(key, name, [cell]))
    return fields


def _has_price(entry: Entry) -> bool:
    """Whether the title gives the points, or a Points column would be for one model of many."""
    with reporting([]):
        if entry.title and read_title(entry.title)[1] is not None:
            return True
    return any(each.key is Key.COMPOSITION for each in entry.fields)


def set_types(draft: Draft, line: Field) -> None:
    if line.key is not Key.TYPE or line.target is None or not draft.rows:
        return
    names = read_names(line.target)
    profile = find_profile(names[0].label, draft.rows) if names else None
    if profile is None:
        message, hint = f"no stat line for '{line.target.text}'", draft.row_hint(line.target.text)
        raise InputError(warning("unknown-model", message, line.target.span, hint))
    label = next(label for label, each in draft.rows.items() if each is profile)
    draft.rows[label] = profile.but(types=sum(map(read_types, line.values), profile.types))
