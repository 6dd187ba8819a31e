import os
import shutil
import time
from pathlib import Path

import pytest

from tests.web.browser.hosting import Host, make_site
from tests.web.browser.serving import Server

PATIENCE = 90_000
SCREEN = {"width": 1400, "height": 900}


@pytest.fixture(scope="session")
def served(playwright, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture(scope="session")
def served_firefox(playwright, tmp_path_factory):
    """Firefox has a server of its own, since its journeys make lists of the same names."""
    with Server(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture(scope="session")
def site(chromium, lacking, tmp_path_factory, pytestconfig):
    """Give the static site's folder. The first of pytest's processes to ask for it makes it."""
    if made := os.environ.get("SG40K_TEST_SITE"):
        return Path(made)
    if not (shutil.which("npm") and shutil.which("node")):
        lacking("the static site needs Node.js and npm")
    own = tmp_path_factory.getbasetemp()
    shared = (own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own) / "static-site"
    try:
        shared.mkdir()
    except FileExistsError:
        for _ in range(1200):
            if not (shared / "failure").exists():
                time.sleep(1)
    else:
        result = make_site(shared / "site", pytestconfig.rootpath / ".pytest_cache" / "sg40k")
        (shared / "draft").write_text(result.stderr if result.returncode else "", encoding="utf-8")
        (shared / "draft").rename(shared / "failure")
    if failure := (shared / "failure").read_text(encoding="utf-8"):
        (lacking if "could not fetch" in failure else pytest.fail)(failure)
    return shared / "site"


@pytest.fixture(scope="session")
def hosted(site):
    with Host(site) as host:
        yield host


@pytest.fixture(params=["served", "hosted", "served-firefox"])
def server(request):
    """Each journey is made against `sg40k serve` and the static site, and again in Firefox."""
    return request.getfixturevalue(request.param.replace("-", "_"))


@pytest.fixture(scope="session")
def returning(chromium):
    """The site's journeys share a window, since it starts far sooner in one that has seen it."""
    return chromium.new_context(viewport=SCREEN)


@pytest.fixture
def window(request):
    """Its tabs may raise no error, break no policy and fetch nothing from elsewhere."""
    browser = request.getfixturevalue("firefox" if "-firefox" in request.node.name else "chromium")
    is_hosted = "hosted" in request.fixturenames or "[hosted" in request.node.name
    host = request.getfixturevalue("hosted") if is_hosted else None
    window = request.getfixturevalue("returning") if host else browser.new_context(viewport=SCREEN)
    window.set_default_timeout(PATIENCE)
    faults = []

    def note_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:")):
            faults.append(request.url)

    def note_failure(failure):
        faults.append(failure.error)

    listeners = {"weberror": note_failure, "console": note_message, "request": note_request}
    for each in listeners.items():
        window.on(*each)
    yield window
    for each in listeners.items():
        window.remove_listener(*each)
    if host:
        host.clear_lists(window)
    else:
        window.close()
    assert faults == []


@pytest.fixture
def page(window, server):
    page = window.new_page()
    page.goto(server.address)
    return page


@pytest.fixture
def expect(playwright):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE)
    return expect


@pytest.fixture
def downloaded(page, downloads):
    """Give a function that waits for the download of a named file, and returns its bytes."""

    def keep(download):
        download.save_as(downloads / download.suggested_filename)

    # Firefox reports no download that a script starts, and puts the file there by itself.
    page.on("download", keep)

    def wait_for(name):
        file = downloads / name
        for _ in range(PATIENCE // 100):
            page.wait_for_timeout(100)
            if file.exists() and file.stat().st_size:
                break
        data = file.read_bytes()
        file.unlink()
        return data

    return wait_for
