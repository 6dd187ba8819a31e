"""Takes out of a unit whatever has a card of its own: transports, retinues, a platoon's squads."""

from enum import Enum, auto

from converter.readers.battlescribe.assembly.abilities import capacity
from converter.readers.battlescribe.assembly.labels import is_within
from converter.readers.battlescribe.assembly.profiles import kind_of, read_model
from converter.readers.battlescribe.assembly.structure import Part, is_machine, is_vehicle
from converter.readers.battlescribe.assembly.words import mentions
from converter.syntax.vocabulary import names_a_leader


class Relation(Enum):
    CARRIES = auto()
    ESCORTS = auto()
    NONE = auto()


def take_units(holder: Part) -> list[tuple[Part, Relation]]:
    """Remove them from `holder`. Each comes with its relation to the unit that it was in."""
    setting = _Setting(holder)
    relations = [(each, setting.relation(each)) for each in holder.parts]
    holder.parts = [each for each, relation in relations if relation is None]
    taken = [(each, relation) for each, relation in relations if relation is not None]
    return taken + [each for inner in holder.parts for each in take_units(inner)]


class _Setting:
    """What an entry holds besides the part in question."""

    def __init__(self, holder: Part) -> None:
        entry = holder.entry
        self._holder = holder
        self._transports = {id(each) for each in holder.parts if _is_transport(each)}
        self._riders = [each for each in holder.parts if id(each) not in self._transports]
        self._figures = sum(e.count for e in self._riders if e.entry.kind != "unit" and not e.parts)
        units = [each for each in self._riders if each.entry.kind == "unit"]
        labelled = mentions(f"{entry.name} {entry.primary_category}", "formation")
        self._is_formation = not holder.lines and (
            (entry.kind == "upgrade" and bool(units)) or (labelled and not _is_squad(holder))
        )
        self._is_squadron = (
            not holder.lines
            and all(each.lines and not each.parts for each in holder.parts)
            and (all(map(is_vehicle, holder.parts)) or (_is_squad(holder) and not self._figures))
        )

    def relation(self, inner: Part) -> Relation | None:
        """None for a model of the unit itself."""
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


def _is_squad(part: Part) -> bool:
    """By its name, or by having both a leader and followers."""
    if any(kind_of(each) == "weapon" for each in part.entry.profiles):
        return False
    leads = {names_a_leader(each.entry.name) for each in part.parts}
    is_led = leads == {True, False} and any(each.count > 2 for each in part.parts)
    return mentions(part.entry.name, "squad") or is_led


def _shares_line(inner: Part, holder: Part) -> bool:
    names = [inner.entry.name, *(line.name for line in inner.lines)]
    if not inner.lines and is_machine(holder):
        return True
    return any(is_within(line.name, name) for line in holder.lines for name in names)


def _is_transport(part: Part) -> bool:
    entry = part.entry
    labels = [entry.name, entry.group or "", *entry.categories]
    labels += [each for line in part.lines for each in read_model(line).types]
    if part.lines or not part.parts:
        return bool(capacity(entry.profiles)) or mentions(" ".join(labels), "transport")
    return all(map(_is_transport, part.parts)) or mentions(entry.name, "transport")


def _is_one_trooper(part: Part) -> bool:
    models = [each for each in (part, *part.members()) if each.lines]
    if sum(each.count for each in models) != 1:
        return False
    profile = read_model(models[0].lines[0])
    return not profile.is_vehicle and (profile.wounds is None or profile.wounds.value <= 2)
