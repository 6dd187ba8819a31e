"""Work out the values of a squad or a character: its figures, firepower and close combat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from converter import wh40k
from converter.common.diagnostics import note
from converter.engine.salvos import Salvo, squad_volley
from converter.mapping.armour import (
    armour_steps,
    best_save,
    gun_armour,
    settle_power_armour,
    settle_save,
    settle_wounds,
)
from converter.mapping.close_combat import (
    MeleeFigures,
    fighter,
    fights_apart,
    settle_melee,
    usual_fighter,
)
from converter.mapping.context import CardValues, UnitContext, amount
from converter.mapping.special_rules import UnitRules, model_rules
from converter.mapping.trace import ARTICLE, DEFAULT, Trace
from converter.mapping.troops import base_profile, settle_troop_move
from converter.mapping.wargear import Carried, Kit, kit_of, total_equipment, total_weapons
from converter.rules.special import Trait
from converter.stargrunt import (
    Category,
    Die,
    Figure,
    Kind,
    Origin,
    PowerArmour,
    Quality,
    Unit,
    Weapon,
)
from converter.wh40k.traits import Traits


@dataclass(frozen=True)
class Troopers:
    """This holds like figures, with what the squad's totals need to know of them."""

    figure: Figure
    profile: wh40k.Profile
    kit: Kit
    fighter: MeleeFigures | None
    """An artillery piece does not fight."""

    @property
    def fired(self) -> Weapon | None:
        carried = self.kit.fired
        return carried.main if carried and self.figure.fires else None

    def some(self, count: int, loading: bool = False) -> "Troopers":
        """Return so many of them. A loader fires nothing."""
        figure = self.figure.but(count=count)
        figure = figure.but(fires=None, spare_guns=()) if loading else figure
        return replace(
            self, figure=figure, fighter=self.fighter and replace(self.fighter, count=count)
        )


def troopers(
    unit: wh40k.Unit, group: wh40k.Group, kind: Kind, context: UnitContext
) -> list[Troopers]:
    profile, rules = group.profile, context.rules
    trace = context.trace(profile.name, "")
    special = model_rules(unit, group, context.glossary)
    special += [rule for name in unit.special_rules for rule in context.glossary.find(name)]
    # A later edition's stat line already holds what its equipment gives.
    save, why = best_save(profile, () if unit.restated else special)
    steps = armour_steps(profile, save, why, rules.troops)
    die = trace.settle_die(
        "armour", gun_armour(rules.vehicles.gun_armour) if profile.is_vehicle else steps
    )
    saved = settle_save(profile, save, die, rules, trace)
    traits = Traits.of(unit, profile)
    gun = traits.is_gun
    power_armour = None if gun else settle_power_armour(save, trace)
    wounds = settle_wounds(profile, trace)

    kit = kit_of(group, context)
    relentless = next((rule.name for rule in special if Trait.RELENTLESS in rule.traits), None)
    automated = gun and all(
        Traits.of(unit, each.profile).is_gun for each in unit.groups if each.count
    )
    carriage = _Carriage(gun or profile.figures > 1, automated, power_armour, relentless)
    kit.weapons = [carriage.fit(each, context) for each in kit.weapons]
    fights = None if gun else fighter(traits, group.count, kit, special, kind, context, trace)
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
    """This is how a kind of figure manages a heavy weapon."""

    crewed: bool
    automated: bool
    power_armour: PowerArmour | None
    relentless: str | None

    def fit(self, carried: Carried, context: UnitContext) -> Carried:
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

    def _burden(self, context: UnitContext, trace: Trace) -> tuple[int, bool]:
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


def squad_values(
    unit: wh40k.Unit,
    groups: Sequence[wh40k.Group],
    kind: Kind,
    quality: Quality,
    special: UnitRules,
    context: UnitContext,
    trace: Trace,
) -> CardValues:
    squad = _with_gun_crews(
        [each for group in groups for each in troopers(unit, group, kind, context)]
    )
    base = base_profile(unit, groups)
    typical = max((each.figure for each in squad if each.profile == base), key=lambda f: f.count)
    shared = (
        "armour",
        "armour_multiplier",
        "pierced_armour",
        "power_armour",
        *(("melee", "damage") if kind is Kind.CHARACTER else ()),
    )
    trace.lines += [line for line in typical.working if line.key in shared]
    weapons = total_weapons(modes for each in squad for modes in _carried(each))
    values = _firepower(squad, context, trace)
    fighters = [each.fighter for each in squad if each.fighter]
    melee = settle_melee(fighters, base, quality, kind, context, trace)
    slow = context.rules.troops.encumbered_move
    burdened = sum(w.firing * w.crew for w in {w.name: w for w in weapons}.values() if w.encumbers)
    if burdened >= sum(each.figure.count for each in squad):
        move = trace.settle("move", "every figure is encumbered", slow, ARTICLE)
    else:
        move = settle_troop_move(base, special, context.rules.troops, trace)
    laden, laden_die = min(slow, move), Die.nearest(slow)
    if burdened:
        laden = trace.settle("encumbered_move", "a heavy weapon slows its bearers", laden, ARTICLE)
        laden_die = Die.nearest(laden) if trace.is_set("encumbered_move") else laden_die
        laden_die = trace.settle(
            "encumbered_move_die", "nearest to the encumbered move", laden_die, DEFAULT
        )
    roster = _roster(squad, kind)
    if kind is Kind.SQUAD and trace.is_set("damage"):
        roster = tuple(e if e.special_melee else e.but(damage=melee.damage) for e in roster)
    return values | {
        "move": move,
        "encumbered": burdened > 0,
        "encumbered_move": laden,
        "encumbered_move_die": laden_die,
        "roster": roster,
        "armour": typical.armour,
        "save": typical.save,
        "power_armour": typical.power_armour,
        "weapons": weapons,
        "equipment": total_equipment(
            item.but(count=each.figure.count) for each in squad for item in each.kit.equipment
        ),
        "melee": melee,
        "notes": (*unit.notes, *_second_guns(unit, squad, context)),
    }


def _with_gun_crews(squad: list[Troopers]) -> list[Troopers]:
    """Crewmen who serve an artillery piece fire nothing of their own."""
    guns = [(each.fired, each.figure.count) for each in squad if each.fighter is None]
    needed = sum(weapon.crew * count for weapon, count in guns if weapon)
    result = []
    for each in squad:
        serving = min(needed, each.figure.count) if each.fighter else 0
        needed -= serving
        parts = (each.some(serving, loading=True), each.some(each.figure.count - serving))
        result += [part for part in parts if part.figure.count] if serving else [each]
    return result


def _carried(each: Troopers) -> Iterator[tuple[Weapon, ...]]:
    count, fired = each.figure.count, each.kit.fired if each.figure.fires else None
    seen = set()
    for carried in each.kit.weapons:
        # `count` is figures, so a second pistol in the same hands adds nothing.
        if carried.gear.name not in seen:
            seen.add(carried.gear.name)
            firing = count if carried is fired else 0
            bearers = (each.figure.name,)
            yield tuple(m.but(count=count, firing=firing, bearers=bearers) for m in carried.modes)


def _second_guns(unit: wh40k.Unit, squad: Sequence[Troopers], context: UnitContext) -> list[str]:
    """Say what became of a second gun like the first, since a figure fires one weapon."""
    notes: dict[str, None] = {}
    for each in squad:
        name = each.figure.fires
        carried = sum(held.gear.count for held in each.kit.weapons if held.gear.name == name)
        if carried > each.profile.figures:
            notes[f"{each.figure.name} has {carried}× {name}, which fire as one"] = None
    hint = "to count the others, raise its firepower or firepower die with an override"
    context.diagnostics += [note("second-gun", each, unit.span, hint) for each in notes]
    return list(notes)


def _firepower(squad: Sequence[Troopers], context: UnitContext, trace: Trace) -> CardValues:
    """Sum the small arms. What the player sets holds in every band that they reach."""
    fired = [(each.fired, each.figure.count) for each in squad if each.fired]
    total, why = _small_arms(fired)
    far_total, far_why = _small_arms([each for each in fired if not each[0].close_only])
    same = far_total == total
    if total or trace.is_set("firepower"):
        total = trace.settle("firepower", why, total, DEFAULT)
    die = context.rules.game.firepower_die(total)
    die = trace.settle("firepower_die", f"firepower {total:g}" if total else why, die, DEFAULT)
    if further := context.rules.game.further_firepower_dice(total):
        trace.record(
            "small_arms_dice", f"{total - Die.D12:g} points past d12", further, Origin.RULES
        )
    if same or (far_total and trace.is_set("firepower")):
        far_total, far_die = total, die
    elif far_total and trace.is_set("firepower_die"):
        far_die = die
    else:
        far_die = context.rules.game.firepower_die(far_total)
        trace.record("far_firepower_die", f"past the first band, {far_why}", far_die, DEFAULT)
    return {
        "firepower": total,
        "firepower_die": die,
        "far_firepower": far_total,
        "far_firepower_die": far_die,
    }


def with_volley_impact(card: Unit, context: UnitContext, trace: Trace) -> Unit:
    """Give a finished card the impact of its best volley, in the first band and beyond it."""
    near, far = (squad_volley(card, context.rules.game, close=each) for each in (True, False))
    if near is None:
        return card
    impact = trace.settle("impact", _weakest(near), near.impact, DEFAULT)
    far_impact = far and (impact if trace.is_set("impact") else far.impact)
    if far and far_impact != impact:
        trace.record("far_impact", f"past the first band, {_weakest(far)}", far_impact, DEFAULT)
    return card.but(impact=impact, far_impact=far_impact, working=trace.working)


def _weakest(volley: Salvo) -> str:
    return (
        f"the best volley is {volley.label}, whose hits use the impact of {volley.weapons[0].label}"
    )


def _small_arms(fired: Sequence[tuple[Weapon, int]]) -> tuple[float, str]:
    counts: Counter[tuple[str, float]] = Counter()
    for weapon, count in fired:
        if weapon.category is Category.SMALL_ARM:
            counts[weapon.name, weapon.firepower or 0] += count
    terms = [f"{count} x {firepower:g} ({name})" for (name, firepower), count in counts.items()]
    total = sum(firepower * count for (_, firepower), count in counts.items())
    return float(total), " + ".join(terms) or "no small arms"


def _roster(squad: Sequence[Troopers], kind: Kind) -> tuple[Figure, ...]:
    """Put like figures together, with the leader first."""
    numbers: Counter[str] = Counter()
    for each in squad:
        numbers[each.figure.name] += each.figure.count

    def seniority(each: Troopers) -> tuple[int, ...]:
        profile = each.profile
        scarcity = -numbers[each.figure.name]
        serves = each.fired is not None and each.fired.category is not Category.SMALL_ARM
        rank = (amount(profile.leadership), profile.figures == 1, scarcity, amount(profile.attacks))
        return (each.fighter is not None, *rank, not serves)

    usual = usual_fighter([each.fighter for each in squad if each.fighter])
    leader = max(squad, key=seniority)
    counts: Counter[Figure] = Counter()
    for each in sorted(squad, key=lambda each: each is not leader):
        apart = each.fighter is not None and fights_apart(each.fighter, usual, kind)
        figure = each.figure.but(count=1, special_melee=apart)
        if each is leader:
            counts[figure.but(leader=True)] += 1
        counts[figure] += each.figure.count - (each is leader)
    return tuple(figure.but(count=count) for figure, count in counts.items() if count)
