"""Writes the words on a card: errors, powers, special rules and what was assumed."""

from collections.abc import Collection, Iterable, Iterator
from enum import IntEnum, auto

from converter.common.diagnostics import errors_in
from converter.common.names import capitalised, counted
from converter.engine.crew import crew_line
from converter.rules.game import GameRules
from converter.stargrunt import Category, Force, Rule, Unit, Weapon
from converter.writers.content.tables import (
    OVERRIDE_MARK,
    Cell,
    Table,
    joined,
    plain,
    prose,
    quiet,
    source,
    strong,
)

UNKNOWN_RULES = "No Stargrunt rule yet"
# With fewer units than this, a rule that all of them have is not an army's rule.
_FEWEST_SHARING = 3


class Wording(IntEnum):
    """A card's special rules are worded in the first of these ways that fits."""

    FULL = auto()  # a line for each rule
    RUN_IN = auto()  # the rules in one paragraph
    OWN = auto()  # only the unit's own, while the glossary has those of its weapons
    NAMES = auto()  # only their names


def changes_play(rule: Rule) -> bool:
    """Say whether a player has anything to do about a rule. An unknown one must be agreed."""
    return rule.text != "" and not rule.counted


def rules_in_play(units: Iterable[Unit]) -> list[Rule]:
    """List the units' rules and those of their weapons, each once."""
    found: dict[Rule, None] = {}
    for unit in units:
        of_weapons = (rule for each in unit.all_weapons for rule in each.rules)
        found |= dict.fromkeys([*unit.rules, *of_weapons])
    return list(found)


def shared_rules(force: Force) -> dict[str, list[Rule]]:
    """Find the rules that a whole army has, or all its troops or machines, under those names."""
    groups = {
        "Every unit": force.units,
        "Every unit but vehicles": [each for each in force.units if not _is_machine(each)],
        "Every vehicle": [each for each in force.units if _is_machine(each)],
    }
    shared: dict[str, list[Rule]] = {}
    for name, units in groups.items():
        if force.kind == "army" and len(units) >= _FEWEST_SHARING:
            first, *others = (rules_in_play([unit]) for unit in units)
            everyones = shared.get("Every unit", [])
            common = (rule for rule in first if all(rule in each for each in others))
            shared[name] = [r for r in common if changes_play(r) and r not in everyones]
    return {name: rules for name, rules in shared.items() if rules}


def rules_said_once(unit: Unit, shared: dict[str, list[Rule]]) -> list[Rule]:
    """Give those of an army's shared rules that this unit's card may leave to the glossary."""
    own = "Every vehicle" if _is_machine(unit) else "Every unit but vehicles"
    return [*shared.get("Every unit", ()), *shared.get(own, ())]


def _is_machine(unit: Unit) -> bool:
    return unit.vehicle is not None and not unit.vehicle.creature


def errors_table(unit: Unit) -> Table:
    errors = errors_in(unit.diagnostics)
    lines = dict.fromkeys(sentence(each.message) for each in errors)
    return prose("errors", "ERROR: check this card before you play", map(strong, lines))


def crew_table(unit: Unit, rules: GameRules) -> Table:
    """Say what a crew adds to the usual actions, and how many figures the vehicle carries."""
    vehicle, parts = unit.vehicle, []
    if vehicle and (vehicle.driver or vehicle.gunners):
        traced = source(unit, "gunners")
        parts += [strong("Each activation:"), plain(f"{crew_line(unit, rules)}.", traced)]
    if vehicle and vehicle.capacity:
        figures = f"{counted(vehicle.capacity, 'figure')}."
        parts += [strong("Carries"), plain(figures, source(unit, "capacity"))]
    return prose("crew", "", [joined(parts)] if parts else [])


def rules_table(
    unit: Unit, fired: Iterable[Weapon], wording: Wording, said_once: Collection[Rule]
) -> Table:
    """Give the unit's rules, and those of its blades and of the weapons that it has `fired`."""
    blades = (each for each in unit.weapons if each.category is Category.MELEE)
    used = (*fired, *blades) if wording < Wording.OWN else ()
    every = dict.fromkeys([*unit.rules, *(rule for each in used for rule in each.rules)])
    rules = [rule for rule in every if changes_play(rule) and rule not in said_once]
    rules = [rule for rule in rules if rule.name not in unit.abilities]
    # A power that has dice is among the weapons.
    shots = {weapon.name for weapon in unit.weapons if weapon.psychic}
    powers = [each for each in unit.powers if each.text or each.name not in shots]
    lines = [rule_line(each.but(name=f"{each.name} (power)")) for each in powers]
    if wording is Wording.NAMES:
        lines.append(_names("See the glossary", (rule.name for rule in rules)))
    else:
        alike: dict[str, list[Rule]] = {}
        for rule in rules:
            alike.setdefault(rule.text or "", []).append(rule)
        merged = (same[0].but(name=listed(each.name for each in same)) for same in alike.values())
        lines += [rule_line(rule) for rule in merged if rule.text]
        lines.append(_names(UNKNOWN_RULES, (rule.name for rule in rules if rule.text is None)))
    lines = [line for line in lines if line]
    return prose("rules", "", [joined(lines)] if lines and wording > Wording.FULL else lines)


def rule_line(rule: Rule) -> Cell:
    colon = ":" if rule.text and not rule.name.endswith(("!", "?")) else ""
    return joined([strong(rule.name + colon), plain(rule.text or "")])


def notes_table(unit: Unit, force: Force, first: Iterable[str] = ()) -> Table:
    notes = [*first, *ties_of(unit, force), *map(sentence, unit.notes)]
    if unit.abilities:
        notes.append(f"Own abilities, not converted: {', '.join(unit.abilities)}.")
    if changed := list(_overridden(unit)):
        notes.append(f"{OVERRIDE_MARK} Overridden: {', '.join(changed)}.")
    return prose("notes", "", [quiet(" ".join(notes))] if notes else [])


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")


def listed(names: Iterable[str]) -> str:
    """Join names into a list that can be read even if one of them has a comma."""
    once = dict.fromkeys(names)
    return ("; " if any("," in name for name in once) else ", ").join(once)


def _names(label: str, names: Iterable[str]) -> Cell:
    words = listed(names)
    return joined([strong(f"{label}:"), plain(f"{words}.")]) if words else ()


def ties_of(unit: Unit, force: Force) -> Iterator[str]:
    for other in force.units if unit.id else ():
        if unit.attached_to == other.id:
            yield f"Attached to {other.id} {other.name}."
        if unit.rides_in == other.id:
            yield f"Rides in {other.id} {other.name}."
        if other.attached_to == unit.id:
            yield f"Joined by {other.id} {other.name}."
        if other.rides_in == unit.id:
            yield f"Carries {other.id} {other.name}."


def _overridden(unit: Unit) -> Iterator[str]:
    for name, owner in (("", unit), *((each.label, each) for each in unit.weapons)):
        yield from (f"{name} {key.replace('_', ' ')}".strip() for key in sorted(owner.overridden))
    names = (
        f"{figure.name} {key.replace('_', ' ')}"
        for figure in unit.roster
        for key in sorted(figure.overridden - unit.overridden)
    )
    yield from dict.fromkeys(names)
