"""Unit types, keywords, roles and weapon slots are classified once, from the words as written."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from converter.common.names import fold, name_key, phrase
from converter.wh40k.profiles import Gear, GearKind, Mode, Profile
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


class Slot(StrEnum):
    """The place that wargear takes on a model decides what it replaces: a gun replaces a gun."""

    GUN = "gun"
    PISTOL = "pistol"
    MELEE = "melee"
    ONE_SHOT = "one-shot"
    NONE = "none"  # grenades, equipment and powers

    @property
    def fills_a_hand(self) -> bool:
        return self in (Slot.GUN, Slot.PISTOL, Slot.MELEE)


# Beside its own name, these words give a type wherever they stand in a written unit type.
_TYPE_WORDS = {
    UnitType.MONSTER: ("monstrous", "monsterous", "gargantuan", "dreadnought"),
    UnitType.GARGANTUAN: ("gargantuan",),
    UnitType.JET_PACK: ("jetpack",),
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
_THROWN = (" grenade ", " bomb ", " stikkbomb ", " granada ")
# Alone, each of these is the name of a special rule, or says too little to be a model's type.
_ALSO_RULES = frozenset({
    UnitType.CHARACTER, UnitType.PSYKER, UnitType.SWARM, UnitType.DRONE, UnitType.BATTLESUIT,
    UnitType.RELENTLESS, UnitType.VEHICLE, UnitType.FLY, UnitType.HEAVY, UnitType.TRANSPORT,
    UnitType.BUILDING, UnitType.JUMP,
})  # fmt: skip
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


def is_unit_type(text: str) -> bool:
    """Tell whether a category or a rule of the older editions is nothing but a unit type."""
    return name_key(text).replace("monsterous", "monstrous") in _type_keys()


@cache
def _type_keys() -> frozenset[str]:
    kinds = (UnitType.JUMP, UnitType.JET_PACK, UnitType.SUPER_HEAVY, "Flying")
    combined = (f"{kind} {each}" for kind in kinds for each in UnitType)
    return frozenset(map(name_key, (*combined, *set(UnitType) - _ALSO_RULES)))


def keywords_in(written: Iterable[str], *names: str) -> frozenset[UnitType]:
    """Classify a later edition's keywords. Each is compared whole: a Beast Snagga is no beast.

    Knights, in the plural, are a faction, unless they end one of the model's own `names`.
    """
    return frozenset(each for text in written for each in _keyword(text, names))


@lru_cache(maxsize=4096)
def _keyword(text: str, names: tuple[str, ...]) -> tuple[UnitType, ...]:
    key = name_key(text)
    found = [each for each, keys in _keyword_keys() if key in keys]
    is_own = not fold(text).endswith("knights") or any(name_key(e).endswith(key) for e in names)
    return (*found, UnitType.WALKER) if is_own and key.endswith(_WALKERS) else tuple(found)


@cache
def _keyword_keys() -> list[tuple[UnitType, set[str]]]:
    return [(each, set(map(name_key, (each, *_KEYWORDS.get(each, ()))))) for each in UnitType]


@lru_cache(maxsize=4096)
def role_named(written: str | None) -> Role | None:
    """Classify a battlefield role, as in `Elite`, `Battleline` or `No Force Org Slot - HQ`."""
    words = phrase(written or "")
    for role in Role:
        if phrase(role) in words or words in map(phrase, _ROLE_WORDS.get(role, ())):
            return role
    return None


def slot_of(gear: Gear) -> Slot:
    """Classify a piece of wargear by its profiles."""
    if gear.kind is not GearKind.WEAPON or not gear.modes:
        return Slot.NONE
    return _slot(gear.name, gear.modes)


@lru_cache(maxsize=4096)
def _slot(name: str, modes: tuple[Mode, ...]) -> Slot:
    types = [
        (each.is_melee, phrase(" ".join((each.type.name, *each.type.rules)))) for each in modes
    ]
    shooting = [words for is_melee, words in types if not is_melee]
    thrown = all(m.type.name == "Bomb" for m in modes) or all(" grenade " in w for _, w in types)
    if thrown or phrase(name).endswith(_THROWN):
        return Slot.NONE
    if not shooting:
        return Slot.MELEE
    if all(" one use " in words or " one shot " in words for words in shooting):
        return Slot.ONE_SHOT
    return Slot.PISTOL if all(" pistol " in words for words in shooting) else Slot.GUN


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
    def is_large(self) -> bool:
        """A vehicle or a monster has room for several guns, where a trooper has two hands."""
        toughness = self.profile.toughness.value if self.profile.toughness else 0
        return self.profile.is_vehicle or toughness > 5 or UnitType.MONSTER in self

    @property
    def is_gun(self) -> bool:
        """An artillery piece is told from its crew by its armour, or by its lack of WS."""
        ws = self.profile.ws
        fights = bool(ws and ws.known and ws.value) and not self.profile.is_vehicle
        return UnitType.ARTILLERY in self and not fights
