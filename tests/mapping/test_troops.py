import pytest

from converter.stargrunt import Die, Effect
from tests.mapping.sheets import cards, conversion, rows, sheet, squad, vehicle, working


@pytest.mark.parametrize("row", rows("troops.csv"), ids=lambda row: row["name"])
def test_worked_troops(row):
    card = squad(**{key: row[key] for key in ("WS", "BS", "T", "Ld", "Sv")})
    assert (card.quality, card.leadership, str(card.armour)) == (
        row["quality"],
        int(row["leadership"]),
        row["armour"],
    )


@pytest.mark.parametrize(
    ("ws", "bs", "quality"),
    [
        (1, 2, "militia"),
        (2, 2, "militia"),
        (2, 3, "green"),
        (3, 3, "regular"),
        (3, 4, "veteran"),
        (4, 4, "elite"),
        (6, 5, "elite"),
    ],
)
def test_quality_by_the_articles_sums(ws, bs, quality):
    assert squad(WS=ws, BS=bs).quality == quality


def test_quality_shows_its_working():
    assert working(squad(WS=4, BS=4), "quality") == "WS 4 + BS 4 = 8: elite (article)"


@pytest.mark.parametrize(("ld", "value"), [(5, 3), (6, 3), (7, 2), (8, 2), (9, 1), (10, 1)])
def test_leadership_by_the_articles_table(ld, value):
    card = squad(Ld=ld)
    assert card.leadership == value
    assert "leadership-beyond-table" not in [each.code for each in card.diagnostics]


@pytest.mark.parametrize(("ld", "value"), [(2, 3), (11, 1)])
def test_leadership_beyond_the_table_is_the_nearest_with_a_note(ld, value):
    card = squad(Ld=ld)
    assert card.leadership == value
    assert "leadership-beyond-table" in [each.code for each in card.diagnostics]


@pytest.mark.parametrize(
    ("save", "die", "power_armour"),
    [
        ("-", 4, None),
        ("6+", 4, None),
        ("5+", 6, None),
        ("4+", 8, None),
        ("3+", 10, "light"),
        ("2+", 12, "heavy"),
        ("2+/5++", 12, "heavy"),
        ("5+/3++", 10, None),
    ],
)
def test_armour_and_power_armour_by_save(save, die, power_armour):
    card = squad(Sv=save)
    assert (card.armour, card.power_armour) == (die, power_armour)


@pytest.mark.parametrize(("toughness", "die"), [(2, 6), (3, 8), (4, 8), (5, 10), ("4(5)", 10)])
def test_toughness_shifts_armour(toughness, die):
    card = squad(T=toughness, Sv="4+")
    assert (card.armour, card.power_armour) == (die, None)


def test_toughness_can_be_switched_off():
    assert squad(T=5, Sv="4+", rules="[troops]\ntoughness = false").armour is Die.D8


def test_a_step_lost_at_the_cap_is_in_the_working():
    assert "1 step lost at d12" in working(squad(T=5, Sv="2+"), "armour")


TWO_KINDS = """Pair
WS BS S T W I A Ld Sv
Champion 4 4 4 4 2 4 2 9 3+
Follower 3 3 3 3 1 3 1 7 5+
Composition: {} Champions, {} Followers
Role: {}
"""


@pytest.mark.parametrize(
    ("champions", "followers", "quality"), [(3, 2, "elite"), (2, 3, "regular"), (2, 2, "regular")]
)
def test_the_base_profile_is_the_most_numerous_and_a_tie_goes_low(champions, followers, quality):
    assert cards(TWO_KINDS.format(champions, followers, "Troops"))[0].quality == quality


def test_each_kind_of_figure_has_its_own_armour_and_wounds():
    (card,) = cards(TWO_KINDS.format(1, 4, "Troops"))
    figures = [
        (each.name, each.count, each.armour, each.wounds, each.leader) for each in card.roster
    ]
    assert figures == [("Champion", 1, 10, 2, True), ("Follower", 4, 6, 1, False)]
    assert card.armour is Die.D6


@pytest.mark.parametrize(
    ("role", "rules", "value"),
    [
        ("Troops", "", 1),
        ("Troops", "[troops]\noutstanding_leader = 9", 2),
        ("HQ", "[troops]\noutstanding_leader = 9", 1),
        ("Troops", "[troops]\noutstanding_leader = 9\nbest_leadership = 'all'", 1),
    ],
)
def test_whose_leadership(role, rules, value):
    assert cards(TWO_KINDS.format(1, 4, role), rules)[0].leadership == value


@pytest.mark.parametrize(("bs", "quality"), [(2, "green"), (3, "regular"), (4, "elite")])
def test_a_vehicles_quality_is_twice_its_bs_and_at_least_green(bs, quality):
    card = vehicle("11 11 10", bs=bs)
    assert (card.quality, card.leadership) == (quality, 2)


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("Type: Infantry", 6),
        ("Special Rules: Fleet", 8),
        ("Type: Jet Pack Infantry", 8),
        ("Type: Beasts", 8),
        ("Type: Cavalry", 8),
        ("Type: Jump Infantry", 12),
        ("Type: Bikes", 12),
        ("Type: Eldar Jetbikes", 12),
        ("Special Rules: Slow and Purposeful", 4),
        ("Wargear: jump pack", 12),
        ("1 Trooper: jump pack", 6),
    ],
)
def test_move_and_its_die(line, move):
    card = squad(line)
    assert (card.move, card.move_die) == (move, move)


@pytest.mark.parametrize(
    ("rule", "fearless"),
    [("Fearless", True), ("Synapse Creature", True), ("Stubborn", False), ("ATSKNF", False)],
)
def test_rules_that_raise_motivation(rule, fearless):
    card = squad(f"Special Rules: {rule}")
    assert (card.motivation, Effect.FEARLESS in card.effects) == ("high", fearless)


def test_motivation_is_the_forces_and_is_not_marked_as_an_override():
    (card,) = cards("Codex: Levy\nMotivation: low\n\n" + sheet())
    assert (squad().motivation, card.motivation, card.overridden) == ("medium", "low", set())


def test_a_lone_notable_figure_is_a_hero_unless_the_force_says_commander():
    captain = sheet("Role: HQ", size=1, W=3)
    assert (cards(captain)[0].kind, cards(captain)[0].leaders) == ("character", "hero")
    assert cards("Codex: A\nLeaders: commander\n\n" + captain)[0].leaders == "commander"
    assert squad(size=1).kind == "squad"


def test_varied_troops_follow_the_seed_and_stray_one_step_at_most():
    def army(seed):
        units = cards(f"Codex: A\nVary: {seed}\n\n" + "\n".join([sheet()] * 60))
        return [(each.quality.value, each.leadership) for each in units]

    assert army(1) == army(1) != army(2)
    assert {quality for quality, _ in army(1)} == {"green", "regular", "veteran"}
    assert {leadership for _, leadership in army(1)} == {1, 2, 3}


def test_an_unknown_rule_stays_on_every_card_and_is_reported_once():
    result = conversion("\n".join([sheet("Special Rules: Stuborn")] * 2))
    (problem,) = (each for each in result.diagnostics if each.code == "unknown-rule")
    assert problem.hint == "did you mean Stubborn?"
    assert [card.rules[0].name for card in result.forces[0].units] == ["Stuborn"] * 2


def test_a_psykers_powers_are_listed_and_one_with_a_profile_is_a_weapon():
    table = '\nPsychic power | Range | S | AP | Type\nScorch | 12" | 4 | 2 | Assault 4'
    card = squad("Role: HQ", "Wargear: lasgun", "Psychic Powers: Scorch, Augury", table, size=1)
    assert [power.name for power in card.powers] == ["Scorch", "Augury"]
    assert [(each.name, each.firing) for each in card.weapons if each.psychic] == [("Scorch", 0)]
    assert "reaction test" in next(rule.text for rule in card.rules if rule.name == "Psyker")


@pytest.mark.parametrize(
    ("save", "toughness", "rolls"),
    [
        ("3+", 4, [4, 4, 10, 10]),
        ("2+/5++", 4, [6, 12, 12, 12]),
        ("4+", 5, [6, 6, 6, 10]),
        ("5+", 3, [4, 4, 4, 6]),
        ("4++", 3, [8, 8, 8, 8]),
    ],
)
def test_ap_4_or_better_leaves_what_does_not_come_from_the_armour_save(save, toughness, rolls):
    card = squad(Sv=save, T=toughness)
    assert [card.save.roll(card.armour, ap).die for ap in (2, 3, 4, 5)] == rolls
