"""Markup is taken off each line, and kept as what it says of the line.

HTML goes through `html.parser`, and Markdown through markdown-it-py. Forum tags and wiki marks are
the same things in other spellings, so they are respelt for those two.
"""

import re
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser
from itertools import pairwise
from typing import TYPE_CHECKING

from converter.readers.pasted.page import Text, ruled_cells, split_key
from converter.syntax.keys import LISTS, exact_key
from converter.syntax.text import Line, plain_characters

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_TAG_NAMES = (
    "b|i|u|s|strong|em|h[1-6]|p|br|hr|div|span|font|a|url|img|table|thead|tbody|tfoot|caption|tr|td|"
    "th|ul|ol|li|list|dl|dt|dd|color|colour|size|center|centre|left|right|indent|quote|blockquote|"
    "code|pre|tt|spoiler|sup|sub|small|big|html|head|body|title|meta|link|section|article|col|"
    "colgroup|nowiki|script|style|strike|del"
)
_FORUM_TAG = re.compile(rf"\[(/?)({_TAG_NAMES}|\*)(?:(?:=| \w+=)[^\[\]]{{0,300}}+)?\]", re.I)
TAG = re.compile(
    rf"</?(?:{_TAG_NAMES})(?:[\s/][^<>]{{0,2000}}+)?>|<!(?:--|doctype)|{_FORUM_TAG.pattern}", re.I
)


def without_markup(lines: list[Line], file: str) -> list[Text]:
    """Give the page as a reader sees it, with each row of a table on one line."""
    texts = _without_wiki_tables([Text(line.text, line, file) for line in lines])
    if any(TAG.search(each.text) for each in texts):
        texts = _Html(texts).texts
    return _single_spaced(_without_markdown(_one_list_at_a_time(texts)))


# Wiki text

_WIKI_ATTRIBUTES = re.compile(r'^\s*+(?:[\w-]++\s?=\s?(?:"[^"]*+"|[^\s|]++)\s*+)++\|')
_WIKI_LINK = re.compile(
    r"\[\[(?:File|Image):[^\[\]]*+\]\]|\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]"
    r"|\[edit(?: \| edit source)?\]"
)


def _without_wiki_tables(texts: list[Text]) -> list[Text]:
    """Between `{|` and `|}`, the cells up to each `|-` become one line."""
    result: list[Text] = []
    row: list[Text] = []
    inside = False
    for text in (each.with_text(_WIKI_LINK.sub(r"\1", each.text)) for each in texts):
        marked = text.text.lstrip()
        if marked[:2] == "{|" or (inside and marked[:2] in ("|-", "|}", "|+")):
            result += _wiki_row(row) + [text.saying(marked[2:])] * (marked[:2] == "|+")
            row, inside = [], marked[:2] != "|}"
        elif inside and marked[:1] in ("|", "!"):
            row.append(text.saying(marked[1:]))
        elif row:
            row[-1] = row[-1].saying(f"{row[-1].text} {marked}")
        else:
            result.append(text)
    return result + _wiki_row(row)


def _wiki_row(row: list[Text]) -> list[Text]:
    cells = [cell for each in row for cell in re.split(r"\|\||!!", each.text)]
    plain = (_WIKI_ATTRIBUTES.sub("", cell).strip() for cell in cells)
    return [row[0].saying(f"| {' | '.join(plain)} |")] if row else []


# HTML and forum tags

_BLOCKS = frozenset({
    "p", "br", "hr", "div", "caption", "ul", "ol", "li", "list", "dl", "dt", "dd", "blockquote",
    "pre", "section", "article", "h1", "h2", "h3", "h4", "h5", "h6",
})  # fmt: skip
_NOT_SHOWN = frozenset({"script", "style", "title", "template", "s", "strike", "del"})


def _is_hidden(attributes: dict[str, str | None]) -> bool:
    style = (attributes.get("style") or "").replace(" ", "").lower()
    return "hidden" in attributes or "display:none" in style


class _Html(HTMLParser):
    """The parser keeps the source's line ends, except inside a table's row."""

    def __init__(self, source: list[Text]) -> None:
        super().__init__()
        self.source = source
        self.texts: list[Text] = []
        self.start: Text | None = None
        """This is where the line that is being gathered began, with its marks."""
        self.words: list[str] = []
        self.block = self.hidden_by = ""
        self.in_row = self.bold = self.italic = False
        page = _FORUM_TAG.sub(
            lambda tag: f"<{tag[1]}{tag[2].lower().replace('*', 'li')}>",
            "\n".join(each.text for each in source),
        )
        self.hidden_depth = 0
        self.closed = set(re.findall(r"</(\w++)>", page.lower()))
        """Only these may hide text, or the `[s]` of `boltgun[s]` would hide the whole page."""
        # The parser refuses `<![`, and would search the whole page for the end of each stray `<`.
        self.feed(re.sub(r"<(?!!--|[^<>\[][^<>]*+>)|<(?=!\[)", "&lt;", page))
        self.close()
        self._end_line()

    def handle_data(self, data: str) -> None:
        parts = [] if self.hidden_by else data.split("\n")
        for at, part in enumerate(parts):
            source = self.source[min(self.getpos()[0] + at, len(self.source)) - 1]
            if at and self.in_row:
                self.words.append(" ")
            elif at and (self.start or not source.text.strip()):
                self._end_line()
                self.texts += [source] * (not source.text.strip())
            elif at:
                self.words = []
            if part.strip() and self.start is None:
                level = int(self.block[1]) if self.block[1:].isdigit() else 0
                self.start = replace(
                    source,
                    heading=level,
                    bullet=self.block == "li",
                    bold=self.bold,
                    italic=self.italic,
                )
            self.words.append(part)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        written = self.get_starttag_text() or ""
        if written[1:2].isupper() and not TAG.match(written):
            self.handle_data(written)  # It is a keyword, such as <CHAPTER>.
        elif self.hidden_by:
            self.hidden_depth += tag == self.hidden_by
        elif tag in self.closed and (tag in _NOT_SHOWN or _is_hidden(dict(attrs))):
            self.hidden_by, self.hidden_depth = tag, 1
        else:
            self._tag(tag, opens=True)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("br", "hr", "td"):
            self._tag(tag, opens=True)

    def handle_endtag(self, tag: str) -> None:
        if not self.hidden_by:
            self._tag(tag, opens=False)
        elif tag == self.hidden_by:
            self.hidden_depth -= 1
            self.hidden_by = tag if self.hidden_depth else ""

    def _tag(self, tag: str, opens: bool) -> None:
        if tag in ("b", "strong"):
            self.bold = opens
        elif tag in ("i", "em"):
            self.italic = opens
        elif tag in ("tr", "table"):
            self._end_line()
            self.in_row = tag == "tr" and opens
        elif tag == "br" and (self.in_row or (self.start and self.start.text.startswith("|"))):
            self.words.append(", ")
        elif self.in_row:
            self.words.append(" | " if tag in ("td", "th") and opens else " " * (tag in _BLOCKS))
        elif tag in _BLOCKS and (self.start or tag not in ("p", "div")):  # `<li><p>` is an item.
            self._end_line()
            self.block = tag if opens else ""

    def _end_line(self) -> None:
        if self.start:
            text = "".join(self.words) + " |" * self.in_row
            self.texts.append(replace(self.start, text=plain_characters(text)))
            self.block = ""
        self.start, self.words, self.in_row = None, [], False


# Lists side by side

_PHRASE = re.compile(r"(?:[•●▪■-] +)?\S++(?: \S++)*+")
_LONGEST_LINE_OF_KEYS = 200


def _one_list_at_a_time(texts: list[Text]) -> list[Text]:
    """From a line of two or more keys to the next empty line, each column is a list."""
    result: list[Text] = []
    at = 0
    while at < len(texts):
        top, keys = texts[at], _keys(texts[at].text)
        columns = [[top.plainly(f"{key.strip('*:_ ')}:")] for _, key in keys]
        at += 1
        while keys and at < len(texts) and _is_below_keys(texts[at].text, top.text):
            for start, cell in _placed_cells(texts[at].text):
                nearest = min(range(len(keys)), key=lambda each: abs(keys[each][0] - start))
                if cell.strip("-: "):
                    columns[nearest].append(texts[at].plainly(cell))
            at += 1
        result += [text for column in columns for text in column] or [top]
    return result


def _keys(text: str) -> list[tuple[int, str]]:
    cells = _placed_cells(text) if len(text) < _LONGEST_LINE_OF_KEYS else []
    return cells if len(cells) > 1 and all(exact_key(cell) for _, cell in cells) else []


def _is_below_keys(text: str, top: str) -> bool:
    ruled_alike = (ruled_cells(text) is None) == (ruled_cells(top) is None)
    keyed = exact_key(text.partition(":")[0].strip()[:40])
    return bool(text.strip()) and ruled_alike and not keyed and not _keys(text)


def _placed_cells(text: str) -> list[tuple[int, str]]:
    """Give each cell with its column if the line is ruled, and otherwise with its indent."""
    cells = ruled_cells(text)
    if cells is None:
        return [(match.start(), match[0]) for match in _PHRASE.finditer(text)]
    return [(place, cell) for place, cell in enumerate(cells) if cell]


# Markdown, and the marks that people type in its place

_QUOTATION = re.compile(r"^(?:\s?>)++ ?")
_RULED = re.compile(r"[-–—=_*~:|+\s─-╿]*")
_BOX_BARS = str.maketrans("│┃║¦", "||||")
_WIKI_HEADING = re.compile(r"(={1,6})\s*+([^=]++)=+|(#{1,6}+)(?=[^\W\d])(.*)")
_WIKI_ITALIC = re.compile(r"(?<![\w'])''(?=\w)([^']{1,200}+)''")
_BULLET = re.compile(
    r"""[•●▪■◼◦○□▫·➤►▶→⦁\uf0b7\uf0a7] | :+(?=\w) | \d\d?[.)]\ (?=[A-Za-z*]) | \*{2,4}\s?(?=[^*]++$)
      | (?:[-–+*]\s++ | -(?=[^\W\d]|\d+\ \w) | \*(?=(?:[^\W\d]|'{2}|\d+\ \w)[^*]*+$))
        (?!(?:[-\d*]\S{0,3}(?:\s+|$)){3} | \| | (?:User|[x+]?\d+)\s+[-\d]\s)  # no row of values
    """,
    re.VERBOSE,
)
_MARKDOWN = re.compile(r"^#|[*_`\\&~]|\]\(")
_LONGEST_MARKED_LINE = 2000


def _without_markdown(source: list[Text]) -> list[Text]:
    """A paste is seldom valid Markdown as a whole, so each line is parsed by itself."""
    texts: list[Text] = []
    for each in source:
        line = _QUOTATION.sub("", each.text).translate(_BOX_BARS).rstrip()
        marks = line.strip()
        if not marks and len(texts) > 1 and not (texts[-1].text or texts[-2].text):
            continue
        if marks.startswith(("```", "//")) or _is_commented_out(marks):
            texts.append(each.plainly(""))
        elif len(marks) < 3 or not _RULED.fullmatch(marks) or marks in ("-/-", "- -"):
            texts.append(_unmarked(each.with_text(line.strip(" " if "\t" in marks else None))))
        elif texts and _underlines(marks, texts[-1]):
            texts[-1] = replace(texts[-1], heading=1 if "=" in marks else 2)
        elif len(set(marks) - {" "}) == 1 and "|" not in marks:
            texts.append(replace(each, text="", divider=True))
    return texts


def _is_commented_out(line: str) -> bool:
    key, _, value = split_key(line[2:]) if line.startswith("# ") else (None, "", "")
    return key in LISTS and bool(value)


def _underlines(marks: str, above: Text) -> bool:
    short = 0 < len(above.text) < 50 and not above.bullet and ":" not in above.text[:-1]
    in_table = re.search(r"\d\s+\d|\bBS\b|\bAP\b|\|", above.text)
    fits = set(marks) == {"="} or (set(marks) == {"-"} and abs(len(marks) - len(above.text)) < 4)
    return short and fits and not in_table


def _unmarked(text: Text) -> Text:
    line = re.sub(r"(?<=\d)''(?!')", '"', text.text)
    if heading := _WIKI_HEADING.fullmatch(line):
        line = f"{'#' * len(heading[1] or heading[3])} {heading[2] or heading[4]}"
    elif bullet := _BULLET.match(line):
        text, line = replace(text, bullet=True), line[bullet.end() :].lstrip()
    line = _WIKI_ITALIC.sub(r"*\1*", line.replace("'''''", "***").replace("'''", "**"))
    if not _MARKDOWN.search(line) or len(line) > _LONGEST_MARKED_LINE:
        return text.with_text(line)
    # With spaces around the bars, the stars of `|*|3+|*|` are cells and no emphasis.
    blocks = _markdown().parse(line.replace("|*|", "| * |").replace("|*|", "| * |"))
    spans = [each for block in blocks for each in block.children or ()]
    marks = [each.type for each in spans if each.type != "text" or each.content]
    words, is_struck = [], False
    for span in spans:
        is_struck = span.type == "s_open" or (is_struck and span.type != "s_close")
        words.append("" if is_struck or span.type == "image" else span.content)
    tabs = line[: len(line) - len(line.lstrip("\t"))]
    bold = "strong_open" in marks[:2] and marks[0] != "text"
    return replace(
        text,
        # People leave a space inside the stars, which Markdown then does not take as marks.
        text=tabs + plain_characters("".join(words)).replace("**", "").strip(" "),
        heading=int(blocks[0].tag[1]) if blocks[0].type == "heading_open" else text.heading,
        bold=text.bold or bold or line.startswith("**"),
        italic=text.italic or (not bold and marks[:1] + marks[-1:] == ["em_open", "em_close"]),
    )


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    inline = ["emphasis", "strikethrough", "backticks", "link", "image", "escape", "entity"]
    return MarkdownIt("zero").enable(["heading", *inline])


def _single_spaced(texts: list[Text]) -> list[Text]:
    """Some sites put an empty line after every line, where it then means nothing."""
    pairs = list(pairwise(texts))
    if any(above.text and below.text for above, below in pairs):
        return texts
    return texts[:1] + [
        below for above, below in pairs if below.text or below.divider or not above.text
    ]
