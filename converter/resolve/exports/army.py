"""An export becomes an army: its data is chosen, its units are built, and leaders join them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import PurePath

from converter.common import limits
from converter.common.diagnostics import Diagnostic, InputError, error, note, warning
from converter.common.names import counted, did_you_mean, name_key
from converter.resolve.exports.sheets import (
    NEWER_THAN_THE_DATA,
    Sheet,
    Sheets,
    spelling,
    weapons_among,
)
from converter.resolve.exports.units import Describer
from converter.resolve.findings import Findings
from converter.resolve.references import resolve_references
from converter.resolve.selections.profiles import EDIT_IT, ProfileIndex
from converter.resolve.selections.units import Assembled, assemble
from converter.syntax.community import (
    ShelvedArmy,
    armies_called,
    community_data,
    needing,
    short_name,
    source_with,
)
from converter.syntax.exports import Export, ExportedUnit, ExportItem
from converter.syntax.labels import is_within, model_name, tidy, word_set
from converter.syntax.selections import Kind, RawProfile, Selection, profiles_under
from converter.syntax.source import Context, Source
from converter.syntax.text import Fragment
from converter.wh40k import Force, Gear, GearKind, Group, Profile, Unit
from converter.wh40k.editions import edition_title

_NUMBERED = re.compile(r"(.*?)\s*\[([0-9]{1,3})\]")
_MOST_HINTS = 30


def resolve_export(export: Export, context: Context, problems: list[Diagnostic]) -> Force:
    """Give an export's army. This raises `InputError` if there is no data to read it by."""
    if not export.units:
        hint = "paste all of the list, as the builder gives it"
        raise InputError(error("no-units", "this export has no units", export.span, hint))
    profiles = [*export.profiles, *(each for unit in export.units for each in unit.profiles)]
    has_stat_lines = any(each.table == "model" for each in profiles)
    data = None if has_stat_lines else _Data(export, context, problems)
    results, figures = [], 0
    for number, unit in enumerate(export.units, start=1):
        results.append(result := _built(unit, export, data, str(number)))
        problems += result.errors
        figures += sum(each.figures for each in result.units)
        limits.LISTED_FIGURES.check(figures, export.span)
    _attach(export.units, [each.units for each in results])
    if (stated := export.stated_units or 0) > len(export.units):
        message = f"its header counts {counted(stated, 'unit')}, but it has {len(export.units)}"
        hint = "the end may have been lost in copying: paste the list again"
        problems.append(warning("cut-short", message, export.span, hint))
    sure = export.editions[0] if len(export.editions) == 1 else None
    return Force(
        name=tidy(export.name) or (data and data.own.army.name) or PurePath(export.span.file).stem,
        kind="army",
        edition=data.own.army.edition if data else sure,
        game_system=(tidy(data.own.game) or None) if data else None,
        units=resolve_references([unit for each in results for unit in each.units]),
        skipped=tuple(entry for each in results for entry in each.skipped),
        span=export.span,
    )


class _Data:
    """This chooses the catalogue for an export, and finds each unit in it or else in another."""

    def __init__(self, export: Export, context: Context, problems: list[Diagnostic]) -> None:
        self._export, self._hints = export, 0
        self._sheets = cache(Sheets)
        self._shelved = context.shelf.armies(Source(export.span.file, b""))
        era = _era(export.editions[0]) if export.editions else None
        usable = [e for e in self._shelved if era is None or _era(e.edition) in (era, None)]
        order = [*export.editions, *(each.edition for each in usable)]
        self._usable = sorted(usable, key=lambda each: order.index(each.edition))
        named = (armies_called(short_name(each), self._usable) for each in export.factions)
        armies = next(filter(None, named), None) or self._guessed(problems)
        # Two copies of an edition would differ too little to be worth reading both.
        self._namesakes = list({each.edition: each for each in reversed(armies)}.values())
        self._namesakes.sort(key=self._usable.index)
        self.own = self._best_fit()
        problems += self._about_the_edition()

    def _guessed(self, problems: list[Diagnostic]) -> list[ShelvedArmy]:
        """Tell the army by its units, unless the text names one that is not here."""
        export = self._export
        named = map(short_name, export.factions)
        known = next((e for e in named if source_with(e) or armies_called(e, self._shelved)), None)
        faction = export.factions[0] if export.is_faction_stated else known
        names = {spelling(each.top.name) for each in export.units}

        def listed(army: ShelvedArmy) -> int:
            return len(names & {spelling(tidy(each)) for each in army.units})

        best = max(self._usable, key=lambda e: (listed(e), not e.is_library), default=None)
        if faction or best is None or 3 * listed(best) < 2 * len(names):
            raise InputError(self._missing(short_name(faction) if faction else None))
        message = f"no army of the data is named in it, so {best.name} was taken from its units"
        hint = "to name another, add a line such as 'Codex: Orks'"
        problems.append(warning("assumed-codex", message, export.span, hint))
        return [best]

    def _missing(self, faction: str | None) -> Diagnostic:
        editions = self._export.editions
        message = f"this list needs the data of {faction or 'its army'}, which is not here"
        if editions:
            message = message.replace(", which", f" for the {edition_title(editions[0])}, which")
        if other := next(iter(armies_called(faction or "", self._shelved)), None):
            message += f"; only that of the {edition_title(other.edition or '5')} is"
        hint = "export it with its profiles, or give its catalogues together with it"
        problem = error("missing-data", message, self._export.span, hint)
        source = _source_for(editions) if editions else source_with(faction or "")
        return needing(source, problem) if source else problem

    def _fit(self, sheets: Sheets) -> tuple[int, int]:
        """Count the units that some sheets have, and those for which they have the same price."""
        found = [(_whole_sheet_of(e, sheets), e.top.points) for e in self._export.units]
        priced = sum(sheet.points == points for sheet, points in found if sheet)
        return sum(sheet is not None for sheet, _ in found), priced

    def _best_fit(self) -> Sheets:
        """A stated edition holds, unless its data lacks most of the units. Else the best fits."""
        first, editions = self._sheets(self._namesakes[0]), self._export.editions
        if editions == [first.army.edition] and 2 * self._fit(first)[0] > len(self._export.units):
            return first
        return max(map(self._sheets, self._namesakes), key=self._fit)

    def _about_the_edition(self) -> Iterator[Diagnostic]:
        export, used = self._export, self.own.army.edition
        if used is None or export.editions == [used]:
            return
        its = f"the data of the {edition_title(used)}"
        found, priced = self._fit(self.own)
        fits = found == len(export.units) and 2 * priced > found and used in export.editions
        likeliest = self._sheets(self._namesakes[0])
        had_a_choice = export.editions[:1] in ([], [likeliest.army.edition]) and (
            2 * self._fit(likeliest)[0] > found
        )
        if len(export.editions) != 1 and (fits or had_a_choice):
            message = f"the list does not name its edition, so it was read by {its}"
            yield note(
                "assumed-edition", message, export.span, "to name it, add 'Edition: 11' or 10"
            )
            return
        verb = "is" if len(export.editions) == 1 else "seems to be"
        message = (
            f"the list {verb} of the {edition_title(export.editions[0])}, but was read by {its}"
        )
        problem = warning("other-edition", message, export.span, "check the cards against the list")
        yield needing(source, problem) if (source := _source_for(export.editions)) else problem

    def find(self, unit: ExportedUnit, findings: Findings) -> tuple[Sheets, Selection] | None:
        """Look in its own army, then in that army's other editions, and then among the others."""
        name, span, own = unit.top.name, unit.top.place.span, self.own.army
        same_edition = [each for each in self._usable if each.edition == own.edition]
        detachment = armies_called(short_name(unit.faction), same_edition)[:1]
        for sheets in map(self._sheets, (*detachment, own)):
            if sheet := _whole_sheet_of(unit, sheets) or _renamed(unit.top, sheets, findings):
                return sheets, sheet
        allies = (e for e in same_edition if spelling(name) in map(spelling, map(tidy, e.units)))
        for army in chain(self._namesakes, allies):
            if sheet := _whole_sheet_of(unit, self._sheets(army)):
                message = f"{own.full_name} lacks it, so it is taken from {army.full_name}"
                if army in self._namesakes or "allied" not in word_set(unit.role or ""):
                    findings.guess("other-data", message, span, EDIT_IT)
                return self._sheets(army), sheet
        if sheet := _sheet_of(unit, self.own):
            message = "a catalogue with some of its weapons is missing, so those are the 2008 ones"
            findings.guess("missing-catalogue", message, span, "add all of the edition's data")
            return self.own, sheet
        return None

    def hint(self, name: str) -> str:
        self._hints += 1
        slip = did_you_mean(name, self.own.names) if self._hints <= _MOST_HINTS else None
        return slip or NEWER_THAN_THE_DATA


def _sheet_of(unit: ExportedUnit, sheets: Sheets) -> Selection | None:
    """The data may have a sheet for each choice that the app puts below one name."""
    chosen = (f"{each.partition(':')[2]} {unit.top.name}" for each in unit.choices)
    return next(filter(None, map(sheets.unit, (unit.top.name, *chosen))), None)


def _whole_sheet_of(unit: ExportedUnit, sheets: Sheets) -> Selection | None:
    sheet = _sheet_of(unit, sheets)
    return None if sheet is None or sheets.has_lost_weapons(sheet) else sheet


def _era(edition: str | None) -> str | None:
    """One edition's data can stand in for another's only where their stat lines are alike."""
    if edition is None or not edition.isdigit():
        return edition and "heresy"
    return "later" if int(edition) >= 8 else "older"


def _source_for(editions: Sequence[str]) -> str | None:
    wanted = (*editions, *(["9"] * ("8" in editions)))
    return next((each for each in wanted if each in community_data()["sources"]), None)


def _renamed(top: ExportItem, sheets: Sheets, findings: Findings) -> Selection | None:
    """Datasheets once began with their faction's name, and gained other words when they lost it.

    Only a sheet with all the rest of the name, and all of the unit's wargear, can be meant.
    """
    words = word_set(top.name) - sheets.faction_words
    if not (words and top.items and word_set(sheets.army.name) <= word_set(top.name)):
        return None
    for name in sorted((each for each in sheets.names if words < word_set(each)), key=len):
        entry = sheets.unit(name)
        sheet = entry and Sheet(entry, sheets.faction_words)
        if sheet and all(sheet.has_wargear(each.name) for each in top.items):
            message = f"{top.name} is taken to be the data's {tidy(name)}"
            findings.guess("assumed-unit", message, top.place.span, EDIT_IT)
            return entry
    return None


def _built(unit: ExportedUnit, export: Export, data: _Data | None, key: str) -> Assembled:
    findings, top, edition = Findings(), unit.top, None
    if data is None:
        library = ProfileIndex([*unit.profiles, *export.profiles])
        selection = _with_own_profiles(unit, export)
    elif found := data.find(unit, findings):
        sheets, entry = found
        library = ProfileIndex(profiles_under(entry))
        describer = Describer(top, entry, sheets, export.names_every_weapon, findings)
        selection = describer.selection(unit.enhancements)
        edition = sheets.army.edition if sheets.army.edition != data.own.army.edition else None
    else:
        return Assembled([_unknown(unit, key, data.hint(top.name))])
    # A name such as `Wardens with Ash Rifles` would arm those who have put theirs down.
    name = selection.name
    selection = replace(selection, name=model_name(name)) if data and top.items else selection
    result = assemble(selection, export.span.file, library, key=key)
    for at, built in enumerate(result.units):
        result.units[at] = built.but(span=top.place.span, edition=edition)
    if result.units:
        own = result.units[0]
        own = own.but(name=" ".join(name.split())) if own.name == selection.name else own
        # The describer has said which names the data lacks, each at its own line.
        said = [e for e in own.diagnostics if data is None or e.code != "unknown-weapon"]
        remarks = ["Warlord"] * unit.is_warlord + unit.choices
        remarks += [f"Enhancement: {each.name}" for each in unit.enhancements]
        result.units[0] = own.but(
            notes=tuple(dict.fromkeys((*remarks, *findings.notes, *own.notes))),
            diagnostics=(*findings.problems_of(own.name), *(e.but(unit=own.name) for e in said)),
        )
    return result


def _with_own_profiles(unit: ExportedUnit, export: Export) -> Selection:
    """Hang the profiles that the text gives on the items that bear their names."""
    spare = list(unit.profiles)

    def selection(item: ExportItem, is_top: bool = False) -> Selection:
        children = tuple(map(selection, item.items))
        pool = [*unit.profiles, *export.profiles]
        own = _named_by(item, pool if not is_top else export.profiles)
        spare[:] = [each for each in spare if each not in own]
        is_model = any(each.table == "model" for each in own)
        kind: Kind = "unit" if is_top else "model" if is_model else "upgrade"
        line = item.place.line.number
        return Selection(
            item.name, kind, item.count or 1, own, children=children, group="", line=line
        )

    top = selection(unit.top, is_top=True)
    return replace(
        top, profiles=(*top.profiles, *spare), rules=tuple(unit.rules), group=None,
        categories=tuple(unit.categories), primary_category=unit.role, points=unit.top.points or 0,
    )  # fmt: skip


def _named_by(item: ExportItem, profiles: Sequence[RawProfile]) -> tuple[RawProfile, ...]:
    lines = [each for each in profiles if each.table == "model"]
    name = name_key(model_name(item.name))
    if own := [each for each in lines if name_key(model_name(each.name)) == name]:
        return (next((each for each in own if each.name == item.name), own[0]),)
    weapons = [
        each for each in weapons_among(dict.fromkeys(profiles)) if is_within(each.name, item.name)
    ]
    named = [each for each in weapons if name_key(each.name) == name_key(item.name)]
    others = [e for e in profiles if not e.table and name_key(e.name) == name_key(item.name)]
    return (*(line for each in named or weapons for line in each.profiles), *others[:1])


def _unknown(unit: ExportedUnit, key: str, hint: str) -> Unit:
    """Keep a unit that the data lacks as a card of names, whose figures still count."""
    top = unit.top

    def group(name: str, count: int, items: Sequence[ExportItem]) -> Group:
        names = dict.fromkeys(e.name for item in items for e in (item.items or [item]) if e.name)
        wargear = tuple(Gear(name=each, kind=GearKind.UNKNOWN) for each in names)
        return Group(profile=Profile(name=name), count=count, wargear=wargear)

    holders = [each for each in top.items if each.items and each.count]
    groups = [group(each.name or top.name, each.count or 1, each.items) for each in holders]
    groups = groups or [group(top.name, top.count or 1, top.items)]
    limits.FIGURES.check(sum(each.count for each in groups), top.place.span)
    message = "the data has no unit of this name, so its dice are only stand-ins"
    problem = error("unknown-unit", message, top.place.span, hint).but(unit=top.name)
    return Unit(
        name=top.name, groups=tuple(groups), points=top.points, key=key, span=top.place.span,
        diagnostics=(problem,),
    )  # fmt: skip


def _attach(exported: Sequence[ExportedUnit], built: Sequence[list[Unit]]) -> None:
    """Join each leader to its bodyguard. The text may say so of either of them, or of both."""
    cards = {unit: units for unit, units in zip(exported, built, strict=True) if units}
    joined: dict[ExportedUnit, ExportedUnit] = {}
    for unit in (each for each in cards if each.attached_unit and not each.is_bodyguard):
        others = [e for e in cards if e.attached_unit == unit.attached_unit]
        guard = max(others, key=lambda each: (each.is_bodyguard, cards[each][0].figures))
        joined |= {unit: guard} if guard is not unit else {}
    claims = [(unit, name, True) for unit in cards for name in unit.leads]
    for unit, name, leads in claims + [(e, name, False) for e in cards for name in e.led_by]:
        others = _units_called(name, [each for each in cards if each is not unit])
        if not others:
            # The pass that checks references will report it.
            cards[unit][0] = cards[unit][0].but(attached_to=name.text) if leads else cards[unit][0]
        elif not any(joined.get(each) is unit or joined.get(unit) is each for each in others):
            other = min(others, key=lambda each: _unlikeliness(unit, each, joined))
            is_smaller = cards[unit][0].figures < cards[other][0].figures
            joined |= {unit: other} if leads or is_smaller else {other: unit}
    for leader, guard in joined.items():
        cards[leader][0] = cards[leader][0].but(attached_to=cards[guard][0].key)


def _units_called(name: Fragment, units: Sequence[ExportedUnit]) -> list[ExportedUnit]:
    """`Wardens[2]` is the second unit of that name."""
    numbered = _NUMBERED.fullmatch(name.text)
    key = spelling(numbered[1] if numbered else name.text)
    found = [each for each in units if spelling(each.top.name) == key]
    return (found[int(numbered[2]) - 1 :][:1] if numbered else []) or found


def _unlikeliness(
    unit: ExportedUnit, other: ExportedUnit, joined: dict[ExportedUnit, ExportedUnit]
) -> tuple[bool, bool]:
    """Of several units with one name, one that names this unit in turn and is still free counts."""
    names_it = any(_units_called(each, [unit]) for each in (*other.leads, *other.led_by))
    return not names_it, other in joined or other in joined.values()
