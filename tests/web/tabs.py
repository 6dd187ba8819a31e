"""The app without a browser: a tab that posts forms and reads the page that comes back."""

import threading
from io import BytesIO
from urllib.parse import parse_qsl, urlencode, urlsplit

from converter.web.app import create_app
from converter.web.guards import entrance
from tests import pages


class Tab:
    def __init__(self, client):
        self.client = client
        self.page = None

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

    def drop(self, files):
        uploads = [(BytesIO(data), name) for name, data in files.items()]
        if self.page is None:
            return self.start(files=uploads)
        return self.press("upload", files=uploads)

    def open(self, address):
        return self._took(self.client.get(address))

    def show(self, **view):
        return self.open(self._address(view))

    def press(self, action, **form):
        return self._took(self.client.post(self._address({}), data={"action": action, **form}))

    def on_unit(self, words, action, **form):
        """Presses a button on the first line that holds the words."""
        lines = enumerate(self.text.split("\n"), 1)
        number, line = next((n, each) for n, each in lines if words in each.partition("#")[0])
        return self.press(action, line=number, was=line, **form)

    def add(self, name, **form):
        self.show(screen="codex", find=name)
        pick = self.page.xpath("//*[@id='codex']//*[@name='pick']/@value")[0]
        return self.show(screen="cards").press("add", pick=pick, **form)

    @property
    def address(self):
        return self.page.get_element_by_id("page").get("data-address")

    @property
    def text(self):
        """The list as the Text screen shows it."""
        page = pages.parse(self.client.get(self._address({"side": "text", "file": ""})).text)
        return page.get_element_by_id("text").text_content().removeprefix("\n")

    @property
    def saved(self):
        """What Save list gives."""
        return self.client.get(self.page.get_element_by_id("save").get("href")).text

    @property
    def notice(self):
        return self.words("alert")

    @property
    def cards(self):
        return self.page.xpath("//*[@data-card]/@aria-label")

    def words(self, element_id):
        return " ".join(self.page.get_element_by_id(element_id).text_content().split())

    def value(self, card, key, weapon=None):
        owner = f"@data-weapon='{weapon}'" if weapon else "not(@data-weapon or @data-figure)"
        found = self.page.xpath(f"//*[@data-card='{card}']//*[@data-key='{key}' and {owner}]")
        return found[0].text_content().strip()

    def wait_for_job(self):
        for thread in threading.enumerate():
            if thread.name == "job":
                thread.join()
        return self.show()

    def _address(self, view):
        parts = urlsplit(self.address)
        version = self.page.get_element_by_id("page").get("data-version")
        arguments = {**dict(parse_qsl(parts.query)), "version": version, **view}
        return f"{parts.path}?{urlencode(arguments)}"

    def _took(self, response):
        assert response.status_code in (200, 422), response.text
        self.status, self.page = response.status_code, pages.parse(response.text)
        return self
