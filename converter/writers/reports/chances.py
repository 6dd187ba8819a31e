"""Show a chance as a percentage and as a bar."""

from fractions import Fraction

_BAR = 40
_EIGHTHS = " ▏▎▍▌▋▊▉"
RARE = Fraction(1, 2000)


def percent(chance: Fraction | float) -> str:
    """Round to a tenth, but never to impossible or certain."""
    if 0 < chance < RARE:
        return "<0.1%"
    if 1 - RARE < chance < 1:
        return ">99.9%"
    return f"{float(chance):.1%}"


def bar(share: Fraction | float, blocks: bool) -> str:
    """Draw a bar, in block characters if the terminal has them."""
    if not blocks:
        return "#" * round(share * _BAR)
    whole, part = divmod(round(share * _BAR * len(_EIGHTHS)), len(_EIGHTHS))
    return ("█" * whole + _EIGHTHS[part]).rstrip()
