"""A list is shared with an opponent, and played from a phone."""

from contextlib import closing

from tests.web.browser.serving import paste, press, settle
from tests.web.browser.test_journeys import ORKS, titles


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
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
