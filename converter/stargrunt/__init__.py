"""The mapping makes this Stargrunt model, and the engine and the writers take it."""

from converter.stargrunt.dice import NO_AP, NO_SAVE, Die, Impact, SaveBonus
from converter.stargrunt.forces import Force, Formation, Totals
from converter.stargrunt.terms import (
    Category,
    Effect,
    Fatigue,
    Kind,
    Leaders,
    Mobility,
    Motivation,
    PowerArmour,
    Quality,
)
from converter.stargrunt.units import (
    ArmourClass,
    Figure,
    Melee,
    SpecialMelee,
    Strike,
    Unit,
    Vehicle,
)
from converter.stargrunt.weapons import LARGE_BLAST, Equipment, Rule, Weapon
from converter.stargrunt.working import Origin, Traced, Working

__all__ = [
    "LARGE_BLAST",
    "NO_AP",
    "NO_SAVE",
    "ArmourClass",
    "Category",
    "Die",
    "Effect",
    "Equipment",
    "Fatigue",
    "Figure",
    "Force",
    "Formation",
    "Impact",
    "Kind",
    "Leaders",
    "Melee",
    "Mobility",
    "Motivation",
    "Origin",
    "PowerArmour",
    "Quality",
    "Rule",
    "SaveBonus",
    "SpecialMelee",
    "Strike",
    "Totals",
    "Traced",
    "Unit",
    "Vehicle",
    "Weapon",
    "Working",
]
