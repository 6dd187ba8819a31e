"""Diagnostics as the page shows them."""

from collections.abc import Iterable
from typing import NamedTuple

from converter import Diagnostic
from converter.common.diagnostics import Severity
from converter.common.names import capitalised

FAULT = "sg40k has a fault here, and could not do that. Your list is as it was."
_IN_THE_APP = {
    "missing-catalogue": "drop the missing files on this page",
    "unknown-codex": "drop that file on this page, or choose a codex under Army and codex",
    "unknown-rule": "it stays on the card by name, and your house rules can give it a line",
}
_ORDER = {severity: place for place, severity in enumerate(Severity)}


class RefusalError(Exception):
    """What the player asked for cannot be done. The message is a sentence for the page."""


class Problem(NamedTuple):
    """One message, and every unit that it was said of."""

    first: Diagnostic
    units: tuple[str, ...]

    @property
    def is_minor(self) -> bool:
        """A card already says which of its special rules have no meaning in Stargrunt."""
        return self.first.severity is Severity.NOTE or self.first.code == "unknown-rule"

    @property
    def message(self) -> str:
        return capitalised(self.first.message)

    @property
    def hint(self) -> str:
        return capitalised(hint_of(self.first))

    @property
    def excerpt(self) -> tuple[str, str, str] | None:
        """The source line before, in and after the part at fault."""
        span = self.first.span
        if not span or not span.text or not span.column:
            return None
        start, end = span.column - 1, span.column - 1 + min(span.length, 120)
        before = span.text[max(0, start - 60) : start].lstrip()
        return before, span.text[start:end], span.text[end : end + 60]


def weighty(diagnostics: Iterable[Diagnostic]) -> list[Problem]:
    return [each for each in grouped(diagnostics) if not each.is_minor]


def grouped(diagnostics: Iterable[Diagnostic]) -> list[Problem]:
    """The gravest first, and a repeated message once."""
    groups: dict[object, list[Diagnostic]] = {}
    for each in diagnostics:
        place = each.span if each.span and each.span.text else None
        groups.setdefault((each.code, each.message, place), []).append(each)
    problems = [
        Problem(group[0], tuple(dict.fromkeys(each.unit for each in group if each.unit)))
        for group in groups.values()
    ]
    return sorted(problems, key=lambda each: (each.is_minor, _ORDER[each.first.severity]))


def hint_of(diagnostic: Diagnostic) -> str:
    """A remedy for the command line is no use here."""
    hint = diagnostic.hint or ""
    if hint.startswith("did you mean"):
        return hint
    if diagnostic.code in _IN_THE_APP:
        return _IN_THE_APP[diagnostic.code]
    if " -o " in hint:
        return "if that is wrong, mend its datasheet under Text"
    return "" if "sg40k " in hint or " --" in f" {hint}" else hint


def sentence(diagnostic: Diagnostic) -> str:
    message = diagnostic.message
    said = f"{diagnostic.span}: {message}" if diagnostic.span else capitalised(message)
    parts = (said, capitalised(hint_of(diagnostic)))
    return " ".join(part if part.endswith("?") else f"{part}." for part in parts if part)
