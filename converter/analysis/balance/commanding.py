"""Which subordinate a commander spends an action on."""

from collections.abc import Container
from math import prod

from converter.analysis.balance.pieces import Piece
from converter.engine.chance import Chance
from converter.engine.command import Link, rally_checks, transfer_check
from converter.engine.morale import Confidence

_RALLY_WORTH = 3
"""In activations."""


def needs_rally(piece: Piece) -> bool:
    if piece.confidence < Confidence.SHAKEN:
        return False
    return piece.confidence > Confidence.best_for(piece.unit.fatigue)


def best_order(
    chance: Chance, commander: Piece, commanded: Container[Piece], at_least: float
) -> tuple[Piece, Link] | None:
    """The subordinate whose rally or extra activation is likely to add the most fire."""
    if commander.confidence >= Confidence.BROKEN:
        return None
    in_sight = bool(chance.pick((1, 1)))
    best = None
    for other, skipped in commander.subordinates:
        rallying = needs_rally(other)
        gain = other.rating.punch * (_RALLY_WORTH if rallying else 1)
        if gain <= at_least or not other.in_play or other.ride or other in commanded:
            continue
        link = Link(commander.nerve, other.nerve, in_sight=in_sight, levels_skipped=skipped)
        known = commander.post.likelihoods
        if (link, rallying) not in known:
            rules = commander.rules.command
            checks = rally_checks(link, rules) if rallying else (transfer_check(link, rules),)
            known[link, rallying] = prod(check.likelihood for check in checks if check)
        if (gain := gain * known[link, rallying]) > at_least:
            best, at_least = (other, link), gain
    return best
