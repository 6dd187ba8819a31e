"""The codexes that a list names, those on offer, and the units in them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from converter import InputError, wh40k
from converter.common.names import name_key
from converter.syntax.fields import Field
from converter.syntax.keys import Key
from converter.syntax.phrases import read_names
from converter.syntax.text import is_quoted, quote_text
from converter.web.armies import Army
from converter.web.store import Draft, Store
from converter.web.text import editing
from converter.web.text.editing import Edit
from converter.web.text.outline import Outline, value_in
from converter.web.uploads import is_game_system
from converter.writers.browsing import shelf
from converter.writers.browsing.search import search


class OnOffer(NamedTuple):
    name: str
    """What a `Codex:` line calls it."""
    detail: str


class Pick(NamedTuple):
    """A unit of the list's codexes. `place` is its number among all of them."""

    place: int
    codex: wh40k.Force
    unit: wh40k.Unit
    reason: str = ""


def on_offer(store: Store) -> list[OnOffer]:
    """The bundled codexes, then the files dropped in for any list."""
    bundled = [OnOffer(each.title, each.size) for each in shelf.codexes()]
    names = dict.fromkeys(name for files in store.file_sets() for name in files)
    return bundled + [OnOffer(name, "your file") for name in names if not is_game_system(name)]


def with_files_for(draft: Draft, name: str, store: Store) -> Draft:
    """A codex that was dropped in for another list comes with its game system."""
    own = dict(draft.files)
    files = next((each for each in (own, *store.file_sets()) if name in each), {})
    return draft.but(files=tuple(sorted((files | own).items())))


def named_in(army: Army) -> list[str]:
    return [name for line in army.outline.fields(Key.CODEX) for name in _names(line, army)]


def with_codex(army: Army, name: str) -> Edit:
    named = named_in(army)
    if name_key(name) in map(name_key, named):
        return Edit(army.draft.text)
    # Naming any codex stops the others from being guessed, so those are named too.
    guessed = (
        [] if named else [c.force.name for c in army.library.codexes if not c.is_typed_in_list]
    )
    lines = [f"{Key.CODEX}: {quote_text(each)}" for each in dict.fromkeys([*guessed, name])]
    above = [each.head.line.number for each in army.outline.fields(Key.ARMY, Key.CODEX)]
    return editing.splice(army.outline, max(above, default=0), 0, lines)


def without_codex(army: Army, name: str) -> Edit:
    edit = Edit(army.draft.text)
    for line in reversed([*army.outline.fields(Key.CODEX)]):
        if name in (names := _names(line, army)):
            others = ", ".join(quote_text(each) for each in names if each != name)
            edit = editing.rewrite_field(Outline(edit.text), line, others)
    return edit


def _names(line: Field, army: Army) -> list[str]:
    whole = value_in(line)
    if "," in whole and whole not in dict(army.draft.files) and not is_quoted(line.values[0].text):
        with suppress(InputError):
            return [each.name for each in read_names(line.values[0])]
    return [whole] if whole else []


def picks(forces: Sequence[wh40k.Force], words: str = "") -> list[Pick]:
    """Every unit, or those that the words find by name, wargear or rule."""
    every = [(force, unit) for force in forces for unit in force.units]
    if not words.strip():
        return [Pick(place, *each) for place, each in enumerate(every)]
    places = {id(unit): place for place, (_, unit) in enumerate(every)}
    hits = {places[id(hit.unit)]: hit.reason for hit in search(forces, words)}
    # While a name is half typed, any part of it will do.
    typed = {p: "" for p, (_, unit) in enumerate(every) if words.lower() in unit.name.lower()}
    found = [Pick(place, *every[place], reason) for place, reason in (hits | typed).items()]
    return sorted(found, key=lambda pick: (bool(pick.reason), pick.place))
