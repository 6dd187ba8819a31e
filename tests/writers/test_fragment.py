from converter import convert, read
from converter.rules.game import GameRules
from converter.writers.fragment import card_html, card_stylesheet
from tests import pages
from tests.writers.units import codex, squad, wordy


def fragment(unit):
    return pages.parse(card_html(unit, codex(unit), GameRules()))


def test_a_value_names_its_working():
    card = fragment(squad())
    assert card.xpath("//*[@data-key='leadership']/text()") == ["2"]
    krak = "//*[@data-weapon='Missile launcher (krak)'][@data-key='impact_vs_armour']/text()"
    assert card.xpath(krak) == ["d12"]


def test_the_main_values_have_the_keys_that_the_mapping_records(cases):
    conversion = convert(read(cases / "sample.40k"))
    force = conversion.forces[0]
    main = {"quality", "leadership", "armour", "move", "size", "armour_class", "melee_quality"}
    for unit in force.units:
        card = pages.parse(card_html(unit, force, conversion.rules.game))
        keys = set(card.xpath("//*[not(@data-weapon or @data-figure)]/@data-key")) & main
        assert {"quality", "move"} <= keys <= {each.key for each in unit.working}


def test_a_long_card_comes_with_its_continuation():
    assert len(fragment(wordy()).xpath("//article")) == 3


def test_a_name_cannot_leave_its_attribute_or_its_element():
    name = '"><script>alert(1)</script>{{7*7}}'
    card = fragment(squad(name=name, weapons=(squad().weapons[1].but(name=name),)))
    assert not card.xpath("//script")
    assert card.findtext(".//h2") == name
    assert name in card.xpath("//@data-weapon")


def test_the_stylesheet_holds_its_fonts_and_leaves_the_page_alone():
    css = card_stylesheet()
    assert css.count('url("data:font/ttf') == css.count("url(") == 5
    assert "@page" not in css
