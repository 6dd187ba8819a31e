"""These are weapons, equipment and special rules, in Stargrunt terms."""

from converter.common.frozen import Frozen
from converter.stargrunt.dice import Die, Impact
from converter.stargrunt.terms import Category, Effect
from converter.stargrunt.working import Traced

LARGE_BLAST = 5
"""A blast marker of this many inches or more is a large one."""


class Rule(Frozen):
    """A special rule's `text` is empty if it has no effect, and `None` if it is unknown."""

    name: str
    text: str | None = None
    counted: bool = False
    """The dice hold all that it does, so a card needs only its name."""


class Weapon(Traced):
    """This is one mode of a weapon. The modes of one weapon share `name`, and stand together."""

    name: str
    mode: str = ""
    category: Category
    count: int = 1
    """This many figures carry it, or a vehicle mounts this many."""
    firing: int = 0
    """It is the one weapon that this many figures fire. A vehicle fires all that it has."""
    bearers: tuple[str, ...] = ()
    """These kinds of figure carry it."""

    firepower: float | None = None
    """Only a small arm has this."""
    firepower_die: Die | None = None
    """A support or heavy weapon has this. A vehicle's small arm has it beside `firepower`."""
    further_dice: tuple[Die, ...] = ()
    """Rolled with `firepower_die`, for many shots or, under some rules, for steps past d12."""
    blast_dice: tuple[Die, ...] = ()
    """A large blast rolls these too, but at infantry only."""
    impact: Die
    """This is rolled against infantry. For a melee weapon it is the damage die."""
    impact_vs_armour: Impact | None = None
    weapon_class: int | None = None
    blast: int = 0
    """Its 40K blast marker is this many inches across (3, 5, 7 or 10), or 0 if it has none."""
    ap: int | None = None
    """This is its 40K AP, where that is good enough to pierce a save."""
    close_only: bool = False
    max_range: int | None = None
    """A rule set may limit its range to this many inches."""
    light: bool = False
    """Against vehicles it fires as small arms do."""
    harms_armour: int | None = None
    """This is the thickest 40K armour value that it can glance. With `None`, it pierces any."""
    harms_class: int | None = None
    """It can harm every armour value of this class. With -1, there is no such class."""
    fire_control: bool = False
    """`firepower_die` is a fire control die."""

    crew: int = 1
    set_up: bool = False
    """It takes an action to set up, and one to take down."""
    encumbers: bool = False
    one_shot: bool = False
    thrown: bool = False
    """It is a grenade or a bomb."""
    psychic: bool = False

    effects: frozenset[Effect] = frozenset()
    rules: tuple[Rule, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.mode})" if self.mode else self.name

    @property
    def sides(self) -> int:
        """Add up the sides of the dice that it rolls at infantry, without the quality die."""
        return sum((*self.further_dice, *self.blast_dice), self.firepower_die or 0)

    @property
    def lobs(self) -> bool:
        """Say whether it can fire indirectly."""
        return Effect.BARRAGE in self.effects and not self.close_only


class Equipment(Frozen):
    """Equipment is wargear outside the squad's firepower: grenades, one-shot weapons and kit."""

    name: str
    count: int = 1
    modes: tuple[Weapon, ...] = ()
    """These hold the dice of a grenade or a one-shot weapon."""
    unknown: bool = False
    """It may be a weapon, but has no profile. The card flags it."""
