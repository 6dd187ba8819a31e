"""A unit in play keeps its markers and losses, and takes its tests when it is hurt."""

from converter.engine.attrition import depleted
from converter.engine.chance import Chance
from converter.engine.command import next_leader
from converter.engine.morale import (
    Confidence,
    Nerve,
    Ordeal,
    Recovery,
    Shock,
    can_panic,
    confidence_test,
    panics,
    recover_from_panic,
    threat_of,
)
from converter.engine.turn import Condition, suppressed
from converter.engine.wounds import (
    Squad,
    Treatment,
    head_counts,
    losses,
    recovered,
    squad_of,
    survivors,
    treat,
    treatment_bonus,
)
from converter.rules.game import GameRules
from converter.stargrunt import Unit

_NOTHING = Ordeal()


def leaders_group(unit: Unit) -> int:
    """Return the line of its roster that holds the leader."""
    return next((index for index, each in enumerate(unit.roster) if each.leader), 0)


class Strengths:
    """This remembers what a card's unit is at each strength. Many games can share one."""

    def __init__(self, card: Unit, rules: GameRules) -> None:
        self.card = card
        self.rules = rules
        self.squad = squad_of(card.roster)
        self._units: dict[tuple[int, ...], Unit] = {}

    def at(self, counts: tuple[int, ...]) -> Unit:
        if counts not in self._units:
            self._units[counts] = depleted(self.card, counts, self.rules)
        return self._units[counts]


class Combatant:
    def __init__(self, strengths: Strengths) -> None:
        card = strengths.card
        self.strengths, self.rules = strengths, strengths.rules
        self.unit = card
        """This is the unit without the figures that it has lost."""
        self.squad = strengths.squad
        self.full_strength = self.figures = card.figures
        self.nerve = Nerve.of(card)
        self.confidence = (
            Confidence.CONFIDENT if self.nerve.lone else Confidence.best_for(card.fatigue)
        )
        self.suppression = 0
        self.was_suppressed = self.panicked = self.tested_for_panic = False
        self.in_position = self.fired_on = self.abandoned_wounded = False
        self.untreated: list[int] = []
        """This lists the group of each wounded figure that awaits treatment."""
        self.leader = leaders_group(card)
        """Its leader is in this group."""
        self.crew = card.vehicle.crew if card.vehicle else 0
        self.boxes = max(1, card.vehicle.wounds) if card.vehicle else 0
        """Filling these stops a vehicle or a mech. A machine has only one."""
        self.boxes_filled = 0
        self.figures_hit = 0
        """It counts every figure that has fallen, even one that got up again."""
        self.immobilised = self.systems_out = self.loitering = self.aborted = False

    @property
    def casualties(self) -> int:
        """Count its fallen figures or, if it is a vehicle or a mech, its filled boxes."""
        return self.figures_hit + self.boxes_filled

    def condition(self, in_cover: bool = False) -> Condition:
        # A creature is as free under suppression as a crew behind its armour.
        sheltered = self.unit.vehicle is not None
        return Condition(
            self.confidence, self.suppression, self.panicked, in_cover, sheltered, self.fired_on
        )

    def suppress(self, chance: Chance) -> bool:
        """Add a marker, and say whether it is the unit's first of the game."""
        chance.say("{} takes a suppression marker.", self.unit.title)
        first, self.was_suppressed = not self.was_suppressed, True
        self.suppression = suppressed(self.suppression, self.rules)
        return first

    def shock(self, chance: Chance, shock: Shock) -> None:
        morale = self.rules.morale
        if not self.tested_for_panic and self.figures and can_panic(self.nerve, shock, morale):
            self.tested_for_panic = True
            self.panicked = panics(chance, self.nerve, shock, morale)

    def lose_confidence(self, chance: Chance, levels: int) -> None:
        """Drop some levels. A lone figure has none, and takes a marker in their place."""
        if levels and not self.nerve.lone:
            self.confidence = self.confidence.lowered(levels)
            chance.say("{} is now {}.", self.unit.title, self.confidence)
        elif levels == 1:
            self.suppress(chance)
        elif levels:
            chance.say("{} takes a panic marker.", self.unit.title)
            self.panicked = True

    def try_to_end_panic(self, chance: Chance) -> int:
        """Roll to recover, and return the actions that it took."""
        recovery = recover_from_panic(chance, self.nerve, self.rules.morale)
        self.panicked = recovery is not Recovery.RECOVERED
        if recovery is Recovery.REMOVED:
            self.figures = 0
        self.lose_confidence(chance, recovery is Recovery.LEVEL_LOST)
        return 1 if self.nerve.lone else self.rules.command.actions

    def endure(self, chance: Chance, ordeal: Ordeal) -> None:
        """Take the confidence test, if any, that it calls for."""
        if not self.figures or ordeal == _NOTHING:
            return
        ordeal = ordeal._replace(
            survivors=self.crew or self.figures,
            full_strength=self.unit.vehicle.crew if self.unit.vehicle else self.full_strength,
            untreated=len(self.untreated),
            abandoning=ordeal.abandoning or (self.abandoned_wounded and _any_event(ordeal)),
        )
        threat = threat_of(ordeal, self.nerve.motivation, self.rules.morale)
        if threat is None:
            chance.say("With {} motivation, that calls for no test.", self.nerve.motivation)
        else:
            chance.say("{} must test, for {}.", self.unit.name, ordeal)
            self.lose_confidence(chance, confidence_test(chance, self.nerve, threat))

    def abandon_wounded(self, chance: Chance) -> None:
        if self.untreated:
            chance.say("{} leaves its wounded behind.", self.unit.title)
            self.untreated.clear()
            self.abandoned_wounded = True
            self.endure(chance, Ordeal(abandoning=True))

    def fill_boxes(self, boxes: int) -> None:
        """Mark damage on a vehicle or a mech."""
        self.boxes_filled += boxes
        if self.boxes_filled >= self.boxes:
            self.figures = 0

    def bleed(self, chance: Chance, hit: Squad, leader_down: bool = False) -> Ordeal:
        """Take the casualties off a squad that has been hit, and replace a fallen leader.

        A casualty in the leader's group may be the leader. With `leader_down`, it is.
        """
        if hit == self.squad:
            return _NOTHING
        before, leaders = self.figures, sum(self.squad[self.leader].by_boxes)
        squad = survivors(hit)
        self.figures_hit += losses(hit).casualties
        for index, group in enumerate(hit):
            for _ in range(group.by_boxes[-2]):
                if not self.unit.roster[index].power_armour:
                    self.untreated.append(index)
                elif self._treat(chance, power_armour=True) is Treatment.FIT:
                    squad = recovered(squad, index)
        self.stand(squad)
        left = sum(squad[self.leader].by_boxes)
        leader_lost = bool(
            self.figures and left < leaders and (leader_down or chance.pick((left, leaders - left)))
        )
        if leader_lost:
            self._replace_leader(chance)
        return Ordeal(casualties=before - self.figures, leader_lost=leader_lost)

    def reorganise(self, chance: Chance) -> None:
        """Treat the wounded."""
        squad = self.squad
        for index in self.untreated:
            if self._treat(chance, power_armour=False) is Treatment.FIT:
                squad = recovered(squad, index)
        self.untreated.clear()
        self.stand(squad)

    def _treat(self, chance: Chance, *, power_armour: bool) -> Treatment:
        table = self.rules.treatment
        return treat(chance, power_armour, treatment_bonus(self.unit.effects, table), table)

    def stand(self, squad: Squad) -> None:
        """Become these figures."""
        counts = head_counts(squad)
        self.squad, self.figures, self.unit = squad, sum(counts), self.strengths.at(counts)

    def _replace_leader(self, chance: Chance) -> None:
        chance.say("The leader is down.")
        self.suppress(chance)
        leadership = next_leader(chance, self.nerve.leadership, self.rules.command)
        self.nerve = self.nerve._replace(leadership=leadership)
        self.leader = chance.pick(tuple(figure.count for figure in self.unit.roster))


def _any_event(ordeal: Ordeal) -> bool:
    return ordeal.first_suppression or ordeal.casualties > 0 or ordeal.bombarded
