"""The objectives say where each unit should go, and who has won."""

from typing import NamedTuple

from converter.analysis.balance.pieces import Piece
from converter.rules.missions import HOLDING_RANGE, WRECKING_RANGE, Goal, Mission, Orders

HOPELESS = 3
"""A side gives up at a third of its own first strength, and of the enemy's present strength."""
CROSSING = 3
"""A side has crossed the table when a third of its strength has."""
WHOLE_UNIT = 2
"""A unit adds this to its side's strength, or half of it with under half of its figures."""
_THREATENED_WITHIN = 12
# A friend who is bound for an objective makes it seem this many inches further away.
_CROWDING = {False: 40, True: 8}


class Standing(NamedTuple):
    """The side that holds more objectives is ahead, or else the one with more strength left."""

    held: int
    share_left: float


class Contest:
    """A contest keeps the score of one game."""

    def __init__(
        self,
        mission: Mission,
        orders: tuple[Orders, Orders],
        sides: tuple[list[Piece], list[Piece]],
    ) -> None:
        self.mission, self.orders, self.sides = mission, orders, sides
        self.places = [each.place for each in mission.objectives]
        """These objectives have not been wrecked."""
        self.full = self._strengths()

    @property
    def landmarks(self) -> list[complex]:
        """List the objectives or, with none, the centre of the table."""
        return self.places or [complex(*self.mission.table) / 2]

    def set_goals(self) -> None:
        """Share the objectives among those who can hold them. The others hunt the enemy."""
        for side, army in enumerate(self.sides):
            orders = self.orders[side]
            if orders.goal is Goal.CROSS:
                for piece in army:
                    piece.goal = self.edge_beside(piece.place, -orders.edge.outwards)
            elif self.places:
                self._share_out([each for each in army if each.holds and each.facts.takes_ground])

    def _share_out(self, takers: list[Piece]) -> None:
        if not takers:
            return
        # Gun teams stay back and shoot, while there are enough others to send.
        others = [each for each in takers if not each.facts.gun_team]
        takers = others if len(others) >= len(self.places) else takers
        enemies = self._present(1 - takers[0].side)
        crowding = {
            place: _CROWDING[any(abs(each.place - place) < _THREATENED_WITHIN for each in enemies)]
            for place in self.places
        }
        crowd = dict.fromkeys(self.places, 0)
        for piece in sorted(takers, key=lambda p: min(abs(p.place - each) for each in crowd)):
            piece.goal = min(crowd, key=lambda place: abs(place - piece.place) + crowd[place])
            crowd[piece.goal] += crowding[piece.goal]

    def edge_beside(self, place: complex, outwards: complex) -> complex:
        """Give the place at which a unit would leave the table, if it went that way."""
        width, depth = self.mission.table
        if outwards.real:
            return complex(width * (outwards.real > 0), place.imag)
        return complex(place.real, depth * (outwards.imag > 0))

    def wrecks(self, piece: Piece) -> bool:
        """Destroy the unit's objective, if that is its job and it stands at it."""
        place = piece.goal
        if self.orders[piece.side].goal is not Goal.WRECK or place not in self.places:
            return False
        if abs(place - piece.place) > WRECKING_RANGE or self._near(1 - piece.side, place):
            return False
        self.places.remove(place)
        self.set_goals()
        return True

    def results(self, is_last_turn: bool) -> list[bool] | None:
        """Say of each side whether it has won, if the game is over. Both or neither is a draw."""
        left = self._strengths()
        beaten = [HOPELESS * left[side] <= min(self.full[side], left[1 - side]) for side in (0, 1)]
        met = [self._has_met_goal(side, is_last_turn) for side in (0, 1)]
        if any(met):
            return met
        if any(beaten):
            return beaten[::-1]
        return [each.goal is Goal.DENY for each in self.orders] if is_last_turn else None

    def _has_met_goal(self, side: int, is_last_turn: bool) -> bool:
        orders = self.orders[side]
        match orders.goal:
            case Goal.HOLD:
                return is_last_turn and self.standing(side) > self.standing(1 - side)
            case Goal.SEIZE:
                return self._held(side) >= orders.needs
            case Goal.WRECK:
                return len(self.mission.objectives) - len(self.places) >= orders.needs
            case Goal.CROSS:
                across = sum(_strength(each) for each in self.sides[side] if each.crossed)
                return across > 0 and CROSSING * across >= self.full[side]
        return False

    def standing(self, side: int) -> Standing:
        return Standing(self._held(side), self._strengths()[side] / max(1, self.full[side]))

    def _held(self, side: int) -> int:
        return sum(
            any(each.facts.takes_ground for each in self._near(side, place))
            and not self._near(1 - side, place)
            for place in self.places
        )

    def _near(self, side: int, place: complex) -> list[Piece]:
        return [each for each in self._present(side) if abs(each.place - place) <= HOLDING_RANGE]

    def _present(self, side: int) -> list[Piece]:
        army = self.sides[side]
        return [p for p in army if p.holds and not (p.ride or p.arrives or p.facts.flies)]

    def _strengths(self) -> list[int]:
        return [
            sum(_strength(each) for each in army if each.holds or each.crossed)
            for army in self.sides
        ]


def _strength(piece: Piece) -> int:
    """Count units, since by figures a frail mob would lose a game for the side that brought it."""
    return WHOLE_UNIT if 2 * piece.figures >= piece.full_strength else WHOLE_UNIT // 2
