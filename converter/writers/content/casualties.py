"""A player ticks these boxes: figures and their wounds, or a vehicle's damage and crew."""

from collections import Counter

from converter.stargrunt import NO_SAVE, Category, Figure, Mobility, Unit, Vehicle
from converter.writers.content.stats import armour_of
from converter.writers.content.tables import (
    NO_BREAK,
    Cell,
    Table,
    boxes,
    die,
    joined,
    plain,
    prose,
    quiet,
    source,
)

_GAP = f"{NO_BREAK * 2} "
_LONGEST_UNBROKEN = 36
# Past this, a strip of boxes is wider than a card, so the wounds are counted in fives.
_LONGEST_STRIP = 12


def casualties_table(unit: Unit) -> Table:
    if unit.vehicle:
        return prose("casualties", "", [joined(_damage(unit, unit.vehicle), _GAP)])
    return prose("casualties", "", [joined(_figures(unit), _GAP)] if unit.roster else [])


def _figures(unit: Unit) -> list[Cell]:
    """Figures that a player can tell apart on the table get boxes of their own."""
    usual = _usual_weapon(unit)
    counts: Counter[tuple[str, Cell, int]] = Counter()
    for figure in sorted(unit.roster, key=lambda each: not each.leader):
        counts[_label(figure, usual, unit), _own_armour(figure, unit), figure.wounds] += (
            figure.count
        )
    return [
        _labelled(
            f"{label}, {wounds} wounds" if wounds > 1 else label,
            _wound_boxes(count, wounds),
            armour,
        )
        for (label, armour, wounds), count in counts.items()
    ]


def _usual_weapon(unit: Unit) -> str | None:
    fired: Counter[str | None] = Counter()
    for figure in unit.roster:
        fired[figure.fires] += figure.count
    return fired.most_common(1)[0][0]


def _label(figure: Figure, usual: str | None, unit: Unit) -> str:
    namesakes = [each for each in unit.roster if each.name == figure.name]
    alike = all(each.fires == figure.fires for each in namesakes)
    if alike or figure.fires == usual:
        # Beside Space Marines, a Space Marine Sergeant is the Sergeant.
        commonest = max(unit.roster, key=lambda each: each.count).name
        return figure.name.removeprefix(f"{commonest} ")
    if figure.fires is None:
        crewed = any(each.category is Category.HEAVY and each.crew > 1 for each in unit.weapons)
        return "Loader" if crewed else figure.name
    one_kind = len({each.name for each in unit.roster if each.fires == figure.fires}) == 1
    return figure.fires if one_kind else f"{figure.name}, {figure.fires}"


def _own_armour(figure: Figure, unit: Unit) -> Cell:
    if (figure.armour, figure.save, figure.power_armour) == (
        unit.armour,
        unit.save,
        unit.power_armour,
    ):
        return ()
    power = figure.power_armour if figure.power_armour != unit.power_armour else None
    words = f"{power}{NO_BREAK}power{NO_BREAK}armour" if power else "armour"
    _, ap, pierced_die = figure.save
    pierced = (
        f"{NO_BREAK}({pierced_die or '×1'}{NO_BREAK}v.{NO_BREAK}AP{NO_BREAK}{ap})"
        if ap
        else f"{NO_BREAK}(v.{NO_BREAK}any{NO_BREAK}AP)"
    )
    differs = figure.save not in (NO_SAVE, unit.save)
    return quiet(NO_BREAK + words) + armour_of(figure) + quiet(pierced * differs)


def _wound_boxes(count: int, wounds: int) -> Cell:
    if wounds <= _LONGEST_STRIP:
        return boxes(count, wounds)
    return joined([boxes(wounds)] * count, " / ")


def _labelled(label: str, ticks: Cell, armour: Cell = ()) -> Cell:
    # No break may part a label from its first box.
    words = label.replace(" ", NO_BREAK) if len(label) <= _LONGEST_UNBROKEN else label
    return joined([plain(words), ticks, armour], NO_BREAK)


def _damage(unit: Unit, vehicle: Vehicle) -> list[Cell]:
    if vehicle.creature:
        wounds = _labelled("Wounds", _wound_boxes(1, max(1, vehicle.wounds)))
        return [wounds, quiet("Disabled fills one box, destroyed two.", source(unit, "wounds"))]
    has_suspension = vehicle.mobility in (Mobility.TRACKED, Mobility.WHEELED, Mobility.HOVER)
    states = ["Immobilised"] * has_suspension + ["Systems out", "Disabled", "Destroyed"]
    armour = quiet("armour") + die(unit.armour, source(unit, "armour")) if unit.armour else ()
    return [
        _labelled("Crew", boxes(vehicle.crew), armour),
        *(_labelled(state, boxes(1)) for state in ("Bailed out", *states)),
    ]
