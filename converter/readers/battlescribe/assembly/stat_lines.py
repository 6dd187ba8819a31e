"""Finds each model's stat line: its own, one that the unit holds, or a borrowed one."""

from collections.abc import Sequence

from converter.common.names import name_key, stems
from converter.readers.battlescribe.assembly.findings import EDIT_IT, Findings
from converter.readers.battlescribe.assembly.labels import is_plural, model_name, word_set
from converter.readers.battlescribe.assembly.profiles import read_model
from converter.readers.battlescribe.assembly.words import mentions
from converter.readers.battlescribe.selection import RawProfile
from converter.wh40k import Cell, CellKind, Profile


def best_line(name: str, lines: Sequence[RawProfile]) -> RawProfile:
    """The line most like `name`. A sergeant's is for a sergeant only."""
    model = model_name(name)

    def likeness(line: RawProfile) -> tuple[float, ...]:
        words, own = word_set(line.name), word_set(model)
        shared = len(words & own)
        return (
            name_key(line.name) == name_key(name),
            name_key(line.name) == name_key(model),
            mentions(line.name, "leader") == mentions(model, "leader"),
            shared / (len(words | own) or 1),
            len(words & word_set(name)),
        )

    return max(lines, key=likeness)


def from_unit(name: str, profile: Profile) -> Profile:
    """A stat line that the unit holds for its models, under the name of this one."""
    model = model_name(name)
    renamed = mentions(model, "leader") or not word_set(model) <= word_set(profile.name)
    collective = is_plural(profile.name) or mentions(profile.name, "squad")
    return profile.but(name=model) if model and (renamed or collective) else profile


def borrow(name: str, beside: Sequence[RawProfile], findings: Findings) -> Profile | None:
    """For a model with no stat line in its unit."""
    model = model_name(name)
    same = [each for each in beside if name_key(model_name(each.name)) == name_key(model)]
    if line := next(iter(same), None) or findings.library.stat_line(model):
        return read_model(line, findings.faults)
    troops = [each for each in beside if not read_model(each).is_vehicle]
    if not beside:
        return None
    donor = read_model(best_line(name, troops or beside), findings.faults)
    message = f"{model} has no stat line in the file, and borrows that of {donor.name}"
    if not mentions(donor.name, "leader") or mentions(model, "leader"):
        findings.assume("borrowed-profile", message)
        return donor.but(name=model)
    profile = donor.but(
        name=model, types=tuple(t for t in donor.types if stems(t) != ["character"])
    )
    attacks, leadership = donor.attacks, donor.leadership
    numbered = attacks and leadership and attacks.kind is leadership.kind is CellKind.NUMBER
    if attacks and leadership and numbered and attacks.value > 1 and leadership.value > 1:
        message += ", less one Attack and one Ld"
        profile = profile.but(
            attacks=Cell.number(attacks.value - 1), leadership=Cell.number(leadership.value - 1)
        )
    findings.assume("borrowed-profile", message, EDIT_IT)
    return profile
