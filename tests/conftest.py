import os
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
def chromium(tmp_path_factory):
    """One for all the tests, because Playwright cannot be started twice in a process."""
    stop = pytest.fail if os.environ.get("SG40K_REQUIRE_BROWSER") == "1" else pytest.skip
    if (path := find_browser()) is None:
        stop("there is no Chromium, Chrome or Edge")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        stop("Playwright is not installed")
    import fontpkg_roboto

    # In place of the machine's fonts it has one of ordinary width, so pages lay out alike.
    fonts = tmp_path_factory.mktemp("fonts") / "fonts.conf"
    folders = f"<dir>{escape(str(fontpkg_roboto.ROOT))}</dir><cachedir>{fonts.parent}</cachedir>"
    fonts.write_text(f"<fontconfig>{folders}</fontconfig>", encoding="utf-8")
    environment = os.environ | {"FONTCONFIG_FILE": str(fonts)}
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, env=environment)
