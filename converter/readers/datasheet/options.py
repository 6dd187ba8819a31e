"""What a codex lets a unit choose."""

import re
from collections.abc import Sequence
from dataclasses import replace

from converter.common.diagnostics import warning
from converter.common.limits import OPTIONS
from converter.readers.datasheet.composition import row_name
from converter.readers.datasheet.draft import Draft
from converter.resolve.armoury import Item, read_items, unknown_weapons
from converter.resolve.names import find_profile
from converter.syntax.parser import Node, branches, parse, token
from converter.syntax.phrases import (
    Phrase,
    linked_phrases,
    numbers,
    price,
    read_name,
    read_phrase,
    without_full_stop,
)
from converter.syntax.text import Fragment, is_nothing
from converter.wh40k import Gear, Option

_CHOICE = re.compile(r"\[choice (-?[0-9]{1,30})\]$", re.IGNORECASE)
_SENTENCE = re.compile(r"(?:^|\s)(?:may|can)\s|^(?:extra|additional)\s(?!armou?r\b)", re.IGNORECASE)
_MAY = re.compile(r'^(?:[^"]*\s)?(?:may|can)\s', re.IGNORECASE)
_LEADS_ON = re.compile(
    r"\s(?:(?:one|any) of (?:the following|these)[^:,\"]{0,40}+:?|with:|take:)$", re.IGNORECASE
)


def sentences(lines: Sequence[Fragment]) -> list[list[Fragment]]:
    """The lines, with each that carries on an option joined to the one that began it."""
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


class OptionReader:
    """Reads a unit's options in turn, and numbers their sets of alternatives."""

    def __init__(self, draft: Draft, lines: Sequence[Fragment]) -> None:
        self._draft = draft
        self._taken = {int(tag[1]) for each in lines if (tag := _CHOICE.search(each.text))}
        self._last_choice = 0

    def read(self, sentence: Sequence[Fragment]) -> None:
        tag = _CHOICE.search(sentence[-1].text)
        first, *rest = map(_trimmed, sentence)
        options: list[Option]
        lead = _LEADS_ON.search(first.text)
        if lead:
            ends_in_verb = lead[0].lower() in (" with:", " take:")
            start = first.text[: -1 if ends_in_verb else lead.start()]
            bases, options = self._sentence(replace(first, text=f"{start} nothing"))[0], []
        elif _SENTENCE.search(first.text):
            bases, options = self._sentence(first)
        else:
            bases, options, rest = [Option()], [], [first, *rest]
        for line in rest:
            options += self._offers(bases, parse("datasheet", "offers", line), line)
        alternatives = len(options) > 1 and not (lead and lead[0].lower().startswith(" any"))
        choice = int(tag[1]) if tag else self._next_choice() if alternatives else 0
        self._draft.options += [each.but(choice=choice) for each in options]

    def _next_choice(self) -> int:
        self._last_choice += 1
        while self._last_choice in self._taken:
            self._last_choice += 1
        return self._last_choice

    def _sentence(self, line: Fragment) -> tuple[list[Option], list[Option]]:
        """What its alternatives have in common, and the options on this line."""
        tree = parse("datasheet", "option", line)
        if tree.data == "extra":
            name = self._row(read_name(branches(tree, "name")[0], line))
            gear = [
                each for bundle in branches(tree, "bundle") for each in self._gear(bundle, line)
            ]
            cost = price(token(tree, "COST"))
            extra = Option(bearer=name, becomes=name, points=cost)
            return [extra], [extra.but(gear=tuple(gear))]
        taker, action = branches(tree, "taker", "take", "replace", "become")
        bases = [self._taker(taker, line)]
        if action.data == "replace":
            lost = [self._names(each, line) for each in branches(action, "bundle")]
            bases = [bases[0].but(replaces=each) for each in lost]
        elif action.data == "become":
            bases = [self._becoming(bases[0], action, line)]
        offers = branches(action, "offers")
        return bases, self._offers(bases, offers[0], line) if offers else bases

    def _taker(self, node: Node, line: Fragment) -> Option:
        phrase, per = read_phrase(node, line), token(node, "PER")
        return Option(
            bearer=self._row(phrase),
            most=phrase.count if phrase.most is None else phrase.most,
            per=numbers(per)[0] if per else None,
        )

    def _becoming(self, option: Option, node: Node, line: Fragment) -> Option:
        name = self._row(read_name(branches(node, "name")[0], line))
        most = option.most
        if token(node, "FORM") and most:
            team = find_profile(name or "", self._draft.rows)
            most = max(most // (team.figures if team else 2), 1)
        return option.but(becomes=name, most=most, points=price(token(node, "COST")))

    def _offers(self, bases: list[Option], node: Node, line: Fragment) -> list[Option]:
        options, offers = [], branches(node, "offer")
        OPTIONS.check(len(self._draft.options) + len(bases) * len(offers), line.span)
        for offer in offers:
            gained, *lost = branches(offer, "bundle")
            gear, cost = self._gear(gained, line), price(token(offer, "COST"))
            names = self._names(lost[0], line) if lost else ()
            options += [
                base.but(
                    gear=gear,
                    replaces=base.replaces + names,
                    points=base.points if cost is None else cost + (base.points or 0),
                )
                for base in bases
            ]
        return options

    def _items(self, bundle: Node, line: Fragment) -> list[Item]:
        phrases = linked_phrases(bundle, line)
        named = [each for each in phrases if not is_nothing(each.place.text)]
        return read_items(named, self._draft.armoury)

    def _gear(self, bundle: Node, line: Fragment) -> tuple[Gear, ...]:
        items = self._items(bundle, line)
        untagged = [each for each in items if not each.phrase.tag]
        self._draft.diagnostics += unknown_weapons(untagged, self._draft.armoury)
        return tuple(each.counted() for each in items)

    def _names(self, bundle: Node, line: Fragment) -> tuple[str, ...]:
        return tuple(
            each.phrase.name if each.phrase.quoted else each.gear.name
            for each in self._items(bundle, line)
            for _ in range(each.counted().count // each.gear.count)
        )

    def _row(self, phrase: Phrase) -> str | None:
        name = row_name(self._draft, phrase)
        rows = self._draft.rows.values()
        if name and not phrase.quoted and all(each.name != name for each in rows):
            hint = self._draft.row_hint(name)
            problem = warning(
                "unknown-model", f"no stat line for '{name}'", phrase.place.span, hint
            )
            self._draft.diagnostics.append(problem)
        return name


def _trimmed(line: Fragment) -> Fragment:
    """Without its tag, its full stop, or an `or` at the break between two lines."""
    tag = _CHOICE.search(line.text)
    line = without_full_stop(line.part(0, tag.start() if tag else None))
    start = 3 if line.text.lower().startswith("or ") else 0
    return line.part(start, -3 if line.text.endswith(" or") else None)
