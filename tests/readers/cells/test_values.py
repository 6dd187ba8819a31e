import pytest
from hypothesis import given
from hypothesis import strategies as st

from converter.syntax.cells import CellError, parse_cell, parse_range, parse_save

CELLS = {
    "number": {
        "4": 4, "4.0": 4, "4*": 4, "4(5)": 5, "4 (5)": 5, "4(+1)": 5, "10/7/5": 10,
        "−2": -2, '6"': 6,
        '20"+': 20,
        '20+"': 20, '20"-60"': 60, "5 (Charge) / 4 (Normal)": 5, "4 (6 when charging)": 4, "AP4": 4,
    },
    "dice": {"D6": 3, "d3": 2, "2D6": 7, "D6+1": 4, "3+D3": 5, "D6 + 2": 5, "-D3": -2, "2D6*": 7},
    "roll": {"3+": 3, "2+ (5)": 2},
    "user": {"User": 0, "As user": 0, "S": 0, "Usuario": 0},
    "plus": {"+1": 1, "+ 2": 2, "User +1": 1, "S+3": 3, "User-1": -1, "+1/User*": 1},
    "times": {"x2": 2, "×2": 2, "2x": 2, "User x2": 2, "Sx2": 2, "x2 (max 10)": 2},
    "variable": {"X": 0, "*": 0, "Special": 0, "X**": 0},
    "destroyer": {"D": 0, "Destroyer": 0, "D/10/8": 0},
    "blank": {"": 0, "-": 0, "—": 0, "N/A": 0},
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [(text, kind, value) for kind, cells in CELLS.items() for text, value in cells.items()],
)
def test_a_cell_reads_as_books_print_it(text, kind, value):
    cell = parse_cell(text)
    assert (cell.kind, cell.value) == (kind, value)
    assert parse_cell(cell.text) == cell


@pytest.mark.parametrize("text", ["q", "4 4", "4q", "Assault 1", "9" * 50, "(" * 5000, "D0"])
def test_anything_else_is_an_error_that_shows_the_cell(text):
    with pytest.raises(CellError, match="cannot read '"):
        parse_cell(text)


@pytest.mark.parametrize("parse", [parse_cell, parse_range, parse_save])
@given(text=st.lists(st.sampled_from([*'0123469+-/()"*xDG .', "User", "cm", "inv"])).map("".join))
def test_whatever_parses_is_written_as_one_word_that_parses_back(parse, text):
    try:
        cell = parse(text)
    except CellError:
        return
    assert " " not in cell.text
    assert parse(cell.text) == cell
