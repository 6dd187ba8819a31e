"""Show the list's cards, or a codex's, a page at a time."""

import hashlib
import math
from typing import NamedTuple

from markupsafe import Markup

from converter import stargrunt
from converter.common.diagnostics import Skipped
from converter.web.armies import Army, ShownCard
from converter.web.problems import Problem, grouped
from converter.web.screens.builder import picks
from converter.web.view import View
from converter.writers.browsing import by_role

_OF_A_LIST, _OF_A_CODEX = 60, 12


class Shown(NamedTuple):
    card: ShownCard
    html: Markup
    problems: list[Problem]

    @property
    def stamp(self) -> str:
        """Give the name by which a tab says that it has this card and need not be sent it."""
        digest = hashlib.sha256(self.html.encode("utf-8", "replace")).hexdigest()
        return f"{self.card.reference}:{digest[:16]}"


class Gallery(NamedTuple):
    cards: list[Shown]
    total: int
    page: int
    pages: int


class CodexExtras(NamedTuple):
    """A codex holds these besides its cards."""

    problems: list[Problem]
    skipped: list[Skipped]
    armoury: list[stargrunt.Weapon]


def list_gallery(army: Army, view: View) -> Gallery:
    for place, card in enumerate(army.cards):
        if card.member and view.reveal == f"cards-of-{card.member.id}":
            view.reveal = f"card-{card.reference}"
            view.show(page=place // _OF_A_LIST)
    return _page(army.cards, view.number("page"), _OF_A_LIST, army)


def codex_gallery(army: Army, view: View) -> Gallery:
    order = {pick.place: rank for rank, pick in enumerate(picks(army.codexes, view["find"]))}
    cards = [card for card in army.codex_cards if card.pick in order]
    cards.sort(key=lambda card: order[card.pick or 0])
    if not view["find"].strip():
        roles = by_role([card.unit for card in cards])
        cards = [cards[place] for places in roles.values() for place in places]
    return _page(cards, view.number("page"), _OF_A_CODEX, army)


def codex_extras(army: Army) -> CodexExtras:
    forces = [force for each in army.codex_conversions() for force in each.forces]
    return CodexExtras(
        grouped(army.listing.codex_problems),
        [each for force in forces for each in force.skipped],
        [each for force in forces if not force.units for each in force.armoury],
    )


def _page(cards: list[ShownCard], page: int, size: int, army: Army) -> Gallery:
    pages = max(1, math.ceil(len(cards) / size))
    page = min(page, pages - 1)
    shown = [
        Shown(
            card,
            army.reader.card(card.unit, card.force, army.rules),
            grouped(army.problems_of(card)),
        )
        for card in cards[page * size : (page + 1) * size]
    ]
    return Gallery(shown, len(cards), page, pages)
