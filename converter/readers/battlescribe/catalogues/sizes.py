"""The size of a squad whose entry has stat lines but no figures: as worded, or as is usual."""

from collections.abc import Iterator, Sequence

from converter.common.names import fold, name_key, stems
from converter.readers.battlescribe.assembly.labels import is_plural
from converter.readers.battlescribe.assembly.words import usual_size
from converter.readers.battlescribe.catalogues.bounds import NO_LIMIT, bounds
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.conditions import points_each
from converter.readers.battlescribe.catalogues.wording import (
    composition_in,
    is_additional,
    names_a_squad,
    size_in_name,
)
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.vocabulary import names_a_leader

_USUAL_SIZES = (20, 10, 5, 3, 2, 1)
_SPECIALISTS = 5


def head_count(
    unit: Choice, lines: Sequence[RawProfile], present: int, role: str | None
) -> tuple[list[int] | None, str | None]:
    """How many of each line, and a note if that is a guess. None leaves one figure for each."""
    if stated := _stated(unit, lines):
        return stated, None
    trooper = next((each for each in lines if not names_a_leader(each.name)), lines[0])
    size, assumed = _size(unit, lines, trooper, present, role)
    if size is None:
        return None, None
    others = present + len(lines) - 1
    return [max(size - others, 1) if each is trooper else 1 for each in lines], assumed


def _stated(unit: Choice, lines: Sequence[RawProfile]) -> list[int] | None:
    counts = dict.fromkeys(lines, 0)
    for prose in _prose(unit):
        for count, words in composition_in(prose):
            best = max(lines, key=lambda line: _likeness(words, line.name))
            if _shares_a_word(words, best.name) or (len(lines) == 1 and not any(counts.values())):
                counts[best] += count
        if any(counts.values()):
            return list(counts.values())
    return None


def _prose(unit: Choice) -> Iterator[str]:
    definition = unit.entry.definition
    yield definition.findtext("comment") or ""
    for rule in definition.iterfind("rules/rule"):
        yield f"{rule.get('name')}: {rule.findtext('description') or ''}"
    for each in unit.entry.information:
        if each.profile and each.table != "weapon":
            yield from (f"{each.name} {heading}: {text}" for heading, text in each.profile.cells)


def _size(
    unit: Choice, lines: Sequence[RawProfile], trooper: RawProfile, present: int, role: str | None
) -> tuple[int | None, str | None]:
    name = unit.entry.name
    if name_key(name) != name_key(trooper.name) and (size := size_in_name(name)):
        return size, None
    if offer := _additional_offer(unit, trooper.name):
        size = _size_by_price(unit, offer)
        if points_each(unit) and size * points_each(offer) == points_each(unit):
            return size, None
    elif present or not _is_squad(name, lines, role):
        return None, None
    else:
        # Three lasguns that must be taken mean three bearers.
        required = max((each.size for each in unit.taken), default=1)
        is_team = "team" in stems(trooper.name)
        usual = usual_size(f"{name} {'' if is_team or required > 1 else role}")
        size = required if is_team and required > 1 else max(required, usual)
    return size, f"the catalogue gives no size: {size} assumed"


def _size_by_price(unit: Choice, offer: Choice) -> int:
    """The largest usual size that the unit's price would buy at the price of one more figure."""
    most, each = bounds(offer).most, points_each(offer)
    affordable = points_each(unit) / each if each > 0 and points_each(unit) > 0 else _SPECIALISTS
    plausible = min(affordable, max(most, _SPECIALISTS) if most < NO_LIMIT else affordable)
    return next((size for size in _USUAL_SIZES if size <= plausible), 1)


def _is_squad(name: str, lines: Sequence[RawProfile], role: str | None) -> bool:
    if any(fold(each.name) == fold(name) for each in lines) and len(lines) == 1:
        wounds = [text for heading, text in lines[0].cells if heading == "W"]
        return wounds == ["1"] and is_plural(name) and fold(role or "") != "hq"
    has_leader = len(lines) > 1 and any(names_a_leader(each.name) for each in lines)
    several = is_plural(name) and any(name_key(each.name) == name_key(name) for each in lines)
    return names_a_squad(name) or several or (has_leader and fold(role or "") != "hq")


def _shares_a_word(one: str, other: str) -> bool:
    return not set(stems(one)).isdisjoint(stems(other))


def _likeness(one: str, other: str) -> tuple[int, int]:
    return len(set(stems(one)) & set(stems(other))), -len(stems(other))


def _additional_offer(unit: Choice, line_name: str) -> Choice | None:
    """The entry by which the squad grows: `Up to 5 additional Wardens`."""
    for each in unit.offers():
        name = each.entry.name
        is_figure = each.entry.kind == "model" or _shares_a_word(name, line_name)
        if is_additional(name) and (is_figure or "model" in stems(name)):
            return each
    return None
