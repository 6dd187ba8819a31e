"""Weapons that have prose in place of a line of values."""

import re

from converter.readers.battlescribe.assembly.abilities import prose
from converter.readers.battlescribe.assembly.findings import EDIT_IT, Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of
from converter.readers.battlescribe.assembly.labels import (
    is_plural,
    is_within,
    split_count,
    split_list,
    tidy,
    without_remarks,
)
from converter.readers.battlescribe.assembly.lookup import look_up, may_be_weapon
from converter.readers.battlescribe.assembly.profiles import as_modes
from converter.readers.battlescribe.assembly.words import first_mentioned, mentions
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.armoury import standard_armoury
from converter.wh40k import Gear, GearKind

PLAIN_WEAPON = "close combat weapon"
_SAID_TO_BE = re.compile(
    r"\b(?:is an?|counts? as|treated as|pair of|se trata de) (?P<what>[^.,]{1,40})", re.IGNORECASE
)
_SAID_TO_BE_TWO = re.compile(r"\b(?:has two|a pair of)\b", re.IGNORECASE)
_LEAST_IN_A_LIST = 3


def described_weapons(raw: RawProfile, findings: Findings) -> list[Gear]:
    name, text = tidy(raw.name), prose(raw)
    typed_weapon = mentions(raw.type_name, "prose_weapon")
    if not typed_weapon and mentions(raw.type_name, "ability"):
        return []
    if gear := look_up(name, findings):
        is_pair = is_plural(name) and not is_plural(gear.name) and _SAID_TO_BE_TWO.search(text[:80])
        return [gear.but(count=2) if is_pair else gear] if gear.kind is GearKind.WEAPON else []
    if not (typed_weapon or mentions(name, "weapon")):
        return _counting_as(name, _said_to_be(text), findings)
    if typed_weapon and (
        parts := [*filter(None, (look_up(e, findings) for e in split_list(name)))]
    ):
        return parts
    if guns := _guns_listed(text, findings):
        return [as_modes(name, guns)]
    like = first_mentioned(text[:300], "counts_as")
    like = like or ("power weapon" if mentions(text, "ignores_armour") and typed_weapon else None)
    if found := _counting_as(name, like or _gun_in(name), findings):
        return found
    if mentions(raw.type_name, "melee") and (gear := standard_armoury().find(PLAIN_WEAPON)):
        message = f"{name} has no values in the file, and counts as a {PLAIN_WEAPON}"
        findings.assume("assumed-weapon", message, EDIT_IT)
        return [gear.but(name=name)]
    return [Gear(name=name, kind=GearKind.UNKNOWN)] if typed_weapon else []


def _counting_as(name: str, like: str | None, findings: Findings) -> list[Gear]:
    gear = standard_armoury().find(like) if like else None
    if gear is None:
        return []
    findings.assume("assumed-weapon", f"{name} counts as a {gear.name.lower()}")
    return [gear.but(name=name)]


def _said_to_be(text: str) -> str | None:
    """A relic's name need not sound like a weapon's: `Widowmaker is a relic blade`."""
    claims = (each["what"] for each in _SAID_TO_BE.finditer(text[:600]))
    return next(filter(None, (first_mentioned(each, "counts_as") for each in claims)), None)


def _gun_in(name: str) -> str | None:
    """The standard gun that ends a name: a `Witchfinder boltgun` is a boltgun."""
    is_one_weapon = may_be_weapon(name) and not split_count(name)[0]
    words = without_remarks(name).split()[-4:] if is_one_weapon else []
    for start in range(1, len(words)):
        gear = standard_armoury().find(" ".join(words[start:]))
        if gear and hand_of(gear) in (Hand.GUN, Hand.PISTOL) and is_within(gear.name, name):
            return gear.name
    return None


def _guns_listed(text: str, findings: Findings) -> list[Gear]:
    """Of `Fires as one of: lascannon, multi-melta or flamer`."""
    listed = text[:400].partition(": ")[2].partition(".")[0].replace(" or ", ", ")
    found = [look_up(each.strip(","), findings) for each in split_list(listed)]
    guns = [each for each in found if each and hand_of(each) is Hand.GUN]
    return guns if len(guns) == len(found) >= _LEAST_IN_A_LIST else []
