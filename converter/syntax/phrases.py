"""Counts, wargear, composition and options are parsed here, whichever source wrote them.

Each function raises `InputError`, with a caret at the first wrong word, if its text does not fit.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from converter.common.diagnostics import InputError, error
from converter.common.limits import OPTIONS, WARGEAR
from converter.syntax.parser import Node, branches, parse, parser, stretch, token, tokens
from converter.syntax.text import Fragment, is_nothing, is_quoted, unquote
from converter.syntax.tree import Alternative, Aside, Change, Counting, Link, Member, Offer, Phrase
from converter.syntax.vocabulary import is_among, is_collective, numbers

_LONGEST_SUBJECT = 8
_LONGEST_OPENING = _LONGEST_SUBJECT + 6
_SIGNED = re.compile(r"-?[0-9]+")
_BRACKETS_AFTER_NAME = re.compile(r"([^()]+) \(([^()]+)\)")

_CHOICE = re.compile(r"\[choice (-?[0-9]{1,30})\]$", re.IGNORECASE)
_SENTENCE = re.compile(
    r"(?:^|\s)(?:may|can)\s|^(?:up to \w+ )?(?:extra|additional|more)\s(?!armou?r\b)", re.IGNORECASE
)
_OWNED = re.compile(r"(?:'s|(?<=s)')\s")
_MAY = re.compile(r'^(?:[^"]*\s)?(?:may|can)\s', re.IGNORECASE)
_LEADS_ON = re.compile(
    r"\s(?:(?:one|any) of (?:the following|these)[^:,\"]{0,40}+:?|one of:|with:|take:)$",
    re.IGNORECASE,
)


def price(cost: str | None) -> int | None:
    """Give the points in a `COST` token. A draft's `X pts` is no price."""
    if cost is None:
        return None
    number = _SIGNED.search(cost.replace(",", ""))
    return int(number[0]) if number else 0 if "free" in cost.lower() else None


def read_name(node: Node, fragment: Fragment) -> Phrase:
    """Read a `name` node as a phrase with no count."""
    words = tokens(node)
    tag = words.pop()[1:-1].lower() if len(words) > 1 and words[-1].type == "TAG" else ""
    place = stretch(fragment, words[0], words[-1])
    if is_quoted(place.text):
        return Phrase(unquote(place.text), place, tag, quoted=True)
    return Phrase(" ".join(place.text.split()), place, tag)


def read_phrase(node: Node, fragment: Fragment, link: Link = Link.NONE) -> Phrase:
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
    return Phrase(
        phrase.name,
        place,
        phrase.tag,
        quoted=phrase.quoted,
        link=link,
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
            phrases.append(read_phrase(child, fragment, link))
            link = Link.NONE
        elif child.type in ("OR", "LED_BY", "INCLUDING") or (
            not link and child.type in Link.__members__
        ):
            link = Link(child.type)
    return phrases


def without_full_stop(fragment: Fragment) -> Fragment:
    return fragment.part(0, len(fragment.text.rstrip(".;")))


def read_names(fragment: Fragment) -> list[Phrase]:
    """Read a list of names that are divided by commas."""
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


# Sentences


class Verb(StrEnum):
    """A verb tells what a sentence states. Each value is a token of the grammar."""

    ARMED = "ARMED"
    HAS = "HAS"
    REPLACES = "REPLACES"
    CONSISTS = "CONSISTS"
    LED_BY = "LED_BY"


@dataclass(frozen=True, slots=True)
class Statement:
    """A statement says in a sentence what a key would: `Each Warden carries a lasgun`."""

    who: Phrase
    verb: Verb
    rest: Fragment
    """This is a list of wargear or a composition, as the verb tells."""
    subject: str
    """These are the subject's words and any `each`, which tell whom the numbers are for."""


def read_statement(text: Fragment) -> Statement | None:
    """Read a sentence as far as its verb. Other text, a rule or an offer too, gives none."""
    opening = " ".join(text.text.split(None, _LONGEST_OPENING)[:_LONGEST_OPENING])
    if not _verbs().search(f" {opening}"):
        return None
    try:
        tree = parse("datasheet", "statement", text)
    except InputError:
        return None
    who, verb = read_phrase(tree, text), tokens(tree, *Verb)[0]
    subject = text.part(0, verb.start_pos).text.lower().split()
    if len(subject) > _LONGEST_SUBJECT or any(is_among(each, "conditions") for each in subject):
        return None
    each = ["each"] * ("each" in verb.lower())
    start = verb.start_pos if verb.type == Verb.REPLACES else verb.end_pos
    who = who if who.name else replace(who, place=text.part(0, verb.start_pos))
    return Statement(who, Verb(verb.type), text.part(start or 0), " ".join(subject + each))


@cache
def _verbs() -> re.Pattern[str]:
    """Most prose has none of the grammar's verbs, and a search is far quicker than a parse."""
    terminals = map(parser("datasheet", "statement").get_terminal, Verb)
    verbs = "|".join(each.pattern.to_regexp() for each in terminals)
    return re.compile(rf'[\s,)\]"”](?:{verbs})')


def counting_in(subject: str, changes: Sequence[Change]) -> Counting:
    """`Every model` has each of its things. `The squad` has `a flamer` once, but all `boltguns`."""
    words = subject.lower().split()
    if "each" in words or "every" in words:
        return Counting.EACH
    is_a_body = is_collective(subject) and {"in", "of"}.isdisjoint(words)
    is_counted = all(each.count for change in changes for each in change.gains)
    return Counting.TOTAL if is_a_body and is_counted else Counting.UNSTATED


# Wargear


def read_wargear(text: Fragment) -> tuple[Change, ...]:
    """Read a list such as `boltgun, 2 flamers, power fist instead of chainsword`.

    What is given up for `a sword instead` is a phrase with no name.
    """
    text = without_full_stop(text)
    if is_nothing(text.text):
        return ()
    tree = parse("datasheet", "wargear", text)
    phrases = linked_phrases(tree, text)
    if unnamed := token(tree, "INSTEAD_OF_IT"):
        phrases.append(Phrase("", stretch(text, unnamed), link=Link.INSTEAD))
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
        return replace(phrase, aside=Aside(found[1]))
    if tree.data == "amount":
        return replace(phrase, aside=Aside(found[1], count=numbers(text.text)[0]))
    if tree.data == "counts_as":
        return replace(phrase, aside=Aside(found[1], counts_as=read_phrase(tree, text)))
    others = (read_phrase(each, text, Link.AND) for each in branches(tree, "item"))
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
    arming = (Link.WITH, Link.ALL_WITH)
    members: list[Member] = []
    included = False
    for node, phrase, after in zip(branches(tree), phrases, [*phrases[1:], None], strict=True):
        included |= phrase.link is Link.INCLUDING
        is_a_list = any(
            each.link is Link.ALL_WITH for last in members[-1:] for each in last.wargear
        )
        divides = phrase.link in (Link.LED_BY, Link.INCLUDING)
        divides |= phrase.link is Link.SEMICOLON and not is_a_list
        armed = bool(members) and (bool(members[-1].wargear) or members[-1].may_be_wargear)
        among_wargear = armed and not divides
        counted = phrase.count is not None and not phrase.each
        opens = counted or (after is not None and after.link in arming)
        if phrase.link in (*arming, Link.INSTEAD) or (
            among_wargear and not opens and members[-1].wargear
        ):
            members[-1] = replace(members[-1], wargear=(*members[-1].wargear, phrase))
            continue
        members.append(
            Member(
                phrase,
                groups=numbers(token(node, "GROUPS") or "1")[0],
                included=included,
                may_be_wargear=among_wargear,
                row=None if members else row,
            )
        )
    alone = all(each.included or each.may_be_wargear for each in members[1:])
    return [replace(members[0], alone=alone and not members[0].included), *members[1:]]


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
            more=numbers(more)[-1] if (more := token(tree, "MORE")) else None,
            points=price(token(tree, "COST")),
            alternatives=(Alternative(Change(kit)),),
        )
    taker, action = branches(tree)
    per = token(taker, "PER") or token(tree, "FOR_EVERY")
    row, offers = branches(action, "name"), branches(action, "offers")
    who = read_phrase(taker, line)
    given_up = [_bundle(each, line) for each in branches(action, "bundle")]
    if upgrades := token(action, "UPGRADES"):
        given_up = [_named(stretch(line, upgrades).part(len("upgrade"), -len("to")))]
    elif action.data == "replaced":
        who, given_up = _owner_and_wargear(who)
    return Offer(
        line,
        who=who,
        per=numbers(per)[0] if per else None,
        becomes=read_name(row[0], line) if row else None,
        forms=token(action, "FORM") is not None,
        points=price(token(action, "COST")),
        replaces=tuple(given_up),
        alternatives=tuple(_alternatives(offers[0], line) if offers else [Alternative(Change())]),
    )


def _owner_and_wargear(subject: Phrase) -> tuple[Phrase, list[tuple[Phrase, ...]]]:
    """Divide `1 Warden's boltgun` into whose it is and what it is."""
    owned = _OWNED.search(subject.place.text)
    if owned is None:
        message = "it does not say whose wargear is replaced"
        hint = (
            "write it like: 1 Warden may replace boltgun with flamer, or: 2 Wardens may form Team"
        )
        raise InputError(error("syntax", message, subject.place.span, hint))
    owner = replace(subject, name=_OWNED.split(subject.name)[0])
    return owner, [_named(subject.place.part(owned.end()))]


def _named(text: Fragment) -> tuple[Phrase, ...]:
    """Read the wargear in `his boltgun and bolt pistol`."""
    if possessive := re.match(r"(?i)(?:his|her|its|their|the)\s", text.text):
        text = text.part(possessive.end())
    return tuple(each for change in read_wargear(text) for each in change.gains)


def _alternatives(node: Node, line: Fragment) -> list[Alternative]:
    return [
        Alternative(
            Change(*(_bundle(each, line) for each in branches(offer, "bundle"))),
            price(token(offer, "COST") or token(node, "COST")),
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
