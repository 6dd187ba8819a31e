"""Prints HTML with WeasyPrint, and reports whatever came out longer than it was measured."""

import contextlib
import ctypes.util
import gc
import io
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

from converter.common.garbage import no_collection
from converter.common.imports import postpone
from converter.common.workers import holding_interrupts
from converter.writers.fonts import BOLD_LETTERS, FONT_FILES, FONT_SCHEME, LETTERS, plain_font
from converter.writers.printing.results import PageLink, Printed, overflow_on

_POINTS_IN_A_PIXEL = 0.75
# As much of a browser's default styles as the bundled templates rely on. WeasyPrint's own give
# every element six pseudo-elements, for lists and footnotes, at a tenth of the printing time.
_LEAN_DEFAULTS = """
html, body, section, article, header, footer, div, h1, h2, h3, p { display: block }
head { display: none }
table { display: table; box-sizing: border-box }
colgroup { display: table-column-group }
col { display: table-column }
tbody { display: table-row-group }
tr { display: table-row }
td, th { display: table-cell; vertical-align: middle }
th { font-weight: bold }
"""


@cache
def is_available() -> bool:
    # The cards bring their own fonts.
    warnings.filterwarnings("ignore", "No fonts configured in FontConfig")
    # Without Pango, the import writes advice to standard output before it fails. It looks for
    # libraries by way of temporary files, which an interruption would leave behind.
    with contextlib.redirect_stdout(io.StringIO()), no_collection(), holding_interrupts():
        try:
            import weasyprint  # noqa: F401
        except (OSError, ImportError):
            return False
    return True


def warm_up() -> None:
    """Load WeasyPrint as quickly as can be, in a process that is ours to alter, and try it out.

    Much is loaded only when first used, and workers can then share it.
    """
    # It needs these only for variable fonts, or where HarfBuzz cannot cut a font down.
    postpone("fontTools.subset")
    postpone("fontTools.varLib.instancer", "instantiateVariableFont")
    # It tries other systems' names for each library first, and each search runs three programs.
    search, ctypes.util.find_library = ctypes.util.find_library, lambda name: None
    found = is_available()
    ctypes.util.find_library = search
    if not found:
        is_available.cache_clear()
    if not is_available():
        return
    if _is_known_version():
        from weasyprint.text.ffi import ffi

        # cffi would run its C parser for every length of array, seven times in each chunk.
        new, array = ffi.new, "hb_codepoint_t["
        ffi.new = lambda kind, *items: new(f"{array}]" if kind.startswith(array) else kind, *items)
    for font in ("bold", BOLD_LETTERS):
        plain_font(font)
    page = f"""<style>@font-face {{ font-family: Card; src: url("{FONT_SCHEME}text") }}</style>
        <p style="font-family: Card; width: 1em">one word"""
    with contextlib.suppress(OSError), _fonts() as fonts:
        _parsed(page, lean=True).render(font_config=fonts).write_pdf()


def print_html(html: str, *, lean: bool = False) -> Printed:
    """Print a document. `lean` is quicker, and only for what the bundled templates made."""
    from weasyprint.urls import FatalURLFetchingError

    # A layout is full of cycles, so the last chunk's is in memory until it is collected. It is
    # still among the young objects, which are quick to look through.
    gc.collect(1)
    try:
        with no_collection():
            return _print(html, lean)
    except FatalURLFetchingError as failure:
        code, problem = "bad-template", f"a template asks for another file ({failure})"
        hint = "printing fetches nothing: put a picture or a font in a data: URL"
    except OSError as failure:
        reason = str(failure.strerror or failure).lower()
        code, problem = "unwritable", f"printing cannot write its temporary files: {reason}"
        hint = "free some space in the folder for temporary files"
    from converter.common.diagnostics import InputError, error

    raise InputError(error(code, problem, hint=hint))


def _is_known_version() -> bool:
    """Say whether this is the WeasyPrint whose insides the short cuts were tested on."""
    from weasyprint import __version__

    return str(__version__).startswith("70.")


def _print(html: str, lean: bool) -> Printed:
    with _fonts() as fonts:
        document = _parsed(html, lean).render(font_config=fonts)
        overflow = dict(sorted(each for page in document.pages for each in _overflow(page)))
        pdf = document.write_pdf(finisher=_spell_out)
        missing = (getattr(font, "missing", ()) for font in document.fonts.values())
        lacking = frozenset(chr(code) for codes in missing for code in codes)
        return Printed(pdf, overflow, tuple(_links(document)), lacking)


@contextlib.contextmanager
def _fonts() -> Iterator[Any]:
    from weasyprint.text.fonts import FontConfiguration

    fonts = FontConfiguration()
    try:
        yield fonts
    finally:
        # Only this removes its temporary copies of the fonts, and a worker ends without calling it.
        with holding_interrupts():
            fonts.__del__()


def _parsed(html: str, lean: bool) -> Any:
    from weasyprint import CSS, HTML

    class LeanHTML(HTML):  # type: ignore[misc]
        def _ua_stylesheets(self, *_: object, **__: object) -> list[Any]:
            return [CSS(string=_LEAN_DEFAULTS)]

    # Before 70, anchors and links come from the default styles.
    lean = lean and _is_known_version()
    return (LeanHTML if lean else HTML)(string=html, url_fetcher=_offline_fetcher())


def _spell_out(_: object, pdf: Any) -> None:
    """Make each private letter read as what it shows, such as d8."""
    readings = {
        f"<{ord(letter):04x}>".encode(): f"<{text.encode('utf-16-be').hex()}>".encode()
        for letter, text in LETTERS.items()
    }
    for each in pdf.objects:
        lines = getattr(each, "stream", [])
        if b"begincmap" in lines[:5]:
            for index, line in enumerate(lines):
                glyph, space, letter = line.rpartition(b" ")
                lines[index] = glyph + space + readings.get(letter, letter)


def _overflow(page: Any) -> Iterator[tuple[str, float]]:
    anchors = {name: place[1] * _POINTS_IN_A_PIXEL for name, place in page.anchors.items()}
    return overflow_on(anchors, page.height * _POINTS_IN_A_PIXEL)


def _links(document: Any) -> Iterator[PageLink]:
    # Their targets are in other chunks, so they are made when the chunks are joined.
    for number, page in enumerate(document.pages):
        for kind, anchor, (x1, y1, x2, y2), _ in page.links:
            if kind == "internal":
                corners = (x1, page.height - y2, x2, page.height - y1)
                left, bottom, right, top = (each * _POINTS_IN_A_PIXEL for each in corners)
                yield PageLink(number, anchor, (left, bottom, right, top))


def _offline_fetcher() -> Any:
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    fonts = {FONT_SCHEME + name: name for name in (*FONT_FILES, BOLD_LETTERS)}

    class Fetcher(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url in fonts:
                return URLFetcherResponse(url, plain_font(fonts[url]))
            return super().fetch(url, headers)

    return Fetcher(allowed_protocols={"data"}, fail_on_errors=True)
