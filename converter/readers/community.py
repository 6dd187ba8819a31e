"""The community's catalogues are told apart here, and are found in folders, uploads and the home.

Each collection in the home has a folder of files and, beside it, an index that names that folder.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath
from typing import Any, Literal, NamedTuple

from converter.common.cache import remembered
from converter.common.diagnostics import InputError
from converter.common.home import home_folder
from converter.readers.disk import load_file
from converter.syntax.community import ShelvedArmy
from converter.syntax.source import Source
from converter.wh40k.editions import EDITIONS, edition_of

DATA_ENDINGS = (".gst", ".gstz", ".cat", ".catz", ".json", ".bsr")
# A name alone means the edition that the conversion was made for, and then the newest.
_PREFERRED = ("5", *(each for each in reversed(EDITIONS) if each.isdigit()), *EDITIONS, None)


class Identity(NamedTuple):
    """A list builder's file says this of itself."""

    file: str
    kind: Literal["roster", "catalogue", "library", "game system"]
    id: str
    title: str
    system: str
    """This is the id of its game system, or its own if it is one."""
    links: Sequence[str]
    units: Sequence[str]

    @property
    def is_system(self) -> bool:
        return self.kind == "game system"


def identify(source: Source) -> Identity | None:
    """Identify a plain file, or give nothing if it is no builder's. Damage raises `InputError`."""
    facts = remembered("identity", [source.data], partial(_facts_of, source))
    return Identity(source.name, *facts) if facts else None


def _facts_of(source: Source) -> list[object]:
    from converter.readers.battlescribe.documents import inside, load

    root = load(source)
    kinds = {"roster": "roster", "gameSystem": "game system", "catalogue": "catalogue"}
    if root.tag not in kinds:
        return []
    kind = (
        "library" if root.tag == "catalogue" and root.get("library") == "true" else kinds[root.tag]
    )
    title = root.get("name", "").strip()
    own = root.get("id", "") or (title if root.tag == "catalogue" else "")
    system = own if root.tag == "gameSystem" else root.get("gameSystemId", "")
    links = [each.get("targetId", "") for each in inside(root, "catalogueLinks")]
    units = [e.get("name", "") for e in inside(root, "entryLinks", "selectionEntries", "entries")]
    return [kind, own, title, system, links, units]


def _data_files(files: Iterable[Source]) -> Iterator[Source]:
    """Give each file that starts as a catalogue or a game system does, out of any archive."""
    for file in files:
        from converter.readers.battlescribe.documents import kind_of, unpack

        with suppress(InputError):
            yield from (e for e in unpack(file) if kind_of(e) in ("catalogue", "gameSystem"))


@dataclass(frozen=True)
class _Army(ShelvedArmy):
    _files: Sequence[str] = field(compare=False)
    _open: Callable[[str], Source] = field(compare=False)

    def sources(self) -> list[Source]:
        return list(map(self._open, self._files))

    def summary(self, summarise: Callable[[Any], Any]) -> Any:
        sources = self.sources()

        def work() -> Any:
            from converter.readers.battlescribe.documents import load
            from converter.readers.battlescribe.index import Index
            from converter.readers.shelves import MemoryShelf

            shelf = MemoryShelf({each.name: each.data for each in sources})
            return summarise(Index(load(sources[0]), sources[0], shelf))

        return remembered(summarise.__name__, (each.data for each in sources), work)


def armies_in(files: Iterable[Source]) -> list[ShelvedArmy]:
    """Give the catalogues among some files. Any that is damaged is passed over."""
    sources = {each.name: each for each in _data_files(files)}
    identities: list[Identity] = []
    for source in sources.values():
        with suppress(InputError):
            identities += filter(None, [identify(source)])
    armies = _armies(identities, sources.__getitem__)
    return sorted(armies, key=lambda each: _PREFERRED.index(each.edition))


def _armies(
    identities: Sequence[Identity],
    open_file: Callable[[str], Source],
    collection: str = "",
    edition: str | None = None,
) -> Iterator[ShelvedArmy]:
    by_id: dict[str, list[Identity]] = {}
    for each in identities:
        by_id.setdefault(each.id, []).append(each)
    for each in (each for each in identities if not each.is_system):
        files = _drawn_on(each, by_id)
        game = next((other.title for other in files if other.is_system), None)
        names = [other.file for other in files]
        yield _Army(
            each.title or PurePath(each.file).stem, each.file, edition or edition_of(game),
            collection, each.kind == "library", tuple(each.units), names, open_file,
        )  # fmt: skip


def _drawn_on(catalogue: Identity, by_id: dict[str, list[Identity]]) -> list[Identity]:
    """Give it and all that it needs. Editions may share an id, so the nearest file counts."""
    found = {catalogue.id: catalogue}
    waiting = [catalogue]

    def is_foreign(other: Identity) -> bool:
        return other.system != catalogue.system and other.system in by_id

    def nearness(other: Identity) -> int:
        return len({*PurePath(other.file).parents} & {*PurePath(catalogue.file).parents})

    for each in waiting:
        for wanted in (each.system, *each.links):
            files = [other for other in by_id.get(wanted, ()) if not is_foreign(other)]
            if files and wanted not in found:
                found[wanted] = max(files, key=nearness)
                waiting.append(found[wanted])
    return waiting


class Collection(NamedTuple):
    """A collection is the files of one game system, as `sg40k data add` keeps them."""

    name: str
    edition: str | None
    origin: str
    """It came from this source, URL or path, and is updated from there."""
    added: str
    folder: str
    files: Sequence[Identity]

    @property
    def game(self) -> Identity:
        return next(each for each in self.files if each.is_system)

    def armies(self) -> list[ShelvedArmy]:
        folder = data_folder() / self.folder
        files = [each._replace(file=str(folder / each.file)) for each in self.files]
        return list(_armies(files, lambda name: load_file(Path(name)), self.name, self.edition))


def data_folder() -> Path:
    return home_folder() / "data"


def collections() -> list[Collection]:
    """Give what has been added. One whose index or folder is damaged counts as not there."""
    found = []
    for index in sorted(data_folder().glob("*.json")):
        with suppress(OSError, ValueError, TypeError, KeyError):
            fields = json.loads(index.read_bytes())
            files = [Identity(**each) for each in fields.pop("files")]
            if (data_folder() / fields["folder"]).is_dir():
                found.append(Collection(**fields, files=files))
    return sorted(found, key=lambda each: (_PREFERRED.index(each.edition), each.name))


def added_armies() -> list[ShelvedArmy]:
    return [army for each in collections() for army in each.armies()]


def index_of(collection: Collection) -> bytes:
    files = [each._asdict() for each in collection.files]
    return json.dumps(collection._asdict() | {"files": files}).encode()
