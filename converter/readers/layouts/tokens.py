"""A line cut into the pieces that may be the cells of a table."""

import re
from collections.abc import Callable

from converter.syntax.cells import CellError, parse_cell, parse_range, parse_save

_PADDING = re.compile(r"[.·…_=~]{2,}+|…|[-–—]{2,}+|_|\|")
_TOKEN = re.compile(
    r"""(?: (?:As\ )?User(?:\ ?(?:x|\+)\ ?\d)?(?!\w)
          | (?:Flamer?\ Template)
          | (?:Up\ to\ )?G?\d++\ ?"?\ ?[-–]\ ?\d++\ ?"
          | (?:Up\ to\ )?\d++\ (?:"|cm|inch(?:es)?|pts?\.?|points?)(?!\w)
          | \d\ ?\+*+\ ?/\ \d\+*+ | \d\+*+\ /\ ?\d\+*+
          | \d\ \++(?!\S)
          | \S++ )
        (?: (?<=[\d+-])\ \((?:\d{1,2}+\+*+(?:\ inv[a-z.]*+(?:\ save)?)?|inv[a-z.]*+)\)
          | (?<=\+)\ (?:\d\+\+(?!\S)|inv[a-z.]*+(?!\S)) )?""",
    re.IGNORECASE | re.VERBOSE,
)
_VALUE = re.compile(
    r"""[-–—−+(]?\d[-–\d+"/()*.dDxX ]*+(?:cm|inv.*)? | [-–—−*xXD]\**+ | [dDxX×]\d[\d+*]*+ | -/.+
      | n/a | N/A""",
    re.VERBOSE,
)
_PRICE = re.compile(r"\+?\d{1,4}(?: ?(?:pts?\.?|points?))?(?:/model| each)?|[-–—xX?]|free", re.I)
VALUE_COLUMNS = frozenset({
    "ws", "bs", "strength", "toughness", "wounds", "initiative", "attacks", "leadership", "save",
    "invulnerable", "front", "side", "rear", "armour_value", "hull_points", "move",
    "objective_control", "range", "ap", "skill", "damage", "shots", "ranged_strength",
    "strength_modifier",
})  # fmt: skip
"""The columns that every row must fill."""
_LABELLED_VALUE = re.compile(r"\b(?:WS|BS|S|T|W|I|A|L[dD]|S[vV]|AP)[: ]{0,2}\d|\d\+ S[vV]\b")
_SHORT_STAT_LINE = re.compile(
    r"""\b\d\ (?:1[0-4]\ ){2}1[0-4]\b | (?:\b\d{1,2}[-/]){6}
      | (?:\d"|\btemplate)\ \d{1,2}\ (?:\d|-)\ (?:assault|heavy|rapid|pistol|ordnance|salvo)""",
    re.IGNORECASE | re.VERBOSE,
)


def delimited(text: str) -> list[str] | None:
    """The cells of a line that has bars or tabs between them."""
    if "|" in text:
        text = text.strip()
        inside = text[1:].removesuffix("|") if text.startswith("|") else text.removesuffix("|")
        return [each.strip() for each in inside.split("|")]
    return [each.strip() for each in text.split("\t")] if "\t" in text else None


def split_tokens(text: str, divider: str = "") -> list[str]:
    """Words, without the dots and dashes that forums need as padding. `4 (5)` is one."""
    text = " ".join(_PADDING.sub(" ", text).split())
    if divider:
        # A slash between two saves divides nothing.
        text = re.sub(rf"(?<=[^\s{divider}])(?!(?<=\+)/\d\+) ?{divider} ?(?=\S)", " ", text)
    return _TOKEN.findall(text)


def is_value(token: str) -> bool:
    return len(token) < 30 and _VALUE.fullmatch(token) is not None


def fits(meaning: str | None, token: str) -> bool:
    """Whether `token` can stand in a column that holds one value."""
    if meaning == "points":
        return _PRICE.fullmatch(token) is not None
    if meaning == "range":
        return _parses(parse_range, token) and "+" not in token[-1:]
    if meaning in ("save", "invulnerable"):
        return (is_value(token) or token.lower() == "none") and _parses(parse_save, token)
    if meaning not in VALUE_COLUMNS:
        return is_value(token) or token[:1].isdigit() or token in ("I", "A")
    if '"' in token and meaning != "move":
        return False
    if re.match(r"[-–—−]\d", token) and not (meaning == "ap" or "strength" in meaning):
        return False
    worded = meaning in ("strength", "strength_modifier", "ap", "attacks", "damage")
    return (is_value(token) or (worded and token.lower() not in ("a", "i", "no"))) and _parses(
        parse_cell, token
    )


def _parses(parse: Callable[[str], object], token: str) -> bool:
    try:
        parse(token)
    except CellError:
        return False
    return True


def looks_like_values(text: str) -> bool:
    """Whether a line has the run of values that a stat line has, or a weapon's."""
    tokens = split_tokens(text[:400].replace(",", " "))
    shape = "".join("v" if is_value(each) else " " for each in tokens)
    numbers = sum(each[0].isdigit() for each in tokens)
    if numbers >= 4 and "v" * 5 in shape:
        return True
    words = " ".join(tokens)
    labelled = len(_LABELLED_VALUE.findall(words))
    return bool(_SHORT_STAT_LINE.search(words)) or (labelled > 2 and labelled * 4 > len(tokens))
