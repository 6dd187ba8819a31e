"""Times 1,000 games between bundled platoons: `python -m tests.benchmarks.balance`."""

import os
import subprocess
import sys
import time

from converter.common.workers import cores

PAIRS = (
    ("author-guard", "author-tyranids"),
    ("marine-strike-force", "ork-warband"),
    ("author-guard", "author-guard"),
)


def timed(*words):
    """The seconds on the clock and on the processors, for a whole process."""
    start, before = time.perf_counter(), os.times()
    subprocess.run([sys.executable, *words], check=True, capture_output=True)
    return time.perf_counter() - start, os.times().children_user - before.children_user


def main():
    baseline = min(timed("-c", "import weasyprint")[0] for _ in range(3))
    print(f"{cores()} cores; import weasyprint takes {baseline:.2f} s")
    for pair in PAIRS:
        clock, busy = timed("-m", "converter", "balance", *pair, "--no-suggestion")
        print(
            f"{' v '.join(pair):36}{clock:6.1f} s{clock / baseline:6.1f} x ({busy:.1f} s of work)"
        )


if __name__ == "__main__":
    main()
