"""Gathers everything that one unit's card says, in the order in which a player needs it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from converter.common.diagnostics import errors_in
from converter.common.names import counted
from converter.engine.aircraft import is_aircraft
from converter.engine.morale import Confidence, Nerve
from converter.rules.game import GameRules
from converter.stargrunt import Die, Effect, Fatigue, Force, Kind, Mobility, Rule, Unit
from converter.writers.content import ranges, remarks
from converter.writers.content.armour import armour_table, casualties_table
from converter.writers.content.confidence import confidence_table
from converter.writers.content.melee import melee_table
from converter.writers.content.remarks import Wording
from converter.writers.content.shooting import Arsenal, shooting_tables
from converter.writers.content.tables import (
    NO_BREAK,
    Cell,
    Row,
    Table,
    die,
    joined,
    prose,
    safe,
    source,
    strong,
)

CONFIDENCE = tuple(str(level).title() for level in Confidence)
_LONGEST_TITLE = 90


class Stat(NamedTuple):
    """A stat is one of the values in the row below a card's heading."""

    label: str
    value: Cell
    caption: str = ""
    """It stands in for the label where there is no room for both."""


class Tracks(NamedTuple):
    """The foot of a card keeps track of confidence and markers."""

    levels: tuple[str, ...]
    """A unit whose confidence never changes has none."""
    start: str
    suppression: int
    panic: bool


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
    photo: str | None = None
    """This and the badge are `data:` URLs."""
    badge: str | None = None


def card_of(unit: Unit, force: Force, rules: GameRules) -> Card:
    """Make the card in full, as if it had all the room that it wanted."""
    return next(versions_of(unit, force, rules))


def versions_of(
    unit: Unit,
    force: Force,
    rules: GameRules,
    *,
    glossary: bool = False,
    said_once: Collection[Rule] = (),
    two_sided: bool = False,
) -> Iterator[Card]:
    """Yield the card in full, and then ever shorter.

    A card may leave out its rules' text only if a `glossary` comes with it.
    """
    full_title = title_of(unit)
    heading = shortened(full_title, _LONGEST_TITLE)
    arsenal = Arsenal.of(unit, rules)
    shooting = (remarks.errors_table(unit), *shooting_tables(unit, arsenal, rules))
    odds, charges = ranges.odds_rows(unit, arsenal, rules), ranges.must_charge(unit, arsenal, rules)
    armour, crew = armour_table(unit, rules), remarks.crew_table(unit, rules)
    notes = remarks.notes_table(unit, force, [f"In full: {full_title}."] * (heading != full_title))
    card = Card(
        id=safe(unit.id),
        title=heading,
        subtitle=_subtitle(unit, force),
        kind=unit.kind,
        faulty=bool(errors_in(unit.diagnostics)),
        stats=_stats(unit, rules),
        tables=(),
        casualties=casualties_table(unit),
        photo=unit.photo,
        badge=force.badge,
        tracks=tracks_of(unit, rules),
    )

    def version(wording: Wording, with_odds: bool = True, with_aids: bool = False) -> Card:
        words = [remarks.rules_table(unit, arsenal.weapons, wording, said_once), notes]
        if not with_odds and all(each.rows for each in words):
            words = [prose("rules", "", [joined(e.cells[0] for t in words for e in t.rows)])]
        melee = melee_table(unit, rules, brief=wording is not Wording.FULL)
        chances = odds if with_odds else ranges.OddsRows()
        hint = (ranges.cover_hint(rules),) * (with_aids and bool(odds.rows))
        reach = [ranges.charge_table(unit, rules)] if charges and wording is Wording.FULL else []
        if two_sided:
            # Close combat is part of an ordinary turn for a unit that has to charge.
            close = melee._replace(overleaf=not charges)
            tables = [*shooting, ranges.range_table(unit, arsenal, rules), armour, crew, close]
            back = [_with_rows(ranges.odds_table(chances), hint), *reach, *words]
            if with_aids:
                # The back has room for sums that a standard card leaves to the player.
                tests = confidence_table(unit, rules)
                back.append(tests if tests.rows or charges else ranges.charge_table(unit, rules))
            tables += [each._replace(overleaf=True) for each in back]
        else:
            bands = _with_rows(ranges.range_table(unit, arsenal, rules, chances), hint)
            tables = [*shooting, bands, armour, crew, melee, *reach, *words]
        return card._replace(tables=tuple(table for table in tables if table.rows))

    wordings = [each for each in Wording if glossary or each < Wording.OWN]
    yield version(Wording.FULL, with_aids=True)
    yield from map(version, wordings)
    yield version(wordings[-1], with_odds=False)


def _with_rows(table: Table, more: tuple[Row, ...]) -> Table:
    return table._replace(rows=table.rows + more)


def title_of(unit: Unit) -> str:
    return safe(f"{unit.name} “{unit.callsign}”" if unit.callsign else unit.name)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def move_of(unit: Unit, rules: GameRules) -> Cell:
    """Give the inches of a move, and then the die of a combat move."""
    if unit.vehicle and is_aircraft(unit) and "move" not in unit.overridden:
        distance = "any" if unit.vehicle.hovers else f'{rules.aircraft.least_move}"+'
        return strong(distance, source(unit, "move"))
    return _move(unit, "move", unit.move, unit.move_die)


def confidence_levels(unit: Unit) -> tuple[str, ...]:
    """Name the levels that the unit can be at. One that is fearless or alone has none."""
    nerve = Nerve.of(unit)
    return () if nerve.lone or nerve.fearless else CONFIDENCE[Confidence.best_for(unit.fatigue) :]


def _move(unit: Unit, key: str, inches: int, roll: Die | None) -> Cell:
    if not inches:
        return strong("–", source(unit, key))
    distance = strong(f'{inches}"', source(unit, key))
    return distance + strong(NO_BREAK) + die(roll, source(unit, f"{key}_die")) if roll else distance


def _stats(unit: Unit, rules: GameRules) -> tuple[Stat, ...]:
    motivation = "Fearless" if Effect.FEARLESS in unit.effects else unit.motivation.title()
    stats = [
        Stat("Quality", die(unit.quality.die, source(unit, "quality")), unit.quality.title()),
        Stat("Leadership", strong(str(unit.leadership), source(unit, "leadership"))),
        Stat("Motivation", strong(motivation, source(unit, "motivation"))),
        Stat("Move", move_of(unit, rules), _mobility(unit)),
    ]
    if unit.encumbered and unit.encumbered_move != unit.move:
        slowed = _move(unit, "encumbered_move", unit.encumbered_move, unit.encumbered_move_die)
        stats.append(Stat("Move laden", slowed))
    return tuple(stats)


def _mobility(unit: Unit) -> str:
    if unit.vehicle is None:
        return ""
    if is_aircraft(unit):
        return "Can hover" if unit.vehicle.hovers else "Flies"
    mobility = unit.vehicle.mobility
    return "Immobile" if mobility is Mobility.NONE else mobility.title()


def tracks_of(unit: Unit, rules: GameRules) -> Tracks:
    levels, nerve = confidence_levels(unit), Nerve.of(unit)
    panic = nerve.lone and not nerve.fearless
    return Tracks(levels, levels[0] if levels else "", rules.morale.most_suppression, panic)


def _subtitle(unit: Unit, force: Force) -> str:
    kind = counted(unit.figures, "figure") if unit.kind is Kind.SQUAD else unit.kind.title()
    if unit.vehicle and unit.vehicle.creature:
        kind = "Creature (mech)"
    elif unit.leaders:
        kind = unit.leaders.title()
    parts = (
        unit.model,
        kind + (", psyker" if unit.powers else ""),
        unit.fatigue if unit.fatigue is not Fatigue.FRESH else None,
        unit.role if force.kind == "codex" else None,
        f"value {unit.value}",
        "approximate" if unit.approximate else None,
        force.name,
    )
    return " · ".join(shortened(safe(part), 36) for part in parts if part)
