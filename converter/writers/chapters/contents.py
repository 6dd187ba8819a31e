"""Makes a booklet's table of contents."""

from collections.abc import Mapping

from converter.common.names import counted
from converter.stargrunt import Force
from converter.writers.chapters.chapter import Chapter
from converter.writers.content.card import shortened
from converter.writers.content.tables import Run, Table, head, row, safe, striped, strong

Entry = tuple[str, str]
"""A line of the contents has its words and its anchor."""


def contents(
    force: Force, sections: Mapping[str, list[Entry]], pages: Mapping[str, int]
) -> Chapter:
    tables = tuple(
        Table(
            "contents",
            head(shortened(title, 60), "Page"),
            striped(
                row((Run(safe(words), link=anchor),), strong(str(pages.get(anchor, 0))))
                for words, anchor in entries
            ),
            (88, 12),
        )
        for title, entries in sections.items()
    )
    remark = f"Contents · {counted(len(force.units), 'unit')} for Stargrunt II"
    return Chapter(force.name, tables, remark, columns=2)
