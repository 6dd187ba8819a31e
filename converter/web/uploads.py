"""Tells dropped files apart, before any is read in full."""

import hashlib
from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import NamedTuple

from converter import InputError
from converter.api.reading import catalogue_links
from converter.syntax.source import Source, decode
from converter.web.guards import TEXT_SIZE

PASTED = "Pasted text"
_LONGEST_NAME = 120


class Sorted(NamedTuple):
    catalogues: list[str]
    supporting: list[str]
    """Game systems, and catalogues that are only there for the others to draw on."""
    others: list[str]


def label_of(upload_name: str) -> str:
    """A file's name without its folders. It is a label, and never opened."""
    name = "".join(each for each in PureWindowsPath(upload_name).name if each.isprintable())
    return name.strip()[-_LONGEST_NAME:] or "file"


def pasted_name(data: bytes) -> str:
    """Unlike any other paste's, so that a saved list never finds the wrong one."""
    return f"{PASTED} {hashlib.sha256(data).hexdigest()[:6]}.txt"


def is_text(source: Source) -> bool:
    """Whether it is something that a player might edit: not an archive, XML or JSON."""
    if len(source.data) > TEXT_SIZE or source.data.startswith(b"PK"):
        return False
    try:
        start = decode(source).lstrip()[:12].lower()
    except InputError:
        return False
    return not start.startswith(
        ("<?xml", "<roster", "<catalogue", "<gamesystem", "<!", "<html", "{")
    )


def is_game_system(name: str) -> bool:
    """By its name alone, which is enough to keep it out of a menu."""
    return name.lower().endswith((".gst", ".gstz"))


def sort_files(files: Mapping[str, bytes]) -> Sorted:
    ids: dict[str, str] = {}
    needed: set[str] = set()
    for name, data in files.items():
        if not is_text(Source(name, data)) and (found := catalogue_links(data, name)):
            ids[name], links = found
            needed |= links
    return Sorted(
        catalogues=[name for name, own in ids.items() if own not in needed],
        supporting=[name for name, own in ids.items() if own in needed],
        others=[name for name in files if name not in ids],
    )
