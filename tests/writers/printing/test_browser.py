import sys

import pytest

from converter.writers.formats import NoPrinterError, render
from converter.writers.layout import Layout
from converter.writers.printing import weasy
from converter.writers.typesetting.plan import plan
from tests.writers.pdfs import needs_browser, opened, text_in
from tests.writers.units import army, awkward, codex, conversion, squad


@pytest.fixture(autouse=True)
def without_pango(monkeypatch):
    monkeypatch.setattr(weasy, "is_available", lambda: False)


@needs_browser
def test_a_browser_prints_the_same_pages():
    made = conversion(army(), codex(*awkward()))
    pdf = render(made, "pdf")
    assert len(opened(pdf).pages) == len(plan(made, Layout(), {}))
    assert [each for each in ("Rule39x", "Щербакова", "Lastword") if each not in text_in(pdf)] == []


@pytest.mark.parametrize(("size", "millimetres"), [("standard", 140.5), ("sleeve", 88)])
def test_no_card_outgrows_its_size_in_a_browser(chromium, size, millimetres):
    html = render(conversion(army(), codex(*awkward())), "html", Layout(size=size))
    with chromium.new_page(viewport={"width": 1000, "height": 800}) as page:
        page.set_content(html.decode())
        page.evaluate("document.fonts.ready")
        heights = page.eval_on_selector_all(".card", "all => all.map(c => c.offsetHeight)")
    assert max(heights) == pytest.approx(millimetres / 25.4 * 96, abs=1)


def test_with_no_browser_the_html_is_handed_back(monkeypatch):
    monkeypatch.setenv("SG40K_BROWSER", "no-such-browser")
    made = conversion(codex(squad()))
    with pytest.raises(NoPrinterError, match="none was found") as failure:
        render(made, "pdf")
    assert failure.value.html == render(made, "html")


def test_so_it_is_when_the_browser_fails(monkeypatch):
    # Python does not know a browser's flags, and exits with an error.
    monkeypatch.setenv("SG40K_BROWSER", sys.executable)
    with pytest.raises(NoPrinterError, match="did not print"):
        render(conversion(codex(squad())), "pdf")
