"""At the table, marks are kept, and a card's dice follow its losses."""

import pytest

import converter
from converter.web.armies import ShownCard
from converter.web.screens.table import UnitInPlay
from converter.writers import shelf
from converter.writers.fragment import card_html
from tests.web.tabs import Tab

MARINES = "Codex: Space Marines\nTactical Squad x10: flamer\nRhino\nCaptain\n"


def at_the_table(tab):
    return tab.open(tab.paste(MARINES).page.get_element_by_id("to-table").get("href"))


def tap(tab, *labels):
    for label in labels:
        (button,) = tab.page.xpath(f"//main//button[@aria-label='{label}' or text()='{label}']")
        form = {button.get("name"): button.get("value"), "card": card_on_show(tab)}
        tab._took(tab.client.post(tab.address, data=form))
    return tab


def card_on_show(tab):
    return tab.page.get_element_by_id("in-hand").get("data-card")


def turn_to(tab, place):
    view = tab.page.xpath("//*[@id='units']/button/@data-view")[place]
    return tab.open(f"{tab.address.partition('?')[0]}?{view}")


def firepower(tab):
    return tab.page.xpath("//*[@data-key='firepower_die']")[0].text_content()


def pressed(tab):
    buttons = tab.page.xpath("//button[@aria-pressed='true']")
    return {each.get("aria-label") or each.text_content() for each in buttons}


def test_the_dice_follow_the_losses(tab):
    at_the_table(tab)
    # Nine boltguns of firepower 2 are past a d12, and the three that are left make a d6.
    assert firepower(tab) == "d12"
    assert "Flamer" in tab.words("in-hand")
    tap(tab, "Flamer", *(f"Space Marine {number}" for number in range(1, 7)))
    assert firepower(tab) == "d6"
    assert "Flamer" not in tab.words("in-hand")
    tap(tab, "Space Marine 1")
    assert firepower(tab) == "d8"


def test_marks_outlast_the_app_and_a_turn_clears_only_who_has_activated(tmp_path):
    tab = at_the_table(Tab.of(tmp_path))
    tap(tab, "Steady", "Shaken", "Suppression 1", "Activated", "Space Marine 2")
    assert tab.words("waiting") == "2 units yet to activate"
    tab = Tab.of(tmp_path).open(tab.address)
    assert pressed(tab) == {"Shaken", "Suppression 1", "Activated", "Space Marine 2"}
    assert pressed(tap(tab, "Next turn")) == {"Shaken", "Suppression 1", "Space Marine 2"}
    assert pressed(tap(tab.open(f"{tab.address}?clearing=yes"), "Clear every mark")) == {
        "Confident"
    }


def test_a_wreck_and_a_fallen_hero_are_out_of_the_game(tab):
    tap(turn_to(at_the_table(tab), 1), "Knocked out")
    tap(turn_to(tab, 2), "Captain, wound 1", "Captain, wound 2")
    assert tab.words("waiting") == "2 units yet to activate"
    assert "out of the game" in tap(tab, "Captain, wound 3").words("gone")
    assert tab.words("waiting") == "1 unit yet to activate"


@pytest.mark.parametrize("name", [each.name for each in shelf.armies()])
def test_every_example_has_a_card_whichever_figures_are_left(name):
    conversion = converter.convert(converter.read(name))
    (force,), rules = conversion.forces, conversion.rules.game
    for unit in (each for each in force.units if not each.vehicle):
        card = ShownCard("1-0", unit, force)
        rows = UnitInPlay(card, (), rules).casualties
        every = {mark for row in rows for group in row.groups for mark in group}
        for row in rows:
            last = UnitInPlay(card, every - {row.groups[0][0]}, rules).survivors
            assert last.figures == 1
            assert "<article" in card_html(last, force, rules)
