"""Units on the battlefield, and their chain of command."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from converter.analysis.balance.guns import Battery, fire_of
from converter.analysis.balance.rating import Rating, prefers_close_combat, rate
from converter.common.limits import UNITS_A_SIDE
from converter.engine.charge import longest_charge
from converter.engine.combatant import Combatant, Muster
from converter.engine.morale import Confidence
from converter.engine.salvos import salvos
from converter.engine.wounds import Squad
from converter.rules.game import GameRules
from converter.stargrunt import Force, Formation, Unit


class Post(Muster):
    """What is known of a card. It is the same in every game, and for every copy of the card."""

    def __init__(self, card: Unit, rules: GameRules) -> None:
        super().__init__(card, rules)
        fire = salvos(card, rules, close=True)
        self.size = card.size
        self.armed = card.melee is not None or bool(fire)
        self.assault = prefers_close_combat(card)
        self.mounts = sum({salvo.weapons[0].name: salvo.mounts for salvo in fire}.values())
        self.longest_charge = longest_charge(card, rules)
        self.likelihoods: dict[Hashable, float] = {}
        """Of its orders getting through, as they are worked out."""
        # `Muster` keeps the unit at every strength, so the id of one is a sound key.
        self._measures: dict[int, tuple[Rating, Battery]] = {}
        self._batteries: dict[Hashable, Battery] = {}

    def measure(self, unit: Unit) -> tuple[Rating, Battery]:
        """Of the card at one of its strengths."""
        if id(unit) not in self._measures:
            rules = self.rules
            battery = self._batteries.setdefault(fire_of(unit, rules), Battery(unit, rules))
            self._measures[id(unit)] = rate(unit, rules, self.assault), battery
        return self._measures[id(unit)]


post_of = lru_cache(maxsize=4 * UNITS_A_SIDE.most)(Post)


class Piece(Combatant):
    def __init__(self, post: Post, side: int, place: float) -> None:
        super().__init__(post)
        self.post, self.side, self.place = post, side, place
        self.rating, self.battery = post.measure(self.unit)
        self.subordinates: list[tuple[Piece, int]] = []
        """Each with the command levels that lie between."""
        self.ride: Piece | None = None
        self.passengers: list[Piece] = []
        self.fled = False
        self.spent: frozenset[str] = frozenset()
        """Its one-shot weapons that have been fired."""

    @property
    def in_play(self) -> bool:
        return self.figures > 0 and not self.fled

    def stand(self, squad: Squad) -> None:
        super().stand(squad)
        self.rating, self.battery = self.post.measure(self.unit)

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
        cards = (unit.but(id="", callsign=None, rides_in=None, span=None) for unit in force.units)
        return cls(tuple(post_of(card, rules) for card in cards), orders, rides)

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
