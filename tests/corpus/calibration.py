"""How well later editions agree with the old ones: `python -m tests.corpus.calibration [-v]`.

Each later edition's card is paired with the old card of the same name, and so is each
weapon that the two carry. The 5th edition is preferred, since the conversion was written for it.
"""

import os
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import converter
from converter.common.names import stems
from converter.stargrunt import Category, Die

OLD = ("catalogues/5th", "catalogues/7th", "catalogues/6th")
LATER = ("catalogues/9th", "catalogues/10th", "catalogues/11th", "rosters/8th-9th", "rosters/10th")
MEASURES = ("quality", "armour", "weapon category", "impact")
_FILLERS = {"squad", "squadron", "brood", "mob", "team", "unit", "necron", "ork", "canoptek", "the"}


class Pair(NamedTuple):
    measure: str
    edition: str
    name: str
    old: object
    new: object
    steps: int


def _key(name):
    return "".join(word for word in stems(name) if word not in _FILLERS)


def _cards(corpus, folders):
    for folder in folders:
        for force in converter.convert(converter.read(corpus / folder)).forces:
            yield from ((force.edition, unit) for unit in force.units)


def _step(value):
    if isinstance(value, Die):
        return value // 2
    return list(Category).index(value) if isinstance(value, Category) else value


def _unit_values(old, new):
    yield "quality", old.quality.die, new.quality.die
    if old.vehicle and new.vehicle:
        yield "armour", old.vehicle.armour_class.front, new.vehicle.armour_class.front
    elif old.vehicle or new.vehicle:
        # Troops in one edition and a mech in the other count as a disagreement.
        yield "armour", 0, 2
    else:
        yield "armour", old.armour, new.armour


def _guns(unit):
    ranged = (w for w in (*unit.weapons, *unit.options) if w.category is not Category.MELEE)
    return {_key(weapon.label): weapon for weapon in ranged if not weapon.thrown}


def pairs(corpus):
    old_cards = {}
    for _, unit in _cards(corpus, OLD):
        old_cards.setdefault(_key(unit.name), unit)
    found = {}
    for edition, new in _cards(corpus, LATER):
        if not (old := old_cards.get(_key(new.name))):
            continue
        values = [(new.name, *each) for each in _unit_values(old, new)]
        old_guns = _guns(old)
        for key, gun in _guns(new).items():
            if twin := old_guns.get(key):
                values.append((gun.label, "weapon category", twin.category, gun.category))
                values.append((gun.label, "impact", twin.impact, gun.impact))
        for name, measure, before, after in values:
            pair = Pair(measure, edition, name, before, after, abs(_step(before) - _step(after)))
            found.setdefault((measure, edition, _key(name)), pair)
    return list(found.values())


def agreement(all_pairs):
    """For each measure: how many pairs, the share that are the same, and within one step."""
    steps = defaultdict(list)
    for pair in all_pairs:
        steps[pair.measure].append(pair.steps)
    return {
        measure: (len(each), each.count(0) / len(each), sum(s <= 1 for s in each) / len(each))
        for measure in MEASURES
        if (each := steps[measure])
    }


def main():
    found = pairs(Path(os.environ["SG40K_CORPUS"]))
    print("| Value | Pairs | Same | Within one step |\n|---|---|---|---|")
    for measure, (count, same, near) in agreement(found).items():
        print(f"| {measure.capitalize()} | {count} | {same:.0%} | {near:.0%} |")
    for pair in sorted(found, key=lambda each: each[:3]) if "-v" in sys.argv else ():
        if pair.steps:
            print(pair.steps, pair.measure, pair.edition, pair.name, pair.old, "->", pair.new)


if __name__ == "__main__":
    main()
