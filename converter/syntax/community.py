"""The armies of the community's data are found by name here, and a missing one is sent for."""

import re
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from converter.common.bundled import DATASHEETS
from converter.common.diagnostics import Diagnostic
from converter.common.names import name_key
from converter.wh40k.editions import edition_title

if TYPE_CHECKING:
    from converter.syntax.catalogue import Catalogue
    from converter.syntax.source import Source

_PARTS = re.compile(r" [-–] |: ")
_NOT_THE_NAME = re.compile(r"\([^()]*\)|\bcodex\b", re.IGNORECASE)


@dataclass(frozen=True)
class ShelvedArmy(ABC):
    """This catalogue stands on a shelf, and is not opened until it is needed."""

    title: str
    file: str
    edition: str | None
    collection: str
    """`sg40k data list` shows it under this name. It is empty for a file of the player's."""
    is_library: bool
    units: tuple[str, ...]
    """These are the names of the entries that its own file lists."""

    @property
    def name(self) -> str:
        """Give `Dark Angels`, for `Imperium - Adeptus Astartes - Dark Angels`."""
        return short_name(self.title)

    @property
    def full_name(self) -> str:
        """This name means it and no other, as `Necrons (10th)` does."""
        if not self.edition or self.collection not in ("", self.edition):
            return f"{self.name} ({self.collection})" if self.collection else self.name
        return f"{self.name} ({edition_title(self.edition).removesuffix(' edition')})"

    @cached_property
    def keys(self) -> set[str]:
        whole = (self.title, PurePath(self.file).stem)
        return {name_key(each) for each in (*whole, *map(short_name, whole))} - {""}

    @abstractmethod
    def sources(self) -> list["Source"]:
        """Give its own file, and then each one that it draws on."""

    @abstractmethod
    def summary(self, summarise: Callable[["Catalogue"], Any]) -> Any:
        """Give the JSON that `summarise` makes of it, which is worked out only once."""


def short_name(title: str) -> str:
    parts = (" ".join(_NOT_THE_NAME.sub("", each).split()) for each in _PARTS.split(title[:300]))
    return [title, *filter(None, parts)][-1]


def armies_called(name: str, armies: Iterable[ShelvedArmy]) -> list[ShelvedArmy]:
    """Give the armies of that name in the shelf's order, and then those that once had it.

    An edition may follow the name, as in `Necrons (10th)` or `necrons 10`.
    """
    key = name_key(name)
    armies = sorted(armies, key=lambda each: each.is_library)
    by_name = [each for each in armies if _fits(key, each.keys, each)]
    renamed = [each for each in armies if _fits(key, _other_names(each.keys), each)]
    return [*by_name, *(each for each in renamed if each not in by_name)]


def _fits(key: str, names: set[str], army: ShelvedArmy) -> bool:
    endings = [key.removeprefix(each) for each in names if key.startswith(each)]
    return any(each in _endings(army.edition, army.collection) for each in endings)


@cache
def _endings(edition: str | None, collection: str) -> set[str]:
    title = edition_title(edition) if edition else ""
    spellings = (title, title.removesuffix(" edition"), edition or "", f"{edition}e", collection)
    return {"", *map(name_key, spellings)}


def _other_names(keys: set[str]) -> set[str]:
    groups = ({*map(name_key, group)} for group in community_data()["other_names"])
    return {key for group in groups if group & keys for key in group}


@cache
def community_data() -> dict[str, Any]:
    return tomllib.loads((DATASHEETS / "community.toml").read_text(encoding="utf-8"))


def source_with(army: str) -> str | None:
    """Name the first source that is known to have an army, or the one that its name asks for."""
    key = name_key(army)
    sources: dict[str, dict[str, Any]] = community_data()["sources"]
    homes = [(name_key(e), name) for name, each in sources.items() for e in each.get("armies", ())]
    homes += [(other, name) for known, name in homes for other in sorted(_other_names({known}))]
    for known, home in homes:
        if key == known:
            return home
        for name in sources if key.startswith(known) else ():
            if key.removeprefix(known) in _endings(name.partition("-")[0], name):
                return name
    return None


def needing(source: str, problem: Diagnostic) -> Diagnostic:
    """Give a problem the one command that mends it."""
    hint = f"get the community's data with: sg40k data add {source}"
    return problem.but(hint=hint, app_hint="", missing_data=source)


def with_way_to_get(army: str, problem: Diagnostic) -> Diagnostic:
    """Tell how to get an army that was not found, if the community is known to have it."""
    source = source_with(army)
    return needing(source, problem) if source else problem
