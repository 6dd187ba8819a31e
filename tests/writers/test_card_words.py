"""Every procedure that a card names is on the reference sheet that is printed with it."""

import re
import tomllib

import pytest

from converter import convert, read, read_bytes
from converter.common.bundled import DATASHEETS
from converter.stargrunt import Force, Rule
from converter.writers.reference import summary
from tests.engine.builders import DEFAULT, squad

# Each key is how a card's line may name a procedure of Stargrunt or of 40K. Its value is the
# heading or the label that explains it. The last few are on no sheet, so no line may name them.
PROCEDURES = {
    r"terrain|grade|obstacles|open ground": "Terrain",
    r"combat move": "Move",
    r"reaction test": "Reaction tests",
    r"confidence|motivation": "Confidence",
    r"panic|terror": "Panic",
    r"suppress": "Suppression",
    r"communicat|gets through": "Communicate",
    r"transfer": "Transfer",
    r"rall(y|ied)": "Rally",
    r"reorganise|merge": "Reorganise",
    r"treatment": "Treatment",
    r"wound box": "Wounds",
    r"charge": "Charge",
    r"close combat|melee": "Close combat",
    r"range die|\bband|\bcover|in position": "Range die",
    r"\bpowers?\b(?! armour)|psyker": "Psychic power",
    r"passenger|transport": "Transport",
    r"suspension|lucky hit|systems hit": "Lucky hit",
    r"systems": "Systems out",
    r"lone figure": "Lone figures",
    r"sniper": "Snipers",
    r"artillery|barrage|indirect": "Artillery",
    r"aircraft|anti-air|\bECM\b|\bhover": "Aircraft",
    r"\bdrop|\blands?\b": "Drop",
    r"reserve|off the table": "Reserves",
    r"hidden|\bhide|dumm(y|ies)": "Hidden",
    r"observ|\bspot": "Observe",
    r"darkness|night": "Darkness",
    r"smoke": "Smoke",
    r"overrun|consolidat|sweeping": "Overrun",
    r"overwatch|snap fire|reaction fire": "Overwatch",
    r"minefield|booby": "Mines",
    r"guidance|guided": "Missiles",
    r"detach": "Detachments",
    r"electronic|jamm": "Electronic warfare",
    r"fieldwork|dig in": "Fieldworks",
    r"prisoner|surrender": "Prisoners",
}
EXTRAS = {
    *("Lone figures", "Snipers", "Artillery", "Aircraft"),
    *("Reserves and drop troops", "Hiding", "Smoke"),
}


def explained(forces):
    sections = summary(DEFAULT, forces)
    return {each.heading for each in sections} | {
        ln.label for each in sections for ln in each.lines
    }


def unexplained(text):
    """List the procedures that a line names, and that the sheet for its card lacks."""
    force = Force(name="Army", kind="army", units=(squad(rules=(Rule(name="Rule", text=text),)),))
    named = {where for words, where in PROCEDURES.items() if re.search(words, text, re.IGNORECASE)}
    return sorted(named - explained([force]))


@pytest.mark.parametrize("path", sorted((DATASHEETS / "special-rules").glob("*.toml")), ids=str)
def test_no_bundled_line_names_a_procedure_that_its_sheet_lacks(path):
    entries = tomllib.loads(path.read_text(encoding="utf-8"))
    lacking = {name: unexplained(entry.get("text", "")) for name, entry in entries.items()}
    assert {name: missing for name, missing in lacking.items() if missing} == {}


def test_a_line_that_names_a_missing_procedure_is_caught():
    assert unexplained("May fire on overwatch, and lay smoke.") == ["Overwatch"]


@pytest.mark.parametrize(
    ("line", "extras"),
    [
        ("Infantry Squad", set()),
        ("Heavy Weapons Squad", {"Artillery", "Smoke"}),
        ("Ratling Squad", {"Snipers", "Hiding"}),
        ("Lord Commissar", {"Lone figures"}),
        ("Storm Trooper Squad", {"Reserves and drop troops", "Hiding"}),
        ("Valkyrie", {"Aircraft", "Reserves and drop troops", "Hiding"}),
        ("Hydra", {"Aircraft", "Smoke", "Hiding"}),
    ],
)
def test_a_force_gets_only_the_extra_procedures_that_it_needs(line, extras):
    army = f"Army: Test\nCodex: imperial-guard\n{line}\n"
    assert explained(convert(read_bytes(army.encode())).forces) & EXTRAS == extras


def test_a_sheet_for_no_force_or_for_a_whole_codex_has_them_all():
    assert explained(None) >= EXTRAS
    assert explained(convert(read("imperial-guard")).forces) >= EXTRAS


def test_the_terrain_table_has_a_column_for_each_way_that_the_force_moves():
    army = b"Army: Test\nCodex: imperial-guard\nInfantry Squad\nChimera\n"
    sections = summary(DEFAULT, convert(read_bytes(army)).forces)
    [table] = next(each for each in sections if each.heading == "Moving").tables
    assert table.head == ("Cost", "Foot", "Track")
    assert ("Swamp", "2", "X") in table.rows
