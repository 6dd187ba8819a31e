"""These are the conversion's settings. Each class is one table of a rules file."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from converter.common.frozen import Frozen
from converter.rules.values import DieName, Stat
from converter.stargrunt import Die, Leaders, Motivation, Origin, Quality

Inches = Annotated[int, Field(ge=0, le=240)]
Steps = Annotated[int, Field(ge=-4, le=4)]
Size = Annotated[int, Field(ge=1, le=5)]

LIGHTEST_ARMOUR, HEAVIEST_ARMOUR = 10, 14


class Ladder(Frozen):
    """A ladder holds the least amount that reaches each rung above the lowest."""

    @model_validator(mode="after")
    def _rises(self) -> Self:
        amounts = [amount for _, amount in self]
        if amounts != sorted(amounts):
            raise ValueError("each number must be at least the one before it")
        return self

    def rung(self, amount: float) -> int:
        return sum(amount >= least for _, least in self)


class QualityLadder(Ladder):
    green: Stat = 5
    regular: Stat = 6
    veteran: Stat = 7
    elite: Stat = 8


class LeadershipLadder(Ladder):
    three: Stat = 5
    two: Stat = 7
    one: Stat = 9
    beyond: Stat = 11


class StrengthLadder(Ladder):
    d6: Stat = 2
    d8: Stat = 4
    d10: Stat = 6
    d12: Stat = 8


class WeaponClassLadder(Ladder):
    class_2: Stat = 8
    class_3: Stat = 10
    class_4: Stat = 11
    """Strength D counts as 11."""


class ArmourClassLadder(Ladder):
    class_1: Stat = 10
    class_2: Stat = 12
    class_3: Stat = 14
    class_4: Stat = 16
    class_5: Stat = 18


class SkillLadder(Ladder):
    d8: Stat = 3
    d10: Stat = 4


class SaveTable(Frozen):
    none: DieName = Die.D4
    save_6: DieName = Die.D4
    save_5: DieName = Die.D6
    save_4: DieName = Die.D8
    save_3: DieName = Die.D10
    save_2: DieName = Die.D12

    def die(self, save: int | None) -> Die:
        dice = (self.save_2, self.save_3, self.save_4, self.save_5, self.save_6, self.none)
        return dice[min(max(save or 7, 2), 7) - 2]


class Settings(Frozen):
    def origin(self, stated: Origin, *settings: str) -> Origin:
        """Say where a value comes from: `stated`, unless a rule set changed one of its settings."""
        return stated if self._changed.isdisjoint(settings) else Origin.RULES

    @cached_property
    def _changed(self) -> frozenset[str]:
        fields = type(self).model_fields
        return frozenset(name for name in fields if getattr(self, name) != fields[name].default)


class TroopRules(Settings):
    quality_from: QualityLadder = QualityLadder.model_construct()
    quality_by: Literal["ws+bs", "bs"] = "ws+bs"
    least_quality_by_bs: Quality = Quality.GREEN
    leadership_from: LeadershipLadder = LeadershipLadder.model_construct()
    best_leadership: Literal["hq", "all"] = "hq"
    outstanding_leader: Stat = 2
    """Any unit uses the Ld of a figure that is this much above its base profile's."""
    leadership_without_ld: Annotated[int, Field(ge=1, le=3)] = 2
    armour: SaveTable = SaveTable.model_construct()
    toughness: bool = True
    tough_above: Stat = 4
    most_tough_steps: Annotated[int, Field(ge=1, le=4)] = 1
    frail_below: Stat = 3
    move: Inches = 6
    encumbered_move: Inches = 4
    motivation: Motivation = Motivation.MEDIUM
    leaders: Leaders = Leaders.HERO
    platoon_size: Annotated[int, Field(ge=2, le=20)] = 6


class WeaponRules(Settings):
    increment: Annotated[int, Field(ge=1, le=72)] = 12
    unlimited_range: Inches = 72
    rapid_fire_rate: Annotated[int, Field(ge=1, le=4)] = 1
    firepower_by: Literal["range", "shots"] = "range"
    firepower_a_shot: Annotated[float, Field(ge=0.5, le=6, multiple_of=0.5)] = 1
    close_small_arms: Inches = 11
    close_support: Inches = 12
    strength_from: StrengthLadder = StrengthLadder.model_construct()
    armour_strength_from: StrengthLadder | None = None
    """This gives a gun's die against armour, where `strength_from` should not."""
    poisoned: DieName = Die.D8
    strongly_poisoned: DieName = Die.D10
    heavy_strength: Stat = 5
    support_strength: Stat = 6
    support_rate: Stat = 3
    support_range: Inches = 24
    support_rate_strength: Stat = 5
    """From this Strength, `support_rate` shots make a support weapon at any range."""
    long_range: Inches = 30
    shots_a_die: Annotated[int, Field(ge=0, le=40)] = 3
    shots_die: DieName = Die.D8
    most_shots_dice: Annotated[int, Field(ge=0, le=6)] = 3
    rate_steps: Steps = 1
    twin_linked_steps: Steps = 1
    blast_steps: Steps = 1
    large_blast_steps: Steps = 2
    large_blast_dice: Annotated[int, Field(ge=0, le=4)] = 2
    template_steps: Steps = 2
    blast_impact_steps: Steps = -1
    piercing_ap: Stat = 0
    good_ap: Stat = 2
    poor_ap: Stat = 5
    class_from: WeaponClassLadder = WeaponClassLadder.model_construct()
    class_multiplies_impact: bool = False
    anti_armour_impact: DieName = Die.D6
    anti_armour_strength: Stat = 6
    armour_needs_strength: bool = True
    fire_control: bool = False
    fire_control_from: SkillLadder = SkillLadder.model_construct()
    crew: Annotated[int, Field(ge=1, le=6)] = 2

    def strength_die(self, strength: int) -> Die:
        return Die.D4.shift(self.strength_from.rung(strength))


class MeleeRules(Settings):
    unarmed: Annotated[float, Field(ge=0, le=12)] = 0.5
    one_weapon: Annotated[float, Field(ge=0, le=12)] = 1
    two_weapons: Annotated[float, Field(ge=0, le=12)] = 2
    extra_attack: Annotated[float, Field(ge=0, le=12)] = 1
    skilled_from: Stat = 5
    ignores_armour_ap: Stat = 3
    special_factor: Annotated[int, Field(ge=1, le=12)] = 3
    character_factor: Annotated[int, Field(ge=1, le=12)] = 2
    mech_dice_above: Stat = 3
    mech_points: Annotated[int, Field(ge=0, le=24)] = 18
    """A walker or a monster buys further dice with these, for each point above that value."""
    least_quality_from: SkillLadder = SkillLadder.model_construct()


class HullRules(Settings):
    class_from: ArmourClassLadder = ArmourClassLadder.model_construct()
    least_class: Annotated[int, Field(ge=0, le=1)] = 1
    size: Size = 3
    light_size: Size = 2
    heavy_size: Size = 4
    super_heavy_size: Size = 5
    creature_size: Size = 2
    gargantuan_size: Size = 4
    creature_armour_bonus: Stat = 4
    move: Inches = 12
    walker_move: Inches = 8
    fast_move: Inches = 18
    slow_move: Inches = 6
    flyer_move: Inches = 36
    crew_armour: DieName = Die.D6
    gun_armour: DieName = Die.D10

    def armour_class(self, value: int) -> int:
        return max(self.least_class, self.class_from.rung(value))

    def least_armour_value(self, armour_class: int) -> int:
        """Give the lowest 40K armour value of a class. Nothing is below armour 10."""
        least: list[int] = [value for _, value in self.class_from]
        return least[armour_class - 1] if armour_class else min(least[0], LIGHTEST_ARMOUR)


_ByNumber = Annotated[tuple[Stat, ...], Field(min_length=1, max_length=30)]


class EditionRules(Frozen):
    """A row gives the 2008 value for 1, 2, 3 and so on; its last entry serves all that follow."""

    ap: _ByNumber = (4, 3, 2, 1)
    """This row is for AP -1, -2 and so on."""
    strength_8th: _ByNumber = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10)
    strength_10th: _ByNumber = (1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9, 9, 10)
    toughness_8th: _ByNumber = (1, 2, 3, 4, 4, 5, 6, 7, 8)
    toughness_10th: _ByNumber = (1, 2, 3, 4, 4, 5, 5, 6, 6, 6, 7, 8, 8, 9)
    wounds: _ByNumber = (1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6, 8)
    attacks_10th: _ByNumber = (1, 1, 2, 2, 3, 3, 4)
    move: _ByNumber = (4, 4, 4, 4, 6, 6, 6, 8, 8, 8, 8, 12)
    armour_8th: _ByNumber = (10, 10, 10, 10, 10, 10, 11, 12, 14)
    """This gives a vehicle's armour value by its Toughness. With a 2+ save, 12 becomes 14."""
    armour_10th: _ByNumber = (10, 10, 10, 10, 10, 10, 10, 10, 11, 12, 13, 14)
    heavy_range: Stat = 36
    lethal_hits_skill: Stat = 1
    """This is added to the BS of troops whose guns have Lethal Hits."""
    monster_skill: Stat = 1
    """This is taken off a monster's BS from the 10th edition, which raised it."""


def look_up(row: tuple[int, ...], value: int) -> int:
    return row[min(value, len(row)) - 1] if value > 0 else 0
