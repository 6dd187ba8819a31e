import pytest

from converter.common.bundled import DATASHEETS
from converter.readers.datasheet import read_datasheet
from converter.resolve.armoury import section_armoury
from converter.resolve.passes import resolve_datasheets
from converter.syntax.armoury import Armoury, standard_armoury
from converter.syntax.text import fragments, split_lines
from converter.wh40k import Gear


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        ("BOLTERS", "Boltgun", 1),
        ("multi melta", "Multi-melta", 1),
        ("twin linked lascannons", "Twin-linked lascannon", 1),
        ("Lascannon (twin-linked)", "Twin-linked lascannon", 1),
        ("pair of master-crafted lightning claws", "Master-crafted lightning claw", 2),
        ("pintle-mounted storm bolter", "Storm bolter", 1),
        ("smoke launcher", "Smoke launchers", 1),
    ],
)
def test_names_as_people_write_them(typed, name, count):
    gear = standard_armoury().find(typed)
    assert (gear.name, gear.count) == (name, count)


def test_twin_linked_is_a_rule_of_every_mode():
    modes = standard_armoury().find("twin-linked missile launcher").modes
    assert ["Twin-linked" in each.type.rules for each in modes] == [True, True]


def test_an_unknown_name_gets_a_hint_only_if_one_is_near():
    armoury = standard_armoury()
    assert armoury.find("lascanon") is None
    assert armoury.hint("lascanon") == "did you mean Lascannon?"
    assert armoury.hint("qqqq") is None


def test_an_armoury_stands_before_its_parent_and_uses_its_aliases():
    own = Gear(name="Boltgun")
    armoury = Armoury([own], parent=standard_armoury())
    assert armoury.find("bolters") is own
    assert armoury.find("lasgun").modes


def test_the_quick_index_agrees_with_the_datasheet_reader(monkeypatch):
    # The reader must not fall back on the index that it is compared with.
    monkeypatch.setattr("converter.resolve.armoury.standard_armoury", Armoury)
    text = (DATASHEETS / "armoury.40k").read_text(encoding="utf-8")
    document = read_datasheet(fragments(split_lines(text), "armoury"), "armoury")
    assert resolve_datasheets(document).diagnostics == ()
    armoury = section_armoury(*document.sections)
    assert sorted(armoury.names()) == sorted(standard_armoury().names())
    for name in (*armoury.names(), "bolter"):
        assert standard_armoury().find(name) == armoury.find(name)
