"""Cards against their source. Model-labelled from each file's raw entries, and from the codex."""

from functools import cache

import pytest

import converter
from converter.common.names import name_key

GUARD = "5th-linked/cat/army_list/Imperial Guard.cat"
MARINES = "5th-linked/cat/army_list/Space Marines.cat"
MILITARUM = "7th/Astra Militarum - Codex.cat"
ASTARTES = "7th/Space Marines - Codex (2015).cat"

# The file, the unit, its figures, and how many it has of the weapons whose names hold these words.
CARDS = [
    ("3rd/Necrons (2002).cat", "Warriors", 10, {"gauss flayer": 10}),
    ("3rd/Tau (2001).cat", "Tau Fire Warrior Team", 6, {"pulse rifle": 6, "carbine": 0}),
    ("3rd/Tau (2001).cat", "Kroot Carnivore Squad", 10, {"kroot rifle": 10}),
    ("3rd/Tau (2001).cat", "Hammerhead Gunship", 1, {"ion cannon": 1, "burst cannon": 2}),
    ("4th/Space Marines (4E).cat", "Tactical Squad", 5, {"bolter": 5}),
    ("4th/Space Marines (4E).cat", "Land Raider", 1, {"lascannon": 2, "heavy bolter": 1}),
    ("4th/Space Marines (4E).cat", "Attack Bike Squadron", 2, {"heavy bolter": 2}),
    ("4th/Tau Empire (4E).cat", "Fire Warrior Team", 6, {"pulse rifle": 6}),
    ("4th/Tau Empire (4E).cat", "Pathfinder Team", 4, {"carbine": 4, "markerlight": 4}),
    ("5th/Dark Eldar.cat", "Wyches", 5, {"splinter pistol": 5}),
    ("5th/Dark Eldar.cat", "Wracks", 3, {"liquifier": 0}),
    ("5th/Eldar.cat", "Warlock Bodyguard", 3, {"witchblade": 3}),
    ("5th/Eldar.cat", "Asurmen", 1, {}),
    ("5th/Imperial Guard.cat", "Infantry Squad", 10, {"lasgun": 9, "laspistol": 1}),
    ("5th/Imperial Guard.cat", "Company Command Squad", 5, {"lasgun": 4, "laspistol": 1}),
    ("5th/Imperial Guard.cat", "Veteran Squad", 10, {"lasgun": 9}),
    ("5th/Imperial Guard.cat", "Heavy Weapon Squad", 6, {"mortar": 3}),
    ("5th/Imperial Guard.cat", "Leman Russ Demolisher", 1, {"demolisher": 1, "heavy bolter": 1}),
    ("5th/Necrons.cat", "Doom Scythe", 1, {"death ray": 1, "tesla destructor": 1}),
    ("5th/Orks.cat", "Gretchin", 11, {"grot blasta": 10, "slugga": 1}),
    ("5th/Orks.cat", "Warboss", 1, {"slugga": 1, "choppa": 1, "kombi": 0}),
    ("5th/Space Marines.cat", "Tactical Squad", 5, {"boltgun": 5, "bolt pistol": 5}),
    ("5th/Space Marines.cat", "Terminator Assault Squad", 5, {"storm bolter": 0}),
    ("5th/Tau Empire.cat", "O'Shaserra - Commander Shadowsun", 4, {"fusion blaster": 2}),
    ("5th/Tyranids.cat", "Termagant Brood", 10, {"fleshborer": 10, "strangleweb": 0}),
    (GUARD, "Infantry Squad", 10, {"flamer": 0}),
    (GUARD, "Rough Rider Squad", 5, {"laspistol": 5}),
    (GUARD, "Conscripts", 20, {"lasgun": 20}),
    (GUARD, "Ogryn Squad", 3, {"ripper gun": 3}),
    (GUARD, "Heavy Weapons Squad", 6, {"mortar": 3}),
    (MARINES, "Terminator Squad", 5, {"storm bolter": 5, "power fist": 4}),
    (MARINES, "Land Raider", 1, {"lascannon": 2}),
    ("6th/Necrons - Codex.cat", "Necron Warriors", 5, {"gauss flayer": 5}),
    ("6th/Necrons - Codex.cat", "Ghost Ark", 1, {"flayer array": 2}),
    ("6th/Orks - Codex.cat", "'Ard Boyz", 10, {"shoota": 10, "big shoota": 0}),
    ("6th/Orks - Codex.cat", "Killa Kans", 1, {"big shoota": 1}),
    (MILITARUM, "Infantry Squad", 10, {"lasgun": 9, "laspistol": 1}),
    (MILITARUM, "Veterans", 10, {"lasgun": 9, "laspistol": 1}),
    (MILITARUM, "Chimera", 1, {"multi-laser": 1, "heavy bolter": 1}),
    (ASTARTES, "Tactical Squad", 5, {"boltgun": 5, "bolt pistol": 5}),
    (ASTARTES, "Chaplain", 1, {"crozius": 1, "bolt pistol": 1, "boltgun": 0}),
    ("7th/Orks - Codex.cat", "Boyz", 10, {"slugga": 10}),
    ("7th/Tau - Codex (2015).cat", "Strike Team", 5, {"pulse rifle": 5}),
    ("9th/Orks.cat", "Boyz", 10, {"slugga": 10, "choppa": 10}),
    ("9th/Orks.cat", "Trukk", 1, {"big shoota": 1}),
    ("10th/Necrons.cat", "Necron Warriors", 10, {"gauss flayer": 10, "gauss reaper": 0}),
    ("10th/Necrons.cat", "The Silent King", 3, {"annihilator beam": 2, "staff of stars": 1}),
    ("10th/Tyranids.cat", "Termagants", 10, {"fleshborer": 10}),
    ("11th/Necrons.json", "Necron Warriors", 10, {"gauss flayer": 10}),
]


@cache
def units_of(path):
    return converter.read(path).forces[0].units


@pytest.mark.parametrize(("file", "name", "figures", "weapons"), CARDS)
def test_size_and_weapons(corpus, file, name, figures, weapons):
    unit = next(each for each in units_of(corpus / "catalogues" / file) if each.name == name)
    held = [
        (name_key(g.name), g.count * group.count) for group in unit.groups for g in group.wargear
    ]
    counted = {word: sum(n for key, n in held if name_key(word) in key) for word in weapons}
    assert (unit.figures, counted) == (figures, weapons)


def test_a_links_price_of_nothing_replaces_its_targets(corpus):
    units = converter.read(corpus / "catalogues/4th/Tau Empire (4E).cat").forces[0].units
    assert [each.points for each in units if each.name.startswith("Aun'va")] == [205]
