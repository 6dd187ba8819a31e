import pytest

from converter.writers.layout import Layout
from converter.writers.printing.pdf import chunks_of
from converter.writers.typesetting.plan import plan
from tests.writers.units import codex, conversion, squad


def numbers(cards, *, keep_order):
    pages = plan(conversion(codex(*[squad()] * cards)), Layout(parts={"cards"}), {})
    return [[page.number for page in each] for each in chunks_of(pages, keep_order=keep_order)]


def test_a_card_is_not_worth_sharing_out():
    assert numbers(1, keep_order=False) == [[1]]


@pytest.mark.parametrize(
    ("keep_order", "chunks"), [(False, [[1, 3], [2, 4]]), (True, [[1, 2], [3, 4]])]
)
def test_a_few_pages_go_to_two_chunks(keep_order, chunks):
    assert numbers(16, keep_order=keep_order) == chunks


def test_a_long_document_is_cut_in_order_into_an_even_number_of_short_runs():
    chunks = numbers(100, keep_order=False)
    assert [number for each in chunks for number in each] == list(range(1, 26))
    assert len(chunks) % 2 == 0
    assert max(map(len, chunks)) <= 8
