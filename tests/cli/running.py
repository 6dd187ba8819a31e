"""Runs the command line, in this process or in one of its own."""

import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from converter.cli import sg40k

COMMAND = [sys.executable, "-m", "converter"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}


def run(*arguments, input=None):
    words = [str(each) for each in arguments]
    return CliRunner(env={"SG40K_DEBUG": "1"}).invoke(sg40k, words, input, catch_exceptions=False)


def process(*arguments, **environment):
    words = [*COMMAND, *map(str, arguments)]
    return subprocess.run(words, capture_output=True, env=ENVIRONMENT | environment, timeout=120)
