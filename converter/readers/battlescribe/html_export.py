"""BattleScribe's HTML export is read here as the selections of a roster file.

The page has a heading for each unit and model, a line of what was chosen for it, and tables of
profiles. Wargear that is no choice appears only among the profiles.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html.parser import HTMLParser

from converter.common.diagnostics import InputError, Span, error
from converter.common.limits import NESTING
from converter.common.names import fold
from converter.readers.battlescribe.documents import LINE, Element, line_of, markup_of
from converter.syntax.labels import is_one_of, is_within, mentions, split_count, split_mode
from converter.syntax.selections import Kind, RawProfile, Roster, Selection, descend
from converter.syntax.source import Source

_COSTS = re.compile(r" ?\[([-0-9][^\[\]]{0,80}(?:pts|points|PL|CP)[^\[\]]{0,40})\]$", re.IGNORECASE)
_POINTS = re.compile(r"(?:^|, )(-?[0-9](?:[0-9]|[,. ][0-9]){0,9}) ?(?:pts|points)", re.IGNORECASE)
_THOUSANDS = re.compile(r"[,. ](?=[0-9]{3})")
_COMMA = re.compile(r", (?![^\[\]()]{0,100}[\])])")
_TITLE = re.compile(r"(.*?) \(((?:[^()]|\([^()]*\))*)\)")
_LONGEST_LINE = 20_000
# Only these tags give the export its structure. The text in any other belongs to its parent.
_STRUCTURE = ("div", "ul", "li", "h1", "h3", "h4", "p", "span", "table", "tr", "th", "td")
# HTML may leave out the end of a paragraph, an item or a cell, which the next tag then implies.
_ENDS = {
    **dict.fromkeys(("p", "ul", "table"), ("p",)),
    **dict.fromkeys(("td", "th"), ("td", "th")),
    "tr": ("td", "th", "tr"),
    "li": ("p", "li"),
}


class _Page(HTMLParser):
    """This parser builds a tree of the export's elements, each with its class and its line."""

    def __init__(self, span: Span) -> None:
        super().__init__()
        self.root = Element("page")
        self._open = [self.root]
        self._span = span

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _STRUCTURE:
            while self._open[-1].tag in _ENDS.get(tag, ()):
                self._open.pop()
            kept = {"class": dict(attrs).get("class") or "", LINE: str(self.getpos()[0])}
            element = Element(tag, kept)
            self._open[-1].append(element)
            self._open.append(element)
            NESTING.check(len(self._open), self._span)

    def handle_endtag(self, tag: str) -> None:
        places = [at for at, each in enumerate(self._open) if at and each.tag == tag]
        del self._open[places[-1] if places else len(self._open) :]

    def handle_data(self, data: str) -> None:
        self._open[-1].append(text := Element("text"))
        text.text = data


def read_export(source: Source) -> Roster:
    parser = _Page(source.span)
    parser.feed(markup_of(source).replace("<![", "<!-"))  # html.parser fails on unknown sections.
    page = parser.root
    items = page.findall(".//li[@class='rootselection']")
    if not (items or page.findall(".//div[@class='battlescribe']")):
        message = "this page is no roster exported by BattleScribe"
        hint = "give the roster's own file, or copy the page's text into a plain text file"
        raise InputError(error("unknown-format", message, source.span, hint))
    title = _without_costs(_text(page.find(".//h1")))[0][:300]
    named = _TITLE.fullmatch(title)
    roles: dict[Element, str] = {}
    for category in page.iter("li"):
        role = _without_costs(_text(category.find("h3")))[0]
        roles |= dict.fromkeys(category.iterfind("ul/li"), role)
    selections = [
        replace(_entry(each, list(_tables(each)), is_top=True), primary_category=roles.get(each))
        for each in items
    ]
    return Roster(named[1] if named else title, source.span, named[2] if named else "", selections)


def _entry(item: Element, tables: Sequence[RawProfile], is_top: bool = False) -> Selection:
    name, points = _without_costs(_text(item.find("h4")))
    number, name = _without_number(name)
    lines = {
        fold(label): rest.strip()
        for label, _, rest in (_text(each).partition(":") for each in item.iterfind("p"))
    }
    profiles = _named_profiles(item, tables)
    nested = [_entry(each, tables) for each in item.iterfind("ul/li")]
    choices = []
    for text in _split(lines.get("selections", "")):
        choice = _choice(text, name, profiles, line_of(item))
        profiles = [each for each in profiles if each not in choice.profiles]
        choices.append(choice)
    children = (*nested, *choices)
    has_line = any(each.table == "model" for each in profiles)
    return Selection(
        name=name,
        kind=_kind(is_top, has_line, bool(nested), "categories" in lines),
        number=number,
        profiles=tuple(profiles),
        rules=_split(lines.get("rules", "")),
        categories=_split(lines.get("categories", "")),
        points=points - sum(each.points for child in children for each in descend(child)),
        children=children,
        line=line_of(item),
    )


def _kind(top: bool, has_line: bool, holds_more: bool, has_categories: bool) -> Kind:
    """Tell an entry's kind by its place. One left as an upgrade is later judged by its name."""
    if top or (holds_more and has_categories and not has_line):
        return "unit"
    return "model" if has_line else "upgrade"


def _choice(text: str, holder: str, profiles: Sequence[RawProfile], line: int | None) -> Selection:
    """Read one item of a line of selections, with the holder's profiles that bear its name."""
    name, points = _without_costs(text)
    number, name = _without_number(name)
    own = []
    for raw in profiles:
        base = split_mode(raw.name)[0]
        if raw.table == "model":
            fits = is_within(base, name) and not (fold(base) == fold(holder) and number == 1)
        else:
            fits = (is_within(base, name) and len(base) * 2 > len(name)) or _is_barrel(raw, name)
        if fits and not any(fold(each.name) == fold(name) != fold(base) for each in profiles):
            own.append(raw)
    is_model = number > 1 and any(each.table == "model" for each in own)
    kind: Kind = "model" if is_model else "upgrade"
    return Selection(name, kind, number, tuple(own), points=points, group="", line=line)


def _is_barrel(raw: RawProfile, choice: str) -> bool:
    """A combi-melta has the profiles of a boltgun and a meltagun."""
    if raw.table != "weapon" or not mentions(choice, "combination"):
        return False
    base = split_mode(raw.name)[0]
    words = [each for each in fold(choice).split()[1:] if each not in ("weapon", "with", "bolter")]
    return is_one_of(base, "combination_stock") or any(fold(base).startswith(w) for w in words)


def _tables(item: Element) -> Iterator[RawProfile]:
    for table in item.iter("table"):
        type_name, *headings = [_text(each) for each in table.iter("th")] or [""]
        for row in table.iter("tr"):
            name, *values = [_text(each) for each in row.iter("td")] or [""]
            cells = tuple(pair for pair in zip(headings, values, strict=False) if pair[0] != "Ref")
            if name:
                yield RawProfile(name, type_name, cells, line_of(row))


def _named_profiles(item: Element, tables: Sequence[RawProfile]) -> list[RawProfile]:
    """Give the profiles that an entry's line names. A name may hold a comma, so it stays whole."""
    spans = [_text(each) for each in item.iterfind("p[@class='profile-names']/span")]
    listed = {
        kind.rstrip(":"): f", {names}, "
        for kind, names in zip(spans[::2], spans[1::2], strict=False)
    }
    return [raw for raw in tables if f", {raw.name}, " in listed.get(raw.type_name, "")]


def _without_costs(text: str) -> tuple[str, float]:
    costs = _COSTS.search(text)
    points = _POINTS.search(costs[1]) if costs else None
    whole = re.split("[,. ]", _THOUSANDS.sub("", points[1]))[0] if points else "0"
    return text[: costs.start()] if costs else text, float(whole)


def _without_number(text: str) -> tuple[int, str]:
    """Take off the `3x` that the export puts before a name. Any other count is the name's own."""
    first, _, rest = text.partition(" ")
    count = split_count(f"{first} model")[0] if first.endswith("x") and first[0].isdigit() else None
    return (count, rest) if count else (1, text)


def _split(line: str) -> tuple[str, ...]:
    return tuple(filter(None, _COMMA.split(line)))


def _text(element: Element | None) -> str:
    text = "" if element is None else "".join(element.itertext())
    return " ".join(text.split())[:_LONGEST_LINE]
