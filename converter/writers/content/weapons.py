"""Show a line for each weapon: on a card, among a unit's options, or in the armoury."""

from collections.abc import Iterator

from converter.common.names import fold
from converter.rules.conversion import LIGHTEST_ARMOUR
from converter.stargrunt import Category, Unit, Weapon
from converter.writers.content.tables import (
    NO_BREAK,
    Cell,
    Row,
    Table,
    Wording,
    die,
    flag,
    head,
    joined,
    plain,
    quiet,
    row,
    source,
    strong,
    text_of,
)

WIDTHS = (55, 15, 15, 15)
_NARROW = (64.5, 9.5, 10, 16)
HEADINGS = ("Firepower", "Impact", "v. armour")


def weapons_table(unit: Unit, wording: Wording) -> Table:
    rows = [weapon_row(weapon, weapon.count) for weapon in unit.weapons if is_ranged(weapon)]
    for item in unit.equipment:
        rows += [weapon_row(mode, item.count) for mode in item.modes if has_own_line(mode)]
        if item.unknown:
            name = strong(counted_name(item.count, item.name))
            rows.append(row(joined([name, flag("(?) no profile: agree its dice")]), (), (), ()))
    if wording is Wording.TERSE:
        return Table("weapons", head("Weapons", "FP", "Imp.", "v. arm."), tuple(rows), _NARROW)
    alone = not unit.vehicle and any(weapon.firepower_die for weapon in unit.weapons)
    title = joined([plain("Weapons"), quiet("(alone, roll quality + a die each)" * alone)])
    return Table("weapons", (title, *head(*HEADINGS)), tuple(rows), WIDTHS)


def has_own_line(mode: Weapon) -> bool:
    """Tell whether equipment has a line: a one-shot weapon has, and a grenade has not."""
    return is_ranged(mode) and (mode.one_shot or not mode.close_only)


def dice_in_words(weapon: Weapon) -> str:
    """Write `d6/d10/d12`, for where drawn dice would take too much room."""
    return "/".join(map(text_of, dice_of(weapon)))


def weapon_row(weapon: Weapon, count: int | None = None) -> Row:
    name = weapon.label if count is None else counted_name(count, weapon.label)
    details = quiet(", ".join(details_of(weapon)), source(weapon, "category"))
    return row(joined([strong(name), details]), *dice_of(weapon))


def dice_of(weapon: Weapon) -> tuple[Cell, Cell, Cell]:
    """Show its firepower, its impact on infantry, and its impact on armour."""
    if weapon.firepower is not None and weapon.firepower_die is None:
        firepower = strong(f"{weapon.firepower:g}", source(weapon, "firepower"))
    else:
        firepower = die(weapon.firepower_die, source(weapon, "firepower_die"))
    on_armour = source(weapon, "impact_vs_armour")
    if weapon.light and weapon.impact_vs_armour is None:
        against_armour = quiet("light", on_armour)
    else:
        against_armour = die(weapon.impact_vs_armour, on_armour)
    return firepower, die(weapon.impact, source(weapon, "impact")), against_armour


def details_of(weapon: Weapon) -> Iterator[str]:
    """Yield what its dice do not say."""
    if weapon.category is Category.HEAVY and weapon.weapon_class:
        yield f"heavy class{NO_BREAK}{weapon.weapon_class}"
    elif weapon.category is not Category.SMALL_ARM:
        yield str(weapon.category)
    if weapon.further_dice:
        yield f"also rolls {' + '.join(map(str, weapon.further_dice))}"
    if weapon.blast_dice:
        yield f"at infantry also rolls {' + '.join(map(str, weapon.blast_dice))}"
    flags = {
        f'{weapon.max_range}"': weapon.max_range is not None,
        f"AP{NO_BREAK}{weapon.ap}": weapon.ap is not None,
        "close only": weapon.close_only and is_ranged(weapon) and not weapon.max_range,
        "light": weapon.light and weapon.impact_vs_armour is not None,
        armour_limit(weapon.harms_armour): weapon.harms_armour is not None,
        "fire control": weapon.fire_control,
        f"crew{NO_BREAK}{weapon.crew}": weapon.crew > 1,
        "set up": weapon.set_up,
        "psychic": weapon.psychic,
    }
    yield from (text for text, holds in flags.items() if holds)
    yield from (rule.name for rule in weapon.rules if fold(rule.name) not in fold(weapon.name))


def armour_limit(harms_armour: int | None) -> str:
    """Say how thick an armour a weapon can harm, where there is a limit."""
    if harms_armour is None:
        return ""
    return (
        f"to{NO_BREAK}AV{NO_BREAK}{harms_armour}"
        if harms_armour >= LIGHTEST_ARMOUR
        else "harms no machine"
    )


def is_ranged(weapon: Weapon) -> bool:
    return weapon.category is not Category.MELEE


def counted_name(count: int, name: str) -> str:
    return f"{count}×{NO_BREAK}{name}"
