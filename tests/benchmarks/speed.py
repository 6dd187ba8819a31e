"""Whole processes against a baseline, in one run: `python -m tests.benchmarks.speed [WORD]`.

Each time is the median of several runs, as a multiple of `python -c "import weasyprint"`, which is
timed again beside every run. A short job is also timed as a first run, with an empty cache. WORD
picks the jobs that have it in their name. The jobs on community files need SG40K_CORPUS. On a busy
Linux machine, set SG40K_PROCESSOR_TIME to count that.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

SG40K = [sys.executable, "-m", "converter"]
BASELINE = [sys.executable, "-c", "import weasyprint"]
GUNS = ("lasgun", "boltgun", "shoota", "pulse rifle", "storm bolter", "fleshborer")
SPECIALS = ("flamer", "meltagun", "plasma gun", "heavy bolter", "missile launcher", "lascannon")
RULES = ("Stubborn", "Fleet", "Stealth", "Furious Charge", "Move Through Cover", "Scouts")


class Job(NamedTuple):
    name: str
    arguments: list
    goal: float | None = None
    runs: int = 5
    data: Path | None = None
    """This community data is added first."""


def codex(units, seed=0):
    """Datasheets of which no two are alike; one in five is a tank."""
    dice = random.Random(seed)
    entries = []
    for number in range(1, units + 1):
        ws, bs, toughness, save = (dice.randint(2, 5) for _ in range(4))
        first, second = dice.sample(SPECIALS, 2)
        tank = (
            f"BS Front Side Rear\nTank {bs} {9 + ws} {9 + save} 10\nWargear: {first}, 2x {second}"
        )
        squad = (
            f"WS BS S T W I A Ld Sv\nTrooper {ws} {bs} 3 {toughness} 1 3 1 8 {save + 1}+\n"
            f"Composition: {dice.randint(5, 12)} Troopers\n"
            f"Wargear: {dice.choice(GUNS)}, frag grenades\n"
            f"1 Trooper: {first}\n1 Trooper: {second}\n"
            f"Special Rules: {', '.join(dice.sample(RULES, 2))}"
        )
        entries.append(f"Unit: Company No{number}\n{squad if number % 5 else tank}\n")
    return "\n".join(entries)


def army(units):
    lines = (
        f'Infantry Squad "S{n}": {SPECIALS[n % 3]}, {SPECIALS[3 + n % 3]}' for n in range(units)
    )
    return "Codex: Imperial Guard\n" + "\n".join(lines)


def jobs(scratch):
    def made(name, text):
        (scratch / name).parent.mkdir(exist_ok=True)
        (scratch / name).write_text(text, encoding="utf-8")
        return scratch / name

    def convert(source, output, *more):
        return ["convert", source, "-o", f"{scratch}/{output}", *more]

    cards = ("--parts", "cards")
    yield Job("--help", ["--help"], 0.3)
    if corpus := os.environ.get("SG40K_CORPUS"):
        roster = Path(corpus, "rosters/heresy1/Blood Angels.rosz")
        catalogue = Path(corpus, "catalogues/7th/Astra Militarum - Codex.cat")
        yield Job("Roster to PDF cards", convert(roster, "a.pdf", *cards), 3)
        yield Job("Roster to HTML cards", convert(roster, "a.html", *cards), 1)
        yield Job("Roster to PDF game pack", convert(roster, "a.pdf"), 2)
        yield Job("Roster to HTML game pack", convert(roster, "a.html"))
        yield Job("3.5 MB catalogue to JSON", convert(catalogue, "a.json"), 3)
        editions = Path(corpus).parent / "editions"
        for name in ("app-10th-world-eaters", "app-11th-dark-angels"):
            export = convert(editions.parent / f"exports/{name}.txt", "a.html", *cards)
            yield Job(f"Export to HTML cards: {name}", export, 2, data=editions / "wh40k-10e.zip")
        shutil.unpack_archive(editions / "wh40k-10e.zip", scratch / "edition")
        yield Job(
            "Whole edition to JSON", convert(scratch / "edition", "10/", "-f", "json"), runs=1
        )
    for size in (20, 200):
        yield Job(
            f"Army of {size} to PDF", convert(made(f"{size}.army", army(size)), "a.pdf"), runs=1
        )
    for size, goal in ((60, None), (600, 30)):
        source = made(f"{size}.40k", codex(size))
        yield Job(f"{size} different cards to PDF", convert(source, "a.pdf", *cards), goal, runs=1)
    for size in (4, 40):
        files = [made(f"batch{size}/{number}.40k", codex(30, number)) for number in range(size)]
        batch = convert(files[0].parent, "out/", "--format", "html")
        yield Job(f"Batch of {size} codexes to HTML", batch, runs=1)


def measure(command, environment):
    """Seconds, and the megabytes of the biggest process where the system reports that."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(list(map(str, command)), env=environment, **quiet)
    megabytes = None
    if sys.platform == "linux":
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode, megabytes = os.waitstatus_to_exitcode(status), usage.ru_maxrss // 1024
    # One export has a unit that the data lacks, which is an error on its card.
    if process.wait() and not (process.returncode == 1 and "dark-angels" in str(command)):
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    if megabytes and os.environ.get("SG40K_PROCESSOR_TIME"):
        return usage.ru_utime + usage.ru_stime, megabytes
    return time.perf_counter() - start, megabytes


def main(word=""):
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        # An installed package has its bytecode compiled, so let a checkout have it too.
        environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
        environment["SG40K_HOME"] = str(scratch / "home")
        measure(BASELINE, environment)
        baselines = []
        print("| Job | Times the baseline | First run | Goal | Biggest process |")
        print("|---|---|---|---|---|")
        for job in (each for each in jobs(scratch) if word.lower() in each.name.lower()):
            command = [*SG40K, *job.arguments]
            if job.data:
                measure([*SG40K, "data", "add", job.data], environment)
            beside, runs, firsts = [measure(BASELINE, environment)[0]], [], []
            for _ in range(job.runs):
                if job.runs > 1:
                    shutil.rmtree(scratch / "home" / "cache", ignore_errors=True)
                    firsts.append(measure(command, environment)[0])
                runs.append(measure(command, environment))
                beside.append(measure(BASELINE, environment)[0])
            ratio = median(seconds for seconds, _ in runs) / median(beside)
            memory = f"{runs[0][1]} MB" if runs[0][1] else ""
            first = f"{median(firsts) / median(beside):.2f}" if firsts else ""
            cells = (job.name, f"{ratio:.2f}", first, job.goal or "", memory)
            print("|", " | ".join(map(str, cells)), "|", flush=True)
            baselines += beside
        print(f"\nThe baseline took {median(baselines):.2f} s, with {os.cpu_count()} cores.")


if __name__ == "__main__":
    main(*sys.argv[1:])
