"""Add, change, move and remove a list's units, each by its identity.

An `Edit` holds what the list is to say. It prints that with as few lines changed as will do, and
reads the result back, because a line's meaning can depend on the lines around it.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count, groupby
from typing import Generic

from converter.api.choices import is_part, is_wargear, tie_in, with_choice, with_later_choice
from converter.api.lists import (
    Listing,
    ListMember,
    ListSection,
    Ties,
    choices_of,
    next_id,
    part_choice,
    refusal,
)
from converter.api.outline import ListLine, Outline, Text, reworded
from converter.common import limits
from converter.common.names import name_key
from converter.resolve.lists.gathering import Gathered
from converter.syntax.keys import Key
from converter.syntax.text import indent_of, quote, quote_text, quoted
from converter.syntax.tree import Tie
from converter.wh40k import Unit
from converter.writers.settings import tagged
from converter.writers.unit_lines import UnitLine, print_unit_line

_NUMBERED = re.compile(r"[0-9]{1,3}[.)]\s+")


@dataclass(eq=False)
class Planned:
    """A planned unit is one as the list is to have it after the edit."""

    id: str
    member: ListMember | None = None
    """This is the unit as it was, unless it is new."""
    record: UnitLine | None = None
    """These are its words, if they change."""
    unit: Unit | None = None
    """The words must give this unit."""
    ties: Ties = Ties()  # noqa: RUF009 - It is immutable.
    indent: str | None = None
    """This is its indent, if it is new or has gone to another section."""
    is_open: bool = False
    """Its words were typed just now, and may tie it to others or make more units."""
    is_checked: bool = True
    """Otherwise its datasheet is being replaced, and only its name and its ties are known."""

    @property
    def block(self) -> Gathered | None:
        return self.member.block if self.member else None


class Edit(Generic[Text]):
    """Call any of its changes, and then `finished`. A change that cannot be made is refused."""

    def __init__(self, listing: Listing[Text]) -> None:
        self.listing = listing
        self.units = {
            each.id: Planned(each.id, each, None, each.unit, listing.ties.get(each.id, Ties()))
            for each in listing.members
        }
        self._last_id = listing.source.last_id or len(listing.lines)
        self._blocks: dict[Gathered, list[Planned]] = {}
        for each in listing.members:
            self._blocks.setdefault(each.block, []).append(self.units[each.id])
        self._numbers = _lines_of_blocks(listing, list(self._blocks))
        firsts = {numbers[0]: block for block, numbers in self._numbers.items()}
        owned = {number for numbers in self._numbers.values() for number in numbers}
        self.pieces: list[ListLine | Planned] = []
        for number, line in enumerate(listing.lines, 1):
            if number in firsts:
                self.pieces += self._blocks[firsts[number]]
            elif number not in owned:
                self.pieces.append(line)

    # One unit

    def record(self, identity: str) -> UnitLine:
        planned = self.units[identity]
        record = planned.record or (planned.member and self.listing.record(planned.member))
        assert record, "a new unit is given its words as it is added"
        return record

    def reword(self, identity: str, record: UnitLine, *, is_open: bool = False) -> None:
        planned = self.units[identity]
        if planned.member and record == self.record(identity):
            return
        made = self.listing.fielded(record, planned.member)
        if not made:
            raise refusal(f"{record.name} cannot be fielded like that")
        if len(made) > 1 and not is_open:
            raise refusal(f"each {made[0].name} is a unit by itself", "use Copy for another")
        planned.record, planned.unit, planned.is_open = record, made[0], is_open

    def add(self, record: UnitLine, section: ListSection | None = None, after: str = "") -> str:
        """Add a unit at the end of a section, or below another unit, and give its identity."""
        section = section or self._section_of(after) or self.listing.sections[-1]
        identity = self.new_id()
        self.units[identity] = Planned(identity, indent=self._indent_in(section))
        if after:
            at = self.pieces.index(self.units[after]) + 1
        else:
            at = self.end_of(section)
            is_first = at and not section.line and len(self.units) == 1
            self.pieces[at:at] = [ListLine("")] * bool(is_first)
            at += bool(is_first)
        self.pieces.insert(at, self.units[identity])
        self.reword(identity, record)
        return identity

    def new_id(self) -> str:
        self._last_id += 1
        return str(self._last_id)

    def copy(self, identity: str) -> str:
        """Copy a unit, without its callsign, its command or its ties."""
        record = self.record(identity)
        choices = tuple(each for each in record.choices if tie_in(each) is None)
        return self.add(replace(record, callsign=None, choices=choices), after=identity)

    def remove(self, identity: str) -> None:
        """Take a unit out. Its comments stay, and whoever joined it or rode in it goes on alone."""
        planned = self.units.pop(identity)
        at = self.pieces.index(planned)
        is_last = planned.block and not any(e.block is planned.block for e in self.units.values())
        lines = self._lines(planned.block) if planned.block and is_last else []
        self.pieces[at : at + 1] = [kept for line in lines for kept in reworded(line, "")]
        for other in self.units.values():
            other.ties = Ties(*(None if each == identity else each for each in other.ties))

    def set_callsign(self, identity: str, callsign: str) -> None:
        self.reword(identity, replace(self.record(identity), callsign=callsign or None))

    def set_size(self, identity: str, figures: int | None) -> None:
        """Give a unit its size. That of a part is the size of the whole squad."""
        limits.FIGURES.check(figures or 0)
        self._change_whole(identity, lambda record: replace(record, size=figures))

    def set_tie(self, identity: str, tie: str, other: str | None) -> None:
        """Say which unit this one `joins`, or `rides` in."""
        record, kind = self.record(identity), Tie.ATTACHED_TO if tie == "joins" else Tie.RIDES_IN
        choices = tuple(each for each in record.choices if tie_in(each) is not kind)
        self.reword(identity, replace(record, choices=choices))
        self.units[identity].ties = self.units[identity].ties._replace(**{tie: other})

    def add_choice(self, identity: str, choice: str) -> None:
        """Add wargear, or anything else that may be typed on a unit's line."""
        record = self.record(identity)
        if not is_wargear(choice):
            ties, kind = self.units[identity].ties, tie_in(choice)
            self.units[identity].ties = Ties(
                None if kind is Tie.ATTACHED_TO else ties.joins,
                None if kind is Tie.RIDES_IN else ties.rides,
            )
            choices = with_choice(record.choices, choice)
            self.reword(identity, replace(record, choices=choices), is_open=True)
            return
        whole, member = whole_squad(record), self.units[identity].member
        datasheet = member and member.datasheet
        assert datasheet, "wargear is chosen for a unit that is in the list"
        later = with_later_choice(
            whole.choices,
            choice,
            datasheet,
            lambda each: self.listing.fielded(replace(whole, choices=each), member),
        )
        if later is None:
            raise refusal(f"{record.name} would be just as it is with '{choice}'")
        self._change_whole(identity, lambda each: _with_wargear(each, later), is_open=True)

    def remove_choice(self, identity: str, choice: str) -> None:
        def without(record: UnitLine) -> UnitLine:
            at = record.choices.index(choice) if choice in record.choices else len(record.choices)
            return replace(record, choices=(*record.choices[:at], *record.choices[at + 1 :]))

        if is_wargear(choice):
            self._change_whole(identity, without)
        else:
            self.reword(identity, without(self.record(identity)))

    # Squads in parts

    def split(self, identity: str) -> None:
        """Make two units of one. Both keep its ride, and the first keeps whoever joined it."""
        first, record = self.units[identity], self.record(identity)
        taken = {*self.units, *(each.id for each in self.listing.lines)}
        second = Planned(next_id(identity, taken), ties=first.ties._replace(joins=None))
        second.indent = self._indent_in(self._section_of(identity))
        self.units[second.id] = second
        self.pieces.insert(self.pieces.index(first) + 1, second)
        for number, each in enumerate((first, second), 1):
            choices = [e for e in record.choices if number == 1 or tie_in(e) is None]
            callsign = record.callsign and f"{record.callsign} {number}"
            choices.append(part_choice(number, 2))
            self.reword(each.id, replace(record, callsign=callsign, choices=tuple(choices)))

    def rejoin(self, identity: str) -> None:
        """Make a split squad whole again. This part's overrides and ties hold for all of it."""
        record, member = self.record(identity), self.units[identity].member
        for other in self.parts_of(identity):
            if other != identity:
                for each in self.units.values():
                    each.ties = Ties(*(identity if e == other else e for e in each.ties))
                self.remove(other)
        number = f" {member.part[0]}" if member and member.part else ""
        callsign = record.callsign and record.callsign.removesuffix(number)
        self.reword(identity, replace(whole_squad(record), callsign=callsign))

    def parts_of(self, identity: str) -> list[str]:
        """Give the units that are parts of the same squad as this one, with itself."""
        member = self.units[identity].member
        if member is None or member.part is None:
            return [identity]

        def squad(each: ListMember) -> object:
            wargear = [*filter(is_wargear, choices_of(each))]
            return each.datasheet, self.listing.size_of(each), wargear, each.part and each.part[1]

        alike = [e for e in self.listing.members if e.part and squad(e) == squad(member)]
        # Parts that were one line share the start of their ids. Otherwise their order pairs them.
        if any("." in each.id for each in alike):
            alike = [e for e in alike if e.id.partition(".")[0] == identity.partition(".")[0]]
        rank = [each for each in alike if each.part == member.part].index(member)
        by_part = ([e for e in alike if e.part == part] for part in {e.part: 0 for e in alike})
        return [each[rank].id for each in by_part if each[rank:] and each[rank].id in self.units]

    def _change_whole(
        self, identity: str, change: Callable[[UnitLine], UnitLine], *, is_open: bool = False
    ) -> None:
        for each in self.parts_of(identity):
            self.reword(each, change(self.record(each)), is_open=is_open)

    # Places

    def move(self, identity: str, section: ListSection, place: int | None = None) -> None:
        """Put a unit in a section: at that place among its other units, or else at the end."""
        planned = self.units[identity]
        others = [self.units[each.id] for each in section.members if each.id != identity]
        if section is not self._section_of(identity):
            planned.indent = self._indent_in(section)
        self.pieces.remove(planned)
        if place is None or not others:
            at = self.end_of(section)
        elif place < len(others) and planned.member not in section.members[:place]:
            at = self.pieces.index(others[place])
        else:
            at = self.pieces.index(others[place - 1]) + 1
        self.pieces.insert(at, planned)

    def add_section(self, level: str) -> str:
        """Add a platoon or a company, and give its identity. The first takes all the units."""
        key, sections = Key(level.title()), self.listing.sections
        names = {each.name for each in sections}
        name = next(f"{key} {number}" for number in count(1) if f"{key} {number}" not in names)
        heading = ListLine(f"{key}: {name}", self.new_id())
        if not sections[-1].line and len(sections) == 1 and sections[0].members:
            self.pieces.insert(self.pieces.index(self.units[sections[0].members[0].id]), heading)
        else:
            at = self.end_of(sections[-1])
            self.pieces[at:at] = [ListLine(""), heading]
        return heading.id

    def rename_section(self, section: ListSection, name: str) -> None:
        """Rename a heading or, given no name, remove it: its units join the section above."""
        outer, level = section.formation[:-1], section.level
        for other in self.listing.sections:
            is_beside = other.level == level and other.formation[:-1] == outer
            if is_beside and other is not section and other.name == name != section.name:
                raise refusal(f"there is a {level} called {name} already", "give it another name")
        heading = self.listing.lines[section.line - 1]
        at = self.pieces.index(heading)
        self.pieces[at : at + 1] = reworded(
            heading, name and f"{level.title()}: {quote_text(name)}"
        )

    def _section_of(self, identity: str) -> ListSection | None:
        member = self.listing.member(identity)
        return self.listing.section_of(member) if member else None

    def end_of(self, section: ListSection) -> int:
        """Give the place among the pieces at which one more unit joins a section."""
        lines, ids = self.listing.lines, {each.id for each in section.members}
        if not ids & {each.id for each in self.pieces}:
            above = section.line or self.listing.end_of_settings()
            ids = {lines[above - 1].id} if above else set()
        at = max((at + 1 for at, each in enumerate(self.pieces) if each.id in ids), default=0)
        # Units that this edit has added already come first, with any gap that was left for them.
        while at < len(self.pieces) and self._is_new(self.pieces[at]):
            at += 1
        return at

    @staticmethod
    def _is_new(piece: ListLine | Planned) -> bool:
        return piece.member is None if isinstance(piece, Planned) else piece == ListLine("")

    def _indent_in(self, section: ListSection | None) -> str:
        if section and section.members:
            return min(
                (indent_of(self.listing.lines[e.line - 1].text) for e in section.members), key=len
            )
        if section and section.line:
            return indent_of(self.listing.lines[section.line - 1].text) + "  "
        return ""

    # Printing

    def finished(self) -> Text:
        """Give the new text. This raises `InputError` if no wording gives just what was asked."""
        # The units that are left may point to another codex than the one that was guessed.
        for codexes in ([], self.listing.guessed_codexes):
            if text := self._worded(codexes):
                return text
        raise refusal("that would change another unit too", "make this change under Text")

    def _worded(self, codexes: Sequence[str]) -> Text | None:
        """Reword ever more lines, and ever more plainly, until the list reads as planned."""
        rewritten = {block for block in self._blocks if not self._is_as_it_was(block)}
        plain: set[Gathered] = set()
        while True:
            text = self.printed(rewritten, plain)
            text = Outline(text).with_codexes(codexes) if codexes else text
            if not (wrong := self._misread(self.listing.lists.open(text))):
                return text
            blocks = {each.block for each in wrong if each.block}
            if blocks - rewritten:
                rewritten |= blocks
            elif blocks - plain:
                plain |= blocks
            elif len(plain) < len(self._blocks):
                rewritten = plain = set(self._blocks)
            else:
                return None

    def _is_as_it_was(self, block: Gathered) -> bool:
        units = self._blocks[block]
        if not any(each.id in self.units for each in units):
            return True
        at = self.pieces.index(units[0]) if units[0].id in self.units else 0
        return (
            self.pieces[at : at + len(units)] == units
            and all(each.record is None for each in units)
            and all(e.ties == self.listing.ties.get(e.id, Ties()) for e in units)
            and (len(units) == 1 or all(each.indent is None for each in units))
        )

    def _misread(self, after: Listing[Text]) -> list[Planned]:
        """Give the units that a text does not give as planned, and those that they are tied to."""
        wrong = []
        for each in self.units.values():
            member, ties = after.member(each.id), after.ties.get(each.id, Ties())
            unit = member and member.unit
            is_right = unit and (not each.is_checked or _essence(unit) == _essence(each.unit))
            if each.unit and not is_right:
                wrong.append(each)
            elif each.unit and ties != each.ties and not each.is_open:
                wrong += [each, *(self.units[e] for e in (*ties, *each.ties) if e in self.units)]
        for member in (each for each in after.members if each.unit and each.id not in self.units):
            maker = self.units.get(after.lines[member.line - 1].id)
            wrong += [maker] if maker and maker.unit and not maker.is_open else []
        return wrong

    def printed(
        self, rewritten: Collection[Gathered] = (), plain: Collection[Gathered] = ()
    ) -> Text:
        """Print the pieces, without reading them back. Only `rewritten` lines get new words."""
        lines: list[ListLine] = []
        begun: set[Gathered | None] = {None}
        for piece in self.pieces:
            if isinstance(piece, ListLine):
                lines.append(piece)
                continue
            block, is_first = piece.block, piece.block not in begun
            begun.add(block)
            if block and (block not in rewritten or not (piece.unit or piece.record)):
                lines += self._moved(self._lines(block), block, piece) if is_first else []
            elif block and is_first:
                lines += self._moved(self._rewritten(piece, block, block in plain), block, piece)
            else:
                indent = self._indent_in(self._section_of(piece.id))
                indent = indent if piece.indent is None else piece.indent
                lines.append(ListLine(indent + print_unit_line(self._with_ties(piece)), piece.id))
        return self.listing.source.with_lines(lines, self._last_id)

    def _lines(self, block: Gathered) -> list[ListLine]:
        return [self.listing.lines[number - 1] for number in self._numbers[block]]

    def _moved(self, lines: list[ListLine], block: Gathered, piece: Planned) -> list[ListLine]:
        """Give a unit's lines the indent of the section that it has gone to."""
        if piece.indent is None:
            return lines
        old = indent_of(block.line.place.line.text)
        return [each._replace(text=piece.indent + each.text.removeprefix(old)) for each in lines]

    def _rewritten(self, piece: Planned, block: Gathered, is_plain: bool) -> list[ListLine]:
        """Reword a unit's first line. Unless it is to be plain, its bullet and lines below stay."""
        record, place = self._with_ties(piece), block.line.place
        left, lines = (
            list(record.choices),
            dict(zip(self._numbers[block], self._lines(block), strict=True)),
        )
        printed = {number: [line] for number, line in lines.items()}
        below = groupby(block.line.choices, key=lambda each: each.place.line.number)
        typed = {number: Counter(e.place.text for e in own) for number, own in below}
        for number in block.line.used - {place.line.number}:
            own = typed.get(number, Counter())
            if own and own <= Counter(left) and not is_plain:
                for choice in own.elements():
                    left.remove(choice)
            else:
                printed[number] = reworded(lines[number], "")
        first = lines[place.line.number]._replace(id=piece.id)
        numbered = _NUMBERED.match(place.text)
        lead = place.line.text[: place.start + (numbered.end() if numbered else 0)].lstrip()
        if is_plain:
            indent, lead = self._indent_in(self._section_of(piece.id)), ""
            first = first._replace(text=indent + first.text.lstrip())
        words = lead + print_unit_line(replace(record, choices=tuple(left)))
        printed[place.line.number] = reworded(first, words)
        return [line for each in printed.values() for line in each]

    def _with_ties(self, piece: Planned) -> UnitLine:
        record = self.record(piece.id)
        ties = zip(("attached to", "in"), piece.ties, strict=True)
        choices = (f"{words} {self._reference(other)}" for words, other in ties if other)
        return replace(record, choices=(*record.choices, *choices))

    def _reference(self, identity: str) -> str:
        """Call a unit by its callsign, or else by its name and its place among its namesakes."""
        units = {e.id: e.unit for e in self.pieces if isinstance(e, Planned) and e.unit}
        unit = units[identity]
        callsigns = Counter(name_key(each.callsign) for each in units.values() if each.callsign)
        if unit.callsign and callsigns[name_key(unit.callsign)] == 1:
            return quoted(unit.callsign)
        namesakes = [own for own, each in units.items() if each.name == unit.name]
        is_plain = len(namesakes) == 1 and name_key(unit.name) not in callsigns
        return tagged(quote(unit.name), None if is_plain else namesakes.index(identity) + 1)


def next_place(
    listing: Listing[Text], member: ListMember, step: int
) -> tuple[ListSection, int | None] | None:
    """Say where a unit goes when it moves one place, which may be into the next platoon."""
    section, sections = listing.section_of(member), listing.sections
    place, index = section.members.index(member) + step, sections.index(section) + step
    if 0 <= place < len(section.members):
        return section, place
    return (sections[index], 0 if step > 0 else None) if 0 <= index < len(sections) else None


def _lines_of_blocks(
    listing: Listing[Text], blocks: Sequence[Gathered]
) -> dict[Gathered, list[int]]:
    """Give each unit's lines, with the comments straight above it and among them."""
    taken = {number for block in blocks for number in block.line.used}

    def is_comment(number: int) -> bool:
        return number > 0 and listing.lines[number - 1].text.lstrip().startswith(("#", "//"))

    numbers = {}
    for block in blocks:
        first, last = min(block.line.used), max(block.line.used)
        while is_comment(first - 1) and first - 1 not in taken:
            first -= 1
        among = {n for n in range(first, last) if n not in taken and is_comment(n)}
        taken |= among
        numbers[block] = sorted(among | block.line.used)
    return numbers


def _essence(unit: Unit | None) -> object:
    """Give what a unit's own words decide."""
    if unit is None:
        return None
    overrides = {each.but(span=None) for each in unit.overrides}
    return unit.name, unit.groups, unit.callsign, unit.points, unit.commands, overrides


def whole_squad(record: UnitLine) -> UnitLine:
    """Give the line of the squad that this line is a part of."""
    return replace(record, choices=tuple(e for e in record.choices if not is_part(e)))


def _with_wargear(record: UnitLine, choices: Sequence[str]) -> UnitLine:
    """Give a line the wargear among those choices, and keep its others."""
    own = [each for each in record.choices if not is_wargear(each)]
    kept = [each for each in choices if is_wargear(each) or each in own]
    return replace(record, choices=(*kept, *(each for each in own if each not in kept)))
