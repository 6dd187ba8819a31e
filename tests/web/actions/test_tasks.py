import json
import threading

import flask
import pytest

import converter
from converter.web import routes

LIST = "Army: Raid\nCodex: Orks\nBoyz x10\n"


def download(tab, **choices):
    tab.show(screen="print", **choices).press("download").wait_for_job()
    return tab.client.get(tab.page.get_element_by_id("download").get("href"))


def test_the_download_is_what_the_api_gives_for_the_same_choices(tab):
    tab.paste(LIST).press("rule-sets", rules="harsh-morale")
    got = download(tab, format="html", paper="letter", size="sleeve", parts="only,cards,reference")
    rules = converter.load_rules("harsh-morale")
    conversion = converter.convert(converter.read_bytes(LIST.encode()), rules)
    layout = converter.Layout(paper="letter", size="sleeve", parts={"cards", "reference"})
    assert got.data == converter.render(conversion, "html", layout)
    assert got.headers["Content-Disposition"] == "attachment; filename=Raid.html"


def test_an_empty_list_prints_its_codex(tab):
    units = json.loads(download(tab.start(codex="Orks"), format="json").text)["forces"][0]["units"]
    assert {"Warboss", "Boyz", "Trukk"} <= {each["name"] for each in units}


def test_no_parts_is_refused(tab):
    tab.paste(LIST).show(screen="print", parts="only").press("download")
    assert tab.notice == "Tick at least one part to print."


def test_with_no_pdf_printer_the_web_page_is_given_and_explained(tab, monkeypatch):
    def fail(*_):
        raise converter.NoPrinterError("no Pango", b"<p>the pack")

    monkeypatch.setattr(converter, "render", fail)
    assert download(tab.paste(LIST)).data == b"<p>the pack"
    assert "print it from your browser" in tab.words("print")


def test_an_edit_withdraws_the_old_download(tab):
    download(tab.paste(LIST), format="json")
    assert not tab.on_unit("Boyz", "copy").page.xpath("//*[@id='download']")


def test_balance_plays_the_list_against_another_of_the_players(tab):
    rival = tab.another().paste("Army: Horde\nCodex: Space Marines\n3x Terminator Squad\n")
    rival_id = rival.address.partition("?")[0].rpartition("/")[2]
    tab.paste("Army: Raid\nCodex: Orks\nGretchin\n").show(
        screen="balance", rival=rival_id, games=20
    )
    assert (
        tab.press("games").wait_for_job().words("verdict").startswith("Horde is much the stronger")
    )


@pytest.mark.parametrize(("screen", "action"), [("balance", "games"), ("print", "download")])
def test_a_job_that_ends_while_its_page_is_made_is_still_followed(tab, monkeypatch, screen, action):
    may_end = threading.Event()
    monkeypatch.setitem(routes.TASKS, action, lambda *_: lambda _: may_end.wait(30))
    tab.paste("Codex: Orks\nBoyz x10\n").show(screen=screen).press(action)

    def render_late(*arguments, **values):
        may_end.set()
        for thread in threading.enumerate():
            if thread.name == "job":
                thread.join()
        return flask.render_template(*arguments, **values)

    monkeypatch.setattr(routes, "render_template", render_late)
    # The page has no result, so only its progress bar makes the browser ask again.
    assert tab.show().page.xpath("//progress")
