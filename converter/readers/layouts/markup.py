"""Markdown and wiki marks, taken off each line and kept as what they say of it."""

import re
from dataclasses import replace
from itertools import pairwise

from converter.readers.layouts.page import Text
from converter.syntax.text import Line

_QUOTATION = re.compile(r"^(?:\s?>)+ ?")
_HEADING = re.compile(r"(#{1,6})(?!\d)\s*+(.*)|(={1,6})\s*+([^=]++)=+")
_BULLET = re.compile(
    r"([•●▪■◼◦○□▫·➤►▶→⦁\uf0b7\uf0a7])\s*+|([-–+*])\s++|([-*])(?=[^\W\d]|'{2}|\d+ \w)"
    r"|:+(?=\w)|\d\d?[.)] (?=[A-Za-z*])"
)
_NESTED_BULLETS = "◦○□▫"
_WIKI_BULLET = re.compile(r"(\*{2,4})\s?(?=[^*]++$)")
_LINK = re.compile(
    r"!?\[([^\[\]]{0,200}+)\]\((?:https?:|[/#.])[^()\s]*+\)|\[edit(?: \| edit source)?\]"
)
_BOLD = re.compile(r"\*{2,3}(?=[^\s*])|(?<=[^\s*] )\*{2,3}|(?<=[^\s*])\*{2,3}|'{3,5}|`+")
_UNDERSCORES = re.compile(r"(?<![\w_])(_{1,2})(?=[^\W_])([^_]{1,200}+)\1(?![\w_])")
_ITALIC = re.compile(r"(?<![\w*+\"])(\*|'')(?=[^\W\d]|\(|\d+ ?p)([^*]{1,200}?)(?<=\S)\1(?!\w)")
_ESCAPE = re.compile(r"\\([-+*_.#!()\[\]])|\\$")
_RULED = re.compile(r"[-–—=_*~:|+\s─-╿]*")
_BOX_BARS = str.maketrans("│┃║¦", "||||")
_ENTITIES = re.compile(r"&nbsp;|&#x200B;|&#x20;", re.IGNORECASE)


def without_markup(lines: list[Line]) -> list[Text]:
    texts: list[Text] = []
    for line in lines:
        source = _ENTITIES.sub(" ", _QUOTATION.sub("", line.text)).translate(_BOX_BARS).rstrip()
        marks = source.strip()
        if not marks and len(texts) > 1 and not (texts[-1].text or texts[-2].text):
            continue
        if marks.startswith(("```", "//")):
            texts.append(Text("", line))
        elif len(marks) < 3 or not _RULED.fullmatch(marks) or _is_a_blank_cell(marks):
            texts.append(_text(source, line))
        elif texts and _underlines(marks, texts[-1]):
            texts[-1] = replace(texts[-1], heading=1 if "=" in marks else 2)
        elif len(set(marks) - {" "}) == 1 and "|" not in marks:
            texts.append(Text("", line, divider=True))
    return _single_spaced(texts)


def _is_a_blank_cell(marks: str) -> bool:
    return marks in ("-/-", "- -")


def _underlines(marks: str, above: Text) -> bool:
    short = 0 < len(above.text) < 50 and not above.bullet and ":" not in above.text[:-1]
    in_table = re.search(r"\d\s+\d|\bBS\b|\bAP\b|\|", above.text)
    fits = set(marks) == {"="} or (set(marks) == {"-"} and abs(len(marks) - len(above.text)) < 4)
    return short and fits and not in_table


def _text(source: str, line: Line) -> Text:
    text = source.strip(" ") if "\t" in source.strip() else source.strip()
    level = depth = 0
    if heading := _HEADING.fullmatch(text):
        level, text = len(heading[1] or heading[3]), (heading[2] or heading[4] or "").rstrip("# ")
    elif nested := _WIKI_BULLET.match(text):
        depth, text = len(nested[1]), text[nested.end() :]
    elif (bullet := _BULLET.match(text)) and _is_a_list_item(bullet, text):
        indent = len(source.expandtabs(4)) - len(source.expandtabs(4).lstrip())
        depth = 1 + indent // 2 + (bool(bullet[1]) and bullet[1] in _NESTED_BULLETS)
        text = text[bullet.end() :]
    bold = text.startswith(("**", "'''", "__"))
    italic = not bold and bool(_ITALIC.fullmatch(text) or _UNDERSCORES.fullmatch(text))
    text = _UNDERSCORES.sub(r"\2", _BOLD.sub("", _LINK.sub(r"\1", text)))
    text = _ESCAPE.sub(r"\1", _ITALIC.sub(r"\2", text))
    return Text(text.strip(" "), line, heading=level, bullet=depth, bold=bold, italic=italic)


def _is_a_list_item(bullet: re.Match[str], text: str) -> bool:
    """Not of `*Troops*`, nor of a row of values that starts with a blank."""
    rest = text[bullet.end() :]
    if bullet[3] == "*" and _ITALIC.match(text):
        return False
    return bool(bullet[1]) or not re.match(
        r"(?:[-\d*]\S{0,3}(?:\s+|$)){3}|\||(?:User|[x+]?\d+)\s+[-\d]\s", rest
    )


def _single_spaced(texts: list[Text]) -> list[Text]:
    """Some sites put an empty line after every line, where it then means nothing."""
    pairs = list(pairwise(texts))
    if any(above.text and below.text for above, below in pairs):
        return texts
    return texts[:1] + [
        below for above, below in pairs if below.text or below.divider or not above.text
    ]
