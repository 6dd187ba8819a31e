"""Read a list for an editor: each unit with an identity, its lines, and the words for it.

`converter.api.editing` changes what is read here, and prints it back.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import NamedTuple

from converter.api.files import Files
from converter.api.outline import HEADINGS, LIST_FILE, Outline, Text
from converter.common.diagnostics import Diagnostic, InputError, error, line_number
from converter.common.memo import Memo
from converter.readers.army_list import read_unit_line
from converter.readers.detect import read_list
from converter.resolve.lists.army import field_line
from converter.resolve.lists.codexes import Library
from converter.resolve.lists.gathering import Account, Gathered, find_unit
from converter.resolve.lists.purchases import Purchase
from converter.resolve.passes import resolve
from converter.syntax.fields import enter_formation
from converter.syntax.text import Fragment, Line, quote
from converter.syntax.tree import Amount, Choice, Counting, Document, Phrase, Tie
from converter.wh40k import Force, Posting, Reading, Unit
from converter.writers.unit_lines import UnitLine, line_for, print_unit_line


@dataclass(frozen=True, eq=False)
class ListMember:
    """A member is one unit of the list, or a line that names none."""

    id: str
    """This is its line's id. Further units of that line add `.1`, `.2` and so on."""
    block: Gathered
    """These lines give it, and perhaps other units too."""
    unit: Unit | None = None
    index: int | None = None
    """This is its place among the force's units."""
    origin: Gathered | None = None
    """This is the block itself or, for a vehicle among its choices, that choice."""
    part: tuple[int, int] | None = None
    """Of a unit that is split, this says which part it is, and of how many."""

    @property
    def line(self) -> int:
        return self.block.line.place.line.number

    @property
    def words(self) -> str:
        return self.block.line.place.text

    @property
    def is_read(self) -> bool:
        return self.unit is not None

    @property
    def datasheet(self) -> Unit | None:
        return self.origin.found.unit if self.origin and self.origin.found else None

    @property
    def has_own_datasheet(self) -> bool:
        """Tell whether its datasheet stands in the list itself."""
        return bool(self.origin and self.origin.found and self.origin.found.codex.is_typed_in_list)


@dataclass(eq=False)
class ListSection:
    """A section is a company, a platoon, or some units outside any."""

    id: str
    formation: tuple[Posting, ...]
    line: int = 0
    """This is the number of its heading, or 0 if it has none."""
    level: str = ""
    members: list[ListMember] = field(default_factory=list)
    is_repeat: bool = False
    """A section above is the same formation."""

    @property
    def name(self) -> str:
        return self.formation[-1].name if self.level else "Other units"


class Ties(NamedTuple):
    """A member joins the unit with one of these ids, and rides in the vehicle with the other."""

    joins: str | None = None
    rides: str | None = None


class Lists:
    """This opens the lists that draw on some files, and remembers the last few."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.datasheets = Memo[Document](4)
        self._opened = Memo[object](12)

    def open(self, text: Text) -> "Listing[Text]":
        listing = self._opened.get(text, lambda: Listing(text, self))
        assert isinstance(listing, Listing)
        return listing


class Listing(Outline[Text]):
    """A listing is a list's text with its codexes, and so with its units."""

    def __init__(self, source: Text, lists: Lists) -> None:
        super().__init__(source)
        self.lists, self.files = lists, lists.files
        self._records: dict[ListMember, UnitLine | None] = {}
        accounts: list[Account] = []
        try:
            self.document = read_list(self.page(), LIST_FILE, lists.datasheets)
            self.reading = resolve(self.document, self.files.context, accounts)
        except InputError as failure:
            self.document, self.reading = (
                Document(LIST_FILE),
                Reading(diagnostics=failure.diagnostics),
            )
            accounts = []
        self.library, self._blocks = accounts[0] if accounts else (Library([]), [])
        self.force = next(iter(self.reading.forces), Force(name=LIST_FILE, kind="army"))

    # Its codexes

    @cached_property
    def codexes(self) -> list[Force]:
        """Give its own datasheets under the army's name, and then its codexes."""

        def as_listed(own: Force) -> Force:
            name = self.force.name if own.name == LIST_FILE else own.name
            return own.but(name=name, edition=own.edition or self.force.edition)

        return [
            as_listed(each.force) if each.is_typed_in_list else each.force
            for each in self.library.codexes
            if each.force.units or each.force.armoury or not each.is_typed_in_list
        ]

    @property
    def own_datasheets(self) -> list[Force]:
        return [each.force for each in self.library.codexes if each.is_typed_in_list]

    @property
    def codex_problems(self) -> list[Diagnostic]:
        return list(dict.fromkeys(p for each in self.library.codexes for p in each.problems))

    @property
    def codex_names(self) -> list[str]:
        return self.named_codexes(self.files.contents)

    @property
    def guessed_codexes(self) -> list[str]:
        found = [each.force.name for each in self.library.codexes if not each.is_typed_in_list]
        # Where no unit was found, every codex that was tried is in the library.
        return found if not self.tree.codexes and self.force.units else []

    def with_codex(self, name: str) -> Text:
        """Name one more codex. That stops any from being guessed, so those are named too."""
        return self.with_codexes(dict.fromkeys([*self.guessed_codexes, name]))

    # Its units

    @cached_property
    def members(self) -> list[ListMember]:
        origins = {
            each.line.name.place.span: (block, each)
            for block in self._blocks
            for each in (*block.vehicles, block)
        }
        units: dict[Gathered, list[tuple[int, Unit, Gathered]]] = {e: [] for e in self._blocks}
        for index, unit in enumerate(self.force.units):
            if unit.span in origins:
                block, origin = origins[unit.span]
                units[block].append((index, unit, origin))
        members, taken = [], {each.id for each in self.lines}
        for block, own in units.items():
            ids = self._ids(self.lines[block.line.place.line.number - 1].id, taken)
            seen = Counter[object]()
            members += [] if own else [ListMember(next(ids), block)]
            for index, unit, origin in own:
                parts, seen[unit.span] = origin.parts, seen[unit.span] + 1
                part = parts[(seen[unit.span] - 1) % len(parts)] if parts else None
                members.append(ListMember(next(ids), block, unit, index, origin, part))
        return members

    @staticmethod
    def _ids(first: str, taken: set[str]) -> Iterator[str]:
        yield first
        while True:
            taken.add(further := next_id(first, taken))
            yield further

    @cached_property
    def _by_id(self) -> dict[str, ListMember]:
        return {each.id: each for each in self.members}

    def member(self, identity: str | None) -> ListMember | None:
        return self._by_id.get(identity or "")

    @cached_property
    def ties(self) -> dict[str, Ties]:
        units = {each.id: each.unit for each in self.members if each.unit}
        by_key = {unit.key: identity for identity, unit in units.items() if unit.key}
        return {
            identity: Ties(by_key.get(unit.attached_to or ""), by_key.get(unit.rides_in or ""))
            for identity, unit in units.items()
        }

    @cached_property
    def sections(self) -> list[ListSection]:
        """Give every platoon and company, and each run of units that is in none."""
        headings = {each.head.line.number: each for each in self.fields(*HEADINGS)}
        sections = [ListSection("top", ())]
        places = [*((n, None) for n in headings), *((each.line, each) for each in self.members)]
        for number, member in sorted(places, key=lambda each: each[0]):
            last = sections[-1]
            if member is None:
                formation = enter_formation(last.formation, headings[number])
                level = str(headings[number].key).lower()
                level *= bool(formation) and formation[-1].level == level
                is_repeat = bool(level) and any(e.formation == formation for e in sections)
                sections.append(
                    ListSection(self.lines[number - 1].id, formation, number, level, [], is_repeat)
                )
                continue
            # In a posted list, a platoon ends at the next heading such as `Heavy Support`.
            if member.block.line.formation != last.formation:
                sections.append(ListSection(f"after-{last.id}", member.block.line.formation))
            sections[-1].members.append(member)
        return sections if sections[0].members or len(sections) == 1 else sections[1:]

    def section(self, identity: str) -> ListSection | None:
        return next((each for each in self.sections if each.id == identity), None)

    def section_of(self, member: ListMember) -> ListSection:
        return next(each for each in self.sections if member in each.members)

    def problems_at(self, member: ListMember) -> list[Diagnostic]:
        """Give the problems of a member's lines that are on no unit."""
        return [
            each
            for each in self.reading.diagnostics
            if each.span
            and each.span.file == LIST_FILE
            and line_number(each) in member.block.line.used
        ]

    # The words for a unit

    def fielded(self, record: UnitLine, member: ListMember | None) -> list[Unit]:
        """Give the units that a line would make in a member's place, if it would make any."""
        words = print_unit_line(record)
        line = read_unit_line(Fragment.of(Line(words, 1, words), LIST_FILE))
        line.is_posted |= member is not None and member.block.line.is_below_heading
        with suppress(InputError):
            gathered = find_unit(line, self.library, {})
            return [each.unit for each in field_line(gathered, self.library, self.tree)]
        return []

    def size_of(self, member: ListMember) -> int:
        """Give the number that makes a unit's size, which for a part is the whole squad's."""
        whole = member.origin and member.origin.fielded
        record = self.record_if_any(member)
        return (record and record.size) or (whole.loadout.figures if whole else 0)

    def line_for(self, datasheet: Unit) -> UnitLine:
        return line_for(datasheet, [each.force for each in self.library.codexes])

    def record(self, member: ListMember) -> UnitLine:
        """Give a line that makes this unit alone, without the ties that it has to others.

        The player's own words are kept for its name and its choices. Its numbers are spelt out.
        This raises `InputError` if there is no such line.
        """
        if record := self.record_if_any(member):
            return record
        raise refusal(f"the buttons cannot reword line {member.line}", "change it under Text")

    def record_if_any(self, member: ListMember) -> UnitLine | None:
        if member not in self._records:
            self._records[member] = self._record(member)
        return self._records[member]

    def _record(self, member: ListMember) -> UnitLine | None:
        origin, unit, datasheet = member.origin, member.unit, member.datasheet
        if not (origin and origin.fielded and unit and datasheet):
            return None
        choices = choices_of(member) + ((part_choice(*member.part),) if member.part else ())
        name = origin.line.name
        typed = UnitLine(name.name, which=int(name.tag) if name.tag.isdecimal() else None)
        is_known = self.library.matches(name.name) and not origin.findings.diagnostics
        names = [typed] * bool(is_known) + [self.line_for(datasheet)]
        records = [
            replace(each, size=size, callsign=unit.callsign, choices=choices)
            for each in names
            for size in dict.fromkeys((origin.size, origin.fielded.loadout.figures))
        ]
        for record in records:
            made = self.fielded(record, member)
            if [(each.name, each.groups) for each in made] == [(unit.name, unit.groups)]:
                if made[0].points == unit.points or origin.points is None:
                    return record
                return replace(record, choices=(*choices, f"{origin.points} points"))
        return None


def refusal(message: str, hint: str | None = None) -> InputError:
    return InputError(error("refused", message, hint=hint))


def next_id(identity: str, taken: set[str]) -> str:
    """Give an id for another unit of the same line."""
    candidates = (f"{identity.partition('.')[0]}.{number}" for number in count(1))
    return next(each for each in candidates if each not in taken)


def part_choice(part: int, parts: int) -> str:
    return f"part {part} of {parts}"


def choices_of(member: ListMember) -> tuple[str, ...]:
    """Give a unit's own choices as they were typed, without its numbers, vehicles and ties."""
    origin, unit = member.origin, member.unit
    if origin is None or unit is None:
        return ()
    # A tie that leads nowhere stays among the choices, so that its warning does.
    is_kept = {
        Tie.COMMANDS: unit.commands,
        Tie.ATTACHED_TO: unit.attached_to is None,
        Tie.RIDES_IN: unit.rides_in is None,
    }
    words: dict[object, str] = {}
    is_several = bool(member.part) or unit.models > 1
    for choice in origin.line.choices:
        orders = [each for each in origin.orders if each.choice is choice]
        is_shared = bool(orders) and (
            origin is not member.block or _names_a_vehicle(choice, member)
        )
        if choice.place == origin.line.name.place:
            words[id(choice)] = f"all with {choice.phrases[0].name}"
        elif is_shared or (
            is_several and any(e.everyone and choice.counting is not Counting.EACH for e in orders)
        ):
            words |= {
                id(e): _words_of(replace(e, everyone=e.everyone and is_several)) for e in orders
            }
        elif orders or (is_kept[choice.tie] if choice.tie else _stands_alone(choice, member)):
            words[choice.place] = choice.place.text
    return tuple(words.values())


def _stands_alone(choice: Choice, member: ListMember) -> bool:
    """Tell a choice that is no order, and yet is the unit's: an override, or `9 Marines`."""
    theirs = {e.place for each in member.block.vehicles for e in each.line.choices}
    is_vehicles = member.origin is member.block and (
        choice.place in theirs or _names_a_vehicle(choice, member)
    )
    return not (isinstance(choice.says, Amount) or is_vehicles)


def _names_a_vehicle(choice: Choice, member: ListMember) -> bool:
    places = [each.place for each in choice.phrases]
    return any(each.line.name.place in places for each in member.block.vehicles)


def _words_of(order: Purchase) -> str:
    """Say an order in the manual's words, where its own mean something only as they were posted."""

    def counted(phrase: Phrase, name: str) -> str:
        return quote(name) if phrase.count is None else f"{phrase.count} {quote(name)}"

    gains, losses = (
        " and ".join(counted(each.phrase, each.gear.name) for each in items)
        for items in (order.gains, order.losses)
    )
    gear = (
        f"{gains} instead of {losses}" if gains and losses else gains or (losses and f"no {losses}")
    )
    if order.bearer:
        who = counted(order.bearer, order.profile.name) if order.profile else str(order.models)
        return f"{'extra ' * order.choice.is_extra}{who}{gear and f' with {gear}'}"
    return f"{'all with ' * order.everyone}{'extra ' * order.choice.is_extra}{gear}"
