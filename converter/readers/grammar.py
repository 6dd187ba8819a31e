"""The bundled grammars and word lists, each loaded once, on first use."""

import tomllib
from functools import cache
from typing import Any

from lark import Lark

from converter.common.bundled import GRAMMARS


@cache
def load_grammar(name: str, *starts: str) -> Lark:
    """The LALR parser of `grammars/<name>.lark`, which may import from the grammars beside it."""
    return Lark(
        (GRAMMARS / f"{name}.lark").read_text(encoding="utf-8"),
        parser="lalr",
        start=list(starts or ("start",)),
        import_paths=[str(GRAMMARS)],
    )


@cache
def load_words(name: str) -> dict[str, Any]:
    """The spellings in `grammars/<name>.toml`."""
    return tomllib.loads((GRAMMARS / f"{name}.toml").read_text(encoding="utf-8"))
