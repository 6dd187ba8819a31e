"""The codexes that a list draws on, and finding a unit in them by the name a player would type."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from converter.common.diagnostics import Diagnostic, InputError, error, warning
from converter.common.names import closest, did_you_mean, name_key, stems
from converter.readers.armylist.unit_line import which
from converter.syntax.armoury import Armoury
from converter.syntax.tree import Phrase
from converter.wh40k import Force, Unit

_COLLECTIVES = frozenset(stems("squad squadron mob brood team unit pack battery the"))
_MOST_HINTS = 30
_MOST_NAMED = 5


@dataclass(frozen=True, slots=True, eq=False)
class Codex:
    force: Force
    armoury: Armoury
    is_typed_in_list: bool = False
    problems: tuple[Diagnostic, ...] = ()
    """Those of its units that gave no card."""


@dataclass(frozen=True, slots=True)
class Found:
    unit: Unit
    codex: Codex


class Library:
    def __init__(self, codexes: Iterable[Codex]) -> None:
        self.codexes = list(codexes)
        self._units = [Found(unit, each) for each in self.codexes for unit in each.force.units]
        self._matches: dict[str, tuple[int, list[Found]]] = {}
        self._hints = 0

    def matches(self, name: str) -> tuple[int, list[Found]]:
        """How near the best matches are (0 is the very name), and those matches in order."""
        if name not in self._matches:
            self._matches[name] = next(
                (
                    (nearness, found)
                    for nearness, test in enumerate(_tests(name))
                    if (found := [each for each in self._units if test(each)])
                ),
                (0, []),
            )
        return self._matches[name]

    def find(self, name: Phrase, diagnostics: list[Diagnostic]) -> Found:
        """Raises `InputError` if no codex has the unit."""
        _, found = self.matches(name.name)
        number = which(name) or 1
        if len(found) < number or self._is_skipped(name.name, found):
            raise self._missing(name, diagnostics)
        best = found[number - 1]
        rivals = [each.unit.name for each in found if each.codex is best.codex]
        rivals = [each for each in dict.fromkeys(rivals) if each != best.unit.name]
        if rivals and not which(name):
            message = f"took '{name.name}' to be {best.unit.name}"
            hint = f"write the whole name: it could also be {', '.join(rivals[:_MOST_NAMED])}"
            diagnostics.append(warning("ambiguous-unit", message, name.place.span, hint))
        return best

    def hint(self, name: str) -> str | None:
        # A search is slow, and a file of nothing but unknown names must still be quick.
        self._hints += 1
        names = [each.unit.name for each in reversed(self._units)]
        if self._hints > _MOST_HINTS:
            return None
        by_core = {" ".join(_core(each)): each for each in names}
        near = closest(" ".join(_core(name)), by_core)
        return f"did you mean {by_core[near]}?" if near else did_you_mean(name, names)

    def _is_skipped(self, name: str, found: Sequence[Found]) -> bool:
        """The player's own faulty `Boyz` must not give way to a codex's, or to `Burna Boyz`."""
        for codex in self.codexes:
            if codex is found[0].codex and name_key(found[0].unit.name) == name_key(name):
                return False
            if any(name_key(each.name) == name_key(name) for each in codex.force.skipped):
                return True
        return False

    def _missing(self, name: Phrase, diagnostics: list[Diagnostic]) -> InputError:
        span, key = name.place.span, name_key(name.name)
        for codex in self.codexes:
            for skipped in (each for each in codex.force.skipped if name_key(each.name) == key):
                diagnostics += [each for each in codex.problems if each.unit == skipped.name]
                message = f"its datasheet cannot be used: {skipped.reason}"
                return InputError(error("unknown-unit", message, span, f"see {skipped.span}"))
        named = [each.force.name for each in self.codexes if not each.is_typed_in_list]
        where = f" in {', '.join(named)}" if 0 < len(named) < _MOST_NAMED else ""
        hint = self.hint(name.name) or "'sg40k list CODEX' shows a codex's units"
        return InputError(error("unknown-unit", f"there is no such unit{where}", span, hint))


def is_collective(name: str) -> bool:
    """True of `Infantry Squads`, but not of `Boyz`."""
    return not _COLLECTIVES.isdisjoint(stems(name)[-1:])


@lru_cache(maxsize=4096)
def _core(name: str) -> tuple[str, ...]:
    return tuple(word for word in stems(name) if word not in _COLLECTIVES)


def _tests(name: str) -> list[Callable[[Found], bool]]:
    """Ways for a unit to be the one named, the surest first."""
    key, core = name_key(name), _core(name)

    def without_codex(words: Sequence[str], found: Found) -> list[str]:
        """`Ork Boyz` is `Boyz`, and `Captain` is `Space Marine Captain`."""
        own = _core(found.codex.force.name)
        return [word for word in words if word not in own]

    def has_words(found: Found) -> bool:
        words = set(without_codex(core, found))
        return bool(words) and words <= set(_core(found.unit.name))

    def has_row(found: Found) -> bool:
        return any(name_key(each.profile.name) == key for each in found.unit.groups[:1])

    def is_shortened(found: Found) -> bool:
        """`Tac Squad`, `Dread`. A name that lacks only a letter or two is a slip."""
        whole = without_codex(_core(found.unit.name), found)
        return len(core) == len(whole) > 0 and all(
            word == full or (2 < len(word) < len(full) - 2 and full.startswith(word))
            for word, full in zip(core, whole, strict=True)
        )

    return [
        lambda found: found.unit.name == name and found.codex.is_typed_in_list,
        lambda found: name_key(found.unit.name) == key and (bool(key) or found.unit.name == name),
        lambda found: any(_core(each) == core for each in found.unit.aliases),
        lambda found: bool(core) and "".join(_core(found.unit.name)) == "".join(core),
        lambda found: (
            "".join(without_codex(_core(found.unit.name), found))
            == "".join(without_codex(core, found))
            != ""
        ),
        has_row,
        has_words,
        is_shortened,
    ]
