"""Lines to parse, and where in the user's file each part of one came from."""

import re
from dataclasses import dataclass

from converter.common.diagnostics import Span

_LINE_END = re.compile(r"\r\n|\r|\n")
# A quoted string is matched so that a # inside it is passed over.
_QUOTE_OR_COMMENT = re.compile(r'(?<![^\s(])"(?:[^"\\]|\\.)*+"|(^\s*+(?:#|//)|\s(?:#|//)(?!\S))')


@dataclass(frozen=True, slots=True)
class Line:
    """`text` is parsed. `number` and `original` are the user's own line, for messages."""

    text: str
    number: int
    original: str


@dataclass(frozen=True, slots=True)
class Fragment:
    """A stretch of a line that starts at its index `start`."""

    text: str
    start: int
    line: Line
    file: str

    @classmethod
    def of(cls, line: Line, file: str) -> "Fragment":
        """The line without its comment and its margins."""
        return cls(line.text, 0, line, file).part(0, comment_start(line.text))

    def part(self, start: int, end: int | None = None) -> "Fragment":
        text = self.text[start:end]
        margin = len(text) - len(text.lstrip())
        return Fragment(text.strip(), self.start + start + margin, self.line, self.file)

    def reworded(self, text: str) -> "Fragment":
        """Other words to parse, which point at the same line."""
        return Fragment(text, 0, Line(text, self.line.number, self.line.original), self.file)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def through(self, last: "Fragment") -> "Fragment":
        """From the start of this to the end of a later part of the same line."""
        return Fragment(self.line.text[self.start : last.end], self.start, self.line, self.file)

    @property
    def span(self) -> Span:
        original, start, length = self.line.original, self.start, len(self.text)
        if original != self.line.text:
            start = original.find(self.text)
            if start < 0:
                start, length = len(original) - len(original.lstrip()), len(original.strip())
        return Span(
            file=self.file,
            line=self.line.number,
            column=start + 1,
            length=max(length, 1),
            text=original,
        )


def split_lines(text: str) -> list[Line]:
    return [Line(each, number, each) for number, each in enumerate(_LINE_END.split(text), 1)]


def comment_start(text: str) -> int:
    """Where the line's comment begins, or its length if it has none."""
    if "#" in text or "//" in text:
        for match in _QUOTE_OR_COMMENT.finditer(text):
            if match[1]:
                return match.start()
    return len(text)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
