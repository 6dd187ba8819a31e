"""The working behind a card's values, and setting one of them."""

from collections.abc import Iterator
from typing import NamedTuple

from converter import stargrunt
from converter.mapping.overrides import PARSERS, spoken
from converter.mapping.trace import shown
from converter.readers.armylist.editing import line_for
from converter.stargrunt import Die, Origin, Working
from converter.web import codexes, editing
from converter.web.actions import Press
from converter.web.armies import Army
from converter.web.editing import Edit
from converter.web.gallery import Card, card_called
from converter.web.outline import Outline
from converter.web.overriding import Subject, set_for_army, set_on_line, with_own_line
from converter.web.problems import RefusalError, sentence
from converter.web.store import Draft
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
        return _EXAMPLES.get(self.key) or _fault(self.key, "").removeprefix("use ")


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
    for weapon in (*unit.weapons, *(mode for item in unit.equipment for mode in item.modes)):
        yield from (Value(w.key, w.value, w, weapon=weapon.label) for w in weapon.working)
        for key in ("category", "impact_vs_armour"):
            yield Value(key, shown(getattr(weapon, key)), None, weapon=weapon.label)


def _fault(key: str, value: str) -> str:
    try:
        PARSERS[key](value)
    except ValueError as failure:
        return str(failure)
    return ""


def override(press: Press) -> Draft:
    """Sets a value or, with `reset`, gives it back to the rules."""
    army, key, value = press.army, press["key"], "" if press["reset"] else press["value"]
    card = card_called(press["card"], army)
    if card is None or key not in PARSERS:
        raise RefusalError("That value is no longer on a card.")
    if not press["reset"] and (fault := _fault(key, value)):
        raise RefusalError(f"{spoken(key).capitalize()} cannot be “{value}”: {fault}.")
    subject = Subject(key, press.form.get("target", ""))
    for_army = press["scope"] == "army"
    edit = _with_line_for(card, army, adding=bool(value) and not for_army)
    own = subject._replace(target=subject.target or _part_of_unit(card, army))
    edit = set_on_line(Outline(edit.text), edit.line, own, "" if for_army else value)
    if (for_army and value) or (not value and edit.text == army.draft.text):
        edit = set_for_army(Outline(edit.text), subject, value)
    if not value and edit.text == army.draft.text:
        raise RefusalError("Its datasheet sets this value. Give it another, or edit the datasheet.")
    _refuse_if_idle(army, army.reader.army(army.draft.but(text=edit.text)))
    if card.pick is not None:
        press.view.notice = (
            "That now holds for the units in your list."
            if for_army
            else f"{card.unit.name} is now in your list, with that value."
        )
    press.view.show(card="", key="", weapon="", figure="")
    return press.edited(edit, choose=not for_army and press.view.number("line") == edit.line)


def _with_line_for(card: Card, army: Army, *, adding: bool) -> Edit:
    if not adding:
        return Edit(army.draft.text, card.line)
    if card.pick is None:
        return with_own_line(army, card.unit)
    record = line_for(codexes.picks(army.codexes)[card.pick].unit, army.codexes)
    return editing.add_unit(army.outline, army.outline.sections[-1], record)


def _part_of_unit(card: Card, army: Army) -> str:
    """The model's name, where it has a card apart from the rest of its unit."""
    is_part = card.pick is None and card.unit.name != army.source_of(card.unit).name
    return card.unit.name if is_part else ""


def _refuse_if_idle(before: Army, after: Army) -> None:
    known = {each.message for each in before.problems}
    for problem in after.problems if after.force.units else ():
        if problem.code in ("unused-override", "illegal-override") and problem.message not in known:
            raise RefusalError(sentence(problem.but(span=None)))
