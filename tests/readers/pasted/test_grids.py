import pytest

from converter.readers.pasted.grids import match_row
from tests.readers.pasted.pasting import WARDEN, models, only_unit, read, weapons


@pytest.mark.parametrize(
    "table",
    [
        "WS-BS-S-T-W-I-A-Ld-Sv\n4--3--3-4-1-2-1-9--4+",
        "______WS_BS_S_T_W_I_A_Ld_Sv\nWarden_4__3__3_4_1_2_1_9__4+",
        "WS, BS, S, T, W, I, A, Ld, Sv\n4, 3, 3, 4, 1, 2, 1, 9, 4+",
        "WS | BS | S | T | W | I | A | Ld | Sv\n4 | 3 | 3 | 4 | 1 | 2 | 1 | 9 | 4+",
        "ws bs s t w i a ld sv\nwarden\n4 3 3 4 1 2 1 9 4+",
        "WS BS S T W\nI A Ld Sv\nWarden 4 3 3 4 1\n2 1 9 4 +",
        "Unit Type WS BS S T W I A Ld Sv\nMk 2 Warden Jump Infantry 4 3 3 4 1 2 1 9 4+",
        "\n".join(["WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv", *"43341219", "4+"]),
    ],
)
def test_a_table_reads_however_it_is_broken_up(table):
    unit = only_unit(f"Ash Wardens\n{table}\n**Composition:** 5\nWargear: boltgun")
    assert (unit.name, models(unit)) == ("Ash Wardens", [(5, "4 3 3 4 1 2 1 9 4+", ["Boltgun"])])


def test_a_blank_save_may_be_lost_in_the_padding():
    unit = only_unit(
        "Hounds\n-----WS--BS--S--T--W--I--A--Ld--Sv\nHound--4--0--4--4--1--4--2--5-----"
    )
    assert models(unit)[0][1] == "4 0 4 4 1 4 2 5 -"


def test_rows_for_frag_and_krak_under_a_weapons_name_are_its_modes():
    reading = read("""
        **Grenade launcher:**

        | Name | Range | S | AP | Type |
        |---|---|---|---|---|
        | Frag Grenade | 24" | 3 | 6 | Assault 1, Blast |
        | Krak Grenade | 24" | 6 | 4 | Assault 1 |
    """)
    assert list(weapons(reading)) == [
        "Grenade launcher frag grenade",
        "Grenade launcher krak grenade",
    ]


@pytest.mark.parametrize(
    ("said", "profile"),
    [
        ("Ash blade\nRange S AP Type\n- User 3 Melee", "- User 3 Melee"),
        ('Ash blade 6" 4 5 Assault 2', '6" 4 5 Assault 2'),
    ],
)
def test_a_single_weapon_below_a_unit(said, profile):
    assert weapons(read(f"{WARDEN}**Composition:** 5\n\n{said}")) == {"Ash blade": profile}


def test_a_labelled_stat_line_is_no_row_of_the_weapon_table_above_it():
    reading = read(
        f"{WARDEN}Wargear: Ash gun\n\nWeapon|Range|S|AP|Type\n-|-|-|-|-\nAsh gun|12|5|-|Assault 3\n"
        "\n**Strider**\n\nWS 3 | BS 3 | S 6 | Front 12 | Side 11 | Rear 10 | I 3 | A 2\n"
    )
    assert [each.name for each in reading.forces[0].units] == ["Ash Wardens", "Strider"]
    assert list(weapons(reading)) == ["Ash gun"]


def test_many_columns_of_words_are_not_tried_in_every_way():
    # There are some 8 ** 20 ways to divide these words, and none ends in a value.
    assert match_row(["word"] * 300, [*[None] * 20, "ws"]) is None


def test_the_one_way_that_fits_is_still_found():
    _, cells, _ = match_row([*["word"] * 160, "4"], [*[None] * 20, "ws"])
    assert cells == [*[" ".join(["word"] * 8)] * 20, "4"]
