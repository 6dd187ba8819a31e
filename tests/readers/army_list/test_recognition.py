import pytest

from converter.readers import army_list
from converter.syntax.text import split_lines
from tests.readers.datasheet.pages import TANK, TEN

WEAPONS = 'Weapon Range S AP Type\nGun 24" 4 5 Rapid Fire\n'


def looks_like_army_list(text):
    return army_list.looks_like_army_list(split_lines(text))


@pytest.mark.parametrize(
    "text",
    [
        "Tactical Squad x10: flamer",
        "Rhino",
        "Army: Mine\nCodex: Orks\n",
        "Codex: Orks\nBoyz\nTrukk",
        f"Codex: Orks\nBoyz: gun\n\n{WEAPONS}",
        f"Tank\nDatasheets:\n{TANK}",
        f"Army: Mine\n{TANK}\nPlatoon: First\n  2x Tank",
        f"Codex: Orks\nBoyz x10\n\n{TANK}",
    ],
)
def test_lists(text):
    assert looks_like_army_list(text)


@pytest.mark.parametrize(
    "text",
    [
        TEN,
        f"Codex: Mine\nSome words first\n\n{TANK}",
        f"Army: Mine\nPlatoon: First\n{TEN}2x Space Marine: flamer",
        f"Codex: Mine\nSmall arms\n{WEAPONS}",
        "Liberators\nMove Wounds Bravery Save\n5in 2 7 4+",
        "Ram Tank - 150 points\nBS: 3\nFront: 14\nSide: 13\nRear: 10",
        "Codex: Mine\nGhosts\nWargear: lasgun",
        "It was a dark and stormy night, and the rain fell on all the hive's towers at once.",
        "Codex: Mine\nNot converted: Ghosts: no stat line",
    ],
)
def test_other_text(text):
    assert not looks_like_army_list(text)


def test_no_pasted_layout_is_a_list(cases):
    paths = [*(cases / "layouts").iterdir(), cases / "sample.40k"]
    assert [p.name for p in paths if looks_like_army_list(p.read_text(encoding="utf-8"))] == []
