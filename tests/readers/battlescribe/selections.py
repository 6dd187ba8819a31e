"""Builders of selections, and of the roster files that hold them."""

from collections import Counter
from functools import cache
from xml.sax.saxutils import escape, quoteattr

from converter.api.reading import read_source
from converter.readers.battlescribe.reader import read_battlescribe
from converter.readers.bundled import codex_sources
from converter.readers.shelves import MemoryShelf
from converter.resolve.battlescribe import resolve_selections
from converter.resolve.default_wargear import DefaultWargear
from converter.resolve.selections.units import assemble
from converter.syntax.selections import RawProfile, Selection
from converter.syntax.source import Context, Source

CONTEXT = Context(
    MemoryShelf({}), cache(lambda codex: read_source(codex, MemoryShelf({}))), codex_sources
)


def table(type_name, headings, usual):
    def line(name, values=usual):
        cells = tuple(zip(headings.split("|"), values.split("|"), strict=True))
        return RawProfile(name, type_name, cells)

    return line


trooper = table("Unit", "WS|BS|S|T|W|I|A|Ld|Save", "4|4|4|4|1|4|1|8|3+")
hull = table("Vehicle", "BS|Front|Side|Rear|Type", "4|11|11|10|Tank")
gun = table("Weapon", "Range|Strength|AP|Type", '24"|4|5|Rapid Fire')
seats = table("Transport", "Capacity|Fire Points|Access Points", "10 models|2|3")
ability = table("Abilities", "Description", "Words.")
item = table("Wargear Item", "Description", "Words.")
model8 = table("Unit", "M|WS|BS|S|T|W|A|Ld|Save", '6"|3+|3+|4|4|2|2|7|3+')
gun8 = table("Weapon", "Range|Type|S|AP|D|Abilities", '24"|Rapid Fire 1|4|0|1|-')
model10 = table("Unit", "M|T|SV|W|LD|OC", '6"|3|5+|1|7+|2')
gun10 = table("Ranged Weapons", "Range|A|BS|S|AP|D|Keywords", '24"|1|4+|3|0|1|Rapid Fire 1')

LEADER = "4|4|4|4|1|4|2|9|3+"
HERO = "6|5|4|4|3|5|3|10|3+"
PISTOL = '12"|4|5|Pistol'
FLAMER = "Template|4|5|Assault 1"
CANNON = '48"|9|2|Heavy 1'
BLADE = "-|User|-|Melee"


def entry(kind):
    def build(name, *contents, n=1, **fields):
        profiles = tuple(each for each in contents if isinstance(each, RawProfile))
        children = tuple(each for each in contents if isinstance(each, Selection))
        return Selection(name, kind, n, profiles, children=children, **fields)

    return build


unit, model, upgrade = entry("unit"), entry("model"), entry("upgrade")


def weapon(name, values='24"|4|5|Rapid Fire', **fields):
    return upgrade(name, gun(name, values), **fields)


def wardens(*contents, n=4):
    """A sergeant and `n` troopers, who have nothing but what `contents` gives the unit."""
    sergeant = model("Warden Sergeant", trooper("Warden Sergeant", LEADER))
    return unit("Warden Squad", sergeant, model("Warden", trooper("Warden"), n=n), *contents)


def units(selection):
    return assemble(selection, "army.ros", defaults=DefaultWargear(CONTEXT), key="1").units


def only(selection):
    (assembled,) = units(selection)
    return assembled


def figures(assembled):
    totals = Counter()
    for group in assembled.groups:
        totals[group.profile.name] += group.count
    return totals


def carried(assembled, bearer=None):
    totals = Counter()
    for group in assembled.groups:
        for gear in group.wargear if bearer in (None, group.profile.name) else ():
            totals[gear.name] += group.count * gear.count
    return totals


def gear_named(assembled, name):
    return next(each for group in assembled.groups for each in group.wargear if each.name == name)


def codes(assembled):
    return [each.code for each in assembled.diagnostics]


def as_xml(selection, attributes=""):
    profiles = "".join(
        f"<profile name={quoteattr(each.name)} typeName={quoteattr(each.type_name)}>"
        "<characteristics>"
        + "".join(f'<characteristic name="{h}">{escape(v)}</characteristic>' for h, v in each.cells)
        + "</characteristics></profile>"
        for each in selection.profiles
    )
    role = selection.primary_category
    category = f'<category name="{role}" primary="true"/>' if role else ""
    return (
        f"\n<selection name={quoteattr(selection.name)} type='{selection.kind}' "
        f"number='{selection.number}' {attributes}><profiles>{profiles}</profiles>"
        f"<costs><cost name=' PL' value='7'/><cost name='pts' value='{selection.points}'/></costs>"
        f"<categories>{category}</categories>"
        f"<selections>{''.join(map(as_xml, selection.children))}</selections></selection>"
    )


def roster(*selections, game="Warhammer 40,000 7th Edition", forces=""):
    body = "".join(each if isinstance(each, str) else as_xml(each) for each in selections)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<roster name="Ash Host" gameSystemName="{game}" '
        'xmlns="http://www.battlescribe.net/schema/rosterSchema">'
        f"<forces><force><selections>{body}</selections><forces>{forces}</forces></force></forces>"
        "</roster>"
    )


def read(data, name="army.ros"):
    source = Source(name, data.encode() if isinstance(data, str) else data)
    return resolve_selections(read_battlescribe(source, CONTEXT.shelf), CONTEXT)
