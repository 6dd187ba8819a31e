"""One press of a button: the form that it sent, and the list and the view that it came from."""

from dataclasses import dataclass

from werkzeug.datastructures import MultiDict

from converter.web.armies import Army
from converter.web.problems import RefusalError
from converter.web.store import Draft, Store
from converter.web.text import editing
from converter.web.text.editing import Edit
from converter.web.text.outline import Section, UnitEntry
from converter.web.view import View, whole_number
from converter.writers.unit_lines import UnitLine

GONE = "That is no longer in the list."
_IN_PLACE = ("change", "add-choice", "remove-choice")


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
            self.view.reveal = f"line-{edit.line}"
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
            raise RefusalError(GONE)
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
