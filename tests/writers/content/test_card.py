import re

import pytest

from converter import convert, read
from converter.common.diagnostics import error, warning
from converter.rules.game import GameRules
from converter.stargrunt import Category, Effect, Equipment, Fatigue, Mobility, Quality, Rule
from converter.writers.content.card import card_of, versions_of
from converter.writers.content.tables import LEAD, NO_BREAK, Style, text_of
from converter.writers.fonts import BOX, WOUND
from tests.writers.units import (
    BOLTGUN,
    CANNON,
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


def card(unit, force=None, rules=None):
    return card_of(unit, force or codex(unit), rules or GameRules())


def words(cell):
    spaced = "".join(
        f" {run.text}" if run.style.startswith(Style.DIE) else run.text for run in cell
    )
    return " ".join(spaced.replace(NO_BREAK, " ").replace("\N{MINUS SIGN}", "-").split())


def lines_of(made, kind=None):
    tables = (each for each in (*made.tables, made.casualties) if kind in (None, each.kind))
    return [" | ".join(map(words, row.cells)) for table in tables for row in table.rows]


def lines(unit, kind, **more):
    """Give the rows of one of the card's tables, each as a line of text."""
    return lines_of(card(unit, **more), kind)


@pytest.fixture(scope="module")
def bundled():
    """Give a function that makes a bundled unit's card, by its codex and the start of its name."""
    forces = {}

    def find(codex_name, name):
        if codex_name not in forces:
            forces[codex_name] = convert(read(codex_name)).forces[0]
        force = forces[codex_name]
        return card(next(each for each in force.units if name in each.name), force)

    return find


def test_a_card_answers_in_order_and_each_answer_leads():
    tables = card(squad()).tables
    assert [each.kind for each in tables][:5] == ["volley", "weapons", "ranges", "save", "melee"]
    leads = [table.kind for table in tables for row in table.rows if row.kind == LEAD]
    assert leads == ["volley", "save", "melee"]


def test_the_volley_is_quality_small_arms_and_support_but_no_heavy_weapon():
    first = lines(squad(), "volley")[0]
    assert first.startswith("8× Boltgun + Plasma gun Rapid Fire | d12 d12 d6 | d8 |")


def test_a_close_range_weapon_joins_the_volley_in_the_first_band_only():
    unit = squad(weapons=(BOLTGUN, PLASMA_GUN.but(close_only=True)))
    far, _, near = lines(unit, "volley")
    assert far.startswith("8× Boltgun") and "| d12 d12 |" in far
    assert near.startswith('Within 12" with Plasma gun | d12 d12 d6 |')


def test_the_one_long_gun_among_pistols_has_its_die_on_vehicles():
    unit = squad(weapons=(BOLTGUN.but(close_only=True), PLASMA_GUN))
    assert lines(unit, "volley")[-1] == 'Beyond 12" Plasma gun | d12 d6 | d10 | d12'


def test_each_weapon_that_fires_alone_has_its_whole_roll():
    assert lines(squad(), "weapons") == [
        "Plasma gun alone | d12 d6 | d10 | d12",
        "Missile launcher (frag) | d12 d12 | d6 | d8",
        "or krak class 2 | d12 d10 | d6 | d12",
    ]


def test_a_blast_rolls_fewer_dice_at_a_vehicle():
    shell = CANNON.but(blast=5, blast_dice=(D12, D12))
    assert lines(tank(weapons=(shell,)), "weapons") == [
        "Siege cannon class 3 | d8 d10 +2× d12 | d6 | ",
        "at vehicles | d8 d10 |  | d12×2",
    ]


def test_snipers_do_not_roll_together(bundled):
    first = lines_of(bundled("imperial-guard", "Ratling"), "volley")[0]
    assert "each rolls for itself" in first
    assert len(first.split(" | ")[1].split()) == 2


def test_the_firepower_die_as_figures_fall():
    # Boltguns are firepower 2, and the sum rounds up: five make 10, and six make 12.
    assert lines(squad(), "volley")[1].endswith(" 6-8: d12 5: d10 4: d8 3: d6 1-2: d4")


def test_an_even_mix_of_small_arms_falls_by_total_firepower():
    pistols = BOLTGUN.but(name="Pistol", count=3, firing=3, firepower=1)
    unit = squad(weapons=(BOLTGUN.but(count=2, firing=2), pistols), firepower=7, firepower_die=D8)
    marine = unit.roster[1]
    unit = unit.but(roster=(marine.but(count=2), marine.but(count=3, fires="Pistol")))
    ladder = "Firepower left (Pistol 1, Boltgun 2) 7: d8 5-6: d6 1-4: d4"
    assert lines(unit, "volley")[-1] == ladder


def test_range_bands_go_by_quality_and_a_heavy_weapons_by_class_and_size():
    first, _, _, second, third, _ = lines(squad(quality=Quality.REGULAR), "ranges")
    assert [first, second, third] == [
        'Squad | 8" | 16" | 24" | 32" | 40"',
        'Missile launcher | 12" | 24" | 36" | 48" | 60"',
        'Krak at vehicles | 24" | 48" | 72" | 96" | 120"',
    ]
    assert lines(tank(), "ranges")[1:3] == [
        'Cannon mark 0 at vehicles | 24" | 48" | 72" | 96" | 120"',
        'at size 3+ | 36" | 72" | 108" | 144" | 180"',
    ]


def test_the_odds_stand_below_the_bands_that_they_are_for(bundled):
    def labels(name):
        rows = lines_of(bundled("imperial-guard", name), "ranges")
        return [each.split(" | ")[0] for each in rows]

    assert labels("Leman Russ Battle Tank")[:2] == ["Up to", "Battle cannon suppresses"]
    assert [each.split(" lascannon ")[1] for each in labels("Vendetta")[1:3]] == [
        "at vehicles",
        "hits a tank",
    ]
    # Its main gun has one band, so the five are named as the other gun's.
    assert labels("Hellhound")[:2] == ["Inferno cannon", "Inferno cannon suppresses"]
    assert labels("Hellhound")[3] == "Heavy bolter"


def test_a_meltas_odds_are_not_below_another_guns_longer_bands():
    melta = CANNON.but(name="Melta", effects=frozenset({Effect.MELTA}))
    rows = lines(tank(weapons=(melta, CANNON.but(one_shot=True))), "ranges")
    assert [each.split(" | ")[0] for each in rows[:4]] == [
        "Up to",
        "Melta hits a tank",
        "and stops it, at AV 12",
        "Siege cannon at vehicles",
    ]


def test_a_short_gun_does_not_borrow_the_odds_of_a_longer_one():
    blasters = PLASMA_GUN.but(name="Blaster", count=8, firing=8, close_only=True, harms_armour=12)
    turret = PLASMA_GUN.but(name="Turret", impact=D4, effects=frozenset({Effect.LONG_BANDS}))
    marine = squad().roster[1]
    roster = (marine.but(count=8, fires="Blaster"), marine.but(count=1, fires="Turret"))
    rows = lines(squad(weapons=(blasters, turret.but(harms_armour=12)), roster=roster), "ranges")
    assert rows[0] == 'Blaster | 12" | – | – | – | –'
    assert rows[1].startswith("Blaster suppresses") and rows[1].endswith("% | – | – | – | –")
    assert rows[3].startswith('Turret | 24" | 48"')


def test_the_modes_of_the_main_weapon_stand_together():
    weapons = (PLASMA_GUN, CANNON.but(mode="gas", impact_vs_armour=None), CANNON.but(mode="shell"))
    names = [each.split()[:2] for each in lines(tank(weapons=weapons), "weapons")]
    assert names == [["Siege", "cannon"], ["or", "gas"], ["Plasma", "gun"]]


def test_one_shot_is_said_once():
    missile = CANNON.but(one_shot=True, rules=(Rule(name="One Use Only", text="Fires once."),))
    rows = [lines(tank(weapons=(each,)), "weapons")[0] for each in (missile, missile.but(rules=()))]
    assert [each.lower().count("one ") for each in rows] == [1, 1]


def test_no_mark_of_an_override_stands_between_dice():
    unit = squad(
        working=overridden("quality") + overridden("firepower_die"), weapons=(BOLTGUN, PLASMA_GUN)
    )
    assert "| d12 d12 d6* |" in lines(unit, "volley")[0]
    assert "| d12 d12 d6 |" in lines(squad(working=overridden("quality")), "volley")[0]


def test_figures_are_named_without_the_words_that_they_share():
    leader, marine, *_ = squad().roster
    roster = (leader.but(name="Hill Clan Chief"), marine.but(name="Hill Clan Rider", count=2))
    assert lines(squad(roster=roster), "casualties") == ["Chief ☐ Rider ☐☐"]


def test_a_ladder_counts_firers_where_some_figures_do_not_fire(bundled):
    rows = lines_of(bundled("imperial-guard", "Platoon Command Squad"), "volley")
    assert rows[1].startswith("Firers left 4: d8")


def test_a_weapon_team_is_a_gunner_and_a_loader(bundled):
    ticks = lines_of(bundled("imperial-guard", "Heavy Weapons Squad"), "casualties")[0]
    assert sorted(ticks.split()) == ["Loader", "Mortar", BOX * 3, BOX * 3]


def test_rules_with_the_same_words_share_a_line():
    rules = tuple(Rule(name=name, text="One more hit.") for name in ("Hits 2", "Hits D3"))
    assert lines(tank(rules=rules), "rules") == ["Hits 2, Hits D3: One more hit."]


def test_the_back_of_a_sleeve_has_the_squads_own_confidence_tests():
    def tests(unit):
        return lines_of(next(versions_of(unit, codex(), GameRules(), two_sided=True)), "confidence")

    # Medium motivation has threats of 1, 1, 3 and 3, and a test must beat leadership + threat.
    assert tests(squad(leadership=2, motivation="medium")) == [
        "First suppression | 4+ | 1",
        "Casualties from fire | 4+ | 1",
        "More casualties than survivors | 6+ | 1-2",
        "Leader is a casualty | 6+ | 1-2",
    ]
    militia = squad(leadership=3, motivation="medium", quality=Quality.MILITIA)
    assert tests(militia)[0] == "First suppression | never | 1-2"
    assert tests(squad(effects=frozenset({Effect.FEARLESS}))) == []


def test_close_range_and_sniper_bands():
    pistols = BOLTGUN.but(close_only=True)
    assert lines(squad(weapons=(pistols,)), "ranges")[0] == 'Up to | 12" | – | – | – | –'
    rifle = PLASMA_GUN.but(effects=frozenset({Effect.LONG_BANDS}))
    rows = lines(squad(weapons=(BOLTGUN, rifle)), "ranges")
    assert rows[3] == 'Plasma gun alone | 24" | 48" | 72" | 96" | 120"'


def test_the_odds_strip_states_its_target():
    *_, suppress, casualties, _ = lines(mob(), "ranges")
    # Neither of two d12 beats a d4 with chance (1 + 4 + 9 + 16) / 4 / 144, which is 5%.
    assert suppress.startswith("Squad suppresses | 95% |")
    assert casualties.startswith("Casualties, of 8 in d6 armour |")


@pytest.mark.parametrize(
    ("name", "odds"),
    [
        ("Vendetta", "Twin-linked lascannon hits a tank"),
        ("Hellhound", "Inferno cannon suppresses"),
        ("Primaris Psyker", "Lightning Arc suppresses"),
        ("Leman Russ Battle Tank", "Battle cannon suppresses"),
        ("Heavy Weapons Squad", "Mortar suppresses"),
        ("Infantry Squad", "Squad suppresses"),
    ],
)
def test_the_odds_are_of_the_main_weapon_against_what_it_is_for(bundled, name, odds):
    assert odds in [line.split(" | ")[0] for line in lines_of(bundled("imperial-guard", name))]


def test_a_squad_of_big_guns_is_there_for_the_one_that_most_of_it_fires():
    mob_of_lootas = next(
        e for e in convert(read("ork-warband")).forces[0].units if "Loota" in e.name
    )
    assert lines_of(card(mob_of_lootas))[0].startswith("3× Deffgun")


def test_a_unit_with_no_long_gun_gets_the_reach_of_its_charge():
    # A d6 doubled covers 4" on 2 to 6, and two of them cover 12" on a total of 6 or more.
    at_once, in_two = lines(squad(weapons=()), "charge")
    assert at_once.endswith("| 83% | 50% | 17% | 0% | 0%")
    assert in_two.endswith("| 100% | 92% | 72% | 42% | 17%")
    assert lines(squad(), "charge") == []


def test_a_box_for_each_figure_and_each_wound():
    (ticks,) = lines(mob(30), "casualties")
    assert (ticks.count(BOX), ticks.count(WOUND)) == (29, 2)
    assert lines(mob(30), "save")[1].startswith("Nob armour | d8 |")


def test_the_bearers_of_special_weapons_have_their_own_boxes():
    expected = "Sergeant ☐ Marine ☐☐☐☐☐ ☐☐ Plasma gun ☐ Missile launcher ☐"
    assert lines(squad(), "casualties") == [expected]


def test_a_vehicle():
    assert lines(tank(), "armour") == ["Size 3 | d12×3 | d12×2 | d12"]
    assert lines(tank(), "crew") == ["Each activation: 2 moves and 1 shot. Carries 12 figures."]
    assert "Immobilised" in lines(tank(), "casualties")[0]


def test_an_aircraft_moves_any_distance():
    jet = tank().vehicle.but(mobility=Mobility.AEROSPACE)
    moves = [card(tank(vehicle=each)).stats[3] for each in (jet, jet.but(hovers=True))]
    assert [(text_of(each.value), each.caption) for each in moves] == [
        ('24"+', "Flies"),
        ("any", "Can hover"),
    ]


def test_no_rule_gives_a_second_move(bundled):
    defiler = bundled("chaos-space-marines", "Defiler")
    assert not [line for line in lines_of(defiler, "rules") if "Moves" in line]


def test_a_creature_has_wounds_and_no_crew():
    creature = tank(vehicle=tank().vehicle.but(creature=True, wounds=4))
    (ticks,) = lines(creature, "casualties")
    assert ticks.count(WOUND) == 4
    assert "Crew" not in ticks


def test_close_combat_and_its_ladder():
    # Ten figures share 9 points, and take the nearest die: eight have 7.2, and six have 5.4.
    assert lines(squad(), "melee") == [
        "CLOSE COMBAT | d12 d10 | damage d8",
        "+ Sergeant | d8 | damage d12",
        "Figures left 10: d10 8-9: d8 6-7: d6 1-5: d4",
        "On vehicles: 9× Krak grenades d10",
    ]
    horde = squad(melee=squad().melee.but(dice=(D12, D12, D12, D4)))
    assert "| d12 +3× d12 d4 |" in lines(horde, "melee")[0]


def test_a_mobs_ladder_has_a_few_rungs_and_says_how_to_count_between_them():
    boys = (mob(31).roster[1].but(melee_value=3),)
    melee = squad().melee.but(value=90, dice=GameRules().melee_dice(90), specials=())
    ladder = lines(mob(30).but(roster=boys, melee=melee), "melee")[1]
    assert ladder.startswith("Figures left 30: 7× d12 d6 ")
    assert ladder.endswith("Between these, count 3 a figure.")
    assert ladder.count(":") <= 7


def test_a_card_with_room_has_a_rung_for_every_number_of_figures():
    boys = (mob(31).roster[1].but(melee_value=1),)
    melee = squad().melee.but(value=30, dice=GameRules().melee_dice(30), specials=())
    unit = mob(30).but(roster=boys, melee=melee)
    full, *_, brief = (lines_of(e, "melee")[1] for e in versions_of(unit, codex(), GameRules()))
    spans = re.findall(r"(?:(\d+)-)?(\d+):", full)
    counts = [n for least, most in spans for n in range(int(most), int(least or most) - 1, -1)]
    assert counts == list(range(30, 0, -1))
    assert "Between these" in brief


def test_overridden_values_are_marked_and_listed():
    unit = squad(
        working=overridden("leadership"), weapons=(BOLTGUN.but(working=overridden("impact")),)
    )
    assert [text_of(stat.value) for stat in card(unit).stats[:2]] == ["d12", "2*"]
    assert lines(unit, "volley")[0].endswith("| d8* | light")
    assert lines(unit, "notes") == ["* Overridden: leadership, Boltgun impact."]


def test_an_error_marks_the_card_and_a_warning_does_not():
    faulty = squad(diagnostics=(error("no-crew", "it has no crew"),))
    assert card(faulty).faulty
    assert lines(faulty, "errors") == ["It has no crew."]
    assert not card(squad(diagnostics=(warning("odd", "it is odd"),))).faulty


def cluttered():
    spare = BOLTGUN.but(name="Pistol", firing=0, close_only=True)
    return squad(
        weapons=(BOLTGUN, spare, BOLTGUN.but(name="Big axe", category=Category.MELEE, firing=0)),
        equipment=(Equipment(name="Zap gun", unknown=True), Equipment(name="Rope")),
        rules=(
            Rule(name="Known", text="Text."),
            Rule(name="Idle", text=""),
            Rule(name="Spent", text="In the dice.", counted=True),
            Rule(name="Strange"),
        ),
        powers=(Rule(name="Smite"),),
        notes=("the size was assumed",),
        approximate=True,
    )


@pytest.mark.parametrize("two_sided", [False, True])
def test_every_version_has_what_changes_play_and_nothing_else(two_sided):
    unit = cluttered()
    for made in versions_of(unit, codex(unit), GameRules(), glossary=True, two_sided=two_sided):
        text = " ".join([made.subtitle, *lines_of(made)])
        wanted = ["Zap gun (?)", "Known", "Strange", "Smite", "Rapid Fire", "approximate"]
        assert [each for each in [*wanted, "The size was assumed."] if each not in text] == []
        assert [each for each in ("Pistol", "Rope", "Idle", "Spent") if each in text] == []


def test_with_no_glossary_a_card_keeps_its_rules_text():
    for made in versions_of(cluttered(), codex(), GameRules()):
        assert "Known: Text." in " ".join(lines_of(made, "rules"))


def test_passengers_and_transports_name_each_other():
    force = army()
    assert lines(force.units[1], "notes", force=force) == ["Rides in A2 Battle Tank."]
    assert lines(force.units[2], "notes", force=force) == ["Carries A1 Tactical Squad."]


def test_the_tracks_follow_fatigue_and_the_rules():
    rules = GameRules(morale={"most_suppression": 4})
    tracks = card(squad(fatigue=Fatigue.TIRED), rules=rules).tracks
    assert (tracks.start, tracks.suppression) == ("Steady", 4)


def test_only_a_unit_that_can_lose_a_level_has_a_confidence_track():
    fearless = card(squad(effects=frozenset({Effect.FEARLESS}))).tracks
    alone = card(squad(roster=squad().roster[:1])).tracks
    assert (fearless.levels, fearless.panic, alone.levels, alone.panic) == ((), False, (), True)
    assert len(card(squad()).tracks.levels) == 5
