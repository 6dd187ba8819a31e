"""Units on the battlefield, and their chain of command."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from converter.analysis.balance.rating import Rating, prefers_close_combat, rate
from converter.engine.aiming import Shot, Situation, aim
from converter.engine.charge import longest_charge
from converter.engine.choice import Worth, worth
from converter.engine.combatant import Combatant, Muster
from converter.engine.morale import Confidence
from converter.engine.ranges import Cover, band_length
from converter.engine.salvos import Salvo, salvos
from converter.engine.wounds import Squad
from converter.rules.game import GameRules
from converter.stargrunt import Force, Formation, Unit


class Gun:
    """A salvo that remembers its shots, since a thousand games ask for the same few."""

    def __init__(self, salvo: Salvo, rules: GameRules) -> None:
        self.salvo, self._rules = salvo, rules
        self.names = tuple(dict.fromkeys(weapon.name for weapon in salvo.weapons))
        self.one_shot, self.set_up = salvo.weapons[0].one_shot, salvo.weapons[0].set_up
        self._inches = salvo.reach.inches
        self._limit = salvo.reach.limit
        self._shots: dict[object, tuple[Shot, Worth] | None] = {}

    def at(
        self, target: "Piece", gap: float, cover: Cover, rapid_fire: bool = False
    ) -> tuple[Shot, Worth] | None:
        if self._limit and gap > self._limit:
            return None
        band = ceil(gap / self._inches)
        key = (target.muster, target.figures == 1, band, target.in_position, rapid_fire, cover)
        try:
            return self._shots[key]
        except KeyError:
            situation = Situation(gap, cover, target.in_position, rapid_fire)
            shot = aim(self.salvo, target.unit, situation, self._rules)
            self._shots[key] = (shot, worth(shot, target.unit, self._rules)) if shot else None
        return self._shots[key]


class Post(Muster):
    """A card's place in its force. It is the same in every game."""

    def __init__(self, card: Unit, rules: GameRules) -> None:
        super().__init__(card, rules)
        self.size = card.vehicle.size if card.vehicle else None
        self.first_band = band_length(card.quality, rules)
        self.armed = card.melee is not None or bool(salvos(card, rules, close=True))
        self.assault = prefers_close_combat(card)
        self.mounts = sum(
            {s.weapons[0].name: s.mounts for s in salvos(card, rules, close=True)}.values()
        )
        self.longest_charge = longest_charge(card, rules)
        self.likelihoods: dict[object, float] = {}
        """Of its orders getting through, as they are worked out."""
        # `Muster` keeps the unit at every strength, so the id of one is a sound key.
        self._ratings: dict[int, Rating] = {}
        self._guns: dict[object, tuple[Gun, ...]] = {}

    def rating(self, unit: Unit) -> Rating:
        if id(unit) not in self._ratings:
            self._ratings[id(unit)] = rate(unit, self.rules, self.assault)
        return self._ratings[id(unit)]

    def guns(self, unit: Unit, close: bool, target_size: int | None) -> tuple[Gun, ...]:
        key = (id(unit), close, target_size)
        if key not in self._guns:
            found = salvos(unit, self.rules, close=close, target_size=target_size)
            self._guns[key] = tuple(Gun(salvo, self.rules) for salvo in found)
        return self._guns[key]


class Piece(Combatant):
    def __init__(self, post: Post, side: int, place: float) -> None:
        super().__init__(post)
        self.post, self.side, self.place = post, side, place
        self.rating = post.rating(self.unit)
        self.subordinates: list[tuple[Piece, int]] = []
        """Each with the command levels that lie between."""
        self.ride: Piece | None = None
        self.passengers: list[Piece] = []
        self.fled = False
        self.spent: set[str] = set()
        """Its one-shot weapons that have been fired."""

    @property
    def in_play(self) -> bool:
        return self.figures > 0 and not self.fled

    def stand(self, squad: Squad) -> None:
        super().stand(squad)
        self.rating = self.post.rating(self.unit)

    @property
    def holds(self) -> bool:
        """Whether it still counts for its side."""
        return self.in_play and self.post.armed and self.confidence < Confidence.BROKEN


class Side(NamedTuple):
    """A force, ready for any number of games. Units are named by their index in `posts`."""

    posts: tuple[Post, ...]
    orders: tuple[tuple[int, int, int], ...]
    """A commander, a subordinate, and the command levels between them."""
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
        return cls(tuple(Post(unit, rules) for unit in force.units), orders, rides)

    def deploy(self, side: int, place: float) -> list[Piece]:
        pieces = [Piece(post, side, place) for post in self.posts]
        for commander, subordinate, skipped in self.orders:
            pieces[commander].subordinates.append((pieces[subordinate], skipped))
        for passenger, transport in self.rides:
            pieces[passenger].ride = pieces[transport]
            pieces[transport].passengers.append(pieces[passenger])
        return pieces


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
