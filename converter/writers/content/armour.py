"""Answers a card's third question: what does the unit roll when it is shot, and what is ticked?"""

from collections import Counter
from itertools import takewhile

from converter.engine.vehicle_fire import Facing, armour_roll
from converter.rules.game import GameRules
from converter.stargrunt import Category, Figure, Mobility, Unit, Vehicle
from converter.writers.content.tables import (
    LEAD,
    NO_BREAK,
    Cell,
    Row,
    Table,
    boxes,
    die,
    from_to,
    joined,
    plain,
    prose,
    quiet,
    rolls_table,
    row,
    source,
    strong,
    title,
)

_FACING_WIDTHS = (28, 24, 24, 24)
_GAP = f"{NO_BREAK * 2} "
_LONGEST_UNBROKEN = 36
# Past this, a strip of boxes is wider than a card, so the wounds are counted in fives.
_LONGEST_STRIP = 12


def armour_table(unit: Unit, rules: GameRules) -> Table:
    if unit.vehicle:
        return _facings(unit, unit.vehicle, rules)
    rows = [_armour_row(joined([title("When shot"), _worn(unit)], "\n"), unit, LEAD)]
    others = {each.name: each for each in unit.roster if _kit(each) != _kit(unit)}
    rows += [
        _armour_row(joined([strong(name), _worn(each)]), each) for name, each in others.items()
    ]
    return rolls_table("save", rows, 28)


def armour_of(wearer: Unit | Figure) -> Cell:
    """Give the die, and what multiplies its roll against fire."""
    cell = die(wearer.armour, source(wearer, "armour"))
    if wearer.save.multiplier > 1:
        cell += strong(f"×{wearer.save.multiplier}", source(wearer, "armour_multiplier"))
    return cell


def _kit(wearer: Unit | Figure) -> tuple[object, ...]:
    return wearer.armour, wearer.save, wearer.power_armour


def _worn(wearer: Unit | Figure) -> Cell:
    return quiet(f"{wearer.power_armour} power armour" if wearer.power_armour else "armour")


def _armour_row(name: Cell, wearer: Unit | Figure, kind: str = "") -> Row:
    multiplier, ap, pierced = wearer.save
    if not ap or (pierced is None and multiplier == 1):
        return row(name, armour_of(wearer), quiet("" if kind else "by any AP"), kind=kind)
    lesser = die(
        pierced or wearer.armour, source(wearer, "pierced_armour" if pierced else "armour")
    )
    by = quiet(f"by AP{NO_BREAK}{from_to(1, ap)}{NO_BREAK}")
    return row(name, armour_of(wearer), by + lesser, kind=kind)


def _facings(unit: Unit, vehicle: Vehicle, rules: GameRules) -> Table:
    traced = source(unit, "armour_class")
    captions, rolls = [], []
    for facing in Facing:
        value = facing.armour_value(vehicle)
        captions.append(quiet(facing + f", AV{NO_BREAK}{value}" * bool(value)))
        roll = armour_roll(facing.armour_class(vehicle), rules.vehicles, vehicle.open_topped)
        rolls.append(die(roll, traced))
    size = plain("Size ") + strong(str(vehicle.size), source(unit, "size"))
    name = joined([size, quiet("open-topped" * vehicle.open_topped)], "\n")
    heading = (title("When shot"), *captions)
    return Table("armour", heading, (row(name, *rolls, kind=LEAD),), _FACING_WIDTHS)


def casualties_table(unit: Unit) -> Table:
    """Give the boxes that a player ticks: figures and wounds, or a vehicle's damage and crew."""
    if unit.vehicle:
        # With a narrower gap, a tank's boxes are one line on a sleeve.
        return prose("casualties", "", [joined(_damage(unit, unit.vehicle), _GAP[1:])])
    return prose("casualties", "", [joined(_figures(unit), _GAP)] if unit.roster else [])


def _figures(unit: Unit) -> list[Cell]:
    """Figures that a player can tell apart on the table get boxes of their own."""
    counts: Counter[tuple[str, int]] = Counter()
    for figure in sorted(unit.roster, key=lambda each: not each.leader):
        counts[label_of(figure, unit), figure.wounds] += figure.count
    return [
        _labelled(f"{label}, {wounds} wounds" if wounds > 1 else label, _wound_boxes(count, wounds))
        for (label, wounds), count in counts.items()
    ]


def _usual_weapon(unit: Unit) -> str | None:
    fired: Counter[str | None] = Counter()
    for figure in unit.roster:
        fired[figure.fires] += figure.count
    return fired.most_common(1)[0][0]


def label_of(figure: Figure, unit: Unit) -> str:
    """Name a figure by what tells it from the rest of its unit."""
    namesakes = [each for each in unit.roster if each.name == figure.name]
    alike = all(each.fires == figure.fires for each in namesakes)
    crewed = [e.name for e in unit.weapons if e.category is Category.HEAVY and e.crew > 1]
    served = figure.fires in crewed
    if crewed and figure.fires is None and not alike:
        return "Loader"
    if alike or figure.fires is None or (figure.fires == _usual_weapon(unit) and not served):
        return _short_name(figure, unit)
    one_kind = len({each.name for each in unit.roster if each.fires == figure.fires}) == 1
    return figure.fires if one_kind else f"{figure.name}, {figure.fires}"


def _short_name(figure: Figure, unit: Unit) -> str:
    """Beside Space Marines, a Space Marine Sergeant is the Sergeant."""
    commonest = max(unit.roster, key=lambda each: each.count).name
    if any(each.name.startswith(f"{commonest} ") for each in unit.roster):
        return figure.name.removeprefix(f"{commonest} ")
    # Words that start every name tell no figure from another.
    names = {each.name for each in unit.roster}
    places = zip(*(name.split()[:-1] for name in names), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1 < len(names), places)
    return " ".join(figure.name.split()[len(list(shared)) :])


def _wound_boxes(count: int, wounds: int) -> Cell:
    if wounds <= _LONGEST_STRIP:
        return boxes(count, wounds)
    return joined([boxes(wounds)] * count, " / ")


def _labelled(label: str, ticks: Cell) -> Cell:
    # No break may part a label from its first box.
    words = label.replace(" ", NO_BREAK) if len(label) <= _LONGEST_UNBROKEN else label
    return plain(words + NO_BREAK) + ticks


def _damage(unit: Unit, vehicle: Vehicle) -> list[Cell]:
    if vehicle.creature:
        wounds = _labelled("Wounds", _wound_boxes(1, max(1, vehicle.wounds)))
        return [wounds, quiet("Disabled fills one box, destroyed two.", source(unit, "wounds"))]
    armour = plain(f"{NO_BREAK}in{NO_BREAK}") + armour_of(unit) if unit.armour else ()
    crew = _labelled("Crew", boxes(vehicle.crew)) + armour
    return [crew, *(_labelled(state, boxes(1)) for state in damage_states(vehicle))]


def damage_states(vehicle: Vehicle) -> list[str]:
    """A disabled or destroyed vehicle is a wreck on the table, and so is not among these."""
    has_suspension = vehicle.mobility in (Mobility.TRACKED, Mobility.WHEELED, Mobility.HOVER)
    return ["Immobilised"] * has_suspension + ["Systems out"]
