"""Makes the file that Save list gives, which needs no other file to give the same cards."""

from converter import wh40k
from converter.common.names import name_key
from converter.readers.shelves import MemoryShelf
from converter.syntax.keys import Key
from converter.syntax.source import Source
from converter.syntax.text import SIGNATURE
from converter.web.armies import Army
from converter.web.store import Draft
from converter.web.text import codexes
from converter.writers.army_list import write_army_list
from converter.writers.datasheet import write_datasheet


def saved_text(army: Army) -> str:
    """Return the list's own text, with the datasheets that it takes from dropped files.

    Among the list's own datasheets a name can find another unit or weapon than it did in its
    codex. If a card would change so, the list is written afresh, each unit as it is fielded.
    """
    if not army.draft.files:
        return army.draft.text
    text = _with_datasheets(army)
    if army.reader.army(Draft(text=text)).cards == army.cards:
        return text
    return "\n".join(map(write_army_list, army.conversion.reading.forces))


def _with_datasheets(army: Army) -> str:
    files = army.reader.contents(army.draft)
    shelf, nowhere = MemoryShelf(files), Source("", b"")
    alone, sheets = army, []
    for name in codexes.named_in(army):
        source = shelf.find(name, nowhere)
        if source and source.name in files:
            alone = army.reader.army(army.draft.but(text=codexes.without_codex(alone, name).text))
            sheets += [_used_part(each, army) for each in army.reader.read(source, files).forces]
    text = alone.draft.text
    if not (sheets := [each for each in sheets if each.units or each.armoury]):
        return text
    signature = "" if text.startswith(SIGNATURE) else f"{SIGNATURE}\n"
    marker = "" if alone.outline.listing.marker else f"\n{Key.DATASHEETS}:\n"
    return signature + text + marker + write_datasheet(sheets).removeprefix(f"{SIGNATURE}\n")


def _used_part(codex: wh40k.Force, army: Army) -> wh40k.Force:
    """Keep the codex's units that the list fields, with their options and their weapons."""
    fielded = [unit for force in army.conversion.reading.forces for unit in force.units]
    names = {unit.name for unit in fielded}
    units = tuple(unit for unit in codex.units if unit.name in names)
    carried = {name_key(gear.name) for unit in (*fielded, *units) for gear in unit.held_or_offered}
    armoury = tuple(gear for gear in codex.armoury if name_key(gear.name) in carried)
    return codex.but(kind="codex", units=units, armoury=armoury, skipped=())
