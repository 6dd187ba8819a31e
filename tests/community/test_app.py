import threading

import pytest

from converter.api import data
from converter.web.app import create_app
from tests.community.editions import archive, files, written
from tests.community.test_exports import APP
from tests.web.tabs import Tab


@pytest.fixture
def tab(home):
    app = create_app(home)
    app.testing = True
    return Tab.admitted_to(app)


def submitted(tab, button):
    """Give the fields that a press of the button with these words sends."""
    pressed = f'button[.="{button}"]'
    *_, form = tab.page.xpath(f"//form[.//{pressed}]")
    fields = form.xpath(f".//input | .//{pressed}")
    return {each.get("name"): each.get("value") for each in fields if each.get("name")}


def press(tab, button):
    """Press a button, wait for any job, and send the form that waited for it, as the page does."""
    form = submitted(tab, button)
    tab.press(**form) if tab.address.startswith("/list/") else tab.start(**form)
    if tab.page.xpath("//*[@id='jobs']/li") and tab.wait_for_job().page.xpath("//form[@data-tab]"):
        press(tab, "Show the cards")


def test_a_pasted_export_gets_its_data_with_one_button(tab, server):
    server.body = archive(files())
    tab.paste(APP)
    assert "needs the data of its army for the 10th edition" in tab.words("missing")
    assert server.requests == []
    press(tab, "Get the community's data")
    assert len(tab.cards) == 3
    assert "Ash and Ember" in tab.text


def test_an_export_may_be_dropped_with_its_catalogues(tab):
    tab.drop(files() | {"list.txt": APP.encode()})
    assert len(tab.cards) == 3
    assert len(tab.open("/").part("lists").xpath(".//li")) == 1


def test_a_failed_download_is_said_in_plain_words_and_keeps_the_pasted_text(tab, server):
    server.status, server.body = 503, archive(files())
    press(tab.paste(APP), "Get the community's data")
    assert "the server answered with error 503; nothing was changed" in tab.words("jobs")
    server.status = 200
    press(tab, "Try again")
    assert (len(tab.cards), tab.words("jobs")) == (3, "")


def test_a_download_shows_its_progress_and_stop_leaves_no_data(tab, server, monkeypatch):
    halfway, go_on = threading.Event(), threading.Event()

    def download(url, progress):
        progress(1, 2)
        halfway.set()
        go_on.wait(30)
        return archive(files())

    monkeypatch.setattr(data, "download", download)
    tab.start(data="10")
    assert halfway.wait(30)
    assert "25% done" in tab.open("/").words("jobs")
    tab.start(**submitted(tab, "Stop"))
    go_on.set()
    assert (tab.wait_for_job().words("jobs"), data.installed()) == ("", [])


def test_a_form_can_name_no_file_as_a_source(tab, tmp_path):
    tab.start(data=str(written(tmp_path / "data", files())))
    assert data.installed() == []


@pytest.mark.parametrize("way", ["export", "picker", "typed"])
def test_a_list_keeps_its_cards_until_its_owner_asks_for_the_new_data(tab, server, way):
    server.body = archive(files())
    press(tab.open("/"), "Get the 10th edition")
    if way == "picker":
        tab.start(codex="data:Ash Wardens (10th)").add("Warden Squad")
    else:
        tab.paste(APP if way == "export" else "Codex: Ash Wardens\nWarden Squad")
    address, before = tab.address.partition("?")[0], tab.show(screen="cards").words("cards")
    assert "Use the new data" not in tab.words("builder")
    server.body = archive(files(rifle_strength=9))
    press(tab.open("/"), "Update the data")
    assert tab.open(address).words("cards") == before
    press(tab, "Use the new data")
    assert "Use the new data" not in tab.words("builder")
    assert tab.open(address).words("cards") != before
    assert tab.press("undo").words("cards") == before


def test_a_list_that_names_a_missing_army_gets_it_with_one_button(tab, server):
    dark = files("5th")["Realm - Ash Wardens.cat"].replace(b"Realm - Ash Wardens", b"Dark Eldar")
    server.body = archive(files("5th") | {"Realm - Ash Wardens.cat": dark})
    tab.paste("Army: Raid\nCodex: Dark Eldar\nWarden Squad")
    press(tab, "Get the community's data")
    assert len(tab.cards) == 1
