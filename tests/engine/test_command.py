from fractions import Fraction

import pytest

from converter.engine.command import (
    Contact,
    communication,
    next_leader,
    rally,
    rally_checks,
    transfer,
)
from converter.engine.exact import exact
from converter.engine.morale import Confidence, Nerve
from converter.stargrunt import Fatigue
from tests.engine.builders import D6, D8, DEFAULT, played, variant

RULES = DEFAULT.command
LINK = Contact(Nerve(D8, 1), Nerve(D8, 2))


def test_regular_1_calling_green_2_needs_3():
    link = LINK._replace(receiver=Nerve(D6, 2))
    assert str(communication(link, RULES)) == "3+ on d8"
    assert str(communication(link._replace(levels_skipped=1), RULES)) == "3+ on d6"
    assert str(communication(link._replace(levels_skipped=1, fought=True), RULES)) == "3+ on d4"


@pytest.mark.parametrize(
    ("distance", "in_sight", "usual", "by_sight"),
    [(6, True, 8, 8), (6, False, 8, 6), (7, True, 6, 6), (7, False, 6, 5)],
)
def test_transfers_in_eighths(distance, in_sight, usual, by_sight):
    link = LINK._replace(distance=distance, in_sight=in_sight)
    for rules, eighths in ((RULES, usual), (variant("line-of-command").command, by_sight)):
        assert exact(transfer, link, rules).chance(True) == Fraction(eighths, 8)


def test_regular_2_rallied_by_leadership_1_needs_4():
    assert [str(each) for each in rally_checks(LINK, RULES)] == ["3+ on d8", "4+ on d8"]
    odds = exact(rally, LINK, Confidence.BROKEN, Fatigue.FRESH, RULES)
    assert odds.chance(Confidence.SHAKEN) == Fraction(6, 8) * Fraction(5, 8)


def test_a_distant_rally_is_a_step_down():
    rules = variant("distant-rally").command
    assert [str(each) for each in rally_checks(LINK, rules)] == ["3+ on d6", "4+ on d8"]
    assert rally_checks(LINK._replace(distance=6), rules)[0] is None


def test_tired_troops_rally_no_higher_than_steady():
    assert played(rally, (), LINK, Confidence.STEADY, Fatigue.TIRED, RULES) is Confidence.STEADY


def test_the_next_leader():
    assert [played(next_leader, (roll,), 2, RULES) for roll in range(1, 7)] == [3, 3, 2, 2, 2, 1]
    assert (played(next_leader, (1,), 3, RULES), played(next_leader, (6,), 1, RULES)) == (3, 1)
