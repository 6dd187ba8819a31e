"""Every table and threshold of the game is here, as the `[game]` table of a rules file."""

from typing import Annotated, Literal

from pydantic import Field

from converter.common.frozen import Frozen
from converter.rules.values import DieName
from converter.stargrunt import Die

Steps = Annotated[int, Field(ge=0, le=4)]
Number = Annotated[int, Field(ge=0, le=24)]
Positive = Annotated[int, Field(ge=1, le=24)]
Multiplier = Annotated[int, Field(ge=1, le=4)]
Faces = tuple[Annotated[int, Field(ge=1, le=12)], ...]
"""These rolls give a result."""
Threat = Number | Literal["none"]
"""With `none`, no test is taken."""
Threats = tuple[Threat, Threat, Threat]
"""These are for low, medium and high motivation."""
Modifiers = tuple[Number, Number, Number]
"""These are for low, medium and high motivation."""
Costs = Annotated[tuple[Literal[1, 2, 3, "x"], ...], Field(min_length=10, max_length=10)]
"""With `x`, the ground cannot be crossed."""
Shocks = tuple[Literal["enemy-sighted", "armour-sighted", "fired-on", "terror"], ...]


class FireRules(Frozen):
    soft_cover: Steps = 1
    hard_cover: Steps = 2
    in_position: Steps = 1
    lone_figure: Steps = 1
    stealth: Steps = 1
    stealth_needs_cover: bool = True
    rapid_fire: Steps = 1
    cover_shifts_armour: bool = True
    past_d12: Literal["no-shot", "capped"] = "no-shot"
    """This is what shifts do to a range die that is already d12."""
    divide_hits_by: Literal["range-die", "quality-die"] = "range-die"
    double_kills: bool = False
    """Impact of exactly double the armour roll kills too."""
    band: Positive | Literal["quality"] = "quality"
    """A band of small arms and support weapons is this many inches."""
    heavy_band: Positive = 12
    long_bands: Positive = 2
    weapon_ranges: bool = False
    """No weapon fires beyond its range in 40K."""
    long_range: Steps = 1
    """A weapon with that effect fires as if its troops were this much better."""
    armour_piercing: Annotated[int, Field(ge=0, le=6)] = 4
    """This AP or better pierces a save of its own number or worse."""
    save_multiplier: Multiplier = 1
    """This multiplies the armour roll of a figure whose 40K save the fire's AP does not pierce."""
    best_save_multiplier: Multiplier = 1
    """This does the same for a save of 2+."""

    @property
    def has_saves(self) -> bool:
        return max(self.save_multiplier, self.best_save_multiplier) > 1


class TreatmentRules(Frozen):
    """A d6 is rolled. Each number is the highest roll for its result; above them all is fit."""

    dead: Number = 2
    stable: Number = 5
    power_armour_dead: Number = 1
    power_armour_stable: Number = 4
    power_armour_wrecked: Number = 5
    medic: Number = 1
    hardy: Number = 1


class VehicleRules(Frozen):
    armour_die: DieName = Die.D12
    unarmoured_die: DieName = Die.D6
    open_topped: Steps = 0
    """The armour die is this many steps down."""
    major_hit: Positive = 2
    melta: Positive = 2
    lance_class: Positive = 2
    small_arms_class: Number = 1
    """This is the best armour class that small arms can harm."""
    suspension_hit: Faces = (1, 2)
    systems_hit: Faces = (6,)
    tracked_suspension: DieName = Die.D10
    wheeled_suspension: DieName = Die.D10
    hover_suspension: DieName = Die.D8
    casualty_dies: Faces = (1, 2, 3)
    small_arms_kill: Faces = (1,)
    small_arms_wound: Faces = (2,)
    cover_shifts_armour: bool = False
    """Cover is an open shift on a vehicle's armour, as it is on a figure's."""
    repair: Faces = (5, 6)
    bail_out_threat: Number = 3
    free_bail_out: bool = False
    """Those aboard a wreck leave it at once, suppressed."""
    most_moves: Positive = 2
    loading_reach: Positive = 6
    load_by_move: bool = False
    aircraft_threat: Modifiers = (2, 2, 2)
    aircraft_lose_levels: bool = False


class CloseCombatRules(Frozen):
    charge_threat: tuple[Number, Number, Number] = (0, 1, 3)
    """These are for confident, steady and shaken troops. Others cannot charge."""
    least_threat: Number = 1
    least_retreat: Number = 6
    suppressed_fire: bool = True
    """Suppressed infantry may fire at a charge, after a reaction test."""
    power_armour_weight: Positive = 2
    mech_weight: Positive = 4
    terror: Positive = 2
    cover: Steps = 1
    steps_lost: tuple[Steps, Steps, Steps] = (1, 2, 3)
    """Shaken, broken and routed troops lose this many steps of quality."""
    furious_charge: Steps = 1
    vehicle_guard: DieName = Die.D6
    """A vehicle that cannot fight rolls this against its attacker's dice."""
    pressed_threat: Number = 1
    casualty_threat: Number = 1
    most_rounds: Positive = 6
    """After these, the attacker breaks off."""


class MoraleRules(Frozen):
    first_suppression: Threats = (2, 1, "none")
    casualties: Threats = (2, 1, "none")
    heavy_casualties: Threats = (4, 3, 1)
    leader_lost: Threats = (4, 3, 2)
    bombarded: Modifiers = (2, 1, 0)
    each_untreated: Modifiers = (1, 0, 0)
    abandoning: Modifiers = (3, 2, 1)
    pinning: Number = 1
    half_strength_is_heavy: bool = False
    abandoning_test: Threats = ("none", "none", "none")
    bombarded_test: Threats = ("none", "none", "none")
    shaken_advance: Number = 2
    position_in_cover: Number = 0
    position_in_open: Number = 2
    psychic_threat: Number = 0
    panic_threat: Number = 0
    militia_panic: Shocks = ("enemy-sighted", "armour-sighted", "fired-on", "terror")
    green_panic: Shocks = ("armour-sighted", "fired-on", "terror")
    regular_panic: Shocks = ("terror",)
    most_suppression: Annotated[int, Field(ge=1, le=6)] = 3


class CommandRules(Frozen):
    actions: Annotated[int, Field(ge=2, le=4)] = 2
    combat_move: Positive = 2
    """This is what a roll of the move die is multiplied by."""
    radius: Number = 6
    """Within it, a communication needs no roll."""
    skipped_level: Steps = 1
    fighting_commander: Steps = 1
    distant_rally: Steps = 0
    transfer_needs_sight: bool = False
    out_of_sight: Number = 1
    """This is taken off the roll for a distant transfer, where sight matters."""
    worse_leader: Faces = (1, 2)
    better_leader: Faces = (6,)


class AccidentRules(Frozen):
    """A d10 is read against the lowest rolls for a leak, a fire and an explosion."""

    enabled: bool = False
    minor: tuple[Positive, Positive, Positive] = (6, 7, 10)
    major: tuple[Positive, Positive, Positive] = (4, 5, 9)
    deliberate: Number = 1
    leak_drift: DieName = Die.D6
    leak_impact: DieName = Die.D8
    fire_radius: Positive = 3
    fire_impact: DieName = Die.D4
    fire_goes_out: Faces = (1,)
    fire_explodes: Faces = (10,)
    fire_spreads: Faces = (6,)
    explosion_radius: Positive = 4
    explosion_impact: DieName = Die.D8


class ArtilleryRules(Frozen):
    least_range: Annotated[int, Field(ge=0, le=60)] = 24
    """Up to this many inches, a barrage weapon fires only directly."""
    radius: tuple[Positive, Positive, Positive, Positive] = (3, 4, 6, 10)
    """These are the bursts of 40K's blast markers of 3, 5, 7 and 10 inches."""
    call_die: DieName = Die.D8
    call_threat: Number = 2
    stray: DieName = Die.D8
    spread: DieName = Die.D6
    spacing: Positive = 3
    """Odds take a squad's figures to stand this many inches apart, centre to centre."""


class AircraftRules(Frozen):
    ecm: DieName = Die.D6
    not_anti_air: Steps = 1
    hovering: Steps = 1
    air_defence: DieName = Die.D6
    entry_threat: Number = 2
    least_move: Positive = 24
    crash_destroys: Faces = (1,)
    crash_hurts: Faces = (2, 3)


class DropRules(Frozen):
    threat: Number = 2
    stray: DieName = Die.D12
    scatter: DieName = Die.D10
    lost_in_bad: tuple[Number, Number] = (2, 5)
    """These are the highest quality rolls that lose a figure and a vehicle."""
    lost_in_urban: tuple[Number, Number] = (4, 12)
    power_armour_drowns: Number = 3


class HidingRules(Frozen):
    sensors: DieName = Die.D6
    band: Positive = 12


class TerrainRules(Frozen):
    """Each row gives the inches spent on an inch of open ground, scrub, rough ground, crops, a
    slope, swamp, a stream, open water, light woods and dense woods."""

    foot: Costs = (1, 1, 2, 2, 1, 2, 3, "x", 2, 2)
    power_armour: Costs = (1, 1, 1, 1, 1, 2, 3, 3, 2, 2)
    wheeled: Costs = (1, 2, 3, 2, 2, 3, 3, "x", "x", "x")
    tracked: Costs = (1, 1, 2, 2, 2, "x", 3, "x", 3, "x")
    hover: Costs = (1, 2, 3, 2, 2, 1, 3, 1, "x", "x")
    grav: Costs = (1, 1, 2, 1, 2, 1, 1, 1, "x", "x")
    walker: Costs = (1, 1, 2, 2, 1, 3, 3, 3, 3, "x")


class StandardTarget(Frozen):
    """This is what the odds on a card are against, in the open."""

    figures: Annotated[int, Field(ge=2, le=30)] = 8
    armour: DieName = Die.D6


class GameRules(Frozen):
    firepower_rounding: Literal["up", "nearest"] = "up"
    firepower_dice: Annotated[int, Field(ge=1, le=6)] = 1
    """A squad's small arms, or one gun, roll this many dice at most. Each 12 points fill one."""
    largest_squad: Annotated[int, Field(ge=1)] = 15
    """More figures than this are reported as hard to handle."""
    fire: FireRules = FireRules.model_construct()
    treatment: TreatmentRules = TreatmentRules.model_construct()
    vehicles: VehicleRules = VehicleRules.model_construct()
    close_combat: CloseCombatRules = CloseCombatRules.model_construct()
    morale: MoraleRules = MoraleRules.model_construct()
    command: CommandRules = CommandRules.model_construct()
    accidents: AccidentRules = AccidentRules.model_construct()
    artillery: ArtilleryRules = ArtilleryRules.model_construct()
    aircraft: AircraftRules = AircraftRules.model_construct()
    drops: DropRules = DropRules.model_construct()
    hiding: HidingRules = HidingRules.model_construct()
    terrain: TerrainRules = TerrainRules.model_construct()
    standard_target: StandardTarget = StandardTarget.model_construct()

    def firepower_die(self, firepower: float) -> Die | None:
        """Give the die for a squad's summed small arms. With none, it rolls none."""
        if firepower <= 0:
            return None
        return (
            Die.at_least(firepower) if self.firepower_rounding == "up" else Die.nearest(firepower)
        )

    def further_firepower_dice(self, firepower: float) -> tuple[Die, ...]:
        """Give what the points above 12 buy, where firepower may be several dice."""
        left = (firepower - Die.D12 * filled for filled in range(1, self.firepower_dice))
        return tuple(filter(None, map(self.firepower_die, left)))

    def melee_dice(self, value: float) -> tuple[Die, ...]:
        """Give the dice for summed melee values.

        Points above 12 buy further dice in whole sizes.
        """
        if value <= 0:
            return ()
        dice = [Die.nearest(value)]
        left = value - Die.D12
        while left >= Die.D4:
            dice.append(max(die for die in Die if die <= left))
            left -= dice[-1]
        return tuple(dice)
