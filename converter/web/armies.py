"""Reads and converts a draft. Whatever an edit leaves alone is not read again."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

import converter
from converter import Conversion, Diagnostic, InputError, Reading, stargrunt, wh40k
from converter.api.reading import read_as_list
from converter.common.diagnostics import errors_in
from converter.readers.bundled import bundled
from converter.readers.detect import read_list
from converter.readers.shelves import MemoryShelf
from converter.resolve.codexes import Codex, Library, Shelved
from converter.resolve.listed import choose_library
from converter.resolve.passes import typed_codexes
from converter.rules.ruleset import RuleSet
from converter.syntax.keys import HOUSE_RULES, Key
from converter.syntax.source import Context, Source
from converter.syntax.text import split_lines
from converter.syntax.tree import ArmyList
from converter.web.memo import Memo
from converter.web.store import Draft, Store
from converter.web.text.outline import LIST_FILE, Outline
from converter.writers.fragment import card_html
from converter.writers.typesetting.plan import SMALLEST_CODEX

_NOT_ON_A_CARD = {"span", "source"}


class Reader:
    """Holds what has been read, for every list and tab."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._contents = Memo[dict[str, bytes]](8)
        self._readings = Memo[Reading](32)
        self._codexes = Memo[tuple[wh40k.Force, Conversion]](16)
        self._armies = Memo["Army"](16)
        self._datasheets = Memo[list[Codex]](8)
        self._cards = Memo[Markup](600)

    def army(self, draft: Draft, host_rules: RuleSet | None = None) -> "Army":
        return self._armies.get((draft, host_rules), lambda: Army(draft, self, host_rules))

    def contents(self, draft: Draft) -> dict[str, bytes]:
        return self._contents.get(
            draft.files, lambda: {name: self._store.content(each) for name, each in draft.files}
        )

    def read(self, source: Source, files: Mapping[str, bytes]) -> Reading:
        # Bytes remember their hash, so these keys are cheap however big the files are.
        companions = {} if source == bundled(source.name) else files
        return self._readings.get(
            (source, *companions.items()),
            lambda: converter.read_bytes(source.data, source.name, companions=companions),
        )

    def datasheets(self, outline: Outline, source: Source, army: wh40k.Force) -> list[Codex]:
        """Those typed in a list, to choose from. Their line numbers may be out of date."""
        listing = outline.listing

        def as_listed(codex: Codex) -> Codex:
            name = army.name if codex.force.name == LIST_FILE else codex.force.name
            edition = codex.force.edition or army.edition
            return replace(codex, force=codex.force.but(name=name, edition=edition))

        def read() -> list[Codex]:
            first = read_list(split_lines("\n".join(outline.lines)), source.name).sections[0]
            assert isinstance(first, ArmyList)
            return [*map(as_listed, typed_codexes(first, []))]

        sheets = (each.text for each in (*listing.sheets, *listing.below_marker) if each.text)
        return self._datasheets.get((army.name, army.edition, *sheets), read)

    def card(self, unit: stargrunt.Unit, force: stargrunt.Force, rules: RuleSet) -> Markup:
        """Setting a card costs more than all the rest of an edit, and most edits change one."""
        ties = tuple(
            (other.id, other.title, other.attached_to, other.rides_in)
            for other in (force.units if unit.id else ())
            if unit.id in (other.attached_to, other.rides_in)
            or other.id in (unit.attached_to, unit.rides_in)
        )
        content = unit.model_dump_json(exclude=_NOT_ON_A_CARD, warnings=False)
        whole = (force.name, force.kind, force.accent, len(force.units) >= SMALLEST_CODEX)
        key = (content, ties, whole, rules.game)
        return self._cards.get(key, lambda: card_html(unit, force, rules.game))

    def converted(self, codex: wh40k.Force, rules: RuleSet) -> Conversion:
        # Hashing a codex would cost much of what is saved. Keeping it keeps its id from reuse.
        reading = Reading(forces=(codex.but(kind="codex", rules=()),))
        return self._codexes.get(
            (id(codex), rules), lambda: (codex, converter.convert(reading, rules))
        )[1]


@dataclass(frozen=True)
class Army:
    """A draft, and all that follows from it."""

    draft: Draft
    reader: Reader
    host_rules: RuleSet | None = None
    """As another list's opponent, it plays by these in place of its own."""

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.draft.text)

    @property
    def rules(self) -> RuleSet:
        return self.conversion.rules

    @property
    def house_rules(self) -> str:
        return self.outline.house_rules.text if self.outline.house_rules else ""

    @property
    def house_rule_faults(self) -> list[Diagnostic]:
        """Their lines are counted from the top of the house rules, as the Rules screen has them."""
        block = self.outline.house_rules
        return [
            each.but(
                span=each.span.but(file=HOUSE_RULES, line=(line_of(each) - block.line) or None)
            )
            for each in self.problems
            if block and each.span and 0 <= line_of(each) - block.line < block.length
        ]

    @cached_property
    def conversion(self) -> Conversion:
        try:
            reading = read_as_list(self._source, self._context)
        except InputError as failure:
            reading = Reading(diagnostics=failure.diagnostics)
        if self.host_rules:
            reading = reading.but(forces=tuple(each.but(rules=()) for each in reading.forces))
        return converter.convert(reading, self.host_rules)

    @property
    def cards(self) -> object:
        """This is equal for two lists that print the same, wherever their lines stand."""

        def face(card: stargrunt.Unit) -> object:
            errors = [each.message for each in errors_in(card.diagnostics)]
            return card.but(span=None, diagnostics=()), errors

        return [([*map(face, each.units)], len(each.skipped)) for each in self.conversion.forces]

    @cached_property
    def force(self) -> stargrunt.Force:
        unread = stargrunt.Force(name=self.outline.value(Key.ARMY) or LIST_FILE, kind="army")
        return next(iter(self.conversion.forces), unread)

    def source_of(self, card: stargrunt.Unit) -> wh40k.Unit:
        return self.conversion.reading.forces[0].units[card.source]

    @cached_property
    def problems(self) -> list[Diagnostic]:
        """An empty list is no fault here: it is how every list begins."""
        return [each for each in self.conversion.diagnostics if each.code != "no-units"]

    @cached_property
    def library(self) -> Library:
        """The list's own datasheets and its codexes, as the list's reader finds them."""
        as_read = next(iter(self.conversion.reading.forces), wh40k.Force(name=LIST_FILE))
        with suppress(InputError):
            own = self.reader.datasheets(self.outline, self._source, as_read)
            return choose_library(self.outline.listing, own, Shelved(self._source, self._context))[
                0
            ]
        return Library([])

    @property
    def codexes(self) -> list[wh40k.Force]:
        return [each.force for each in self.library.codexes]

    def codex_conversions(self) -> Iterator[Conversion]:
        return (self.reader.converted(each, self.rules) for each in self.codexes)

    def printable(self, *, codexes: bool) -> Conversion:
        """The list or else, as one conversion, the codexes that it draws on."""
        if not codexes:
            return self.conversion
        forces = tuple(each.but(kind="codex", rules=()) for each in self.codexes)
        problems = (each for codex in self.library.codexes for each in codex.problems)
        reading = Reading(forces=forces, diagnostics=tuple(dict.fromkeys(problems)))
        return converter.convert(reading, self.rules)

    @property
    def _source(self) -> Source:
        return Source(LIST_FILE, self.draft.text.encode("utf-8", "replace"))

    @property
    def _context(self) -> Context:
        files = self.reader.contents(self.draft)
        return Context(MemoryShelf(files), lambda source: self.reader.read(source, files))


def line_of(thing: stargrunt.Unit | Diagnostic) -> int:
    """Its line in the list, or 0."""
    span = thing.span
    return span.line or 0 if span and span.file == LIST_FILE else 0
