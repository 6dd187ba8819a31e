"""The values of a vehicle or a mech."""

from typing import Any

from converter import wh40k
from converter.mapping import armour
from converter.mapping.cells import amount, restated
from converter.mapping.close_combat import fighter, settle_melee
from converter.mapping.context import Context
from converter.mapping.ranged import further_dice
from converter.mapping.special_rules import UnitRules
from converter.mapping.trace import ARTICLE, DEFAULT, Trace
from converter.mapping.troops import settle_troop_move
from converter.mapping.wargear import Kit, kit_of, total_equipment, total_weapons
from converter.rules.conversion import VehicleRules
from converter.stargrunt import ArmourClass, Category, Kind, Mobility, Quality, Vehicle, Weapon
from converter.wh40k.traits import Traits, UnitType

_LIGHTEST, _HEAVIEST = 10, 14


def vehicle_values(
    unit: wh40k.Unit,
    group: wh40k.Group,
    kind: Kind,
    quality: Quality,
    special: UnitRules,
    context: Context,
    trace: Trace,
) -> dict[str, Any]:
    profile, rules = group.profile, context.rules.vehicles
    types, kit = Traits.of(unit, profile), kit_of(group, context)
    creature = kind is Kind.MECH and not profile.is_vehicle
    armour_class = _armour_class(profile, rules, trace)
    size = _size(types, kind, armour_class, rules, trace)
    mobility = trace.settle("mobility", *_mobility(types, kind, unit), DEFAULT)
    if creature:
        move = settle_troop_move(profile, special, context.rules.troops, trace)
    else:
        usual = {Mobility.NONE: 0, Mobility.WALKER: rules.walker_move}.get(mobility, rules.move)
        origin = rules.origin(DEFAULT, "move", "walker_move")
        move = trace.settle("move", f"mobility {mobility}", usual, origin)
    vehicle = Vehicle(
        size=size,
        armour_class=armour_class,
        mobility=mobility,
        hovers=mobility is Mobility.AEROSPACE and _hovers(types, unit),
        capacity=trace.unless_set("capacity", unit.capacity or 0),
        open_topped=trace.unless_set("open_topped", UnitType.OPEN_TOPPED in types),
        creature=creature,
        wounds=armour.settle_wounds(profile, trace) if creature else 0,
        **({} if creature else _crew(kit, kind, mobility, trace)),
    )
    values: dict[str, Any] = {
        "vehicle": vehicle,
        "move": move,
        "weapons": total_weapons(
            tuple(_mounted(mode, each.gear.count, context) for mode in each.modes)
            for each in kit.weapons
        ),
        "equipment": total_equipment(kit.equipment),
    }
    if not creature:
        origin = rules.origin(DEFAULT, "crew_armour")
        values["armour"] = trace.settle("armour", "the crew's", rules.crew_armour, origin)
    if kind is Kind.MECH:
        fights = fighter(profile, 1, kit, context, trace)
        values["melee"] = settle_melee([fights], profile, quality, True, context, trace)
    return values


def _mounted(weapon: Weapon, count: int, context: Context) -> Weapon:
    if weapon.category is Category.SMALL_ARM:
        trace, firepower = context.trace(weapon.label, weapon.name), weapon.firepower or 0
        die = context.rules.game.firepower_die(firepower)
        die = trace.settle("firepower_die", f"firepower {firepower:g} on its own", die, DEFAULT)
        further = further_dice(firepower, context.rules.game, trace)
        weapon = weapon.but(
            firepower_die=die, further_dice=further, working=weapon.working + trace.working
        )
    return weapon.but(count=count, firing=0 if weapon.category is Category.MELEE else count)


def _armour_class(profile: wh40k.Profile, rules: VehicleRules, trace: Trace) -> ArmourClass:
    if profile.is_vehicle:
        front = amount(profile.front)
        side = amount(profile.side) or front
        values = (front, side, amount(profile.rear) or side)
        why = f"{restated(profile.front)}armour {'/'.join(map(str, values))}"
        origins = [ARTICLE, *([DEFAULT] if min(values) < _LIGHTEST else [])]
    else:
        toughness, bonus = amount(profile.toughness), rules.creature_armour_bonus
        plated = profile.save is not None and profile.save.armour == 2
        value = toughness + bonus + plated
        values = (value, value, value)
        why = f"{restated(profile.toughness)}T {toughness} + {bonus}"
        why += f"{', +1 for Sv 2+' * plated} = armour {value}"
        origins = [DEFAULT]
    front, side, rear = (max(rules.armour_class(v), int(not profile.is_vehicle)) for v in values)
    origins = [
        rules.origin(each, "class_from", "least_class", "creature_armour_bonus") for each in origins
    ]
    return trace.settle(
        "armour_class", why, ArmourClass(front=front, side=side, rear=rear), *origins
    )


def _size(
    types: Traits, kind: Kind, armour_class: ArmourClass, rules: VehicleRules, trace: Trace
) -> int:
    profile = types.profile
    front, side, rear = amount(profile.front), amount(profile.side), amount(profile.rear)
    flimsy = max(front, side, rear) <= _LIGHTEST and (
        UnitType.OPEN_TOPPED in types or UnitType.FAST in types
    )
    creature = kind is Kind.MECH and not profile.is_vehicle
    lines = (
        (creature and UnitType.GARGANTUAN in types, "gargantuan_size", "a gargantuan creature"),
        (creature, "creature_size", "a creature"),
        (UnitType.SUPER_HEAVY in types, "super_heavy_size", "super-heavy"),
        (min(front, side) >= _HEAVIEST, "heavy_size", f"front and side armour {_HEAVIEST}"),
        (kind is Kind.MECH, "light_size", "a walker"),
        (UnitType.HEAVY in types, "heavy_size", "type Heavy"),
        (flimsy, "light_size", f"open-topped or fast, with no armour above {_LIGHTEST}"),
        (True, "size", "an ordinary vehicle"),
    )
    setting, why = next((setting, why) for fits, setting, why in lines if fits)
    size: int = getattr(rules, setting)
    if size < armour_class.best:
        size, why = armour_class.best, f"{why} is {size}, but never below its armour class"
    return trace.settle("size", why, size, rules.origin(DEFAULT, setting))


def _mobility(types: Traits, kind: Kind, unit: wh40k.Unit) -> tuple[str, Mobility]:
    fixed = UnitType.IMMOBILE in types or UnitType.BUILDING in types
    fixed = fixed or any(rule.casefold().startswith("immobile") for rule in unit.special_rules)
    lines = (
        (fixed, "immobile", Mobility.NONE),
        (kind is Kind.MECH, "a mech", Mobility.WALKER),
        (UnitType.FLYER in types, "a flyer", Mobility.AEROSPACE),
        (UnitType.SKIMMER in types, "a skimmer", Mobility.GRAV),
        (
            UnitType.OPEN_TOPPED in types and UnitType.TANK not in types,
            "open-topped, no tank",
            Mobility.WHEELED,
        ),
        (True, "an ordinary vehicle", Mobility.TRACKED),
    )
    return next((why, mobility) for fits, why, mobility in lines if fits)


def _hovers(types: Traits, unit: wh40k.Unit) -> bool:
    return UnitType.HOVER in types or any("hover" in rule.casefold() for rule in unit.special_rules)


def _crew(kit: Kit, kind: Kind, mobility: Mobility, trace: Trace) -> dict[str, Any]:
    if kind is Kind.MECH:
        return {
            "driver": trace.unless_set("driver", False),
            "gunners": trace.settle("gunners", "a walker has one pilot", 0, DEFAULT),
        }
    moves = mobility is not Mobility.NONE
    guns = sum(each.gear.count for each in kit.weapons if each.main)
    return {
        "driver": trace.settle("driver", "it moves" if moves else "immobile", moves, DEFAULT),
        "gunners": trace.settle("gunners", "one for each weapon", guns, DEFAULT),
    }
