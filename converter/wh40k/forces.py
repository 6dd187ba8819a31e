"""A force is a codex or an army, and a reading is what came of a file."""

from typing import Literal

from converter.common.diagnostics import Diagnostic, Skipped, Span
from converter.common.frozen import Frozen
from converter.wh40k.profiles import Gear
from converter.wh40k.units import Override, Unit


class StatedRules(Frozen):
    """A list asks for a rule set by its name, or gives house rules as the text of a rules file."""

    name: str
    text: str | None = None
    span: Span | None = None
    """This is the place of the name, or of the line above the text."""


class Picture(Frozen):
    """A list names a photo of one of its units, or the badge of the whole army."""

    file: str
    unit: str | None = None
    """A photo is of the units with this callsign or name."""
    url: str = ""
    """This is the picture itself as a `data:` URL, if its file could be used."""
    span: Span | None = None


class Force(Frozen):
    name: str
    kind: Literal["codex", "army"] = "codex"
    edition: str | None = None
    """This is `3` to `11`, or `heresy1` to `heresy3`, where the file or the player states it."""
    game_system: str | None = None
    """This is the game's name as the file gives it. It never decides how a value is read."""
    units: tuple[Unit, ...] = ()
    armoury: tuple[Gear, ...] = ()
    """This has each weapon that the file defines, carried or not."""
    overrides: tuple[Override, ...] = ()
    """These are for every unit, or for a weapon wherever it is carried."""
    rules: tuple[StatedRules, ...] = ()
    """An army list plays by these, each laid over the last."""
    vary_seed: int | None = None
    accent: str | None = None
    """This is a colour for the cards, always as `#rrggbb`."""
    pictures: tuple[Picture, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    span: Span | None = None


class Reading(Frozen):
    """A reading has the forces that could be read, and the files' own problems."""

    forces: tuple[Force, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    """These are the problems outside any unit. A unit's problems are on the unit."""
    files: tuple[str, ...] = ()
    """These paths were read, so no output is written over one."""
