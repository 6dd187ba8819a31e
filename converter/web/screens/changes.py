"""Compare two versions of a list, card by card, to show what a dropped file did."""

from collections import Counter
from collections.abc import Iterator

from converter import stargrunt
from converter.common.names import counted
from converter.mapping.overrides import spoken
from converter.web.armies import Army
from converter.web.screens.working import values_of

_MOST_VALUES = 5


def changes_between(before: Army, after: Army) -> list[tuple[str, str]]:
    """Give the title of each card that differs, and how."""
    old = {each.reference: each for each in before.cards}
    changes = []
    for card in after.cards:
        was = old.pop(card.reference, None)
        words = "; ".join(_differences(was.unit, card.unit)) if was else "added"
        changes += [(card.title, words)] if words else []
    return changes + [(each.title, "removed") for each in old.values()]


def _differences(old: stargrunt.Unit, new: stargrunt.Unit) -> Iterator[str]:
    if old.title != new.title:
        yield f"was {old.title}"
    if old.figures != new.figures:
        yield f"{counted(new.figures, 'figure')}, not {old.figures}"
    had, has = _carried(old), _carried(new)
    for words, gear in (("gains", has - had), ("loses", had - has)):
        if gear:
            yield f"{words} {', '.join(f'{count}× {name}' for name, count in gear.items())}"
    was = {(each.owner, each.key): each.value for each in values_of(old)}
    now = {(each.owner, each.key): each.value for each in values_of(new)}
    changed = [each for each in now if was.get(each, now[each]) != now[each]]
    for owner, key in changed[:_MOST_VALUES]:
        yield f"{owner} {spoken(key)} {now[owner, key]}, not {was[owner, key]}".strip()
    if changed[_MOST_VALUES:]:
        yield counted(len(changed) - _MOST_VALUES, "more value")
    if {each.name for each in old.rules} != {each.name for each in new.rules}:
        yield "other special rules"
    if old.points != new.points:
        yield f"{new.points or 'no'} points, not {old.points or 'none'}"


def _carried(unit: stargrunt.Unit) -> Counter[str]:
    weapons = {each.name: each.count for each in unit.weapons}
    return Counter(weapons | {each.name: each.count for each in unit.equipment})
