"""Under the default rules, the bundled units do to each other what a 40K player expects."""

from functools import cache

import pytest

import converter
from converter.engine.aiming import Situation, shots
from converter.engine.artillery import barrages
from converter.engine.close_combat import fighter, round_odds
from converter.engine.crew import crew_line
from converter.engine.exact import exact
from converter.engine.fire import fire_means
from converter.engine.ranges import Cover
from converter.engine.salvos import squad_volley
from converter.engine.vehicle_fire import Damage, Facing, fire_at_vehicle
from converter.engine.wounds import merged, squad_of
from converter.rules.game import GameRules
from tests.mapping.sheets import cards, named, squad, vehicle

RULES = GameRules()
STOPPED = (Damage.IMMOBILISED, Damage.DISABLED, Damage.DESTROYED)


@cache
def army(codex, *lines):
    text = "\n".join(["Army: Trial", f"Codex: {codex}", *lines, ""])
    conversion = converter.convert(converter.read_bytes(text.encode(), "trial.army"))
    assert [each.message for each in conversion.diagnostics if each.severity == "error"] == []
    return conversion.forces[0]


def card(codex, line):
    return army(codex, line).units[0]


def marines(line="Tactical Squad x10"):
    return card("Space Marines", line)


def guard(line="Infantry Squad"):
    return card("Imperial Guard", line)


def first_round(attacker, defender):
    charger = fighter(attacker, merged(squad_of(attacker.roster)), RULES, charging=True)
    charged = fighter(defender, merged(squad_of(defender.roster)), RULES)
    return round_odds(charger, charged, RULES.close_combat)


def dealt(attacker, defender):
    return first_round(attacker, defender).defender.mean(lambda toll: toll.casualties)


def shot(firer, target, weapon, inches, **more):
    open_to = shots(firer, target, Situation(inches, **more), RULES)
    return next((each for each in open_to if each.salvo.label.startswith(weapon)), None)


def damage(*arguments, **more):
    results = exact(fire_at_vehicle, shot(*arguments, **more).roll, RULES.vehicles)
    return results.map(lambda each: each.damage)


def casualties(firer, target, weapon, inches):
    roll = shot(firer, target, weapon, inches).roll
    return fire_means(roll, squad_of(target.roster)).casualties


def test_a_carnifex_survives_ten_marines_and_fells_one_or_more():
    carnifex = card("Tyranids", "Carnifex Brood")
    assert first_round(carnifex, marines()).attacker.mean(lambda toll: toll.finished) < 0.1
    assert dealt(carnifex, marines()) >= 1


def test_against_a_creature_skill_counts_and_grenades_do_not():
    carnifex = card("Tyranids", "Carnifex Brood")
    plain, skilled = (squad("Wargear: bayonet", WS=ws, size=10) for ws in (3, 5))
    assert dealt(skilled, carnifex) > dealt(plain, carnifex) > 0
    armed = squad("Wargear: bayonet, krak grenades", size=10)
    assert dealt(armed, carnifex) == dealt(plain, carnifex)


@pytest.mark.parametrize(
    ("codex", "line"),
    [("Tyranids", "Genestealer Brood"), ("Eldar", "Howling Banshees"), ("Orks", "Boyz x20")],
)
def test_close_combat_troops_hurt_a_battlesuit(codex, line):
    assert dealt(card(codex, line), card("Tau", "XV8 Crisis Battlesuit Team")) > 1 / 3


def test_claws_hurt_the_armour_that_they_can_glance_and_no_other():
    genestealers = card("Tyranids", "Genestealer Brood")
    assert dealt(genestealers, marines("Rhino")) > 0.2
    assert dealt(genestealers, marines("Dreadnought")) > 0
    assert dealt(genestealers, marines("Land Raider")) == 0
    assert dealt(guard(), marines("Rhino")) == 0


def test_heavy_bolters_never_harm_a_monolith_or_a_land_raider():
    four = marines("Devastator Squad: 4 heavy bolters")
    for target in (card("Necrons", "Monolith"), marines("Land Raider")):
        assert damage(four, target, "Heavy bolter", 12).chance(Damage.UNHARMED) == 1


@pytest.mark.parametrize("strength", range(3, 11))
@pytest.mark.parametrize("armour", range(10, 15))
def test_a_gun_harms_just_the_armour_that_it_could_glance(strength, armour):
    table = f"\nWeapon | Range | S | AP | Type\nZapper | 36 | {strength} | 4 | Heavy 1"
    target = vehicle(f"{armour} {armour} {armour}")
    results = damage(squad("1 Trooper: Zapper", table), target, "Zapper", 6, facing=Facing.SIDE)
    harmed = results.mean(lambda each: each not in (Damage.UNHARMED, Damage.SUPPRESSED))
    assert (harmed > 0) == (strength + 6 >= armour)


@pytest.mark.parametrize("inches", [12, 24, 36, 48])
def test_four_lascannons_are_at_least_twice_as_likely_as_one_to_stop_a_land_raider(inches):
    one, four = (
        damage(
            marines(f"Devastator Squad: {guns}"), marines("Land Raider"), "Lascannon", inches
        ).mean(lambda each: each in STOPPED)
        for guns in ("lascannon", "4 lascannons")
    )
    assert four == 1 - (1 - one) ** 4
    assert four >= 2 * one


@pytest.mark.parametrize("inches", [12, 24, 40])
@pytest.mark.parametrize("target", [guard, marines])
@pytest.mark.parametrize(
    ("line", "gun"), [("Basilisk", "Earthshaker"), ("Leman Russ Battle Tank", "Battle cannon")]
)
def test_a_big_shell_fells_twice_as_many_as_an_autocannon(line, gun, target, inches):
    autocannon = vehicle("12 10 10", "Wargear: autocannon")
    least = 2 * casualties(autocannon, target(), "Autocannon", inches)
    assert casualties(guard(line), target(), gun, inches) >= least


def test_a_big_shell_reaches_into_cover_and_a_barrage_is_fired_indirectly():
    russ, basilisk = guard("Leman Russ Battle Tank"), guard("Basilisk")
    assert shot(russ, marines(), "Battle cannon", 40, cover=Cover.HARD)
    assert barrages(basilisk, marines(), Situation(40, Cover.HARD), RULES, None)
    assert not barrages(russ, marines(), Situation(40, Cover.HARD), RULES, None)


def test_the_printed_volley_of_four_flamers_leaves_out_the_officers_pistol():
    flamers = guard("Platoon Command Squad: 4 flamers")
    volley = squad_volley(flamers, RULES, close=True)
    assert (volley.label, volley.dice, volley.impact, flamers.impact) == ("Flamer", (8,) * 5, 8, 8)


@pytest.mark.parametrize("inches", [6, 8, 12, 16, 18, 24, 30, 40])
@pytest.mark.parametrize("target", [guard, marines])
def test_twelve_green_fire_warriors_outshoot_ten_guardsmen(target, inches):
    tau = card("Tau", "Fire Warrior Team x12")
    assert tau.quality == "green"
    beaten = casualties(guard(), target(), "Lasgun", inches)
    assert casualties(tau, target(), "Pulse rifle", inches) > beaten


def test_speed_follows_type():
    fastest_first = [
        guard("Valkyrie"),
        marines("Land Speeder"),
        marines("Rhino"),
        guard("Leman Russ Battle Tank"),
        card("Necrons", "Monolith"),
    ]
    assert [each.move for each in fastest_first] == [36, 18, 12, 8, 6]
    assert guard("Scout Sentinel").move == 8


def test_crews_are_plausible():
    machines = [card("Tau", "Piranha"), marines("Rhino"), guard("Valkyrie"), guard("Baneblade")]
    assert [each.vehicle.crew for each in machines] == [2, 3, 4, 7]


def test_one_shot_weapons_have_gunners():
    assert crew_line(guard("Valkyrie"), RULES) == "2 moves and 3 shots"


def test_close_only_is_as_close_at_a_tank_as_at_infantry():
    scythe, tank = card("Necrons", "Doom Scythe"), marines("Land Raider")
    assert named(scythe, "Death ray").close_only
    assert shot(scythe, tank, "Death ray", 12)
    assert shot(scythe, tank, "Death ray", 13) is None


def test_a_later_editions_vehicle_with_real_blades_fights():
    def sheet(keywords, weapon):
        return f"""Edition: 10
Floating Throne
M T Sv W Ld OC
8" 10 2+ 16 6+ 6
Keywords: {keywords}
Wargear: {weapon.partition(" |")[0]}, Beam

Weapon | Range | A | WS | S | AP | D
{weapon}

Weapon | Range | A | BS | S | AP | D
Beam | 24" | 2 | 2+ | 10 | -3 | 3
"""

    (king,) = cards(sheet("Vehicle, Epic Hero", "Sceptre | Melee | 12 | 2+ | 8 | -3 | 2"))
    (barge,) = cards(sheet("Vehicle, Fly", "Armoured bulk | Melee | 3 | 4+ | 6 | 0 | 1"))
    assert dealt(king, marines()) > 0.5
    assert barge.melee is None


def test_a_commissar_steadies_the_squad_that_he_is_in_or_joins():
    assert (guard().leadership, guard().motivation) == (2, "medium")
    assert guard("Infantry Squad: Commissar").leadership == 1
    joined = army("Imperial Guard", "Infantry Squad", "Lord Commissar: joins Infantry Squad")
    assert (joined.units[0].leadership, joined.units[0].motivation) == (1, "high")
    assert marines().leadership == 2


def test_a_tank_commands_a_sentinel():
    force = army("Imperial Guard", "Scout Sentinel", *["Leman Russ Battle Tank"] * 2)
    by_id = {each.id: each.name for each in force.units}
    assert by_id[force.formations[0].commander] == "Leman Russ Battle Tank"


def test_feed_and_lurk_read_differently():
    feed, lurk = (
        next(rule.text for rule in card("Tyranids", line).rules if "Instinctive" in rule.name)
        for line in ("Hormagaunt Brood", "Termagant Brood")
    )
    assert ("never fires" in feed, "never charges" in feed) == (True, False)
    assert ("never fires" in lurk, "never charges" in lurk) == (False, True)
