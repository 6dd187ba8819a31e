"""Set each card beside the 40K profiles that it came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from converter import stargrunt, wh40k
from converter.analysis.fidelity.combat_40k import Area, Armour, Blade, Gun40k, Troops
from converter.editions.restate import restate
from converter.mapping.armour import best_save
from converter.mapping.context import Bearer, amount
from converter.mapping.result import Conversion
from converter.mapping.special_rules import model_rules
from converter.mapping.troops import base_profile
from converter.mapping.weapon_profile import USUAL_POISON, WeaponProfile, read_profile
from converter.mapping.weapons import POWER_WEAPON_AP, TEMPLATE_INCHES, RangedProfile
from converter.rules.ruleset import RuleSet
from converter.rules.special import Glossary, Trait
from converter.stargrunt import Effect
from converter.wh40k.traits import Traits

Arms = tuple[tuple[Gun40k, ...], ...]
"""These are one model's weapons, each as its modes."""


@dataclass(frozen=True, eq=False)
class ComparedUnit:
    name: str
    force: wh40k.Force
    """This is its own force on the 2008 scale, cut down to the models of this card."""
    card: stargrunt.Unit
    arms: tuple[tuple[Arms, int], ...]
    """Each item is a model's weapons, and the number of models that have them."""
    blades: tuple[tuple[tuple[Blade, ...], int], ...]
    """Each item is the ways in which a model can strike, and the number of such models."""
    troops: Troops | None
    armour: Armour | None


def compared_units(conversion: Conversion) -> list[ComparedUnit]:
    """Pair each card with its profiles. Those that are alike in both games enter once."""
    rules = conversion.rules
    glossary = Glossary(rules.special_rules)
    found: dict[object, ComparedUnit] = {}
    for source, force in zip(conversion.reading.forces, conversion.forces, strict=True):
        restated = restate(source, rules.editions)[0]
        for unit, card in _models_of_each_card(restated, force.units):
            name = f"{card.name} ({force.name})" if len(conversion.forces) > 1 else card.name
            alone = restated.but(units=(unit,), armoury=(), vary_seed=None)
            compared = _compared(name, alone, card, rules, glossary)
            found.setdefault(
                (name, compared.arms, compared.blades, compared.troops, compared.armour), compared
            )
    return list(found.values())


def _models_of_each_card(
    force: wh40k.Force, cards: Sequence[stargrunt.Unit]
) -> Iterator[tuple[wh40k.Unit, stargrunt.Unit]]:
    for index, unit in enumerate(force.units):
        own = [card for card in cards if card.source == index]
        on_foot = {figure.name for card in own for figure in card.roster}
        walking = tuple(g for g in unit.groups if g.profile.name in on_foot and g.count)
        others = (g for g in unit.groups if g.profile.name not in on_foot for _ in range(g.count))
        for card in own:
            group = next(others, None) if card.vehicle else None
            if groups := (group.but(count=1),) if group else walking:
                yield unit.but(groups=groups), card


def _compared(
    name: str, force: wh40k.Force, card: stargrunt.Unit, rules: RuleSet, glossary: Glossary
) -> ComparedUnit:
    (unit,) = force.units
    base = base_profile(unit, unit.groups)
    # The card knows which modes fire every turn: not grenades, powers or one-shot weapons.
    usable = {w.label.casefold() for w in card.weapons if not (w.one_shot or w.psychic or w.thrown)}
    arms = tuple((_arms(g, usable, card, rules, glossary), g.count) for g in unit.groups)
    troops = armour = None
    if card.vehicle and base.is_vehicle:
        armour = (
            None if card.vehicle.flies else Armour(amount(base.front), card.vehicle.open_topped)
        )
    elif card.kind is stargrunt.Kind.SQUAD and amount(base.toughness):
        group = next(each for each in unit.groups if each.profile == base)
        save = best_save(base, () if unit.restated else model_rules(unit, group, glossary))[0]
        wounds = max(1, min(amount(base.wounds), 10) // base.figures)
        hardy = Effect.HARDY in card.effects
        troops = Troops(
            card.figures,
            amount(base.toughness),
            save.armour,
            save.invulnerable,
            wounds,
            hardy,
            amount(base.ws),
        )
    fighters = (g for g in unit.groups if card.melee and amount(g.profile.ws))
    blades = tuple((_blades(unit, g, glossary), g.count) for g in fighters)
    armed = tuple(each for each in arms if each[0])
    return ComparedUnit(name, force, card, armed, blades, troops, armour)


def _blades(unit: wh40k.Unit, group: wh40k.Group, glossary: Glossary) -> tuple[Blade, ...]:
    model, bearer = group.profile, Bearer.of(group.profile)
    weapons: list[WeaponProfile] = []
    hands = 0
    for gear in group.wargear:
        modes = [read_profile(gear.name, mode, bearer, glossary) for mode in gear.modes]
        weapons += [each for each in modes if each.melee]
        hands += gear.count * any(each.melee or each.mode.type.name == "Pistol" for each in modes)
    attacks = min(bearer.attacks, 10) + (hands >= 2)
    monster = POWER_WEAPON_AP if Traits.of(unit, model).is_creature else None
    bare = Blade(amount(model.ws), bearer.strength, attacks, monster)
    armed = (
        bare._replace(
            strength=each.strength or bearer.strength,
            ap=POWER_WEAPON_AP if Trait.IGNORES_ARMOUR in each.traits else monster or each.ap,
            poison=_poison(each),
            rending=Trait.RENDING in each.traits,
        )
        for each in weapons
    )
    return (bare, *armed)


def _arms(
    group: wh40k.Group, usable: set[str], card: stargrunt.Unit, rules: RuleSet, glossary: Glossary
) -> Arms:
    bearer = Bearer.of(group.profile)
    weapons: list[tuple[Gun40k, ...]] = []
    for gear in group.wargear:
        profiles = [
            read_profile(gear.name, mode, bearer, glossary)
            for mode in gear.modes
            if gear.label(mode).casefold() in usable
        ]
        if guns := tuple(
            _gun(RangedProfile.of(p, bearer, rules.weapons)) for p in profiles if not p.melee
        ):
            weapons += [guns] * (gear.count if card.vehicle else 1)
    return tuple(weapons)


def _gun(shot: RangedProfile) -> Gun40k:
    profile, kind = shot.profile, shot.profile.mode.type.name
    sniper = Trait.SNIPER in profile.traits
    return Gun40k(
        bs=shot.bearer.bs,
        inches=TEMPLATE_INCHES if profile.template else shot.inches,
        strength=profile.strength_on_armour,
        ap=profile.ap,
        shots=1 if kind == "Rapid Fire" else min(shot.rate, 40),
        rapid_fire=kind == "Rapid Fire",
        area=_area(profile),
        twin_linked=Trait.TWIN_LINKED in profile.traits,
        poison=_poison(profile),
        rending=sniper or Trait.RENDING in profile.traits,
        melta=Effect.MELTA in profile.effects,
        ordnance=kind in ("Ordnance", "Primary Weapon"),
        lance=Effect.LANCE in profile.effects,
        gauss=Effect.GLANCES in profile.effects,
    )


def _area(profile: WeaponProfile) -> Area:
    if profile.template:
        return "template"
    if profile.blast >= stargrunt.LARGE_BLAST:
        return "large blast"
    return "blast" if profile.blast else "none"


def _poison(profile: WeaponProfile) -> int | None:
    return profile.poison or (USUAL_POISON if profile.strength is None else None)
