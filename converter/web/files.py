"""Give a list its files, from among all that were ever dropped into the app.

A catalogue is known by its id and its game system. Its name is only what a `Codex:` line calls it.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import PurePath
from typing import NamedTuple

from converter.api.files import file_meant, is_picture
from converter.common.diagnostics import Span, errors_in, warning
from converter.common.names import name_key
from converter.web import community
from converter.web.armies import Reader
from converter.web.problems import RefusalError
from converter.web.store import Dropped, ListDraft, Store
from converter.writers import shelf

PASTED = "Pasted text"
GUESSED = "assumed-catalogue"
_OWN_FILE = "file:"
_ADDED = "data:"


class OnOffer(NamedTuple):
    value: str
    """This is a bundled codex's title, `data:` and an army, or `file:` and a digest."""
    title: str
    detail: str


def codexes_on_offer(store: Store, besides: Iterable[str] = ()) -> list[OnOffer]:
    """Give the bundled and the added codexes, and then the latest of each file that lists use."""
    offers = [OnOffer(each.title, each.title, each.size) for each in shelf.codexes()]
    offers += [OnOffer(_ADDED + name, name, game) for name, game in community.on_offer()]
    dropped, users = store.dropped(), store.files_in_use()
    systems = {e.identity.id: e.identity.title for e in reversed(dropped) if e.identity}
    seen: set[object] = set()
    for digest, name, identity in (
        e for e in dropped if not (e.identity and community.is_added(e))
    ):
        key = identity.key if identity else name
        if is_picture(name):
            continue
        if digest not in users or key in seen or (identity and identity.is_support):
            continue
        seen.add(key)
        if identity:
            title, detail = identity.title or name, systems.get(identity.system, name)
        else:
            title, detail = PASTED if name.startswith(PASTED) else name, f"from {users[digest]}"
        offers.append(OnOffer(_OWN_FILE + digest, title, detail))
    hidden = set(besides)
    return [each for each in offers if each.value.removeprefix(_OWN_FILE) not in hidden]


def with_codex(draft: ListDraft, value: str, store: Store, reader: Reader) -> ListDraft:
    """Add one of the codexes on offer to a list."""
    if value.startswith(_ADDED):
        kept = community.kept_files(value.removeprefix(_ADDED), store)
        value = _OWN_FILE + (kept[0].digest if kept else "")
    if value.startswith(_OWN_FILE):
        file = next((e for e in store.dropped() if _OWN_FILE + e.digest == value), None)
        if file is None:
            raise RefusalError("That file is no longer here. Drop it on this page again.")
        listing = reader.army(draft).listing
        draft, value = pinned(draft, file)
        named = listing.with_codex(value)
        return completed(named.but(files=draft.files), store)
    return reader.army(draft).listing.with_codex(value)


def held_by(draft: ListDraft, store: Store) -> list[Dropped]:
    """Give a list's files, under the names that it has for them."""
    identities = {each.digest: each.identity for each in store.dropped()}
    return [Dropped(digest, name, identities.get(digest)) for name, digest in draft.files]


def pinned(draft: ListDraft, file: Dropped, name: str = "") -> tuple[ListDraft, str]:
    """Give a list a file, in place of the one called `name` or else under a name that is free."""
    files, path = dict(draft.files), PurePath(file.name)
    taken = {name_key(each) for each, digest in files.items() if digest != file.digest}
    names = (
        f"{path.stem} ({number}){path.suffix}" if number > 1 else file.name for number in count(1)
    )
    name = name or next(each for each in names if name_key(each) not in taken)
    return draft.but(files=tuple(sorted((files | {name: file.digest}).items()))), name


def needs_of(files: Sequence[Dropped]) -> set[tuple[str, str]]:
    return {need for each in files if each.identity for need in each.identity.needs}


def lacked_by(draft: ListDraft, store: Store) -> set[tuple[str, str]]:
    held = held_by(draft, store) if draft.files else []
    return needs_of(held) - {each.identity.key for each in held if each.identity}


def completed(draft: ListDraft, store: Store) -> ListDraft:
    """Give a list the game systems and libraries that it lacks, wherever they were dropped."""
    latest = {each.identity.key: each for each in reversed(store.dropped()) if each.identity}
    while True:
        if not (found := sorted(lacked_by(draft, store) & latest.keys())):
            return draft
        for key in found:
            draft, _ = pinned(draft, latest[key])


def with_files_it_names(draft: ListDraft, store: Store, reader: Reader) -> ListDraft:
    """Find the files that a saved list names, and warn of each, since a name proves nothing."""
    listing = reader.army(draft).listing
    for name in (
        each
        for each in listing.named_codexes(e.name for e in store.dropped())
        if not listing.files.called(each)
    ):
        alike = {
            e.identity.key if e.identity else e.name: e
            for e in reversed(store.dropped())
            if file_meant(name, [e.name])
        }
        trials = {
            each: completed(pinned(draft, each)[0], store) for each in reversed(alike.values())
        }
        if not trials:
            continue
        file = min(trials, key=lambda each: len(errors_in(reader.army(trials[each]).problems)))
        games = (each.identity for each in held_by(trials[file], store) if each.identity)
        game = next(
            (each.title for each in games if file.identity and each.id == file.identity.system), ""
        )
        message = "the list names this file, and was given one that was dropped earlier"
        message += f", for {game}" if game else ""
        hint = "if it was made with another, drop that one on this page"
        problem = warning(GUESSED, message, Span(file=file.name), hint)
        draft = trials[file].but(imported=(*draft.imported, problem))
    return community.with_armies_it_names(reader.army(draft), store)
