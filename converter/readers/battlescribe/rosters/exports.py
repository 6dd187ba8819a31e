"""BattleScribe's HTML export, brought to the selections of a roster file.

The page has a heading for each unit and model, a line of what was chosen for it, and tables of
profiles. Wargear that is no choice appears only among the profiles.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lxml import etree

from converter.common.diagnostics import InputError, Span, error
from converter.common.limits import NESTING
from converter.common.names import fold
from converter.readers.battlescribe.assembly.labels import is_within, split_mode
from converter.readers.battlescribe.assembly.profiles import kind_of
from converter.readers.battlescribe.assembly.words import is_one_of, mentions
from converter.readers.battlescribe.documents import Element, check_markup
from converter.readers.battlescribe.rosters.selections import Roster
from converter.readers.battlescribe.selection import Kind, RawProfile, Selection
from converter.syntax.source import Source, text_of

_COSTS = re.compile(r" ?\[([-0-9][^\[\]]{0,80}(?:pts|points|PL|CP)[^\[\]]{0,40})\]$", re.IGNORECASE)
_POINTS = re.compile(r"(?:^|, )(-?[0-9](?:[0-9]|[,. ][0-9]){0,9}) ?(?:pts|points)", re.IGNORECASE)
_THOUSANDS = re.compile(r"[,. ](?=[0-9]{3})")
_NUMBER = re.compile(r"([0-9]{1,6})x ")
_COMMA = re.compile(r", (?![^\[\]()]{0,100}[\])])")
_TITLE = re.compile(r"(.*?) \(((?:[^()]|\([^()]*\))*)\)")
_LONGEST_LINE = 20_000


def read_export(source: Source) -> Roster:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True)
    check_markup(text := text_of(source.data), source.span)
    page = etree.fromstring(text.encode("utf-8", "replace"), parser)
    items = [] if page is None else page.findall(".//li[@class='rootselection']")
    if page is None or not (items or page.findall(".//div[@class='battlescribe']")):
        message = "this page is no roster exported by BattleScribe"
        hint = "give the roster's own file, or copy the page's text into a plain text file"
        raise InputError(error("unknown-format", message, source.span, hint))
    title = _without_costs(_text(page.find(".//h1")))[0][:300]
    named = _TITLE.fullmatch(title)
    selections = []
    for item in items:
        heading = next((each.find("h3") for each in item.iterancestors("li")), None)
        entry = _entry(item, list(_tables(item)), source.span, depth=1)
        selections.append(replace(entry, primary_category=_without_costs(_text(heading))[0]))
    return Roster(named[1] if named else title, named[2] if named else "", selections)


def _entry(item: Element, tables: Sequence[RawProfile], span: Span, depth: int) -> Selection:
    NESTING.check(depth, span)
    name, points = _without_costs(_text(item.find("h4")))
    number, name = _without_number(name)
    lines = {
        fold(label): rest.strip()
        for label, _, rest in (_text(each).partition(":") for each in item.iterfind("p"))
    }
    profiles = _named_profiles(item, tables)
    nested = [_entry(each, tables, span, depth + 1) for each in item.iterfind("ul/li")]
    choices = []
    for text in _split(lines.get("selections", "")):
        choice = _choice(text, name, profiles, item.sourceline)
        profiles = [each for each in profiles if each not in choice.profiles]
        choices.append(choice)
    children = (*nested, *choices)
    has_line = any(kind_of(each) == "model" for each in profiles)
    return Selection(
        name=name,
        kind=_kind(depth == 1, has_line, bool(nested), "categories" in lines),
        number=number,
        profiles=tuple(profiles),
        rules=_split(lines.get("rules", "")),
        categories=_split(lines.get("categories", "")),
        points=points - sum(map(_total_points, children)),
        children=children,
        line=item.sourceline,
    )


def _kind(top: bool, has_line: bool, holds_more: bool, has_categories: bool) -> Kind:
    """The page does not say. Left as an upgrade, an entry is judged by its name."""
    if top or (holds_more and has_categories and not has_line):
        return "unit"
    return "model" if has_line else "upgrade"


def _choice(text: str, holder: str, profiles: Sequence[RawProfile], line: int | None) -> Selection:
    """One of a line of selections, with the profiles of its holder that bear its name."""
    name, points = _without_costs(text)
    number, name = _without_number(name)
    own = []
    for raw in profiles:
        base = split_mode(raw.name)[0]
        if kind_of(raw) == "model":
            fits = is_within(base, name) and not (fold(base) == fold(holder) and number == 1)
        else:
            fits = (is_within(base, name) and len(base) * 2 > len(name)) or _is_barrel(raw, name)
        if fits and not any(fold(each.name) == fold(name) != fold(base) for each in profiles):
            own.append(raw)
    is_model = number > 1 and any(kind_of(each) == "model" for each in own)
    kind: Kind = "model" if is_model else "upgrade"
    return Selection(name, kind, number, tuple(own), points=points, group="", line=line)


def _is_barrel(raw: RawProfile, choice: str) -> bool:
    """A combi-melta has the profiles of a boltgun and a meltagun."""
    if kind_of(raw) != "weapon" or not mentions(choice, "combination"):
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
                yield RawProfile(name, type_name, cells, row.sourceline)


def _named_profiles(item: Element, tables: Sequence[RawProfile]) -> list[RawProfile]:
    """Those that the entry's own line names. A name may hold a comma, so the line is not split."""
    spans = [_text(each) for each in item.iterfind("p[@class='profile-names']/span")]
    listed = {
        kind.rstrip(":"): f", {names}, "
        for kind, names in zip(spans[::2], spans[1::2], strict=False)
    }
    return [raw for raw in tables if f", {raw.name}, " in listed.get(raw.type_name, "")]


def _total_points(entry: Selection) -> float:
    return entry.points + sum(map(_total_points, entry.children))


def _without_costs(text: str) -> tuple[str, float]:
    costs = _COSTS.search(text)
    points = _POINTS.search(costs[1]) if costs else None
    whole = re.split("[,. ]", _THOUSANDS.sub("", points[1]))[0] if points else "0"
    return text[: costs.start()] if costs else text, float(whole)


def _without_number(text: str) -> tuple[int, str]:
    found = _NUMBER.match(text)
    return (int(found[1]), text[found.end() :]) if found else (1, text)


def _split(line: str) -> tuple[str, ...]:
    return tuple(filter(None, _COMMA.split(line)))


def _text(element: Element | None) -> str:
    text = "" if element is None else "".join(map(str, element.itertext()))
    return " ".join(text.split())[:_LONGEST_LINE]
