"""Running the cell grammar, and the error for a cell that does not fit it."""

from lark import UnexpectedInput

from converter.readers.grammar import Node, parser

LONGEST_CELL = 200


class CellError(ValueError):
    """A cell that cannot be read. `index` is its place in the line."""

    def __init__(self, message: str, hint: str | None = None, index: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.index = index


def syntax(text: str, start: str) -> Node | None:
    """The tree of `text` by one rule of cells.lark, if it fits."""
    try:
        return parser("cells", "value", "range", "save", "phrases").parse(text, start=start)
    except UnexpectedInput:
        return None


def unreadable(text: str, what: str, examples: str) -> CellError:
    shown = text if len(text) <= 30 else text[:27] + "..."
    return CellError(f"cannot read '{shown}' as {what}", f"write it like {examples}")
