"""The spellings that the readers know, each list loaded once, on first use."""

import tomllib
from functools import cache
from typing import Any

from converter.common.bundled import GRAMMARS


@cache
def load_words(name: str) -> dict[str, Any]:
    """The spellings in `grammars/<name>.toml`."""
    return tomllib.loads((GRAMMARS / f"{name}.toml").read_text(encoding="utf-8"))
