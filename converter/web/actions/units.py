"""What the buttons of one unit do. Each gives the new draft, and may change the view."""

from dataclasses import replace

from converter import InputError
from converter.common import limits
from converter.syntax.choices import pieces_of
from converter.syntax.text import Fragment, Line
from converter.syntax.tree import Tie
from converter.web.actions.press import Press
from converter.web.armies import line_of
from converter.web.problems import RefusalError, sentence
from converter.web.store import Draft
from converter.web.text import codexes, editing
from converter.web.text.choices import meaning, parts_in, with_choice
from converter.web.text.outline import Section
from converter.web.view import whole_number
from converter.writers.unit_lines import UnitLine, line_for, print_unit_line


def add_unit(press: Press) -> Draft:
    place = whole_number(press["pick"], -1)
    pick = next((each for each in codexes.picks(press.army.codexes) if each.place == place), None)
    if pick is None:
        raise RefusalError("That unit is no longer in the codex.")
    section = press.section()
    edit = editing.add_unit(press.army.outline, section, line_for(pick.unit, press.army.codexes))
    if "section" in press.form:
        press.view.show(adding=f"s{section.number}", line="")
        if not press.army.outline.units:
            press.view.show(screen="cards")
    else:
        press.view.notice = f"{pick.unit.name} is now in your list."
    press.view.reveal = f"line-{edit.line}"
    return press.edited(edit)


def change_unit(press: Press) -> Draft:
    record, name = _without_count(press), press["field"]
    if name == "callsign":
        return press.with_record(replace(record, callsign=press["value"] or None))
    most = limits.FIGURES.most if name == "size" else limits.COPIES.most
    amount = whole_number(press["value"]) or None
    if press["value"] and not (amount and amount <= most):
        raise RefusalError(f"Give a whole number from 1 to {most}.")
    changed = (
        replace(record, size=amount) if name == "size" else replace(record, copies=amount or 1)
    )
    return press.with_record(changed)


def _without_count(press: Press) -> UnitLine:
    """`10 Boyz` as `Boyz x10`, and `2 Rhinos` as `2x Rhinos`."""
    record, number = press.record, press.entry.number
    if record.count is None:
        return record
    span = press.entry.placed and press.entry.placed.name.place.span
    cards = [c for c in press.army.force.units if line_of(c) == number and c.span == span]
    if len({each.source for each in cards}) == record.count * parts_in(record.choices):
        return replace(record, count=None, copies=record.count)
    return replace(record, count=None, size=record.size or record.count)


def add_choice(press: Press) -> Draft:
    try:
        typed = pieces_of(Fragment.of(Line(press["choice"], 1, press["choice"]), ""))
    except InputError as failure:
        raise RefusalError(sentence(failure.diagnostic.but(span=None))) from None
    choices = press.record.choices
    for each in typed:
        choices = with_choice(choices, each.text)
    return press.with_record(replace(press.record, choices=choices))


def remove_choice(press: Press) -> Draft:
    choices = list(press.record.choices)
    if press.form.get("choice") in choices:
        choices.remove(press.form["choice"])
    press.view.focus = "choices"
    return press.with_record(replace(press.record, choices=tuple(choices)))


def move_unit(press: Press) -> Draft:
    outline, entry = press.army.outline, press.entry
    if press["action"] == "move":
        place: tuple[Section, int] | None = press.section(), outline.end_of(press.section())
    else:
        place = editing.step(outline, entry, up=press["action"] == "up")
    if place is None:
        return press.army.draft
    press.view.focus = "move-to" if press["action"] == "move" else f"move-{press['action']}"
    return press.edited(editing.move_to(outline, entry, *place), choose=True)


def copy_unit(press: Press) -> Draft:
    """Without what only one unit can have."""
    record = press.record
    choices = tuple(each for each in record.choices if meaning(each).tie is not Tie.COMMANDS)
    line = print_unit_line(replace(record, callsign=None, choices=choices, comment=""))
    press.view.focus = "callsign"
    edit = editing.splice(press.army.outline, press.entry.number, 0, [line])
    return press.edited(edit, choose=True)


def remove_unit(press: Press) -> Draft:
    outline, entry = press.army.outline, press.entry
    press.view.show(line="")
    press.view.focus = "side"
    return press.edited(editing.rewrite(outline, entry.number, ""))
