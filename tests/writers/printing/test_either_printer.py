"""What holds for a PDF whether WeasyPrint or a browser prints it."""

import pytest

from converter import Layout, render
from converter.writers.printing import weasy
from converter.writers.typesetting.plan import plan
from tests.writers.pdfs import (
    give_a_wide_font,
    link_targets,
    needs_browser,
    needs_pango,
    opened,
    text_in,
)
from tests.writers.units import codex, conversion, squad, tank


@pytest.fixture(
    autouse=True,
    params=[pytest.param("pango", marks=needs_pango), pytest.param("browser", marks=needs_browser)],
)
def printer(request, monkeypatch):
    if request.param == "browser":
        monkeypatch.setattr(weasy, "is_available", lambda: False)


def test_the_contents_link_to_the_cards():
    layout = Layout(size="large", parts={"contents", "cards"})
    pdf = render(conversion(codex(tank(), squad())), "pdf", layout)
    assert link_targets(pdf) == [2, 3]
    assert "Tactical Squad" in opened(pdf).pages[1].extract_text()


def test_a_card_that_a_template_makes_too_long_is_continued(tmp_path):
    (tmp_path / "custom.css").write_text(".sg .card p { padding-top: 60pt }", encoding="utf-8")
    pdf = render(conversion(codex(squad())), "pdf", Layout(templates=tmp_path))
    assert "Card2of2" in text_in(pdf)


@pytest.mark.parametrize("before", [0, 2], ids=["top of the sheet", "foot of the sheet"])
def test_another_script_is_fitted_by_its_real_width(tmp_path, before):
    give_a_wide_font(tmp_path, "戦")
    made = conversion(codex(*[tank()] * before, squad(notes=("戦" * 900,))))
    layout = Layout(templates=tmp_path)
    measured = sum(len(page.cards) for page in plan(made, layout, {})) - before
    text = text_in(render(made, "pdf", layout))
    assert text.count("戦") == 900
    assert measured < text.count("TacticalSquad") <= 2 * measured
