"""A unit's sheet has all that a catalogue offers it, and is searched here by name.

A sheet is a `Selection` whose children are everything on offer, each numbered by how many its
owner has at the unit's defaults.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from converter.common.diagnostics import CommandHint
from converter.common.names import distinct, stems
from converter.resolve.names import likeness
from converter.resolve.selections.profiles import read_model
from converter.resolve.selections.structure import is_later, stat_lines
from converter.resolve.selections.wargear import may_be_weapon
from converter.syntax.community import ShelvedArmy
from converter.syntax.labels import model_name, split_mode, tidy, word_set
from converter.syntax.selections import RawProfile, Selection, descend
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import GearKind

if TYPE_CHECKING:
    from converter.syntax.catalogue import Catalogue

NEWER_THAN_THE_DATA = CommandHint(
    "the list may be newer than the data: sg40k data update",
    "the list may be newer than the data, which the first page can update",
)


def _sheets(catalogue: "Catalogue") -> dict[str, Any]:
    # Most runs find the summary in the cache, and need not import what makes it.
    from converter.resolve.exports.summary import summarise

    return summarise(catalogue)


class Sheets:
    """These are the sheets of one army. A name finds only what is called so, never a likeness."""

    def __init__(self, army: ShelvedArmy) -> None:
        self.army = army
        self._data = army.summary(_sheets)
        self.game: str = self._data["game"]
        self._built: dict[int, Selection] = {}
        self._profiles: dict[int, RawProfile] = {}
        self.faction_words = word_set(f"{army.title} {army.name}")

    @property
    def names(self) -> list[str]:
        return list(self._data["units"])

    def unit(self, name: str) -> Selection | None:
        """Find a unit by its name, with or without its faction's, as in `Ork Boyz`."""
        places = (self._units.get(spelling(each)) for each in (name, tidy(name)))
        place = next((each for each in places if each is not None), None)
        if place is None:
            place = self._bare_units.get(spelling(tidy(name), without=self.faction_words))
        return None if place is None else self._entry(place)

    def has_lost_weapons(self, sheet: Selection) -> bool:
        """Tell whether a unit's weapons are in a linked file that is missing."""
        bare = (e for e in descend(sheet) if e.number and _is_bare(e))
        return self._data["lacks_files"] and any(may_be_weapon(each.name) for each in bare)

    def extra(self, name: str) -> Selection | None:
        place = self._data["extras"].get(spelling(name))
        return None if place is None else self._entry(place)

    def wargear(self, name: str) -> Selection | None:
        """Find a weapon, or else an item with an ability, on any sheet."""
        places = self._profiles_by_name.get(spelling(name), ())
        lines = list(map(self._profile, places))
        weapons = weapons_among(distinct((e for e in lines if e.table), lambda each: each.name))
        items = (equipment(tidy(each.name)) for each in lines if not each.table)
        return next(chain(weapons, items), None)

    @cached_property
    def _units(self) -> dict[str, int]:
        return {spelling(name): at for name, at in reversed(self._data["units"].items())}

    @cached_property
    def _bare_units(self) -> dict[str, int]:
        units = reversed(self._data["units"].items())
        return {key: at for name, at in units if (key := spelling(name, self.faction_words))}

    @cached_property
    def _profiles_by_name(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, (name, *_) in enumerate(self._data["profiles"]):
            places.setdefault(spelling(split_mode(name)[0]), []).append(place)
        return places

    def _entry(self, place: int) -> Selection:
        if place not in self._built:
            name, kind, number, profiles, rules, categories, role, points, offers, group = (
                self._data["entries"][place]
            )
            self._built[place] = Selection(
                name, kind, number, tuple(map(self._profile, profiles)), tuple(rules),
                tuple(categories), role, points, tuple(map(self._entry, offers)), group,
            )  # fmt: skip
        return self._built[place]

    def _profile(self, place: int) -> RawProfile:
        if place not in self._profiles:
            name, type_name, cells = self._data["profiles"][place]
            self._profiles[place] = RawProfile(name, type_name, tuple(map(tuple, cells)))
        return self._profiles[place]


def _is_bare(entry: Selection) -> bool:
    return not (entry.children or entry.rules or any(each.cells for each in entry.profiles))


@lru_cache(maxsize=16384)
def spelling(name: str, without: frozenset[str] = frozenset()) -> str:
    """Give a key that is the same for `Berserker` and `Berzerkers`, or `Armour` and `Armor`."""
    left_out = {"the", *map(_plain, without)}
    words = map(_plain, stems(name.replace("&", " and ")[:300]))
    return "".join(each for each in words if each not in left_out)


def _plain(word: str) -> str:
    return word.replace("z", "s").replace("our", "or")


def equipment(name: str) -> Selection:
    return Selection(name, "upgrade", gear_kind=GearKind.EQUIPMENT)


def weapons_among(profiles: Iterable[RawProfile]) -> list[Selection]:
    """Give each weapon an entry of its own, with the lines of all its modes."""
    lines: dict[str, list[RawProfile]] = {}
    for each in profiles:
        if each.table == "weapon":
            lines.setdefault(spelling(split_mode(each.name)[0]), []).append(each)
    return [
        Selection(split_mode(each[0].name)[0], "upgrade", profiles=tuple(each))
        for each in lines.values()
    ]


class _Offered(NamedTuple):
    entry: Selection
    figure: Selection | None
    """It is offered to this kind of model, or else to the unit."""
    within: tuple[str, ...]
    """These are the keys of the wargear that it comes inside of."""


class Sheet:
    """A sheet's entries are found here by name, wherever in it they stand."""

    def __init__(self, top: Selection, faction_words: frozenset[str]) -> None:
        self.top = top
        self.figures: list[_Offered] = []
        self.entries: dict[str, list[_Offered]] = {}
        self.weapons: dict[str, list[_Offered]] = {}
        self._offers: dict[int, set[str]] = {}
        self._faction_words = faction_words
        self._enter(top, None, (), ())
        # Before the 8th edition, a character with a retinue on offer may be typed as a unit.
        is_older = any(not is_later(read_model(each)) for each in stat_lines(top))
        is_alone = is_older and not any(default_figures(top))
        self.is_a_figure = top.kind == "model" or is_alone or not self.figures
        names = (top.name, *(model_name(each.entry.name) for each in self.figures))
        self.own_words = faction_words.union(*map(word_set, names))

    def _enter(
        self,
        entry: Selection,
        figure: Selection | None,
        within: tuple[str, ...],
        lines: Sequence[RawProfile],
    ) -> None:
        """`lines` are the stat lines of the headings above it, for models that have none."""
        for weapon in weapons_among(entry.profiles):
            self._offer(self.weapons, _Offered(weapon, figure, within))
        for child in entry.children:
            if is_figure(child):
                if lines and not stat_lines(child):
                    child = replace(child, profiles=(*child.profiles, *lines))
                self.figures.append(_Offered(child, figure, ()))
                self._enter(child, child, (), lines)
            else:
                self._offer(self.entries, _Offered(child, figure, within))
                self._enter(
                    child, figure, (*within, spelling(child.name)), stat_lines(child) or lines
                )

    def _offer(self, table: dict[str, list[_Offered]], offered: _Offered) -> None:
        key = spelling(tidy(offered.entry.name))
        table.setdefault(key, []).append(offered)
        self._offers.setdefault(id(offered.figure), set()).add(key)

    def offers(self, figure: Selection) -> set[str]:
        """Give the keys of all that a kind of model may carry."""
        return self._offers.get(id(None if figure is self.top else figure), set())

    def has_wargear(self, name: str) -> bool:
        return (key := spelling(tidy(name))) in self.entries or key in self.weapons

    def models_called(self, name: str) -> list[Selection]:
        """Give each kind of model with that name, whatever it is `with`, the very name first."""
        figures = [each.entry for each in self.figures] + [self.top] * self.is_a_figure
        wanted = self._model_key(name)
        found = [each for each in figures if self._model_key(each.name) == wanted] or [
            each
            for each in figures
            if wanted in (self._model_key(e.name) for e in stat_lines(each))
        ]
        return sorted(found, key=lambda each: spelling(tidy(each.name)) != spelling(tidy(name)))

    def _model_key(self, name: str) -> str:
        """A `Necron Warrior` is a `Warrior`, but a `Space Marine` has no other name."""
        return spelling(model_name(name), self._faction_words) or spelling(model_name(name))

    def models_like(self, name: str, may_be_longer: bool) -> list[Selection]:
        """Give the kinds of model that `Sergeant` stands for, in a squad with a Warden Sergeant."""
        words = word_set(model_name(name)) - self._faction_words

        def is_alike(model: str) -> bool:
            own = word_set(model)
            fits = words <= own | word_set(self.top.name) or (may_be_longer and own <= words)
            is_same_rank = names_a_leader(model) == names_a_leader(model_name(name))
            return bool(words & own) and fits and is_same_rank

        alike = list(filter(is_alike, (model_name(each.entry.name) for each in self.figures)))
        return self.models_called(max(alike, key=lambda e: likeness(name, e))) if alike else []


def is_figure(entry: Selection) -> bool:
    holds_figures = any(e.kind == "model" for child in entry.children for e in descend(child))
    return entry.kind == "model" or (bool(stat_lines(entry)) and not holds_figures)


def default_figures(entry: Selection, number: int = 1) -> Iterator[tuple[Selection, int]]:
    for child in (each for each in entry.children if each.number):
        if is_figure(child):
            yield child, number * child.number
        yield from default_figures(child, number * child.number)


def as_it_comes(entry: Selection, number: int = 1) -> Iterator[Selection]:
    """Give a piece of wargear as it comes, without the entries that only hold others together."""
    parts = list(default_wargear(entry, number))
    if entry.profiles or entry.rules or not parts:
        yield replace(entry, number=number, children=(), points=0, group=None, kind="upgrade")
    yield from parts


def default_wargear(holder: Selection, number: int = 1) -> Iterator[Selection]:
    for child in holder.children:
        if child.number and not any(map(is_figure, descend(child))):
            yield from as_it_comes(child, number * child.number)


def keys_of(entries: Iterable[Selection]) -> set[str]:
    named = (e for entry in entries for e in weapons_among(entry.profiles) or [entry])
    return {spelling(tidy(each.name)) for each in named}
