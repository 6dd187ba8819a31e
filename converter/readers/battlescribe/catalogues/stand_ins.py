"""Stands in for what no file defines, so that a link's name still finds its weapon."""

from collections.abc import Sequence

from lxml import etree

from converter.readers.battlescribe.catalogues.linked import Document
from converter.readers.battlescribe.documents import Element

_STAND_IN = {
    "profile": "profile",
    "infoGroup": "profile",
    "rule": "rule",
    "selectionEntry": "selectionEntry",
}
_TARGETS = (*_STAND_IN, "selectionEntryGroup", "entryLink")


def lost_links(documents: Sequence[Document]) -> list[Element]:
    """The links to wargear and rules that lead nowhere."""
    defined = {each.get("id") for document in documents for each in document.root.iter(*_TARGETS)}
    # A lost unit is named among the entries not converted: a name alone makes no card.
    listed = {each for document in documents for each in document.root.iterfind("entryLinks/*")}
    links = (each for document in documents for each in document.root.iter("infoLink", "entryLink"))
    return [each for each in links if each.get("targetId") not in defined and each not in listed]


def stand_ins(links: Sequence[Element], file: str) -> Document:
    """For each link, a bare profile, rule or entry with the link's name."""
    root = etree.Element("catalogue")
    for target, link in {each.get("targetId", ""): each for each in links}.items():
        if (tag := _STAND_IN.get(link.get("type", ""))) and link.get("name"):
            etree.SubElement(root, tag, id=target, name=link.get("name", ""))
    return Document(file, root)
