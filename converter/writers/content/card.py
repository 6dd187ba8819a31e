"""Gather all that one unit's card says, in the order in which a player needs it."""

from collections.abc import Iterator
from typing import NamedTuple

from converter.common.diagnostics import errors_in
from converter.common.names import counted
from converter.engine.morale import Confidence, is_lone
from converter.rules.game import GameRules
from converter.stargrunt import Fatigue, Force, Kind, Unit
from converter.writers.content import remarks
from converter.writers.content.casualties import casualties_table
from converter.writers.content.fire import volley_table
from converter.writers.content.melee import melee_table
from converter.writers.content.ranges import range_table
from converter.writers.content.stats import Stat, stats_of
from converter.writers.content.tables import Table, Wording, safe
from converter.writers.content.vehicles import armour_table, crew_table
from converter.writers.content.weapons import weapons_table

CONFIDENCE = tuple(str(level).title() for level in Confidence)
_LONGEST_TITLE = 90


class Tracks(NamedTuple):
    levels: tuple[str, ...]
    start: str
    suppression: int


class Card(NamedTuple):
    id: str
    title: str
    subtitle: str
    kind: str
    faulty: bool
    stats: tuple[Stat, ...]
    tables: tuple[Table, ...]
    casualties: Table
    tracks: Tracks | None


def versions_of(unit: Unit, force: Force, rules: GameRules, shortest: Wording) -> Iterator[Card]:
    """Yield the card in full, and then ever shorter."""
    return (card_of(unit, force, rules, wording) for wording in Wording if wording <= shortest)


def card_of(unit: Unit, force: Force, rules: GameRules, wording: Wording = Wording.FULL) -> Card:
    title = title_of(unit)
    heading = shortened(title, _LONGEST_TITLE)
    vehicle = unit.vehicle
    tables = (
        remarks.errors_table(unit),
        armour_table(unit, vehicle, rules) if vehicle else volley_table(unit, rules, wording),
        weapons_table(unit, wording),
        range_table(unit, rules, wording),
        *([crew_table(unit, vehicle, rules, wording)] if vehicle else []),
        melee_table(unit, wording),
        remarks.powers_table(unit),
        remarks.rules_table(unit, wording),
        remarks.notes_table(unit, force, [f"In full: {title}."] if heading != title else []),
    )
    return Card(
        id=safe(unit.id),
        title=heading,
        subtitle=_subtitle(unit, force),
        kind=unit.kind,
        faulty=bool(errors_in(unit.diagnostics)),
        stats=stats_of(unit),
        tables=tuple(table for table in tables if table.rows),
        casualties=casualties_table(unit),
        tracks=Tracks(
            () if is_lone(unit) else CONFIDENCE,
            CONFIDENCE[Confidence.best_for(unit.fatigue)],
            rules.morale.most_suppression,
        ),
    )


def title_of(unit: Unit) -> str:
    return safe(f"{unit.name} “{unit.callsign}”" if unit.callsign else unit.name)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def _subtitle(unit: Unit, force: Force) -> str:
    kind = counted(unit.figures, "figure") if unit.kind is Kind.SQUAD else unit.kind.title()
    if unit.vehicle and unit.vehicle.creature:
        kind = "Creature (mech)"
    elif unit.vehicle and unit.vehicle.open_topped:
        kind += ", open-topped"
    elif unit.leaders:
        kind += f", {unit.leaders}"
    parts = (
        unit.model,
        kind + (", psyker" if unit.powers else ""),
        unit.fatigue if unit.fatigue is not Fatigue.FRESH else None,
        unit.role,
        f"{unit.points} pts" if unit.points else None,
        "approximate" if unit.approximate else None,
        force.name,
    )
    return " · ".join(shortened(safe(part), 36) for part in parts if part)
