"""Every weapon that a catalogue defines or links to, carried or not."""

from collections.abc import Iterable, Iterator

from converter.common.diagnostics import Diagnostic, warning
from converter.common.names import name_key
from converter.readers.battlescribe.assembly.profiles import Fault, read_gear
from converter.readers.battlescribe.catalogues.index import Index
from converter.readers.battlescribe.documents import Element
from converter.readers.battlescribe.selection import RawProfile
from converter.wh40k import Gear, Unit


def profiles_in(root: Element, index: Index) -> Iterator[RawProfile]:
    for element in root.iter("profile"):
        yield from (each.profile for each in index.information(element) if each.profile)


def armoury_of(index: Index, units: Iterable[Unit]) -> tuple[tuple[Gear, ...], list[Diagnostic]]:
    """And a warning for each cell that could not be read."""
    faults: list[Fault] = []
    weapons: dict[object, Gear] = {}
    for family in _families(index):
        for gear in read_gear(family, faults):
            weapons.setdefault((name_key(gear.name), gear.modes), gear)
    names = {name_key(each.name) for each in weapons.values()}
    for gear in _in_use(units):
        if gear.modes and name_key(gear.name) not in names:
            names.add(name_key(gear.name))
            weapons[gear.name] = gear.but(count=1)
    hint = "if you use that weapon, convert with -o army.40k and mend it there"
    span = index.span(index.document.root)
    problems = [
        warning("bad-cell", f"{name}: {message}; taken as blank", span.but(line=line), hint)
        for (name, message), line in {(f.profile, f.message): f.line for f in faults}.items()
    ]
    return tuple(weapons.values()), problems


def _families(index: Index) -> Iterator[list[RawProfile]]:
    """Profiles that stand together, and so may be the modes of one weapon."""
    root = index.document.root
    by_holder: dict[Element | None, list[RawProfile]] = {}
    linked: dict[Element | None, RawProfile] = {}
    for element in root.iter("profile", "infoLink"):
        for each in index.information(element):
            if each.profile is None or each.element is None or each.table != "weapon":
                continue
            if element.tag == "profile":
                by_holder.setdefault(element.getparent(), []).append(each.profile)
            elif each.element.getroottree().getroot() is not root:
                linked[each.element] = each.profile
    shared = by_holder.pop(root.find("sharedProfiles"), [])
    yield from (shared, *by_holder.values(), list(linked.values()))


def _in_use(units: Iterable[Unit]) -> Iterator[Gear]:
    return (gear for unit in units for gear in unit.held_or_offered)
