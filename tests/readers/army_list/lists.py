"""A small codex of the tests' own, and lists that draw on it."""

from functools import cache

from converter.api.reading import read_as_list, read_source
from converter.readers.shelves import MemoryShelf
from converter.syntax.source import Context, Source

CODEX = """\
Codex: Ash Wardens
Edition: 5
Override Lasgun: firepower = 1

Warden Squad ..... 50 points
                  WS BS S T W I A Ld Sv
Warden             3  3 3 3 1 3 1  7 5+
Warden Sergeant    3  3 3 3 1 3 2  8 5+
Weapon Team        3  3 3 3 2 3 2  7 5+
Drone              2  2 3 3 1 4 1  7 4+
Also called: Gatekeepers
Composition: 4-19 Wardens (10 points each), 1 Sergeant, 0-2 Drones (8 points each) with shotgun
Wargear: lasgun, chainsword
Sergeant: laspistol instead of lasgun
Options:
  1 Warden per 5 models may replace lasgun with flamer (5 points) or meltagun (10 points)
  2 Wardens may form Weapon Team with mortar (5 points) or lascannon (20 points)
  Any Warden may replace lasgun with shotgun (1 point)
  Sergeant may replace chainsword with power weapon (10 points)
  Sergeant may replace laspistol with plasma pistol (15 points)

Brute Mob ..... 60 points
        WS BS S T W I A Ld Sv
Brute    4  2 3 4 1 2 2  7 6+
Boss     4  2 4 4 2 3 3  7 6+
Composition: 10-30 Brutes (6 points each)
Wargear: slugga, choppa
Options:
  1 Brute may become Boss (10 points)
  Boss may replace choppa with power klaw (25 points)
  Any model may replace slugga and choppa with thunder hammer and storm shield (2 points)

Warden Captain ..... 100 points
         WS BS S T W I A Ld Sv
Captain   5  5 3 3 3 3 3  9 4+
Role: HQ
Wargear: laspistol, chainsword

Wagon ..... 55 points
       BS Front Side Rear
Wagon   3    12   10   10
Transport: 12
Composition: 1-3 Wagons
Wargear: multi-laser, heavy bolter
Options:
  Any model may replace multi-laser with heavy flamer (free)
  Any model may replace heavy bolter with heavy flamer (free) or lascannon (15 points)
  Any model may take 2 heavy bolters (20 points)
"""


@cache
def codex(source):
    return read_source(source, MemoryShelf({}))


def read_list(text, **files):
    shelf = MemoryShelf(
        {"wardens.40k": CODEX.encode(), **{k: v.encode() for k, v in files.items()}}
    )
    return read_as_list(Source("list.army", text.encode()), Context(shelf, codex))


def units_of(lines):
    return read_list(f"Codex: wardens\n{lines}").forces[0].units


def unit_of(line):
    (unit,) = units_of(line)
    return unit
