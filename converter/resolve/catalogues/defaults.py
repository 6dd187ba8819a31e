"""A unit takes what it must have, and is then described as a roster would store it.

It must have its minimums and the default of each group. Where a group must be filled and names no
default, the plainest of its offers is taken, and marked as assumed.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from converter.common.names import fold, name_key
from converter.resolve.catalogues.offerings import (
    Offering,
    applying,
    bounds,
    changed_text,
    default_amount,
    default_id,
    find_scope,
    is_hidden,
    matches,
    own_changes,
    points_each,
    room,
)
from converter.syntax.catalogue import Catalogue, CatalogueEntry, Information, Modifier
from converter.syntax.labels import (
    is_additional,
    is_within,
    names_a_squad,
    required_in,
    split_mode,
    things_in,
    word_set,
)
from converter.syntax.selections import RawProfile, Selection
from converter.syntax.vocabulary import names_a_leader

# One choice can change the limits of another, so all are looked at again until none moves.
_MOST_ROUNDS = 4
# Against the limit on links, taking an entry is several times the work of offering it.
_COST_OF_TAKING = 4


class Contents:
    """This tells what an entry holds, whatever is chosen: figures, vehicles, weapons."""

    def __init__(self, catalogue: Catalogue, roots: Iterable[CatalogueEntry]) -> None:
        self._catalogue = catalogue
        self._listed = {each.definition for each in roots}
        self._tables: dict[CatalogueEntry, frozenset[str]] = {}

    def is_listed(self, entry: CatalogueEntry) -> bool:
        """Tell whether an army can take it directly, and not only as part of something else."""
        return entry.definition in self._listed

    def is_listed_unit(self, entry: CatalogueEntry) -> bool:
        return entry.kind == "unit" and self.is_listed(entry) and self.has_figures(entry)

    def has_figures(self, entry: CatalogueEntry) -> bool:
        """Tell whether it has a stat line, or offers something that does."""
        return "model" in self._tables_within(entry, 0)

    def has_weapons(self, entry: CatalogueEntry) -> bool:
        return "weapon" in self._tables_within(entry, 0)

    def _tables_within(self, entry: CatalogueEntry, depth: int) -> frozenset[str]:
        if entry not in self._tables:
            self._catalogue.check_depth(depth)
            # Set first, so that a cycle of links ends here.
            self._tables[entry] = own = frozenset(i.table for i in entry.information if i.table)
            below = [
                self._tables_within(each, depth + 1) for each in self._catalogue.members(entry)
            ]
            self._tables[entry] = own.union(*below)
        return self._tables[entry]


def has_armour_values(profile: RawProfile) -> bool:
    return not {"front", "armour_value"}.isdisjoint(profile.meanings)


def is_vehicle(entry: CatalogueEntry) -> bool:
    return entry.has_stat_line and any(map(has_armour_values, entry.profiles("model")))


# Taking the defaults


def take_defaults(choice: Offering, contents: Contents, also: Offering | None = None) -> None:
    """Fill in everything below `choice`, with one of `also` even if it is optional."""
    filler = _Filler(contents, also)
    for _ in range(_MOST_ROUNDS):
        filler.moved = False
        counted_before = choice.army.counts_taken
        filler.fill(choice)
        if not filler.moved or choice.army.counts_taken == counted_before:
            break


class _Filler:
    def __init__(self, contents: Contents, also: Offering | None) -> None:
        self._contents = contents
        self._also = also
        self.moved = False

    def fill(self, choice: Offering) -> None:
        for slot in choice.slots:
            before = _numbers(slot)
            self._take_least(slot)
            self.moved |= before != _numbers(slot)
        for pick in choice.picks():
            pick.apart = pick.apart or self._contents.is_listed_unit(pick.entry)
            if not pick.apart:
                self.fill(pick)

    def _take_least(self, slot: Offering) -> None:
        slot.assumed = False
        if slot.is_group:
            slot.number = int(not is_hidden(slot))
            if slot.number:
                self._fill_group(slot)
        elif slot is self._also:
            slot.number = max(bounds(slot).least, 1)
        elif slot.entry.may_be_required and not is_hidden(slot):
            slot.catalogue.spend(_COST_OF_TAKING)
            least, most, _ = bounds(slot)
            slot.number = max(least, min(default_amount(slot), most))
        else:
            slot.number = 0

    def _fill_group(self, group: Offering) -> None:
        group.catalogue.spend(len(group.slots) / 10)
        for slot in group.slots:
            self._take_least(slot)
        entry = group.entry
        worded = required_in(entry.name) if not entry.constraints else 0
        if not (entry.may_be_required or default_id(group) or worded or group.size):
            return
        least, most, _ = bounds(group)
        self._trim(group, least, most)
        default = _default(group) if group.size < max(least, 1) else None
        if default and not least and most and self._comes_free(default, group):
            least = 1
        if default and group.size < least:
            default.number += min(least - group.size, room(default, group))
        if group.size < max(least, worded):
            self._make_up(group, max(least, worded))

    def _comes_free(self, default: Offering, group: Offering) -> bool:
        """Tell whether a default is had with no minimum. A list in a larger choice has no say."""
        is_inner = any(each.entry.may_be_required for each in group.groups())
        return not (is_inner or cost(default) or self._contents.has_figures(default.entry))

    def _trim(self, group: Offering, least: int, most: int) -> None:
        """Stated amounts give way to the group's size, as authors copy them along with an entry."""
        picks = group.picks()
        figures = [each for each in picks if each.entry.is_figure]
        if figures and least:
            picks, most = plainest_figures(figures, group), least
            picks.sort(key=lambda each: not names_a_leader(each.entry.name))
        elif len(picks) > 1:
            picks.sort(key=lambda each: default_id(group) not in each.entry.ids)
        for slot in reversed(picks):
            if (excess := group.size - most) > 0:
                slot.number = max(slot.number - excess, bounds(slot).least)

    def _make_up(self, group: Offering, least: int) -> None:
        offers = [each for each in group.offers() if room(each, group)]
        if 2 * sum(each.entry.is_figure for each in offers) >= len(offers):
            offers, singly = plainest_figures(offers, group), []
        else:
            offers = plainest_wargear(offers, group, least, self._contents)
            # A lone figure has a different thing in each hand; a squad has the same throughout.
            is_for_one = least <= 2 or not group.owner or not _is_a_body_of_troops(group.owner)
            singly = _one_of_each(offers, self._contents) if is_for_one else []
        for each, most in [*((each, 1) for each in singly), *((each, least) for each in offers)]:
            if group.size < least and (more := min(most, least - group.size, room(each, group))):
                each.number += more
                each.assumed = len(offers) > 1


def _numbers(slot: Offering) -> list[tuple[Offering, int]] | int:
    return [(each, each.number) for each in slot.picks()] if slot.is_group else slot.number


def _default(group: Offering) -> Offering | None:
    """Find a group's default. One copied from another unit may still point at that unit's."""
    wanted = default_id(group)
    offers = list(group.offers()) if wanted else []
    found = next((each for each in offers if wanted in each.entry.ids), None)
    other = group.catalogue.entry_with_id(wanted) if offers and not found else None
    return found or next((each for each in offers if other and each.entry.name == other.name), None)


def _is_a_body_of_troops(owner: Offering) -> bool:
    return owner.entry.kind != "model" and names_a_squad(owner.entry.name)


def _one_of_each(offers: Sequence[Offering], contents: Contents) -> list[Offering]:
    weapons = [each for each in offers if contents.has_weapons(each.entry)]
    # A free drone controller is no free choice, since its drones have a price.
    free = [each for each in offers if not (cost(each) or contents.has_figures(each.entry))]
    are_standard = not weapons or any(each in free for each in weapons) or offers[0] not in weapons
    return [each for each in (free if are_standard and free else offers) if not each.number]


def plainest_figures(offers: Iterable[Offering], within: Offering) -> list[Offering]:
    """Put the rank and file first: what there may be most of, or what the unit is named after."""
    unit = word_set((within.owner or within).entry.name)
    return sorted(
        offers,
        key=lambda each: (
            is_hidden(each),
            -room(each, within) - each.number,
            not each.number,
            not word_set(each.entry.name) <= unit,
            cost(each),
        ),
    )


def plainest_wargear(
    offers: Sequence[Offering], group: Offering, least: int, contents: Contents
) -> list[Offering]:
    """Put first what is free, then weapons, then the cheapest, then the catalogue's commonest.

    Where several must be taken and no weapon is free, as for a battlesuit, weapons come first.
    """
    weapons = [each for each in offers if contents.has_weapons(each.entry)]
    must_buy = least > 1 and all(map(cost, weapons))
    return sorted(
        offers,
        key=lambda each: (
            contents.has_figures(each.entry),
            cost(each) > 0 and not must_buy,
            # Authors name a group after the standard weapon: `Replace boltgun with`.
            not is_within(each.entry.name, group.entry.name),
            not contents.has_weapons(each.entry),
            cost(each),
            -each.catalogue.times_offered(each.entry.name),
        ),
    )


def cost(offer: Offering) -> float:
    return max(points_each(offer), 0)


# Describing what is taken

Applied = tuple[Modifier, int]
_PATH_WORDS = frozenset({"self", "entries", "forces", "recursive", ""})


def describe(choice: Offering, within: Offering | None = None) -> Selection:
    """Describe one of `choice` as a selection, with all that is taken under it but other units.

    `within` is an entry above it whose modifiers are to reach it too.
    """
    return _Describer(within or choice).selection(choice, 1)


def name_of(choice: Offering) -> str:
    return _text(choice.entry.name, "name", _own(choice, "name"))


def role_taken(choice: Offering) -> str | None:
    return _categories(choice, _own(choice, "category"))[1]


class _Describer:
    def __init__(self, top: Offering) -> None:
        # By the choice that they change and, for its profiles, the name of their type.
        self._changes: dict[tuple[Offering, str | None], list[Applied]] = {}
        for choice in (each for each in top.tree() if each.entry.modifiers):
            wanted = [
                each
                for each in choice.entry.modifiers
                if each.affects or each.field in ("name", "category", "add-info")
            ]
            for modifier, times in applying(wanted, choice):
                for target in _targets(modifier, choice):
                    self._changes.setdefault(target, []).append((modifier, times))

    def selection(self, choice: Offering, number: int) -> Selection:
        entry = choice.entry
        changes = self._changes.get((choice, None), [])
        profiles: list[RawProfile] = []
        rules: list[str] = []
        added = (modifier.value for modifier, _ in changes if modifier.field == "add-info")
        more = [each for wanted in added for each in choice.catalogue.information_with_id(wanted)]
        for each in (*held_information(choice), *more):
            own = list(applying(each.modifiers, choice)) if each.modifiers else []
            if each.profile and self._changes:
                own += self._changes.get((choice, fold(each.profile.type_name)), [])
            if _text("true" if each.hidden else "", "hidden", own) == "true":
                continue
            if each.profile:
                profiles.append(_profile(each, each.profile, own))
            else:
                rules.append(_text(each.name, "name", own))
        categories, primary = _categories(choice, changes)
        picks = [each for each in choice.picks() if not each.apart]
        return Selection(
            name=_text(entry.name, "name", changes),
            kind="upgrade" if entry.kind == "group" else entry.kind,
            number=number,
            profiles=tuple(profiles),
            rules=tuple(rules),
            categories=categories,
            primary_category=primary,
            points=points_each(choice) * number,
            children=tuple(self.selection(each, number * each.number) for each in picks),
            group=next((each.entry.name for each in choice.groups()), None),
            line=entry.definition.line,
        )


def _own(choice: Offering, field: str) -> list[Applied]:
    return [each for each in own_changes(choice, field) if each[0].scope in ("", "self")]


def _targets(modifier: Modifier, owner: Offering) -> Iterator[tuple[Offering, str | None]]:
    """Give what a path such as `self.entries.recursive.profiles.Unit` reaches."""
    start = find_scope(owner, modifier.scope or "self")
    if start is None:
        return
    path, has_profiles, type_name = f".{modifier.affects}".partition(".profiles.")
    steps = path.split(".")
    reached = [start] if "self" in steps or "entries" not in steps else []
    if "entries" in steps:
        reached += [*start.tree()][1:] if "recursive" in steps else start.picks()
    start.catalogue.spend(len(reached) / 10)
    for each in reached:
        if all(step in _PATH_WORDS or matches(each, step) for step in steps):
            yield each, fold(type_name) if has_profiles else None


def _text(text: str, field: str, changes: Iterable[Applied]) -> str:
    for modifier, times in changes:
        if modifier.field == field:
            text = changed_text(text, modifier, times)
    return text


def _profile(source: Information, profile: RawProfile, changes: list[Applied]) -> RawProfile:
    if not changes:
        return profile
    cells = tuple(
        (heading, _text(text, column, changes))
        for column, (heading, text) in zip(source.columns, profile.cells, strict=True)
    )
    return replace(profile, name=_text(profile.name, "name", changes), cells=cells)


def _categories(choice: Offering, changes: list[Applied]) -> tuple[tuple[str, ...], str | None]:
    ids = dict.fromkeys(choice.entry.categories)
    primary = choice.entry.primary_category
    for modifier, _ in changes:
        if modifier.field != "category":
            continue
        if modifier.kind in ("add", "set-primary"):
            ids[modifier.value] = None
        if modifier.kind == "remove":
            ids.pop(modifier.value, None)
        if modifier.kind == "set-primary":
            primary = modifier.value
        elif modifier.kind != "add" and primary == modifier.value:
            primary = None
    names = choice.catalogue.names
    known = tuple(names[each] for each in ids if names.get(each))
    return known, (names.get(primary) or None) if primary else None


# Old files list the profiles of options too, for reference. These are not carried.


def held_information(choice: Offering) -> list[Information]:
    """Give its own profiles and rules, its share of its groups', and those of options taken."""
    held = [each for each in choice.entry.information if not _is_for_an_option(each, choice)]
    choice.catalogue.spend(len(held))
    for group in choice.groups():
        choice.catalogue.spend(len(group.entry.information) * (1 + len(group.slots) / 5))
        held += [each for each in group.entry.information if _goes_with(each, choice, group)]
    if not choice.number and (owner := choice.owner):
        choice.catalogue.spend(len(owner.entry.information) / 5)
        held += [each for each in owner.entry.information if _is_wanted_by(each, choice)]
    return held


def _is_for_an_option(information: Information, holder: Offering) -> bool:
    """Tell a profile that stands for an option which is not taken and has none of its own."""
    if not information.table or not holder.entry.offered or _names(holder, information):
        return False
    if information.table == "model":
        lines = holder.entry.profiles("model")
        troopers = [each for each in lines if not names_a_leader(each.name)]
        if information.profile is (troopers or lines)[0]:
            return False
    offers = [offer for each in holder.tree() if not each.apart for offer in each.offers()]
    holder.catalogue.spend(len(offers) / 5)
    wanting = [each for each in offers if _is_wanted_by(information, each)]
    return bool(wanting) and not any(each.number for each in wanting)


def _is_wanted_by(information: Information, offer: Offering) -> bool:
    if not information.table or not _names(offer, information):
        return False
    if information.table == "model" and is_additional(offer.entry.name):
        return False
    return not offer.entry.profiles(information.table)


def _goes_with(information: Information, member: Offering, group: Offering) -> bool:
    """A group's profile is for the members named after it or, if none is, for all of them."""
    if not information.table:
        return True
    has_its_own = member.entry.profiles(information.table)
    if has_its_own and (information.table == "model" or not member.entry.is_figure):
        return False
    return _names(member, information) or not any(_names(e, information) for e in group.offers())


def _names(choice: Offering, information: Information) -> bool:
    key = name_key(split_mode(information.name)[0]).removeprefix("twinlinked")
    return key in things_in(choice.entry.name)
