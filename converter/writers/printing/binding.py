"""Joins the printed chunks of a PDF, and gives it its bookmarks."""

from collections.abc import Iterable, Sequence
from io import BytesIO

from pypdf import PdfReader, PdfWriter
from pypdf.generic import IndirectObject, NameObject

from converter.writers.typesetting.pages import Page


def bind(chunks: Iterable[bytes], pages: Sequence[Page], title: str) -> bytes:
    """The chunks' own dates and identifiers are left behind, so the bytes repeat."""
    writer = PdfWriter()
    for chunk in chunks:
        for printed in PdfReader(BytesIO(chunk)).pages:
            writer.add_page(printed, excluded_keys=["/Annots"])
    parents: list[IndirectObject] = []
    for index, page in enumerate(pages[: len(writer.pages)]):
        for level, name in page.bookmarks:
            del parents[level:]
            parent = parents[-1] if parents else None
            parents.append(writer.add_outline_item(title=name, page_number=index, parent=parent))
    writer.add_metadata({"/Title": title, "/Producer": "stargrunt40k"})
    # Cards must come out at their true size to fit their sleeves.
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    file = BytesIO()
    writer.write(file)
    return file.getvalue()
