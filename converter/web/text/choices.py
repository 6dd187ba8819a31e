"""The choices on a unit's line: those that the codex offers, and adding one to those it has."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from converter import InputError
from converter.common.names import name_key
from converter.resolve.fielding import Fielded
from converter.syntax.armoury import standard_armoury
from converter.syntax.choices import read_choices
from converter.syntax.text import Fragment, Line, quote
from converter.syntax.tree import Amount, Choice, Counting, Measure
from converter.wh40k import Option, Override, Unit
from converter.writers.browsing.summary import gear_names
from converter.writers.unit_lines import choice_for

_COUNTED = re.compile(r"(\d{1,3}) (.+)")


class Offer(NamedTuple):
    label: str
    choice: str
    """As it is written in a list."""
    points: int | None = None


def meaning(choice: str) -> Choice:
    place = Fragment.of(Line(choice, 1, choice), "")
    with suppress(InputError):
        return next(iter(read_choices(place)), Choice(place))
    return Choice(place)


def parts_in(choices: Sequence[str]) -> int:
    """How many units a line's `split` makes of each of its own."""
    amounts = [says for each in choices if isinstance(says := meaning(each).says, Amount)]
    return max((each.value for each in amounts if each.measure is Measure.PARTS), default=1)


def with_choice(choices: Sequence[str], new: str) -> tuple[str, ...]:
    """A second `flamer` makes `2 flamer`, and a second transport takes the place of the first."""
    meant = meaning(new)
    if meant.tie or not meant.phrases:
        kind = _kind(meant)
        return (*(each for each in choices if not kind or _kind(meaning(each)) != kind), new)
    if meant.counting is Counting.EACH:
        return tuple(choices) if new in choices else (*choices, new)
    is_a_pair = [each.link for each in meant.phrases][1:2] == ["AND"]
    asked, wanted = _counted(new)
    for place, each in enumerate(() if meant.is_extra or is_a_pair else choices):
        count, words = _counted(each)
        # `2 heavy bolters` twice is two pairs of sponsons, but after `heavy bolter` it is two.
        if name_key(words) == name_key(wanted) and (asked == 1 or asked > count):
            return (*choices[:place], f"{max(asked, count + 1)} {words}", *choices[place + 1 :])
    return (*choices, new)


def _counted(choice: str) -> tuple[int, str]:
    match = _COUNTED.fullmatch(choice)
    return (int(match[1]), match[2]) if match else (1, choice)


def _kind(meant: Choice) -> object:
    """Equal for choices of which a unit can have only one."""
    if isinstance(meant.says, Override):
        return name_key(meant.says.target or ""), name_key(meant.says.key)
    return meant.says.measure if isinstance(meant.says, Amount) else meant.tie


def offers_of(unit: Unit, fielded: Sequence[Unit] = ()) -> dict[str, list[Offer]]:
    """The codex's options, under the name of who may take them. `fielded` is the unit now."""
    if not unit.groups:
        return {}
    trooper = Fielded(unit, standard_armoury()).rank_and_file().name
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
        gear = (
            choice.removeprefix("extra ").removeprefix("1 ").removeprefix(f"{quote(trooper)} with ")
        )
        yield "All of them", offer._replace(choice=f"all with {gear}")
