"""The items of an exported unit are looked up on its sheet, and become a roster's selection.

The sheet tells which items are models and which are wargear. Most builders count wargear for all
the models of a kind, so it is then shared out among them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from converter.common import limits
from converter.common.names import did_you_mean, some_of
from converter.resolve.exports.sheets import (
    NEWER_THAN_THE_DATA,
    Sheet,
    Sheets,
    as_it_comes,
    default_figures,
    default_wargear,
    equipment,
    is_figure,
    keys_of,
    spelling,
    weapons_among,
)
from converter.resolve.findings import Findings
from converter.resolve.loadout import Loadout, Rank
from converter.resolve.names import likeness
from converter.resolve.selections.models import best_line
from converter.resolve.selections.profiles import EDIT_IT, read_gear, read_model
from converter.resolve.selections.structure import is_later, stat_lines
from converter.syntax.exports import ExportItem
from converter.syntax.labels import (
    is_within,
    model_name,
    split_count,
    split_list,
    split_mode,
    tidy,
    word_set,
)
from converter.syntax.selections import RawProfile, Selection, descend, profiles_under
from converter.syntax.tree import Counting
from converter.syntax.vocabulary import names_a_leader
from converter.wh40k import Gear, GearKind, Profile
from converter.wh40k.traits import Slot, slot_of

_MOST_COMMAS = 4


@dataclass(slots=True)
class _Wargear:
    """This is one item of the text, with the entries that one of it stands for."""

    item: ExportItem
    entries: list[Selection]
    total: int


@dataclass(slots=True)
class _Models:
    kinds: list[Selection]
    """Each of these entries may stand for them. They differ in what they carry."""
    count: int
    items: list[ExportItem] = field(default_factory=list)
    points: int = 0
    """A transport among them takes its price to its own card."""


class Describer:
    """A describer turns the items of one unit into the selection that a roster would have."""

    def __init__(
        self,
        top: ExportItem,
        entry: Selection,
        sheets: Sheets,
        names_every_weapon: bool,
        found: Findings,
    ) -> None:
        self._top, self._sheets, self._findings = top, sheets, found
        self._names_every_weapon = names_every_weapon
        self._sheet = Sheet(entry, sheets.faction_words)
        self._models: list[_Models] = []
        self._loose: list[ExportItem] = []
        self._units: list[Selection] = []
        self._size = entry
        """The unit has the models that this entry starts with, if the text names none."""

    def selection(self, enhancements: Sequence[ExportItem] = ()) -> Selection:
        self._sort(self._top.items)
        has_lines = any(each.kinds[0] is not self._sheet.top for each in self._models)
        self._complete_models()
        figures = sum(each.count for each in self._models)
        limits.FIGURES.check(figures, self._top.place.span)
        loose = self._wargear(self._loose, 1 if has_lines else max(figures, 1), ())
        # A squad's own weapon with no count may be for one or for all, as it may in a roster.
        unshared = [each for each in loose if figures > 1 and self._is_the_squads(each)]
        sharing = _Sharing(self._sheet)
        for models in self._models:
            wargear = self._wargear(models.items, models.count, models.kinds)
            if not any(map(_is_weapon, (*wargear, *loose))):
                wargear += self._usual_wargear(models)
            sharing.add(models, wargear)
        sharing.give([each for each in loose if each not in unshared])
        sharing.give(self._wargear(enhancements, 1, ()), for_leader=True)
        if sharing.is_in_doubt:
            message = "the list counts its weapons, but does not say who has which together"
            self._findings.remark("shared-wargear", message, self._top.place.span)
        extra = [replace(e, group="") for each in unshared for e in each.entries]
        return self._joined(list(sharing.models(self._names_every_weapon)), extra)

    def _joined(
        self, models: list[tuple[Selection, Selection]], extra: list[Selection]
    ) -> Selection:
        """Put the models under their unit, which may itself be one of them."""
        top = self._sheet.top
        own = [model for kind, model in models if kind is top]
        below = [model for kind, model in models if kind is not top]
        if len(own) == 1 and own[0].number == 1:
            unit = replace(own[0], name=top.name)
        else:
            listed = keys_of([*extra, *(each for _, model in models for each in model.children)])
            profiles = _unlisted(top, listed, self._names_every_weapon)
            unit = replace(top, kind="unit", number=1, profiles=profiles, children=())
            below = [replace(each, kind="model") for each in own] + below
            lines = stat_lines(top)
            every = (read_model(each) for model in (top, *below) for each in stat_lines(model))
            if all(map(is_later, every)):
                below = [_with_own_line(each, lines) for each in below]
                unit = replace(unit, profiles=tuple(e for e in profiles if e.table != "model"))
        children = (*unit.children, *below, *extra, *self._units)
        spent = sum(each.points for child in children for each in descend(child))
        points = (self._top.points or 0) - spent
        return replace(unit, children=children, points=points, line=self._top.place.line.number)

    # Which items are models

    def _sort(self, items: Sequence[ExportItem]) -> None:
        items = self._rejoined(items)
        # A forum or a chat takes the indents away, and leaves each model's wargear below it.
        is_flat = len({e.place.line.number for e in items if not e.items}) == len(items)
        last: _Models | None = None
        for item in items:
            known = [each.entry for each in self._sheet.entries.get(spelling(tidy(item.name)), ())]
            heading = next((e for e in known if any(map(is_figure, descend(e)))), None)
            if heading and heading.kind == "unit":
                inner = Describer(item, heading, self._sheets, False, self._findings)
                self._units += [inner.selection()] * min(item.count or 1, limits.COPIES.most)
            elif kinds := self._kinds_of(item):
                last = self._add_models(item, kinds)
            elif heading or any(map(self._names_models, item.items)):
                self._size = heading or self._size
                self._loose += [replace(item, items=[])] if known and not heading else []
                self._sort(item.items)
            else:
                (last.items if last and is_flat else self._loose).append(item)

    def _names_models(self, item: ExportItem) -> bool:
        is_wargear = not item.items and self._sheet.has_wargear(item.name)
        return bool(self._sheet.models_called(item.name)) and not is_wargear

    def _kinds_of(self, item: ExportItem) -> list[Selection]:
        """Give the entries that an item may stand for if it is some models, or else nothing."""
        sheet, name = self._sheet, item.place.text
        if not item.name:
            return self._usual_kinds()
        if self._names_models(item):
            return sheet.models_called(name) or sheet.models_called(item.name)
        is_a_bundle = word_set(split_count(item.name)[1]) - {"and"} <= _words_below(item)
        if sheet.has_wargear(name) or sheet.has_wargear(item.name) or is_a_bundle:
            return []
        if any(map(self._names_models, item.items)):
            return []
        if not sheet.figures:
            is_one = item.items and word_set(item.name) & word_set(sheet.top.name)
            return [sheet.top] if is_one else []
        kinds = sheet.models_like(name, may_be_longer=bool(item.items))
        return kinds or (self._kinds_by_wargear(item) if item.items else [])

    def _usual_kinds(self) -> list[Selection]:
        figures = [*default_figures(self._size), *((e.entry, 0) for e in self._sheet.figures)]
        if self._sheet.is_a_figure:
            return [self._sheet.top]
        usual = max(figures, key=lambda each: (each[1], not names_a_leader(each[0].name)))[0]
        return self._sheet.models_called(usual.name)

    def _kinds_by_wargear(self, item: ExportItem) -> list[Selection]:
        """Choose a stat line for models whose name the sheet lacks."""
        sheet = self._sheet
        carried = {spelling(each.name) for each in _below(item)}

        def fit(kind: Selection) -> tuple[object, ...]:
            leads = names_a_leader(kind.name) == names_a_leader(item.name)
            return len(carried & sheet.offers(kind)), likeness(item.name, kind.name)[0], leads

        best = max((*self._usual_kinds(), *(each.entry for each in sheet.figures)), key=fit)
        lines = {each.cells for each in profiles_under(sheet.top) if each.table == "model"}
        message = (
            f"the data has no model called {item.name}, so it counts as {model_name(best.name)}"
        )
        if len(lines) > 1:
            self._findings.guess("assumed-model", message, item.place.span, EDIT_IT)
        else:
            self._findings.remark("assumed-model", message, item.place.span)
        return sheet.models_called(best.name)

    def _add_models(self, item: ExportItem, kinds: list[Selection]) -> _Models:
        escorts = {id(e.entry) for e in self._sheet.figures if any(e.figure is k for k in kinds)}
        inner = [
            e
            for e in item.items
            if any(id(m) in escorts for m in self._sheet.models_called(e.name))
        ]
        groups = [_Models(kinds, e.count or 0, list(e.items)) for e in item.items if not e.name]
        others = [each for each in item.items if each.name and each not in inner]
        rest = (1 if item.count is None else item.count) - sum(each.count for each in groups)
        if rest > 0 or not groups:
            groups.append(_Models(kinds, rest, points=item.points or 0))
        groups[-1].items += others
        self._models += [each for each in groups if each.count > 0]
        self._sort(inner)
        return groups[-1]

    def _complete_models(self) -> None:
        """Give a unit the models that the text takes for granted, and check any count of them."""
        sheet, top = self._sheet, self._top
        is_unnamed = not self._models
        if sheet.is_a_figure and all(each.kinds[0] is not sheet.top for each in self._models):
            self._models.insert(0, _Models([sheet.top], 1))
        if is_unnamed and not self._units:
            usual = default_figures(self._size)
            self._models += [_Models(sheet.models_called(e.name), count) for e, count in usual]
            self._models = self._models or [_Models(self._usual_kinds(), 1)]
        figures = sum(each.count for each in self._models)
        if is_unnamed and self._models and top.count:
            most = max(reversed(self._models), key=lambda each: each.count)
            most.count = max(most.count + top.count - figures, 1)
        elif is_unnamed and figures > 1 and top.points != _usual_points(sheet.top):
            message = f"the list does not say how many models it has: {figures} assumed"
            self._findings.guess("assumed-size", message, top.place.span, "put 10x before its name")
        elif top.count not in (None, figures):
            message = f"the list gives it {top.count} models, but names {figures}"
            hint = "a line may have been lost in copying: paste the list again"
            self._findings.guess("head-count", message, top.place.span, hint)

    # What the other items are

    def _rejoined(self, items: Sequence[ExportItem]) -> list[ExportItem]:
        """Put together again any name that has commas in it."""
        joined, at = [], 0
        while at < len(items):
            first, size = items[at], 1
            for end, last in enumerate(items[at + 1 : at + _MOST_COMMAS + 1], start=2):
                if last.place.line is first.place.line:
                    place = items[at].place.through(last.place)
                    if self._sheet.has_wargear(place.text) or self._sheets.extra(place.text):
                        first, size = replace(items[at], name=place.text, place=place), end
                    elif (name := place.text.removesuffix(last.place.text) + last.name) and (
                        self._sheet.has_wargear(name)
                    ):
                        first, size = replace(items[at], name=name, items=last.items), end
            joined.append(first)
            at += size
        return joined

    def _wargear(
        self, items: Sequence[ExportItem], bearers: int, kinds: Sequence[Selection]
    ) -> list[_Wargear]:
        limits.WARGEAR.check(len(items), self._top.place.span)
        items = self._rejoined(items)
        are_totals = all(each.count and each.count % bearers == 0 for each in items)
        found = []
        for item in items:
            is_each = item.counting is Counting.EACH or (
                item.counting is Counting.LIKELY_EACH and not are_totals
            )
            total = (1 if item.count is None else item.count) * (bearers if is_each else 1)
            limits.COPIES.check(total // bearers, item.place.span)
            found += self._looked_up(item, total, kinds) if total else []
        return list(self._without_repeats(found))

    def _looked_up(
        self, item: ExportItem, total: int, kinds: Sequence[Selection]
    ) -> list[_Wargear]:
        is_whole = item.place.text != item.name and self._sheet.has_wargear(item.place.text)
        if item.items and not is_whole:
            inner = self._wargear(item.items, total, kinds)
            return [*self._holder(item, total, kinds, inner), *inner]
        name = item.place.text if is_whole else item.name
        if entries := self._entries(name, item, kinds):
            return [_Wargear(item, entries, total)]
        # New Recruit lists the name of a model or unit among the wargear that it hides.
        if self._sheet.models_called(name) or spelling(name) == spelling(self._sheet.top.name):
            return []
        return [_Wargear(item, [self._unknown(name, item)], total)]

    def _holder(
        self, item: ExportItem, total: int, kinds: Sequence[Selection], inner: Sequence[_Wargear]
    ) -> list[_Wargear]:
        """Give an item that has others below it, unless it is only a heading for them."""
        entry = self._entry(item.name, kinds) or self._sheets.extra(item.name)
        if entry is None:
            is_heading = word_set(item.name) & _words_below(item)
            return [] if is_heading else [_Wargear(item, [self._unknown(item.name, item)], total)]
        if not entry.profiles or keys_of([entry]) <= keys_of(e for w in inner for e in w.entries):
            return []
        return [_Wargear(item, list(as_it_comes(replace(entry, children=()))), total)]

    def _entry(
        self, name: str, kinds: Sequence[Selection], without: frozenset[str] = frozenset()
    ) -> Selection | None:
        """Find wargear on the sheet. A sergeant's sword may differ from his squad's."""
        sheet, key = self._sheet, spelling(tidy(name), without)
        tables = (sheet.weapons, sheet.entries)
        first, second = tables if self._names_every_weapon else reversed(tables)
        places = {id(kind): at for at, kind in enumerate(kinds)}
        offers = [*first.get(key, ()), *second.get(key, ())]
        best = min(offers, key=lambda each: places.get(id(each.figure), len(kinds)), default=None)
        return best.entry if best else None

    def _entries(self, name: str, item: ExportItem, kinds: Sequence[Selection]) -> list[Selection]:
        """Give what a name stands for: an entry, a number of one, or several with `and`."""
        if entry := self._entry(name, kinds) or self._sheets.extra(name):
            return _with_name(entry)
        count, rest = split_count(name)
        if count and (entry := self._entry(rest, kinds)):
            return list(as_it_comes(entry, count))
        if len(parts := split_list(name)) > 1:
            found = [self._entries(each, item, kinds) for each in parts]
            pairs = zip(parts, found, strict=True) if any(found) else ()
            return [e for part, entries in pairs for e in entries or [self._unknown(part, item)]]
        if entry := self._entry(name, kinds, without=self._sheet.own_words):
            message = f"{name} is taken to be the data's {tidy(entry.name)}"
        elif entry := self._sheets.wargear(name):
            message = f"the data does not offer it {name}, which has another unit's profile"
        else:
            return []
        if any(each.table == "weapon" for each in profiles_under(entry)):
            self._findings.guess("assumed-weapon", message, item.place.span, EDIT_IT)
        else:
            self._findings.remark("assumed-wargear", message, item.place.span)
        return list(as_it_comes(entry))

    def _unknown(self, name: str, item: ExportItem) -> Selection:
        tables = (self._sheet.weapons, self._sheet.entries)
        known = (tidy(each[0].entry.name) for table in tables for each in table.values())
        hint = did_you_mean(name, known) or NEWER_THAN_THE_DATA
        message = f"the data has no {name} for it, so that is on the card by name, with no dice"
        self._findings.warn("unknown-weapon", message, item.place.span, hint)
        return Selection(name, "upgrade", gear_kind=GearKind.UNKNOWN)

    def _without_repeats(self, wargear: Sequence[_Wargear]) -> Iterator[_Wargear]:
        """Some builders list a drone, and then once more the gun that only the drone has."""
        holders: dict[str, set[str]] = {}
        for each in wargear:
            own = spelling(tidy(each.item.name))
            for key in keys_of(each.entries) - {own}:
                holders.setdefault(key, set()).add(own)
        for each in wargear:
            key = spelling(tidy(each.item.name))
            places = self._sheet.weapons.get(key, ())
            if not (places and all(holders.get(key, set()) & {*e.within} for e in places)):
                yield each

    def _is_the_squads(self, wargear: _Wargear) -> bool:
        return wargear.item.count is None and wargear.total == 1 and _is_weapon(wargear)

    def _usual_wargear(self, models: _Models) -> list[_Wargear]:
        """Arm models for which the text names no weapon."""
        kind = models.kinds[0]
        listed = {spelling(each.name) for each in models.items}
        usual = [e for e in default_wargear(kind) if spelling(e.name) not in listed]
        weapons = [each.name for each in usual if weapons_among(each.profiles)]
        offered = {key for each in models.kinds for key in self._sheet.offers(each)}
        if weapons and (offered & self._sheet.weapons.keys()) - keys_of([kind, *usual]):
            message = (
                f"the list names no weapon for {model_name(kind.name)}: {some_of(weapons)} assumed"
            )
            hint = "export the list in a longer format, which has its wargear"
            self._findings.guess("assumed-wargear", message, self._top.place.span, hint)
        return [_Wargear(self._top, [each], models.count) for each in usual]


def _with_own_line(model: Selection, shared: Sequence[RawProfile]) -> Selection:
    """From the 8th edition on, a stat line may bear the name of the unit and serve all in it."""
    lines = stat_lines(model) or shared
    if not lines:
        return model
    line = best_line(model.name, lines)
    if model_name(line.name) != model.name:
        line = replace(line, name=model.name)
    return replace(model, profiles=(line, *(e for e in model.profiles if e.table != "model")))


def _below(item: ExportItem) -> Iterator[ExportItem]:
    for each in item.items:
        yield each
        yield from _below(each)


def _words_below(item: ExportItem) -> frozenset[str]:
    return frozenset().union(*(word_set(each.name) for each in item.items))


def _with_name(entry: Selection) -> list[Selection]:
    """A drone stays on the card by its own name, beside the gun that it brings."""
    entries = list(as_it_comes(entry))
    weapons = [each.name for leaf in entries for each in weapons_among(leaf.profiles)]
    others = [each for each in entries if not weapons_among(each.profiles)]
    if len(weapons) != 1 or others or word_set(entry.name) & word_set(weapons[0].split()[-1]):
        return entries
    is_a_gun = is_within(weapons[0], entry.name) or is_within(entry.name, weapons[0])
    return entries if is_a_gun else [*entries, equipment(entry.name)]


def _is_weapon(wargear: _Wargear) -> bool:
    return any(
        weapons_among(each.profiles) or each.gear_kind is GearKind.UNKNOWN
        for each in wargear.entries
    )


def _usual_points(entry: Selection) -> float:
    return entry.points + sum(e.number * _usual_points(e) for e in entry.children if e.number)


def _unlisted(entry: Selection, listed: set[str], is_all_listed: bool) -> tuple[RawProfile, ...]:
    """Give an entry's profiles, less those of the weapons that the text accounts for."""
    return tuple(
        each
        for each in entry.profiles
        if each.table != "weapon"
        or not ((is_all_listed and listed) or spelling(split_mode(each.name)[0]) in listed)
    )


class _Sharing:
    """Wargear is shared out on a loadout, in which each item of the text is one piece of gear."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._loadout = Loadout([], was_split=True)
        self._kinds: dict[str, list[Selection]] = {}
        self._points: dict[str, float] = {}
        self._entries: dict[str, list[Selection]] = {}
        self.is_in_doubt = False
        """Weapons for different hands went to only some models, so they may pair up otherwise."""

    def add(self, models: _Models, wargear: Sequence[_Wargear]) -> None:
        label = str(len(self._kinds))
        self._kinds[label] = models.kinds
        self._points[label] = models.points / models.count
        profile = Profile(name=model_name(models.kinds[0].name))
        self._loadout.ranks.append(Rank(profile, models.count, name=f"{profile.name} #{label}"))
        self.give(wargear, label=label)

    def give(self, wargear: Sequence[_Wargear], for_leader: bool = False, label: str = "") -> None:
        """Give wargear to the models of one label, or to any. What most have is placed first."""
        hands = set()
        for each in sorted(wargear, key=lambda each: -each.total):
            gear = self._as_gear(each)
            ranks = [rank for rank in self._loadout.ranks if label in ("", _label(rank))]
            bearers = [e for e in ranks if self._may_carry(e, [gear])] or ranks
            apiece, left = divmod(each.total, sum(rank.count for rank in bearers) or 1)
            for rank in bearers if apiece else ():
                rank.take(gear.but(count=apiece))
            hands |= {slot_of(gear)} - {Slot.NONE} if left else set()
            for rank in self._likeliest(bearers, gear, for_leader):
                if left > 0:
                    few = self._loadout.single_out(rank, left)
                    few.take(gear)
                    few.given += (gear,)
                    left -= few.count
        self.is_in_doubt |= len(hands) > 1

    def _as_gear(self, wargear: _Wargear) -> Gear:
        name = f"item {len(self._entries)}"
        self._entries[name] = wargear.entries
        weapons = read_gear(each for entry in wargear.entries for each in entry.profiles)
        return Gear(name=name, modes=weapons[0].modes if weapons else ())

    def _keys_of(self, gear: Iterable[Gear]) -> set[str]:
        return keys_of(entry for each in gear for entry in self._entries[each.name])

    def _may_carry(self, rank: Rank, gear: Iterable[Gear]) -> bool:
        keys = self._keys_of(gear)
        return any(keys <= self._sheet.offers(kind) for kind in self._kinds[_label(rank)])

    def _likeliest(self, ranks: Sequence[Rank], gear: Gear, for_leader: bool) -> list[Rank]:
        slot = slot_of(gear)

        def clues(rank: Rank) -> tuple[bool, ...]:
            """The catalogue shows which things go together, as a pistol does with its blade."""
            keys, kinds = self._keys_of([*rank.given, gear]), self._kinds[_label(rank)]
            is_a_set = any(keys <= keys_of(default_wargear(kind)) for kind in kinds)
            is_laden = slot.fills_a_hand and rank.was_given(slot)
            is_allowed = self._may_carry(rank, [*rank.given, gear])
            has_one = self._keys_of([gear]) <= self._keys_of(rank.given)
            return has_one, is_laden, not is_allowed, not (rank.given and is_a_set)

        most_first = sorted(ranks, key=lambda each: -each.count)
        return self._loadout.likeliest(most_first, slot, for_leader, clues)

    def models(self, is_all_listed: bool) -> Iterator[tuple[Selection, Selection]]:
        """Give each rank's entry on the sheet, and the selection that has its wargear."""
        for rank in sorted(self._loadout.ranks, key=lambda each: (int(_label(each)), -each.count)):
            keys = self._keys_of(rank.gear)
            kind = max(
                self._kinds[_label(rank)],
                key=lambda e: (
                    len(keys & self._sheet.offers(e)),
                    -len(keys_of(default_wargear(e)) - keys),
                ),
            )
            wargear = tuple(
                replace(entry, number=entry.number * gear.count * rank.count)
                for gear in rank.gear
                for entry in self._entries[gear.name]
            )
            profiles = _unlisted(kind, keys, is_all_listed)
            yield kind, replace(
                kind, name=model_name(kind.name), number=rank.count, profiles=profiles,
                children=wargear, points=self._points[_label(rank)] * rank.count,
            )  # fmt: skip


def _label(rank: Rank) -> str:
    return rank.name.rpartition("#")[2]
