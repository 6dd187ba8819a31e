"""A unit: who is in it, and what each of them carries."""

from typing import Literal

from converter.common.diagnostics import Diagnostic, Span
from converter.common.frozen import Frozen
from converter.wh40k.profiles import Gear, Profile


class Group(Frozen):
    """Models of one unit with the same stat line and the same wargear."""

    profile: Profile
    count: int
    wargear: tuple[Gear, ...] = ()


class SizeLimit(Frozen):
    """How many models of one profile the codex allows."""

    profile: str
    least: int
    most: int


class Option(Frozen):
    """One thing that the codex offers. A list of alternatives is one option for each."""

    gear: tuple[Gear, ...] = ()
    replaces: tuple[str, ...] = ()
    """The wargear given up, by name; empty for an addition."""
    bearer: str | None = None
    """The profile of the models that may take it; `None` is any."""
    most: int | None = None
    """How many models may take it or its alternatives; `None` is all of them."""
    per: int | None = None
    """`most` counts for every so many models in the unit."""
    becomes: str | None = None
    """The profile that the bearer changes to: a Nob, a weapon team."""
    choice: int = 0
    """Options with the same non-zero number are alternatives, and share `most`."""
    points: int | None = None


class Override(Frozen):
    """A Stargrunt value set by the player, as typed. The mapping gives it meaning."""

    key: str
    value: str
    target: str | None = None
    """The weapon or the kind of figure that it is for; `None` is the unit."""
    span: Span | None = None


class Formation(Frozen):
    level: Literal["company", "platoon"]
    name: str


class Unit(Frozen):
    name: str
    groups: tuple[Group, ...]
    """The models as fielded. Several vehicles are a squadron; a transport is a unit of its own."""
    aliases: tuple[str, ...] = ()
    """Other names by which an army list may ask for it."""
    callsign: str | None = None
    role: str | None = None
    points: int | None = None
    types: tuple[str, ...] = ()
    """Unit types or keywords of every model; see also `Profile.types`."""
    special_rules: tuple[str, ...] = ()
    capacity: int | None = None
    edition: str | None = None
    """Set where it differs from the force's, as in a list that draws on several codexes."""
    restated: bool = False
    """It is of a later edition, and has been put on the 2008 scale."""

    spare_profiles: tuple[Profile, ...] = ()
    """Stat lines that no model has yet, for options to use."""
    sizes: tuple[SizeLimit, ...] = ()
    options: tuple[Option, ...] = ()
    overrides: tuple[Override, ...] = ()

    formation: tuple[Formation, ...] = ()
    """Where the list puts it, outermost first."""
    commands: bool = False
    """Whether the list names it as the commander of its innermost formation."""
    key: str | None = None
    """Unique in the force, for other units to refer to."""
    attached_to: str | None = None
    rides_in: str | None = None

    notes: tuple[str, ...] = ()
    """What was assumed where the source is silent. These are printed on the card."""
    span: Span | None = None
    diagnostics: tuple[Diagnostic, ...] = ()
    """Problems with this unit. They follow it into an army list, and mark its card."""

    @property
    def figures(self) -> int:
        return sum(group.count * group.profile.figures for group in self.groups)

    @property
    def models(self) -> int:
        """Bases: a weapon team is one."""
        return sum(group.count for group in self.groups)

    @property
    def profiles(self) -> tuple[Profile, ...]:
        """Each group's stat line, and then the spare ones."""
        return (*(group.profile for group in self.groups), *self.spare_profiles)

    @property
    def held(self) -> tuple[Gear, ...]:
        return tuple(gear for group in self.groups for gear in group.wargear)

    @property
    def held_or_offered(self) -> tuple[Gear, ...]:
        return (*self.held, *(gear for option in self.options for gear in option.gear))
