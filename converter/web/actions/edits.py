"""Every action that changes a draft, by the name that its form gives."""

from collections.abc import Callable

from converter.web.actions import army, units
from converter.web.actions.override import override
from converter.web.actions.press import Press
from converter.web.store import Draft

EDITS: dict[str, Callable[[Press], Draft]] = {
    "text": army.write_text,
    "file": army.write_file,
    "house-rules": army.write_house_rules,
    "starter-rules": army.start_house_rules,
    "rule-sets": army.switch_rule_sets,
    "setting": army.set_setting,
    "add-codex": army.add_codex,
    "remove-codex": army.remove_codex,
    "add-section": army.add_section,
    "rename-section": army.rename_section,
    "add": units.add_unit,
    "change": units.change_unit,
    "add-choice": units.add_choice,
    "remove-choice": units.remove_choice,
    "move": units.move_unit,
    "up": units.move_unit,
    "down": units.move_unit,
    "copy": units.copy_unit,
    "remove": units.remove_unit,
    "override": override,
}
