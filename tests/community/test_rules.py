import json

import pytest

import converter
from converter.rules.special import Glossary
from tests.community.editions import files
from tests.community.test_exports import APP

CORE = """Deadly Demise D3, Deep Strike, Feel No Pain 5+, Fights First, Firing Deck 2, Infiltrators,
Leader, Lone Operative, Scouts 6", Stealth, Support, Hover, Anti-Vehicle 4+, Anti-Fly 2+, Assault,
Blast, Cleave 1, Devastating Wounds, Extra Attacks, Hazardous, Heavy, Ignores Cover, Indirect Fire,
Lance, Lethal Hits, Melta 2, One Shot, Pistol, Precision, Psychic, Rapid Fire 1, Sustained Hits D3,
Torrent, Twin-linked, Explodes, Objective Secured, Damaged: 1-4 Wounds Remaining"""
ARMIES = """Oath of Moment, Templar Vows, Acts of Faith, Martial Ka’tah, Doctrina Imperatives,
Voice Of Command, Teleport Assault, Code Chivalric, Assigned Agents, Dark Pacts,
The Shadow of Chaos, Nurgle’s Gift (Aura), Blessings of Khorne, Cabal of Sorcerers, Thrill Seekers,
Battle Focus, Power from Pain, Cult Ambush, Eye of the Ancestors, Reanimation Protocols, Waaagh!,
Harbingers of Dread, For the Greater Good, Synapse, Shadow in the Warp"""
HERESY = (
    "Legiones Astartes (Dark Angels), Breaching (4+), Brutal (2), Line, Battlesmith (5+), Shred"
)


@pytest.mark.parametrize(("names", "later"), [(CORE, True), (ARMIES, True), (HERESY, False)])
def test_each_of_these_rules_has_a_line(names, later):
    glossary = Glossary().of_edition(later)
    listed = [each.strip() for each in names.split(",")]
    assert [name for name in listed if not glossary.describe(name).text] == []


def test_own_abilities_are_one_line_of_a_card_and_one_note_of_the_run():
    reading = converter.read_bytes(APP.encode(), companions=files())
    conversion = converter.convert(reading.but(forces=reading.forces * 2))
    cards = json.loads(converter.render(conversion, "json"))["forces"][0]["units"]
    squad = next(each for each in cards if each["name"] == "Warden Squad")
    assert squad["abilities"] == ["Hold the Gate"]
    assert [(each["name"], bool(each["text"])) for each in squad["rules"]] == [('Scouts 6"', True)]
    (note,) = (e for e in conversion.diagnostics if e.code in ("unknown-rule", "own-abilities"))
    assert (note.severity, note.message[:2]) == ("note", "2 ")
    page = converter.render(converter.convert(reading), "html").decode().replace("\xa0", " ")
    assert page.count("Hold the Gate") == 1
