"""Draw random armies of a Saturday's size from codexes, as a player might field them."""

import os
import random
from collections import Counter
from functools import cache
from pathlib import Path

from converter import convert, read, wh40k
from converter.stargrunt import Effect, Fatigue, Motivation, Quality
from converter.wh40k.traits import Role, role_named

COMPULSORY = (Role.HQ, Role.TROOPS, Role.TROOPS)
SPECIALISTS = (Role.ELITES, Role.FAST_ATTACK, Role.HEAVY_SUPPORT)
CHART = {Role.HQ: 2, Role.TROOPS: 6, Role.TRANSPORT: 3} | dict.fromkeys(SPECIALISTS, 3)
POINTS, MOST_UNITS = (500, 750), 14


@cache
def shelf(codex):
    """List what a player might field: each unit as it comes, and bigger or with an option."""
    dice = random.Random(Path(codex).stem)
    file = Path(os.environ["SG40K_CORPUS"], "catalogues", codex) if "/" in codex else codex
    units = [unit for unit in read(file).forces[0].units if unit.points]
    units += [varied(unit, dice) for unit in units for _ in range(3)]
    return [unit.but(options=()) for unit in units]


@cache
def by_role(codex):
    places = {role: [] for role in (*Role, None)}
    for index, unit in enumerate(shelf(codex)):
        places[role_named(unit.role)].append(index)
    # The 10th edition gives its specialists no role.
    return places | {role: places[None] for role in SPECIALISTS if not places[role]}


def varied(unit, dice):
    groups = sorted(unit.groups, key=lambda group: group.count)
    main, points = groups.pop(), unit.points
    most = max((s.most for s in unit.sizes if s.profile == main.profile.name), default=0)
    if 1 < main.count < min(most, 12):
        count = dice.randint(main.count, min(most, 12))
        points += points * (count - main.count) // unit.models
        main = main.but(count=count)
    offers = [
        each
        for each in unit.options
        if any(gear.modes for gear in each.gear)
        and not each.becomes
        and each.bearer in (None, main.profile.name)
    ]
    if offers:
        offer = dice.choice(offers)
        takers = min(main.count, offer.most or main.count)
        kept = tuple(gear for gear in main.wargear if gear.name not in offer.replaces)
        groups.append(main.but(count=takers, wargear=kept + offer.gear))
        main = main.but(count=main.count - takers)
        points += takers * (offer.points or 0)
    return unit.but(groups=tuple(g for g in (main, *groups) if g.count), points=points)


def listed(picks):
    """Make a list of them, in which each transport carries a squad that fits."""
    units = [unit_of(pick).but(key=str(n)) for n, pick in enumerate(picks)]
    for ride in (unit for unit in units if unit.capacity):
        for n, unit in enumerate(units):
            if 3 <= unit.figures <= ride.capacity and not unit.rides_in:
                units[n] = unit.but(rides_in=ride.key)
                break
    return wh40k.Force(name="Army", kind="army", units=tuple(units))


def converted(sources, rules=None):
    return convert(wh40k.Reading(forces=tuple(sources)), rules)


def unit_of(pick):
    """A pick is a codex, a place on its shelf, and the name of its army's twist, if any."""
    return shelf(pick[0])[pick[1]]


def with_effect(effect):
    return lambda thing: thing.but(effects=thing.effects | {effect})


def stepped(key, order, steps):
    def twist(card):
        place = order.index(getattr(card, key)) + steps
        return card.but(**{key: order[max(0, min(len(order) - 1, place))]})

    return twist


def on_foot(twist):
    return lambda card: card if card.vehicle else twist(card)


def on_small_arms(twist):
    def changed(weapon):
        return twist(weapon) if weapon.firepower and not weapon.close_only else weapon

    return lambda card: card.but(weapons=tuple(map(changed, card.weapons)))


def harder_hitting(weapon):
    return weapon.but(impact=weapon.impact.shift(2))


def armoured(card):
    roster = tuple(each.but(armour=each.armour.shift(2)) for each in card.roster)
    return card.but(roster=roster, armour=card.armour.shift(2))


def in_melee(steps):
    def twist(card):
        melee = card.melee
        return card.but(melee=melee and melee.but(quality=melee.quality.shift(steps)))

    return twist


# The codexes lack some effects, and tie others together. A twist changes every card of an army.
TWISTS = {
    None: lambda card: card,
    "keener": stepped("motivation", list(Motivation), 1),
    "less keen": stepped("motivation", list(Motivation), -1),
    "better": stepped("quality", sorted(Quality, key=lambda each: each.die), 1),
    "worse": stepped("quality", sorted(Quality, key=lambda each: each.die), -1),
    "better led": stepped("leadership", (3, 2, 1), 1),
    "worse led": stepped("leadership", (3, 2, 1), -1),
    "tired": stepped("fatigue", list(Fatigue), 1),
    "armoured": on_foot(armoured),
    "fiercer": in_melee(1),
    "feebler": in_melee(-1),
    "hardy": on_foot(with_effect(Effect.HARDY)),
    "cloaked": on_foot(with_effect(Effect.CLOAKED)),
    "fearless": on_foot(with_effect(Effect.FEARLESS)),
    "long-range": on_small_arms(with_effect(Effect.LONG_RANGE)),
    "glances": on_small_arms(with_effect(Effect.GLANCES)),
    "harder-hitting": on_small_arms(harder_hitting),
}


def force_of(picks):
    force = converted([listed(picks)]).forces[0]
    return force.but(units=tuple(map(TWISTS[picks[0][2]], force.units)))


@cache
def cards_of(pick):
    codex, index, twist = pick
    if twist:
        return tuple(map(TWISTS[twist], cards_of((codex, index, None))))
    return force_of([pick]).units


def points(pick):
    return unit_of(pick).points


def recruits(dice, codex, twist):
    """Yield an HQ, two Troops, and then units for the free places of the chart at random."""
    places, taken = by_role(codex), Counter()
    while taken.total() < MOST_UNITS:
        free = [
            role for role, most in CHART.items() if places[role] for _ in range(most - taken[role])
        ]
        role = COMPULSORY[taken.total()] if taken.total() < len(COMPULSORY) else dice.choice(free)
        taken[role] += 1
        yield codex, dice.choice(places[role]), twist


def draw_force(draw, cost, least, most):
    """Add units until they cost `least`. A force that costs over `most` is no good."""
    picks = []
    for pick in draw:
        picks.append(pick)
        if len(picks) >= len(COMPULSORY) and (total := sum(map(cost, picks))) >= least:
            return picks if total <= most else None
    return None


def draw_pair(dice, codexes, cost, tolerance, twists=(None,), ratio=1):
    """Draw a force of a Saturday's size, and one of another codex that costs `ratio` as much."""
    first, second = ((name, dice.choice(twists)) for name in dice.sample(codexes, 2))
    while True:
        ours = draw_force(recruits(dice, *first), points, dice.randint(*POINTS), POINTS[1])
        for _ in range(50 if ours else 0):
            limits = (ratio * sum(map(cost, ours)) * (1 + each * tolerance) for each in (-1, 1))
            if theirs := draw_force(recruits(dice, *second), cost, *limits):
                return theirs, ours
