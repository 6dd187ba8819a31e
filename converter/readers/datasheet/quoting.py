"""Double quotes, for names that would otherwise be read as something else."""

import json
import re
from unicodedata import combining

from converter.common.names import fold
from converter.readers.decoding import plain_characters

_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"|“[^“”]*+”')
_PLAIN = re.compile(r"[^\W\d_][\w'!/+-]*+(?: [\w'][\w'!/+-]*+)*+")
_KEYWORD = re.compile(
    r"""^(?:an?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty
        |of|the|every|all|any|no|without|extra|additional|none|nothing|up|between|replaces?|swaps?
        |exchanges?|models?|figures?|split|combat\ squads?|commander|attached|joins|rid(?:es|ing)
        |embarked|mounted|leads|commands)(?:\ |$)
      | (?:^|\ )(?:and|plus|or|and/or|with|w/|instead|in|replacing|each|for|per|may|can|has|have
        |carry|carries|consists?|comprises|contains|includes|composed|made|free|points?|pts?
        |x\ ?[0-9]+|[0-9x]+(?:points?|pts?))(?:[ /]|$)
      | __ | -$""",
    re.IGNORECASE | re.VERBOSE,
)
_LISTED = re.compile(r"[^\W_][\w'!/+ -]*+(?:\([\w'\"+/ -]*+\))?")
_TEXT = re.compile(r"[^\W_](?:(?! #| //).)*+")


def quote(name: str) -> str:
    """A name of a unit, model or weapon as it can be written anywhere."""
    plain = _PLAIN.fullmatch(name) and not _KEYWORD.search(name) and _is_lasting(name)
    return name if plain else quoted(name)


def quote_listed(name: str) -> str:
    """A name as it can be written in a list of special rules or types."""
    tidy = (
        _is_lasting(name)
        and name == " ".join(name.split())
        and "__" not in name
        and not is_nothing(name)
    )
    return (
        name if tidy and _LISTED.fullmatch(name) and not name.startswith("and ") else quoted(name)
    )


def quote_text(text: str) -> str:
    """Text as it can be written where it takes up the rest of the line."""
    plain = _TEXT.fullmatch(text) and _is_lasting(text) and not text.endswith((" ", ",", ":"))
    return text if plain and not is_nothing(text) else quoted(text)


def quoted(text: str) -> str:
    inside = (
        json.dumps(each, ensure_ascii=not _is_lasting(each) or bool(combining(each)))[1:-1]
        for each in text
    )
    return f'"{"".join(inside)}"'


def _is_lasting(text: str) -> bool:
    """Whether it comes back from a file as it is. A curly quote, for one, is made straight."""
    return text.isprintable() and plain_characters(text) == text


def is_quoted(text: str) -> bool:
    return _QUOTED.fullmatch(text) is not None


def is_nothing(text: str) -> bool:
    return not is_quoted(text) and fold(text) in ("", "none", "nothing", "n a")


def unquote(text: str) -> str:
    """What a quoted string says. Other text is returned as it is."""
    if not is_quoted(text):
        return text
    if "\\" in text:
        try:
            # Half of a surrogate pair could not be printed or saved.
            return str(json.loads(text, strict=False)).encode("utf-8", "replace").decode("utf-8")
        except ValueError:
            pass
    return text[1:-1]
