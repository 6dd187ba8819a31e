"""Times whole processes that print: `python -m tests.benchmarks.printing [ROSTER]`.

Each time is given as a multiple of importing WeasyPrint, in the same run. Unix only.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLE = Path(__file__).parent.parent / "cases" / "sample.40k"
CONVERT = (sys.executable, "-m", "converter", "convert")


def many_cards(copies):
    """The sample's squad, tank and walker, each time under new names and at another size."""
    text = SAMPLE.read_text(encoding="utf-8")
    start, end = text.index("Tactical Squad"), text.index("Weapon  ")
    units = (
        text[start:end].replace(" ....", f" {n} ....").replace("9 Space", f"{4 + n % 15} Space")
        for n in range(copies)
    )
    return text[:start] + "".join(units) + text[end:]


def measure(command, folder, runs):
    """The best time in seconds, and the largest process in megabytes."""
    # An installed package has its bytecode compiled, whatever this shell says.
    environment = {**os.environ, "PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    times, peak = [], 0
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            sys.exit(f"failed: {command}")
        times.append(time.perf_counter() - start)
        peak = max(peak, usage.ru_maxrss)
    return min(times), peak // (1024**2 if sys.platform == "darwin" else 1024)


def main(roster="ork-warband"):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "many.40k").write_text(many_cards(200), encoding="utf-8")
        pdf = ("-o", folder / "out.pdf")
        cases = (
            ("import weasyprint", (sys.executable, "-c", "import weasyprint"), 5),
            ("roster to HTML", (*CONVERT, roster, "-o", folder / "out.html"), 5),
            ("roster to a PDF of cards", (*CONVERT, roster, "--parts", "cards", *pdf), 5),
            ("roster to a game pack", (*CONVERT, roster, *pdf), 3),
            ("600 cards to PDF", (*CONVERT, folder / "many.40k", *pdf), 1),
        )
        baseline = None
        for label, command, runs in cases:
            seconds, megabytes = measure(command, folder, runs)
            baseline = baseline or seconds
            print(
                f"{label:26}{seconds:7.2f} s{seconds / baseline:7.1f}x{megabytes:6} MB", flush=True
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
