"""The cells of stat lines and weapon tables. Each parser is cached, and raises `CellError`."""

from converter.readers.cells.phrases import rule_names, split_phrases, split_unit_types
from converter.readers.cells.ranges import parse_range
from converter.readers.cells.saves import parse_save
from converter.readers.cells.syntax import CellError
from converter.readers.cells.values import parse_cell
from converter.readers.cells.weapon_types import parse_types

__all__ = [
    "CellError",
    "parse_cell",
    "parse_range",
    "parse_save",
    "parse_types",
    "rule_names",
    "split_phrases",
    "split_unit_types",
]
