import pytest

from converter.common.diagnostics import error, warning
from converter.rules.game import GameRules
from converter.stargrunt import Category, Effect, Equipment, Fatigue, Quality, Rule
from converter.writers.content.card import card_of
from converter.writers.content.tables import BOX, NO_BREAK, WOUND, Wording, text_of
from tests.writers.units import (
    BOLTGUN,
    D4,
    D8,
    D12,
    PLASMA_GUN,
    army,
    codex,
    mob,
    overridden,
    squad,
    tank,
)


def card(unit, wording=Wording.FULL, force=None, rules=None):
    return card_of(unit, force or codex(unit), rules or GameRules(), wording)


def lines(unit, kind, **more):
    """The rows of one of the card's tables, each as a line of text."""
    made = card(unit, **more)
    rows = [
        r for table in (*made.tables, made.casualties) if table.kind == kind for r in table.rows
    ]
    texts = (" | ".join(map(text_of, row.cells)).replace(NO_BREAK, " ") for row in rows)
    return [" ".join(text.split()) for text in texts]


def test_the_volley_is_quality_small_arms_and_support_but_no_heavy_weapon():
    assert lines(squad(), "volley")[0].endswith("| d12+d12+d6 | d8")


def test_a_close_range_weapon_joins_the_volley_in_the_first_band_only():
    unit = squad(weapons=(BOLTGUN, PLASMA_GUN.but(close_only=True)))
    near, far, _ = lines(unit, "volley")
    assert near.startswith('Volley to 12"') and "d12+d12+d6" in near
    assert far.startswith('Beyond 12"') and "| d12+d12 |" in far


def test_the_firepower_die_as_figures_fall():
    # Boltguns are firepower 2, and the sum rounds up: five make 10, and six make 12.
    assert lines(squad(), "volley")[1].endswith(" 6–8:d12 5:d10 4:d8 3:d6 1–2:d4")


def test_an_even_mix_of_small_arms_falls_by_total_firepower():
    pistols = BOLTGUN.but(name="Pistol", count=3, firing=3, firepower=1)
    unit = squad(weapons=(BOLTGUN.but(count=2, firing=2), pistols), firepower=7, firepower_die=D8)
    marine = unit.roster[1]
    unit = unit.but(roster=(marine.but(count=2), marine.but(count=3, fires="Pistol")))
    assert lines(unit, "volley")[-1].endswith("total firepower 7:d8 5–6:d6 1–4:d4")


def test_range_bands_go_by_quality_and_a_heavy_weapons_by_class_and_size():
    assert lines(squad(quality=Quality.REGULAR), "ranges")[:3] == [
        'Small arms, support | 8" | 16" | 24" | 32" | 40"',
        'Heavy | 12" | 24" | 36" | 48" | 60"',
        'Class 2+ at size 2+ | 24" | 48" | 72" | 96" | 120"',
    ]


def test_close_range_and_sniper_bands():
    rifle = PLASMA_GUN.but(name="Rifle", effects=frozenset({Effect.LONG_BANDS}))
    assert lines(squad(weapons=(BOLTGUN.but(close_only=True), rifle)), "ranges")[:2] == [
        'Small arms | 12" | – | – | – | –',
        'Rifle alone | 24" | 48" | 72" | 96" | 120"',
    ]


def test_the_odds_strip_states_its_target():
    *_, suppress, _, target = lines(mob(), "ranges")
    # Neither of two d12 beats a d4 with chance (1 + 4 + 9 + 16) / 4 / 144, which is 5%.
    assert suppress.startswith("Chance to suppress | 95% |")
    assert "8 figures in d6 armour, in the open" in target


def test_a_box_for_each_figure_and_each_wound():
    (ticks,) = lines(mob(30), "casualties")
    assert (ticks.count(BOX), ticks.count(WOUND)) == (29, 2)
    assert "armourd8" in ticks


def test_the_bearers_of_special_weapons_have_their_own_boxes():
    expected = "Sergeant ☐ Marine ☐☐☐☐☐ ☐☐ Plasma gun ☐ Missile launcher ☐"
    assert lines(squad(), "casualties") == [expected]


def test_a_vehicle():
    assert lines(tank(), "armour") == [
        "Class | 3 | 2 | 1",
        "Rolls against a hit | d12×3 | d12×2 | d12",
    ]
    assert lines(tank(), "crew")[0] == "Each activation: 2 moves and 1 shot. Capacity: 12 figures."
    assert "Immobilised" in lines(tank(), "casualties")[0]


def test_a_creature_has_wounds_and_no_crew():
    creature = tank(vehicle=tank().vehicle.but(creature=True, wounds=4))
    (ticks,) = lines(creature, "casualties")
    assert ticks.count(WOUND) == 4
    assert "Crew" not in ticks


def test_close_combat():
    assert lines(squad(), "melee") == [
        "Squad quality + melee value 9 | d12+d10 | d8",
        "Sergeant | + d8 | d12",
        "On vehicles: 9× Krak grenades d10",
    ]
    horde = squad(melee=squad().melee.but(dice=(D12, D12, D12, D4)))
    assert "| d12 + 3×d12 + d4 |" in lines(horde, "melee")[0]


def test_overridden_values_are_marked_and_listed():
    unit = squad(
        working=overridden("leadership"), weapons=(BOLTGUN.but(working=overridden("impact")),)
    )
    assert [text_of(stat.value) for stat in card(unit).stats[:2]] == ["d12", "2*"]
    assert lines(unit, "weapons")[0].endswith("| 2 | d8* | light")
    assert lines(unit, "notes") == ["* Overridden: leadership, Boltgun impact."]


def test_an_error_marks_the_card_and_a_warning_does_not():
    faulty = squad(diagnostics=(error("no-crew", "it has no crew"),))
    assert card(faulty).faulty
    assert lines(faulty, "errors") == ["It has no crew."]
    assert not card(squad(diagnostics=(warning("odd", "it is odd"),))).faulty


@pytest.mark.parametrize("wording", Wording)
def test_no_wording_drops_a_name_or_a_warning(wording):
    unit = squad(
        weapons=(BOLTGUN, BOLTGUN.but(name="Big axe", category=Category.MELEE)),
        equipment=(Equipment(name="Zap gun", unknown=True), Equipment(name="Rope")),
        rules=(Rule(name="Known", text="Text."), Rule(name="Idle", text=""), Rule(name="Strange")),
        powers=(Rule(name="Smite"),),
        notes=("the size was assumed",),
        approximate=True,
    )
    kinds = [table.kind for table in card(unit, wording).tables]
    text = " ".join(line for kind in kinds for line in lines(unit, kind, wording=wording))
    wanted = ["Big axe", "Zap gun (?)", "Rope", "Known", "Idle", "Strange", "Smite", "Rapid Fire"]
    wanted += ["The size was assumed.", "Approximate"]
    assert [each for each in wanted if each not in text] == []


def test_passengers_and_transports_name_each_other():
    force = army()
    assert lines(force.units[1], "notes", force=force) == ["Rides in A2 Battle Tank."]
    assert lines(force.units[2], "notes", force=force) == ["Carries A1 Tactical Squad."]


def test_the_tracks_follow_fatigue_and_the_rules():
    rules = GameRules(morale={"most_suppression": 4})
    tracks = card(squad(fatigue=Fatigue.TIRED), rules=rules).tracks
    assert (tracks.start, tracks.suppression) == ("Steady", 4)
