"""HTML and forum tags, and wiki tables, turned into the Markdown that the next pass reads."""

import html
import re

from converter.readers.layouts.page import retold
from converter.syntax.text import Line

_NAMES = (
    "b|i|u|s|strong|em|h[1-6]|p|br|hr|div|span|font|a|url|img|table|thead|tbody|tfoot|caption|tr|td|"
    "th|ul|ol|li|list|dl|dt|dd|color|colour|size|center|centre|left|right|indent|quote|blockquote|"
    "code|pre|tt|spoiler|sup|sub|small|big|html|head|body|title|meta|link|section|article|col|"
    "colgroup|nowiki|script|style|!doctype"
)
TAG = re.compile(
    rf"<(/?)({_NAMES})(?:[\s/][^<>]{{0,2000}}+)?>"
    rf"|\[(/?)({_NAMES}|\*)(?:(?:=| \w+=)[^\[\]]{{0,300}}+)?\]",
    re.IGNORECASE,
)
_BLOCKS = frozenset({
    "p", "br", "hr", "div", "table", "caption", "ul", "ol", "li", "*", "list", "dl", "dt", "dd",
    "blockquote", "h1", "h2", "h3", "h4", "h5", "h6",
})  # fmt: skip
_HIDDEN = ("script", "style", "title")
_EMPHASIS = {"b": "**", "strong": "**", "i": "_", "em": "_"}
_WIKI_ATTRIBUTES = re.compile(r'^\s*+(?:[\w-]++\s?=\s?(?:"[^"]*+"|[^\s|]++)\s*+)++\|')
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")


def without_tags(lines: list[Line]) -> list[Line]:
    """A table's row becomes one line with bars, however many lines its tags took."""
    if not any(TAG.search(line.text) for line in lines):
        return lines
    flow = _Flow()
    for line in lines:
        flow.read(line)
    flow.end_line()
    return flow.lines


class _Flow:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.text = ""
        self.start: Line | None = None
        self.in_row = False
        self.hidden = False
        self.depth = 0

    def read(self, line: Line) -> None:
        if not line.text.strip() and not self.in_row:
            self.lines.append(line)
        position = 0
        for tag in TAG.finditer(line.text):
            self._write(line.text[position : tag.start()], line)
            self._tag((tag[2] or tag[4]).lower(), closes=bool(tag[1] or tag[3]))
            position = tag.end()
        self._write(line.text[position:], line)
        if self.in_row:
            self.text += " "
        elif self.start or "<" not in line.text:
            self.end_line()

    def end_line(self) -> None:
        if self.start:
            text = html.unescape(self.text).replace("\xa0", " ")
            self.lines.append(retold(self.start, text + (" |" if self.in_row else "")))
        self.text, self.start, self.in_row = "", None, False

    def _write(self, text: str, line: Line) -> None:
        if text.strip() and not self.hidden:
            self.start = self.start or line
        if not self.hidden and (self.start or self.text):
            self.text += text

    def _tag(self, name: str, closes: bool) -> None:
        if name in _HIDDEN:
            self.hidden = not closes
        elif name in ("tr", "table"):
            self.end_line()
            self.in_row = name == "tr" and not closes
        elif name == "br" and (self.in_row or self.text.lstrip().startswith("|")):
            self.text += ", "
        elif self.in_row:
            self.text += " | " if name in ("td", "th") and not closes else " " * (name in _BLOCKS)
        elif name in _EMPHASIS:
            self.text += _EMPHASIS[name]
        elif name in _BLOCKS:
            self._block(name, closes)

    def _block(self, name: str, closes: bool) -> None:
        if name in ("ul", "ol", "list"):
            self.depth = min(max(self.depth + (-1 if closes else 1), 0), 5)
        if self.start or name not in ("p", "div"):  # a paragraph may open a list item
            self.end_line()
        if name in ("li", "*") and not closes:
            self.text = "  " * max(self.depth - 1, 0) + "- "
        elif name[1:].isdigit() and not closes:
            self.text = "#" * int(name[1]) + " "


def without_wiki_tables(lines: list[Line]) -> list[Line]:
    """Between `{|` and `|}`, the cells up to each `|-` become one line."""
    result: list[Line] = []
    row: list[Line] = []
    inside = False
    for line in lines:
        text = _WIKI_LINK.sub(r"\1", line.text)
        mark = text.lstrip()[:2]
        if mark == "{|" or (inside and mark in ("|-", "|}", "|+")):
            result += _wiki_row(row)
            row, inside = [], mark != "|}"
            if mark == "|+":
                result.append(retold(line, text.lstrip()[2:]))
        elif inside and mark[:1] in ("|", "!"):
            row.append(retold(line, text.lstrip()[1:]))
        elif row:
            row[-1] = retold(row[-1], f"{row[-1].text} {text}")
        else:
            result.append(retold(line, text))
    return result + _wiki_row(row)


def _wiki_row(row: list[Line]) -> list[Line]:
    cells = [cell for line in row for cell in re.split(r"\|\||!!", line.text)]
    plain = (_WIKI_ATTRIBUTES.sub("", cell).strip() for cell in cells)
    return [retold(row[0], f"| {' | '.join(plain)} |")] if row else []
