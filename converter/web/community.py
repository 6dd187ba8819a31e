"""The community's data is offered to lists here. Each takes a copy, so none changes unasked."""

from collections.abc import Mapping
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import PurePath

from converter.api import data
from converter.api.files import File
from converter.common.names import some_of
from converter.common.progress import Progress
from converter.web.armies import Army
from converter.web.jobs import Task
from converter.web.store import Dropped, ListDraft, Store

_USUAL_SOURCES = ("5", "10", "11")


def on_offer() -> list[tuple[str, str]]:
    """Give each added army's full name, and the game that it is for."""
    every = ((each, data.armies_of(each)) for each in data.installed())
    return [(army.full_name, each.game.title) for each, armies in every for army in armies]


def sources_to_add() -> list[data.KnownSource]:
    here = [each.name for each in data.installed()]
    return [
        each for each in data.sources() if each.name in _USUAL_SOURCES and each.name not in here
    ]


def fetching(form: Mapping[str, str]) -> Task | None:
    """Give the work of adding or updating the data, if that is the button that was pressed."""
    # Only a known source can be asked for: a form never names a file or an address.
    known = [each for each in data.sources() if each.name == form.get("data")]
    steps = [partial(data.add, each.name) for each in known]
    steps += [partial(data.update, e.name) for e in data.installed() if "update-data" in form]

    def work(progress: Progress) -> str:
        def report(before: int, done: int, total: int) -> None:
            progress(100 * (before * total + done) // (len(steps) * total), 100)

        fetched = [step(partial(report, before)) for before, step in enumerate(steps)]
        changed = [each.collection.game.title for each in fetched if each.is_changed]
        return f"{some_of(changed)} is now here." if changed else "The data is up to date."

    title = known[0].title.partition(":")[0] if known else "The community's data"
    return Task(title, (), work, "Fetching from GitHub: {}% done") if steps else None


def is_added(file: Dropped) -> bool:
    return any(file.name == each.file for kept in data.installed() for each in kept.files)


def kept_files(name: str, store: Store) -> list[Dropped]:
    """Copy the added army of that name into the store, and after it all that it draws on."""
    files = [File(PurePath(each.name).name, each.data) for each in data.files_of(name)]
    return [store.keep(each, each.identity()) for each in files]


def with_armies_it_names(army: Army, store: Store) -> ListDraft:
    """Give a list the added armies that its Codex lines name, if it has no such files yet."""
    draft = army.draft
    if any(each.code == "unknown-codex" for each in army.problems):
        lacking = (each for each in army.listing.codex_names if not army.listing.files.called(each))
        kept = (file for name in lacking for file in kept_files(name, store))
        files = {each.name: each.digest for each in kept} | dict(draft.files)
        return draft.but(files=tuple(sorted(files.items())))
    return draft


def state_of(edition: str | None) -> str:
    """Give a mark that changes whenever the data of an edition does."""
    return " ".join(each.folder for each in data.installed() if each.edition == edition)


def newer_files(draft: ListDraft, held: list[Dropped]) -> list[tuple[str, str]]:
    """Give the folder and name of each added file that a list has another version of."""
    digests = {each.identity.key: each.digest for each in held if each.identity}
    return [
        (kept.folder, file.file)
        for kept in (data.installed() if draft.files else ())
        for file in kept.files
        if (digest := digests.get((file.id, file.system)))
        and digest != _digest(kept.folder, file.file)
    ]


def has_newer_data(draft: ListDraft, held: list[Dropped]) -> bool:
    roster = draft.roster
    if roster and roster.export and state_of(roster.edition) not in ("", roster.data):
        return True
    return bool(newer_files(draft, held))


def uploads_to_update(draft: ListDraft, held: list[Dropped]) -> list[File]:
    """Give the files that bring a list up to date, as if the player had dropped them."""
    files = [File(name, data.content(folder, name)) for folder, name in newer_files(draft, held)]
    roster = draft.roster
    return files + ([File(roster.file, roster.export.encode())] if roster and roster.export else [])


@lru_cache(maxsize=256)
def _digest(folder: str, name: str) -> str:
    """A folder is named by its content, so this never changes."""
    return sha256(data.content(folder, name)).hexdigest()
