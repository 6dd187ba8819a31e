"""Weapons, equipment and special rules, in Stargrunt terms."""

from converter.common.frozen import Frozen
from converter.stargrunt.dice import Die, Impact
from converter.stargrunt.terms import Category, Effect
from converter.stargrunt.working import Traced

LARGE_BLAST = 5
"""A blast marker of this many inches or more is a large one."""


class Rule(Frozen):
    """A special rule. Its `text` is empty if it has no effect, and `None` if it is unknown."""

    name: str
    text: str | None = None
    counted: bool = False
    """The dice hold all that it does, so a card needs only its name."""


class Weapon(Traced):
    """One mode of a weapon. The modes of one weapon share `name`, and stand together."""

    name: str
    mode: str = ""
    category: Category
    count: int = 1
    """The figures that carry it, or how many a vehicle mounts."""
    firing: int = 0
    """The figures for which it is the one weapon they fire. A vehicle fires all that it has."""
    bearers: tuple[str, ...] = ()
    """The kinds of figure that carry it."""

    firepower: float | None = None
    """Of a small arm."""
    firepower_die: Die | None = None
    """Of a support or heavy weapon. A vehicle's small arm has both."""
    further_dice: tuple[Die, ...] = ()
    """Rolled with `firepower_die`, for many shots or, under some rules, for steps past d12."""
    blast_dice: tuple[Die, ...] = ()
    """A large blast rolls these too, but at infantry only."""
    impact: Die
    """On infantry. Of a melee weapon, the damage die."""
    impact_vs_armour: Impact | None = None
    weapon_class: int | None = None
    blast: int = 0
    """The inches across its 40K blast marker (3, 5, 7 or 10), or 0 if it has none."""
    ap: int | None = None
    """This is its 40K AP, where that is good enough to pierce a save."""
    close_only: bool = False
    max_range: int | None = None
    """In inches, where a rule set limits that."""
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
    """A grenade or a bomb."""
    psychic: bool = False

    effects: frozenset[Effect] = frozenset()
    rules: tuple[Rule, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.mode})" if self.mode else self.name


class Equipment(Frozen):
    """Wargear outside the squad's firepower: grenades, one-shot weapons, kit."""

    name: str
    count: int = 1
    modes: tuple[Weapon, ...] = ()
    """The dice of a grenade or a one-shot weapon."""
    unknown: bool = False
    """It may be a weapon, but has no profile. The card flags it."""
