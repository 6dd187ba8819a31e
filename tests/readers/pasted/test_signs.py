import pytest

from converter.common.bundled import DATASHEETS
from converter.readers.pasted.reader import is_pasted
from converter.syntax.text import split_lines
from tests.readers.pasted.pasting import WARDEN, problems, read, units_of

CLEAN = f"{WARDEN}Composition: 5\n"


def test_no_bundled_datasheet_is_taken_for_a_paste():
    files = sorted(DATASHEETS.rglob("*.40k"))
    assert files
    for path in files:
        assert not is_pasted(split_lines(path.read_text(encoding="utf-8")), "-"), path


@pytest.mark.parametrize("name", ["mine.40k", "mine.txt"])
@pytest.mark.parametrize(
    "slip", ["Wargaer boltgun and a bolt pistol", "Wargear: boltgun, (", "Blah: 3"]
)
def test_a_slip_in_a_datasheet_is_not_passed_over_as_prose(slip, name):
    assert [line for _, line in problems(read(CLEAN + slip, name))] == [5]


def test_a_sentence_is_a_slip_in_a_datasheet_and_prose_elsewhere():
    text = f"{CLEAN}I think that they are too cheap."
    assert [len(problems(read(text, name))) for name in ("mine.40k", "mine.txt")] == [1, 0]


def test_a_paste_is_read_whatever_its_file_is_called(cases):
    text = (cases / "pasted" / "reddit.md").read_text(encoding="utf-8")
    assert [unit.figures for unit in units_of(read(text, "mine.40k"))] == [5]


def test_markup_in_a_comment_or_a_quoted_name_is_no_sign():
    assert not is_pasted(split_lines(f'{CLEAN}# **bold**\nCallsign: "<b>Lantern"'), "mine.txt")


@pytest.mark.parametrize(
    ("file", "name"), [("mine.txt", "Squad <i>x</i> **y**"), ("mine.40k", "<b>{{7*7}}</b>")]
)
def test_markup_in_a_name_stays_as_typed(file, name):
    (unit,) = units_of(read(CLEAN.replace("Ash Wardens", name), file))
    assert unit.name == name


def test_a_header_with_the_save_first_is_not_a_wrapped_one():
    page = "Wardens\nLd Sv WS BS S T W I A\nWarden 9 4+ 4 3 3 4 1 2 1\nComposition: 5\n"
    assert not is_pasted(split_lines(page), "wardens.40k")
