"""Give meaning to the values that a player sets."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from converter import wh40k
from converter.common.diagnostics import CommandHint, Diagnostic, error, warning
from converter.common.names import did_you_mean, fold, name_key
from converter.stargrunt import (
    ArmourClass,
    Category,
    Die,
    Fatigue,
    Impact,
    Kind,
    Leaders,
    Mobility,
    Motivation,
    PowerArmour,
    Quality,
)

Parser = Callable[[str], Any]


def _one_of(words: type[StrEnum], **others: object) -> Parser:
    meanings = {name_key(word): word for word in words} | others

    def parse(text: str) -> object:
        if name_key(text) not in meanings:
            raise ValueError(did_you_mean(text, words) or f"use one of {', '.join(words)}")
        return meanings[name_key(text)]

    return parse


def _number(least: int, most: int, halves: bool = False) -> Parser:
    def parse(text: str) -> float:
        match = re.fullmatch(r"(\d{1,3})([.,][05]0?)?\s*(?:[\"”″]|''|in(?:ch(?:es)?)?)?", text)
        amount = float(match[1] + (match[2] or "").replace(",", ".")) if match else -1.0
        if not least <= amount <= most or not (halves or amount.is_integer()):
            raise ValueError(f"use a {'' if halves else 'whole '}number from {least} to {most}")
        return int(amount) if amount.is_integer() else amount

    return parse


def _yes_or_no(text: str) -> bool:
    if fold(text) not in ("yes", "no", "true", "false", "on", "off"):
        raise ValueError("use yes or no")
    return fold(text) in ("yes", "true", "on")


def _armour_class(text: str) -> ArmourClass:
    if not re.fullmatch(r"[0-5](\s*/\s*[0-5]\s*/\s*[0-5])?", text):
        raise ValueError("use a class from 0 to 5, or front/side/rear as in 2/1/1")
    front, side, rear = ([int(each) for each in text.split("/")] * 3)[:3]
    return ArmourClass(front=front, side=side, rear=rear)


def _dice(text: str) -> tuple[Die, ...]:
    return tuple(Die.parse(each) for each in text.split("+", 9))


PARSERS: dict[str, Parser] = {
    "quality": _one_of(
        Quality, untrained=Quality.MILITIA, **{str(each.die): each for each in Quality}
    ),
    "leadership": _number(1, 3),
    "motivation": _one_of(Motivation),
    "fatigue": _one_of(Fatigue),
    "leaders": _one_of(Leaders, heroe=Leaders.HERO),
    "kind": _one_of(Kind),
    "armour": Die.parse,
    "armour_multiplier": _number(1, 4),
    "pierced_armour": Die.parse,
    "power_armour": _one_of(PowerArmour, none=None, no=None),
    "wounds": _number(1, 40),
    "move": _number(0, 120),
    "move_die": Die.parse,
    "encumbered_move": _number(0, 120),
    "encumbered_move_die": Die.parse,
    "melee": _number(0, 24, halves=True),
    "melee_quality": Die.parse,
    "melee_dice": _dice,
    "damage": Die.parse,
    "size": _number(1, 5),
    "armour_class": _armour_class,
    "mobility": _one_of(Mobility),
    "driver": _yes_or_no,
    "gunners": _number(0, 40),
    "capacity": _number(0, 200),
    "open_topped": _yes_or_no,
    "category": _one_of(Category),
    "firepower": _number(0, 120, halves=True),
    "firepower_die": Die.parse,
    "further_dice": _dice,
    "blast_dice": _dice,
    "impact": Die.parse,
    "impact_vs_armour": Impact.parse,
    "weapon_class": _number(1, 5),
    "close_only": _yes_or_no,
    "max_range": _number(1, 240),
    "fire_control": _yes_or_no,
    "crew": _number(1, 6),
}
_OTHER_NAMES = {
    "class": "weapon_class",
    "melee value": "melee",
    "melee die": "melee_dice",
    "damage die": "damage",
    "movement": "move",
    "leader": "leaders",
    "impact against armour": "impact_vs_armour",
    "close range only": "close_only",
}


def spoken(key: str) -> str:
    """Spell a key as players write it."""
    return "class" if key == "weapon_class" else key.replace("_", " ")


def key_of(written: str) -> str | None:
    words = fold(written).replace("armor", "armour")
    key = _OTHER_NAMES.get(words, words.replace(" ", "_"))
    return key if key in PARSERS else None


@dataclass
class ParsedOverride:
    source: wh40k.Override
    value: Any
    used: bool = False


class Overrides:
    """This holds the overrides of a force, or those of a unit laid over its force's."""

    def __init__(self, written: Iterable[wh40k.Override], force: "Overrides | None" = None) -> None:
        self.written, self.force = tuple(written), force
        self._own: dict[tuple[str, str], ParsedOverride] = {}
        self._illegal: list[Diagnostic] = []
        self._targets_seen: dict[str, str] = {}
        for override in self.written:
            self._add(override)

    def __bool__(self) -> bool:
        return bool(self._own or self.force)

    def note_use_of(self, copy: "Overrides") -> None:
        """Count whatever was asked of a copy of these overrides as asked of them."""
        self._targets_seen |= copy._targets_seen
        for key, setting in copy._own.items():
            self._own[key].used |= setting.used

    def find(self, key: str, targets: Iterable[str]) -> ParsedOverride | None:
        """Find the setting for the first of `targets` that has one. The unit itself is `""`."""
        targets = tuple(targets)
        self._targets_seen |= {name_key(target): target for target in targets}
        inherited = self.force.find(key, targets) if self.force else None
        found = [self._own.get((name_key(target), key)) for target in targets]
        settings = [setting for setting in (*found, inherited) if setting]
        for setting in settings:
            setting.used = True
        return settings[0] if settings else None

    def problems(self, absent: Iterable[str] = ()) -> list[Diagnostic]:
        """Call it last: an unused override is a problem too, unless its figure is just `absent`."""
        excused = set(map(name_key, absent))
        idle = (s.source for (who, _), s in self._own.items() if not s.used and who not in excused)
        return [*self._illegal, *map(self._idle, idle)]

    def _add(self, override: wh40k.Override) -> None:
        key = key_of(override.key)
        if key is None:
            names = [spoken(each) for each in PARSERS]
            hint = did_you_mean(override.key, names) or f"you can set {', '.join(names)}"
            self._refuse(override, f"{override.key} is not a value that can be overridden", hint)
            return
        try:
            value = PARSERS[key](override.value.strip())
        except ValueError as failure:
            self._refuse(override, f"{spoken(key)} cannot be {override.value}", str(failure))
        else:
            self._own[name_key(override.target or ""), key] = ParsedOverride(override, value)

    def _refuse(self, override: wh40k.Override, message: str, hint: str) -> None:
        self._illegal.append(error("illegal-override", message, override.span, hint))

    def _idle(self, override: wh40k.Override) -> Diagnostic:
        target = override.target
        if target and name_key(target) not in self._targets_seen:
            message = f"there is no weapon or figure called {target} to override"
            hint = did_you_mean(target, self._targets_seen.values())
        else:
            message = f"{target or 'it'} has no {override.key} to override"
            hint = CommandHint(
                "sg40k explain lists its values; a weapon's override starts with its name",
                "All its working, below its card, has the values that can be set",
            )
        return warning("unused-override", message, override.span, hint)
