"""The static site is made here, and served on loopback by as plain a host as can be."""

import os
import subprocess
import sys
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PATH = "club/40k"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}


def make_site(folder, home):
    """Run the command. What it fetches and compiles is kept in `home` for the next run."""
    command = [sys.executable, "-m", "converter", "site", str(folder)]
    environment = os.environ | {"SG40K_HOME": str(home)}
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def print_in_the_dialog(page, button="#make"):
    """Press a button, and give what the dialog would save: a browser under test shows none."""
    page.evaluate(
        """() => document.addEventListener("load", ({ target }) => {
          const frame = target.contentWindow, print = frame?.print.bind(frame);
          if (frame) frame.print = () => (print(), (target.dataset.wasPrinted = ""));
        }, { capture: true })"""
    )
    page.locator(button).click()
    page.locator("#printing[data-was-printed]").wait_for(state="attached")
    preview = page.context.new_page()
    preview.set_content(page.locator("#printing").get_attribute("srcdoc"))
    preview.evaluate("document.fonts.ready")
    return preview.pdf(prefer_css_page_size=True)


def wait_until_kept(page):
    """Wait until the browser has the site's files and Python's snapshot, whose size this gives."""
    return page.evaluate(
        """async () => {
          await navigator.serviceWorker.ready;
          for (let tries = 0; tries < 600; tries += 1) {
            const kept = await caches.match("./", { cacheName: "sg40k snapshots" });
            if (kept) return (await kept.blob()).size;
            await new Promise((resume) => setTimeout(resume, 100));
          }
          throw Error("no snapshot was kept");
        }"""
    )


class Host:
    """A host serves a site beneath a path. It knows few types of file, and rewrites nothing."""

    def __init__(self, site):
        self.site, self.fetched, self.is_up = Path(site), set(), True
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.address = f"{self.origin}/{PATH}/"

    def clear_lists(self, window):
        """Close a window's tabs, and clear all that the site stored there but its own files."""
        for page in window.pages:
            page.close()
        with closing(window.new_page()) as page:
            stores = {"origin": self.origin, "storageTypes": "indexeddb,local_storage"}
            window.new_cdp_session(page).send("Storage.clearDataForOrigin", stores)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.site)

    def handle(self):
        if self.host.is_up:
            super().handle()

    def translate_path(self, path):
        is_inside = path.startswith(f"/{PATH}/")
        return super().translate_path(path.removeprefix(f"/{PATH}") if is_inside else "/nothing")

    def guess_type(self, path):
        self.host.fetched.add(Path(path))
        return (_TYPES | {".svg": "image/svg+xml"}).get(Path(path).suffix, "application/x-unknown")

    def log_message(self, *_):
        pass
