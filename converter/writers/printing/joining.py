"""Joins the printed chunks of a PDF, and gives it its bookmarks and links."""

from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO

from converter.writers.printing.results import Printed


def join_chunks(
    chunks: Iterable[Printed],
    numbers: Sequence[int],
    starts: Mapping[str, int],
    bookmarks: Iterable[tuple[int, int, str]],
    title: str,
) -> bytes:
    """Make one PDF. `numbers` are those of the chunks' pages, in the order in which they come.

    `starts` has the index of each anchor's page, and a bookmark is such an index, a level and a
    name. The chunks' own dates and identifiers are left behind, so the bytes repeat.
    """
    from pypdf import PdfReader, PdfWriter
    from pypdf.annotations import Link
    from pypdf.generic import IndirectObject, NameObject

    sheets = [
        (sheet, [link for link in chunk.links if link.page == index])
        for chunk in chunks
        for index, sheet in enumerate(PdfReader(BytesIO(chunk.pdf)).pages)
    ]
    if len(sheets) == len(numbers):
        sheets = [sheets[index] for index in sorted(range(len(sheets)), key=numbers.__getitem__)]
    writer = PdfWriter()
    links = []
    for index, (sheet, on_it) in enumerate(sheets):
        writer.add_page(sheet, excluded_keys=["/Annots"])
        links += [link._replace(page=index) for link in on_it]
    for link in links:
        if link.anchor in starts:
            target = Link(rect=link.box, target_page_index=starts[link.anchor])
            writer.add_annotation(link.page, target)
    parents: list[IndirectObject] = []
    for index, level, name in bookmarks:
        if index < len(sheets):
            del parents[level:]
            parent = parents[-1] if parents else None
            parents.append(writer.add_outline_item(title=name, page_number=index, parent=parent))
    writer.add_metadata({"/Title": title, "/Producer": "stargrunt40k"})
    # Cards must come out at their true size to fit their sleeves.
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    file = BytesIO()
    writer.write(file)
    return file.getvalue()
