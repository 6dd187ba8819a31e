"""Show diagnostics on standard error."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NoReturn

import click

from converter.common.diagnostics import Diagnostic, InputError, Severity, Span, error
from converter.common.names import counted, some_of
from converter.common.terminal import printable

_COLOURS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}
_SHOWN_OF_A_KIND = 3
_SHOWN_TO_MEND = 50
_SOURCE_WIDTH = 100


def report(diagnostics: Iterable[Diagnostic], verbose: bool = False) -> None:
    """Show the problems, with repeats grouped and notes left out unless `verbose`."""
    kinds: dict[tuple[Severity, str], dict[object, list[Diagnostic]]] = {}
    for each in diagnostics:
        if verbose or each.severity is not Severity.NOTE:
            same = (each.message, each.span if each.severity is Severity.ERROR else None)
            kinds.setdefault((each.severity, each.code), {}).setdefault(same, []).append(each)
    for (severity, code), messages in kinds.items():
        repeats = list(messages.values())
        # What the user typed can be mended, so each place in it is worth its lines.
        to_mend = severity is Severity.ERROR or _has_caret(repeats[0][0])
        shown = len(repeats) if verbose else _SHOWN_TO_MEND if to_mend else _SHOWN_OF_A_KIND
        blocks = [block for repeat in repeats[:shown] for block in _blocks(repeat)]
        for block, following in zip_longest(blocks, blocks[1:]):
            click.echo("\n".join(_lines(block)), err=True)
            # One remedy for a run of problems is given once, after them.
            if (hint := block[0].hint) and not (following and following[0].hint == hint):
                click.echo(f"  hint: {_one_line(hint)}", err=True)
        if more := len(repeats[shown:]):
            click.echo(f"... and {more:,} more of [{code}]; --verbose shows them", err=True)


def finish(diagnostics: Sequence[Diagnostic], strict: bool = False) -> NoReturn:
    """Exit with the status that the diagnostics call for."""
    failing = {Severity.ERROR, *([Severity.WARNING] if strict else [])}
    raise click.exceptions.Exit(int(any(each.severity in failing for each in diagnostics)))


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    """Count the problems, as in `1 error, 2 warnings`. With none, the text is empty."""
    counts = {kind: sum(each.severity is kind for each in diagnostics) for kind in Severity}
    return ", ".join(counted(count, kind) for kind, count in counts.items() if count)


def say(text: str) -> None:
    click.echo(printable(text), err=True)


def diagnose(failure: Exception, span: Span | None = None) -> tuple[Diagnostic, ...]:
    """Put any failure in plain words. With SG40K_DEBUG set, an unexpected one is raised again."""
    if isinstance(failure, InputError):
        return failure.diagnostics
    if isinstance(failure, MemoryError):
        return (error("limit", "there is not enough memory for this", span),)
    if isinstance(failure, OSError) and failure.strerror:
        place = Span(file=str(failure.filename)) if failure.filename else span
        return (error("system", failure.strerror.lower(), place),)
    if os.environ.get("SG40K_DEBUG"):
        raise failure
    message = f"sg40k has a fault here ({type(failure).__name__}: {str(failure)[:200]})"
    hint = "please report it with the input; SG40K_DEBUG=1 shows where it is"
    return (error("internal", message, span, hint),)


def _has_caret(diagnostic: Diagnostic) -> bool:
    span = diagnostic.span
    return bool(span and span.text and span.column)


def _blocks(repeat: list[Diagnostic]) -> list[list[Diagnostic]]:
    """Group the units that have the same problem. One with no unit to name stands alone."""
    return [repeat] if any(each.unit for each in repeat) else [[each] for each in repeat]


def _lines(repeat: Sequence[Diagnostic]) -> Iterator[str]:
    first = repeat[0]
    units = some_of((each.unit for each in repeat if each.unit), _SHOWN_OF_A_KIND)
    who = f"{units}: " if units else ""
    span = first.span
    place = f"{span}{f':{span.column}' if span.column else ''}: " if span else ""
    severity = click.style(f"{first.severity}:", fg=_COLOURS[first.severity], bold=True)
    code = click.style(f"[{first.code}]", dim=True)
    yield f"{_one_line(place)}{severity} {_one_line(who + first.message)} {code}"
    if span and span.text:
        yield from _source(span, span.text)
    if lines := [str(each.span.line) for each in repeat[1:21] if each.span and each.span.text]:
        yield f"  also on {'line' if len(lines) == 1 else 'lines'} {', '.join(lines)}"


def _source(span: Span, text: str) -> Iterator[str]:
    column = (span.column or 1) - 1
    start = 0 if len(text) <= _SOURCE_WIDTH else max(0, column - _SOURCE_WIDTH // 2)
    gutter = f"{span.line or '':>5}"
    yield f"{gutter} | {_one_line(text[start : start + _SOURCE_WIDTH]).rstrip()}"
    if span.column:
        carets = "^" * max(1, min(span.length, start + _SOURCE_WIDTH - column))
        yield f"{' ' * len(gutter)} | {' ' * (column - start)}{click.style(carets, bold=True)}"


def _one_line(text: str) -> str:
    return printable(text[:2000]).replace("\n", " ")


def can_draw_bars() -> bool:
    return "utf" in (sys.stdout.encoding or "").lower()
