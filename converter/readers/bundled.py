"""The codexes and armies in the box, by the names that players give them."""

from functools import cache
from pathlib import Path

from converter.common.bundled import ARMIES, CODEXES
from converter.common.names import name_key
from converter.readers.source import Source
from converter.readers.word_lists import load_words


def bundled_files() -> dict[str, Path]:
    """The bundled codexes and armies, by name."""
    paths = (*sorted(CODEXES.glob("*.40k")), *sorted(ARMIES.glob("*.army")))
    return {path.stem: path for path in paths}


def bundled_path(name: str) -> Path | None:
    wanted = name_key(name).removeprefix("codex")
    files = bundled_files().values()
    named = (path for path in files if wanted in (name_key(path.stem), name_key(path.name)))
    titled = (path for path in files if path.suffix == ".40k" and wanted == _title_key(path))
    return next(named, None) or next(titled, None)


@cache
def _title_key(codex: Path) -> str:
    """Its Codex line can be longer than its file's name."""
    with codex.open(encoding="utf-8") as lines:
        return next(name_key(line.partition(":")[2]) for line in lines if line.startswith("Codex:"))


def bundled(name: str) -> Source | None:
    path = bundled_path(name)
    return Source(path.name, path.read_bytes()) if path else None


def codex_names() -> list[str]:
    paths = bundled_files().values()
    return [path.stem.replace("-", " ").title() for path in paths if path.suffix == ".40k"]


def usual_codex_name(name: str) -> str:
    """`Imperial Guard`, for `IG`."""
    codexes: dict[str, list[str]] = load_words("list-words")["codexes"]
    key = name_key(name)
    return next((usual for usual, others in codexes.items() if key in map(name_key, others)), name)
