"""Write the words on a card: errors, powers, special rules, equipment and assumptions."""

from collections.abc import Iterable, Iterator

from converter.common.diagnostics import errors_in
from converter.common.names import capitalised, name_key
from converter.stargrunt import Force, Rule, Unit
from converter.writers.content.tables import (
    NO_BREAK,
    OVERRIDE_MARK,
    Cell,
    Table,
    Wording,
    joined,
    plain,
    prose,
    quiet,
    source,
    strong,
)
from converter.writers.content.weapons import counted_name, dice_in_words, has_own_line, is_ranged

UNKNOWN_RULES = "No Stargrunt rule"


def errors_table(unit: Unit) -> Table:
    errors = errors_in(unit.diagnostics)
    lines = dict.fromkeys(sentence(each.message) for each in errors)
    return prose("errors", "ERROR: check this card before you play", map(strong, lines))


def powers_table(unit: Unit) -> Table:
    title = "Psychic powers: pass a reaction test first"
    return prose("powers", title, (rule_line(power) for power in unit.powers))


def rules_table(unit: Unit, wording: Wording) -> Table:
    if wording >= Wording.NAMES:
        rules = [_names("Rules (see glossary)", (rule.name for rule in unit.rules))]
    else:
        rules = _rule_lines(unit)
    kit = _names("Equipment", _kit(unit, wording))
    lines = [line for line in (_save(unit), _encumbrance(unit), *rules, kit) if line]
    if lines and wording is not Wording.FULL:
        lines = [joined(lines)]
    return prose("rules", "" if wording is Wording.TERSE else "Special rules", lines)


def _rule_lines(unit: Unit) -> list[Cell]:
    rules = rules_in_play([unit])
    spent = [rule for rule in rules if rule not in unit.rules and rule.counted]
    return [
        *(rule_line(rule) for rule in rules if rule.text and rule not in spent),
        _names("Already counted", (rule.name for rule in spent)),
        _names("No effect", (rule.name for rule in rules if rule.text == "")),
        _names(UNKNOWN_RULES, (rule.name for rule in rules if rule.text is None)),
    ]


def _kit(unit: Unit, wording: Wording) -> Iterator[str]:
    """Name what is carried and has no line among the weapons."""
    named = {name_key(rule.name) for rule in unit.rules}
    for item in unit.equipment:
        is_a_rule = name_key(item.name) in named and item.count in (1, unit.figures)
        if not (item.unknown or is_a_rule or any(map(has_own_line, item.modes))):
            name = item.name if item.count == unit.figures else counted_name(item.count, item.name)
            thrown = [mode for mode in item.modes if is_ranged(mode) and wording is Wording.FULL]
            yield name + "".join(f" ({dice_in_words(mode)})" for mode in thrown[:1])


def _save(unit: Unit) -> Cell:
    multiplier, ap, pierced = unit.save
    piercing = f"AP{NO_BREAK}{ap} or better"
    if multiplier == 1:
        die = plain(f"armour {pierced}.", source(unit, "pierced_armour"))
        return joined([strong(f"Hit by AP{NO_BREAK}1–{ap}:"), die]) if pierced else ()
    if pierced:
        text = f"Armour ×{multiplier} against fire, but a plain {pierced} against {piercing}."
    else:
        text = (
            f"Armour ×{multiplier} against fire{f', but not {piercing}' if ap else ' of any AP'}."
        )
    return rule_line(Rule(name="Save", text=text))


def _encumbrance(unit: Unit) -> Cell:
    slowed = f'{unit.encumbered_move}", {unit.encumbered_move_die}'
    if not unit.encumbered:
        return ()
    return rule_line(Rule(name="Encumbered", text=f"Moves {slowed} with its heavy weapons."))


def rules_in_play(units: Iterable[Unit]) -> list[Rule]:
    """List the units' rules and those of their weapons, each once."""
    found: dict[Rule, None] = {}
    for unit in units:
        of_weapons = (rule for each in unit.all_weapons for rule in each.rules)
        found |= dict.fromkeys([*unit.rules, *of_weapons])
    return list(found)


def rule_line(rule: Rule) -> Cell:
    colon = ":" if rule.text and not rule.name.endswith(("!", "?")) else ""
    return joined([strong(rule.name + colon), plain(rule.text or "")])


def notes_table(unit: Unit, force: Force, first: Iterable[str] = ()) -> Table:
    notes = [*first, *_companions(unit, force), *map(sentence, unit.notes)]
    if unit.approximate:
        notes.append("Approximate: restated from a later edition.")
    if changed := list(_overridden(unit)):
        notes.append(f"{OVERRIDE_MARK} Overridden: {', '.join(changed)}.")
    return prose("notes", "", [quiet(" ".join(notes))] if notes else [])


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")


def _names(label: str, names: Iterable[str]) -> Cell:
    once = dict.fromkeys(names)
    listed = ("; " if any("," in name for name in once) else ", ").join(once)
    return joined([strong(f"{label}:"), plain(f"{listed}.")]) if listed else ()


def _companions(unit: Unit, force: Force) -> Iterator[str]:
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
    owners = [("", unit), *((each.label, each) for each in unit.weapons)]
    owners += [(each.name, each) for each in unit.roster]
    names = (
        f"{name} {key.replace('_', ' ')}".strip()
        for name, owner in owners
        for key in sorted(owner.overridden - (unit.overridden if owner in unit.roster else set()))
    )
    yield from dict.fromkeys(names)
