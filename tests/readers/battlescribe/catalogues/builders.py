"""Small catalogues written as nested calls, and read as a user's would be."""

from dataclasses import dataclass
from xml.sax.saxutils import quoteattr

from converter.readers.battlescribe.reader import read_battlescribe
from converter.resolve.battlescribe import resolve_selections
from converter.syntax.source import Source
from tests.readers.battlescribe.selections import CONTEXT

_LISTS = {
    "selectionEntry": "selectionEntries",
    "selectionEntryGroup": "selectionEntryGroups",
    "categoryEntry": "categoryEntries",
}


@dataclass(frozen=True)
class Part:
    holder: str
    xml: str


def part(tag, *children, text="", **attributes):
    holders = {}
    for child in children:
        for each in child if isinstance(child, list) else [child]:
            holders.setdefault(each.holder, []).append(each.xml)
    inside = "".join(f"<{name}>{''.join(xml)}</{name}>\n" for name, xml in holders.items())
    fields = "".join(f" {key}={quoteattr(_text(value))}" for key, value in attributes.items())
    return Part(_LISTS.get(tag, tag + "s"), f"<{tag}{fields}>{text}{inside}</{tag}>")


def _text(value):
    return str(value).lower() if isinstance(value, bool) else str(value)


def shared(each):
    return Part("shared" + each.holder[0].upper() + each.holder[1:], each.xml)


def _limits(least, most):
    bounds = (("min", least), ("max", most))
    return [limit(kind, value) for kind, value in bounds if value is not None]


def limit(kind, value, scope="parent"):
    return part("constraint", id=kind, type=kind, value=value, field="selections", scope=scope)


def entry(kind, name, *children, least=None, most=None, points=0, **attributes):
    """Its id is its name unless given."""
    cost = part("cost", name="pts", typeId="points", value=points)
    attributes = {"id": name, "name": name, "type": kind} | attributes
    return part("selectionEntry", *children, _limits(least, most), cost, **attributes)


def unit(name, *children, role=None, **options):
    roles = [part("categoryLink", name=role, targetId=role, primary=True)] if role else []
    return entry("unit", name, *children, roles, **options)


def model(name, *children, **options):
    """With a stat line of the same name."""
    return entry("model", name, troop(name), *children, **options)


def upgrade(name, *children, **options):
    return entry("upgrade", name, *children, **options)


def gun(name, *children, **options):
    """An entry with a weapon profile of the same name."""
    return upgrade(name, weapon(name), *children, **options)


def issued(name):
    return gun(name, least=1, most=1)


def group(name, *children, least=None, most=None, default="", **attributes):
    attributes = {"id": name, "name": name, "defaultSelectionEntryId": default} | attributes
    return part("selectionEntryGroup", *children, _limits(least, most), **attributes)


def link(target, *children, least=None, most=None, **attributes):
    attributes = {"id": f"to {target}", "targetId": target} | attributes
    return part("entryLink", *children, _limits(least, most), **attributes)


def info_link(target, *children, **attributes):
    return part("infoLink", *children, targetId=target, **attributes)


def profile(name, type_name, cells, *children):
    """The id of each column is its heading."""
    values = [
        part("characteristic", name=key, typeId=key, text=text) for key, text in cells.items()
    ]
    return part("profile", values, *children, id=f"{name} profile", name=name, typeName=type_name)


def troop(name, *children, **changes):
    cells = dict(
        zip(
            ["WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv"],
            ["4", "3", "3", "4", "1", "2", "1", "8", "4+"],
            strict=True,
        )
    )
    return profile(name, "Unit", cells | changes, *children)


def hull(name):
    return profile(name, "Vehicle", {"BS": "3", "Front": "12", "Side": "11", "Rear": "10"})


def weapon(name, *children, **changes):
    cells = {"Range": '24"', "S": "4", "AP": "6", "Type": "Rapid Fire"}
    return profile(name, "Weapon", cells | changes, *children)


def modifier(kind, field, value, *children, **attributes):
    return part("modifier", *children, type=kind, field=field, value=value, **attributes)


def when(child, kind="atLeast", value=1, scope="parent", deep=True):
    query = {"childId": child, "scope": scope, "includeChildSelections": deep}
    return part("condition", type=kind, value=value, field="selections", **query)


def per(child, value=1, scope="parent"):
    query = {"childId": child, "scope": scope, "includeChildSelections": True}
    return part("repeat", value=value, repeats=1, field="selections", **query)


def catalogue(*children, tag="catalogue", **attributes):
    attributes = {"id": "wardens", "name": "Ash Wardens"} | attributes
    return part(tag, *children, **attributes).xml.encode("utf-8")


def squad(name="Warden Squad", *children, **options):
    """Five Wardens with ash rifles."""
    wardens = model("Warden", issued("Ash rifle"), least=5, most=10, points=10)
    return unit(name, wardens, *children, **options)


@dataclass
class Shelf:
    files: dict
    offered: int = 0

    def neighbours(self, source):
        for name, data in self.files.items():
            self.offered += 1
            yield Source(name, data)


def read_file(data, shelf=None):
    return resolve_selections(
        read_battlescribe(Source("wardens.cat", data), shelf or Shelf({})), CONTEXT
    )


def read(*children, **attributes):
    (force,) = read_file(catalogue(*children, **attributes)).forces
    return force


def only_unit(*children):
    (found,) = read(*children).units
    return found


def figures(card):
    """[(5, "Warden", ["Ash rifle"])]"""
    return [
        (each.count, each.profile.name, sorted(_label(gear) for gear in each.wargear))
        for each in card.groups
    ]


def _label(gear):
    return gear.name if gear.count == 1 else f"{gear.count}x {gear.name}"


def names(force):
    return [each.name for each in force.units]
