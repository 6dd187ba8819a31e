import queue
import re
from types import SimpleNamespace

from click.testing import CliRunner

from converter.cli import sg40k
from converter.web import server


def test_it_listens_on_loopback_only():
    with server.listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_busy_port_gets_a_plain_answer(tmp_path):
    with server.listen(0) as taken:
        port = taken.getsockname()[1]
        arguments = ["serve", "--no-browser", "--port", str(port), "--data", str(tmp_path)]
        result = CliRunner().invoke(sg40k, arguments)
    assert result.exit_code == 1
    assert f"port {port} cannot be used: another program is using it" in result.stderr


def test_with_no_port_named_a_busy_one_is_passed_over(monkeypatch):
    with server.listen(0) as taken:
        monkeypatch.setattr(server, "USUAL_PORT", taken.getsockname()[1])
        with server.listen(None) as listener:
            assert listener.getsockname()[1] != server.USUAL_PORT


def test_sg40k_home_holds_the_lists_and_the_secret_is_on_no_command_line(tmp_path, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setenv("SG40K_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(server.webbrowser, "open", opened.put)
    monkeypatch.setattr(server, "create_server", lambda *_, **__: SimpleNamespace(run=list))
    (address,) = re.findall(r"http://\S+", CliRunner().invoke(sg40k, "serve --port 0").output)
    assert address.endswith("/?token=" + (tmp_path / "home/secret").read_text(encoding="ascii"))
    assert (tmp_path / "home/lists.sqlite3").exists()
    assert opened.get(timeout=60) == (tmp_path / "home/open.html").resolve().as_uri()
