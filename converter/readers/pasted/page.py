"""A pasted page is a list of lines and tables, whose words are names, keys or prose."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from converter.common.names import name_key
from converter.syntax.cells import is_listed
from converter.syntax.headings import TableKind, read_columns
from converter.syntax.keys import Key, key_of
from converter.syntax.text import Fragment, Line
from converter.syntax.vocabulary import is_among, load_words
from converter.syntax.weapon_types import split_unit_types

_MOST_WORDS = 8
_ASIDE = re.compile(r"\s?\([^()]*\)")
_NOT_DISTINCTIVE = frozenset({"the", "of", "and", "with", "a", "in"})
_SENTENCE_END = re.compile(
    r"(?<=[^\s.]{2}[.!])(?<!Sgt\.)(?<!\bMk\.)(?<!\bNo\.)(?<!\binc\.)(?<!\bincl\.)"
    r"\s++(?=[A-Z\d])"
    r"|(?:(?<=Sgt\.)|(?<=\d\.)) (?=(?:They|The|This|Each|Every|All|It|He|One) )"
)


@dataclass(frozen=True, slots=True)
class Text:
    """A text is a line without its markup, with what the markup said of it."""

    text: str
    line: Line
    file: str
    heading: int = 0
    """This is a heading's level, from 1."""
    bullet: bool = False
    bold: bool = False
    """It starts in bold."""
    italic: bool = False
    divider: bool = False
    """It was a line ruled across the page."""
    wrapped: tuple[int, ...] = ()
    """These are the numbers of the later lines that it runs on into."""

    @property
    def place(self) -> Fragment:
        line, margin = self.line, len(self.text) - len(self.text.lstrip())
        own = line if line.text == self.text else Line(self.text, line.number, line.original)
        return Fragment(self.text.strip(), margin, own, self.file)

    @property
    def numbers(self) -> set[int]:
        return {self.line.number, *self.wrapped}

    def saying(self, text: str) -> "Text":
        return self.with_text(text.strip())

    def with_text(self, text: str) -> "Text":
        """Give it with other words, margins and all. Most steps leave most lines as they are."""
        return self if text == self.text else replace(self, text=text)

    def plainly(self, text: str) -> "Text":
        """Give a part of this line to which none of its markup applies."""
        return Text(text.strip(), self.line, self.file, wrapped=self.wrapped)

    def sentences(self) -> list["Text"]:
        return [self.plainly(each) for each in _SENTENCE_END.split(self.text) if each.strip()]


@dataclass(slots=True)
class PastedRow:
    name: str
    cells: list[str]
    """There is one for each heading, unless the row is faulty."""
    start: Text
    count: str = ""
    """This is `4-9`, where the table says how many models there are."""
    mode: str = ""


@dataclass(slots=True)
class PastedTable:
    kind: TableKind
    headings: list[str]
    """These are all but the heading over the names, which is the label."""
    start: Text
    rows: list[PastedRow] = field(default_factory=list)
    label: str = ""
    is_labelled: bool = False
    """Each of its values had a label, as in `WS4 BS4`."""
    numbers: set[int] = field(default_factory=set)
    """These are the numbers of its lines."""
    unread: list[Text] = field(default_factory=list)
    """These lines stood among its rows, and are no part of any."""

    @property
    def meanings(self) -> tuple[str | None, ...]:
        return read_columns(tuple(self.headings)).meanings

    def column(self, meaning: str, heading: str) -> int:
        """Give the index of a column, which is added empty if the table lacks it."""
        if meaning not in self.meanings:
            self.headings = [*self.headings, heading]
            for row in self.rows:
                row.cells.append("-")
        return self.meanings.index(meaning)


Item = Text | PastedTable


def says_something(item: Item) -> bool:
    return isinstance(item, PastedTable) or bool(item.text)


def ruled_cells(text: str) -> list[str] | None:
    """Give the cells of a line that has bars or tabs between them."""
    if "|" in text:
        return [
            each.strip() for each in text.strip().removeprefix("|").removesuffix("|").split("|")
        ]
    return [each.strip() for each in text.split("\t")] if "\t" in text else None


@lru_cache(maxsize=4096)
def split_key(text: str) -> tuple[Key | None, str, str]:
    """Give the key that a line starts with, the words that spell it, and what follows."""
    head, colon, value = (each.strip() for each in text.partition(":"))
    if len(head) > 40 or not (colon or (len(head) > 5 and not head.endswith("."))):
        return None, head, value
    spellings = load_words("layout-words")["keys"]
    key = key_of(head) or next(
        (Key(each) for each in spellings if name_key(head) in map(name_key, spellings[each])), None
    )
    if key is Key.OPTIONS and not colon and is_unit_type(head):
        key = None
    if key is Key.UNIT and re.match(r"\d+(?:-\d+)? ", value):
        key = Key.COMPOSITION
    return key, head, value


def is_keyed(text: str) -> bool:
    """A short word alone, such as `Drone` or `Weapon`, may be a cell although it spells a key."""
    key, head, _ = split_key(text)
    return key is not None and (":" in text or len(head) > 6)


@lru_cache(maxsize=4096)
def is_unit_type(text: str) -> bool:
    types = split_unit_types(text) if len(text) < 80 else ()
    return bool(types) and all(is_listed(each, "unit_types") for each in types) and is_name(text)


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    """Tell the name of a unit, a weapon or a rule from a sentence."""
    if not 0 < len(text) < 200:
        return False
    bare = _ASIDE.sub("", text).strip()
    words = bare.split()
    if not words or len(words) > _MOST_WORDS or not any(each.isalpha() for each in bare):
        return False
    # A name may be a sentence, if it is in capitals: `It Will Not Die`.
    lower = [word for word in words if word[0].islower()]
    if bare.endswith("?") or (bare.endswith((".", "!")) and len(lower) > 2):
        return False
    return len(lower) < 6 and not any(is_among(each, "sentence_words") for each in lower)


def unshouted(text: str) -> str:
    """Turn `ASH WARDENS` into `Ash Wardens`. Codes such as `XV8` keep their capitals."""
    if not text.isupper() or len(text) < 3:
        return text
    words = [word if any(map(str.isdigit, word)) else word.lower() for word in text.split()]
    return " ".join(
        word
        if place and word in _NOT_DISTINCTIVE
        else re.sub(r"[^\W\d]", lambda letter: letter[0].upper(), word, count=1)
        for place, word in enumerate(words)
    )
