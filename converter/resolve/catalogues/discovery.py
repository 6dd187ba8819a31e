"""Each unit of a catalogue is found once, at its defaults, however deep or often it is offered.

Transports, retinues and a platoon's squads are set apart from what holds them, as units too.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from converter.common.diagnostics import Skipped
from converter.common.limits import UNITS
from converter.common.names import counted, name_key, some_of
from converter.resolve.catalogues.defaults import (
    Contents,
    is_vehicle,
    name_of,
    plainest_figures,
    role_taken,
    take_defaults,
)
from converter.resolve.catalogues.offerings import Faction, Offering, is_hidden
from converter.syntax.catalogue import WHOLE_FORCE, Catalogue, CatalogueEntry, Definition
from converter.syntax.labels import (
    is_additional,
    is_sentence,
    mentions,
    names_a_formation,
    names_a_squad,
)
from converter.wh40k.traits import Role

_NAMES_IN_A_REASON = 6
_DEEPEST_MENU = 2


class FoundEntry(NamedTuple):
    choice: Offering
    role: str | None = None
    parent: str | None = None
    """This entry offers it, if an army cannot take it directly. It is empty if none does."""
    is_part: bool = False
    """The catalogue offers it as one figure of its parent."""
    stand_in: str | None = None
    """Every figure of it is optional, and this one of several was taken."""


class Discovery:
    def __init__(self, catalogue: Catalogue) -> None:
        self._army = Faction(catalogue)
        self._roots, self.skipped = _root_entries(self._army)
        self.contents = Contents(catalogue, self._roots)
        self._seen: set[Definition] = set()
        self._searched: set[Definition] = set()
        self._fielded: set[str] = set()
        self._waiting: deque[FoundEntry] = deque()
        self._in_formations: deque[FoundEntry] = deque()
        self._figures: list[FoundEntry] = []

    def units(self) -> Iterator[FoundEntry]:
        """Give listed units first, then those inside them, then stat lines that no card has yet."""
        self._waiting += [FoundEntry(Offering(self._army, each, number=1)) for each in self._roots]
        yield from self._work_off()
        parent = None if self._army.catalogue.is_library else ""
        for entry in sorted(self._army.catalogue.shared(), key=lambda each: each.kind != "unit"):
            if entry.definition not in self._searched and self._is_unlisted_unit(entry):
                self._waiting.append(
                    FoundEntry(Offering(self._army, entry, number=1), parent=parent)
                )
                yield from self._work_off()
        for figure in self._figures:
            if self._has_new_stat_line(figure.choice.entry):
                self._waiting.append(figure)
                yield from self._work_off()

    def _is_unlisted_unit(self, entry: CatalogueEntry) -> bool:
        if not self.contents.has_figures(entry):
            return False
        if entry.kind == "unit" or names_a_squad(entry.name):
            return True
        return self._has_new_stat_line(entry) if entry.has_stat_line else entry.kind == "model"

    def _has_new_stat_line(self, entry: CatalogueEntry) -> bool:
        return any(name_key(each.name) not in self._fielded for each in entry.profiles("model"))

    def _work_off(self) -> Iterator[FoundEntry]:
        while self._waiting or self._in_formations:
            # A formation's copy of a unit is the last resort, as it is seldom the standard one.
            found = (self._waiting or self._in_formations).popleft()
            definition = found.choice.entry.definition
            if definition not in self._seen:
                self._seen.add(definition)
                UNITS.check(len(self._seen), definition.span)
                if unit := self._fill(found):
                    yield unit

    def _fill(self, found: FoundEntry) -> FoundEntry | None:
        top, entry = found.choice, found.choice.entry
        if entry.kind == "upgrade" and not self.contents.has_figures(entry):
            reason = "it has no stat line" if entry.points else "it is not a unit"
            self._skip(entry.name, reason, entry.definition)
            return None
        take_defaults(top, self.contents)
        role = role_taken(top) or found.role
        set_required_units_apart(top, role, self.contents)
        stand_in = None
        if not stat_line_names(top) and (figures := possible_figures(top, role, self.contents)):
            take_defaults(top, self.contents, also=figures[0])
            stand_in = name_of(figures[0]) if len(figures) > 1 else None
        fielded = stat_line_names(top)
        self._fielded |= fielded
        self._searched.add(entry.definition)
        held = list(self._search(top, FoundEntry(top, role, name_of(top)), fielded))
        if held and not fielded:
            self._skip(name_of(top), holds_only(held), entry.definition)
            return None
        # With no stat line of its own it may still find one, by name, elsewhere in the file.
        return FoundEntry(top, role, found.parent, found.is_part, stand_in)

    def _search(self, choice: Offering, unit: FoundEntry, fielded: set[str]) -> Iterator[str]:
        """Queue the units below `choice`, hidden or not, and give their names."""
        for offer in _offers_with_figures(choice, self.contents):
            entry = offer.entry
            if offer.apart or (
                not offer.number and is_optional_unit(offer, fielded, self.contents)
            ):
                offer.apart = True
                self._queue(self._offered(offer, unit), unit, bool(fielded))
                yield entry.name
                continue
            if not offer.number and entry.has_stat_line and _stands_alone(entry):
                self._figures.append(self._offered(offer, unit, is_part=True))
            if offer.number or entry.definition not in self._searched:
                self._searched.add(entry.definition)
                yield from self._search(offer, unit, fielded)

    def _queue(self, found: FoundEntry, unit: FoundEntry, unit_has_figures: bool) -> None:
        entry = found.choice.entry
        if not unit_has_figures and entry.kind == "model" and entry.has_stat_line:
            self._figures.append(found)
        elif names_a_formation(unit.role) or not (unit_has_figures or unit.role):
            self._in_formations.append(found)
        else:
            self._waiting.append(found)

    def _offered(self, offer: Offering, unit: FoundEntry, is_part: bool = False) -> FoundEntry:
        role = None if names_a_formation(unit.role) else unit.role
        carries = is_vehicle(offer.entry) and not any(
            is_vehicle(each.entry) for each in unit.choice.picks()
        )
        if is_transport(offer) or (carries and stat_line_names(unit.choice)):
            role = Role.TRANSPORT.value
        return FoundEntry(Offering(self._army, offer.entry, number=1), role, unit.parent, is_part)

    def _skip(self, name: str, reason: str, definition: Definition) -> None:
        self.skipped.append(Skipped(name=name, reason=reason, span=definition.span))


def _offers_with_figures(choice: Offering, contents: Contents) -> Iterator[Offering]:
    """Give the offers that have figures, those in hidden groups too."""
    for each in choice.slots:
        if contents.has_figures(each.entry):
            yield from _offers_with_figures(each, contents) if each.is_group else [each]


def _stands_alone(entry: CatalogueEntry) -> bool:
    """Tell a named character, or a figure that is defined apart from any one squad."""
    limits = [each for each in entry.constraints if not each.is_minimum]
    is_unique = any(each.scope in WHOLE_FORCE and each.value == 1 for each in limits)
    return is_unique or entry.definition.is_shared


def holds_only(names: list[str]) -> str:
    return f"it only holds units with cards of their own: {some_of(names, _NAMES_IN_A_REASON)}"


def _root_entries(army: Faction) -> tuple[list[CatalogueEntry], list[Skipped]]:
    """Give what an army can take directly: the catalogue's own entries, and those that it imports.

    Its own count even if hidden, as a switch such as `Show Legends` would show them.
    """
    listed = list(army.catalogue.listed())
    skipped = [each for each in listed if isinstance(each, Skipped)]
    own = [each for each in listed if isinstance(each, CatalogueEntry)]
    entries = list(own)
    for name, span, is_library, imported in army.catalogue.imports():
        # Another army's catalogue is imported for allies, and they are no part of this codex.
        switches = _switches([*own, *imported], army.catalogue) if is_library else set()
        switched = Faction(army.catalogue, switches)
        shown = [each for each in imported if _is_shown(each, army, switched)]
        entries += shown
        if hidden := len(imported) - len(shown):
            reason = "hidden from this army, as allies or Legends are: convert that catalogue"
            name = f"{counted(hidden, 'entry', 'entries')} of {name}"
            skipped.append(Skipped(name=name, reason=reason, span=span))
    return [e.entry for each in entries for e in Offering(army, each).ungrouped()], skipped


def _is_shown(entry: CatalogueEntry, army: Faction, switched: Faction) -> bool:
    if not is_hidden(Offering(army, entry)):
        return True
    offer = Offering(switched, entry)
    return not (is_hidden(offer) or mentions(role_taken(offer), "allies"))


def _switches(entries: Sequence[CatalogueEntry], catalogue: Catalogue, depth: int = 0) -> set[str]:
    """Give the ids of the settings that start on, among these entries and in their menus.

    Such a switch has a minimum that puts it in each new roster, and a modifier that lifts it.
    """
    ids: set[str] = set()
    for entry in (e for e in entries if e.kind in ("upgrade", "group") and not e.points):
        catalogue.spend(1)
        minimums = (each for each in entry.constraints if each.is_minimum and each.value > 0)
        if any(each.id in entry.changed_fields for each in minimums):
            ids |= entry.ids
        if depth < _DEEPEST_MENU:
            ids |= _switches(catalogue.members(entry), catalogue, depth + 1)
    return ids


# Which parts of an entry are units of their own


def members_of(unit: Offering) -> list[Offering]:
    """Give the unit and all that is taken in it, without the other units that it holds."""
    members = [unit]
    for each in unit.picks():
        members += () if each.apart else members_of(each)
    return members


def stat_line_names(unit: Offering) -> set[str]:
    holders = [holder for each in members_of(unit) for holder in each.with_groups]
    entries = [each.entry for each in holders if each.entry.has_stat_line]
    return {name_key(line.name) for each in entries for line in each.profiles("model")}


def set_required_units_apart(unit: Offering, role: str | None, contents: Contents) -> None:
    parts = list(_parts(unit, contents))
    squads = [each for each in parts if each.apart or _is_squad(each)]
    listed = {each.entry.definition for each in parts if contents.is_listed(each.entry)}
    if unit.entry.has_stat_line:
        apart = squads
    elif names_a_formation(role) or len(listed) > 1:
        apart = parts
    elif len(parts) == 1 and _is_wrapped(parts[0], unit):
        apart = []
    elif sum(each.number for each in squads) > 1:
        apart = parts
    else:
        apart = [each for each in squads if each.entry.kind == "unit"]
    for each in apart:
        each.apart = True


def _parts(choice: Offering, contents: Contents) -> Iterator[Offering]:
    """Give the figures and units taken under it, past entries that are only headings."""
    for each in choice.picks():
        if each.entry.kind == "upgrade" and not each.entry.has_stat_line:
            inner = list(_parts(each, contents))
            if any(part.entry.kind == "unit" or contents.is_listed(part.entry) for part in inner):
                yield from inner
                continue
        if each.apart or _holds_figures(each, contents):
            yield each


def _is_wrapped(part: Offering, unit: Offering) -> bool:
    """Tell whether the unit is only a cover for it, as a squadron is for its one kind of tank."""
    if part.entry.has_stat_line:
        return True
    others = [each.entry for each in unit.offers() if each is not part and not is_transport(each)]
    return part.number == 1 and not any(each.kind == "unit" for each in others)


def _holds_figures(choice: Offering, contents: Contents) -> bool:
    is_empty_unit = choice.entry.kind == "unit" and contents.has_figures(choice.entry)
    return is_empty_unit or bool(stat_line_names(choice))


def _is_squad(choice: Offering) -> bool:
    """Tell a squad. Authors type single figures as `unit` too, so that alone is not enough."""
    entry = choice.entry
    if entry.has_stat_line and not is_vehicle(entry):
        return entry.kind == "unit" and names_a_squad(entry.name)
    return entry.kind == "unit" or (entry.kind == "upgrade" and names_a_squad(entry.name))


def is_optional_unit(offer: Offering, fielded: set[str], contents: Contents) -> bool:
    """Tell whether an offer not taken is a unit. `fielded` has the stat lines already there."""
    entry = offer.entry
    if is_additional(entry.name) or not contents.has_figures(entry):
        return False
    is_heading = is_sentence(entry.name) or mentions(entry.name, "transport")
    if entry.kind == "upgrade" and is_heading and not entry.has_stat_line:
        return False
    if contents.is_listed(entry) or is_transport(offer):
        return True
    lines = {name_key(line.name) for line in entry.profiles("model")}
    if lines and lines <= fielded:
        return False  # The same model with other weapons.
    if is_vehicle(entry):
        owner = offer.owner
        is_on_a_model = owner and (owner.entry.kind == "model" or is_vehicle(owner.entry))
        return not (is_on_a_model and entry.kind == "upgrade")  # That only refits its owner.
    if entry.kind == "unit":
        return True
    if names_a_squad(entry.name):
        # Beside a like entry that is taken, it is this same squad at another size.
        taken = [each for group in offer.groups() for each in group.picks() if not each.apart]
        return not any(names_a_squad(each.entry.name) for each in taken)
    members = offer.catalogue.members(entry)
    return bool(lines) and any(name_key(each.name) in lines for each in members)


def possible_figures(unit: Offering, role: str | None, contents: Contents) -> list[Offering]:
    """Give what could stand for a unit whose every figure is optional, the likeliest first."""
    if any(each.apart for member in members_of(unit) for each in member.picks()):
        return []
    offers = [each for each in unit.offers() if _could_stand_for(each, contents)]
    figures = [each for each in offers if not is_optional_unit(each, set(), contents)]
    tanks = [each for each in offers if is_vehicle(each.entry) and not is_transport(each)]
    if len(tanks) == len(offers) and not names_a_formation(role):
        figures = tanks
    is_armed = any(contents.has_weapons(each.entry) for each in unit.picks())
    if not (offers or is_armed or unit.entry.profiles("weapon")):
        figures = [each for each in unit.offers() if each.entry.has_stat_line]  # a wall's gun
    return plainest_figures(figures, unit)


def _could_stand_for(offer: Offering, contents: Contents) -> bool:
    """A drone in a list of upgrades does not stand for the tank that may take it."""
    entry = offer.entry
    beside = [each.entry for group in offer.groups() for each in group.slots]
    among_figures = all(map(contents.has_figures, beside))
    return contents.has_figures(entry) and (
        entry.kind != "upgrade" or (among_figures and entry.has_stat_line)
    )


def is_transport(offer: Offering) -> bool:
    return any(mentions(each, "transport") for each in offer.labels)
