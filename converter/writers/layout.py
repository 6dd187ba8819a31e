"""Holds the player's choices for what is printed."""

from pathlib import Path

from pydantic import Field

from converter.common.frozen import Frozen
from converter.writers.choices import CardSize, Paper, Part


class Layout(Frozen):
    paper: Paper = Paper.A4
    size: CardSize = CardSize.STANDARD
    parts: frozenset[Part] | None = None
    """`None` suits the input: a pack for an army, a booklet for a codex, else just cards."""
    without: frozenset[Part] = frozenset()
    """These are left out whatever `parts` says. Only this keeps out the list of what is missing."""
    accent: str | None = Field(default=None, pattern=r"^#[0-9a-fA-F]{6}$")
    """This colour takes the place of each force's own."""
    low_ink: bool = False
    """This prints rules in place of solid bands and tints."""
    links: tuple[str, ...] = ()
    """Each force's order of battle carries one of these addresses, in turn, as a QR code."""
    templates: Path | None = None
    """The files in this folder take the place of the bundled templates of the same name."""
