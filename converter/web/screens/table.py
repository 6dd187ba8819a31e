"""At the table, a tap marks what has happened to a unit, and its card follows.

A mark is a word that is stored for a card, such as `activated`. Each button names the mark that it
sets or clears, so a tap that is sent twice counts once.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from converter.engine.attrition import depleted
from converter.rules.game import GameRules
from converter.stargrunt import Unit
from converter.web.armies import Army, ShownCard
from converter.web.store import Store
from converter.writers.content.armour import damage_states, label_of
from converter.writers.content.card import tracks_of

ACTIVATED = "activated"


class Boxes(NamedTuple):
    """This is a labelled row of boxes, in groups: one group for each figure."""

    label: str
    groups: list[list[str]]

    def unfilled(self, marks: Collection[str]) -> int:
        """Count the groups that still have an empty box."""
        return sum(any(each not in marks for each in group) for group in self.groups)


class UnitInPlay(NamedTuple):
    """This is how one card's unit stands in the game."""

    card: ShownCard
    marks: Collection[str]
    rules: GameRules

    @property
    def casualties(self) -> list[Boxes]:
        """Give a row for each line of the roster, or those of a vehicle."""
        unit, vehicle = self.card.unit, self.card.unit.vehicle
        if vehicle is None:
            return [
                _boxes(label_of(each, unit), each.count, each.wounds, f"{line} {each.name}")
                for line, each in enumerate(unit.roster)
            ]
        if vehicle.creature:
            return [_boxes("Wounds", 1, max(1, vehicle.wounds))]
        states = (_boxes(each, 1) for each in (*damage_states(vehicle), "Knocked out"))
        return [_boxes("Crew", vehicle.crew), *states]

    @property
    def markers(self) -> list[Boxes]:
        tracks = tracks_of(self.card.unit, self.rules)
        return [_boxes("Suppression", tracks.suppression), *[_boxes("Panic", 1)] * tracks.panic]

    @property
    def levels(self) -> tuple[str, ...]:
        """Give the levels of confidence, the best first. Each is its own mark."""
        return tracks_of(self.card.unit, self.rules).levels

    @property
    def level(self) -> str:
        return next((each for each in self.levels if each in self.marks), self.levels[0])

    @property
    def has_activated(self) -> bool:
        return ACTIVATED in self.marks

    @property
    def is_gone(self) -> bool:
        """Every figure has fallen or, of a vehicle, its last row is filled."""
        rows = self.casualties[-1:] if self.card.unit.vehicle else self.casualties
        return bool(rows) and not any(each.unfilled(self.marks) for each in rows)

    @property
    def survivors(self) -> Unit:
        """Give the unit as the engine plays it now, less whatever it has none of."""
        if self.card.unit.vehicle or self.is_gone:
            return self.card.unit
        counts = tuple(each.unfilled(self.marks) for each in self.casualties)
        unit = depleted(self.card.unit, counts, self.rules)
        melee = unit.melee and unit.melee.but(
            specials=tuple(each for each in unit.melee.specials if each.count),
            against_vehicles=tuple(each for each in unit.melee.against_vehicles if each.count),
        )
        return unit.but(
            roster=tuple(each for each in unit.roster if each.count),
            weapons=tuple(
                now
                for was, now in zip(self.card.unit.weapons, unit.weapons, strict=True)
                if now.count or not was.count
            ),
            melee=melee,
        )

    def every_mark(self) -> Iterator[str]:
        yield from (ACTIVATED, *self.levels)
        for row in (*self.casualties, *self.markers):
            yield from (mark for group in row.groups for mark in group)


def units_in_play(army: Army, list_id: str, store: Store) -> list[UnitInPlay]:
    marks = store.marks(list_id)
    return [UnitInPlay(each, marks.get(each.reference, ()), army.rules.game) for each in army.cards]


def tap(form: Mapping[str, str], army: Army, list_id: str, store: Store) -> None:
    """Do what a button of the table's page asks."""
    if "new-game" in form:
        store.clear_marks(list_id)
    elif "next-turn" in form:
        store.clear_marks(list_id, marks=[ACTIVATED])
    elif card := army.card(form.get("card", "")):
        unit, mark = UnitInPlay(card, (), army.rules.game), form.get("mark", "")
        if form.get("unmark"):
            store.clear_marks(list_id, card.reference, [form["unmark"]])
        if mark in unit.levels:
            store.clear_marks(list_id, card.reference, unit.levels)
        if mark in unit.every_mark():
            store.set_mark(list_id, card.reference, mark)


def _boxes(label: str, groups: int, each: int = 1, name: str = "") -> Boxes:
    marks = [[f"{name or label} {group} {box}" for box in range(each)] for group in range(groups)]
    return Boxes(label, marks)
