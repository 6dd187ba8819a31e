"""Text is read as lines and fragments that know their place, with comments and quoted names."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from unicodedata import combining

from converter.common.diagnostics import Span
from converter.common.limits import LINE_LENGTH, TEXT_LINES
from converter.common.names import fold
from converter.syntax.vocabulary import number_pattern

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
    """A fragment is a stretch of a line that starts at its index `start`."""

    text: str
    start: int
    line: Line
    file: str

    @classmethod
    def of(cls, line: Line, file: str) -> "Fragment":
        """Give the line without its comment and its margins."""
        return cls(line.text, 0, line, file).part(0, comment_start(line.text))

    def part(self, start: int, end: int | None = None) -> "Fragment":
        text = self.text[start:end]
        margin = len(text) - len(text.lstrip())
        return Fragment(text.strip(), self.start + start + margin, self.line, self.file)

    def reworded(self, text: str) -> "Fragment":
        """Give other words to parse, which point at the same line."""
        return Fragment(text, 0, Line(text, self.line.number, self.line.original), self.file)

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def through(self, last: "Fragment") -> "Fragment":
        """Stretch from the start of this to the end of a later part of the same line."""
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
    """Find where the line's comment begins, or its length if it has none."""
    if "#" in text or "//" in text:
        for match in _QUOTE_OR_COMMENT.finditer(text):
            if match[1]:
                return match.start()
    return len(text)


def between_commas(text: Fragment) -> list[Fragment]:
    """Divide a list of file names, in which only commas, semicolons and quotes are special."""
    parts = (text.part(*each.span()) for each in re.finditer(r'(?:"[^"]*+"|[^,;])++', text.text))
    return [each for each in parts if not is_nothing(each.text)]


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"|“[^“”]*+”')
_PLAIN = re.compile(r"[^\W\d_][\w'!/+-]*+(?: [\w'][\w'!/+-]*+)*+")
_KEYWORD = re.compile(
    r"""^(?:an?|x|either|if|take|add|of|the|every|all|any|no|without|extra|additional|none|nothing|up|between|replaces?|swaps?
        |exchanges?|models?|figures?|split|combat\ squads?|commander|attached|joins|rid(?:es|ing)
        |embarked|mounted|leads|commands)(?:\ |$)
      | (?:^|\ )(?:and|plus|or|and/or|with|w/|instead|in|replacing|each|for|per|may|can|has|have
        |leading|carrying|wielding|under|whom|which|them|replaced
        |including|incl?|rather|(?-i:wields?|wears?|uses?|gets?|as|but|while|whereas|except|do(?:es)?)|by|carry|carries|consists?|comprises|contains|includes|composed|made|free|points?|pts?
        |x\ ?[0-9]+|[0-9x]+(?:points?|pts?))(?:[ /]|$)
      | __ | -$ | \ '[^']++'""",
    re.IGNORECASE | re.VERBOSE,
)
_LISTED = re.compile(r"[^\W_][\w'!/+ -]*+(?:\([\w'\"+/ -]*+\))?")
_TEXT = re.compile(r"[^\W_](?:(?! #| //).)*+")


def quote(name: str) -> str:
    """Give a name of a unit, model or weapon as it can be written anywhere."""
    plain = _PLAIN.fullmatch(name) and not _KEYWORD.search(name) and _is_lasting(name)
    counted = re.match(rf"(?:{number_pattern()})(?: |$)", name, re.IGNORECASE)
    return name if plain and not counted else quoted(name)


def quote_listed(name: str) -> str:
    """Give a name as it can be written in a list of special rules or types."""
    tidy = (
        _is_lasting(name)
        and name == " ".join(name.split())
        and "__" not in name
        and not is_nothing(name)
    )
    return (
        name if tidy and _LISTED.fullmatch(name) and not name.startswith("and ") else quoted(name)
    )


def quote_text(text: str) -> str:
    """Give text as it can be written where it takes up the rest of the line."""
    plain = _TEXT.fullmatch(text) and _is_lasting(text) and not text.endswith((" ", ",", ":"))
    return text if plain and not is_nothing(text) else quoted(text)


def quoted(text: str) -> str:
    inside = (
        json.dumps(each, ensure_ascii=not _is_lasting(each) or bool(combining(each)))[1:-1]
        for each in text
    )
    return f'"{"".join(inside)}"'


def _is_lasting(text: str) -> bool:
    """Whether it comes back from a file as it is. A curly quote, for one, is made straight."""
    return text.isprintable() and plain_characters(text) == text


def is_quoted(text: str) -> bool:
    return _QUOTED.fullmatch(text) is not None


def is_nothing(text: str) -> bool:
    return not is_quoted(text) and fold(text) in ("", "none", "nothing", "n a")


def unquote(text: str) -> str:
    """Give what a quoted string says. Other text is returned as it is."""
    if not is_quoted(text):
        return text
    if "\\" in text:
        try:
            # Half of a surrogate pair could not be printed or saved.
            return str(json.loads(text, strict=False)).encode("utf-8", "replace").decode("utf-8")
        except ValueError:
            pass
    return text[1:-1]


CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\xad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_LIGATURE = re.compile("[\ufb00-\ufb06\uff01-\uff5e]")
_QUOTES = str.maketrans("“”„″‘’", '""""\'\'')


def plain_characters(text: str) -> str:
    """Take out what word processors and web pages add: odd spaces, ligatures, curly quotes."""
    text = CONTROL.sub("", text)
    if text.isascii():
        return text
    text = _SPACE.sub(" ", _INVISIBLE.sub("", text)).translate(_QUOTES)
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text)


def fragments(lines: Iterable[Line], file: str) -> list[Fragment]:
    """Give the lines, within the limits and without those that hold only a comment."""
    lines, kept = list(lines), []
    TEXT_LINES.check(len(lines) - 1, Span(file=file))
    for line in lines:
        if len(line.text) > LINE_LENGTH.most:
            LINE_LENGTH.check(len(line.text), Span(file=file, line=line.number))
        fragment = Fragment.of(line, file)
        if fragment.text or not line.text.strip():
            kept.append(fragment)
    return kept


SIGNATURE = "# Written by sg40k. Edit it as you like."


def is_signed(lines: Sequence[Line]) -> bool:
    """Tell a file that we wrote, whose odd names must not make it pass for a pasted page."""
    return any(each.text == SIGNATURE for each in lines[:2])
