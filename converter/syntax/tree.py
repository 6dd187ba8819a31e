"""The syntax tree: what a file says, with the place where it says it.

A reader builds these nodes and decides nothing. Names are as typed, and whatever the file leaves
out stays missing, for `converter.resolve` to look up, complete or report.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from pathlib import PurePath
from typing import TYPE_CHECKING, Literal, Self

from converter.common.diagnostics import Diagnostic, Skipped, Span
from converter.syntax.keys import Key
from converter.syntax.text import Fragment
from converter.wh40k import Mode, Override, Picture, Posting, Profile, StatedRules

if TYPE_CHECKING:
    from converter.syntax.catalogue import Catalogue
    from converter.syntax.exports import Export
    from converter.syntax.fields import Field
    from converter.syntax.selections import Roster

_NUMBER_IN_TAG = re.compile(r"-?[0-9]+")


def labelled(name: str, tag: str) -> str:
    """Give what a row is known by: its name, and the number in its tag if it has one."""
    number = _NUMBER_IN_TAG.search(tag)
    return f"{name} [{number[0]}]" if number else name


# Phrases: counts, wargear, composition and options, whichever source wrote them.


class Link(StrEnum):
    """A link joins a phrase to the one before it. Each value is a token of the grammar."""

    NONE = ""
    COMMA = "COMMA"
    SEMICOLON = "SEMICOLON"
    COLON = "COLON"
    AND = "AND"
    OR = "OR"
    WITH = "WITH"
    ALL_WITH = "ALL_WITH"  # each armed with
    FOR = "FOR"
    INSTEAD = "INSTEAD"
    LED_BY = "LED_BY"
    INCLUDING = "INCLUDING"


@dataclass(frozen=True, slots=True)
class Phrase:
    """A phrase is a name with a count: `2 flamers`, `4-9 Marines (16 points each)`, `no krak`."""

    name: str
    place: Fragment
    """The place runs from the count to the end of the name."""
    tag: str = ""
    quoted: bool = False
    count: int | None = None
    most: int | None = None
    """This is the upper end, where the count is a range."""
    each: bool = False
    """The count is for each model, and not for the unit."""
    points: int | None = None
    link: Link = Link.NONE
    negated: bool = False
    aside: "Aside | None" = None

    @property
    def label(self) -> str:
        return labelled(self.name, self.tag)


@dataclass(frozen=True, slots=True)
class Aside:
    """Brackets after an item may give its count, or who has it or has something else instead.

    They may also be a part of its name, as in `Missile launcher (krak)`, so the phrase keeps them.
    """

    item: str
    """This is the name without the brackets."""
    count: int | None = None
    who: Phrase | None = None
    instead: tuple[Phrase, ...] = ()
    counts_as: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Change:
    """A change is one swap: `power fist and plasma pistol instead of chainsword`."""

    gains: tuple[Phrase, ...] = ()
    losses: tuple[Phrase, ...] = ()

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        return (*self.gains, *self.losses)


class Counting(Enum):
    """A source may say whom the numbers in a list of wargear are for."""

    UNSTATED = auto()
    EACH = auto()  # Every model has 2 pistols.
    LIKELY_EACH = auto()  # A spreadsheet's cell is for each model, but may hold totals.
    TOTAL = auto()  # The squad has a flamer.


@dataclass(frozen=True, slots=True)
class Grant:
    """A grant gives wargear to models, and may take some away."""

    changes: tuple[Change, ...]
    who: Phrase | None = None
    """This names the models and may count them. `None` is the whole unit."""
    counting: Counting = Counting.UNSTATED
    per: int | None = None
    """The count of `who` holds for every so many models."""
    may_replace: bool = False
    """Its words leave open whether it adds or replaces, as `Two have flamers` does."""


@dataclass(frozen=True, slots=True)
class Member:
    """A member is one part of a composition, with the wargear that follows its `with`."""

    models: Phrase
    wargear: tuple[Phrase, ...] = ()
    groups: int = 1
    """This is the 2 of `2 x 5 Wardens`."""
    alone: bool = False
    """Nothing else stands beside it, so a bare number may be the whole unit."""
    included: bool = False
    """It follows `including`, so it is among the models that were counted before it."""
    may_be_wargear: bool = False
    """It follows another member's wargear, and is more of that unless it names a row."""
    is_uncounted: bool = False
    """Its cell in a column of counts is empty."""
    row: str | None = None
    """This names the row in whose cell it stands, which a bare number counts."""


@dataclass(frozen=True, slots=True)
class Alternative:
    """An alternative is one of the things that an offer lets a model take."""

    change: Change
    points: int | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    """An offer is one sentence of a codex's options."""

    place: Fragment
    who: Phrase | None = None
    per: int | None = None
    """The count of `who` holds for every so many models."""
    becomes: Phrase | None = None
    forms: bool = False
    """Several models make one of the new kind, as two Guardsmen form a weapon team."""
    extra: bool = False
    """It adds one more model of the row `becomes`."""
    more: int | None = None
    """This is the 5 of `may include up to 5 additional Wardens`."""
    points: int | None = None
    replaces: tuple[tuple[Phrase, ...], ...] = ()
    """Any one of these sets is given up."""
    alternatives: tuple[Alternative, ...] = ()
    exclusive: bool = True
    """The alternatives share one limit."""
    choice: int | None = None
    """This is the number in a `[choice 1]` tag."""


# Tables


@dataclass(frozen=True, slots=True)
class StatLine:
    """A stat line is one row of a table of models."""

    profile: Profile
    label: str
    place: Fragment
    ends_in_value: bool = False
    """The last word of its name could also be a cell too many."""
    empty: tuple[str, ...] = ()
    """Nothing stands under these headings, although they bear on the dice."""


@dataclass(frozen=True, slots=True)
class WeaponRow:
    """A weapon row has one mode, or none if it only names the weapon above its modes."""

    name: str
    """The name is empty for `- frag`, a mode of the weapon above."""
    place: Fragment
    tag: str = ""
    modes: tuple[Mode, ...] = ()


@dataclass(slots=True, eq=False)
class WeaponTable:
    rows: list[WeaponRow] = field(default_factory=list)
    is_own: bool = False
    """It serves only the unit that it stands in."""
    of_powers: bool = False


# What was not understood


@dataclass(frozen=True, slots=True)
class Unread:
    """The reader found no use for this line, cell or column."""

    place: Fragment
    code: str = "unused-line"
    message: str = "this line was not used"
    hint: str = "start it with a key such as 'Wargear:', or with # to make it a comment"
    is_prose: bool = False
    """Text is expected here, so it is worth a warning only if it has a number or a weapon."""
    is_aside: bool = False
    """It stands in a part such as Stratagems, whose numbers never bear on a card."""
    holds: str = ""
    """This is the text of a whole column or sheet, which is judged as prose is."""


@dataclass(frozen=True, slots=True)
class LabelledLine:
    """This line has no key before its colon: `Sergeant: power fist`, or `Stubborn: they hold`."""

    head: Fragment
    who: Phrase | None
    """This is the head as the name of some models, if it can be one."""
    changes: tuple[Change, ...] = ()
    fault: Diagnostic | None = None
    """This says why the rest of the line is no list of wargear."""
    under: Key | None = None
    """This is the key of the list that the line stands in."""
    counting: Counting = Counting.UNSTATED


# Units and forces


@dataclass(frozen=True, slots=True)
class Powers:
    """These psychic powers are named for one psyker, or for the unit."""

    names: tuple[Phrase, ...]
    who: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Setting:
    """A setting is a line such as `Edition: 5`, by the field of `Force` that it sets."""

    name: Literal["edition", "game_system", "vary_seed", "accent"]
    value: str | int | None


@dataclass(slots=True)
class Passage:
    """Each part of a document keeps account of its own lines."""

    used: set[int] = field(default_factory=set, kw_only=True)
    """These are the numbers of the lines that it was read from."""
    unread: list[Unread] = field(default_factory=list, kw_only=True)
    diagnostics: list[Diagnostic] = field(default_factory=list, kw_only=True)
    """These are faults of syntax. A guess is never among them."""


@dataclass(slots=True)
class Entry(Passage):
    """An entry describes one unit, as a page of a codex or the rows of a spreadsheet do."""

    place: Fragment
    name: str = ""
    """The name is empty if the entry has no title."""
    stat_lines: list[StatLine] = field(default_factory=list)
    members: list[Member] = field(default_factory=list)
    size_in_title: list[Member] = field(default_factory=list)
    """These stand for a composition where there is no other."""
    is_spoilt: bool = False
    """A stat line or the composition has a fault, so it can give no card."""
    may_be_a_model: bool = False
    """Nothing on the page sets it apart from the entry above, whose Sergeant it could be."""
    invulnerable_saves: list[tuple[Phrase | None, int]] = field(default_factory=list)
    """These are stated apart from the stat lines, for some models or for all."""
    size_limits: list[Phrase] = field(default_factory=list)
    grants: list[Grant] = field(default_factory=list)
    labelled_lines: list[LabelledLine] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    powers: list[Powers] = field(default_factory=list)
    weapons: list[WeaponTable] = field(default_factory=list)

    role: str | None = None
    points: int | None = None
    capacity: int | None = None
    edition: str | None = None
    types: list[str] = field(default_factory=list)
    model_types: list[tuple[Phrase, tuple[str, ...]]] = field(default_factory=list)
    special_rules: list[Phrase] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    quoted_targets: set[str] = field(default_factory=set)
    """An override for one of these names means just that name."""

    callsign: str | None = None
    formation: tuple[Posting, ...] = ()
    commands: bool = False
    key: str | None = None
    attached_to: str | None = None
    rides_in: str | None = None


@dataclass(slots=True)
class Section(Passage):
    """A section describes one force by its entries and weapon tables."""

    name: str
    span: Span
    kind: Literal["codex", "army"] = "codex"
    entries: list[Entry] = field(default_factory=list)
    weapons: list[WeaponTable] = field(default_factory=list)
    """These are all the tables that serve the whole force, those inside entries too."""
    aliases: dict[str, str] = field(default_factory=dict)
    equipment: list[str] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    @classmethod
    def called_after(cls, file: str) -> Self:
        return cls(PurePath(file).stem, Span(file=file))


# Army lists


class Measure(Enum):
    """A number on a unit's line may say what it counts. If it does not, its place is a clue."""

    FIGURES = auto()  # x10, 10 men
    MODELS = auto()  # 11#, in which Army Builder counts a squad's transport and drones too
    POINTS = auto()  # 170 pts
    PARTS = auto()  # split 2
    COPIES = auto()  # 2 units of
    TIMES = auto()  # 10x Boyz, 2x Rhino
    BRACKETED = auto()  # Boyz (20), Boyz (120)
    AFTER_NAME = auto()  # Wraiths 3, Rhino 2, Rhino 35
    APART = auto()  # Boyz - 20, Boyz [120]


@dataclass(frozen=True, slots=True)
class Amount:
    value: int
    measure: Measure
    place: Fragment
    part: int | None = None
    """This is the 1 of `part 1 of 2`, which splits a unit and fields only that part."""


class Tie(Enum):
    """A unit may be tied to another, which it names, or to its formation."""

    ATTACHED_TO = auto()
    RIDES_IN = auto()
    COMMANDS = auto()


@dataclass(frozen=True, slots=True)
class Choice:
    """A choice is one thing that a list says of a unit, such as what stands between two commas.

    Only the codex can tell that the `Nob` of a `Grant` is a model, or that the `Rhino` of
    `Rhino with dozer blade` is a unit of its own. A `Diagnostic` says why it could not be read.
    """

    place: Fragment
    says: Grant | Member | Amount | Override | Diagnostic | None = None
    tie: Tie | None = None
    """The other unit of a tie is a `Member`, with its wargear."""
    counting: Counting = Counting.UNSTATED
    """This is `EACH` for `all with shootas`."""
    is_extra: bool = False
    """It replaces nothing or, if it names models, it adds them."""

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        """Give the names in it, in order."""
        if isinstance(self.says, Member):
            return (self.says.models, *self.says.wargear)
        changes = self.says.changes if isinstance(self.says, Grant) else ()
        return tuple(each for change in changes for each in change.phrases)


@dataclass(slots=True)
class ListedUnit(Passage):
    """A listed unit names a unit of a codex, and says how it is fielded.

    A typed list gives one for each line. `resolve.lists.gathering` folds those that prove to
    be wargear into the unit above, whose `used` then has all its lines.
    """

    place: Fragment
    """This is its first line, without a bullet or a role."""
    name: Phrase
    """Its count is the 10 of `10 Boyz`, and its tag the 2 of `Boyz [2]`."""
    amounts: list[Amount] = field(default_factory=list)
    """These are the numbers beside its name. Others are among its choices."""
    callsign: str | None = None
    choices: list[Choice] = field(default_factory=list)
    formation: tuple[Posting, ...] = ()
    is_loose: bool = False
    """Its choices follow `with`, a dash or a bracket, and not the manual's colon or comma."""
    is_posted: bool = False
    """It is loose, or has a role or a price, so its names may be as loose as a forum's."""
    is_below_heading: bool = False
    """A heading such as `Troops` stands above it, so it is posted whatever its words."""
    follows_gap: bool = False
    """An empty line or a heading stands above it."""
    longer: "ListedUnit | None" = None
    """The line may also be read with this longer name: `Warboss in Mega Armour`."""
    as_choices: list[Choice] = field(default_factory=list)
    """The line may also be read as these choices of the unit above."""
    fault: Diagnostic | None = None
    """This says why the line cannot be a unit."""


@dataclass(slots=True)
class ArmyList(Section):
    """An army list names the units of one force, whose stat lines are in codexes."""

    codexes: list[Fragment] = field(default_factory=list)
    """These are the values of its `Codex:` lines."""
    rules: list[StatedRules] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    units: list[ListedUnit] = field(default_factory=list)
    keyed: "list[Field]" = field(default_factory=list)
    """These are all its `Key: value` lines, platoons too, by which an editor finds their places."""
    sheets: list[Fragment] = field(default_factory=list)
    """These are the lines of the datasheets that are typed among its units."""
    marker: Fragment | None = None
    """This is the line `Datasheets:`, below which everything is datasheets."""
    below_marker: list[Fragment] = field(default_factory=list)
    datasheets: "list[Document]" = field(default_factory=list)
    """`readers.detect` puts here what the other readers make of those lines."""


@dataclass(frozen=True, slots=True)
class OverrideLine:
    """This line of a file of overrides is for a unit, a callsign, a weapon or a figure."""

    overrides: tuple[Override, ...]
    subject: Fragment | None = None
    """`None` is every unit."""
    is_keyed: bool = False
    """The word `Override` stands before the subject."""


@dataclass(slots=True)
class OverrideFile(Passage):
    settings: list[Setting] = field(default_factory=list)
    lines: list[OverrideLine] = field(default_factory=list)


# Whole files


@dataclass(slots=True)
class Document(Passage):
    """A document is all that one file says."""

    file: str
    sections: list[Section] = field(default_factory=list)
    selections: "Iterable[Roster | Catalogue | Diagnostic]" = ()
    """A list builder's files give these, one at a time, or the fault that stopped one of them."""
    export: "Export | None" = None
    """A list builder's text gives this."""
    lines: list[Fragment] = field(default_factory=list)
    """Any of these that no part has used or reported is reported as unread."""
    is_pasted: bool = False
    """It is a page that was written for people, so prose is expected in it."""

    @property
    def parts(self) -> list[Passage]:
        return [self, *self.sections, *(e for each in self.sections for e in each.entries)]

    @property
    def is_understood(self) -> bool:
        """Every line was read, and without a fault."""
        return not any(each.unread or each.diagnostics for each in self.parts)
