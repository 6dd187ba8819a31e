"""Works out one squad's confidence tests, for the back of its sleeve card."""

from converter.engine.morale import Nerve, Ordeal, threat_of
from converter.rules.game import GameRules
from converter.stargrunt import Unit
from converter.writers.content.tables import (
    Table,
    die,
    from_to,
    joined,
    plain,
    quiet,
    row,
    strong,
    title,
)

_WIDTHS = (60, 19, 21)


def confidence_table(unit: Unit, rules: GameRules) -> Table:
    """Give the roll that each common ordeal calls for, before any modifier."""
    nerve, rows = Nerve.of(unit), []
    heavy = "Half lost" if rules.morale.half_strength_is_heavy else "More casualties than survivors"
    ordeals = {
        "First suppression": Ordeal(first_suppression=True),
        "Casualties from fire": Ordeal(casualties=1, survivors=9, full_strength=10),
        heavy: Ordeal(casualties=6, survivors=4, full_strength=10),
        "Leader is a casualty": Ordeal(casualties=1, survivors=9, leader_lost=True),
    }
    for name, ordeal in ordeals.items():
        threat = threat_of(ordeal, nerve.motivation, rules.morale)
        if threat is not None and not (unit.vehicle or nerve.lone or nerve.fearless):
            beat = nerve.check(name, threat).to_beat
            holds = f"{beat + 1}+" if beat < nerve.quality else "never"
            worst = from_to(1, beat // 2) if beat > 1 else "–"
            rows.append(row(plain(name), strong(holds), plain(worst)))
    heading = joined([title("Confidence"), quiet("roll"), die(nerve.quality)])
    return Table(
        "confidence", (heading, quiet("holds on"), quiet("loses two")), tuple(rows), _WIDTHS
    )
