import json
import threading

import flask
import pytest

import converter
from converter.analysis.balance.handicaps import handicaps
from converter.web import routes, tasks
from converter.web.jobs import Task
from converter.web.store import ListDraft
from tests.web.files import roster

LIST = "Army: Raid\nCodex: Orks\nBoyz x10\n"


def download(tab, **choices):
    tab.start_job("print", **choices).wait_for_job()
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
    tab.paste(LIST).start_job("print", parts="only")
    assert tab.notice == "Tick at least one part to print."


def test_with_no_pdf_printer_the_web_page_is_given_and_explained(tab, monkeypatch):
    def fail(*_):
        raise converter.NoPrinterError("no Pango", b"<p>the pack")

    monkeypatch.setattr(converter, "render", fail)
    assert download(tab.paste(LIST)).data == b"<p>the pack"
    assert "print it from your browser" in tab.words("print")


def test_a_download_is_marked_once_the_list_or_a_choice_has_changed(tab):
    def is_marked():
        return bool(tab.page.xpath("//*[@id='outdated']"))

    download(tab.paste(LIST), format="json")
    marks = [is_marked()]
    for step in (
        lambda: tab.on_unit("Boyz", "copy"),
        lambda: tab.press("undo"),
        lambda: tab.show(format="csv"),
    ):
        step()
        marks.append(is_marked())
    assert marks == [False, True, False, True]
    assert "Raid as JSON" in tab.words("outdated")


def test_the_ticks_of_a_pack_do_not_carry_over_to_the_codex(tab):
    ticked = "//*[@id='parts']//*[@checked]/@value"
    assert tab.paste(LIST).show(screen="print", parts="only,counters").page.xpath(ticked) == [
        "counters"
    ]
    assert "cards" in tab.show(what="codex").page.xpath(ticked)


def test_the_json_has_the_problems_of_the_roster(tab):
    document = json.loads(
        download(tab.drop({"watch.rosz": roster(with_a_faulty_unit=True)}), format="json").text
    )
    assert any("many" in each["message"] for each in document["diagnostics"])


def list_id(tab):
    return tab.address.partition("?")[0].rpartition("/")[2]


def test_balance_plays_the_list_against_another_of_the_players(tab):
    rival = tab.another().paste("Army: Horde\nCodex: Space Marines\n3x Terminator Squad\n")
    tab.paste("Army: Raid\nCodex: Orks\nGretchin\n")
    tab.start_job("balance", opponent=list_id(rival), games=20, apart=18.5).wait_for_job()
    assert tab.words("verdict").startswith("Horde is much the stronger")
    assert 'start 18.5" apart' in tab.words("verdict")
    rival.add("Rhino")
    assert "This is Raid against Horde" in tab.show().words("outdated")
    assert "out of date" in tab.press("advice").notice
    rival.press("undo")
    assert not tab.show().page.xpath("//*[@id='outdated']")
    assert tab.show(opponent="ork-warband").words("outdated")


@pytest.mark.parametrize("is_own", [True, False])
def test_advice_can_be_applied_to_either_side_and_undone(tab, is_own):
    big = tab.another().paste("Army: Big\nCodex: Orks\n3 units of Boyz x10\n")
    small = tab.paste("Army: Small\nCodex: Orks\nBoyz x10\n")
    own, other = (big, small) if is_own else (small, big)
    own.start_job("balance", opponent=list_id(other), games=40).wait_for_job()
    assert "Big leaves out 2x Boyz (10 models)" in own.words("advice")
    assert list_id(own.press("advice")) == list_id(big)
    assert own.show(screen="cards").cards == ["A1 Boyz"]
    assert len(own.press("undo").cards) == 3


def test_every_kind_of_advice_can_be_followed(reader):
    army = reader.army(
        ListDraft(text="Codex: Orks\nBoyz x20: split 2\nLootas x10\nWarbuggies x2\n")
    )
    for each in handicaps(army.listing.force, army.force, None):
        made = reader.army(tasks.cut_to(army, each.models)).listing.force
        assert sorted(unit.models for unit in made.units) == sorted(filter(None, each.models))


@pytest.mark.parametrize(
    ("theirs", "view", "said"),
    [
        ("Codex: Orks\n", {}, "Other has no units to play with"),
        ("Codex: Orks\nBoyz x10\n", {"apart": "500"}, "from 1 to 240 inches"),
        ("Codex: Orks\nBoyz x10\n", {"apart": "nan"}, "from 1 to 240 inches"),
    ],
)
def test_games_that_cannot_be_played_as_asked_are_refused(tab, theirs, view, said):
    other = tab.another().paste(f"Army: Other\n{theirs}")
    assert said in tab.paste(LIST).start_job("balance", opponent=list_id(other), **view).notice


@pytest.mark.parametrize("screen", ["odds", "balance"])
def test_whatever_is_left_out_of_a_trial_is_said(tab, screen):
    other = tab.another().paste("Army: Other\nCodex: Orks\nBoyz x10\nSnotlings\n")
    tab.paste(LIST).press("house-rules", text="[troops]\nmoev = 8").show(
        screen=screen, opponent=list_id(other)
    )
    assert "house rules have a fault" in tab.words("cautions")
    assert "Other has 1 error (Snotlings)" in tab.words("cautions")
    tab.another().start(delete=list_id(other))
    assert "has been deleted" in tab.show().words("cautions")


@pytest.fixture
def may_end(monkeypatch):
    """Every screen's job waits for this event."""
    event = threading.Event()

    def work(progress):
        while not event.wait(0.01):
            progress(1, 2)

    for screen in tasks.TASKS:
        monkeypatch.setitem(
            tasks.TASKS, screen, lambda army, *_: Task("Slow", army.draft, work, "{} of {}")
        )
    yield event
    event.set()


def test_a_running_job_is_on_every_page_whatever_changes_and_can_be_stopped(tab, may_end):
    tab.paste(LIST).start_job("print").show(paper="letter").on_unit("Boyz", "copy")
    home = tab.another().open("/")
    assert all("Stop" in each.words("jobs") for each in (tab.show(screen="cards"), home))
    home.start(action="stop", job=home.page.xpath("//*[@name='job']/@value")[0])
    assert tab.wait_for_job().words("jobs") == ""


@pytest.mark.parametrize("screen", ["balance", "print"])
def test_a_job_that_ends_while_its_page_is_made_is_still_followed(
    tab, monkeypatch, may_end, screen
):
    tab.paste("Codex: Orks\nBoyz x10\n").start_job(screen)

    def render_late(*arguments, **values):
        may_end.set()
        for thread in threading.enumerate():
            if thread.name == "job":
                thread.join()
        return flask.render_template(*arguments, **values)

    monkeypatch.setattr(routes, "render_template", render_late)
    # The page has no result, so only its progress bar makes the browser ask again.
    assert tab.show().page.xpath("//progress")
