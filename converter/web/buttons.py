"""Each button that changes a list gives its next draft, and may change the view."""

from collections.abc import Callable
from dataclasses import dataclass

from werkzeug.datastructures import MultiDict

from converter import Diagnostic
from converter.api.choices import each_choice
from converter.api.editing import Edit, next_place
from converter.api.files import File
from converter.api.lists import ListMember, ListSection
from converter.api.overriding import Subject, set_for_army, set_for_unit
from converter.common import limits
from converter.mapping.overrides import PARSERS, spoken
from converter.rules.loading import named_rule_sets
from converter.web import community, files
from converter.web.armies import Army, ShownCard
from converter.web.problems import RefusalError, sentence
from converter.web.screens.builder import NEW_RIDE, Pick, picks
from converter.web.screens.working import fault_in, subject_on, value_on
from converter.web.store import ListDraft, Store
from converter.web.view import View, whole_number
from converter.writers.starters import fixed_starter

_GONE = "That is no longer in the list."
_SETTINGS = ("Army", "Motivation", "Fatigue", "Leaders", "Accent", "Vary")


@dataclass(frozen=True)
class Press:
    """A press is of one button, or is one field filled in."""

    army: Army
    form: MultiDict[str, str]
    view: View
    store: Store

    def __getitem__(self, name: str) -> str:
        """Give a field as one line."""
        return " ".join(self.form.get(name, "").split())

    def edit(self) -> Edit[ListDraft]:
        return Edit(self.army.listing)

    @property
    def member(self) -> ListMember:
        if member := self.army.listing.member(self["unit"]):
            return member
        raise RefusalError(_GONE)

    @property
    def card(self) -> ShownCard:
        if (card := self.army.card(self["card"])) and self["key"] in PARSERS:
            return card
        raise RefusalError("That value is no longer on a card.")

    def section(self, name: str = "section") -> ListSection:
        if section := self.army.listing.section(self[name]):
            return section
        raise RefusalError(_GONE)

    def pick(self, place: int | None) -> Pick:
        if pick := next((each for each in picks(self.army.codexes) if each.place == place), None):
            return pick
        raise RefusalError("That unit is no longer in the codex.")


# The whole army


def write_text(press: Press) -> ListDraft:
    draft = press.army.draft.retyped(press.form.get("text", ""))
    return community.with_armies_it_names(press.army.reader.army(draft), press.store)


def write_file(press: Press) -> ListDraft:
    name, text = press.form.get("file", ""), press.form.get("text", "").replace("\r\n", "\n")
    if name not in dict(press.army.draft.files):
        raise RefusalError(_GONE)
    file = press.store.keep(File(name, text.encode("utf-8", "replace")))
    return files.pinned(press.army.draft, file, name)[0]


def write_house_rules(press: Press) -> ListDraft:
    return press.army.listing.with_house_rules(press.form.get("text", ""))


def start_house_rules(press: Press) -> ListDraft:
    # Its first line is about the command line.
    return press.army.listing.with_house_rules(fixed_starter("rules").partition("\n")[2].strip())


def switch_rule_sets(press: Press) -> ListDraft:
    chosen = [name for name in named_rule_sets() if name in press.form.getlist("rules")]
    return press.army.listing.with_rule_sets(chosen)


def set_setting(press: Press) -> ListDraft:
    key = press["key"] if press["key"] in _SETTINGS else "Army"
    if key == "Army" and not press["value"]:
        raise RefusalError("An army needs a name.")
    return press.army.listing.with_setting(key, press["value"])


def add_codex(press: Press) -> ListDraft:
    draft, value = press.army.draft, press["codex"]
    return files.with_codex(draft, value, press.store, press.army.reader) if value else draft


def remove_codex(press: Press) -> ListDraft:
    listing = press.army.listing
    return listing.without_codex(press.form.get("codex", ""), listing.files.contents)


def add_section(press: Press) -> ListDraft:
    edit = press.edit()
    press.view.focus = (
        f"name-{edit.add_section('company' if press['level'] == 'company' else 'platoon')}"
    )
    press.view.show(adding="")
    return edit.finished()


def rename_section(press: Press) -> ListDraft:
    edit, section = press.edit(), press.section()
    if not section.level:
        raise RefusalError(_GONE)
    if press["action"] == "rename-section" and not press["name"]:
        raise RefusalError(f"A {section.level} needs a name.")
    edit.rename_section(section, press["name"])
    return edit.finished()


# One unit


def add_unit(press: Press) -> ListDraft:
    unit, listing, view = (
        press.pick(whole_number(press["pick"], -1)).unit,
        press.army.listing,
        press.view,
    )
    edit, section = press.edit(), listing.section(press["section"])
    view.reveal = f"cards-of-{edit.add(listing.line_for(unit), section)}"
    if section:
        view.show(adding=section.id, unit="", screen=view["screen"] if listing.members else "cards")
    else:
        view.notice = f"{unit.name} is now in your list."
    return edit.finished()


def _on_unit(change: Callable[[Press, Edit[ListDraft], str], None]) -> Callable[[Press], ListDraft]:
    """Make a button of a change to the unit that its form names."""

    def button(press: Press) -> ListDraft:
        edit, identity = press.edit(), press.member.id
        if press.view["unit"] == identity:
            press.view.reveal = f"cards-of-{identity}"
        change(press, edit, identity)
        return edit.finished()

    return button


@_on_unit
def set_callsign(press: Press, edit: Edit[ListDraft], identity: str) -> None:
    edit.set_callsign(identity, press["value"])


@_on_unit
def set_size(press: Press, edit: Edit[ListDraft], identity: str) -> None:
    figures = whole_number(press["value"]) or None
    if press["value"] and not (figures and figures <= limits.FIGURES.most):
        raise RefusalError(f"Give a whole number from 1 to {limits.FIGURES.most}.")
    edit.set_size(identity, figures)


@_on_unit
def set_tie(press: Press, edit: Edit[ListDraft], identity: str) -> None:
    other = press["value"]
    if other.startswith(NEW_RIDE):
        vehicle = press.pick(whole_number(other.removeprefix(NEW_RIDE), -1)).unit
        other = edit.add(press.army.listing.line_for(vehicle), after=identity)
    elif other and not (other != identity and other in press.army.listing.ties):
        raise RefusalError(_GONE)
    edit.set_tie(identity, press["action"], other or None)


@_on_unit
def add_choice(press: Press, edit: Edit[ListDraft], identity: str) -> None:
    for choice in each_choice(press["choice"]):
        edit.add_choice(identity, choice)


@_on_unit
def remove_choice(press: Press, edit: Edit[ListDraft], identity: str) -> None:
    edit.remove_choice(identity, press.form.get("choice", ""))


@_on_unit
def split_unit(press: Press, edit: Edit[ListDraft], identity: str) -> None:
    (edit.rejoin if press.member.part else edit.split)(identity)


@_on_unit
def move_unit(press: Press, edit: Edit[ListDraft], identity: str) -> None:
    if press["action"] == "move":
        edit.move(identity, press.section("value"))
        press.view.focus = "move"
    elif place := next_place(
        press.army.listing, press.member, -1 if press["action"] == "up" else 1
    ):
        edit.move(identity, *place)
        press.view.focus = f"move-{press['action']}"


@_on_unit
def copy_unit(press: Press, edit: Edit[ListDraft], identity: str) -> None:
    copy = edit.copy(identity)
    press.view.show(unit=copy)
    press.view.focus, press.view.reveal = "callsign", f"cards-of-{copy}"


@_on_unit
def remove_unit(press: Press, edit: Edit[ListDraft], identity: str) -> None:
    edit.remove(identity)
    press.view.show(unit="")
    press.view.focus = "side"


# Overrides


def override(press: Press) -> ListDraft:
    army, card, key, value = press.army, press.card, press["key"], press["value"]
    if fault := fault_in(key, value):
        raise RefusalError(f"{spoken(key).capitalize()} cannot be “{value}”: {fault}.")
    subject = Subject(key, press.form.get("target", ""))
    if press["scope"] == "army":
        draft = _for_every_unit(army, subject, value)
    else:
        edit, listing = press.edit(), army.listing
        identity = (
            card.member.id
            if card.member
            else edit.add(listing.line_for(press.pick(card.pick).unit))
        )
        set_for_unit(edit, identity, subject_on(card, subject), value)
        draft = edit.finished()
    _refuse_if_idle(army, army.reader.army(draft))
    if card.member is None:
        press.view.notice = (
            "That now holds for the units in your list."
            if press["scope"] == "army"
            else f"{card.unit.name} is now in your list, with that value."
        )
    press.view.show(card="", key="", weapon="", figure="", die="")
    return draft


def _for_every_unit(army: Army, subject: Subject, value: str) -> ListDraft:
    """Set a value for the army, in place of each unit's own and whatever its datasheet sets."""
    edit = Edit(army.listing)
    for card in army.cards:
        if card.member and card.member.unit and card.member.unit.overrides:
            set_for_unit(edit, card.member.id, subject_on(card, subject), "")
    army = army.reader.army(set_for_army(army.reader.army(edit.finished()).listing, subject, value))
    edit = Edit(army.listing)
    for card in army.cards:
        now = value_on(card.unit, subject)
        if card.member and now and now.is_overridden and not now.is_set_to(value):
            set_for_unit(edit, card.member.id, subject_on(card, subject), value)
    return edit.finished()


def remove_override(press: Press) -> ListDraft:
    subject, member = Subject(press["key"], press.form.get("target", "")), press.card.member
    press.view.show(card="", key="", weapon="", figure="", die="")
    if press["scope"] == "army" or member is None:
        return set_for_army(press.army.listing, subject, "")
    edit = press.edit()
    set_for_unit(edit, member.id, subject, "")
    return edit.finished()


def _refuse_if_idle(before: Army, after: Army) -> None:
    def is_idle(problem: Diagnostic) -> bool:
        return problem.code in ("unused-override", "illegal-override")

    known = {each.message for each in before.problems}
    for problem in filter(is_idle, after.problems if after.force.units else ()):
        if problem.message not in known:
            raise RefusalError(sentence(problem.but(span=None)))


EDITS: dict[str, Callable[[Press], ListDraft]] = {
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
    "remove-section": rename_section,
    "add": add_unit,
    "callsign": set_callsign,
    "size": set_size,
    "joins": set_tie,
    "rides": set_tie,
    "add-choice": add_choice,
    "remove-choice": remove_choice,
    "split": split_unit,
    "move": move_unit,
    "up": move_unit,
    "down": move_unit,
    "copy": copy_unit,
    "remove": remove_unit,
    "override": override,
    "remove-override": remove_override,
}
"""These are all the buttons, by the `action` that their forms send."""
