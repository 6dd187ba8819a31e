"""The entries that an army can take directly: the catalogue's own, and those that it imports."""

from collections.abc import Iterator, Sequence

from converter.common.diagnostics import Skipped, Span
from converter.common.limits import UNITS
from converter.common.names import counted
from converter.readers.battlescribe.catalogues.choices import Choice
from converter.readers.battlescribe.catalogues.conditions import is_hidden
from converter.readers.battlescribe.catalogues.entries import Entry
from converter.readers.battlescribe.catalogues.index import ENTRY_LISTS, Index
from converter.readers.battlescribe.catalogues.linked import Document
from converter.readers.battlescribe.documents import Element


def root_entries(index: Index, documents: Sequence[Document]) -> tuple[list[Entry], list[Skipped]]:
    """Its own count even if hidden, as a switch such as `Show Legends` would show them."""
    entries: list[Entry] = []
    skipped = []
    UNITS.check(sum(1 for _ in _listed(documents[0])), Span(file=documents[0].name))
    for element in _listed(documents[0]):
        cycles = len(index.cycles)
        if entry := index.entry(element):
            entries += _ungrouped(Choice(index, entry))
        else:
            name = element.get("name") or f"link to {element.get('targetId')}"
            reason = "it is defined in a file that was not found"
            if len(index.cycles) > cycles:
                reason = "its links lead in a circle"
            skipped.append(Skipped(name=name, reason=reason, span=index.span(element)))
    for document in (each for each in documents[1:] if each.offers_units):
        elements = [each for each in _listed(document) if each.get("import") != "false"]
        offers = [Choice(index, entry) for each in elements if (entry := index.entry(each))]
        shown = [each for each in offers if not is_hidden(each)]
        entries += [entry for each in shown for entry in _ungrouped(each)]
        if hidden := len(offers) - len(shown):
            name = f"{counted(hidden, 'entry', 'entries')} of {document.root.get('name')}"
            reason = "hidden from this army, as allies or Legends are: convert that catalogue"
            skipped.append(Skipped(name=name, reason=reason, span=index.span(document.root)))
    return entries, skipped


def _listed(document: Document) -> Iterator[Element]:
    return (each for holder in document.root.iterchildren(*ENTRY_LISTS) for each in holder)


def _ungrouped(choice: Choice) -> Iterator[Entry]:
    if choice.is_group:
        yield from (entry for each in choice.slots for entry in _ungrouped(each))
    else:
        yield choice.entry
