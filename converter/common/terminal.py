"""Keep users' text from driving the terminal."""

import re

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Turn each control character into one space, so that a caret below still lines up."""
    return _CONTROL.sub(" ", text)
