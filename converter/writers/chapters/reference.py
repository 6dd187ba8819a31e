"""Sets the summary of the rules as a sheet of two pages at most."""

from collections.abc import Iterator, Sequence

from converter.rules.ruleset import RuleSet
from converter.stargrunt import Force
from converter.writers.chapters.chapter import Chapter
from converter.writers.content.tables import Table, head, joined, plain, prose, row, striped, strong
from converter.writers.reference import Lookup, Topic, summary


def reference_sheet(rules: RuleSet, forces: Sequence[Force] | None = None) -> Chapter:
    """Make the sheet for these forces or, with none, a sheet that has every procedure."""
    tables = tuple(table for each in summary(rules.game, forces) for table in _tables(each))
    remark = f"With these rule sets: {', '.join(rules.names)}" if rules.names else ""
    return Chapter(
        "Stargrunt II quick reference",
        tables,
        remark or "The rulebook, as amended by the 40K conversion",
        columns=2,
        most_pages=2,
    )


def _tables(section: Topic) -> Iterator[Table]:
    lines = (
        joined([strong(f"{number}. " * section.numbered + f"{line.label}:"), plain(line.text)])
        for number, line in enumerate(section.lines, 1)
    )
    yield prose("reference", section.heading, lines)
    for table in section.tables:
        rows = striped(row(*map(plain, cells)) for cells in table.rows)
        yield Table("reference", head(*table.head), rows, _widths(table))


def _widths(table: Lookup) -> tuple[float, ...]:
    """Each column gets a share by its longest cell."""
    lengths = [3 + max(map(len, column)) for column in zip(table.head, *table.rows, strict=True)]
    return tuple(round(100 * length / sum(lengths), 1) for length in lengths)
