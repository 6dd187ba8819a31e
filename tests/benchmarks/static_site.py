"""Times the static site beside `sg40k serve`: `python -m tests.benchmarks.static_site`.

Name a folder that `sg40k site` wrote, to save making one. A start runs from asking for the first
page to an example army's cards, with its button pressed as soon as it shows. A cold start has a new
browser profile and a new server; a warm one has both started again. The browser's own start is not
counted. Work is the processor time of the browser and the server together, which a busy machine
changes less. It is read on Linux only.
"""

import gzip
import os
import sys
import tempfile
import time
from contextlib import closing, nullcontext, suppress
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from converter.common.home import home_folder
from converter.writers.printing.browser import find_browser
from tests.benchmarks.web_edit import EDIT, EDITS, twenty_of
from tests.web.browser.hosting import Host, make_site, wait_until_kept
from tests.web.browser.serving import Server, paste, settle


def work():
    """Give the processor seconds that this process's living descendants have used."""
    parents, ticks = {}, {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = stat.read_text(encoding="utf-8").rpartition(")")[2].split()
            process = int(stat.parent.name)
            parents[process], ticks[process] = int(fields[1]), int(fields[11]) + int(fields[12])

    def is_ours(process):
        return process in parents and (parents[process] == os.getpid() or is_ours(parents[process]))

    return sum(ticks[each] for each in ticks if is_ours(each)) / 100


def wait_for_quiet():
    """A browser goes on starting for a second or two after it has opened a tab."""
    for _ in range(20):
        before = work()
        time.sleep(0.5)
        if work() - before < 0.05:
            return


def visit(browser, profile, serving, figures, start):
    with closing(browser(profile)) as window:
        window.set_default_timeout(300_000)
        page = window.new_page()
        wait_for_quiet()
        began, worked = time.perf_counter(), work()
        with serving() as server:
            page.goto(server.address)
            page.locator("[name=example][value=marine-strike-force]").click()
            page.locator(".card").first.wait_for()
            figures[f"First cards, {start} (s)"] = time.perf_counter() - began
            figures[f"  work, {start} (s)"] = work() - worked
            paint = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"
            figures[f"First page, {start} (s)"] = page.evaluate(paint)
            if start == "warm":
                time_edits(page, figures)
            elif isinstance(server, Host):
                wait_until_kept(page)
                sizes = (len(gzip.compress(e.read_bytes())) for e in server.fetched if e.is_file())
                figures["Fetched, gzipped (MB)"] = sum(sizes) / 1e6


def time_edits(page, figures):
    page.locator(".brand").click()
    paste(page, twenty_of("Space Marines", {}).decode())
    page.locator(".summary").first.click()
    settle(page)
    for action, count in EDITS.items():
        worked = work()
        times = [page.evaluate(EDIT, [action, f"Edit {number}"]) for number in range(count)]
        figures[f"Edit to 20 units, {action} (s)"] = median(times) / 1000
        figures[f"  work, {action} (s)"] = (work() - worked) / count


def main():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(sys.argv[1]) if sys.argv[1:] else Path(scratch, "site")
        if not sys.argv[1:] and (result := make_site(site, home_folder())).returncode:
            sys.exit(result.stderr)
        launch = playwright.chromium.launch_persistent_context
        browser = partial(launch, executable_path=find_browser())
        figures = {"site": {}, "serve": {}}
        with Host(site) as host:
            forms = {
                "site": partial(nullcontext, host),
                "serve": partial(Server, f"{scratch}/data"),
            }
            for form, serving in forms.items():
                for start in ("cold", "warm"):
                    visit(browser, Path(scratch, f"{form}-profile"), serving, figures[form], start)
    print(f"{'':32}{'site':>8}{'serve':>8}{'ratio':>8}")
    for name, value in figures["site"].items():
        other = figures["serve"].get(name)
        print(f"{name:32}{value:8.2f}" + (f"{other:8.2f}{value / other:8.1f}" if other else ""))


if __name__ == "__main__":
    main()
