import pytest

from tests.readers.pasted.pasting import WARDEN, models, only_unit, problems, read, units_of

SQUAD = f"{WARDEN}Warden Sergeant 4 3 3 4 1 2 2 9 4+\n**Composition:** 4 Wardens 1 Sergeant\n"


@pytest.mark.parametrize(
    "said",
    [
        "Wargear: Laspistol, Chainsword (Sergeant). Lasgun (Wardens).",
        "Wargear:\n- Lasgun (the Sergeant has a laspistol instead)\n- Chainsword (Sergeant only)",
        "Wargear:\nAsh Warden - lasgun\nSergeant - laspistol, chainsword",
        "The Sergeant is armed with a laspistol and chainsword. "
        "Every other model is armed with a lasgun.",
        "Weapons: Each Ash Warden carries a lasgun. The Sergeant has a laspistol and a chainsword.",
    ],
)
def test_the_sergeant_keeps_his_own_weapons(said):
    carried = [wargear for _, _, wargear in models(only_unit(SQUAD + said))]
    assert carried == [["Lasgun"], ["Laspistol", "Chainsword"]]


def test_descriptions_and_offers_are_not_wargear():
    said = "Wargear:\n- Lasgun: it is never clean\n- One model may be armed with a flamer"
    assert [wargear for _, _, wargear in models(only_unit(SQUAD + said))] == [
        ["Lasgun"],
        ["Lasgun"],
    ]


def test_an_offer_of_more_models_is_a_size_limit():
    unit = only_unit(
        SQUAD + "Options:\n- May include up to five additional Wardens ... 14 pts/model"
    )
    assert (unit.figures, unit.sizes[0].least, unit.sizes[0].most) == (5, 4, 9)


def test_a_loose_sentence_may_arm_one_figure():
    unit = only_unit(f"{SQUAD}Wargear lasgun\n\nOne model has a flamer instead of a lasgun.")
    carried = sorted((count, wargear) for count, _, wargear in models(unit))
    assert carried == [(1, ["Flamer"]), (1, ["Lasgun"]), (3, ["Lasgun"])]


def test_a_list_that_runs_into_prose_is_kept_as_far_as_it_goes_and_flagged():
    reading = read(f"{SQUAD}Wargear: Lasgun, and whatever they have found in the coal")
    assert models(units_of(reading)[0])[0][2] == ["Lasgun"]
    assert problems(reading) == [("unread-wargear", 6)]


def test_an_item_that_counts_as_a_weapon_is_that_weapon():
    unit = only_unit(f"{SQUAD}Wargear: Coal shovel (counts as a chainsword)")
    assert models(unit)[0][2] == ["Chainsword"]


@pytest.mark.parametrize(
    "wargear",
    [
        "Wargear: Boltgun, flamer (2)",
        "Wargear: Boltgun\n\n2 Wardens replace their boltguns with flamers.",
    ],
)
def test_two_of_the_squad_have_flamers(wargear):
    carried = [gear for count, _, gear in models(only_unit(SQUAD + wargear)) for _ in range(count)]
    assert sorted(carried) == [["Boltgun"]] * 3 + [["Flamer"]] * 2


@pytest.mark.parametrize("line", ["Favourites: 2 plasma guns", "Spare: autocannon"])
def test_weapons_under_an_unknown_label_are_a_warning(line):
    assert problems(read(f"{SQUAD}Wargear: Boltgun\n{line}")) == [("unknown-key", 7)]


def test_a_leader_who_replaces_his_gun():
    unit = only_unit(f"{SQUAD}Wargear: Boltgun\nSergeant: replaces his boltgun with a power sword")
    assert [gear for _, _, gear in models(unit)] == [["Boltgun"], ["Power sword"]]


@pytest.mark.parametrize(
    ("said", "gun", "most", "per", "points"),
    [
        ("1 Ash Warden's lasgun can be replaced with 1 flamer.", "Flamer", 1, None, None),
        ("Any number of models can each have their lasgun replaced with 1 flamer.",
         "Flamer", None, None, None),
        ("For every 5 models in this unit, 1 Warden may replace lasgun with: flamer",
         "Flamer", 1, 5, None),
        ("Two Wardens may upgrade their lasguns to meltaguns at +10 pts.", "Meltagun", 2, None, 10),
        ("One may swap his lasgun for a special weapon (flamer) - 5 pts", "Flamer", 1, None, 5),
    ],
)  # fmt: skip
def test_a_codexs_ways_to_offer_a_swap(said, gun, most, per, points):
    reading = read(f"{SQUAD}Wargear: Lasgun\nOptions:\n- {said}")
    (option,) = units_of(reading)[0].options
    assert ([each.name for each in option.gear], option.replaces) == ([gun], ("Lasgun",))
    assert (option.most, option.per, option.points, problems(reading)) == (most, per, points, [])
