"""These hold the stated shares for every bundled unit, by measuring and not by printing."""

from functools import cache
from itertools import groupby

import pytest

from converter import Layout, convert, read
from converter.common.bundled import DATASHEETS
from converter.writers.content.tables import Row, text_of
from converter.writers.typesetting.geometry import SHEETS, shape_of
from converter.writers.typesetting.measure import too_wide
from converter.writers.typesetting.plan import plan

ORDINARY_TURN = {"volley", "weapons", "ranges", "save", "armour"}
EACH_LAYOUT = pytest.mark.parametrize(
    ("size", "paper"), [("standard", "a4"), ("standard", "letter"), ("sleeve", "a4")]
)


@cache
def conversions():
    files = [*DATASHEETS.glob("codexes/*.40k"), *DATASHEETS.glob("armies/*.army")]
    return [convert(read(file)) for file in sorted(files)]


@cache
def documents(size, paper):
    return [plan(each, Layout(size=size, paper=paper), {}) for each in conversions()]


def units(size, paper):
    """Yield each unit's faces, with the number of the page that each is on."""
    for pages in documents(size, paper):
        placed = [(owner, page.number, face) for page in pages for owner, face, _ in page.cards]
        for owner, faces in groupby(placed, key=lambda each: each[0]):
            if "unit" in owner:
                yield [each[1:] for each in faces]


def share(holds):
    holds = list(holds)
    assert len(holds) > 250
    return sum(holds) / len(holds)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_99_in_100_fit_one_standard_card(paper):
    assert share(len(faces) == 1 for faces in units("standard", paper)) >= 0.99


def test_95_in_100_fit_one_sleeve_with_an_ordinary_turn_on_the_front():
    def fits(faces):
        back = {table.kind for table in faces[1][1].body.tables}
        return len(faces) == 2 and back.isdisjoint(ORDINARY_TURN)

    assert share(map(fits, units("sleeve", "a4"))) >= 0.95


@EACH_LAYOUT
def test_all_cards_have_one_size_of_type_and_few_are_half_empty(size, paper):
    every = [[face for _, face in faces] for faces in units(size, paper)]
    assert len({face.density.size for faces in every for face in faces}) == 1
    assert share(faces[0].body.left < faces[0].body.room / 2 for faces in every) >= 0.98


@EACH_LAYOUT
def test_no_word_is_broken(size, paper):
    width, sheet = shape_of(Layout(size=size, paper=paper)).text_width, SHEETS[paper]
    columns = []
    for page in (page for pages in documents(size, paper) for page in pages):
        columns += [(face.body, width, face.density) for _, face, _ in page.cards]
        for _, panel, _ in page.panels:
            wide = sheet.column_width(panel.chapter.columns)
            columns += [(column, wide, panel.density) for column in panel.columns]
    broken = {
        text_of(row.cells[index])
        for column, wide, density in columns
        for table in column.tables
        for row in (Row(table.head), *table.rows)
        if row.cells
        for index in too_wide(row, table, wide, density)
    }
    assert broken == set()


@EACH_LAYOUT
def test_no_short_glossary_stands_alone(size, paper):
    for page in (page for pages in documents(size, paper) for page in pages):
        if page.owners == ["force0-glossary"] and page.panels[0].piece.number == 1:
            assert page.panels[0].piece.height > SHEETS[paper].text_height / 2
