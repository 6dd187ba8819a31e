"""Finds a weapon by name alone."""

import re

from converter.readers.battlescribe.assembly.findings import Findings
from converter.readers.battlescribe.assembly.labels import tidy, without_remarks
from converter.readers.battlescribe.assembly.words import mentions
from converter.wh40k import Gear

_PREAMBLE = re.compile(
    r".{0,80}(?::|\b(?:upgrade|replace|exchange).{1,40}? (?:to|with|for)) ", re.I
)
_FOR_SQUAD = re.compile(r"^(?:additional|extra|single|an?) | for (?:the )?(?:squad|unit)$", re.I)


def look_up(name: str, findings: Findings) -> Gear | None:
    """In the file's own tables, then the standard armoury."""
    plain = _FOR_SQUAD.sub("", without_remarks(name))
    preamble = _PREAMBLE.match(plain)
    spellings = (tidy(name), plain, plain[preamble.end() :] if preamble else plain)
    armoury = findings.library.armoury
    return next(filter(None, map(armoury.find, dict.fromkeys(spellings))), None)


def may_be_weapon(name: str) -> bool:
    """By its last word, since `Blade of Doom` and `Hammer of Wrath` cannot be told apart."""
    last = "".join(without_remarks(name).split()[-1:])
    return mentions(last, "weapon") and not mentions(name, "not_weapon")
