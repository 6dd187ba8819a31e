"""What stands after the colon on a unit's line."""

import re
from dataclasses import dataclass, field, replace

from converter.common.names import fold
from converter.syntax.fields import read_settings
from converter.syntax.parser import branches, parse, token, tokens
from converter.syntax.phrases import as_swap, linked_phrases, price, read_name
from converter.syntax.text import Fragment
from converter.syntax.tree import Link, Phrase
from converter.syntax.vocabulary import numbers
from converter.wh40k import Override

_EQUALS = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^"=])*+=')
_SET_WITHOUT_EQUALS = ("quality", "leadership", "motivation", "fatigue", "leaders")


@dataclass(frozen=True, slots=True)
class Request:
    """`2 flamers`, `all with shootas`, `Nob with power klaw instead of choppa`."""

    phrases: tuple[Phrase, ...]
    place: Fragment
    everyone: bool = False
    extra: bool = False


@dataclass(slots=True)
class Choices:
    requests: list[Request] = field(default_factory=list)
    overrides: list[Override] = field(default_factory=list)
    commands: bool = False
    attached_to: Phrase | None = None
    rides_in: Phrase | None = None
    parts: int = 1
    split_at: Fragment | None = None
    points: int | None = None

    def add(self, text: Fragment) -> None:
        """Raises `InputError` if the choice cannot be read."""
        words = fold(text.text).split()
        if words == ["hero"]:
            self.overrides.append(Override(key="leaders", value="hero", span=text.span))
        elif has_equals(text):
            self.overrides.append(read_override(text))
        elif len(words) == 2 and words[0] in _SET_WITHOUT_EQUALS:
            self.overrides += read_settings(text, None)
        else:
            self._add_choice(text)

    def _add_choice(self, text: Fragment) -> None:
        tree = parse("army_list", "choice", text)
        match tree.data:
            case "commander":
                self.commands = True
            case "attached":
                self.attached_to = read_name(branches(tree, "name")[0], text)
            case "rides":
                self.rides_in = read_name(branches(tree, "name")[0], text)
            case "split":
                self.parts, self.split_at = [*numbers(text.text), 2][0], text
            case "points":
                self.points = price(tokens(tree)[0])
            case "exchange":
                self.requests.append(Request(tuple(as_swap(linked_phrases(tree, text))), text))
            case "some":
                first, *rest = linked_phrases(tree, text)
                models = Phrase("models", text, count=numbers(tokens(tree)[0])[0])
                self.requests.append(Request((models, replace(first, link=Link.WITH), *rest), text))
            case _:
                first, *rest = linked_phrases(tree, text)
                everyone = bool(token(tree, "ALL")) or "each" in fold(text.text).split()[-1:]
                phrases = (replace(first, link=Link.NONE), *rest)
                self.requests.append(Request(phrases, text, everyone, bool(token(tree, "EXTRA"))))


def has_equals(text: Fragment) -> bool:
    return _EQUALS.match(text.text) is not None


def read_override(text: Fragment) -> Override:
    """`quality = elite` or `Lasgun: firepower = 1`."""
    names = [
        read_name(each, text) for each in branches(parse("army_list", "override", text), "name")
    ]
    *target, key, value = (each.name for each in names)
    return Override(key=key, value=value, target=target[0] if target else None, span=text.span)
