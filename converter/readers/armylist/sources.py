"""Opens the codexes that a list names or, if it names none, works out which it means."""

from collections.abc import Sequence
from dataclasses import replace

from converter.common.diagnostics import Diagnostic, InputError, Severity, error, note, reporting
from converter.common.limits import COPIES
from converter.common.names import did_you_mean, fold, name_key, stems
from converter.readers.armylist.division import Division
from converter.readers.armylist.library import Codex, Library
from converter.readers.bundled import usual_codex_name
from converter.readers.datasheet import read_datasheet
from converter.readers.layouts.reader import read_text
from converter.readers.layouts.signs import is_pasted
from converter.resolve.armoury import section_armoury
from converter.resolve.passes import resolve
from converter.syntax.armoury import Armoury, standard_armoury
from converter.syntax.phrases import read_names
from converter.syntax.source import Context, Source
from converter.syntax.text import Fragment, Line, is_signed, unquote
from converter.syntax.tree import Phrase
from converter.wh40k import Reading

_STEM_LENGTH = 4


class Sources:
    def __init__(self, source: Source, context: Context, diagnostics: list[Diagnostic]) -> None:
        self._source, self._context, self._diagnostics = source, context, diagnostics
        self._opened: dict[str, list[Codex]] = {}
        self.files: list[str] = []
        self.failed = False
        """Whether a codex that the list names could not be read."""

    def named(self, values: Sequence[Fragment]) -> list[Codex]:
        """The codexes of the `Codex:` lines, in order."""
        codexes = []
        for value in values:
            names = [Phrase(unquote(value.text), value)]
            with reporting(self._diagnostics):
                if "," in value.text and not self._find(names[0].name):
                    names = read_names(value)
            for name in names:
                codexes += self._open_named(name)
        return list(dict.fromkeys(codexes))

    def is_codex(self, name: str) -> bool:
        return name_key(usual_codex_name(name)) in map(name_key, self._context.shelf.names())

    def inferred(self, names: Sequence[Phrase], army: str) -> tuple[list[Codex], dict[str, str]]:
        """The codexes that alone have one of the units; and for each unit in doubt, its codexes."""
        shelf = [found for name in self._context.shelf.names() if (found := self._find(name))]
        shelf = [each for each in shelf if each.name.endswith(".40k")]
        owners: dict[str, list[Codex]] = {}
        for name in dict.fromkeys(each.name for each in names[: COPIES.most]):
            owners[name] = self._owners(name, [each for each in shelf if _mentions(each, name)])
        sure = [each[0] for each in owners.values() if len(each) == 1]
        for name, codexes in owners.items():
            by_army = [each for each in codexes if name_key(each.force.name) in name_key(army)]
            sure += by_army[:1]
            if not codexes and not sure:
                # Every codex is opened, to find the name in other words or to suggest one.
                owners[name] = self._owners(name, shelf)
                sure += owners[name] if len(owners[name]) == 1 else []
        sure = sorted(dict.fromkeys(sure), key=lambda each: -sure.count(each))
        doubtful = {
            name: ", ".join(each.force.name for each in codexes)
            for name, codexes in owners.items()
            if codexes and set(codexes).isdisjoint(sure)
        }
        for codex in sure:
            message = f"no codex is named, so {codex.force.name} was used"
            hint = f"add the line 'Codex: {codex.force.name}'"
            self._diagnostics.append(note("assumed-codex", message, self._source.span, hint))
        return sure or [each for opened in self._opened.values() for each in opened], doubtful

    def _owners(self, name: str, sources: Sequence[Source]) -> list[Codex]:
        library = Library(each for source in sources for each in self._open(source))
        return list(dict.fromkeys(each.codex for each in library.matches(name)[1]))

    def _find(self, name: str) -> Source | None:
        return self._context.shelf.find(name, self._source)

    def _open_named(self, name: Phrase) -> list[Codex]:
        try:
            COPIES.check(len(self._opened), name.place.span)
            if source := self._find(name.name) or self._find(usual_codex_name(name.name)):
                return self._open(source)
            known = list(self._context.shelf.names())
            hint = did_you_mean(name.name, known) or (
                f"name a file beside the list, or one of: {', '.join(known)}"
            )
            message = f"no codex or file called '{name.name}'"
            raise InputError(error("unknown-codex", message, name.place.span, hint))
        except InputError as fault:
            if fault.diagnostic.code == "circular":
                raise
            self.failed = True
            self._diagnostics.append(fault.diagnostic)
            return []

    def _open(self, source: Source) -> list[Codex]:
        if source.name not in self._opened:
            reading = self._context.read(source)
            self.files += reading.files
            # Its other units' problems are not this list's.
            self._diagnostics += [
                each
                for each in reading.diagnostics
                if each.unit is None and each.severity is not Severity.NOTE
            ]
            self._opened[source.name] = _codexes(reading)
        return self._opened[source.name]


def typed_codexes(
    division: Division, page: list[Line], source: Source, diagnostics: list[Diagnostic]
) -> list[Codex]:
    """The datasheets in the list itself. Below `Datasheets:` they may be in any pasted layout."""
    document = read_datasheet(division.sheets + division.below_marker, source.name)
    pasted: list[Codex] = []
    is_ours = is_signed(page) and document.is_understood
    if not is_ours and (text := _pasted_part(division, page)):
        document = read_datasheet(division.sheets, source.name)
        with reporting(diagnostics):
            reading = read_text(Source(source.name, text.encode("utf-8")))
            diagnostics += reading.diagnostics
            pasted = [replace(e, is_typed_in_list=True, problems=()) for e in _codexes(reading)]
    reading = resolve(document)
    diagnostics += reading.diagnostics
    typed = zip(reading.forces, map(section_armoury, document.sections), strict=True)
    return [*(Codex(*each, is_typed_in_list=True) for each in typed), *pasted]


def _pasted_part(division: Division, page: list[Line]) -> str | None:
    if division.marker is None or not division.below_marker:
        return None
    start = division.marker.number
    section = page[start : division.below_marker[-1].line.number]
    # The empty lines keep the numbers in messages true.
    text = "\n" * start + "\n".join(each.text for each in section)
    return text if is_pasted(section, "typed.40k") else None


def _codexes(reading: Reading) -> list[Codex]:
    return [
        Codex(force, Armoury(force.armoury, parent=standard_armoury()), False, reading.diagnostics)
        for force in reading.forces
    ]


def _mentions(source: Source, name: str) -> bool:
    """A quick look for the name's words on one line, which saves reading most codexes."""
    words = [each[:_STEM_LENGTH] for each in stems(name)]
    lines = source.data.decode("utf-8", "replace").lower().splitlines()
    return any(
        all(word in fold(line) for word in words) for line in lines if words and words[0] in line
    )
