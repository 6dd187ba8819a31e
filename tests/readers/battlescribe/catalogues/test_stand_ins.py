from tests.readers.battlescribe.catalogues.builders import (
    catalogue,
    figures,
    info_link,
    link,
    model,
    read_file,
)

MARSHAL = model(
    "Marshal",
    info_link("a", type="profile", name="Bolt pistol"),
    info_link("b", type="rule", name="Fearless"),
    link("c", type="selectionEntry", name="Power fist", least=1),
)


def test_without_the_game_system_a_links_name_finds_its_weapon_or_rule():
    reading = read_file(catalogue(MARSHAL, gameSystemId="absent"))
    (card,) = reading.forces[0].units
    assert figures(card) == [(1, "Marshal", ["Bolt pistol", "Power fist"])]
    assert card.special_rules == ("Fearless",)
    assert [each.code for each in reading.diagnostics] == ["missing-catalogue"]


def test_a_broken_link_in_a_complete_set_is_used_by_name_and_reported():
    guard = model("Guard", info_link("d", type="infoGroup", name="Lasgun"))
    reading = read_file(catalogue(MARSHAL, guard))
    assert [figures(each) for each in reading.forces[0].units] == [
        [(1, "Marshal", ["Bolt pistol", "Power fist"])],
        [(1, "Guard", ["Lasgun"])],
    ]
    (problem,) = reading.diagnostics
    assert problem.code == "broken-link"
    assert "Bolt pistol, Fearless, Power fist, Lasgun" in problem.message
