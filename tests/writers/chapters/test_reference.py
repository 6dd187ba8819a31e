from itertools import combinations

import pytest

from converter import load_rules
from converter.rules.loading import named_rule_sets
from converter.writers.choices import Paper
from converter.writers.reference import reference_sheet
from converter.writers.typesetting.fitting import panels_of
from converter.writers.typesetting.geometry import SHEETS


@pytest.mark.parametrize("paper", Paper)
def test_two_full_pages_for_no_rule_set_each_alone_all_but_one_and_all(paper):
    names = list(named_rule_sets())
    sheet = SHEETS[paper]
    for count in (0, 1, len(names) - 1, len(names)):
        for chosen in combinations(names, count):
            panels = panels_of(reference_sheet(load_rules(*chosen)), sheet, sheet.text_height)
            assert [panel.height > sheet.text_height / 2 for panel in panels] == [True, True], (
                chosen
            )
