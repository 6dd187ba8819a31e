"""Stands in for what a missing file defines, so that a link's name still finds its weapon."""

from collections.abc import Sequence

from lxml import etree

from converter.readers.battlescribe.catalogues.linked import Document


def stand_ins(documents: Sequence[Document]) -> Document:
    """For each link that leads nowhere, a bare profile, rule or entry with the link's name."""
    defined = {each.get("id") for document in documents for each in document.root.iter("*")}
    root = etree.Element("catalogue")
    for document in documents:
        # The file's own list of units stays as it is: a name alone makes no card.
        listed = set(document.root.iterfind("entryLinks/entryLink"))
        for link in document.root.iter("infoLink", "entryLink"):
            target, kind = link.get("targetId", ""), link.get("type", "")
            is_lost = target not in defined and link not in listed
            if is_lost and kind in ("profile", "rule", "selectionEntry") and link.get("name"):
                defined.add(target)
                etree.SubElement(root, kind, id=target, name=link.get("name", ""))
    return Document(documents[0].name, root)
