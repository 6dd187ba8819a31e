import sqlite3
from contextlib import closing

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
    routes = app.view_functions["home"].__self__
    routes.jobs.close()
    with closing(sqlite3.connect(routes.store.path)) as database, database:
        for table in ("lists", "versions", "files"):
            database.execute(f"DELETE FROM {table}")


@pytest.fixture
def reader(app):
    return app.view_functions["home"].__self__.reader
