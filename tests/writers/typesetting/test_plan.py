import pytest

from converter import convert, read
from converter.common.diagnostics import Skipped, error
from converter.writers.chapters.reference import reference_sheet
from converter.writers.content.tables import text_of
from converter.writers.layout import Layout
from converter.writers.typesetting.plan import plan
from tests.writers.units import BOLTGUN, army, codex, conversion, mob, squad, tank, wordy

SKIPPED = (Skipped(name="Wall", reason="terrain"),)


def pages_of(*forces, diagnostics=(), **layout):
    return plan(conversion(*forces, diagnostics=diagnostics), Layout(**layout), {})


def parts_of(pages):
    owners = [name for page in pages for name in page.owners + ["counters"] * bool(page.counters)]
    return list(dict.fromkeys(name.split("-")[-1].rstrip("0123456789") for name in owners))


def faces(pages):
    return [placed.piece for page in pages for placed in page.cards]


def real_codex():
    units = [squad(name=f"Squad {n}", options=(BOLTGUN,)) for n in range(9)]
    return codex(tank(), *units, wordy().but(role="HQ", notes=("long " * 400,)), skipped=SKIPPED)


def test_a_few_datasheets_give_just_cards_and_several_files_share_sheets():
    pages = pages_of(codex(squad()), codex(tank(), mob()))
    assert (len(pages), parts_of(pages)) == (1, ["unit"])


def test_an_army_gives_the_pack():
    expected = ["order", "roster", "glossary", "unit", "reference", "counters"]
    assert parts_of(pages_of(army())) == expected


def test_a_codex_gives_a_booklet():
    expected = ["contents", "unit", "options", "armoury", "glossary", "missing"]
    assert parts_of(pages_of(real_codex())) == expected


@pytest.mark.parametrize("part", ["order", "roster", "glossary", "reference", "counters"])
def test_each_part_can_be_left_out_or_printed_alone(part):
    assert part not in parts_of(pages_of(army(), without={part}))
    assert parts_of(pages_of(army(), parts={part})) == [part]


def test_two_armies_share_one_reference_sheet():
    owners = [owner for page in pages_of(army(), army()) for owner in page.owners]
    assert owners.count("reference") == 2
    assert {"force0-unit0", "force1-unit0"} <= set(owners)


def test_the_contents_give_each_units_page():
    pages = pages_of(real_codex())
    tables = [table for column in pages[0].panels[0].piece.columns for table in column.tables]
    listed = {text_of(r.cells[0]): int(text_of(r.cells[1])) for table in tables for r in table.rows}
    starts = {
        placed.piece.card.title: page.number
        for page in pages
        for placed in page.cards
        if placed.piece.number == 1
    }
    assert listed.items() >= starts.items()
    assert (listed["Wordy"], listed["Not converted"]) == (2, len(pages))


def test_cards_alone_still_say_what_is_missing():
    lost = error("bad-cell", "Q is no number")
    assert parts_of(pages_of(codex(squad()), diagnostics=(lost,), parts={"cards"}))[-1] == "missing"
    assert parts_of(pages_of(codex(squad(), skipped=SKIPPED)))[-1] == "missing"
    assert parts_of(pages_of(codex(squad(diagnostics=(lost,))))) == ["unit"]


@pytest.mark.parametrize(("size", "on_a_page"), [("standard", 4), ("sleeve", 9), ("large", 1)])
def test_cards_on_a_page(size, on_a_page):
    pages = pages_of(codex(*[tank()] * 9), size=size, parts={"cards"})
    assert len(pages[0].cards) == on_a_page


def test_a_card_leaves_rules_to_the_glossary_only_if_there_is_one():
    assert [face.number for face in faces(pages_of(codex(wordy())))] == [1, 2]
    assert len(faces(pages_of(codex(wordy()), parts={"cards", "glossary"}))) == 1


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", ["marine-strike-force", "ork-warband", "author-guard"])
def test_ordinary_units_fit_one_card(name, paper):
    pages = plan(convert(read(name)), Layout(paper=paper), {})
    assert {face.total for face in faces(pages)} == {1}


def test_a_packs_reference_has_only_what_its_forces_need():
    made = conversion(army())
    page = plan(made, Layout(parts={"reference"}), {})[0]
    assert len(page.panels[0].piece.chapter.tables) < len(reference_sheet(made.rules).tables)
