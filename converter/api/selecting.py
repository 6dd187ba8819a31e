"""Pick cards by name, callsign or ID."""

from collections.abc import Sequence

from converter import stargrunt, wh40k
from converter.common.diagnostics import InputError, error
from converter.common.names import did_you_mean, fold, name_key, some_of


def matching(units: Sequence[stargrunt.Unit], name: str) -> list[stargrunt.Unit]:
    """Give the cards called exactly that or, if none is, those with it as a part of their name."""
    key = name_key(name)
    found = [unit for unit in units if unit.id and fold(unit.id) == fold(name)]
    found = found or [
        unit
        for unit in units
        if key in (name_key(unit.name), name_key(unit.title), name_key(unit.callsign or unit.name))
    ]
    found = found or [u for u in units if key and key in name_key(f"{u.title} {u.model or ''}")]
    if not found:
        titles = [unit.callsign or unit.name for unit in units]
        hint = did_you_mean(name, [*titles, *(unit.name for unit in units)])
        message = f"no unit is called {name}"
        hint = hint or f"the units are {some_of(titles)}"
        raise InputError(error("unknown-unit", message, hint=hint))
    return found


def select(
    sources: Sequence[wh40k.Force], forces: Sequence[stargrunt.Force], names: Sequence[str]
) -> tuple[list[wh40k.Force], list[stargrunt.Force]]:
    """Give both sides of a conversion, with only the named cards. They keep their IDs."""
    everyone = [unit for force in forces for unit in force.units]
    chosen = {id(unit) for name in names for unit in matching(everyone, name)}
    kept_sources, kept_forces = [], []
    for source, force in zip(sources, forces, strict=True):
        cards = [unit for unit in force.units if id(unit) in chosen]
        if not cards:
            continue
        indexes = list(dict.fromkeys(card.source for card in cards))
        units = tuple(card.but(source=indexes.index(card.source)) for card in cards)
        kept_sources.append(source.but(units=tuple(source.units[i] for i in indexes), skipped=()))
        kept_forces.append(force.but(units=units, formations=(), skipped=()))
    return kept_sources, kept_forces
