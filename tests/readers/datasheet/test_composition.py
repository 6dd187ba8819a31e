import pytest

from converter.syntax.vocabulary import load_words
from tests.readers.datasheet.pages import SQUAD, TANK, codes, kit, unit_of


def counts(unit):
    return {each.profile.name.split()[-1]: each.count for each in unit.groups}


@pytest.mark.parametrize("word", [word for word, value in load_words("numbers").items() if value])
def test_the_grammar_knows_each_number_that_the_readers_can_spell(word):
    unit = unit_of(f"{SQUAD}Composition: {word} Space Marines")
    assert unit.models == load_words("numbers")[word]


@pytest.mark.parametrize(
    "line",
    [
        "Composition: 9 Space Marines, 1 Space Marine Sergeant",
        "UNIT COMPOSITION: 9x marines + 1 sgt",
        "Squad: The squad consists of a Sergeant and nine Space Marines.",
        "Models: Sergeant and 9 Tactical Marines",
        "Composition: Space Marine x9; Sergeant",
        "Number/squad: 10",
        "Size: 10 models",
        "Composition:\n- 9 Space Marines\n- 1 Sergeant",
        "Composition: 9 Space Marines,\n  1 Sergeant",
    ],
)
def test_ways_to_write_ten_men(line):
    unit = unit_of(SQUAD + line)
    assert counts(unit) == {"Marine": 9, "Sergeant": 1}
    assert codes(unit) == []


@pytest.mark.parametrize("size", ["5-10", "five to ten", "Sergeant and 4 - 9 Space Marines"])
def test_a_range_starts_at_its_least(size):
    unit = unit_of(f"{SQUAD}Composition: {size}")
    assert counts(unit) == {"Marine": 4, "Sergeant": 1}
    assert [(each.profile, each.least, each.most) for each in unit.sizes] == [
        ("Space Marine", 4, 9)
    ]


def test_a_row_that_is_left_out_is_spare():
    unit = unit_of(
        f"{SQUAD}Composition: 5 Space Marines, 0-1 Sergeant (20 points each) with flamer"
    )
    (extra,) = unit.options
    assert [each.name for each in unit.spare_profiles] == ["Space Marine Sergeant"]
    assert (extra.becomes, extra.points, extra.gear[0].name) == (extra.bearer, 20, "Flamer")


def test_members_with_wargear_of_their_own():
    unit = unit_of(
        f"{SQUAD}Composition: 4 Marines with bolters, frag grenades and a Sergeant with 2 flamers"
    )
    assert kit(unit) == [
        "1 Space Marine Sergeant: Flamer x2",
        "4 Space Marine: Boltgun, Frag grenades",
    ]


def test_no_size_is_assumed_aloud_for_troops_but_not_for_a_vehicle():
    squad, tank = unit_of(SQUAD), unit_of(TANK)
    assert (squad.figures, codes(squad), len(squad.notes)) == (5, ["assumed-size"], 1)
    assert (tank.figures, codes(tank), tank.notes) == (1, [], ())


@pytest.mark.parametrize(("size", "figures"), [("approx 7", 7), ("6+", 6), ("Space Marines", 5)])
def test_a_vague_size_is_assumed_aloud(size, figures):
    unit = unit_of(f"{SQUAD}Composition: {size}")
    assert (unit.figures, codes(unit)) == (figures, ["assumed-size"])


def test_a_model_with_no_row_borrows_one_and_says_so():
    unit = unit_of(f"{SQUAD}Composition: 4 Space Marines, 1 Apothecary")
    assert counts(unit) == {"Marine": 4, "Apothecary": 1}
    assert codes(unit) == ["unknown-model"]
    assert "Apothecary" in unit.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{SQUAD}Composition: 10 models including Space Marine Sergeant",
        f"{SQUAD}Composition: 10 Space Marines, including a Sergeant",
        f"{SQUAD}Composition: 10 (incl. Sergeant)",
        SQUAD.replace("Marines\n", "Marines (10 models)\n", 1),
    ],
)
def test_a_total_that_includes_the_leader(text):
    unit = unit_of(text)
    assert unit.name == "Squad of Marines"
    assert (counts(unit), codes(unit)) == ({"Marine": 9, "Sergeant": 1}, [])


def test_wargear_in_a_compositions_brackets_is_for_that_many():
    unit = unit_of(f"{TANK}Composition: 2 Tanks (1 with a lascannon)")
    held = [(each.count, [gear.name for gear in each.wargear]) for each in unit.groups]
    assert (held, codes(unit)) == ([(1, []), (1, ["Lascannon"])], [])
