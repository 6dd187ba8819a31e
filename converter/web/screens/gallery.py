"""The cards on show: the list's own, or a codex's, a page at a time."""

import hashlib
import math
from typing import NamedTuple

from markupsafe import Markup

from converter import Diagnostic, stargrunt
from converter.common.diagnostics import Skipped
from converter.web.armies import Army, line_of
from converter.web.problems import Problem, grouped
from converter.web.screens.findings import problems_of
from converter.web.text.codexes import picks
from converter.web.view import View, whole_number
from converter.writers.roles import by_role

_OF_A_LIST, _OF_A_CODEX = 60, 12


class Card(NamedTuple):
    """`reference` is `3` for a list's fourth card, and `c3` for its codexes' fourth."""

    reference: str
    unit: stargrunt.Unit
    force: stargrunt.Force
    pick: int | None = None
    """Of a codex's card, the place of its unit among the codexes' units."""

    @property
    def line(self) -> int:
        return 0 if self.pick is not None else line_of(self.unit)


class Shown(NamedTuple):
    card: Card
    html: Markup
    problems: list[Problem]

    @property
    def stamp(self) -> str:
        """A tab names the cards that it holds by these, and is not sent them again."""
        digest = hashlib.sha256(self.html.encode("utf-8", "replace")).hexdigest()
        return f"{self.card.reference}:{digest[:16]}"


class Gallery(NamedTuple):
    cards: list[Shown]
    total: int
    page: int
    pages: int


class CodexExtras(NamedTuple):
    problems: list[Problem]
    skipped: list[Skipped]
    armoury: list[stargrunt.Weapon]


def list_cards(army: Army) -> list[Card]:
    return [Card(str(place), unit, army.force) for place, unit in enumerate(army.force.units)]


def codex_cards(army: Army) -> list[Card]:
    cards: list[Card] = []
    before = 0
    for codex, conversion in zip(army.library.codexes, army.codex_conversions(), strict=True):
        for force in conversion.forces:
            for unit in force.units:
                cards.append(Card(f"c{len(cards)}", unit, force, before + unit.source))
        before += len(codex.force.units)
    return cards


def card_called(reference: str, army: Army) -> Card | None:
    cards = codex_cards(army) if reference.startswith("c") else list_cards(army)
    place = whole_number(reference.removeprefix("c"), len(cards))
    return cards[place] if place < len(cards) else None


def list_gallery(army: Army, view: View) -> Gallery:
    cards = list_cards(army)
    for place, card in enumerate(cards):
        if view.reveal == f"line-{card.line}":
            view.reveal = f"card-{card.reference}"
            view.show(page=place // _OF_A_LIST)
    return _page(cards, view.number("page"), _OF_A_LIST, army)


def codex_gallery(army: Army, view: View) -> Gallery:
    order = {pick.place: rank for rank, pick in enumerate(picks(army.codexes, view["find"]))}
    cards = [card for card in codex_cards(army) if card.pick in order]
    cards.sort(key=lambda card: order[card.pick or 0])
    if not view["find"].strip():
        roles = by_role([card.unit for card in cards])
        cards = [cards[place] for places in roles.values() for place in places]
    return _page(cards, view.number("page"), _OF_A_CODEX, army)


def codex_extras(army: Army) -> CodexExtras:
    """What a codex holds besides cards."""
    forces = [force for each in army.codex_conversions() for force in each.forces]
    problems: list[Diagnostic] = [p for codex in army.library.codexes for p in codex.problems]
    return CodexExtras(
        grouped(problems),
        [each for force in forces for each in force.skipped],
        [each for force in forces if not force.units for each in force.armoury],
    )


def _page(cards: list[Card], page: int, size: int, army: Army) -> Gallery:
    pages = max(1, math.ceil(len(cards) / size))
    page = min(page, pages - 1)
    shown = [_shown(card, army) for card in cards[page * size : (page + 1) * size]]
    return Gallery(shown, len(cards), page, pages)


def _shown(card: Card, army: Army) -> Shown:
    problems = problems_of(card.unit, army) if card.pick is None else card.unit.diagnostics
    return Shown(card, army.reader.card(card.unit, card.force, army.rules), grouped(problems))
