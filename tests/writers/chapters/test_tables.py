from converter.common.diagnostics import Skipped, Span, error
from converter.writers.chapters.appendices import glossary, missing
from converter.writers.chapters.codex import armoury, options
from converter.writers.content.tables import text_of
from tests.writers.units import BOLTGUN, CANNON, PLASMA_GUN, codex, squad, tank


def said(chapter):
    """Each table's heading, and its rows' first cells."""
    return {
        text_of(table.head[0]) if table.head else "": [text_of(row.cells[0]) for row in table.rows]
        for table in chapter.tables
    }


def test_units_with_the_same_options_share_a_table():
    offered = [squad(name=name, options=(PLASMA_GUN,)) for name in ("Red", "Blue")]
    assert said(options(codex(*offered, tank()))) == {"Red, Blue": ["Plasma gun support"]}


def test_the_armoury_has_defined_and_carried_weapons_once_each():
    tables = said(armoury(codex(squad(weapons=(BOLTGUN,)), armoury=(CANNON, BOLTGUN))))
    assert [len(rows) for rows in tables.values()] == [1, 1]
    assert list(tables) == ["Small arms", "Heavy weapons"]


def test_the_glossary_has_just_the_rules_in_play():
    lines, kit = said(glossary(codex(squad(), squad()), with_options=False)).values()
    assert kit == ["Frag grenades"]
    assert [line.partition(":")[0] for line in lines] == ["Rapid Fire", "Stubborn"]


def test_what_is_missing_is_named_without_its_folder():
    skipped = tuple(Skipped(name=name, reason="terrain") for name in ("Wall", "Gate"))
    failure = error("bad-cell", "Q is no number", Span(file="lists/old/a.40k", line=3))
    tables = said(missing([codex(skipped=skipped)], [failure]))
    assert list(tables.values()) == [["a.40k:3: Q is no number"], ["Wall, Gate: terrain"]]
