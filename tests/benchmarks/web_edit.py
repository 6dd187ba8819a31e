"""Times an edit to a 20-unit army in the browser app: `python -m tests.benchmarks.web_edit`.

Each time runs from the edit to the next painted frame, in Chromium. Name a catalogue and its game
system to time those in place of a made-up catalogue.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import converter
from converter.writers.printing.browser import find_browser
from converter.writers.unit_lines import line_for, print_unit_line
from tests.web.browser.serving import Server, settle
from tests.web.files import catalogue, game_system

UNITS = 20
EDITS = {"callsign": 9, "copy": 5}
# Copy is the dearest edit: it moves the lines below it, and changes the ID on every later card.
EDIT = """async ([action, callsign]) => {
  const cards = () => [...document.querySelectorAll(".card h2")].map((h) => h.textContent).join();
  const before = cards();
  const field = document.getElementById("callsign");
  const start = performance.now();
  if (action === "callsign") {
    field.value = callsign;
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
  } else document.querySelector(`#tools [value=${action}]`).click();
  const watched = { attributeFilter: ["aria-busy"] };
  await new Promise((done) => new MutationObserver(done).observe(document.body, watched));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const time = performance.now() - start;
  if (cards() === before) throw Error("no change");
  return time;
}"""


def twenty_of(name, files):
    """A list of different units from all through a codex."""
    if files:
        forces = converter.read_bytes(files[name], name, companions=files).forces
    else:
        forces = converter.read(name).forces
    units = forces[0].units
    chosen = [units[place * len(units) // UNITS] for place in range(UNITS)]
    lines = [print_unit_line(line_for(unit, forces)) for unit in chosen]
    return "\n".join(["Army: Twenty", f"Codex: {name}", *lines]).encode()


def armies():
    files = {Path(each).name: Path(each).read_bytes() for each in sys.argv[1:]}
    files = files or {"made-up.cat": catalogue(150), "game.gst": game_system()}
    bundled = twenty_of("Space Marines", {})
    own = converter.render(converter.convert(converter.read_bytes(bundled)), "army")
    return {
        "bundled codex": (bundled, {}),
        "dropped catalogue": (twenty_of(next(iter(files)), files), files),
        "own datasheets, as from a roster": (own, {}),
        "an override for every unit": (b"Override: quality = veteran\n" + bundled, {}),
    }


def work_so_far(page, server):
    """A function for the processor milliseconds used by the page and, on Linux, by the server."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    stat = Path(f"/proc/{server.process.pid}/stat")

    def work():
        metrics = session.send("Performance.getMetrics")["metrics"]
        seconds = next(each["value"] for each in metrics if each["name"] == "TaskDuration")
        if stat.exists():
            ticks = stat.read_text(encoding="utf-8").rpartition(")")[2].split()[11:13]
            seconds += sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
        return 1000 * seconds

    return work


def open_first_unit(page, text, files):
    uploads = {"twenty.army": text, **files}.items()
    page.get_by_label("Choose files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in uploads]
    )
    settle(page)
    page.locator(".summary").first.click()
    settle(page)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
        page = p.chromium.launch(executable_path=find_browser()).new_page()
        page.set_default_timeout(180_000)
        for title, army in armies().items():
            page.goto(server.address)
            open_first_unit(page, *army)
            work = work_so_far(page, server)
            for action, count in EDITS.items():
                before = work()
                times = [page.evaluate(EDIT, [action, f"Edit {n}"]) for n in range(count)]
                each = (work() - before) / count
                print(f"{title:34}{action:10}median {median(times):4.0f} ms, work {each:4.0f} ms")


if __name__ == "__main__":
    main()
