LIST = "Army: Raid\nCodex: Orks\nWarbos\nBoyz x10: big shota\nLootas x5\n"


def test_a_problem_is_beside_its_unit_its_card_and_its_line(tab):
    tab.paste(LIST)
    assert "Did you mean Warboss?" in tab.words("unit-3")
    assert "Did you mean Big shoota?" in tab.words("unit-4")
    assert "Did you mean Big shoota?" in tab.words("card-4-0")
    assert "Did you mean" not in tab.words("unit-5") + tab.words("card-5-0")
    marks = tab.show(side="text").page.xpath("//*[starts-with(@id, 'mark-')]/@id")
    assert marks == ["mark-3", "mark-4"]


def test_the_search_finds_names_before_wargear(tab):
    found = tab.start(codex="Orks").show(search="burna").page.xpath("//*[@name='pick']/@aria-label")
    assert found[0] == "Add Burna Boyz"
    assert "Add Big Mek" in found
    assert "Add Trukk" not in found


def test_the_open_unit_stays_open_when_lines_are_added_above_it(tab):
    tab.paste(LIST).show(unit=5).press("setting", key="Fatigue", value="tired")
    assert tab.page.xpath("//*[@class='unit chosen']//b/text()") == ["Lootas"]
