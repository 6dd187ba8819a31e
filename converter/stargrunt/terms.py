"""These enums are the game's closed vocabularies."""

from enum import StrEnum

from converter.stargrunt.dice import Die


class Quality(StrEnum):
    MILITIA = "militia"
    GREEN = "green"
    REGULAR = "regular"
    VETERAN = "veteran"
    ELITE = "elite"

    @classmethod
    def _missing_(cls, value: object) -> "Quality | None":
        return cls.MILITIA if value == "untrained" else None

    @classmethod
    def of(cls, die: Die) -> "Quality":
        return next(quality for quality, each in _QUALITY_DICE.items() if each is die)

    @property
    def die(self) -> Die:
        return _QUALITY_DICE[self]


_QUALITY_DICE = dict(zip(Quality, Die, strict=True))


class Kind(StrEnum):
    SQUAD = "squad"
    CHARACTER = "character"
    VEHICLE = "vehicle"
    MECH = "mech"


class Category(StrEnum):
    SMALL_ARM = "small-arm"
    SUPPORT = "support"
    HEAVY = "heavy"
    MELEE = "melee"


class Motivation(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Fatigue(StrEnum):
    FRESH = "fresh"
    TIRED = "tired"
    EXHAUSTED = "exhausted"


class Leaders(StrEnum):
    """A hero is outside the chain of command; a commander is in it."""

    HERO = "hero"
    COMMANDER = "commander"


class PowerArmour(StrEnum):
    LIGHT = "light"
    HEAVY = "heavy"


class Mobility(StrEnum):
    TRACKED = "tracked"
    WHEELED = "wheeled"
    HOVER = "hover"
    GRAV = "grav"
    WALKER = "walker"
    AEROSPACE = "aerospace"
    NONE = "none"


class Effect(StrEnum):
    """An effect is what a special rule does to the numbers at the table."""

    # On a weapon.
    IGNORES_COVER = "ignores-cover"  # cover shifts neither the range die nor armour
    PINNING = "pinning"  # +1 threat on the test that its fire causes
    LONG_BANDS = "long-bands"  # range bands doubled, when it fires alone
    MELTA = "melta"  # impact on armour doubled in the first band
    LANCE = "lance"  # armour class counts as 2 at most
    RAPID_FIRE = "rapid-fire"  # both actions on one shot: its firepower die a step up
    BURST = "burst"  # cover shifts armour against it, but not the range die
    LONG_RANGE = "long-range"  # the quality die and the bands are a step better
    GLANCES = "glances"  # a hit on armour that is beyond it still rolls for a lucky hit
    POISON = "poison"  # against a creature it uses its impact on infantry
    BARRAGE = "barrage"  # may fire indirectly
    SNIPER = "sniper"  # fired alone, it always suppresses and hits one figure at most
    # On a weapon or a unit.
    ANTI_AIR = "anti-air"  # may fire at aircraft, with no step down
    TERROR = "terror"  # doubles the threat of a charge, and can panic regulars
    # On a unit.
    FEARLESS = "fearless"  # never panics, passes confidence tests, can be suppressed
    STEALTH = "stealth"  # the range die a step up, in cover
    CLOAKED = "cloaked"  # the range die a step up, in the open too
    HARDY = "hardy"  # +1 on treatment
    MEDIC = "medic"  # +1 on treatment
    FURIOUS_CHARGE = "furious-charge"  # damage a step up in the first round of its charge
    DROP_TROOPS = "drop-troops"  # may start off the table and land from above
    GUIDED_DROP = "guided-drop"  # its drop never strays
    INFILTRATE = "infiltrate"  # may set up hidden, ahead of its own side
