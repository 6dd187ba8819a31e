"""The entries under a unit are sorted into its models, their wargear, and units of their own.

The `kind` that a file gives an entry is only a hint: stat lines decide. A transport, a retinue and
a platoon's squads are taken out, to have their own cards. Types, roles and rules are read here too.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from converter.common.names import distinct, name_key, stems
from converter.resolve.selections.profiles import (
    ProfileIndex,
    capacity,
    is_power,
    read_model,
    top_rows,
)
from converter.syntax.labels import (
    is_within,
    mentions,
    model_name,
    names_a_formation,
    split_armament,
    split_count,
    tidy,
    word_set,
)
from converter.syntax.selections import RawProfile, Selection, profiles_under
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import Group, Profile
from converter.wh40k.traits import UnitType, is_unit_type, keywords_in, types_in


@dataclass(slots=True)
class ModelEntry:
    """A part is an entry that is a model, or that holds models."""

    entry: Selection
    lines: list[RawProfile]
    """These are its own stat lines."""
    parts: list["ModelEntry"] = field(default_factory=list)
    wargear: list[Selection] = field(default_factory=list)

    @property
    def count(self) -> int:
        return self.entry.number * (split_count(self.entry.name)[0] or 1)

    def members(self) -> Iterator["ModelEntry"]:
        """Give every part below it."""
        for part in self.parts:
            yield part
            yield from part.members()


def stat_lines(entry: Selection) -> list[RawProfile]:
    lines = [each for each in entry.profiles if each.table == "model"]
    return list(top_rows(*lines)) if lines else lines


def sort_out(
    entry: Selection, library: ProfileIndex, above: Sequence[RawProfile] = ()
) -> ModelEntry:
    part = ModelEntry(entry, stat_lines(entry))
    beside = [line for child in entry.children for line in stat_lines(child)]
    known = [*part.lines, *above, *beside]
    for child in entry.children:
        if child.number < 1:
            continue
        inner = sort_out(child, library, known[:50])
        if _is_promotion(inner, part):
            part.lines = inner.lines
            others = tuple(each for each in child.profiles if each.table != "model")
            keeps = others or library.armoury.find(child.name)
            part.wargear += [replace(child, profiles=others)] if keeps else child.children
        elif _is_aboard(inner, part):
            part.wargear.append(child)
        elif inner.lines or inner.parts or _is_model(child, part, known, library):
            part.parts.append(inner)
        else:
            part.wargear.append(child)
    return part


def is_vehicle(part: ModelEntry) -> bool:
    return any(read_model(line).is_vehicle for line in part.lines)


def is_machine(part: ModelEntry) -> bool:
    """Tell a vehicle or, in the later editions, a monster."""
    keywords = keywords_in(part.entry.categories)
    return is_vehicle(part) or UnitType.VEHICLE in keywords or UnitType.MONSTER in keywords


def _is_promotion(inner: ModelEntry, holder: ModelEntry) -> bool:
    """Tell an upgrade that gives its bearer another stat line from one that is a companion."""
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


def _is_aboard(inner: ModelEntry, holder: ModelEntry) -> bool:
    """A tank's commander has a stat line, but is no figure on the table."""
    entry = inner.entry
    if entry.kind != "upgrade" or not inner.lines or not is_vehicle(holder) or is_vehicle(inner):
        return False
    armed = any(p.table == "weapon" for p in profiles_under(entry))
    return not armed and names_a_leader(f"{entry.name} {inner.lines[0].name}")


def _is_model(
    entry: Selection, holder: ModelEntry, known: list[RawProfile], library: ProfileIndex
) -> bool:
    """Tell whether an entry with no stat line of its own is a model all the same."""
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
    weapons = [each.name for each in entry.profiles if each.table == "weapon"]
    if any(is_within(name, each) for each in weapons):
        return False
    return bool(library.stat_line(name)) or library.armoury.find(name) is None


# Units inside a unit


class Relation(Enum):
    CARRIES = auto()
    ESCORTS = auto()
    NONE = auto()


def take_units(holder: ModelEntry) -> list[tuple[ModelEntry, Relation]]:
    """Take out of `holder` the parts that are units, each with its relation to the holder."""
    surroundings = _Surroundings(holder)
    relations = [(each, surroundings.relation(each)) for each in holder.parts]
    holder.parts = [each for each, relation in relations if relation is None]
    taken = [(each, relation) for each, relation in relations if relation is not None]
    return taken + [each for inner in holder.parts for each in take_units(inner)]


class _Surroundings:
    """The other parts of an entry tell whether one of them is a unit of its own."""

    def __init__(self, holder: ModelEntry) -> None:
        entry = holder.entry
        self._holder = holder
        self._transports = {id(each) for each in holder.parts if _is_transport(each)}
        self._riders = [each for each in holder.parts if id(each) not in self._transports]
        self._figures = sum(e.count for e in self._riders if e.entry.kind != "unit" and not e.parts)
        units = [each for each in self._riders if each.entry.kind == "unit"]
        labels = f"{entry.name} {entry.primary_category}"
        labelled = names_a_formation(labels) or mentions(labels, "platoon")
        self._is_formation = not holder.lines and (
            (entry.kind == "upgrade" and bool(units)) or (labelled and not _is_squad(holder))
        )
        self._is_squadron = (
            not holder.lines
            and all(each.lines and not each.parts for each in holder.parts)
            and (all(map(is_vehicle, holder.parts)) or (_is_squad(holder) and not self._figures))
        )

    def relation(self, inner: ModelEntry) -> Relation | None:
        """Give a part's relation to the unit, or none if it is a model of the unit itself."""
        holder = self._holder
        if self._is_formation:
            return Relation.NONE
        apart = bool(holder.lines) and not _shares_line(inner, holder)
        if id(inner) in self._transports and (self._riders or apart):
            return Relation.CARRIES
        if holder.lines and not any(each.lines for each in (inner, *inner.members())):
            return None  # Its stat lines are the holder's.
        if inner.entry.kind == "unit":
            joins_squad = self._figures > 1 and _is_one_trooper(inner)
            return None if joins_squad or self._is_squadron else Relation.NONE
        if inner.parts and not (inner.lines or self._figures) and _is_squad(inner):
            # A unit may keep its models in an entry that only states its size.
            named = mentions(inner.entry.name, "squad") and (holder.lines or len(self._riders) > 1)
            return Relation.NONE if named or holder.entry.kind == "upgrade" else None
        if not (holder.lines and inner.lines) or mentions(inner.entry.name, "crew"):
            return None
        if holder.entry.kind == "model" and is_vehicle(inner) and not is_vehicle(holder):
            return Relation.CARRIES
        is_host = is_vehicle(holder) or (holder.entry.kind != "unit" and is_machine(holder))
        return Relation.ESCORTS if is_host and not is_machine(inner) else None


def _is_squad(part: ModelEntry) -> bool:
    """Tell a squad by its name, or by its having both a leader and followers."""
    if any(each.table == "weapon" for each in part.entry.profiles):
        return False
    leads = {names_a_leader(each.entry.name) for each in part.parts}
    is_led = leads == {True, False} and any(each.count > 2 for each in part.parts)
    return mentions(part.entry.name, "squad") or is_led


def _shares_line(inner: ModelEntry, holder: ModelEntry) -> bool:
    names = [inner.entry.name, *(line.name for line in inner.lines)]
    if not inner.lines and is_machine(holder):
        return True
    return any(is_within(line.name, name) for line in holder.lines for name in names)


def _is_transport(part: ModelEntry) -> bool:
    entry = part.entry
    labels = [entry.name, entry.group or "", *entry.categories]
    labels += [each for line in part.lines for each in read_model(line).types]
    if part.lines or not part.parts:
        return bool(capacity(entry.profiles)) or mentions(" ".join(labels), "transport")
    return all(map(_is_transport, part.parts)) or mentions(entry.name, "transport")


def _is_one_trooper(part: ModelEntry) -> bool:
    models = [each for each in (part, *part.members()) if each.lines]
    if sum(each.count for each in models) != 1:
        return False
    profile = read_model(models[0].lines[0])
    return not profile.is_vehicle and (profile.wounds is None or profile.wounds.value <= 2)


# Types, roles and rules

_SHOWN_OTHERWISE = ("transport", "leader")


def is_later(profile: Profile) -> bool:
    """Tell whether a stat line is of the 8th edition or after, whose models have keywords."""
    return profile.initiative is None and not profile.is_vehicle


def types_of(entry: Selection, later: bool) -> tuple[str, ...]:
    if later:
        return tidy_names(each for each in entry.categories if not each.startswith("Faction"))
    abilities = (each.name for each in entry.profiles if not each.table)
    labels = (*entry.categories, *entry.rules, *abilities)
    return tidy_names(each for each in labels if is_unit_type(each))


def unshown_types(
    rules: Iterable[str], types: Iterable[str], groups: Iterable[Group]
) -> tuple[str, ...]:
    """Give the rules, such as `Super-Heavy Flyer`, that are types which no model has yet."""
    shown = types_in([*types, *(each for group in groups for each in group.profile.types)])
    return tidy_names(e for e in map(tidy, rules) if is_unit_type(e) and types_in([e]) - shown)


def role_of(entry: Selection) -> str | None:
    role = tidy(entry.primary_category or "").rstrip(":")
    return role if role and not mentions(role, "no_role") else None


def rules_of(entry: Selection) -> list[str]:
    """Give the rules of a unit or model, with the abilities that are kept as profiles."""
    names = list(entry.rules)
    for raw in entry.profiles:
        if name_key(raw.type_name) == "psyker":
            names.append("Psyker")
        elif mentions(raw.type_name, "ability") and not (raw.table or is_power(raw)):
            names.append(raw.name)
    return names


def special_rules(names: Iterable[str], on_card: Iterable[str]) -> tuple[str, ...]:
    """Give the names of rules, without those that the card shows in another way."""
    shown = {*map(name_key, on_card), *_SHOWN_OTHERWISE}
    return tidy_names(
        name
        for name in map(tidy, names)
        if not (name_key(name) in shown or name.isdigit())
        and not (is_unit_type(name) or mentions(name, "no_rule"))
    )


def tidy_names(names: Iterable[str]) -> tuple[str, ...]:
    return distinct(filter(None, map(tidy, names)))
