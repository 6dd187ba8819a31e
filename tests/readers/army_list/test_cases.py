"""These are whole lists, as players post them. Each answer was worked out from the text."""

from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from converter.api.reading import read_as_list, read_source
from converter.readers.army_list import looks_like_army_list
from converter.readers.shelves import MemoryShelf
from converter.syntax.source import Context, Source
from converter.syntax.text import split_lines
from tests.readers.army_list.lists import read_list
from tests.readers.datasheet.pages import TANK, carried, codes

CASES = Path(__file__).parents[2] / "cases"
SHELF = MemoryShelf({})
CONTEXT = Context(SHELF, cache(lambda source: read_source(source, SHELF)))


def read_case(path):
    assert looks_like_army_list(split_lines(path.read_text(encoding="utf-8")))
    return read_as_list(Source(path.name, path.read_bytes()), CONTEXT)


def check(reading, answer):
    """An answer has a line for each card: `Boyz 20: Nob, 2 Big shoota, 0 Shoota`."""
    units, lines = reading.forces[0].units, [each for each in answer.split("; ") if each]
    assert [f"{u.name} {u.figures}" for u in units] == [e.partition(":")[0] for e in lines]
    for unit, line in zip(units, lines, strict=True):
        models = Counter()
        for group in unit.groups:
            models[group.profile.name] += group.count
        for part in filter(None, line.partition(": ")[2].split(", ")):
            count, name = part.split(" ", 1) if part[0].isdigit() else (1, part)
            found = bool(unit.rides_in) if name == "rides" else carried(unit, name) or models[name]
            assert (unit.name, name, found) == (unit.name, name, int(count))


SIZE, WARGEAR, UNKNOWN = "assumed-size", "assumed-wargear", "unknown-unit"
MISREAD = {
    "bare-price.army": ("Necron Warriors 12; Necron Immortals 5", []),
    "crisis.army": ("XV8 Crisis Battlesuit Team 3: Twin-linked missile pod, Flamer", [WARGEAR]),
    "dashes.army": ("Tactical Squad 10: Flamer, Missile launcher", []),
    "death-company.army": ("", [UNKNOWN]),
    "hash.army": ("Tactical Squad 5", ["unused-line"]),
    "heavy-destroyers.army": ("Necron Destroyers 3: 3 Heavy Destroyer, 3 Heavy gauss cannon", []),
    "indented-models.army": ("Boyz 15", []),
    "option-price.army": ("Tactical Squad 10: Meltagun, Lascannon", []),
    "role-dash.txt": ("Space Marine Chaplain 1; Tactical Squad 10; Scout Squad 5", []),
    "role-letters.army": ("Warboss 1; Boyz 20: Nob, Power klaw; Battlewagon 1", []),
    "shorthand.army": (
        "Company Command Squad 5: Meltagun; Leman Russ Battle Tank 1; Leman Russ Battle Tank 1; "
        "Veteran Squad 10; Veteran Squad 10; Scout Sentinel Squadron 1: Lascannon",
        ["ambiguous-unit", UNKNOWN],
    ),
    "singular-hammer.army": (
        "Terminator Assault Squad 5: 5 Thunder hammer, 5 Storm shield, 0 Lightning claw",
        [WARGEAR],
    ),
    "singular-sniper.army": ("Scout Squad 5: 5 Sniper rifle", [WARGEAR]),
    "size-after-dash.army": ("Devastator Squad 6: 2 Lascannon; Tactical Squad 10: Flamer", [SIZE]),
    "size-as-points.army": ("Boyz 20; Boyz 20", []),
    "speeders.army": ("Land Speeder Squadron 2: Multi-melta, Heavy flamer", [WARGEAR]),
    "squadron.army": ("Scout Sentinel Squadron 3: 3 Autocannon", [WARGEAR]),
    "tau-title.army": ("Fire Warrior Team 12", []),
    "ten-x.army": ("Boyz 10", []),
    "transport-with-brackets.army": (
        "Fire Warrior Team 10: rides; Devilfish Troop Carrier 1: Disruption pod",
        [],
    ),
    "wargear-on-next-line.army": (
        "Farseer 1: Guide, Singing spear; Dire Avengers 5: Exarch; "
        "Guardian Jetbike Squadron 3: Shuriken cannon",
        [],
    ),
    "wrong-unit-guessed.army": ("", [UNKNOWN]),
}


@pytest.mark.parametrize("name", MISREAD)
def test_a_list_that_was_misread(name):
    reading, (answer, warnings) = read_case(CASES / "misread" / "lists" / name), MISREAD[name]
    check(reading, answer)
    assert sorted(set(codes(reading))) == warnings
    assert all("did you mean" in e.hint for e in reading.diagnostics if e.code == UNKNOWN)


def test_a_bare_number_after_a_counted_unit_is_its_price():
    units = read_case(CASES / "misread" / "lists" / "bare-price.army").forces[0].units
    assert [each.points for each in units] == [156, 85]


def test_two_codexes_by_relative_paths_and_a_name_with_with_in_it():
    files = {"a.40k": TANK, "b.40k": TANK.replace("Tank\nBS", "Tank with Long-Guns\nBS")}
    reading = read_list("Codex: ../../a.40k, ../../b.40k\nTank\nTank with Long-Guns x2", **files)
    assert [each.name for each in reading.forces[0].units] == ["Tank", *["Tank with Long-Guns"] * 2]


def times(count, card):
    return "; ".join([card] * count)


POSTED = {
    "chaos-keys": "Chaos Sorcerer 1: Jump pack, Warptime, Wind of Chaos, 0 Doombolt; "
    "Thousand Sons 9; Noise Marines 6: 5 Sonic blaster, Blastmaster; Chaos Havocs 8: 4 Autocannon",
    "chaos-lash": "Daemon Prince 1: Wings, Mark of Slaanesh, Lash of Submission; "
    "Chaos Lord in Terminator Armour 1: 2 Lightning claw, 0 Twin-linked boltgun; "
    "Plague Marines 7: 2 Meltagun, Plague Champion, Power fist, rides; Chaos Rhino 1; "
    "Chaos Space Marines 10: 2 Plasma gun, Icon of Chaos Glory, Power weapon, rides; "
    "Chaos Rhino 1: Havoc launcher; Khorne Berzerkers 8: Skull Champion, Power fist; "
    "Chaos Terminators 3: 3 Combi-melta; Obliterator Cult 2; "
    "Chaos Defiler 1: 4 Dreadnought close combat weapon",
    "eldar-lines": "Farseer 1: Doom, Fortune, Spirit stones, 0 Guide; "
    "Dire Avengers 10: Exarch, Dual Avenger catapults, Bladestorm; "
    "Wave Serpent 1: Twin-linked bright lance; Guardians 11: Scatter laser, Warlock, Embolden; "
    "Fire Dragons 5: rides; Wave Serpent 1: Twin-linked scatter laser; "
    f"{times(3, 'War Walker Squadron 1: 2 Scatter laser')}; "
    "Wraithlord 1: Eldar missile launcher, Bright lance, 2 Flamer; Fire Prism 1: Holo-field",
    "eldar-numbered": "Autarch 1: Jetbike Autarch, Laser lance, Fusion gun; "
    "Guardian Jetbike Squadron 6: 2 Shuriken cannon; Rangers 5; "
    "Howling Banshees 8: Exarch, Executioner; Striking Scorpions 6: Exarch, Scorpion's claw; "
    "Vyper Squadron 2: 2 Scatter laser, 2 Shuriken cannon, 0 Twin-linked shuriken catapult; "
    "Avatar of Khaine 1",
    "guard-foot": "Company Command Squad 5: Vox-caster, Regimental standard, Lascannon; "
    "Infantry Squad 11: Flamer, Commissar, Power weapon; "
    "Infantry Squad 10: Grenade launcher, Missile launcher; Storm Trooper Squad 5: 2 Meltagun; "
    f"{times(3, 'Scout Sentinel Squadron 1: Autocannon')}; "
    "Leman Russ Battle Tank 1: 3 Heavy bolter",
    "guard-mech": "Company Command Squad 6: 4 Plasma gun, Astropath, rides; "
    "Chimera 1: Multi-laser, Heavy flamer; "
    f"{times(2, 'Veteran Squad 10: 3 Meltagun, rides; Chimera 1: Multi-laser, Heavy flamer')}; "
    "Platoon Command Squad 5: 4 Flamer; "
    f"{times(2, 'Infantry Squad 10: Autocannon, Grenade launcher')}; "
    f"Heavy Weapons Squad 6: 3 Lascannon; {times(2, 'Vendetta Gunship Squadron 1')}; "
    "Bane Wolf 1: Multi-melta; Leman Russ Demolisher 1: Lascannon, 2 Plasma cannon; "
    "Hydra Flak Tank Battery 2; Manticore Rocket Launcher 1",
    "marines-bullets": "Space Marine Captain 1: Biker Captain, Relic blade; "
    "Tactical Squad 10: Plasma gun, Lascannon, Power weapon, rides; "
    "Razorback 1: Lascannon, Twin-linked plasma gun; "
    "Space Marine Bike Squad 6: 2 Meltagun, Attack Bike, Multi-melta; "
    "Venerable Dreadnought 1: 2 Twin-linked autocannon; "
    "Sternguard Veteran Squad 5: 2 Combi-melta, Heavy flamer, rides; Drop Pod 1",
    "marines-dashes": "Terminator Librarian 1: Storm shield, Null Zone, 0 Smite; "
    "Terminator Assault Squad 5: 5 Thunder hammer; Dreadnought 1: Multi-melta, Heavy flamer; "
    "Drop Pod 1; Tactical Squad 10: Flamer, Multi-melta, Combi-flamer, rides; Rhino 1; "
    "Tactical Squad 10: Meltagun, Missile launcher, Power fist; Rhino 1: Dozer blade; "
    "Scout Squad 5: 5 Sniper rifle, 5 Camo cloak; "
    f"{times(2, 'Land Speeder Squadron 1: Multi-melta, Heavy flamer')}; "
    "Predator 1: Autocannon, 2 Heavy bolter; Land Raider Redeemer 1: Multi-melta, Extra armour",
    "marines-terse": "Space Marine Chaplain 1: Jump pack; Assault Squad 10: 2 Flamer, Power fist; "
    "Tactical Squad 10: Meltagun, Missile launcher, rides; Rhino 1; "
    "Terminator Squad 5: Cyclone missile launcher, Chainfist; "
    "Terminator Assault Squad 5: 5 Thunder hammer; Devastator Squad 5: 4 Missile launcher; "
    "Land Raider Crusader 1; Vindicator 1",
    "necrons-tabs": "Necron Overlord 1: Warscythe, Mindshackle scarabs, Resurrection orb, rides; "
    "Catacomb Command Barge 1; Cryptek 1: Eldritch lance, Solar pulse; Necron Warriors 15; "
    "Necron Immortals 10: 10 Tesla carbine; Necron Warriors 5: rides; Ghost Ark 1; "
    "Canoptek Wraiths 5: 3 Whip coils; Canoptek Scarabs 8; "
    f"{times(2, 'Annihilation Barge 1')}; Canoptek Spyders 2: Gloom prism",
    "orks-builder": "Warboss 1: Power klaw, Cybork body; "
    "Boyz 20: 2 Big shoota, Nob, Power klaw, Bosspole; Burna Boyz 8; Deff Dread 1: 2 Skorcha",
    "orks-plus": "Warboss 1: Biker Warboss, Power klaw; Big Mek 1: Kustom force field; "
    "Shoota Boyz 30: Nob, Power klaw, Bosspole, 3 Big shoota; Boyz 12: Nob, Power klaw, rides; "
    "Trukk 1: Reinforced ram, Red paint job; Gretchin 11: Runtherd; Lootas 10; "
    f"Deffkoptas 1: Twin-linked rokkit launcha, Buzzsaw; {times(3, 'Killa Kans 1: Grotzooka')}; "
    "Killa Kans 3: 2 Rokkit launcha, Skorcha; Battlewagon 1: Deff rolla, Big shoota",
    "tau-suits": "Commander Shas'el 3: Plasma rifle, Missile pod, 2 Shield Drone; "
    "XV8 Crisis Battlesuit Team 3: 3 Plasma rifle, 3 Missile pod; "
    "XV8 Crisis Battlesuit Team 2: 2 Twin-linked missile pod; Stealth Team 4: Fusion blaster; "
    f"{times(2, 'Fire Warrior Team 6')}; Fire Warrior Team 12: Shas'ui, Bonding knife, rides; "
    "Devilfish Troop Carrier 1: Disruption pod, Smart missile system; "
    "Kroot Carnivore Squad 15: 5 Kroot Hound; Hammerhead Gunship 1: Railgun, 2 Burst cannon; "
    "XV88 Broadside Battlesuit Team 2: 2 Advanced stabilisation system",
    "tyranids-prices-first": "Tyranid Prime 1: Lash whip, Bonesword; Termagant Brood 20; "
    "Genestealer Brood 10: 10 Toxin sacs; Gargoyle Brood 15: 15 Adrenal glands, 15 Toxin sacs; "
    "Biovore Brood 2; Mawloc 1",
    "tyranids-swarm": "Hive Tyrant 1: Wings, 2 Twin-linked devourer, Paroxysm, 0 The Horror; "
    "Tervigon 1: Adrenal glands, Toxin sacs, Cluster spines, Catalyst; Hive Guard Brood 3; "
    "Zoanthrope Brood 2: rides; Mycetic Spore 1; Termagant Brood 15: 15 Devourer; "
    "Hormagaunt Brood 20: 20 Toxin sacs; Genestealer Brood 9: Broodlord; "
    "Tyranid Warrior Brood 4: 3 Deathspitter, Barbed strangler; "
    "Carnifex Brood 2: 4 Twin-linked devourer; Trygon 1: Adrenal glands",
}


@pytest.mark.parametrize("name", POSTED)
def test_a_list_as_it_was_posted(name):
    reading = read_case(CASES / "posted" / f"{name}.txt")
    check(reading, POSTED[name])
    assert {UNKNOWN, "unknown-weapon", "syntax", "size-not-allowed"}.isdisjoint(codes(reading))


@pytest.mark.parametrize(
    ("text", "answer", "warnings"),
    [
        ("IG\nVeteran Squad\n+3 Meltaguns", "Veteran Squad 10: 3 Meltagun, 6 Lasgun", []),
        ("IG\nMelta Vets", "Veteran Squad 10: 3 Meltagun", [WARGEAR]),
        ("IG\nDemolitions", "", [UNKNOWN]),
        ("IG\nInfantry Squad x2 w/ flamer", times(2, "Infantry Squad 10: Flamer"), [SIZE]),
        ("SM\nTactical Squad - 170pts", "Tactical Squad 5", [SIZE]),
        ("SM\nTactical Squad: 9 marines + sergeant", "Tactical Squad 10", []),
        ("SM\nTactical Squad x2 (10 men)", times(2, "Tactical Squad 10"), []),
        ("SM\nTactical squad 10 man, flamer", "Tactical Squad 10: Flamer", []),
        ("SM\nCommand Squad on bikes w/ 4 plasma guns", "Command Squad 5: 4 Plasma gun", []),
        ("SM\nLibrarian: extra Null Zone", "Space Marine Librarian 1: Smite, Null Zone", []),
        ("SM\nCaptain\nVorlag\nStorm shield", "Space Marine Captain 1: 0 Storm shield", [UNKNOWN]),
        ("SM\nCaptain\n\nPower fist", "Space Marine Captain 1: Power fist", [WARGEAR]),
        ("Orks\nBig Gunz\nGretchin", "Big Gunz 2; Gretchin 11", []),
        ("Orks\n20 Boyz-Nob,PK,BP-160", "Boyz 20: Nob, Power klaw, Bosspole", []),
        ("Eldar\nFarseer.....135\n-Jetbike", "Farseer 1: Jetbike", []),
        ("Eldar\nIlthanar\n-Jetbike", "", [UNKNOWN]),
        ("Eldar\nRangers x 6 ~ 120\n2 x Falcon @ 115 each", "Rangers 6; Falcon 1; Falcon 1", []),
        ("Orks\nBoyz x12\n20 sluggas", "Boyz 12; Boyz 20", []),
        ("Orks\nBig Mek\n3 Lobbas", "Big Mek 1: 0 Lobba; Big Gunz 6: 3 Lobba", []),
        ("Orks\nTrukk\n3 MANz in trukk", "Trukk 1; Meganobz 3: rides", ["assumed-transport"]),
        ("Orks\nBoyz\nBoyz\nWarboss: joins Boyz", "Boyz 10; Boyz 10; Warboss 1",
         ["ambiguous-unit"]),
    ],
)  # fmt: skip
def test_lines_that_could_be_read_two_ways(text, answer, warnings):
    reading = read_as_list(Source("list.army", f"Codex: {text}".encode()), CONTEXT)
    check(reading, answer)
    assert sorted(set(codes(reading))) == warnings
