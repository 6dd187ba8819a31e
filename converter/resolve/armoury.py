"""The wargear that phrases name is looked up here, in a file's own tables and the bundled ones."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from converter.common.diagnostics import Diagnostic, warning
from converter.common.limits import COPIES
from converter.syntax.armoury import Armoury, standard_armoury
from converter.syntax.rows import NO_PROFILE
from converter.syntax.text import Fragment
from converter.syntax.tree import Entry, Link, Phrase, Section, WeaponTable, labelled
from converter.wh40k import Gear, GearKind
from converter.wh40k.traits import slot_of

_LONGEST_JOIN = 3
_MOST_CLASHES = 20


@dataclass(frozen=True, slots=True)
class Item:
    phrase: Phrase
    gear: Gear

    def counted(self) -> Gear:
        """Give the gear, where the phrase's count is how many each model has."""
        if self.phrase.count is None:
            return self.gear
        COPIES.check(self.phrase.count, self.phrase.place.span)
        return self.gear.but(count=self.gear.count * self.phrase.count)


def look_up(name: str, tag: str, armoury: Armoury) -> Gear:
    """Give what a name and its tag mean, or else gear of the kind `UNKNOWN`."""
    kind = tagged_kind(tag)
    gear = None if NO_PROFILE in tag else armoury.find(labelled(name, tag))
    if kind is None:
        return gear or Gear(name=name, kind=GearKind.UNKNOWN)
    if gear and gear.modes and kind in (gear.kind, GearKind.POWER):
        return gear.but(kind=kind)
    return Gear(name=name, kind=kind)


def read_items(phrases: Sequence[Phrase], armoury: Armoury) -> list[Item]:
    """Look up each phrase, but `lash whip and bonesword` as one if it is a name."""
    items, at = [], 0
    while at < len(phrases):
        phrase, size = _whole_name(phrases[at : at + _LONGEST_JOIN], armoury)
        at += size
        gear = look_up(phrase.name, phrase.tag, armoury)
        if gear.kind is GearKind.UNKNOWN and not phrase.quoted and not phrase.tag:
            pair = armoury.find(re.sub(r"(?i)^dual ", "pair of ", phrase.name))
            later = phrases[at : at + _LONGEST_JOIN]
            gear = pair or _with_shared_noun(phrase, later, armoury) or gear
        items.append(Item(phrase, gear))
    return items


def between_slashes(phrase: Phrase, armoury: Armoury) -> list[Phrase]:
    """Divide `flamer/meltagun` into alternatives, and `pistol/sword` into things held together."""
    if "/" not in phrase.name or phrase.quoted or phrase.tag or armoury.find(phrase.name):
        return [phrase]
    names = [each.strip() for each in phrase.name.split("/") if each.strip()]
    slots = [slot_of(gear) for each in names if (gear := armoury.find(each))]
    if len(slots) < min(len(names), 2) or not slots:
        return [phrase]
    link = Link.OR if len(set(slots)) == 1 and slots[0].fills_a_hand else Link.COMMA
    return [replace(phrase, name=e, link=link if at else phrase.link) for at, e in enumerate(names)]


def unknown_weapons(items: Sequence[Item], armoury: Armoury) -> list[Diagnostic]:
    return [
        warning(
            "unknown-weapon",
            f"no profile for '{item.phrase.name}'",
            item.phrase.place.span,
            armoury.hint(item.phrase.name)
            or "add it to a weapon table or, if it is equipment, to a 'Not weapons:' line",
        )
        for item in items
        if item.gear.kind is GearKind.UNKNOWN
    ]


def _whole_name(phrases: Sequence[Phrase], armoury: Armoury) -> tuple[Phrase, int]:
    first = phrases[0]
    if first.quoted:
        return first, 1
    name, best = first.name, (first, 1)
    starts_with_count = first.count is not None and not first.each and first.place.text != name
    if starts_with_count and armoury.find(first.place.text):
        # `One Shot Rokkit`; but `a pair of claws` loses only its article.
        name = first.place.text
        best = replace(first, name=name, count=None), 1
    for size, later in enumerate(phrases[1:], 2):
        if (
            later.link not in (Link.AND, Link.WITH)
            or later.quoted
            or later.place.line != first.place.line
        ):
            break
        place = first.place.through(later.place)
        whole = name + place.text[len(first.place.text) :]
        if armoury.find(whole):
            best = replace(best[0], name=whole, place=place, tag=later.tag), size
    return best


def _with_shared_noun(phrase: Phrase, later: Sequence[Phrase], armoury: Armoury) -> Gear | None:
    """Look up the `frag` of `frag and krak grenades`."""
    for each in later:
        if each.link is Link.AND and " " in each.name:
            return armoury.find(f"{phrase.name} {each.name.rpartition(' ')[2]}")
    return None


def tagged_kind(tag: str) -> GearKind | None:
    return next((kind for kind in GearKind if kind.value in tag), None) if tag else None


def weapons_in(tables: Iterable[WeaponTable]) -> list[tuple[str, Gear, Fragment]]:
    """Give each weapon with its label and place. Rows of one name, one after another, are modes."""
    weapons: list[tuple[str, Gear, Fragment]] = []
    for table in tables:
        start = len(weapons)
        for row in table.rows:
            if len(weapons) > start and (
                not row.name or weapons[-1][0] == labelled(row.name, row.tag)
            ):
                label, gear, place = weapons.pop()
                weapons.append((label, gear.but(modes=gear.modes + row.modes), place))
                continue
            kind = tagged_kind(row.tag) or (GearKind.POWER if table.of_powers else GearKind.WEAPON)
            name = row.name or row.modes[0].name
            gear = Gear(name=name, kind=kind, modes=() if NO_PROFILE in row.tag else row.modes)
            weapons.append((labelled(name, row.tag), gear, row.place))
    return weapons


def section_armoury(section: Section) -> Armoury:
    """Give what a force defines for all of its units, in front of the bundled armoury."""
    equipment = {name: Gear(name=name, kind=GearKind.EQUIPMENT) for name in section.equipment}
    return force_armoury(
        equipment | _by_label(section.weapons), section.aliases, standard_armoury()
    )


def entry_armoury(entry: Entry, parent: Armoury) -> Armoury:
    """Give the weapons of a unit's own entry, in front of its force's."""
    gear = _by_label(sorted(entry.weapons, key=lambda table: not table.is_own))
    return Armoury(gear, parent=parent) if gear else parent


def force_armoury(gear: dict[str, Gear], aliases: dict[str, str], parent: Armoury) -> Armoury:
    """`Heavy bolter (hull)` in a table is a weapon's mode, and in wargear it names that weapon."""
    modes = {
        f"{label} ({mode.name})": label for label in gear for mode in gear[label].modes if mode.name
    }
    return Armoury(gear, modes | aliases, parent)


def _by_label(tables: Iterable[WeaponTable]) -> dict[str, Gear]:
    """Where a label is defined twice, the first stands."""
    gear: dict[str, Gear] = {}
    for label, each, _ in weapons_in(tables):
        gear.setdefault(label, each)
    return gear


def hidden_profiles(section: Section) -> list[Diagnostic]:
    """A second profile under one name is never used, unless it stands in a unit's entry."""
    in_entries = {table for entry in section.entries for table in entry.weapons}
    first: dict[str, Gear] = {}
    problems: list[Diagnostic] = []
    for table in section.weapons:
        seen = set()
        for label, gear, place in weapons_in([table]):
            hidden = table not in in_entries or label in seen
            seen.add(label)
            if first.setdefault(label, gear) != gear and hidden and len(problems) < _MOST_CLASHES:
                message = f"'{label}' has two profiles, and the first is used"
                hint = "rename one, or put it in its unit's entry, headed 'Own weapon'"
                problems.append(warning("repeated-row", message, place.span, hint))
    return problems
