"""Turns one group of models into figures, with the weapons that they carry and fire."""

from dataclasses import dataclass, replace

from converter import wh40k
from converter.mapping import armour
from converter.mapping.close_combat import Fighter, fighter
from converter.mapping.context import Context
from converter.mapping.special_rules import model_rules
from converter.mapping.trace import ARTICLE, DEFAULT, Trace
from converter.mapping.wargear import Carried, Kit, kit_of
from converter.rules.special import Trait
from converter.stargrunt import Category, Figure, PowerArmour, Weapon
from converter.wh40k.traits import Traits


@dataclass(frozen=True)
class Troopers:
    """Like figures, with what the squad's totals need to know of them."""

    figure: Figure
    profile: wh40k.Profile
    kit: Kit
    fighter: Fighter | None
    """An artillery piece does not fight."""

    @property
    def fired(self) -> Weapon | None:
        carried = self.kit.fired
        return carried.main if carried and self.figure.fires else None

    def some(self, count: int, loading: bool = False) -> "Troopers":
        """So many of them. A loader fires nothing."""
        figure = self.figure.but(count=count)
        figure = figure.but(fires=None, spare_guns=()) if loading else figure
        return replace(
            self, figure=figure, fighter=self.fighter and replace(self.fighter, count=count)
        )


def troopers(unit: wh40k.Unit, group: wh40k.Group, context: Context) -> list[Troopers]:
    profile, rules = group.profile, context.rules
    trace = context.trace(profile.name, "")
    special = model_rules(unit, group, context.glossary)
    special += [rule for name in unit.special_rules for rule in context.glossary.find(name)]
    # A later edition's stat line already holds what its equipment gives.
    save, why = armour.best_save(profile, () if unit.restated else special)
    steps = armour.armour_steps(profile, save, why, rules.troops)
    die = trace.settle_die(
        "armour", armour.gun_armour(rules.vehicles.gun_armour) if profile.is_vehicle else steps
    )
    saved = armour.settle_save(profile, save, die, rules, trace)
    traits = Traits.of(unit, profile)
    gun = traits.is_gun
    power_armour = None if gun else armour.settle_power_armour(save, trace)
    wounds = armour.settle_wounds(profile, trace)

    kit = kit_of(group, context)
    relentless = next((rule.name for rule in special if Trait.RELENTLESS in rule.traits), None)
    automated = gun and all(
        Traits.of(unit, each.profile).is_gun for each in unit.groups if each.count
    )
    carriage = _Carriage(gun or profile.figures > 1, automated, power_armour, relentless)
    kit.weapons = [carriage.fit(each, context) for each in kit.weapons]
    fights = None if gun else fighter(traits, group.count, kit, special, context, trace)
    figure = Figure(
        name=profile.name,
        count=group.count,
        armour=die,
        save=saved,
        power_armour=power_armour,
        wounds=wounds,
        fires=kit.fired.gear.name if kit.fired else None,
        spare_guns=kit.spare_guns,
        melee_value=fights.value if fights else 0,
        damage=fights.damage if fights else rules.weapons.strength_die(0),
        working=trace.working,
    )
    first = Troopers(figure, profile, kit, fights)
    return [first, _second_of_team(first)] if profile.figures > 1 else [first]


def _second_of_team(first: Troopers) -> Troopers:
    """He loads a heavy weapon. With none to load, he has the team's second small arm, if any."""
    spare = [
        replace(each, gear=each.gear.but(count=1))
        for each in first.kit.weapons
        if each.gear.count > 1
    ]
    kit = Kit([each for each in spare if each.modes[0].category is not Category.HEAVY])
    loading = first.fired is not None and first.fired.category is Category.HEAVY
    fires = kit.fired.gear.name if kit.fired and not loading else None
    return replace(first, figure=first.figure.but(fires=fires, spare_guns=()), kit=kit)


@dataclass(frozen=True)
class _Carriage:
    """How a kind of figure manages a heavy weapon."""

    crewed: bool
    automated: bool
    power_armour: PowerArmour | None
    relentless: str | None

    def fit(self, carried: Carried, context: Context) -> Carried:
        heavy = [
            m.category is Category.HEAVY and not (m.psychic or m.one_shot) for m in carried.modes
        ]
        if not any(heavy):
            return carried
        trace = context.trace(carried.gear.name)
        crew, encumbers = self._burden(context, trace)
        modes = tuple(
            mode.but(
                crew=crew,
                set_up=crew > 1,
                encumbers=encumbers,
                working=mode.working + trace.working,
            )
            for mode in carried.modes
        )
        return Carried(carried.gear, modes)

    def _burden(self, context: Context, trace: Trace) -> tuple[int, bool]:
        rules = context.rules.weapons
        if self.automated:
            return trace.settle("crew", "a gun with no crew fires itself", 1, DEFAULT), True
        if self.crewed:
            why = "a crewed weapon, which encumbers and takes an action to set up or take down"
            return trace.settle("crew", why, rules.crew, rules.origin(ARTICLE, "crew")), True
        if self.power_armour is PowerArmour.HEAVY:
            return trace.settle("crew", "heavy power armour, so no penalty", 1, ARTICLE), False
        if self.relentless:
            return trace.settle("crew", f"{self.relentless}, so no penalty", 1, DEFAULT), False
        if self.power_armour:
            return trace.settle("crew", "light power armour, so encumbered", 1, ARTICLE), True
        return trace.settle("crew", "carried alone in 40K, so encumbered", 1, DEFAULT), True
