"""Each die of every bundled unit opens the working that made it, and can be overridden alone."""

from functools import cache
from itertools import product

import pytest

import converter
from converter.api.overriding import Subject
from converter.engine.close_combat import fighter
from converter.engine.exact import exact
from converter.engine.fire import hits_through
from converter.engine.morale import Check
from converter.engine.salvos import salvos
from converter.engine.turn import combat_move
from converter.engine.vehicle_fire import Facing, armour_roll, strike_hull
from converter.engine.wounds import Hit, strike_figure
from converter.readers.bundled import bundled_armies, bundled_codexes
from converter.rules.ruleset import RuleSet
from converter.stargrunt import NO_AP, NO_SAVE, Die, Impact
from converter.web.screens.working import value_on
from converter.writers.content.card import card_of
from converter.writers.content.tables import Style

RULES = RuleSet().game
THIN_ARMOUR = Impact(Die.D6)
NUMBERS = {"firepower": ("1", "12"), "armour_class": ("0", "5")}
"""A die may follow from one of these, whose working shows the number and not the die."""
VOLLEY = {"firepower", "firepower_die", "far_firepower_die", "impact", "far_impact"}
FOLLOWERS = {
    "quality": {"melee_quality"},
    "armour": {"armour", "pierced_armour"},
    "impact": {"impact_vs_armour", "damage"},
    "damage": {"impact_vs_armour"},
    "firepower_die": {"further_dice", "blast_dice"},
    "firepower": {"firepower_die"},
}
"""These other values of the same owner are worked out from the key's."""


def dice_on(card, force):
    """Give the dice that a card draws, by the key and the owner that each carries."""
    face = card_of(card, force, RULES)
    cells = [
        cell
        for table in (*face.tables, face.casualties)
        for row in table.rows
        for cell in row.cells
    ]
    dice = {}
    for run in (run for cell in (*(each.value for each in face.stats), *cells) for run in cell):
        if run.style in (Style.DIE, Style.SMALL_DIE):
            assert run.source, (card.name, run.text)
            subject = Subject(run.source.key, run.source.weapon or run.source.figure)
            dice.setdefault(subject, []).append(run.text)
    return dice


@cache
def blows(quality, dice, specials):
    """Give the chance of two successes in close combat."""
    return exact(lambda chance: chance.pool((quality, *dice), Die.D8, specials).higher > 1).mean(
        bool
    )


def through(hit, armour=Die.D6, save=NO_SAVE):
    return exact(strike_figure, hit, armour, save).mean(bool)


def wrecks(impact, armour=THIN_ARMOUR):
    return exact(strike_hull, impact, armour).mean(lambda damage: damage.boxes)


def odds_of(card):
    """Work out its odds of shooting, being shot, fighting and moving."""
    for size, close in product((None, 3), (True, False)):
        for salvo in salvos(card, RULES, close=close, target_size=size):
            yield hits_through(salvo.at_infantry(Die.D8, RULES), Die.D6, NO_SAVE)
            yield wrecks(salvo.impact_vs_armour)
    for figure, ap in product((card, *card.roster), (1, NO_AP)):
        yield figure.armour and through(Hit(Die.D8, ap=ap), figure.armour, figure.save)
    for facing in Facing if card.vehicle else ():
        yield wrecks(
            Impact(Die.D12), armour_roll(facing.armour_class(card.vehicle), RULES.vehicles)
        )
    side = fighter(card, (), RULES)
    yield blows(side.quality, side.dice, tuple((die, 0) for die, _ in side.specials))
    yield from map(through, (side.hit, *side.special_hits))
    yield from (wrecks(each.impact) for each in side.strikes)
    yield Check("Nerve", card.quality.die, card.leadership).likelihood
    for die in filter(None, (card.move_die, card.encumbered_move_die)):
        yield exact(combat_move, die, RULES).mean(int)


def converted(force, unit):
    alone = force.but(units=(unit,), armoury=(), kind="codex")
    return converter.convert(converter.Reading(forces=(alone,))).forces[0]


def may_follow(other, subject):
    """A squad picks its best volley afresh, so any die of the volley may change with any other."""
    # A weapon's name stands for its other modes too, and a unit's armour for its figures'.
    is_mode = other.target.startswith(f"{subject.target} (")
    is_own = other.target == subject.target or is_mode or subject.key == "armour"
    if is_own and other.key in {subject.key, *FOLLOWERS.get(subject.key, ())}:
        return True
    return (
        subject.key in VOLLEY | {"quality"}
        and other.key in VOLLEY
        and "" in (other.target, subject.target)
    )


def faults_of(force, unit):
    force_of_cards = converted(force, unit)
    for place, card in enumerate(force_of_cards.units):
        before, odds = dice_on(card, force_of_cards), [*odds_of(card)]
        for subject, dice in before.items():
            # The first die is for full strength. Any others of the key may be rungs of a ladder.
            value = value_on(card, subject, dice[0])
            if not (value and value.working and value.can_be_set):
                yield card.name, subject, "has no working to set"
                continue
            if not (value.has(dice[0]) or subject.key in NUMBERS):
                yield card.name, subject, f"shows {dice[0]}, and opens {value.value}"
            wanted = "d12" if dice[0] != "d12" else "d10"
            if subject.key in NUMBERS:
                wanted = NUMBERS[subject.key][dice[0] in ("d4", "d6")]
            override = Subject(value.setting, subject.target).override(wanted)
            changed = converted(force, unit.but(overrides=(*unit.overrides, override), options=()))
            after = dice_on(changed.units[place], changed)
            now = after.get(subject) or after.get(subject._replace(key=value.setting)) or []
            if now[:1] != [wanted] and not (subject.key in NUMBERS and now != dice):
                yield card.name, subject, f"was set to {wanted}, and shows {now}"
            if [*odds_of(changed.units[place])] == odds:
                yield card.name, subject, "does not change the odds"
            for other in before.keys() & after.keys() - {subject}:
                if set(before[other]) != set(after[other]) and not may_follow(other, subject):
                    yield card.name, subject, f"changes {other}"


@pytest.mark.parametrize("name", [*bundled_codexes(), *bundled_armies()])
def test_each_die_has_its_own_working_and_override(name):
    force = converter.read(name).forces[0]
    units = [each.but(options=(), spare_profiles=()) for each in force.units]
    assert [fault for unit in units for fault in faults_of(force, unit)] == []
