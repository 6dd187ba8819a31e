"""Work out the values of a vehicle or a mech."""

from converter import wh40k
from converter.mapping.armour import (
    settle_wounds,
)
from converter.mapping.close_combat import fighter, settle_melee
from converter.mapping.context import CardValues, UnitContext, amount, restated
from converter.mapping.special_rules import UnitRules
from converter.mapping.trace import ARTICLE, DEFAULT, Trace
from converter.mapping.troops import settle_troop_move, stated_move
from converter.mapping.wargear import Kit, kit_of, total_equipment, total_weapons
from converter.mapping.weapons import further_dice
from converter.rules.conversion import HEAVIEST_ARMOUR, LIGHTEST_ARMOUR, HullRules
from converter.stargrunt import ArmourClass, Category, Kind, Mobility, Quality, Vehicle, Weapon
from converter.wh40k.traits import Traits, UnitType

_SMALL = 2


def vehicle_values(
    unit: wh40k.Unit,
    group: wh40k.Group,
    kind: Kind,
    quality: Quality,
    special: UnitRules,
    context: UnitContext,
    trace: Trace,
) -> CardValues:
    profile, rules = group.profile, context.rules.vehicles
    traits, kit = Traits.of(unit, profile), kit_of(group, context)
    creature = kind is Kind.MECH and not profile.is_vehicle
    armour_class = _armour_class(profile, rules, trace)
    size = _size(traits, kind, armour_class, rules, trace)
    mobility = trace.settle("mobility", *_mobility(traits, kind, unit), DEFAULT)
    if creature:
        move = settle_troop_move(profile, special, context.rules.troops, trace)
    else:
        move = _move(traits, mobility, special, rules, trace)
    driver, gunners = (False, 0) if creature else _crew(kit, kind, size, mobility, trace)
    vehicle = Vehicle(
        size=size,
        armour_class=armour_class,
        armour_value=None if creature else _armour_value(profile, armour_class, rules),
        mobility=mobility,
        hovers=mobility is Mobility.AEROSPACE and _hovers(traits, unit),
        capacity=trace.unless_set("capacity", unit.capacity or 0),
        open_topped=trace.unless_set("open_topped", UnitType.OPEN_TOPPED in traits),
        creature=creature,
        wounds=settle_wounds(profile, trace) if creature else 0,
        driver=driver,
        gunners=gunners,
    )
    values: CardValues = {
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
        fights = fighter(traits, 1, kit, special.shared, kind, context, trace)
        values["melee"] = settle_melee([fights], profile, quality, kind, context, trace)
    return values


def _mounted(weapon: Weapon, count: int, context: UnitContext) -> Weapon:
    if weapon.category is Category.SMALL_ARM:
        trace, firepower = context.trace(weapon.label, weapon.name), weapon.firepower or 0
        die = context.rules.game.firepower_die(firepower)
        die = trace.settle("firepower_die", f"firepower {firepower:g} on its own", die, DEFAULT)
        further = further_dice(firepower, context.rules.game, trace)
        weapon = weapon.but(
            firepower_die=die, further_dice=further, working=weapon.working + trace.working
        )
    return weapon.but(count=count, firing=0 if weapon.category is Category.MELEE else count)


def _facings(profile: wh40k.Profile) -> tuple[int, int, int]:
    front = amount(profile.front)
    side = amount(profile.side) or front
    return front, side, amount(profile.rear) or side


def _armour_value(profile: wh40k.Profile, classes: ArmourClass, rules: HullRules) -> ArmourClass:
    """Keep the 40K values. A facing whose class was overridden takes the lowest of that class."""
    front, side, rear = (
        value if value and rules.armour_class(value) == each else rules.least_armour_value(each)
        for value, each in zip(
            _facings(profile), (classes.front, classes.side, classes.rear), strict=True
        )
    )
    return ArmourClass(front=front, side=side, rear=rear)


def _armour_class(profile: wh40k.Profile, rules: HullRules, trace: Trace) -> ArmourClass:
    if profile.is_vehicle:
        values = _facings(profile)
        why = f"{restated(profile.front)}armour {'/'.join(map(str, values))}"
        origins = [ARTICLE, *([DEFAULT] if min(values) < LIGHTEST_ARMOUR else [])]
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
    traits: Traits, kind: Kind, armour_class: ArmourClass, rules: HullRules, trace: Trace
) -> int:
    profile = traits.profile
    front, side, rear = amount(profile.front), amount(profile.side), amount(profile.rear)
    flimsy = max(front, side, rear) <= LIGHTEST_ARMOUR and (
        UnitType.OPEN_TOPPED in traits or UnitType.FAST in traits
    )
    creature = kind is Kind.MECH and not profile.is_vehicle
    lines = (
        (creature and UnitType.GARGANTUAN in traits, "gargantuan_size", "a gargantuan creature"),
        (creature, "creature_size", "a creature"),
        (UnitType.SUPER_HEAVY in traits, "super_heavy_size", "super-heavy"),
        (
            min(front, side) >= HEAVIEST_ARMOUR,
            "heavy_size",
            f"front and side armour {HEAVIEST_ARMOUR}",
        ),
        (kind is Kind.MECH, "light_size", "a walker"),
        (UnitType.HEAVY in traits, "heavy_size", "type Heavy"),
        (flimsy, "light_size", f"open-topped or fast, with no armour above {LIGHTEST_ARMOUR}"),
        (
            {UnitType.OPEN_TOPPED, UnitType.FAST} <= traits.types,
            "light_size",
            "open-topped and fast",
        ),
        (True, "size", "an ordinary vehicle"),
    )
    setting, why = next((setting, why) for fits, setting, why in lines if fits)
    size: int = getattr(rules, setting)
    if size < armour_class.best:
        size, why = armour_class.best, f"{why} is {size}, but never below its armour class"
    return trace.settle("size", why, size, rules.origin(DEFAULT, setting))


def _mobility(traits: Traits, kind: Kind, unit: wh40k.Unit) -> tuple[str, Mobility]:
    fixed = UnitType.IMMOBILE in traits or UnitType.BUILDING in traits
    fixed = fixed or any(rule.casefold().startswith("immobile") for rule in unit.special_rules)
    lines = (
        (fixed, "immobile", Mobility.NONE),
        (kind is Kind.MECH and UnitType.SKIMMER not in traits, "a mech", Mobility.WALKER),
        (UnitType.FLYER in traits, "a flyer", Mobility.AEROSPACE),
        (UnitType.SKIMMER in traits, "a skimmer", Mobility.GRAV),
        (
            UnitType.OPEN_TOPPED in traits and UnitType.TANK not in traits,
            "open-topped, no tank",
            Mobility.WHEELED,
        ),
        (True, "an ordinary vehicle", Mobility.TRACKED),
    )
    return next((why, mobility) for fits, why, mobility in lines if fits)


def _hovers(traits: Traits, unit: wh40k.Unit) -> bool:
    return UnitType.HOVER in traits or any(
        "hover" in rule.casefold() for rule in unit.special_rules
    )


def _crew(kit: Kit, kind: Kind, size: int, mobility: Mobility, trace: Trace) -> tuple[bool, int]:
    """Say whether it has a dedicated driver, and how many gunners."""
    if kind is Kind.MECH:
        driver = trace.unless_set("driver", False)
        return driver, trace.settle("gunners", "a walker has one pilot", 0, DEFAULT)
    small = size <= _SMALL
    lines = (
        (mobility is Mobility.NONE, "immobile", False),
        (small or mobility is Mobility.AEROSPACE, "its pilot commands it", False),
        (True, "it moves", True),
    )
    driver = next(trace.settle("driver", why, has, DEFAULT) for fits, why, has in lines if fits)
    mounted = [(main.category, each.gear.count) for each in kit.weapons if (main := each.main)]
    guns = sum(count for category, count in mounted if category is not Category.SMALL_ARM)
    guns += any(category is Category.SMALL_ARM for category, _ in mounted)
    guns += sum(item.count for item in kit.equipment if any(not m.thrown for m in item.modes))
    most = 1 if small else size
    why = (
        "one for each weapon, or for all the small arms"
        + f", and {most} at most at size {size}" * (guns > most)
    )
    return driver, trace.settle("gunners", why, min(guns, most), DEFAULT)


def _move(
    traits: Traits, mobility: Mobility, special: UnitRules, rules: HullRules, trace: Trace
) -> int:
    """Find a machine's speed by its type, or else by a rule of its own or a later edition's M."""
    lumbers = UnitType.HEAVY in traits or UnitType.SUPER_HEAVY in traits
    by_type = (
        (mobility is Mobility.AEROSPACE, "an aircraft", "flyer_move"),
        (UnitType.FAST in traits, "a fast vehicle", "fast_move"),
        (mobility is Mobility.WALKER, "a walker", "walker_move"),
        (lumbers, "a heavy or super-heavy vehicle", "slow_move"),
        (True, "an ordinary vehicle", "move"),
    )
    why, setting = next((why, setting) for fits, why, setting in by_type if fits)
    if mobility is Mobility.NONE:
        return trace.settle("move", "immobile", 0, DEFAULT)
    own = stated_move(traits.profile, special)
    if own and setting not in ("flyer_move", "fast_move"):
        return trace.settle("move", *own)
    inches: int = getattr(rules, setting)
    return trace.settle("move", why, inches, rules.origin(DEFAULT, setting))
