import pytest

from converter.syntax.labels import replacement_in, split_armament, split_count, split_list


@pytest.mark.parametrize(
    ("name", "count", "rest"),
    [
        ("2x Ash guns", 2, "Ash guns"),
        ("Twelve Ash guns", 12, "Ash guns"),
        ("A pair of claws", 2, "claws"),
        ("Ash guns (x3)", 3, "Ash guns"),
        ("Claws (pair)", 2, "Claws"),
        ("Two handed axe", None, "Two handed axe"),
        ("One Warden", None, "One Warden"),
        ("Mk 2 Servitor", None, "Mk 2 Servitor"),
        ("10-man squad", None, "10-man squad"),
    ],
)
def test_counts(name, count, rest):
    assert split_count(name) == (count, rest)


def test_lists():
    assert split_list("Pistol, 2 knives and axe (red, blue)") == [
        "Pistol",
        "2 knives",
        "axe (red, blue)",
    ]
    assert split_armament("2x Warden w/Ash gun & knife") == ("Warden", "Ash gun & knife")


@pytest.mark.parametrize(
    ("name", "swap"),
    [
        (
            "One Warden may replace his rifle and pistol with:",
            ("One Warden may", ("rifle", "pistol"), True),
        ),
        ("Exchange rifle and/or knife for", ("", ("rifle", "knife"), False)),
        ("Replace Rifle/Knife (free)", ("", ("rifle", "knife"), False)),
        ("Special weapons", None),
    ],
)
def test_swaps(name, swap):
    assert replacement_in(name) == swap


@pytest.mark.parametrize(
    "name", ["", "(", ") and (", ",,", "with", "2", "2x", 'x2 "', "w/ w/", "a pair of"]
)
def test_no_name_is_a_fault(name):
    assert split_count(name) == (None, name)
    assert all(each in name for each in split_list(name))
    assert replacement_in(name) is None
