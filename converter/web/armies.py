"""Read and convert a stored list. Whatever an edit leaves alone is not read again."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

import converter
from converter import Conversion, Diagnostic, Reading, stargrunt, wh40k
from converter.api.datasheets import with_datasheets
from converter.api.files import File, Files, is_picture
from converter.api.lists import Listing, ListMember, Lists
from converter.api.outline import LIST_FILE
from converter.common.diagnostics import errors_in, line_number
from converter.common.memo import Memo
from converter.common.names import counted
from converter.rules.ruleset import RuleSet
from converter.web.store import ListDraft, Store
from converter.writers.army_list import write_army_list
from converter.writers.content.remarks import ties_of
from converter.writers.fragment import card_html
from converter.writers.typesetting.plan import SMALLEST_CODEX

_NOT_ON_A_CARD = {"span", "source", "id"}


class ShownCard(NamedTuple):
    reference: str
    """A list's card has its unit's identity, as in `12-0`. The codexes' fourth card is `c3`."""
    unit: stargrunt.Unit
    force: stargrunt.Force
    member: ListMember | None = None
    """A list's card is of this unit."""
    pick: int | None = None
    """A codex's card is of the unit at this place among all the codexes' units."""

    @property
    def title(self) -> str:
        unit = self.unit
        return f"{unit.name} “{unit.callsign}”" if unit.callsign else unit.name


class Reader:
    """The reader holds what has been read, for every list and tab."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lists = Memo[Lists](8)
        self._codexes = Memo[tuple[wh40k.Force, Conversion]](16)
        self._armies = Memo["Army"](16)
        self._cards = Memo[Markup](600)

    def army(self, draft: ListDraft, host_rules: RuleSet | None = None) -> "Army":
        return self._armies.get((draft, host_rules), lambda: Army(draft, self, host_rules))

    def lists(self, draft: ListDraft) -> Lists:
        def opened() -> Lists:
            return Lists(Files({name: self._store.content(each) for name, each in draft.files}))

        return self._lists.get(draft.files, opened)

    def files(self, draft: ListDraft) -> Files:
        return self.lists(draft).files

    def read(self, draft: ListDraft, name: str) -> Reading:
        """Read one of a list's files."""
        files = self.files(draft)
        return files.read(File(name, files.contents[name]))

    def card(self, unit: stargrunt.Unit, force: stargrunt.Force, rules: RuleSet) -> Markup:
        """Recall a card if nothing on it has changed, since setting it is most of an edit."""
        content = unit.model_dump_json(exclude=_NOT_ON_A_CARD, warnings=False)
        ties = bool(unit.id), *ties_of(unit, force)
        is_big = len(force.units) >= SMALLEST_CODEX
        key = (content, ties, force.name, force.kind, force.accent, force.badge, is_big, rules.game)
        return self._cards.get(key, lambda: card_html(unit, force, rules.game))

    def converted(self, codex: wh40k.Force, rules: RuleSet) -> Conversion:
        # Hashing a codex would cost much of what is saved. Keeping it keeps its id from reuse.
        reading = Reading(forces=(codex.but(kind="codex", rules=()),))
        return self._codexes.get(
            (id(codex), rules), lambda: (codex, converter.convert(reading, rules))
        )[1]


@dataclass(frozen=True)
class Army:
    """An army is a draft, and all that follows from it."""

    draft: ListDraft
    reader: Reader
    host_rules: RuleSet | None = None
    """As another list's opponent, it plays by these in place of its own."""

    @cached_property
    def listing(self) -> Listing[ListDraft]:
        return self.reader.lists(self.draft).open(self.draft)

    @cached_property
    def conversion(self) -> Conversion:
        reading = self.listing.reading
        if self.host_rules:
            reading = reading.but(forces=tuple(each.but(rules=()) for each in reading.forces))
        return converter.convert(reading, self.host_rules)

    @cached_property
    def force(self) -> stargrunt.Force:
        unread = stargrunt.Force(name=self.listing.force.name, kind="army")
        return next(iter(self.conversion.forces), unread)

    @property
    def rules(self) -> RuleSet:
        return self.conversion.rules

    @property
    def house_rules(self) -> str:
        return self.listing.house_rules.text if self.listing.house_rules else ""

    @property
    def house_rule_faults(self) -> list[Diagnostic]:
        """Give their problems, with lines counted from the top of the Rules screen's editor."""
        block = self.listing.house_rules
        return [
            each.but(span=each.span.but(line=(line_number(each) - block.line) or None))
            for each in self.problems
            if block and each.span and each.span.file == LIST_FILE
            if 0 <= line_number(each) - block.line < block.length
        ]

    @cached_property
    def problems(self) -> list[Diagnostic]:
        """Give the list's problems. Being empty is none here, since every list begins so."""
        codes = ("no-units", "empty-file")
        return [each for each in self.conversion.diagnostics if each.code not in codes]

    @cached_property
    def cards(self) -> list[ShownCard]:
        members = {each.index: each for each in self.listing.members}
        cards, seen = [], Counter[int]()
        for unit in self.force.units:
            member = members[unit.source]
            cards.append(ShownCard(f"{member.id}-{seen[unit.source]}", unit, self.force, member))
            seen[unit.source] += 1
        return cards

    def problems_of(self, card: ShownCard) -> list[Diagnostic]:
        imported = (e for e in self.draft.imported if card.member and e.unit == card.unit.name)
        return [*card.unit.diagnostics, *imported]

    def cards_of(self, member: ListMember | None) -> list[ShownCard]:
        return [each for each in self.cards if each.member is member]

    @property
    def faces(self) -> object:
        """Give a value that is equal for lists that print alike, wherever their lines stand."""

        def face(card: stargrunt.Unit) -> object:
            errors = [each.message for each in errors_in(card.diagnostics)]
            return card.but(span=None, diagnostics=()), errors

        return [([*map(face, each.units)], len(each.skipped)) for each in self.conversion.forces]

    @property
    def totals(self) -> str:
        units = self.force.units
        figures, vehicles, value = stargrunt.Totals.of(units)
        parts = (
            counted(len(units), "card") if units else "No units yet",
            counted(figures, "figure") if figures else "",
            counted(vehicles, "vehicle") if vehicles else "",
            f"value {value:,}" if value else "",
        )
        return " · ".join(filter(None, parts))

    @property
    def codexes(self) -> list[wh40k.Force]:
        return self.listing.codexes

    def codex_conversions(self) -> Iterator[Conversion]:
        return (self.reader.converted(each, self.rules) for each in self.codexes)

    @cached_property
    def codex_cards(self) -> list[ShownCard]:
        cards: list[ShownCard] = []
        before = 0
        for codex, conversion in zip(self.codexes, self.codex_conversions(), strict=True):
            for force in conversion.forces:
                for unit in force.units:
                    cards.append(
                        ShownCard(f"c{len(cards)}", unit, force, pick=before + unit.source)
                    )
            before += len(codex.units)
        return cards

    def card(self, reference: str) -> ShownCard | None:
        cards = self.codex_cards if reference.startswith("c") else self.cards
        return next((each for each in cards if each.reference == reference), None)

    @property
    def whole_reading(self) -> Reading:
        """Give the list as it was read, with the problems of any file that it came from."""
        reading = self.listing.reading
        return reading.but(diagnostics=(*reading.diagnostics, *self.draft.imported))

    def printable(self, *, codexes: bool) -> Conversion:
        """Give the list with all its problems or else, as one conversion, its codexes."""
        if not codexes:
            return self.conversion.but(
                diagnostics=(*self.conversion.diagnostics, *self.draft.imported)
            )
        forces = tuple(each.but(kind="codex", rules=()) for each in self.codexes)
        reading = Reading(forces=forces, diagnostics=tuple(self.listing.codex_problems))
        return converter.convert(reading, self.rules)

    def saved_text(self) -> str:
        """Give the file that Save list makes, which needs no other file to give the same cards.

        Among the list's own datasheets a name can find another unit or weapon than it did in its
        codex. If a card would change so, the list is written afresh, each unit as it is fielded.
        """
        if all(is_picture(name) for name, _ in self.draft.files):
            return self.draft.text
        text = with_datasheets(self.listing)
        if self.reader.army(ListDraft(text=text)).faces == self.faces:
            return text
        return "\n".join(map(write_army_list, self.conversion.reading.forces))
