"""Word and group diagnostics as the page shows them."""

from collections.abc import Iterable
from typing import NamedTuple

from converter import Diagnostic
from converter.common.diagnostics import Severity
from converter.common.names import capitalised

FAULT = "sg40k has a fault here, and could not do that. Your list is as it was."
_BY_BUTTON = {
    "no-commander": "open one of its units, and choose Commander",
    "transport-overloaded": "put some on foot under Rides in, or split the squad",
    "bad-split": "make it bigger, or press Rejoin the parts",
    "size-not-allowed": "it is used all the same, since Stargrunt does not forbid it",
    "assumed-size": "if that is wrong, open the unit and set its size",
    "assumed-wargear": "if that is wrong, open the unit, and choose the wargear with its buttons",
    "assumed-codex": "to settle it, add a codex under Army and codex",
    "points-unknown": "",
    "unknown-rule": "it stays on the card by name, and your house rules can give it a line",
}
"""These remedies take the place of hints that say what to type, except beside the text."""
_ORDER = {severity: place for place, severity in enumerate(Severity)}


class RefusalError(Exception):
    """The player asked for what cannot be done. The message is a sentence for the page."""


class MissingDataError(RefusalError):
    """A builder's text cannot be read until this source of the community's data is added."""

    def __init__(self, reason: str, source: str, text: str) -> None:
        super().__init__(reason)
        self.source, self.text = source, text


class Problem(NamedTuple):
    """A problem is one message, with every unit that it was said of."""

    first: Diagnostic
    units: tuple[str, ...]

    @property
    def is_minor(self) -> bool:
        """Tell whether the card says it already, as it does of a special rule with no meaning."""
        return self.first.severity is Severity.NOTE or self.first.code == "unknown-rule"

    @property
    def message(self) -> str:
        return capitalised(self.first.message)

    def hint(self, is_beside_text: bool) -> str:
        by_button = None if is_beside_text else _BY_BUTTON.get(self.first.code)
        return _stopped(capitalised(_hint_of(self.first) if by_button is None else by_button))

    @property
    def excerpt(self) -> tuple[str, str, str] | None:
        """Give the source line before, in and after the part at fault."""
        span = self.first.span
        if not span or not span.text or not span.column:
            return None
        start, end = span.column - 1, span.column - 1 + min(span.length, 120)
        before = span.text[max(0, start - 60) : start].lstrip()
        return before, span.text[start:end], span.text[end : end + 60]


def weighty(diagnostics: Iterable[Diagnostic]) -> list[Problem]:
    return [each for each in grouped(diagnostics) if not each.is_minor]


def grouped(diagnostics: Iterable[Diagnostic]) -> list[Problem]:
    """Put the gravest first, and give a repeated message once."""
    groups: dict[object, list[Diagnostic]] = {}
    for each in diagnostics:
        place = each.span if each.span and each.span.text else None
        groups.setdefault((each.code, each.message, place), []).append(each)
    problems = [
        Problem(group[0], tuple(dict.fromkeys(each.unit for each in group if each.unit)))
        for group in groups.values()
    ]
    return sorted(problems, key=lambda each: (each.is_minor, _ORDER[each.first.severity]))


def _hint_of(diagnostic: Diagnostic) -> str:
    return (diagnostic.hint or "") if diagnostic.app_hint is None else diagnostic.app_hint


def _stopped(words: str) -> str:
    return words if not words or words.endswith("?") else f"{words}."


def sentence(diagnostic: Diagnostic) -> str:
    message = diagnostic.message
    said = f"{diagnostic.span}: {message}" if diagnostic.span else capitalised(message)
    return f"{_stopped(said)} {_stopped(capitalised(_hint_of(diagnostic)))}".strip()
