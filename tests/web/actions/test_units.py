import pytest

HEAD = "# My list\nArmy: Raid\nCodex: Orks\n\n"
LIST = f"""{HEAD}Platoon: Left   # west
  # The boss goes first.
  Warboss "Grim":commander   # painted
  Boyz x10

Platoon: Right
\tLootas   x5
"""


@pytest.fixture
def raid(tab):
    return tab.paste(LIST)


def test_a_unit_joins_the_end_of_its_platoon(raid):
    raid.add("Gretchin", section=5).add("Trukk", section=11)
    assert raid.text == LIST.replace("x10\n", "x10\n  Gretchin\n") + "\tTrukk\n"


def test_the_first_unit_of_a_new_list(tab):
    assert tab.start(codex="Orks").add("Lootas").text == "Army: New army\nCodex: Orks\n\nLootas\n"


@pytest.mark.parametrize(
    ("field", "value", "line"),
    [
        ("size", "20", "Boyz x20"),
        ("size", "", "Boyz"),
        ("copies", "3", "3x Boyz x10"),
        ("callsign", 'Da "Best" # ones', r'Boyz x10 "Da \"Best\" # ones"'),
    ],
)
def test_a_field_changes_its_own_line_only(raid, field, value, line):
    raid.on_unit("Boyz", "change", field=field, value=value)
    assert raid.text == LIST.replace("Boyz x10", line)


def test_a_changed_line_keeps_its_comment(raid):
    raid.on_unit("Warboss", "add-choice", choice="power klaw")
    assert '  Warboss "Grim": commander, power klaw   # painted\n' in raid.text


@pytest.mark.parametrize(
    ("line", "field", "after"),
    [("12 Boyz", "copies", "3x Boyz x12"), ("2 Trukks", "size", "2x Trukks x3")],
)
def test_a_bare_number_keeps_its_meaning(tab, line, field, after):
    tab.paste(f"{HEAD}{line}\n").on_unit(line, "change", field=field, value="3")
    assert tab.text == f"{HEAD}{after}\n"


def test_a_size_past_the_limit_is_refused(raid):
    raid.on_unit("Boyz", "change", field="size", value="9999")
    assert (raid.notice, raid.text) == ("Give a whole number from 1 to 500.", LIST)


def test_totals_follow_size_and_wargear(tab):
    tab.paste(f"{HEAD}Boyz x20\n").on_unit("Boyz", "add-choice", choice="big shoota")
    tab.on_unit("Boyz", "add-choice", choice="Big shoota")
    assert "Boyz x20: 2 big shoota\n" in tab.text
    assert tab.words("totals") == f"1 card · 20 figures · {20 * 6 + 2 * 5} pts"
    assert tab.on_unit("Boyz", "remove-choice", choice="2 big shoota").text == f"{HEAD}Boyz x20\n"


def test_a_unit_moves_with_the_comment_above_it(raid):
    boss = '  # The boss goes first.\n  Warboss "Grim":commander   # painted\n'
    moved = LIST.replace(f"{boss}  Boyz x10\n", f"  Boyz x10\n{boss}")
    assert raid.on_unit("Warboss", "down").text == moved
    assert raid.on_unit("Warboss", "up").text == LIST
    assert raid.on_unit("Warboss", "up").text == LIST


def test_a_unit_moves_between_platoons(raid):
    moved = LIST.replace("  Boyz x10\n", "").replace("\tLootas", "\tBoyz x10\n\tLootas")
    assert raid.on_unit("Boyz", "down").text == moved
    assert raid.on_unit("Boyz", "move", section=5).text == LIST


def test_a_copy_has_no_callsign_and_no_command(raid):
    assert raid.on_unit("Warboss", "copy").text == LIST.replace("  Boyz", "  Warboss\n  Boyz")


def test_removing_a_unit_leaves_its_comments(raid):
    assert raid.on_unit("Warboss", "remove").text == LIST.replace('Warboss "Grim":commander   ', "")


def test_a_press_from_an_overtaken_page_finds_its_own_line(tab):
    tab.paste(f"{HEAD}Boyz x10\nBoyz x20\nBoyz x30\n")
    for line, was in ((5, "Boyz x10"), (5, "Boyz x10"), (7, "Boyz x30")):
        tab.press("remove", line=line, was=was, unit="Boyz")
    assert tab.text == f"{HEAD}Boyz x20\n"
