import pytest

from converter.syntax.cells import CellError, parse_range

RANGES = {
    "inches": {
        "24": 24, '24"': 24, "24”": 24, "24''": 24, "24 inches": 24, '12"-48"': 48, '12" – 48"': 48,
        'G12-48"': 48, 'Guess 48"': 48, 'Up to 18"': 18, "60cm": 24, "45 cm": 18, '2D6"': 7,
        '18" (Special)': 18, '18" Beam': 18, 'Melee/12"': 12, '8" / -': 8,
    },
    "template": {"Template": 0, "Hellstorm": 0, "Plantilla": 0, "12 + Template": 0, "Template*": 0},
    "unlimited": {"Unlimited": 0, '12"-∞': 0, '12" - Unlimited': 0, "Ilimitado": 0},
    "melee": {"Melee": 0, "Close combat": 0},
    "blank": {"": 0, "-": 0, "n/a": 0, "Self": 0, "*": 0},
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "kind", "inches"),
    [(text, kind, inches) for kind, ranges in RANGES.items() for text, inches in ranges.items()],
)
def test_a_range_is_its_longest_distance(text, kind, inches):
    reach = parse_range(text)
    assert (reach.kind, reach.inches) == (kind, inches)
    assert parse_range(reach.text) == reach


@pytest.mark.parametrize("text", ['2q"', "Rapid Fire", "123456"])
def test_a_slip_is_an_error(text):
    with pytest.raises(CellError):
        parse_range(text)
