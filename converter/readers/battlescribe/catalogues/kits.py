"""What taking an offer would bring: its wargear and, if it is a figure, its stat line."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from converter.common.diagnostics import InputError, Span
from converter.readers.battlescribe.assembly.figures import Figure
from converter.readers.battlescribe.assembly.findings import Findings
from converter.readers.battlescribe.assembly.labels import split_count
from converter.readers.battlescribe.assembly.library import Library
from converter.readers.battlescribe.assembly.lookup import look_up, may_be_weapon
from converter.readers.battlescribe.assembly.profiles import read_model
from converter.readers.battlescribe.assembly.sharing import share
from converter.readers.battlescribe.assembly.standard import listed_gear
from converter.readers.battlescribe.assembly.structure import descend, stat_lines
from converter.readers.battlescribe.assembly.wargear import items_of
from converter.readers.battlescribe.assembly.words import mentions
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.contents import Contents, is_vehicle
from converter.readers.battlescribe.catalogues.defaults import take_defaults
from converter.readers.battlescribe.catalogues.describing import describe
from converter.readers.battlescribe.catalogues.entries import Entry
from converter.readers.battlescribe.catalogues.references import held_information
from converter.readers.battlescribe.selection import Selection
from converter.syntax.armoury import standard_armoury
from converter.wh40k import Gear, GearKind, Profile

_Equipped = tuple[tuple[Gear, ...], Profile | None]


@dataclass(frozen=True, slots=True)
class Kit:
    choice: Choice
    """The offer, with its defaults taken."""
    gear: tuple[Gear, ...]
    profile: Profile | None
    points: float


class Kits:
    """Shared lists of wargear are offered to dozens of units, so each entry is read once."""

    def __init__(self, contents: Contents, library: Library, span: Span) -> None:
        self._contents = contents
        self._findings = Findings(span, library)
        self._kits: dict[Entry, Kit] = {}
        self._alike: dict[object, _Equipped] = {}
        self._named: dict[str, Gear | None] = {}

    def named(self, name: str) -> Gear | None:
        if name not in self._named:
            self._named[name] = look_up(split_count(name)[1], self._findings)
        return self._named[name]

    def matters(self, offer: Choice) -> bool:
        """Warlord traits, campaign honours and the like do nothing in Stargrunt."""
        entry, contents = offer.entry, self._contents
        if contents.has_weapons(entry) or contents.has_figures(entry) or entry.kind == "model":
            return True
        if self.named(entry.name) or may_be_weapon(entry.name):
            return True
        return any(each.table for each in held_information(offer))

    def of(self, offer: Choice) -> Kit:
        if offer.entry not in self._kits:
            if not offer.number:
                take_defaults(offer, self._contents)
            self._kits[offer.entry] = self._read(offer)
        return self._kits[offer.entry]

    def _read(self, offer: Choice) -> Kit:
        selection = describe(offer)
        points = sum(each.points for each in descend(selection))
        on_a_vehicle = any(is_vehicle(each.entry) for each in offer.lineage())
        key = (_likeness(selection), on_a_vehicle)
        if key not in self._alike:
            self._alike[key] = self._equip(selection, on_a_vehicle)
        return Kit(offer, *self._alike[key], points)

    def _equip(self, selection: Selection, on_a_vehicle: bool) -> _Equipped:
        lines = [line for each in descend(selection) for line in stat_lines(each)]
        profile = read_model(lines[0]) if lines else None
        is_figure = bool(stat_lines(selection)) or selection.kind == "model"
        bearer = Figure(selection.name, profile or Profile(name=""), on_a_vehicle)
        findings = self._findings
        # An absurd count in one option must not cost the unit.
        with suppress(InputError):
            items = items_of(selection.children if is_figure else [selection], findings)
            for gear in listed_gear(selection, items, False, findings) if is_figure else ():
                bearer.take(gear)
            share(items, [bearer], findings)
        return _known(bearer.wargear), profile


def _likeness(selection: Selection) -> object:
    """Equal for copies of one entry, whatever their price and place in the file."""
    profiles = tuple((each.name, each.cells) for each in selection.profiles)
    is_a_pair = mentions(selection.group, "sponson")
    below = tuple(map(_likeness, selection.children))
    return selection.name, selection.kind, selection.number, profiles, is_a_pair, below


def _known(gear: Iterable[Gear]) -> tuple[Gear, ...]:
    armoury = standard_armoury()
    return tuple(
        each
        for each in gear
        if each.modes or each.kind is GearKind.UNKNOWN or armoury.find(each.name)
    )
