from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest

from converter.web import guards
from converter.web.app import create_app
from tests.web.files import DATASHEET


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example", "127.0.0.1.x:4040"])
@pytest.mark.parametrize("path", ["/", "/cards.css", "/static/app.css"])
def test_a_foreign_host_is_refused(tab, host, path):
    assert tab.client.get(path, headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("host", ["localhost", "localhost:4040", "127.0.0.1:50123"])
def test_its_own_host_and_origin_are_answered(tab, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    tab.client.get(guards.entrance(tab.client.application), headers=headers)
    assert tab.client.post("/", data={"codex": "Orks"}, headers=headers).status_code == 303


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://evil.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_make_a_list(tab, headers):
    assert tab.client.post("/", data={"codex": "Orks"}, headers=headers).status_code == 403
    assert 'id="your-lists"' not in tab.client.get("/").text


def test_another_site_may_link_to_the_app_but_not_embed_it(tab):
    def status(destination):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
        return tab.client.get("/", headers=headers).status_code

    assert (status("document"), status("iframe"), status("script")) == (200, 403, 403)


def test_pages_run_no_script_but_the_apps_own(tab):
    policy = tab.client.get("/").headers["Content-Security-Policy"]
    assert {"default-src 'none'", "script-src 'self'"} <= set(policy.split("; "))


@pytest.mark.parametrize(
    "form",
    [
        lambda: {"files": (BytesIO(bytes(guards.UPLOAD_SIZE + 1)), "big.cat")},
        lambda: {"files": [(BytesIO(b"x"), f"{n}.40k") for n in range(guards.MOST_FILES + 50)]},
        lambda: {"pasted": "x" * (guards.TEXT_SIZE + 1)},
    ],
)
def test_too_much_is_refused_with_the_limit(tab, form):
    response = tab.client.post("/", data=form(), content_type="multipart/form-data")
    assert response.status_code == 413
    assert "50 MB" in response.text


@pytest.mark.parametrize("name", ["{}/secret.40k", "secret.40k", "./secret.40k", "secret"])
def test_a_path_in_a_list_is_never_read(tab, tmp_path, monkeypatch, name):
    (tmp_path / "secret.40k").write_text(DATASHEET, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    tab.paste(f"Codex: {name.format(tmp_path)}\nAsh Wardens x5")
    assert tab.cards == []
    assert "No codex or file called" in tab.words("main")


def test_a_path_given_as_a_rule_set_is_never_read(tab, tmp_path, monkeypatch):
    (tmp_path / "fast.toml").write_text("[troops]\nmove = 9\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    tab.paste("Codex: Orks\nBoyz x10").press("rule-sets", rules="fast.toml")
    tab.press("house-rules", text='include = ["fast.toml"]')
    assert tab.value(0, "move") == '6"'
    assert "No rule set or file is called fast.toml" in tab.show(screen="rules").words("rules")


def test_an_uploads_folders_are_dropped_from_its_name(tab):
    tab.start(codex="Orks").drop({"../../wardens.40k": DATASHEET.encode()})
    assert "Codex: wardens.40k\n" in tab.text


@pytest.mark.parametrize("token", [None, "", "wrong", "é"])
def test_a_browser_without_the_secret_can_neither_read_nor_delete(tab, app, token):
    path = tab.paste("Army: Surprise\nCodex: Orks\nBoyz x10").address.partition("?")[0]
    stranger, query = app.test_client(), {"token": token}
    answers = [
        stranger.get("/", query_string=query),
        stranger.get(path, query_string=query),
        stranger.get(path, query_string=query | {"save": ""}),
        stranger.post("/", query_string=query, data={"delete": path.rpartition("/")[2]}),
    ]
    assert [each.status_code for each in answers] == [403] * 4
    assert all("sg40k serve" in each.text and "Surprise" not in each.text for each in answers)
    assert tab.open(path).cards == ["A1 Boyz"]


def test_the_secret_gives_a_lasting_cookie_that_is_good_for_this_folder_alone(app, tmp_path):
    client = app.test_client()
    assert client.get(guards.entrance(app)).status_code == 200
    cookie = client.get_cookie(app.config["SESSION_COOKIE_NAME"])
    assert cookie.http_only
    assert cookie.expires > datetime.now(UTC) + timedelta(days=365)
    other = create_app(tmp_path)
    visitor = other.test_client()
    visitor.set_cookie(other.config["SESSION_COOKIE_NAME"], cookie.value)
    assert visitor.get("/").status_code == 403
