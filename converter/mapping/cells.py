"""What the mapping takes from a stat line's cells."""

from converter.wh40k import Cell


def amount(cell: Cell | None) -> int:
    """A characteristic as a number. `-` counts as 0."""
    return cell.value if cell and cell.known else 0


def restated(*cells: Cell | None) -> str:
    """The step before the conversion, for cells of a later edition."""
    return "".join(f"{cell.restated}; " for cell in cells if cell and cell.restated)
