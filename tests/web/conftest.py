import pytest

from converter.web.app import create_app
from tests.web.tabs import Tab


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """Shared, so that the codexes are read and the templates compiled once."""
    app = create_app(tmp_path_factory.mktemp("lists"))
    app.testing = True
    return app


@pytest.fixture
def tab(app):
    yield Tab.admitted_to(app)
    store = app.view_functions["home"].__self__.store
    for entry in store.entries():
        store.delete(entry.id)
