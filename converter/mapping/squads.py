"""The values of a squad or a character: its figures, firepower and close combat dice."""

from collections import Counter
from collections.abc import Iterator, Sequence

from converter import wh40k
from converter.common.diagnostics import note
from converter.engine.salvos import squad_volley
from converter.mapping.cells import amount
from converter.mapping.close_combat import fights_apart, settle_melee, usual_fighter
from converter.mapping.context import CardValues, Context
from converter.mapping.figures import Troopers, troopers
from converter.mapping.ranged import further_dice
from converter.mapping.special_rules import UnitRules
from converter.mapping.trace import ARTICLE, DEFAULT, Trace
from converter.mapping.troops import base_profile, settle_troop_move
from converter.mapping.wargear import total_equipment, total_weapons
from converter.stargrunt import Category, Die, Figure, Kind, Quality, Unit, Weapon


def squad_values(
    unit: wh40k.Unit,
    groups: Sequence[wh40k.Group],
    kind: Kind,
    quality: Quality,
    special: UnitRules,
    context: Context,
    trace: Trace,
) -> CardValues:
    squad = _with_gun_crews([each for group in groups for each in troopers(unit, group, context)])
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
    return values | {
        "move": move,
        "encumbered": burdened > 0,
        "encumbered_move": min(slow, move),
        "encumbered_move_die": Die.nearest(slow),
        "roster": _roster(squad, kind),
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


def _second_guns(unit: wh40k.Unit, squad: Sequence[Troopers], context: Context) -> list[str]:
    """A figure fires one weapon, so the card must say what became of another just like it."""
    notes: dict[str, None] = {}
    for each in squad:
        name = each.figure.fires
        carried = sum(held.gear.count for held in each.kit.weapons if held.gear.name == name)
        if carried > each.profile.figures:
            notes[f"{each.figure.name} has {carried}× {name}, which fire as one"] = None
    hint = "to count the others, raise its firepower or firepower die with an override"
    context.diagnostics += [note("second-gun", each, unit.span, hint) for each in notes]
    return list(notes)


def _firepower(squad: Sequence[Troopers], context: Context, trace: Trace) -> CardValues:
    """Sum the small arms. What the player sets holds in every band that they reach."""
    fired = [(each.fired, each.figure.count) for each in squad if each.fired]
    total, why = _small_arms(fired)
    far_total, far_why = _small_arms([each for each in fired if not each[0].close_only])
    same = far_total == total
    if total or trace.is_set("firepower"):
        total = trace.settle("firepower", why, total, DEFAULT)
    die = context.rules.game.firepower_die(total)
    die = trace.settle("firepower_die", f"firepower {total:g}" if total else why, die, DEFAULT)
    further_dice(total, context.rules.game, trace)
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


def with_volley_impact(card: Unit, context: Context, trace: Trace) -> Unit:
    """Give a finished card the impact of its best volley, in the first band and beyond it."""
    near, far = (squad_volley(card, context.rules.game, close=each) for each in (True, False))
    if near is None:
        return card
    impact = trace.settle("impact", f"the best volley is {near.label}", near.impact, DEFAULT)
    far_impact = far and (impact if trace.is_set("impact") else far.impact)
    return card.but(impact=impact, far_impact=far_impact, working=trace.working)


def _small_arms(fired: Sequence[tuple[Weapon, int]]) -> tuple[float, str]:
    counts: Counter[tuple[str, float]] = Counter()
    for weapon, count in fired:
        if weapon.category is Category.SMALL_ARM:
            counts[weapon.name, weapon.firepower or 0] += count
    terms = [f"{count} x {firepower:g} ({name})" for (name, firepower), count in counts.items()]
    total = sum(firepower * count for (_, firepower), count in counts.items())
    return float(total), " + ".join(terms) or "no small arms"


def _roster(squad: Sequence[Troopers], kind: Kind) -> tuple[Figure, ...]:
    """Like figures together, the leader first."""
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
