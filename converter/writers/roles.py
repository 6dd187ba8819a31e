"""Units are sorted under their battlefield roles, for a contents page or a menu."""

from collections.abc import Sequence

from converter import wh40k
from converter.common.names import fold, name_key
from converter.stargrunt import Unit

_ROLES = ("hq", "character", "elite", "troop", "battleline", "transport", "fast", "heavy")
_NO_ROLE = "Other units"


def by_role(units: Sequence[Unit | wh40k.Unit]) -> dict[str, list[int]]:
    """Give the units' indexes under each role, in the order in which a codex prints them."""
    spellings: dict[str, str] = {}
    roles: dict[str, list[int]] = {}
    for index, unit in enumerate(units):
        role = unit.role or _NO_ROLE
        roles.setdefault(spellings.setdefault(name_key(role), role), []).append(index)

    def rank(role: str) -> tuple[int, bool]:
        places = (place for place, word in enumerate(_ROLES) if word in fold(role))
        return next(places, len(_ROLES)), role == _NO_ROLE

    return {role: roles[role] for role in sorted(roles, key=rank)}
