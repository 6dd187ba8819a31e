"""What the lines under Wargear say, as lines of a datasheet."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from converter.common.names import name_key, stems
from converter.readers.layouts.kinds_of_line import is_known_gear
from converter.readers.layouts.page import Text, retold
from converter.readers.layouts.statements import equipment_statement, is_everyone, split_sentences
from converter.readers.layouts.words import is_name, share_a_word, unshouted
from converter.syntax.cells import is_blank
from converter.syntax.text import Line
from converter.syntax.vocabulary import names_a_sergeant
from converter.syntax.weapon_types import split_phrases

_ASIDE = re.compile(r"(?P<item>.*?) ?\((?P<aside>[^()]*)\)")
_INSTEAD = re.compile(r"(?P<who>.+?) (?:has|have|carries|carry) (?P<what>.+?) instead", re.I)
_DETERMINER = re.compile(r"^(?:(?:the|each|every|all|an?) )+", re.IGNORECASE)
_COUNTED = re.compile(r"(?:\d+|one|two|three|four)x? ", re.IGNORECASE)
_SOME_MODELS = re.compile(
    r"(\d+|one|two|three|four)(?: (?:models?|figures?|m[ae]n|of them))?", re.I
)
_REMARK = re.compile(r"\d\+|\b(?:see|page|pg|p\.|included|profile|counts?|bonus)\b", re.IGNORECASE)
_COUNTS_AS = re.compile(r"(?:counts?|counting|treat(?:ed)?) as (?:an? )?([\w -]{3,30})", re.I)
_DESCRIPTION = re.compile(r": | [-–—] ")
_EVERYONE, _THE_OTHERS = "", "*"


class _Kit(NamedTuple):
    who: str
    items: list[str]
    line: Line


def wargear_lines(texts: list[Text], names: list[str], unit: str) -> tuple[list[Line], list[Text]]:
    """The lines, everyone's wargear first, and the sentences not wholly read."""
    kits: list[_Kit] = []
    prose: list[Text] = []
    for text in texts:
        sentences = split_sentences(_without_description(text.text, names))
        for sentence in sentences:
            found = list(_kits(sentence, names, unit, text.line, len(sentences) > 1))
            if not found and not is_blank(sentence.rstrip(".")):
                prose.append(text.plainly(sentence))
                # A list may run on into a remark: `Boltgun, and they are proud of it`.
                start = list(takewhile(is_known_gear, split_phrases(sentence)))
                found = [_Kit(_EVERYONE, start, text.line)] * bool(start)
            kits += found
    singled_out = [kit.who for kit in kits if kit.who and not _COUNTED.match(kit.who)]
    others = [name for name in names if name not in singled_out]
    lines = []
    for kit in sorted(kits, key=lambda each: (each.who != _EVERYONE, each.who != _THE_OTHERS)):
        for who in others if kit.who == _THE_OTHERS else [kit.who or "Wargear"]:
            lines.append(retold(kit.line, f"{who}: {', '.join(kit.items)}"))
    return lines, prose


def _without_description(text: str, names: list[str]) -> str:
    """`Ash maul: a great hammer that...` is the maul alone."""
    head, *description = _DESCRIPTION.split(text, maxsplit=1)
    is_an_item = is_name(head) and not _bearer(head, names) and not equipment_statement(head, True)
    return head if description and is_an_item else text


def _kits(sentence: str, names: list[str], unit: str, line: Line, several: bool) -> Iterator[_Kit]:
    who, what = _subject(sentence.rstrip(". "), names, unit)
    if who is None:
        return
    what = what.replace("/", ", ") if what.count("/") > 1 and "," not in what else what
    items = [each.removeprefix("and ") for each in split_phrases(what)]
    asides = [_ASIDE.fullmatch(each) for each in items]
    last = _bearer(asides[-1]["aside"], names) if asides and asides[-1] else None
    if several and last and asides[-1] and not who:
        # Of `Pistol, sword (Sergeant). Rifle (Wardens).` each bracket is for its whole sentence.
        who = _THE_OTHERS if _COUNTED.match(last) else last
        if who == last:
            items[-1], asides[-1] = asides[-1]["item"], None
    kept: list[str] = []
    extras: list[_Kit] = []
    for item, aside in zip(items, asides, strict=True):
        if (
            aside
            and (swap := _INSTEAD.match(aside["aside"]))
            and (by := _bearer(swap["who"], names))
        ):
            extras.append(_Kit(by, [f"{swap['what']} instead of {aside['item']}"], line))
            kept.append(aside["item"])
        elif aside and (by := _bearer(aside["aside"], names)):
            extras.append(_Kit(by, [aside["item"]], line))
        elif aside and aside["aside"].isdecimal():
            kept.append(item)  # a count, which the datasheet reader takes
        elif aside and (other := _COUNTS_AS.fullmatch(aside["aside"])):
            kept.append(other[1])
        elif aside and (_REMARK.search(aside["aside"]) or not is_name(aside["aside"])):
            kept.append(aside["item"])
        else:
            kept.append(item)
    if not all(
        is_name(part) for each in kept for part in re.split(" and | with | instead of ", each)
    ):
        return
    each = re.match(r"(?i)(?:each|every) ", sentence)
    kept = [f"{item} each" if each and re.match(r"[2-9] ", item) else item for item in kept]
    if kept:
        yield _Kit(who, [unshouted(item) for item in kept], line)
    yield from extras


def _subject(sentence: str, names: list[str], unit: str) -> tuple[str | None, str]:
    """Whose wargear the sentence gives, and the list."""
    head, *rest = _DESCRIPTION.split(sentence, maxsplit=1)
    statement = equipment_statement(sentence, loosely=True)
    if statement is None:
        bearer = _bearer(head, names) if rest else None
        return (bearer, rest[0]) if bearer else (_EVERYONE, sentence)
    who = _DETERMINER.sub("", statement.who)
    if who.lower().startswith("other "):
        return _THE_OTHERS, statement.what
    if some := _SOME_MODELS.fullmatch(who):
        troopers = next((each for each in names if not names_a_sergeant(each)), names[0])
        return f"{some[1]} {troopers}", statement.what
    whole_unit = name_key(who) == name_key(unit) and name_key(who) not in map(name_key, names)
    if is_everyone(statement.who) or whole_unit:
        return _EVERYONE, statement.what
    return _bearer(who, names) or (_EVERYONE if share_a_word(who, unit) else who), statement.what


def _bearer(text: str, names: list[str]) -> str | None:
    """The row that `text` names, with its count if it has one."""
    who = re.sub(r"(?i) (?:only|models?)$", "", _DETERMINER.sub("", text.strip()))
    counted = _COUNTED.match(who)
    words = set(stems(who[counted.end() if counted else 0 :][:100]))
    # `Observer` is the Forward Observer, whose name ends in it, before the Observer Sergeant.
    fitting = [name for name in names if words and words <= set(stems(name))]
    fitting.sort(key=lambda name: (stems(name)[-1] not in words, len(name)))
    return (counted[0] if counted else "") + fitting[0] if fitting else None
