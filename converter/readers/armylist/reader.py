"""Reads an army list. docs/army-lists.md describes the language."""

from dataclasses import dataclass, field
from itertools import pairwise

from converter.common.diagnostics import (
    Diagnostic,
    InputError,
    Skipped,
    error,
    line_number,
    reporting,
    warning,
)
from converter.common.limits import COPIES, LISTED_FIGURES, LISTED_UNITS
from converter.readers.armylist.division import Division, armies_in, divide
from converter.readers.armylist.implied import with_name_divided
from converter.readers.armylist.joining import join
from converter.readers.armylist.library import Codex, Library
from converter.readers.armylist.nesting import Listed, with_nested_choices
from converter.readers.armylist.posted import is_price
from converter.readers.armylist.recruiting import Recruit, recruit
from converter.readers.armylist.rules import (
    END_OF_HOUSE_RULES,
    OPENING,
    rule_sets_in,
    take_house_rules,
)
from converter.readers.armylist.shorthand import with_choices_in_full
from converter.readers.armylist.sources import Sources, typed_codexes
from converter.readers.armylist.unit_line import PlacedLine, UnitLine, read_unit_line
from converter.resolve.passes import with_settings
from converter.syntax.armoury import Armoury
from converter.syntax.fields import (
    OVERRIDING,
    SETTINGS,
    Field,
    enter_formation,
    read_overrides,
    read_setting,
    read_skipped,
    text_of,
    value_of,
)
from converter.syntax.keys import Key
from converter.syntax.source import Context, Source, decode
from converter.syntax.text import Fragment, fragments, split_lines
from converter.syntax.tree import Phrase
from converter.wh40k import Force, Formation, Reading, StatedRules, Unit


@dataclass(slots=True)
class _Listing:
    """What the list's own lines say."""

    army: Force
    codexes: list[Fragment] = field(default_factory=list)
    lines: list[Listed] = field(default_factory=list)
    formation: tuple[Formation, ...] = ()
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def skip(self, name: str, fault: InputError) -> None:
        problem = fault.diagnostic
        self.diagnostics.append(problem.but(unit=name))
        skipped = Skipped(name=name, reason=problem.message, span=problem.span)
        self.army = self.army.but(skipped=(*self.army.skipped, skipped))

    def add(self, line: Field | Fragment) -> None:
        if isinstance(line, Fragment) and OPENING.fullmatch(line.text):
            message, hint = "these house rules have no end", f"add a line '{END_OF_HOUSE_RULES}'"
            self.diagnostics.append(error("syntax", message, line.span, hint))
        elif isinstance(line, Fragment):
            try:
                self.lines.append((read_unit_line(line), self.formation))
            except InputError as fault:
                self.skip(line.text.partition(":")[0][:60], fault)
        elif line.key is Key.CODEX:
            self.codexes.append(value_of(line))
        elif line.key in (Key.COMPANY, Key.PLATOON):
            self.formation = enter_formation(self.formation, line)
        elif line.key in OVERRIDING:
            self.army = self.army.but(overrides=(*self.army.overrides, *read_overrides(line)))
        elif line.key in SETTINGS:
            self.army = with_settings(self.army, [read_setting(line)])
        elif line.key is Key.RULES:
            rules = [*self.army.rules, *rule_sets_in(line)]
            self.army = self.army.but(rules=tuple(sorted(rules, key=_line_of)))
        elif line.key is Key.SKIPPED:
            self.army = self.army.but(skipped=(*self.army.skipped, read_skipped(line)))
        elif line.key is Key.ARMY:
            self.army = self.army.but(name=text_of(line))
        else:
            message = f"'{line.head.text[:40]}' is no line of an army list, so it was not used"
            hint = "put datasheets below a line 'Datasheets:', and start a comment with #"
            self.diagnostics.append(warning("unused-line", message, line.head.span, hint))


def read_army_list(source: Source, context: Context) -> Reading:
    """Each army in the file, with every problem."""
    diagnostics: list[Diagnostic] = []
    sources = Sources(source, context, diagnostics)
    armies: list[Force] = []
    codexes: list[Fragment] = []
    page, house_rules = take_house_rules(split_lines(decode(source)), source.name)
    parts = armies_in(fragments(page, source.name))
    starts = [0, *(lines[0].line.number for lines in parts[1:]), len(page)]
    for lines, (start, end) in zip(parts, pairwise(starts), strict=True):
        COPIES.check(len(armies), source.span)
        rules = tuple(each for each in house_rules if start < _line_of(each) < end)
        army = Force(name=source.stem, kind="army", rules=rules, span=source.span)
        listing = _Listing(army, diagnostics=diagnostics)
        division = divide(lines)
        own = typed_codexes(division, page, source, diagnostics)
        armies.append(_read_army(division, own, listing, sources, codexes))
        codexes = listing.codexes
        LISTED_UNITS.check(sum(len(each.units) for each in armies), source.span)
    diagnostics.sort(key=line_number)
    problems = tuple(dict.fromkeys(diagnostics))
    return Reading(forces=tuple(armies), diagnostics=problems, files=tuple(sources.files))


def _line_of(rules: StatedRules) -> int:
    return rules.span.line or 0 if rules.span else 0


def _read_army(
    division: Division,
    own: list[Codex],
    listing: _Listing,
    sources: Sources,
    earlier_codexes: list[Fragment],
) -> Force:
    for line in division.own:
        with reporting(listing.diagnostics):
            listing.add(line)
    listing.codexes = listing.codexes or earlier_codexes or _codex_in_title(listing, sources)
    span = listing.army.span
    LISTED_UNITS.check(len(listing.lines), span)

    typed = Armoury.joined(each.armoury.alone() for each in own)
    library, doubtful = _library(listing, own, sources)
    units = _units(listing, library, typed, doubtful, sources.failed)
    if not listing.lines and not listing.army.skipped:
        hint = "add a line for each unit, such as 'Tactical Squad x10: flamer'"
        listing.diagnostics.append(warning("no-units", "the list has no units", span, hint))
    weapons = tuple(gear for each in own for gear in each.force.armoury)
    return _with_edition(listing.army.but(armoury=weapons), units)


def _codex_in_title(listing: _Listing, sources: Sources) -> list[Fragment]:
    """A first line `Space Marines` names the codex, although it would fit a Tactical Squad."""
    for at, (title, _) in enumerate(listing.lines[:-1][:2]):
        name, record = title.name, title.record
        # Below the army's own title, only the army's price marks it out from a unit.
        price = record.choices if len(record.choices) == 1 and is_price(record.choices[0]) else ()
        is_bare = record == UnitLine(name.name, choices=price, indent=record.indent)
        if is_bare and (price or at == 0) and not name.quoted and sources.is_codex(name.name):
            del listing.lines[at]
            message = f"took '{name.name}' to be the codex, and no unit"
            hint = "write 'Codex:' before it or, if it is a unit, its size after it"
            listing.diagnostics.append(warning("assumed-codex", message, name.place.span, hint))
            return [name.place]
    return []


def _library(
    listing: _Listing, own: list[Codex], sources: Sources
) -> tuple[Library, dict[str, str]]:
    if listing.codexes:
        return Library([*own, *sources.named(listing.codexes)]), {}
    library = Library(own)
    names = [line.name for line, _ in listing.lines if not library.matches(line.name.name)[1]]
    inferred, doubtful = sources.inferred(names, listing.army.name) if names else ([], {})
    return Library([*own, *inferred]), doubtful


def _units(
    listing: _Listing, library: Library, typed: Armoury, doubtful: dict[str, str], failed: bool
) -> list[Unit]:
    def enlist(line: PlacedLine) -> list[Recruit]:
        if line.name.name in doubtful:
            message = f"several codexes have it: {doubtful[line.name.name]}"
            hint = f"add a line such as 'Codex: {doubtful[line.name.name].partition(',')[0]}'"
            raise InputError(error("ambiguous-unit", message, line.name.place.span, hint))
        problems: list[Diagnostic] = []
        line = with_name_divided(line, library)
        try:
            found = library.find(line.name, problems)
        except InputError:
            listing.diagnostics += problems
            raise
        line = with_choices_in_full(line, found, library)
        return recruit(line, found, listing.army, typed, problems)

    def transport(name: Phrase) -> Recruit | None:
        if name.quoted or not library.matches(name.name)[1]:
            return None
        return enlist(PlacedLine(UnitLine(name.name), name.place, name, name.place, ()))[0]

    recruits: list[Recruit] = []
    figures = 0
    for line, formation in with_nested_choices(listing.lines, library):
        try:
            enlisted = enlist(line)
        except InputError as fault:
            listing.skip(line.name.name, fault)
            if failed and fault.diagnostic.code == "unknown-unit":
                listing.diagnostics.pop()  # the missing codex is the one fault
            continue
        for each in enlisted:
            each.unit = each.unit.but(formation=formation)
        recruits += enlisted
        figures += sum(each.unit.figures for each in enlisted)
        LISTED_FIGURES.check(figures, line.whole.span)
        LISTED_UNITS.check(len(recruits), line.whole.span)
    return join(recruits, transport)


def _with_edition(army: Force, units: list[Unit]) -> Force:
    """The army takes its units' edition if they agree; otherwise each keeps its own."""
    editions = {each.edition for each in units if each.edition}
    edition = army.edition or (editions.pop() if len(editions) == 1 else None)
    units = [each.but(edition=None) if each.edition == edition else each for each in units]
    return army.but(edition=edition, units=tuple(units))
