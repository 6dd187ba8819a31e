"""Counts, wargear, composition and options are parsed here, whichever source wrote them.

Each function raises `InputError`, with a caret at the first wrong word, if its text does not fit.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from converter.common.diagnostics import InputError
from converter.common.limits import OPTIONS, WARGEAR
from converter.syntax.parser import Node, branches, parse, stretch, token, tokens
from converter.syntax.text import Fragment, is_nothing, is_quoted, unquote
from converter.syntax.tree import Alternative, Aside, Change, Link, Member, Offer, Phrase
from converter.syntax.vocabulary import numbers

_SIGNED = re.compile(r"-?[0-9]+")
_BRACKETS_AFTER_NAME = re.compile(r"([^()]+) \(([^()]+)\)")

_CHOICE = re.compile(r"\[choice (-?[0-9]{1,30})\]$", re.IGNORECASE)
_SENTENCE = re.compile(r"(?:^|\s)(?:may|can)\s|^(?:extra|additional)\s(?!armou?r\b)", re.IGNORECASE)
_MAY = re.compile(r'^(?:[^"]*\s)?(?:may|can)\s', re.IGNORECASE)
_LEADS_ON = re.compile(
    r"\s(?:(?:one|any) of (?:the following|these)[^:,\"]{0,40}+:?|with:|take:)$", re.IGNORECASE
)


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
    """Read any node that has a name, a count or both."""
    name, amount = branches(node, "name"), token(node, "COUNT", "RANGE", "GROUPS")
    phrase = read_name(name[0], fragment) if name else Phrase("", fragment)
    count = most = None
    place = phrase.place
    if amount:
        values = numbers(amount)
        count = values[-1]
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
    """Give the node's phrases in order, each with the word that joins it to the one before."""
    phrases, link = [], Link.NONE
    for child in node.children:
        if not isinstance(child, str):
            phrases.append(replace(read_phrase(child, fragment), link=link))
            link = Link.NONE
        elif child.type in ("OR", "LED_BY", "INCLUDING") or (
            not link and child.type in Link.__members__
        ):
            link = Link(child.type)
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


def read_models(text: Fragment) -> Phrase:
    """Read words that name some of a unit's models: `2 Space Marines`, `the Sergeant`."""
    return read_phrase(parse("datasheet", "bearer", text), text)


# Wargear


def read_wargear(text: Fragment) -> tuple[Change, ...]:
    """Read a list such as `boltgun, 2 flamers, power fist instead of chainsword`."""
    text = without_full_stop(text)
    if is_nothing(text.text):
        return ()
    tree = parse("datasheet", "wargear", text)
    phrases = linked_phrases(tree, text)
    return as_changes(as_swap(phrases) if tree.data == "exchange" else phrases)


def as_swap(phrases: list[Phrase]) -> list[Phrase]:
    """Turn `replaces A with B` into `B instead of A`."""
    turn = next(at for at, each in enumerate(phrases) if each.link in (Link.WITH, Link.FOR))
    lost = [replace(phrases[0], link=Link.INSTEAD), *phrases[1:turn]]
    return [replace(phrases[turn], link=Link.NONE), *phrases[turn + 1 :], *lost]


def as_changes(phrases: Sequence[Phrase]) -> tuple[Change, ...]:
    """Divide phrases at their commas, and each part into what is gained and what is lost."""
    if phrases:
        WARGEAR.check(len(phrases), phrases[0].place.span)
    parts: list[tuple[list[Phrase], list[Phrase]]] = []
    losing = False
    for phrase in phrases:
        if not parts or phrase.link in (Link.COMMA, Link.SEMICOLON) or phrase.negated:
            parts.append(([], []))
            losing = phrase.negated
        losing |= phrase.link is Link.INSTEAD
        parts[-1][losing].append(_with_aside(phrase))
    return tuple(Change(tuple(gains), tuple(losses)) for gains, losses in parts)


def _with_aside(phrase: Phrase) -> Phrase:
    found = None if phrase.quoted or phrase.aside else _BRACKETS_AFTER_NAME.fullmatch(phrase.name)
    if found is None:
        return phrase
    text = phrase.place.part(phrase.place.text.index("(") + 1, phrase.place.text.rindex(")"))
    try:
        tree = parse("datasheet", "aside", text)
    except InputError:
        return phrase
    if tree.data == "amount":
        return replace(phrase, aside=Aside(found[1], count=numbers(text.text)[0]))
    others = (replace(read_phrase(each, text), link=Link.AND) for each in branches(tree, "item"))
    who = read_phrase(tree, text)
    return replace(phrase, aside=Aside(found[1], who=who, instead=tuple(others)))


# Composition


def read_composition(text: Fragment, row: str | None = None) -> list[Member]:
    """Read a line such as `4-9 Space Marines, led by a Sergeant with a power fist`.

    `row` names the row of a table in whose cell the text stands.
    """
    text = without_full_stop(text)
    tree = parse("datasheet", "composition", text)
    phrases = linked_phrases(tree, text)
    alone = not phrases[1:] or phrases[1].link is Link.INCLUDING
    members: list[Member] = []
    included = False
    for node, phrase, after in zip(branches(tree), phrases, [*phrases[1:], None], strict=True):
        included |= phrase.link is Link.INCLUDING
        divides = phrase.link in (Link.SEMICOLON, Link.LED_BY, Link.INCLUDING)
        armed = bool(members) and (bool(members[-1].wargear) or members[-1].may_be_wargear)
        among_wargear = armed and not divides
        counted = phrase.count is not None and not phrase.each
        opens = counted or (after is not None and after.link is Link.WITH)
        if phrase.link in (Link.WITH, Link.INSTEAD) or (
            among_wargear and not opens and members[-1].wargear
        ):
            members[-1] = replace(members[-1], wargear=(*members[-1].wargear, phrase))
            continue
        members.append(
            Member(
                phrase,
                groups=numbers(token(node, "GROUPS") or "1")[0],
                alone=alone and not included,
                included=included,
                may_be_wargear=among_wargear,
                row=None if members else row,
            )
        )
    return members


def read_size_limits(text: Fragment) -> list[Phrase]:
    text = without_full_stop(text)
    return linked_phrases(parse("datasheet", "composition", text), text)


# Options


def option_sentences(lines: Sequence[Fragment]) -> list[list[Fragment]]:
    """Join each line that carries on an option to the one that began it."""
    joined: list[list[Fragment]] = []
    for line in lines:
        last = joined[-1] if joined else []
        broken = last and last[-1].text.endswith((",", " or")) and not _MAY.search(line.text)
        listed = last and _LEADS_ON.search(last[0].text) and not _SENTENCE.search(line.text)
        if broken or listed:
            last.append(line)
        elif not is_nothing(line.text):
            joined.append([line])
    return joined


def read_offer(sentence: Sequence[Fragment]) -> Offer:
    """Read the lines of one option, such as `1 Boy may replace slugga with burna (5 points)`."""
    tag = _CHOICE.search(sentence[-1].text)
    first, *rest = map(_trimmed, sentence)
    if lead := _LEADS_ON.search(first.text):
        # The alternatives are on the lines below, so a stand-in completes the sentence.
        start = first.text[: -1 if lead[0].lower() in (" with:", " take:") else lead.start()]
        offer = _read_sentence(replace(first, text=f"{start} nothing"))
        offer = replace(offer, alternatives=(), exclusive=not lead[0].lower().startswith(" any"))
    elif _SENTENCE.search(first.text):
        offer = _read_sentence(first)
    else:
        offer, rest = Offer(first), [first, *rest]
    alternatives = list(offer.alternatives)
    for line in rest:
        alternatives += _alternatives(parse("datasheet", "offers", line), line)
        OPTIONS.check(len(alternatives), line.span)
    choice = int(tag[1]) if tag else None
    return replace(offer, place=first, alternatives=tuple(alternatives), choice=choice)


def _read_sentence(line: Fragment) -> Offer:
    tree = parse("datasheet", "option", line)
    if tree.data == "extra":
        kit = tuple(each for bundle in branches(tree, "bundle") for each in _bundle(bundle, line))
        return Offer(
            line,
            becomes=read_name(branches(tree, "name")[0], line),
            extra=True,
            points=price(token(tree, "COST")),
            alternatives=(Alternative(Change(kit)),),
        )
    taker, action = branches(tree, "taker", "take", "replace", "become")
    per, row, offers = token(taker, "PER"), branches(action, "name"), branches(action, "offers")
    return Offer(
        line,
        who=read_phrase(taker, line),
        per=numbers(per)[0] if per else None,
        becomes=read_name(row[0], line) if row else None,
        forms=token(action, "FORM") is not None,
        points=price(token(action, "COST")),
        replaces=tuple(_bundle(each, line) for each in branches(action, "bundle")),
        alternatives=tuple(_alternatives(offers[0], line) if offers else [Alternative(Change())]),
    )


def _alternatives(node: Node, line: Fragment) -> list[Alternative]:
    return [
        Alternative(
            Change(*(_bundle(each, line) for each in branches(offer, "bundle"))),
            price(token(offer, "COST")),
        )
        for offer in branches(node, "offer")
    ]


def _bundle(node: Node, line: Fragment) -> tuple[Phrase, ...]:
    return tuple(each for each in linked_phrases(node, line) if not is_nothing(each.place.text))


def _trimmed(line: Fragment) -> Fragment:
    """Take off a line's tag, its full stop, and an `or` at the break between two lines."""
    tag = _CHOICE.search(line.text)
    line = without_full_stop(line.part(0, tag.start() if tag else None))
    start = 3 if line.text.lower().startswith("or ") else 0
    return line.part(start, -3 if line.text.endswith(" or") else None)
