"""What the buttons that build a list do. Each gives the new draft, and may change the view."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from werkzeug.datastructures import MultiDict

from converter import InputError
from converter.common import limits
from converter.readers.armylist.editing import line_for
from converter.readers.armylist.unit_line import UnitLine, parse_unit_line, print_unit_line
from converter.readers.datasheet.keys import Key
from converter.readers.datasheet.quoting import quote_text
from converter.rules.loading import named_rule_sets
from converter.web import codexes, editing
from converter.web.armies import Army, line_of
from converter.web.choices import meaning, with_choice
from converter.web.editing import Edit
from converter.web.importing import plain_text
from converter.web.outline import Section, UnitEntry
from converter.web.problems import RefusalError, sentence
from converter.web.store import Draft, Store
from converter.web.view import View, whole_number
from converter.writers.starters import fixed_starter

_SETTINGS = (Key.ARMY, Key.MOTIVATION, Key.FATIGUE, Key.LEADERS, Key.ACCENT, Key.VARY)
_IN_PLACE = ("change", "add-choice", "remove-choice")
_GONE = "That is no longer in the list."


@dataclass(frozen=True)
class Press:
    """One press of a button, or one field filled in."""

    army: Army
    form: MultiDict[str, str]
    view: View
    store: Store

    def __getitem__(self, name: str) -> str:
        """A field, as one line."""
        return " ".join(self.form.get(name, "").split())

    def edited(self, edit: Edit, *, choose: bool = False) -> Draft:
        """With `choose`, the line that was edited is the one left open."""
        if choose:
            self.view.show(line=edit.line)
        else:
            self.follow_lines(edit.text)
        return self.army.draft.but(text=edit.text)

    def follow_lines(self, text: str) -> None:
        """The open unit and the open search box stay open, wherever their lines have gone."""
        before, view = self.army.outline.lines, self.view
        if view["line"]:
            view.show(line=_line_now(before, view.number("line"), text))
        if heading := whole_number(view["adding"][1:]):
            view.show(adding=f"s{_line_now(before, heading, text)}")

    @property
    def entry(self) -> UnitEntry:
        """A quick second press can come from a page that the first has put out of date."""
        outline, number = self.army.outline, whole_number(self["line"])
        same = [each for each in outline.units if each.text.split() == self["was"].split()]
        nearest = min(same, key=lambda each: abs(each.number - number), default=None)
        there = outline.unit_at(number)
        is_changed = there and there.placed and there.placed.record.name == self["unit"]
        entry = there if is_changed and self["action"] in _IN_PLACE else nearest
        entry = entry or (there if is_changed and self["action"] != "remove" else None)
        if entry is None:
            raise RefusalError(_GONE)
        return entry

    @property
    def record(self) -> UnitLine:
        if self.entry.placed is None:
            raise RefusalError("That line cannot be read. Mend it under Text first.")
        return self.entry.placed.record

    def section(self) -> Section:
        outline = self.army.outline
        return outline.section_at(whole_number(self["section"], -1)) or outline.sections[-1]

    def with_record(self, record: UnitLine) -> Draft:
        return self.edited(editing.rewrite_unit(self.army.outline, self.entry, record), choose=True)


def _line_now(before: list[str], number: int, text: str) -> int:
    wanted = before[number - 1 : number]
    after = text.removesuffix("\n").split("\n")
    same = [place for place, line in enumerate(after, 1) if [line] == wanted]
    unmoved = number if len(after) == len(before) else 0
    return min(same, key=lambda place: abs(place - number), default=unmoved)


def write_text(press: Press) -> Draft:
    return press.edited(Edit(plain_text(press.form.get("text", ""))))


def write_file(press: Press) -> Draft:
    files = dict(press.army.draft.files)
    if press.form.get("file") not in files:
        raise RefusalError(_GONE)
    data = plain_text(press.form.get("text", "")).encode("utf-8", "replace")
    files |= press.store.keep({press.form["file"]: data})
    return press.army.draft.but(files=tuple(files.items()))


def write_house_rules(press: Press) -> Draft:
    return press.army.draft.but(house_rules=plain_text(press.form.get("text", "")))


def start_house_rules(press: Press) -> Draft:
    # Its first line is about the command line.
    return press.army.draft.but(house_rules=fixed_starter("rules").partition("\n")[2])


def switch_rule_sets(press: Press) -> Draft:
    chosen = tuple(name for name in named_rule_sets() if name in press.form.getlist("rules"))
    return press.army.draft.but(rule_sets=chosen)


def set_setting(press: Press) -> Draft:
    key = next((each for each in _SETTINGS if each == press["key"]), Key.ARMY)
    value = press["value"] or ("New army" if key is Key.ARMY else "")
    is_colour = key is Key.ACCENT and value[1:].isalnum()
    written = quote_text(value) if value and not is_colour else value
    return press.edited(editing.set_setting(press.army.outline, key, written))


def add_codex(press: Press) -> Draft:
    if not press["codex"]:
        return press.army.draft
    draft = press.edited(codexes.with_codex(press.army, press.form["codex"]))
    return codexes.with_files_for(draft, press.form["codex"], press.store)


def remove_codex(press: Press) -> Draft:
    return press.edited(codexes.without_codex(press.army, press.form.get("codex", "")))


def add_section(press: Press) -> Draft:
    key = Key.COMPANY if press["level"] == "company" else Key.PLATOON
    edit = editing.add_section(press.army.outline, key)
    press.view.show(adding="")
    press.view.focus = f"name-{edit.line}"
    return press.edited(edit)


def rename_section(press: Press) -> Draft:
    """With no name, the heading goes and its units join the platoon above."""
    section = press.army.outline.section_at(whole_number(press["section"]))
    if not section or not section.heading:
        raise RefusalError(_GONE)
    name = press["name"] and quote_text(press["name"])
    return press.edited(editing.rewrite_field(press.army.outline, section.heading, name))


def add_unit(press: Press) -> Draft:
    place = whole_number(press["pick"], -1)
    pick = next((each for each in codexes.picks(press.army.codexes) if each.place == place), None)
    if pick is None:
        raise RefusalError("That unit is no longer in the codex.")
    section = press.section()
    edit = editing.add_unit(press.army.outline, section, line_for(pick.unit, press.army.codexes))
    if "section" in press.form:
        press.view.show(adding=f"s{section.number}", line="")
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
    parts = max((meaning(each).parts for each in record.choices), default=1)
    if len({each.source for each in cards}) == record.count * parts:
        return replace(record, count=None, copies=record.count)
    return replace(record, count=None, size=record.size or record.count)


def add_choice(press: Press) -> Draft:
    try:
        typed = parse_unit_line(print_unit_line(UnitLine("Unit", choices=(press["choice"],))))
    except InputError as failure:
        raise RefusalError(sentence(failure.diagnostic.but(span=None))) from None
    choices = press.record.choices
    for each in typed.choices if typed else ():
        choices = with_choice(choices, each)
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
    choices = tuple(each for each in record.choices if not meaning(each).commands)
    line = print_unit_line(replace(record, callsign=None, choices=choices, comment=""))
    press.view.focus = "callsign"
    edit = editing.splice(press.army.outline, press.entry.number, 0, [line])
    return press.edited(edit, choose=True)


def remove_unit(press: Press) -> Draft:
    outline, entry = press.army.outline, press.entry
    press.view.show(line="")
    press.view.focus = "side"
    return press.edited(editing.rewrite(outline, entry.number, ""))


ACTIONS: dict[str, Callable[[Press], Draft]] = {
    "text": write_text,
    "file": write_file,
    "house-rules": write_house_rules,
    "starter-rules": start_house_rules,
    "rule-sets": switch_rule_sets,
    "setting": set_setting,
    "add-codex": add_codex,
    "remove-codex": remove_codex,
    "add-section": add_section,
    "rename-section": rename_section,
    "add": add_unit,
    "change": change_unit,
    "add-choice": add_choice,
    "remove-choice": remove_choice,
    "move": move_unit,
    "up": move_unit,
    "down": move_unit,
    "copy": copy_unit,
    "remove": remove_unit,
}
