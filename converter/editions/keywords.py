"""The 2008 unit type that a later edition's keywords stand for."""

from converter.common.names import name_key
from converter.editions.scales import Scale
from converter.editions.weapons import is_bodywork
from converter.wh40k import Profile, Unit

_WALKERS = ("walker", "dreadnought", "dread", "helbrute", "sentinel", "battlesuit", "knight", "kan")
_STEADY = ("Biker", "Bike", "Mounted", "Battlesuit", "Terminator", "Centurion", "Gravis")
_ON_FOOT = ("Infantry", "Beast", "Swarm", "Mounted", "Biker", "Cavalry", "Drone", "Battlesuit")
_BIG = ("Vehicle", "Monster", "Building", "Fortification")
_BIG_TOUGHNESS, _BIG_WOUNDS = 7, 8


class Keywords:
    """One model's keywords. They are compared whole: a Beast Snagga is no beast."""

    def __init__(self, unit: Unit, profile: Profile) -> None:
        self._unit, self._profile = unit, profile
        self._keys = {name_key(each) for each in (*profile.types, *unit.types, unit.role or "")}

    def any(self, *keywords: str) -> bool:
        return not self._keys.isdisjoint(map(name_key, keywords))

    @property
    def unstated_bulk(self) -> bool:
        """No keyword says what it is, and it is too big to be infantry."""
        toughness, wounds = self._profile.toughness, self._profile.wounds
        big = (
            toughness
            and wounds
            and toughness.value >= _BIG_TOUGHNESS
            and wounds.value >= _BIG_WOUNDS
        )
        return bool(big) and not self.any(*_BIG, *_ON_FOOT)

    @property
    def vehicle(self) -> bool:
        stated = self.any("Vehicle", "Building", "Fortification") and not self.any("Monster")
        return (stated and self._principal) or self.unstated_bulk

    @property
    def monster(self) -> bool:
        return self.any("Monster") and self._principal

    @property
    def _principal(self) -> bool:
        """A unit's keywords are those of its big model, and not of the drones or crew with it."""
        profiles = (self._profile, *(group.profile for group in self._unit.groups))
        wounds = [each.wounds.value if each.wounds else 0 for each in profiles]
        return 2 * wounds[0] >= max(wounds)

    @property
    def _only_fights(self) -> bool:
        """It has blades and no gun. As anything but a walker, it could do nothing at all."""
        groups = (each for each in self._unit.groups if each.profile == self._profile)
        arms = [gear for each in groups for gear in each.wargear if not is_bodywork(gear)]
        modes = [mode for gear in arms for mode in gear.modes]
        return bool(modes) and all(each.is_melee for each in modes) and not self.any("Transport")

    def types(self, scale: Scale, fights: bool) -> tuple[str, ...]:
        """`fights` is skilled in close combat, which told a walker before it had a keyword."""
        if self.vehicle:
            return self._vehicle_types(fights and scale is Scale.EIGHTH)
        held = {
            "Gargantuan Creature": self.monster and self.any("Titanic"),
            "Monstrous Creature": self.monster,
            "Character": self.any("Character", "Epic Hero"),
            "Relentless": self.any(*_STEADY) and not self.monster,
            "Swarms": self.any("Swarm"),
        }
        return tuple(name for name, holds in held.items() if holds)

    def _vehicle_types(self, fights: bool) -> tuple[str, ...]:
        move, abilities = self._profile.move, set(map(name_key, self._unit.special_rules))
        # Before the Walker keyword, only the last word of a name told: Scout Sentinels.
        named_so = any(key.endswith(_WALKERS) for key in self._keys)
        walker = named_so or (fights and not self.any("Fly", "Transport")) or self._only_fights
        held = {
            "Walker": walker,
            "Flyer": self.any("Aircraft", "Flyer"),
            "Skimmer": self.any("Fly") and not walker,
            "Super-heavy": self.any("Titanic"),
            "Open-topped": name_key("Open-topped") in abilities,
            "Immobile": move is not None and move.text in ("-", "0", '0"') and not self.any("Fly"),
        }
        return ("Vehicle", *(name for name, holds in held.items() if holds))
