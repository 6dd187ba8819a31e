"""Writes the quick-reference sheet, for the rules that are on and the forces in play."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from converter.engine.accidents import Accident
from converter.engine.aircraft import CRASH_KILLS, CRASH_WOUNDS, is_aircraft
from converter.engine.crew import leaving_a_wreck
from converter.engine.morale import Shock, is_lone, shocks_for
from converter.engine.ranges import BANDS, Reach
from converter.engine.turn import WHILE_SUPPRESSED
from converter.engine.vehicle_fire import suspension_dice
from converter.engine.wounds import Treatment, treatment_table
from converter.rules.game import FireRules, GameRules, Threats
from converter.rules.ruleset import RuleSet
from converter.stargrunt import Die, Effect, Force, Mobility, Motivation, Quality, Unit
from converter.writers.chapters import Chapter
from converter.writers.content.remarks import rules_in_play
from converter.writers.content.tables import Table, head, joined, plain, prose, row, striped, strong


class Lookup(NamedTuple):
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Paragraph(NamedTuple):
    label: str
    """A player finds the line by this word or two, which is set in bold."""
    text: str


class Topic(NamedTuple):
    heading: str
    lines: tuple[Paragraph, ...]
    tables: tuple[Lookup, ...] = ()
    """They follow the lines."""
    numbered: bool = False
    """The lines are the steps of a procedure."""


def faces(rolls: Iterable[int]) -> str:
    """Write some rolls of a die as `1-3`, `6` or `1, 4`."""
    each = sorted(set(rolls))
    if len(each) > 1 and each[-1] - each[0] == len(each) - 1:
        return f"{each[0]}-{each[-1]}"
    return ", ".join(map(str, each)) or "never"


def steps(count: int) -> str:
    return "a step" if count == 1 else f"{count} steps"


def times(multiplier: int) -> str:
    return "doubled" if multiplier == 2 else f"x{multiplier}"


def summary(rules: GameRules, forces: Sequence[Force] | None = None) -> tuple[Topic, ...]:
    """List the sections in the order of play. With `forces`, leave out what none of them uses."""
    units = None if forces is None else [unit for force in forces for unit in _fielded(force)]
    return (
        dice_and_turn(rules),
        moving(rules, units),
        fire_at_infantry(rules),
        wounds(rules),
        fire_at_vehicles(rules),
        crews(rules),
        confidence(rules),
        reactions(rules),
        suppression(rules),
        panic(rules),
        command(rules),
        close_combat(rules),
        *(each.section(rules) for each in _extras() if units is None or each.is_needed(units)),
        *([accidents(rules)] if rules.accidents.enabled else []),
    )


def _fielded(force: Force) -> Iterable[Unit]:
    """A codex also prints the weapons that each unit may take."""
    if force.kind == "army":
        return force.units
    return (unit.but(weapons=unit.weapons + unit.options) for unit in force.units)


class Extra(NamedTuple):
    """This procedure is printed only for a force that uses it, or whose cards mention it."""

    section: Callable[[GameRules], Topic]
    words: str
    used_by: Callable[[Unit], bool]

    def is_needed(self, units: Sequence[Unit]) -> bool:
        lines = (rule.text or "" for rule in rules_in_play(units))
        mentioned = any(re.search(self.words, line, re.IGNORECASE) for line in lines)
        return mentioned or any(map(self.used_by, units))


def _extras() -> tuple[Extra, ...]:
    def has(*effects: Effect) -> Callable[[Unit], bool]:
        return lambda unit: any(
            effect in effects
            for effect in unit.effects.union(*(weapon.effects for weapon in unit.all_weapons))
        )

    return (
        Extra(lone_figures, "lone figure", is_lone),
        Extra(snipers, "sniper", has(Effect.SNIPER)),
        Extra(artillery, "artillery|indirect", has(Effect.BARRAGE)),
        Extra(aircraft, "aircraft|anti-air", is_aircraft),
        Extra(drop_troops, r"\bdrop|reserve|off the table", has(Effect.DROP_TROOPS)),
        Extra(hiding, "hidden|observ|darkness", has(Effect.INFILTRATE, Effect.SNIPER)),
        Extra(smoke, "smoke", has(Effect.BARRAGE)),
    )


_SHOCKS = {
    Shock.ENEMY_SIGHTED: "seeing the enemy",
    Shock.ARMOUR_SIGHTED: "seeing armour or power armour",
    Shock.FIRED_ON: "being fired on",
    Shock.TERROR: "a terror attack",
}


def dice_and_turn(rules: GameRules) -> Topic:
    lines = (
        Paragraph(
            "Dice", "d4, d6, d8, d10, d12: a step is one place. To beat a roll, roll higher."
        ),
        Paragraph("Direction", "Where something strays, a d12 gives the hour on a clock face."),
        Paragraph(
            "Shifts", "Steps past the ends are lost. In an open shift they move the opposing die."
        ),
        Paragraph(
            "Turn",
            "The side with fewer units chooses who starts. Sides take turns to activate a unit. A"
            " side with fewer left to activate may pass.",
        ),
        Paragraph(
            "Activation",
            f"{rules.command.actions} actions: move, fire (each weapon once), go in position,"
            " reorganise, observe, communicate, transfer, rally, remove suppression.",
        ),
        Paragraph(
            "Reorganise",
            "Gather a scattered squad, merge two, or treat the wounded.",
        ),
        Paragraph(
            "Psychic power",
            f"One action, and a reaction test at threat {rules.morale.psychic_threat}. A power"
            " with dice is that action's shot. Each is tried once in an activation.",
        ),
    )
    return Topic("The turn", lines)


_GROUNDS = (
    *("Open", "Scrub", "Rough", "Crops", "Slope", "Swamp", "Stream", "Water"),
    *("Light wood", "Dense wood"),
)


def moving(rules: GameRules, units: Sequence[Unit] | None) -> Topic:
    table = rules.terrain
    columns = {
        Mobility.WHEELED: ("Wheel", table.wheeled),
        Mobility.TRACKED: ("Track", table.tracked),
        Mobility.HOVER: ("Hover", table.hover),
        Mobility.GRAV: ("Grav", table.grav),
        Mobility.WALKER: ("Walker", table.walker),
    }
    shown = [("Foot", table.foot)]
    if units is None or any(figure.power_armour for unit in units for figure in unit.roster):
        shown.append(("Power", table.power_armour))
    used = columns if units is None else {unit.vehicle.mobility for unit in units if unit.vehicle}
    shown += [column for mobility, column in columns.items() if mobility in used]
    names, costs = zip(*shown, strict=True)
    rows = tuple(
        (ground, *(str(cost).upper() for cost in row))
        for ground, *row in zip(_GROUNDS, *costs, strict=True)
        if set(row) != {1}
    )
    lines = (
        Paragraph(
            "Move",
            "The card's inches, or a combat move: roll the move die,"
            f" x{rules.command.combat_move}, in inches.",
        ),
        Paragraph(
            "Terrain",
            "An inch costs 1, 2 or 3 of the move, and X is impassable: these are its four grades."
            " Roads and all other ground cost 1, as does a move over obstacles. Creatures are"
            " walkers." + " Power is power armour." * ("Power" in names),
        ),
    )
    return Topic("Moving", lines, (Lookup(("Cost", *names), rows),))


def confidence(rules: GameRules) -> Topic:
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
        Paragraph(
            "Test",
            "Quality must beat leadership + threat. Fail: lose a level. At most half that number:"
            " lose two.",
        ),
        Paragraph(
            "Levels",
            "Confident, steady, shaken, broken (seeks cover, fires only when fired on), routed"
            " (withdraws, never fires). Tired troops are steady at best, exhausted ones shaken.",
        ),
        Paragraph(
            "Threat",
            "The highest that applies, plus every + row. A + row alone calls for no test."
            + merging * table.half_strength_is_heavy,
        ),
    )
    head = ("Motivation", *(each.capitalize() for each in Motivation))
    tested = tuple(each for each in rows if set(each[1:]) != {"-"})
    return Topic("Confidence", lines, (Lookup(head, tested),))


def reactions(rules: GameRules) -> Topic:
    table = rules.morale
    lines = (
        Paragraph(
            "Test", "Quality must beat leadership + threat, or the action is lost for this turn."
        ),
        Paragraph(
            "Threat",
            f"Go in position: {table.position_in_cover} in cover, {table.position_in_open} in the"
            f" open. Advance or leave cover while shaken: {table.shaken_advance}.",
        ),
    )
    return Topic("Reaction tests", lines)


def suppression(rules: GameRules) -> Topic:
    lines = (
        Paragraph(
            "Markers",
            f"Up to {rules.morale.most_suppression}. With any, infantry can only"
            f" {', '.join(WHILE_SUPPRESSED)}, reorganise in cover, and defend against a charge."
            " Those in a vehicle or building act freely, but cannot show themselves.",
        ),
        Paragraph(
            "Creatures and mechs",
            "They take markers, and test for the first, but move, fire and charge as usual.",
        ),
        Paragraph("Removing one", "An action: quality must beat leadership."),
    )
    return Topic("Suppression", lines)


def panic(rules: GameRules) -> Topic:
    causes: dict[str, list[str]] = {}
    for shock, words in _SHOCKS.items():
        who = ", ".join(each for each in Quality if shock in shocks_for(each, rules.morale))
        if who:
            causes.setdefault(who, []).append(words)
    when = " ".join(f"{who.capitalize()}: {' or '.join(words)}." for who, words in causes.items())
    lines = (
        Paragraph("Who", f"Test once a game, at the first cause. {when}" if when else "No one."),
        Paragraph(
            "Test",
            f"A reaction test, threat {rules.morale.panic_threat}. A panicked unit can only spend"
            " a whole activation on the same test; a natural 1 then costs a level.",
        ),
    )
    return Topic("Panic", lines)


def command(rules: GameRules) -> Topic:
    table = rules.command
    sight = (
        f' Out of sight it needs a roll even within {table.radius}", and beyond that'
        f" -{table.out_of_sight} on the roll."
    )
    distant = f' ({steps(table.distant_rally)} down beyond {table.radius}")'
    lines = (
        Paragraph(
            "Communicate",
            f"No roll within {table.radius}\". Beyond, the sender's quality must beat the worse"
            f" leadership: {steps(table.skipped_level)} down for each command level skipped, and"
            f" {steps(table.fighting_commander)} for a character who fought this turn.",
        ),
        Paragraph(
            "Transfer",
            "An action and a communication give a subordinate a whole activation."
            + sight * table.transfer_needs_sight,
        ),
        Paragraph(
            "Rally",
            f"An action and a communication{distant * bool(table.distant_rally)}. The unit's"
            " quality must then beat the sum of both leaderships, to regain a level.",
        ),
        Paragraph(
            "Lost leader",
            f"A suppression marker. d6 for the next: {faces(table.worse_leader)} worse,"
            f" {faces(table.better_leader)} better.",
        ),
    )
    return Topic("Command", lines)


def fire_at_infantry(rules: GameRules) -> Topic:
    fire = rules.fire
    limit = "Past d12 there is no shot" if fire.past_d12 == "no-shot" else "It stops at d12"
    rounded = "rounded up to a die" if rules.firepower_rounding == "up" else "to the nearest die"
    divisor = "the range die" if fire.divide_hits_by == "range-die" else "the firer's quality die"
    cover = "Cover shifts armour too, as an open shift" if fire.cover_shifts_armour else ""
    if rules.firepower_dice > 1:
        rounded = f"a d12 for each 12 and the rest {rounded}, {rules.firepower_dice} dice at most"
    if fire.weapon_ranges:
        limit += ". A weapon alone stops at its range, and a volley at its longest small arm's"
    lines = (
        Paragraph(
            "Range die",
            f"From the table, then up: soft cover +{fire.soft_cover}, hard +{fire.hard_cover},"
            f" in position +{fire.in_position}, lone figure +{fire.lone_figure}. {limit}.",
        ),
        Paragraph(
            "Roll",
            f"Quality, firepower (the small arms' total, {rounded}) and a die for each support"
            " weapon, all against one range roll.",
        ),
        Paragraph(
            "Result", "One die higher: a suppression marker. Two or more: a marker, and hits."
        ),
        Paragraph(
            "Hits",
            f"Add all the firer's dice and divide by the size of {divisor}. Roll that die:"
            " the remainder or less is one more hit.",
        ),
        Paragraph(
            "Impact",
            "Each hit falls on a random figure: impact against armour. Higher wounds;"
            f" {'double or more' if fire.double_kills else 'more than double'} kills."
            " A volley uses its weakest small arm's impact and AP, or with none its weakest"
            f" weapon's; anyone may stay out. {cover}{'.' * bool(cover)}".rstrip(),
        ),
        *_saves(fire),
    )
    dice = tuple(str(band.die) for band in Reach(1).bands(rules))
    reaches = [(f"{each.capitalize()} {each.die}", each.die.value) for each in Quality]
    if fire.band != "quality":
        reaches = [("Any quality", fire.band)]
    rows = tuple(
        (name, *(f'{inches * number}"' for number in range(1, BANDS + 1)))
        for name, inches in (*reaches, ("Heavy weapon", fire.heavy_band))
    )
    return Topic("Fire at infantry", lines, (Lookup(("Up to", *dice), rows),), numbered=True)


def _saves(fire: FireRules) -> tuple[Paragraph, ...]:
    text = (
        "Multiply the armour roll as the card shows, unless the AP of the weapon whose impact is"
        " used is the save's number or less. Never in close combat."
    )
    piercing = Paragraph(
        "AP", "Against the AP on its card or better, a figure rolls the lower die there."
    )
    return (piercing,) * bool(fire.armour_piercing) + (Paragraph("Saves", text),) * fire.has_saves


def wounds(rules: GameRules) -> Topic:
    def table(power_armour: bool) -> str:
        results = [(0, Treatment.DEAD), *treatment_table(power_armour, rules.treatment)]
        bands = pairwise([*results, (Die.D6.value, Treatment.FIT)])
        return ", ".join(
            f"{faces(range(low + 1, high + 1))} {result}"
            for (low, _), (high, result) in bands
            if high > low
        )

    lines = (
        Paragraph(
            "Alone",
            "A support or heavy weapon fired as its own action rolls quality and its own die, and"
            " uses its own impact. A squad's identical ones add a die each; at a vehicle, each"
            " rolls for itself. Heavy weapons always fire alone.",
        ),
        Paragraph(
            "Rapid fire",
            f"Both actions on one shot: those weapons' dice go {steps(rules.fire.rapid_fire)} up.",
        ),
        Paragraph(
            "Wounds",
            "Two in one volley kill. On a figure with several boxes a wound fills one and a kill"
            " two; it falls at the last.",
        ),
        Paragraph(
            "Treatment", f"Reorganise, d6: {table(False)}. A medic adds {rules.treatment.medic}."
        ),
        Paragraph("Power armour", f"Rolls at once: {table(True)}."),
    )
    return Topic("Weapons and wounds", lines)


def fire_at_vehicles(rules: GameRules) -> Topic:
    table = rules.vehicles
    suspensions = ", ".join(f"{kind} {die}" for kind, die in suspension_dice(table).items())
    exposed = f"; open-topped: {steps(table.open_topped)} down" if table.open_topped else ""
    lines = (
        Paragraph(
            "To hit",
            "Quality and the weapon's die against the range die. A heavy weapon's band is"
            f" {rules.fire.heavy_band}\" x the lesser of its class and the target's size, unless"
            f" close only or melta. One higher: a hit. Two: impact {times(table.major_hit)}.",
        ),
        Paragraph(
            "Armour",
            f"{table.armour_die} x class (unarmoured: {table.unarmoured_die}{exposed})."
            " Impact higher disables; more than double destroys. A creature fills one box, or two."
            + " Cover is an open shift on armour too."
            * table.cover_shifts_armour,
        ),
        Paragraph(
            "AV", "A weapon cannot harm an AV above its own. A gun only glances an equal one."
        ),
        Paragraph(
            "Lucky hit",
            f"If it glances or does not penetrate, d6: {faces(table.systems_hit)} systems out;"
            f" {faces(table.suspension_hit)} suspension, immobilised if impact beats {suspensions}."
            " Grav and walkers are immune.",
        ),
        Paragraph(
            "Occupants",
            "In a wreck, each rolls armour to beat the weapon's class (twice that if destroyed). A"
            f" casualty dies on a d6 of {faces(table.casualty_dies)}.",
        ),
        Paragraph(
            "Small arms",
            "And light support weapons. One higher suppresses. Two add one impact roll, against"
            f" class {table.small_arms_class} at most. Higher: each occupant rolls armour,"
            f" {faces(table.small_arms_kill)} dead, {faces(table.small_arms_wound)} wounded. More"
            " than double also disables. A creature fills boxes as above.",
        ),
    )
    return Topic("Fire at vehicles", lines)


def crews(rules: GameRules) -> Topic:
    table = rules.vehicles
    reach = "one normal move of its centre" if table.load_by_move else f'{table.loading_reach}"'
    lines = (
        Paragraph(
            "Actions",
            f"The commander has {rules.command.actions}. A driver adds a move"
            f" ({table.most_moves} at most), each gunner a shot. Each weapon fires once.",
        ),
        Paragraph("Transport", f"Troops load and unload within {reach}."),
        Paragraph(
            "Bailing out",
            "An immobilised vehicle still fires, if its crew passes a confidence test at threat"
            f" {table.bail_out_threat}. Those in a wreck leave {leaving_a_wreck(table)}.",
        ),
        Paragraph(
            "Systems out",
            "It moves, but cannot fire or communicate. Once in an activation, an action repairs"
            f" them on a d6 of {faces(table.repair)}.",
        ),
    )
    return Topic("Crews", lines)


def close_combat(rules: GameRules) -> Topic:
    table = rules.close_combat
    confident, steady, shaken = table.charge_threat
    pinned = "Suppressed infantry " + (
        "first take a reaction test, threat their markers." if table.suppressed_fire else "cannot."
    )
    lines = (
        Paragraph(
            "Charge",
            f"Both actions, and a reaction test: threat {confident} confident, {steady} steady,"
            f" {shaken} shaken. Others cannot. A failure costs one action.",
        ),
        Paragraph(
            "Stand",
            f'The defender tests confidence, or falls back {table.least_retreat}" or its move.'
            " Threat is the odds against it, rounded"
            f" down, at least {table.least_threat}; {times(table.terror)} by terror. Power armour"
            f" counts {table.power_armour_weight}, a mech {table.mech_weight}."
            " A broken or routed unit falls back untested, and is then routed.",
        ),
        Paragraph(
            "Move",
            f"One combat move. If it is short, the defender fires for free. {pinned}",
        ),
        Paragraph(
            "Charge on",
            "That fire does not suppress. With casualties, pass a reaction test, threat their"
            " number, or go back suppressed. Then a second combat move; if short, go on next turn.",
        ),
        Paragraph(
            "Melee dice",
            "Between a card's rungs, add the figures' points and take the nearest die. Past 12,"
            " take a d12 for each 12, and the largest die within the rest.",
        ),
        Paragraph(
            "Strike",
            "Each side rolls quality, its melee dice and special weapons against the other's"
            f" quality die (first round: +{table.cover} in cover or position). Shaken, broken and"
            f" routed lose {'/'.join(map(str, table.steps_lost))} steps of quality.",
        ),
        Paragraph(
            "Result",
            f"One higher: +{table.pressed_threat} threat. Two or more: hits are the total over the"
            " opposing die's size, each damage against armour. Each special die that was higher"
            " gives one hit its damage.",
        ),
        Paragraph(
            "On vehicles",
            f"A vehicle opposes with {table.vehicle_guard} and its rear armour, a walker with"
            " quality and its front. Hits use the card's best strikes that reach the AV, one a"
            " figure. On a creature they use damage.",
        ),
        Paragraph(
            "Test",
            f"The side that lost more tests confidence first, +{table.casualty_threat} for each"
            " casualty so far, then the other. The first to fail falls back. The attacker breaks"
            f" off after {table.most_rounds} rounds.",
        ),
    )
    return Topic("Close combat", lines, numbered=True)


def lone_figures(_: GameRules) -> Topic:
    lines = (
        Paragraph(
            "Markers",
            "A figure on his own has no confidence level. In place of one level he takes a"
            " suppression marker, and in place of two a panic marker. That clears as suppression"
            " does, but a 1 removes him for good. In a squad he is one of its figures.",
        ),
    )
    return Topic("Lone figures", lines)


def snipers(rules: GameRules) -> Topic:
    lines = (
        Paragraph(
            "Shot",
            f"Bands are {times(rules.fire.long_bands)}. Each rifle rolls quality and its die"
            " against the range die. It always suppresses. One higher hits a random figure; both"
            " hit one of his choice. In a volley with other weapons it is just a support die.",
        ),
        Paragraph(
            "Hidden",
            'He has two dummies within 6", and fires unseen unless quality rolls 1. An action and'
            " a reaction test swap him with one (threat 0; a failure shows him) or hide him again"
            " in cover (threat 2).",
        ),
    )
    return Topic("Snipers", lines)


def artillery(rules: GameRules) -> Topic:
    table, fire = rules.artillery, rules.fire
    names = ("blast", "large", "massive", "apocalyptic")
    radii = ", ".join(f'{n} {r}"' for n, r in zip(names, table.radius, strict=True))
    lines = (
        Paragraph(
            "Indirect fire",
            f'A barrage weapon, beyond {table.least_range}", once a turn for both actions.'
            " Pick an aim point.",
        ),
        Paragraph(
            "In sight",
            f'Quality must beat leadership, or the shell strays {table.stray}".',
        ),
        Paragraph(
            "Out of sight",
            f"A leader who sees it calls, for an action: {table.call_die} must beat leadership +"
            f" {table.call_threat}. His quality must then beat twice his leadership, or it strays"
            f' {table.stray}" x that roll. A specialist beats plain leadership both times.',
        ),
        Paragraph(
            "Burst",
            f'One shell a gun, each {table.spread}" from the first. Radius: {radii}.',
        ),
        Paragraph(
            "Effect",
            "Any unit caught is suppressed. Each figure inside rolls armour against the card's"
            f" impact, with open shifts: soft cover +{fire.soft_cover}, hard +{fire.hard_cover}, in"
            f" position +{fire.in_position}. A vehicle takes a hit on its side armour"
            f" (open-topped: {rules.vehicles.unarmoured_die}).",
        ),
    )
    return Topic("Artillery", lines)


def aircraft(rules: GameRules) -> Topic:
    table, crew = rules.aircraft, rules.vehicles
    threats = crew.aircraft_threat
    threat = "/".join(map(str, threats)) if len(set(threats)) > 1 else threats[0]
    entry = f"a reaction test, threat {table.entry_threat}, or aborts"
    failure = "If it fails, it aborts."
    if crew.aircraft_lose_levels:
        entry = "the test for a lesser hit"
        failure = (
            "It loses levels as usual. Shaken: it loiters for a turn, then needs a reaction test"
            " to return. Broken: it aborts."
        )
    lines = (
        Paragraph(
            "Entering",
            f"If air defence ({table.air_defence}) beats ECM ({table.ecm}), the pilot takes"
            f" {entry}. Then that die downs him if it beats side armour.",
        ),
        Paragraph(
            "Flying",
            f'A move goes any distance, turning 90° at most: {table.least_move}" or more in each'
            " activation, unless it can hover. One that can lands with an action, and is then a"
            ' ground vehicle. Its fire strikes side armour. Its guns need a range of 12", or'
            ' 24" if it cannot hover, or 6" in a turret.',
        ),
        Paragraph(
            "Fire at it",
            f"Only anti-air weapons, and heavy weapons with no blast ({steps(table.not_anti_air)}"
            " down). To lock on, that die must beat ECM. The pilot may spend his activation to"
            " evade, if quality beats that die. Then as at a vehicle, with ECM as the range die"
            f" (hovering: {steps(table.hovering)} down).",
        ),
        Paragraph("Lesser hit", f"A confidence test, threat {threat}. {failure}"),
        Paragraph(
            "Disabled",
            'It falls d12x2" ahead. The pilot rolls quality:'
            f" {faces(table.crash_destroys)} destroyed; {faces(table.crash_hurts)} each aboard"
            f" rolls d6 ({faces(CRASH_KILLS)} dead, {faces(CRASH_WOUNDS)} wounded)."
            ' Destroyed: all die, and the wreck has impact d8 within 6".',
        ),
    )
    return Topic("Aircraft", lines)


def drop_troops(rules: GameRules) -> Topic:
    table = rules.drops

    def lost(figure: int, vehicle: int) -> str:
        words = ("always" if n >= max(Die) else faces(range(1, n + 1)) for n in (figure, vehicle))
        return "{} (vehicles {})".format(*words)

    lines = (
        Paragraph(
            "Reserves",
            "From turn 2, a unit off the table arrives as its activation, on a reaction test at"
            " threat 0.",
        ),
        Paragraph(
            "Drop",
            f"Pick a point. Pass a reaction test, threat {table.threat}, or it strays"
            f' {table.stray}"; off the table, the unit is lost. Each figure lands'
            f' {table.scatter}" from there, wounded on a 1. The unit must then reorganise.',
        ),
        Paragraph(
            "Terrain",
            f"Each is lost on a quality roll: bad going {lost(*table.lost_in_bad)}, buildings"
            f" {lost(*table.lost_in_urban)}. Water takes all, but power armour only on"
            f" {faces(range(1, table.power_armour_drowns + 1))}.",
        ),
        Paragraph(
            "From a hover",
            "One action a squad. Each rolls quality, and is wounded on 1 (bad going: 1-2).",
        ),
    )
    return Topic("Reserves and drop troops", lines)


def hiding(rules: GameRules) -> Topic:
    table, fire = rules.hiding, rules.fire
    lines = (
        Paragraph(
            "Hidden",
            "The unit is a face-down marker, among d6 dummies for every 3 or 4 units. It is shown"
            " when it activates, or is seen in the open. Fire can only confirm and suppress it, on"
            " two dice higher.",
        ),
        Paragraph(
            "Observe",
            f"An action: quality and sensors ({table.sensors}; eyes alone d4) against d4, +1 for"
            f' each full {table.band}", soft cover +{fire.soft_cover}, hard +{fire.hard_cover}, in'
            f" position +{fire.in_position}. One higher confirms a unit; two place it.",
        ),
        Paragraph("Darkness", "If the scenario has it, that die and the range die are a step up."),
    )
    return Topic("Hiding", lines)


def smoke(_: GameRules) -> Topic:
    lines = (
        Paragraph(
            "Clouds",
            'Each is 2" across, and blocks sight and fire until the turn ends. For an action, a'
            ' unit lays three abreast, 6" ahead. A shell may lay one for each inch of its radius.',
        ),
    )
    return Topic("Smoke", lines)


def accidents(rules: GameRules) -> Topic:
    table = rules.accidents

    def row(name: str, lowest: tuple[int, ...]) -> tuple[str, ...]:
        spans = (faces(range(low, high)) for low, high in pairwise((1, *lowest)))
        return (name, *spans, f"{lowest[-1]}+")

    lines = (
        Paragraph(
            "When",
            f'Fire at a target within 3" of a hazard: roll d10, +{table.deliberate} if aimed at the'
            " structure, +1 for each x2 of heavy impact.",
        ),
        Paragraph(
            "Leak",
            f'Impact {table.leak_impact}, {table.leak_drift}" downwind, for this turn. A sealed'
            " vehicle rolls for a lucky hit.",
        ),
        Paragraph(
            "Fire",
            f'Impact {table.fire_impact} within {table.fire_radius}", not on armoured vehicles.'
            f" Each turn d10: {faces(table.fire_goes_out)} out, {faces(table.fire_explodes)}"
            f' explodes. Unless out, d6: {faces(table.fire_spreads)} starts another d6" away.',
        ),
        Paragraph(
            "Explosion",
            f'Impact {table.explosion_impact} within {table.explosion_radius}", and it suppresses.'
            " Cover shifts armour. A vehicle takes a hit on its side armour.",
        ),
    )
    head = ("Success", "None", *(each.name.capitalize() for each in list(Accident)[1:]))
    rows = (row("Minor", table.minor), row("Major", table.major))
    return Topic("Industrial accidents", lines, (Lookup(head, rows),))


def reference_sheet(rules: RuleSet, forces: Sequence[Force] | None = None) -> Chapter:
    """Make the sheet for these forces or, with none, a sheet that has every procedure."""
    tables = tuple(table for each in summary(rules.game, forces) for table in _tables(each))
    remark = f"With these rule sets: {', '.join(rules.names)}" if rules.names else ""
    return Chapter(
        "Stargrunt II quick reference",
        tables,
        remark or "The rulebook, as amended by the 40K conversion",
        columns=2,
        most_pages=2,
    )


def _tables(section: Topic) -> Iterator[Table]:
    lines = (
        joined([strong(f"{number}. " * section.numbered + f"{line.label}:"), plain(line.text)])
        for number, line in enumerate(section.lines, 1)
    )
    yield prose("reference", section.heading, lines)
    for table in section.tables:
        rows = striped(row(*map(plain, cells)) for cells in table.rows)
        yield Table("reference", head(*table.head), rows, _widths(table))


def _widths(table: Lookup) -> tuple[float, ...]:
    """Each column gets a share by its longest cell."""
    lengths = [3 + max(map(len, column)) for column in zip(table.head, *table.rows, strict=True)]
    return tuple(round(100 * length / sum(lengths), 1) for length in lengths)
