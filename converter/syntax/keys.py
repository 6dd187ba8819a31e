"""A key is a word that can stand before a colon."""

import re
from enum import StrEnum
from functools import cache, lru_cache

from converter.common.names import closest, name_key


class Key(StrEnum):
    """Each value is the spelling that the writers use."""

    CODEX = "Codex"
    ARMY = "Army"
    EDITION = "Edition"
    GAME = "Game"
    VARY = "Vary"
    ACCENT = "Accent"
    BADGE = "Badge"
    PHOTO = "Photo of"
    """This and `BADGE` are keys only in an army list, and only before the name of a picture."""
    SKIPPED = "Not converted"
    ALIAS = "Alias"
    NOT_WEAPONS = "Not weapons"
    COMPANY = "Company"
    PLATOON = "Platoon"
    DATASHEETS = "Datasheets"
    RULES = "Rules"
    """This is a list's rule sets. In a datasheet the word is a synonym of `SPECIAL_RULES`."""
    OVERRIDE = "Override"
    QUALITY = "Quality"
    MOTIVATION = "Motivation"
    FATIGUE = "Fatigue"
    LEADERS = "Leaders"
    UNIT = "Unit"
    ROLE = "Role"
    POINTS = "Points"
    TYPE = "Type"
    TRANSPORT = "Transport"
    COMPOSITION = "Composition"
    SIZE_LIMITS = "Size limits"
    WARGEAR = "Wargear"
    OPTIONS = "Options"
    SPECIAL_RULES = "Special Rules"
    POWERS = "Psychic Powers"
    ALSO_CALLED = "Also called"
    CALLSIGN = "Callsign"
    NOTE = "Note"
    COMMANDER = "Commander"
    KEY = "Key"
    ATTACHED_TO = "Attached to"
    RIDES_IN = "Rides in"
    UNUSED = "Access Points"
    """A codex prints such a line, but it has no place on a card."""


LISTS = frozenset({Key.COMPOSITION, Key.WARGEAR, Key.OPTIONS, Key.SPECIAL_RULES, Key.POWERS})
"""The values of these keys are lists, which may run on over several lines."""
PICTURE_FILE = re.compile(r"\.(?:jpe?g|png|webp|gif|heic|svg|bmp|tiff?)\"?$", re.IGNORECASE)
HOUSE_RULES = "House rules"
END_OF_HOUSE_RULES = "End of house rules"
ENDS_RULES = re.compile(r"\s*+end (?:of )?house rules?[.\s]*+(?:#.*)?", re.IGNORECASE)
_SYNONYMS = {
    Key.ARMY: "army list, army name, force, roster",
    Key.CODEX: "codices",
    Key.GAME: "game system",
    Key.VARY: "seed, varied troops, vary seed",
    Key.ACCENT: "colour, color, accent colour, accent color",
    Key.ALIAS: "aliases",
    Key.ALSO_CALLED: "also known as, aka",
    Key.UNIT: "unit name, name",
    Key.ROLE: "battlefield role, slot, force organisation, force organization, foc",
    Key.POINTS: "pts, cost, points cost, points value",
    Key.TYPE: "unit type, vehicle type, keywords, faction keywords",
    Key.TRANSPORT: "transport capacity, capacity",
    Key.COMPOSITION: "unit composition, squad composition, squad, squad size, unit size, size, "
    "models, figures, number, number/squad, number per squad, mob, mob size, brood, squadron, team",
    Key.WARGEAR: "weapons, equipment, gear, armament, weapons and equipment, weapons and wargear, "
    "weapons and biomorphs, biomorphs, weapon symbiotes, standard wargear, default wargear, "
    "bio-weapons, main weapon, turret weapon, hull weapon, primary weapon system, "
    "secondary weapon system",
    Key.OPTIONS: "wargear options, upgrades",
    Key.SPECIAL_RULES: "rules, special, abilities, special abilities",
    Key.POWERS: "powers, psychic abilities",
    Key.UNUSED: "fire points, firing points, dedicated transport, crew, page, source, description",
}
_WITH_TARGET = re.compile(
    r"overrides?\s+(?:(?:for|of)\s+)?|(?:(?:unit\s+)?types?|keywords|(?:psychic\s+)?powers?)\s+of\s+",
    re.IGNORECASE,
)
_LONGEST_KEY = 30


@cache
def _spellings() -> dict[str, Key]:
    spellings = {key.value: key for key in Key if key not in (Key.RULES, Key.BADGE, Key.PHOTO)}
    return spellings | {each: key for key, text in _SYNONYMS.items() for each in text.split(", ")}


@cache
def _by_name_key() -> dict[str, Key]:
    return {name_key(spelling): key for spelling, key in _spellings().items()}


@lru_cache(maxsize=4096)
def exact_key(text: str) -> Key | None:
    """Give the key that `text` spells, in any case and number. Quoted text is never a key."""
    return None if text.startswith('"') else _by_name_key().get(name_key(text))


@lru_cache(maxsize=4096)
def key_of(text: str) -> Key | None:
    """Give the key that `text` spells or, like `Speical Rules`, misses by a letter."""
    key = exact_key(text)
    if key or not 6 < len(text) < _LONGEST_KEY or not text[0].isalpha():
        return key
    # A slip keeps the first letter and nearly the length; `Commando` is not `Commander`.
    near = [
        each
        for each, key in _spellings().items()
        if abs(len(each) - len(text)) < 2
        and each[0].lower() == text[0].lower()
        and key is not Key.COMMANDER
    ]
    slip = closest(text, near, cutoff=0.85)
    return _spellings()[slip] if slip else None


def targeted_key(text: str) -> tuple[Key, int] | None:
    """Give the key of `Override Lasgun` or `Type of Nob`, and where the name starts."""
    match = _WITH_TARGET.match(text)
    if not match:
        return None
    words = match[0].lower()
    key = Key.OVERRIDE if "override" in words else Key.POWERS if "power" in words else Key.TYPE
    return key, match.end()
