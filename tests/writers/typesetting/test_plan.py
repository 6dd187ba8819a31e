import pytest

from converter import convert, read
from converter.common.diagnostics import Skipped, error
from converter.stargrunt import Rule
from converter.writers.chapters import Chapter
from converter.writers.content.tables import plain, prose, text_of
from converter.writers.layout import Layout
from converter.writers.reference import reference_sheet
from converter.writers.typesetting.plan import plan
from tests.writers.units import BOLTGUN, KRAK, army, codex, conversion, mob, squad, tank, wordy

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
    expected = ["contents", "glossary", "unit", "options", "armoury", "missing"]
    assert parts_of(pages_of(real_codex())) == expected


@pytest.mark.parametrize("part", ["order", "roster", "glossary", "reference", "counters"])
def test_each_part_can_be_left_out_or_printed_alone(part):
    assert part not in parts_of(pages_of(army(), without={part}))
    assert parts_of(pages_of(army(), parts={part})) == [part]


def test_two_armies_share_one_reference_sheet():
    owners = [owner for page in pages_of(army(), army()) for owner in page.owners]
    one_armys = [owner for page in pages_of(army()) for owner in page.owners]
    assert [each for each in owners if "reference" in each] == one_armys[-2:] == ["reference"] * 2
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


@pytest.mark.parametrize(("size", "on_a_page"), [("standard", 4), ("sleeve", 8), ("large", 1)])
def test_cards_on_a_page(size, on_a_page):
    pages = pages_of(codex(*[tank()] * 9), size=size, parts={"cards"})
    assert len(pages[0].cards) == on_a_page


def test_a_card_leaves_rules_to_the_glossary_only_if_there_is_one():
    assert [face.number for face in faces(pages_of(codex(wordy())))] == [1, 2, 3]
    assert faces(pages_of(codex(wordy()), parts={"cards", "glossary"}))[0].total == 1


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("name", ["marine-strike-force", "ork-warband", "author-guard"])
def test_ordinary_units_fit_one_card(name, paper):
    pages = plan(convert(read(name)), Layout(paper=paper), {})
    assert {face.total for face in faces(pages)} == {1}


def test_the_ten_man_example_fits_one_card_even_with_no_glossary_and_has_its_odds_with_one():
    made = convert(read("marine-strike-force"))
    assert {face.total for face in faces(plan(made, Layout(parts={"cards"}), {}))} == {1}
    assert "Squad suppresses" in said(faces(plan(made, Layout(), {}))[1].body.tables)


def test_a_packs_reference_has_only_what_its_forces_need():
    made = conversion(army())
    page = plan(made, Layout(parts={"reference"}), {})[0]
    assert len(page.panels[0].piece.chapter.tables) < len(reference_sheet(made.rules).tables)


@pytest.mark.parametrize(("size", "before"), [("standard", 3), ("sleeve", 3)])
def test_a_units_pieces_stay_on_one_sheet(size, before):
    pages = pages_of(codex(*[tank()] * before, wordy(25)), size=size)
    last = [page for page in pages if f"force0-unit{before}" in page.owners]
    assert [page.number for page in last] == [2]
    assert len(last[0].cards) == last[0].cards[0].piece.total > {"standard": 1, "sleeve": 2}[size]


def test_a_name_with_a_long_word_takes_a_line_of_its_own():
    name = "Hochgeschwindigkeitsraketenwerferbatterie"
    front, _ = faces(pages_of(codex(squad(weapons=(KRAK.but(name=name, mode=""),))), size="sleeve"))
    spanning = [row for table in front.body.tables for row in table.rows if len(row.cells) == 1]
    assert any(text_of(row.cells[0]).startswith(name) for row in spanning)


def said(tables):
    return " ".join(text_of(cell) for table in tables for row in table.rows for cell in row.cells)


def test_a_rule_that_the_whole_army_has_is_said_once():
    oath = Rule(name="Oath", text="Rerolls a rally.")
    force = army(units=tuple(unit.but(rules=(oath,)) for unit in army().units))
    pages = pages_of(force)
    assert not any("Oath" in said(face.body.tables) for face in faces(pages))
    assert said(pages[0].panels[-1].piece.chapter.tables).count("Oath: Rerolls a rally.") == 1
    alone = faces(pages_of(force, without={"glossary"}))
    assert all("Oath: Rerolls" in said(face.body.tables) for face in alone)


@pytest.mark.parametrize("units", range(14, 40, 3))
def test_a_short_glossary_shares_a_page(units):
    pages = pages_of(army(units=tuple(squad(id=f"A{n}") for n in range(units)), formations=()))
    (page,) = (each for each in pages if "force0-glossary" in each.owners)
    assert len(set(page.owners)) > 1


def test_with_no_page_to_share_a_short_glossary_gives_way_to_the_cards():
    oath = Rule(name="Oath", text="Rerolls a rally.")
    force = army(units=tuple(squad(id=f"A{n}", rules=(oath,)) for n in range(4)), formations=())
    pages = pages_of(force, without={"order", "roster", "reference", "counters"})
    assert parts_of(pages) == ["unit"]
    assert all("Oath: Rerolls" in said(face.body.tables) for face in faces(pages))
    assert parts_of(pages_of(force, parts={"cards", "glossary"})) == ["unit", "glossary"]


def test_two_armies_have_their_own_ids_marks_and_colours():
    pages = pages_of(army(), army())
    assert len({face.card.id for face in faces(pages)}) == 8
    lines = [line for page in pages for line in page.counters]
    assert (
        len({line.strips[0].rows[0].cells[0] for line in lines})
        == len({line.colours for line in lines})
        == 2
    )


def test_opening_chapters_come_first_and_short_ones_share_a_page():
    mission = Chapter("Mission", (prose("mission", "", [plain("Hold the bridge.")]),))
    pages = plan(conversion(army()), Layout(), {}, [mission, mission])
    assert (pages[0].owners, pages[1].owners[0]) == (["opening0", "opening1"], "force0-order")
