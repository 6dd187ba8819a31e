"""Units set up in their zone, or else come on later from their own edge or from above."""

from cmath import exp, pi
from operator import attrgetter

from converter.analysis.balance.battlefield import Tabletop
from converter.analysis.balance.pieces import Piece, commanders
from converter.analysis.balance.terrain import towards
from converter.engine.deployment import Ground, jumps, land, landing_point
from converter.engine.morale import passes
from converter.engine.wounds import with_boxes
from converter.rules.missions import Orders
from converter.stargrunt import Die, Effect, Force

FIRST_DROP = 2
"""Drop troops can land from this turn."""
_SPACING = 8
_STRONGPOINTS = 5
_likelihood = attrgetter("likelihood")


def reserves(force: Force, orders: Orders) -> list[int]:
    """Give the places in the list of those that start off the table. Passengers go with a ride."""
    rides, units = {unit.id for unit in force.units if unit.vehicle}, force.units
    free = [n for n, unit in enumerate(units) if unit.move and unit.rides_in not in rides]
    leaders, count = commanders(force.formations), int(len(free) * orders.reserve)
    return [n for n in free if units[n].id not in leaders][-count:] if count else []


def set_up(table: Tabletop, side: int) -> None:
    orders, army = table.contest.orders[side], table.sides[side]
    leading = [piece for piece in army if not piece.ride]
    places = _in_cover(table, side, len(leading)) or _in_line(orders, len(leading))
    for piece, place in zip(leading, places, strict=True):
        table.put(piece, place)
        piece.front = -orders.edge.outwards
        on_foot = not (piece.facts.size or piece.arrives)
        piece.in_position = orders.dug_in and on_foot
        piece.suppression = int(orders.surprised and on_foot)
    if orders.allows_drops:
        able = [each for each in leading if not each.arrives and _gains_by_dropping(table, each)]
        for piece in able[: len(leading) // 2]:
            piece.arrives, piece.drops = FIRST_DROP, True
    for piece in leading:
        for riders in piece.passengers:
            riders.arrives = piece.arrives


def _gains_by_dropping(table: Tabletop, piece: Piece) -> bool:
    """It drops if it could not run to an objective in the turns that a drop takes."""
    if Effect.DROP_TROOPS not in piece.unit.effects or piece.subordinates or piece.facts.flies:
        return False
    run = piece.unit.laden_move * table.rules.command.actions * FIRST_DROP
    return all(abs(place - piece.place) > run for place in table.contest.landmarks)


def _in_line(orders: Orders, count: int) -> list[complex]:
    """Line them up along the front of the zone or, in a narrow one, in a column behind it."""
    west, south, east, north = orders.zone
    ahead = -orders.edge.outwards
    depth, frontage = (east - west, north - south)[:: 1 if ahead.real else -1]
    front = orders.centre + ahead * depth / 2
    if frontage < depth:
        return [front - ahead * n * min(_SPACING, depth / count) for n in range(count)]
    step = min(_SPACING, frontage / count)
    return [front + ahead * 1j * step * (n - (count - 1) / 2) for n in range(count)]


def _in_cover(table: Tabletop, side: int, count: int) -> list[complex]:
    """Share them among the cover that is nearest to the objectives or, with none, to the centre."""
    orders, contest = table.contest.orders[side], table.contest
    places = [each.centre for each in table.terrain.shelters if orders.covers(each.centre)]
    places.sort(key=lambda place: min(abs(place - each) for each in contest.landmarks))
    return (places[:_STRONGPOINTS] * count)[:count] if orders.dug_in else []


def arrive(table: Tabletop, piece: Piece) -> None:
    """Spend an activation on the test to come on, and on the first move or the drop."""
    checks = (each.nerve.check("Arriving") for each in (piece, *piece.passengers))
    if table.turn < piece.arrives or not passes(table.chance, max(checks, key=_likelihood)):
        return
    for each in (piece, *piece.passengers):
        each.arrives = 0
    contest = table.contest
    goal = table.goal_of(piece) or complex(*contest.mission.table) / 2
    if piece.drops:
        _drop(table, piece, goal)
    else:
        edge = contest.edge_beside(piece.place, contest.orders[piece.side].edge.outwards)
        table.put(piece, edge)
        table.put(piece, towards(edge, goal, 0 if piece.facts.flies else piece.unit.laden_move))


def _drop(table: Tabletop, piece: Piece, goal: complex) -> None:
    chance, rules = table.chance, table.rules.drops
    if Effect.GUIDED_DROP not in piece.unit.effects:
        bearing = exp(1j * pi * chance.roll(Die.D12) / 6)
        goal += landing_point(chance, piece.nerve, rules) * bearing
    table.put(piece, goal)
    width, depth = table.contest.mission.table
    if not (0 <= goal.real <= width and 0 <= goal.imag <= depth):
        for each in (piece, *piece.passengers):
            each.fled = True
        return
    wounded = land(chance, jumps(piece.unit, Ground.OPEN, rules)).wounded
    if piece.facts.size:
        piece.fill_boxes(wounded)
        return
    squad = piece.squad
    for _ in range(wounded):
        squad = with_boxes(squad, chance.pick(tuple(each.by_boxes[0] for each in squad)), 0, 1)
    piece.bleed(chance, squad)
    piece.reorganise(chance)
