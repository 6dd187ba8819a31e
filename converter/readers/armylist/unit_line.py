"""One unit's line as a plain record, and back. An editor can change a list line by line with it."""

from dataclasses import dataclass

from converter.common.diagnostics import InputError, error
from converter.readers.datasheet.keys import key_of, targeted_key
from converter.readers.datasheet.lines import Fragment, Line, comment_start
from converter.readers.datasheet.phrases import Phrase, numbers, price, read_name, without_full_stop
from converter.readers.datasheet.quoting import quote, quoted, unquote
from converter.readers.datasheet.statements import read_field, split
from converter.readers.datasheet.syntax import branches, parse, stretch, token, tokens


@dataclass(frozen=True, slots=True)
class UnitLine:
    """`2x Boyz x20 "Da Ladz": all with shootas, 2 big shootas  # a comment`."""

    name: str
    copies: int = 1
    size: int | None = None
    callsign: str | None = None
    choices: tuple[str, ...] = ()
    """What stands between the commas, as typed."""
    which: int | None = None
    """`Boyz [2]` is the second unit of that name in the codexes."""
    count: int | None = None
    """The 10 of `10 Boyz`: copies or figures, as the unit may be."""
    indent: str = ""
    comment: str = ""


@dataclass(frozen=True, slots=True)
class PlacedLine:
    """A unit's line, with the places of its parts for messages."""

    record: UnitLine
    whole: Fragment
    name: Phrase
    size: Fragment
    choices: tuple[Fragment, ...]
    implied: Phrase | None = None
    """The wargear in its name: the shoota of `Shoota Boyz`."""


def parse_unit_line(text: str) -> UnitLine | None:
    """`None` for an empty line, a comment or a `Key:` line. A faulty one raises `InputError`."""
    line = Fragment.of(Line(text, 1, text), "list")
    if not line.text or (split(line).value is not None and read_field(split(line))):
        return None
    return read_unit_line(split(line).body).record


def print_unit_line(line: UnitLine) -> str:
    is_key = key_of(line.name) or targeted_key(line.name)
    parts = [
        f"{line.copies}x" if line.copies != 1 else "",
        str(line.count) if line.count is not None and line.copies == 1 else "",
        quoted(line.name) if is_key else quote(line.name),
        f"[{line.which}]" if line.which else "",
        f"x{line.size}" if line.size is not None else "",
        quoted(line.callsign) if line.callsign else "",
    ]
    choices = f": {', '.join(line.choices)}" if line.choices else ""
    comment = f"  # {line.comment}" if line.comment else ""
    return line.indent + " ".join(filter(None, parts)) + choices + comment


def read_unit_line(line: Fragment) -> PlacedLine:
    line = without_full_stop(line)
    tree = parse("army_list", "unit", line)
    name = read_name(branches(tree, "called")[0], line)
    for kind, what in (("SIZE", "size"), ("QUOTED", "callsign")):
        if len(given := tokens(tree, kind)) > 1:
            place = stretch(line, given[1]).span
            raise InputError(error("syntax", f"a second {what}", place, "give just one"))
    copies, count, size, callsign, cost = (
        token(tree, each) for each in ("COPIES", "COUNT", "SIZE", "QUOTED", "COST")
    )
    choices = [stretch(line, tokens(each)[0], tokens(each)[-1]) for each in branches(tree, "words")]
    if cost and price(cost) is not None:
        choices.append(stretch(line, cost))
    text = line.line.text
    record = UnitLine(
        name=name.name,
        copies=numbers(copies)[0] if copies else 1,
        size=numbers(size)[0] if size else None,
        callsign=unquote(callsign) if callsign else None,
        choices=tuple(each.text for each in choices),
        which=which(name),
        count=numbers(count)[0] if count else None,
        indent=text[: len(text) - len(text.lstrip())],
        comment=text[comment_start(text) :].lstrip(" \t#/").rstrip(),
    )
    return PlacedLine(record, line, name, stretch(line, size) if size else line, tuple(choices))


def which(name: Phrase) -> int | None:
    """The number in a name's tag."""
    return int(name.tag) if name.tag.isdecimal() and len(name.tag) < 10 else None
