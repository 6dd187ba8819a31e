"""Where the games are played, and what they leave out."""

from typing import NamedTuple

from converter.engine.ranges import Cover

BACK_EDGE = 12
"""Inches behind its start line at which a routed unit leaves the table."""

LEFT_OUT = (
    "terrain, flanks, hidden units and objectives: everyone sees everyone, and hits front armour",
    "good play: both sides follow the same few fixed habits",
    "special rules that change no number, and psychic powers that are not weapons",
    "artillery, deep strikes, reserves and industrial accidents; aircraft stay over the table",
    "characters joining squads, merging units, and losing a heavy weapon's loader",
)


class Battlefield(NamedTuple):
    """A strip of even ground. The only position that a unit has is how far along it stands."""

    distance: float = 36
    cover: Cover = Cover.SOFT
    turns: int = 30

    def __str__(self) -> str:
        cover = "in the open" if self.cover is Cover.OPEN else f"in {self.cover} cover"
        return (
            f'The sides start {self.distance:g}" apart and close in, {cover} unless they charge.'
            " A side loses when its unbroken troops are down to half of what it began with, and to"
            f" a third of the enemy's. After {self.turns} turns it is a draw."
        )
