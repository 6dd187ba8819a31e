"""Answers a card's first question: what does the unit roll to shoot?"""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from converter.engine.artillery import burst_radius, fires_indirectly
from converter.engine.attrition import firepower_track
from converter.engine.ranges import band_length
from converter.engine.salvos import Salvo, salvos, small_arms_dice, squad_volley
from converter.engine.strip import TANK_SIZE, main_salvo
from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Effect, Unit, Weapon
from converter.writers.content.tables import (
    INDENT,
    LEAD,
    NO_BREAK,
    Cell,
    Row,
    Table,
    WorkingKey,
    details,
    dice,
    die,
    flag,
    joined,
    ladder,
    quiet,
    rolls_table,
    row,
    source,
    strong,
    title,
)
from converter.writers.content.weapons import (
    armour_piercing,
    as_small_arms,
    counted_name,
    details_of,
    on_vehicles,
)


class Arsenal(NamedTuple):
    """These are the fire actions that a card shows, as the engine gives them."""

    main: Salvo | None
    near: Salvo | None
    """This is the squad's best volley in the first band, and `far` is its best beyond it."""
    far: Salvo | None
    others: tuple[Salvo, ...]
    at_vehicles: dict[str, Salvo]
    """These are known by their labels."""

    @classmethod
    def of(cls, unit: Unit, rules: GameRules) -> "Arsenal":
        open_to = salvos(unit, rules, close=True)
        main = main_salvo(unit, open_to)
        near = open_to[0] if open_to and open_to[0].volley else None
        far = near and squad_volley(unit, rules, close=False)
        shown = {weapon.label for each in (near, far) if each for weapon in each.weapons}
        others = []
        for salvo in open_to:
            # A lesser volley is worth a row only for a long gun that the best ones leave out.
            left_out = {each.label for each in _small_arms(salvo) if not each.close_only} - shown
            if far and not salvo.volley and (salvo.label, salvo.dice) == (far.label, far.dice):
                main = far if salvo is main else main
            elif not salvo.volley or left_out or (salvo is main and salvo is not near):
                others.append(salvo)
                shown |= left_out
        # The main weapon comes first, with its other modes.
        first = main and main.weapons[0].name
        others.sort(key=lambda salvo: (salvo.weapons[0].name != first, salvo is not main))
        aimed = salvos(unit, rules, close=True, target_size=TANK_SIZE)
        return cls(main, near, far, tuple(others), {each.label: each for each in aimed})

    @property
    def weapons(self) -> list[Weapon]:
        return [weapon for salvo in (*self.volleys, *self.others) for weapon in salvo.weapons]

    @property
    def volleys(self) -> tuple[Salvo, ...]:
        """Give the volleys that differ, with the one that is fired most often first."""
        near, far = self.near, self.far
        if near is None or far is None:
            return (near,) if near else ()
        if (near.dice, near.impact, near.ap) == (far.dice, far.impact, far.ap):
            return (far,)
        return (far, near) if 2 * _firers(far) >= _firers(near) else (near, far)


def shooting_tables(unit: Unit, arsenal: Arsenal, rules: GameRules) -> list[Table]:
    """Make the tables of the volley and of the weapons fired alone, with the main one first."""
    shooter = _Shooter(unit, arsenal, rules)
    parts = {"volley": list(shooter.volley_rows()), "weapons": list(shooter.weapon_rows())}
    alone_first = any(arsenal.main is each for each in arsenal.others)
    shown = (*arsenal.volleys, *arsenal.others)
    order = [kind for kind in (reversed(parts) if alone_first else parts) if parts[kind]]
    if order and shown:
        parts[order[0]][0] = parts[order[0]][0]._replace(kind=LEAD)
    tables = [rolls_table(kind, parts[kind], 13, 20.5) for kind in order]
    heading = (title("Shoot"), quiet("roll"), quiet("impact"), quiet("on vehicles"))
    return [table._replace(head=heading) for table in tables[:1]] + tables[1:]


def roll_of(unit: Unit, salvo: Salvo, prefix: str = "") -> Cell:
    """Draw the dice of a salvo, each tied to the working that made it."""
    quality, *rest = salvo.dice
    sources = [source(unit, "quality"), *_sources(unit, salvo, prefix)]
    roll = list(zip((quality, *rest), sources, strict=True))
    # Each sniper takes a shot of his own.
    return dice(roll[:2] if salvo.sniping else roll)


def _sources(unit: Unit, salvo: Salvo, prefix: str) -> list[WorkingKey]:
    wanted = len(salvo.dice) - 1
    if not salvo.volley:
        own = _weapon_sources(salvo.weapons[0])
        # At a vehicle a blast's dice are left out, and they come last.
        return (own * math.ceil(wanted / len(own)))[:wanted]
    support = [
        each
        for weapon in salvo.weapons
        if weapon.category is not Category.SMALL_ARM
        for each in _weapon_sources(weapon) * weapon.firing
    ]
    small = wanted - len(support)
    if small > 0 and salvo.dice[1] != (unit.far_firepower_die if prefix else unit.firepower_die):
        # This volley leaves some small arms out, or brings a spare gun in.
        return [source(salvo.weapons[0], "firepower")] * small + support
    first = [source(unit, f"{prefix}firepower_die", "firepower_die")] * min(small, 1)
    return (first + [source(unit, "small_arms_dice")] * (small - 1) + support)[:wanted]


def _weapon_sources(weapon: Weapon) -> list[WorkingKey]:
    first = source(weapon, "firepower_die" if weapon.firepower_die else "firepower")
    further = [source(weapon, "further_dice")] * len(weapon.further_dice)
    return [first, *further, *[source(weapon, "blast_dice")] * len(weapon.blast_dice)]


class _Shooter(NamedTuple):
    unit: Unit
    arsenal: Arsenal
    rules: GameRules

    def volley_rows(self) -> Iterator[Row]:
        volleys = self.arsenal.volleys
        if not volleys:
            return
        yield from self._rows(volleys[0], self._name(volleys[0]))
        yield from self._ladder(volleys[0])
        if len(volleys) > 1:
            yield from self._rows(volleys[1], self._second_name(*volleys))

    def weapon_rows(self) -> Iterator[Row]:
        last = ""
        for salvo in self.arsenal.others:
            weapon = salvo.weapons[0]
            another_mode = weapon.mode and weapon.name == last
            label = f"{INDENT}or {weapon.mode}" if another_mode else ""
            yield from self._rows(salvo, self._name(salvo, label))
            last = weapon.name
        for item in self.unit.equipment:
            if item.unknown:
                name = strong(counted_name(item.count, item.name))
                yield row(joined([name, flag("(?) no profile: agree its dice")]))

    def _rows(self, salvo: Salvo, name: Cell) -> Iterator[Row]:
        """Yield a salvo's row, and a second if it rolls other dice at a vehicle."""
        cells = (name, self._roll(salvo), self._impact(salvo))
        weapon, *others = salvo.weapons
        aimed = self.arsenal.at_vehicles.get(salvo.label)
        if others or (salvo.volley and weapon.category is Category.SMALL_ARM):
            yield row(*cells, as_small_arms(salvo.harms_armour) if _small_arms(salvo) else ())
        elif aimed is None or aimed.dice == salvo.dice:
            yield row(*cells, self._on_vehicles(salvo))
        else:
            yield row(*cells, ())
            each = ", each" * (aimed.guns > 1)
            name = quiet(f"{INDENT}at vehicles{each}")
            yield row(name, roll_of(self.unit, aimed), (), self._on_vehicles(salvo))

    def _on_vehicles(self, salvo: Salvo) -> Cell:
        weapon, bands = salvo.weapons[0], salvo.reach.bands(self.rules)
        if Effect.MELTA not in weapon.effects or not bands:
            return on_vehicles(weapon)
        doubled = f"×{self.rules.vehicles.melta}" + f' to{NO_BREAK}{bands[0].far}"' * (
            len(bands) > 1
        )
        return joined([on_vehicles(weapon), strong(doubled)])

    def _name(self, salvo: Salvo, label: str = "") -> Cell:
        return joined([strong(label or _names(salvo)), details(self._details(salvo))])

    def _second_name(self, first: Salvo, second: Salvo) -> Cell:
        edge = band_length(self.unit.quality, self.rules)
        where = f'Within {edge}"' if second is self.arsenal.near else f'Beyond {edge}"'
        usual = {weapon.label for weapon in first.weapons}
        labels = [weapon.label for weapon in second.weapons]
        if added := usual < set(labels) and [each for each in labels if each not in usual]:
            names = f"with {', '.join(added)}"
        else:
            names = _names(second)
        fresh = self._weapon_details(second, usual)
        return joined([strong(where), details([names, armour_piercing(second.ap), *fresh])])

    def _prefix(self, salvo: Salvo) -> str:
        near = self.arsenal.near
        return "far_" if salvo is self.arsenal.far and near and near.dice != salvo.dice else ""

    def _roll(self, salvo: Salvo) -> Cell:
        return roll_of(self.unit, salvo, self._prefix(salvo))

    def _impact(self, salvo: Salvo) -> Cell:
        """Where several weapons could give a volley its impact, the value is the squad's."""
        unit, arsenal = self.unit, self.arsenal
        is_shared = (
            salvo in (arsenal.near, arsenal.far) and (_small_arms(salvo) or salvo.weapons)[1:]
        )
        if not (is_shared or (salvo.volley and "impact" in unit.overridden)):
            return die(salvo.impact, source(salvo.weapons[0], "impact"))
        key = "far_impact" if salvo is arsenal.far else "impact"
        return die(salvo.impact, source(unit, key, "impact"))

    def _details(self, salvo: Salvo) -> Iterator[str]:
        arsenal, weapon = self.arsenal, salvo.weapons[0]
        bands = salvo.reach.bands(self.rules)
        in_volleys = (each for volley in arsenal.volleys for each in volley.weapons)
        if not salvo.volley and any(each.label == weapon.label for each in in_volleys):
            yield "alone"
        if salvo.sniping and len(salvo.dice) > 2:
            yield "each rolls for itself"
        if salvo.mounts > 1:
            yield "a shot each"
        if salvo is arsenal.near:
            bands = bands[: 1 if arsenal.far else None]
        if len(bands) == 1:
            yield f'to {bands[0].far}"'
        yield armour_piercing(salvo.ap)
        yield from self._weapon_details(salvo)
        if fires_indirectly(salvo):
            yield f'burst {burst_radius(weapon, self.rules.artillery)}"'

    def _weapon_details(self, salvo: Salvo, described: Iterable[str] = ()) -> list[str]:
        """Give the details of those of a salvo's weapons that no other row describes."""
        elsewhere = {each.label for each in self.arsenal.others if salvo.volley and not each.volley}
        if salvo.weapons[1:]:
            elsewhere |= {*described, *(each.label for each in self.arsenal.volleys)}
        return [
            d for each in salvo.weapons if each.label not in elsewhere for d in details_of(each)
        ]

    def _ladder(self, volley: Salvo) -> Iterator[Row]:
        """Yield the row that gives the small arms' die as figures fall."""
        unit, rules, fired = self.unit, self.rules, _small_arms(volley)
        firers, close = sum(weapon.firing for weapon in fired), volley is self.arsenal.near
        if firers <= 1:
            return
        main = max(fired, key=lambda weapon: weapon.firing)
        each, label = (
            main.firepower or 0,
            "Firers left" if firers < unit.figures else "Figures left",
        )
        steps: Iterable[tuple[int, Die | None]]
        if len(small_arms_dice(unit, rules, close=close)) > 1:
            rule = f"a d12 for each 12, and one die for the rest; {rules.firepower_dice} at most"
            yield row(quiet(f"Firepower left ({_points(fired)}): {rule}."))
            return
        if {"firepower", "firepower_die"} & unit.overridden:
            track = firepower_track(unit, rules, close=close)
            steps = ((n, step.die) for step in track for n in range(step.most, step.fewest - 1, -1))
        elif all(weapon.firepower == each for weapon in fired):
            steps = ((n, rules.firepower_die(n * each)) for n in range(firers, 0, -1))
            label = label if len(volley.weapons) == len(fired) else f"{main.name} firers left"
        else:
            # Where small arms differ, a head count does not give the die.
            total = math.ceil(sum((weapon.firepower or 0) * weapon.firing for weapon in fired))
            steps = ((n, rules.firepower_die(n)) for n in range(total, 0, -1))
            label = f"Firepower left ({_points(fired)})"
        traced = source(unit, "firepower")._replace(overridden=False)
        rungs = [(list(alike), roll) for roll, alike in groupby(steps, key=lambda step: step[1])]
        if len(rungs) > 1:
            yield ladder(label, ((n[-1][0], n[0][0], die(roll, traced)) for n, roll in rungs))


def _names(salvo: Salvo) -> str:
    if salvo.volley:
        weapons = sorted(salvo.weapons, key=lambda weapon: -weapon.firing)
        return " + ".join(counted_name(weapon.firing, weapon.label) for weapon in weapons)
    weapon = salvo.weapons[0]
    return counted_name(max(salvo.mounts, weapon.firing or weapon.count), weapon.label)


def _points(weapons: Iterable[Weapon]) -> str:
    return ", ".join(dict.fromkeys(f"{each.name} {each.firepower:g}" for each in weapons))


def _small_arms(salvo: Salvo) -> list[Weapon]:
    return [weapon for weapon in salvo.weapons if weapon.category is Category.SMALL_ARM]


def _firers(salvo: Salvo) -> int:
    return sum(weapon.firing for weapon in salvo.weapons)
