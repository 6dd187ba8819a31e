"""An armoury knows wargear by name. The bundled one stands behind every other."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product

from converter.common.bundled import DATASHEETS
from converter.common.names import did_you_mean, name_key, stems
from converter.wh40k import Gear, GearKind

_PREFIX = re.compile(
    r"""(?:(?P<pair>(?:an?\s)?(?:pairs?|set|brace)\sof|paired)
        | sets\sof
        | (?P<twin>twin[-\s]?linked|twin|tl)
        | (?P<crafted>master[-\s]?crafted|mc)
        | (?:hull|turret|sponson|pintle|co-?axial|nose|wing|chin|carapace|side|built[-\s]in)
          (?:[-\s]mounted)?
        )[-\s]+""",
    re.IGNORECASE | re.VERBOSE,
)
_SUFFIX = re.compile(
    r"""\s(?:\((?:(?P<pair>pair)|(?P<twin>twin[-\s]?linked|tl)|(?P<crafted>master[-\s]?crafted)
        | (?:hull|turret|sponson|pintle|co-?axial|left|right)[-\w\s]{0,12})\)
        | sponsons? | platforms? | turrets? | teams?)$""",
    re.IGNORECASE | re.VERBOSE,
)
_MOST_QUALIFIERS = 4
_MOST_HINTS = 40
_LONGEST_NAME = 3  # in words


class Armoury:
    """An armoury finds wargear by name. What it lacks, it asks of its `parent`."""

    def __init__(
        self,
        gear: Iterable[Gear] | Mapping[str, Gear] = (),
        aliases: Mapping[str, str] | None = None,
        parent: "Armoury | None" = None,
    ) -> None:
        if not isinstance(gear, Mapping):
            gear = {each.name: each for each in reversed(list(gear))}
            gear = dict(reversed(gear.items()))
        self._gear: Mapping[str, Gear] = gear
        self._aliases = aliases or {}
        self._layers: tuple[Armoury, ...] = (self, *(parent._layers if parent else ()))
        self._hints: dict[str, str | None] = {}
        self._searches = 0

    @classmethod
    def joined(cls, armouries: "Iterable[Armoury]") -> "Armoury":
        """Give one that asks each of these in turn."""
        whole = cls()
        whole._layers += tuple(layer for each in armouries for layer in each._layers)
        return whole

    def alone(self) -> "Armoury":
        """This one without its parent."""
        return Armoury(self._gear, self._aliases)

    def find(self, name: str) -> Gear | None:
        """Find by name, plural or alias, and apply words such as `twin-linked` or `pair of`."""
        readings = [(base, self._meaning(base), words) for base, words in _readings(name)]
        for layer in self._layers:
            for base, meant, qualifiers in readings if layer._labels else ():
                if gear := layer._defined(base) or (layer._defined(meant) if meant else None):
                    return _qualified(gear, qualifiers)
        return None

    def named_in(self, text: str) -> Iterator[Gear]:
        """Yield the wargear that is named anywhere in some prose."""
        words = stems(text)
        for at, size in product(range(len(words)), range(1, _LONGEST_NAME + 1)):
            key = "".join(words[at : at + size])
            is_known = any(key in each._labels or key in each._meanings for each in self._layers)
            if is_known and (gear := self.find(" ".join(words[at : at + size]))):
                yield gear

    def names(self) -> list[str]:
        return list(dict.fromkeys(name for layer in self._layers for name in layer._gear))

    def hint(self, name: str) -> str | None:
        """Suggest `did you mean Boltgun?` for a name that `find` does not know."""
        if name not in self._hints:
            # A search is slow, and a file of nothing but unknown names must still be quick.
            # The layer just above the standard one is the file's, which all its units share.
            if len(self._layers) > 1:
                self._layers[-2]._searches += 1
                if self._layers[-2]._searches > _MOST_HINTS:
                    return None
            aliases = [alias for layer in self._layers for alias in layer._aliases]
            self._hints[name] = did_you_mean(name, [*aliases, *reversed(self.names())])
        return self._hints[name]

    def _defined(self, name: str) -> Gear | None:
        label = name if name in self._gear else self._labels.get(name_key(name) or name)
        return None if label is None else self._gear[label]

    def _meaning(self, alias: str) -> str | None:
        key = name_key(alias)
        for layer in self._layers:
            if layer._aliases and key in layer._meanings:
                return layer._meanings[key]
        return None

    @cached_property
    def _labels(self) -> dict[str, str]:
        return {name_key(label) or label: label for label in reversed(list(self._gear))}

    @cached_property
    def _meanings(self) -> dict[str, str]:
        return {name_key(alias): name for alias, name in self._aliases.items()}


@lru_cache(maxsize=4096)
def _readings(name: str) -> Sequence[tuple[str, tuple[str, ...]]]:
    """Give the name whole, and then less each word such as `twin-linked` or `hull` in turn."""
    readings: list[tuple[str, tuple[str, ...]]] = [(name, ())]
    while len(readings) < _MOST_QUALIFIERS and (
        match := _PREFIX.match(name) or _SUFFIX.search(name)
    ):
        name = name[: match.start()] + name[match.end() :]
        readings.append((name, (match.lastgroup or "", *readings[-1][1])))
    return readings


def _qualified(gear: Gear, qualifiers: tuple[str, ...]) -> Gear:
    for qualifier in qualifiers:
        if qualifier == "pair":
            gear = gear.but(count=2)
        elif qualifier:
            gear = _with_rule(gear, "Twin-linked" if qualifier == "twin" else "Master-crafted")
    return gear


def _with_rule(gear: Gear, rule: str) -> Gear:
    if gear.name.startswith(rule):
        return gear
    modes = tuple(
        mode.but(type=mode.type.but(rules=tuple(dict.fromkeys((*mode.type.rules, rule)))))
        for mode in gear.modes
    )
    name = gear.name[0].lower() + gear.name[1:] if gear.name[1:].islower() else gear.name
    return gear.but(name=f"{rule} {name}", modes=modes)


class _Index(Mapping[str, Gear]):
    """This has the bundled file's names. An entry's rows are parsed only when it is asked for."""

    def __init__(self, text: str) -> None:
        self.aliases: dict[str, str] = {}
        self._lines: dict[str, list[str]] = {}
        self._parsed: dict[str, Gear] = {}
        heading = ""
        for line in text.splitlines():
            line = line.partition(" # ")[0]
            key, _, value = line.partition(": ")
            name, gap, cells = line.partition("  ")
            if key == "Alias":
                name, _, others = value.partition(" = ")
                self.aliases |= dict.fromkeys(others.strip().split(", "), name)
            elif key == "Not weapons":
                self._lines |= {each: [] for each in value.strip().split(", ")}
            elif cells.lstrip().startswith("Range"):
                heading = line
            elif gap and not line.startswith("#"):
                self._lines.setdefault(name.partition(" (")[0], [heading]).append(line)

    def __getitem__(self, name: str) -> Gear:
        if name not in self._parsed:
            lines = self._lines[name]
            self._parsed[name] = (
                _parse(lines) if lines else Gear(name=name, kind=GearKind.EQUIPMENT)
            )
        return self._parsed[name]

    def __contains__(self, name: object) -> bool:
        return name in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


def _parse(lines: list[str]) -> Gear:
    """Parse one entry of the bundled file, whose columns are two or more spaces apart.

    This keeps the datasheet's parsers off the start-up path; a test holds the two equal.
    """
    from converter.syntax.headings import read_weapon_line

    (label, *headings), *rows = (re.split(r" {2,}", line.strip()) for line in lines)
    modes = tuple(
        mode
        for name, *cells in rows
        for mode in read_weapon_line(
            name.partition(" (")[2].removesuffix(")"), list(zip(headings, cells, strict=True))
        )
    )
    kind = GearKind.POWER if label == "Psychic power" else GearKind.WEAPON
    return Gear(name=rows[0][0].partition(" (")[0], kind=kind, modes=modes)


@cache
def standard_armoury() -> Armoury:
    index = _Index((DATASHEETS / "armoury.40k").read_text(encoding="utf-8"))
    return Armoury(index, index.aliases)
