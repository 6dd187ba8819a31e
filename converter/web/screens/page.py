"""Gathers what each part of a list's page shows."""

from collections import Counter
from typing import Any

from converter.analysis.balance.report import Balance
from converter.common.diagnostics import Severity
from converter.common.names import counted
from converter.rules.loading import named_rule_sets
from converter.stargrunt import Totals
from converter.web.actions import tasks
from converter.web.armies import Army
from converter.web.jobs import Download, Jobs
from converter.web.problems import grouped, weighty
from converter.web.rivals import fielded, rivals_of
from converter.web.screens import builder, chart, editor, findings, gallery
from converter.web.screens.working import sheet_of
from converter.web.store import Store
from converter.web.text import codexes
from converter.web.view import View

Values = dict[str, Any]


def totals(army: Army) -> str:
    units = army.force.units
    figures, vehicles, points = Totals.of(units)
    parts = (
        counted(len(units), "card") if units else "No units yet",
        counted(figures, "figure") if figures else "",
        counted(vehicles, "vehicle") if vehicles else "",
        f"{points:,} pts" if points else "",
    )
    return " · ".join(filter(None, parts))


def page_values(army: Army, list_id: str, view: View, store: Store, jobs: Jobs) -> Values:
    loose = findings.loose_problems(army)
    on_cards = weighty(p for card in army.force.units for p in findings.problems_of(card, army))
    tally = Counter(each.first.severity for each in (*loose, *on_cards) if not each.is_minor)
    values: Values = {
        "army": army,
        "view": view,
        "totals": totals(army),
        "errors": tally[Severity.ERROR],
        "warnings": tally[Severity.WARNING],
        "loose": loose,
        "sheet": sheet_of(army, view),
    }
    if view.side == "text":
        values["writing"] = editor.writing_of(army, view["file"])
    else:
        values |= _builder(army, view, store)
    return values | _screen(army, list_id, view, store, jobs)


def _builder(army: Army, view: View, store: Store) -> Values:
    sections = builder.rows_of(army)
    rows = [row for _, each in sections for row in each]
    chosen = next((row for row in rows if row.entry.number == view.number("line")), None)
    adding = view["adding"] or ("" if rows else f"s{sections[-1][0].number}")
    return {
        "sections": sections,
        "chosen": chosen,
        "details": chosen and builder.details_of(chosen, army),
        "adding": adding,
        "found": builder.found_by_role(army, view["search"]) if adding else {},
        "named": codexes.named_in(army),
        "on_offer": codexes.on_offer(store),
    }


def _screen(army: Army, list_id: str, view: View, store: Store, jobs: Jobs) -> Values:
    match view.screen:
        case "cards":
            return {"gallery": gallery.list_gallery(army, view), "skipped": findings.left_out(army)}
        case "codex":
            return {
                "gallery": gallery.codex_gallery(army, view),
                "extras": gallery.codex_extras(army),
            }
        case "odds":
            own, rivals = fielded(army), rivals_of(army, list_id, store, view, codexes=True)
            duel = chart.duel_of(own, rivals.force, view, army.rules.game) if own.units else None
            return {"rivals": rivals, "duel": duel}
        case "balance":
            job = jobs.find(view["games-job"])
            result = job.result if job and isinstance(job.result, Balance) else None
            rivals = rivals_of(army, list_id, store, view, codexes=False)
            return {"rivals": rivals, "job": job, "result": result}
        case "rules":
            return {"rule_sets": named_rule_sets(), "faults": grouped(army.house_rule_faults)}
    job = jobs.find(view["download-job"])
    return {
        "job": job,
        "result": job.result if job and isinstance(job.result, Download) else None,
        "prints_codex": tasks.prints_codex(army, view),
        "parts": tasks.chosen_parts(army, view),
    }
