import pytest

from converter.web.actions.edits import EDITS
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


def test_a_deleted_list_is_gone(tab):
    path = tab.start(codex="Orks").address.partition("?")[0]
    tab.start(delete=path.rpartition("/")[2])
    assert tab.client.get(path).status_code == 404


@pytest.mark.parametrize("text", ["", "Codex: Nobody\nBoyz", "\0\n:::\n" + "x" * 30_000])
def test_every_screen_opens_whatever_the_text(tab, text):
    tab.start(codex="Orks").press("text", text=text)
    for view in [{"screen": each} for each in SCREENS] + [{"side": each} for each in SIDES]:
        assert tab.show(**view).words("totals") == "No units yet"


@pytest.mark.parametrize("value", ["", "-1", "9" * 40, "c99", "٣"])
def test_nonsense_in_a_form_or_an_address_breaks_nothing(tab, value):
    names = ("line", "pick", "section", "card", "key", "value", "choice", "field", "page", "rival")
    fields = dict.fromkeys((*names, "firer", "target", "adding", "file"), value)
    tab.paste("Codex: Orks\nBoyz x10")
    for screen in ("cards", "odds"):
        tab.show(screen=screen, **fields)
    for action in EDITS.keys() - {"text"}:
        tab.press(action, was="Boyz x10", **fields)
        assert tab.status == 200
