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
from converter.common.frozen import Frozen
from converter.common.home import home_folder
from converter.readers.disk import load_file
from converter.syntax.community import ShelvedArmy
from converter.syntax.source import Source
from converter.wh40k.editions import EDITIONS, edition_of

DATA_ENDINGS = (".gst", ".gstz", ".cat", ".catz", ".json", ".bsr")
# A name alone means the edition that the conversion was made for, and then the newest.
_PREFERRED = ("5", *(each for each in reversed(EDITIONS) if each.isdigit()), *EDITIONS, None)


class FileIdentity(Frozen):
    """A list builder's file is known by its id and its game system, whatever it is called."""

    kind: Literal["roster", "catalogue", "library", "game system"]
    id: str
    system: str
    """This is the id of its game system, or its own if it is one."""
    title: str
    links: tuple[str, ...] = ()
    """These are the ids of the catalogues that it draws on."""
    units: tuple[str, ...] = ()
    file: str = ""

    @property
    def key(self) -> tuple[str, str]:
        return self.id, self.system

    @property
    def needs(self) -> set[tuple[str, str]]:
        """Give the keys of the files that it draws on."""
        return {(each, self.system) for each in (self.system, *self.links)} - {self.key}

    @property
    def is_system(self) -> bool:
        return self.kind == "game system"

    @property
    def is_support(self) -> bool:
        """It is there only for other files to draw on."""
        return self.is_system or self.kind == "library"


def identify(source: Source) -> FileIdentity | None:
    """Identify a plain file, or give nothing if it is no builder's. Damage raises `InputError`."""
    facts = remembered("identity", [source.data], partial(_facts_of, source))
    return FileIdentity(file=source.name, **facts) if facts else None


def _facts_of(source: Source) -> dict[str, object]:
    from converter.readers.battlescribe.documents import inside, load

    root = load(source)
    kinds = {"roster": "roster", "gameSystem": "game system", "catalogue": "catalogue"}
    if root.tag not in kinds:
        return {}
    is_library = root.tag == "catalogue" and root.get("library") == "true"
    title = root.get("name", "").strip()
    own = root.get("id", "") or (title if root.tag == "catalogue" else "")
    entries = inside(root, "entryLinks", "selectionEntries", "entries")
    return {
        "kind": "library" if is_library else kinds[root.tag],
        "id": own,
        "system": own if root.tag == "gameSystem" else root.get("gameSystemId", ""),
        "title": title,
        "links": [each.get("targetId", "") for each in inside(root, "catalogueLinks")],
        "units": [each.get("name", "") for each in entries],
    }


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

            return summarise(Index(load(sources[0]), sources[0], sources[1:]))

        return remembered(summarise.__name__, (each.data for each in sources), work)


def armies_in(files: Iterable[Source]) -> list[ShelvedArmy]:
    """Give the catalogues among some files. Any that is damaged is passed over."""
    sources: dict[str, Source] = {}
    for file in files:
        from converter.readers.battlescribe.documents import data_files

        sources |= {each.name: each for each in data_files(file)}
    identities: list[FileIdentity] = []
    for source in sources.values():
        with suppress(InputError):
            identities += filter(None, [identify(source)])
    armies = _armies(identities, sources.__getitem__)
    return sorted(armies, key=lambda each: _PREFERRED.index(each.edition))


def _armies(
    identities: Sequence[FileIdentity],
    open_file: Callable[[str], Source],
    collection: str = "",
    edition: str | None = None,
) -> Iterator[ShelvedArmy]:
    by_id: dict[str, list[FileIdentity]] = {}
    for each in identities:
        by_id.setdefault(each.id, []).append(each)
    for each in (each for each in identities if not each.is_system):
        files = _drawn_on(each, by_id)
        game = next((other.title for other in files if other.is_system), None)
        names = [other.file for other in files]
        yield _Army(
            each.title or PurePath(each.file).stem, each.file, edition or edition_of(game),
            collection, each.kind == "library", each.units, names, open_file,
        )  # fmt: skip


def _drawn_on(catalogue: FileIdentity, by_id: dict[str, list[FileIdentity]]) -> list[FileIdentity]:
    """Give it and all that it needs. Editions may share an id, so the nearest file counts."""
    found = {catalogue.id: catalogue}
    waiting = [catalogue]

    def is_foreign(other: FileIdentity) -> bool:
        return other.system != catalogue.system and other.system in by_id

    def nearness(other: FileIdentity) -> int:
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
    files: Sequence[FileIdentity]

    @property
    def game(self) -> FileIdentity:
        return next(each for each in self.files if each.is_system)

    def armies(self) -> list[ShelvedArmy]:
        folder = data_folder() / self.folder
        files = [each.but(file=str(folder / each.file)) for each in self.files]
        return list(_armies(files, lambda name: load_file(Path(name)), self.name, self.edition))


def data_folder() -> Path:
    return home_folder() / "data"


def collections() -> list[Collection]:
    """Give what has been added. One whose index or folder is damaged counts as not there."""
    found = []
    for index in sorted(data_folder().glob("*.json")):
        with suppress(OSError, ValueError, TypeError, KeyError):
            fields = json.loads(index.read_bytes())
            files = [FileIdentity(**each) for each in fields.pop("files")]
            if (data_folder() / fields["folder"]).is_dir():
                found.append(Collection(**fields, files=files))
    return sorted(found, key=lambda each: (_PREFERRED.index(each.edition), each.name))


def added_armies() -> list[ShelvedArmy]:
    return [army for each in collections() for army in each.armies()]


def index_of(collection: Collection) -> bytes:
    files = [each.model_dump() for each in collection.files]
    return json.dumps(collection._asdict() | {"files": files}).encode()
