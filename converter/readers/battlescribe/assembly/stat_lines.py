"""Finds each model's stat line: its own, one that the unit holds, or a borrowed one."""

import math
from collections.abc import Sequence

from converter.common.names import name_key, stems
from converter.readers.battlescribe.assembly.findings import EDIT_IT, Findings
from converter.readers.battlescribe.assembly.labels import is_plural, model_name, word_set
from converter.readers.battlescribe.assembly.library import Library
from converter.readers.battlescribe.assembly.profiles import read_model
from converter.readers.battlescribe.assembly.words import mentions
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import BLANK, Cell, CellKind, Profile


def best_line(name: str, lines: Sequence[RawProfile]) -> RawProfile:
    """The line most like `name`. A sergeant's is for a sergeant only."""
    model = model_name(name)

    def likeness(line: RawProfile) -> tuple[float, ...]:
        words, own = word_set(line.name), word_set(model)
        shared = len(words & own)
        return (
            name_key(line.name) == name_key(name),
            name_key(line.name) == name_key(model),
            names_a_leader(line.name) == names_a_leader(model),
            (read_model(line).figures > 1) == mentions(model, "team"),
            shared / (len(words | own) or 1),
            len(words & word_set(name)),
            -((read_model(line).wounds or BLANK).value or math.inf),
        )

    return max(lines, key=likeness)


def from_unit(name: str, profile: Profile) -> Profile:
    """A stat line that the unit holds for its models, under the name of this one."""
    model = model_name(name)
    renamed = names_a_leader(model) or not word_set(model) <= word_set(profile.name)
    collective = is_plural(profile.name) or mentions(profile.name, "squad")
    return profile.but(name=model) if model and (renamed or collective) else profile


def borrow(name: str, beside: Sequence[RawProfile], findings: Findings) -> Profile | None:
    """For a model with no stat line in its unit."""
    model = model_name(name)
    same = [each for each in beside if name_key(model_name(each.name)) == name_key(model)]
    if line := next(iter(same), None) or findings.library.stat_line(model):
        return read_model(line, findings.faults)
    if not beside:
        return None
    troops = [each for each in beside if not read_model(each).is_vehicle]
    donor = read_model(best_line(name, troops or beside), findings.faults)
    outranks = names_a_leader(donor.name) and not names_a_leader(model)
    peer = _peer(model, donor, findings.library) if outranks else None
    profile = (peer or donor).but(name=model)
    message = f"{model} has no stat line in the file, and borrows that of {(peer or donor).name}"
    if outranks and not peer:
        profile, changes = _demoted(profile, donor.name)
        message += f", less {' and '.join(changes)}" if changes else ""
    team = profile.but(wounds=Cell.number(2))
    if team.figures > 1 and profile.figures == 1:
        profile, message = team, f"{message}, as two figures"
    findings.assume("borrowed-profile", message, EDIT_IT if outranks else None)
    return profile


def _peer(model: str, leader: Profile, library: Library) -> Profile | None:
    """A trooper of the same kind elsewhere in the file: one Space Marine for another."""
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
    """A leader's stat line without what nearly every leader has over the rank and file."""
    changes = []
    profile = profile.but(types=tuple(e for e in profile.types if stems(e) != ["character"]))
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
