from converter.stargrunt import Formation
from converter.writers.chapters.army import in_order, order_of_battle
from converter.writers.content.tables import text_of
from tests.writers.units import army


def tree(force):
    rows = order_of_battle(force).tables[0].rows
    return [(row.branches, text_of(row.cells[0]).split()[0]) for row in rows]


def test_units_hang_below_their_commander_and_the_rest_stand_apart():
    assert tree(army()) == [
        ((), "First"),
        (("last",), "A0"),
        (("none", "fork"), "A1"),
        (("none", "last"), "A2"),
        ((), "Outside"),
        (("last",), "H1"),
        ((), "Total"),
    ]


def test_a_line_runs_past_one_platoon_to_the_next():
    first = Formation(level="platoon", name="First", units=("A0", "A1"))
    second = Formation(level="platoon", name="Second", units=("A2", "H1"))
    company = Formation(level="company", name="Company", formations=(first, second))
    assert tree(army(formations=(company,)))[1:5] == [
        (("fork",), "First"),
        (("past", "fork"), "A0"),
        (("past", "last"), "A1"),
        (("last",), "Second"),
    ]


def test_totals_of_figures_and_value():
    rows = order_of_battle(army()).tables[0].rows
    platoon = [each for each in army().units if each.id != "H1"]
    assert [text_of(cell) for cell in rows[0].cells[-2:]] == [
        "20",
        str(sum(each.value for each in platoon)),
    ]
    assert [text_of(cell) for cell in rows[-1].cells[-2:]] == ["30", str(army().value)]


def test_cards_follow_the_chain_of_command():
    force = army(units=army().units[::-1])
    assert [force.units[index].id for index in in_order(force)] == ["A0", "A1", "A2", "H1"]
