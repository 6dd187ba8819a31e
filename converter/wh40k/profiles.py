"""These are the stat lines of models and of their wargear."""

from enum import StrEnum

from converter.common.frozen import Frozen
from converter.common.names import stems
from converter.wh40k.cells import BLANK, Cell, CellKind, Range, RangeKind, Save, WeaponType

_NO_WEAPON_TEAMS = frozenset({"kill", "leader", "strike", "breacher", "stealth", "battlesuit"})


class Profile(Frozen):
    """A profile is a stat line. A column that its table lacks is `None`, and a `-` is `BLANK`."""

    name: str
    ws: Cell | None = None
    bs: Cell | None = None
    strength: Cell | None = None
    toughness: Cell | None = None
    wounds: Cell | None = None
    initiative: Cell | None = None
    attacks: Cell | None = None
    leadership: Cell | None = None
    save: Save | None = None
    front: Cell | None = None
    side: Cell | None = None
    rear: Cell | None = None
    hull_points: Cell | None = None
    move: Cell | None = None
    objective_control: Cell | None = None
    types: tuple[str, ...] = ()
    """This model's own unit types or keywords: `Jump Infantry`, `Tank`, `Open-topped`."""

    @property
    def is_vehicle(self) -> bool:
        return self.front is not None and self.front.known

    @property
    def figures(self) -> int:
        """Count the figures on one base: a weapon team with W 2 is two."""
        if self.wounds is None or self.wounds.value != 2:
            return 1
        # A team is the whole base only where the name ends so: not in Team Leader or Kill Team.
        names = (
            stems(name.partition("(")[0].partition(" w/")[0]) for name in (self.name, *self.types)
        )
        teams = (
            words for words in names if words[-1:] == ["team"] or "weapon team" in " ".join(words)
        )
        return 2 if any(_NO_WEAPON_TEAMS.isdisjoint(words) for words in teams) else 1


class Mode(Frozen):
    """A mode is one line of a weapon table."""

    name: str = ""
    """A missile launcher has `frag`. The name is empty for a weapon with one profile."""
    range: Range = Range()
    strength: Cell = BLANK
    ap: Cell = BLANK
    type: WeaponType = WeaponType()
    attacks: Cell | None = None
    """This, `skill` and `damage` are columns of the later editions only."""
    skill: Cell | None = None
    damage: Cell | None = None
    restated: tuple[str, ...] = ()
    """This tells how a later edition's range and type became these."""

    @property
    def is_melee(self) -> bool:
        if self.range.kind is RangeKind.MELEE or self.type.name == "Melee":
            return True
        by_user = self.strength.kind in (CellKind.USER, CellKind.PLUS, CellKind.TIMES)
        return self.range.kind is RangeKind.BLANK and by_user


class GearKind(StrEnum):
    WEAPON = "weapon"  # has modes; grenades too
    EQUIPMENT = "equipment"  # known not to be a weapon
    POWER = "power"  # a psychic power, with modes if it is a shooting attack
    UNKNOWN = "unknown"  # may be a weapon, but no profile was found


class Gear(Frozen):
    """Gear is a weapon, an item or a psychic power, with its profile already looked up."""

    name: str
    kind: GearKind = GearKind.WEAPON
    modes: tuple[Mode, ...] = ()
    count: int = 1
    """Each model has this many: 2 for a pair of claws, or for two sponsons."""

    def mode_name(self, mode: Mode) -> str:
        """Name a mode. A beamer's lines have no names, so each goes by its range."""
        if mode.name or mode.is_melee:
            return mode.name
        ranges = {each.range.text for each in self.modes if not each.name and not each.is_melee}
        return mode.range.text if len(ranges) > 1 else ""

    def label(self, mode: Mode) -> str:
        """Give what a card calls one of its modes: `Missile launcher (frag)`."""
        name = self.mode_name(mode)
        return f"{self.name} ({name})" if name else self.name
