"""A titled run of tables, which takes as many pages as it needs."""

from typing import NamedTuple

from converter.writers.content.tables import Table


class Chapter(NamedTuple):
    title: str
    tables: tuple[Table, ...]
    remark: str = ""
    """Printed beside the title."""
    columns: int = 1
    largest: float = 10
    """The size of its text, which shrinks as far as `smallest` to save a page beyond `pages`."""
    smallest: float = 8.5
    pages: int = 1
    exact: bool = False
    """It is spread over exactly `pages` pages, which it shares with nothing."""
