"""Every problem has one shape, whichever stage finds it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Protocol, Self

from converter.common.frozen import Frozen


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Span(Frozen):
    """A span is a place in an input. Lines and columns count from 1; `text` is the whole line."""

    file: str
    line: int | None = None
    column: int | None = None
    length: int = 1
    text: str | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}:{self.line}"


class Diagnostic(Frozen):
    """A diagnostic is a problem, with a stable `code`, its place and, in `hint`, the remedy."""

    severity: Severity
    code: str
    message: str
    span: Span | None = None
    hint: str | None = None
    app_hint: str | None = None
    """The browser app shows this in place of a hint that speaks of commands or folders."""
    unit: str | None = None
    """This names the unit that it concerns. The message does not repeat it."""
    missing_data: str | None = None
    """This names the source of community data that would mend it, for `sg40k data add`."""


class Skipped(Frozen):
    """An entry of the source gives no card, for this reason."""

    name: str
    reason: str
    span: Span | None = None


class InputError(Exception):
    """An input or a request cannot be used at all."""

    def __init__(self, diagnostic: Diagnostic, *more: Diagnostic) -> None:
        super().__init__(diagnostic, *more)
        self.diagnostic = diagnostic
        self.diagnostics = (diagnostic, *more)

    def __str__(self) -> str:
        place = self.diagnostic.span
        return f"{place}: {self.diagnostic.message}" if place else self.diagnostic.message


class CommandHint(str):
    """This hint speaks of commands or folders, so it brings other words for the browser app."""

    in_app: str

    def __new__(cls, hint: str, in_app: str = "") -> Self:
        made = super().__new__(cls, hint)
        made.in_app = in_app
        return made


def _problem(
    severity: Severity, code: str, message: str, span: Span | None, hint: str | None
) -> Diagnostic:
    in_app = hint.in_app if isinstance(hint, CommandHint) else None
    return Diagnostic(
        severity=severity,
        code=code,
        message=message,
        span=span,
        hint=hint and str(hint),
        app_hint=in_app,
    )


def error(code: str, message: str, span: Span | None = None, hint: str | None = None) -> Diagnostic:
    return _problem(Severity.ERROR, code, message, span, hint)


def warning(
    code: str, message: str, span: Span | None = None, hint: str | None = None
) -> Diagnostic:
    return _problem(Severity.WARNING, code, message, span, hint)


def note(code: str, message: str, span: Span | None = None, hint: str | None = None) -> Diagnostic:
    return _problem(Severity.NOTE, code, message, span, hint)


def errors_in(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [each for each in diagnostics if each.severity is Severity.ERROR]


class _Placed(Protocol):
    @property
    def span(self) -> Span | None: ...


def line_number(thing: _Placed) -> int:
    """Give the thing's line, or 0 if it has none, so that it sorts first."""
    return (thing.span and thing.span.line) or 0


@contextmanager
def reporting(diagnostics: list[Diagnostic]) -> Iterator[None]:
    """Note a fault in one line and go on to the next."""
    try:
        yield
    except InputError as fault:
        diagnostics.append(fault.diagnostic)
