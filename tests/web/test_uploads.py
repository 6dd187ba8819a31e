import pytest

import converter
from tests.archives import workbook
from tests.web.files import DATASHEET, catalogue, codex_files, game_system, roster

TABLE = [["Name", *"WS BS S T W I A Ld Sv".split()], ["Warden", *"44331317", "3+"]]  # noqa: SIM905


def dice_of(reading):
    units = converter.convert(reading).forces[0].units
    return [unit.but(span=None, diagnostics=()) for unit in units]


def test_a_roster_becomes_a_list_that_gives_the_same_cards_on_its_own(tab):
    tab.drop({"watch.rosz": roster()})
    assert tab.cards == ["A1 Warden Squad", "A2 Veteran Squad"]
    saved = converter.read_bytes(tab.saved.encode())
    assert dice_of(saved) == dice_of(converter.read_bytes(roster()))


def test_a_rosters_faulty_unit_is_not_lost_in_silence(tab):
    tab.drop({"watch.rosz": roster(with_a_faulty_unit=True)})
    assert "Ghost" in tab.words("main")
    assert "many" in tab.words("main")


def test_a_catalogue_shows_its_cards_a_page_at_a_time(tab):
    tab.drop(codex_files())
    assert tab.text == "Army: Ash Legion\nCodex: Ash, Legion.cat\n"
    assert len(tab.cards) == 12
    assert tab.show(page=1).cards == [" Cohort M", " Cohort N"]


def test_a_game_system_can_follow_its_catalogue(tab):
    tab.drop({"legion.cat": catalogue()})
    assert "Drop the missing files on this page" in tab.words("codex")
    tab.drop({"game.gst": game_system()})
    assert "missing" not in tab.words("codex")
    assert tab.value("c0", "impact", "Ash rifle") == "d8"
    assert "game.gst" not in tab.text


def test_a_list_finds_a_catalogue_that_was_dropped_in_before(tab):
    saved = tab.drop(codex_files()).add("Cohort B").text
    opened = tab.another().drop({"mine.army": saved.encode()})
    assert (opened.cards, opened.text) == (["A1 Cohort B"], saved)


def test_a_saved_list_can_come_with_its_catalogue(tab):
    tab.drop({"mine.army": b"Codex: Ash, Legion.cat\n2x Cohort B\n", **codex_files()})
    assert tab.cards == ["A1 Cohort B", "A2 Cohort B"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_list_opens_as_windows_saves_it(tab, encoding):
    text = 'Army: Raid\nCodex: Orks\nBoyz x10 "Zoë"\n'
    assert tab.drop({"raid.txt": text.replace("\n", "\r\n").encode(encoding)}).text == text


def test_a_pasted_datasheet_is_kept_inside_the_list(tab):
    tab.paste(DATASHEET)
    assert tab.text == f"Army: Ash Wardens\n\nAsh Wardens\n\nDatasheets:\n\n{DATASHEET}"
    assert tab.cards == ["A1 Ash Wardens"]


def test_a_fault_in_a_pasted_datasheet_is_marked_at_its_line(tab):
    tab.paste(DATASHEET.replace("ash rifle", "ash rifle, cinder gunn")).show(side="text")
    line = next(n for n, each in enumerate(tab.text.split("\n"), 1) if "gunn" in each)
    assert "cinder gunn" in tab.words(f"mark-{line}")


def test_a_spreadsheet_gives_its_cards(tab):
    assert tab.drop({"wardens.xlsx": workbook(Units=TABLE)}).value(0, "quality") == "d12"


def test_a_dropped_text_can_be_mended_on_the_page(tab):
    table = "\n".join(",".join(row) for row in TABLE)
    tab.start(codex="Orks").drop({"wardens.csv": table.encode()}).show(screen="cards")
    tab.press("file", file="wardens.csv", text=table.replace("4,4", "3,3"))
    assert tab.value(0, "quality") == "d8"


def test_a_table_of_weapons_shows_their_dice(tab):
    tab.paste(DATASHEET.partition("\n\n")[2])
    assert tab.page.xpath("//*[@id='armoury']//td//text()")[:4] == [
        "Ash rifle",
        "small arm",
        "2",
        "d8",
    ]


def test_a_rules_file_becomes_the_house_rules(tab):
    tab.paste("Codex: Orks\nBoyz x10").drop({"club.toml": b"[troops]\r\nmove = 8\r\n"})
    assert tab.show(screen="cards").value(0, "move") == '8"'


def test_a_roster_dropped_on_a_list_leaves_that_list_alone(tab):
    first = tab.paste("Codex: Orks\nBoyz x10").address
    assert len(tab.drop({"watch.rosz": roster()}).cards) == 2
    assert tab.open(first).cards == ["A1 Boyz"]


def test_a_file_of_two_armies_makes_two_lists(tab):
    tab.paste("Army: One\nCodex: Orks\nBoyz x10\nArmy: Two\nLootas x5\n")
    assert tab.cards == ["A1 Boyz"]
    second = tab.open("/").page.xpath("//*[@class='saved']/a[b='Two']/@href")[0]
    assert tab.open(second).text == "Army: Two\nCodex: Orks\nLootas x5\n"


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n\x1a\n\0\0\0", roster()[:200], b"<roster"])
def test_a_useless_file_is_refused_by_name_and_makes_no_list(tab, data):
    tab.drop({"junk.rosz": data})
    assert (tab.status, tab.notice.partition(":")[0]) == (422, "junk.rosz")
    assert not tab.page.xpath("//*[@class='saved']")


def test_every_real_roster_gives_the_same_cards_as_a_list(tab, corpus):
    paths = sorted(path for path in (corpus / "rosters").rglob("*") if path.is_file())
    readings = {path: converter.read_bytes(path.read_bytes(), path.name) for path in paths}
    readable = {path: reading for path, reading in readings.items() if reading.forces}
    assert readable
    for path, reading in readable.items():
        saved = tab.another().drop({path.name: path.read_bytes()}).saved
        assert dice_of(converter.read_bytes(saved.encode())) == dice_of(reading), path.name


def test_each_of_many_files_dropped_together_makes_its_list(tab):
    tab.drop({**{f"{number}.rosz": roster() for number in range(5)}, **codex_files()})
    assert tab.notice == "That made 6 lists. The rest are on the first page."
