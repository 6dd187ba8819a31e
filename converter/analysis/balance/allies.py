"""Several forces as one side."""

from collections.abc import Sequence

from converter.stargrunt import Force, Formation


def allied(forces: Sequence[Force]) -> Force:
    """Each keeps its own chain of command. Its IDs gain its number, as in `2.A1`."""
    if len(forces) == 1:
        return forces[0]
    numbered = list(enumerate(forces, 1))
    return Force(
        name=" and ".join(dict.fromkeys(force.name for force in forces)),
        kind="army",
        units=tuple(
            unit.but(id=_own(number, unit.id) or "", rides_in=_own(number, unit.rides_in))
            for number, force in numbered
            for unit in force.units
        ),
        formations=tuple(_renamed(n, each) for n, force in numbered for each in force.formations),
        span=forces[0].span if forces else None,
    )


def _own(number: int, name: str | None) -> str | None:
    return name and f"{number}.{name}"


def _renamed(number: int, formation: Formation) -> Formation:
    return formation.but(
        commander=_own(number, formation.commander),
        units=tuple(_own(number, each) for each in formation.units),
        formations=tuple(_renamed(number, each) for each in formation.formations),
    )
