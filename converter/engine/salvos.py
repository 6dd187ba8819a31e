"""Find a unit's fire actions: which weapons fire together, and with which dice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from converter.common.limits import DICE
from converter.engine.fire import Volley, hits_through
from converter.engine.morale import Check, Nerve
from converter.engine.ranges import (
    BANDS,
    INFANTRY_SIZE,
    Reach,
    band_length,
    firing_quality,
    weapon_reach,
)
from converter.rules.game import GameRules
from converter.stargrunt import NO_AP, NO_SAVE, Category, Die, Effect, Impact, Unit, Weapon

# One roll serves a whole volley, so these hold only if every weapon in it has them.
_SHARED_EFFECTS = frozenset(
    {Effect.IGNORES_COVER, Effect.BURST, Effect.LONG_BANDS, Effect.LONG_RANGE}
    | {Effect.GLANCES, Effect.POISON}
)
_SQUAD_OVERRIDES = frozenset({"firepower", "firepower_die", "impact"})
_ANY_ARMOUR = 99

Arms = Sequence[tuple[int, Sequence[Weapon]]]
"""Each item is a number of figures, and the weapons from which each of them fires one."""


class Salvo(NamedTuple):
    """These weapons fire in one action."""

    label: str
    weapons: tuple[Weapon, ...]
    """The hits use the impact of the first."""
    dice: tuple[Die, ...]
    """The quality die comes first."""
    rapid_dice: tuple[Die, ...]
    """These replace `dice` when both actions are spent on the shot."""
    reach: Reach
    impact: Die
    impact_vs_armour: Impact
    ap: int | None
    harms_armour: int | None
    effects: frozenset[Effect]
    light: bool
    """Against a vehicle it fires as small arms do."""
    psychic: Check | None = None
    volley: bool = False
    """It is the squad's combined fire."""
    mounts: int = 1
    """A vehicle has this many, and each fires as an action of its own."""
    guns: int = 1
    """A squad has this many, and each rolls `dice` at a vehicle within the one action."""

    @property
    def sniping(self) -> bool:
        """Say whether only snipers fire. Beside other weapons, a sniper is just a support die."""
        return not self.psychic and all(Effect.SNIPER in each.effects for each in self.weapons)

    def at_infantry(self, range_die: Die, rules: GameRules, cover: int = 0) -> Volley:
        """Give the roll that it makes. `cover` is in steps."""
        values = (self.dice, range_die, self.impact, rules, cover, self.psychic)
        return Volley.of(*values, self.ap, self.sniping)


def salvos(
    unit: Unit, rules: GameRules, *, close: bool, target_size: int | None = None
) -> tuple[Salvo, ...]:
    """List a squad's best volley, each weapon that can fire alone, and then its other volleys.

    `close` is whether the target is in the unit's first band. Infantry have no `target_size`.
    """
    volleys = _volleys(unit, rules, close, at_vehicle=target_size is not None)
    alone = (
        _alone(unit, weapon, rules, target_size)
        for weapon in unit.all_weapons
        if _fires_alone(unit, weapon)
    )
    found: dict[object, Salvo] = {}
    for salvo in filter(None, (*volleys[:1], *alone, *volleys[1:])):
        found.setdefault((salvo.label, salvo.dice), salvo)
    return tuple(found.values())


def is_close(unit: Unit, distance: float, rules: GameRules) -> bool:
    """Tell whether close-range weapons join the unit's volley."""
    return distance <= band_length(unit.quality, rules)


def squad_volley(unit: Unit, rules: GameRules, *, close: bool) -> Salvo | None:
    """Give the volley that the card prints, which is the best against the standard target."""
    return next(iter(_volleys(unit, rules, close, at_vehicle=False)), None)


def small_arms_dice(unit: Unit, rules: GameRules, *, close: bool) -> tuple[Die, ...]:
    """Give the dice of all the squad's small arms. A die that the player set is rolled alone."""
    first = unit.firepower_die if close else unit.far_firepower_die
    further = rules.further_firepower_dice(unit.firepower if close else unit.far_firepower)
    if further and "firepower_die" in unit.overridden:
        further = ()
    return (first, *further) if first else ()


def _volleys(unit: Unit, rules: GameRules, close: bool, at_vehicle: bool) -> list[Salvo]:
    """List the volleys that are worth firing, the best first.

    Hits use the weakest small arm in the volley or, with none, the weakest support weapon. So a
    squad may do better to leave some out. One whose values the player set fires as a whole.
    """
    usable = [
        weapon
        for weapon in unit.weapons
        if (
            _is_small_arm(weapon)
            or (weapon.category is Category.SUPPORT and (weapon.light or not at_vehicle))
        )
        and not (weapon.one_shot or weapon.psychic or weapon.thrown)
        and (close or not weapon.close_only)
    ]
    whole = not _SQUAD_OVERRIDES.isdisjoint(unit.overridden)
    arms = []
    for figure in unit.roster:
        names = (figure.fires,) if whole else (figure.fires, *figure.spare_guns)
        own = [w for w in usable if w.name in names and figure.name in (w.bearers or [figure.name])]
        if own and figure.count:
            arms.append((figure.count, own))
    found: dict[object, Salvo] = {}
    for firing in _line_ups(arms, at_vehicle):
        salvo = _volley(unit, firing, rules, close, at_vehicle, whole)
        found.setdefault((salvo.label, salvo.dice), salvo)
        if whole:
            break
    if len(found) < 2:
        return list(found.values())
    distance = band_length(unit.quality, rules) * (1 if close else 2)
    return sorted(found.values(), key=lambda salvo: -_merit(salvo, distance, rules))


def _line_ups(arms: Arms, at_vehicle: bool) -> Iterator[list[Weapon]]:
    """Yield who fires what, for each standard that a volley might ask. The lowest comes first."""
    for with_small_arms in (True, False):
        leads = [w for _, own in arms for w in own if _is_small_arm(w) == with_small_arms]
        impacts = sorted({weapon.impact for weapon in leads})
        bites = sorted({_bite(weapon, at_vehicle) for weapon in leads})
        shared = dict.fromkeys([frozenset(), *(each.effects & _SHARED_EFFECTS for each in leads)])
        for impact, bite, effects in product(impacts, bites, shared):
            allowed = [
                (
                    count,
                    [
                        weapon
                        for weapon in own
                        if effects <= weapon.effects
                        and (
                            weapon.impact >= impact and _bite(weapon, at_vehicle) >= bite
                            if _is_small_arm(weapon) == with_small_arms
                            else with_small_arms
                        )
                    ],
                )
                for count, own in arms
            ]
            if firing := _chosen([each for each in allowed if each[1]], with_small_arms):
                yield firing


def _chosen(arms: Arms, with_small_arms: bool) -> list[Weapon]:
    """Let each figure fire the weapon that adds most. Each comes back with its `firing` set."""

    def worth(weapon: Weapon) -> tuple[float, ...]:
        return (weapon.sides, weapon.firepower or 0, not weapon.close_only, weapon.impact)

    picks = [(max(own, key=worth), count) for count, own in arms]
    if with_small_arms and not any(_is_small_arm(weapon) for weapon, _ in picks):
        # The volley has a small arm's impact only if somebody fires one.
        spare = [(w, index) for index, (_, own) in enumerate(arms) for w in own if _is_small_arm(w)]
        if not spare:
            return []
        small_arm, index = max(spare, key=lambda each: worth(each[0]))
        picks[index] = (picks[index][0], picks[index][1] - 1)
        picks.append((small_arm, 1))
    counts: Counter[int] = Counter()
    for weapon, count in picks:
        counts[id(weapon)] += count
    weapons = {id(weapon): weapon for weapon, _ in picks}
    return [weapons[key].but(firing=count) for key, count in counts.items() if count]


def _is_small_arm(weapon: Weapon) -> bool:
    return weapon.category is Category.SMALL_ARM


def _bite(weapon: Weapon, at_vehicle: bool) -> int:
    """Measure how well it gets through the target's kind of armour. More is better."""
    return (weapon.harms_armour or _ANY_ARMOUR) if at_vehicle else -(weapon.ap or NO_AP)


def _volley(
    unit: Unit, firing: list[Weapon], rules: GameRules, close: bool, at_vehicle: bool, whole: bool
) -> Salvo:
    weapons = tuple(sorted(firing, key=lambda w: (not _is_small_arm(w), w.impact, -w.firing)))
    small_arms = [weapon for weapon in weapons if _is_small_arm(weapon)]
    points = sum((weapon.firepower or 0) * weapon.firing for weapon in small_arms)
    dice = (rules.firepower_die(points), *rules.further_firepower_dice(points))
    if whole and small_arms:
        dice = small_arms_dice(unit, rules, close=close)
    sources = [(die, max(small_arms, key=lambda w: w.firing)) for die in dice if die]
    for weapon in weapons[len(small_arms) :]:
        sources += _sources(weapon.firepower_die or Die.D4, weapon, at_vehicle) * weapon.firing
    leads = small_arms or weapons
    limits = [weapon.max_range or 0 for weapon in leads]
    bands = 1 if all(weapon.close_only for weapon in weapons) else BANDS
    inches = band_length(unit.quality, rules, _effects(weapons))
    reach = Reach(inches, bands, max(limits) if all(limits) else None)
    by_number = sorted(weapons, key=lambda weapon: (not _is_small_arm(weapon), -weapon.firing))
    label = " + ".join(dict.fromkeys(weapon.label for weapon in by_number))
    bluntest = min(leads, key=lambda weapon: _bite(weapon, at_vehicle))
    salvo = _salvo(unit, label, weapons, sources, reach, rules)
    return salvo._replace(
        impact=unit.impact if unit.impact and "impact" in unit.overridden else salvo.impact,
        ap=bluntest.ap,
        harms_armour=bluntest.harms_armour,
        light=True,
        volley=True,
    )


def _merit(salvo: Salvo, distance: int, rules: GameRules) -> float:
    """Measure a volley on the standard target. One too big for exact odds goes by its dice."""
    band = salvo.reach.band_at(distance, rules)
    if band is None or len(salvo.dice) > DICE.most:
        return sum(salvo.dice) if band else 0
    return hits_through(salvo.at_infantry(band.die, rules), rules.standard_target.armour, NO_SAVE)


def _fires_alone(unit: Unit, weapon: Weapon) -> bool:
    if weapon.category is Category.MELEE or weapon.thrown or weapon.count < 1:
        return False
    return bool(unit.vehicle or weapon.psychic or weapon.one_shot) or not _is_small_arm(weapon)


def _alone(unit: Unit, weapon: Weapon, rules: GameRules, target_size: int | None) -> Salvo | None:
    """Fire one kind of weapon: a squad's all in one action, and a vehicle's one by one."""
    die = weapon.firepower_die or rules.firepower_die(weapon.firepower or 0)
    if die is None:
        return None
    together = 1 if unit.vehicle or weapon.one_shot else weapon.firing or weapon.count
    at_vehicle = target_size is not None
    guns = together if at_vehicle and not weapon.light else 1
    sources = _sources(die, weapon, at_vehicle) * (together // guns)
    reach = weapon_reach(unit.quality, weapon, rules, target_size or INFANTRY_SIZE)
    salvo = _salvo(unit, weapon.label, (weapon,), sources, reach, rules)
    return salvo._replace(guns=guns, mounts=weapon.count if unit.vehicle else 1)


def _sources(die: Die, weapon: Weapon, at_vehicle: bool) -> list[tuple[Die, Weapon]]:
    blast = () if at_vehicle else weapon.blast_dice
    return [(each, weapon) for each in (die, *weapon.further_dice, *blast)]


def _effects(weapons: Sequence[Weapon]) -> frozenset[Effect]:
    return frozenset(
        effect
        for weapon in weapons
        for effect in weapon.effects
        if effect not in _SHARED_EFFECTS or all(effect in each.effects for each in weapons)
    )


def _salvo(
    unit: Unit,
    label: str,
    weapons: tuple[Weapon, ...],
    sources: list[tuple[Die, Weapon]],
    reach: Reach,
    rules: GameRules,
) -> Salvo:
    first = weapons[0]
    effects = _effects(weapons)
    quality = firing_quality(unit.quality, rules, effects)
    rapid = [
        die.shift(rules.fire.rapid_fire * (Effect.RAPID_FIRE in weapon.effects))
        for die, weapon in sources
    ]
    psychic = Nerve.of(unit).check("The psychic test", rules.morale.psychic_threat)
    return Salvo(
        label=label,
        weapons=weapons,
        dice=(quality, *(die for die, _ in sources)),
        rapid_dice=(quality, *rapid),
        reach=reach,
        impact=first.impact,
        impact_vs_armour=first.impact_vs_armour or Impact(first.impact),
        ap=first.ap,
        harms_armour=first.harms_armour,
        effects=effects | (unit.effects & {Effect.ANTI_AIR}),
        light=first.light or _is_small_arm(first),
        psychic=psychic if first.psychic else None,
    )
