"""A list is given photos, shared with an opponent, evened for a game, and played from a phone."""

import re
from contextlib import closing
from io import BytesIO

from PIL import Image
from pypdf import PdfReader

from tests.web.browser.hosting import print_in_the_dialog
from tests.web.browser.serving import Server, drop, go_to, paste, press, settle
from tests.web.browser.test_journeys import ORKS, titles
from tests.writers.test_pictures import image_in, picture


def test_a_dropped_photo_is_small_upright_and_without_its_notes(page, expect):
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "A camera"
    paste(page, ORKS)
    drop(page, {"Boyz.jpg": picture(exif=notes), "cut.jpg": picture()[:100]})
    expect(page.get_by_role("alert")).to_contain_text("cut.jpg was not used")
    photo = image_in(page.locator(".card img").get_attribute("src"))
    assert (photo.size, dict(photo.getexif())) == ((750, 1000), {})


def test_two_lists_are_evened_and_printed_after_a_stop(page, expect, server, downloaded):
    paste(page, "Army: Patrol\nCodex: Orks\nBoyz x10\n")
    page.locator(".brand").click()
    paste(page, ORKS)
    go_to(page, "game")
    patrol = page.get_by_role("option", name="Patrol (1 card").first.get_attribute("value")
    page.get_by_label("Opponent").select_option(patrol)
    press(page, "Make the game")
    expect(page.locator("#jobs")).to_contain_text(re.compile(r"\d+% done"))
    press(page, "Stop")
    expect(page.locator("#jobs li, #verdict")).to_have_count(0)
    if isinstance(server, Server):
        press(page, "Make the game")
        pdf = downloaded("Raid v Patrol.pdf")
    else:
        pdf = print_in_the_dialog(page, "#make-game")
    expect(page.locator("#verdict")).to_contain_text(re.compile(r"Raid won \d+% of"))
    text = "".join(each.extract_text() for each in PdfReader(BytesIO(pdf)).pages)
    assert text.count("Briefing") == 2
    assert text.count("Scan this") == (0 if isinstance(server, Server) else 2)


def test_an_opponent_follows_a_link(page, expect, server):
    paste(page, ORKS.replace("Raid", "Shared raid"))
    page.get_by_role("link", name="Share").click()
    link = page.locator("#link").input_value()
    page.goto(server.address)
    press(page, "Delete Shared raid")
    with closing(page.context.new_page()) as opponent:
        opponent.goto(link)
        expect(opponent.locator("h1")).to_have_text("Shared raid")
        expect(titles(opponent)).to_have_text(["Boyz"])
        assert "#" not in opponent.url
    page.goto(link[:-9])
    expect(page.get_by_role("alert")).to_contain_text("cut short")


def test_a_game_on_a_phone_survives_a_reload(page, expect):
    page.set_viewport_size({"width": 360, "height": 740})
    paste(page, "Codex: Space Marines\nRhino\nTactical Squad x10\n")
    page.get_by_role("link", name="At the table").click()
    page.get_by_role("button", name="Tactical Squad").click()
    firepower = page.locator("[data-key=firepower_die]").first
    expect(firepower).to_have_text("d12")
    # No waiting between these: every tap must count.
    for name in (*(f"Space Marine {n}" for n in range(1, 8)), "Suppression 1", "Shaken"):
        page.get_by_role("button", name=name, exact=True).click()
    settle(page)
    page.reload()
    expect(firepower).to_have_text("d6")
    expect(page.get_by_role("button", pressed=True)).to_have_count(9)
    expect(page.locator("#in-hand .boxes").filter(visible=True)).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
