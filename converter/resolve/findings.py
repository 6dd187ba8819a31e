"""Every guess and every unread line is recorded here, so that none is made in silence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from converter.common.diagnostics import Diagnostic, Span, line_number, note, warning
from converter.common.names import capitalised, counted, some_of
from converter.syntax.armoury import Armoury
from converter.syntax.tree import Unread
from converter.syntax.vocabulary import load_words, numbers
from converter.wh40k import Unit
from converter.wh40k.traits import Slot, slot_of

_MOST_PROSE_WARNINGS = 5
_MOST_SEARCHED = 1000  # characters of one line


@dataclass(slots=True, eq=False)
class Findings:
    """This is what was assumed, or went wrong, while one unit was resolved."""

    notes: list[str] = field(default_factory=list, kw_only=True)
    """These are printed on the card."""
    diagnostics: list[Diagnostic] = field(default_factory=list, kw_only=True)

    def guess(self, code: str, assumption: str, span: Span | None, otherwise: str) -> None:
        """Record a guess that could change a die, a head count or which unit is meant.

        It is a warning, and stands on the card. `otherwise` tells how to say something else.
        """
        self.notes.append(capitalised(assumption))
        self.diagnostics.append(warning(code, assumption, span, otherwise))

    def remark(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        """Record a reading that the manual promises, or that changes no die. It is only a note."""
        self.diagnostics.append(note(code, message, span, hint))

    def warn(self, code: str, message: str, span: Span | None, hint: str | None) -> None:
        self.diagnostics.append(warning(code, message, span, hint))

    def added_to(self, unit: Unit) -> Unit:
        """Give the unit with these notes and problems after its own."""
        notes = tuple(dict.fromkeys((*unit.notes, *self.notes)))
        return unit.but(notes=notes, diagnostics=(*unit.diagnostics, *self.problems_of(unit.name)))

    def problems_of(self, unit: str) -> tuple[Diagnostic, ...]:
        """Give each diagnostic once, in the order of the file, marked as this unit's."""
        problems = sorted(dict.fromkeys(self.diagnostics), key=line_number)
        return tuple(each.but(unit=unit) for each in problems)


def report_unread(unread: Iterable[Unread], armoury: Armoury) -> list[Diagnostic]:
    """Give a warning for each that could bear on a card, and a note for the rest."""
    problems, prose, telling = [], [], dict[int, Unread]()
    for each in unread:
        text = each.holds or each.place.text
        if not each.is_prose:
            matters = not each.holds or _has_a_number(text) or _names_a_weapon(text, armoury)
            report = warning if matters else note
            problems.append(report(each.code, each.message, each.place.span, each.hint))
        elif _names_a_weapon(text, armoury) or (
            not each.is_aside and _has_a_number(_idle_numbers().sub("", text))
        ):
            telling.setdefault(each.place.line.number, each)
        elif _has_a_number(text):
            message = "took the numbers in this text to have no bearing on a card"
            problems.append(note("prose", message, each.place.span, each.hint))
        else:
            prose.append(each.place)
    # A chapter of rules must not bury the other warnings, so its later lines share one.
    for each in list(telling.values())[:_MOST_PROSE_WARNINGS]:
        problems.append(warning(each.code, each.message, each.place.span, each.hint))
    if rest := list(telling.values())[_MOST_PROSE_WARNINGS:]:
        shown = some_of(str(each.place.line.number) for each in rest)
        message = f"these lines have a number or a weapon, and were not used either: {shown}"
        problems.append(warning("unused-line", message, rest[0].place.span, rest[0].hint))
    if lines := sorted({each.line.number for each in prose}):
        shown = some_of(map(str, lines))
        message = f"passed over {counted(len(lines), 'line')} of other text: {shown}"
        hint = "to use one, put a key before it, such as Wargear: or Composition:"
        problems.append(note("prose", message, Span(file=prose[0].file), hint))
    return problems


@cache
def _idle_numbers() -> re.Pattern[str]:
    return re.compile("|".join(load_words("layout-words")["idle_numbers"]), re.IGNORECASE)


def _has_a_number(text: str) -> bool:
    return any(map(str.isdigit, text)) or max(numbers(text), default=0) > 1


def _names_a_weapon(text: str, armoury: Armoury) -> bool:
    return any(slot_of(each) is not Slot.NONE for each in armoury.named_in(text[:_MOST_SEARCHED]))
