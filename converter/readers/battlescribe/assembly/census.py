"""Which of an entry's own stat lines stand for figures, and for how many."""

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.findings import EDIT_IT, Findings
from converter.readers.battlescribe.assembly.keywords import is_later
from converter.readers.battlescribe.assembly.labels import (
    is_plural,
    is_within,
    model_name,
    split_count,
    word_set,
)
from converter.readers.battlescribe.assembly.profiles import read_model
from converter.readers.battlescribe.assembly.stat_lines import best_line
from converter.readers.battlescribe.assembly.structure import Part, is_machine
from converter.readers.battlescribe.assembly.words import mentions, usual_size
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.vocabulary import names_a_leader

Counted = list[tuple[RawProfile, int]]


def count_lines(part: Part, is_unit: bool, findings: Findings) -> Counted:
    entry = part.entry
    lines = _unclaimed(part)
    if not lines:
        return []
    main = best_line(entry.name, lines)

    # A gun lists its crew beside it, and `Gun Drones` may list the drone twice.
    vehicle = read_model(main).is_vehicle
    twins = sum((each.name, each.cells) == (main.name, main.cells) for each in lines)
    if is_unit and twins == 1 and not is_machine(part) and _is_squad(part, main):
        return _unsized_squad(part, lines, findings)
    count = max(part.count, entry.number * twins if is_plural(entry.name) else 1)
    others = [
        each
        for each in lines
        if read_model(each).is_vehicle != vehicle or _is_partner(each, main, entry.name)
    ]
    return [(main, count), *((each, entry.number * _stated_count(each)) for each in others)]


def _stated_count(line: RawProfile) -> int:
    return split_count(line.name)[0] or 1


def _unclaimed(part: Part) -> list[RawProfile]:
    """The stat lines of an entry that are not there for the models under it."""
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


def _is_squad(part: Part, line: RawProfile) -> bool:
    """Whether an entry whose stat line no model claims stands for several all the same."""
    profile, name = read_model(line), model_name(part.entry.name)
    if part.entry.kind == "model" or is_later(profile):
        return False
    if mentions(" ".join((*profile.types, *part.entry.rules)), "individual"):
        return False
    wounds = profile.wounds.value if profile.wounds else 1
    return wounds < 4 and (
        mentions(name, "squad") or (is_plural(name) and (wounds == 1 or not is_plural(line.name)))
    )


def _unsized_squad(part: Part, lines: list[RawProfile], findings: Findings) -> Counted:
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
        usual = usual_size(f"{part.entry.name} {part.entry.primary_category or ''}")
        size = max(usual - within - len(leaders), 1)
        message = f"the file does not say how many {trooper.name} there are: {size} assumed"
        findings.assume("assumed-size", message, EDIT_IT)
    return [(trooper, size), *((each, 1) for each in leaders)]


def _is_partner(line: RawProfile, main: RawProfile, entry: str) -> bool:
    """`Captain and Familiar` is both of its stat lines."""
    apart = not word_set(line.name) & word_set(main.name)
    return apart and is_within(line.name, entry) and is_within(main.name, entry)
