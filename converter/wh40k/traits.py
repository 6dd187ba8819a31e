"""Unit types, keywords and battlefield roles, classified once from the words as written."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from converter.common.names import fold, name_key, phrase
from converter.wh40k.profiles import Profile
from converter.wh40k.units import Unit


class UnitType(StrEnum):
    """Each value is the name that the 2008 edition, or else a later one, gives the type."""

    INFANTRY = "Infantry"
    CHARACTER = "Character"
    PSYKER = "Psyker"
    JUMP = "Jump"
    JET_PACK = "Jet Pack"
    BIKE = "Bike"
    JETBIKE = "Jetbike"
    CAVALRY = "Cavalry"
    BEAST = "Beast"
    SWARM = "Swarms"
    DRONE = "Drone"
    BATTLESUIT = "Battlesuit"
    RELENTLESS = "Relentless"
    ARTILLERY = "Artillery"
    MONSTER = "Monstrous Creature"
    GARGANTUAN = "Gargantuan Creature"
    VEHICLE = "Vehicle"
    TANK = "Tank"
    WALKER = "Walker"
    SKIMMER = "Skimmer"
    FLYER = "Flyer"
    HOVER = "Hover"
    FLY = "Fly"
    FAST = "Fast"
    HEAVY = "Heavy"
    SUPER_HEAVY = "Super-heavy"
    OPEN_TOPPED = "Open-topped"
    TRANSPORT = "Transport"
    IMMOBILE = "Immobile"
    BUILDING = "Building"


class Role(StrEnum):
    """The members stand in the order in which a codex prints them."""

    HQ = "HQ"
    ELITES = "Elites"
    TROOPS = "Troops"
    TRANSPORT = "Dedicated Transport"
    FAST_ATTACK = "Fast Attack"
    HEAVY_SUPPORT = "Heavy Support"
    FLYER = "Flyer"
    LORD_OF_WAR = "Lord of War"
    FORTIFICATION = "Fortification"


# Beside its own name, these words give a type wherever they stand in a written unit type.
_TYPE_WORDS = {
    UnitType.MONSTER: ("monstrous", "monsterous", "gargantuan", "dreadnought"),
    UnitType.GARGANTUAN: ("gargantuan",),
    UnitType.SUPER_HEAVY: ("superheavy", "titan", "knight"),
    UnitType.BUILDING: ("fortification",),
}
# Beside its own name, these keywords give a type when they stand alone.
_KEYWORDS = {
    UnitType.CHARACTER: ("Epic Hero",),
    UnitType.BIKE: ("Biker", "Mounted"),
    UnitType.RELENTLESS: (
        *("Bike", "Biker", "Mounted"),
        *("Battlesuit", "Terminator", "Centurion", "Gravis"),
    ),
    UnitType.MONSTER: ("Monster",),
    UnitType.FLYER: ("Aircraft",),
    UnitType.SUPER_HEAVY: ("Titanic",),
    UnitType.BUILDING: ("Fortification",),
}
# Before there was a Walker keyword, only the last word of a name told: Scout Sentinels.
_WALKERS = ("walker", "dreadnought", "dread", "helbrute", "sentinel", "battlesuit", "knight", "kan")
_ROLE_WORDS = {
    Role.HQ: ("headquarters", "cg", "cuartel general", "character", "epic hero", "warlord"),
    Role.TROOPS: ("battleline",),
    Role.TRANSPORT: ("transport",),
    Role.FAST_ATTACK: ("fast",),
    Role.HEAVY_SUPPORT: ("heavy",),
    Role.LORD_OF_WAR: ("lords of war",),
}
# Rosters list a battlefield role among the types, and these two must not read as Fast and Heavy.
_ROLES_AMONG_TYPES = ("fast attack", "heavy support")


def types_in(written: Iterable[str]) -> frozenset[UnitType]:
    """Classify unit types of the older editions: `Jump Monstrous Creature` is two."""
    return frozenset(each for text in written for each in _types_in(text))


@lru_cache(maxsize=4096)
def _types_in(text: str) -> tuple[UnitType, ...]:
    if fold(text) in _ROLES_AMONG_TYPES:
        return ()
    words = phrase(text)
    found = [
        each
        for each in UnitType
        if any(phrase(name) in words for name in (each, *_TYPE_WORDS.get(each, ())))
    ]
    # Monstrous Cavalry are big troops, and no monsters.
    is_mount = UnitType.CAVALRY in found and phrase("creature") not in words
    return tuple(each for each in found if not (is_mount and each is UnitType.MONSTER))


def keywords_in(written: Iterable[str]) -> frozenset[UnitType]:
    """Classify a later edition's keywords. Each is compared whole: a Beast Snagga is no beast."""
    return frozenset(each for text in written for each in _keyword(text))


@lru_cache(maxsize=4096)
def _keyword(text: str) -> tuple[UnitType, ...]:
    key = name_key(text)
    found = [each for each in UnitType if key in map(name_key, (each, *_KEYWORDS.get(each, ())))]
    return (*found, UnitType.WALKER) if key.endswith(_WALKERS) else tuple(found)


def role_named(written: str | None) -> Role | None:
    """Classify a battlefield role, as in `Elite`, `Battleline` or `No Force Org Slot - HQ`."""
    words = phrase(written or "")
    for role in Role:
        if phrase(role) in words or words in map(phrase, _ROLE_WORDS.get(role, ())):
            return role
    return None


@dataclass(frozen=True)
class Traits:
    """This is what one model is, by its types and its stat line on the 2008 scale."""

    profile: Profile
    types: frozenset[UnitType]

    @classmethod
    def of(cls, unit: Unit, profile: Profile) -> "Traits":
        return cls(profile, types_in((*profile.types, *unit.types)))

    def __contains__(self, unit_type: UnitType) -> bool:
        return unit_type in self.types

    @property
    def is_walker(self) -> bool:
        """A vehicle with WS and Attacks is a walker, whether or not its type says so."""
        profile = self.profile
        fights = all(cell and cell.known and cell.value for cell in (profile.ws, profile.attacks))
        driven = self.types & {UnitType.TANK, UnitType.SKIMMER, UnitType.FLYER}
        return profile.is_vehicle and (UnitType.WALKER in self or (fights and not driven))

    @property
    def is_creature(self) -> bool:
        return UnitType.MONSTER in self and not self.profile.is_vehicle

    @property
    def is_gun(self) -> bool:
        """An artillery piece is told from its crew by its armour, or by its lack of WS."""
        ws = self.profile.ws
        fights = bool(ws and ws.known and ws.value) and not self.profile.is_vehicle
        return UnitType.ARTILLERY in self and not fights
