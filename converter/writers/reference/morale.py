"""The reference sheet's sections on the turn, morale and command."""

from converter.engine.morale import Shock, shocks_for
from converter.engine.orders import WHILE_SUPPRESSED
from converter.rules.game import GameRules, Threats
from converter.stargrunt import Motivation, Quality
from converter.writers.reference.wording import Line, Section, Table, faces, steps

_SHOCKS = {
    Shock.ENEMY_SIGHTED: "seeing the enemy",
    Shock.ARMOUR_SIGHTED: "seeing armour or power armour",
    Shock.FIRED_ON: "being fired on",
    Shock.TERROR: "a terror attack",
}


def dice_and_turn(rules: GameRules) -> Section:
    lines = (
        Line("Dice", "d4, d6, d8, d10, d12: a step is one place. To beat a roll, roll higher."),
        Line(
            "Shifts", "Steps past the ends are lost. In an open shift they move the opposing die."
        ),
        Line(
            "Turn",
            "The side with fewer units chooses who starts. Sides take turns to activate a unit. A"
            " side with fewer left to activate may pass.",
        ),
        Line(
            "Activation",
            f"{rules.command.actions} actions: move, fire (each weapon once), go in position,"
            " reorganise, observe, communicate, transfer, rally, remove suppression.",
        ),
        Line("Combat move", f"Roll the move die, x{rules.command.combat_move}, in inches."),
    )
    return Section("The turn", lines)


def confidence(rules: GameRules) -> Section:
    table = rules.morale

    def row(event: str, threats: Threats, sign: str = "") -> tuple[str, ...]:
        return (event, *("-" if each == "none" else f"{sign}{each}" for each in threats))

    heavy = (
        "Any loss at half strength, or half lost at once"
        if table.half_strength_is_heavy
        else "More casualties than survivors"
    )
    rows = (
        row("First suppression", table.first_suppression),
        row("Casualties from fire", table.casualties),
        row(heavy, table.heavy_casualties),
        row("Leader is a casualty", table.leader_lost),
        row("Leaves wounded (no other test)", table.abandoning_test),
        row("Artillery or air (no other test)", table.bombarded_test),
        row("Under artillery or air attack", table.bombarded, "+"),
        row("Each untreated casualty", table.each_untreated, "+"),
        row("Has left wounded behind", table.abandoning, "+"),
    )
    merging = " A merged unit's full strength is its largest part's, or its size if more."
    lines = (
        Line(
            "Test",
            "Quality must beat leadership + threat. Fail: lose a level. At most half that number:"
            " lose two.",
        ),
        Line(
            "Levels",
            "Confident, steady, shaken, broken (seeks cover, fires only when fired on), routed"
            " (withdraws, never fires). Tired troops are steady at best, exhausted ones shaken.",
        ),
        Line(
            "Threat",
            "The highest that applies, plus every + row. A + row alone calls for no test."
            + merging * table.half_strength_is_heavy,
        ),
    )
    head = ("Motivation", *(each.capitalize() for each in Motivation))
    tested = tuple(each for each in rows if set(each[1:]) != {"-"})
    return Section("Confidence", lines, (Table(head, tested),))


def reactions(rules: GameRules) -> Section:
    table = rules.morale
    lines = (
        Line("Test", "Quality must beat leadership + threat, or the action is lost for this turn."),
        Line(
            "Threat",
            f"Go in position: {table.position_in_cover} in cover, {table.position_in_open} in the"
            f" open. Advance or leave cover while shaken: {table.shaken_advance}. Use a psychic"
            f" power: {table.psychic_threat}.",
        ),
    )
    return Section("Reaction tests", lines)


def suppression(rules: GameRules) -> Section:
    lines = (
        Line(
            "Markers",
            f"Up to {rules.morale.most_suppression}. With any, infantry can only"
            f" {', '.join(WHILE_SUPPRESSED)}, reorganise in cover, and defend against a charge."
            " Those in a vehicle or building act freely, but cannot show themselves.",
        ),
        Line("Removing one", "An action: quality must beat leadership."),
    )
    return Section("Suppression", lines)


def panic(rules: GameRules) -> Section:
    causes: dict[str, list[str]] = {}
    for shock, words in _SHOCKS.items():
        who = ", ".join(each for each in Quality if shock in shocks_for(each, rules.morale))
        if who:
            causes.setdefault(who, []).append(words)
    when = " ".join(f"{who.capitalize()}: {' or '.join(words)}." for who, words in causes.items())
    lines = (
        Line("Who", f"Test once a game, at the first cause. {when}" if when else "No one."),
        Line(
            "Test",
            f"A reaction test, threat {rules.morale.panic_threat}. A panicked unit can only spend"
            " a whole activation on the same test; a natural 1 then costs a level.",
        ),
    )
    return Section("Panic", lines)


def command(rules: GameRules) -> Section:
    table = rules.command
    sight = (
        f' Out of sight it needs a roll even within {table.radius}", and beyond that'
        f" -{table.out_of_sight} on the roll."
    )
    distant = f' ({steps(table.distant_rally)} down beyond {table.radius}")'
    lines = (
        Line(
            "Communicate",
            f"No roll within {table.radius}\". Beyond, the sender's quality must beat the worse"
            f" leadership: {steps(table.skipped_level)} down for each command level skipped, and"
            f" {steps(table.fighting_commander)} for a character who fought this turn.",
        ),
        Line(
            "Transfer",
            "An action and a communication give a subordinate a whole activation."
            + sight * table.transfer_needs_sight,
        ),
        Line(
            "Rally",
            f"An action and a communication{distant * bool(table.distant_rally)}. The unit's"
            " quality must then beat the sum of both leaderships, to regain a level.",
        ),
        Line(
            "Lost leader",
            f"A suppression marker. d6 for the next: {faces(table.worse_leader)} worse,"
            f" {faces(table.better_leader)} better.",
        ),
    )
    return Section("Command", lines)
