"""Write the fidelity report as a page with scatter plots, in HTML or PDF."""

import math
from collections import Counter
from typing import NamedTuple

import jinja2

from converter.analysis.fidelity.report import ASSUMPTIONS, Fidelity
from converter.analysis.fidelity.trials import Trial
from converter.common.bundled import TEMPLATES
from converter.common.terminal import printable
from converter.writers.printing import browser, weasy
from converter.writers.reports import fidelity

PLOT_SIZE = 240
_GRID = 3
"""Pairings are gathered on a grid this fine, so that thousands of them stay a small picture."""
_CASUALTY_TICKS = (0.1, 0.5, 1, 2, 4, 8, 16, 32, 64)
_CHANCE_TICKS = (0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 1)


class Plot(NamedTuple):
    """Places are measured from the top left. Both axes have a square-root scale."""

    dots: list[tuple[int, int, float]]
    across: list[tuple[float, str]]
    up: list[tuple[float, str]]


def scatter(trial: Trial, chances: bool) -> Plot:
    widest = max(row.in_40k for row in trial.rows) or 1
    highest = max(row.in_stargrunt for row in trial.rows) or 1

    def place(value: float, most: float) -> float:
        return PLOT_SIZE * math.sqrt(max(value, 0) / most)

    def ticks(most: float) -> list[tuple[float, str]]:
        values = (each for each in (_CHANCE_TICKS if chances else _CASUALTY_TICKS) if each <= most)
        return [(place(v, most), f"{v:.0%}" if chances else f"{v:g}") for v in (0, *values)]

    cells = Counter(
        (round(place(row.in_40k, widest) / _GRID), round(place(row.in_stargrunt, highest) / _GRID))
        for row in trial.rows
    )
    fullest = max(cells.values())
    dots = [
        (x * _GRID, PLOT_SIZE - y * _GRID, round(0.7 + 1.3 * math.sqrt(count / fullest), 1))
        for (x, y), count in sorted(cells.items())
    ]
    return Plot(dots, ticks(widest), [(PLOT_SIZE - y, label) for y, label in ticks(highest)])


def fidelity_page(report: Fidelity, format: str, paper: str) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES / "reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    sections = [
        (each, scatter(each.trial, each is report.vehicles) if each.trial.rows else None)
        for each in report.comparisons
    ]
    html = environment.get_template("fidelity.html").render(
        report=report,
        sections=sections,
        assumptions=ASSUMPTIONS,
        size=PLOT_SIZE,
        paper=paper,
        say=fidelity,
    )
    html = printable(html)
    page = html.encode("utf-8", "replace")
    if format != "pdf":
        return page
    return (weasy.print_html(html) if weasy.is_available() else browser.print_html(page)).pdf
