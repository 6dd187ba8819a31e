"""Sorts the entries under a unit into its models, their wargear, and units of their own.

The `kind` that a file gives an entry is only a hint: stat lines decide.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from converter.common.names import name_key, stems
from converter.readers.battlescribe.assembly.abilities import capacity
from converter.readers.battlescribe.assembly.labels import (
    is_within,
    model_name,
    split_armament,
    split_count,
    word_set,
)
from converter.readers.battlescribe.assembly.library import Library
from converter.readers.battlescribe.assembly.profiles import kind_of, read_model
from converter.readers.battlescribe.assembly.tracks import top_rows
from converter.readers.battlescribe.assembly.words import mentions
from converter.readers.battlescribe.selection import RawProfile, Selection


@dataclass(slots=True)
class Part:
    """An entry that is a model, or that holds models."""

    entry: Selection
    lines: list[RawProfile]
    """Its own stat lines."""
    parts: list["Part"] = field(default_factory=list)
    wargear: list[Selection] = field(default_factory=list)

    @property
    def count(self) -> int:
        return self.entry.number * (split_count(self.entry.name)[0] or 1)

    def walk(self) -> Iterator["Part"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def descend(entry: Selection) -> Iterator[Selection]:
    yield entry
    for child in entry.children:
        yield from descend(child)


def stat_lines(entry: Selection) -> list[RawProfile]:
    return top_rows([each for each in entry.profiles if kind_of(each) == "model"])


def sort_out(entry: Selection, library: Library, above: Sequence[RawProfile] = ()) -> Part:
    part = Part(entry, stat_lines(entry))
    beside = [line for child in entry.children for line in stat_lines(child)]
    known = [*part.lines, *above, *beside]
    for child in entry.children:
        if child.number < 1:
            continue
        inner = sort_out(child, library, known[:50])
        if _is_promotion(inner, part):
            part.lines = inner.lines
            others = tuple(each for each in child.profiles if kind_of(each) != "model")
            keeps = others or library.armoury.find(child.name)
            part.wargear += [replace(child, profiles=others)] if keeps else child.children
        elif inner.lines or inner.parts or _is_model(child, part, known, library):
            part.parts.append(inner)
        else:
            part.wargear.append(child)
    return part


def take_units(part: Part) -> list[tuple[Part, str]]:
    """Remove from `part` whatever has a card of its own. Each comes with its relation to it."""
    taken = []
    for inner in list(part.parts):
        if relation := _relation(inner, part):
            taken.append((inner, relation))
    part.parts = [each for each in part.parts if not any(each is other for other, _ in taken)]
    for inner in part.parts:
        taken += take_units(inner)
    return taken


def is_machine(part: Part) -> bool:
    """A vehicle or, in the later editions, a monster."""
    if any(read_model(line).is_vehicle for line in part.lines):
        return True
    keywords = [each for each in part.entry.categories if len(each.split()) == 1]
    return any(mentions(each, "machine") for each in keywords)


def _is_promotion(inner: Part, holder: Part) -> bool:
    """An upgrade that gives its bearer another stat line, rather than a companion."""
    entry = inner.entry
    if entry.kind != "upgrade" or len(inner.lines) != 1 or inner.parts:
        return False
    if inner.count != holder.entry.number:
        return False
    if not holder.lines:
        others = [each for each in holder.entry.children if each is not entry]
        alone = not any(each.kind == "model" or stat_lines(each) for each in others)
        return holder.entry.kind == "model" and alone
    if len(holder.lines) > 1 or is_machine(inner) != is_machine(holder):
        return False
    if holder.entry.kind == "unit" and mentions(holder.entry.name, "squad"):
        return False
    rank = stems(model_name(holder.lines[0].name))[-1:]
    same_rank = set(rank) <= word_set(inner.lines[0].name)
    extra = name_key(inner.lines[0].name) == name_key(holder.lines[0].name)
    if extra and holder.entry.kind != "model":
        return False
    return same_rank or mentions(entry.name, "promotion")


def _is_model(entry: Selection, holder: Part, known: list[RawProfile], library: Library) -> bool:
    """For an entry with no stat line of its own."""
    name = model_name(entry.name)
    if entry.kind == "upgrade":
        if holder.entry.kind == "model" or not name:
            return False
        armed = bool(split_armament(entry.name)[1])
        plain = " ".join(w for w in name.split() if not mentions(w, "more"))
        names = [model_name(line.name) for line in known]
        fits = any(name_key(plain) == name_key(each) for each in names) or (
            armed and any(is_within(each, name) or is_within(name, each) for each in names)
        )
        if not fits and not (armed and library.stat_line(name)):
            return False
    if entry.kind == "unit" and not library.stat_line(name):
        return bool(entry.points or entry.children or capacity(entry.profiles))
    weapons = [each.name for each in entry.profiles if kind_of(each) == "weapon"]
    if any(is_within(name, each) for each in weapons):
        return False
    return bool(library.stat_line(name)) or library.armoury.find(name) is None


def _relation(inner: Part, holder: Part) -> str | None:
    others = [each for each in holder.parts if each is not inner]
    if _is_transport(inner):
        riders = [each for each in others if not _is_transport(each)]
        rides = holder.lines and not is_machine(holder) and not _shares_line(inner, holder)
        if riders or rides or (holder.lines and inner.lines and not _shares_line(inner, holder)):
            return "carries"
    if inner.entry.kind == "unit":
        single = sum(each.count for each in inner.walk() if not each.parts) == 1
        in_squad = sum(each.count for each in others if each.entry.kind != "unit") > 1
        return None if single and in_squad and _is_trooper(inner) else "accompanies"
    is_host = holder.lines and holder.entry.kind != "unit" and is_machine(holder)
    if is_host and inner.lines and not is_machine(inner):
        return None if mentions(inner.entry.name, "crew") else "joins"
    return None


def _shares_line(inner: Part, holder: Part) -> bool:
    return not inner.lines and any(is_within(e.name, inner.entry.name) for e in holder.lines)


def _is_transport(part: Part) -> bool:
    entry = part.entry
    labels = " ".join((entry.name, entry.group or "", *entry.categories))
    types = (each for line in part.lines for each in read_model(line).types)
    if part.lines or not part.parts:
        return bool(capacity(entry.profiles)) or mentions(
            f"{labels} {' '.join(types)}", "transport"
        )
    return all(map(_is_transport, part.parts)) or mentions(labels, "transport")


def _is_trooper(part: Part) -> bool:
    profiles = [read_model(line) for each in part.walk() for line in each.lines]
    return bool(profiles) and all(
        not each.is_vehicle and (each.wounds is None or each.wounds.value <= 2) for each in profiles
    )
