import re

import pytest

from converter.web.opponents import Opponent
from converter.web.screens import odds
from converter.web.store import ListDraft
from converter.web.view import View

LIST = """Army: Trial
Riflemen x4: firepower die = d4, quality = militia
Datasheets:
Riflemen
          WS BS S T W I A Ld Sv
Rifleman   3  3 3 3 1 3 1  7 5+
Composition: 4 Riflemen
Wargear: lasgun
"""
# Either of two d4s beats a d4: it fails only if both are at most the roll r, in (r/4)^2.
SUPPRESS = 1 - sum((roll / 4) ** 2 for roll in range(1, 5)) / 4


@pytest.fixture
def duel(reader):
    army = reader.army(ListDraft(text=LIST))
    return lambda **view: odds.duel_of(
        army, Opponent({"Codexes": {}}, "same", army, False), View(view)
    )


def test_the_line_stands_at_the_true_chance_over_the_true_range(duel):
    suppress = duel().charts[0]
    start, height, end = map(float, re.findall(r"[\d.]+", suppress.paths[0])[:3])
    (bottom, _), (top, highest) = suppress.up[0], suppress.up[-1]
    (left, _), (right, furthest) = suppress.across[0], suppress.across[-1]
    chance = (bottom - height) / (bottom - top) * int(highest[:-1]) / 100
    assert chance == pytest.approx(SUPPRESS, abs=0.001)
    assert start == left
    assert (end - left) / (right - left) * int(furthest[:-1]) == pytest.approx(4, abs=0.01)


def test_cover_shortens_the_reach(duel):
    reaches = [duel(cover=cover).series[0][1][-1].far for cover in ("", "soft", "hard")]
    assert reaches == [20, 16, 12]


def test_a_vehicle_of_a_codex_can_be_the_target(tab):
    tab.paste("Codex: Orks\nLootas x5").show(screen="odds", opponent="space-marines")
    rhino = tab.page.xpath("//*[@id='target']//option[contains(., 'Rhino')]/@value")[0]
    assert "Chance to knock out" in tab.show(target=rhino).words("answer")


def test_the_firer_holds_on_to_its_unit_and_says_when_that_has_gone(tab):
    tab.start(example="marine-strike-force").show(screen="odds")
    tab.show(firer=tab.page.xpath("//*[@id='firer']//option[contains(., 'Comet')]/@value")[0])
    tab.on_unit("Captain", "remove")
    assert "Comet" in tab.page.xpath("//*[@id='firer']//*[@selected]")[0].text_content()
    assert "firer that you chose is no longer there" in tab.on_unit("Comet", "remove").words(
        "cautions"
    )
