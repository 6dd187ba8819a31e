import pytest

import converter
from converter.api import data
from converter.readers.battlescribe import index
from tests.cli.running import run
from tests.community.editions import BARE, files, necrons, written
from tests.readers.battlescribe.catalogues.builders import figures

# One army, as each builder writes it.
APP = """Ash and Ember (280 points)

Ash Wardens
Strike Force (2000 points)
Cinder Host

CHARACTERS

Ash Marshal (85 points)
  • Warlord
  • 1x Cinder pistol
    1x Soot blade
  • Enhancement: Ember Crown

BATTLELINE

Warden Squad (75 points)
  • 1x Warden Chief
    • 1x Cinder pistol
      1x Soot blade
  • 7x Warden
    • 4x Ash rifle
      2x Cinder pistol
      5x Knife
      2x Maul
      1x Slag gun

OTHER DATASHEETS

Kiln Tank (120 points)
  • 1x Kiln cannon
    2x Slag gun

Exported with App Version: v1.40.1 (94), Data Version: v675
"""
HEADER = """+++++++++++++++++++++++++++++++++++++++++++++++
+ FACTION KEYWORD: Realm - Ash Wardens
+ DETACHMENT: Cinder Host
+
+ ENHANCEMENT: Ember Crown (on Char1: Ash Marshal)
& Another (on Char2: Ash Marshal)
+ NUMBER OF UNITS: 3
+++++++++++++++++++++++++++++++++++++++++++++++

"""
TOURNAMENT = f"""{HEADER}CHARACTER

Char1: 1x Ash Marshal (85 pts)
1 with Cinder pistol, Soot blade
  • Warlord
Enhancement: Ember Crown (+15 pts)

8x Warden Squad (75 pts)
• 1x Warden Chief
    1 with Cinder pistol, Soot blade
• 7x Warden
    4 with Ash rifle, Knife, Warden Squad
    2 with Cinder pistol, Maul
    1 with Slag gun, Knife

1x Kiln Tank (120 pts)
1 with Kiln cannon, 2x Slag gun
"""
COMPACT = f"""{HEADER}Char1: 1x Ash Marshal (85 pts): Warlord, Cinder pistol, Soot blade
Enhancement: Ember Crown (+15 pts)
8x Warden Squad (75 pts)
• 1x Warden Chief: Cinder pistol, Soot blade
• 7x Warden: 4 with Ash rifle, Knife, 2 with Cinder pistol, Maul, 1 with Slag gun, Knife
1x Kiln Tank (120 pts): Kiln cannon, Slag gun, Slag gun
"""
GW = f"""{HEADER}CHARACTER

Ash Marshal (85 pts)
• 1x Cinder pistol
• 1x Soot blade
• Warlord
• Ember Crown (+15 pts)

8x Warden Squad (75 pts)
• 1x Warden Chief
    • 1x Cinder pistol
    • 1x Soot blade
• 7x Warden
    • 4x Ash rifle, 5x Knife
    • 2x Maul
    • 2x Cinder pistol
    • 1x Slag gun

Kiln Tank (120 pts)
• 1x Kiln cannon
• 2x Slag gun
"""
PLAIN = """Realm - Ash Wardens - Ash and Ember - [280 pts]

# ++ Army Roster ++ [280 pts]
## Configuration
Battle Size: Strike Force (2000 Point limit)
Detachment [0 pts]: Cinder Host

## Character [85 pts]
Ash Marshal [85 pts]: Warlord, Ember Crown, Cinder pistol, Soot blade

## Battleline [75 pts]
Warden Squad [75 pts]:
• 1x Warden Chief: Cinder pistol, Soot blade
• 4x Warden: Ash rifle, Knife
• 2x Warden w/ maul: Cinder pistol, Maul
• 1x Warden w/ slag gun: Slag gun, Knife

## Vehicle [120 pts]
Kiln Tank [120 pts]: Kiln cannon, 2 slag guns (2x Slag gun)
"""
LISTFORGE = """Ash and Ember - Ash Wardens - Cinder Host (280 Points)

Character:
Ash Marshal (85 pts)
  • Cinder pistol
  • Soot blade
  • E: Ember Crown
  • Warlord

Battleline:
Warden Squad (75 pts)
  • Warden Chief
    • Cinder pistol
    • Soot blade
  • B: 2 mauls, 1 slag gun
    • 2x Warden w/ maul
      • 2x Cinder pistol
      • 2x Maul
    • Warden w/ slag gun
      • Slag gun
      • Knife
  • 4x Warden
    • 4x Ash rifle
    • 4x Knife

Vehicle:
Kiln Tank (120 pts)
  • Kiln cannon
  • 2 slag guns
"""
BATTLESCRIBE = """+++ Ash and Ember (Warhammer 40,000 10th Edition) [280pts] +++

++ Army Roster (Realm - Ash Wardens) [280pts] ++

+ Configuration +

Battle Size: 2. Strike Force (2000 Point limit)

+ Character [85pts] +

Ash Marshal [85pts]: Cinder pistol, Ember Crown [15pts], Soot blade, Warlord
. Categories: Character, Faction: Ash Wardens
. Abilities: Steady Hand

+ Battleline +

Warden Squad [75pts]
. Warden Chief
. . Cinder pistol
. . Soot blade
. 4x Warden: 4x Ash rifle, 4x Knife
. 2x Warden w/ maul: 2x Cinder pistol, 2x Maul
. Warden w/ slag gun: Knife, Slag gun

+ Vehicle +

Kiln Tank [120pts]
Selections: Kiln cannon, 2 slag guns

++ Total: [280pts] ++

Created with BattleScribe (https://battlescribe.net)
"""
WAR_ORGAN = (
    APP.rpartition("Exported")[0]
    .replace("2000 points", "2000 Point")
    .replace(
        "2x Cinder pistol\n      5x Knife\n      2x Maul",
        "2x Cinder Pistol and Maul\n      5x Knife",
    )
    .replace("    • ", "\t\t• ")
    .replace("      ", "\t\t• ")
    .replace("    ", "\t• ")
    .replace("  • ", "\t• ")
)
EXPORTS = {
    "app": APP,
    "app, with hollow bullets": APP.replace("    • ", "     ◦ ").replace("\n      ", "\n     ◦ "),
    "app, with no indents": "\n".join(each.strip() for each in APP.splitlines()),
    "app, below a tournament's header": HEADER + APP,
    "app, quoted in a chat": "```\n" + APP.replace("Kiln Tank", "**Kiln Tank**") + "```",
    "app, with a Codex line": "Codex: Ash Wardens\n" + APP.replace("Ash Wardens\n", ""),
    "app, from Windows": "\ufeff" + APP.replace("\n", "\r\n").replace("  ", "\xa0 "),
    "app, with a count in its title": APP.replace("Ash and Ember", "2x Ash and Ember"),
    "War Organ": WAR_ORGAN,
    "tournament": TOURNAMENT,
    "tournament, with no indents": "\n".join(each.strip() for each in TOURNAMENT.splitlines()),
    "compact": COMPACT,
    "GW": GW,
    "plain": PLAIN,
    "ListForge": LISTFORGE,
    "BattleScribe": BATTLESCRIBE,
}


def read(text, companions=None):
    return converter.read_bytes(text.encode(), "list.txt", companions=companions or files())


def units(text, companions=None):
    return read(text, companions).forces[0].units


def said(reading):
    every = (
        *reading.diagnostics,
        *(d for f in reading.forces for u in f.units for d in u.diagnostics),
    )
    return [each for each in every if each.severity != "note"]


def codes(reading):
    return [each.code for each in said(reading)]


def app(*lines, version="1"):
    body = "\n".join(lines)
    return f"Mine (1 points)\nAsh Wardens\n\nBATTLELINE\n{body}\nExported with App v{version}.0"


@pytest.mark.parametrize("text", EXPORTS.values(), ids=EXPORTS)
def test_every_builder_gives_the_same_army(text):
    reading = read(text)
    (force,) = reading.forces
    marshal, squad, tank = force.units
    assert said(reading) == []
    assert (force.kind, force.edition) == ("army", "10")
    assert force.name in ("Ash and Ember", "Ash Wardens")
    assert [(each.name, each.points) for each in force.units] == [
        ("Ash Marshal", 85),
        ("Warden Squad", 75),
        ("Kiln Tank", 120),
    ]
    assert figures(marshal) == [(1, "Ash Marshal", ["Cinder pistol", "Ember Crown", "Soot blade"])]
    assert "Warlord" in marshal.notes
    assert sorted(figures(squad)) == [
        (1, "Warden", ["Knife", "Slag gun"]),
        (1, "Warden Chief", ["Cinder pistol", "Soot blade"]),
        (2, "Warden", ["Cinder pistol", "Maul"]),
        (4, "Warden", ["Ash rifle", "Knife"]),
    ]
    assert figures(tank) == [(1, "Kiln Tank", ["2x Slag gun", "Kiln cannon"])]


@pytest.mark.parametrize(
    "lines",
    [
        ("Attached Unit 1", "• Attached as: Leader (Character)", "• Attached as: Bodyguard"),
        (
            "Unité 1 Attachée",
            "• Attachée en tant que : Meneur",
            "• Attachée en tant que : Gardes du Corps",
        ),
    ],
    ids=["English", "French"],
)
def test_the_apps_attached_units_are_joined(lines):
    heading, leader, guard = lines
    text = app(
        "Warden Squad (50 points)\n  • 5x Warden\n    • 5x Ash rifle",
        f"{heading}\nAsh Marshal (70 points)\n{leader}\n  • 1x Soot blade",
        f"Warden Squad (50 points)\n{guard}\n  • 4x Warden\n    • 4x Ash rifle",
        "CHARACTERS\nAsh Marshal (70 points)\n  • 1x Soot blade",
        version="2",
    )
    reading = read(text, files("11th"))
    _, led, squad, alone = reading.forces[0].units
    assert (led.attached_to, alone.attached_to, squad.models) == (squad.key, None, 4)
    assert (reading.forces[0].edition, said(reading)) == ("11", [])


@pytest.mark.parametrize(
    ("leading", "attached"),
    [
        ("Leading Warden Squad[2]", ""),
        ("Leading Warden Squad", "  Attached to Ash Marshal"),
        ("", "Attached to Ash Marshal"),
    ],
)
def test_a_leader_joins_the_squad_that_the_text_means(leading, attached):
    squad = "5x Warden Squad (50 pts): 5 with Ash rifle"
    marshal, _, second = units(
        f"{HEADER}1x Ash Marshal (70 pts)\n{leading}\n{squad}\n{squad}\n{attached}"
    )
    assert (marshal.attached_to, second.attached_to) == (second.key, None)


def test_drones_and_tokens_are_wargear_and_a_drones_gun_counts_once():
    text = f"""{HEADER}5x Warden Squad (50 pts): Tame Raven
• 1x Warden Chief: 2x Gun Moth, Moth stinger, Soot blade, Moth stinger
• 4x Warden: 4 with Ash rifle"""
    assert sorted(figures(units(text)[0])) == [
        (1, "Warden", ["Ash rifle", "Tame Raven"]),
        (1, "Warden Chief", ["2x Gun Moth", "2x Moth stinger", "Soot blade"]),
        (3, "Warden", ["Ash rifle"]),
    ]


def test_a_name_may_have_commas_in_it():
    (tank,) = units(f"{HEADER}1x Kiln Tank (120 pts): Smoke, mirrors and shot, Kiln cannon")
    assert figures(tank) == [(1, "Kiln Tank", ["Kiln cannon", "Smoke, mirrors and shot"])]


def test_allies_are_found_in_a_linked_library_or_in_another_army():
    allies = "Sellsword (30 points)\n  • 1x Sabre\nDrifter (40 points)\n  • 1x Long rifle"
    reading = read(app(f"ALLIED UNITS\n{allies}"))
    assert [each.held[0].name for each in reading.forces[0].units] == ["Sabre", "Long rifle"]
    assert said(reading) == []
    assert codes(read(app(allies))) == ["other-data"]


@pytest.mark.parametrize("name", ["Ash rifles of doom", "Boltgun", "Lascannon", "Slag"])
def test_a_weapon_that_the_data_lacks_stays_by_name_and_is_flagged(name):
    reading = read(app(f"Warden Squad (50 points)\n  • 5x Warden\n    • 5x {name}"))
    (gear,) = reading.forces[0].units[0].held
    (problem,) = said(reading)
    assert (gear.name, gear.kind, gear.modes) == (name, "unknown", ())
    assert (problem.code, problem.span.line) == ("unknown-weapon", 7)


@pytest.mark.parametrize(
    "name", ["Warden", "Warden Squad Elite", "Marshal of Ash Hounds", "Warlord"]
)
def test_a_unit_that_the_data_lacks_keeps_its_card_and_its_figures(name):
    reading = read(
        app(
            f"{name} (50 points)\n  • 3x Trooper\n    • 3x Ash rifle",
            "Kiln Tank (1 points)\n  • 1x Kiln cannon",
        )
    )
    first, second = converter.convert(reading).forces[0].units
    assert (first.name, first.figures, second.name) == (name, 3, "Kiln Tank")
    assert [(each.code, each.severity) for each in said(reading)] == [("unknown-unit", "error")]


def test_a_name_is_found_with_its_factions_before_it_or_in_american_spelling():
    text = app("Ash Wardens Pyre Houndz (40 points)\n  • 4x Pyre Hound\n    • 4x Fangs")
    assert figures(units(text)[0]) == [(4, "Pyre Hound", ["Fangs"])]


def test_what_a_short_format_leaves_out_is_assumed_aloud():
    reading = read(
        f"{HEADER}10x Warden Squad (100 pts)\nPyre Hounds (80 pts)\nPyre Hounds (40 pts)"
    )
    squad, *_ = reading.forces[0].units
    assert (9, "Warden", ["Ash rifle", "Knife"]) in figures(squad)
    assert squad.models == 10
    assert [[e.code for e in each.diagnostics] for each in reading.forces[0].units] == [
        ["assumed-wargear"] * 2,
        ["assumed-size"],
        [],
    ]


def test_a_lone_models_sheet_serves_for_several_and_no_heading_hides_a_name():
    reading = read(app("Kiln Tank (240 points)\n  • 2x Tank\n    • 2x Kiln cannon"))
    assert figures(reading.forces[0].units[0]) == [(2, "Kiln Tank", ["Kiln cannon"])]
    (tank,) = units(f"{HEADER}1x Kiln Tank (120 pts): Doom turret (Slag gun)")
    assert figures(tank) == [(1, "Kiln Tank", ["Doom turret", "Slag gun"])]


def test_lines_lost_in_copying_are_noticed():
    assert codes(read(COMPACT.rpartition("1x Kiln")[0])) == ["cut-short"]
    assert codes(read(COMPACT.replace("• 1x Warden Chief: Cinder pistol, Soot blade\n", ""))) == [
        "head-count"
    ]


def test_a_stray_line_is_reported_if_it_could_matter():
    assert codes(read(APP.replace("BATTLELINE", "Great list, this.\nBATTLELINE"))) == []
    assert codes(read(APP.replace("BATTLELINE", "Swap in 2 flamers?\nBATTLELINE"))) == [
        "unused-line"
    ]


def test_with_no_data_the_message_gives_the_one_command(tmp_path):
    for version, source in (("1", "10"), ("2", "11")):
        (problem,) = converter.read_bytes(
            app("Kiln Tank (1 points)", version=version).encode()
        ).diagnostics
        assert (problem.code, problem.missing_data) == ("missing-data", source)
        assert problem.hint.endswith(f"sg40k data add {source}")


def test_an_army_that_is_not_here_is_never_read_by_another():
    text = COMPACT.replace("Realm - Ash Wardens", "Realm - Ember Wardens")
    (problem,) = read(text).diagnostics
    assert "needs the data of Ember Wardens for the 10th edition" in problem.message
    assert codes(read(APP.replace("Ash Wardens", "Gardiens des Cendres"))) == ["assumed-codex"]


def test_another_editions_data_is_used_aloud_if_its_stat_lines_are_alike():
    (problem,) = said(read(APP, files("11th")))
    assert (
        problem.message
        == "the list is of the 10th edition, but was read by the data of the 11th edition"
    )
    assert problem.missing_data == "10"
    (problem,) = read(APP, files("5th")).diagnostics
    assert problem.message.endswith("which is not here; only that of the 5th edition is")


def test_an_edition_that_is_not_named_is_told_by_the_prices(tmp_path):
    data.add(str(written(tmp_path / "10", files())))
    data.add(str(written(tmp_path / "11", files("11th", marshal_points=80))))
    for price, edition in ((70, "10"), (80, "11")):
        (tmp_path / "list.txt").write_text(
            f"+ FACTION KEYWORD: Ash Wardens\n1x Ash Marshal ({price} pts)"
        )
        assert converter.read(tmp_path / "list.txt").forces[0].edition == edition


def test_a_catalogue_is_read_once_until_its_content_changes(tmp_path, monkeypatch):
    (tmp_path / "list.txt").write_text(APP, encoding="utf-8")
    folder = written(tmp_path / "data", files())
    command = ("convert", tmp_path / "list.txt", "--search", folder, "--format", "json")
    first = run(*command).stdout
    with monkeypatch.context() as patch:
        patch.delattr(index, "Index")
        assert run(*command).stdout == first
    written(folder, files(rifle_strength=9))
    (force,) = converter.read(tmp_path / "list.txt", search=folder).forces
    assert {e.modes[0].strength.value for e in force.units[1].held if e.name == "Ash rifle"} == {9}


def test_an_export_saved_as_an_army_list_needs_no_data():
    conversion = converter.convert(read(APP))
    again = converter.convert(converter.read_bytes(converter.render(conversion, "army")))
    assert converter.render(again, "csv") == converter.render(conversion, "csv")


def misread(cases, name):
    return converter.read_bytes(
        (cases / "misread/exports" / name).read_bytes(), name, companions=necrons()
    )


def guns(unit):
    return sorted((g.count, *(e.name for e in g.wargear if e.name != BARE)) for g in unit.groups)


@pytest.mark.parametrize("name", ["app-export.txt", "tournament-export.txt"])
def test_the_misread_exports_of_three_units(cases, name):
    warden, warriors, immortals = misread(cases, name).forces[0].units
    assert (warden.name, guns(warden)) == ("Royal Warden", [(1, "Relic gauss blaster")])
    assert guns(warriors) == [(4, "Gauss reaper"), (6, "Gauss flayer")]
    assert guns(immortals) == [(5, "Tesla carbine")]
    assert warden.attached_to == (immortals.key if name.startswith("tournament") else None)


@pytest.mark.parametrize("name", ["simple-export.txt", "battlescribe-text.txt"])
def test_the_misread_exports_of_two_units(cases, name):
    warriors, immortals = misread(cases, name).forces[0].units
    assert (warriors.figures, guns(immortals)) == (10, [(5, "Tesla carbine")])


def test_battlescribes_text_with_profiles_needs_no_catalogue(cases):
    reading = converter.read(cases / "misread/exports/battlescribe-text-with-profiles.md")
    marshal, squad = reading.forces[0].units
    assert figures(marshal) == [(1, "Ash Marshal", ["Cinder pistol"])]
    assert figures(squad) == [(1, "Warden Chief", ["Ash rifle"]), (7, "Warden", ["Ash rifle"])]
    assert (marshal.special_rules, said(reading)) == (("Steady Hand",), [])


@pytest.mark.parametrize(
    ("name", "site"),
    [
        ("linked-tables-models.csv", "Wahapedia"),
        ("linked-tables-wargear.csv", "Wahapedia"),
        ("datacards.json", "game-datacards"),
    ],
)
def test_other_sites_data_is_refused_by_name(cases, name, site):
    (problem,) = misread(cases, name).diagnostics
    assert site in problem.message
    assert "sg40k data add" in problem.hint


@pytest.mark.parametrize(
    "text",
    [
        "Strike Force (1500 points)\nCodex: Space Marines\nCaptain (100 points)\n- 1x power fist",
        "Codex: Space Marines\nCHARACTERS\nCaptain (100 points)\n- 1x power fist",
    ],
)
def test_a_typed_list_may_have_a_builders_words_in_it(text):
    assert converter.read_bytes(text.encode()).forces[0].units[0].groups[0].profile.initiative
