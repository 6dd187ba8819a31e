"""Counts, wargear, composition and options are parsed here, whichever source wrote them.

Each function raises `InputError`, with a caret at the first wrong word, if its text does not fit.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from converter.common.diagnostics import InputError, error
from converter.common.limits import OPTIONS, WARGEAR
from converter.syntax.parser import (
    Node,
    branches,
    landmarks,
    parse,
    pattern,
    stretch,
    token,
    tokens,
)
from converter.syntax.text import Fragment, is_nothing, is_quoted, unquote
from converter.syntax.tree import (
    Alternative,
    Aside,
    Change,
    Counting,
    Grant,
    Link,
    Member,
    Offer,
    Phrase,
)
from converter.syntax.vocabulary import (
    is_among,
    is_collective,
    is_everyone,
    names_a_sergeant,
    numbers,
)

_LONGEST_SUBJECT = 8  # in words
_LONGEST_OPENING = 140  # in characters
_SIGNED = re.compile(r"-?[0-9]+")
_BRACKETS_AFTER_NAME = re.compile(r"([^()]+) \(([^()]+)\)")

_CHOICE = re.compile(r"\[choice (-?[0-9]{1,30})\]$", re.IGNORECASE)
_ORDER = re.compile(
    r"(?:up to \w+ )?(?:extra|additional|more)\s(?!armou?r\b)|(?:replace|exchange|swap|take|add)\b",
    re.IGNORECASE,
)
_OWNED = re.compile(r"(?:'s|(?<=s)')\s")
_LEADS_ON = re.compile(
    r"(?:\s(one|any) of(?: (?:the following|these)[^:,\"]{0,40}+:?|:)|:)$", re.IGNORECASE
)


def price(cost: str | None) -> int | None:
    """Give the points in a `COST` token. A draft's `X pts` is no price."""
    if cost is None:
        return None
    number = _SIGNED.search(cost.replace(",", ""))
    return int(number[0]) if number else 0 if re.search("free|no ", cost.lower()) else None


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
    name, amount = branches(node, "name"), token(node, "COUNT", "RANGE", "GROUPS", "SIZE")
    phrase = read_name(name[0], fragment) if name else Phrase("", fragment)
    count = most = None
    place = phrase.place
    if amount:
        values = numbers(amount)
        count = values[-1]
        if amount.type == "RANGE" or (amount.type == "SIZE" and values[1:]):
            count, most = sorted([0, *values][-2:])
        if amount.type != "SIZE":
            place = stretch(fragment, amount).through(place if name else stretch(fragment, amount))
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


def invulnerable_save(text: str) -> int | None:
    """Give the roll, if the text states an invulnerable save and nothing else."""
    is_stated = "inv" in text.lower() and pattern("SAVE").fullmatch(text)
    return max(numbers(text)) if is_stated else None


# Sentences


class Verb(StrEnum):
    """A verb tells what a sentence states. Each value is a token of the grammar."""

    ARMED = "ARMED"
    HAS = "HAS"
    REPLACES = "REPLACES"
    CONSISTS = "CONSISTS"
    LED_BY = "LED_BY"
    WITH = "WITH"


@dataclass(frozen=True, slots=True)
class Statement:
    """A statement says in a sentence what a key would: `Each Warden carries a lasgun`."""

    who: Phrase
    verb: Verb
    rest: Fragment
    """This is a list of wargear or a composition, as the verb tells."""
    opening: str
    """These are the words of the subject and the verb, in lower case."""
    per: int | None = None

    @property
    def is_of_some(self) -> bool:
        """Its subject can be nothing but models: a bare number, or a sergeant."""
        name = self.who.name
        return names_a_sergeant(name.rpartition(" ")[2]) if name else bool(self.who.count)

    @property
    def is_of_wargear(self) -> bool:
        """In a list of wargear it is a statement, and no name such as `Bike with bolters`."""
        return self.is_of_some if self.verb is Verb.WITH else self.verb is not Verb.LED_BY

    def grant(self, changes: tuple[Change, ...]) -> Grant:
        """Give what it grants, once its `rest` has been read."""
        counting = counting_in(self.opening, self.who.name, changes)
        is_for_all = self.who.count is None and is_everyone(self.who.name)
        who = None if is_for_all and counting is not Counting.TOTAL else self.who
        adds = re.search(r"\b(?:also|additionally)\b", self.opening)
        return Grant(changes, who, counting, self.per, may_replace=not adds)


def read_statement(text: Fragment) -> Statement | None:
    """Read a sentence as far as its verb. Other text, a rule or an offer too, gives none."""
    found = next(landmarks(text.text[:_LONGEST_OPENING], *Verb), None)
    if found is None and (others := pattern("THE_REST").match(text.text)):
        who = Phrase("rest", text.part(0, others.end()))
        return Statement(who, Verb.HAS, text.part(others.end()), others[0].lower())
    if found is None or text.text.endswith("?"):
        return None
    verb, subject = Verb(found.lastgroup or ""), text.part(0, found.start())
    rest = text.part(found.start() if verb is Verb.REPLACES else found.end())
    if exception := re.fullmatch(r"except (?:for )?(.+?),?(?: who)?", subject.text):
        subject = subject.part(*exception.span(1))
        rest = rest.reworded(f"{rest.text.rstrip('.').removesuffix(' instead')} instead")
    words = subject.text.lower().split()
    if len(words) > _LONGEST_SUBJECT or any(is_among(each, "conditions") for each in words):
        return None
    said = Statement(Phrase("", subject), verb, rest, text.text[: found.end()].lower())
    if not all(each in ("the", "each", "all") for each in words):
        try:
            tree = parse("datasheet", "bearer", subject)
        except InputError:
            return None
        per = numbers(token(tree, "PER") or "")
        said = replace(said, who=read_phrase(tree, subject), per=per[0] if per else None)
    is_pointed = said.who.count or said.is_of_some or words[:1] in (["the"], ["each"])
    return said if is_pointed or verb is not Verb.WITH else None


def read_clauses(text: Fragment) -> list[Fragment]:
    """Divide `lasguns, but the Sergeant has a sword` where something else starts to be said."""
    is_a_list = not any(landmarks(text.text, *Verb, "MAY", "THE_REST"))
    if is_a_list or is_offer(text.part(0, _first_break(text))):
        return [text]
    clauses, start = [], 0
    for joint in landmarks(text.text[: WARGEAR.most], "BREAK"):
        before, exception = text.part(start, joint.start()), joint[0].find("except")
        resumes = joint.end() if exception < 0 else joint.start() + exception
        after = text.part(resumes)
        # In `A Sergeant and 4 Wardens have guns`, the `and` joins two subjects.
        is_whole = not joint[0].startswith("and") or read_statement(before)
        if before.text and is_whole and _starts_a_clause(after):
            clauses.append(before)
            start = resumes
            if is_offer(after):
                break
    return [*clauses, text.part(start)]


def _first_break(text: Fragment) -> int | None:
    return next((each.start() for each in landmarks(text.text, "BREAK")), None)


def _starts_a_clause(text: Fragment) -> bool:
    said = read_statement(text)
    if said is None:
        return is_offer(text.part(0, _first_break(text)))
    is_one_subject = (said.who.name or said.who.count) and " and " not in said.opening
    return bool(is_one_subject) and said.is_of_wargear


def is_offer(text: Fragment) -> bool:
    """Tell whether the text says what models may do."""
    return any(landmarks(text.text, "MAY"))


def counting_in(opening: str, who: str, changes: Sequence[Change]) -> Counting:
    """`Every model` has each of its things. `The squad` has `a flamer` once, but all `boltguns`."""
    words = opening.lower().split()
    if "each" in words or "every" in words:
        return Counting.EACH
    is_a_body = is_collective(who) and {"in", "of"}.isdisjoint(who.lower().split())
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


def read_grant(clause: Fragment) -> Grant:
    """Read one clause: a list of wargear, or a statement such as `two have flamers`."""
    said = read_statement(clause)
    if said and said.is_of_wargear:
        return said.grant(read_wargear(said.rest))
    return Grant(read_wargear(clause))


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


def one_of_each(changes: Sequence[Change]) -> tuple[Change, ...]:
    """Count once whatever has no number, as in a list of a squad's special weapons."""
    return tuple(
        Change(tuple(replace(each, count=each.count or 1) for each in change.gains), change.losses)
        for change in changes
    )


def _brackets(phrase: Phrase) -> tuple[str, Fragment] | None:
    found = None if phrase.quoted else _BRACKETS_AFTER_NAME.fullmatch(phrase.name)
    text = phrase.place.text
    return found and (found[1], phrase.place.part(text.index("(") + 1, text.rindex(")")))


def bracketed_wargear(phrase: Phrase) -> tuple[Phrase, tuple[Phrase, ...]]:
    """Read `Nob (power klaw)` or `Claw (with flamer)` as a name and the wargear in its brackets."""
    with suppress(InputError):
        if found := _brackets(phrase):
            text = found[1].part(len("with")) if found[1].text.startswith("with ") else found[1]
            listed = linked_phrases(parse("datasheet", "wargear", text), text)
            return replace(phrase, name=found[0], aside=None), tuple(listed)
    return phrase, ()


def _with_aside(phrase: Phrase) -> Phrase:
    found = None if phrase.aside else _brackets(phrase)
    if found is None:
        return phrase
    item, text = found
    try:
        tree = parse("datasheet", "aside", text)
    except InputError:
        return replace(phrase, aside=Aside(item))
    if tree.data == "amount":
        return replace(phrase, aside=Aside(item, count=numbers(text.text)[0]))
    if tree.data == "counts_as":
        return replace(phrase, aside=Aside(item, counts_as=read_phrase(tree, text)))
    others = (read_phrase(each, text, Link.AND) for each in branches(tree, "item"))
    who = read_phrase(tree, text)
    return replace(phrase, aside=Aside(item, who=who, instead=tuple(others)))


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
                may_be_wargear=among_wargear and bool(phrase.name),
                row=None if members else row,
            )
        )
    alone = all(each.included or each.may_be_wargear for each in members[1:])
    return [replace(members[0], alone=alone and not members[0].included), *members[1:]]


def split_remark(text: Fragment) -> tuple[Fragment, Fragment | None]:
    """Divide `10 Wardens (2 with flamers)` into a composition and what is said of its wargear."""
    text = without_full_stop(text)
    found = re.search(r"\((?=[^()]*\)$)", text.text) or next(landmarks(text.text, "OF_WHICH"), None)
    remark = text.part(found.end(), -1 if found[0] == "(" else None) if found else None
    said = read_statement(remark) if remark else None
    if found and said and said.is_of_wargear and (said.who.count or said.is_of_some):
        return text.part(0, found.start()), remark
    return text, None


def read_size_limits(text: Fragment) -> list[Phrase]:
    text = without_full_stop(text)
    return linked_phrases(parse("datasheet", "composition", text), text)


# Options


def is_option(line: Fragment) -> bool:
    """Tell a whole option, such as `Replace boltgun with flamer`, from one of its alternatives."""
    return bool(_ORDER.match(line.text)) or is_offer(line)


def option_sentences(lines: Sequence[Fragment]) -> list[list[Fragment]]:
    """Join each line that carries on an option to the one that began it."""
    joined: list[list[Fragment]] = []
    for line in lines:
        last = joined[-1] if joined else []
        broken = last and last[-1].text.endswith((",", " or")) and not is_offer(line)
        listed = last and _LEADS_ON.search(last[0].text) and not is_option(line)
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
        offer = _read_sentence(replace(first, text=f"{first.text[: lead.start()]} nothing"))
        offer = replace(offer, alternatives=(), exclusive=(lead[1] or "").lower() != "any")
    elif is_option(first):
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
    takers = branches(tree, "taker")
    who = read_phrase(takers[0], line) if takers else Phrase("", line)
    if tree.data in ("extra", "joining"):
        kit = tuple(each for bundle in branches(tree, "bundle") for each in _bundle(bundle, line))
        is_joining, more = tree.data == "joining", numbers(token(tree, "MORE") or "")
        return Offer(
            line,
            becomes=who if is_joining else read_name(branches(tree, "name")[0], line),
            extra=True,
            more=(who.most or who.count) if is_joining else more[-1] if more else None,
            points=_price_in(tree),
            alternatives=(Alternative(Change(kit)),),
        )
    action = branches(tree)[-1]
    per = token(tree, "FOR_EVERY") or (token(takers[0], "PER") if takers else None)
    row, offers = branches(action, "name"), branches(action, "offers")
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
        points=_price_in(action, tree),
        replaces=tuple(given_up),
        alternatives=tuple(_alternatives(offers[0], line) if offers else [Alternative(Change())]),
    )


def _price_in(*nodes: Node) -> int | None:
    return price(next((cost for each in nodes for cost in tokens(each, "COST", "PLUS")), None))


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
            _price_in(offer, node),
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
