import re
import tomllib
from pathlib import Path

import pytest

from converter.rules.loading import RulesFile, build_rules
from converter.rules.ruleset import RuleSet
from converter.rules.special import SpecialRule

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "rules-files.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("table", ["troops", "weapons", "melee", "vehicles", "editions"])
def test_every_setting_is_documented(table):
    section = PAGE.split(f"## `[{table}]`")[1].split("\n## ")[0]
    keys = type(getattr(RuleSet(), table)).model_fields
    assert [key for key in keys if f"`{key}`" not in section] == []


def test_every_key_of_a_special_rule_is_documented():
    keys = set(SpecialRule.model_fields) - {"name", "origin"}
    assert [key for key in keys if f"`{key}`" not in PAGE] == []


def documented_game_defaults():
    """The page's tables, as a rules file."""
    for line in (DOCS / "game-settings.md").read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            yield line.strip("# `")
        elif line.startswith("| `"):
            keys, defaults = (re.findall("`(.*?)`", cell) for cell in line.split("|")[1:3])
            yield from map(" = ".join, zip(keys, defaults, strict=True))


def keys_in(table):
    return {key: keys_in(value) if isinstance(value, dict) else {} for key, value in table.items()}


def test_every_game_setting_is_documented_with_its_default():
    text = "\n".join(documented_game_defaults())
    game = RuleSet().game
    assert keys_in(tomllib.loads(text)["game"]) == keys_in(game.model_dump())
    assert build_rules([RulesFile("page", text)]).game.model_dump() == game.model_dump()
