"""The choices of an army list are parsed here: `2 flamers, Nob with power klaw, in Trukk`."""

import re
from contextlib import suppress
from dataclasses import replace

from converter.common.diagnostics import InputError
from converter.common.limits import CHOICES
from converter.common.names import fold, stems
from converter.syntax.fields import read_settings
from converter.syntax.parser import Node, branches, parse, stretch, token, tokens
from converter.syntax.phrases import as_changes, as_swap, linked_phrases, read_name
from converter.syntax.text import Fragment
from converter.syntax.tree import (
    Amount,
    Aside,
    Choice,
    Counting,
    Grant,
    Link,
    Measure,
    Member,
    Phrase,
    Tie,
)
from converter.syntax.vocabulary import list_words, numbers
from converter.wh40k import Override

_EQUALS = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^"=])*+=')
_EQUALS_PRICE = re.compile(r"= ?([0-9]{1,4})( ?(?:points?|pts?)\.?)?$", re.IGNORECASE)
_BRACKETS_LAST = re.compile(r"([^(\[]+?) ?[(\[](.+)[)\]]")
_SET_WITHOUT_EQUALS = ("quality", "leadership", "motivation", "fatigue", "leaders")
_MEASURES = {"FIGURES": Measure.FIGURES, "COST": Measure.POINTS, "PRICE": Measure.APART}
_DEEPEST_BRACKETS = 2


def read_choices(text: Fragment) -> list[Choice]:
    """Read what stands between commas or dashes. This may raise `InputError`."""
    choices = []
    for piece in pieces_of(text):
        try:
            choices += _read_choice(piece)
        except InputError as fault:
            choices.append(Choice(piece, fault.diagnostic))
    return choices


def pieces_of(text: Fragment) -> list[Fragment]:
    found = branches(parse("army_list", "choices", text), "words")
    CHOICES.check(len(found), text.span)
    return [stretch(text, tokens(each)[0], tokens(each)[-1]) for each in found]


def read_override(text: Fragment) -> list[Override]:
    """Read `quality = elite`, `quality elite` or `Lasgun: firepower = 1`."""
    if not _EQUALS.match(text.text):
        return read_settings(text, None)
    names = branches(parse("army_list", "override", text), "name")
    *target, key, value = (read_name(each, text).name for each in names)
    return [Override(key=key, value=value, target=target[0] if target else None, span=text.span)]


def amount_in(place: Fragment, measure: Measure) -> Amount:
    """Give the last number in a place. `free` is 0."""
    return Amount([0, *numbers(place.text.replace(",", ""))][-1], measure, place)


def _read_choice(text: Fragment) -> list[Choice]:
    words = fold(text.text).split()
    if words == ["hero"]:
        return [Choice(text, Override(key="leaders", value="hero", span=text.span))]
    is_override = _EQUALS.match(text.text) and not ends_in_price(text.text)
    if is_override or (len(words) == 2 and words[0] in _SET_WITHOUT_EQUALS):
        return [Choice(text, each) for each in read_override(text)]
    if re.fullmatch(r"\([^()]*[a-z]{2}[^()]*\)", text.text, re.IGNORECASE):
        return read_choices(text.part(1, -1))
    tree = parse("army_list", "choice", text)
    match tree.data:
        case "commander":
            return [Choice(text, tie=Tie.COMMANDS)]
        case "split":
            return [Choice(text, Amount([*numbers(text.text), 2][0], Measure.PARTS, text))]
        case "part":
            part, parts = numbers(text.text)
            return [Choice(text, Amount(parts, Measure.PARTS, text, part))]
        case "amounts":
            places = [(stretch(text, each), _MEASURES[each.type]) for each in tokens(tree)]
            return [Choice(place, amount_in(place, measure)) for place, measure in places]
        case "attached" | "rides":
            other, *wargear = _phrases(tree, text)
            tie = Tie.RIDES_IN if tree.data == "rides" else Tie.ATTACHED_TO
            return [Choice(text, Member(_as_reference(other, tree, text), tuple(wargear)), tie)]
    return [_wargear(tree, text)]


def ends_in_price(text: str) -> bool:
    """Tell `dozer blade = 40` from `move = 40`."""
    found = _EQUALS_PRICE.search(text[-20:])
    if found is None:
        return False
    before = text.rpartition("=")[0]
    is_measured = ":" in before or not list_words("measures").isdisjoint(stems(before)[-1:])
    value = int(found[1])
    return bool(found[2]) or (not is_measured and (value >= 20 or value % 5 == 0))


def _wargear(tree: Node, text: Fragment) -> Choice:
    first, *rest = _phrases(tree, text)
    if tree.data == "exchange":
        first, *rest = as_swap([first, *rest])
    elif tree.data == "some":
        models = Phrase("models", text, count=numbers(tokens(tree)[0])[0])
        first, rest = models, [replace(first, link=Link.WITH), *rest]
    if more := token(tree, "MORE"):
        first = replace(first, count=numbers(more)[0])
    first = replace(first, link=Link.NONE)
    for_all = token(tree, "ALL") or token(branches(tree)[-1], "EACH")
    says = (
        Member(first, tuple(rest))
        if rest and rest[0].link in (Link.WITH, Link.COLON)
        else Grant(as_changes([first, *rest]))
    )
    counting = Counting.EACH if for_all else Counting.UNSTATED
    return Choice(text, says, counting=counting, is_extra=bool(more or token(tree, "EXTRA")))


def _phrases(tree: Node, text: Fragment) -> list[Phrase]:
    phrases = []
    for node, phrase in zip(branches(tree), linked_phrases(tree, text), strict=True):
        if price := token(node, "COST", "PRICE"):
            phrase = replace(phrase, points=amount_in(stretch(text, price), Measure.POINTS).value)
        phrases.append(_with_brackets(phrase))
    return phrases


def _with_brackets(phrase: Phrase) -> Phrase:
    """Note what the brackets after a name hold, if it is a list: `Chimera (heavy flamer)`."""
    found = None if phrase.quoted else _BRACKETS_LAST.fullmatch(phrase.name)
    if found is None or phrase.name.count("(") > _DEEPEST_BRACKETS:
        return phrase
    inside = phrase.place.part(phrase.place.text.index(phrase.name[found.start(2) - 1]) + 1, -1)
    with suppress(InputError):
        choices = read_choices(inside)
        if all(each.phrases or isinstance(each.says, Amount) for each in choices):
            listed = (
                replace(each, link=each.link or Link.AND) for c in choices for each in c.phrases
            )
            return replace(phrase, aside=Aside(found[1], listed=tuple(listed)))
    return phrase


def _as_reference(name: Phrase, tree: Node, text: Fragment) -> Phrase:
    """Keep a number that tells units apart: `in Rhino 2`, `attached to 2 Troop`."""
    number = token(branches(tree)[0], "PRICE")
    if number and number.startswith("["):
        return replace(name, tag=str(name.points))
    if number and number.isdigit() and len(number) == 1:
        return replace(name, name=f"{name.name} {number}", points=None)
    return name if name.quoted or name.count is None else replace(name, name=name.place.text)
