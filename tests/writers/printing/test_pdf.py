import multiprocessing
import re
import shutil
import subprocess
import sys
from base64 import b64encode

import pytest
from PIL import Image, ImageChops, ImageFilter

from converter import convert, read
from converter.cli.saving import save
from converter.common.diagnostics import InputError
from converter.writers.formats import render
from converter.writers.layout import Layout
from converter.writers.printing import weasy
from converter.writers.printing.background import warming_up
from converter.writers.printing.html import document_html
from converter.writers.typesetting.plan import plan
from tests.writers.pdfs import needs_pango, opened, text_in, text_sizes
from tests.writers.units import army, awkward, codex, conversion, squad, tank, wordy

pytestmark = needs_pango


def first_pass(made, layout):
    pages, lean = plan(made, layout, {}), layout.templates is None
    return pages, weasy.print_html(document_html(pages, "", layout, standalone=False), lean=lean)


@pytest.mark.parametrize(("size", "paper"), [("standard", "letter"), ("sleeve", "a4")])
def test_awkward_units_fit_as_measured_with_nothing_lost_or_tiny(size, paper):
    layout = Layout(size=size, paper=paper, parts={"cards"})
    pages, printed = first_pass(conversion(codex(*awkward())), layout)
    assert printed.overflow == {}
    assert len(opened(printed.pdf).pages) == len(pages)
    text = text_in(printed.pdf)
    wanted = ["Cannonmark9", "Rule39x", "Lastword", "Ærøskøbing", "Щербакова", "<b>{{7*7}}</b>"]
    assert [each for each in [*wanted, "Card2of", "ERROR"] if each not in text] == []
    assert text.lower().count("ж") >= 900
    assert min(text_sizes(printed.pdf)) >= 7


def test_a_pack_has_its_parts_its_bookmarks_and_the_same_bytes_however_printed():
    made, reports = conversion(army()), []
    pdf = render(made, "pdf", Layout(paper="letter"), lambda *report: reports.append(report))
    pages = opened(pdf).pages
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages} == {
        (612, 792)
    }
    titles = [each.title for each in opened(pdf).outline if not isinstance(each, list)]
    expected = ["Order of battle", "Roster sheet", "Glossary", "Cards", "Quick reference"]
    assert titles == [*expected, "Counters"]
    assert (reports[0], reports[-1]) == ((0, len(pages)), (len(pages), len(pages)))
    assert min(text_sizes(pdf)) >= 7
    footers = [re.findall(r"page (\d+)", page.extract_text())[-1] for page in pages]
    assert footers == [str(number) for number in range(1, len(pages) + 1)]
    with warming_up():
        assert render(made, "pdf", Layout(paper="letter")) == pdf
    assert not multiprocessing.active_children()


def ink(pdf, folder):
    """Draw each page in grey."""
    (folder / "pages.pdf").write_bytes(pdf)
    subprocess.run(["pdftoppm", "-gray", "-r", "50", "pages.pdf", "page"], cwd=folder, check=True)
    return [Image.open(each).copy() for each in sorted(folder.glob("page-*"))]


needs_poppler = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="pdftoppm is missing")


@needs_poppler
def test_flattened_pages_look_and_read_as_the_tables_do(tmp_path):
    made, parts = conversion(army(units=(squad(), tank()))), {"roster", "cards", "counters"}
    # A folder of templates, even an empty one, is given the tables as they are.
    layouts = (Layout(parts=parts), Layout(parts=parts, templates=tmp_path))
    flat, tables = (first_pass(made, each)[1].pdf for each in layouts)
    assert sorted(text_in(flat)) == sorted(text_in(tables))
    assert "6\N{MINUS SIGN}8:d125:d10" in text_in(flat)
    for pair in zip(ink(flat, tmp_path), ink(tables, tmp_path), strict=True):
        # Blurred, a row that is a point or two lower hardly differs, and a misplaced die does.
        blurred = (each.filter(ImageFilter.BoxBlur((2, 9))) for each in pair)
        assert ImageChops.difference(*blurred).getextrema()[1] < 55


@needs_poppler
def test_low_ink_has_no_solid_band_and_the_same_pages(tmp_path):
    def darkest_lines(low_ink):
        pdf = render(conversion(army()), "pdf", Layout(without={"reference"}, low_ink=low_ink))
        strips = (page.resize((2, page.height // 8), Image.BOX) for page in ink(pdf, tmp_path))
        return [each.getextrema()[0] for each in strips]

    usual, low = darkest_lines(False), darkest_lines(True)
    assert len(usual) == len(low)
    assert max(usual) < 150 < min(low)


def test_lean_default_styles_draw_just_what_weasyprints_own_do():
    layout = Layout(parts={"contents", "order", "cards", "counters"})
    pages = plan(conversion(army(units=(squad(), tank()))), layout, {})
    html = document_html(pages, "", layout, standalone=False)
    lean, full = (
        [page.get_contents().get_data() for page in opened(printed.pdf).pages]
        for printed in (weasy.print_html(html, lean=True), weasy.print_html(html))
    )
    assert lean == full


@pytest.mark.parametrize("size", ["standard", "sleeve"])
def test_cards_full_of_cyrillic_or_greek_fit_as_measured_in_our_own_fonts(size):
    rule = wordy().rules[0]
    units = (
        squad(rules=tuple(rule.but(name="Стража", text="я" * n) for n in range(70))),
        squad(name="Φρουρά", notes=("οι φύλακες κρατούν τη γραμμή " * 100, "жи " * 1500)),
    )
    printed = first_pass(conversion(codex(*units)), Layout(size=size, parts={"cards"}))[1]
    assert printed.overflow == {}
    fonts = (
        each for page in opened(printed.pdf).pages for each in page["/Resources"]["/Font"].values()
    )
    assert {font["/BaseFont"].split("+")[1].split("-")[0] for font in fonts} == {"Card"}


def test_a_template_that_takes_more_room_is_noticed(tmp_path):
    (tmp_path / "custom.css").write_text(".sg .card p { padding-top: 30pt }", encoding="utf-8")
    made, layout = conversion(codex(squad())), Layout(templates=tmp_path)
    assert list(first_pass(made, layout)[1].overflow) == ["force0-unit0"]


def test_printing_reads_no_file(tmp_path):
    other = tmp_path / "other.css"
    other.write_text("h2 { color: red }", encoding="utf-8")
    css = f'h2 {{ background: url("{other.as_uri()}") }}'
    (tmp_path / "custom.css").write_text(css, encoding="utf-8")
    with warming_up(), pytest.raises(InputError, match="asks for another file"):
        render(conversion(codex(tank())), "pdf", Layout(templates=tmp_path))


def test_a_template_can_carry_a_picture_in_a_data_url(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="20"><text y="15">Crest</text>'
    url = "data:image/svg+xml;base64," + b64encode(f"{svg}</svg>".encode()).decode()
    (tmp_path / "custom.css").write_text(f'h2::before {{ content: url("{url}") }}', "utf-8")
    assert "Crest" in text_in(render(conversion(codex(tank())), "pdf", Layout(templates=tmp_path)))


def test_the_command_lines_short_cuts_change_no_byte(tmp_path):
    arguments = ["convert", "ork-warband", "--unit", "A1", "-o", tmp_path / "card.pdf"]
    subprocess.run([sys.executable, "-m", "converter", *arguments], check=True)
    made = convert(read("ork-warband"), units="A1")
    assert (tmp_path / "card.pdf").read_bytes() == render(made, "pdf", Layout(parts={"cards"}))


def test_letters_that_no_font_has_are_reported(tmp_path):
    # No font has a glyph for a place that Unicode leaves unassigned.
    made = conversion(codex(squad(name="Squad \u0378")))
    (problem,) = save(made, tmp_path / "cards.pdf", "pdf", Layout()).diagnostics
    assert (problem.code, "\u0378" in problem.message) == ("no-font", True)
    assert save(conversion(codex(squad())), tmp_path / "b.pdf", "pdf", Layout()).diagnostics == ()
