from collections import Counter

from tests.corpus import exports


def test_every_export_has_its_units_its_figures_and_its_weapons(corpus):
    results = exports.results(corpus)
    assert [each.file for each in results if each.counted != each.expected] == []
    # Drones bring guns that the text does not name, and one list has older names for its weapons.
    plain = [each for each in results if "tau" not in each.file and "listforge" not in each.file]
    assert [each.differences for each in plain if each.differences] == []


def test_the_text_is_counted_for_all_its_models():
    block = [
        "Wardens (1 pts): Banner",
        "• 3x Warden: 3 with Knife, 2x Ash rifle",
        "• 2x Chief: Knife",
        "• 2x Elder",
        "    • 2x Knife and Ash rifle",
    ]
    weapons = {"knife", "ashrifle"}
    assert exports.weapons_in(block, weapons) == Counter(knife=7, ashrifle=8)
