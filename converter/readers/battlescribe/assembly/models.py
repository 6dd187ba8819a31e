"""Makes the figures of one unit, each with its stat line."""

from collections.abc import Sequence
from functools import cached_property

from converter.common import limits
from converter.readers.battlescribe.assembly.arming import arm
from converter.readers.battlescribe.assembly.census import count_lines
from converter.readers.battlescribe.assembly.figures import Figure
from converter.readers.battlescribe.assembly.findings import Findings
from converter.readers.battlescribe.assembly.keywords import is_later, model_types, rules_of
from converter.readers.battlescribe.assembly.labels import model_name, split_count, word_set
from converter.readers.battlescribe.assembly.profiles import read_model
from converter.readers.battlescribe.assembly.stat_lines import best_line, borrow, from_unit
from converter.readers.battlescribe.assembly.structure import Part, descend, is_machine
from converter.readers.battlescribe.assembly.tracks import has_star, with_track
from converter.readers.battlescribe.assembly.words import mentions
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import Profile


class Muster:
    def __init__(self, unit: Part, findings: Findings) -> None:
        self._unit = unit
        self._findings = findings
        lines = (line for part in (unit, *unit.members()) for line in part.lines)
        self._lines = list(lines)
        self._kinds = list({(each.name, each.cells): each for each in self._lines}.values())
        limits.STAT_LINES.check(len(self._kinds), findings.span)
        self._total = 0
        self.lost: list[Part] = []
        """Models for which there is no stat line at all."""

    def figures(self) -> list[Figure]:
        return self._figures(self._unit, ())

    def _figures(self, part: Part, above: Sequence[Part]) -> list[Figure]:
        self._findings.rules += rules_of(part.entry)
        own = self._own_figures(part, above)
        below = [each for inner in part.parts for each in self._figures(inner, (*above, part))]
        arm(part, own, below, bool(above), self._findings)
        return own + below

    def _own_figures(self, part: Part, above: Sequence[Part]) -> list[Figure]:
        counted = self._profiles(part, above)
        figures = []
        for profile, count in counted:
            self._total += count
            limits.FIGURES.check(self._total, self._findings.span)
            if above:
                profile = profile.but(types=model_types(part.entry, profile))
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
            figures += [Figure(name, profile, machine) for _ in range(count)]
        return figures

    def _profiles(self, part: Part, above: Sequence[Part]) -> list[tuple[Profile, int]]:
        entry, findings = part.entry, self._findings
        if part.lines:
            counted = count_lines(part, not above, findings)
            return [(self._read(line, part, above), count) for line, count in counted]
        pool = next((each.lines for each in reversed(above) if each.lines), None)
        if part.parts and not (entry.kind == "model" and pool):
            return []
        if pool:
            profile = self._read(best_line(entry.name, pool), part, above)
            return [(from_unit(entry.name, profile), part.count)]
        if borrowed := borrow(entry.name, self._kinds, findings):
            return [(borrowed, part.count)]
        self.lost.append(part)
        return []

    def _read(self, line: RawProfile, part: Part, above: Sequence[Part]) -> Profile:
        """A damage track is on the model or, failing that, somewhere in its unit."""
        for holder in (part, *reversed(above)):
            if has_star(line):
                line = with_track(
                    line, (p for each in descend(holder.entry) for p in each.profiles)
                )
        return read_model(line, self._findings.faults)

    def _is_variant(self, name: str, profile: Profile) -> bool:
        shared = sum(each.name == profile.name for each in self._lines) > 1
        return bool(name) and shared and not word_set(name) & word_set(profile.name)

    @cached_property
    def _all_machines(self) -> bool:
        return is_machine(self._unit) and len({each.cells for each in self._lines}) == 1


def _is_misnamed(profile: Profile, entry: str) -> bool:
    """Troopers whose stat line was copied from their sergeant's, name and all."""
    is_short_for_it = word_set(entry) < word_set(profile.name)
    return is_short_for_it and names_a_leader(profile.name) and not names_a_leader(entry)
