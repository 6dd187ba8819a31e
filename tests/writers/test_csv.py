import csv
import io

import pytest

from converter.common.diagnostics import Skipped
from converter.stargrunt import Equipment
from converter.writers.formats import render
from tests.writers.units import BOLTGUN, codex, conversion, squad, tank


def rows_of(force):
    text = render(conversion(force), "csv").decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_a_row_for_each_weapon_and_one_for_an_unarmed_unit():
    rows = rows_of(codex(squad(), tank(guns=0)))
    assert [(row["weapon"], row["count"], row["impact"]) for row in rows] == [
        ("Boltgun", "8", "d8"),
        ("Plasma gun", "1", "d10"),
        ("Missile launcher (frag)", "1", "d6"),
        ("Missile launcher (krak)", "1", "d6"),
        ("", "", ""),
    ]
    assert (rows[0]["armour"], rows[-1]["armour"], rows[-1]["armour_side"]) == ("d10", "", "2")


def test_nothing_is_left_out():
    unit = tank(guns=0, equipment=(Equipment(name="Zap gun", unknown=True),))
    force = codex(unit, armoury=(BOLTGUN,), skipped=(Skipped(name="Wall", reason="terrain"),))
    unknown, armoury, skipped = rows_of(force)
    assert (unknown["weapon"], unknown["category"]) == ("Zap gun", "unknown")
    assert (armoury["kind"], armoury["weapon"]) == ("armoury", "Boltgun")
    assert (skipped["kind"], skipped["unit"], skipped["problems"]) == ("skipped", "Wall", "terrain")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " \r=1"])
def test_a_name_is_never_a_formula(name):
    row = rows_of(codex(squad(name=name), name=name))[0]
    assert row["unit"] == row["force"] == f"'{name.strip()}"


def test_excel_is_told_the_encoding_only_when_it_matters():
    assert render(conversion(codex(squad())), "csv").startswith(b"force,")
    assert render(conversion(codex(squad(name="Señor"))), "csv").startswith(b"\xef\xbb\xbf")
