"""A codex's many ways to offer an option, in the datasheet language's few."""

import re

from converter.readers.layouts.page import Text, retold
from converter.readers.layouts.statements import split_sentences
from converter.readers.layouts.words import share_a_word
from converter.syntax.text import Line
from converter.syntax.vocabulary import numbers

_MAY = re.compile(r"\b(?:may|can)\b", re.IGNORECASE)
_MORE_MODELS = re.compile(
    r"(?:.{0,40}?(?:may|can) (?:include|add|take|have) )?up to (?P<count>\w+) "
    r"(?:additional|more|extra) (?P<who>[^\d(.…—–:]{1,60})",
    re.IGNORECASE,
)
_PRICE = re.compile(r"(\d{1,4}) ?(?:pts?|points?)", re.IGNORECASE)
_FIXED_COUNT = re.compile(r"(\d{1,3}) (\D+)")
_REWORDINGS = [
    (r"^any number of models", "Any model"),
    (r".{0,40}?up to \w+ (?:additional|more|extra) (?=\D{1,60}\d+ ?p)", "Extra "),
    (r"^may ", "Any model may "),
    (r"^(?:the )?(?:entire |whole )?(?:squad|unit|team|mob|brood) may", "Any model may"),
    (r"^(one|two) may", r"\1 model may"),
    (r"^(.{1,80}?)'s? (.{1,80}?) can be replaced with", r"\1 may replace \2 with"),
    (
        r"^(.{1,80}?) can (?:each )?have (?:their|its|his) (.{1,80}?) replaced with",
        r"\1 may replace \2 with",
    ),
    (r"^for every (\w+) models(?: in \w+ \w+)?, (.{1,80}?) may", r"\2 per \1 models may"),
    (r"may upgrade (.{1,40}?) to ", r"may replace \1 with "),
    (r"(?:an? )?(?:special|heavy) weapons? \(([^()]*)\)", r"\1"),
    (r"\b(with|for|take):", r"\1"),
    (r"(?::| at| -) ?\+?(\d+ ?(?:pts?|points?))", r" \1"),
    (r" \((?:see |page|pg)[^()]*\)", ""),
]


def option_lines(texts: list[Text], members: list[str]) -> tuple[list[Line], list[Text]]:
    """A line for each option, and the prose. An offer of more models widens `members`."""
    lines, prose = [], []
    for text in _with_their_choices(texts):
        if _widen(members, text.text):
            continue
        if is_an_offer(text.text) or _PRICE.search(text.text):
            lines.append(retold(text.line, f"Option: {_reworded(text.text)}"))
        else:
            prose.append(text)
    return lines, prose


def is_an_offer(text: str) -> bool:
    return _MAY.search(text) is not None


def _with_their_choices(texts: list[Text]) -> list[Text]:
    options: list[tuple[Text, list[str]]] = []
    for text in texts:
        if options and options[-1][0].text.endswith(":") and not is_an_offer(text.text):
            options[-1][1].append(text.text)
        else:
            options += [(text.saying(each), []) for each in split_sentences(text.text)]
    return [text.saying(f"{text.text} {' or '.join(choices)}") for text, choices in options]


def _widen(members: list[str], option: str) -> bool:
    offer = _MORE_MODELS.match(option)
    more = numbers(offer["count"][:9]) if offer else []
    fixed = {
        at: match for at, each in enumerate(members) if (match := _FIXED_COUNT.fullmatch(each))
    }
    fitting = [at for at in fixed if offer and share_a_word(fixed[at][2], offer["who"])]
    if not (more and fitting):
        return False
    at = max(fitting, key=lambda each: int(fixed[each][1]))
    least, name = fixed[at].groups()
    price = _PRICE.search(option)
    members[at] = f"{least}-{int(least) + more[0]} {name}"
    members[at] += f" ({price[1]} points each)" if price else ""
    return True


def _reworded(option: str) -> str:
    for pattern, words in _REWORDINGS:
        option = re.sub(pattern, words, option, flags=re.IGNORECASE)
    return option
