"""Terrain is laid out from a seed, gives cover, and blocks sight. Every piece is a circle."""

import random
from functools import lru_cache
from typing import NamedTuple

from converter.engine.ranges import Cover
from converter.rules.missions import Mission, Scenery


class Nature(NamedTuple):
    cover: Cover
    blocks_sight: bool
    radius: int


NATURES = {
    Scenery.WOOD: Nature(Cover.SOFT, True, 4),
    Scenery.SCRUB: Nature(Cover.SOFT, False, 4),
    Scenery.RUIN: Nature(Cover.HARD, True, 3),
    Scenery.ROCKS: Nature(Cover.HARD, False, 3),
    Scenery.HILL: Nature(Cover.OPEN, True, 5),
    Scenery.TANKS: Nature(Cover.HARD, True, 3),
}
ROAD_WIDTH = 4
_LEAST_GAP = 1.5
_TRIES = 40
_WELL_INSIDE = 0.5


class Feature(NamedTuple):
    scenery: Scenery
    centre: complex
    radius: int
    cover: Cover

    @classmethod
    def of(cls, scenery: Scenery, centre: complex) -> "Feature":
        return cls(scenery, centre, NATURES[scenery].radius, NATURES[scenery].cover)


def lay_out(mission: Mission, seed: int | str) -> tuple[Feature, ...]:
    """Scatter the mission's terrain on whole inches. A piece that finds no room is left off."""
    draw = random.Random(f"{mission.name} {seed}").random
    width, depth = mission.table
    features = [Feature.of(each.scenery, each.place) for each in mission.objectives if each.scenery]

    def has_room(centre: complex, radius: int) -> bool:
        if mission.road and abs(centre.imag - depth / 2) < radius + ROAD_WIDTH / 2:
            return False
        if mission.mirrored and abs(centre - complex(width, depth) / 2) < radius + _LEAST_GAP:
            return False
        if any(abs(centre - each.place) < radius + _LEAST_GAP for each in mission.objectives):
            return False
        return all(abs(centre - f.centre) >= radius + f.radius + _LEAST_GAP for f in features)

    for scenery in sorted(mission.terrain, key=lambda each: (-NATURES[each].radius, each)):
        radius = NATURES[scenery].radius
        for _ in range(mission.terrain[scenery] // (1 + mission.mirrored)):
            for _ in range(_TRIES):
                east, north = (round(radius + draw() * (n - 2 * radius)) for n in mission.table)
                twins = [complex(east, north), complex(width - east, depth - north)]
                places = twins[: 1 + mission.mirrored]
                if all(has_room(place, radius) for place in places):
                    features += [Feature.of(scenery, place) for place in places]
                    break
    return tuple(features)


def towards(start: complex, end: complex, inches: float) -> complex:
    """Go so many inches from `start`, but not past `end`."""
    gap = abs(end - start)
    return end if gap <= inches else start + (end - start) * (inches / gap)


class Terrain:
    """The terrain of one table says where there is cover, and who can see whom."""

    def __init__(self, features: tuple[Feature, ...] = ()) -> None:
        self.shelters = [each for each in features if each.cover is not Cover.OPEN]
        self.hazards = [each for each in features if each.scenery is Scenery.TANKS]
        self._screens = [(f.centre, f.radius) for f in features if NATURES[f.scenery].blocks_sight]
        # Most units stand still for several turns, and ask the same question in each.
        self.is_clear = lru_cache(maxsize=4096)(self._is_clear)

    def cover_at(self, place: complex) -> Cover:
        for _, centre, radius, cover in self.shelters:
            if abs(centre - place) <= radius:
                return cover
        return Cover.OPEN

    def _is_clear(self, start: complex, end: complex) -> bool:
        """Say whether one place can be seen from another. Units see into a piece and out of it."""
        length = abs(end - start)
        if not length:
            return True
        turn = (end - start).conjugate() / length
        for centre, radius in self._screens:
            # Turned so, the real part runs along the line of sight and the other across it.
            offset = (centre - start) * turn
            across = -radius < offset.imag < radius and 0 < offset.real < length
            if across and abs(offset) > radius and abs(centre - end) > radius:
                return False
        return True

    def bound(self, start: complex, goal: complex, inches: float) -> complex:
        """Find where a move ends: in cover, if that gains half as much ground as going straight."""
        best = end = towards(start, goal, inches)
        farthest = abs(goal - start) - abs(end - start) / 2
        for _, centre, radius, _ in self.shelters:
            inside = radius - _WELL_INSIDE
            if abs(centre - start) < inches + inside:
                place = towards(centre, end, inside)
                if abs(place - start) > inches + 1e-9:
                    place = towards(start, centre, inches)
                if abs(goal - place) < farthest:
                    best, farthest = place, abs(goal - place)
        return best
