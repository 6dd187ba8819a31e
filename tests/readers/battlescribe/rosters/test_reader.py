import json

import pytest

from converter.common.diagnostics import InputError
from tests.readers.battlescribe.selections import (
    CANNON,
    HERO,
    as_xml,
    gun,
    model,
    model10,
    read,
    roster,
    table,
    trooper,
    unit,
    upgrade,
    wardens,
    weapon,
)

SQUAD = wardens(upgrade("Bolters", gun("Boltgun"), points=90))
LORD = model("Lord", trooper("Lord", HERO), weapon("Boltgun"), primary_category="HQ:")
SETTING = upgrade("Battle Size", upgrade("Small"), primary_category="Configuration")

FORMAT_ONE = """<roster name="New Roster" gameSystemName="Warhammer 40,000 6th Edition"><forces>
<force><categories><category name="Elites"><selections>
<selection name="Ash Tank" type="model" number="1" points="75.0" customName="Old Soot"><profiles>
<profile name="Ash Tank" type="Vehicle"><characteristics>
<characteristic name="BS" value="4"/><characteristic name="F" value="13"/>
<characteristic name="S" value="11"/><characteristic name="R" value="10"/>
</characteristics></profile></profiles></selection>
</selections></category></categories></force></forces></roster>"""


def refusal(data):
    with pytest.raises(InputError) as raised:
        read(data)
    return raised.value.diagnostic


def test_an_army():
    reading = read(roster(SETTING, LORD, SQUAD))
    (force,) = reading.forces
    assert (force.name, force.kind, force.edition) == ("Ash Host", "army", "7")
    assert [(u.name, u.role, u.points) for u in force.units] == [
        ("Lord", "HQ", None),
        ("Warden Squad", None, 90),
    ]
    (settings,) = reading.diagnostics
    assert (settings.severity, force.skipped) == ("note", ())
    assert settings.message.endswith("Battle Size")


def test_nested_detachments_are_one_army():
    inner = f"<force><selections>{as_xml(SQUAD)}</selections></force>"
    (force,) = read(roster(LORD, forces=inner * 2)).forces
    assert [each.figures for each in force.units] == [1, 5, 5]
    assert len({each.key for each in force.units}) == 3


def test_format_one():
    (force,) = read(FORMAT_ONE, "saturday.ros").forces
    (tank,) = force.units
    assert (force.name, tank.callsign, tank.role) == ("saturday", "Old Soot", "Elites")
    assert (tank.points, tank.groups[0].profile.side.value, tank.span.line) == (75, 11, 3)


def test_a_name_finds_the_profile_that_another_unit_holds():
    armed = model("Lord", trooper("Lord", HERO), weapon("Cinder cannon", CANNON))
    bare = model("Lord", upgrade("Cinder cannon"))
    first, second = read(roster(armed, bare)).forces[0].units
    assert first.groups == second.groups


def test_a_trooper_borrows_from_his_like_in_another_unit():
    line = unit("Line", model("Line Ash Guard", trooper("Line Ash Guard", "3|3|3|4|1|3|1|7|4+")))
    siege = unit("Siege", model("Siege Ash Guard", n=4), model("Sergeant", trooper("Sergeant")))
    assert read(roster(line, siege)).forces[0].units[1].groups[0].profile.save.armour == 4


def test_a_unit_that_vanishes_is_an_error_and_costs_no_other():
    reading = read(roster(unit("Ghosts", points=50), SQUAD))
    assert [(d.severity, d.code, d.unit) for d in reading.diagnostics] == [
        ("error", "no-stat-line", "Ghosts")
    ]
    assert [each.name for each in reading.forces[0].units] == ["Warden Squad"]
    assert [each.name for each in reading.forces[0].skipped] == ["Ghosts"]


@pytest.mark.parametrize(
    "huge",
    [
        wardens(n=10**30),
        wardens(weapon("Boltgun", n=10**6)),
        wardens(*[upgrade(f"Charm {number}") for number in range(501)]),
        unit("Squads", model("Warden", trooper("Warden")), n=1000),
    ],
)
def test_a_unit_past_a_limit_costs_no_other(huge):
    reading = read(roster(huge, LORD))
    assert [each.code for each in reading.diagnostics] == ["limit"]
    assert [each.name for each in reading.forces[0].units] == ["Lord"]


def test_a_roster_of_settings_is_empty():
    assert refusal(roster(SETTING)).message == "the roster has no units"


def test_a_roster_without_profiles_says_so():
    assert refusal(roster(unit("Ghosts", points=50))).code == "no-stat-line"


def test_another_game_is_refused_by_name():
    scroll = table("Unit", "Move|Wounds|Bravery|Save", '5"|2|7|4+')
    problem = refusal(roster(unit("Knights", scroll("Knight")), game="Age of Sigmar"))
    assert problem.code == "other-game"
    assert "Age of Sigmar" in problem.message


def test_new_recruit_json_with_a_leader_attached():
    def selection(name, number, **more):
        cells = [{"name": heading, "$text": text} for heading, text in model10(name).cells]
        profile = {"name": name, "typeName": "Unit", "characteristics": cells}
        return {
            "id": name,
            "name": name,
            "type": "model",
            "number": number,
            "profiles": [profile],
        } | more

    squad = {"id": "s", "name": "Squad", "type": "unit", "selections": [selection("Trooper", 10)]}
    lord = selection("Lord", 1, associations=[{"to": "s"}])
    document = {"roster": {"name": "Host", "forces": [{"selections": [lord, squad]}]}}
    lord, squad = read(json.dumps(document)).forces[0].units
    assert (squad.figures, lord.attached_to) == (10, squad.key)
