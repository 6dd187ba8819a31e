import pytest
from hypothesis import given
from hypothesis import strategies as st

import converter
from converter.common.bundled import CODEXES
from converter.writers.datasheet import write_datasheet
from tests.writers.forces import a_few, forces, unplaced


@a_few
@given(st.lists(forces, min_size=1, max_size=2))
def test_reading_gives_the_same_model(written):
    read = converter.read_bytes(write_datasheet(written).encode("utf-8"), "x.40k").forces
    assert list(map(unplaced, read)) == list(map(unplaced, written))


@pytest.mark.parametrize("path", sorted(CODEXES.glob("*.40k")), ids=lambda path: path.stem)
def test_a_bundled_codex_reads_back_the_same(path):
    (force,) = converter.read(path).forces
    (again,) = converter.read_bytes(write_datasheet([force]).encode("utf-8"), "x.40k").forces
    assert unplaced(again) == unplaced(force)


def test_a_page_pasted_into_a_written_file_is_read_too(cases):
    text = write_datasheet(converter.read(cases / "sample.40k").forces)
    text += "\n" + (cases / "layouts" / "wiki.txt").read_text(encoding="utf-8")
    (force,) = converter.read_bytes(text.encode("utf-8"), "x.40k").forces
    assert [each.figures for each in force.units] == [10, 1, 1, 5]


def test_it_looks_like_a_codex_page(cases):
    text = write_datasheet(converter.read(cases / "sample.40k").forces)
    assert (
        "Rhino ........................................................ 35 points\n"
        "       BS  Front  Side  Rear\n"
        "Rhino   4     11    11    10\n"
        "Type: Tank\n"
        "Transport: 10\n"
        "Composition: 1 Rhino\n"
        "Wargear: Storm bolter\n"
    ) in text
