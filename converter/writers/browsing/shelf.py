"""The bundled codexes and armies, described without the cost of reading them in full."""

import re

from converter.common.bundled import ARMIES, CODEXES
from converter.common.names import counted

_UNIT_TITLE = re.compile(r"\.{3} \d+ points$", re.MULTILINE)


def codexes() -> list[tuple[str, str]]:
    """Each one's name for commands, and its title with its number of units."""
    rows = []
    for path in sorted(CODEXES.glob("*.40k")):
        text = path.read_text(encoding="utf-8")
        units = counted(len(_UNIT_TITLE.findall(text)), "unit")
        rows.append((path.stem, f"{_value(text, 'Codex')}, {units}"))
    return rows


def armies() -> list[tuple[str, str]]:
    """Each one's name for commands, and its title with its codex."""
    rows = []
    for path in sorted(ARMIES.glob("*.army")):
        text = path.read_text(encoding="utf-8")
        rows.append((path.stem, f"{_value(text, 'Army')} ({_value(text, 'Codex')})"))
    return rows


def _value(text: str, key: str) -> str:
    return text.partition(f"\n{key}: ")[2].partition("\n")[0]
