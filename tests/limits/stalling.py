"""The command line with one function stalled, so that a test can strike at just that moment.

`python -m tests.limits.stalling MODULE FUNCTION MARK ARGUMENTS...` makes MARK a folder that holds
the id of each process that has come to the function.
"""

import functools
import importlib
import os
import sys
import time
from pathlib import Path

from converter.cli import main

if __name__ == "__main__":
    module, name, mark = importlib.import_module(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
    del sys.argv[1:4]

    @functools.wraps(getattr(module, name))
    def stall(*_):
        mark.mkdir(exist_ok=True)
        (mark / str(os.getpid())).touch()
        while True:
            time.sleep(0.05)

    setattr(module, name, stall)
    main()
