"""A unit decides what to do with its activation. Both sides have the same few habits."""

from collections.abc import Container
from math import prod

from converter.analysis.balance.battlefield import Aim, Tabletop, keeps_away
from converter.analysis.balance.pieces import Piece
from converter.engine.aircraft import returns_from_loiter
from converter.engine.chance import Chance
from converter.engine.command import Link, rally, rally_checks, transfer, transfer_check
from converter.engine.crew import fire_actions, most_moves, repairs
from converter.engine.morale import Confidence, passes
from converter.engine.turn import Order, forbidden, reaction_for
from converter.stargrunt import Die

_GOOD_SHOT = Die.D8
"""A unit closes in while its target rolls a bigger range die than this, or is suppressed."""
_UNLOAD_WITHIN = 18


class Activation:
    def __init__(self, table: Tabletop, piece: Piece) -> None:
        self.table, self.piece = table, piece
        self.chance, self.rules = table.chance, table.rules
        self.fired: list[str] = []
        self.moved = False
        self.failed: set[Order] = set()
        self.commanded: list[Piece] = []

    def play(self) -> None:
        piece = self.piece
        if piece.loitering:
            piece.loitering = not returns_from_loiter(self.chance, piece.nerve)
            return
        left = self.rules.command.actions
        if piece.systems_out:
            piece.systems_out = not repairs(self.chance, self.rules.vehicles)
            left -= 1
        while left > 0 and piece.in_play:
            left -= self._recover() or self._act(left)
        piece.fired_on = False

    def _recover(self) -> int:
        """Deal with panic, suppression or rout, and say how many actions that took."""
        piece = self.piece
        if piece.panicked:
            return piece.try_to_end_panic(self.chance)
        if piece.suppression and not piece.facts.size:
            piece.suppression -= self._tries(Order.REMOVE_SUPPRESSION)
            return 1
        if piece.confidence is Confidence.ROUTED and not piece.ride:
            self.table.flee(piece)
            return 1
        return 0

    def _act(self, left: int) -> int:
        """Do the most pressing thing, and say how many actions it took."""
        piece, table = self.piece, self.table
        if piece.subordinates and not piece.systems_out and self._commands():
            return 1
        enemies = table.enemies(piece)
        if not enemies:
            return left
        gaps = [(each.facts.flies, abs(each.place - piece.place)) for each in enemies]
        nearest = enemies[gaps.index(min(gaps))]
        if piece.ride:
            return self._ride(piece.ride, nearest, left)
        aim = table.best_aim(piece, self.fired, self.moved) if self._may(Order.FIRE) else None
        to_charge = (
            self._charge_target(enemies, aim)
            if piece.facts.assault or self._in_reach(nearest)
            else None
        )
        fresh = left == self.rules.command.actions
        if to_charge and fresh and self._in_reach(to_charge):
            return left if table.charge(piece, to_charge) else 1
        if fresh and piece.facts.artillery and self._bombards(aim):
            return left
        if piece.facts.size:
            return self._drive(aim, to_charge, nearest, left)
        return self._fight(aim, to_charge, nearest, left)

    def _bombards(self, aim: Aim | None) -> bool:
        """Fire indirectly, if that is worth more than its best direct shot."""
        if not self._may(Order.FIRE):
            return False
        found = self.table.best_barrage(self.piece, aim.value if aim else 0)
        if found:
            self.table.strike(self.piece, *found)
        return found is not None

    def _fight(self, aim: Aim | None, to_charge: Piece | None, nearest: Piece, left: int) -> int:
        piece = self.piece
        if to_charge and not self._in_reach(to_charge) and self._advances(to_charge):
            return 1
        far = aim is None or _is_far(aim)
        # One action is kept for a shot, if there is one.
        to_close = far and not self.fired and (left > 1 or aim is None)
        if to_close and self._advances(aim.target if aim else nearest):
            return 1
        if aim:
            settled = piece.in_position and not piece.untreated
            rapid = left > 1 and settled and self._one_rapid_salvo(aim)
            self.table.fire(piece, aim, self.fired, rapid)
            return 1 + rapid
        if piece.untreated:
            piece.reorganise(self.chance)
        elif not (piece.in_position or to_charge) and Order.GO_IN_POSITION not in self.failed:
            piece.in_position = self._tries(Order.GO_IN_POSITION)
        return 1

    def _one_rapid_salvo(self, aim: Aim) -> bool:
        """Say whether the second action has no better use than rapid fire."""
        salvo = aim.gun.salvo
        if salvo.rapid_dice == salvo.dice:
            return False
        return self.table.best_aim(self.piece, aim.gun.names, self.moved) is None

    def _drive(self, aim: Aim | None, to_charge: Piece | None, nearest: Piece, left: int) -> int:
        """Make a vehicle's or a mech's moves and shots, all at once."""
        piece, table, vehicle = self.piece, self.table, self.piece.unit.vehicle
        assert vehicle is not None
        if piece.facts.flies:
            wanted = 1
        elif to_charge or (piece.passengers and self._gap(nearest) > _UNLOAD_WITHIN):
            wanted = most_moves(vehicle, self.rules)
        elif aim is None:
            wanted = most_moves(vehicle, self.rules) * (piece.facts.armed and not piece.systems_out)
        else:
            wanted = min(_is_far(aim), most_moves(vehicle, self.rules))
        goal = to_charge or (aim.target if aim else nearest)
        moves = sum(self._advances(goal) for _ in range(min(wanted, left + vehicle.driver)))
        spent = self.rules.command.actions - left
        for _ in range(
            fire_actions(vehicle, piece.facts.mounts + spent, moves, self.rules) - spent
        ):
            if moves or self.fired:
                aim = table.best_aim(piece, self.fired) if self._may(Order.FIRE) else None
            if aim is None:
                break
            table.fire(piece, aim, self.fired)
        return left

    def _ride(self, transport: Piece, nearest: Piece, left: int) -> int:
        if transport.loitering:
            return left
        rolling = transport.in_play and transport.unit.move and not transport.immobilised
        willing = transport.confidence < Confidence.SHAKEN
        if rolling and willing and self._gap(nearest) > max(_UNLOAD_WITHIN, keeps_away(transport)):
            return left
        self.table.dismount(self.piece, nearest)
        self.moved = True
        return 1

    def _commands(self) -> bool:
        """Rally a subordinate or give it another activation, if that beats its own fire."""
        piece, rules = self.piece, self.rules.command
        own_fire = 0 if self.fired or self.moved else piece.rating.attack
        chosen = best_order(self.chance, piece, self.commanded, own_fire)
        if chosen is None:
            return False
        other, link = chosen
        self.commanded.append(other)
        if needs_rally(other):
            other.confidence = rally(self.chance, link, other.confidence, other.unit.fatigue, rules)
        elif transfer(self.chance, link, rules):
            Activation(self.table, other).play()
        return True

    def _charge_target(self, enemies: list[Piece], aim: Aim | None) -> Piece | None:
        """Pick the enemy that it means to charge, if any."""
        piece, melee = self.piece, self.piece.unit.melee
        if melee is None or not piece.facts.longest_charge or piece.immobilised:
            return None
        if not piece.facts.assault:
            enemies = [each for each in enemies if self._easy(each, aim) and self._in_reach(each)]
        if not enemies or not self._may(Order.CHARGE):
            return None
        open_to = [
            each
            for each in enemies
            if not each.unit.vehicle or (melee.against_vehicles and not each.facts.flies)
        ]
        return min(open_to, key=self._gap, default=None)

    def _easy(self, enemy: Piece, aim: Aim | None) -> bool:
        """Say whether troops who would rather shoot will charge it."""
        if aim is None:
            return True
        weaker = enemy.rating.strength <= self.piece.rating.strength and not enemy.facts.assault
        return weaker and enemy.suppression > 0

    def _in_reach(self, enemy: Piece) -> bool:
        """Say whether the two moves of a charge are more likely than not to get there."""
        return 2 * self._gap(enemy) <= self.piece.facts.longest_charge

    def _advances(self, towards: Piece) -> bool:
        """Try to advance, and say whether an action was spent on the attempt."""
        if Order.ADVANCE in self.failed or self.piece.immobilised or not self._may(Order.ADVANCE):
            return False
        if not self.piece.unit.move:
            return False
        if self._tries(Order.ADVANCE):
            self.table.advance(self.piece, towards)
            self.moved = True
        return True

    def _may(self, order: Order) -> bool:
        piece = self.piece
        if piece.systems_out and order is Order.FIRE:
            return False
        untroubled = not (piece.suppression or piece.confidence or piece.panicked)
        return untroubled or forbidden(order, piece.condition(self.table.in_cover)) is None

    def _tries(self, order: Order) -> bool:
        piece = self.piece
        check = reaction_for(order, piece.nerve, piece.condition(self.table.in_cover), self.rules)
        if check is None or passes(self.chance, check):
            return True
        self.failed.add(order)
        return False

    def _gap(self, other: Piece) -> float:
        return abs(other.place - self.piece.place)


def _is_far(aim: Aim) -> bool:
    band = aim.shot.band
    return band.number > 1 and (band.die > _GOOD_SHOT or aim.target.suppression > 0)


_RALLY_WORTH = 3
"""A rally is worth this many activations."""


def needs_rally(piece: Piece) -> bool:
    if piece.confidence < Confidence.SHAKEN:
        return False
    return piece.confidence > Confidence.best_for(piece.unit.fatigue)


def best_order(
    chance: Chance, commander: Piece, commanded: Container[Piece], at_least: float
) -> tuple[Piece, Link] | None:
    """Find the subordinate whose rally or extra activation is likely to add the most fire."""
    if commander.confidence >= Confidence.BROKEN:
        return None
    in_sight = bool(chance.pick((1, 1)))
    best = None
    for other, skipped in commander.subordinates:
        rallying = needs_rally(other)
        gain = other.rating.attack * (_RALLY_WORTH if rallying else 1)
        if gain <= at_least or not other.in_play or other.ride or other in commanded:
            continue
        link = Link(commander.nerve, other.nerve, in_sight=in_sight, levels_skipped=skipped)
        known = commander.facts.likelihoods
        if (link, rallying) not in known:
            rules = commander.rules.command
            checks = rally_checks(link, rules) if rallying else (transfer_check(link, rules),)
            known[link, rallying] = prod(check.likelihood for check in checks if check)
        if (gain := gain * known[link, rallying]) > at_least:
            best, at_least = (other, link), gain
    return best
