"""A list's photos and badge are followed here from their files to the cards."""

from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

import converter
from converter import Layout
from converter.common import limits
from converter.writers.printing import weasy
from converter.writers.printing.html import document_html
from converter.writers.typesetting.plan import plan
from tests.web.tabs import Tab
from tests.writers.pdfs import needs_pango, opened

UNITS = 'Codex: Space Marines\nRhino\nTactical Squad x10 "Anvil": flamer, missile launcher\n'


def picture(kind="JPEG", size=(1600, 1200), **more):
    file = BytesIO()
    Image.new("RGB", size, "olive").save(file, kind, **more)
    return file.getvalue()


def converted(folder, *lines, files=()):
    folder = folder / "army"
    folder.mkdir(exist_ok=True)
    for name, data in dict(files).items():
        (folder / name).write_bytes(data)
    (folder / "mine.army").write_text("\n".join(lines) + "\n" + UNITS, encoding="utf-8")
    return converter.convert(converter.read(folder / "mine.army"))


def image_in(url):
    return Image.open(BytesIO(b64decode(url.partition(",")[2])))


def warnings(conversion):
    found = [each for each in conversion.diagnostics if each.severity != "note"]
    return [(each.span.line, each.message) for each in found]


def test_a_photo_is_small_upright_and_without_its_notes(tmp_path):
    notes = Image.Exif()
    notes[0x0112], notes[0x010E] = 6, "taken at home"
    files = {"my rhino.JPG": picture(exif=notes), "b.png": picture("PNG")}
    made = converted(tmp_path, "Photo of rhino: my rhino.JPG", "badge: b.png", files=files)
    rhino, squad = made.forces[0].units
    assert (warnings(made), squad.photo) == ([], None)
    assert (image_in(rhino.photo).size, dict(image_in(rhino.photo).getexif())) == ((750, 1000), {})
    assert image_in(made.forces[0].badge).size == (160, 120)
    written = converter.render(made, "army").decode()
    assert "Photo of rhino: my rhino.JPG\nBadge: b.png\n" in written


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Badge: none.png", "no such file beside the list"),
        ("Badge: ../private.png", "no such file beside the list"),
        ("Badge: words.png", "cannot be read as a JPEG"),
        ("Badge: cut.jpg", "cannot be read as a JPEG"),
        ("Photo of Hammer: good.jpg", "no unit is called Hammer"),
    ],
)
def test_a_picture_that_cannot_be_used_is_a_warning_at_its_line(tmp_path, line, reason):
    (tmp_path / "private.png").write_bytes(picture("PNG"))
    files = {"words.png": b"<svg/>", "cut.jpg": picture()[:100], "good.jpg": picture()}
    made = converted(tmp_path, line, files=files)
    ((number, message),) = warnings(made)
    assert number == 1 and reason in message
    assert "data:image" not in converter.render(made, "html").decode()


def test_a_picture_with_too_many_pixels_is_not_unpacked(tmp_path):
    file = BytesIO()
    Image.new("1", (10_000, limits.PICTURE_PIXELS.most // 10_000 + 1)).save(file, "PNG")
    made = converted(tmp_path, "Badge: huge.png", files={"huge.png": file.getvalue()})
    assert "pixels in a picture" in warnings(made)[0][1]


@needs_pango
@pytest.mark.parametrize("size", ["standard", "sleeve"])
def test_a_photo_takes_spare_room_or_else_a_corner_and_never_another_card(tmp_path, size):
    lines = ("Photo of Rhino: a.jpg", "Photo of tactical: a.jpg")
    layout = Layout(size=size, parts={"cards", "glossary"})
    pages = plan(converted(tmp_path, *lines, files={"a.jpg": picture()}), layout, {})
    last = {face.card.title: face for _, face, _ in pages[0].cards}
    rhino, anvil = last["Rhino"], last["Tactical Squad “Anvil”"]
    assert rhino.total == anvil.total == {"standard": 1, "sleeve": 2}[size]
    assert rhino.photo_height > 50
    assert bool(anvil.photo_height) != bool(anvil.card.badge)
    printed = weasy.print_html(document_html(pages, "", layout, standalone=False), lean=True)
    assert printed.overflow == {}
    assert opened(printed.pdf).pages[0].images


def test_a_picture_dropped_in_the_app_goes_by_its_name(tmp_path):
    tab = Tab.of(tmp_path)
    tab.paste(UNITS)
    tab.drop({"anvil.jpg": picture(), "crest.png": picture("PNG")})
    tab.drop({"Rhino.jpg": picture(), "other.png": picture("PNG", (50, 50))})
    named = [line for line in tab.text.splitlines() if line.endswith((".jpg", ".png"))]
    assert named == ["Photo of Anvil: anvil.jpg", "Photo of Rhino: Rhino.jpg", "Badge: other.png"]
    assert len(tab.page.xpath("//article//img[@class='crest']")) == 2
    assert tab.page.xpath("//article//img[@class='photo']")
    assert "was not used" in tab.drop({"words.png": b"no picture"}).words("main") + tab.notice


@pytest.mark.parametrize("button", ["save", "save-all"])
def test_what_the_app_saves_keeps_the_pictures(tmp_path, button):
    tab = Tab.of(tmp_path / "here").paste(UNITS)
    tab.drop({"Rhino.jpg": picture(), "crest.png": picture("PNG")})
    shown = tab.page.xpath("//article//img/@src")
    page = tab.page if button == "save" else tab.open("/").page
    saved = tab.client.get(page.get_element_by_id(button).get("href")).data
    elsewhere = Tab.of(tmp_path / "elsewhere").drop({"saved.zip": saved})
    assert len(set(shown)) == 2
    assert elsewhere.page.xpath("//article//img/@src") == shown
    if button == "save":
        ZipFile(BytesIO(saved)).extractall(tmp_path / "unpacked")
        (text,) = (tmp_path / "unpacked").glob("*.army")
        assert converter.convert(converter.read(text)).forces[0].badge in shown


def test_a_link_says_that_it_leaves_pictures_out_and_opens_with_no_warning(tmp_path):
    tab = Tab.of(tmp_path / "here").paste(UNITS)
    plain = tab.text
    tab.drop({"crest.png": picture("PNG")})
    tab.open(tab.page.get_element_by_id("to-share").get("href"))
    assert "its cards have none" in tab.words("no-pictures")
    assert Tab.of(tmp_path / "elsewhere").paste(tab.words("link")).text == plain
