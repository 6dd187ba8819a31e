"""A chapter is a titled run of tables, which takes as many pages as it needs."""

from typing import NamedTuple

from converter.writers.content.tables import Table


class Illustration(NamedTuple):
    """A picture is as wide as the page's text, and `height` points high."""

    svg: str
    height: float


class Chapter(NamedTuple):
    title: str
    tables: tuple[Table, ...]
    remark: str = ""
    """This is printed beside the title."""
    columns: int = 1
    smallest: float = 9
    """Its text is as large as a standard card's, but shrinks as far as this to save a page."""
    most_pages: int | None = None
    """Its text shrinks as far as it can to keep within these pages."""
    picture: Illustration | None = None
    """This stands below its heading, on its first page."""
