"""Write the working behind each value as plain text."""

from collections.abc import Iterable, Iterator, Sequence

from converter.mapping.overrides import spoken
from converter.stargrunt import Force, Unit, Weapon, Working
from converter.stargrunt.value import SCALE, valuation

_KEY = """\
article   stated by the conversion article
author    from its author's force lists and house rules
default   this project's choice, which a rules file or an override can change
rules     changed by a rule set
override  set by the player"""


def write_explanation(forces: Sequence[Force]) -> str:
    sections = []
    for force in forces:
        sections += ["\n".join(_unit(unit)) for unit in force.units]
        if not force.units:
            sections.append("\n".join([force.name, *_weapons(force.armoury)]))
    return "\n\n".join([*sections, _KEY])


def _unit(unit: Unit) -> Iterator[str]:
    facts = [str(unit.kind), *filter(None, [unit.model]), *["approximate"] * unit.approximate]
    yield f"{unit.id} {unit.title} ({', '.join(facts)})".strip()
    yield from _lines(unit.working, "  ")
    yield from (f"  note: {each}" for each in unit.notes)
    shown = set(unit.working)
    for figure in unit.roster:
        if fresh := [line for line in figure.working if line not in shown]:
            yield f"  {figure.name}" + (f" with {figure.fires}" if figure.fires else "")
            yield from _lines(fresh, "    ")
            shown.update(fresh)
    yield from _weapons(unit.all_weapons)
    yield from (f"  {item.name}: no profile found" for item in unit.equipment if item.unknown)
    yield from _value(unit)


def _value(unit: Unit) -> Iterator[str]:
    """Work through the formula, leaving out the terms that change nothing."""
    terms = valuation(unit)
    attack, weights = sum(terms.attack.values()), terms.weights
    parts = " + ".join(f"{name} {each:.1f}" for name, each in terms.attack.items() if each)
    factors = "".join(f" x {name} {each:.2f}" for name, each in terms.factors.items() if each != 1)
    yield "  Stargrunt value, fitted to simulated games and not playtested"
    yield f"{'    attack':<22} {parts}: {attack:.1f}"
    yield f"{'    body':<22} {terms.body:.2f}, where a figure in d6 armour is 1"
    yield (
        f"{'    value':<22} {SCALE} x {attack:.1f}^{weights.attack_power}"
        f" x {terms.body:.2f}^{weights.body_power}{factors}: {terms.value}"
    )


def _weapons(weapons: Iterable[Weapon]) -> Iterator[str]:
    for weapon in weapons:
        yield f"  {weapon.label}"
        yield from _lines(weapon.working, "    ")


def _lines(working: Iterable[Working], indent: str) -> Iterator[str]:
    return (f"{indent + spoken(line.key):<22} {line}" for line in working)
