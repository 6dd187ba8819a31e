"""The choices of an army list are parsed here: `2 flamers, Nob with power klaw, in Trukk`."""

import re
from contextlib import suppress
from dataclasses import replace

from converter.common.diagnostics import InputError, note
from converter.common.limits import CHOICES
from converter.common.names import fold, stems
from converter.syntax.fields import read_settings
from converter.syntax.parser import Node, branches, parse, stretch, token, tokens
from converter.syntax.phrases import as_changes, as_swap, linked_phrases, read_name
from converter.syntax.text import Fragment
from converter.syntax.tree import (
    Amount,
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
_TAG = re.compile(r"(?:(?:-?[0-9]++|weapon|equipment|power|unknown|no profile)[, ]*+)++")
_PART = re.compile(
    r"""(?P<inside>\((?:[^()]|\([^()]*+\))*+\)|\[[^\]]*+\])
      | (?P<joint>[/+&]|in(?:\ an?)?(?=\ )) | (?P<owner>(?:on|for)(?:\ an?)?(?=\ ))
      | @?\ ?[0-9]{1,4}\ ?(?:points?|pts?)\b
      | (?P<count>[0-9]{1,3}(?:\ ?[x×](?=\ )|(?-i:x(?=[A-Z])))?(?=\ ?[a-z']))
      | (?P<times>[x×]\ ?[0-9]{1,3}\b)
      | (?P<name>[^\s(\[/+&]++(?:\ ++(?![0-9@\#]|[x×]\ ?[0-9]|(?:[io]n|for)\ )[^\s(\[/+&]++)*+)""",
    re.IGNORECASE | re.VERBOSE,
)
_SET_WITHOUT_EQUALS = ("quality", "leadership", "motivation", "fatigue", "leaders")
_MEASURES = {
    "FIGURES": Measure.FIGURES,
    "MODELS": Measure.MODELS,
    "COST": Measure.POINTS,
    "PRICE": Measure.APART,
}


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
    if re.fullmatch(r"\((?=.*[a-z]{2})(?:[^()]|\([^()]*+\))*+\)", text.text, re.IGNORECASE):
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
        case "purpose":
            return [Choice(text, note("prose", "took this to be a remark", text.span))]
        case "amounts":
            places = [(stretch(text, e), _MEASURES[e.type]) for e in tokens(tree, *_MEASURES)]
            amounts = [Choice(place, amount_in(place, measure)) for place, measure in places]
            rest = token(tree, "REST")
            return amounts + (read_choices(stretch(text, rest)) if rest else [])
        case "attached" | "rides":
            other, *wargear = _phrases(tree, text)
            tie = Tie.RIDES_IN if tree.data == "rides" else Tie.ATTACHED_TO
            return [Choice(text, Member(_as_reference(other, tree, text), tuple(wargear)), tie)]
    last = branches(tree)[-1]
    if token(last, "COUNT") and (times := token(last, "TIMES")):  # Russ, 3 heavy bolters x2
        place = stretch(text, times)
        before = _read_choice(text.part(0, times.start_pos))
        return [*before, Choice(place, amount_in(place, Measure.COPIES))]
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
        # Brackets that are no tag may hold a list: `Nob [klaw]`, `Rhino 35 pts (dozer blade)`.
        is_list = phrase.tag and not _TAG.fullmatch(phrase.tag)
        if last := tokens(branches(node)[0])[-1] if is_list else token(node, "BRACKETED"):
            place = phrase.place.through(stretch(text, last))
            name = place.text[max(place.text.find(phrase.name.split(" ")[0]), 0) :]
            phrase = replace(phrase, name=" ".join(name.split()), place=place, tag="")
        phrases.append(phrase)
    return phrases


def name_in(phrase: Phrase) -> Fragment:
    """Give the place of a phrase's name, without its count."""
    text, words = phrase.place.text, phrase.name.split()
    found = re.search(r"\s+".join(map(re.escape, words)) + "$", text) if words else None
    return phrase.place.part(found.start() if found else 0)


def divided(phrase: Phrase) -> list[Phrase]:
    """Divide a name at its brackets, joints and counts: `Nob (PK) in Trukk`, `ML/HF 2 flamers`.

    What brackets hold follows a `WITH`, and a count follows a `COMMA`.
    """
    text, parts = name_in(phrase), list[Phrase]()
    count, link = phrase.count, phrase.link
    for found in _PART.finditer(text.text):
        place = text.part(*found.span())
        if found["inside"]:
            inside = _listed_in(place.part(1, -1))
            if inside is None or not parts:
                return [phrase]
            parts += inside
        elif found["count"]:
            count, link = numbers(found[0])[0], link or Link.COMMA
        elif found["times"] and parts:
            parts[-1] = replace(parts[-1], count=numbers(found[0])[0], each=True)
        elif found["name"]:
            name = " ".join(place.text.split())
            parts.append(Phrase(name, place, count=count, link=link or Link.COMMA))
            count, link = None, Link.NONE
        elif found["joint"] or found["owner"]:
            link = Link.AND if found["joint"] else Link.FOR
    if not parts or count is not None:
        return [phrase]
    first = replace(phrase, name=parts[0].name, place=parts[0].place, count=parts[0].count)
    return [first, *parts[1:]]


def _listed_in(brackets: Fragment) -> list[Phrase] | None:
    with suppress(InputError):
        choices = read_choices(brackets)
        if all(each.phrases or isinstance(each.says, Amount) for each in choices):
            named = [each for choice in choices for each in choice.phrases]
            return [
                replace(each, link=each.link or (Link.COMMA if at else Link.WITH))
                for at, each in enumerate(named)
            ]
    return None


def _as_reference(name: Phrase, tree: Node, text: Fragment) -> Phrase:
    """Keep a number that tells units apart: `in Rhino 2`, `attached to 2 Troop`."""
    number = token(branches(tree)[0], "PRICE")
    if number and number.startswith("["):
        return replace(name, tag=str(name.points))
    if number and number.isdigit() and len(number) == 1:
        return replace(name, name=f"{name.name} {number}", points=None)
    return name if name.quoted or name.count is None else replace(name, name=name.place.text)
