from converter.api import games

LIST = "Army: Raid\nCodex: Orks\nBoyz x10\n"


def test_a_game_is_made_with_its_map_and_codes_and_goes_out_of_date(app, tab, monkeypatch):
    monkeypatch.setitem(app.config, "SITE_ADDRESS", "https://club.example/")
    monkeypatch.setattr(games, "CHECK_GAMES", 50)
    tab.paste(LIST)
    own = tab.show(screen="game").part("opponent").xpath("//*[@id='opponent']//option/@value")[0]
    tab.start_job("game", opponent=own, mission="refinery", format="html").wait_for_job()
    assert "Raid (A) won" in tab.words("verdict")
    assert "Tanks" in tab.words("verdict")
    got = tab.client.get(tab.page.get_element_by_id("download").get("href"))
    assert "Briefing: Raid (B)" in got.text
    assert got.text.count("Scan this for the same cards") == 2
    assert tab.text == LIST
    assert "Out of date" in tab.show(map="2").words("verdict")
