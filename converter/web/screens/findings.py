"""Where each of an army's problems is shown: on a card, or apart from them all."""

from converter import Diagnostic, stargrunt
from converter.common.diagnostics import Severity, Skipped, errors_in
from converter.web.armies import Army
from converter.web.problems import Problem, grouped


def problems_of(card: stargrunt.Unit, army: Army) -> list[Diagnostic]:
    imported = (each for each in army.draft.imported if each.unit == card.name)
    return [*card.diagnostics, *imported]


def loose_problems(army: Army) -> list[Problem]:
    """Those that are on no card."""
    names = {card.name for card in army.force.units}
    on_cards = {each for card in army.force.units for each in card.diagnostics}
    # A warning goes with its unit. An error may be why a unit never came.
    imported = (
        each
        for each in army.draft.imported
        if each.unit is None or (each.unit not in names and each.severity is Severity.ERROR)
    )
    return grouped([*(each for each in army.problems if each not in on_cards), *imported])


def left_out(army: Army) -> list[Skipped]:
    """Entries that gave no card, where no error says so already."""
    faulty = {each.unit for each in errors_in(army.problems)}
    return [each for each in army.force.skipped if each.name not in faulty]
