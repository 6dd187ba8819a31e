"""A game opens with its mission, and with a briefing for each side."""

from collections.abc import Iterator

from converter.analysis.balance.arrival import FIRST_DROP, reserves
from converter.analysis.balance.fair_game import FairGame
from converter.analysis.balance.handicaps import usual_state
from converter.analysis.balance.objectives import CROSSING, HOPELESS, WHOLE_UNIT
from converter.analysis.balance.pieces import is_armed
from converter.analysis.balance.terrain import NATURES, Feature, lay_out
from converter.common.names import capitalised, counted
from converter.engine.ranges import Cover
from converter.rules.missions import HOLDING_RANGE, WRECKING_RANGE, Goal, Scenery
from converter.stargrunt import Effect, Fatigue, Unit
from converter.writers.chapters import Chapter, Illustration
from converter.writers.content.card import title_of
from converter.writers.content.tables import (
    Cell,
    Table,
    boxes,
    head,
    joined,
    plain,
    prose,
    row,
    strong,
)

_STARTS_AT = {Fatigue.FRESH: "confident", Fatigue.TIRED: "steady", Fatigue.EXHAUSTED: "shaken"}


def mission_page(game: FairGame, picture: Illustration) -> Chapter:
    mission, forces = game.mission, game.conversion.forces
    sides = [
        _line(f"{force.name} ({game.orders(side).name})", goal_in_words(game, side))
        for side, force in enumerate(forces)
    ]
    fairness = [
        *map(plain, game.said_changes or ["Both lists are played as they stand."]),
        plain(f"{game.verdict} They were played on this map, by simple habits; it is no playtest."),
    ]
    tables = (
        prose("reference", "", [plain(mission.story)] if mission.story else []),
        prose("reference", "Who wins", [*sides, *_ending(game)]),
        prose("reference", "The table", _terrain(game, lay_out(mission, game.seed))),
        prose("reference", "How it was evened", fairness),
    )
    remark = f"{counted(mission.turns, 'turn')} · map {game.seed}"
    filled = tuple(table for table in tables if table.rows)
    return Chapter(mission.name, filled, remark, columns=2, smallest=8, picture=picture)


def _line(label: str, text: str) -> Cell:
    return joined([strong(f"{label}:"), plain(text)])


def goal_in_words(game: FairGame, side: int) -> str:
    orders, last = game.orders(side), f"turn {game.mission.turns}"
    count = len(game.mission.objectives)
    some = "the objective" if count == 1 else f"{orders.needs} of the {count} objectives"
    enough = -(-_strength(game, side) // CROSSING)
    return {
        Goal.HOLD: f"Hold more objectives than the other side when {last} ends.",
        Goal.SEIZE: f"Hold {some} at the end of any turn, up to {last}.",
        Goal.WRECK: f"Wreck {some} by the end of {last}.",
        Goal.CROSS: f"Move units with a strength of {enough} or more off the"
        f" {orders.edge.opposite} edge by the end of {last}.",
        Goal.DENY: f"Stop the other side from winning until {last} has ended.",
    }[orders.goal]


def _ending(game: FairGame) -> Iterator[Cell]:
    goals = {orders.goal for orders in game.mission.sides}
    if goals & {Goal.HOLD, Goal.SEIZE}:
        yield _line(
            "Holding",
            f'An unbroken squad, character or mech holds an objective from within {HOLDING_RANGE}",'
            " unless an unbroken, armed enemy is as near as that. A vehicle can only dispute one."
            " Aircraft and passengers do neither.",
        )
    if Goal.WRECK in goals:
        yield _line(
            "Wrecking",
            f"It takes the whole activation of an unsuppressed squad, character or mech within"
            f' {WRECKING_RANGE}", with no unbroken, armed enemy within {HOLDING_RANGE}" of it.',
        )
    yield _line(
        "Giving up",
        "A side also loses if a turn ends with its strength down to a third of what it began with,"
        " and to a third of the enemy's.",
    )
    yield _line(
        "Strength",
        f"Count {WHOLE_UNIT} for each armed, unbroken unit, reserves too, but only"
        f" {WHOLE_UNIT // 2} for a squad that has lost more than half of its figures.",
    )
    if Goal.HOLD in goals:
        yield _line(
            "A tie", "The side with the greater share of its strength left counts as ahead."
        )


def _terrain(game: FairGame, features: tuple[Feature, ...]) -> Iterator[Cell]:
    width, depth = game.mission.table
    yield plain(f'It is {width}" by {depth}". Use the nearest pieces that you own.')
    for scenery, (cover, blocks_sight, radius) in NATURES.items():
        if count := sum(each.scenery is scenery for each in features):
            facts = [
                f'{2 * radius}" across',
                "no cover" if cover is Cover.OPEN else f"{cover} cover",
                "blocks sight past it" if blocks_sight else "",
                "hazardous" * (scenery is Scenery.TANKS and _has_accidents(game)),
            ]
            yield _line(f"{scenery.title()} ×{count}", ", ".join(filter(None, facts)) + ".")
    for number, each in enumerate(game.mission.objectives, 1):
        place = f'{each.at[0]:g}" from the west edge, {each.at[1]:g}" from the south'
        yield _line(f"Objective {number}", f"{capitalised(each.name)}, {place}.")


def _has_accidents(game: FairGame) -> bool:
    return game.conversion.rules.game.accidents.enabled


def briefing(game: FairGame, side: int) -> Chapter:
    force, orders = game.conversion.forces[side], game.orders(side)
    motivation, fatigue = usual_state(force)
    strength = _strength(game, side)
    changes = ", and ".join(game.changes[side])
    lines = [
        _line("To win", goal_in_words(game, side)),
        _line("The enemy's orders", goal_in_words(game, 1 - side)),
        *_setting_up(game, side),
        _line(
            "Morale",
            f"Motivation is {motivation}. Your troops are {fatigue}, and start"
            f" {_STARTS_AT[fatigue]}. A card that says otherwise is right.",
        ),
        _line(
            "Giving up",
            f"Your strength is {strength}. You lose if a turn ends with it at"
            f" {strength // HOPELESS} or less, and the enemy's at three times yours or more.",
        ),
        *([_line("To even the game", f"Your force {changes}.")] if changes else []),
        joined([strong("Turns:"), boxes(game.mission.turns)]),
    ]
    tables = (
        prose("reference", "", [plain(orders.briefing)] if orders.briefing else []),
        prose("reference", "Orders", lines),
        _muster(game, side),
    )
    title = f"Briefing: {force.name}"
    return Chapter(
        title, tuple(t for t in tables if t.rows), f"{game.mission.name} · {orders.name}"
    )


def _setting_up(game: FairGame, side: int) -> Iterator[Cell]:
    orders, force = game.orders(side), game.conversion.forces[side]
    when = "after the enemy" if side == game.attacker else "first"
    words = [f"Set up {when}, in your zone on the map. Your own edge is the {orders.edge}."]
    words += ["Troops on foot start in position."] * orders.dug_in
    words += ["Each unit on foot starts with a suppression marker."] * orders.surprised
    yield _line("Setting up", " ".join(words))
    if reserves(force, orders):
        yield _line(
            "Reserves",
            f"From turn {orders.reserve_turn}, each takes a reaction test at threat 0 as its"
            " activation. If it passes, it comes on with one move from your edge. Passengers may"
            " take the test for their transport.",
        )
    if any(Effect.DROP_TROOPS in unit.effects for unit in force.units):
        drops = (
            f"They may wait, and drop from turn {FIRST_DROP}, but half of your units must set up."
        )
        yield _line("Drop troops", drops if orders.allows_drops else "They set up like any others.")


def _muster(game: FairGame, side: int) -> Table:
    force, orders = game.conversion.forces[side], game.orders(side)
    late = {force.units[index].id for index in reserves(force, orders)}

    def start(unit: Unit) -> str:
        if unit.rides_in:
            return f"In {unit.rides_in}"
        return f"Reserve, turn {orders.reserve_turn}" if unit.id in late else "On the table"

    rows = [
        row(
            joined([strong(unit.id), plain(title_of(unit))]),
            plain(start(unit)),
            *(plain(str(each)) for each in (unit.figures, unit.value)),
        )
        for unit in sorted(force.units, key=lambda each: (len(each.id), each.id))
    ]
    totals = (sum(unit.figures for unit in force.units), force.value)
    rows.append(row(strong("Total"), (), *(strong(f"{each:,}") for each in totals), kind="total"))
    titles = head("Take from the shelf", "Starts", "Models", "Value")
    return Table("order", titles, tuple(rows), (56, 24, 10, 10), left=(0, 1))


def _strength(game: FairGame, side: int) -> int:
    rules = game.conversion.rules.game
    return WHOLE_UNIT * sum(is_armed(unit, rules) for unit in game.conversion.forces[side].units)
