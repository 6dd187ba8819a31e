"""The games are played on a strip of ground, where moves, shots and charges change the pieces."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from converter.analysis.balance.pieces import Gun, Piece, value_of
from converter.engine.aiming import Shot
from converter.engine.artillery import Barrage
from converter.engine.assault import NoFight, assault, retreat
from converter.engine.chance import Chance
from converter.engine.close_combat import Ending
from converter.engine.crew import leaving_a_wreck, loading_reach
from converter.engine.ranges import Cover
from converter.engine.under_fire import Attack, take_fire
from converter.rules.game import GameRules

BACK_EDGE = 12
"""A routed unit leaves the table this many inches behind its start line."""

LEFT_OUT = (
    "terrain, flanks, hidden units and objectives: everyone sees everyone, and hits front armour",
    "good play: both sides follow the same few fixed habits",
    "special rules that change no number, and psychic powers that are not weapons",
    "drops, reserves, smoke, air defences and industrial accidents; aircraft never hover or evade",
    "characters joining squads, merging units, and losing a heavy weapon's loader",
)


class Battlefield(NamedTuple):
    """The ground is an even strip. A unit's only position is how far along it stands."""

    distance: float = 36
    cover: Cover = Cover.SOFT
    turns: int = 30

    def __str__(self) -> str:
        cover = "in the open" if self.cover is Cover.OPEN else f"in {self.cover} cover"
        return (
            f'The sides start {self.distance:g}" apart and close in, {cover} unless they charge.'
            " A side loses when its unbroken troops are down to half of what it began with, and to"
            f" a third of the enemy's. After {self.turns} turns it is a draw."
        )


_NEAREST = 2
"""Only a charge goes nearer to an enemy than this many inches."""
_VTOL_RANGE, _JET_RANGE = 12, 24
"""An aircraft keeps this many inches away, which is the least range of its fixed guns."""


class Aim(NamedTuple):
    gun: Gun
    shot: Shot
    target: Piece
    value: float


class Tabletop:
    def __init__(
        self,
        sides: tuple[list[Piece], list[Piece]],
        battlefield: Battlefield,
        rules: GameRules,
        chance: Chance,
    ) -> None:
        self.sides, self.battlefield, self.rules, self.chance = sides, battlefield, rules, chance
        self.in_cover = battlefield.cover is not Cover.OPEN

    def enemies(self, piece: Piece) -> list[Piece]:
        """List the enemies that can be attacked."""
        return [
            each
            for each in self.sides[1 - piece.side]
            if each.figures and not (each.fled or each.ride or each.loitering)
        ]

    def best_aim(self, piece: Piece, fired: Sequence[str], moved: bool = False) -> Aim | None:
        """Find the most telling shot of the weapons that are left, if any can do anything."""
        best, most = None, 0.0
        place, cover = piece.place, self.battlefield.cover
        used = (tuple(fired), moved, piece.spent)
        known = piece.weaponry.choices.setdefault((used, cover), {})
        # This loop is much of a game's cost. Every band ends at a whole inch.
        for enemy in self.enemies(piece):
            gap = ceil(abs(enemy.place - place))
            key = (enemy.facts, gap, enemy.suppression, enemy.in_position, enemy.figures == 1)
            try:
                choice = known[key]
            except KeyError:
                choice = known[key] = piece.weaponry.choose(enemy, gap, cover, used)
            if choice and choice.value > most:
                best, most = (choice.gun, choice.shot, enemy), choice.value
        return Aim(*best, most) if best else None

    def fire(self, piece: Piece, aim: Aim, fired: list[str], rapid_fire: bool = False) -> None:
        gun, shot, target, _ = aim
        if rapid_fire:
            gap = abs(target.place - piece.place)
            shot = (gun.at(target, gap, self.battlefield.cover, rapid_fire=True) or (shot,))[0]
        fired += gun.names
        self.strike(piece, shot, target)

    def best_barrage(self, piece: Piece, at_least: float) -> tuple[Barrage, Piece] | None:
        """Find its most telling indirect fire, if any is worth more than `at_least`."""
        best = None
        for enemy in self.enemies(piece):
            gap = ceil(abs(enemy.place - piece.place))
            for barrage, measured in piece.weaponry.barrages(enemy, gap, self.battlefield.cover):
                value = value_of(measured, enemy)
                if value > at_least and barrage.salvo.label not in piece.spent:
                    best, at_least = (barrage, enemy), value
        return best

    def strike(self, piece: Piece, attack: Attack, target: Piece) -> None:
        if attack.salvo.weapons[0].one_shot:
            piece.spent |= {attack.salvo.label}
        take_fire(self.chance, piece.unit, attack, target, tuple(target.passengers))
        self._empty_wreck(target)

    def charge(self, piece: Piece, target: Piece) -> bool:
        """Play an assault, and say whether the unit had the nerve to begin it."""
        gap = abs(target.place - piece.place)
        ending, inches = assault(self.chance, piece, target, gap, self.in_cover)
        piece.place += inches if target.place > piece.place else -inches
        if ending in (Ending.DEFENDER_FALLS_BACK, Ending.ATTACKER_FALLS_BACK):
            loser = target if ending is Ending.DEFENDER_FALLS_BACK else piece
            self._withdraw(loser, _move(loser) and retreat(loser.unit, self.rules.close_combat))
        self._empty_wreck(target)
        return ending is not NoFight.BALKED

    def advance(self, piece: Piece, towards: Piece, inches: float | None = None) -> None:
        """Close in by a move, or by `inches`. An aircraft's move goes any distance."""
        gap = towards.place - piece.place
        step = max(0, abs(gap) - keeps_away(piece))
        if not piece.facts.flies:
            step = min(step, _move(piece) if inches is None else inches)
        self._go(piece, step if gap > 0 else -step)

    def _withdraw(self, piece: Piece, inches: int) -> None:
        self._go(piece, inches if piece.side else -inches)
        piece.abandon_wounded(self.chance)

    def flee(self, piece: Piece) -> None:
        self._withdraw(piece, _move(piece))
        edges = (-BACK_EDGE, self.battlefield.distance + BACK_EDGE)
        piece.fled = not (_move(piece) and edges[0] < piece.place < edges[1])
        if piece.fled:
            for riders in list(piece.passengers):
                self.dismount(riders)

    def dismount(self, piece: Piece, towards: Piece | None = None) -> None:
        if piece.ride:
            piece.ride.passengers.remove(piece)
            piece.ride = None
        if towards:
            self.advance(piece, towards, loading_reach(piece.unit, self.rules.vehicles))

    def _go(self, piece: Piece, inches: float) -> None:
        piece.in_position = False
        for each in (piece, *piece.passengers):
            each.place += inches

    def _empty_wreck(self, wreck: Piece) -> None:
        if wreck.figures:
            return
        if wreck.aborted:
            for riders in wreck.passengers:
                riders.fled = True
            return
        way_out = leaving_a_wreck(self.rules.vehicles)
        for riders in list(wreck.passengers):
            if not way_out.actions:
                self.dismount(riders)
            if way_out.suppressed:
                riders.suppress(self.chance)


def keeps_away(piece: Piece) -> int:
    """Return how near a unit comes to an enemy that it does not charge."""
    if not (piece.facts.flies and piece.unit.vehicle):
        return _NEAREST
    return _VTOL_RANGE if piece.unit.vehicle.hovers else _JET_RANGE


def _move(piece: Piece) -> int:
    return 0 if piece.immobilised else piece.unit.laden_move
