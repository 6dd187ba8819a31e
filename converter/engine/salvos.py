"""The fire actions open to a unit: which weapons fire together, and with which dice."""

from collections import Counter
from typing import NamedTuple

from converter.engine.morale import Check, Nerve
from converter.engine.ranges import BANDS, INFANTRY_SIZE, Reach, band_length, weapon_reach
from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Effect, Impact, Unit, Weapon

# One range roll serves a whole volley, so these hold only if every weapon in it has them.
_SHARED_EFFECTS = frozenset({Effect.IGNORES_COVER, Effect.LONG_BANDS})


class Salvo(NamedTuple):
    """What fires in one action."""

    label: str
    weapons: tuple[Weapon, ...]
    """The first is the one whose impact the hits use."""
    dice: tuple[Die, ...]
    """The quality die first."""
    rapid_dice: tuple[Die, ...]
    """The same, when both actions are spent on the shot."""
    reach: Reach
    impact: Die
    impact_vs_armour: Impact
    effects: frozenset[Effect]
    light: bool
    """Against a vehicle it fires as small arms do."""
    psychic: Check | None = None
    volley: bool = False
    """It is the squad's combined fire."""
    mounts: int = 1
    """How many of these a vehicle has. Each fires as an action of its own."""

    @property
    def sniping(self) -> bool:
        """Say whether only snipers fire. Beside other weapons, a sniper is just a support die."""
        return not self.psychic and all(Effect.SNIPER in each.effects for each in self.weapons)


def salvos(
    unit: Unit, rules: GameRules, *, close: bool, target_size: int | None = None
) -> tuple[Salvo, ...]:
    """A squad's volley, if it has one, and then each weapon that can fire on its own.

    `close` is whether the target is in the unit's first band. Infantry have no `target_size`.
    """
    volley = squad_volley(unit, rules, close=close, at_vehicle=target_size is not None)
    alone = [
        _alone(unit, weapon, rules, target_size or INFANTRY_SIZE)
        for weapon in unit.all_weapons
        if _fires_alone(unit, weapon)
    ]
    found = ([volley] if volley else []) + [each for each in alone if each]
    return tuple(each for each in found if each is volley or not _same(each, volley))


def is_close(unit: Unit, distance: float, rules: GameRules) -> bool:
    """Whether close-range weapons join the unit's volley."""
    return distance <= band_length(unit.quality, rules)


def squad_volley(
    unit: Unit, rules: GameRules, *, close: bool, at_vehicle: bool = False
) -> Salvo | None:
    """The small arms' die, and one for each support weapon. At a vehicle, only the light ones."""
    if unit.vehicle:
        return None
    usable = [
        weapon
        for weapon in unit.weapons
        if weapon.firing
        and not (weapon.one_shot or weapon.psychic or weapon.thrown)
        and (close or not weapon.close_only)
    ]
    firepower_die = unit.firepower_die if close else unit.far_firepower_die
    impact = unit.impact if close else unit.far_impact
    support = _support_modes(usable, mixed=firepower_die is not None, at_vehicle=at_vehicle)
    small_arms = [each for each in usable if each.category is Category.SMALL_ARM and firepower_die]
    small_arms.sort(key=lambda weapon: (weapon.impact != impact, -weapon.firing))
    weapons = (*small_arms, *support)
    if not weapons:
        return None
    sources = [(die, weapons[0]) for die in small_arms_dice(unit, rules, close=close) if small_arms]
    for weapon in support:
        sources += _sources(weapon.firepower_die or Die.D4, weapon) * weapon.firing
    effects = frozenset(
        effect
        for weapon in weapons
        for effect in weapon.effects
        if effect not in _SHARED_EFFECTS or all(effect in each.effects for each in weapons)
    )
    inches = band_length(unit.quality, rules)
    inches *= rules.fire.long_bands if Effect.LONG_BANDS in effects else 1
    limits = [weapon.max_range or 0 for weapon in small_arms or support]
    bands = 1 if all(weapon.close_only for weapon in weapons) else BANDS
    reach = Reach(inches, bands, max(limits) if all(limits) else None)
    label = " + ".join(weapon.label for weapon in weapons)
    salvo = _salvo(unit, label, weapons, sources, reach, rules)
    return salvo._replace(effects=effects, light=True, volley=True)


def small_arms_dice(unit: Unit, rules: GameRules, *, close: bool) -> tuple[Die, ...]:
    """A die that the player set is rolled alone."""
    first = unit.firepower_die if close else unit.far_firepower_die
    further = rules.further_firepower_dice(unit.firepower if close else unit.far_firepower)
    if further and "firepower_die" in unit.overridden:
        further = ()
    return (first, *further) if first else ()


def _support_modes(usable: list[Weapon], *, mixed: bool, at_vehicle: bool) -> list[Weapon]:
    """The best mode of each support weapon, by commonest impact and then by the lower."""
    modes: dict[object, list[Weapon]] = {}
    for weapon in usable:
        if weapon.category is Category.SUPPORT and (weapon.light or not at_vehicle):
            modes.setdefault((weapon.name, weapon.bearers), []).append(weapon)
    # Beside small arms, a mode's own impact is not used.
    chosen = [
        max(each, key=lambda mode: (mode.firepower_die or 0) * (1 if mixed else mode.impact))
        for each in modes.values()
    ]
    firing: Counter[Die] = Counter()
    for weapon in chosen:
        firing[weapon.impact] += weapon.firing
    return sorted(chosen, key=lambda weapon: (-firing[weapon.impact], weapon.impact))


def _fires_alone(unit: Unit, weapon: Weapon) -> bool:
    if weapon.category is Category.MELEE or weapon.thrown or weapon.count < 1:
        return False
    if unit.vehicle or weapon.psychic or weapon.one_shot:
        return True
    return weapon.category is not Category.SMALL_ARM


def _alone(unit: Unit, weapon: Weapon, rules: GameRules, target_size: int) -> Salvo | None:
    """A squad's identical weapons fire together, a die each. A vehicle's fire one by one."""
    die = weapon.firepower_die or rules.firepower_die(weapon.firepower or 0)
    if die is None:
        return None
    together = 1 if unit.vehicle or weapon.one_shot else weapon.firing or weapon.count
    reach = weapon_reach(unit.quality, weapon, rules, target_size)
    salvo = _salvo(unit, weapon.label, (weapon,), _sources(die, weapon) * together, reach, rules)
    return salvo._replace(mounts=weapon.count) if unit.vehicle else salvo


def _sources(die: Die, weapon: Weapon) -> list[tuple[Die, Weapon]]:
    return [(each, weapon) for each in (die, *weapon.further_dice)]


def _salvo(
    unit: Unit,
    label: str,
    weapons: tuple[Weapon, ...],
    sources: list[tuple[Die, Weapon]],
    reach: Reach,
    rules: GameRules,
) -> Salvo:
    first = weapons[0]
    rapid = [
        die.shift(rules.fire.rapid_fire * (Effect.RAPID_FIRE in weapon.effects))
        for die, weapon in sources
    ]
    psychic = Nerve.of(unit).check("The psychic test", rules.morale.psychic_threat)
    return Salvo(
        label=label,
        weapons=weapons,
        dice=(unit.quality.die, *(die for die, _ in sources)),
        rapid_dice=(unit.quality.die, *rapid),
        reach=reach,
        impact=first.impact,
        impact_vs_armour=first.impact_vs_armour or Impact(first.impact),
        effects=first.effects | (unit.effects & {Effect.ANTI_AIR}),
        light=first.light or first.category is Category.SMALL_ARM,
        psychic=psychic if first.psychic else None,
    )


def _same(salvo: Salvo, volley: Salvo | None) -> bool:
    """Whether a weapon fired alone is all of the squad's volley anyway."""
    return volley is not None and (salvo.label, salvo.dice) == (volley.label, volley.dice)
