"""Find overrides in a list, write them into it, and take them out of it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from converter.api.choices import override_in
from converter.api.editing import Edit
from converter.api.files import File
from converter.api.lists import Listing, ListMember, choices_of
from converter.api.outline import Outline, Text
from converter.common.diagnostics import Diagnostic, InputError
from converter.common.names import name_key
from converter.mapping.overrides import key_of, spoken
from converter.readers.overrides import read_override_file
from converter.resolve.names import with_exact_target
from converter.resolve.overrides import apply_overrides
from converter.syntax.fields import OVERRIDING, read_overrides
from converter.syntax.keys import Key
from converter.syntax.source import Source
from converter.syntax.text import quote
from converter.wh40k import Override, Reading, Unit
from converter.writers.settings import override_line, setting


class Subject(NamedTuple):
    """A subject is a value of a unit or, with a `target`, of one of its weapons or figures."""

    key: str
    target: str = ""

    @classmethod
    def of(cls, override: Override) -> "Subject":
        return cls(key_of(override.key) or override.key, override.target or "")

    def is_set_by(self, override: Override | None, unit: Unit | None = None) -> bool:
        if override is None:
            return False
        key, target = Subject.of(with_exact_target(override, unit) if unit else override)
        return key == self.key and name_key(target) == name_key(self.target)

    def override(self, value: str) -> Override:
        return Override(key=spoken(self.key), value=value, target=self.target or None)


class InForce(NamedTuple):
    """An override is in force from this place in the list."""

    scope: Literal["unit", "army", "datasheet"]
    subject: Subject
    value: str


def overrides_of(
    listing: Listing[Text], member: ListMember, subjects: Iterable[Subject]
) -> list[InForce]:
    """Give the overrides that bear on a unit's value, with the one that counts first."""
    subjects, unit = list(subjects), member.unit
    typed = list(map(override_in, choices_of(member)))
    found = [
        InForce(
            "unit" if any(each.is_set_by(e, unit) for e in typed) else "datasheet", each, own.value
        )
        for each in subjects
        for own in (unit.overrides if unit else ())
        if each.is_set_by(own)
    ]
    return found + [
        InForce("army", each, general.value)
        for each in subjects
        for general in [e for e in listing.force.overrides if each.is_set_by(e)][-1:]
    ]


def set_for_unit(edit: Edit[Text], identity: str, subject: Subject, value: str) -> None:
    """Give one unit an override. An empty value takes it out."""
    record, unit = edit.record(identity), edit.units[identity].unit
    choices = [e for e in record.choices if not subject.is_set_by(override_in(e), unit)]
    if value:
        target = f"{quote(subject.target)}: " if subject.target else ""
        choices.append(target + setting(subject.override(value)))
    edit.reword(identity, replace(record, choices=tuple(choices)))


def set_for_army(outline: Outline[Text], subject: Subject, value: str) -> Text:
    """Give every unit an override. An empty value takes it out."""
    words = {}
    for line in outline.fields(*OVERRIDING):
        with suppress(InputError):
            overrides = read_overrides(line)
            kept = ", ".join(setting(each) for each in overrides if not subject.is_set_by(each))
            if any(map(subject.is_set_by, overrides)):
                words[line.head.line.number] = kept and f"{line.head.text}: {kept}"
    added = [override_line(subject.override(value))] if value else []
    return outline.edited(words, outline.end_of_settings(), added)


def is_override_file(file: File) -> bool:
    """Tell whether all that a file does is to set values."""
    with suppress(InputError):
        read = read_override_file(Source(*file))
        overrides = [each for line in read.lines for each in line.overrides]
        return bool(overrides) and not read.diagnostics and all(key_of(e.key) for e in overrides)
    return False


def with_override_file(listing: Listing[Text], file: File) -> tuple[Text, list[Diagnostic]]:
    """Write a file of overrides into a list, and give the problems of lines that fit nothing."""
    reading = apply_overrides(Reading(forces=(listing.force,)), read_override_file(Source(*file)))
    force, edit = reading.forces[0], Edit(listing)
    for member in listing.members:
        if member.unit is None or member.index is None:
            continue
        before, after = member.unit.overrides, force.units[member.index].overrides
        for each in (each for each in before if each not in after):
            set_for_unit(edit, member.id, Subject.of(each), "")
        for each in (each for each in after if each not in before):
            set_for_unit(edit, member.id, Subject.of(each), each.value)
    text = edit.finished()
    for each in (each for each in force.overrides if each not in listing.force.overrides):
        text = set_for_army(Outline(text), Subject.of(each), each.value)
    for key, name in ((Key.ACCENT, "accent"), (Key.VARY, "vary_seed"), (Key.EDITION, "edition")):
        if (value := getattr(force, name)) != getattr(listing.force, name):
            text = Outline(text).with_setting(key, "" if value is None else str(value))
    return text, list(reading.diagnostics)
