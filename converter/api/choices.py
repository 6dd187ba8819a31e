"""Offer the choices for a unit's line, and add one to those that it has."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from converter.common.diagnostics import InputError, Severity
from converter.common.names import name_key
from converter.resolve.lists.fielding import Fielded
from converter.resolve.loadout import amount
from converter.syntax.choices import pieces_of, read_choices
from converter.syntax.text import Fragment, Line, quote
from converter.syntax.tree import Amount, Choice, Counting, Measure, Tie
from converter.wh40k import Option, Override, Unit
from converter.writers.browsing import gear_names
from converter.writers.unit_lines import choice_for

_COUNTED = re.compile(r"(\d{1,3}) (.+)")


class MenuOption(NamedTuple):
    label: str
    choice: str
    """This is how it is written in a list."""
    points: int | None = None
    is_taken: bool = False
    """Every model that could take it has it."""


def each_choice(typed: str) -> list[str]:
    """Give what stands between the commas. This raises `InputError` if they cannot be found."""
    return [each.text for each in pieces_of(_fragment(typed))]


def _fragment(choice: str) -> Fragment:
    return Fragment.of(Line(choice, 1, choice), "")


def _meaning(choice: str) -> Choice:
    with suppress(InputError):
        return next(iter(read_choices(_fragment(choice))), Choice(_fragment(choice)))
    return Choice(_fragment(choice))


def tie_in(choice: str) -> Tie | None:
    return _meaning(choice).tie


def override_in(choice: str) -> Override | None:
    says = _meaning(choice).says
    return says if isinstance(says, Override) else None


def is_wargear(choice: str) -> bool:
    """Tell whether a choice changes a unit's models, or what they carry."""
    return bool(_meaning(choice).phrases) and tie_in(choice) is None


def is_part(choice: str) -> bool:
    return _kind(_meaning(choice)) is Measure.PARTS


def with_later_choice(
    choices: Sequence[str],
    new: str,
    datasheet: Unit,
    field: Callable[[tuple[str, ...]], list[Unit]],
) -> tuple[str, ...] | None:
    """Add wargear, in place of an earlier choice that stands in its way or that it undoes.

    `field` gives the units that some choices make. If nothing would change, nothing is given.
    """
    before, added = field(tuple(choices)), with_choice(choices, new)
    groups, known = _groups(before), _complaints(before)

    def merit(units: list[Unit]) -> tuple[bool, bool]:
        is_new = bool(units) and _groups(units) != groups
        return is_new, is_new and not _complaints(units) - known

    best, made = added, field(added)
    for at in reversed([at for at, each in enumerate(choices) if is_wargear(each)]):
        fewer = (*choices[:at], *choices[at + 1 :])
        other = with_choice(fewer, new)
        units = field(other)
        # Taking the earlier choice away must not be all that it does.
        if other == tuple(choices) or _groups(units) == _groups(field(fewer)):
            continue
        is_for_all = all(_meaning(each).counting is Counting.EACH for each in (choices[at], new))
        is_undone = _groups(units) == _groups(made) and _groups(field(fewer)) != groups
        goes_further = is_for_all and _gained(units, field(fewer)) > _gained(made, before)
        is_for_one = all(each.models == 1 for each in before)
        shared = _alternatives(choices[at], datasheet) & _alternatives(new, datasheet)
        goes_further |= bool(shared) and (is_for_all or is_for_one)
        if merit(units) > merit(made) or (
            merit(units) == merit(made) and (is_undone or goes_further)
        ):
            best, made = other, units
    return best if merit(made)[0] or _complaints(made) - known else None


def _alternatives(choice: str, datasheet: Unit) -> set[int]:
    """Give the numbers of the codex's lists of extras, of which a model takes one, that have it."""
    names = [each.name for each in _meaning(choice).phrases]
    extras = (e for e in datasheet.options if e.choice and e.most is None and not e.replaces)
    return {each.choice for each in extras if len(names) == 1 and amount(each.gear, names[0])}


def _groups(units: Sequence[Unit]) -> object:
    return [each.groups for each in units]


def _complaints(units: Sequence[Unit]) -> set[str]:
    found = (each for unit in units for each in unit.diagnostics)
    return {each.message for each in found if each.severity is not Severity.NOTE}


def _gained(after: Sequence[Unit], before: Sequence[Unit]) -> int:
    def held(units: Sequence[Unit]) -> Counter[str]:
        groups = (group for each in units for group in each.groups)
        return Counter(e.name for group in groups for e in group.wargear * group.count)

    return (held(after) - held(before)).total()


def with_choice(choices: Sequence[str], new: str) -> tuple[str, ...]:
    """Add a choice.

    A second `flamer` makes `2 flamer`, and a second transport takes the place of the first.
    """
    meant = _meaning(new)
    if meant.tie or not meant.phrases:
        kind = _kind(meant)
        return (*(each for each in choices if not kind or _kind(_meaning(each)) != kind), new)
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
    """Give what is equal for choices of which a unit can have only one."""
    if isinstance(meant.says, Override):
        return name_key(meant.says.target or ""), name_key(meant.says.key)
    return meant.says.measure if isinstance(meant.says, Amount) else meant.tie


def offers_of(unit: Unit, fielded: Sequence[Unit] = ()) -> dict[str, list[MenuOption]]:
    """Give a datasheet's options under who may take them. `fielded` is the unit as it is now."""
    if not unit.groups:
        return {}
    trooper = Fielded(unit).trooper.name
    offers: dict[str, dict[str, MenuOption]] = {}
    for option in unit.options:
        choice = choice_for(option, unit)
        if option.becomes and option.becomes == option.bearer:
            # A list gives the number of such models in all.
            groups = (group for each in fielded or [unit] for group in each.groups)
            had = sum(group.count for group in groups if group.profile.name == option.becomes)
            choice = f"{had + 1} {choice}" if had else choice
        for who, offer in _offers(option, choice, unit, trooper) if choice else ():
            is_taken = bool(fielded) and _is_taken(option, offer, fielded)
            offer = offer._replace(is_taken=is_taken)
            offers.setdefault(who, {}).setdefault(offer.choice, offer)
    return {who: list(each.values()) for who, each in offers.items()}


def _is_taken(option: Option, offer: MenuOption, fielded: Sequence[Unit]) -> bool:
    """Tell whether every model that could have an option's wargear has it, and no more can."""
    groups = [
        each
        for unit in fielded
        for each in unit.groups
        if option.bearer in (None, each.profile.name)
    ]
    has_it = all(amount(e.wargear, gear.name) >= gear.count for e in groups for gear in option.gear)
    has_more_to_give = any(amount(e.wargear, name) for e in groups for name in option.replaces)
    is_swap = bool(option.replaces) or _meaning(offer.choice).counting is Counting.EACH
    return bool(groups) and not option.becomes and is_swap and has_it and not has_more_to_give


def _offers(
    option: Option, choice: str, unit: Unit, trooper: str
) -> Iterator[tuple[str, MenuOption]]:
    label = " and ".join(gear_names(option.gear))
    lost = " and ".join(dict.fromkeys(option.replaces))
    if not label:
        label = f"No {lost}"
    elif " instead of " in choice:
        label += f" for {lost}"
    offer = MenuOption(label, choice, option.points)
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
        extra = "extra " if choice.startswith("extra ") else ""
        gear = choice.removeprefix(extra).removeprefix("1 ").removeprefix(f"{quote(trooper)} with ")
        yield "All of them", offer._replace(choice=f"all with {extra}{gear}")
