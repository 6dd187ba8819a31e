"""Reads army lists, as docs/army-lists.md describes them and as players post them."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from converter.common.bundled import RULE_SETS
from converter.common.diagnostics import InputError, Span, error, line_number
from converter.common.limits import COPIES, LISTED_UNITS
from converter.common.names import closest, name_key, stems
from converter.syntax.choices import amount_in, read_choices
from converter.syntax.fields import (
    SETTINGS,
    Field,
    Split,
    describe_force,
    enter_formation,
    read_field,
    split,
    text_of,
    value_of,
)
from converter.syntax.keys import (
    END_OF_HOUSE_RULES,
    ENDS_RULES,
    HOUSE_RULES,
    PICTURE_FILE,
    Key,
    exact_key,
)
from converter.syntax.parser import Node, branches, parse, stretch, token, tokens
from converter.syntax.phrases import without_full_stop
from converter.syntax.rows import Header, looks_like_row, read_header
from converter.syntax.text import Fragment, Line, between_commas, fragments, is_quoted, unquote
from converter.syntax.tree import (
    Amount,
    ArmyList,
    Choice,
    Document,
    ListedUnit,
    Measure,
    Phrase,
    Unread,
)
from converter.syntax.vocabulary import list_words, number_pattern, numbers, role_meant
from converter.wh40k import Picture, Posting, StatedRules

_FRAME = (Key.ARMY, Key.CODEX, Key.COMPANY, Key.PLATOON)
_LIST_KEYS = (*_FRAME, Key.SKIPPED, Key.RULES, *SETTINGS)
_OF_THE_UNIT_ABOVE = (Key.WARGEAR, Key.OPTIONS, Key.POWERS, Key.POINTS)
_MARKER = re.compile(r"datasheets? ?:", re.IGNORECASE)
_COUNTED = re.compile(r"[0-9]{1,9} ?[x×] ?[^\W\d]|[^:,|]{1,80}? [x×] ?[0-9]{1,9}(?![^\s:,])", re.I)
_PICTURE = re.compile(r"badge$|(?P<photo>photo (?:of |for )?)(?=.)", re.IGNORECASE)
_MARKUP = re.compile(
    r"""(?P<keep>"(?:[^"\\]|\\.)*+") | \*\*(?P<bold>[^*]++)\*\*
      | \[\*\] | </?(?:[biup]|br|li|ul|strong)>
      | \[/?(?:[bius]|size|colou?r|font|list|li|center|quote|url|spoiler|code)(?:=[^\]]*+)?\]
      | =\ (?:[0-9]++\ \*\ [0-9]++\ )?\(base\ cost[^)]*+\)""",
    re.IGNORECASE | re.VERBOSE,
)
_OPENS_RULES = re.compile(r"\s*+house rules?\s*+:\s*+(?:#.*)?", re.IGNORECASE)


def read_army_list(page: list[Line], file: str) -> Document:
    """Read each army of a page. Every `Army:` line but the first starts another."""
    document, codexes = Document(file), list[Fragment]()
    for army, own in _armies(page, file):
        LISTED_UNITS.check(sum(isinstance(each, Fragment) for each in own), army.span)
        _read_own_lines(army, own)
        army.codexes = codexes = army.codexes or codexes
        document.sections.append(army)
        document.lines += (each.head if isinstance(each, Field) else each for each in own)
    return document


# From a page to each army's own lines


def _armies(page: list[Line], file: str) -> list[tuple[ArmyList, list[Field | Fragment]]]:
    page, house_rules = _take_house_rules(page, file)
    lines = fragments(page, file)
    heads = (each.text.partition(":") for each in lines)
    starts = [
        at for at, (key, colon, _) in enumerate(heads) if colon and exact_key(key) is Key.ARMY
    ]
    COPIES.check(len(starts), Span(file=file))
    armies = []
    for start, end in pairwise([0, *starts[1:], len(lines)]):
        first = lines[start].line.number if start else 0
        last = lines[end].line.number if end < len(lines) else len(page)
        rules = [each for each in house_rules if first < line_number(each) < last]
        army = replace(ArmyList.called_after(file), kind="army", rules=rules)
        armies.append((army, _without_datasheets(lines[start:end], army)))
    return armies


def _take_house_rules(page: list[Line], file: str) -> tuple[list[Line], list[StatedRules]]:
    """Give the page without its blocks of TOML, and those blocks."""
    rest, blocks = list(page), []
    start = None
    for at, line in enumerate(page):
        if start is None and _OPENS_RULES.fullmatch(line.text):
            start = at
        elif start is not None and ENDS_RULES.fullmatch(line.text):
            text = "".join(f"{each.text}\n" for each in page[start + 1 : at])
            span = Span(file=file, line=page[start].number)
            blocks.append(StatedRules(name=HOUSE_RULES, text=text, span=span))
            rest[start : at + 1] = [replace(each, text="#") for each in page[start : at + 1]]
            start = None
    return rest, blocks


def _without_datasheets(lines: list[Fragment], army: ArmyList) -> list[Field | Fragment]:
    """Give the list's own lines, and leave those of its datasheets with the army."""
    marker = next((at for at, each in enumerate(lines) if _MARKER.fullmatch(each.text)), None)
    if marker is not None:
        lines, army.marker, army.below_marker = lines[:marker], lines[marker], lines[marker + 1 :]
    lines = _without_trailers(lines)
    headers = [read_header(each) if each.text else None for each in lines]
    titles = _titles(lines, headers)
    own: list[Field | Fragment] = []
    weapons: Header | None = None
    in_entry = False
    for at, (line, header) in enumerate(zip(lines, headers, strict=True)):
        plain = _without_markup(line)
        keyed = _keyed(split(plain)) if plain.text else None
        key = keyed.key if keyed else None
        if header:
            weapons = header if header.kind == "weapon" else None
        if at in titles or key is Key.UNIT or (header and not weapons):
            in_entry = True
        elif key in _FRAME or (
            not key and at and not lines[at - 1].text and _COUNTED.match(line.text)
        ):
            in_entry = False
        is_row = weapons and not key and line.text and looks_like_row(line, weapons)
        if in_entry or header or is_row or key in (Key.ALIAS, Key.NOT_WEAPONS) or not line.text:
            army.sheets.append(line)
        elif any(map(str.isalnum, plain.text)):
            weapons = None
            own.append(keyed or plain)
    return own


def _without_trailers(lines: list[Fragment]) -> list[Fragment]:
    """Leave out the reports and footnotes of Army Builder, which end in a line with its name."""
    kept, is_trailer = [], False
    for line in lines:
        is_last = "army builder" in line.text.lower() and "created" in line.text.lower()
        is_trailer |= name_key(line.text[:_LONGEST_HEADING]) in list_words("trailers")
        kept += [] if is_trailer or is_last else [line]
        is_trailer &= not is_last
    return kept


def _without_markup(line: Fragment) -> Fragment:
    """Take out a forum's tags, and the sums by which Army Builder explains a price."""
    text = _MARKUP.sub(lambda found: found["keep"] or found["bold"] or "", line.line.text)
    is_kept = text == line.line.text or exact_key(line.text.partition(":")[0]) is Key.ARMY
    return line if is_kept else Fragment.of(replace(line.line, text=text), line.file)


def _titles(lines: list[Fragment], headers: list[Header | None]) -> set[int]:
    """Find the lines that open an entry: each stands above a stat table, and any keys between."""
    titles = set()
    for at, header in enumerate(headers):
        if header and header.kind == "model" and header.title is None:
            for above in range(at - 1, -1, -1):
                head, colon, _ = lines[above].text.partition(":")
                key = exact_key(head) if colon else None
                if key in (*_LIST_KEYS, Key.UNIT) or headers[above] or (head and not key):
                    titles |= set() if key else {above}
                    break
    return titles


def _keyed(line: Split) -> Field | None:
    """Give the line as a `Key: value`. `1st Platoon` is one, and `Commander: fusion gun` is not."""
    body = _without_margins(line.whole)
    unit = _without_role(body)
    if found := _PLATOON.fullmatch(unit.text):
        return Field(Key.PLATOON, unit.part(*found.span(1)), [unit.part(*found.span(1))])
    picture = _PICTURE.match(line.head.text)
    if picture and line.value and PICTURE_FILE.search(line.value.text):
        target = line.head.part(picture.end()) if picture["photo"] else None
        return Field(Key.PHOTO if target else Key.BADGE, line.head, [line.value], target)
    has_role = unit != body and exact_key(line.head.text) is not Key.PLATOON
    if line.value is None or has_role or _is_heading(line.head.text[:_LONGEST_HEADING]):
        return None
    keyed, value = read_field(line), line.value.text
    if keyed and keyed.key is Key.COMMANDER and value.lower() not in ("yes", "no"):
        return None
    has_units = not is_quoted(value) and re.search(r"\bw/|\([0-9]+(?: ?pts)?\),", value)
    return None if keyed and keyed.key is Key.PLATOON and has_units else keyed


# What players put around their units: bullets, headings, roles and totals

_SUM = r"[0-9][0-9,/]{0,11}+(?: ?(?:points?|pts?)\.?)?"
_PLATOON = re.compile(
    r"(?:1 )?((?:(?:[0-9]{1,3}[a-z]{2}|first|second|third) (?:infantry )?|infantry )platoon"
    rf"(?: #?\w\b)?|(?:platoon #?\w\b))[\s:=@(\[–—-]*+(?:[0-9]++#, )?(?:{_SUM})?[)\]:]*+",
    re.IGNORECASE,
)
_MARGIN = re.compile(r"(?:[*•●▪·◦➤>–—~=_\s-]|\+(?![0-9])|o(?=\s))*+", re.IGNORECASE)
_ROLE = re.compile(
    r"[\[(]?(?P<role>[a-z]++(?: (?:attack|support|transports?))?)(?: choice)?(?P<nth> ?#?[1-6]\b)?"
    r"(?P<gap>\**+(?:\s*+[:)\].]|\s*+[-–—](?=[\s0-9])|\s+[-–—]|\t|  )[*\s-]*+| )",
    re.IGNORECASE,
)
_LOST_TO_A_COMMENT = re.compile(r"\s+# [0-9]{1,2}\s*(?:[x×] ?[0-9]|[:,(-]|w/|with\b).*", re.I)
_LONGEST_HEADING = 50


def _without_margins(line: Fragment) -> Fragment:
    margin = _MARGIN.match(line.text)
    return line.part(margin.end() if margin else 0, len(line.text.rstrip("*~_ ")))


def _without_role(line: Fragment) -> Fragment:
    """Give the unit of `Troops - 10 Boyz`, `T   10 Boyz` or `HQ Warboss`."""
    found = _ROLE.match(line.text)
    if found is None or not any(map(str.isalpha, rest := line.text[found.end() :])):
        return line
    role, is_set_off = found["role"], found["gap"] != " "
    if not is_set_off and found["nth"]:
        return _without_role_word(line, found.end("role"))
    is_short = name_key(role) in list_words("headings") | list_words("role_letters")
    is_role = role_meant(role) is not None and (
        is_set_off or role.lower() not in ("elite", "troop")
    )
    is_unit = name_key(role) in list_words("collectives") and not found["nth"]
    is_clear = is_set_off or rest[0].isdigit() or (len(role) == 1 and rest[0].isupper())
    if is_role or (is_short and not is_unit and is_clear):
        return _without_margins(line.part(found.end()))
    return line


def _without_role_word(line: Fragment, end: int) -> Fragment:
    """The number of `Elites 5 Terminators` is the unit's."""
    return line.part(end) if _is_heading(line.text[:end]) or end == 1 else line


def _is_heading(text: str) -> bool:
    key = name_key(text).removesuffix("choice")
    return role_meant(key) is not None or key in list_words("headings")


def _is_heading_or_total(text: str) -> bool:
    """Tell `Troops:`, `++ HQ (130 pts) ++` and `Total: 1500 points` from units."""
    if len(text) > _LONGEST_HEADING or '"' in text:
        return re.match(r"(?:grand )?total\W{1,3}[0-9]", text, re.IGNORECASE) is not None
    words = re.sub(_SUM, "", text, flags=re.IGNORECASE)
    is_counted = text[0].isdigit() and "point" not in name_key(text)
    is_tally = list_words("tallies").issuperset(stems(words)) and len(stems(words)) != 1
    is_total = "total" in stems(words)[:2] or name_key(words) == "subtotal" or is_tally
    return is_total or (_is_heading(words) and not is_counted)


# From an army's own lines to the tree


def _read_own_lines(army: ArmyList, own: list[Field | Fragment]) -> None:
    formation: tuple[Posting, ...] = ()
    is_posted_platoon, last, heading = False, 0, 0
    empty = {each.line.number for each in army.sheets}
    is_built = any(isinstance(e, Fragment) and re.search(r"\([0-9]+#, ", e.text) for e in own)
    for line in own:
        place = line.head if isinstance(line, Field) else line
        army.used.add(place.line.number)
        if isinstance(line, Field):
            army.keyed.append(line)
            if line.key in (Key.COMPANY, Key.PLATOON):
                formation = enter_formation(formation, line)
                is_posted_platoon = line.values[:1] == [line.head]
                continue
            if line.key in (Key.BADGE, Key.PHOTO):
                of, file = line.target and unquote(line.target.text), line.values[0]
                army.pictures.append(Picture(file=unquote(file.text), unit=of, span=file.span))
                continue
            try:
                is_size = _is_size(line) and place.line.number == last + 1
                if not ((line.key in _OF_THE_UNIT_ABOVE or is_size) and army.units and line.values):
                    _read_field(army, line)
                    continue
                unit = _choices_alone(line)
            except InputError as fault:
                army.diagnostics.append(fault.diagnostic)
                continue
        elif _OPENS_RULES.fullmatch(line.text):
            message, hint = "these house rules have no end", f"add a line '{END_OF_HOUSE_RULES}'"
            army.diagnostics.append(error("syntax", message, line.span, hint))
            continue
        else:
            body = _without_margins(line)
            is_heading = not body.text or _is_heading_or_total(body.text)
            if (
                is_posted_platoon
                and (is_heading or _names_a_role(body))
                and body.text[:1].isalpha()
            ):
                formation, is_posted_platoon = formation[:-1], False
            if is_heading:
                empty.add(line.line.number)
                heading = line.line.number if _is_heading(re.sub(_SUM, "", body.text)) else heading
                continue
            unit = read_unit_line(body, may_be_choices=last > heading)
            unit.is_below_heading = heading > 0
            unit.is_posted |= unit.is_below_heading
            if is_built and unit.name.count and line.start:
                # Below its `(23#, 180 pts)`, Army Builder counts models: `7 Infantry Squad`.
                unit.amounts.append(Amount(unit.name.count, Measure.MODELS, unit.name.place))
                unit.name = replace(unit.name, count=None)
            army.unread += _lost_to_a_comment(line)
        unit.follows_gap = not empty.isdisjoint(range(last, place.line.number))
        unit.formation, last = formation, place.line.number
        army.units.append(unit)
    army.rules.sort(key=line_number)


def _names_a_role(line: Fragment) -> bool:
    return _is_heading(line.text[: _without_role(line).start - line.start])


def _read_field(army: ArmyList, line: Field) -> None:
    if line.key is Key.ARMY:
        army.name = text_of(line)
    elif line.key is Key.CODEX:
        army.codexes.append(value_of(line))
    elif line.key in _LIST_KEYS:
        describe_force(army, line)
    elif rule_sets := _rule_sets(line, below_a_unit=bool(army.units)):
        line.key = Key.RULES
        army.rules += rule_sets
    elif name_key(line.head.text) == name_key(Key.RULES) and not army.units:
        line.key = Key.RULES
    elif line.key not in _OF_THE_UNIT_ABOVE or (line.values and line.key is not Key.POINTS):
        message = f"'{line.head.text[:40]}' is no line of an army list, so it was not used"
        hint = "put datasheets below a line 'Datasheets:', and start a comment with #"
        army.unread.append(Unread(line.head, message=message, hint=hint))


def _rule_sets(line: Field, *, below_a_unit: bool) -> list[StatedRules]:
    """Read the list's own `Rules:`. A unit's special rules go by the same word."""
    if name_key(line.head.text) != name_key(Key.RULES):
        return []
    places = [each for value in line.values for each in between_commas(value)]
    named = [StatedRules(name=unquote(each.text), span=each.span) for each in places]
    known = [path.stem for path in RULE_SETS.glob("*.toml")]
    return named if not below_a_unit or any(closest(e.name, known, 0.85) for e in named) else []


def _lost_to_a_comment(line: Fragment) -> list[Unread]:
    """Find the size and choices of `Tactical Squad # 1 x10: flamer`."""
    rest = Fragment(line.line.text[line.end :], line.end, line.line, line.file)
    if not _LOST_TO_A_COMMENT.fullmatch(rest.text):
        return []
    message = "what follows the # is a comment, so it was not used"
    return [Unread(rest.part(0), message=message, hint="to number a unit, write #1 with no space")]


def _is_size(line: Field) -> bool:
    return name_key(line.head.text) in list_words("sizes")


def _choices_alone(line: Field) -> ListedUnit:
    """Read `Wargear: flamer`, which can only be for the unit above."""
    place = line.head.through(line.values[0])
    value = without_full_stop(line.values[0])
    is_figures = _is_size(line) and re.fullmatch("[0-9]{1,3}", value.text)
    choices = (
        [Choice(value, amount_in(value, Measure.FIGURES))] if is_figures else read_choices(value)
    )
    return ListedUnit(place, Phrase("", place), used={place.line.number}, as_choices=choices)


# A unit's line

_MEASURES = {
    "COPIES": Measure.TIMES,
    "UNITS_OF": Measure.COPIES,
    "STRENGTH": Measure.FIGURES,
    "SIZE": Measure.FIGURES,
    "COST": Measure.POINTS,
    "PRICE_FIRST": Measure.APART,
    "NUMBER": Measure.AFTER_NAME,
}


_PRICED = re.compile(
    r"(?<![,:]\s)(?<![x×#0-9])(?<![x×]\s)[0-9]{2,4} ?(?:pts?|points?|[)\]]|$)", re.I
)


def read_unit_line(whole: Fragment, *, may_be_choices: bool = False) -> ListedUnit:
    """Read a line in each way that it may be meant. One that cannot be a unit has a `fault`."""
    line = without_full_stop(_without_role(whole))
    try:
        unit = _read_unit(line, "unit")
    except InputError as fault:
        name = Phrase(line.text.partition(":")[0][:60], line)
        unit = ListedUnit(line, name, used={line.line.number}, fault=fault.diagnostic)
    after_name = line.text[unit.name.place.end - line.start :]
    if not unit.name.quoted and (
        line.start > whole.start or after_name[:2] not in ("", ": ", " x", ' "')
    ):
        with suppress(InputError):
            unit.longer = _read_unit(without_full_stop(whole), "long_unit")
    has_role = line.start > whole.start and unit.fault is None
    unit.is_posted = unit.is_loose or has_role or _PRICED.search(line.text) is not None
    if may_be_choices and not (has_role or unit.callsign or unit.name.quoted):
        with suppress(InputError):
            unit.as_choices = read_choices(line)
    return unit


def _read_unit(line: Fragment, rule: str) -> ListedUnit:
    tree = parse("army_list", rule, line)
    unit = ListedUnit(line, _name(tree, line), used={line.line.number})
    for each in tokens(tree):
        place = stretch(line, each)
        if each.type == "UNITS_OF":
            unit.amounts.append(replace(amount_in(place, Measure.COPIES), value=_first(each)))
        elif each.type in _MEASURES:
            # A number in a column, before the price, is as surely a size as one in brackets.
            is_bracketed = re.match(r"\([0-9]+\)|[0-9]++\s++[0-9]{2}", line.text[each.start_pos :])
            is_bare = is_bracketed and each.type in ("SIZE", "NUMBER")
            measure = Measure.BRACKETED if is_bare else _MEASURES[each.type]
            unit.amounts.append(amount_in(place, measure))
        elif each.type in ("QUOTED", "CALLSIGN", "ORDINAL"):
            if unit.callsign and each.type != "ORDINAL":
                raise InputError(error("syntax", "a second callsign", place.span, "give just one"))
            is_ordinal = each.type == "ORDINAL"
            unit.callsign = f"{unit.name.name} {each}" if is_ordinal else unquote(each.strip("'"))
        elif each.type in ("BRACKETED", "LISTED"):
            unit.choices += read_choices(place.part(1, -1))
            unit.is_loose = True
        elif each.type in ("REST", "TAIL"):
            unit.choices += read_choices(place)
            unit.is_loose |= each.type == "TAIL"
        elif each.type in ("OPENS", "ENDS"):
            unit.is_loose = each not in (":", ",", ";")
    return unit


def _first(text: str) -> int:
    return [*numbers(text), 1][0]


def _name(tree: Node, line: Fragment) -> Phrase:
    called = branches(tree, "called")[0]
    words = [each for each in tokens(called) if each.type != "WHICH"]
    place, which, count = (
        stretch(line, words[0], words[-1]),
        token(called, "WHICH"),
        token(tree, "COUNT"),
    )
    return Phrase(
        unquote(place.text) if is_quoted(place.text) else " ".join(place.text.strip("*").split()),
        place,
        tag=which[1:-1] if which else "",
        quoted=is_quoted(place.text),
        count=_first(count) if count else None,
    )


# Telling a list from other text

_OF_A_DATASHEET = (Key.WARGEAR, Key.COMPOSITION, Key.OPTIONS, Key.SPECIAL_RULES, Key.TYPE)
_FRAMED = re.compile(r"^[ \t]*+(army|codex|platoon|company)[ \t]*+:", re.I | re.M)
_STATS = re.compile(
    r"(?<![^\W\d])(?:WS|BS|Sv|Ld|AP|HA|OC|Toughness|Strength|Alcance)(?![^\W\d])|\bRange\W++S\b"
    r"|\b(?:Front|Rear)\W{1,3}1[0-4]\b|\bFront\W++Side\b|\bF/S/R\b",
    re.I,
)
_VALUES = re.compile(r"(?:(?<!\S)[0-9]\S{0,3}+\s++){2}[0-9]|(?:[,;][0-9]{1,3}+){3}")
_COLUMNS = re.compile(r"(?:unit|name|squad)(?: name)?[,;\t]", re.IGNORECASE)
_NAME_LIKE = re.compile(r"[\w'’\"“(\[+][^|=<>{};]{1,200}")
_LONGEST_PLAIN_LIST = 60
_LONGEST_NAME = 7


def looks_like_army_list(page: list[Line]) -> bool:
    """Tell whether a page names units, as against describing them with stat lines."""
    text = "\n".join(each.text for each in page)
    frames = {each.lower() for each in _FRAMED.findall(text)}
    # A remark that mentions Ld or AP is no stat line.
    found = ((_STATS.findall(each.text), each.text.replace("| ", "").count(" ")) for each in page)
    stats = {e.lower() for words, gaps in found if len(words) > 2 or gaps < 7 for e in words}
    # `BS` and `WS` are also a big shoota and a Wave Serpent.
    has_stats = len(stats) > 1 or not stats <= {"bs", "ws", "ha"}
    is_marked = re.search(r"^[ \t]*+(?:datasheets?|house rules?)[ \t]*+:", text, re.I | re.M)
    if not (frames or is_marked) and has_stats:
        return False
    try:
        armies = _armies(page, "")
    except InputError:
        return bool(is_marked)
    if any(army.marker or army.rules for army, _ in armies):
        return True
    own = [line for _, lines in armies for line in lines]
    sheets = [line for army, _ in armies for line in army.sheets if line.text]
    keys = {each.key for each in own if isinstance(each, Field)}
    bodies = [_without_margins(each) for each in own if isinstance(each, Fragment)]
    units = [_without_role(e) for e in bodies if e.text and not _is_heading_or_total(e.text)]
    names = [each.text for each in units]
    if not units:
        is_framed = keys.issubset((*_LIST_KEYS, Key.SPECIAL_RULES)) and Key.SKIPPED not in keys
        return not (has_stats or _has_models(sheets)) and bool(frames) and is_framed
    roles = sum(
        _is_heading_or_total(each.text) or _names_a_role(each) for each in bodies if each.text
    )
    counted = re.compile(rf"(?:[0-9]{{1,2}}|{number_pattern()}) [a-z]", re.IGNORECASE)
    numbered = sum(bool(_is_priced(each) or counted.match(each)) for each in names)
    is_posted = not has_stats and (numbered > 3 or (roles > 1 and Key.COMPOSITION not in keys))
    described = any(
        isinstance(each, Field)
        and each.key in _OF_A_DATASHEET
        and not _rule_sets(each, below_a_unit=each.head.line.number > units[0].line.number)
        for each in own
    )
    if described and not is_posted and (has_stats or frames <= {"codex"}):
        return False
    if has_stats or _has_models(sheets):
        return _is_list_with_tables(units, sheets, frames)
    is_tabbed_list = "\t" in bodies[0].text and _is_heading_or_total(bodies[0].text)
    is_table = any(map(_VALUES.search, names)) or (
        _COLUMNS.match(bodies[0].text) and not is_tabbed_list
    )
    if is_table and not frames and roles < 2:
        return False  # It is another game's stat line, or a spreadsheet.
    if frames or is_posted or numbered > 2 or any(map(_COUNTED.match, names)):
        return (3 if is_posted else 2) * sum(map(_is_name_like, names)) >= len(names)
    prose = any(each.endswith(".") and ":" not in each and each.count(" ") > 4 for each in names)
    return len(names) <= _LONGEST_PLAIN_LIST and all(map(_is_name_like, names)) and not prose


def _has_models(sheets: list[Fragment]) -> bool:
    headers = filter(None, map(read_header, sheets))
    is_named = any(exact_key(each.text.partition(":")[0]) is Key.UNIT for each in sheets)
    return is_named or any(each.kind == "model" for each in headers)


def _is_list_with_tables(units: list[Fragment], sheets: list[Fragment], frames: set[str]) -> bool:
    names = [each.text.partition(":")[0].partition('"')[0] for each in units]
    if any(map(_STATS.search, names)) or not all(_is_name_like(each.text) for each in units):
        return False
    has_models = _has_models(sheets)
    if has_models and frames == {"codex"}:
        return any(_COUNTED.match(e.text) for e in units if e.line.number < sheets[0].line.number)
    marked = any(_COUNTED.match(each.text) or ":" in each.text for each in units)
    return marked or (frames != {"codex"} and (not has_models or len(frames) > 1))


def _is_priced(text: str) -> bool:
    return re.search(r"[0-9]{2}(?: ?(?:points?|pts?))?[)\].]?$", text[-20:], re.I) is not None


def _is_name_like(text: str) -> bool:
    name = re.split(r'[:,"(\t]| (?:with |w/|[-–—] )', text, maxsplit=1)[0]
    return (
        bool(_NAME_LIKE.match(text)) and len(name.split()) <= _LONGEST_NAME and name.isprintable()
    )
