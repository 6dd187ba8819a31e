"""What a model is, from its unit type and its stat line."""

from converter import wh40k
from converter.common.names import fold, phrase
from converter.mapping.cells import amount

# Rosters list a battlefield role among the types, and these two must not read as Fast and Heavy.
_ROLES = ("fast attack", "heavy support")
_HQ_ROLES = {"hq", "headquarters", "cg", "cuartel general", "character", "epic hero", "warlord"}


class Types:
    """The unit types of one model. `"open topped" in types` looks inside each of them."""

    def __init__(self, unit: wh40k.Unit, profile: wh40k.Profile) -> None:
        self.profile = profile
        self.names = [each for each in (*profile.types, *unit.types) if fold(each) not in _ROLES]

    def __contains__(self, words: str) -> bool:
        return any(phrase(words) in phrase(name) for name in self.names)

    @property
    def super_heavy(self) -> bool:
        return any(each in self for each in ("super heavy", "superheavy", "titan", "knight"))

    @property
    def walker(self) -> bool:
        if not self.profile.is_vehicle:
            return False
        fights = amount(self.profile.ws) > 0 and amount(self.profile.attacks) > 0
        driven = any(each in self for each in ("tank", "skimmer", "flyer"))
        return "walker" in self or (fights and not driven)

    @property
    def creature(self) -> bool:
        kinds = ("monstrous", "gargantuan", "dreadnought")
        rides_or_marches = "cavalry" in self and "creature" not in self
        return any(each in self for each in kinds) and not (
            self.profile.is_vehicle or rides_or_marches
        )

    @property
    def gun(self) -> bool:
        """An artillery piece, as against its crew."""
        if self.profile.is_vehicle:
            return "artillery" in self
        return "artillery" in self and amount(self.profile.ws) == 0


def is_hq(role: str | None) -> bool:
    return role is not None and (fold(role) in _HQ_ROLES or "hq" in fold(role).split())
