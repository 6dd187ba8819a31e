"""These nodes hold a builder's text export, which has names and as a rule no stat lines.

The text does not tell a model from its wargear, so both are items until the catalogue is asked.
"""

from dataclasses import dataclass, field

from converter.common.diagnostics import Span
from converter.syntax.selections import RawProfile
from converter.syntax.text import Fragment
from converter.syntax.tree import Counting


@dataclass(slots=True, eq=False)
class ExportItem:
    """An item is a unit, some models or a piece of wargear, with whatever is listed under it."""

    name: str
    """The name is empty for the five models of `5 with Ash rifle`."""
    place: Fragment
    """The place takes in any brackets after the name, which may turn out to be a part of it."""
    count: int | None = None
    counting: Counting = Counting.TOTAL
    """This says whether the count is for each one of the item above, or for all of them."""
    points: int | None = None
    items: list["ExportItem"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class ExportedUnit:
    top: ExportItem
    role: str | None = None
    faction: str = ""
    """Its detachment names this catalogue."""
    is_warlord: bool = False
    enhancements: list[ExportItem] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)
    """These lines, such as `Mark: Ember`, are neither models nor wargear."""
    leads: list[Fragment] = field(default_factory=list)
    led_by: list[Fragment] = field(default_factory=list)
    attached_unit: int | None = None
    """Units with the same number are one bodyguard and its leaders."""
    is_bodyguard: bool = False
    profiles: list[RawProfile] = field(default_factory=list)
    """BattleScribe can add these, and the rules and categories."""
    rules: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Export:
    """An export is one army, as a list builder writes it for people to read."""

    span: Span
    name: str = ""
    factions: list[str] = field(default_factory=list)
    """Each of these may name its army, the likeliest first."""
    is_faction_stated: bool = False
    """The first of them is sure to name an army, and is not just a line above the units."""
    editions: list[str] = field(default_factory=list)
    """It is of one of these, the likeliest first, or of any if there are none."""
    names_every_weapon: bool = False
    """Other builders name only what was chosen, and leave out a weapon that is no choice."""
    stated_units: int | None = None
    units: list[ExportedUnit] = field(default_factory=list)
    profiles: list[RawProfile] = field(default_factory=list)
    """These stand in a summary below all the units."""
