"""One 40K unit becomes its cards: one for the figures on foot, and one for each vehicle or mech."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from converter import wh40k
from converter.common import limits
from converter.common.diagnostics import InputError, error, errors_in
from converter.common.names import name_key
from converter.mapping import troops
from converter.mapping.context import Bearer, UnitContext, amount
from converter.mapping.overrides import Overrides
from converter.mapping.special_rules import unit_rules
from converter.mapping.squads import squad_values, with_volley_impact
from converter.mapping.trace import ARTICLE, DEFAULT, Trace
from converter.mapping.vehicles import vehicle_values
from converter.mapping.weapons import convert_gear, strength_warnings
from converter.rules.special import Trait
from converter.stargrunt import Fatigue, Kind, Leaders, Motivation, Unit, Weapon
from converter.wh40k.traits import Role, Traits, UnitType, role_named

_ON_FOOT = (Kind.SQUAD, Kind.CHARACTER)


@dataclass(frozen=True)
class ForceDefaults:
    """A unit takes these from its force, unless it says otherwise."""

    motivation: Motivation
    fatigue: Fatigue
    leaders: Leaders
    variation: troops.Variation


def convert_unit(unit: wh40k.Unit, defaults: ForceDefaults, force: UnitContext) -> list[Unit]:
    """Make a unit's cards. Raise `InputError` for one that can have none."""
    groups = [group for group in unit.groups if group.count > 0]
    if not groups and (reasons := errors_in(unit.diagnostics)):
        raise InputError(*reasons)
    if not groups:
        hint = "give it at least one model, as in Unit Composition: 5 Guardsmen"
        raise InputError(error("no-figures", "it has no figures", unit.span, hint))
    limits.FIGURES.check(unit.figures, unit.span)
    context = replace(
        force,
        glossary=force.glossary.of_edition(unit.restated),
        overrides=Overrides(unit.overrides, force.overrides),
        diagnostics=[],
    )
    parts = _parts(unit, groups, context)
    options = _options(unit, troops.base_profile(unit, groups), context)
    cards = [_card(unit, part, defaults, context).but(options=options) for part in parts]
    unused = context.overrides.problems(absent=[each.name for each in unit.spare_profiles])
    problems = (*unit.diagnostics, *context.diagnostics, *unused)
    named = tuple(each.but(unit=each.unit or unit.name) for each in dict.fromkeys(problems))
    return [card.but(diagnostics=named) for card in _told_apart(unit, cards, parts)]


def _parts(
    unit: wh40k.Unit, groups: Sequence[wh40k.Group], context: UnitContext
) -> list[list[wh40k.Group]]:
    """Divide the unit's models among its cards."""
    crewed = any(not Traits.of(unit, group.profile).is_gun for group in groups)
    on_foot, mounted = [], []
    for group in groups:
        types = Traits.of(unit, group.profile)
        kind = Kind.SQUAD if types.is_gun and crewed else _natural_kind(types)[1]
        if context.trace(group.profile.name, "").unless_set("kind", kind) in _ON_FOOT:
            on_foot.append(group)
        else:
            limits.COPIES.check(group.count, unit.span)
            mounted += [[group.but(count=1)]] * group.count
    return ([on_foot] if on_foot else []) + mounted


def _natural_kind(types: Traits) -> tuple[str, Kind]:
    if types.is_walker or types.is_creature:
        return "a walker" if types.is_walker else "a monstrous creature", Kind.MECH
    if types.profile.is_vehicle:
        return "it has armour facings", Kind.VEHICLE
    return "troops", Kind.SQUAD


def _kind(unit: wh40k.Unit, groups: Sequence[wh40k.Group], character: bool, trace: Trace) -> Kind:
    base = troops.base_profile(unit, groups)
    types = Traits.of(unit, base)
    why, kind = _natural_kind(types)
    if kind is Kind.SQUAD and sum(group.count * group.profile.figures for group in groups) == 1:
        can_be_several = any(size.most > 1 and size.profile == base.name for size in unit.sizes)
        # A later edition says so with a keyword, and gives many plain troopers several wounds.
        hardy = amount(base.wounds) > 1 and not unit.restated
        notable = (hardy or role_named(unit.role) is Role.HQ) and not types.is_gun
        if character or UnitType.CHARACTER in types or (notable and not can_be_several):
            why, kind = "a single notable figure", Kind.CHARACTER
    if len(groups) > 1 or groups[0].count > 1:
        # Its vehicles and mechs have gone to cards of their own.
        return Kind.SQUAD
    return trace.settle("kind", why, kind, ARTICLE if kind is Kind.MECH else DEFAULT)


def _card(
    unit: wh40k.Unit, groups: Sequence[wh40k.Group], defaults: ForceDefaults, context: UnitContext
) -> Unit:
    base = troops.base_profile(unit, groups)
    alone = len(groups) == 1 and groups[0].count == 1
    trace = context.trace(base.name, "") if alone else context.trace("")
    special = unit_rules(unit, groups, context)
    kind = _kind(unit, groups, special.has(Trait.CHARACTER), trace)
    rolls = defaults.variation
    armed = any(_shoots(gear) for group in groups for gear in group.wargear)
    types = Traits.of(unit, base)
    quality = troops.settle_quality(types, armed, rolls.quality, context.rules.troops, trace)
    leadership = troops.settle_leadership(unit, groups, rolls.leadership, context, trace)
    motivation = troops.settle_motivation(defaults.motivation, special, trace)
    if kind in _ON_FOOT:
        values = squad_values(unit, groups, kind, quality, special, context, trace)
    else:
        values = vehicle_values(unit, groups[0], kind, quality, special, context, trace)
    leaders = None
    if kind is Kind.CHARACTER:
        leaders = Leaders.COMMANDER if unit.commands else defaults.leaders
        why = "it commands a formation" if unit.commands else "the force's choice"
        leaders = trace.settle("leaders", why, leaders, ARTICLE)
    for gear in dict.fromkeys(gear for group in groups for gear in group.wargear):
        context.diagnostics += strength_warnings(gear, context, unit.span)
    move_die = troops.settle_move_die(values["move"], trace)
    fatigue = trace.unless_set("fatigue", defaults.fatigue)
    values.setdefault("notes", unit.notes)
    card = Unit(
        name=unit.name,
        kind=kind,
        callsign=unit.callsign,
        role=unit.role,
        points=unit.points,
        approximate=unit.restated,
        quality=quality,
        leadership=leadership,
        motivation=motivation,
        fatigue=fatigue,
        leaders=leaders,
        move_die=move_die,
        powers=special.powers,
        rules=special.lines,
        effects=special.effects,
        span=unit.span,
        working=trace.working,
        **values,
    )
    return with_volley_impact(card, context, trace)


def _shoots(gear: wh40k.Gear) -> bool:
    return any(not mode.is_melee and mode.type.name not in ("", "Grenade") for mode in gear.modes)


def _options(unit: wh40k.Unit, base: wh40k.Profile, context: UnitContext) -> tuple[Weapon, ...]:
    profiles = {p.name: p for p in unit.profiles}
    weapons: dict[str, tuple[Weapon, ...]] = {}
    for option in unit.options:
        for gear in option.gear:
            if gear.modes and gear.name not in weapons:
                bearer = Bearer.of(profiles.get(option.becomes or option.bearer or "", base))
                weapons[gear.name] = convert_gear(gear, bearer, context)
    return tuple(mode for modes in weapons.values() for mode in modes)


def _told_apart(
    unit: wh40k.Unit, cards: list[Unit], parts: Sequence[Sequence[wh40k.Group]]
) -> list[Unit]:
    """Name each card of a squadron, and shares the unit's points among them."""
    mixed = cards[0].vehicle is None
    principal = _principal(parts) if mixed else 0
    result = []
    for index, (card, part) in enumerate(zip(cards, parts, strict=True)):
        model = troops.base_profile(unit, part).name
        if mixed and index != principal:
            card = card.but(name=model, notes=(*card.notes, f"Part of {unit.name}"), options=())
        elif card.vehicle and len(cards) > 1 and not mixed:
            card = card.but(model=f"{model}, {index + 1} of {len(cards)}")
        elif card.vehicle and name_key(model) not in name_key(unit.name):
            card = card.but(model=model)
        if unit.callsign and len(cards) > 1 and not (mixed and index == principal):
            card = card.but(callsign=f"{unit.callsign} {index + 1}")
        if mixed:
            card = card.but(points=unit.points if index == principal else None)
        else:
            card = card.but(points=_share(unit.points, index, len(cards)))
        result.append(card)
    return result


def _principal(parts: Sequence[Sequence[wh40k.Group]]) -> int:
    """Find the part with the most wounds, and of equals that with the biggest model."""

    def bulk(index: int) -> tuple[int, int]:
        models = [(amount(group.profile.wounds), group.count) for group in parts[index]]
        return sum(wounds * count for wounds, count in models), max(models)[0]

    return max(range(len(parts)), key=bulk)


def _share(points: int | None, index: int, sharers: int) -> int | None:
    if points is None:
        return None
    return points // sharers + (index < points % sharers)
