"""The 40K model is what the front end makes, and what the mapping takes."""

from converter.wh40k.cells import BLANK, Cell, CellKind, Range, RangeKind, Save, WeaponType
from converter.wh40k.forces import Force, Picture, Reading, StatedRules
from converter.wh40k.profiles import Gear, GearKind, Mode, Profile
from converter.wh40k.units import Group, Option, Override, Posting, SizeLimit, Unit

__all__ = [
    "BLANK",
    "Cell",
    "CellKind",
    "Force",
    "Gear",
    "GearKind",
    "Group",
    "Mode",
    "Option",
    "Override",
    "Picture",
    "Posting",
    "Profile",
    "Range",
    "RangeKind",
    "Reading",
    "Save",
    "SizeLimit",
    "StatedRules",
    "Unit",
    "WeaponType",
]
