import json

from converter.common.diagnostics import Skipped, Span, warning
from converter.stargrunt import Equipment
from converter.writers.json import write_json
from tests.writers.units import BOLTGUN, army, codex, conversion, overridden, squad, tank


def written(*forces, **more):
    return json.loads(write_json(conversion(*forces, **more)))


def unit_record(unit):
    return written(codex(unit))["forces"][0]["units"][0]


def test_a_squad_has_the_published_keys():
    record = unit_record(squad())
    published = {"name": "Tactical Squad", "kind": "squad", "figures": 10, "quality": "elite"}
    published |= {"leadership": 2, "armour": "d10", "move": 6, "firepower_die": "d12"}
    assert record.items() >= published.items()
    boltgun = {"name": "Boltgun", "count": 8, "category": "small-arm", "impact": "d8"}
    assert record["weapons"][0].items() >= (boltgun | {"close_only": False}).items()
    assert "size" not in record


def test_each_mode_is_an_entry_with_its_mode_in_its_name():
    frag, krak = unit_record(squad())["weapons"][2:]
    assert (frag["name"], frag["class"]) == ("Missile launcher (frag)", 1)
    assert (krak["weapon"], krak["mode"], krak["class"]) == ("Missile launcher", "krak", 2)


def test_whole_numbers_are_ints_and_halves_are_kept():
    record = unit_record(squad())
    assert repr(record["weapons"][0]["firepower"]) == "2"
    assert record["roster"][0]["melee_value"] == 0.5


def test_a_vehicle_has_facings_and_no_armour_die():
    record = unit_record(tank())
    assert record["armour_class"] == {"front": 3, "side": 2, "rear": 1}
    assert (record["size"], record["crew"], record["crew_armour"]) == (3, 3, "d6")
    assert record["weapons"][0]["impact_vs_armour"] == "d12x2"
    assert "armour" not in record


def test_what_a_player_must_check_is_listed():
    unknown = (Equipment(name="Zap gun", unknown=True), Equipment(name="Rope"))
    record = unit_record(squad(working=overridden("move"), equipment=unknown, notes=("assumed",)))
    assert record["overridden"] == ["move"]
    assert record["unknown_weapons"] == ["Zap gun"]
    assert record["notes"] == ["assumed"]


def test_the_force_and_its_problems():
    place = Span(file="a.40k", line=12)
    force = army(armoury=(BOLTGUN,), skipped=(Skipped(name="Wall", reason="terrain"),))
    document = written(force, diagnostics=(warning("unknown-weapon", "what", place, "try"),))
    assert document["format"] == 1
    assert document["forces"][0]["formations"][0]["units"] == ["A1", "A2"]
    assert document["forces"][0]["armoury"][0]["name"] == "Boltgun"
    assert document["forces"][0]["skipped"] == [{"name": "Wall", "reason": "terrain"}]
    problem = {"severity": "warning", "code": "unknown-weapon", "message": "what", "hint": "try"}
    assert document["diagnostics"] == [problem | {"file": "a.40k", "line": 12}]


def test_any_name_survives_an_ascii_pipe():
    text = write_json(conversion(codex(squad(name="Отряд"))))
    assert text.isascii()
    assert json.loads(text)["forces"][0]["units"][0]["name"] == "Отряд"
