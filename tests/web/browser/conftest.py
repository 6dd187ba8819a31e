import pytest

from tests.web.browser.serving import Server

PATIENCE = 90_000


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served")) as server:
        yield server


@pytest.fixture
def window(chromium, server):
    """Its tabs may raise no error, break no policy and fetch nothing from elsewhere."""
    window = chromium.new_context(viewport={"width": 1400, "height": 900})
    window.set_default_timeout(PATIENCE)
    faults = []

    def note_message(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:")):
            faults.append(request.url)

    window.on("weberror", lambda failure: faults.append(failure.error))
    window.on("console", note_message)
    window.on("request", note_request)
    yield window
    window.close()
    assert faults == []


@pytest.fixture
def page(window, server):
    page = window.new_page()
    page.goto(server.address)
    return page


@pytest.fixture
def expect(chromium):
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE)
    return expect
