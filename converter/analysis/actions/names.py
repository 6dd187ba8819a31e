"""A player can ask about these actions and events. The command line imports this at start-up."""

from enum import StrEnum


class Action(StrEnum):
    FIRE = "fire"
    CLOSE_COMBAT = "close-combat"
    CONFIDENCE = "confidence"
    REACTION = "reaction"
    PANIC = "panic"
    END_PANIC = "end-panic"
    REMOVE_SUPPRESSION = "remove-suppression"
    GO_IN_POSITION = "go-in-position"
    COMMUNICATE = "communicate"
    TRANSFER = "transfer"
    RALLY = "rally"
    NEW_LEADER = "new-leader"
    PSYCHIC = "psychic"
    TREATMENT = "treatment"
    BAIL_OUT = "bail-out"
    REPAIR = "repair"
    AIRCRAFT = "aircraft"
    AIR_DEFENCE = "air-defence"
    DROP = "drop"
    SPOT = "spot"
    ACCIDENT = "accident"
    BURNING = "burning"


class Event(StrEnum):
    """Besides casualties, these call for a confidence test or a panic test."""

    FIRST_SUPPRESSION = "first-suppression"
    LEADER_LOST = "leader-lost"
    BOMBARDED = "bombarded"
    ABANDONING = "abandoning"
    PINNED = "pinned"
    ENEMY_SIGHTED = "enemy-sighted"
    ARMOUR_SIGHTED = "armour-sighted"
    FIRED_ON = "fired-on"
    TERROR = "terror"
