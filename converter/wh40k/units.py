"""A unit says who is in it, and what each of them carries."""

from typing import Literal

from converter.common.diagnostics import Diagnostic, Span
from converter.common.frozen import Frozen
from converter.wh40k.profiles import Gear, Profile


class Group(Frozen):
    """A group is the models of one unit that have the same stat line and the same wargear."""

    profile: Profile
    count: int
    wargear: tuple[Gear, ...] = ()


class SizeLimit(Frozen):
    """The codex allows this many models of one profile."""

    profile: str
    least: int
    most: int


class Option(Frozen):
    """An option is one thing that the codex offers. Each of several alternatives is one."""

    gear: tuple[Gear, ...] = ()
    replaces: tuple[str, ...] = ()
    """This names the wargear that is given up. It is empty for an addition."""
    bearer: str | None = None
    """Models of this profile may take it; `None` is any."""
    most: int | None = None
    """This many models may take it or its alternatives; `None` is all of them."""
    per: int | None = None
    """`most` counts for every so many models in the unit."""
    becomes: str | None = None
    """The bearer changes to this profile, such as a Nob or a weapon team."""
    choice: int = 0
    """Options with the same non-zero number are alternatives, and share `most`."""
    points: int | None = None


class Override(Frozen):
    """An override is a Stargrunt value as the player typed it. The mapping gives it meaning."""

    key: str
    value: str
    target: str | None = None
    """This is the weapon or the kind of figure that it is for; `None` is the unit."""
    span: Span | None = None


class Posting(Frozen):
    level: Literal["company", "platoon"]
    name: str


class Unit(Frozen):
    name: str
    groups: tuple[Group, ...]
    """These are the models as fielded. Several vehicles are a squadron."""
    aliases: tuple[str, ...] = ()
    """An army list may ask for it by these names too."""
    callsign: str | None = None
    role: str | None = None
    points: int | None = None
    types: tuple[str, ...] = ()
    """These are the types or keywords of every model; see also `Profile.types`."""
    special_rules: tuple[str, ...] = ()
    capacity: int | None = None
    edition: str | None = None
    """Set where it differs from the force's, as in a list that draws on several codexes."""
    restated: bool = False
    """It is of a later edition, and has been put on the 2008 scale."""

    spare_profiles: tuple[Profile, ...] = ()
    """No model has these stat lines yet. They are for options to use."""
    sizes: tuple[SizeLimit, ...] = ()
    options: tuple[Option, ...] = ()
    overrides: tuple[Override, ...] = ()

    formation: tuple[Posting, ...] = ()
    """This is where the list puts it, outermost first."""
    commands: bool = False
    """The list names it as the commander of its innermost formation."""
    key: str | None = None
    """The key is unique in the force, for other units to refer to."""
    attached_to: str | None = None
    rides_in: str | None = None

    notes: tuple[str, ...] = ()
    """These say what was assumed where the source is silent, and are printed on the card."""
    span: Span | None = None
    diagnostics: tuple[Diagnostic, ...] = ()
    """These problems follow the unit into an army list, and mark its card."""

    @property
    def figures(self) -> int:
        return sum(group.count * group.profile.figures for group in self.groups)

    @property
    def models(self) -> int:
        """Count the bases: a weapon team is one."""
        return sum(group.count for group in self.groups)

    @property
    def profiles(self) -> tuple[Profile, ...]:
        """Give each group's stat line, and then the spare ones."""
        return (*(group.profile for group in self.groups), *self.spare_profiles)

    @property
    def held(self) -> tuple[Gear, ...]:
        return tuple(gear for group in self.groups for gear in group.wargear)

    @property
    def held_or_offered(self) -> tuple[Gear, ...]:
        return (*self.held, *(gear for option in self.options for gear in option.gear))
