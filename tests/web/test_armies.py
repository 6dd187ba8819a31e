import pytest

import converter
from converter.api.files import example_army
from converter.common.memo import Memo
from converter.web.armies import Reader
from converter.web.store import ListDraft, Store
from converter.writers.fragment import card_html
from tests.web.files import codex_files


def test_a_dropped_catalogue_is_read_once_however_many_edits_follow(tab, monkeypatch):
    tab.drop(codex_files())
    monkeypatch.setattr(
        "converter.api.files.read_bytes", lambda *_, **__: pytest.fail("read again")
    )
    tab.add("Cohort B").on_unit("Cohort B", "size", value="7").press("undo")
    assert tab.cards == ["A1 Cohort B"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (", in Rhino", ""),
        ("Strike Force Ember", "Another Name"),
        ("#1f4e9c", "red"),
        ("  Rhino", '  Rhino "Brick"\n  Scout Squad: in Rhino'),
        ("Platoon: Strike Force", "Platoon: Strike Force\n  Scout Squad"),
    ],
)
def test_a_remembered_card_is_never_out_of_date(tmp_path, old, new):
    reader, draft = Reader(Store(tmp_path)), ListDraft(text=example_army("marine-strike-force"))
    assert old in draft.text
    for text in (draft.text, draft.text.replace(old, new)):
        army = reader.army(draft.but(text=text))
        for unit in army.force.units:
            fresh = card_html(unit, army.force, army.rules.game)
            assert reader.card(unit, army.force, army.rules) == fresh


def test_what_an_edit_remembers_is_what_a_fresh_reading_gives(tmp_path, monkeypatch):
    text = converter.render(converter.convert(converter.read("ork-warband")), "army").decode()
    reader, edited = Reader(Store(tmp_path)), ListDraft(text=text.replace("Army: ", "Army: New "))
    assert reader.army(ListDraft(text=text)).cards
    remembered = reader.army(edited).conversion
    monkeypatch.setattr(Memo, "get", lambda _, key, make: make())
    assert remembered == reader.army(edited).conversion


def test_a_remembered_units_problems_follow_it_down_the_list(tmp_path):
    head = "Codex: Orks\nOverride Big shoota: impact = d12\nOverride Pike: impact = d4\n"
    unit = "Boyz x10: 1 big shoota, size = 3\n"
    for gap in ("", "Gretchin\n"):
        army = Reader(Store(tmp_path)).army(ListDraft(text=head + gap + unit))
        boyz, line = army.force.units[-1], 4 + gap.count("\n")
        assert {boyz.span.line, *(each.span.line for each in boyz.diagnostics)} == {line}
        unused = [each.span.line for each in army.problems if each.code == "unused-override"]
        assert sorted(unused) == [3, line]
