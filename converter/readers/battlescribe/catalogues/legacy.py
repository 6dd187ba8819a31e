"""Format 1.x, rewritten in place as 2.x, so that nothing else knows the difference."""

import re

from lxml import etree

from converter.readers.battlescribe.documents import Element

_TAGS = {
    "entries": "selectionEntries",
    "entry": "selectionEntry",
    "entryGroups": "selectionEntryGroups",
    "entryGroup": "selectionEntryGroup",
    "sharedEntries": "sharedSelectionEntries",
    "sharedEntryGroups": "sharedSelectionEntryGroups",
    "category": "categoryEntry",
}
_ATTRIBUTES = {"defaultEntryId": "defaultSelectionEntryId", "categoryId": "categoryEntryId"}
_BOUNDS = {
    "minSelections": ("min", "parent"),
    "maxSelections": ("max", "parent"),
    "maxInRoster": ("max", "roster"),
}
_SPELT_OUT = re.compile(f"((?:[2-6][0-9a-f]|7[0-9a-e]){{1,40}}?){b'###DATA###'.hex()}")
_SCOPES = {"direct parent": "parent", "force type": "force", "no parent": "roster"}


def upgrade(root: Element) -> None:
    """Leaves a 2.x file as it is."""
    if not any(each.tag in _TAGS or each.tag in ("links", "forceTypes") for each in root):
        return
    for modifier in list(root.iter("modifier")):
        _upgrade_modifier(modifier)
    for condition in root.iter("condition"):
        first, *others = condition.get("type", "").split(" ")
        condition.set("type", first + "".join(word.title() for word in others))
        condition.attrib.update(_query(condition.get("parentId"), condition.get("childId")))
    for entry in list(root.iter("entry", "entryGroup", "link")):
        _upgrade_entry(entry)
    for links in list(root.iter("links")):
        _divide_links(links)
    for element in list(root.iter(*_TAGS)):
        element.tag = _TAGS[str(element.tag)]


def _query(scope: str | None, child: str | None) -> dict[str, str]:
    return {
        "scope": _SCOPES.get(scope or "", scope or "parent"),
        "childId": "any" if child in (None, "no child") else child or "",
        "includeChildSelections": "true",
    }


def _upgrade_modifier(modifier: Element) -> None:
    if (kind := modifier.get("type")) in ("hide", "show"):
        modifier.attrib.update(
            {"type": "set", "field": "hidden", "value": "true" if kind == "hide" else "false"}
        )
    if modifier.get("repeat") == "true":
        query = _query(modifier.get("incrementParentId"), modifier.get("incrementChildId"))
        query["field"] = modifier.get("incrementField", "selections")
        query["value"] = modifier.get("incrementValue", "1")
        query["repeats"] = modifier.get("numRepeats", "1")
        etree.SubElement(etree.SubElement(modifier, "repeats"), "repeat", query)


def _upgrade_entry(entry: Element) -> None:
    for old, new in _ATTRIBUTES.items():
        if value := entry.get(old):
            entry.set(new, value)
    category = entry.get("categoryId", "")
    if spelt := _SPELT_OUT.fullmatch(category):
        # The id spells the name, so the role is known even without the game system.
        name = bytes.fromhex(spelt[1]).decode("ascii")
        links = etree.SubElement(entry, "categoryLinks")
        etree.SubElement(links, "categoryLink", targetId=category, name=name, primary="true")
    constraints = etree.SubElement(entry, "constraints")
    for name, (kind, scope) in _BOUNDS.items():
        if value := entry.get(name):
            # A 1.x modifier names the attribute, where a 2.x one names the constraint's id.
            fields = {"id": name, "type": kind, "scope": scope, "field": "selections"}
            etree.SubElement(constraints, "constraint", fields, value=value)
    if value := entry.get("points"):
        costs = etree.SubElement(entry, "costs")
        etree.SubElement(costs, "cost", name="pts", typeId="points", value=value)


def _divide_links(links: Element) -> None:
    links.tag = "infoLinks"
    entry_links = etree.Element("entryLinks")
    links.addnext(entry_links)
    for link in list(links):
        link.tag = "infoLink"
        if link.get("linkType", "").startswith("entry"):
            link.tag = "entryLink"
            entry_links.append(link)
