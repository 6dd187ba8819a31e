"""The roster sheet has a line for each unit, to show a whole force at a glance."""

from converter.engine.salvos import salvos
from converter.engine.strip import main_salvo
from converter.rules.game import GameRules
from converter.stargrunt import Force, Unit
from converter.writers.chapters.chapter import Chapter
from converter.writers.chapters.order import in_order
from converter.writers.content.card import move_of, title_of
from converter.writers.content.melee import main_roll
from converter.writers.content.tables import (
    Cell,
    Row,
    Table,
    dice,
    die,
    flag,
    head,
    joined,
    plain,
    row,
    striped,
    strong,
)

_TITLES = ("Unit", "Quality", "Move", "Main weapon", "Shoot", "Impact", "Armour")
_WIDTHS = (20.5, 6.5, 5, 19, 12.5, 6, 6.5, 12, 6.5, 5.5)


def roster_sheet(force: Force, rules: GameRules) -> Chapter:
    titles = head(*_TITLES, "Close combat", "Damage", "40K pts")
    rows = striped(_unit_row(force.units[index], rules) for index in in_order(force))
    table = Table("roster", titles, rows, _WIDTHS, left=(0, 3))
    remark = "At full strength, in the first range band. Leadership stands beside quality"
    return Chapter("Roster sheet", (table,), remark, smallest=8)


def _unit_row(unit: Unit, rules: GameRules) -> Row:
    size = f" ×{unit.figures}" if unit.figures > 1 else ""
    main = main_salvo(unit, salvos(unit, rules, close=True))
    unknown = [flag(f"{item.name} (?)") for item in unit.equipment if item.unknown]
    roll = main.dice[: 2 if main.sniping else None] if main else ()
    return row(
        strong(f"{unit.id} {title_of(unit)}{size}".strip()),
        joined([die(unit.quality.die), plain(str(unit.leadership))]),
        plain(move_of(unit, rules)[0].text),
        joined([plain(main.label if main else ""), *unknown], ", "),
        dice([(each, None) for each in roll]) or die(None),
        die(main and main.impact),
        _armour(unit),
        *(main_roll(unit, unit.melee) if unit.melee else (die(None), die(None))),
        plain(f"{unit.points:,}" if unit.points else "–"),
    )


def _armour(unit: Unit) -> Cell:
    if unit.vehicle:
        return strong(str(unit.vehicle.armour_class))
    return die(unit.armour) + strong(f"×{unit.save.multiplier}" * (unit.save.multiplier > 1))
