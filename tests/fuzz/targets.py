"""Each of our parsers: what it must survive, and the inputs that fuzzing starts from."""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import converter
from converter.common.bundled import ARMIES, CODEXES, DATASHEETS
from converter.readers.battlescribe.documents import load, unpack
from converter.rules.loading import RulesFile, build_rules
from converter.syntax import cells, weapon_types
from converter.syntax.source import Source, decode
from tests.archives import workbook
from tests.community import editions
from tests.community.test_exports import EXPORTS
from tests.limits import inputs
from tests.limits.test_text import json_roster
from tests.readers.battlescribe.catalogues import builders as build
from tests.readers.battlescribe.rosters.test_exports import PAGE

CASES = Path(__file__).parent.parent / "cases"
DOCS = Path(__file__).parents[2] / "docs"


class Target(NamedTuple):
    check: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]
    longest: int = 20_000


def _all_the_way(reading, rules=None, printed=True):
    """Any input gives cards or an error, and the cards can be written."""
    conversion = converter.convert(reading, rules)
    assert not conversion.is_empty or any(d.severity == "error" for d in conversion.diagnostics)
    cards = sum(len(force.units) for force in conversion.forces)
    # Laying out pages is slow, so only small results are printed.
    for format in ("json", "csv", "40k", "army", *["html"] * (printed and cards <= 3)):
        with suppress(converter.InputError):
            converter.render(conversion, format, converter.Layout(parts={"cards", "order"}))


def _file(data):
    reading, lot = converter.read_bytes(data), zlib.crc32(data)
    # Reading is the quick part, so only some inputs go further. The same ones always do.
    if lot % 3 == 0:
        _all_the_way(reading, printed=lot % 4 == 0)


def _export(data):
    _all_the_way(converter.read_bytes(data, companions=_edition()), printed=False)


@cache
def _edition():
    return editions.files() | editions.necrons()


def _exports():
    own = [each.encode() for each in EXPORTS.values()]
    return own + _files(CASES / "misread" / "exports", pattern="*")


def _cell(data):
    text = data.decode(errors="replace")
    for parse in (cells.parse_cell, cells.parse_range, cells.parse_save):
        with suppress(cells.CellError):
            parse(text)
    for parse in (weapon_types.parse_types, weapon_types.split_unit_types):
        with suppress(cells.CellError):
            parse(text)


def _rules_file(data):
    with suppress(converter.InputError):
        rules = build_rules([RulesFile("club.toml", decode(Source("club.toml", data)))])
        _all_the_way(_sample(), rules, printed=zlib.crc32(data) % 8 == 0)


@cache
def _sample():
    return converter.read(CASES / "sample.40k")


def _files(*folders, pattern):
    paths = sorted(path for folder in folders for path in folder.rglob(pattern))
    return [path.read_bytes() for path in paths if path.is_file()]


def _fenced(language):
    pages = (page.decode().split(f"```{language}\n")[1:] for page in _files(DOCS, pattern="*.md"))
    return [block.split("```")[0].encode() for blocks in pages for block in blocks]


def _datasheets():
    entries = (CODEXES / "imperial-guard.40k").read_bytes().split(b"\n\n")
    typed = _files(CASES, DATASHEETS / "starters", pattern="*.40k") + _fenced("40k")
    return typed + entries[1:40:3] + _files(CASES / "pasted", CASES / "layouts", pattern="*")


def _army_lists():
    return _files(CASES, ARMIES, DATASHEETS / "starters", pattern="*.army") + _fenced("army")


def _cells():
    written = ("4(5)", "D6+1", "2+/5++", "3+ (4++)", '12"-48"', "60cm", "User+1", "x2", "Hellstorm")
    types = ("Heavy 2, Blast", "Assault 2 or Heavy 3", "Salvo 2/4", "Vehicle (Fast, Open-topped)")
    return [each.encode() for each in (*written, *types, "Rapid Fire, Poisoned (4+)")]


def _tables():
    # A few rows show a table's shape, and many would make every input slow.
    tables = [b"\n".join(each.split(b"\n")[:9]) for each in _files(CASES, pattern="*.csv")]
    lines = (CASES / "layouts" / "spreadsheet.csv").read_text(encoding="utf-8").splitlines()
    book = workbook(Units=[line.split(";") for line in lines])
    return [*tables, *(each.replace(b",", b"\t") for each in tables), book]


def _rules_files():
    named = _files(DATASHEETS / "rules", DATASHEETS / "starters", pattern="*.toml")
    # Every default as a line of its own, so that every setting gets awkward values.
    tables = converter.load_rules().model_dump(mode="json", exclude={"files", "special_rules"})
    return named + _fenced("toml") + [_toml(name, table).encode() for name, table in tables.items()]


def _toml(path, table):
    return "".join(
        _toml(f"{path}.{key}", value)
        if isinstance(value, dict)
        else f"{path}.{key} = {str(value).lower() if isinstance(value, bool) else repr(value)}\n"
        for key, value in table.items()
    )


def _battlescribe():
    more = build.modifier("increment", "min", 1, build.per("Warden", 5), build.when("Warden"))
    options = build.group(
        "Guns", build.gun("Slag gun", more), build.link("Maul"), default="Slag gun"
    )
    tank = build.entry("model", "Crawler", build.hull("Crawler"), build.issued("Siege tube"))
    catalogue = build.catalogue(
        build.squad("Warden Squad", options, build.link("Crawler"), role="Troops"),
        build.shared(build.upgrade("Maul", build.info_link("Warden profile"))),
        build.shared(tank),
    )
    rifles = build.part("selection", build.weapon("Ash rifle"), name="Ash rifle", number=5)
    five = build.part(
        "selection", build.troop("Warden"), rifles, name="Warden", type="model", number=5
    )
    squad = build.part("selection", five, name="Warden Squad", type="unit", number=1)
    roster = build.catalogue(build.part("force", squad, name="Patrol"), tag="roster")
    others = [json_roster().encode(), inputs.archive({"a.cat": catalogue, "b.ros": roster})]
    return [catalogue, roster, *others, PAGE.encode(), *_corpus_entries()]


def _corpus_entries():
    """Single units cut from real files, where there is a corpus. They never leave memory."""
    folder = os.environ.get("SG40K_CORPUS")
    for data in _files(*[Path(folder)] if folder else [], pattern="*.[cr][ao][ts]*"):
        root = load(unpack(Source("seed", data))[0])
        entries = [
            e
            for path in ("*/selectionEntry", "*/entry", ".//force/selections/selection")
            for e in root.iterfind(path)
        ]
        parents = {child: each for each in root.iter() for child in each}
        for entry in entries[1 :: max(1, len(entries) // 3)]:
            cut, inner = entry, entry
            while (inner := parents.get(inner)) is not None:
                holder = ElementTree.Element(inner.tag, inner.attrib)
                holder.append(cut)
                cut = holder
            if len(seed := ElementTree.tostring(cut)) < 20_000:
                yield seed


TARGETS = {
    "datasheet": Target(_file, _datasheets),
    "army-list": Target(_file, _army_lists),
    "export": Target(_export, _exports),
    "cells": Target(_cell, _cells, longest=500),
    "battlescribe": Target(_file, _battlescribe),
    "tables": Target(_file, _tables, longest=7_000),
    "rules-file": Target(_rules_file, _rules_files),
}
