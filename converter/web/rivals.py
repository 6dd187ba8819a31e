"""The forces that a list can be tried against."""

from typing import NamedTuple

from converter import stargrunt
from converter.analysis.balance.pieces import allied
from converter.readers.bundled import bundled_armies
from converter.web.armies import Army
from converter.web.store import Draft, Store
from converter.web.view import View
from converter.writers.browsing import shelf


class Rivals(NamedTuple):
    menu: dict[str, dict[str, str]]
    """Under each heading, the titles by their values in the address."""
    chosen: str
    force: stargrunt.Force


def example(name: str) -> Draft | None:
    """A bundled army, by its exact name."""
    path = bundled_armies().get(name)
    if not path:
        return None
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    # Its advice on commands is not for the page.
    return Draft(text="".join(line for line in lines if "sg40k " not in line))


def fielded(army: Army) -> stargrunt.Force:
    """The list or, while it is empty, one of each unit of its codexes."""
    if army.force.units:
        return army.force
    forces = [force for each in army.codex_conversions() for force in each.forces if force.units]
    return allied(forces) if forces else army.force


def rivals_of(army: Army, list_id: str, store: Store, view: View, *, codexes: bool) -> Rivals:
    """The rival plays by this list's rules."""
    saved = {each.id: each.title for each in store.entries() if each.id != list_id}
    armies = {each.name: str(each) for each in shelf.armies()}
    books = {each.name: each.title for each in shelf.codexes() if codexes}
    menu = {
        "Your lists": {list_id: f"{army.force.name} (this list)", **saved},
        "Example armies": armies,
        "Codexes": books,
    }
    chosen = view["rival"]
    if not any(chosen in each for each in menu.values()):
        others = [name for name, title in armies.items() if not title.startswith(army.force.name)]
        # An example army's comments name its match.
        chosen = next((name for name in others if name in army.draft.text), (*others, list_id)[0])
    version = store.version(chosen) if chosen in saved else None
    draft = version.draft if version else example(chosen) or army.draft
    if chosen in books:
        draft = Draft(text=f"Codex: {chosen}\n")
    return Rivals(menu, chosen, fielded(army.reader.army(draft, army.rules)))
