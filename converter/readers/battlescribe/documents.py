"""BattleScribe's XML and New Recruit's JSON, loaded safely into one shape of tree.

Tags carry no namespace. JSON becomes the elements that the same file has as XML, but without
line numbers.
"""

import json
import re
from typing import Any, TypeAlias

from lxml import etree

from converter.common.diagnostics import InputError, Span, error
from converter.common.limits import FIELDS, MARKUP, NESTING
from converter.readers.battlescribe.archives import unpack
from converter.readers.battlescribe.selection import RawProfile
from converter.syntax.source import Source, text_of

Element: TypeAlias = etree._Element

_DECLARATION = re.compile(r"<\?xml[^>]{0,200}\?>")
_DEFAULT_NAMESPACE = re.compile(r"""\bxmlns\s*=\s*(?:"[^"]{0,200}"|'[^']{0,200}')""")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_XML_NAME = re.compile(r"(?!xml)[A-Za-z]\w{0,80}", re.ASCII)
_TEXT_ELEMENTS = frozenset({"description", "comment", "readme", "customNotes"})
_LAST_LINE = 65_535
_SAVE_AGAIN = "save or export it again from BattleScribe or New Recruit"


def load(source: Source) -> Element:
    """The root of a file, or of the first file in an archive: `roster`, `catalogue`..."""
    members = unpack(source)
    if not members:
        raise InputError(error("empty-file", "the archive is empty", source.span))
    text = text_of(members[0].data).replace("\xa0", " ")
    is_json = text.lstrip().startswith(("{", "["))
    check_markup(text, source.span, is_json)
    root = _from_json(text, source) if is_json else _from_xml(text, source)
    if root.xpath(f"boolean({'*/' * (NESTING.most - 1)}*)"):
        NESTING.check(NESTING.most + 1, source.span)
    return root


def check_markup(text: str, span: Span, is_json: bool = False) -> None:
    """Before parsing: a node of the tree takes a hundred bytes or more, however short its text."""
    MARKUP.check(sum(map(text.count, ",{[" if is_json else "<=")), span)


def read_profile(element: Element) -> RawProfile:
    """A `<profile>` of any format version. Older ones hold values in attributes."""
    cells = tuple(
        (cell.get("name", "").strip(), (cell.get("value") or cell.text or "").strip())
        for cell in element.iterfind("characteristics/characteristic")
    )
    type_name = element.get("typeName") or element.get("profileTypeName") or ""
    return RawProfile(element.get("name", "").strip(), type_name, cells, line_of(element))


def line_of(element: Element) -> int | None:
    """Past its last 16-bit line, libxml2 knows the line only of elements that hold text."""
    return None if element.sourceline == _LAST_LINE else element.sourceline


def _from_xml(text: str, source: Source) -> Element:
    if (doctype := text.find("<!DOCTYPE")) >= 0:
        span = Span(file=source.name, line=text.count("\n", 0, doctype) + 1)
        message = "it has a DOCTYPE, which no BattleScribe file has"
        raise InputError(error("doctype", message, span, _SAVE_AGAIN))
    # Cutting the one declaration out of the text is far quicker than renaming each element.
    head = _DEFAULT_NAMESPACE.sub("", _DECLARATION.sub("", text[:4096], count=1), count=1)
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        remove_blank_text=True,
    )
    try:
        root = etree.fromstring((head + text[4096:]).encode("utf-8", "replace"), parser)
    except etree.XMLSyntaxError as problem:
        span = Span(file=source.name, line=problem.lineno or None)
        if "depth" in problem.msg:
            NESTING.check(NESTING.most + 1, span)
        message = "the XML is damaged or cut short"
        raise InputError(error("bad-xml", message, span, _SAVE_AGAIN)) from problem
    if root.tag != etree.QName(root).localname:
        for element in root.iter(etree.Element):
            element.tag = etree.QName(element).localname
    return root


def _from_json(text: str, source: Source) -> Element:
    try:
        # Numbers stay as written, so that a huge one costs nothing.
        document = json.loads(text, parse_int=str, parse_float=str, strict=False)
    except json.JSONDecodeError as problem:
        span = Span(file=source.name, line=problem.lineno)
        message = "the JSON is damaged or cut short"
        raise InputError(error("bad-json", message, span, _SAVE_AGAIN)) from problem
    except RecursionError:
        NESTING.check(NESTING.most + 1, source.span)
        raise
    if isinstance(document, dict):
        if "forces" in document and "gameSystemId" in document:
            document = {"roster": document}
        for tag in ("roster", "catalogue", "gameSystem"):
            if isinstance(document.get(tag), dict):
                root = etree.Element(tag)
                _fill(root, document[tag], source.span, depth=1)
                return root
    message = "this JSON is no New Recruit roster, catalogue or game system"
    raise InputError(error("unknown-format", message, source.span))


def _fill(element: Element, fields: dict[str, Any], span: Span, depth: int) -> None:
    NESTING.check(depth, span)
    FIELDS.check(len(fields), span)  # lxml looks through an element's attributes to add each one.
    for key, value in fields.items():
        if key == "$text":
            element.text = _scalar(value)
        elif value is None or not _XML_NAME.fullmatch(key):
            continue
        elif isinstance(value, list):
            parent, tag = etree.SubElement(element, key), _singular(key)
            for each in value:
                if isinstance(each, dict):
                    _fill(etree.SubElement(parent, tag), each, span, depth + 2)
        elif isinstance(value, dict):
            _fill(etree.SubElement(element, key), value, span, depth + 1)
        elif key in _TEXT_ELEMENTS:
            etree.SubElement(element, key).text = _scalar(value)
        else:
            element.set(key, _scalar(value))


def _scalar(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return _NOT_XML.sub("", value) if isinstance(value, str) else ""


def _singular(key: str) -> str:
    """The tag of the members of a list: `sharedSelectionEntries` holds `selectionEntry`."""
    if key.startswith("shared") and key[6:7].isupper():
        key = key[6].lower() + key[7:]
    return key[:-3] + "y" if key.endswith("ies") else key.removesuffix("s") or key
