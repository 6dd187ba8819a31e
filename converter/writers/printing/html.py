"""Fills the templates. A player's own come first, and run in jinja's sandbox."""

import base64
import marshal
import traceback
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from converter.common.bundled import TEMPLATES
from converter.common.cache import made_ahead
from converter.common.diagnostics import InputError, Span, error
from converter.writers.content.tables import Cell, Run, Style, safe
from converter.writers.fonts import (
    BOLD_LETTERS,
    FONT_FILES,
    FONT_SCHEME,
    SYMBOL_SIZE,
    has_letters,
    needs_second_font,
)
from converter.writers.layout import Layout
from converter.writers.printing.flattening import flattened
from converter.writers.typesetting import fitting, geometry, measure
from converter.writers.typesetting.geometry import SHEETS, shape_of
from converter.writers.typesetting.pages import Page

_CARD_TEMPLATES = TEMPLATES / "cards"


def document_html(pages: Sequence[Page], title: str, layout: Layout, *, standalone: bool) -> str:
    """Make a document. A `standalone` one holds its fonts; any other is for WeasyPrint."""
    if not standalone and layout.templates is None:
        pages = [flattened(page, layout) for page in pages]
    values = {"title": safe(title), "pages": pages, "standalone": standalone, "traced": False}

    def filled(second_font: bool) -> str:
        css = stylesheet(layout, pages, embed_fonts=standalone, second_font=second_font)
        return fill("document.html", layout, css=Markup(css), **values)

    html = filled(second_font=False)
    return filled(second_font=True) if needs_second_font(html) else html


def stylesheet(
    layout: Layout, pages: Sequence[Page], *, embed_fonts: bool, second_font: bool
) -> str:
    """Make the styles that these pages use or, with no pages, those of any card."""
    fonts = {
        name: _data_url(name) if embed_fonts else FONT_SCHEME + name
        for name in (*FONT_FILES, *[BOLD_LETTERS] * (not embed_fonts))
        if second_font or not name.startswith("second")
    }
    names = ["cards.css", "pages.css", "screen.css"][: 2 + embed_fonts if pages else 1]
    colours = dict.fromkeys(colours for page in pages for colours in page.every_colour)
    used = {each.piece.density for page in pages for each in page.cards}
    used |= {each.piece.density for page in pages for each in page.panels}
    densities = sorted(used) if pages else shape_of(layout).densities
    values = {"fonts": fonts, "colours": colours, "densities": densities}
    return "".join(fill(name, layout, **values) for name in (*names, "custom.css"))


def fill(name: str, layout: Layout, **values: object) -> str:
    values |= {"shape": shape_of(layout), "sheet": SHEETS[layout.paper], "low_ink": layout.low_ink}
    if layout.templates is None:
        return _bundled_templates().get_template(name).render(values)
    if not layout.templates.is_dir():
        hint = "give a folder that holds files such as custom.css or card.html"
        place = Span(file=str(layout.templates))
        raise InputError(error("bad-template", "there is no such templates folder", place, hint))
    try:
        return _own_templates(layout.templates).get_template(name).render(values)
    except Exception as failure:  # a player's template can go wrong in any way
        raise _blame(failure, layout.templates) from None


class _Precompiled(jinja2.Environment):
    """Compiling the templates takes longer than filling them, so their code is kept."""

    def compile(self, source: Any, name: Any = None, filename: Any = None, *more: Any) -> Any:
        work = partial(super().compile, source, name, filename, *more)
        sources = [filename, jinja2.__file__, __file__]
        return made_ahead(name, work, marshal.dump, marshal.load, sources)


@cache
def _bundled_templates() -> jinja2.Environment:
    return _environment(_Precompiled, [_CARD_TEMPLATES])


@cache
def _own_templates(folder: Path) -> jinja2.Environment:
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    return _environment(ImmutableSandboxedEnvironment, [folder, _CARD_TEMPLATES])


def _environment(kind: type[jinja2.Environment], folders: list[Path]) -> jinja2.Environment:
    environment = kind(
        loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
        autoescape=True,
        optimized=False,  # folding constants takes longer than it saves
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["pt"] = lambda length: f"{round(length, 2):g}pt"
    environment.filters.update(runs=_runs, element=_element)
    environment.globals.update(
        counter_strips=geometry.COUNTER_STRIPS,
        line_height=measure.LINE_HEIGHT,
        cell_inset=measure.CELL_INSET,
        head_padding=measure.HEAD_PADDING,
        branch_width=measure.BRANCH_WIDTH,
        symbol_size=SYMBOL_SIZE,
        heading_height=fitting.HEADING_HEIGHT,
        below_the_header=fitting.BELOW_THE_HEADER,
        pinned_rule=fitting.PINNED_RULE,
        ruled_line=fitting.RULED_LINE,
        counters_across=geometry.COUNTERS_ACROSS,
        counter_size=geometry.COUNTER_SIZE,
        panel_gap=fitting.PANEL_GAP,
    )
    return environment


@lru_cache(maxsize=4096)
def _element(cell: Cell, tag: str, traced: bool, classes: str, attributes: str = "") -> Markup:
    """Write a cell with no end tag. Every element costs printing time, so it has few inside."""
    if any(run.style.is_symbol or has_letters(run.text) for run in cell):
        classes += " tall"
    if len(cell) == 1 and cell[0].style in (Style.STRONG, Style.QUIET) and not traced:
        cell, classes = (Run(cell[0].text, link=cell[0].link),), f"{classes} {cell[0].style}"
    classes = f' class="{escape(classes.strip())}"' if classes else ""
    return Markup(f"<{tag}{classes}{attributes}>{_runs(cell, traced)}")


def _runs(cell: Cell, traced: bool) -> Markup:
    return Markup("".join(_run(each, traced) for each in cell))


def _run(run: Run, traced: bool) -> str:
    text = escape(run.text)
    if run.link:
        return f'<a href="#{escape(run.link)}">{text}</a>'
    marks = {"class": run.style.value}
    if run.style is Style.DIE:
        # One run may hold several like dice.
        marks["class"] += " d" + run.text.rpartition("d")[2]
    if traced and run.source:
        marks |= {f"data-{key}": getattr(run.source, key) for key in ("key", "weapon", "figure")}
    attributes = "".join(f' {key}="{escape(value)}"' for key, value in marks.items() if value)
    return f"<span{attributes}>{text}</span>" if attributes else text


def _blame(failure: Exception, folder: Path) -> InputError:
    place = Span(file=str(folder))
    for frame in traceback.extract_tb(failure.__traceback__):
        if Path(frame.filename).is_relative_to(folder):
            place = Span(file=frame.filename, line=frame.lineno)
    hint = "compare it with the bundled template of the same name"
    return InputError(error("bad-template", f"the template failed: {failure}", place, hint))


@cache
def _data_url(font: str) -> str:
    return "data:font/ttf;base64," + base64.b64encode(FONT_FILES[font].read_bytes()).decode()
