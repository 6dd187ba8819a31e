"""Small datasheets, converted."""

import csv
from pathlib import Path

import converter
from converter.rules.loading import RulesFile, build_rules

HUMAN = {"WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7, "Sv": "5+"}


def rows(name):
    with (Path(__file__).parent.parent / "cases" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def conversion(text, rules=""):
    reading = converter.read_bytes(text.encode(), "test.40k")
    return converter.convert(reading, build_rules([RulesFile("club.toml", rules)] if rules else []))


def cards(text, rules=""):
    return conversion(text, rules).forces[0].units


def sheet(*lines, size=5, **stats):
    line = HUMAN | stats
    table = f"Squad\n{' '.join(line)}\nTrooper {' '.join(map(str, line.values()))}"
    return "\n".join([table, f"Composition: {size} Troopers", *lines, ""])


def squad(*lines, rules="", **stats):
    (card,) = cards(sheet(*lines, **stats), rules)
    return card


def vehicle(armour, *lines, bs=3, rules=""):
    text = f"Machine\nBS Front Side Rear\nMachine {bs} {armour}\n" + "\n".join(lines)
    (card,) = cards(text, rules)
    return card


def gun(profile, *lines, rules="", **stats):
    """A weapon from `Range | S | AP | Type`, carried by one figure of five."""
    table = f"\nWeapon | Range | S | AP | Type\nZapper | {profile}"
    return named(squad("1 Trooper: Zapper", *lines, table, rules=rules, **stats), "Zapper")


def named(card, label):
    (weapon,) = (each for each in card.weapons if each.label.casefold() == label.casefold())
    return weapon


def working(record, key):
    (line,) = (each for each in record.working if each.key == key)
    return str(line)


def codes(record):
    return [each.code for each in record.diagnostics if each.severity != "note"]
