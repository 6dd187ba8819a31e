"""The main messages as a user sees them: each input beside its report."""

from pathlib import Path

import pytest

import converter
from converter.cli.report import report
from tests.readers.datasheet.pages import problems

MESSAGES = Path(__file__).parent / "messages"


@pytest.mark.parametrize("name", ["faults.40k", "faults.army"])
def test_the_report_is_as_recorded(name, capsys):
    reading = converter.read_bytes((MESSAGES / name).read_bytes(), name)
    for problem in sorted(problems(reading), key=lambda each: each.span.line or 0):
        report([problem], verbose=True)
    assert capsys.readouterr().err == (MESSAGES / f"{name}.txt").read_text(encoding="utf-8")
