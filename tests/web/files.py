"""Small files of invented units, as a player would drop them in."""

from tests.archives import zipped

TROOPER = dict(
    zip(["WS", "BS", "S", "T", "W", "I", "A", "Ld", "Save"], [*"33331317", "5+"], strict=True)
)
VETERAN = TROOPER | {"WS": "4", "BS": "4", "Save": "3+"}
RIFLE = {"Range": "24&quot;", "Strength": "4", "AP": "5", "Type": "Rapid Fire"}

DATASHEET = """\
Ash Wardens ........ 60 points
         WS BS S T W I A Ld Sv
Warden    3  3 3 3 1 3 1  7 5+
Composition: 4-9 Wardens (15 points each)
Wargear: ash rifle

Weapon     Range  S  AP  Type
Ash rifle  24"    4  5   Rapid Fire
"""


def _profile(name, kind, cells):
    values = "".join(f'<characteristic name="{k}">{v}</characteristic>' for k, v in cells.items())
    return (
        f'<profiles><profile id="p-{name}" name="{name}" typeName="{kind}">'
        f"<characteristics>{values}</characteristics></profile></profiles>"
    )


def _squad(name, model, cells, number):
    stats = _profile(model, "Unit", cells) if cells else ""
    return f"""
    <selection id="{name}" name="{name}" number="1" type="unit"><selections>
      <selection id="{model}" name="{model}" number="{number}" type="model">{stats}<selections>
        <selection id="r-{name}" name="Ash rifle" number="{number}" type="upgrade">
          {_profile("Ash rifle", "Weapon", RIFLE)}
        </selection>
      </selections></selection>
    </selections></selection>"""


def roster(
    *, with_a_faulty_unit=False, wardens=(8,), veterans=(5,), scouts=(), id="r", name="Cinder Watch"
):
    """Give a .rosz with squads of those sizes."""
    squads = "".join(_squad("Scout Squad", "Scout", TROOPER, each) for each in scouts)
    squads += "".join(_squad("Warden Squad", "Warden", TROOPER, each) for each in wardens)
    squads += "".join(_squad("Veteran Squad", "Veteran", VETERAN, each) for each in veterans)
    if with_a_faulty_unit:
        squads += _squad("Ghost Squad", "Ghost", TROOPER | {"WS": "many"}, 3)
    document = f"""<?xml version="1.0" encoding="UTF-8"?>
    <roster id="{id}" name="{name}" gameSystemName="Warhammer 40,000 7th Edition">
      <forces><force id="f" name="Detachment"><selections>{squads}</selections></force></forces>
    </roster>"""
    return zipped({"Cinder Watch.ros": document})


def game_system():
    """It holds the one weapon of `catalogue`."""
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <gameSystem id="game" name="Warhammer 40,000 7th Edition" battleScribeVersion="2.03">
      <sharedSelectionEntries><selectionEntry id="rifle" name="Ash rifle" type="upgrade">
        {_profile("Ash rifle", "Weapon", RIFLE)}
      </selectionEntry></sharedSelectionEntries>
    </gameSystem>""".encode()


def catalogue(units=14):
    """Cohort A, Cohort B and so on, of five figures each."""

    def exactly(number):
        bound = '<constraint field="selections" scope="parent" value="{}" type="{}" id="{}"/>'
        bounds = "".join(bound.format(number, kind, kind) for kind in ("min", "max"))
        return f"<constraints>{bounds}</constraints>"

    entries = "".join(
        f"""<selectionEntry id="u{number}" name="Cohort {letter}" type="unit"><selectionEntries>
          <selectionEntry id="m{number}" name="Warden {letter}" type="model">
            {_profile(f"Warden {letter}", "Unit", TROOPER)}{exactly(5)}
            <entryLinks><entryLink id="l{number}" targetId="rifle" type="selectionEntry">
              {exactly(1)}
            </entryLink></entryLinks>
          </selectionEntry>
        </selectionEntries></selectionEntry>"""
        for number in range(units)
        for letter in [chr(65 + number % 26) + "x" * (number // 26)]
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <catalogue id="cat" name="Ash Legion" gameSystemId="game" battleScribeVersion="2.03">
      <selectionEntries>{entries}</selectionEntries>
    </catalogue>""".encode()


def codex_files():
    return {"Ash, Legion.cat": catalogue(), "Game.gst": game_system()}
