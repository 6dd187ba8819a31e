"""The weapon or the figure that an override is for."""

from collections.abc import Iterable

from converter.common.names import name_key
from converter.readers.datasheet.models import find_profile, rows_of
from converter.readers.datasheet.outfit import same_name
from converter.wh40k import Override, Unit


def subject(override: Override) -> tuple[str, str]:
    """Equal for two overrides that set the same thing."""
    return name_key(override.key), name_key(override.target or "")


def weapon_target(name: str, weapons: Iterable[str]) -> str | None:
    """`bolters` as `Boltgun`, and `missile launchers (krak)` as `Missile launcher (krak)`."""
    known = list(weapons)
    weapon, bracket, mode = name.partition(" (")
    for typed, rest in ((name, ""), (weapon, bracket + mode)):
        if typed in known:
            return name
        if found := next((each for each in known if same_name(each, typed)), None):
            return found + rest
    return None


def target_in(unit: Unit, name: str, exactly: bool = False) -> str | None:
    """The unit's own name for it. Unless `exactly`, `Sergeant` means Space Marine Sergeant."""
    rows = rows_of(unit.but(spare_profiles=()))
    profile = find_profile(name, rows)
    if profile and name_key(profile.name) == name_key(name):
        return profile.name
    weapon = weapon_target(name, (each.name for each in unit.held))
    return weapon or (profile.name if profile and not exactly else None)


def with_exact_target(override: Override, unit: Unit) -> Override:
    """A target that the unit lacks is left as typed, for the conversion to report."""
    target = target_in(unit, override.target) if override.target else None
    return override.but(target=target) if target else override
