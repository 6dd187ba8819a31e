"""Bringing a cell's characters and words to the spellings that the grammar knows."""

import re
import unicodedata
from functools import cache

from converter.common.names import name_key
from converter.readers.word_lists import load_words

_MARKS = str.maketrans(
    dict.fromkeys("“”„″ʺ", '"')
    | dict.fromkeys("‘’′´", "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("†‡¹²³", "*")
    | {"×": "x"}
)


def tidy(text: str) -> str:
    """One line with single spaces, and typewriter quotes and dashes."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_MARKS))
    return " ".join(text.replace("''", '"').split())


def unaccented(text: str) -> str:
    """Lower case and without accents, letter for letter, so that positions are kept."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFD", each.lower())[0] for each in text)


def respell(text: str, table: str) -> str:
    """`text` with each spelling in a table of cell-words.toml replaced by the usual one."""
    pattern, usual = spellings(table)
    return pattern.sub(lambda match: usual.get(match[0].lower(), match[0]), text)


@cache
def spellings(table: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern for any spelling in the table, as a whole word, and what each stands for."""
    words: dict[str, list[str]] = load_words("cell-words")[table]
    usual = {each: word for word, others in words.items() for each in others}
    choices = "|".join(map(re.escape, sorted(usual, key=len, reverse=True)))
    return re.compile(rf"(?<![^\W\d])(?:{choices})(?![^\W\d])", re.IGNORECASE), usual


def usual_name(name: str, table: str) -> str:
    """The usual form of a whole name, or the name itself if the table lacks it."""
    return _names(table).get(name_key(name), name)


@cache
def _names(table: str) -> dict[str, str]:
    words: dict[str, list[str]] = load_words("cell-words")[table]
    return {name_key(each): word for word, others in words.items() for each in (word, *others)}


def is_blank(text: str) -> bool:
    return text.lower() in load_words("cell-words")["blank"]


def is_listed(name: str, table: str) -> bool:
    return name_key(name) in _names(table)


def is_known_start(word: str, table: str) -> bool:
    """Whether a name in the table starts with `word`."""
    key = name_key(word)
    return len(key) > 2 and any(each.startswith(key) for each in _names(table))
