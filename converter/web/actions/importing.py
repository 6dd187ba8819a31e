"""Makes a list of whatever was dropped in or pasted."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

import converter
from converter import Diagnostic, InputError, Reading, wh40k
from converter.common.diagnostics import Severity
from converter.readers.army_list import looks_like_army_list
from converter.readers.shelves import MemoryShelf
from converter.syntax.keys import Key
from converter.syntax.source import Source, decode
from converter.syntax.text import quote_text, split_lines
from converter.web.armies import Army, Reader
from converter.web.problems import RefusalError, sentence
from converter.web.store import Draft, Store
from converter.web.text import editing
from converter.web.text.codexes import named_in, with_codex
from converter.web.text.outline import Outline, value_in
from converter.web.text.rules import with_house_rules
from converter.web.uploads import PASTED, is_text, sort_files
from converter.writers.unit_lines import line_for

FEW_UNITS = 12
"""A file with no more than this is a few datasheets, and each goes straight into the list."""
_MOST_CATALOGUES = 4


class Imported(NamedTuple):
    draft: Draft
    """The list that the files were dropped on, or a new one, with its new codexes and rules."""
    lists: list[Draft]
    """One for each roster or army list."""
    remarks: list[str]


def new_draft(name: str = "New army") -> Draft:
    return Draft(text=f"{Key.ARMY}: {quote_text(name)}\n")


def take_in(
    uploads: Mapping[str, bytes], onto: Draft | None, store: Store, reader: Reader
) -> Imported:
    """Raises `RefusalError` if nothing in them can be used."""
    draft = onto or new_draft()
    files = dict(uploads)
    toml = ""
    for name in [each for each in files if each.lower().endswith(".toml")]:
        toml = decode(Source(name, files.pop(name))).strip()
    texts = {name: text for name in files if (text := _list_in(Source(name, files[name])))}
    files = {name: data for name, data in files.items() if name not in texts}
    companions = dict(sorted((reader.contents(draft) | files).items()))
    catalogues, supporting, others = sort_files(files)
    if not (onto or texts or catalogues or others):
        catalogues = supporting
    names = [*catalogues[:_MOST_CATALOGUES], *others]
    readings = {name: reader.read(Source(name, files[name]), companions) for name in names}
    rosters = {name: each for name, each in readings.items() if _is_roster(each)}
    unread = {name: each for name, each in readings.items() if not each.forces}
    remarks = [sentence(problem) for each in unread.values() for problem in each.diagnostics[:1]]
    if unread and len(unread) == len(uploads):
        raise RefusalError(" ".join(remarks))
    kept = {name: data for name, data in files.items() if name not in rosters | unread}
    draft = draft.but(files=tuple(sorted((dict(draft.files) | store.keep(kept)).items())))
    shared = draft.but(imported=(), files=() if onto and not kept else draft.files)
    armies = (army for text in texts.values() for army in _armies_of(text))
    lists = [_with_known_files(shared.but(text=each), store, reader) for each in armies]
    lists += [
        _from_roster(force, reading, shared.but(files=()), reader)
        for reading in rosters.values()
        for force in reading.forces
    ]
    if len(catalogues) > _MOST_CATALOGUES:
        remarks.append("That is a lot of catalogues. The rest are under Army and codex.")
    for name in [each for each in readings if each in kept and not texts]:
        draft = _with_units(draft, name, readings[name], reader, is_new=onto is None)
    if toml:
        draft, *lists = (e.but(text=with_house_rules(e.text, toml)) for e in (draft, *lists))
    return Imported(draft, lists, remarks)


def plain_text(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _list_in(source: Source) -> str | None:
    if is_text(source) and looks_like_army_list(split_lines(text := decode(source))):
        name = "My army" if source.name.startswith(PASTED) else source.stem
        is_named = Outline(text).value(Key.ARMY)
        return ("" if is_named else new_draft(name).text) + plain_text(text)
    return None


def _armies_of(text: str) -> list[str]:
    """A list shows one army, so a file of several makes a list of each."""
    outline = Outline(text)
    if not outline.other_armies:
        return [text]
    codexes = [line.head.line.text for line in outline.fields(Key.CODEX)]
    starts = [1, *outline.other_armies, len(outline.lines) + 1]
    armies = [outline.lines[start - 1 : end - 1] for start, end in pairwise(starts)]
    for lines in armies[1:]:
        lines[1:1] = [] if Outline("\n".join(lines)).value(Key.CODEX) else codexes
    return ["\n".join(lines) + "\n" for lines in armies]


def _is_roster(reading: Reading) -> bool:
    return bool(reading.forces) and all(force.kind == "army" for force in reading.forces)


def _with_known_files(draft: Draft, store: Store, reader: Reader) -> Draft:
    """A saved list that names a catalogue finds it among those dropped in before."""
    for files in store.file_sets():
        army = reader.army(draft)
        if all(each.code != "unknown-codex" for each in army.problems):
            break
        names = [*named_in(army), *map(value_in, army.outline.fields(Key.CODEX))]
        shelf = MemoryShelf(dict.fromkeys(files, b""))
        found = (shelf.find(name, Source("", b"")) for name in names)
        if any(each and each.name in files for each in found):
            draft = draft.but(files=tuple(sorted((files | dict(draft.files)).items())))
    return draft


def _from_roster(force: wh40k.Force, reading: Reading, blank: Draft, reader: Reader) -> Draft:
    original = converter.convert(reading.but(forces=(force,)))
    draft = blank.but(text=converter.render(original, "army").decode("utf-8"))
    still_said = set(map(_gist, reader.army(draft).problems))
    lost = [
        each
        for each in original.diagnostics
        if each.severity is not Severity.NOTE and _gist(each) not in still_said
    ]
    return draft.but(imported=tuple(lost))


def _gist(problem: Diagnostic) -> tuple[str | None, str]:
    return problem.unit, problem.code


def _with_units(draft: Draft, name: str, reading: Reading, reader: Reader, is_new: bool) -> Draft:
    before = reader.army(draft)
    draft = draft.but(text=with_codex(before, name).text)
    if draft.text == before.draft.text:
        return draft  # a newer copy of a codex that it has
    if is_new and not before.library.codexes:
        title = reading.forces[0].name
        title = quote_text("My army" if title.startswith(PASTED) else title)
        draft = draft.but(text=editing.set_setting(Outline(draft.text), Key.ARMY, title).text)
    units = [unit for force in reading.forces for unit in force.units]
    if not 0 < len(units) <= FEW_UNITS:
        return draft
    if is_new and len(draft.files) == 1:
        return _self_contained(_listed(reader.army(draft), units), name, reader)
    return _listed(reader.army(draft), units)


def _listed(army: Army, units: Sequence[wh40k.Unit]) -> Draft:
    text = army.draft.text
    for unit in units:
        outline = Outline(text)
        text = editing.add_unit(outline, outline.sections[-1], line_for(unit, army.codexes)).text
    return army.draft.but(text=text)


def _self_contained(draft: Draft, name: str, reader: Reader) -> Draft:
    """With the file's text below `Datasheets:`, if it reads the same there."""
    source = Source(name, reader.contents(draft)[name])
    if not is_text(source):
        return draft
    with suppress(InputError):
        own = editing.set_setting(Outline(draft.text), Key.CODEX, "").text
        text = f"{own}\n{Key.DATASHEETS}:\n\n{plain_text(decode(source)).strip()}\n"
        joined = draft.but(text=text, files=())
        if _essence(reader.army(joined)) == _essence(reader.army(draft)):
            return joined
    return draft


def _essence(army: Army) -> object:
    return army.cards, sorted(e.code for e in army.problems if e.severity is not Severity.NOTE)
