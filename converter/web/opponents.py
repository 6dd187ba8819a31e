"""Choose a list's opponent, for the screens that try one force against another."""

from typing import NamedTuple

from converter.api.files import example_army
from converter.common.diagnostics import errors_in
from converter.common.names import counted, some_of
from converter.web.armies import Army
from converter.web.store import ListDraft, Store
from converter.web.view import View
from converter.writers import shelf


class Opponent(NamedTuple):
    menu: dict[str, dict[str, str]]
    """Under each heading, this has the titles by their values in the address."""
    value: str
    army: Army
    is_stand_in: bool
    """The one that was chosen is no longer there."""


def opponent_of(army: Army, list_id: str, store: Store, view: View, *, codexes: bool) -> Opponent:
    """Give the chosen opponent, which plays by this list's rules."""
    others = [each for each in store.entries() if each.id != list_id and not each.deleted]
    saved = {each.id: f"{each.title} ({each.summary})" for each in others}
    armies = {each.name: str(each) for each in shelf.armies()}
    books = {each.name: each.title for each in shelf.codexes()}
    menu = {
        "Your lists": {list_id: f"{army.force.name} (this list)", **saved},
        "Example armies": armies,
        "Codexes": books if codexes else {},
    }
    chosen = asked = view["opponent"]
    if not any(chosen in each for each in menu.values()):
        names = [name for name, title in armies.items() if not title.startswith(army.force.name)]
        # An example army's comments name its match.
        chosen = next((name for name in names if name in army.draft.text), (*names, list_id)[0])
    version = store.version(chosen) if chosen in saved else None
    text = f"Codex: {chosen}\n" if chosen in books else example_army(chosen)
    draft = version.draft if version else ListDraft(text=text) if text else army.draft
    is_stand_in = asked not in ("", chosen, *books)
    return Opponent(menu, chosen, army.reader.army(draft, army.rules), is_stand_in)


def cautions(army: Army, opponent: Opponent) -> list[str]:
    """Say how what is played differs from what the player asked for."""
    said = []
    if opponent.is_stand_in:
        said.append(
            f"The opponent that you chose has been deleted, so this is {opponent.army.force.name}."
        )
    if army.house_rule_faults:
        said.append(
            "Your house rules have a fault, and are not in use here. Mend them under Rules."
        )
    for side in {each.draft: each for each in (opponent.army, army)}.values():
        faults = errors_in([*side.problems, *side.draft.imported])
        if faults := [
            e for e in faults if e.message not in {f.message for f in side.house_rule_faults}
        ]:
            units = some_of(filter(None, (each.unit for each in faults)), 4)
            said.append(
                f"{side.force.name} has {counted(len(faults), 'error')}{units and f' ({units})'}, "
                "so it plays without whatever could not be read."
            )
    theirs = opponent.army.listing.force.rules
    if {(e.name, e.text) for e in theirs} - {(e.name, e.text) for e in army.listing.force.rules}:
        said.append(
            f"{opponent.army.force.name} plays by this list's rules here, and not by its own."
        )
    return said
