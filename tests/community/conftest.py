import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from converter.syntax.community import community_data


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SG40K_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        moved = self.path != "/data.zip"
        self.send_response(302 if moved else server.status)
        if moved:
            self.send_header("Location", "/data.zip")
        elif server.stated_size is not False:
            self.send_header("Content-Length", str(server.stated_size or len(server.body)))
        self.end_headers()
        self.wfile.write(b"" if moved else server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """Every known source leads to this server on loopback, which redirects as GitHub does."""
    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.body, served.status, served.stated_size, served.requests = b"", 200, None, []
        served.url = f"http://127.0.0.1:{served.server_port}/archive/HEAD.zip"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        for source in community_data()["sources"].values():
            monkeypatch.setitem(source, "url", served.url)
        thread = threading.Thread(target=served.serve_forever, args=[0.01])
        thread.start()
        yield served
        served.shutdown()
        thread.join()
