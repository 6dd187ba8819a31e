"""The game system and the linked catalogues of a catalogue, found by id among its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from converter.common.diagnostics import Diagnostic, InputError, warning
from converter.readers.battlescribe.archives import unpack
from converter.readers.battlescribe.catalogues.legacy import upgrade
from converter.readers.battlescribe.documents import Element, load
from converter.syntax.source import Shelf, Source, text_of

_XML_ROOT = re.compile(r"<(?:\w{1,20}:)?(?:catalogue|gameSystem)\s([^<]{0,4000})")
_XML_ID = re.compile(r"""(?:^|\s)id\s*=\s*["']([^"']{0,200})["']""")
_JSON_ROOT = re.compile(r'\s*\{.{0,400}?"(?:catalogue|gameSystem)"\s*:\s*\{', re.DOTALL)
_HEAD = 8192


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    root: Element
    offers_units: bool = False
    """Whether its root entries belong to the catalogue being read."""
    file: str = ""
    """The file that holds it, which may be an archive of several."""


def gather(root: Element, source: Source, shelf: Shelf) -> tuple[list[Document], Diagnostic | None]:
    """The catalogue, then what it draws on; and one warning that names whatever is missing."""
    upgrade(root)
    search = _Search(source, shelf)
    documents = {root.get("id", ""): Document(source.name, root, offers_units=True)}
    missing: dict[str, str] = {}
    waiting = list(documents.values())
    for document in waiting:
        for wanted, name, imports in _needs(document.root):
            offers = imports and document.offers_units
            found = documents.get(wanted)
            if wanted in missing or (found and (found.offers_units or not offers)):
                continue
            if found := found or search.find(wanted):
                documents[wanted] = Document(found.name, found.root, offers, found.file)
                waiting.append(documents[wanted])
            else:
                missing[wanted] = name
    return list(documents.values()), _missing(list(missing.values()), source)


def _needs(root: Element) -> Iterator[tuple[str, str, bool]]:
    if system := root.get("gameSystemId"):
        yield system, "its game system (a .gst file)", False
    for link in root.iterfind("catalogueLinks/catalogueLink"):
        name = f"the catalogue {link.get('name') or link.get('targetId')}"
        yield link.get("targetId", ""), name, link.get("importRootEntries") == "true"


def _missing(names: list[str], source: Source) -> Diagnostic | None:
    if not names:
        return None
    message = f"cannot find {', '.join(dict.fromkeys(names))}, so units or weapons may be missing"
    hint = "put the missing files in the same folder as this one"
    return warning("missing-catalogue", message, source.span, hint)


class _Search:
    """Looks at each neighbour once, and only as far down the shelf as it must."""

    def __init__(self, source: Source, shelf: Shelf) -> None:
        self._unseen = self._candidates(source, shelf)
        self._seen: list[tuple[Source, str, str | None]] = []
        self._loaded: dict[int, Element | None] = {}

    def find(self, wanted: str) -> Document | None:
        position = 0
        while position < len(self._seen) or self._look_further():
            candidate, file, known_id = self._seen[position]
            if known_id == wanted or (known_id is None and _may_have_id(candidate, wanted)):
                root = self._load(position)
                if root is not None and root.get("id") == wanted:
                    return Document(candidate.name, root, file=file)
            position += 1
        return None

    def _look_further(self) -> bool:
        found = next(self._unseen, None)
        self._seen += [found] if found else []
        return found is not None

    def _load(self, position: int) -> Element | None:
        if position not in self._loaded:
            try:
                self._loaded[position] = root = load(self._seen[position][0])
                upgrade(root)
            except InputError:
                self._loaded[position] = None
        return self._loaded[position]

    @staticmethod
    def _candidates(source: Source, shelf: Shelf) -> Iterator[tuple[Source, str, str | None]]:
        """Each data file, with its id if the head tells it. In JSON the id may stand anywhere."""
        for neighbour in shelf.neighbours(source):
            try:
                members = unpack(neighbour)
            except InputError:
                continue
            for member in members:
                head = text_of(_whole_characters(member.data[:_HEAD]))
                if _JSON_ROOT.match(head):
                    yield member, neighbour.name, None
                elif (tag := _XML_ROOT.search(head)) and (found := _XML_ID.search(tag[1])):
                    yield member, neighbour.name, found[1]


def _whole_characters(head: bytes) -> bytes:
    """A UTF-8 head cut inside a character would be taken for another encoding."""
    return head if b"\0" in head[:4] else head.decode("utf-8", "ignore").encode("utf-8")


def _may_have_id(candidate: Source, wanted: str) -> bool:
    return bool(re.search(rf'"id"\s*:\s*"{re.escape(wanted)}"', text_of(candidate.data)))
