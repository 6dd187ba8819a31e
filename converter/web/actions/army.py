"""What the controls for the whole army do. Each gives the new draft."""

from converter.rules.loading import named_rule_sets
from converter.syntax.keys import Key
from converter.syntax.text import quote_text
from converter.web.actions.importing import plain_text
from converter.web.actions.press import GONE, Press
from converter.web.problems import RefusalError
from converter.web.store import Draft
from converter.web.text import codexes, editing
from converter.web.text.editing import Edit
from converter.web.text.rules import with_house_rules, with_rule_sets
from converter.web.view import whole_number
from converter.writers.starters import fixed_starter

_SETTINGS = (Key.ARMY, Key.MOTIVATION, Key.FATIGUE, Key.LEADERS, Key.ACCENT, Key.VARY)


def write_text(press: Press) -> Draft:
    return press.edited(Edit(plain_text(press.form.get("text", ""))))


def write_file(press: Press) -> Draft:
    files = dict(press.army.draft.files)
    if press.form.get("file") not in files:
        raise RefusalError(GONE)
    data = plain_text(press.form.get("text", "")).encode("utf-8", "replace")
    files |= press.store.keep({press.form["file"]: data})
    return press.army.draft.but(files=tuple(files.items()))


def write_house_rules(press: Press) -> Draft:
    toml = plain_text(press.form.get("text", ""))
    return press.edited(Edit(with_house_rules(press.army.draft.text, toml)))


def start_house_rules(press: Press) -> Draft:
    # Its first line is about the command line.
    toml = fixed_starter("rules").partition("\n")[2].strip()
    return press.edited(Edit(with_house_rules(press.army.draft.text, toml)))


def switch_rule_sets(press: Press) -> Draft:
    chosen = tuple(name for name in named_rule_sets() if name in press.form.getlist("rules"))
    return press.edited(Edit(with_rule_sets(press.army.draft.text, chosen)))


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
        raise RefusalError(GONE)
    name = press["name"] and quote_text(press["name"])
    return press.edited(editing.rewrite_field(press.army.outline, section.heading, name))
