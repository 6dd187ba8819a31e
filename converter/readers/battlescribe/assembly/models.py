"""Makes the figures of one unit, and gives each its stat line and wargear."""

from collections.abc import Sequence

from converter.common import limits
from converter.common.names import name_key
from converter.readers.battlescribe.assembly.abilities import (
    invulnerable_save,
    prose,
    with_invulnerable,
)
from converter.readers.battlescribe.assembly.figures import Figure
from converter.readers.battlescribe.assembly.findings import EDIT_IT, Findings
from converter.readers.battlescribe.assembly.hands import Hand, hand_of, is_special
from converter.readers.battlescribe.assembly.keywords import model_types, rules_of
from converter.readers.battlescribe.assembly.labels import (
    is_plural,
    is_within,
    model_name,
    word_set,
)
from converter.readers.battlescribe.assembly.profiles import read_model
from converter.readers.battlescribe.assembly.sharing import give_to_all, share
from converter.readers.battlescribe.assembly.standard import listed_gear
from converter.readers.battlescribe.assembly.stat_lines import (
    best_line,
    borrow,
    from_unit,
    read_line,
)
from converter.readers.battlescribe.assembly.structure import Part, descend, is_machine
from converter.readers.battlescribe.assembly.wargear import Item, items_of
from converter.readers.battlescribe.assembly.words import mentions, phrase
from converter.readers.battlescribe.selection import RawProfile
from converter.wh40k import Gear, Profile

_USUAL_SQUAD = 5


class Muster:
    def __init__(self, unit: Part, findings: Findings) -> None:
        self._unit = unit
        self._findings = findings
        self._lines = [line for part in unit.walk() for line in part.lines]
        self._total = 0
        self.lost: list[Part] = []
        """Models for which there is no stat line at all."""

    def figures(self) -> list[Figure]:
        return self._figures(self._unit, ())

    def _figures(self, part: Part, above: Sequence[Part]) -> list[Figure]:
        findings = self._findings
        findings.rules += rules_of(part.entry)
        own = self._own_figures(part, above)
        below = [each for inner in part.parts for each in self._figures(inner, (*above, part))]
        # A model's entry arms that model. A unit's entry arms everyone in it.
        alone = own and (not below or part.entry.kind != "unit" or len(own) == 1)
        bearers = own if alone else own + below
        chosen = items_of(part.wargear, findings)
        everyone = not alone or (part is self._unit and part.entry.kind == "unit")
        squad = everyone and len(bearers) > 1 and not all(each.machine for each in bearers)
        taken = [*chosen, *(Item(g) for each in below for g in each.wargear if squad)]
        for gear in listed_gear(part.entry, taken, squad, findings) if bearers else ():
            if below and not own and is_special(gear) and is_within(gear.name, part.entry.name):
                chosen.append(Item(gear, part.count, heading="one"))  # a gun with its crew
            elif squad:
                give_to_all(Item(gear), bearers)
            elif not _is_displaced(
                gear, [e for e in chosen if e.number >= len(bearers)], bearers[0]
            ):
                for figure in bearers:
                    figure.take(gear)
        share(chosen, bearers, findings)
        _apply_saves(part, bearers)
        return own + below

    def _own_figures(self, part: Part, above: Sequence[Part]) -> list[Figure]:
        entry, name = part.entry, model_name(part.entry.name)
        entries = [entry, *(each.entry for each in reversed(above))]
        near = next(
            filter(None, ([p for e in descend(x) for p in e.profiles] for x in entries)), []
        )
        near = [*near, *(p for x in entries[1:] for e in descend(x) for p in e.profiles)]
        machine = any(map(is_machine, (part, *above[:1]))) if not part.lines else is_machine(part)
        counted: list[tuple[Profile, int]] = []
        if part.lines:
            for line, count in self._own_lines(part, bool(above)):
                counted.append((self._read(line, part, near), count))
        elif not part.parts or (entry.kind == "model" and above and self._pool(above)):
            if pool := self._pool(above):
                profile = read_line(best_line(entry.name, pool), near, self._findings)
                counted.append((from_unit(entry.name, profile), part.count))
            elif found := borrow(entry.name, self._lines, self._findings):
                counted.append((found, part.count))
            else:
                self.lost.append(part)
        figures = []
        for profile, count in counted:
            self._total += count
            limits.FIGURES.check(self._total, self._findings.span)
            if above and (types := model_types(entry, profile)):
                profile = profile.but(types=types)
            if profile.is_vehicle and len(counted) > 1 and not profile.types:
                profile = profile.but(types=("Artillery",))
            big = profile.is_vehicle or (profile.initiative is None and (machine or self._big))
            label = name if len(counted) == 1 else profile.name
            figures += [Figure(label, profile, big) for _ in range(count)]
        return figures

    @property
    def _big(self) -> bool:
        return is_machine(self._unit) and len({each.cells for each in self._lines}) == 1

    def _read(self, line: RawProfile, part: Part, near: list[RawProfile]) -> Profile:
        profile = read_line(line, near, self._findings)
        name = model_name(part.entry.name)
        # A variant in a squadron may share the stat line, and the name, of the basic hull.
        variant = len(part.lines) == 1 and not word_set(name) & word_set(profile.name)
        is_variant = variant and part.entry.kind == "model" and (self._big or profile.is_vehicle)
        return profile.but(name=name) if is_variant and name else profile

    def _pool(self, above: Sequence[Part]) -> list[RawProfile]:
        """The stat lines that the unit holds for its models."""
        holders = (each for each in reversed(above) if each.entry.kind != "model" or not above[1:])
        return next((each.lines for each in holders if each.lines), [])

    def _own_lines(self, part: Part, nested: bool) -> list[tuple[RawProfile, int]]:
        """Which of an entry's stat lines are figures, and how many of each."""
        lines, entry = part.lines, part.entry
        if part.parts:
            lines = _unclaimed(part)
            if entry.kind == "unit" or (entry.kind == "upgrade" and not nested):
                lines = [e for e in lines if is_within(model_name(e.name), entry.name)]
            if not lines:
                return []
        main = best_line(entry.name, lines)
        if not nested and not is_machine(part) and _is_squad(part, main):
            return self._unsized_squad(part, lines)
        vehicle = read_model(main).is_vehicle
        twins = [each for each in lines if (each.name, each.cells) == (main.name, main.cells)]
        crew = [each for each in lines if read_model(each).is_vehicle != vehicle]
        named = [e for e in lines if e not in twins + crew and _is_partner(e, main, entry.name)]
        count = max(part.count, entry.number * len(twins))
        return [(main, count), *((each, entry.number) for each in crew + named)]

    def _unsized_squad(self, part: Part, lines: list[RawProfile]) -> list[tuple[RawProfile, int]]:
        leaders = [each for each in lines if mentions(each.name, "leader")]
        trooper = best_line(part.entry.name, lines)
        leaders = [] if trooper in leaders or part.parts else leaders[:1]
        size = part.count
        if size == 1:
            size = max(_USUAL_SQUAD - sum(each.count for each in part.parts), 1 + len(leaders))
            message = f"the file does not say how many {trooper.name} there are"
            self._findings.assume(
                "assumed-size", f"{message}: {size - len(leaders)} assumed", EDIT_IT
            )
        return [(trooper, size - len(leaders)), *((each, 1) for each in leaders)]


def _unclaimed(part: Part) -> list[RawProfile]:
    """The stat lines of an entry that are not there for the models under it."""
    claimed = set()
    for inner in list(part.walk())[1:]:
        if inner.lines:
            claimed |= {name_key(model_name(line.name)) for line in inner.lines}
            claimed.add(name_key(model_name(inner.entry.name)))
        elif not inner.parts:
            line = best_line(inner.entry.name, part.lines)
            related = word_set(line.name) & word_set(inner.entry.name)
            if related or part.entry.kind != "model":
                claimed.add(name_key(model_name(line.name)))
    return [each for each in part.lines if name_key(model_name(each.name)) not in claimed]


def _is_squad(part: Part, line: RawProfile) -> bool:
    """Whether an entry with no models under it stands for several all the same."""
    profile, name = read_model(line), model_name(part.entry.name)
    if part.entry.kind == "model" or profile.initiative is None:
        return False
    if mentions(" ".join((*profile.types, *part.entry.rules)), "individual"):
        return False
    one_wound = profile.wounds is not None and profile.wounds.value == 1
    return mentions(name, "squad") or (is_plural(name) and (one_wound or not is_plural(line.name)))


def _is_partner(line: RawProfile, main: RawProfile, entry: str) -> bool:
    """`Captain and Familiar` is both of its stat lines."""
    apart = not word_set(line.name) & word_set(main.name)
    return apart and is_within(line.name, entry) and is_within(main.name, entry)


def _is_displaced(gear: Gear, chosen: Sequence[Item], figure: Figure) -> bool:
    """A trooper who picks a gun puts down the rifle that comes with his entry."""
    wounds = figure.profile.wounds
    if figure.machine or (wounds and wounds.value > 1) or "twin" in gear.name.lower():
        return False
    picked = (e for e in chosen if e.optional and not mentions(e.entry, "more"))
    guns = any(
        hand_of(each.gear) is Hand.GUN and each.gear.modes[0].strength.value for each in picked
    )
    return guns and hand_of(gear) is Hand.GUN and not is_special(gear)


def _apply_saves(part: Part, figures: Sequence[Figure]) -> None:
    """An ability that names some of the models is theirs alone."""
    abilities = [*part.entry.profiles, *(RawProfile(each, "", ()) for each in part.entry.rules)]
    for ability in abilities:
        if roll := invulnerable_save(ability):
            subject = prose(ability).partition("nvulnerable")[0]
            text = phrase(f"{ability.name.partition('nvulnerable')[2]} {subject}")
            named = [each for each in figures if phrase(each.name) in text]
            for figure in named or figures:
                figure.profile = with_invulnerable(figure.profile, roll)
