"""The bundled codexes and armies, described without the cost of reading them in full."""

import re
from typing import NamedTuple

from converter.common.bundled import ARMIES, CODEXES
from converter.common.names import counted

_UNIT_TITLE = re.compile(r"\.{3} \d+ points$", re.MULTILINE)


class Codex(NamedTuple):
    name: str
    """For commands."""
    title: str
    size: str

    def __str__(self) -> str:
        return f"{self.title}, {self.size}"


class Army(NamedTuple):
    name: str
    title: str
    codex: str

    def __str__(self) -> str:
        return f"{self.title} ({self.codex})"


def codexes() -> list[Codex]:
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(CODEXES.glob("*.40k"))}
    return [
        Codex(name, _value(text, "Codex"), counted(len(_UNIT_TITLE.findall(text)), "unit"))
        for name, text in texts.items()
    ]


def armies() -> list[Army]:
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(ARMIES.glob("*.army"))}
    return [Army(name, _value(text, "Army"), _value(text, "Codex")) for name, text in texts.items()]


def _value(text: str, key: str) -> str:
    return text.partition(f"\n{key}: ")[2].partition("\n")[0]
