"""Show range bands in inches under their range dice, and the odds in each band."""

from collections.abc import Iterator

from converter.common.names import capitalised
from converter.engine.ranges import (
    BANDS,
    INFANTRY_SIZE,
    largest_size_aimed_at,
    weapon_bands,
    weapon_reach,
)
from converter.engine.strip import strip
from converter.rules.game import GameRules
from converter.stargrunt import Category, Die, Effect, Unit, Weapon
from converter.writers.content.tables import (
    NO_BREAK,
    Cell,
    Row,
    Table,
    Wording,
    plain,
    quiet,
    range_die,
    row,
    strong,
)
from converter.writers.content.weapons import has_own_line, is_ranged

_WIDTHS = (42.5, *[11.5] * BANDS)
_GROUPS = {Category.SMALL_ARM: "small arms", Category.SUPPORT: "support", Category.HEAVY: "heavy"}


def range_table(unit: Unit, rules: GameRules, wording: Wording) -> Table:
    rows = list(_band_rows(unit, rules))
    terse = wording is Wording.TERSE
    remarks = []
    if rows and not (terse and unit.vehicle) and (odds := strip(unit, rules)):
        suppress = [plain(_per_cent(band.suppress)) for band in odds.bands]
        casualties = [plain(f"{band.casualties:.1f}") for band in odds.bands]
        target = rules.standard_target
        who = f"{odds.weapon}: " if odds.weapon else ""
        first = f"{who}Suppress {target.figures} in {target.armour} armour"
        rows.append(row(plain(first if terse else "Chance to suppress"), *_padded(suppress)))
        rows.append(row(plain("Expected casualties"), *_padded(casualties)))
        remarks.append(f"Odds{' of ' + odds.weapon if odds.weapon else ''} v. {odds.target}.")
    if rows and wording is Wording.FULL:
        fire = rules.fire
        remarks.append(
            f"Shifts: soft cover +{fire.soft_cover}, hard +{fire.hard_cover}, "
            f"in{NO_BREAK}position{NO_BREAK}+{fire.in_position}."
        )
    rows += [row(quiet(" ".join(remarks)))] if remarks and not terse else []
    heading = (plain("Range die, in the open"), *map(range_die, Die))
    return Table("ranges", heading, tuple(rows), _WIDTHS)


def _band_rows(unit: Unit, rules: GameRules) -> Iterator[Row]:
    """Yield a row for each length of band, naming all that fire by it."""
    carried = (mode for item in unit.equipment for mode in item.modes)
    weapons = [*unit.weapons, *filter(has_own_line, carried)]
    edges: dict[tuple[int, int], list[int]] = {}
    names: dict[tuple[int, int], dict[str, None]] = {}
    for weapon in sorted(
        filter(is_ranged, weapons), key=lambda each: each.category is Category.HEAVY
    ):
        for size in range(INFANTRY_SIZE, largest_size_aimed_at(weapon) + 1):
            far = [band.far for band in weapon_bands(unit, weapon, rules, size)]
            key = size, weapon_reach(unit.quality, weapon, rules, size).inches
            edges[key] = max(far, edges.get(key, far), key=max)
            names.setdefault(key, {})[_group(weapon, size)] = None
    for key in sorted(edges):
        label = ", ".join(names[key])
        inches = [strong(f'{edge}"') for edge in edges[key]]
        yield row(strong(capitalised(label)), *_padded(inches))


def _group(weapon: Weapon, size: int) -> str:
    if size > INFANTRY_SIZE:
        who = weapon.name if Effect.LONG_BANDS in weapon.effects else f"class {size}+"
        return f"{who} at size {size}+"
    if Effect.LONG_RANGE in weapon.effects:
        return weapon.name
    return (
        f"{weapon.name} alone" if Effect.LONG_BANDS in weapon.effects else _GROUPS[weapon.category]
    )


def _padded(cells: list[Cell]) -> list[Cell]:
    return cells + [quiet("–")] * (BANDS - len(cells))


def _per_cent(chance: float) -> str:
    # A chance short of certain is never rounded up to it.
    return f"{round(chance * 100) if chance == 1 else min(99, round(chance * 100))}%"
