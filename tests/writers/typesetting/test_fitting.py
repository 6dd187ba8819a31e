from hypothesis import given
from hypothesis import strategies as st

from converter.stargrunt import Die
from converter.writers.content.tables import boxes, die, joined, plain, prose, text_of
from converter.writers.typesetting.fitting import flow
from converter.writers.typesetting.measure import PAGE_DENSITIES

words = st.builds(
    lambda word, times: word * times, st.text("Wi жd", max_size=9), st.integers(1, 99)
)
cells = st.lists(
    words.map(plain) | st.sampled_from(Die).map(die) | st.integers(1, 200).map(boxes), max_size=5
).map(joined)
tables = st.lists(st.lists(cells, min_size=1, max_size=5).map(lambda rows: prose("", "Head", rows)))


def text_in(tables):
    return "".join(text_of(row.cells[0]) for table in tables for row in table.rows)


@given(tables, st.sampled_from(PAGE_DENSITIES))
def test_all_the_text_is_kept_in_order_and_no_column_is_overfull(poured, density):
    columns = flow(poured, 170, density, (120, 200))
    assert text_in(table for column in columns for table in column.tables) == text_in(poured)
    assert all(column.used <= column.room for column in columns)
    assert all(table.head for column in columns for table in column.tables)
