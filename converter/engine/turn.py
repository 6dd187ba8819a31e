"""Whose go it is."""

from converter.engine.chance import Chance


def first_side(chance: Chance, units: tuple[int, int]) -> int:
    """The index of the side that opens a turn: the one with fewer units, or either by lot."""
    if units[0] == units[1]:
        return chance.pick((1, 1))
    return units.index(min(units))


def may_pass(waiting: int, enemy_waiting: int) -> bool:
    """A side may pass while it has fewer units yet to activate."""
    return waiting < enemy_waiting
