"""The working behind a card's values, and what each can be set to."""

from collections.abc import Iterator
from typing import NamedTuple

from converter import stargrunt
from converter.mapping.overrides import PARSERS, spoken
from converter.mapping.trace import shown
from converter.stargrunt import Die, Origin, Working
from converter.web.armies import Army
from converter.web.screens.gallery import Card, card_called
from converter.web.view import View

ORIGINS = {
    Origin.ARTICLE: "the conversion article",
    Origin.AUTHOR: "its author's force lists and house rules",
    Origin.DEFAULT: "sg40k's own choice, where the article is silent",
    Origin.RULES: "a rule set that is switched on",
    Origin.OVERRIDE: "your override",
}
_WORDS = {
    "quality": stargrunt.Quality,
    "leadership": "123",
    "motivation": stargrunt.Motivation,
    "fatigue": stargrunt.Fatigue,
    "leaders": stargrunt.Leaders,
    "kind": stargrunt.Kind,
    "power_armour": ("none", *stargrunt.PowerArmour),
    "size": "12345",
    "weapon_class": "12345",
    "mobility": stargrunt.Mobility,
    "category": stargrunt.Category,
    **dict.fromkeys(("driver", "open_topped", "close_only", "fire_control"), ("yes", "no")),
}
_EXAMPLES = {
    "impact_vs_armour": "a die, such as d10 or d12x2",
    "melee_dice": "dice, such as d12 + d6",
}
_FOLLOWS = {"far_firepower_die": "firepower_die", "far_impact": "impact"}


class Value(NamedTuple):
    key: str
    value: str
    working: Working | None
    weapon: str = ""
    figure: str = ""

    @property
    def owner(self) -> str:
        return self.weapon or self.figure

    @property
    def label(self) -> str:
        return spoken(self.key).capitalize()

    @property
    def is_overridden(self) -> bool:
        return bool(self.working and Origin.OVERRIDE in self.working.origins)

    @property
    def can_be_set(self) -> bool:
        return self.key in PARSERS

    @property
    def options(self) -> list[str]:
        """Empty for a value that is typed."""
        return [*map(str, Die if PARSERS[self.key] == Die.parse else _WORDS.get(self.key, ()))]

    @property
    def help(self) -> str:
        """What may be typed, in the words of the value's own parser."""
        return _EXAMPLES.get(self.key) or fault_in(self.key, "").removeprefix("use ")


class Sheet(NamedTuple):
    card: Card
    chosen: Value | None
    values: dict[str, list[Value]]
    """By the weapon or figure that they belong to."""
    shared_by: int
    """The cards that come from the same line of the list."""


def sheet_of(army: Army, view: View) -> Sheet | None:
    card = card_called(view["card"], army) if view["card"] else None
    if card is None:
        return None
    values: dict[str, dict[str, Value]] = {}
    for each in _values(card.unit):
        values.setdefault(each.owner, {}).setdefault(each.key, each)
    own = values.get(view["weapon"] or view["figure"], {})
    chosen = own.get(view["key"]) or own.get(_FOLLOWS.get(view["key"], ""))
    twins = sum(each.span == card.unit.span for each in army.force.units) if card.line else 1
    return Sheet(card, chosen, {name: [*each.values()] for name, each in values.items()}, twins)


def _values(unit: stargrunt.Unit) -> Iterator[Value]:
    yield from (Value(each.key, each.value, each) for each in unit.working)
    # Values too plain to have working can still be set.
    plain: dict[str, object] = {"fatigue": unit.fatigue}
    if vehicle := unit.vehicle:
        plain |= {key: getattr(vehicle, key) for key in ("capacity", "open_topped", "driver")}
    yield from (Value(key, shown(value), None) for key, value in plain.items())
    if not unit.vehicle:
        # A squad's armour and wounds are those of its commonest figure.
        for figure in sorted(unit.roster, key=lambda each: -each.count)[:1]:
            yield from (Value(w.key, w.value, w) for w in figure.working if w.key == "armour")
    for figure in unit.roster:
        yield from (Value(w.key, w.value, w, figure=figure.name) for w in figure.working)
    for weapon in unit.all_weapons:
        yield from (Value(w.key, w.value, w, weapon=weapon.label) for w in weapon.working)
        for key in ("category", "impact_vs_armour"):
            yield Value(key, shown(getattr(weapon, key)), None, weapon=weapon.label)


def fault_in(key: str, value: str) -> str:
    try:
        PARSERS[key](value)
    except ValueError as failure:
        return str(failure)
    return ""
