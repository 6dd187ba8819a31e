"""Single values restated, each with the words that `explain` prints."""

from converter.rules.editions import look_up
from converter.wh40k import Cell, CellKind

_SKILL_TOTAL = 7
_LEADERSHIP_TOTAL = 14


def through(row: tuple[int, ...], label: str, cell: Cell | None) -> Cell | None:
    """The cell by a row of the rule set. One that keeps its value needs no words."""
    if cell is None or not cell.known or (value := look_up(row, cell.value)) == cell.value:
        return cell
    return Cell.number(value, f"{label} {cell.text} is {label} {value}")


def skill(label: str, cell: Cell | None) -> Cell | None:
    """`3+` is 4. So is a 3 that has lost its plus, once the edition is known."""
    if cell is None or cell.kind not in (CellKind.ROLL, CellKind.NUMBER) or not cell.value:
        return cell
    value = max(0, _SKILL_TOTAL - cell.value)
    return Cell.number(value, f"{label} {cell.value}+ is {label} {value}")


def leadership(cell: Cell | None) -> Cell | None:
    """`6+` is 8, and so is a 6 that has lost its plus."""
    if cell is None or cell.kind not in (CellKind.ROLL, CellKind.NUMBER):
        return cell
    value = max(0, _LEADERSHIP_TOTAL - cell.value)
    return Cell.number(value, f"Ld {cell.value}+ is Ld {value}")
