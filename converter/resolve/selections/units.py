"""A tree of selections becomes units: the one that it names, and any nested in it."""

from dataclasses import dataclass, field, replace

from converter.common import limits
from converter.common.diagnostics import Diagnostic, InputError, Skipped, Span, error
from converter.resolve.default_wargear import DefaultWargear
from converter.resolve.loadout import Loadout, Rank
from converter.resolve.selections.arming import assume_missing
from converter.resolve.selections.models import Models
from converter.resolve.selections.profiles import (
    EDIT_IT,
    ProfileIndex,
    UnitDraft,
    bad_cells,
    capacity,
    how_to_edit,
)
from converter.resolve.selections.structure import (
    ModelEntry,
    Relation,
    is_later,
    role_of,
    sort_out,
    special_rules,
    take_units,
    types_of,
    unshown_types,
)
from converter.syntax.labels import tidy
from converter.syntax.selections import Selection, descend, profiles_under
from converter.wh40k import GearKind, Unit
from converter.wh40k.traits import Role, UnitType, role_named, types_in

NO_WEAPONS = "the file lists no weapons for it"
NOT_A_UNIT = "a setting or upgrade, not a unit"
# From the 10th edition on, most units have their type in place of a role.
_ROLES_BY_TYPE = frozenset({UnitType.INFANTRY, UnitType.VEHICLE, UnitType.CHARACTER})


@dataclass(slots=True)
class Assembled:
    units: list[Unit] = field(default_factory=list)
    """The entry's own unit comes first, if it has one."""
    skipped: list[Skipped] = field(default_factory=list)
    errors: list[Diagnostic] = field(default_factory=list)
    """There is one for each skipped entry that stands for models, and should have had a card."""


def assemble(
    selection: Selection,
    file: str,
    library: ProfileIndex | None = None,
    defaults: DefaultWargear | None = None,
    key: str | None = None,
) -> Assembled:
    """Give a selection's units, which refer to each other if there is a `key` to number them by.

    `library` has the file's other profiles.
    """
    assembler = _Assembler(file, library or ProfileIndex(), defaults or DefaultWargear(), key)
    assembler.add_entry(selection)
    return assembler.result


@dataclass
class _Assembler:
    _file: str
    _library: ProfileIndex
    _defaults: DefaultWargear
    _key: str | None
    result: Assembled = field(default_factory=Assembled)

    def add_entry(self, entry: Selection) -> None:
        entries = list(descend(entry))
        try:
            widest = max(max(len(each.children), len(each.profiles)) for each in entries)
            limits.ENTRIES.check(widest, self._span(entry))
        except InputError as problem:
            self._skip(entry, problem.diagnostic.message, problem.diagnostic.code)
        else:
            library = ProfileIndex([p for each in entries for p in each.profiles], self._library)
            self._add(sort_out(entry, library), role_of(entry))

    def _add(self, part: ModelEntry, role: str | None) -> int | None:
        """Add the units of `part`, and give the place of its own among them."""
        entry = part.entry
        try:
            if copy := _one_copy(part):
                limits.COPIES.check(entry.number, self._span(entry))
                limits.UNITS.check(len(self.result.units), self._span(entry))
                copies = [sort_out(copy, self._library) for _ in range(entry.number)]
                places = [self._add(each, role) for each in copies]
                return places[0]
            held_others = bool(part.parts)
            nested = take_units(part)
            points = _points(entry) - sum(_points(each.entry) for each, _ in nested)
            is_holder = held_others and not (part.parts or part.lines)
            own = None if is_holder else self._add_unit(part, role, points)
        except InputError as problem:
            self._skip(entry, problem.diagnostic.message, problem.diagnostic.code)
            return None
        for inner, relation in nested:
            usual = Role.TRANSPORT.value if relation is Relation.CARRIES else role
            other = self._add(inner, role_of(inner.entry) or usual)
            if own is not None and other is not None:
                self._relate(own, other, relation)
            elif other is not None and is_holder and points:
                unit = self.result.units[other]
                self.result.units[other] = unit.but(points=(unit.points or 0) + round(points))
                points = 0
        return own

    def _relate(self, own: int, other: int, relation: Relation) -> None:
        units = self.result.units
        if relation is Relation.CARRIES and not units[own].rides_in:
            units[own] = units[own].but(rides_in=units[other].key)
        elif relation is Relation.ESCORTS:
            units[other] = units[other].but(attached_to=units[own].key)

    def _add_unit(self, part: ModelEntry, role: str | None, points: float) -> int | None:
        entry, units = part.entry, self.result.units
        library = ProfileIndex(profiles_under(entry), self._library)
        draft = UnitDraft(self._span(entry), library, self._defaults)
        is_known = entry.kind != "upgrade" and self._library.stat_line(entry.name)
        if not (part.lines or part.parts or is_known or _stands_for_models(entry, role)):
            self._skip(entry, NOT_A_UNIT)
            return None
        models = Models(part, draft)
        figures = models.figures()
        for lost in models.lost if figures else [part]:
            self._skip(lost.entry, "the file has no stat line for it", "no-stat-line")
        if not figures:
            return None
        name = " ".join(entry.name.split()) or figures[0].profile.name
        assume_missing(figures, entry, draft)
        _report_gaps(figures, draft)
        later = is_later(figures[0].profile)
        typed = all(each.profile.types for each in figures)
        groups = Loadout(figures, was_split=True).groups()
        on_card = [name, *(each.profile.name for each in groups)]
        on_card += [gear.name for each in groups for gear in each.wargear]
        types = types_of(entry, later) if later or not typed else ()
        rules = special_rules(draft.rules, on_card)
        unshown = () if later else unshown_types(draft.rules, types, groups)
        if len({each.profile.name for each in groups}) == 1:
            types += unshown
        else:  # The file does not say which of its models are meant.
            rules += unshown
        own = [p for each in (part, *part.members()) for p in each.entry.profiles]
        unit = Unit(
            name=name,
            groups=groups,
            callsign=entry.custom_name or None,
            role=role,
            points=round(points) if points else None,
            types=types,
            special_rules=rules,
            capacity=capacity(own),
            key=self._key and f"{self._key}.{len(units) + 1}",
            notes=tuple(dict.fromkeys(draft.notes)),
            span=draft.span,
            diagnostics=draft.problems_of(name),
        )
        units.append(unit)
        return len(units) - 1

    def _skip(self, entry: Selection, reason: str, code: str | None = None) -> None:
        name, span = tidy(entry.name), self._span(entry)
        self.result.skipped.append(Skipped(name=name, reason=reason, span=span))
        if code:
            hint = None if code == "limit" else "update the game's data, and save the file again"
            problem = error(code, f"it has no card: {reason}", span, hint)
            self.result.errors.append(problem.but(unit=name))

    def _span(self, entry: Selection) -> Span:
        return Span(file=self._file, line=entry.line)


def _stands_for_models(entry: Selection, role: str | None) -> bool:
    if any(p.table == "weapon" for p in profiles_under(entry)):
        return entry.kind != "upgrade" or _points(entry) > 0
    fights = bool(role_named(role) or types_in([role or ""]) & _ROLES_BY_TYPE)
    is_paid = _points(entry) > 0
    return is_paid and fights if entry.kind == "upgrade" else is_paid or fights


def _one_copy(part: ModelEntry) -> Selection | None:
    """Give one of a unit that is taken several times over, whose numbers are then totals."""
    entry = part.entry
    if entry.number < 2 or entry.kind != "unit" or not part.parts:
        return None
    are_totals = all(each.number % entry.number == 0 for each in descend(entry))
    return _divided(entry, entry.number) if are_totals else replace(entry, number=1)


def _divided(entry: Selection, copies: int) -> Selection:
    children = tuple(_divided(each, copies) for each in entry.children)
    return replace(
        entry, number=entry.number // copies, points=entry.points / copies, children=children
    )


def _points(entry: Selection) -> float:
    return sum(each.points for each in descend(entry))


def _report_gaps(figures: list[Rank], draft: UnitDraft) -> None:
    gear = [each for figure in figures for each in figure.gear]
    for name in dict.fromkeys(each.name for each in gear if each.kind is GearKind.UNKNOWN):
        message = f"{name} has no profile in the file or the armoury, so it has no dice"
        draft.warn("unknown-weapon", message, draft.span, how_to_edit("if it is a weapon"))
    if all(each.kind is GearKind.EQUIPMENT for each in gear):
        draft.mention("no-wargear", NO_WEAPONS)
    draft.diagnostics += bad_cells(draft.faults, draft.span, EDIT_IT)
