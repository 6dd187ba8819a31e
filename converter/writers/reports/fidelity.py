"""Write the fidelity report as text and as JSON."""

import json
import textwrap
from collections.abc import Iterator
from itertools import chain
from typing import Any

from converter.analysis.fidelity.outliers import Outlier
from converter.analysis.fidelity.report import ASSUMPTIONS, Comparison, Fidelity
from converter.analysis.fidelity.trials import CONTACT, Trial
from converter.common.limits import DICE
from converter.common.names import counted
from converter.writers.choices import JSON_FORMAT

MEANING = (
    "A rank correlation of 1 means that both games put every pairing of attacker, target and range "
    "in the same order. A unit's shift is how far it moved in it, in hundredths of the whole."
)


def subject(report: Fidelity) -> str:
    rules = " + ".join(report.rules) or "the default rules"
    return f"{', '.join(report.forces)}; under {rules}"


def score(trial: Trial) -> str:
    value = trial.rank_correlation
    return "none" if value is None else f"{value:.2f}"


def extent(trial: Trial) -> str:
    firers, targets = {row.firer for row in trial.rows}, {row.target for row in trial.rows}
    pairings = counted(len(trial.rows), "pairing")
    return f"{counted(len(firers), 'attacker')}, {counted(len(targets), 'target')}, {pairings}"


def by_range(trial: Trial) -> str:
    ranges = trial.by_range()
    if CONTACT in ranges:
        return "One round"
    return ", ".join(f'{score(each)} at {inches}"' for inches, each in ranges.items())


def change(outlier: Outlier, trial: Trial) -> str:
    verb = "fights" if trial.rows[0].inches == CONTACT else "fires"
    words = {"firer": (f"{verb} better", f"{verb} worse"), "target": ("is tougher", "is frailer")}
    return words[outlier.role][outlier.shift < 0]


def hundredths(shift: float) -> str:
    return f"{round(shift * 100):+}" if round(shift * 100) else "0"


def omissions(report: Fidelity) -> list[str]:
    return [
        f"{name} does not attack: it would roll more than {DICE.most} dice."
        for name in report.left_out
    ]


def fidelity_text(report: Fidelity) -> str:
    lines = [subject(report), *chain(*map(_section, report.comparisons)), ""]
    return "\n".join(
        [*lines, *(textwrap.fill(each, 96) for each in (*omissions(report), MEANING, *ASSUMPTIONS))]
    )


def _section(comparison: Comparison) -> Iterator[str]:
    trial = comparison.trial
    yield ""
    if not trial.rows:
        yield f"{comparison.title}: there is no attacker and target to compare"
        return
    yield f"{comparison.title}: rank correlation {score(trial)} ({comparison.measure})"
    yield f"  {by_range(trial)}; {extent(trial)}"
    for each in comparison.outliers:
        yield f"  {hundredths(each.shift):>4}  {each.name} {change(each, trial)}"
        if each.override:
            yield f"          {each.override}   # would make it {hundredths(each.shift_after)}"
        else:
            yield "          No small override helps"


def fidelity_json(report: Fidelity, rows: bool = False) -> str:
    document = {
        "format": JSON_FORMAT,
        "forces": report.forces,
        "rules": report.rules,
        "infantry_rank_correlation": _rounded(report.infantry.trial.rank_correlation),
        "vehicle_rank_correlation": _rounded(report.vehicles.trial.rank_correlation),
        "close_combat_rank_correlation": _rounded(report.close_combat.trial.rank_correlation),
        "infantry": _record(report.infantry, rows),
        "vehicles": _record(report.vehicles, rows),
        "close_combat": _record(report.close_combat, rows),
        "left_out": report.left_out,
        "assumptions": ASSUMPTIONS,
    }
    return json.dumps(document, indent=1)


def _record(comparison: Comparison, rows: bool) -> dict[str, Any]:
    trial = comparison.trial
    record: dict[str, Any] = {
        "pairings": len(trial.rows),
        "by_range": {
            key: _rounded(each.rank_correlation) for key, each in trial.by_range().items()
        },
        "outliers": [
            each._asdict()
            | {"shift": round(each.shift, 4), "shift_after": round(each.shift_after, 4)}
            for each in comparison.outliers
        ],
    }
    if rows:
        record["results"] = [
            {"firer": row.firer.name, "target": row.target.name, "range": row.inches}
            | {"in_40k": row.in_40k, "in_stargrunt": row.in_stargrunt}
            for row in trial.rows
        ]
    return record


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)
