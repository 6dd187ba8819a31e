"""A pasted page is told from a datasheet, and then read step by step."""

import re
from collections.abc import Callable
from dataclasses import replace

from converter.common.diagnostics import CommandHint, Diagnostic, InputError, Span, error
from converter.common.limits import PASTED_LINES, PASTED_SIZE, UNITS
from converter.common.names import name_key
from converter.readers.pasted.entries import (
    HEADINGS_HINT,
    read_entry,
    setting_in,
    unread,
    weapon_table,
)
from converter.readers.pasted.grids import looks_like_values, with_grids
from converter.readers.pasted.labels import has_labelled_stats, with_labelled_stats
from converter.readers.pasted.markup import TAG, without_markup
from converter.readers.pasted.outline import Block, one_statement_each, split_blocks
from converter.readers.pasted.page import PastedTable, Text, says_something, split_key
from converter.readers.pasted.weapons import labelled_weapon, with_weapons
from converter.syntax.armoury import standard_armoury
from converter.syntax.fields import describe_force, enter_formation, start_force
from converter.syntax.keys import LISTS, Key
from converter.syntax.text import Line, comment_start
from converter.syntax.tree import Document, Section, Unread
from converter.syntax.vocabulary import is_among
from converter.wh40k import Posting


def read_pasted(lines: list[Line], file: str) -> Document:
    """Read every unit and weapon on the page. A page that has neither raises `InputError`."""
    PASTED_LINES.check(sum(bool(line.text.strip()) for line in lines), Span(file=file))
    PASTED_SIZE.check(sum(len(line.text) for line in lines), Span(file=file))
    texts = without_markup(lines, file)
    items = one_statement_each(with_weapons(with_labelled_stats(with_grids(texts))))
    tables = [each for each in items if isinstance(each, PastedTable)]
    if not tables:
        raise InputError(_no_stat_line(texts, file))
    rows = (row for table in tables if table.kind == "weapon" for row in table.rows)
    weapons = {name_key(row.name) for row in rows}
    sections = _forces(
        split_blocks(items),
        file,
        lambda name: name_key(name) in weapons or standard_armoury().find(name) is not None,
    )
    return Document(file, sections, lines=[each.place for each in texts], is_pasted=True)


def _forces(blocks: list[Block], file: str, is_gear: Callable[[str], bool]) -> list[Section]:
    """Gather the blocks of a page into one force, or one for each `Codex:` line."""
    sections = [Section.called_after(file)]
    formation: tuple[Posting, ...] = ()
    for block in blocks:
        if block.tables or block.heading:
            entry = read_entry(block, sections[-1], is_gear)
            sections[-1].entries.append(replace(entry, formation=formation))
            UNITS.check(len(sections[-1].entries), Span(file=file))
            continue
        for item in filter(says_something, block.below):
            section = sections[-1]
            if isinstance(item, PastedTable):
                section.weapons.append(weapon_table(item, section))
            elif (setting := setting_in(item)) is None:
                section.unread += [] if is_among(item.text, "captions") else [_of_no_unit(item)]
            elif setting.key in (Key.COMPANY, Key.PLATOON):
                formation = enter_formation(formation, setting)
            elif setting.key in (Key.CODEX, Key.ARMY):
                formation = ()
                start_force(sections, setting)
            else:
                describe_force(section, setting)
        sections[-1].used.update(*(each.numbers for each in block.below))
    return sections


def _of_no_unit(text: Text) -> Unread:
    key, _, value = split_key(text.text)
    if key in LISTS and value:
        hint = "put it below the stat line of its unit, or in the list that is there"
        return Unread(text.place, message="no unit has this line", hint=hint)
    return unread(text)


def _no_stat_line(texts: list[Text], file: str) -> Diagnostic:
    if values := next((each for each in texts if looks_like_values(each.text)), None):
        message = "this looks like a stat line, but it has no 40K headings"
        return error("no-stat-line", message, values.place.span, HEADINGS_HINT)
    hint = CommandHint(
        "paste each unit's stat line with its headings (WS BS S T...), give the roster's own "
        "file (.rosz or .json), or start an army list with 'sg40k new'",
        "paste each unit's stat line with its headings (WS BS S T...), drop the roster's own "
        "file (.rosz or .json), or build a list from a codex",
    )
    return error("no-stat-line", "there is no 40K stat line in this text", Span(file=file), hint)


# Telling a paste from a datasheet

_QUOTED = re.compile(r'(?<![^\s(|])"(?:[^"\\\n]|\\.)*+"')
_ANYWHERE = re.compile(
    r"""^[ \t]*+(?: \{\| | ==+\ ?\w | \|?\ ?:?--+:?\ ?\| | ``` | >\ ?\w | [•●▪■◦➤│]
                  | (?:WS|BS|M|Range)[ \t]*+$
                  | (?:points|pts)(?:/\w++)?$ | \(?\d++\ ?(?:points|pts)\.?\)?$
                  | (?:ranged|melee)\ weapons[ \t]++range
                  | [-\d][\d"+ \t|/-]{12,}+$ | invulnerable\ save
                  | (?:unit\ )?(?:composition|type):?[ \t]++(?:unit\ type|wargear)
                  | no\.?[ \t]++name )
      | (?<![a-z])(?:WS|BS)\ ?[-._/,]++\ ?(?:BS|S|Front)(?![a-z])
      | \b(?:Sv|Save|OC)[ \t]++\d
      | \b(?:every|each|this)\ model\ is\ (?:armed|equipped)\ with""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_MARK = rf"(?:{TAG.pattern}|\*\*|''')"
# Markup elsewhere may be part of a name, which stays as typed.
_MARKED_NAME = re.compile(
    rf"^[ \t]*+(?!{_MARK})\w[^:\n]*{_MARK}.*\n\s*+.*\b(?:BS|Sv)\b", re.I | re.M
)
_MARKED_STRUCTURE = re.compile(
    rf"<!--|[<\[]/?t[rdh]\b|\[\*\]|{_MARK}(?:WS|BS)\b|\b(?:Sv|Save|Rear){_MARK}"
    rf"|{_MARK}(?:unit |special )?(?:composition|wargear|weapons|rules|type|options|squad|size)"
    rf"(?::|{_MARK})",
    re.IGNORECASE,
)
_WRAPPED = re.compile(
    r"^(?!.*\b(?:Sv|Save|Sav|Front|F|FAV?)\b).*\bWS[ \t]++BS\b", re.IGNORECASE | re.MULTILINE
)
_HEADED = re.compile(r"\s*+(?:(?:#|//).*+\n\s*+)*+(?:codex|army) ?:", re.IGNORECASE)
_SENTENCE = re.compile(r"(?im)^(?!.*(?::|\b(?:may|can)\b)).*[a-z]{2}\.$")
_ONLY_IN_A_DATASHEET = re.compile(
    r"""^[ \t]*+(?: "[^"\n]{1,40}"[ :] | own\ weapon | override\b | size\ limits | key\ ?: )
      | :\ (?:\d++\ )?" | \ \[(?:\d++|equipment|power|weapon|unknown|no\ profile|choice\ \d++)\]""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def is_pasted(lines: list[Line], file: str) -> bool:
    """Text is a paste unless its file's name, its first line or its wording makes it a datasheet.

    Even then, it is one if its tables or its keys are laid out as no datasheet's are.
    """
    whole = "\n".join(line.text for line in lines)
    is_named = file.lower().endswith(".40k")
    is_worded = _ONLY_IN_A_DATASHEET.search(whole) or _MARKED_NAME.search(whole)
    if not (is_named or is_worded or _HEADED.match(whole)):
        return True
    plain = (_QUOTED.sub("Name", line.text[: comment_start(line.text)].rstrip()) for line in lines)
    texts = [Text(text, line, file) for text, line in zip(plain, lines, strict=True) if text]
    page = "\n".join(each.text for each in texts)
    if _ANYWHERE.search(page) or _MARKED_STRUCTURE.search(page) or _WRAPPED.search(page):
        return True
    if has_labelled_stats(page) or any("AP" in t.text and labelled_weapon(t) for t in texts):
        return True
    return not is_named and bool(_SENTENCE.search(page))
