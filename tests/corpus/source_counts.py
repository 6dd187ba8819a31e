"""What the corpus's files hold, counted from their raw form with none of the product's code."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

_ENTRIES = {"selectionEntry", "entry", "entryLink", "link"}
_ROOT_LISTS = {"selectionEntries", "entryLinks", "entries", "links"}
_SHARED_LISTS = {"sharedSelectionEntries", "sharedEntries"}
_TOUGHNESS, _WOUNDS = {"t", "r"}, {"w", "h"}
_FRONT, _REAR = (
    {"front", "f", "fav", "front armor", "frontal"},
    {"rear", "r", "rav", "rear armor", "posterior"},
)
_RANGE, _PIERCING = {"range", "alcance"}, {"ap", "fp"}
_STRENGTH = {"s", "str", "str.", "strength", "f"}


@dataclass(eq=False)
class Node:
    """An XML element, or the same thing in JSON."""

    tag: str
    fields: dict
    children: list = field(default_factory=list)

    @property
    def name(self):
        return " ".join(str(self.fields.get("name", "")).split())

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def cells(self):
        cells = (each for each in self.walk() if each.tag == "characteristic")
        return {each.name.lower(): str(each.fields.get("value") or "").strip() for each in cells}


@dataclass
class Holdings:
    entries: dict
    """By name, each entry that an army can take and that has stat lines, with their names."""
    stat_lines: set
    weapons: set


def is_stat_line(headings):
    troop = _TOUGHNESS & headings and _WOUNDS & headings
    return bool(troop or (_FRONT & headings and _REAR & headings) or "armour value" in headings)


def is_weapon(cells):
    """A profile with no Strength, such as a markerlight's, is equipment."""
    strength = next((text for heading, text in cells.items() if heading in _STRENGTH), "")
    has_columns = _RANGE & cells.keys() and _PIERCING & cells.keys()
    return bool(has_columns) and strength.lower() not in ("", "-", "–", "—", "n/a")


def catalogue_holdings(path, family):
    """`family` is the folder with the files that it links to."""
    root = _load(path)
    by_id = {}
    for each in (*sorted(family.rglob("*.*")), path):
        by_id |= _ids(each)
    lists = _ROOT_LISTS | (
        _SHARED_LISTS if str(root.fields.get("library")).lower() == "true" else set()
    )
    entries = {}
    for holder in (each for each in root.children if each.tag in lists):
        for node in (each for each in holder.children if each.tag in _ENTRIES):
            target = by_id.get(node.fields.get("targetId"), node)
            is_entry = target.tag in _ENTRIES
            if is_entry and (lines := _stat_lines_below(node, by_id)):
                entries.setdefault(target.name, set()).update(lines)
    profiles = [(each.name, each.cells()) for each in root.walk() if each.tag == "profile"]
    return Holdings(
        entries,
        {name for name, cells in profiles if is_stat_line(cells.keys())},
        {name for name, cells in profiles if is_weapon(cells)},
    )


def pasted_holdings(path):
    """The rows of a Markdown page's tables. Each stat table is an entry, named by its first row."""
    found = Holdings({}, set(), set())
    for number, table in enumerate(re.findall(r"(?m)(?:^\|.*\n?)+", path.read_text("utf-8"))):
        head, *rows = (
            [c.strip(" *") for c in row.strip()[1:-1].split("|")] for row in table.splitlines()
        )
        for row in (each for each in rows if each[0].strip(":-")):
            cells = dict(zip(map(str.lower, head), row, strict=False))
            if is_stat_line(cells.keys()):
                found.stat_lines.add(row[0])
                found.entries.setdefault(f"table {number + 1}", set()).add(row[0])
            elif is_weapon(cells):
                found.weapons.add(row[0].replace("\\", ""))
    return found


def _stat_lines_below(start, by_id):
    names, seen, waiting = set(), {start}, [start]
    while waiting:
        node = waiting.pop()
        if node.tag == "profile":
            names |= {node.name} if is_stat_line(node.cells().keys()) else set()
        elif not node.tag.startswith(("category", "modifier")):
            below = {*node.children, by_id.get(node.fields.get("targetId"), node)} - seen
            seen |= below
            waiting += below
    return names


@cache
def _ids(path):
    return {node.fields["id"]: node for node in _load(path).walk() if "id" in node.fields}


@cache
def _load(path: Path):
    if path.suffix == ".json":
        ((tag, fields),) = json.loads(path.read_text("utf-8-sig")).items()
        return _from_json(tag, fields)
    return _from_xml(ElementTree.parse(path).getroot())


def _from_xml(element):
    fields = {"value": element.text} | element.attrib
    return Node(element.tag.rpartition("}")[2], fields, [_from_xml(each) for each in element])


def _from_json(tag, fields):
    node = Node(tag, {"value": fields.get("$text")} | fields)
    for key, members in fields.items():
        if isinstance(members, list):
            member = re.sub("ies$", "y", re.sub("^shared(.)", lambda m: m[1].lower(), key))
            inner = [
                _from_json(member.removesuffix("s"), m) for m in members if isinstance(m, dict)
            ]
            node.children.append(Node(key, {}, inner))
    return node
