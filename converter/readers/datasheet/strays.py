"""Messages for lines and columns that were not used. Nothing is dropped in silence."""

from collections.abc import Sequence

from converter.common.diagnostics import Diagnostic, Severity, warning
from converter.common.names import did_you_mean
from converter.syntax.keys import Key
from converter.syntax.rows import Header, longest_run
from converter.syntax.text import Fragment

_VALUES_IN_A_STAT_LINE = 4
_VALUES_IN_A_WEAPON_LINE = 3


def as_note(diagnostic: Diagnostic) -> Diagnostic:
    return diagnostic.but(severity=Severity.NOTE)


def looks_like_stat_line(line: Fragment) -> bool:
    run = longest_run(line)
    ranged = any(each.text.endswith('"') for each in run)
    return len(run) >= (_VALUES_IN_A_WEAPON_LINE if ranged else _VALUES_IN_A_STAT_LINE)


def unused_line(line: Fragment, lenient: bool) -> Diagnostic:
    if looks_like_stat_line(line):
        hint = "put it straight below a line of headings such as 'WS BS S T W I A Ld Sv'"
        message = "this looks like a stat line, but it is in no table"
        return warning("unused-stat-line", message, line.span, hint)
    hint = "start it with a key such as 'Wargear:', or with # to make it a comment"
    problem = warning("unused-line", "this line was not used", line.span, hint)
    return as_note(problem) if lenient else problem


def unknown_key(
    head: Fragment, lenient: bool, rows: Sequence[str] = (), hint: str | None = None
) -> Diagnostic:
    """For the words before a colon, where they are neither a key nor one of the unit's rows."""
    count, _, rest = head.text.partition(" ")
    name = rest if count.isdigit() else head.text
    known = [*Key, *rows[:20], *(row.rpartition(" ")[2] for row in rows[:20])]
    near = did_you_mean(name, known)
    what = "a key or a model of this unit" if rows else "a key that can stand here"
    message = f"'{name[:40]}' is not {what}, so the line was not used"
    problem = warning("unknown-key", message, head.span, near or hint or "start a comment with #")
    return as_note(problem) if lenient and not near and not count.isdigit() else problem


def unknown_headings(header: Header) -> list[Diagnostic]:
    return [
        warning(
            "unknown-heading",
            f"the column '{each.heading.text[:40]}' was not used",
            each.heading.span,
            "check its spelling, and that no heading is repeated",
        )
        for each in header.columns
        if not each.known
    ]
