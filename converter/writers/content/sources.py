"""Ties a printed value to the working behind it."""

from converter.stargrunt import Figure, Traced, Weapon
from converter.writers.content.tables import Source


def source(owner: Traced, key: str) -> Source:
    return Source(
        key,
        weapon=owner.label if isinstance(owner, Weapon) else "",
        figure=owner.name if isinstance(owner, Figure) else "",
        overridden=key in owner.overridden,
    )
