import re

import pytest

from converter.web.buttons import EDITS
from converter.web.view import SCREENS, SIDES
from tests.web.files import codex_files
from tests.web.tabs import Tab


def test_the_saved_file_is_the_text_on_the_page(tab):
    tab.start(example="ork-warband").add("Lootas").show(side="text")
    assert tab.page.get_element_by_id("text").text_content().lstrip("\n") == tab.saved
    assert tab.text.endswith("  Lootas\n")


def test_a_saved_files_name_stays_in_its_folder(tab):
    tab.paste('Army: "../../CON"\nCodex: Orks\nBoyz x10')
    response = tab.client.get(tab.page.get_element_by_id("save").get("href"))
    assert response.headers["Content-Disposition"] == "attachment; filename=_CON.army"


def test_undo_and_redo_cover_the_rules_too(tab):
    tab.paste("Codex: Orks\nBoyz x10").press("house-rules", text="[troops]\nmove = 8")
    moves = [tab.value(0, "move"), *(tab.press(each).value(0, "move") for each in ("undo", "redo"))]
    assert moves == ['8"', '6"', '8"']


def test_a_restarted_app_has_the_list_its_files_and_its_rules(tmp_path):
    tab = Tab.of(tmp_path).drop(codex_files()).add("Cohort C")
    tab.press("house-rules", text="[troops]\nmove = 8")
    again = Tab.of(tmp_path).open("/")
    again.open(again.page.xpath("//*[@class='saved']/a/@href")[0])
    assert again.cards == ["A1 Cohort C"]
    assert (again.value(0, "move"), again.value(0, "impact", "Ash rifle")) == ('8"', "d8")


def test_a_tab_keeps_its_own_version_and_is_told_of_a_newer(tab):
    tab.paste("Codex: Orks\nBoyz x10")
    tab.another().open(tab.address).add("Lootas")
    assert tab.show(screen="cards").cards == ["A1 Boyz"]
    assert "Another tab has changed this list" in tab.words("stale")


def test_a_deleted_list_is_gone_until_that_is_undone(tab):
    path = tab.start(codex="Orks").address.partition("?")[0]
    list_id = path.rpartition("/")[2]
    assert "Orks army is deleted" in tab.start(delete=list_id).words(f"list-{list_id}")
    assert (tab.client.get(path).status_code, tab.tiles) == (404, [])
    assert tab.start(restore=list_id).tiles == ["Orks army"]


def test_lists_can_be_told_apart_renamed_and_duplicated(tab):
    tab.start(codex="Orks").start(codex="Orks").paste("Codex: Tau\nKroot")
    list_id = tab.address.partition("?")[0].rpartition("/")[2]
    assert tab.tiles == ["Tau Empire army", "Orks army 2", "Orks army"]
    tab.start(rename=list_id, name="Kindred").start(duplicate=list_id)
    assert tab.tiles[:2] == ["Kindred copy", "Kindred"]
    assert "Kroot" in tab.words(f"list-{list_id}")
    assert tab.open(f"/list/{list_id}").press("undo").text.startswith("Army: Tau Empire army\n")


def test_a_tab_that_has_not_heard_of_its_own_last_change_makes_no_copy(tab):
    address = tab.paste("Army: A\nCodex: Orks\nBoyz x10\n")._address({})
    for turn in (1, 2, 2):
        headers = {"Tab": "one", "Turn": str(turn)}
        tab.client.post(address, data={"action": "copy", "unit": "3"}, headers=headers)
    assert tab.tiles == ["A"]
    assert len(tab.open(address.partition("?")[0]).cards) == 3


def test_every_address_is_under_the_apps_own_root(tab):
    path = tab.paste("Codex: Orks\nBoyz x10").address
    for each in ("/", path):
        page = tab.client.get(each, environ_overrides={"SCRIPT_NAME": "/club"}).text
        addresses = re.findall(r'(?:href|src|data-address)="(/[^"]*)', page)
        assert addresses
        assert all(address.startswith("/club/") for address in addresses)


@pytest.mark.parametrize("text", ["", "Codex: Nobody\nBoyz", "\0\n:::\n" + "x" * 30_000])
def test_every_screen_opens_whatever_the_text(tab, text):
    tab.start(codex="Orks").press("text", text=text)
    for view in [{"screen": each} for each in SCREENS] + [{"side": each} for each in SIDES]:
        assert tab.show(**view).words("totals") == "No units yet"


@pytest.mark.parametrize("value", ["", "-1", "9" * 40, "c99", "٣"])
def test_nonsense_in_a_form_or_an_address_breaks_nothing(tab, value):
    names = ("unit", "pick", "section", "card", "key", "value", "choice", "page", "opponent")
    fields = dict.fromkeys((*names, "firer", "target", "adding", "file"), value)
    tab.paste("Codex: Orks\nBoyz x10")
    for screen in ("cards", "odds"):
        tab.show(screen=screen, **fields)
    for action in EDITS.keys() - {"text"}:
        tab.press(action, **fields)
        tab.press(action, **fields | {"unit": "3"})
        assert tab.status == 200
