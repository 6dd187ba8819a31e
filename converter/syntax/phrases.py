"""Counted names, the parts of which composition, wargear, options and army lists are made."""

import re
from dataclasses import dataclass, replace

from converter.syntax.parser import Node, branches, parse, stretch, token, tokens
from converter.syntax.text import Fragment, is_nothing, is_quoted, unquote
from converter.syntax.vocabulary import NUMBER_WORDS

_NUMBER_WORDS = {**NUMBER_WORDS, "a": 1, "an": 1}
_NUMBER_OR_WORD = re.compile(r"[0-9]+|[a-z]+")
_SIGNED = re.compile(r"-?[0-9]+")


@dataclass(frozen=True, slots=True)
class Phrase:
    """`2 flamers`, `4-9 Space Marines (16 points each)`, `no grenades`."""

    name: str
    place: Fragment
    """From the count to the end of the name."""
    tag: str = ""
    quoted: bool = False
    count: int | None = None
    most: int | None = None
    """The upper end, where the count is a range."""
    each: bool = False
    """Whether the count is for each model, not for the unit."""
    points: int | None = None
    link: str = ""
    """The token that joins it to the phrase before: `COMMA`, `AND`, `WITH`, `INSTEAD`..."""
    negated: bool = False

    @property
    def label(self) -> str:
        return labelled(self.name, self.tag)


def labelled(name: str, tag: str) -> str:
    """What a row is known by: its name, and the number in its tag if it has one."""
    number = _SIGNED.search(tag)
    return f"{name} [{number[0]}]" if number else name


def numbers(text: str) -> list[int]:
    """The numbers in a count or a range, in figures or in words."""
    found = _NUMBER_OR_WORD.findall(text.lower())
    return [
        int(each) if each.isdigit() else _NUMBER_WORDS[each]
        for each in found
        if each.isdigit() or each in _NUMBER_WORDS
    ]


def price(cost: str | None) -> int | None:
    """The points in a `COST` token. `X pts`, of a draft, is no price."""
    if cost is None:
        return None
    number = _SIGNED.search(cost.replace(",", ""))
    return int(number[0]) if number else 0 if "free" in cost.lower() else None


def read_name(node: Node, fragment: Fragment) -> Phrase:
    """A `name` node as a phrase with no count."""
    words = tokens(node)
    tag = words.pop()[1:-1].lower() if len(words) > 1 and words[-1].type == "TAG" else ""
    place = stretch(fragment, words[0], words[-1])
    if is_quoted(place.text):
        return Phrase(unquote(place.text), place, tag, quoted=True)
    return Phrase(" ".join(place.text.split()), place, tag)


def read_phrase(node: Node, fragment: Fragment) -> Phrase:
    """Any node that has a name, a count or both."""
    name, amount = branches(node, "name"), token(node, "COUNT", "RANGE")
    phrase = read_name(name[0], fragment) if name else Phrase("", fragment)
    count = most = None
    place = phrase.place
    if amount:
        values = numbers(amount)
        count = values[0]
        if amount.type == "RANGE":
            count, most = sorted([0, *values][-2:])
        end = place.start - fragment.start + len(place.text) if name else amount.end_pos
        place = fragment.part(amount.start_pos or 0, end)
    times = token(node, "TIMES")
    return replace(
        phrase,
        place=place,
        count=numbers(times)[0] if times else count,
        most=None if times else most,
        each=bool(times or token(node, "EACH")),
        points=price(token(node, "COST")),
        negated=bool(token(node, "NO")),
    )


def linked_phrases(node: Node, fragment: Fragment) -> list[Phrase]:
    """The node's phrases in order, each with the word that joins it to the one before."""
    phrases, link = [], ""
    for child in node.children:
        if isinstance(child, str):
            link = child.type if not link or child.type == "OR" else link
        else:
            phrases.append(replace(read_phrase(child, fragment), link=link))
            link = ""
    return phrases


def without_full_stop(fragment: Fragment) -> Fragment:
    return fragment.part(0, len(fragment.text.rstrip(".;")))


def read_names(fragment: Fragment) -> list[Phrase]:
    """A list of names divided by commas."""
    fragment = without_full_stop(fragment)
    if is_nothing(fragment.text):
        return []
    tree = parse("datasheet", "names", fragment)
    names = [read_name(each, fragment) for each in branches(tree, "name")]
    # The last of `Fleet, Stealth, and Scout`. A capital marks `And They Shall Know No Fear`.
    if len(names) > 2 and not names[-1].quoted and re.match(r"and [A-Z]\S*$", names[-1].name):
        names[-1] = replace(names[-1], name=names[-1].name.removeprefix("and "))
    return names
