import pytest

import converter
from converter.common.diagnostics import InputError, errors_in
from converter.readers.battlescribe.documents import load, unpack
from converter.syntax.source import Source
from tests.corpus.head_counts import HEAD_COUNTS, REFUSED
from tests.readers.battlescribe.selections import carried, read


def army(corpus, path):
    return read((corpus / path).read_bytes()).forces[0]


def named(corpus, path, start):
    return [unit for unit in army(corpus, f"rosters/{path}").units if unit.name.startswith(start)]


@pytest.mark.parametrize("path", HEAD_COUNTS)
def test_every_figure_is_read_and_is_on_a_card(corpus, path):
    reading = converter.read(corpus / path)
    assert tuple(unit.figures for unit in reading.forces[0].units) == HEAD_COUNTS[path]
    assert not errors_in(reading.diagnostics)
    cards = converter.convert(reading).forces[0].units
    assert sum(card.figures for card in cards) == sum(HEAD_COUNTS[path])


@pytest.mark.parametrize("path", [each for each in HEAD_COUNTS if each.startswith("rosters")])
def test_the_units_cost_what_the_roster_says(corpus, path):
    root = load(*unpack(Source(path, (corpus / path).read_bytes())))
    costs = [c.get("value") for c in root.iterfind("costs/cost") if "t" in c.get("name").lower()]
    stated = float(root.get("points") or costs[0])
    assert sum(unit.points or 0 for unit in army(corpus, path).units) == stated


@pytest.mark.parametrize(("path", "code"), REFUSED.items())
def test_refusals(corpus, path, code):
    with pytest.raises(InputError) as refusal:
        army(corpus, path)
    assert refusal.value.diagnostic.code == code


@pytest.mark.parametrize(
    ("path", "unit", "weapon", "counts"),
    [
        ("7th/Necron 1845.rosz", "Necron Warriors", "Gauss Flayer", [20, 20]),
        ("7th/Necron 1845.rosz", "Necron Monolith", "Gauss Flux Arc", [4]),
        ("heresy1/Berserker Assault.rosz", "Tactical", "Boltgun", [10, 10]),
        ("heresy1/Hammer of Olympia.rosz", "Tactical", "Multi-Melta", [0, 0]),
        ("heresy1/Hammer of Olympia.rosz", "Rhino", "Multi-Melta", [1, 1]),
        ("heresy1/Hammer of Olympia.rosz", "Land Raider", "Twin-Linked Lascannon", [2]),
        ("heresy1/Hammer of Olympia.rosz", "Breacher", "Meltagun", [2]),
        ("heresy2-3/HH2 - Dark Angels.rosz", "Heavy Support", "Heavy Bolter", [5]),
        ("heresy2-3/HH2 - Dark Angels.rosz", "Sky-Hunter", "Heavy Bolter", [3]),
        ("8th-9th/Tau Test.rosz", "Tactical Drones", "Pulse carbine", [8]),
        ("10th/Tau 1000.rosz", "Devilfish", "Twin pulse carbine", [2, 2, 2]),
    ],
)
def test_weapon_counts(corpus, path, unit, weapon, counts):
    assert [carried(each)[weapon] for each in named(corpus, path, unit)] == counts


def test_a_borrowed_stat_line_is_announced(corpus):
    (breachers,) = named(corpus, "heresy1/Hammer of Olympia.rosz", "Breacher")
    warnings = [each.code for each in breachers.diagnostics if each.severity == "warning"]
    assert warnings == ["borrowed-profile", "assumed-bearer"]
    assert "borrows" in breachers.notes[0]
