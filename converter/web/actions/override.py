"""Sets a value that was chosen on a card."""

from converter.mapping.overrides import PARSERS, spoken
from converter.web.actions.press import Press
from converter.web.armies import Army
from converter.web.problems import RefusalError, sentence
from converter.web.screens.gallery import Card, card_called
from converter.web.screens.working import fault_in
from converter.web.store import Draft
from converter.web.text import codexes, editing
from converter.web.text.editing import Edit
from converter.web.text.outline import Outline
from converter.web.text.overriding import Subject, set_for_army, set_on_line, with_own_line
from converter.writers.unit_lines import line_for


def override(press: Press) -> Draft:
    """Sets a value or, with `reset`, gives it back to the rules."""
    army, key, value = press.army, press["key"], "" if press["reset"] else press["value"]
    card = card_called(press["card"], army)
    if card is None or key not in PARSERS:
        raise RefusalError("That value is no longer on a card.")
    if not press["reset"] and (fault := fault_in(key, value)):
        raise RefusalError(f"{spoken(key).capitalize()} cannot be “{value}”: {fault}.")
    subject = Subject(key, press.form.get("target", ""))
    for_army = press["scope"] == "army"
    edit = _with_line_for(card, army, adding=bool(value) and not for_army)
    own = subject._replace(target=subject.target or _part_of_unit(card, army))
    edit = set_on_line(Outline(edit.text), edit.line, own, "" if for_army else value)
    if (for_army and value) or (not value and edit.text == army.draft.text):
        edit = set_for_army(Outline(edit.text), subject, value)
    if not value and edit.text == army.draft.text:
        raise RefusalError("Its datasheet sets this value. Give it another, or edit the datasheet.")
    _refuse_if_idle(army, army.reader.army(army.draft.but(text=edit.text)))
    if card.pick is not None:
        press.view.notice = (
            "That now holds for the units in your list."
            if for_army
            else f"{card.unit.name} is now in your list, with that value."
        )
    press.view.show(card="", key="", weapon="", figure="")
    return press.edited(edit, choose=not for_army and press.view.number("line") == edit.line)


def _with_line_for(card: Card, army: Army, *, adding: bool) -> Edit:
    if not adding:
        return Edit(army.draft.text, card.line)
    if card.pick is None:
        return with_own_line(army, card.unit)
    record = line_for(codexes.picks(army.codexes)[card.pick].unit, army.codexes)
    return editing.add_unit(army.outline, army.outline.sections[-1], record)


def _part_of_unit(card: Card, army: Army) -> str:
    """The model's name, where it has a card apart from the rest of its unit."""
    is_part = card.pick is None and card.unit.name != army.source_of(card.unit).name
    return card.unit.name if is_part else ""


def _refuse_if_idle(before: Army, after: Army) -> None:
    known = {each.message for each in before.problems}
    for problem in after.problems if after.force.units else ():
        if problem.code in ("unused-override", "illegal-override") and problem.message not in known:
            raise RefusalError(sentence(problem.but(span=None)))
