"""Units stand on the battlefield as pieces, with their weapons and their chain of command."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from converter.common.limits import UNITS_A_SIDE
from converter.engine.aiming import Shot, Situation, Worth, aim
from converter.engine.aircraft import is_aircraft
from converter.engine.artillery import Barrage, Observer, barrages, fires_indirectly
from converter.engine.assault import longest_charge, weight
from converter.engine.combatant import Combatant, Strengths
from converter.engine.morale import Confidence, Nerve
from converter.engine.ranges import Cover, band_length
from converter.engine.salvos import Salvo, salvos
from converter.engine.under_fire import as_seen_by, attack_worth
from converter.engine.vehicle_fire import Facing
from converter.engine.wounds import Squad
from converter.rules.game import GameRules
from converter.stargrunt import Effect, Force, Formation, Kind, Unit


class Rating(NamedTuple):
    strength: int
    """Its weight in the odds of a charge is multiplied by the sides of its quality die."""
    attack: float
    """The sides of all the dice that it attacks with are multiplied by its quality die."""
    melee: int
    """The sides of all its dice in close combat are multiplied by its melee quality die."""


def rate(unit: Unit, far_fire: Sequence[Salvo], rules: GameRules, assault: bool) -> Rating:
    open_to = (each for each in far_fire if each.reach.most > 1)
    by_weapon = {
        each.weapons[0].name: sum(each.dice) * each.mounts
        for each in open_to
        if each.volley or unit.vehicle or each.weapons[0].weapon_class
    }
    sides, might = sum(by_weapon.values()), 0
    if melee := unit.melee:
        blows = melee.quality + sum(melee.dice)
        sides = max(sides, blows * assault)
        might = melee.quality * (blows + sum(each.count * each.die for each in melee.specials))
    quality = unit.quality.die
    return Rating(weight(unit, rules.close_combat) * quality, sides * quality, might)


def is_armed(unit: Unit, rules: GameRules) -> bool:
    return unit.melee is not None or bool(salvos(unit, rules, close=True))


def prefers_close_combat(unit: Unit) -> bool:
    """Say whether its melee points outweigh what it can fire beyond close range."""
    if unit.melee is None or unit.move_die is None:
        return False
    bigger = {
        weapon.name: weapon.firing * weapon.firepower_die
        for weapon in unit.weapons
        if weapon.firepower_die and not weapon.close_only
    }
    specials = sum(each.count * each.die for each in unit.melee.specials) / 2
    return unit.melee.value + specials > unit.far_firepower + sum(bigger.values()) / 2


# What a shot is worth, in hits that get through infantry armour.
_VEHICLE_WORTH = 4
_SUPPRESSION_WORTH = {0: 0.6, 1: 0.3}
_MORE_SUPPRESSION_WORTH = 0.1
_BROKEN = Confidence.BROKEN
_PRESENCE = 100
"""Any unit is worth this much `Rating.attack` as a target, since it can dispute an objective."""


class Gun:
    """A gun is a salvo that remembers its shots, since a thousand games ask for the same few."""

    def __init__(self, firer: Unit, salvo: Salvo, rules: GameRules) -> None:
        self._firer, self.salvo, self._rules = firer, salvo, rules
        self.names = tuple(dict.fromkeys(weapon.name for weapon in salvo.weapons))
        self.one_shot, self.set_up = salvo.weapons[0].one_shot, salvo.weapons[0].set_up
        self._shots: dict[Hashable, tuple[Shot, Worth] | None] = {}

    def at(
        self, target: "Piece", gap: float, facing: Facing, rapid_fire: bool = False
    ) -> tuple[Shot, Worth] | None:
        reach = self.salvo.reach
        if not reach.covers(gap):
            return None
        band = ceil(gap / reach.inches)
        cover = target.cover
        key = (
            target.facts.outline,
            target.figures == 1,
            band,
            target.in_position,
            rapid_fire,
            cover,
            facing,
        )
        if key not in self._shots:
            situation = as_seen_by(
                self._firer, Situation(gap, cover, target.in_position, rapid_fire, facing)
            )
            shot = aim(self.salvo, target.unit, situation, self._rules)
            self._shots[key] = (
                (shot, attack_worth(shot, target.unit, self._rules)) if shot else None
            )
        return self._shots[key]


class BestShot(NamedTuple):
    value: float
    gun: Gun
    shot: Shot


class Weaponry:
    """A unit's guns serve for every strength at which it fires alike."""

    def __init__(self, unit: Unit, rules: GameRules) -> None:
        self._unit, self._rules = unit, rules
        self._close_range = band_length(unit.quality, rules)
        self._guns: dict[tuple[bool, int | None], tuple[Gun, ...]] = {}
        self._barrages: dict[Hashable, list[Worth]] = {}
        self.choices: dict[Hashable, dict[Hashable, BestShot | None]] = {}
        """The answers of `choose` are kept by what the firer has used, then by the target."""

    def choose(
        self,
        target: "Piece",
        gap: float,
        facing: Facing,
        used: tuple[Sequence[str], bool, frozenset[str]],
    ) -> BestShot | None:
        """`used` is the weapons just fired, whether it moved, and its spent one-shot weapons."""
        best, most = None, 0.0
        for gun in self.guns(gap <= self._close_range, target.facts.size):
            if _is_ready(gun, *used) and (found := gun.at(target, gap, facing)):
                shot, measured = found
                if (value := value_of(measured, target)) > most:
                    best, most = BestShot(value, gun, shot), value
        return best

    def barrages(self, target: "Piece", gap: int, observer: Observer | None) -> tuple[Barrage, ...]:
        situation = Situation(gap, target.cover, target.in_position)
        return barrages(self._unit, target.unit, situation, self._rules, observer)

    def barrage_worths(self, target: "Piece", gap: int, seen: bool) -> list[Worth]:
        """Measure each of its `barrages`. That is slow, so it takes the target at full strength."""
        rules, card = self._rules, target.facts.card
        reach = gap if rules.fire.weapon_ranges else gap > rules.artillery.least_range
        key = (target.facts.outline, target.full_strength, reach, target.cover, seen)
        if key not in self._barrages:
            observer = None if seen else Observer(Nerve.of(self._unit))
            found = barrages(self._unit, card, Situation(gap, target.cover), rules, observer)
            self._barrages[key] = [attack_worth(each, card, rules) for each in found]
        return self._barrages[key]

    def guns(self, close: bool, size: int | None) -> tuple[Gun, ...]:
        if (close, size) not in self._guns:
            found = salvos(self._unit, self._rules, close=close, target_size=size)
            self._guns[close, size] = tuple(Gun(self._unit, salvo, self._rules) for salvo in found)
        return self._guns[close, size]


def value_of(measured: Worth, target: Combatant) -> float:
    """Weigh a fire action, in hits that get through infantry armour."""
    if target.unit.vehicle:
        return measured.harm * _VEHICLE_WORTH
    pinning = _SUPPRESSION_WORTH.get(target.suppression, _MORE_SUPPRESSION_WORTH)
    return measured.harm + measured.suppress * pinning


def _is_ready(gun: Gun, fired: Sequence[str], moved: bool, spent: frozenset[str]) -> bool:
    if (moved and gun.set_up) or (gun.one_shot and gun.salvo.label in spent):
        return False
    return not fired or max(map(fired.count, gun.names)) < gun.salvo.mounts


@lru_cache(maxsize=4096)
def _token(*_: Hashable) -> object:
    """Give equal arguments the same object, which is quicker to look up than they are."""
    return object()


class CardFacts(Strengths):
    """These facts are the same in every game, and for every copy of the card."""

    def __init__(self, card: Unit, rules: GameRules) -> None:
        super().__init__(card, rules)
        fire = salvos(card, rules, close=True)
        self.size = card.size
        crews = {each.name: each.firing * each.crew for each in card.weapons if each.set_up}
        hiding = card.effects & {Effect.STEALTH, Effect.CLOAKED}
        self.outline = _token(card.vehicle, card.armour, card.save, hiding)
        """Cards with the same outline are the same as targets."""
        self.takes_ground = card.kind is not Kind.VEHICLE and card.move > 0
        self.flies = is_aircraft(card)
        self.gun_team = 2 * sum(crews.values()) >= card.figures and not card.vehicle
        """At least half of its figures serve guns that cannot move and fire."""
        self.artillery = any(map(fires_indirectly, fire))
        self.armed = is_armed(card, rules)
        self.assault = prefers_close_combat(card)
        self.mounts = sum({salvo.weapons[0].name: salvo.mounts for salvo in fire}.values())
        self.longest_charge = longest_charge(card, rules)
        self.likelihoods: dict[Hashable, float] = {}
        """The chances of its orders getting through are kept as they are worked out."""
        # `Strengths` keeps the unit at every strength, so the id of one is a sound key.
        self._measures: dict[int, tuple[Rating, Weaponry]] = {}
        self._weaponry: dict[Hashable, Weaponry] = {}

    def measure(self, unit: Unit) -> tuple[Rating, Weaponry]:
        """Return the rating and the guns of the card at one of its strengths."""
        if id(unit) not in self._measures:
            fresh = Weaponry(unit, self.rules)
            near, far = ([gun.salvo for gun in fresh.guns(close, None)] for close in (True, False))
            fire = tuple((salvo.label, salvo.dice, salvo.mounts) for salvo in (*near, *far))
            rating = rate(unit, far, self.rules, self.assault)
            self._measures[id(unit)] = rating, self._weaponry.setdefault(fire, fresh)
        return self._measures[id(unit)]


facts_of = lru_cache(maxsize=4 * UNITS_A_SIDE.most)(CardFacts)


class Piece(Combatant):
    def __init__(self, facts: CardFacts, side: int, place: complex = 0) -> None:
        super().__init__(facts)
        self.facts, self.side, self.place = facts, side, place
        self.rating, self.weaponry = facts.measure(self.unit)
        self.subordinates: list[tuple[Piece, int]] = []
        """Each comes with the command levels that lie between."""
        self.ride: Piece | None = None
        self.passengers: list[Piece] = []
        self.cover = Cover.OPEN
        self.front: complex = 0
        """A vehicle points this way: at its last target, or else the way that it last went."""
        self.goal: complex | None = None
        self.arrives = 0
        """It is off the table, and can come on from this turn."""
        self.drops = self.fled = self.crossed = False
        self.idle = False
        """It found nothing to do in its last activation, so another would be wasted."""
        self.spent: frozenset[str] = frozenset()
        """It has fired these one-shot weapons."""

    @property
    def in_play(self) -> bool:
        return self.figures > 0 and not (self.fled or self.crossed)

    def facing_from(self, place: complex) -> Facing:
        """Give the armour that fire from there meets. Front and rear each cover a right angle."""
        if not self.facts.size or self.facts.flies:
            return Facing.FRONT
        bearing = (place - self.place) * self.front.conjugate()
        if abs(bearing.imag) > abs(bearing.real):
            return Facing.SIDE
        return Facing.REAR if bearing.real < 0 else Facing.FRONT

    def stand(self, squad: Squad) -> None:
        super().stand(squad)
        self.rating, self.weaponry = self.facts.measure(self.unit)

    @property
    def holds(self) -> bool:
        """Say whether it still counts for its side."""
        gone = not self.figures or self.fled or self.crossed
        return not gone and self.facts.armed and self.confidence < _BROKEN

    @property
    def threat(self) -> float:
        """Weigh it as a target, by what it can do to the firer's side."""
        return _PRESENCE + self.rating.attack if self.holds else _PRESENCE / 2


class Side(NamedTuple):
    """A side is a force made ready for many games. Units are named by their index in `cards`."""

    cards: tuple[CardFacts, ...]
    orders: tuple[tuple[int, int, int], ...]
    """Each holds a commander, a subordinate, and the command levels between them."""
    rides: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, force: Force, rules: GameRules) -> "Side":
        index = {unit.id: place for place, unit in enumerate(force.units) if unit.id}
        orders = tuple(
            (index[commander], index[subordinate], skipped)
            for commander, subordinate, skipped in _orders(force.formations, None, 0)
            if commander in index and subordinate in index
        )
        rides = tuple(
            (place, index[unit.rides_in])
            for place, unit in enumerate(force.units)
            if unit.rides_in in index and unit.roster and force.units[index[unit.rides_in]].vehicle
        )
        nameless = (each.but(id="", rides_in=None) for each in lean(force).units)
        return cls(tuple(facts_of(card, rules) for card in nameless), orders, rides)

    def muster(self, side: int) -> list[Piece]:
        pieces = [Piece(facts, side) for facts in self.cards]
        for commander, subordinate, skipped in self.orders:
            pieces[commander].subordinates.append((pieces[subordinate], skipped))
        for passenger, transport in self.rides:
            pieces[passenger].ride = pieces[transport]
            pieces[transport].passengers.append(pieces[passenger])
        return pieces


def lean(force: Force) -> Force:
    """Drop what only a card needs, so that a unit is quick to copy and equals its twins."""
    return force.but(units=tuple(map(_lean_unit, force.units)), armoury=(), skipped=())


def _lean_unit(unit: Unit) -> Unit:
    return unit.but(
        working=tuple(each for each in unit.working if each.key in unit.overridden),
        roster=tuple(figure.but(working=()) for figure in unit.roster),
        weapons=tuple(weapon.but(working=(), rules=()) for weapon in unit.weapons),
        **dict.fromkeys(("options", "diagnostics", "rules", "notes"), ()),
        **dict.fromkeys(("callsign", "span", "points", "model", "attached_to")),
        source=0,
    )


def commanders(formations: Sequence[Formation]) -> set[str | None]:
    below = (each for formation in formations for each in commanders(formation.formations))
    return {*below, *(formation.commander for formation in formations)}


def _orders(
    formations: Sequence[Formation], above: str | None, skipped: int
) -> Iterator[tuple[str, str, int]]:
    for formation in formations:
        if above and formation.commander:
            yield above, formation.commander, skipped
        commander = formation.commander or above
        gap = 0 if formation.commander else skipped + 1
        if commander:
            yield from ((commander, unit, gap) for unit in formation.units)
        yield from _orders(formation.formations, commander, gap)


def allied(forces: Sequence[Force]) -> Force:
    """Join forces as one side. Each keeps its chain of command, and numbers its IDs: `2.A1`."""
    if len(forces) == 1:
        return forces[0]
    numbered = list(enumerate(forces, 1))
    return Force(
        name=" and ".join(dict.fromkeys(force.name for force in forces)),
        kind="army",
        units=tuple(
            unit.but(id=_own(number, unit.id) or "", rides_in=_own(number, unit.rides_in))
            for number, force in numbered
            for unit in force.units
        ),
        formations=tuple(_renamed(n, each) for n, force in numbered for each in force.formations),
        span=forces[0].span if forces else None,
    )


def _own(number: int, name: str | None) -> str | None:
    return name and f"{number}.{name}"


def _renamed(number: int, formation: Formation) -> Formation:
    return formation.but(
        commander=_own(number, formation.commander),
        units=tuple(_own(number, each) for each in formation.units),
        formations=tuple(_renamed(number, each) for each in formation.formations),
    )
