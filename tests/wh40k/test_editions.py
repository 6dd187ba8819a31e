import pytest

from converter.wh40k.editions import edition_named


@pytest.mark.parametrize(
    ("written", "edition"),
    [
        ("10th", "10"),
        ("Warhammer 40,000 7th Edition", "7"),
        ("wh40k-5th", "5"),
        ("2008", "5"),
        ("HH2", "heresy2"),
        ("Warhammer 30,000 - The Horus Heresy", "heresy1"),
    ],
)
def test_editions_by_their_usual_names(written, edition):
    assert edition_named(written) == edition
