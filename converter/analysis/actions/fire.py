"""Plan fire, direct or indirect, between two units or from bare dice."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from converter.analysis.actions.aircraft import MISSIONS, check_flight
from converter.analysis.actions.hazards import ACCIDENTS, DAMAGES, play_accident, require_accidents
from converter.analysis.actions.morale import nerve_of
from converter.analysis.actions.plan import (
    Answer,
    Distribution,
    Plan,
    RangeOdds,
    Request,
    UnclearRequestError,
    counts,
    impossible,
    named,
)
from converter.analysis.actions.words import describe, dice_words, losses_words, state_words
from converter.common.limits import DICE, FIGURES
from converter.common.names import counted, did_you_mean, name_key
from converter.engine.accidents import accident
from converter.engine.aiming import Shot, Situation, range_shifts, shots
from converter.engine.aircraft import Flight, Sortie, aircraft_test, is_aircraft
from converter.engine.artillery import (
    TOP,
    Barrage,
    Observer,
    Shelling,
    barrages,
    fires_indirectly,
    first_shell,
    under_burst,
)
from converter.engine.chance import Chance
from converter.engine.combatant import Combatant, Strengths, leaders_group
from converter.engine.exact import Odds, exact
from converter.engine.fire import Volley, fire, fire_means
from converter.engine.morale import Confidence
from converter.engine.opposed import Success
from converter.engine.ranges import Cover
from converter.engine.salvos import Salvo, salvos
from converter.engine.snipers import snipe
from converter.engine.under_fire import (
    Attack,
    InfantryResult,
    as_seen_by,
    attack_worth,
    hit_infantry,
    hit_vehicle,
    take_fire,
)
from converter.engine.vehicle_fire import (
    Facing,
    Hull,
    VehicleResult,
    VehicleShot,
    armour_roll,
    fire_at_vehicle,
)
from converter.engine.wounds import Figures, Hit, Squad, losses, merged, opposed_dice, squad_of
from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Unit

_SUCCESSES = {Success.NONE: "no effect", Success.MINOR: "minor", Success.MAJOR: "major"}
_TABLE_LENGTH = 72
"""Indirect fire reaches any distance. The odds by range stop at this many inches."""


class Matchup(NamedTuple):
    """A firer faces a target, and fires in the way that the player has asked."""

    firer: Unit
    target: Unit
    rules: GameRules
    weapon: str | None = None
    direct: bool = False
    observer: Observer | None = None

    def attacks(self, situation: Situation) -> list[Attack]:
        """List every fire action that reaches. Only a barrage reaches what the firer cannot see."""
        firer, target, rules = self[:3]
        found: list[Attack] = []
        if self.observer is None:
            found += shots(firer, target, as_seen_by(firer, situation), rules)
        if not self.direct:
            found += barrages(firer, target, situation, rules, self.observer)
        return found

    def chosen(self, situation: Situation) -> Attack | None:
        """Pick the best attack, or the best with the named weapon."""
        open_to = self.attacks(situation)
        # A weapon that can fire as artillery does, unless the player says otherwise.
        indirect = {each.salvo.label for each in open_to if isinstance(each, Barrage)}
        open_to = [each for each in open_to if each.label not in indirect]
        if self.weapon:
            open_to = [each for each in open_to if _fires(each.salvo, self.weapon)]
        else:
            # What can be fired only once is not a fair picture of the unit.
            open_to = [each for each in open_to if not each.salvo.weapons[0].one_shot] or open_to
            open_to = open_to if self.target.vehicle else _usual_at_infantry(open_to)
        measure = partial(attack_worth, target=self.target, rules=self.rules)
        return max(open_to, key=measure, default=None)

    def salvos(self) -> list[Salvo]:
        at = partial(salvos, self.firer, self.rules, target_size=self.target.size)
        return [*at(close=True), *at(close=False)]

    def edges(self) -> list[int]:
        """List the distances at which the choice of attack, or its dice, may change."""
        every = self.salvos()
        edges = {band.far for salvo in every for band in salvo.reach.bands(self.rules)}
        for salvo in filter(fires_indirectly, every):
            edges |= {self.rules.artillery.least_range, salvo.reach.limit or _TABLE_LENGTH}
        return sorted(edges - {0})

    def by_range(self, situation: Situation) -> tuple[RangeOdds, ...]:
        stretches: list[RangeOdds] = []
        last, near = None, 0
        for far in self.edges():
            attack = self.chosen(situation._replace(distance=far))
            rolled = attack and (attack.label, attack.roll)
            if attack and rolled == last:
                stretches[-1] = stretches[-1]._replace(far=far)
            elif attack:
                stretches.append(self._stretch(near, far, attack))
            last, near = rolled, far
        return tuple(stretches)

    def _stretch(self, near: int, far: int, attack: Attack) -> RangeOdds:
        roll, target = attack.roll, self.target
        dice: tuple[Die, ...]
        if isinstance(roll, Shelling):
            dice, against = (roll.accuracy.die,), None
        else:
            dice, against = roll.dice, roll.range_die
        common = (near, far, attack.label, dice, against)
        if target.vehicle:
            hit = exact(hit_vehicle, roll, attack.lock, self.rules.vehicles)
            harm = attack_worth(attack, target, self.rules).harm
            return RangeOdds(*common, float(hit.mean(lambda each: bool(each.success))), None, harm)
        if isinstance(roll, Volley) and not roll.sniping:
            return RangeOdds(*common, *fire_means(roll, squad_of(target.roster)), None)
        results = _infantry_odds(attack, target)
        fallen = results.mean(lambda each: losses(each.squad).casualties)
        suppress = results.mean(lambda each: bool(each.success))
        return RangeOdds(*common, float(suppress), float(fallen), None)


def odds_by_range(
    firer: Unit, target: Unit, situation: Situation, rules: GameRules, weapon: str | None = None
) -> tuple[RangeOdds, ...]:
    """Return the odds in one situation at each stretch of range at which there is a shot."""
    return Matchup(firer, target, rules, weapon).by_range(situation)


def weapon_choices(firer: Unit, target: Unit, rules: GameRules) -> list[str]:
    """List what can be given as `weapon`."""
    every = Matchup(firer, target, rules).salvos()
    labels = [salvo.weapons[0].label for salvo in every]
    return [label for label in dict.fromkeys(labels) if any(_fires(s, label) for s in every)]


def _usual_at_infantry(attacks: list[Attack]) -> list[Attack]:
    """Keep to a squad's volleys, unless as many of its figures fire heavy weapons."""

    def firing(attack: Attack) -> int:
        return sum(weapon.firing for weapon in attack.salvo.weapons)

    heavy = [each for each in attacks if each.salvo.weapons[0].category is Category.HEAVY]
    together = [each for each in attacks if each not in heavy and firing(each) > 1]
    if max(map(firing, together), default=0) <= max(map(firing, heavy), default=0):
        return attacks
    return [attacks[0], *together]


def _fires(salvo: Salvo, weapon: str) -> bool:
    """A volley goes by the name of any small arm in it, or else of its only weapon."""
    names = [each for each in salvo.weapons if each.category is Category.SMALL_ARM]
    if len(salvo.weapons) == 1:
        names = [*salvo.weapons]
    return any(
        name_key(weapon) in map(name_key, (w.name, w.label, w.mode or w.name)) for w in names
    )


def _no_shot(matchup: Matchup, situation: Situation) -> Exception:
    """Explain why no attack was chosen."""
    firer, target, rules, weapon = matchup[:4]
    every = matchup.salvos()
    if not every:
        hint = "try --action close-combat" if firer.melee else None
        return impossible("no-weapon", f"{firer.title} has nothing to fire", hint)
    if weapon and not any(_fires(salvo, weapon) for salvo in every):
        names = weapon_choices(firer, target, rules)
        hint = did_you_mean(weapon, names) or f"it can fire {', '.join(names)}"
        return impossible("unknown-weapon", f"{firer.title} does not fire {weapon}", hint)
    reached = [far for far in matchup.edges() if matchup.chosen(situation._replace(distance=far))]
    least = rules.artillery.least_range
    if not reached and situation.in_the_air(target):
        message = f"{weapon or firer.title} cannot fire at {target.title} while it flies"
        hint = "that takes an anti-air weapon, or a heavy weapon with no blast"
        return impossible("no-weapon", message, hint)
    if not reached and matchup.observer:
        message = f"{weapon or firer.title} cannot fire at a target out of sight"
        return impossible("no-weapon", message, "that takes a barrage weapon")
    if not reached:
        message = f"{target.title} is too well hidden: the range die would pass d12 at any range"
        return impossible("out-of-range", message, "a charge can still reach it")
    message = f'there is no shot at {situation.distance:g}"'
    if situation.distance <= least < reached[-1] and any(map(fires_indirectly, every)):
        return impossible("out-of-range", message, f'indirect fire needs more than {least}"')
    return impossible(
        "out-of-range", message, f'{firer.title} reaches {reached[-1]}" at this target'
    )


def plan_fire(request: Request, rules: GameRules) -> Plan:
    firer, target = request.unit, request.target
    if firer is None or target is None:
        hint = "name them with --unit and --target, or give bare dice with --dice"
        raise UnclearRequestError("fire needs a unit and a target", hint)
    matchup = Matchup(
        firer, target, rules, request.weapon, request.direct, _observer(request, firer)
    )
    distance = request.distance
    if distance is None and matchup.observer:
        distance = rules.artillery.least_range + 1
    ground = (request.cover, request.in_position, request.rapid_fire, request.facing)
    situation = Situation(distance or 0, *ground, request.flight or Flight.MOVING, request.evading)
    _check_circumstances(request, target, situation, rules)
    attack = matchup.chosen(situation)
    if attack is None:
        raise _no_shot(matchup, situation)
    DICE.check(attack.roll.shells if isinstance(attack, Barrage) else len(attack.roll.dice))

    def in_play() -> Combatant:
        victim = Combatant(Strengths(target, rules))
        victim.confidence = request.target_confidence or victim.confidence
        return victim

    def odds() -> Answer:
        answer = _answer(attack, in_play(), request.near_hazard)
        return answer._replace(by_range=matchup.by_range(situation))

    def play(chance: Chance) -> str:
        victim = in_play()
        success = take_fire(chance, firer, attack, victim)
        if request.near_hazard:
            play_accident(chance, success, 0, rules)
        return state_words(victim)

    where = "in the first band" if distance is None else f'at {distance:g}"'
    setup = tuple(_setup(matchup, attack, as_seen_by(firer, situation)))
    return Plan(f"{firer.title} fires at {target.title}, {where}", setup, odds, play)


def _observer(request: Request, firer: Unit) -> Observer | None:
    """Return who calls the fire at an unseen target. Unless told, he is as good as the firer."""
    if not request.out_of_sight:
        if request.quality or request.leadership or request.specialist:
            message = "in fire, --quality, --leadership and --specialist describe an observer"
            raise UnclearRequestError(message, "add --out-of-sight")
        return None
    if request.direct:
        raise UnclearRequestError("direct fire needs a target in sight")
    _, nerve = nerve_of(firer, request.quality, request.leadership, None)
    return Observer(nerve, request.specialist)


def _check_circumstances(
    request: Request, target: Unit, situation: Situation, rules: GameRules
) -> None:
    if request.near_hazard:
        require_accidents(rules)
    check_flight(request.flight, target)
    flying = situation.in_the_air(target)
    if (request.evading or request.target_confidence) and not flying:
        message = "in fire, --evading and --target-confidence are for an aircraft in flight"
        raise UnclearRequestError(message)
    if flying and request.cover is not Cover.OPEN:
        raise UnclearRequestError(f"{target.title} is flying, and has no cover")
    if target.vehicle and request.in_position:
        hint = "hull down is --cover soft"
        raise UnclearRequestError(
            f"{target.title} is not infantry, and cannot be in position", hint
        )
    if not target.vehicle and request.facing is not Facing.FRONT:
        raise UnclearRequestError(f"{target.title} is infantry, and has no facing")


def _setup(matchup: Matchup, attack: Attack, situation: Situation) -> Iterator[str]:
    target = matchup.target
    if isinstance(attack, Barrage):
        yield from _barrage_words(attack)
        effect, facing = attack.roll.blast, "top"
    else:
        yield from _shot_words(matchup, attack, situation)
        effect = attack.roll.hit if isinstance(attack.roll, Volley) else attack.roll
        facing = (
            "top" if is_aircraft(matchup.firer) and situation.facing is TOP else situation.facing
        )
    yield f"Target: {describe(target)}"
    if isinstance(effect, Hit):
        armour = target.armour or Die.D4
        impact, resistance = opposed_dice(effect, armour, target.save)
        plain = target.save.roll(armour, effect.ap)
        cover = f" ({effect.impact} against {plain}, before cover)" * bool(effect.cover)
        pierced = f" (AP {effect.ap} pierces its save)" * (effect.ap <= target.save.pierced_by)
        yield f"Each hit: impact {impact} against armour {resistance}{cover}{pierced}"
    elif effect.harmless:
        yield f"It cannot harm the {facing} armour"
    elif effect.glancing:
        yield f"A hit only glances the {facing} armour, so it rolls for a lucky hit"
    else:
        yield f"A hit: impact {effect.impact} against {facing} armour {effect.hull.armour}"
    others = [
        each.label + " (with --direct)" * (each.salvo == attack.salvo and isinstance(each, Shot))
        for each in matchup.attacks(situation)
        if each.label != attack.label
    ]
    if others:
        yield f"It could also fire: {'; '.join(dict.fromkeys(others))}"


def _shot_words(matchup: Matchup, shot: Shot, situation: Situation) -> Iterator[str]:
    salvo, band, roll, lock = shot
    rapid = situation.rapid_fire and salvo.rapid_dice != salvo.dice and not lock
    sources = f"{matchup.firer.quality} quality; {salvo.label}{'; rapid fire' * rapid}"
    yield f"Firer: {dice_words(roll.dice)} ({sources})"
    if situation.rapid_fire and not rapid:
        yield "Rapid fire adds nothing: no die here is of a Rapid Fire weapon and below d12"
    if salvo.guns > 1:
        yield f"Each of its {salvo.guns} guns rolls for itself, and the worst damage counts"
    if salvo.psychic:
        yield f"Psychic test first: {salvo.psychic}"
    if isinstance(roll, Volley) and roll.sniping:
        yield "Sniping always suppresses. Each rifle rolls with quality, for one hit at most"
    if lock:
        lowered = " (lowered, since it is not anti-air)" * (lock.die < salvo.dice[1])
        yield f"Lock first: {lock.die}{lowered} must beat ECM {lock.ecm}"
        if lock.pilot:
            yield f"The pilot then evades if his {lock.pilot} beats that {lock.die}"
        yield f"In place of the range die: ECM {band.die} ({situation.flight})"
    else:
        shifts = range_shifts(salvo, matchup.target, situation, matchup.rules).items()
        reasons = "".join(f", +{steps} {reason}" for reason, steps in shifts)
        yield f'Range die: {band.die} (band {band.number}, up to {band.far}"{reasons})'


def _barrage_words(barrage: Barrage) -> Iterator[str]:
    shelling = barrage.roll
    table, radius = shelling.rules, shelling.radius
    shells = counted(shelling.shells, "shell")
    yield f'Indirect fire, for both actions: {barrage.salvo.label}; {shells} of {radius}" radius'
    for check in shelling.first:
        yield f"{check.name} first: {check}"
    stray = f'{table.stray}"' + " times the roll that failed" * shelling.observed
    later = f'. Each further shell falls {table.spread}" from the first' * (shelling.shells > 1)
    yield f"To land on the aim point: {shelling.accuracy}, or it strays {stray}{later}"
    if shelling.figures > 1:
        caught = under_burst(shelling.figures, radius, 0, table.spacing)
        yield f'With figures {table.spacing}" apart, a shell on the aim point catches {caught}'


def plan_bare_fire(request: Request, rules: GameRules) -> Plan:
    """Plan fire in which every die is used as it is given."""
    dice, range_die, impact = request.dice, request.range_die, request.impact
    if not (dice and range_die and impact) or (request.armour is None) == (
        request.armour_class is None
    ):
        message = "bare dice need --dice, --range-die, --impact, and --armour or --armour-class"
        raise UnclearRequestError(
            message, "as in --dice d8,d6 --range-die d8 --impact d8 --armour d6"
        )
    DICE.check(len(dice))
    title = f"{dice_words(dice)} against range die {range_die}"
    if request.armour is None:
        if request.figures or request.wounds > 1:
            raise UnclearRequestError("--figures and --wounds are for infantry, not --armour-class")
        armour = armour_roll(request.armour_class or 0, rules.vehicles)
        shot = VehicleShot(dice, range_die, impact, Hull(armour, rules.vehicles.tracked_suspension))
        return Plan(
            title,
            (f"A hit: impact {impact} against armour {armour}, on a tracked vehicle",),
            lambda: Answer.of(*_vehicle_tables(exact(fire_at_vehicle, shot, rules.vehicles))),
            lambda chance: fire_at_vehicle(chance, shot, rules.vehicles).damage,
        )
    if impact.multiplier > 1:
        hint = f"use {impact.die}, or give --armour-class for a vehicle"
        raise impossible("bad-impact", f"{impact} is an impact on vehicles, not on infantry", hint)
    figures = request.figures or rules.standard_target.figures
    FIGURES.check(figures)
    volley = Volley.of(dice, range_die, impact.die, rules)
    squad = (Figures.fresh(request.armour, figures, request.wounds, "a figure"),)

    def odds() -> Answer:
        return Answer.of(*_infantry_tables(exact(hit_infantry, volley, squad, 0), squad))

    def play(chance: Chance) -> str:
        success, _, after = fire(chance, volley, squad)
        return f"suppressed; {losses_words(losses(after))}" if success else _SUCCESSES[success]

    setup = f"Each hit: impact {impact} against armour {request.armour}; figures: {figures}"
    return Plan(title, (setup,), odds, play)


def _answer(attack: Attack, victim: Combatant, near_hazard: bool) -> Answer:
    roll, target, rules = attack.roll, victim.unit, victim.rules
    if target.vehicle:
        hits = exact(hit_vehicle, roll, attack.lock, rules.vehicles)
        success = hits.map(lambda each: each.success)
        parts = _vehicle_tables(hits, target.vehicle.creature)
        if attack.lock:
            missions = hits.then(partial(_mission_after, victim))
            parts.append(named("mission", "The aircraft", missions, MISSIONS))
    else:
        results = _infantry_odds(attack, target)
        success = results.map(lambda each: each.success)
        parts = _infantry_tables(results, victim.squad)
    if isinstance(roll, Shelling):
        fall = exact(first_shell, roll).map(lambda inches: None if inches is None else inches > 0)
        labels: dict[bool | None, str] = {None: "not fired"} if roll.first else {}
        labels |= {False: "on target", True: "strays"}
        parts.insert(0, named("aim", "The first shell", fall, labels))
    elif isinstance(roll, Volley) and roll.sniping:
        chosen = exact(snipe, roll.dice, roll.range_die).map(lambda each: each.chosen)
        parts.insert(2, counts("chosen_hits", "Hits on a figure of the sniper's choice", chosen))
    if near_hazard:
        accidents = success.then(lambda each: exact(accident, each, 0, rules.accidents))
        parts.append(named("accident", "Accident", accidents, ACCIDENTS))
    return Answer.of(*parts)


def _infantry_odds(attack: Attack, target: Unit) -> Odds[InfantryResult]:
    squad = squad_of(target.roster)
    if not (isinstance(attack.roll, Volley) and attack.roll.sniping):
        return exact(hit_infantry, attack.roll, merged(squad), 0)
    leader = leaders_group(target)
    others = merged((*squad[:leader], *squad[leader + 1 :]))
    return exact(hit_infantry, attack.roll, (squad[leader], *others), 0)


def _infantry_tables(results: Odds[InfantryResult], squad: Squad) -> list[Distribution]:
    lost = results.map(lambda each: each.squad).map(losses)
    parts = [
        named("success", "Success", results.map(lambda each: each.success), _SUCCESSES),
        counts("hits", "Hits", results.map(lambda each: each.hits)),
        counts("casualties", "Casualties", lost.map(lambda each: each.casualties)),
        counts("kills", "Killed outright", lost.map(lambda each: each.killed)),
    ]
    if any(len(group.by_boxes) > 3 for group in squad):
        parts.append(counts("wound_boxes", "Wound boxes filled", lost.map(lambda each: each.boxes)))
    return parts


def _vehicle_tables(results: Odds[VehicleResult], creature: bool = False) -> list[Distribution]:
    damage = results.map(lambda each: each.damage)
    parts = [
        named("success", "Success", results.map(lambda each: each.success), _SUCCESSES),
        named("damage", "Damage", damage, DAMAGES),
    ]
    if creature:
        boxes = results.map(lambda each: each.boxes)
        parts.append(counts("wound_boxes", "Wound boxes filled", boxes))
    return parts


def _mission_after(aircraft: Combatant, result: VehicleResult) -> Odds[Sortie]:
    if result.damage.boxes >= aircraft.boxes:
        return Odds.certain(Sortie.SHOT_DOWN)
    if not result.success and aircraft.confidence < Confidence.BROKEN:
        return Odds.certain(Sortie.PRESSES_ON)
    test = exact(aircraft_test, aircraft.nerve, aircraft.confidence, aircraft.rules.vehicles)
    return test.map(lambda each: each[0])
