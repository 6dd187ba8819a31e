import io

import pytest
from rich.console import Console

from converter.common.diagnostics import Skipped
from converter.writers.terminal import show
from tests.writers.units import BOLTGUN, PLASMA_GUN, awkward, codex, conversion, squad


def shown(force, encoding="utf-8", width=100):
    file = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
    show(conversion(force), Console(file=file, width=width, color_system=None))
    return file.buffer.getvalue().decode(encoding)


def test_it_shows_the_dice():
    lines = [" ".join(line.strip("│").split()) for line in shown(codex(squad())).splitlines()]
    assert "Plasma gun alone d12 d6 d10 d12" in lines
    assert any(line.startswith("8× Boltgun") and "d12 d12 d6 d8" in line for line in lines)


def test_names_are_not_markup_emoji_codes_or_escapes():
    name = "[bold]x[/oops] :skull: \x1b[2J\x9b\u202e"
    text = shown(codex(squad(name=name, weapons=(PLASMA_GUN.but(name=name),)), name=name))
    assert text.count("[bold]x[/oops]") == text.count(":skull:") == 5
    assert not {"\x1b", "\x9b", "\u202e"} & set(text)


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252"])
def test_a_console_without_unicode(encoding):
    text = shown(codex(*awkward()), encoding, width=60)
    assert "30x Boltgun" in text
    assert "ERROR" in text
    assert "1-2: d4" in text


def test_a_file_of_weapons_alone_and_what_is_missing():
    text = shown(codex(armoury=(BOLTGUN,), skipped=(Skipped(name="Wall", reason="terrain"),)))
    assert "Boltgun" in text
    assert "Wall: terrain" in text
