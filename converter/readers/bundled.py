"""Finds the codexes and armies in the box, by the names that players give them."""

from functools import cache
from pathlib import Path

from converter.common.bundled import ARMIES, CODEXES
from converter.common.names import name_key
from converter.syntax.source import Source


def bundled_codexes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(CODEXES.glob("*.40k"))}


def bundled_armies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(ARMIES.glob("*.army"))}


def bundled_files() -> dict[str, Path]:
    return bundled_codexes() | bundled_armies()


def bundled_path(name: str) -> Path | None:
    wanted = name_key(name).removeprefix("codex")
    files = bundled_files().values()
    named = (path for path in files if wanted in (name_key(path.stem), name_key(path.name)))
    # A codex's title can be longer than its file's name.
    titled = (p for p in files if p.suffix == ".40k" and wanted == name_key(header_of(p, "Codex")))
    return next(named, None) or next(titled, None)


@cache
def header_of(path: Path, key: str) -> str:
    """What a bundled file's `Codex` or `Army` line says, without reading the rest."""
    with path.open(encoding="utf-8") as lines:
        return next(line.partition(":")[2].strip() for line in lines if line.startswith(f"{key}:"))


def bundled(name: str) -> Source | None:
    path = bundled_path(name)
    return Source(path.name, path.read_bytes()) if path else None


def codex_sources() -> list[Source]:
    return [Source(path.name, path.read_bytes()) for path in bundled_codexes().values()]


def codex_names() -> list[str]:
    return [name.replace("-", " ").title() for name in bundled_codexes()]
