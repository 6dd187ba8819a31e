"""The dialog of a card's value shows its working, whose override it is, and what it can be."""

from collections.abc import Iterator
from typing import NamedTuple

from converter import stargrunt
from converter.api.overriding import InForce, Subject, overrides_of
from converter.common.names import some_of
from converter.mapping.overrides import PARSERS, spoken
from converter.mapping.trace import shown
from converter.stargrunt import Die, Origin, Working
from converter.web.armies import Army, ShownCard
from converter.web.view import View

ORIGINS = {
    Origin.ARTICLE: "the conversion article",
    Origin.AUTHOR: "its author's force lists and house rules",
    Origin.DEFAULT: "sg40k's own choice, where the article is silent",
    Origin.RULES: "a rule set that is switched on",
    Origin.OVERRIDE: "an override",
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
    **dict.fromkeys(("melee_dice", "further_dice", "blast_dice"), "dice, such as d12 + d6"),
}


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
    def headline(self) -> str:
        return self.option_title(self.value)

    def option_title(self, value: str) -> str:
        """Give a quality with its die, which is what the card shows."""
        return f"{value} ({stargrunt.Quality(value).die})" if self.key == "quality" else value

    def is_set_to(self, typed: str) -> bool:
        return shown(PARSERS[self.key](typed)) == self.value

    @property
    def is_overridden(self) -> bool:
        return bool(self.working and Origin.OVERRIDE in self.working.origins)

    @property
    def can_be_set(self) -> bool:
        return self.setting in PARSERS

    @property
    def setting(self) -> str:
        """Give the key that sets it. What is set for a volley holds at every range."""
        return self.key.removeprefix("far_")

    def has(self, die: str) -> bool:
        return die in self.headline

    @property
    def options(self) -> list[str]:
        """List what the value can be. One that is typed has no options."""
        return [*map(str, Die if PARSERS[self.setting] == Die.parse else _WORDS.get(self.key, ()))]

    @property
    def help(self) -> str:
        """Say what may be typed, in the words of the value's own parser."""
        return _EXAMPLES.get(self.key) or fault_in(self.key, "").removeprefix("use ")


class Setter(NamedTuple):
    """A setter is an override that bears on the chosen value."""

    words: str
    scope: str
    """It can be taken off the `unit` or the `army`. A datasheet's has no scope."""
    target: str


class Worksheet(NamedTuple):
    card: ShownCard
    chosen: Value | None
    values: dict[str, list[Value]]
    """These are by the weapon or figure that they belong to."""
    overrides: list[Setter]
    scopes: dict[str, str]
    scope: str
    others: str
    """These other units have an override of their own for the value."""


def sheet_of(army: Army, view: View) -> Worksheet | None:
    card = army.card(view["card"]) if view["card"] else None
    if card is None:
        return None
    values: dict[str, dict[str, Value]] = {}
    for each in values_of(card.unit):
        values.setdefault(each.owner, {}).setdefault(each.key, each)
    subject = Subject(view["key"], view["weapon"] or view["figure"])
    chosen = value_on(card.unit, subject, view["die"])
    subject = subject._replace(key=chosen.setting if chosen else subject.key)
    found = _in_force(army, card, subject)
    cards = len(army.cards_of(card.member))
    scopes = {
        "unit": {0: "This unit, added to the list", 1: "This unit"}.get(
            cards, f"This unit's {cards} cards"
        ),
        "army": f"Every {subject.target or 'unit'} in the list",
    }
    others = (
        each.title
        for each in army.cards
        if each.member is not card.member
        and any(e.scope != "army" for e in _in_force(army, each, subject))
    )
    return Worksheet(
        card,
        chosen,
        {name: [*each.values()] for name, each in values.items()},
        [_setter(each, is_beaten=at > 0) for at, each in enumerate(found)],
        scopes,
        "army" if found and found[0].scope == "army" else "unit",
        some_of(others, 4),
    )


def value_on(unit: stargrunt.Unit, subject: Subject, die: str = "") -> Value | None:
    """Find a value. Of two figures' weapons of one name, the one that rolls `die` is meant."""
    found = [each for each in values_of(unit) if (each.key, each.owner) == subject]
    return next((each for each in found if each.has(die)), found[0] if found else None)


def subject_on(card: ShownCard, subject: Subject) -> Subject:
    """Name the model, where it has a card apart from the rest of its unit."""
    whole = card.member and card.member.unit
    is_part = whole and card.unit.name != whole.name
    return subject._replace(target=subject.target or (card.unit.name if is_part else ""))


def _in_force(army: Army, card: ShownCard, subject: Subject) -> list[InForce]:
    """Find the overrides that bear on a value.

    A weapon's name stands for each of its modes, and a unit's value for each of its figures.
    """
    if card.member is None:
        return []
    unit, target = card.unit, subject.target
    weapons = [each.name for each in unit.all_weapons if each.label == target]
    alone = [each.name for each in unit.roster if unit.figures == 1 and not target]
    targets = [subject_on(card, subject).target, *(weapons or [*alone, ""])]
    subjects = [subject._replace(target=each) for each in dict.fromkeys(targets)]
    return overrides_of(army.listing, card.member, subjects)


def _setter(override: InForce, *, is_beaten: bool) -> Setter:
    scope, (key, target), value = override
    who = {"unit": "This unit", "army": "The whole list", "datasheet": "Its datasheet"}[scope]
    words = f"{who} sets {target + '’s ' if target else ''}{spoken(key)} to {value}"
    words += ", but the override above comes first." if is_beaten else "."
    if scope == "datasheet":
        return Setter(f"{words} Give it another value here, or edit the datasheet.", "", target)
    return Setter(words, scope, target)


def values_of(unit: stargrunt.Unit) -> Iterator[Value]:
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
    melee = unit.melee
    blows: list[stargrunt.SpecialMelee | stargrunt.Strike] = (
        [*melee.specials, *melee.against_vehicles] if melee else []
    )
    for blow in blows:
        yield from (Value(w.key, w.value, w, weapon=blow.name) for w in blow.working)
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
