import json
import os
import sys
import time
from contextlib import suppress

import pytest
from pypdf import PdfWriter

from converter import NoPrinterError, render
from converter.writers.layout import Layout
from converter.writers.printing import browser, weasy
from converter.writers.typesetting.plan import plan
from tests.writers.pdfs import needs_browser, opened, text_in
from tests.writers.units import army, awkward, codex, conversion, squad


@pytest.fixture(autouse=True)
def without_pango(monkeypatch):
    monkeypatch.setattr(weasy, "is_available", lambda: False)


@needs_browser
def test_a_browser_prints_the_same_pages():
    made = conversion(army(), codex(*awkward()))
    pdf = render(made, "pdf")
    assert len(opened(pdf).pages) == len(plan(made, Layout(), {}))
    assert [each for each in ("Rule39x", "Щербакова", "Lastword") if each not in text_in(pdf)] == []


@pytest.mark.parametrize(("size", "millimetres"), [("standard", 140.5), ("sleeve", 88)])
def test_no_card_outgrows_its_size_in_a_browser(chromium, size, millimetres):
    html = render(conversion(army(), codex(*awkward())), "html", Layout(size=size))
    with chromium.new_page(viewport={"width": 1000, "height": 800}) as page:
        page.set_content(html.decode())
        page.evaluate("document.fonts.ready")
        heights = page.eval_on_selector_all(".card", "all => all.map(c => c.offsetHeight)")
    assert max(heights) == pytest.approx(millimetres / 25.4 * 96, abs=1)


def test_with_no_browser_the_html_is_handed_back(monkeypatch):
    monkeypatch.setenv("SG40K_BROWSER", "no-such-browser")
    made = conversion(codex(squad()))
    with pytest.raises(NoPrinterError, match="none was found") as failure:
        render(made, "pdf")
    assert failure.value.html == render(made, "html")


def test_so_it_is_when_the_browser_fails(monkeypatch):
    # Python does not know a browser's flags, and exits with an error.
    monkeypatch.setenv("SG40K_BROWSER", sys.executable)
    with pytest.raises(NoPrinterError, match="did not print"):
        render(conversion(codex(squad())), "pdf")


# Each stand-in holds a lock for as long as it, or any process that it has started, is alive.
STAND_IN = """#!{python}
import fcntl, json, os, pathlib, signal, sys, time
here = pathlib.Path(sys.argv[0])
here.with_suffix(".json").write_text(json.dumps(sys.argv[1:]))
lock = here.with_suffix(".lock").open("w")
fcntl.flock(lock, fcntl.LOCK_EX)
out = pathlib.Path(next(a for a in sys.argv if a.startswith("--print-to-pdf=")).split("=", 1)[1])
pdf = {pdf!r}
{behaviour}
"""
PRINTS = {
    "never exits": "out.write_bytes(pdf); os.fork(); time.sleep(900)",
    "ignores a request to end": (
        "signal.signal(signal.SIGTERM, signal.SIG_IGN); out.write_bytes(pdf); time.sleep(900)"
    ),
    "exits first": "os.fork() and os._exit(0); time.sleep(1); out.write_bytes(pdf); time.sleep(99)",
    "writes slowly": "out.write_bytes(pdf[:99]); time.sleep(0.5); out.write_bytes(pdf)",
    "crashes afterwards": "out.write_bytes(pdf); sys.exit(3)",
}
FAILS = {
    "crashes": "sys.exit(3)",
    "does nothing": "pass",
    "hangs": "time.sleep(900)",
    "stops half way": "out.write_bytes(pdf[:99]); sys.exit(3)",
    "writes nonsense": "out.write_bytes(b'%PDF-1.4 nonsense %%EOF')",
    "cannot start": "",
}


@pytest.mark.skipif(os.name == "nt", reason="the stand-ins are scripts that fork")
class TestStandIns:
    @pytest.fixture(autouse=True)
    def with_no_other_browser(self, tmp_path, monkeypatch):
        monkeypatch.delenv("SG40K_BROWSER", raising=False)
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("PATH", str(tmp_path))
        ours = (each for each in browser._candidates() if not each.startswith("/Applications"))
        monkeypatch.setattr(browser, "_candidates", list(ours).copy)

    def install(self, path, behaviour):
        writer = PdfWriter()
        writer.add_blank_page(123, 456)
        path.parent.mkdir(parents=True, exist_ok=True)
        writer.write(path)
        script = STAND_IN.format(python=sys.executable, pdf=path.read_bytes(), behaviour=behaviour)
        path.write_text(script if behaviour else "not a program", encoding="utf-8")
        path.chmod(0o755)
        return path

    def is_printed(self):
        return opened(render(conversion(codex(squad())), "pdf")).pages[0].mediabox.width == 123

    def await_the_end_of(self, program):
        import fcntl

        with program.with_suffix(".lock").open("w") as lock:
            for _ in range(200):
                with suppress(BlockingIOError):
                    return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                time.sleep(0.05)
        pytest.fail("the browser was left running")

    @pytest.mark.parametrize("how", PRINTS)
    def test_a_complete_pdf_is_taken_and_the_browser_ended(self, tmp_path, how):
        program = self.install(tmp_path / "chromium", PRINTS[how])
        assert self.is_printed()
        self.await_the_end_of(program)

    @pytest.mark.parametrize("how", FAILS)
    def test_the_next_browser_is_tried_when_one_fails(self, tmp_path, monkeypatch, how):
        first = self.install(tmp_path / "chromium", FAILS[how])
        self.install(tmp_path / "msedge", "out.write_bytes(pdf)")
        limits, wait = iter([1, 60]), browser._await_pdf
        if FAILS[how]:
            monkeypatch.setattr(browser, "_await_pdf", lambda *a: wait(*a[:2], next(limits)))
        assert self.is_printed()
        self.await_the_end_of(first)

    def test_a_browser_has_a_moment_to_close_by_itself(self, tmp_path):
        tidy = "out.write_bytes(pdf); time.sleep(0.2); here.with_suffix('.json').unlink()"
        program = self.install(tmp_path / "chromium", tidy)
        assert self.is_printed()
        assert not program.with_suffix(".json").exists()

    def test_each_browser_that_failed_is_named(self, tmp_path):
        for name in ("chromium", "msedge"):
            self.install(tmp_path / name, FAILS["crashes"])
        with pytest.raises(NoPrinterError, match="chromium and msedge did not print"):
            self.is_printed()

    def test_one_in_a_macs_own_applications_is_found_and_asks_for_nothing(self, tmp_path):
        path = tmp_path / "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
        self.install(path, "out.write_bytes(pdf)")
        assert self.is_printed()
        flags = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        assert {"--use-mock-keychain", "--edge-skip-compat-layer-relaunch"} <= set(flags)
