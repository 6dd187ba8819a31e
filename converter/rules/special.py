"""Special rules are data: spellings, effects on the numbers, and a line for the card."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from pydantic import Field

from converter.common.bundled import DATASHEETS
from converter.common.cache import made_ahead
from converter.common.frozen import Frozen
from converter.common.names import did_you_mean, fold, name_key
from converter.stargrunt import Effect, Motivation, Origin, Rule

_QUALIFIER = re.compile(r"[(\[:].*| [-–] .*")
_AMOUNT = re.compile(r"\b(?:\d*d\d+|\d+|x)\b")


class Trait(StrEnum):
    """A trait is what a rule tells the conversion. An `Effect` is what it tells the game."""

    BLAST = "blast"
    LARGE_BLAST = "large-blast"
    MASSIVE_BLAST = "massive-blast"
    APOCALYPTIC_BLAST = "apocalyptic-blast"
    TEMPLATE = "template"
    TWIN_LINKED = "twin-linked"
    SNIPER = "sniper"
    POISONED = "poisoned"
    FLESHBANE = "fleshbane"
    IGNORES_ARMOUR = "ignores-armour"
    RENDING = "rending"
    HARMS_ANY_ARMOUR = "harms-any-armour"
    ONE_SHOT = "one-shot"
    RELENTLESS = "relentless"
    CHARACTER = "character"
    LEADS = "leads"


class SpecialRule(Frozen):
    name: str
    text: str = ""
    counted: bool = False
    spellings: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    traits: tuple[Trait, ...] = ()
    move: int | None = Field(None, ge=0, le=48)
    motivation: Motivation | None = None
    armour_save: int | None = Field(None, ge=2, le=6)
    invulnerable_save: int | None = Field(None, ge=2, le=6)
    unit_type: bool = False
    """It also applies where it is part of a unit's type, as in `Jump Monstrous Creature`."""
    origin: Origin = Origin.DEFAULT

    @property
    def line(self) -> str:
        return self.text.replace("{move}", str(self.move))


@cache
def bundled_entries(later: bool = False) -> dict[str, dict[str, Any]]:
    """Load the bundled rules by name. They are not yet validated, as most runs need only a few.

    `later` gives those whose meaning is their own from the 8th edition on.
    """
    entries: dict[str, dict[str, Any]] = {}
    for name in ("later-editions", "armies") if later else ("heresy", "codexes", "universal"):
        path = DATASHEETS / "special-rules" / f"{name}.toml"
        entries |= made_ahead(path.name, partial(_entries_in, path), sources=[path])
    return entries


def _entries_in(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def _bundled_names(later: bool) -> dict[str, str]:
    entries = bundled_entries(later)
    spellings = {
        name_key(spelling): name
        for name, entry in entries.items()
        for spelling in entry.get("spellings", ())
    }
    return spellings | {name_key(name): name for name in entries}


@cache
def bundled_rule(key: str, later: bool = False) -> SpecialRule | None:
    if name := _bundled_names(later).get(key):
        return SpecialRule(name=name, **bundled_entries(later)[name])
    return bundled_rule(key) if later else None


# The browser app converts the same army again after every edit.
@lru_cache(maxsize=1024)
def _hint(written: str, own: tuple[str, ...]) -> str | None:
    return did_you_mean(written, [*bundled_entries(), *own])


class Glossary:
    """A glossary finds special rules by any spelling. A rules file's own entries come first."""

    def __init__(self, own: Iterable[SpecialRule] = (), older: "Glossary | None" = None) -> None:
        own = tuple(own)
        self._is_later = older is not None
        self._editions: tuple[Glossary, Glossary] = (
            (older, self) if older else (self, Glossary(own, self))
        )
        self._own = {name_key(each): rule for rule in own for each in (*rule.spellings, rule.name)}
        self._found: dict[str, tuple[SpecialRule, ...]] = {}

    def of_edition(self, later: bool) -> "Glossary":
        """Give the meanings that names have from the 8th edition on, or else before it."""
        return self._editions[later]

    def find(self, written: str) -> tuple[SpecialRule, ...]:
        """Find the rules that a name stands for: none, one, or two run together without a comma."""
        if written not in self._found:
            self._found[written] = self._search(written)
        return self._found[written]

    def describe(self, written: str) -> Rule:
        """Give the card's line for a rule, under the name that the source gave it."""
        rules = self.find(written)
        text = " ".join(rule.line for rule in rules if rule.text) if rules else None
        return Rule(name=written, text=text, counted=bool(rules) and all(r.counted for r in rules))

    def exact(self, written: str) -> SpecialRule | None:
        key = name_key(written)
        return self._own.get(key) or bundled_rule(key, self._is_later)

    def in_type(self, unit_type: str) -> Iterator[SpecialRule]:
        words = fold(unit_type).split()
        for start in range(len(words)):
            for end in range(start + 1, min(start + 3, len(words)) + 1):
                rule = self.exact(" ".join(words[start:end]))
                if rule and rule.unit_type:
                    yield rule

    def hint(self, written: str) -> str | None:
        return _hint(written, tuple(rule.name for rule in self._own.values()))

    def _search(self, written: str) -> tuple[SpecialRule, ...]:
        bare = _AMOUNT.sub("", fold(_QUALIFIER.sub("", written)))
        if rule := self.exact(written) or self.exact(bare):
            return (rule,)
        words = bare.split()[:8]
        if words[:1] == ["anti"] and (rule := self.exact("anti")):
            return (rule,)
        # A later edition's abilities are named in prose: a Blind Barrage is no barrage.
        for cut in () if self._is_later else range(1, len(words)):
            first, second = self.exact(" ".join(words[:cut])), self.exact(" ".join(words[cut:]))
            if first and second:
                return (first, second)
        return ()
