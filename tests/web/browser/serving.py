"""`sg40k serve` in a process of its own, and the steps that several journeys share."""

import subprocess
import sys
from urllib.parse import urlsplit


class Server:
    def __init__(self, folder, port=0):
        options = ["--no-browser", "--port", str(port), "--data", str(folder)]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "converter", "serve", *options],
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.address = self.process.stdout.readline().split()[-1]
        self.port = urlsplit(self.address).port

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)


def settle(page):
    """Wait until the page is running and has no request on its way."""
    page.wait_for_selector("body[data-running]:not([aria-busy])")


def paste(page, text):
    page.get_by_label("Or paste text").fill(text)
    page.get_by_role("button", name="Show the cards").click()
    settle(page)


def drop(page, files):
    """As from a file manager."""
    transfer = page.evaluate_handle(
        """(files) => {
          const transfer = new DataTransfer();
          for (const [name, bytes] of files) {
            transfer.items.add(new File([new Uint8Array(bytes)], name));
          }
          return transfer;
        }""",
        [[name, list(data)] for name, data in files.items()],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def go_to(page, screen):
    page.locator(f"#tab-{screen}").click()
    settle(page)
