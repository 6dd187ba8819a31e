import pytest

from converter.syntax.headings import read_columns, table_kind

TABLES = {
    "model": [
        "WS|BS|S|T|W|I|A|Ld|Sv", "M|T|SV|W|LD|OC", "BS|F|S|R", "BS|FAV|SAV|RAV|SP|Type",
        "Tipo|HA|HP|F|R|H|I|A|L|S", "Armour Value|Hull Points|Building Type",
    ],
    "weapon": [
        "Range|Str.|AP|Type|Notes", "Range|A|BS|S|AP|D|Keywords", "Alcance|F|FP|Tipo",
        "R|FP|RS|AP|D|Special Rules|Traits", "IM|AM|SM|AP|D",
    ],
    None: [
        "Move|Wounds|Bravery|Save", "Type|Range|Attacks|To Hit|To Wound|Rend|Damage",
        "M|WS|BS|S|T|W|A|Ld|Sv|Max", "M|WS|BS|S|T|W|I|A|Ld", "Remaining W|M|BS|A",
        "Warp Charge|Range|Details", "Capacity|Fire Points|Access Points",
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("headings", "kind"), [(each, kind) for kind, tables in TABLES.items() for each in tables]
)
def test_a_table_is_known_by_its_headings(headings, kind):
    assert table_kind(headings.split("|")) == kind


def test_s_is_strength_and_then_side():
    meanings = read_columns(("WS", "BS", "S", "F", "S", "R")).meanings
    assert meanings == ("ws", "bs", "strength", "front", "side", "rear")
