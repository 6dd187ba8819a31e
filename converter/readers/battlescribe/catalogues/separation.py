"""Which parts of an entry are units of their own: transports, retinues, a platoon's squads."""

from collections.abc import Iterator

from converter.common.names import name_key
from converter.readers.battlescribe.assembly.words import mentions
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.contents import Contents, has_stat_line, is_vehicle
from converter.readers.battlescribe.catalogues.preference import plainest_figures
from converter.readers.battlescribe.catalogues.wording import (
    is_additional,
    is_sentence,
    names_a_formation,
    names_a_squad,
)


def members_of(unit: Choice) -> Iterator[Choice]:
    """The unit and all that is taken in it, without the other units that it holds."""
    yield unit
    for each in unit.picks():
        if not each.apart:
            yield from members_of(each)


def stat_line_names(unit: Choice) -> set[str]:
    holders = [holder for each in members_of(unit) for holder in (each, *each.groups())]
    return {name_key(line.name) for each in holders for line in each.entry.profiles("model")}


def set_required_units_apart(unit: Choice, role: str | None, contents: Contents) -> None:
    parts = list(_parts(unit, contents))
    squads = [each for each in parts if each.apart or _is_squad(each)]
    listed = {each.entry.definition for each in parts if contents.is_listed(each.entry)}
    if has_stat_line(unit.entry):
        apart = squads
    elif names_a_formation(role) or len(listed) > 1:
        apart = parts
    elif len(parts) == 1 and _is_wrapped(parts[0], unit):
        apart = []
    elif sum(each.number for each in squads) > 1:
        apart = parts
    else:
        apart = [each for each in squads if each.entry.kind == "unit"]
    for each in apart:
        each.apart = True


def _parts(choice: Choice, contents: Contents) -> Iterator[Choice]:
    """The figures and units taken under it, past entries that are only headings."""
    for each in choice.picks():
        if each.entry.kind == "upgrade" and not has_stat_line(each.entry):
            inner = list(_parts(each, contents))
            if any(part.entry.kind == "unit" or contents.is_listed(part.entry) for part in inner):
                yield from inner
                continue
        if each.apart or _holds_figures(each, contents):
            yield each


def _is_wrapped(part: Choice, unit: Choice) -> bool:
    """Whether the unit is only a cover for it, as a squadron is for its one kind of tank."""
    if has_stat_line(part.entry):
        return True
    others = [each.entry for each in unit.offers() if each is not part and not is_transport(each)]
    return part.number == 1 and not any(each.kind == "unit" for each in others)


def _holds_figures(choice: Choice, contents: Contents) -> bool:
    is_empty_unit = choice.entry.kind == "unit" and contents.has_figures(choice.entry)
    return is_empty_unit or bool(stat_line_names(choice))


def _is_squad(choice: Choice) -> bool:
    """Authors type single figures as `unit` too, so that alone is not enough."""
    entry = choice.entry
    if has_stat_line(entry) and not is_vehicle(entry):
        return entry.kind == "unit" and names_a_squad(entry.name)
    return entry.kind == "unit" or (entry.kind == "upgrade" and names_a_squad(entry.name))


def is_optional_unit(offer: Choice, fielded: set[str], contents: Contents) -> bool:
    """Of something not taken. `fielded` has the stat lines that the unit has already."""
    entry = offer.entry
    if is_additional(entry.name) or not contents.has_figures(entry):
        return False
    is_heading = is_sentence(entry.name) or mentions(entry.name, "transport")
    if entry.kind == "upgrade" and is_heading and not has_stat_line(entry):
        return False
    if contents.is_listed(entry) or is_transport(offer):
        return True
    lines = {name_key(line.name) for line in entry.profiles("model")}
    if lines and lines <= fielded:
        return False  # The same model with other weapons.
    if is_vehicle(entry):
        owner = offer.owner
        is_on_a_model = owner and (owner.entry.kind == "model" or is_vehicle(owner.entry))
        return not (is_on_a_model and entry.kind == "upgrade")  # That only refits its owner.
    if entry.kind == "unit":
        return True
    if names_a_squad(entry.name):
        # Beside a like entry that is taken, it is this same squad at another size.
        taken = [each for group in offer.groups() for each in group.picks() if not each.apart]
        return not any(names_a_squad(each.entry.name) for each in taken)
    members = offer.index.members(entry)
    return bool(lines) and any(name_key(each.name) in lines for each in members)


def possible_figures(unit: Choice, role: str | None, contents: Contents) -> list[Choice]:
    """For a unit whose every figure is optional: those that could stand for it, likeliest first."""
    if any(each.apart for member in members_of(unit) for each in member.picks()):
        return []
    offers = [each for each in unit.offers() if _could_stand_for(each, contents)]
    figures = [each for each in offers if not is_optional_unit(each, set(), contents)]
    tanks = [each for each in offers if is_vehicle(each.entry) and not is_transport(each)]
    if len(tanks) == len(offers) and not names_a_formation(role):
        figures = tanks
    is_armed = any(contents.has_weapons(each.entry) for each in unit.picks())
    if not (offers or is_armed or any(unit.entry.profiles("weapon"))):
        figures = [each for each in unit.offers() if has_stat_line(each.entry)]  # a wall's gun
    return plainest_figures(figures, unit)


def _could_stand_for(offer: Choice, contents: Contents) -> bool:
    """A drone in a list of upgrades does not stand for the tank that may take it."""
    entry = offer.entry
    beside = [each.entry for group in offer.groups() for each in group.slots]
    among_figures = all(map(contents.has_figures, beside))
    return contents.has_figures(entry) and (
        entry.kind != "upgrade" or (among_figures and has_stat_line(entry))
    )


def is_transport(offer: Choice) -> bool:
    names = [each.entry.name for each in (offer, *offer.groups())]
    return any(mentions(each, "transport") for each in names)
