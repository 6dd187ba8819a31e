"""The editions of 40K go by short names in files and output."""

import re

from converter.common.diagnostics import InputError, error
from converter.common.names import fold

EDITIONS = (*map(str, range(3, 12)), "heresy1", "heresy2", "heresy3")


def edition_named(written: str) -> str:
    """`10th`, `10e` and `10th edition` are `10`; `HH2` and `Horus Heresy 2` are `heresy2`."""
    words = fold(written)
    number = re.search(r"(?<!\d)\d{1,2}(?![\dk]| 000)", words)
    heresy = "heresy" in words or words.startswith("hh")
    name = "5" if "2008" in words else "heresy" * heresy + (number[0] if number else "1" * heresy)
    if name not in EDITIONS:
        hint = "use 3 to 11, or heresy1 to heresy3"
        raise InputError(error("unknown-edition", f"there is no edition {written}", hint=hint))
    return name
