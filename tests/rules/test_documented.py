from pathlib import Path

import pytest

from converter.rules.ruleset import RuleSet
from converter.rules.special import SpecialRule

PAGE = (Path(__file__).parents[2] / "docs" / "rules-files.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("table", ["troops", "weapons", "melee", "vehicles", "editions"])
def test_every_setting_is_documented(table):
    section = PAGE.split(f"## `[{table}]`")[1].split("\n## ")[0]
    keys = type(getattr(RuleSet(), table)).model_fields
    assert [key for key in keys if f"`{key}`" not in section] == []


def test_every_key_of_a_special_rule_is_documented():
    keys = set(SpecialRule.model_fields) - {"name", "origin"}
    assert [key for key in keys if f"`{key}`" not in PAGE] == []
