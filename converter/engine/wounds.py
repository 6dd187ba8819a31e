"""Hits fall on figures and wound or kill them, and the wounded are treated."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from converter.engine.chance import Chance
from converter.engine.opposed import open_shift, penetrate
from converter.rules.game import TreatmentRules
from converter.stargrunt import NO_AP, NO_SAVE, Die, Effect, Figure, Impact, SaveBonus


class Figures(NamedTuple):
    """These figures take hits alike."""

    armour: Die
    by_boxes: tuple[int, ...]
    """So many have 0, 1, 2... boxes filled. The last but one are wounded, and the last dead."""
    name: str = "figure"
    save: SaveBonus = NO_SAVE

    @classmethod
    def fresh(
        cls,
        armour: Die,
        count: int,
        wounds: int = 1,
        name: str = "figure",
        save: SaveBonus = NO_SAVE,
    ) -> "Figures":
        return cls(armour, (count,) + (0,) * (wounds + 1), name, save)


Squad = tuple[Figures, ...]


class Losses(NamedTuple):
    wounded: int = 0
    killed: int = 0
    boxes: int = 0
    """This counts the wound boxes filled, on figures that still stand too."""

    @property
    def casualties(self) -> int:
        return self.wounded + self.killed


class Hit(NamedTuple):
    impact: Die
    cover: int = 0
    """The armour die takes this many steps of open shift."""
    double_kills: bool = False
    ap: int = NO_AP
    gunfire: bool = True
    """A save multiplies the armour roll against gunfire only."""


class Treatment(StrEnum):
    DEAD = "dead"
    STABLE = "stable"
    SUIT_WRECKED = "suit wrecked"
    FIT = "fit"


def squad_of(roster: Iterable[Figure]) -> Squad:
    """Make a unit's figures, unhurt, with a group for each line of its roster."""
    return tuple(
        Figures.fresh(each.armour, each.count, each.wounds, each.name, each.save) for each in roster
    )


def merged(squad: Squad) -> Squad:
    """Put the same squad in the fewest groups, without names. Exact odds are quicker on it."""
    counts: dict[tuple[Die, int, SaveBonus], Counter[int]] = {}
    for group in squad:
        alike = counts.setdefault((group.armour, len(group.by_boxes), group.save), Counter())
        alike.update(dict(enumerate(group.by_boxes)))
    return tuple(
        Figures(armour, tuple(alike[boxes] for boxes in range(length)), save=save)
        for (armour, length, save), alike in sorted(counts.items())
    )


def head_counts(squad: Squad) -> tuple[int, ...]:
    return tuple([sum(group.by_boxes) for group in squad])


def standing(squad: Squad) -> int:
    return sum(sum(group.by_boxes[:-2]) for group in squad)


def losses(squad: Squad) -> Losses:
    wounded = killed = boxes = 0
    for group in squad:
        wounds = len(group.by_boxes) - 2
        wounded += group.by_boxes[-2]
        killed += group.by_boxes[-1]
        boxes += sum(min(filled, wounds) * count for filled, count in enumerate(group.by_boxes))
    return Losses(wounded, killed, boxes)


def survivors(squad: Squad) -> Squad:
    """Keep those who still stand, with the boxes that they have filled."""
    return tuple(
        Figures(armour, (*by_boxes[:-2], 0, 0), name, save)
        for armour, by_boxes, name, save in squad
    )


def take_hit(chance: Chance, squad: Squad, hit: Hit) -> Squad:
    """Let a hit fall on any figure, even one that is already down."""
    index = chance.pick(head_counts(squad)) if len(squad) > 1 else 0
    _, by_boxes, name, _ = squad[index]
    boxes = chance.pick(by_boxes)
    if boxes == len(by_boxes) - 1:
        chance.say("A hit on {}, already dead, is wasted.", name)
        return squad
    chance.say("A hit on {}{}.", name, ", already hurt" if boxes else "")
    return injure(chance, squad, index, boxes, hit)


def injure(chance: Chance, squad: Squad, index: int, boxes: int, hit: Hit) -> Squad:
    """Hit a figure of one group that has `boxes` filled. Past its last box, it is dead."""
    armour, by_boxes, _, save = squad[index]
    dead = len(by_boxes) - 1
    after = min(dead, boxes + chance.step(strike_figure, hit, armour, save))
    if after == boxes:
        return squad
    if after < dead - 1:
        chance.say("  {} of its {} wound boxes filled.", after, dead - 1)
    else:
        chance.say("  Killed." if after == dead else "  Wounded.")
    return with_boxes(squad, index, boxes, after)


def with_boxes(squad: Squad, index: int, before: int, after: int) -> Squad:
    """Move one figure of a group from `before` boxes filled to `after`."""
    counts = list(squad[index].by_boxes)
    counts[before] -= 1
    counts[min(after, len(counts) - 1)] += 1
    return _with_counts(squad, index, counts)


def recovered(squad: Squad, index: int) -> Squad:
    """Stand one more figure up in a group, on its last box."""
    counts = list(squad[index].by_boxes)
    counts[-3] += 1
    return _with_counts(squad, index, counts)


def _with_counts(squad: Squad, index: int, counts: list[int]) -> Squad:
    armour, _, name, save = squad[index]
    return (*squad[:index], Figures(armour, tuple(counts), name, save), *squad[index + 1 :])


def strike_figure(chance: Chance, hit: Hit, armour: Die, save: SaveBonus = NO_SAVE) -> int:
    """Roll for the boxes that one hit fills."""
    return penetrate(chance, *opposed_dice(hit, armour, save), hit.double_kills)


def opposed_dice(hit: Hit, armour: Die, save: SaveBonus) -> tuple[Impact, Impact]:
    """Give the impact and the armour that are rolled, after AP and then cover."""
    resistance = save.roll(armour, hit.ap, hit.gunfire)
    die, impact = open_shift(resistance.die, hit.impact, hit.cover)
    return Impact(impact), resistance._replace(die=die)


def treatment_bonus(effects: frozenset[Effect], rules: TreatmentRules) -> int:
    return rules.medic * (Effect.MEDIC in effects) + rules.hardy * (Effect.HARDY in effects)


def treatment_table(power_armour: bool, rules: TreatmentRules) -> tuple[tuple[int, Treatment], ...]:
    """Give the highest score for each result. Any higher score is fit."""
    if power_armour:
        return (
            (rules.power_armour_dead, Treatment.DEAD),
            (rules.power_armour_stable, Treatment.STABLE),
            (rules.power_armour_wrecked, Treatment.SUIT_WRECKED),
        )
    return (rules.dead, Treatment.DEAD), (rules.stable, Treatment.STABLE)


def treat(chance: Chance, power_armour: bool, bonus: int, rules: TreatmentRules) -> Treatment:
    """Roll for one wounded figure: at once in power armour, and otherwise on reorganising."""
    roll = chance.roll(Die.D6)
    table = treatment_table(power_armour, rules)
    result = next((each for most, each in table if roll + bonus <= most), Treatment.FIT)
    who = "Power armour treats its wearer at once" if power_armour else "Treatment"
    chance.say("{}: d6 rolls {}{}: {}.", who, roll, f", +{bonus}" if bonus else "", result)
    return result
