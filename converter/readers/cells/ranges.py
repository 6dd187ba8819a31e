"""A weapon's range: `24"`, `12"-48"`, `60cm`, `Template`."""

import re
from functools import lru_cache

from converter.readers.cells.spelling import is_blank, respell, tidy, unaccented
from converter.readers.cells.syntax import LONGEST_CELL, syntax, unreadable
from converter.readers.cells.values import mean
from converter.readers.grammar import branches, tokens
from converter.wh40k import Range, RangeKind

# Metric editions print 12" as 30 cm.
_CENTIMETRES_IN_AN_INCH = 2.5
_REMARK = re.compile(r"(?<=.)\([^()]*\)|\*|/ ?-$|^- ?/|\.$")
_INCHES = re.compile(r'\d ?"')
# Of `18" Beam`: a word of its own beside a distance.
_DESCRIPTION = re.compile(r"(?<!\S)(?!template|hellstorm|unlimited)[a-z]{4,}(?!\S)")
_TWO_NUMBERS = re.compile(r"(?<=\d) +(?=\d)")
# In order of precedence: `12" + Template` is a template, and `Melee/12"` can shoot.
_WORDS = {
    "hellstorm": RangeKind.TEMPLATE,
    "template": RangeKind.TEMPLATE,
    "unlimited": RangeKind.UNLIMITED,
}
_WORDS_WITHOUT_DISTANCE = {"melee": RangeKind.MELEE, "special": RangeKind.BLANK}


@lru_cache(maxsize=4096)
def parse_range(text: str) -> Range:
    """A guessed range keeps its `G`. One that is no distance, such as `Self`, is blank."""
    text = tidy(text)
    plain = _plain(text) if len(text) <= LONGEST_CELL else "?"
    if is_blank(text) or is_blank(plain):
        return Range()
    tree = syntax(plain, "range")
    if tree is None:
        raise unreadable(text, "a range", '24", 12"-48", Template or Melee')
    reaches = [tokens(node) for node in branches(tree)]
    words = {reach[0].value for reach in reaches if reach[0].type == "RANGE_WORD"}
    distances = [reach[0].value for reach in reaches if reach[0].type != "RANGE_WORD"]
    for word, kind in (_WORDS if distances else _WORDS | _WORDS_WITHOUT_DISTANCE).items():
        if word in words:
            return Range(text=word.capitalize(), kind=kind)
    if any("cm" in reach for reach in reaches):
        distances = [str(round(_length(each) / _CENTIMETRES_IN_AN_INCH)) for each in distances]
    inches = round(max(map(_length, distances)))
    if inches == 0:
        return Range()
    written = ("G" if tokens(tree) else "") + "-".join(f'{each.upper()}"' for each in distances)
    return Range(text=written, kind=RangeKind.INCHES, inches=inches)


def _plain(text: str) -> str:
    words = respell(_REMARK.sub("", unaccented(text)).replace("'", '"'), "range")
    if _INCHES.search(words):
        words = _DESCRIPTION.sub("", words)
    return _TWO_NUMBERS.sub("-", words).replace(" ", "")


def _length(distance: str) -> float:
    return mean(distance) if "d" in distance else float(distance)
