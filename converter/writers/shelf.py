"""The bundled codexes and armies are described here, without the cost of reading them in full."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from converter.common.names import counted, fold
from converter.readers.bundled import bundled_armies, bundled_codexes, header_of
from converter.syntax.community import ShelvedArmy

_UNIT_TITLE = re.compile(r"\.{3} \d+ points$", re.MULTILINE)


class BundledCodex(NamedTuple):
    name: str
    """A command calls it this."""
    title: str
    size: str

    def __str__(self) -> str:
        return f"{self.title}, {self.size}"


class BundledArmy(NamedTuple):
    name: str
    title: str
    codex: str

    def __str__(self) -> str:
        return f"{self.title} ({self.codex})"


def codexes() -> list[BundledCodex]:
    return [
        BundledCodex(name, header_of(path, "Codex"), counted(_units_in(path), "unit"))
        for name, path in bundled_codexes().items()
    ]


def armies() -> list[BundledArmy]:
    return [
        BundledArmy(name, header_of(path, "Army"), header_of(path, "Codex"))
        for name, path in bundled_armies().items()
    ]


def community_rows(shelved: Sequence[ShelvedArmy]) -> list[tuple[str, str]]:
    """Give a row of armies for each edition, headed by the ending that asks for that edition."""
    names: dict[str, set[str]] = {}
    for each in shelved:
        names.setdefault(each.full_name.removeprefix(each.name).strip(), set()).add(each.name)
    return [(ending, ", ".join(sorted(each, key=fold))) for ending, each in names.items()]


def _units_in(codex: Path) -> int:
    return len(_UNIT_TITLE.findall(codex.read_text(encoding="utf-8")))
