"""The rows of a table, as profiles and weapons."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from converter.common.diagnostics import Diagnostic, InputError, error, warning
from converter.common.names import counted
from converter.readers.cells import CellError
from converter.readers.datasheet.cutting import Cut, is_value, longest_run, ruled_cut, spaced_cuts
from converter.readers.datasheet.headers import Header
from converter.readers.datasheet.keys import Key
from converter.readers.datasheet.lines import Fragment
from converter.readers.datasheet.phrases import labelled
from converter.readers.datasheet.quoting import unquote
from converter.readers.headings import read_stat_line, read_weapon_line
from converter.wh40k import Gear, GearKind, Mode, Profile

NO_COLUMN = "~"
"""A cell for a column that its row does not have."""
NO_PROFILE = "no profile"

_TAG = re.compile(r" \[([^\[\]\"]*)\]$")
_MODE = re.compile(r"""("(?:[^"\\]|\\.)*+"|[^"].*?) ?\(("(?:[^"\\]|\\.)*+"|[^()]*+)\)""")
_MODE_MARK = re.compile(r"[-–*•➤>]\s*(?=[^\W\d])")
_NUMBERED = re.compile(
    r"(?:mk|mark|no|type|model|pattern|class|level|series)\.? \S+$", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class ModelRow:
    profile: Profile
    label: str
    place: Fragment
    fields: tuple[tuple[Key, Fragment], ...]
    """Its cells under headings such as Points and Composition."""
    doubt: Diagnostic | None


@dataclass(frozen=True, slots=True)
class WeaponRow:
    name: str
    """Empty for `- frag`, a mode of the weapon above."""
    tag: str
    modes: tuple[Mode, ...]


def looks_like_row(line: Fragment, header: Header) -> bool:
    """Whether the line was meant as a row of this table, even if it is a faulty one."""
    if ruled_cut(line, header):
        return True
    values = sum(not each.wordy for each in header.columns)
    return len(longest_run(line)) >= max(2, values // 2) or bool(spaced_cuts(line, header))


def read_model_row(line: Fragment, header: Header, unit_name: str) -> ModelRow:
    name, cells = _cuts(line, header)[0]
    text, tag = _untagged(name.text)
    text = _spoken(text) if name.text else unit_name
    try:
        profile = read_stat_line(text, _headed(header, cells))
    except CellError as problem:
        raise _bad_cell(problem, cells) from None
    pairs = zip(header.columns, cells, strict=True)
    fields = tuple((column.key, cell) for column, cell in pairs if column.key and cell.text)
    doubt = None if ruled_cut(line, header) else _doubt(name, cells, header)
    return ModelRow(profile, labelled(text, tag), name if name.text else line, fields, doubt)


def read_weapon_row(line: Fragment, header: Header) -> WeaponRow:
    faults: dict[int, InputError] = {}
    for name, cells in _cuts(line, header):
        text, tag = _untagged(name.text)
        if mark := _MODE_MARK.match(text):
            text, mode = "", text[mark.end() :]
        elif parts := _MODE.fullmatch(text):
            text, mode = parts[1], parts[2]
        else:
            mode = ""
        try:
            modes = read_weapon_line(_spoken(mode), _headed(header, cells))
        except CellError as problem:
            faults[len(name.text)] = _bad_cell(problem, cells)
            continue
        last = text.rpartition(" ")[2]
        if last.endswith('"') and last[0].isdigit() and not text.startswith('"'):
            raise _miscounted(line, header, len(cells) + 1)
        return WeaponRow(_spoken(text), tag, modes)
    raise faults[min(faults)]


def join_modes(rows: Iterable[WeaponRow], header: Header) -> list[tuple[str, Gear]]:
    """Each weapon with its label. Rows of one name, one after another, are its modes."""
    weapons: list[tuple[str, Gear]] = []
    for row in rows:
        label = labelled(row.name, row.tag)
        if weapons and (not row.name or weapons[-1][0] == label):
            label, gear = weapons.pop()
            weapons.append((label, gear.but(modes=gear.modes + row.modes)))
            continue
        kind = tagged_kind(row.tag) or (GearKind.POWER if header.of_powers else GearKind.WEAPON)
        name = row.name or row.modes[0].name
        modes = () if NO_PROFILE in row.tag else row.modes
        weapons.append((labelled(name, row.tag), Gear(name=name, kind=kind, modes=modes)))
    return weapons


def tagged_kind(tag: str) -> GearKind | None:
    return next((kind for kind in GearKind if kind.value in tag), None) if tag else None


def _cuts(line: Fragment, header: Header) -> list[Cut]:
    if ruled := ruled_cut(line, header):
        if len(ruled[1]) != len(header.columns):
            raise _miscounted(line, header, len(ruled[1]))
        return [ruled]
    if cuts := spaced_cuts(line, header):
        return cuts
    raise _fault_in(line, header)


def _fault_in(line: Fragment, header: Header) -> InputError:
    """Why a row cannot be cut: one word where a value should be, or the wrong number of values."""
    words = [line.part(*each.span()) for each in re.finditer(r"\S+", line.text)]
    first = next((at for at, word in enumerate(words) if is_value(word.text)), len(words))
    plain = [each for each in header.columns if not each.wordy]
    cells = words[first : first + len(plain)]
    odd = [at for at, cell in enumerate(cells) if not is_value(cell.text)]
    ends_early = header.columns[-1].wordy and odd == [len(plain) - 1]
    if len(cells) == len(plain) and len(odd) == 1 and not ends_early:
        cell, heading = cells[odd[0]], plain[odd[0]].heading.text
        message = f"cannot read '{cell.text[:40]}' as a value, under {heading}"
        return InputError(error("bad-cell", message, cell.span, "write it like 4, 4(5), D6 or -"))
    return _miscounted(line, header, len(longest_run(line)) + len(header.columns) - len(plain))


def _miscounted(line: Fragment, header: Header, found: int) -> InputError:
    headings = " ".join(each.heading.text for each in header.columns)
    message = f"this row has {counted(found, 'cell')} for {counted(len(header.columns), 'heading')}"
    hint = f"give one for each of {headings}, with - for none"
    return InputError(error("bad-row", message, line.span, hint))


def _doubt(name: Fragment, cells: list[Fragment], header: Header) -> Diagnostic | None:
    """A name that ends in a value may be a row with one cell too many."""
    start, _, last = name.text.rpartition(" ")
    if not last[:1].isdigit() or not is_value(last) or _NUMBERED.search(name.text):
        return None
    if cells[0].start - name.end > 1 and not start.endswith(" "):
        return None
    if not start or start.endswith(" "):
        raise _miscounted(name.through(cells[-1]), header, len(cells) + 1)
    message = f"took the {last} as a part of the name '{name.text}'"
    hint = "if it is, put the name in double quotes; if not, the row has a cell too many"
    return warning("number-in-name", message, name.span, hint)


def _headed(header: Header, cells: list[Fragment]) -> list[tuple[str, str]]:
    pairs = zip(header.columns, cells, strict=True)
    return [
        (column.heading.text, unquote(cell.text))
        for column, cell in pairs
        if cell.text != NO_COLUMN
    ]


def _bad_cell(problem: CellError, cells: list[Fragment]) -> InputError:
    cell = [each for each in cells if each.text != NO_COLUMN][problem.index]
    return InputError(error("bad-cell", problem.message, cell.span, problem.hint))


def _untagged(text: str) -> tuple[str, str]:
    tag = _TAG.search(text)
    return (text[: tag.start()].rstrip(), tag[1].lower()) if tag else (text, "")


def _spoken(text: str) -> str:
    plain = unquote(text)
    return " ".join(text.rstrip(":").split()) if plain == text else plain
