"""What a player does, in a real browser, against a real server and against the static site."""

import re
from contextlib import closing
from io import BytesIO

from pypdf import PdfReader

from converter.web.server import open_browser
from converter.web.view import SCREENS, SIDES
from tests.web.browser.hosting import print_in_the_dialog
from tests.web.browser.serving import Server, drop, go_to, paste, press, settle
from tests.web.files import codex_files, roster

ORKS = "Army: Raid\nCodex: Orks\nBoyz x10\n"


def titles(page):
    return page.locator(".card h2")


def test_drop_a_roster_and_download_its_pdf(page, expect, server, downloaded):
    drop(page, {"watch.rosz": roster()})
    expect(titles(page)).to_have_text(["Warden Squad", "Veteran Squad"])
    expect(page.locator("#totals")).to_contain_text("2 cards · 13 figures · value ")
    go_to(page, "print")
    page.get_by_label("Paper").select_option("letter")
    for part in ("Order of battle", "Roster sheet", "Quick reference", "Glossary", "Counters"):
        page.get_by_label(part).uncheck()
    if isinstance(server, Server):
        page.get_by_role("button", name="Download").click()
        expect(page.get_by_role("progressbar").or_(page.locator("#download"))).to_be_visible()
        pdf = downloaded("Cinder Watch.pdf")
    else:
        pdf = print_in_the_dialog(page)
    (sheet,) = PdfReader(BytesIO(pdf)).pages
    assert (round(sheet.mediabox.width), round(sheet.mediabox.height)) == (612, 792)
    assert "Veteran Squad" in sheet.extract_text()


def test_build_a_list_save_it_and_open_it(page, expect, server, downloaded):
    page.locator("[name=codex][value=Orks]").click()
    settle(page)
    for name in ("Warboss", "Boyz"):
        page.get_by_label("Search for a unit").fill(name.lower())
        press(page, f"Add {name}")
    page.locator(".summary", has_text="Boyz").click()
    # No waiting between these: typing must survive the answers to what came before.
    page.get_by_label("Size").press("Control+a")
    page.keyboard.type("20")
    page.get_by_label("Callsign").press_sequentially("Da Ladz", delay=30)
    page.get_by_role("button", name="Big shoota").dblclick()
    expect(page.locator("#totals")).to_contain_text("2 cards · 21 figures · value ")
    for name in ("Up", "Copy", "Remove", "Undo", "Platoon"):
        press(page, name)
    expect(titles(page)).to_have_text(["Boyz “Da Ladz”", "Boyz", "Warboss"])
    text = (
        "Army: Orks army\nCodex: Orks\n\nPlatoon: Platoon 1\n"
        'Boyz x20 "Da Ladz": 2 Big shoota\nBoyz x20: 2 Big shoota\nWarboss\n'
    )
    go_to(page, "text")
    expect(page.get_by_label("The list as text")).to_have_value(text)
    page.get_by_label("The list as text").fill(f"{text}Trukk  # red\n")
    page.get_by_role("link", name="Save list").click()
    saved = downloaded("Orks army.army")
    assert saved.decode() == f"{text}Trukk  # red\n"
    page.goto(server.address)
    page.get_by_label("Choose files").set_input_files(
        {"name": "mine.army", "mimeType": "text/plain", "buffer": saved}
    )
    expect(titles(page)).to_have_count(4)


def test_a_button_stays_under_the_pointer_as_the_list_grows_above_it(page):
    paste(page, ORKS)
    page.locator(".summary").click()
    button = page.get_by_role("button", name="Rokkit launcha 10")
    button.hover()
    before = button.bounding_box()["y"]
    page.mouse.down()
    page.mouse.up()
    settle(page)
    assert page.locator("#choices").is_visible()
    assert abs(button.bounding_box()["y"] - before) < 2


def test_override_a_value_and_reload(page, expect):
    paste(page, ORKS)
    quality = page.locator("[data-key=quality]").first
    quality.click()
    expect(page.get_by_role("dialog")).to_contain_text("WS 4 + BS 2 = 6")
    page.get_by_label("Change it to").select_option("elite")
    press(page, "Override")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(quality).to_contain_text("d12")
    go_to(page, "text")
    page.reload()
    expect(page.get_by_label("The list as text")).to_have_value(ORKS[:-1] + ": quality = elite\n")
    settle(page)
    press(page, "Undo")
    expect(quality).to_have_text("d8")


def test_typing_that_a_closed_tab_cut_off_is_not_lost(window, page, expect):
    paste(page, ORKS)
    go_to(page, "text")
    page.route("**/list/*", lambda route: route.abort())
    page.get_by_label("The list as text").fill(f"{ORKS}Lootas\n")
    page.close()
    again = window.new_page()
    again.goto(page.url)
    expect(titles(again)).to_have_text(["Boyz", "Lootas"])


def test_a_restart_loses_nothing(window, expect, tmp_path):
    page = window.new_page()
    with Server(tmp_path) as first:
        page.goto(first.address)
        drop(page, codex_files())
        press(page, "Add Cohort A")
    page.get_by_role("button", name="Add Cohort B").click()
    expect(page.get_by_text("The app has stopped")).to_be_visible()
    with Server(tmp_path, first.port), Server(tmp_path) as elsewhere:
        expect(titles(page)).to_have_text(["Cohort A", "Cohort B"])
        page.goto(elsewhere.address)
        page.get_by_role("link", name="Ash Legion").click()
        expect(titles(page)).to_have_text(["Cohort A", "Cohort B"])
        expect(page.locator("[data-key=impact][data-weapon]").first).to_have_text("d8")
    assert first.process.returncode == 0


def test_two_tabs_do_not_disturb_each_other(window, page, expect, server):
    paste(page, ORKS)
    other, twin = window.new_page(), window.new_page()
    other.goto(server.address)
    paste(other, "Codex: Orks\nLootas x5")
    twin.goto(page.url)
    settle(twin)
    for tab, name in ((page, "Warboss"), (other, "Gretchin"), (twin, "Trukk")):
        press(tab, "Add a unit")
        press(tab, f"Add {name}")
    expect(twin.get_by_role("alert")).to_contain_text("gone on in a copy")
    kept = {page: ["Boyz", "Warboss"], other: ["Lootas", "Gretchin"], twin: ["Boyz", "Trukk"]}
    for tab, names in kept.items():
        tab.reload()
        expect(titles(tab)).to_have_text(names)


def test_an_undo_and_an_edit_in_one_tab_survive_an_edit_in_another(window, page, expect):
    def add(tab, name):
        if not tab.get_by_role("button", name=f"Add {name}", exact=True).is_visible():
            press(tab, "Add a unit")
        press(tab, f"Add {name}")

    paste(page, ORKS)
    add(page, "Lootas")
    twin = window.new_page()
    twin.goto(page.url)
    settle(twin)
    press(page, "Undo")
    add(page, "Warboss")
    add(twin, "Trukk")
    expect(twin.get_by_role("alert")).to_contain_text("gone on in a copy")
    for tab, names in {page: ["Boyz", "Warboss"], twin: ["Boyz", "Lootas", "Trukk"]}.items():
        tab.reload()
        expect(titles(tab)).to_have_text(names)


def test_a_bookmark_outlasts_a_restart_in_the_browser_that_was_let_in(
    chromium, expect, tmp_path, monkeypatch
):
    monkeypatch.setattr("webbrowser.open", bool)
    with closing(chromium.new_page()) as own, closing(chromium.new_page()) as stranger:
        with Server(tmp_path) as first:
            open_browser(first.address, tmp_path)
            own.goto((tmp_path / "open.html").as_uri(), wait_until="commit")
            expect(own).to_have_url(f"http://127.0.0.1:{first.port}/")
            paste(own, ORKS)
        bookmark = own.url
        with Server(tmp_path, first.port):
            own.goto(bookmark)
            expect(titles(own)).to_have_text(["Boyz"])
            assert stranger.goto(bookmark).status == 403
            expect(stranger.get_by_text("Open the whole address")).to_be_visible()


def test_the_keyboard_is_enough(page, expect):
    def tab_to(selector):
        for _ in range(150):
            page.keyboard.press("Tab")
            if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    def key(name):
        page.keyboard.press(name)
        settle(page)

    tab_to("[name=codex][value=Orks]")
    key("Enter")
    tab_to("#search")
    page.keyboard.type("lootas")
    settle(page)
    tab_to("[name=pick]")
    key("Enter")
    tab_to("[data-key=quality]")
    key("ArrowRight")
    key("Enter")
    expect(page.get_by_label("Change it to")).to_be_focused()
    key("3")
    tab_to(".primary")
    key("Enter")
    leadership = page.locator("[data-key=leadership]").first
    expect(leadership).to_contain_text("3")
    expect(leadership).to_be_focused()
    key("Enter")
    key("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    key("Control+z")
    expect(leadership).to_have_text("2")


def test_markup_and_template_syntax_appear_as_typed(page, expect, server):
    name = "<b>{{7*7}}</b>"
    paste(page, f'Army: "{name}"\nCodex: Orks\nPlatoon: "{name}"\nBoyz x10 "{name}": "{name}"\n')
    expect(page.locator("h1")).to_have_text(name)
    expect(titles(page)).to_have_text([f"Boyz “{name}”"])
    page.locator(".summary").click()
    expect(page.get_by_label("Callsign")).to_have_value(name)
    run = (
        page.locator("b", has_text="7*7").filter(has_not_text="<b>").or_(page.get_by_text("<b>49"))
    )
    for screen in (*SIDES, *SCREENS):
        go_to(page, screen)
        expect(run).to_have_count(0)
    page.goto(server.address)
    expect(page.get_by_role("link", name=name)).to_be_visible()


def test_the_example_army_at_phone_width(page, expect):
    page.set_viewport_size({"width": 360, "height": 740})
    page.locator("[name=example][value=ork-warband]").click()
    settle(page)
    expect(page.locator("#tab-print")).to_be_in_viewport(ratio=0.99)
    for screen in (*SIDES, *SCREENS):
        go_to(page, screen)
        expect(page.locator("#side" if screen in SIDES else "#main")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, screen


def test_the_odds_follow_the_target_and_balance_gives_a_verdict(page, expect):
    paste(page, ORKS)
    go_to(page, "odds")
    expect(page.get_by_role("img", name="Average casualties")).to_be_visible()
    page.get_by_label("Opponent").select_option("marine-strike-force")
    page.get_by_label("Target").select_option(label="A6 Rhino")
    expect(page.get_by_role("img", name="Chance to knock out")).to_be_visible()
    page.goto(f"{page.url}&screen=balance&games=20".replace("screen=odds&", ""))
    settle(page)
    press(page, "Play the games")
    expect(page.locator("#verdict")).to_contain_text("Strike Force Ember is much the stronger")


def open_unit(page, number):
    page.locator(".summary").nth(number).click()
    settle(page)


def test_typing_and_a_slow_click_do_both_to_the_open_unit(page, expect, downloaded):
    paste(page, f"{ORKS}Boyz x10\n")
    open_unit(page, 1)
    page.get_by_label("Callsign").fill("Second")
    page.get_by_role("button", name="Up", exact=True).click(delay=700)
    expect(titles(page)).to_have_text(["Boyz “Second”", "Boyz"])
    page.get_by_label("Callsign").fill("First")
    page.keyboard.press("Control+s")
    assert b'Boyz x10 "First"' in downloaded("Raid.army")
    press(page, "Copy")
    expect(titles(page)).to_have_count(3)
    page.keyboard.press("Control+z")
    expect(titles(page)).to_have_text(["Boyz “First”", "Boyz"])


def test_a_double_click_makes_one_list_and_removes_one_unit(page, expect):
    page.locator("[name=codex][value=Necrons]").dblclick()
    settle(page)
    page.get_by_label("Search for a unit").fill("immort")
    for count in (1, 2):
        page.keyboard.press("Enter")
        expect(titles(page)).to_have_text(["Necron Immortals"] * count)
    open_unit(page, 0)
    page.get_by_role("button", name="Remove", exact=True).dblclick(delay=150)
    settle(page)
    expect(titles(page)).to_have_count(1)
    page.get_by_role("link", name="all your lists").click()
    expect(page.get_by_role("link", name="Necrons army")).to_have_count(1)


def test_back_returns_to_the_last_screen_and_a_reload_keeps_what_was_being_typed(page, expect):
    paste(page, ORKS)
    go_to(page, "odds")
    go_to(page, "rules")
    page.evaluate("history.back()")
    expect(page.get_by_text("Odds by range")).to_be_visible()
    go_to(page, "cards")
    open_unit(page, 0)
    path = re.search(r"list/\w+", page.url)[0]
    page.get_by_label("Callsign").fill("Half")
    page.reload()
    expect(titles(page)).to_have_text(["Boyz “Half”"])
    press(page, "Copy")
    assert path in page.url


def test_the_size_stays_put_as_a_warning_comes(page, expect):
    paste(page, "Codex: Orks\nBoyz x30\n")
    open_unit(page, 0)
    box = page.get_by_label("Size").bounding_box()
    page.get_by_label("Size").press("ArrowUp")
    expect(page.locator("#unit-problems")).to_contain_text("The codex allows")
    assert page.get_by_label("Size").bounding_box() == box
