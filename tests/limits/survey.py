"""What inputs at each limit, and far past it, cost: `python -m tests.limits.survey [NAME...]`.

Each is converted to JSON by the real command, with 1 GB of address space.
"""

import multiprocessing
import sys
import tempfile
from pathlib import Path

from tests.limits.pressures import PRESSURES
from tests.limits.running import capped


def _write(name, amount, path):
    path.write_bytes(PRESSURES[name].data(amount))


def _cost(name, amount, path):
    # Built elsewhere, because a command's peak memory starts at that of the process that runs it.
    builder = multiprocessing.Process(target=_write, args=(name, amount, path))
    builder.start()
    builder.join()
    ending = capped("convert", path, "-f", "json", seconds=60)
    refused = PRESSURES[name].limit.what in ending.errors
    outcome = "converted" if ending.status == 0 else "refused" if refused else "FAILED"
    return f"{outcome:>10} {ending.seconds:5.1f} s {ending.megabytes:4} MB"


def main(*names):
    print(f"{'':24}{'at the limit':>26}{'far past it':>26}")
    with tempfile.TemporaryDirectory() as folder:
        for name in names or PRESSURES:
            amounts = (PRESSURES[name].limit.most, PRESSURES[name].far)
            costs = (_cost(name, amount, Path(folder, "input")) for amount in amounts)
            print(f"{name:24}{''.join(costs)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
