"""The choices on a unit's line: those that the codex offers, and adding one to those it has."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from converter import InputError
from converter.common.names import name_key
from converter.readers.armylist.choices import Choices
from converter.readers.armylist.editing import choice_for
from converter.readers.armylist.muster import Muster
from converter.syntax.text import Fragment, Line, quote
from converter.wh40k import Option, Unit
from converter.writers.browsing.summary import gear_names

_COUNTED = re.compile(r"(\d{1,3}) (.+)")


class Offer(NamedTuple):
    label: str
    choice: str
    """As it is written in a list."""
    points: int | None = None


def meaning(choice: str) -> Choices:
    meant = Choices()
    with suppress(InputError):
        meant.add(Fragment.of(Line(choice, 1, choice), ""))
    return meant


def parts_in(choices: Sequence[str]) -> int:
    """How many units a line's `split` makes of each of its own."""
    return max((meaning(each).parts for each in choices), default=1)


def with_choice(choices: Sequence[str], new: str) -> tuple[str, ...]:
    """A second `flamer` makes `2 flamer`, and a second transport takes the place of the first."""
    meant = meaning(new)
    if not meant.requests:
        kind = _kind(meant)
        return (*(each for each in choices if not kind or _kind(meaning(each)) != kind), new)
    request = meant.requests[0]
    if request.everyone:
        return tuple(choices) if new in choices else (*choices, new)
    is_a_pair = [each.link for each in request.phrases][1:2] == ["AND"]
    asked, wanted = _counted(new)
    for place, each in enumerate(() if request.extra or is_a_pair else choices):
        count, words = _counted(each)
        # `2 heavy bolters` twice is two pairs of sponsons, but after `heavy bolter` it is two.
        if name_key(words) == name_key(wanted) and (asked == 1 or asked > count):
            return (*choices[:place], f"{max(asked, count + 1)} {words}", *choices[place + 1 :])
    return (*choices, new)


def _counted(choice: str) -> tuple[int, str]:
    match = _COUNTED.fullmatch(choice)
    return (int(match[1]), match[2]) if match else (1, choice)


def _kind(meant: Choices) -> object:
    """Equal for choices of which a unit can have only one."""
    kinds = {
        "commander": meant.commands,
        "attached": meant.attached_to,
        "rides": meant.rides_in,
        "split": meant.split_at,
        "points": meant.points is not None,
    }
    subjects = [(name_key(each.target or ""), name_key(each.key)) for each in meant.overrides]
    return [kind for kind, holds in kinds.items() if holds] or subjects


def offers_of(unit: Unit, fielded: Sequence[Unit] = ()) -> dict[str, list[Offer]]:
    """The codex's options, under the name of who may take them. `fielded` is the unit now."""
    if not unit.groups:
        return {}
    trooper = Muster(unit, is_bound=True).rank_and_file().name
    offers: dict[str, dict[str, Offer]] = {}
    for option in unit.options:
        choice = choice_for(option, unit)
        if option.becomes and option.becomes == option.bearer:
            # A list gives the number of such models in all.
            groups = (group for each in fielded or [unit] for group in each.groups)
            had = sum(group.count for group in groups if group.profile.name == option.becomes)
            choice = f"{had + 1} {choice}" if had else choice
        for who, offer in _offers(option, choice, unit, trooper) if choice else ():
            offers.setdefault(who, {}).setdefault(offer.choice, offer)
    return {who: list(each.values()) for who, each in offers.items()}


def _offers(option: Option, choice: str, unit: Unit, trooper: str) -> Iterator[tuple[str, Offer]]:
    label = " and ".join(gear_names(option.gear))
    lost = " and ".join(dict.fromkeys(option.replaces))
    if not label:
        label = f"No {lost}"
    elif " instead of " in choice:
        label += f" for {lost}"
    offer = Offer(label, choice, option.points)
    if option.becomes:
        # More of the rank and file is a matter of size.
        if not option.becomes == option.bearer == trooper:
            carrying = f": {' and '.join(gear_names(option.gear))}" if " with " in choice else ""
            yield "Models", offer._replace(label=option.becomes + carrying)
        return
    if option.bearer not in (None, trooper):
        yield option.bearer or "", offer
        return
    is_alone = unit.models == 1
    yield "Wargear" if is_alone else "One figure", offer
    can_be_several = not is_alone or any(each.most > 1 for each in unit.sizes)
    if option.most is None and option.gear and can_be_several:
        gear = choice.removeprefix("extra ").removeprefix(f"{quote(trooper)} with ")
        yield "All of them", offer._replace(choice=f"all with {gear}")
