"""Hold a list's text with an identity for each line, and edit its settings in place.

Nothing here needs a codex. `converter.api.lists` adds the units.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cached_property
from typing import Generic, NamedTuple, Self, TypeVar

from converter.common.diagnostics import InputError, Span, line_number
from converter.common.frozen import Frozen
from converter.common.names import name_key
from converter.readers.army_list import read_army_list
from converter.syntax.fields import Field
from converter.syntax.keys import Key
from converter.syntax.source import Source, decode
from converter.syntax.text import (
    Line,
    between_commas,
    comment_start,
    indent_of,
    quote_text,
    split_lines,
    unquote,
)
from converter.syntax.tree import ArmyList, Document
from converter.writers.army_list import picture_line
from converter.writers.settings import house_rules_lines

LIST_FILE = "The list"
"""Diagnostics call the list itself by this name."""
HEADINGS = (Key.COMPANY, Key.PLATOON)
_MOST_COMPARED = 400  # lines


class ListLine(NamedTuple):
    text: str
    id: str = ""
    """This is empty for a line that is new."""


class ListText(Frozen):
    """Each line keeps its id through every edit, and no id is given twice."""

    text: str
    ids: tuple[str, ...] = ()
    last_id: int = 0

    @property
    def lines(self) -> list[ListLine]:
        texts = self.text.splitlines()
        ids = self.ids if len(self.ids) == len(texts) else map(str, range(1, len(texts) + 1))
        return list(map(ListLine, texts, ids))

    def with_lines(self, lines: Iterable[ListLine], last_id: int = 0) -> Self:
        """Give each new line an id. `last_id` is the last that the caller gave out itself."""
        lines, old = list(lines), self.lines
        if lines == old:
            return self
        last = last_id or self.last_id or len(old)
        ids = tuple(each.id or str(last := last + 1) for each in lines)
        return self.but(text="".join(f"{e.text}\n" for e in lines), ids=ids, last_id=last)

    def retyped(self, text: str) -> Self:
        """Take text that the player typed. A line that was changed or moved is the same line."""
        old, new = self.lines, text.splitlines()
        ids = {at: old[was].id for at, was in _same_lines([e.text for e in old], new).items()}
        return self.with_lines(ListLine(each, ids.get(at, "")) for at, each in enumerate(new)).but(
            text=text.replace("\r\n", "\n")
        )


def _same_lines(old: list[str], new: list[str]) -> dict[int, int]:
    """Give the place that each line had before, if it had one."""
    common = range(min(len(old), len(new)))
    start = next((at for at in common if old[at] != new[at]), len(common))
    ends = range(len(common) - start)
    end = next((at for at in ends if old[-1 - at] != new[-1 - at]), len(ends))
    same = {at: at for at in range(start)} | {
        len(new) - at: len(old) - at for at in range(1, end + 1)
    }
    gone, come = list(range(start, len(old) - end)), range(start, len(new) - end)
    if max(len(gone), len(come)) > _MOST_COMPARED:
        return same
    for at in come:
        if (was := next((each for each in gone if old[each] == new[at]), None)) is not None:
            same[at] = gone.pop(gone.index(was))
    for at in (each for each in come if each not in same):
        likeness = {was: SequenceMatcher(None, old[was][:80], new[at][:80]) for was in gone[:8]}
        was = max(likeness, key=lambda each: likeness[each].ratio(), default=None)
        if was is not None and (len(old) == len(new) or likeness[was].ratio() > 0.6):
            same[at] = gone.pop(gone.index(was))
    return same


def reworded(line: ListLine, words: str) -> list[ListLine]:
    """Give a line new words, and keep its indent and its comment. No words take it out."""
    comment = line.text[len(line.text[: comment_start(line.text)].rstrip()) :].rstrip()
    text = indent_of(line.text) + (words + comment if words else comment.lstrip())
    return [ListLine(text, line.id if words else "")] if text.strip() else []


class HouseRules(NamedTuple):
    line: int
    """This is the number of the line `House rules:`, which stands above the text."""
    length: int
    """This counts its first and last lines too."""
    text: str


Text = TypeVar("Text", bound=ListText)


class Outline(Generic[Text]):
    """An outline knows the settings of a text's first army. Each edit gives a new text."""

    def __init__(self, source: Text) -> None:
        self.source, self.lines = source, source.lines

    def page(self) -> list[Line]:
        """Give the lines as a reader takes them. This raises `InputError` if it would not."""
        text = "".join(f"{each.text}\n" for each in self.lines)
        return split_lines(decode(Source(LIST_FILE, text.encode("utf-8", "replace"))))

    @cached_property
    def document(self) -> Document:
        with suppress(InputError):
            return read_army_list(self.page(), LIST_FILE)
        return Document(LIST_FILE)

    @cached_property
    def armies(self) -> list[ArmyList]:
        found = [each for each in self.document.sections if isinstance(each, ArmyList)]
        return found or [ArmyList(LIST_FILE, Span(file=LIST_FILE))]

    @property
    def tree(self) -> ArmyList:
        return self.armies[0]

    @property
    def other_armies(self) -> list[int]:
        """Give the line at which each army after the first begins."""
        return [min(each.used) for each in self.armies[1:]]

    @property
    def last_line(self) -> int:
        return min(self.other_armies, default=len(self.lines) + 1) - 1

    @property
    def unit_names(self) -> list[str]:
        return [each.name.name for each in self.tree.units if each.name.name]

    def each_army(self) -> list[str]:
        """Give the text of each army, with the codexes that it takes from the one before."""
        starts = [1, *self.other_armies]
        texts = []
        for army, start, end in zip(self.armies, starts, [*starts[1:], None], strict=True):
            lines = [each.text for each in self.lines[start - 1 : end and end - 1]]
            taken = (each for each in army.codexes if each.line.number < start)
            lines[1:1] = [f"{Key.CODEX}: {each.text}" for each in taken]
            texts.append("\n".join(lines) + "\n")
        return texts

    # Places

    def fields(self, *keys: Key) -> list[Field]:
        return [each for each in self.tree.keyed if each.key in keys]

    def end_of_settings(self) -> int:
        """Give the last setting above the first platoon or unit, or 0."""
        starts = [each.head for each in self.fields(*HEADINGS)] + [e.place for e in self.tree.units]
        first = min((each.line.number for each in starts), default=len(self.lines) + 1)
        numbers = (each.head.line.number for each in self.tree.keyed)
        return max((each for each in numbers if each < first), default=0)

    def end_of_list(self) -> int:
        """Give the last line with anything on it above `Datasheets:` or another army."""
        end = self.tree.marker.line.number - 1 if self.tree.marker else self.last_line
        return max((at + 1 for at in range(end) if self.lines[at].text.strip()), default=0)

    def edited(self, words: Mapping[int, str], after: int = 0, added: Sequence[str] = ()) -> Text:
        """Reword the lines with those numbers, and add others below the line `after`."""
        lines = [list[ListLine]()] + [
            reworded(line, words[number]) if number in words else [line]
            for number, line in enumerate(self.lines, 1)
        ]
        lines[after].extend(map(ListLine, added))
        return self.source.with_lines(line for each in lines for line in each)

    # Settings

    def setting(self, name: str) -> str:
        """Give the value that counts of a line such as `Fatigue:`."""
        values = (" ".join(unquote(e.text) for e in line.values) for line in self.fields(Key(name)))
        return ["", *values][-1]

    def with_setting(self, name: str, value: str) -> Text:
        """Give a setting its value. An empty one takes the setting out."""
        is_bare = not value or name == Key.RULES or (value[0] == "#" and value[1:].isalnum())
        written = value and f"{name}: {value if is_bare else quote_text(value)}"
        numbers = [each.head.line.number for each in self.fields(Key(name))]
        if numbers:
            return self.edited(dict.fromkeys(numbers, "") | {numbers[0]: written})
        after = 0 if name == Key.ARMY else self.end_of_settings()
        return self.edited({}, after, [written] if written else [])

    def with_picture(self, file: str, unit: str | None) -> Text:
        """Name a unit's photo or, with no unit, the army's badge, in place of any that it had."""
        older = (
            each.span.line
            for each in self.tree.pictures
            if each.span and each.span.line and name_key(each.unit or "") == name_key(unit or "")
        )
        line = picture_line(file, unit)
        return self.edited(dict.fromkeys(older, ""), self.end_of_settings(), [line])

    def with_rule_sets(self, names: Sequence[str]) -> Text:
        return self.with_setting(Key.RULES, ", ".join(names))

    @cached_property
    def house_rules(self) -> HouseRules | None:
        """Give the last block of house rules, which is the one that is edited."""
        for block in reversed(self.tree.rules):
            if (toml := block.text) is not None:
                return HouseRules(line_number(block), toml.count("\n") + 2, toml.removesuffix("\n"))
        return None

    def with_house_rules(self, toml: str) -> Text:
        """Replace the house rules. New ones go below the units, and none take them out."""
        added = house_rules_lines("\n".join(f"{toml}\n".splitlines())) if toml.strip() else []
        if self.house_rules is None:
            return self.edited({}, self.end_of_list(), ["", *added] if added else [])
        start, end = self.house_rules.line - 1, self.house_rules.line - 1 + self.house_rules.length
        if added == [each.text for each in self.lines[start:end]]:
            return self.source
        if not added and start and not self.lines[start - 1].text.strip():
            start -= 1
        return self.source.with_lines(
            [*self.lines[:start], *map(ListLine, added), *self.lines[end:]]
        )

    # Codexes

    def _codex_lines(self, files: Iterable[str]) -> dict[int, list[str]]:
        """Give the names on each `Codex:` line. The name of one of `files` may hold a comma."""
        known = set(files)
        return {
            value.line.number: [
                unquote(each.text)
                for each in ([value] if unquote(value.text) in known else between_commas(value))
            ]
            for line in self.fields(Key.CODEX)
            for value in line.values[:1]
        }

    def named_codexes(self, files: Iterable[str] = ()) -> list[str]:
        return [name for names in self._codex_lines(files).values() for name in names]

    def with_codexes(self, names: Iterable[str], *, first: bool = False) -> Text:
        """Name more codexes. Those that come `first` win where several have a unit."""
        names = list(names)
        known = set(map(name_key, self.named_codexes(names)))
        lines = [f"{Key.CODEX}: {quote_text(e)}" for e in names if name_key(e) not in known]
        above = [each.head.line.number for each in self.fields(Key.ARMY, Key.CODEX)]
        codexes = [*self._codex_lines(())]
        return self.edited({}, codexes[0] - 1 if first and codexes else max([0, *above]), lines)

    def without_codex(self, name: str, files: Iterable[str] = ()) -> Text:
        words = {}
        for number, names in self._codex_lines(files).items():
            if name in names:
                others = ", ".join(quote_text(each) for each in names if each != name)
                words[number] = others and f"{Key.CODEX}: {others}"
        return self.edited(words)
