import os
import shutil
import tempfile
from html import escape
from pathlib import Path

import pytest
from hypothesis import settings

from converter.writers.printing.browser import find_browser

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# What the tests write is recorded here, and not in the settings folder of whoever runs them.
SETTINGS = tempfile.TemporaryDirectory(prefix="sg40k-settings-", ignore_cleanup_errors=True)
os.environ.update(SG40K_HOME=SETTINGS.name)


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("SG40K_CORPUS")
    if not folder:
        pytest.skip("set SG40K_CORPUS to a folder of community catalogues and rosters")
    return Path(folder)


@pytest.fixture(scope="session")
def lacking():
    """Give the way to end a test that lacks a browser or its tools."""
    return pytest.fail if os.environ.get("SG40K_REQUIRE_BROWSER") == "1" else pytest.skip


@pytest.fixture(scope="session")
def playwright(lacking):
    """One serves all the tests, because Playwright cannot be started twice in a process."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("Playwright is not installed")
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright, lacking, tmp_path_factory):
    import fontpkg_roboto

    path = find_browser() or lacking("there is no Chromium, Chrome or Edge")
    # In place of the machine's fonts it has one of ordinary width, so pages lay out alike.
    fonts = tmp_path_factory.mktemp("fonts") / "fonts.conf"
    folders = f"<dir>{escape(str(fontpkg_roboto.ROOT))}</dir><cachedir>{fonts.parent}</cachedir>"
    fonts.write_text(f"<fontconfig>{folders}</fontconfig>", encoding="utf-8")
    environment = os.environ | {"FONTCONFIG_FILE": str(fonts)}
    return playwright.chromium.launch(executable_path=path, env=environment)


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session")
def firefox(playwright, downloads, lacking):
    path = shutil.which("firefox-esr") or shutil.which("firefox") or lacking("there is no Firefox")
    # This channel drives an ordinary Firefox, in place of Playwright's own patched one.
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=path, downloads_path=downloads
    )
