"""A unit decides what to do with its activation. Both sides have the same few habits."""

from collections.abc import Container
from math import prod

from converter.analysis.balance.arrival import arrive
from converter.analysis.balance.battlefield import Aim, Tabletop, keeps_away
from converter.analysis.balance.pieces import Piece
from converter.engine.aircraft import returns_from_loiter
from converter.engine.chance import Chance
from converter.engine.command import Contact, rally, rally_checks, transfer, transfer_check
from converter.engine.crew import fire_actions, most_moves, repairs
from converter.engine.morale import Confidence, passes
from converter.engine.ranges import Cover
from converter.engine.turn import Condition, Order, forbidden, reaction_for
from converter.rules.missions import HOLDING_RANGE, WRECKING_RANGE, Goal
from converter.stargrunt import Die

_GOOD_SHOT = Die.D8
"""A unit closes in while its target rolls a bigger range die than this, or is suppressed."""
_UNLOAD_WITHIN = 18
_CLEARS_WITHIN = 9
"""Assault troops that have an objective charge only an enemy within this many inches of it."""


class Activation:
    def __init__(self, table: Tabletop, piece: Piece) -> None:
        self.table, self.piece = table, piece
        self.chance, self.rules = table.chance, table.rules
        self.fired: list[str] = []
        self.moved = False
        self.failed: set[Order] = set()
        self.commanded: list[Piece] = []
        self.idle = False

    def play(self) -> None:
        piece = self.piece
        if piece.arrives:
            if not piece.ride:
                arrive(self.table, piece)
            return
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
        piece.idle = self.idle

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
        fresh = left == self.rules.command.actions
        enemies = table.enemies(piece)
        enemies = [each for each in enemies if each.holds] or enemies
        gaps = [(each.facts.flies, abs(each.place - piece.place)) for each in enemies]
        nearest = enemies[gaps.index(min(gaps))] if enemies else None
        if piece.ride:
            return self._ride(piece.ride, nearest, left)
        if fresh and piece.holds and table.contest.wrecks(piece):
            return left
        aim = table.best_aim(piece, self.fired, self.moved) if self._may(Order.FIRE) else None
        to_charge = (
            self._charge_target(enemies, aim)
            if nearest and (piece.facts.assault or self._in_reach(nearest))
            else None
        )
        if to_charge and fresh and self._in_reach(to_charge):
            return left if table.charge(piece, to_charge) else 1
        if piece.subordinates and self._has_time_to_command(fresh) and self._commands(aim):
            return 1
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

    def _fight(
        self, aim: Aim | None, to_charge: Piece | None, nearest: Piece | None, left: int
    ) -> int:
        piece = self.piece
        if to_charge and not self._in_reach(to_charge) and self._advances(to_charge):
            return 1
        heading = self._heading(aim, nearest)
        late = heading is not None and self.table.is_late(piece)
        wants = late or aim is None or (_is_far(aim) and not aim.gun.set_up)
        # One action is kept for a shot, if there is one and the unit need not run.
        can_spare = aim is None or (left > 1 and not self.fired) or (late and self._crossing)
        if heading is not None and wants and can_spare and self._advances(heading):
            return 1
        if aim:
            settled = piece.in_position and not piece.untreated
            rapid = left > 1 and settled and self._one_rapid_salvo(aim)
            self.table.fire(piece, aim, self.fired, rapid)
            return 1 + rapid
        self.idle = not (self.fired or self.moved)
        if piece.untreated:
            piece.reorganise(self.chance)
        elif not (piece.in_position or to_charge) and Order.GO_IN_POSITION not in self.failed:
            piece.in_position = self._tries(Order.GO_IN_POSITION)
        return 1

    @property
    def _crossing(self) -> bool:
        return self.table.contest.orders[self.piece.side].goal is Goal.CROSS

    def _heading(self, aim: Aim | None, nearest: Piece | None) -> complex | Piece | None:
        """Give its objective until it is there. With none, it makes for the enemy."""
        piece = self.piece
        goal = self.table.goal_of(piece)
        if goal is None or (piece.facts.flies and not (piece.passengers or self._crossing)):
            return aim.target if aim else nearest
        is_there = abs(goal - piece.place) <= WRECKING_RANGE and not self._crossing
        return None if is_there else goal

    def _one_rapid_salvo(self, aim: Aim) -> bool:
        """Say whether the second action has no better use than rapid fire."""
        salvo = aim.gun.salvo
        if salvo.rapid_dice == salvo.dice:
            return False
        return self.table.best_aim(self.piece, aim.gun.names, self.moved) is None

    def _drive(
        self, aim: Aim | None, to_charge: Piece | None, nearest: Piece | None, left: int
    ) -> int:
        """Make a vehicle's or a mech's moves and shots, all at once."""
        piece, table, vehicle = self.piece, self.table, self.piece.unit.vehicle
        assert vehicle is not None
        heading, most = to_charge or self._heading(aim, nearest), most_moves(vehicle, self.rules)
        hunts = False
        if piece.facts.flies:
            wanted = 1
        elif to_charge or self._crossing or (piece.passengers and self._drives_on(piece, nearest)):
            wanted = most
        elif aim is None:
            wanted = most * (piece.facts.armed and not piece.systems_out)
            hunts = not table.is_late(piece)
        else:
            wanted = min(_is_far(aim) or table.is_late(piece), most)
        moves = 0
        while heading is not None and moves < min(wanted, left + vehicle.driver):
            if not self._advances(heading):
                break
            moves += 1
            if hunts and table.best_aim(piece, self.fired):
                break
        if piece.crossed:
            return left
        spent = self.rules.command.actions - left
        for _ in range(
            fire_actions(vehicle, piece.facts.mounts + spent, moves, self.rules) - spent
        ):
            if moves or self.fired:
                aim = table.best_aim(piece, self.fired) if self._may(Order.FIRE) else None
            if aim is None:
                break
            table.fire(piece, aim, self.fired)
        self.idle = not (self.fired or moves)
        return left

    def _drives_on(self, transport: Piece, nearest: Piece | None) -> bool:
        """Say whether passengers have further to ride."""
        goal = self.table.goal_of(transport)
        if self._crossing:
            return True
        if goal is not None and abs(goal - transport.place) <= HOLDING_RANGE:
            return False
        return nearest is None or self._gap(nearest) > max(_UNLOAD_WITHIN, keeps_away(transport))

    def _ride(self, transport: Piece, nearest: Piece | None, left: int) -> int:
        if transport.loitering:
            return left
        rolling = transport.in_play and not transport.immobilised
        quicker = transport.unit.move > self.piece.unit.laden_move
        willing = transport.confidence < Confidence.SHAKEN
        if rolling and quicker and willing and self._drives_on(transport, nearest):
            return left
        self.table.dismount(self.piece, nearest)
        self.moved = True
        return 1

    def _has_time_to_command(self, fresh: bool) -> bool:
        """A commander that is short of its objective makes one move first, or two if it is late."""
        piece = self.piece
        if piece.systems_out:
            return False
        if piece.goal is None or abs(piece.goal - piece.place) <= HOLDING_RANGE:
            return True
        return not (fresh or self.table.is_late(piece))

    def _commands(self, aim: Aim | None) -> bool:
        """Rally a subordinate or give it another activation, if that beats its own fire."""
        piece, rules = self.piece, self.rules.command
        own_fire = piece.rating.attack if aim else 0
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
        if piece.goal is not None and self.table.turn >= self.table.contest.mission.turns - 1:
            enemies = [each for each in enemies if abs(each.place - piece.goal) <= HOLDING_RANGE]
        if not piece.facts.assault:
            enemies = [each for each in enemies if self._easy(each, aim) and self._in_reach(each)]
        else:
            enemies = [each for each in enemies if self._worth_assaulting(each)]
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

    def _worth_assaulting(self, enemy: Piece) -> bool:
        """Say whether assault troops will go for it. With no objective, they go any distance."""
        piece = self.piece
        if not enemy.suppression and enemy.rating.melee > piece.rating.melee:
            return False
        if piece.goal is None:
            return True
        in_the_way = self._crossing or abs(enemy.place - piece.goal) <= _CLEARS_WITHIN
        return in_the_way and self._in_reach(enemy)

    def _in_reach(self, enemy: Piece) -> bool:
        """Say whether the two moves of a charge are more likely than not to get there."""
        return 2 * self._gap(enemy) <= self.piece.facts.longest_charge

    def _advances(self, heading: complex | Piece) -> bool:
        """Try to advance, and say whether an action was spent on the attempt."""
        if Order.ADVANCE in self.failed or self.piece.immobilised or not self._may(Order.ADVANCE):
            return False
        if not self.piece.unit.move:
            return False
        if self._tries(Order.ADVANCE):
            if isinstance(heading, Piece):
                self.table.close_in(self.piece, heading)
            else:
                self.table.advance(self.piece, heading)
            self.moved = True
        return True

    def _may(self, order: Order) -> bool:
        piece = self.piece
        if piece.systems_out and order is Order.FIRE:
            return False
        untroubled = not (piece.suppression or piece.confidence or piece.panicked)
        return untroubled or forbidden(order, self._condition()) is None

    def _tries(self, order: Order) -> bool:
        piece = self.piece
        check = reaction_for(order, piece.nerve, self._condition(), self.rules)
        if check is None or passes(self.chance, check):
            return True
        self.failed.add(order)
        return False

    def _condition(self) -> Condition:
        return self.piece.condition(self.piece.cover is not Cover.OPEN)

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
) -> tuple[Piece, Contact] | None:
    """Find the subordinate whose rally or extra activation is likely to add the most fire."""
    if commander.confidence >= Confidence.BROKEN:
        return None
    in_sight = bool(chance.pick((1, 1)))
    best = None
    for other, skipped in commander.subordinates:
        rallying = needs_rally(other)
        gain = other.rating.attack * (_RALLY_WORTH if rallying else 1)
        absent = other.ride or other.arrives or not other.in_play
        if gain <= at_least or absent or other in commanded or (other.idle and not rallying):
            continue
        link = Contact(commander.nerve, other.nerve, in_sight=in_sight, levels_skipped=skipped)
        known = commander.facts.likelihoods
        if (link, rallying) not in known:
            rules = commander.rules.command
            checks = rally_checks(link, rules) if rallying else (transfer_check(link, rules),)
            known[link, rallying] = prod(check.likelihood for check in checks if check)
        if (gain := gain * known[link, rallying]) > at_least:
            best, at_least = (other, link), gain
    return best
