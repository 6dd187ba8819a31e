"""A link carries a list to another app, which trusts it no more than a file."""

import base64
import random
import shutil
import subprocess
import zlib
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image

from tests.web.files import roster
from tests.web.tabs import Tab

ORKS = 'Army: Raid\nRules: faithful\nCodex: Orks\nBoyz x10 "Da Ладз": quality = elite\n'
SITE = "https://club.example/40k/"


@pytest.fixture
def published(app, monkeypatch):
    monkeypatch.setitem(app.config, "SITE_ADDRESS", SITE)


def share(tab):
    return tab.another().open(tab.page.get_element_by_id("to-share").get("href"))


def link_of(tab):
    return share(tab).words("link")


def carrying(data):
    return f"{SITE}#army={base64.urlsafe_b64encode(zlib.compress(data)).decode()}"


def test_a_link_gives_the_same_list_and_only_one_however_often_it_is_opened(tab, tmp_path):
    link = link_of(tab.paste(ORKS))
    opponent = Tab.of(tmp_path).paste(link)
    assert opponent.text == tab.text == ORKS
    wrapped = f" {link[:60]}\r\n{link[60:]}\n"
    assert opponent.another().paste(wrapped).address == opponent.address
    assert opponent.tiles == ["Raid"]


def test_a_rosters_link_needs_no_file(tab, tmp_path):
    tab.drop({"watch.rosz": roster()})
    opponent = Tab.of(tmp_path).paste(link_of(tab))
    assert len(tab.cards) == 2
    assert opponent.words("cards") == tab.words("cards")


def test_with_no_published_site_it_says_where_the_link_opens(tab):
    page = share(tab.paste(ORKS))
    assert "only on this computer" in page.words("local")
    assert page.page.xpath("//*[@id='code']") == []


def printed(tab, format):
    tab.start_job("print", format=format, parts="order").wait_for_job()
    return tab.client.get(tab.page.get_element_by_id("download").get("href")).data


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler draws the page")
@pytest.mark.parametrize("noise", [0, 1700])
def test_the_code_on_the_order_of_battle_scans_as_the_link(tab, published, noise):
    pdf = printed(tab.paste(f"{ORKS}# {random.Random(1).randbytes(noise).hex()}\n"), "pdf")
    if not pdf.startswith(b"%PDF"):
        pytest.skip("this machine has nothing that makes a PDF")
    drawn = subprocess.run(["pdftoppm", "-r", "200", "-gray"], input=pdf, capture_output=True)
    (code,) = zxingcpp.read_barcodes(Image.open(BytesIO(drawn.stdout)))
    assert code.text == link_of(tab)


def test_a_list_that_is_too_long_for_a_code_says_so_and_still_has_a_link(tab, published):
    assert share(tab.paste(ORKS)).page.xpath("//*[@id='code']")
    noise = random.Random(1).randbytes(3000).hex()
    page = share(tab.paste(f"{ORKS}# {noise}\n"))
    assert "too long for a QR code" in page.words("no-code")
    assert page.words("link").startswith(f"{SITE}#army=")
    assert b"too long for a QR code" in printed(tab, "html")


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (carrying(ORKS.encode())[:-12], "cut short"),
        (f"{SITE}#army=", "damaged"),
        (f"{SITE}#army=ж!", "damaged"),
        (carrying(b"Boyz\n" * 2_000_000), "past the limit of 3,000,000 bytes"),
        (carrying(b"\x89PNG\r\n\x1a\n" + bytes(50)), "picture"),
    ],
    ids=["cut", "empty", "garbled", "swollen", "picture"],
)
def test_a_bad_link_is_refused_and_stores_nothing(tab, link, said):
    assert said in tab.paste(link).notice
    assert tab.tiles == []


def test_a_link_opens_no_file_that_it_names(tab, tmp_path):
    (tmp_path / "own.40k").write_text("Codex: Secret\n", encoding="utf-8")
    tab.paste(carrying(f"Codex: {tmp_path / 'own.40k'}\nBoyz x10\n".encode()))
    assert "Secret" not in tab.page.text_content()
