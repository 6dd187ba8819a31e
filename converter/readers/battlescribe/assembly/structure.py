"""Sorts the entries under a unit into its models and their wargear.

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
from converter.syntax.vocabulary import names_a_leader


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

    def members(self) -> Iterator["Part"]:
        """Every part below it."""
        for part in self.parts:
            yield part
            yield from part.members()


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
        elif _is_aboard(inner, part):
            part.wargear.append(child)
        elif inner.lines or inner.parts or _is_model(child, part, known, library):
            part.parts.append(inner)
        else:
            part.wargear.append(child)
    return part


def is_vehicle(part: Part) -> bool:
    return any(read_model(line).is_vehicle for line in part.lines)


def is_machine(part: Part) -> bool:
    """A vehicle or, in the later editions, a monster."""
    keywords = [each for each in part.entry.categories if len(each.split()) == 1]
    return is_vehicle(part) or any(mentions(each, "machine") for each in keywords)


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


def _is_aboard(inner: Part, holder: Part) -> bool:
    """A tank's commander has a stat line, but is no figure on the table."""
    entry = inner.entry
    if entry.kind != "upgrade" or not inner.lines or not is_vehicle(holder) or is_vehicle(inner):
        return False
    armed = any(kind_of(p) == "weapon" for each in descend(entry) for p in each.profiles)
    return not armed and names_a_leader(f"{entry.name} {inner.lines[0].name}")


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
