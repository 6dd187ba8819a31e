import re

import pytest

from converter.common.diagnostics import InputError
from converter.writers.formats import render
from converter.writers.layout import Layout
from tests import pages
from tests.writers.units import army, codex, conversion, squad


def page(force, **layout):
    return render(conversion(force), "html", Layout(**layout)).decode()


def test_it_needs_no_other_file():
    text = page(army())
    assert set(re.findall(r'url\("(\w+):', text)) == {"data"}
    assert not pages.parse(text).xpath("//*[@src] | //link | //script")


def test_every_name_stays_text():
    name = "</style></title><img src=x>{{7*7}}"
    unit = squad(name=name, role=name, id="A1", notes=(name,))
    parts = {"contents", "order", "roster", "cards", "options", "counters"}
    document = pages.parse(page(army(name=name, units=(unit,)), parts=parts))
    assert not document.xpath("//img")
    assert document.findtext(".//title") == document.findtext(".//h2") == name


def test_an_accent_is_the_forces_unless_the_layout_has_one_and_its_ink_contrasts():
    assert "--accent: #102080; --ink: #fff" in page(army(accent="#102080"))
    assert "--accent: #ffee00; --ink: #000" in page(army(accent="#102080"), accent="#FFEE00")


def test_a_players_template_takes_the_place_of_ours(tmp_path):
    own = "{% macro card(face) %}<p class=mine>{{ face.card.title }}</p>{% endmacro %}"
    (tmp_path / "card.html").write_text(own, encoding="utf-8-sig")
    assert "<p class=mine>A &lt;b&gt;</p>" in page(codex(squad(name="A <b>")), templates=tmp_path)


@pytest.mark.parametrize(
    "mistake", ["{% if %}", "{{ face.nonsense }}", "{{ face.__class__.__mro__ }}", "{{ 1 // 0 }}"]
)
def test_a_mistake_in_it_is_reported_with_its_line(tmp_path, mistake):
    own = tmp_path / "card.html"
    own.write_text("{% macro card(face) %}\n" + mistake + "\n{% endmacro %}", encoding="utf-8")
    with pytest.raises(InputError) as failure:
        page(codex(squad()), templates=tmp_path)
    problem = failure.value.diagnostic
    assert (problem.code, problem.span.file, problem.span.line) == ("bad-template", str(own), 2)


def test_parts_that_give_no_page_are_refused():
    with pytest.raises(InputError, match="no pages"):
        page(codex(squad()), parts={"options"})


@pytest.mark.parametrize(
    ("name", "fonts"), [("Ærøskøbing", 3), ("戦", 3), ("Стража", 5), ("Φρουρά", 5)]
)
def test_the_second_font_is_carried_only_where_it_is_used(name, fonts):
    assert page(codex(squad(name=name))).count("data:font/ttf") == fonts
