"""Says what the source has that the cards do not, and why."""

from collections.abc import Iterable

from converter.common.diagnostics import Diagnostic, Span
from converter.stargrunt import Force
from converter.writers.chapters.chapter import Chapter
from converter.writers.content import remarks
from converter.writers.content.tables import Cell, Row, Table, head, joined, plain, prose, strong


def missing(forces: Iterable[Force], errors: Iterable[Diagnostic]) -> Chapter:
    """`errors` are those that no card shows."""
    reasons: dict[str, dict[str, None]] = {}
    for force in forces:
        for entry in force.skipped:
            reasons.setdefault(entry.reason, {})[entry.name] = None
    failures = (Row((_problem(each.unit or _place(each.span), each.message),)) for each in errors)
    skipped = (_problem(", ".join(names), reason) for reason, names in reasons.items())
    tables = (
        Table("errors", head("ERRORS: something may be missing"), tuple(dict.fromkeys(failures))),
        prose("missing", "Entries with no card, and why", skipped),
    )
    remark = "What the source has that these cards do not"
    return Chapter("Not converted", tuple(each for each in tables if each.rows), remark, smallest=8)


def _problem(subject: str, reason: str) -> Cell:
    if not subject:
        return plain(remarks.sentence(reason))
    return joined([strong(f"{subject}:"), plain(reason)])


def _place(span: Span | None) -> str:
    # Only the file's name: its folders are nobody else's business, and differ between machines.
    return str(span).replace("\\", "/").rpartition("/")[2] if span else ""
