"""Archives are unpacked, and XML and JSON are loaded into one shape of tree, within the limits.

Tags carry no namespace. JSON becomes the elements that the same file has as XML, but without
line numbers.
"""

import io
import json
import math
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from converter.common import limits
from converter.common.diagnostics import InputError, Span, error
from converter.syntax.selections import RawProfile
from converter.syntax.source import Source, text_of

_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TEXT_ELEMENTS = frozenset({"description", "comment", "readme", "customNotes"})
_SAVE_AGAIN = "save or export it again from BattleScribe or New Recruit"
_DATA = re.compile(rb'(?:<(?:\w{1,20}:)?|[{,]\s*")(roster|catalogue|gameSystem)\b')
_HEAD = 8192

# Half of the elements of a catalogue are lists with nothing in them.
_EMPTY_LIST = re.compile(r"<[a-zA-Z]{1,30}s/>")
LINE = "_line"
"""This attribute is added to hold the line on which an element starts."""

Element = ElementTree.Element


def line_of(element: Element) -> int | None:
    return int(line) if (line := element.get(LINE)) else None


# Archives


def unpack(source: Source) -> list[Source]:
    """Give the plain files in `source`, or itself. An only file keeps the name of its archive."""
    if not _is_archive(source.data):
        return [source]
    try:
        members = list(_members(source.data, source.span, sizes=[], depth=1))
    except _DAMAGE as problem:
        hint = "save or download it again"
        message = "the archive is damaged, cut short or locked with a password"
        raise InputError(error("bad-archive", message, source.span, hint)) from problem
    if len(members) == 1:
        return [Source(source.name, members[0][1])]
    return [Source(f"{source.name}/{name}", data) for name, data in members]


def _is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _members(data: bytes, span: Span, sizes: list[int], depth: int) -> Iterator[tuple[str, bytes]]:
    """Give each file's name and content. `sizes` counts what all the levels have given."""
    limits.ARCHIVE_NESTING.check(depth, span)
    with ZipFile(io.BytesIO(data)) as archive:
        for member in filter(_is_content, archive.infolist()):
            sizes.append(member.file_size)
            limits.UNPACKED_SIZE.check(sum(sizes), span)
            limits.FILE_SIZE.check(member.file_size, span)
            limits.ARCHIVE_FILES.check(len(sizes), span)
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                # Only stored and deflated data can be unpacked a bounded piece at a time.
                raise BadZipFile("unusual compression")
            with archive.open(member) as stream:
                content = stream.read(member.file_size)
            if _is_archive(content):
                yield from _members(content, span, sizes, depth + 1)
            else:
                yield PurePosixPath(member.filename.replace("\\", "/")).name, content


def _is_content(member: ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    return not (member.is_dir() or "__MACOSX" in path.parts or path.name == ".DS_Store")


# XML and JSON


def head_of(source: Source) -> bytes:
    """Give the start of a file without zero bytes, so that any Unicode reads as ASCII."""
    return source.data[:_HEAD].replace(b"\0", b"")


def kind_of(source: Source) -> str | None:
    """Tell by its start whether a plain file is a `roster`, a `catalogue` or a `gameSystem`."""
    found = _DATA.search(head_of(source))
    return found[1].decode() if found else None


def data_files(file: Source) -> list[Source]:
    """Give the catalogues and game systems that a file is or holds. A damaged archive has none."""
    with suppress(InputError):
        return [each for each in unpack(file) if kind_of(each) in ("catalogue", "gameSystem")]
    return []


def markup_of(source: Source) -> str:
    """Give a file's text, if its tree would be within the limit: each node takes 100 bytes."""
    # The parser would trust the declaration, which an editor leaves when it changes the encoding.
    text = text_of(source.data).replace("\xa0", " ")
    marks = ",{[" if _is_json(text) else "<="
    limits.MARKUP.check(sum(map(text.count, marks)), source.span)
    return text


def load(source: Source) -> Element:
    """Give the root of a plain file: a `roster`, a `catalogue` or a `gameSystem`, if it is ours."""
    text = markup_of(source)
    return _from_json(text, source) if _is_json(text) else _from_xml(text, source)


def _is_json(text: str) -> bool:
    return text[:_HEAD].lstrip().startswith(("{", "["))


def _from_xml(text: str, source: Source) -> Element:
    builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate()
    open_tags: list[str] = []

    def here() -> Span:
        return Span(file=source.name, line=parser.CurrentLineNumber)

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_tags.append(tag.rpartition(":")[2] if ":" in tag else tag)
        if len(open_tags) > limits.NESTING.most:
            limits.NESTING.check(len(open_tags), here())
        attributes[LINE] = str(parser.CurrentLineNumber)
        builder.start(open_tags[-1], attributes)

    def refuse_doctype(*_: object) -> None:
        message = "it has a DOCTYPE, which no BattleScribe file has"
        raise InputError(error("doctype", message, here(), _SAVE_AGAIN))

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: builder.end(open_tags.pop())
    parser.CharacterDataHandler = builder.data
    parser.StartDoctypeDeclHandler = refuse_doctype
    # Nothing may stand before a declaration, so blank lines there are moved behind it.
    if late := re.match(r"(\s++)(<\?xml[^>]{0,200}>)", text):
        text = late[2] + late[1] + text[late.end() :]
    try:
        parser.Parse(text if kind_of(source) == "roster" else _EMPTY_LIST.sub("", text), True)
    except expat.ExpatError as problem:
        span = Span(file=source.name, line=problem.lineno)
        message = "the XML is damaged or cut short"
        raise InputError(error("bad-xml", message, span, _SAVE_AGAIN)) from problem
    return builder.close()


def _from_json(text: str, source: Source) -> Element:
    try:
        # Numbers stay as written, so that a huge one costs nothing.
        document = json.loads(text, parse_int=str, parse_float=str, strict=False)
    except json.JSONDecodeError as problem:
        span = Span(file=source.name, line=problem.lineno)
        message = "the JSON is damaged or cut short"
        raise InputError(error("bad-json", message, span, _SAVE_AGAIN)) from problem
    except RecursionError:
        limits.NESTING.check(limits.NESTING.most + 1, source.span)
        raise
    if isinstance(document, dict):
        if "forces" in document and "gameSystemId" in document:
            document = {"roster": document}
        for tag in ("roster", "catalogue", "gameSystem"):
            if isinstance(document.get(tag), dict):
                return _element(tag, document[tag], source.span, depth=1)
    message = "this JSON is no New Recruit roster, catalogue or game system"
    raise InputError(error("unknown-format", message, source.span))


def _element(tag: str, fields: dict[str, Any], span: Span, depth: int) -> Element:
    limits.NESTING.check(depth, span)
    limits.FIELDS.check(len(fields), span)
    element = Element(tag)
    for key, value in fields.items():
        if isinstance(value, list):
            members = (each for each in value if isinstance(each, dict))
            holder = ElementTree.SubElement(element, key)
            holder.extend([_element(_singular(key), each, span, depth + 2) for each in members])
        elif isinstance(value, dict):
            element.append(_element(key, value, span, depth + 1))
        elif key == "$text":
            element.text = _scalar(value)
        elif key in _TEXT_ELEMENTS:
            ElementTree.SubElement(element, key).text = _scalar(value)
        elif value is not None and key not in ("xmlns", LINE):
            element.set(key, _scalar(value))
    return element


def _scalar(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return _UNPRINTABLE.sub("", value) if isinstance(value, str) else ""


def _singular(key: str) -> str:
    """Give the tag of the members of a list: `sharedSelectionEntries` holds `selectionEntry`."""
    if key.startswith("shared") and key[6:7].isupper():
        key = key[6].lower() + key[7:]
    return key[:-3] + "y" if key.endswith("ies") else key.removesuffix("s") or key


# What rosters and catalogues share


def inside(element: Element, *holders: str) -> list[Element]:
    """Give the members of an element's lists that have these tags, in the order of the file."""
    return [member for holder in element if holder.tag in holders for member in holder]


def number(text: str | None, otherwise: float = 0, largest: float = 1e9) -> float:
    try:
        value = float((text or "").replace(",", "."))
    except ValueError:
        return otherwise
    return otherwise if math.isnan(value) else max(-largest, min(largest, value))


def is_points(cost: str) -> bool:
    """Tell points, by the name of a kind of cost, from power level and command points."""
    names = ("pts", "pt", "points", "point", "point(s)", "puntos", "ptos", "punkte", "pkt")
    return cost.strip().lower().rstrip(".") in names


def read_profile(element: Element) -> RawProfile:
    """Read a `<profile>` of any format version. Older ones hold their values in attributes."""
    cells = tuple(
        (cell.get("name", "").strip(), (cell.get("value") or cell.text or "").strip())
        for cell in inside(element, "characteristics")
    )
    type_name = element.get("typeName") or element.get("profileTypeName") or ""
    return RawProfile(element.get("name", "").strip(), type_name, cells, line_of(element))
