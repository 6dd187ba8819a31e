"""A dropped file is known by what it is, and updates the list that was made from it."""

import pytest

from tests.web.files import DATASHEET, catalogue, codex_files, game_system, roster

CSV = """Name,Models,WS,BS,S,T,W,I,A,Ld,Sv,Wargear
Gate Squad,5,3,3,3,3,1,3,1,7,5+,lasgun
Wall Squad,6,3,3,3,3,1,3,1,7,5+,lasgun
"""
CORRECTED = CSV.replace("5,3,3", "5,4,4").encode()


def of_another_edition(data):
    return data.replace(b'"game"', b'"later"').replace(b"7th", b"6th").replace(b'"WS">3', b'"WS">5')


def path_of(tab):
    return tab.address.partition("?")[0]


def dressed(tab):
    """Give a roster's list what only a player can."""
    tab.drop({"watch.rosz": roster(wardens=(8, 4))}).press("add-section").press("add-section")
    tab.on_unit("4 figures", "callsign", value="Gate").on_unit(
        "Gate", "move", value=tab.section("Platoon 2")
    )
    tab.press("override", card=0, key="quality", value="elite")
    return tab.on_unit("8 figures", "copy").press("add-codex", codex="Orks").add("Lootas")


@pytest.mark.parametrize("is_on_its_page", [True, False])
def test_a_newer_roster_updates_its_list_and_keeps_what_the_player_added(tab, is_on_its_page):
    before, path = dressed(tab).text, path_of(tab)
    tab = tab if is_on_its_page else tab.open("/")
    tab.drop({"renamed.rosz": roster(wardens=(4, 9), veterans=(), scouts=(3,))})
    assert (path_of(tab), tab.tiles) == (path, ["Cinder Watch"])
    assert tab.text.partition("Platoon: Platoon 1\n")[2].partition("\n\nDatasheets:")[0] == (
        "Scout Squad x3\nWarden Squad [2] x9: quality = elite\n"
        "Warden Squad [3] x8: quality = elite\n\n"
        'Platoon: Platoon 2\n  Warden Squad x4 "Gate"\n  Lootas'
    )
    changes = tab.words("changes")
    assert "Scout Squad: added. Warden Squad: 9 figures, not 8" in changes.replace(".W", ". W")
    assert "Veteran Squad: removed" in changes
    assert "Gate" not in changes
    assert tab.press("undo").text == before


def test_the_same_roster_again_changes_nothing(tab):
    before = dressed(tab).cards
    assert tab.drop({"watch.rosz": roster(wardens=(8, 4))}).cards == before


def test_a_saved_list_that_has_lost_its_rosters_id_is_updated_by_its_name(tab):
    saved = tab.drop({"watch.rosz": roster()}).on_unit("Warden", "callsign", value="Gate").saved
    other = tab.another().drop({"mine.army": saved.encode()}).drop({"w.rosz": roster(wardens=(9,))})
    assert 'Warden Squad x9 "Gate"' in other.text


def test_another_roster_of_the_same_name_is_another_list_unless_the_player_says(tab):
    path = path_of(
        tab.drop([("watch.rosz", roster()), ("watch.rosz", roster(id="b", wardens=(3,)))])
    )
    assert len(tab.tiles) == 2
    assert path_of(tab.drop({"watch.rosz": roster(id="c")})) != path
    tab.open(path).drop({"watch.rosz": roster(id="d", wardens=(2,))}, updating="yes")
    assert path_of(tab) == path
    assert tab.words("totals").startswith("2 cards · 7 figures · value ")


@pytest.mark.parametrize("name", ["watch.csv", "watch (1).csv", "corrected.csv"])
@pytest.mark.parametrize("was_pasted", [False, True])
def test_a_corrected_spreadsheet_updates_its_list(tab, name, was_pasted):
    tab.paste(CSV) if was_pasted else tab.drop({"watch.csv": CSV.encode()})
    tab.on_unit("Gate Squad", "callsign", value="Red").drop({name: CORRECTED})
    assert tab.cards == ['A1 Gate Squad "Red"', "A2 Wall Squad"]
    assert "quality elite, not regular" in tab.words("changes")
    assert not tab.page.xpath("//li[@class='problem error']")
    assert tab.press("undo").value(0, "quality") == "d8"


def test_rows_that_come_and_go_in_a_spreadsheet_come_and_go_in_its_list(tab):
    tab.drop({"watch.csv": CSV.encode()}).drop({"watch.csv": CSV.replace("Wall", "Moat").encode()})
    assert tab.cards == ["A1 Gate Squad", "A2 Moat Squad"]


def test_one_corrected_datasheet_leaves_the_others(tab):
    tab.paste(DATASHEET.replace("Ash Wardens", "Cinder Guard") + DATASHEET)
    tab.drop({"fixed.40k": DATASHEET.replace("3  3 3", "4  4 3").encode()})
    assert [tab.value(card, "quality") for card in (0, 1)] == ["d8", "d12"]
    assert len(tab.cards) == 2


def test_a_newer_catalogue_updates_the_list_whatever_it_is_called(tab):
    text = tab.drop(codex_files()).add("Cohort B").text
    tab.drop({"v2.cat": catalogue().replace(b'"WS">3', b'"WS">5')})
    assert (tab.text, tab.value(0, "quality")) == (text, "d12")
    assert "Cohort B: quality elite" in tab.words("changes")


def test_another_editions_catalogue_of_the_same_name_replaces_nothing(tab):
    path = path_of(tab.drop(codex_files()).add("Cohort B"))
    later = {name: of_another_edition(data) for name, data in codex_files().items()}
    tab.another().drop(later)
    assert tab.open(path).value(0, "quality") == "d8"
    assert "added beside it" in tab.drop(later).notice
    assert tab.show(screen="cards").value(0, "quality") == "d8"


def test_a_list_that_only_names_its_catalogue_says_which_it_was_given(tab):
    tab.drop({name: of_another_edition(data) for name, data in codex_files().items()})
    tab.open("/").drop({"mine.army": b"Codex: Ash, Legion.cat\nCohort B\n"})
    assert "dropped earlier, for Warhammer 40,000 6th Edition" in tab.words("cards")
    tab.drop(codex_files())
    assert tab.value(0, "quality") == "d8"
    assert "dropped earlier" not in tab.words("cards")


@pytest.mark.parametrize("order", [("cat", "gst"), ("gst", "cat")])
def test_a_game_system_is_found_wherever_it_was_dropped(tab, order):
    files = {"cat": {"legion.cat": catalogue()}, "gst": {"game.gst": game_system()}}
    for each in order:
        tab.open("/").drop(files[each])
    assert tab.tiles == ["Ash Legion"]
    assert tab.value("c0", "impact", "Ash rifle") == "d8"


def test_a_library_completes_its_catalogue_and_is_asked_for_by_name(tab):
    library = catalogue(3).replace(b'id="cat" name="Ash Legion"', b'id="lib" name="Ash Library"')
    link = b'<catalogueLinks><catalogueLink targetId="lib" name="Ash Library"'
    link += b' importRootEntries="true"/>'
    army = catalogue(0).replace(b"</catalogue>", link + b"</catalogueLinks></catalogue>")
    assert "Ash Library" in tab.drop({"army.cat": army, "game.gst": game_system()}).words("codex")
    assert len(tab.drop({"library.cat": library}).cards) == 3
    assert tab.text.count("Codex:") == 1


def test_a_broken_rules_file_is_refused_and_a_good_one_says_what_it_replaced(tab):
    before = tab.paste("Codex: Orks\nBoyz x10").press("house-rules", text="[troops]\nmove = 8").text
    assert tab.drop({"club.toml": b"[troops]\nmove = \n"}).notice.startswith("club.toml:2:")
    assert tab.text == before
    assert (
        "has replaced the list's house rules"
        in tab.drop({"club.toml": b"[troops]\nmove = 7"}).notice
    )


OVERRIDES = b"Boyz: quality = elite\nSlugga: impact = d4\nGhosts: move = 3\n"


def test_a_file_of_overrides_is_written_into_the_list(tab):
    tab.paste("Army: A\nCodex: Orks\nBoyz x10\nLootas\n").drop({"mine.txt": OVERRIDES})
    assert (
        tab.text
        == "Army: A\nCodex: Orks\nOverride Slugga: impact = d4\nBoyz x10: quality = elite\nLootas\n"
    )
    assert "Ghosts" in tab.notice


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("mine.txt", OVERRIDES),
        ("club.toml", b"[troops]\nmove = 7"),
        ("shopping.csv", b"Item,Price\nMilk,2\nEggs,3\n"),
        ("people.csv", b"First,Last,Town\nAnn,Lee,Leeds\nBob,Ray,York\n"),
    ],
)
def test_a_file_that_is_no_army_makes_no_list(tab, name, data):
    assert name in tab.drop({name: data}).notice
    assert (tab.status, tab.tiles) == (422, [])


def test_a_game_system_of_the_communitys_is_asked_for_by_its_files_name(tab):
    data = catalogue(1).replace(b'"game"', b'"sys-9c90-407d-0876-14fb"')
    assert "Warhammer 40,000 5e.gst" in tab.drop({"legion.cat": data}).words("cards")


def test_a_second_download_of_an_unnamed_roster_finds_its_list_from_the_first_page(tab):
    tab.drop({"watch.rosz": roster(name="New Roster")})
    other = tab.another().drop({"watch (1).rosz": roster(name="New Roster", wardens=(8, 8))})
    assert (len(other.cards), len(other.tiles)) == (3, 1)
