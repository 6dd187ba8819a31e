import json
import re
from pathlib import Path

import pytest

import converter
from converter.analysis.fidelity.compared_units import compared_units
from converter.analysis.fidelity.report import fidelity
from converter.analysis.fidelity.trials import Attacker, Exchange, Trial, run_trials, stopped_in_40k
from converter.engine.aiming import Situation, shots
from converter.engine.fire import fire_odds
from converter.engine.wounds import squad_of
from tests.analysis.fidelity.small_arms import correlations
from tests.cli.running import run
from tests.mapping.sheets import conversion, sheet

FIRST_FOUR = ("space-marines", "imperial-guard", "orks", "tau")
OTHER_FOUR = ("eldar", "necrons", "tyranids", "chaos-space-marines")


def converted(*codexes, rules="default"):
    return converter.convert(converter.read(*codexes), converter.load_rules(rules))


def scores(result):
    return [
        trial.rank_correlation for trial in run_trials(compared_units(result), result.rules.game)
    ]


def documented(label, rules, within=0.0051):
    page = (Path(__file__).parents[3] / "docs" / "measurements.md").read_text(encoding="utf-8")
    row = re.search(rf"\| {label} \| {rules} \| (.*) \|", page)
    return pytest.approx([float(each) for each in row[1].split(" | ")], abs=within)


def test_rank_correlation_shares_tied_places():
    pairs = [(1, 10), (2, 30), (2, 20), (4, 40)]
    trial = Trial([Exchange(None, None, 12, *pair) for pair in pairs])
    # The ranks are 1, 2.5, 2.5, 4 and 1, 3, 2, 4.
    assert trial.rank_correlation == pytest.approx(4.5 / (4.5 * 5) ** 0.5)
    assert Trial(trial.rows[1:3]).rank_correlation is None


def test_a_pairing_holds_both_games_results():
    result = conversion(sheet("Wargear: lasgun", size=8))
    infantry, vehicles, melee = run_trials(compared_units(result), result.rules.game)
    (row,) = infantry.by_range()[24].rows
    dice = ("--dice", "d8,d12", "--range-die", "d8", "--impact", "d6", "--armour", "d6")
    odds = json.loads(run("odds", *dice, "--figures", "8", "--format", "json").stdout)
    assert row.in_40k == pytest.approx(8 * 1 / 2 * 1 / 2 * 2 / 3)
    assert row.in_stargrunt == pytest.approx(odds["mean_casualties"])
    assert vehicles.rows == []
    (blows,) = melee.rows
    # Eight unarmed regulars roll d8 and d4 against d8, which is how such a volley is rolled too.
    dice = ("--dice", "d8,d4", "--range-die", "d8", "--impact", "d6", "--armour", "d6")
    odds = json.loads(run("odds", *dice, "--figures", "8", "--format", "json").stdout)
    assert blows.in_40k == pytest.approx(8 * 1 / 2 * 1 / 2 * 2 / 3)
    assert blows.in_stargrunt == pytest.approx(odds["mean_casualties"])


def test_blows_in_40k_count_skill_two_weapons_and_a_power_weapon():
    duellists = sheet("Wargear: power sword, laspistol", WS=4, S=4, A=2, size=2)
    result = conversion(duellists + "\n" + sheet(size=9, Sv="3+").replace("Squad", "Plate"))
    rows = run_trials(compared_units(result), result.rules.game)[2].rows
    (row,) = (each for each in rows if (each.firer.name, each.target.name) == ("Squad", "Plate"))
    assert row.in_40k == pytest.approx(2 * 3 * 2 / 3 * 2 / 3)


def test_a_gun_whose_modes_have_no_names_fires_in_40k_too():
    rows = 'Zapper | 9" | 9 | 1 | Heavy 1\nZapper | 36" | 6 | 5 | Heavy 1'
    text = sheet("Wargear: Zapper", f"\nWeapon | Range | S | AP | Type\n{rows}")
    (compared,) = compared_units(conversion(text))
    (((modes,), models),) = compared.arms
    assert ([(gun.inches, gun.strength) for gun in modes], models) == ([(9, 9), (36, 6)], 5)


def test_each_suggested_override_can_be_typed_and_brings_its_unit_closer():
    report = fidelity(converted("tau"))
    suggested = [each for part in report.comparisons for each in part.outliers if each.override]
    assert suggested
    for each in suggested:
        assert abs(each.shift_after) < abs(each.shift)
        army = f"Codex: Tau\n{each.override}\n{each.name}\n".encode()
        problems = converter.convert(converter.read_bytes(army)).diagnostics
        assert not [d for d in problems if "override" in d.code or d.code == "syntax"]


def test_under_faithful_marines_are_elite():
    (force,) = converter.convert(
        converter.read("space-marines"), converter.load_rules("faithful"), units=["Tactical Squad"]
    ).forces
    assert force.units[0].quality == "elite"


@pytest.mark.parametrize("rules", ["default", "faithful"])
def test_no_gun_stops_a_tank_that_it_could_not_harm(rules):
    result = converted("space-marines", "eldar", rules=rules)
    units = compared_units(result)
    # An open top and a good AP make every glancing hit count, so nought means "cannot harm".
    tanks = {each.armour.value: each for each in units if each.armour}.values()
    impossible = [
        (firer.name, tank.name)
        for firer in units
        for tank in tanks
        if not any(stopped_in_40k(firer, tank.armour._replace(open_topped=True), n) for n in (1, 6))
        and Attacker(firer.card, result.rules.game).stops(tank.card, 6)
    ]
    assert impossible == []


@pytest.mark.parametrize("rules", ["default", "faithful"])
@pytest.mark.parametrize(
    ("label", "codexes"), [("First four", FIRST_FOUR), ("Other four", OTHER_FOUR)]
)
def test_the_documented_figures_are_current(rules, label, codexes):
    assert scores(converted(*codexes, rules=rules)) == documented(label, rules)


def test_json_has_the_three_correlations(cases):
    document = json.loads(run("fidelity", cases / "sample.40k", "-f", "json", "--results").stdout)
    assert -1 <= document["infantry_rank_correlation"] <= 1
    assert -1 <= document["vehicle_rank_correlation"] <= 1
    assert -1 <= document["close_combat_rank_correlation"] <= 1
    assert len(document["infantry"]["results"]) == document["infantry"]["pairings"] == 12


def test_the_page_plots_what_it_can_and_keeps_names_as_text(tmp_path):
    (tmp_path / "a.40k").write_text("Codex: <b>{{7*7}}\n\n" + sheet("Wargear: lasgun"))
    assert run("fidelity", tmp_path / "a.40k", "-o", tmp_path / "a.html").exit_code == 0
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;{{7*7}}" in page
    assert (page.count("<svg"), page.count("no attacker and target")) == (2, 1)


@pytest.mark.parametrize("rules", ["default", "faithful"])
def test_the_documented_small_arms_figures_are_current(rules):
    assert correlations(rules) == documented("Small arms", rules)


@pytest.mark.parametrize("rules", ["default", "faithful"])
def test_the_documented_held_out_figures_are_current(rules, corpus):
    folder = corpus / "catalogues" / "5th"
    result = converted(folder / "Dark Eldar.cat", folder / "Chaos Daemons.cat", rules=rules)
    assert scores(result) == documented("Dark Eldar and Daemons", rules, within=0.02)


def test_a_target_at_the_d12_cap_gets_an_override():
    found = fidelity(converted("space-marines")).infantry.outliers
    (terminators,) = (e for e in found if (e.name, e.role) == ("Terminator Squad", "target"))
    assert terminators.override.endswith("armour multiplier = 2")


def test_odd_units_do_not_fail_the_report():
    sheets = [
        sheet("Wargear: lasgun", size=500),
        sheet("Wargear: plasma gun", size=60).replace("Squad", "Gunners"),
        sheet(size=3, W=9).replace("Squad", "Unarmed"),
        sheet("Wargear: lasgun", T=0).replace("Squad", "Ghosts"),
    ]
    report = fidelity(conversion("\n".join(sheets)))
    rows = report.infantry.trial.rows
    assert report.left_out == ["Gunners"]
    assert {row.firer.name for row in rows} == {"Squad", "Ghosts"}
    assert {row.target.name for row in rows} == {"Squad", "Gunners", "Unarmed"}
    (mirror,) = (r for r in rows if r.firer is r.target and r.inches == 24)
    assert mirror.in_40k == pytest.approx(500 * 1 / 2 * 1 / 2 * 2 / 3)


def test_a_target_with_several_wounds_loses_what_the_engine_says():
    result = conversion(sheet("Wargear: boltgun", size=4, W=3), 'include = ["faithful"]')
    (unit,), rules = compared_units(result), result.rules.game
    (shot,) = shots(unit.card, unit.card, Situation(6), rules)
    boxes = fire_odds(shot.roll, squad_of(unit.card.roster)).losses.mean(lambda lost: lost.boxes)
    assert Attacker(unit.card, rules).casualties(unit.card, unit.troops, 6) == pytest.approx(
        boxes / 3
    )
