"""Brackets in a `Wargear:` line that say who has an item, or how many there are."""

import re
from dataclasses import replace

from converter.readers.datasheet.draft import Draft
from converter.resolve.names import find_profile
from converter.syntax.phrases import Phrase
from converter.wh40k import Profile

_ASIDE = re.compile(r"([^()]+) \(([^()]+)\)")
_COUNT = re.compile(r"[x×]? ?([0-9]{1,3}) ?[x×]?", re.IGNORECASE)
_ONLY = re.compile(r"(?:the )?(.+?)(?: only)?", re.IGNORECASE)
_INSTEAD = re.compile(
    r"(?:the )?(.+?) (?:has|have|carries|carry) (?:an? )?(.+) instead", re.IGNORECASE
)

Exceptions = list[tuple[Profile, list[Phrase]]]


def without_asides(draft: Draft, phrases: list[Phrase]) -> tuple[list[Phrase], Exceptions]:
    """Everyone's wargear, and what is said of one row only.

    It reads `flamer (x2)`, `laspistol (Sergeant only)` and `lasgun (Sergeant has a sword instead)`.
    """
    common: list[Phrase] = []
    exceptions: Exceptions = []
    for phrase in phrases:
        found = None if phrase.quoted else _ASIDE.fullmatch(phrase.name)
        if found is None or draft.armoury.find(phrase.label):
            common.append(phrase)
            continue
        item, aside = replace(phrase, name=found[1]), found[2]
        if count := _COUNT.fullmatch(aside):
            common.append(replace(item, count=int(count[1])))
        elif (swap := _INSTEAD.fullmatch(aside)) and (row := find_profile(swap[1], draft.rows)):
            common.append(item)
            gains = [replace(item, name=each, link="AND") for each in swap[2].split(" and ")]
            exceptions.append((row, [*gains, replace(item, link="INSTEAD")]))
        elif (only := _ONLY.fullmatch(aside)) and (row := find_profile(only[1], draft.rows)):
            exceptions.append((row, [item]))
        else:
            common.append(phrase)
    return common, exceptions
