"""Inputs of any size, each of which presses on one limit."""

import json

from tests import archives
from tests.archives import unzipped, zipped

HEADINGS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
VALUES = ("3", "3", "3", "3", "1", "3", "1", "7", "5+")
GAME = 'gameSystemName="Warhammer 40,000 5th Edition"'


def entry(name="Wardens", figures=5, wargear="lasgun"):
    table = f"        {'  '.join(HEADINGS)}\nWarden  {'  '.join(VALUES)}"
    return f"Unit: {name}\n{table}\nComposition: {figures} Warden\nWargear: {wargear}\n\n"


def datasheet(units=1, **details):
    entries = (entry(f"Squad {number}", **details) for number in range(units))
    return f"Codex: Wardens\n\n{''.join(entries)}"


def army_list(lines):
    return f"Army: Host\n{lines}\nDatasheets:\n{entry()}"


def paste(units):
    table = f"{' '.join(HEADINGS)}\nWarden {' '.join(VALUES)}"
    return "".join(
        f"[b]Wardens {n}[/b]\n[code]\n{table}\n[/code]\nThey held the wall until the sun rose.\n\n"
        for n in range(units)
    )


def table(rows):
    lines = (f"Squad {number},{','.join(VALUES)},lasgun\n" for number in range(rows))
    return f"Name,{','.join(HEADINGS)},Wargear\n{''.join(lines)}"


def profile(name="Warden"):
    cells = "".join(
        f'<characteristic name="{heading}">{value}</characteristic>'
        for heading, value in zip(HEADINGS, VALUES, strict=True)
    )
    inside = f"<characteristics>{cells}</characteristics>"
    return f'<profiles><profile name="{name}" typeName="Unit">{inside}</profile></profiles>'


def selection(name, kind, number=1, inside="", own=""):
    start = f'<selection name="{name}" type="{kind}" number="{number}">'
    return f"{start}{own}<selections>{inside}</selections></selection>"


def squad(name="Wardens", figures=5, copies=1, inside=""):
    wargear = selection("Lasgun", "upgrade", figures * copies) + inside
    models = selection("Warden", "model", figures * copies, wargear, profile())
    return selection(name, "unit", copies, models)


def roster(selections=None, padding=""):
    force = f"<force><selections>{squad() if selections is None else selections}</selections>"
    return f'<roster name="Host" {GAME}><forces>{force}</force></forces>{padding}</roster>'


def nested(levels):
    return roster(padding="<a>" * levels + "</a>" * levels)


def json_roster(padding):
    return json.dumps({"roster": {"name": "Host", "padding": "@"}}).replace('"@"', padding)


def catalogue(units=1, inside="", shared=""):
    entries = "".join(
        f'<selectionEntry id="u{n}" name="Squad {n}" type="model">{profile()}{inside}'
        "</selectionEntry>"
        for n in range(units)
    )
    return (
        f'<catalogue id="c" name="Wardens" {GAME}><selectionEntries>{entries}</selectionEntries>'
        f"<sharedSelectionEntries>{shared}</sharedSelectionEntries></catalogue>"
    )


def linked(levels, links, ring=False):
    """Each level holds `links` links to the next. In a ring, the last leads to the first."""

    def links_to(level):
        rule = '<constraints><constraint type="min" value="1"/></constraints>'
        each = (
            f'<entryLink id="l{level}-{n}" targetId="e{level}" type="selectionEntry">{rule}'
            "</entryLink>"
            for n in range(links)
        )
        return f"<entryLinks>{''.join(each)}</entryLinks>"

    shared = "".join(
        f'<selectionEntry id="e{level}" name="Kit {level}" type="upgrade">'
        f"{links_to((level + 1) % levels) * (ring or level + 1 < levels)}</selectionEntry>"
        for level in range(levels)
    )
    return catalogue(inside=links_to(0), shared=shared)


def archive(files, levels=1):
    return zipped(files) if levels == 1 else archive({"a.zip": zipped(files)}, levels - 1)


def workbook(rows, sheet=""):
    """`sheet` is more XML, after the rows."""
    files = unzipped(
        archives.workbook(Units=[line.split(",") for line in table(rows).splitlines()])
    )
    name = "xl/worksheets/sheet1.xml"
    files[name] = files[name].replace(b"</sheetData>", sheet.encode() + b"</sheetData>")
    return zipped(files)
