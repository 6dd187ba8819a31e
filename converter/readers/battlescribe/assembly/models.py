"""Makes the figures of one unit, and gives each its stat line and wargear."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from converter.common import limits
from converter.readers.battlescribe.assembly.abilities import (
    invulnerable_save,
    prose,
    with_invulnerable,
)
from converter.readers.battlescribe.assembly.census import count_lines
from converter.readers.battlescribe.assembly.figures import Figure
from converter.readers.battlescribe.assembly.findings import Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of, is_special
from converter.readers.battlescribe.assembly.keywords import is_later, model_types, rules_of
from converter.readers.battlescribe.assembly.labels import is_within, model_name, word_set
from converter.readers.battlescribe.assembly.profiles import read_model
from converter.readers.battlescribe.assembly.sharing import give_to_all, share
from converter.readers.battlescribe.assembly.standard import listed_gear, unloaded
from converter.readers.battlescribe.assembly.stat_lines import best_line, borrow, from_unit
from converter.readers.battlescribe.assembly.structure import Part, descend, is_machine
from converter.readers.battlescribe.assembly.tracks import has_star, with_track
from converter.readers.battlescribe.assembly.wargear import Item, items_of
from converter.readers.battlescribe.assembly.words import mentions, phrase
from converter.readers.battlescribe.selection import RawProfile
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
        # An entry that is one model arms that model; one that holds models arms them all.
        one = len(own) == 1 or any(each.profile.is_vehicle for each in own)
        is_model = bool(own) and (one or part.entry.kind == "model" or bool(above))
        bearers = own if is_model else own + below
        if bearers:
            self._arm(part, bearers, is_model)
            _apply_saves(part, bearers)
        return own + below

    def _arm(self, part: Part, bearers: list[Figure], is_model: bool) -> None:
        chosen = items_of(part.wargear, self._findings, holders=part.entry.number)
        guns = [each for each in bearers if each.profile.is_vehicle]
        crew = [each for each in bearers if not each.profile.is_vehicle] if guns else []
        if is_model and guns:
            bearers = guns
        squad = not is_model and len(bearers) > 1 and not all(each.machine for each in bearers)
        for gear in listed_gear(part.entry, chosen, squad, self._findings, bearers):
            if not is_model and is_special(gear) and is_within(gear.name, part.entry.name):
                # A gun that holds its crew.
                chosen.append(Item(gear, part.count, gear.name, heading="one"))
            elif squad:
                give_to_all(Item(gear), [each for each in bearers if not each.is_gun] or bearers)
            else:
                for figure in crew if crew and hand_of(gear) is Hand.PISTOL else bearers:
                    figure.take(gear)
        if not bearers[0].machine:
            chosen = [replace(each, gear=unloaded(each.gear)) for each in chosen]
        share(chosen, bearers, self._findings)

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
            if machine and part.entry.kind == "model" and self._is_variant(name, profile):
                profile = profile.but(name=name)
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


def _apply_saves(part: Part, figures: Sequence[Figure]) -> None:
    """An ability that names some of the models is theirs alone."""
    abilities = [*part.entry.profiles, *(RawProfile(each, "", ()) for each in part.entry.rules)]
    for ability in abilities:
        if roll := invulnerable_save(ability):
            subject = prose(ability).partition("nvulnerable")[0]
            text = phrase(f"{ability.name.partition('nvulnerable')[2]} {subject}")
            named = [each for each in figures if phrase(each.name) in text]
            for figure in named or figures:
                figure.profile = with_invulnerable(figure.profile, roll)
