"""The games are played on a table, where moves, shots and charges change the pieces."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from converter.analysis.balance.objectives import Contest
from converter.analysis.balance.pieces import Gun, Piece, value_of
from converter.analysis.balance.terrain import Feature, Terrain, towards
from converter.engine.accidents import (
    Accident,
    accident,
    accident_hit,
    accident_on_hull,
    burn,
    engulf_vehicle,
    extent,
)
from converter.engine.aiming import Shot
from converter.engine.artillery import Barrage, Observer, burst, under_burst
from converter.engine.assault import NoFight, assault, retreat
from converter.engine.chance import Chance
from converter.engine.close_combat import Ending
from converter.engine.crew import leaving_a_wreck, loading_reach
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.engine.under_fire import Attack, take_fire
from converter.rules.game import GameRules
from converter.rules.loading import bundled_mission
from converter.rules.missions import Goal, Mission, Scenery

LEFT_OUT = (
    "hidden units and slow going: terrain slows no one",
    "good play: both sides follow the same few fixed habits",
    "special rules that change no number, and psychic powers that are not weapons",
    "smoke and air defences; aircraft never hover or evade",
    "characters joining squads, merging units, and losing a heavy weapon's loader",
)
USUAL_MISSION = "meeting"
_HARDER = {Scenery.WOOD: Scenery.RUIN, Scenery.SCRUB: Scenery.ROCKS}


class Battlefield(NamedTuple):
    """A series plays the meeting engagement, on a table that may be deeper, barer or harder."""

    distance: float = 36
    cover: Cover = Cover.SOFT
    turns: int = 5

    def __str__(self) -> str:
        ground = {
            Cover.OPEN: "on a bare table",
            Cover.SOFT: "among woods, scrub, hills and ruins",
            Cover.HARD: "among ruins, rocks and hills",
        }
        return (
            f'The sides start {self.distance:g}" apart, {ground[self.cover]}, and fight for three'
            f" objectives between them. Whoever holds more after {self.turns} turns wins, unless"
            " one side has given up."
        )

    @property
    def mission(self) -> Mission:
        usual = bundled_mission(USUAL_MISSION)
        (width, usual_depth), zone = usual.table, usual.attacker.zone[3]
        depth = self.distance + 2 * zone
        terrain = dict.fromkeys(Scenery, 0)
        for scenery, count in usual.terrain.items():
            kind = _HARDER.get(scenery, scenery) if self.cover is Cover.HARD else scenery
            terrain[kind] += round(count * min(2, depth / usual_depth))
        bare = self.cover is Cover.OPEN
        return usual.but(
            turns=self.turns,
            table=(width, depth),
            terrain={} if bare else terrain,
            objectives=tuple(
                each.but(at=(each.at[0], depth / 2), scenery=None if bare else each.scenery)
                for each in usual.objectives
            ),
            defender=usual.defender.but(zone=(0, depth - zone, width, depth)),
        )


_HAZARD_RANGE = 3
"""Fire at a unit within this many inches of a hazard can set it off."""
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
        self, contest: Contest, terrain: Terrain, rules: GameRules, chance: Chance
    ) -> None:
        self.contest, self.terrain, self.rules, self.chance = contest, terrain, rules, chance
        self.sides = contest.sides
        self.turn = 1
        self._fires: list[Feature] = []

    def enemies(self, piece: Piece) -> list[Piece]:
        return self.exposed(1 - piece.side)

    def exposed(self, side: int) -> list[Piece]:
        """List a side's units that can be attacked."""
        return [
            each
            for each in self.sides[side]
            if each.figures
            and not (each.fled or each.ride or each.loitering or each.arrives or each.crossed)
        ]

    def sees(self, piece: Piece, other: Piece) -> bool:
        flying = piece.facts.flies or other.facts.flies
        return flying or self.terrain.is_clear(piece.place, other.place)

    def goal_of(self, piece: Piece) -> complex | None:
        """Give the place that it makes for. A transport goes where its passengers want to."""
        return piece.passengers[0].goal if piece.passengers else piece.goal

    def best_aim(self, piece: Piece, fired: Sequence[str], moved: bool = False) -> Aim | None:
        """Find the most telling shot of the weapons that are left, if any can do anything."""
        best, most = None, 0.0
        place = piece.place
        used = (tuple(fired), moved, piece.spent)
        known = piece.weaponry.choices.setdefault(used, {})
        # This loop is much of a game's cost. Ranges are taken to the next even inch.
        for enemy in self.enemies(piece):
            gap = 2 * ceil(abs(enemy.place - place) / 2)
            alone, outline = enemy.figures == 1, enemy.facts.outline
            facing = enemy.facing_from(place)
            key = (outline, gap, facing, enemy.cover, enemy.suppression, enemy.in_position, alone)
            try:
                choice = known[key]
            except KeyError:
                if not self.sees(piece, enemy):
                    continue
                choice = known[key] = piece.weaponry.choose(enemy, gap, facing, used)
            if choice and (value := choice.value * enemy.threat) > most and self.sees(piece, enemy):
                best, most = (choice.gun, choice.shot, enemy), value
        return Aim(*best, most) if best else None

    def fire(self, piece: Piece, aim: Aim, fired: list[str], rapid_fire: bool = False) -> None:
        gun, shot, target, _ = aim
        if rapid_fire:
            gap, facing = abs(target.place - piece.place), target.facing_from(piece.place)
            shot = (gun.at(target, gap, facing, rapid_fire=True) or (shot,))[0]
        if not (fired or piece.immobilised):
            piece.front = target.place - piece.place
        fired += gun.names
        self.strike(piece, shot, target)

    def best_barrage(self, piece: Piece, at_least: float) -> tuple[Barrage, Piece] | None:
        """Find its most telling indirect fire, if any is worth more than `at_least`."""
        best = None
        for enemy in self.enemies(piece):
            friends = (piece, *self.exposed(piece.side))
            spotter = next((each for each in friends if self.sees(each, enemy)), None)
            gap = ceil(abs(enemy.place - piece.place))
            worths = piece.weaponry.barrage_worths(enemy, gap, spotter is piece) if spotter else []
            for index, measured in enumerate(worths):
                if spotter and (value := value_of(measured, enemy) * enemy.threat) > at_least:
                    best, at_least = (enemy, gap, spotter, index), value
        if best is None:
            return None
        enemy, gap, spotter, index = best
        observer = None if spotter is piece else Observer(spotter.nerve)
        barrage = piece.weaponry.barrages(enemy, gap, observer)[index]
        return None if barrage.salvo.label in piece.spent else (barrage, enemy)

    def strike(self, piece: Piece, attack: Attack, target: Piece) -> None:
        if attack.salvo.weapons[0].one_shot:
            piece.spent |= {attack.salvo.label}
        success = take_fire(self.chance, piece.unit, attack, target, tuple(target.passengers))
        self._empty_wreck(target)
        if self.rules.accidents.enabled and not target.facts.flies:
            self._risk_accident(success, target)

    def charge(self, piece: Piece, target: Piece) -> bool:
        """Play an assault, and say whether the unit had the nerve to begin it."""
        gap = abs(target.place - piece.place)
        ending, inches = assault(self.chance, piece, target, gap, target.cover is not Cover.OPEN)
        if inches:
            self.put(piece, towards(piece.place, target.place, inches))
        if ending in (Ending.DEFENDER_FALLS_BACK, Ending.ATTACKER_FALLS_BACK):
            loser = target if ending is Ending.DEFENDER_FALLS_BACK else piece
            self._withdraw(loser, _move(loser) and retreat(loser.unit, self.rules.close_combat))
        self._empty_wreck(target)
        return ending is not NoFight.BALKED

    def close_in(self, piece: Piece, enemy: Piece, inches: float | None = None) -> None:
        """Move towards an enemy, and stop short of it."""
        self.advance(piece, towards(enemy.place, piece.place, keeps_away(piece)), inches)

    def advance(self, piece: Piece, goal: complex, inches: float | None = None) -> None:
        """Make a move, or go `inches`. An aircraft's move goes any distance."""
        inches = _move(piece) if inches is None else inches
        if piece.facts.flies or abs(goal - piece.place) <= inches:
            self.put(piece, goal)
        elif piece.facts.size or self.is_late(piece, self.rules.command.actions):
            self.put(piece, towards(piece.place, goal, inches))
        else:
            self.put(piece, self.terrain.bound(piece.place, goal, inches))
        if self.contest.orders[piece.side].goal is Goal.CROSS and piece.place == piece.goal:
            for each in (piece, *piece.passengers):
                each.crossed = each.in_play

    def is_late(self, piece: Piece, moves: int = 1) -> bool:
        """Say whether so many moves in each of the turns that are left would not reach its goal."""
        goal, turns = self.goal_of(piece), self.contest.mission.turns - self.turn
        return goal is not None and abs(goal - piece.place) > moves * _move(piece) * (turns - 1)

    def _withdraw(self, piece: Piece, inches: int) -> complex:
        """Go towards its own edge, and return the place where it would leave."""
        edge = self.contest.edge_beside(piece.place, self.contest.orders[piece.side].edge.outwards)
        self.put(piece, towards(piece.place, edge, inches))
        piece.abandon_wounded(self.chance)
        return edge

    def flee(self, piece: Piece) -> None:
        piece.fled = self._withdraw(piece, _move(piece)) == piece.place or not _move(piece)
        if piece.fled:
            for riders in list(piece.passengers):
                self.dismount(riders)

    def dismount(self, piece: Piece, enemy: Piece | None = None) -> None:
        """Get out, towards its objective if it has one and else towards that enemy."""
        if piece.ride:
            piece.ride.passengers.remove(piece)
            piece.ride = None
        reach = loading_reach(piece.unit, self.rules.vehicles)
        if enemy and piece.goal is not None and not piece.facts.assault:
            self.advance(piece, piece.goal, reach)
        elif enemy:
            self.close_in(piece, enemy, reach)

    def put(self, piece: Piece, place: complex) -> None:
        piece.in_position, cover = False, self.terrain.cover_at(place)
        piece.front = place - piece.place or piece.front
        for each in (piece, *piece.passengers):
            each.place, each.cover = place, cover

    def _risk_accident(self, success: Success, target: Piece) -> None:
        for hazard in self.terrain.hazards:
            if abs(hazard.centre - target.place) <= hazard.radius + _HAZARD_RANGE:
                happened = accident(self.chance, success, 0, self.rules.accidents)
                self._engulf(hazard, happened)
                if happened is Accident.FIRE and hazard not in self._fires:
                    self._fires.append(hazard)
                return

    def burn_on(self) -> None:
        """Roll for each fire at the end of a turn."""
        for hazard in list(self._fires):
            state = burn(self.chance, self.rules.accidents).state
            self._engulf(hazard, state)
            if state is not Accident.FIRE:
                self._fires.remove(hazard)

    def _engulf(self, hazard: Feature, happened: Accident) -> None:
        """Hit those in reach of an accident. A cloud reaches half of its drift, all round."""
        chance, rules = self.chance, self.rules
        reach = extent(chance, happened, rules.accidents) // (1 + (happened is Accident.LEAK))
        for piece in (*self.exposed(0), *self.exposed(1)) if reach else ():
            offset = max(0, abs(piece.place - hazard.centre) - hazard.radius)
            caught = under_burst(piece.figures, reach, offset, rules.artillery.spacing)
            hit = accident_hit(happened, rules, piece.cover, piece.in_position)
            if not (caught and hit) or piece.facts.flies:
                continue
            if happened is Accident.EXPLOSION:
                piece.suppress(chance)
            if piece.facts.size:
                shot = accident_on_hull(happened, piece.unit, rules)
                piece.fill_boxes(engulf_vehicle(chance, shot, rules.vehicles).boxes)
                self._empty_wreck(piece)
            else:
                piece.endure(chance, piece.bleed(chance, burst(chance, piece.squad, (hit, caught))))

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
