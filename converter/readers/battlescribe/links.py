"""A catalogue's game system and linked catalogues are found by id, and brought to format 2."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import tee
from xml.etree.ElementTree import SubElement

from converter.common.diagnostics import InputError
from converter.readers.battlescribe.documents import Element, data_files, head_of, inside, load
from converter.syntax.source import Source
from converter.syntax.vocabulary import load_words

_STAND_IN = {
    "profile": "profile",
    "infoGroup": "profile",
    "rule": "rule",
    "selectionEntry": "selectionEntry",
}


@dataclass(frozen=True, slots=True)
class DataFile:
    name: str
    root: Element
    offers_units: bool = False
    """Its root entries belong to the catalogue that is being read."""
    path: str = ""
    """This is the file that holds it, which may be an archive of several."""


def gather(
    root: Element, source: Source, neighbours: Iterable[Source]
) -> tuple[list[DataFile], list[str]]:
    """Give the catalogue and then what it draws on, and the names of whatever is missing."""
    _upgrade(root)
    # Each neighbour is opened once, and only as many of them as must be.
    shelf: Iterator[tuple[str, Source]] = ((e.name, m) for e in neighbours for m in data_files(e))
    files = {root.get("id", ""): DataFile(source.name, root, offers_units=True)}
    missing: dict[str, str] = {}
    waiting = list(files.values())
    for file in waiting:
        for wanted, name, imports in _needs(file.root):
            offers = imports and file.offers_units
            found = files.get(wanted)
            if wanted in missing or (found and (found.offers_units or not offers)):
                continue
            shelf, from_the_top = tee(shelf)
            if found := found or _with_id(wanted, from_the_top):
                files[wanted] = replace(found, offers_units=offers)
                waiting.append(files[wanted])
            else:
                missing[wanted] = name
    return list(files.values()), list(dict.fromkeys(missing.values()))


def _needs(root: Element) -> Iterator[tuple[str, str, bool]]:
    if system := root.get("gameSystemId"):
        name = load_words("game-systems").get(system, "a .gst file")
        yield system, f"its game system ({name})", False
    for link in inside(root, "catalogueLinks"):
        name = f"the catalogue {link.get('name') or link.get('targetId')}"
        yield link.get("targetId", ""), name, link.get("importRootEntries") == "true"


def _with_id(wanted: str, shelf: Iterable[tuple[str, Source]]) -> DataFile | None:
    """Load only a file that has the id in it: in its head or, if it is JSON, anywhere."""
    stated = rb"""id"?\s*[=:]\s*["']%s["']""" % re.escape(wanted.encode(errors="replace"))
    for path, source in shelf:
        head = head_of(source)
        text = source.data.replace(b"\0", b"") if b"{" in head.partition(b"<")[0] else head
        if re.search(stated, text):
            with suppress(InputError):
                if (root := load(source)).get("id") == wanted:
                    _upgrade(root)
                    return DataFile(source.name, root, path=path)
    return None


def stand_ins(links: Sequence[Element], file: str) -> DataFile:
    """Give each link that leads nowhere a bare target, so that its name still finds a weapon."""
    root = Element("catalogue")
    for target, link in {each.get("targetId", ""): each for each in links}.items():
        if (tag := _STAND_IN.get(link.get("type", ""))) and link.get("name"):
            SubElement(root, tag, id=target, name=link.get("name", ""))
    return DataFile(file, root)


# Format 1.x is rewritten in place as 2.x, so that nothing else knows the difference.

_TAGS = {
    "entries": "selectionEntries",
    "entry": "selectionEntry",
    "entryGroups": "selectionEntryGroups",
    "entryGroup": "selectionEntryGroup",
    "sharedEntries": "sharedSelectionEntries",
    "sharedEntryGroups": "sharedSelectionEntryGroups",
    "category": "categoryEntry",
    "links": "infoLinks",
    "link": "infoLink",
}
_ATTRIBUTES = {"defaultEntryId": "defaultSelectionEntryId", "categoryId": "categoryEntryId"}
_BOUNDS = {
    "minSelections": ("min", "parent"),
    "maxSelections": ("max", "parent"),
    "maxInRoster": ("max", "roster"),
}
_SPELT_OUT = re.compile(f"((?:[2-6][0-9a-f]|7[0-9a-e]){{1,40}}?){b'###DATA###'.hex()}")
_SCOPES = {"direct parent": "parent", "force type": "force", "no parent": "roster"}


def _upgrade(root: Element) -> None:
    if not any(each.tag in _TAGS or each.tag == "forceTypes" for each in root):
        return
    for element in list(root.iter()):
        if element.tag == "modifier":
            _upgrade_modifier(element)
        elif element.tag == "condition":
            first, *others = element.get("type", "").split(" ")
            element.set("type", first + "".join(word.title() for word in others))
            element.attrib.update(_query(element.get("parentId"), element.get("childId")))
        elif element.tag in ("entry", "entryGroup", "link"):
            _upgrade_entry(element)
        for links in element.findall("links"):
            to_entries = SubElement(element, "entryLinks")
            to_entries.extend([each for each in links if _is_entry_link(each)])
            links[:] = [each for each in links if not _is_entry_link(each)]
        is_entry_link = element.tag == "link" and _is_entry_link(element)
        element.tag = "entryLink" if is_entry_link else _TAGS.get(element.tag, element.tag)


def _is_entry_link(link: Element) -> bool:
    return link.get("linkType", "").startswith("entry")


def _query(scope: str | None, child: str | None) -> dict[str, str]:
    return {
        "scope": _SCOPES.get(scope or "", scope or "parent"),
        "childId": "any" if child in (None, "no child") else child or "",
        "includeChildSelections": "true",
    }


def _upgrade_modifier(modifier: Element) -> None:
    if (kind := modifier.get("type")) in ("hide", "show"):
        value = "true" if kind == "hide" else "false"
        modifier.attrib.update({"type": "set", "field": "hidden", "value": value})
    if modifier.get("repeat") == "true":
        query = _query(modifier.get("incrementParentId"), modifier.get("incrementChildId"))
        query["field"] = modifier.get("incrementField", "selections")
        query["value"] = modifier.get("incrementValue", "1")
        query["repeats"] = modifier.get("numRepeats", "1")
        SubElement(SubElement(modifier, "repeats"), "repeat", query)


def _upgrade_entry(entry: Element) -> None:
    for old, new in _ATTRIBUTES.items():
        if value := entry.get(old):
            entry.set(new, value)
    category = entry.get("categoryId", "")
    if spelt := _SPELT_OUT.fullmatch(category):
        # The id spells the name, so the role is known even without the game system.
        name = bytes.fromhex(spelt[1]).decode("ascii")
        links = SubElement(entry, "categoryLinks")
        SubElement(links, "categoryLink", targetId=category, name=name, primary="true")
    constraints = SubElement(entry, "constraints")
    for name, (kind, scope) in _BOUNDS.items():
        if value := entry.get(name):
            # A 1.x modifier names the attribute, where a 2.x one names the constraint's id.
            fields = {"id": name, "type": kind, "scope": scope, "field": "selections"}
            SubElement(constraints, "constraint", fields, value=value)
    # Every 1.x link has a price of 0 unless it sets another.
    if (value := entry.get("points")) and (entry.tag != "link" or value.strip("0.")):
        SubElement(SubElement(entry, "costs"), "cost", name="pts", typeId="points", value=value)
