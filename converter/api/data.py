"""The community's catalogues are fetched into the player's home folder, listed and removed.

Nothing here runs unless the player asks. New data takes the place of the old in one step, after
all of it has been checked, so a failure at any point leaves the old data whole.
"""

import io
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path, PurePath, PureWindowsPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from converter.api.repositories import zip_of_repository
from converter.common import limits
from converter.common.cache import digest_of
from converter.common.diagnostics import CommandHint, Diagnostic, InputError, Span, error, warning
from converter.common.files import safe_name
from converter.common.home import home_folder
from converter.common.names import fold, some_of
from converter.common.platform import IN_BROWSER
from converter.common.progress import Progress
from converter.readers.battlescribe.documents import kind_of, unpack
from converter.readers.community import (
    DATA_ENDINGS,
    Collection,
    FileIdentity,
    added_armies,
    collections,
    data_folder,
    identify,
    index_of,
)
from converter.readers.disk import files_in, load_file
from converter.readers.shelves import MemoryShelf, files_of_army
from converter.syntax.community import ShelvedArmy, community_data
from converter.syntax.source import Source
from converter.wh40k.editions import edition_named, edition_of, edition_title, is_our_game

_EDITION = re.compile(r"\d{1,2} ?(?:th|rd|e)?(?: edition)?|2008|heresy ?\d?|hh\d", re.IGNORECASE)
_REPOSITORY_PAGE = re.compile(r"(https://github\.com/[\w.-]+/[\w.-]+?)(?:\.git)?/?")
_SECONDS_TO_WAIT = 30
_PIECE = 65_536
_USUAL_SIZE = 3_000_000


class KnownSource(NamedTuple):
    name: str
    title: str
    url: str

    @property
    def edition(self) -> str:
        return self.name.partition("-")[0]


class Added(NamedTuple):
    collection: Collection
    is_changed: bool
    diagnostics: tuple[Diagnostic, ...]


def sources() -> list[KnownSource]:
    known = community_data()["sources"]
    return [KnownSource(name, each["title"], each["url"]) for name, each in known.items()]


def installed() -> list[Collection]:
    return collections()


def armies_of(collection: Collection) -> list[ShelvedArmy]:
    """Give the catalogues that a player would call armies, by name."""
    armies = (each for each in collection.armies() if not each.is_library)
    return sorted(armies, key=lambda each: fold(each.name))


def files_of(army: str) -> list[Source]:
    """Give the catalogue that a Codex line means among the added ones, and all that it needs."""
    return files_of_army(army, MemoryShelf({}, added_armies()), Source("", b""))


def content(folder: str, name: str) -> bytes:
    return load_file(data_folder() / folder / name).data


def add(wanted: str, progress: Progress = lambda done, total: None) -> Added:
    """Add a known source by its name, or a zip, a folder or a URL. Progress is out of 100."""
    known = next((each for each in sources() if each.name == _plain_name(wanted)), None)
    origin = known.url if known else wanted
    if origin.lower().startswith(("http://", "https://")):
        page = _REPOSITORY_PAGE.fullmatch(origin)
        url = f"{page[1]}/archive/HEAD.zip" if page else origin
        files = _unpacked(Source(url, download(url, lambda a, b: progress(50 * a // b, 100))))
    elif wanted and Path(wanted).exists():
        origin = str(Path(wanted).resolve())
        files = list(_files_at(Path(wanted)))
    else:
        hint = f"give a zip, a folder, a URL, or one of: {', '.join(e.name for e in sources())}"
        message = f"there is no source or file called {wanted}"
        raise InputError(error("not-found", message, hint=hint))
    span = Span(file=origin)
    found, damaged = _identified(files, lambda a, b: progress(50 + 50 * a // b, 100))
    identities = [each for each, _ in found.values()]
    game = _game_among(identities, known, span)
    others = {each.id for each in identities if each.is_system} - {game.id}
    kept = [each for each in identities if each.system not in others]
    edition = known.edition if known else edition_of(game.title)
    name = known.name if known else _free_name(game, edition)
    old = next((each for each in collections() if each.name == name), None)
    if lost := [each.file for each in old.files if each.file in damaged] if old else []:
        message = f"its copy of {some_of(lost, 3)} is damaged, so the old data was kept"
        raise InputError(error("bad-data", message, span, "try again another day"))
    contents = {each.file: found[each.file][1] for each in kept}
    folder = f"{name}-{digest_of(contents.values())[:8]}"
    origin = known.name if known else origin
    collection = Collection(name, edition, origin, date.today().isoformat(), folder, kept)
    _install(collection, contents, old)
    left_out = [*damaged, *(each.file for each in identities if each.system in others)]
    message = f"left out, as damaged or for another game: {some_of(left_out, 5)}"
    problems = (warning("left-out", message, span),) if left_out else ()
    return Added(collection, not old or old.folder != folder, problems)


def update(name: str, progress: Progress = lambda done, total: None) -> Added:
    """Fetch a collection again from where it came."""
    return add(_collection(name).origin, progress)


def remove(name: str) -> Collection:
    collection = _collection(name)
    (data_folder() / f"{collection.name}.json").unlink()
    _delete_files(collection)
    return collection


def download(url: str, progress: Progress) -> bytes:
    """Fetch a file whole. This is the only place where the program reaches the network."""
    if IN_BROWSER:
        return zip_of_repository(url, progress)
    from http.client import HTTPException, IncompleteRead
    from urllib.error import HTTPError
    from urllib.request import urlopen

    span, data = Span(file=url), bytearray()
    try:
        with urlopen(url, timeout=_SECONDS_TO_WAIT) as response:
            size = response.length or 0
            limits.FILE_SIZE.check(size, span)
            while piece := response.read1(_PIECE):
                data += piece
                limits.FILE_SIZE.check(len(data), span)
                progress(len(data), size or len(data) + _USUAL_SIZE)
            if len(data) < size:
                raise IncompleteRead(b"")
    except (OSError, HTTPException, ValueError) as failure:
        reason = "the server cannot be reached"
        if isinstance(failure, HTTPError):
            reason = f"the server answered with error {failure.code}"
        elif data:
            reason = "the download was cut short"
        hint = CommandHint(
            "check the connection and try again, or save the zip with a browser and add that",
            "check the connection and try again, or drop the army's catalogues on this page",
        )
        raise InputError(error("download", f"{reason}; nothing was changed", span, hint)) from None
    return bytes(data)


def _plain_name(wanted: str) -> str:
    """Give `10` for `10th`. The name of a file, such as `wh40k-10e.zip`, is never an edition."""
    with suppress(InputError):
        return edition_named(wanted) if _EDITION.fullmatch(wanted) else wanted
    return wanted


def _collection(name: str) -> Collection:
    here = collections()
    if found := next((each for each in here if each.name == _plain_name(name)), None):
        return found
    hint = f"there is: {', '.join(each.name for each in here)}" if here else "see sg40k data list"
    raise InputError(error("not-found", f"no data called {name} has been added", hint=hint))


def _files_at(path: Path) -> Iterator[Source]:
    size = 0
    paths = [e for e in files_in(path) if e.suffix.lower() in DATA_ENDINGS] if path.is_dir() else []
    for source in map(load_file, paths if path.is_dir() else [path]):
        for each in _unpacked(source):
            limits.UNPACKED_SIZE.check(size := size + len(each.data), Span(file=str(path)))
            yield each


def _unpacked(source: Source) -> list[Source]:
    members = unpack(source)
    with suppress(BadZipFile), ZipFile(io.BytesIO(source.data)) as archive:
        for path in map(PureWindowsPath, archive.namelist()):
            if ".." in path.parts or path.anchor:
                message = "the archive has a file that leads out of its folder, and was not used"
                raise InputError(error("bad-archive", message, source.span))
    return members


def _identified(
    files: Sequence[Source], progress: Progress
) -> tuple[dict[str, tuple[FileIdentity, bytes]], list[str]]:
    """Give each data file under the plain name that it will have, and name the damaged ones."""
    found, damaged, taken = {}, [], Counter[str]()
    for done, source in enumerate(files, start=1):
        path = PurePath(source.name)
        stem, ending = safe_name(path.stem), ".json" if path.suffix == ".json" else ".cat"
        if (kind := kind_of(source)) in ("catalogue", "gameSystem"):
            taken[stem.casefold()] += 1
            stem += f" ({copy})" if (copy := taken[stem.casefold()]) > 1 else ""
            name = stem + (".gst" if kind == "gameSystem" and ending == ".cat" else ending)
            try:
                if identity := identify(Source(name, source.data)):
                    found[name] = identity, source.data
            except InputError:
                damaged.append(name)
        progress(done, len(files))
    return found, damaged


def _game_among(
    files: Sequence[FileIdentity], known: KnownSource | None, span: Span
) -> FileIdentity:
    """Give the game system that most of the catalogues are for, if it is the one expected."""
    uses = Counter(each.system for each in files)
    game = max((e for e in files if e.is_system), key=lambda e: uses[e.id], default=None)
    if game is None or all(each.is_system for each in files):
        message = f"it holds no {'catalogue' if game else 'game system (a .gst file)'}"
    elif not is_our_game(game.title):
        message = f"it holds the data of {game.title}, which is not Warhammer 40,000"
    elif known and edition_of(game.title) not in (known.edition, None):
        message = f"it holds {game.title}, and not the {edition_title(known.edition)}"
    else:
        return game
    hint = "give a zip or folder of BattleScribe or New Recruit data, with its game system"
    raise InputError(error("bad-data", f"{message}; nothing was changed", span, hint))


def _free_name(game: FileIdentity, edition: str | None) -> str:
    """Name data by its edition. It replaces only a copy of the same game system."""
    here = collections()
    same = (each.name for each in here if (each.game.id, each.edition) == (game.id, edition))
    stem = edition or "-".join(fold(game.title).split())[:40]
    names = (stem, *(f"{stem}-{number}" for number in range(2, len(here) + 2)))
    free = (name for name in names if all(each.name != name for each in here))
    return next(same, None) or next(free)


def _install(collection: Collection, contents: dict[str, bytes], old: Collection | None) -> None:
    home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    data_folder().mkdir(exist_ok=True)
    target = data_folder() / collection.folder
    with tempfile.TemporaryDirectory(prefix=".new-", dir=data_folder()) as draft:
        for name, data in {**contents, "index": index_of(collection)}.items():
            Path(draft, name).write_bytes(data)
        target.mkdir(exist_ok=True)
        for name in contents:
            Path(draft, name).replace(target / name)
        Path(draft, "index").replace(data_folder() / f"{collection.name}.json")
    if old and old.folder != collection.folder:
        _delete_files(old)


def _delete_files(collection: Collection) -> None:
    if PurePath(collection.folder).name.startswith(f"{collection.name}-"):
        shutil.rmtree(data_folder() / PurePath(collection.folder).name, ignore_errors=True)
