"""These journeys are the static site's own: it has no server to keep lists or to run jobs."""

import json
import re
import shutil
from io import BytesIO

import pytest
from pypdf import PdfReader

import converter
from tests.community.editions import files
from tests.community.test_exports import APP
from tests.web.browser.hosting import Host, print_in_the_dialog, wait_until_kept
from tests.web.browser.serving import drop, go_to, paste, press, settle
from tests.web.browser.test_journeys import ORKS, titles
from tests.web.files import codex_files

# These run in the worker before the app does. One turns every host into a folder of the test's own.
STAY_HOME = """const open = XMLHttpRequest.prototype.open;
XMLHttpRequest.prototype.open = function (method, url, ...rest) {
  open.call(this, method, new URL(url.replace(/^\\w+:../, "../../"), location.href), ...rest);
};"""
FORBID = "indexedDB.open = () => { throw new DOMException('no', 'SecurityError') };"
# This makes the requests of a player who drops a roster and downloads its JSON, and draws no page.
JSON_OF = """async ([name, bytes]) => {
  const { ask, parse } = await import(new URL("requests.js", document.scripts[0].src));
  async function post(address, field, value) {
    const body = new FormData();
    body.set(field, value);
    return parse((await ask(address, { method: "POST", body })).body);
  }
  const file = new File([Uint8Array.from(bytes, (each) => each.charCodeAt(0))], name);
  const page = await post("./", "files", file);
  if (!page.getElementById("tab-print")) return page.getElementById("alert").textContent;
  const [list] = page.getElementById("page").dataset.address.split("?");
  let jobs = await post(`${list}?screen=print&format=json`, "action", "start");
  while (jobs.getElementById("jobs").dataset.running) {
    await new Promise((resume) => setTimeout(resume, 100));
    jobs = await parse((await ask("./jobs")).body);
  }
  const link = [...jobs.querySelectorAll("#jobs a[download]")].at(-1);
  return (await ask(link.getAttribute("href"))).body.text();
}"""


@pytest.fixture
def server(hosted):
    return hosted


@pytest.fixture
def own_copy(site, tmp_path):
    """Give a site that a test may change, and its one version's folder."""
    folder = shutil.copytree(site, tmp_path / "site")
    (version,) = folder.glob("app-*")
    return folder, version


def opened(window, address):
    page = window.new_page()
    page.goto(address)
    settle(page)
    return page


def downloaded(page, button):
    with page.expect_download() as download:
        page.locator(button).click()
    settle(page)
    return download.value.path().read_bytes()


def test_it_works_offline_and_keeps_its_lists_through_a_new_version(window, own_copy, expect):
    folder, version = own_copy
    with Host(folder) as host:
        page = opened(window, host.address)
        drop(page, codex_files())
        press(page, "Add Cohort A")
        wait_until_kept(page)
        session = window.new_cdp_session(page)
        assert session.send("Page.getAppManifest")["errors"] == []
        problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in problems} <= {"in-incognito"}
        page.close()

        host.is_up = False
        page = opened(window, page.url)
        press(page, "Add Cohort B")
        expect(titles(page)).to_have_text(["Cohort A", "Cohort B"])

        newer = version.rename(folder / "app-0123456789ab")
        for name in ("index.html", "offline.js", "manifest.json"):
            text = (folder / name).read_text(encoding="utf-8")
            (folder / name).write_text(text.replace(version.name, newer.name), encoding="utf-8")
        host.is_up = True
        page.reload()
        expect(titles(page)).to_have_text(["Cohort A", "Cohort B"])
        assert newer.name in page.locator("script").get_attribute("src")


def test_a_forbidden_store_is_said_at_once_and_save_list_still_works(window, own_copy, expect):
    folder, version = own_copy
    script = version / "static" / "storage.js"
    script.write_text(FORBID + script.read_text(encoding="utf-8"), encoding="utf-8")
    with Host(folder) as host:
        page = opened(window, host.address)
        expect(page.locator("#unkept")).to_contain_text("does not let the app keep your lists")
        paste(page, ORKS)
        assert downloaded(page, "#save").decode() == ORKS


def test_a_full_store_is_said_at_once_and_catches_up_when_there_is_room(window, site, expect):
    with Host(site) as host:
        page, origin = window.new_page(), {"origin": host.origin}
        session = window.new_cdp_session(page)
        session.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
        page.goto(host.address)
        paste(page, ORKS)
        expect(page.locator("#unkept")).to_contain_text("no room left")
        assert downloaded(page, "#save").decode() == ORKS
        session.send("Storage.overrideQuotaForOrigin", origin)
        go_to(page, "text")
        expect(page.locator("#unkept")).to_have_count(0)
        page.reload()
        expect(titles(page)).to_have_text(["Boyz"])


def test_a_damaged_snapshot_is_replaced_and_costs_no_list(page, expect):
    paste(page, ORKS)
    wait_until_kept(page)
    page.evaluate(
        """async () => {
          const cache = await caches.open("sg40k snapshots"), kept = await cache.match("./");
          await cache.put("./", new Response("damaged!", { headers: kept.headers }));
        }"""
    )
    page.reload()
    expect(titles(page)).to_have_text(["Boyz"])
    assert wait_until_kept(page) > 10_000_000


def test_community_data_is_fetched_file_by_file_and_kept(window, own_copy, expect):
    folder, version = own_copy
    repository = folder / "raw.githubusercontent.com/BSData/wh40k-10e/HEAD"
    listing = folder / "api.github.com/repos/BSData/wh40k-10e/git/trees/HEAD"
    for path, data in (
        *((repository / name, data) for name, data in files().items()),
        (listing, json.dumps({"tree": [{"path": e, "type": "blob"} for e in files()]}).encode()),
    ):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    script = version / "static" / "storage.js"
    script.write_text(STAY_HOME + script.read_text(encoding="utf-8"), encoding="utf-8")
    with Host(folder) as host:
        page = opened(window, host.address)
        press(page, "Get the 11th edition")
        expect(page.locator("#jobs")).to_contain_text("error 404; nothing was changed")
        paste(page, APP)
        assert not any(each.is_relative_to(repository) for each in host.fetched)
        press(page, "Get the community's data")
        expect(titles(page)).to_have_count(3)
        page.goto(host.address)
        expect(page.get_by_role("button", name="Update the data")).to_be_visible()


def test_a_job_shows_progress_outlasts_a_reload_and_stops_while_the_list_is_edited(page, expect):
    paste(page, ORKS)
    go_to(page, "balance")
    page.get_by_label("Games").select_option("5000")
    press(page, "Play the games")
    expect(page.locator("#jobs")).to_contain_text(re.compile(r"Played [\d,]+ of 5,000"))
    press(page, "Add a unit")
    press(page, "Add Lootas")
    expect(page.locator("#totals")).to_contain_text("2 cards")
    page.reload()
    expect(page.locator("#jobs")).to_contain_text(re.compile(r"Played [\d,]+ of 5,000"))
    press(page, "Stop")
    page.reload()
    settle(page)
    expect(page.locator("#jobs li")).to_have_count(0)
    expect(page.locator("#verdict")).to_have_count(0)
    go_to(page, "print")
    page.get_by_label("Format").select_option("csv")
    assert b"Lootas" in downloaded(page, "#make")


def test_the_dialog_prints_the_pages_of_the_pdf(page):
    def pages(pdf):
        """Give each page's size, and the units that it names."""
        for each in PdfReader(BytesIO(pdf)).pages:
            text = "".join(each.extract_text().split())
            size = round(each.mediabox.width), round(each.mediabox.height)
            yield size, {name for name in names if name in text}

    conversion = converter.convert(converter.read("ork-warband"))
    names = {each.name.replace(" ", "") for each in conversion.forces[0].units}
    page.locator("[name=example][value=ork-warband]").click()
    page.get_by_role("link", name="Share").click()
    layout = converter.Layout(links=[page.locator("#link").input_value()])
    page.get_by_role("link", name="The list").click()
    go_to(page, "print")
    printed = [*pages(print_in_the_dialog(page))]
    assert printed == [*pages(converter.render(conversion, "pdf", layout))]
    assert printed[0] == ((595, 842), names)


def test_corpus_rosters_give_the_same_json_in_both_forms(window, served, hosted, corpus):
    both = [opened(window, each.address) for each in (served, hosted)]
    rosters = sorted(each for each in (corpus / "rosters").rglob("*") if each.is_file())
    converted = 0
    for roster in rosters:
        file = [roster.name, roster.read_bytes().decode("latin-1")]
        from_the_server, from_the_site = (page.evaluate(JSON_OF, file) for page in both)
        assert from_the_site == from_the_server, roster.name
        converted += from_the_site.startswith("{")
    assert converted > len(rosters) / 2
