"""The codexes that a list draws on are opened here, and a unit is found in them by any name."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from converter.common.bundled import DATASHEETS
from converter.common.diagnostics import CommandHint, Diagnostic, InputError, Severity, error
from converter.common.limits import COPIES
from converter.common.names import closest, did_you_mean, fold, name_key, phrase, stems
from converter.resolve.findings import Findings
from converter.resolve.names import are_initials, find_profile, rows_of, shortens
from converter.syntax.armoury import Armoury, standard_armoury
from converter.syntax.community import with_way_to_get
from converter.syntax.source import Context, Source, text_of
from converter.syntax.text import Fragment, between_commas, unquote
from converter.syntax.tree import Phrase
from converter.syntax.vocabulary import (
    is_collective,
    list_words,
    load_words,
    usual_codex_name,
)
from converter.wh40k import Force, Unit

_MOST_SEARCHES = 200
_MOST_WORDS = 12
_LONGEST_NAME = 5  # in words
_NICKNAME = 5  # A whole name is nearer than this, and a part of one is less near.
_MOST_NAMED = 5
_STEM_LENGTH = 5


class Nickname(NamedTuple):
    """A nickname stands for a unit with some choices, or for the choices alone."""

    unit: str
    choices: str
    is_character: bool
    """It names a character that the codex lacks, for whom the unit only stands in."""


@cache
def _nicknames() -> dict[str, dict[str, Nickname]]:
    codexes = tomllib.loads((DATASHEETS / "nicknames.toml").read_text(encoding="utf-8"))
    return {
        codex: {
            name_key(name): Nickname(unit, choices.strip(), kind == "characters")
            for kind, table in kinds.items()
            for names, line in table.items()
            for unit, _, choices in [line.partition(":")]
            for name in names.split(", ")
        }
        for codex, kinds in codexes.items()
    }


@cache
def _full_words() -> dict[str, str]:
    words: dict[str, list[str]] = load_words("list-words")["words"]
    return {fold(each): full for full, others in words.items() for each in others}


def in_full(name: str) -> str:
    """Give `Chimera` for `chimmy`, and `plasma guns` for `plas guns`."""

    def spelt(word: str) -> str:
        full, key = _full_words(), fold(word)
        return (
            f"{full[key[:-1]]}s" if key.endswith("s") and key[:-1] in full else full.get(key, word)
        )

    return " ".join(filter(None, map(spelt, name.split()))) or name


@dataclass(frozen=True, slots=True, eq=False)
class Codex:
    force: Force
    armoury: Armoury
    is_typed_in_list: bool = False
    problems: tuple[Diagnostic, ...] = ()
    """These belong to its units that gave no card."""

    @classmethod
    def of(
        cls, force: Force, problems: tuple[Diagnostic, ...] = (), is_typed_in_list: bool = False
    ) -> "Codex":
        armoury = Armoury(force.armoury, parent=standard_armoury())
        return cls(force, armoury, is_typed_in_list, problems)

    @property
    def nicknames(self) -> dict[str, Nickname]:
        """Give its nicknames by their keys."""
        return {} if self.is_typed_in_list else _nicknames().get(self.force.name, {})


@dataclass(frozen=True, slots=True)
class FoundUnit:
    unit: Unit
    codex: Codex
    nickname: Nickname | None = None


class Library:
    """A library finds the units of some codexes by the names that players type."""

    def __init__(self, codexes: Iterable[Codex]) -> None:
        self.codexes = list(codexes)
        self._units = [FoundUnit(unit, each) for each in self.codexes for unit in each.force.units]
        self._matches: dict[str, tuple[int, list[FoundUnit]]] = {}
        self._searches = 0
        """Some searches are slow, and a file of nothing but unknown names must still be quick."""

    def matches(self, name: str) -> list[FoundUnit]:
        """Give the units that fit a name best, in order."""
        return self._search(name)[1]

    def nearness(self, name: str) -> int:
        """Give 0 if no unit fits the name, and more for a surer fit."""
        return self._search(name)[0]

    def has_whole(self, name: str) -> bool:
        """Tell whether it is all of a unit's name or nickname, and not just a part."""
        return self.nearness(name) >= _NICKNAME

    def within(self, text: str) -> list[tuple[int, int]]:
        """Find each run of words in a longer name that names a unit, the likeliest first."""
        self._searches += 1
        words = list(re.finditer(r"[^\s/]+", text))
        if len(words) > _MOST_WORDS or self._searches > _MOST_SEARCHES:
            return []
        # A bare `Squad` is a nickname only beside a number or the like.
        is_numbered = not list_words("ordinals").isdisjoint(stems(text))
        runs = [
            (first.start(), last.end())
            for at, first in enumerate(words)
            for last in words[at : at + _LONGEST_NAME]
            if not any(e[0][0].isdigit() and len(e[0]) < 3 for e in (first, last))
            and (is_numbered or _core(text[first.start() : last.end()]))
            and self._may_name_a_unit(text[first.start() : last.end()])
        ]

        def unlikeliness(run: tuple[int, int]) -> tuple[bool, bool, bool, int]:
            name = text[slice(*run)]
            found = self.matches(name)[0]
            is_character = bool(found.nickname and found.nickname.is_character)
            # `Trukk Boyz` are Boyz, and so are `Boyz trukk`.
            return not is_character, bool(found.unit.capacity), not self.has_whole(name), -len(name)

        return sorted((e for e in runs if self.matches(text[slice(*e)])), key=unlikeliness)

    def closest(self, name: str, cutoff: float = 0.7) -> str | None:
        """Give the name of the unit that this may be a slip for."""
        self._searches += 1
        if self._searches > _MOST_SEARCHES:
            return None
        names = {
            " ".join(words): each.unit.name
            for each in reversed(self._units)
            for known in (*each.unit.aliases, each.unit.name)
            for words in (_bare(known, each.codex.force.name), _core(known), stems(known))
        }
        near = closest(" ".join(_core(name)), names, cutoff) or closest(name, names, cutoff)
        return names[near] if near else None

    def _may_name_a_unit(self, name: str) -> bool:
        """Spare most runs of words the slow search. Short words may be initials."""
        words = _core(in_full(name))
        is_nickname = any(name_key(name) in each.nicknames for each in self.codexes)
        return is_nickname or all(len(e) < 5 or e[:3] in self._starts for e in words)

    @cached_property
    def _starts(self) -> set[str]:
        names = (n for e in self._units for n in (e.unit.name, e.codex.force.name, *e.unit.aliases))
        return {word[:3] for name in names for word in _core(name)}

    def relatives(self, name: str) -> list[FoundUnit]:
        """Give each like unit with those words: `Terminator Assault Squad`, for `Terminators`."""
        words, found = set(_core(in_full(name))), self.matches(name)
        kinds = {_is_alone(each.unit) for each in found}
        akin = (e for e in self._units if words and words < set(_core(e.unit.name)))
        return [*found, *(each for each in akin if _is_alone(each.unit) in kinds)]

    def find(self, name: Phrase) -> FoundUnit:
        """Give the unit that a name and its tag mean. This raises `InputError` if there is none."""
        found, number = self.matches(name.name), int(name.tag) if name.tag.isdecimal() else 1
        if not 0 < number <= len(found) or self._is_skipped(name.name, found):
            raise self.missing(name)
        return found[number - 1]

    def _search(self, name: str) -> tuple[int, list[FoundUnit]]:
        if name not in self._matches:
            self._matches[name] = next((each for each in self._fits(name) if each[1]), (0, []))
        return self._matches[name]

    def _fits(self, name: str) -> Iterator[tuple[int, list[FoundUnit]]]:
        """Give the units that fit a name in each way, the surest first, with how sure it is."""
        spellings = list(dict.fromkeys((name, in_full(name))))
        is_own = any(name_key(each.unit.name) == name_key(name) for each in self._units)
        for codex in () if is_own else self.codexes:
            nickname = codex.nicknames.get(name_key(name))
            found = Library([codex]).matches(nickname.unit) if nickname and nickname.unit else []
            yield _NICKNAME, [replace(each, nickname=nickname) for each in found[:1]]
        for each in spellings:
            for at, test in enumerate(tests := _whole_tests(each)):
                yield _NICKNAME + len(tests) - at, list(filter(test, self._units))
        for each in spellings:
            for at, test in enumerate(_partial_tests(each), 1):
                yield _NICKNAME - at, list(filter(test, self._units))

    def _hint(self, name: str) -> str | None:
        if near := self.closest(name):
            return f"did you mean {near}?"
        names = [each.unit.name for each in self._units]
        akin = [each for each in names if set(_core(each)) & set(_core(name))][:3]
        return f"did you mean {' or '.join(akin)}?" if akin else None

    def _is_skipped(self, name: str, found: Sequence[FoundUnit]) -> bool:
        """The player's own faulty `Boyz` must not give way to a codex's, or to `Burna Boyz`."""
        for codex in self.codexes:
            if codex is found[0].codex and name_key(found[0].unit.name) == name_key(name):
                return False
            if any(name_key(each.name) == name_key(name) for each in codex.force.skipped):
                return True
        return False

    def missing(self, name: Phrase) -> InputError:
        """Give the error for a name that is no unit's."""
        span, key = name.place.span, name_key(name.name)
        for codex in self.codexes:
            for skipped in (each for each in codex.force.skipped if name_key(each.name) == key):
                message = f"its datasheet cannot be used: {skipped.reason}"
                causes = (each for each in codex.problems if each.unit == skipped.name)
                problem = error("unknown-unit", message, span, f"see {skipped.span}")
                return InputError(problem, *causes)
        named = [each.force.name for each in self.codexes if not each.is_typed_in_list]
        where = f" in {', '.join(named)}" if 0 < len(named) < _MOST_NAMED else ""
        if standard_armoury().find(name.name):
            message = "this is wargear, but no unit that may have it stands straight above"
            return InputError(error("unknown-unit", message, span, "put it on its unit's line"))
        hint = self._hint(name.name) or CommandHint(
            "'sg40k list CODEX' shows a codex's units", "the Codex screen has every unit"
        )
        return InputError(error("unknown-unit", f"there is no such unit{where}", span, hint))


@lru_cache(maxsize=4096)
def _core(name: str) -> tuple[str, ...]:
    return tuple(w for w in stems(name) if w not in list_words("collectives") and w != "the")


@lru_cache(maxsize=16384)
def _bare(name: str, codex: str) -> tuple[str, ...]:
    """Leave out the codex's own words: `Ork Boyz` is `Boyz`, and so is `Boyz Mob`."""
    return tuple(word for word in _core(name) if word not in _core(codex))


def _whole_tests(name: str) -> list[Callable[[FoundUnit], bool]]:
    """Give the ways for a name to be all of a unit's, the surest first."""
    key, core = name_key(name), _core(name)

    def is_same(found: FoundUnit, arrange: Callable[[Sequence[str]], Iterable[str]]) -> bool:
        typed = "".join(arrange(_bare(name, found.codex.force.name)))
        names = (found.unit.name, *found.unit.aliases)
        return any(typed == "".join(arrange(_bare(e, found.codex.force.name))) != "" for e in names)

    return [
        lambda found: found.unit.name == name and found.codex.is_typed_in_list,
        lambda found: name_key(found.unit.name) == key and (bool(key) or found.unit.name == name),
        lambda found: any(_core(each) == core for each in found.unit.aliases),
        lambda found: bool(core) and "".join(_core(found.unit.name)) == "".join(core),
        lambda found: is_same(found, list),
        lambda found: any(name_key(each.profile.name) == key for each in found.unit.groups[:1]),
        lambda found: is_same(found, sorted),
    ]


def _partial_tests(name: str) -> list[Callable[[FoundUnit], bool]]:
    """Give the ways for a name to be a part of a unit's, or short for it."""

    def words(found: FoundUnit) -> tuple[tuple[str, ...], tuple[str, ...]]:
        codex = found.codex.force.name
        return _bare(name, codex), _bare(found.unit.name, codex)

    def is_part(found: FoundUnit, fits: Callable[[Sequence[str], Sequence[str]], bool]) -> bool:
        """Scattered or shared words are not enough: `Death Company`, `Crusader Squad`."""
        unit, typed = found.unit, words(found)[0]
        if not typed or (is_collective(name) and _is_alone(unit)):
            return False
        names = [_bare(each, found.codex.force.name) for each in (unit.name, *unit.aliases)]
        ends = [part for each in names for part in (each[:1], each[-1:])]
        return any(fits(typed, each) for each in (names if typed[1:] else ends))

    def has_every_word(found: FoundUnit) -> bool:
        typed, unit = words(found)[0], found.unit
        known = {word for each in (unit.name, *unit.aliases) for word in _core(each)}
        return len(typed) > 1 and known.issuperset(typed) and _ends_a_name(typed, unit)

    def has_initials(found: FoundUnit) -> bool:
        names = (found.unit.name, " ".join(_core(found.unit.name)))
        return any(are_initials(name.split()[0], each) for each in names if len(_core(name)) == 1)

    return [
        lambda found: is_part(found, _is_a_run) or has_every_word(found),
        has_initials,
        lambda found: shortens(*words(found), whole=True),
        lambda found: is_part(found, shortens),
    ]


def _is_a_run(words: Sequence[str], name: Sequence[str]) -> bool:
    return f" {' '.join(words)} " in f" {' '.join(name)} "


def _ends_a_name(words: Sequence[str], unit: Unit) -> bool:
    return any(last in words for each in (unit.name, *unit.aliases) for last in _core(each)[-1:])


def _is_alone(unit: Unit) -> bool:
    own = unit.groups[0].profile.name
    return unit.figures == 1 and not any(e.most > 1 and e.profile == own for e in unit.sizes)


@dataclass(slots=True)
class Shelved(Findings):
    """This opens the codexes that one file's lists name or, if they name none, imply."""

    source: Source
    context: Context
    files: list[str] = field(default_factory=list)
    has_failed: bool = False
    """A codex that a list names could not be read."""
    in_doubt: dict[str, list[str]] = field(default_factory=dict)
    """Each of these names of units fits several codexes equally."""
    _opened: dict[str, list[Codex]] = field(default_factory=dict)

    def named(self, values: Sequence[Fragment]) -> list[Codex]:
        """Open the codexes of the `Codex:` lines, in order."""
        codexes = []
        for value in values:
            parts = between_commas(value)
            is_one = not parts[1:] or (
                not self._find(unquote(parts[0].text)) and self._find(unquote(value.text))
            )
            for name in [value] if is_one else parts:
                codexes += self.open(unquote(name.text), name)
        return list(dict.fromkeys(codexes))

    def is_codex(self, name: str) -> bool:
        return name_key(usual_codex_name(name)) in map(name_key, self.context.shelf.names())

    def mentioned_in(self, title: str) -> list[str]:
        """Give the codexes whose names or nicknames stand in a title, the longest name first."""
        nicknames = (e for names in load_words("list-words")["codexes"].values() for e in names)
        names = [e for e in (*self.context.shelf.names(), *nicknames) if phrase(e) in phrase(title)]
        return [usual_codex_name(each) for each in sorted(names, key=len, reverse=True)]

    def open(self, name: str, place: Fragment) -> list[Codex]:
        try:
            COPIES.check(len(self._opened), place.span)
            if source := self._find(name) or self._find(usual_codex_name(name)):
                return self._read(source)
            known = list(self.context.shelf.names())
            added = (each.name for each in self.context.shelf.armies(self.source))
            hint = did_you_mean(name, [*added, *known]) or CommandHint(
                f"name a file beside the list, or one of: {', '.join(known)}; "
                "'sg40k data add 5' fetches more armies",
                "drop that file on this page, or choose a codex under Army and codex",
            )
            message = f"no codex or file called '{name}'"
            raise InputError(
                with_way_to_get(name, error("unknown-codex", message, place.span, hint))
            )
        except InputError as fault:
            if fault.diagnostic.code == "circular":
                raise
            self.has_failed = True
            self.diagnostics.append(fault.diagnostic)
            return []

    def implied(self, names: Sequence[Phrase], title: str) -> list[Codex]:
        """Open the codex that fits the names best, and any that alone has one of the others."""
        typed = list(dict.fromkeys(each.name for each in names))[: COPIES.most]
        shelf = [found for name in self.context.shelf.names() if (found := self._find(name))]
        known = {each: _starts_of_words(each) for each in shelf if each.name.endswith(".40k")}
        used = {word[:_STEM_LENGTH] for name in typed for word in _core(in_full(name))}
        most = max((len(used & each) for each in known.values()), default=0)
        # Reading a codex is slow, so at first only those with most of the list's words are read.
        scores = self._scores([e for e in known if 5 * len(used & known[e]) >= 4 * most], typed)
        scores = scores or self._scores(list(known), typed)
        best = [each for each in scores if scores[each] == max(scores.values())]
        called = [name_key(name) for name in self.mentioned_in(title)[:1]]
        best = [e for e in best if name_key(usual_codex_name(e.force.name)) in called] or best
        if len(best) > 1:
            self.in_doubt = {
                name: [each.force.name for each in best if Library([each]).matches(name)]
                for name in typed
            }
            self.in_doubt = {name: each for name, each in self.in_doubt.items() if len(each) > 1}
        for codex in (each for each in best if not self.in_doubt):
            message = f"no codex is named, so {codex.force.name} was used"
            hint = f"add the line 'Codex: {codex.force.name}'"
            self.remark("assumed-codex", message, self.source.span, hint)
        if not best:
            return [each for opened in self._opened.values() for each in opened]
        library = Library(best)
        for name in names[: COPIES.most]:
            if not library.within(name.name) and not _is_part_of_a_unit(name.name, library):
                words = {word[:_STEM_LENGTH] for word in _core(name.name)}
                sources = [each for each in known if words and words <= known[each]]
                library = Library([*library.codexes, *self._ally(name, sources)])
        return library.codexes

    def _ally(self, name: Phrase, sources: Sequence[Source]) -> list[Codex]:
        others = Library(each for source in sources for each in self._read(source))
        owners = list(dict.fromkeys(each.codex for each in others.matches(name.name)))
        if len(owners) != 1 or not others.has_whole(name.name):
            return []
        other = owners[0].force.name
        message = f"no codex is named, and '{name.name}' was taken from {other}"
        self.guess("assumed-codex", message, name.place.span, "name each codex on a 'Codex:' line")
        return owners

    def _scores(self, sources: Sequence[Source], names: Sequence[str]) -> Counter[Codex]:
        codexes = [each for source in sources for each in self._read(source)]
        return +Counter({each: _score(Library([each]), names) for each in codexes})

    def _find(self, name: str) -> Source | None:
        return self.context.shelf.find(name, self.source)

    def _read(self, source: Source) -> list[Codex]:
        if source.name not in self._opened:
            reading = self.context.read(source)
            self.files += reading.files
            # Its other units' problems are not this list's.
            self.diagnostics += [
                each
                for each in reading.diagnostics
                if each.unit is None and each.severity is not Severity.NOTE
            ]
            self._opened[source.name] = [Codex.of(e, reading.diagnostics) for e in reading.forces]
        return self._opened[source.name]


def _is_part_of_a_unit(name: str, library: Library) -> bool:
    return any(
        codex.armoury.find(name) or any(find_profile(name, rows_of(u)) for u in codex.force.units)
        for codex in library.codexes
    )


def _score(library: Library, names: Sequence[str]) -> int:
    """A name that only holds a unit's, among other words, counts for little."""
    return sum(library.nearness(each) or 2 * bool(library.within(each)) for each in names)


def _starts_of_words(source: Source) -> set[str]:
    words = re.findall(r"\w+", text_of(source.data).lower().replace("'", ""))
    return {word[:size] for word in set(words) for size in range(2, _STEM_LENGTH + 1)}
