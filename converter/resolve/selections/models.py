"""The figures of one unit are counted, and each gets its stat line.

That is its own, or one that its unit holds for it, or one borrowed from a like model.
"""

from collections.abc import Sequence
from functools import cached_property

from converter.common import limits
from converter.common.names import name_key, stems
from converter.resolve.loadout import Rank
from converter.resolve.names import best_profile
from converter.resolve.selections.arming import arm
from converter.resolve.selections.profiles import (
    ProfileIndex,
    UnitDraft,
    has_star,
    read_model,
    with_track,
)
from converter.resolve.selections.structure import (
    ModelEntry,
    is_later,
    is_machine,
    rules_of,
    types_of,
)
from converter.syntax.labels import (
    is_within,
    mentions,
    model_name,
    split_count,
    word_set,
)
from converter.syntax.selections import RawProfile, profiles_under
from converter.syntax.vocabulary import is_plural, names_a_leader
from converter.wh40k import BLANK, Cell, CellKind, Profile
from converter.wh40k.traits import UnitType, types_in


class Models:
    """This makes and arms the figures of one unit, from its innermost entries outwards."""

    def __init__(self, unit: ModelEntry, draft: UnitDraft) -> None:
        self._unit = unit
        self._draft = draft
        self._lines = [line for part in (unit, *unit.members()) for line in part.lines]
        self._kinds = list({(each.name, each.cells): each for each in self._lines}.values())
        limits.STAT_LINES.check(len(self._kinds), draft.span)
        self._total = 0
        self.lost: list[ModelEntry] = []
        """These models have no stat line at all."""

    def figures(self) -> list[Rank]:
        return self._figures(self._unit, ())

    def _figures(self, part: ModelEntry, above: Sequence[ModelEntry]) -> list[Rank]:
        self._draft.rules += rules_of(part.entry)
        own = self._own_figures(part, above)
        below = [each for inner in part.parts for each in self._figures(inner, (*above, part))]
        arm(part, own, below, bool(above), self._draft)
        return own + below

    def _own_figures(self, part: ModelEntry, above: Sequence[ModelEntry]) -> list[Rank]:
        counted = self._profiles(part, above)
        figures = []
        for profile, count in counted:
            self._total += count
            limits.FIGURES.check(self._total, self._draft.span)
            if above and not profile.types:
                profile = profile.but(types=types_of(part.entry, is_later(profile)))
            is_crewed = any(mentions(other.name, "crew") for other, _ in counted[1:])
            if profile.is_vehicle and is_crewed and not profile.types:
                profile = profile.but(types=("Artillery",))
            machine = profile.is_vehicle or (
                is_later(profile) and (is_machine(part) or self._all_machines)
            )
            name = model_name(part.entry.name) if len(counted) == 1 else profile.name
            # A variant in a squadron may have the stat line, and so the name, of the basic hull.
            is_variant = machine and part.entry.kind == "model" and self._is_variant(name, profile)
            if is_variant or (count > 1 and _is_misnamed(profile, name)):
                profile = profile.but(name=name)
            elif count > 1 and split_count(profile.name)[0] == count:
                profile = profile.but(name=split_count(profile.name)[1])
            figures += [Rank(profile, 1, name=name, is_machine=machine) for _ in range(count)]
        return figures

    def _profiles(self, part: ModelEntry, above: Sequence[ModelEntry]) -> list[tuple[Profile, int]]:
        entry, draft = part.entry, self._draft
        if part.lines:
            counted = count_lines(part, not above, draft)
            return [(self._read(line, part, above), count) for line, count in counted]
        pool = next((each.lines for each in reversed(above) if each.lines), None)
        if part.parts and not (entry.kind == "model" and pool):
            return []
        if pool:
            profile = self._read(best_line(entry.name, pool), part, above)
            return [(from_unit(entry.name, profile), part.count)]
        if borrowed := borrow(entry.name, self._kinds, draft):
            return [(borrowed, part.count)]
        self.lost.append(part)
        return []

    def _read(self, line: RawProfile, part: ModelEntry, above: Sequence[ModelEntry]) -> Profile:
        """Read a stat line with its damage track, which is on the model or in its unit."""
        for holder in (part, *reversed(above)):
            if has_star(line):
                line = with_track(line, profiles_under(holder.entry))
        return read_model(line, self._draft.faults)

    def _is_variant(self, name: str, profile: Profile) -> bool:
        shared = sum(each.name == profile.name for each in self._lines) > 1
        return bool(name) and shared and not word_set(name) & word_set(profile.name)

    @cached_property
    def _all_machines(self) -> bool:
        return is_machine(self._unit) and len({each.cells for each in self._lines}) == 1


def _is_misnamed(profile: Profile, entry: str) -> bool:
    """Tell troopers whose stat line was copied from their sergeant's, name and all."""
    is_short_for_it = word_set(entry) < word_set(profile.name)
    return is_short_for_it and names_a_leader(profile.name) and not names_a_leader(entry)


# Which of an entry's own stat lines stand for figures

Counted = list[tuple[RawProfile, int]]


def count_lines(part: ModelEntry, is_unit: bool, draft: UnitDraft) -> Counted:
    entry = part.entry
    lines = _unclaimed(part)
    if not lines:
        return []
    main = best_line(entry.name, lines)

    # A gun lists its crew beside it, and `Gun Drones` may list the drone twice.
    vehicle = read_model(main).is_vehicle
    twins = sum((each.name, each.cells) == (main.name, main.cells) for each in lines)
    if is_unit and twins == 1 and not is_machine(part) and _is_squad(part, main):
        return _unsized_squad(part, lines, draft)
    count = max(part.count, entry.number * twins if is_plural(entry.name) else 1)
    others = [
        each
        for each in lines
        if read_model(each).is_vehicle != vehicle or _is_partner(each, main, entry.name)
    ]
    return [(main, count), *((e, entry.number * (split_count(e.name)[0] or 1)) for e in others)]


def _unclaimed(part: ModelEntry) -> list[RawProfile]:
    """Give the stat lines of an entry that are not there for the models under it."""
    models = [each for each in part.members() if not mentions(each.entry.name, "more")]
    drawing = [each for each in models if not each.lines and not each.parts]
    names = [line.name for each in models for line in each.lines]
    names += [each.entry.name for each in models if each.lines]
    for each in drawing:
        line = best_line(each.entry.name, part.lines)
        if part.entry.kind != "model" or word_set(line.name) & word_set(each.entry.name):
            names.append(line.name)
    claimed = {name_key(model_name(each)) for each in names}
    lines = [each for each in part.lines if name_key(model_name(each.name)) not in claimed]
    if part.entry.kind == "model" or not models:
        return lines
    # A unit also lists the lines of options that were not taken. Only its namesake, or the rank
    # and file of a squad that has none, is there without an entry.
    present = sum(each.count for each in models if not names_a_leader(each.entry.name))
    has_namesake = any(is_within(model_name(each), part.entry.name) for each in names)
    if present < 3 and len(lines) == len(part.lines) and not has_namesake:
        return [each for each in lines if not _is_collective(each)]
    known = set().union(*(word_set(model_name(each)) for each in names))
    return [
        each
        for each in lines
        if is_within(model_name(each.name), part.entry.name)
        and not (_is_collective(each) or (word_set(each.name) & known and present > 1))
    ]


def _is_collective(line: RawProfile) -> bool:
    """From the 10th edition, the line of a unit's models bears the name of the unit."""
    named_for_all = mentions(line.name, "squad") or is_plural(line.name)
    return named_for_all and is_later(read_model(line))


def _is_squad(part: ModelEntry, line: RawProfile) -> bool:
    """Tell whether an entry whose stat line no model claims stands for several all the same."""
    profile, name = read_model(line), model_name(part.entry.name)
    if part.entry.kind == "model" or is_later(profile):
        return False
    labels = (*profile.types, *part.entry.rules)
    if types_in(labels) & {UnitType.CHARACTER, UnitType.MONSTER} or "unique" in word_set(
        " ".join(labels)
    ):
        return False
    wounds = profile.wounds.value if profile.wounds else 1
    return wounds < 4 and (
        mentions(name, "squad") or (is_plural(name) and (wounds == 1 or not is_plural(line.name)))
    )


def _unsized_squad(part: ModelEntry, lines: list[RawProfile], draft: UnitDraft) -> Counted:
    trooper = best_line(part.entry.name, lines)
    leaders = [each for each in lines if names_a_leader(each.name) and each is not trooper][:1]
    size = part.count - len(leaders)
    if part.count == 1:
        # A leader with an entry, or a weapon team, is among the usual number. Others are extra.
        within = sum(
            each.count * (read_model(each.lines[0]).figures if each.lines else 1)
            for each in part.members()
            if mentions(" ".join([each.entry.name, *(e.name for e in each.lines)]), "within_squad")
        )
        usual = draft.defaults.size_of(part.entry.name, part.entry.primary_category)
        size = max(usual - within - len(leaders), 1)
        message = f"the file does not say how many {trooper.name} there are: {size} assumed"
        draft.assume("assumed-size", message)
    return [(trooper, size), *((each, 1) for each in leaders)]


def _is_partner(line: RawProfile, main: RawProfile, entry: str) -> bool:
    """Tell the second stat line of an entry that names both, such as `Captain and Familiar`."""
    apart = not word_set(line.name) & word_set(main.name)
    return apart and is_within(line.name, entry) and is_within(main.name, entry)


# Finding a stat line


def best_line(name: str, lines: Sequence[RawProfile]) -> RawProfile:
    return lines[best_profile(name, list(map(read_model, lines)))]


def from_unit(name: str, profile: Profile) -> Profile:
    """Give a stat line that the unit holds for its models, under the name of this one."""
    model = model_name(name)
    renamed = names_a_leader(model) or not word_set(model) <= word_set(profile.name)
    collective = is_plural(profile.name) or mentions(profile.name, "squad")
    return profile.but(name=model) if model and (renamed or collective) else profile


def borrow(name: str, beside: Sequence[RawProfile], draft: UnitDraft) -> Profile | None:
    """Find a stat line for a model that has none in its unit."""
    model = model_name(name)
    same = [each for each in beside if name_key(model_name(each.name)) == name_key(model)]
    if line := next(iter(same), None) or draft.library.stat_line(model):
        return read_model(line, draft.faults)
    if not beside:
        return None
    troops = [each for each in beside if not read_model(each).is_vehicle]
    donor = read_model(best_line(name, troops or beside), draft.faults)
    outranks = names_a_leader(donor.name) and not names_a_leader(model)
    peer = _peer(model, donor, draft.library) if outranks else None
    profile = (peer or donor).but(name=model)
    message = f"{model} has no stat line in the file, and borrows that of {(peer or donor).name}"
    if outranks and not peer:
        profile, changes = _demoted(profile, donor.name)
        message += f", less {' and '.join(changes)}" if changes else ""
    team = profile.but(wounds=Cell.number(2))
    if team.figures > 1 and profile.figures == 1:
        profile, message = team, f"{message}, as two figures"
    draft.assume("borrowed-profile", message)
    return profile


def _peer(model: str, leader: Profile, library: ProfileIndex) -> Profile | None:
    """Find a trooper of the same kind elsewhere in the file: one Space Marine for another."""
    words = word_set(model)
    lines = [
        line
        for line in library.stat_lines()
        if len(word_set(line.name) & words) > 1
        and set(stems(model_name(line.name))[-1:]) <= words
        and not names_a_leader(line.name)
        and read_model(line).toughness == leader.toughness
    ]
    # The plainest, so that a Breacher does not take on a jump pack.
    plain = [each for each in lines if set(read_model(each).types) <= set(leader.types)]
    return read_model(best_line(model, plain)) if plain else None


def _demoted(profile: Profile, donor: str) -> tuple[Profile, list[str]]:
    """Take from a leader's stat line what nearly every leader has over the rank and file."""
    changes = []
    profile = profile.but(
        types=tuple(e for e in profile.types if types_in([e]) != {UnitType.CHARACTER})
    )
    attacks, leadership, save = profile.attacks or BLANK, profile.leadership or BLANK, profile.save
    if (
        attacks.kind is leadership.kind is CellKind.NUMBER
        and min(attacks.value, leadership.value) > 1
    ):
        changes += ["one Attack", "one Ld"]
        profile = profile.but(
            attacks=Cell.number(attacks.value - 1), leadership=Cell.number(leadership.value - 1)
        )
    if save and save.armour and save.armour < 6 and "armo" in donor.lower().partition("(")[2]:
        changes.append("the better armour")
        profile = profile.but(save=save.but(armour=save.armour + 1))
    return profile, changes
