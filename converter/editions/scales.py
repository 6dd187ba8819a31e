"""Tell which scale a stat line is on, from its headings and values."""

from collections.abc import Iterable
from enum import Enum

from converter.common.diagnostics import CommandHint, InputError, error
from converter.rules.conversion import look_up
from converter.wh40k import Cell, CellKind, Force, Mode, Profile
from converter.wh40k.editions import edition_named


class Scale(Enum):
    """The editions of a scale share a stat line. Its value is the one assumed if none is stated."""

    OLD = "5"
    EIGHTH = "9"
    TENTH = "10"

    @classmethod
    def of(cls, edition: str) -> "Scale":
        if edition in ("8", "9"):
            return cls.EIGHTH
        return cls.TENTH if edition in ("10", "11") else cls.OLD

    def __str__(self) -> str:
        names = {"5": "3rd to 7th", "9": "8th or 9th", "10": "10th or 11th"}
        return f"the {names[self.value]} edition"


def _is_roll(cell: Cell | None) -> bool:
    return cell is not None and cell.kind is CellKind.ROLL


def profile_scale(profile: Profile, stated: str | None) -> Scale:
    """Tell the scale. Raise `InputError` if it could be either of two, with no edition stated."""
    skills = [cell for cell in (profile.ws, profile.bs) if cell is not None]
    rolls = [cell for cell in skills if _is_roll(cell)]
    numbers = [cell for cell in skills if cell.known and cell.value > 0]
    tenth = profile.objective_control is not None or _is_roll(profile.leadership)
    later_layout = profile.move is not None and profile.initiative is None
    if profile.is_vehicle and not rolls:
        return Scale.OLD
    if stated and Scale.of(stated) is not Scale.OLD:
        return Scale.of(stated)
    if numbers and (rolls or later_layout or tenth) and not stated:
        written = " and ".join(f"{name} {cell.text}" for name, cell in _skills(profile))
        doubt = "on two scales" if rolls else "without a +, in a later edition's table"
        hint = CommandHint(
            "write skills as 3+ for a later edition, or say which it is with --edition",
            "write skills as 3+ for a later edition, or add a line such as 'Edition: 5' under Text",
        )
        raise InputError(
            error("ambiguous-edition", f"{profile.name} has {written}, {doubt}", hint=hint)
        )
    if numbers and not rolls:
        return Scale.OLD
    if tenth or (later_layout and not skills):
        return Scale.TENTH
    return Scale.EIGHTH if rolls or later_layout else Scale.OLD


def _skills(profile: Profile) -> list[tuple[str, Cell]]:
    return [(name, cell) for name, cell in (("WS", profile.ws), ("BS", profile.bs)) if cell]


def mode_scale(mode: Mode, bearer: Scale) -> Scale:
    """A later edition's unit may carry a weapon of the bundled armoury, which needs no change."""
    if mode.attacks is not None or mode.skill is not None:
        return Scale.TENTH
    if mode.damage is not None or (mode.ap.known and mode.ap.value < 0):
        return Scale.EIGHTH if bearer is Scale.OLD else bearer
    return Scale.OLD


def edition_of(force: Force, scale: Scale, profiles: Iterable[Profile]) -> str:
    """Name the force's edition, from its file or its game system if the values agree."""
    for name in (force.edition, force.game_system):
        try:
            if name and Scale.of(edition := edition_named(name)) is scale:
                return edition
        except InputError:
            continue
    if scale is Scale.OLD:
        lines = list(profiles)
        if any(profile.move is not None for profile in lines):
            return "heresy2"
        if any(profile.hull_points is not None for profile in lines):
            return "7"
    return scale.value


_SKILL_TOTAL = 7
_LEADERSHIP_TOTAL = 14


def restated_by_row(row: tuple[int, ...], label: str, cell: Cell | None) -> Cell | None:
    """Restate a cell by a row of the rule set. One that keeps its value needs no words."""
    if cell is None or not cell.known or (value := look_up(row, cell.value)) == cell.value:
        return cell
    return Cell.number(value, f"{label} {cell.text} is {label} {value}")


def restated_skill(label: str, cell: Cell | None) -> Cell | None:
    """Turn `3+` into 4, and also a 3 that has lost its plus once the edition is known."""
    if cell is None or cell.kind not in (CellKind.ROLL, CellKind.NUMBER) or not cell.value:
        return cell
    value = max(0, _SKILL_TOTAL - cell.value)
    return Cell.number(value, f"{label} {cell.value}+ is {label} {value}")


def restated_leadership(cell: Cell | None) -> Cell | None:
    """Turn `6+` into 8, and also a 6 that has lost its plus."""
    if cell is None or cell.kind not in (CellKind.ROLL, CellKind.NUMBER):
        return cell
    value = max(0, _LEADERSHIP_TOTAL - cell.value)
    return Cell.number(value, f"Ld {cell.value}+ is Ld {value}")
