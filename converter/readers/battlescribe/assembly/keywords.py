"""Unit types, battlefield roles and the names of special rules."""

from collections.abc import Iterable

from converter.common.names import distinct, name_key
from converter.readers.battlescribe.assembly.labels import tidy
from converter.readers.battlescribe.assembly.profiles import is_power, kind_of
from converter.readers.battlescribe.assembly.words import is_one_of, mentions
from converter.readers.battlescribe.selection import Selection
from converter.wh40k import Profile

_SHOWN_OTHERWISE = ("transport", "leader")


def is_later(profile: Profile) -> bool:
    """Whether a stat line is of the 8th edition or after, whose models have keywords."""
    return profile.initiative is None and not profile.is_vehicle


def types_of(entry: Selection, later: bool) -> tuple[str, ...]:
    if later:
        return tidy_names(each for each in entry.categories if not each.startswith("Faction"))
    abilities = (each.name for each in entry.profiles if not kind_of(each))
    labels = (*entry.categories, *entry.rules, *abilities)
    return tidy_names(each for each in labels if is_one_of(each, "unit_type"))


def model_types(entry: Selection, profile: Profile) -> tuple[str, ...]:
    return profile.types or types_of(entry, is_later(profile))


def role_of(entry: Selection) -> str | None:
    role = tidy(entry.primary_category or "").rstrip(":")
    return role if role and not mentions(role, "no_role") else None


def rules_of(entry: Selection) -> list[str]:
    """The rules of a unit or model, with the abilities that are kept as profiles."""
    names = list(entry.rules)
    for raw in entry.profiles:
        if name_key(raw.type_name) == "psyker":
            names.append("Psyker")
        elif mentions(raw.type_name, "ability") and not (kind_of(raw) or is_power(raw)):
            names.append(raw.name)
    return names


def special_rules(names: Iterable[str], on_card: Iterable[str]) -> tuple[str, ...]:
    """Without those that the card shows in another way."""
    shown = {*map(name_key, on_card), *_SHOWN_OTHERWISE}
    return tidy_names(
        name
        for name in map(tidy, names)
        if not (name_key(name) in shown or name.isdigit())
        and not (is_one_of(name, "unit_type") or mentions(name, "no_rule"))
    )


def tidy_names(names: Iterable[str]) -> tuple[str, ...]:
    return distinct(filter(None, map(tidy, names)))
