"""A vehicle's crew has its actions, loads passengers, bails out and makes repairs."""

from typing import NamedTuple

from converter.common.names import counted
from converter.engine.chance import Chance
from converter.engine.morale import Nerve, confidence_test
from converter.rules.game import GameRules, VehicleRules
from converter.stargrunt import Category, Die, Mobility, Unit, Vehicle


def most_moves(vehicle: Vehicle, rules: GameRules) -> int:
    if vehicle.mobility is Mobility.NONE:
        return 0
    return min(rules.vehicles.most_moves, rules.command.actions + vehicle.driver)


def fire_actions(vehicle: Vehicle, weapons: int, moves: int, rules: GameRules) -> int:
    """Count the weapons that can fire in an activation with that many moves, each only once."""
    commander = rules.command.actions - max(0, moves - vehicle.driver)
    return min(weapons, commander + vehicle.gunners)


def crew_line(unit: Unit, rules: GameRules) -> str:
    """Say what one activation allows, as in `2 moves and 1 shot, or 1 move and 2 shots`."""
    if unit.vehicle is None:
        return counted(rules.command.actions, "action")
    guns = (w for w in unit.all_weapons if w.category is not Category.MELEE and not w.thrown)
    mounts = {each.name: each.count for each in guns}
    plans: dict[int, int] = {}
    for moves in range(most_moves(unit.vehicle, rules), -1, -1):
        plans.setdefault(fire_actions(unit.vehicle, sum(mounts.values()), moves, rules), moves)
    choices = (
        " and ".join(
            counted(count, noun) for count, noun in ((moves, "move"), (fired, "shot")) if count
        )
        for fired, moves in plans.items()
    )
    return ", or ".join(choices) or "it neither moves nor fires"


def loading_reach(passengers: Unit, rules: VehicleRules) -> int:
    """Return the inches from a transport within which troops can board it or be set down."""
    return passengers.laden_move if rules.load_by_move else rules.loading_reach


class Exit(NamedTuple):
    """Those aboard a wreck pay this to leave it."""

    actions: int
    suppressed: bool

    def __str__(self) -> str:
        cost = "as an action" if self.actions else "at once, for free"
        return f"{cost}, and are suppressed" if self.suppressed else cost


def leaving_a_wreck(rules: VehicleRules) -> Exit:
    return Exit(0, suppressed=True) if rules.free_bail_out else Exit(1, suppressed=False)


def bails_out(chance: Chance, nerve: Nerve, rules: VehicleRules) -> bool:
    """Test the crew of an immobilised vehicle, and say whether it leaves."""
    leaves = chance.step(confidence_test, nerve, rules.bail_out_threat) > 0
    chance.say("The crew bails out." if leaves else "The crew stays aboard.")
    return leaves


def repairs(chance: Chance, rules: VehicleRules) -> bool:
    """Spend an action, once an activation, to bring back systems that are out."""
    roll = chance.roll(Die.D6)
    mended = roll in rules.repair
    chance.say("The d6 rolls {}: its systems are {}.", roll, "back" if mended else "still out")
    return mended
