"""The app without a browser: a tab that posts forms and reads the page that comes back."""

import re
import threading
from functools import cached_property
from html import unescape
from io import BytesIO
from urllib.parse import parse_qsl, urlencode, urlsplit

from converter.web.app import create_app
from converter.web.guards import entrance
from tests import pages

_PARTS = '(?=<section id="side"|<main |<dialog |<ul id="jobs"|<div id="alert")'


class Tab:
    def __init__(self, client):
        self.client = client
        self.html = None

    @classmethod
    def of(cls, folder):
        return cls.admitted_to(create_app(folder))

    @classmethod
    def admitted_to(cls, app):
        client = app.test_client()
        client.get(entrance(app))
        return cls(client)

    def another(self):
        return Tab(self.client)

    def start(self, **form):
        """From the first page."""
        return self._took(self.client.post("/", data=form, follow_redirects=True))

    def paste(self, text):
        return self.start(pasted=text)

    def drop(self, files, **form):
        pairs = files.items() if isinstance(files, dict) else files
        uploads = [(BytesIO(data), name) for name, data in pairs]
        if self.html is None or not self.address.startswith("/list/"):
            return self.start(files=uploads)
        return self.press("upload", files=uploads, **form)

    def open(self, address):
        return self._took(self.client.get(address))

    def show(self, **view):
        if isinstance(view.get("card"), int):
            view["card"] = self.card(view["card"])
        return self.open(self._address(view))

    def press(self, action, **form):
        if isinstance(form.get("card"), int):
            form["card"] = self.card(form["card"])
        return self._took(self.client.post(self._address({}), data={"action": action, **form}))

    def card(self, place):
        """Give the reference of the card at a place in the list."""
        return re.findall(r'id="row-([^"]*)"', self.html)[place]

    def unit(self, words):
        """Give the identity of the first unit whose row holds the words, such as `A2`."""
        rows = self.part("side").xpath("//*[@class='summary']")
        row = next(each for each in rows if words in " ".join(each.text_content().split()))
        return row.xpath("../@id")[0].removeprefix("unit-")

    def section(self, name):
        return (
            self.part("side")
            .xpath(f"//section[@aria-label='{name}']/@id")[0]
            .removeprefix("section-")
        )

    def on_unit(self, words, action, **form):
        return self.press(action, unit=self.unit(words), **form)

    def start_job(self, screen, **view):
        return self.show(screen=screen, **view).press("start")

    @property
    def tiles(self):
        """Give the titles of the lists on the first page."""
        return self.another().open("/").page.xpath("//*[@class='saved']/a/b/text()")

    def add(self, name, **form):
        self.show(screen="codex", find=name)
        pick = re.search(r'<button name="pick" value="(\d+)"', self.html)[1]
        return self.show(screen="cards").press("add", pick=pick, **form)

    @cached_property
    def page(self):
        return pages.parse(self.html)

    def part(self, element_id):
        """Parse only the part of the page that holds an element, since parsing is slow."""
        found = (each for each in re.split(_PARTS, self.html) if f'id="{element_id}"' in each)
        return pages.parse(next(found))

    def state(self, name):
        return unescape(re.search(f'<div id="page"[^>]* data-{name}="([^"]*)"', self.html)[1])

    @property
    def address(self):
        return self.state("address")

    @property
    def text(self):
        """Give the list as the Text screen shows it."""
        page = self.client.get(self._address({"side": "text", "file": "", "screen": "rules"})).text
        return unescape(re.search(r'<textarea id="text"[^>]*>\n([^<]*)', page)[1])

    @property
    def saved(self):
        """What Save list gives."""
        return self.client.get(self.part("save").get_element_by_id("save").get("href")).text

    @property
    def notice(self):
        return self.words("alert")

    @property
    def cards(self):
        return [*map(unescape, re.findall(r'data-card="[^>]* aria-label="([^"]*)"', self.html))]

    def words(self, element_id):
        return " ".join(self.part(element_id).get_element_by_id(element_id).text_content().split())

    def value(self, card, key, weapon=None):
        card = self.card(card) if isinstance(card, int) else card
        owner = f"@data-weapon='{weapon}'" if weapon else "not(@data-weapon or @data-figure)"
        found = self.part(f"face-{card}").xpath(
            f"//*[@data-card='{card}']//*[@data-key='{key}' and {owner}]"
        )
        return found[0].text_content().strip()

    def wait_for_job(self):
        for thread in threading.enumerate():
            if thread.name == "job":
                thread.join()
        return self.show() if self.address.startswith("/list/") else self.open(self.address)

    def _address(self, view):
        parts = urlsplit(self.address)
        version = self.state("version")
        arguments = {**dict(parse_qsl(parts.query)), "version": version, **view}
        return f"{parts.path}?{urlencode(arguments)}"

    def _took(self, response):
        assert response.status_code in (200, 422), response.text
        self.status, self.html = response.status_code, response.text
        self.__dict__.pop("page", None)
        return self
