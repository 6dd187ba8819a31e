"""Gather what each part of a list's page shows."""

from collections import Counter
from contextlib import suppress
from typing import Any, NamedTuple

from converter.api.files import File
from converter.api.outline import LIST_FILE
from converter.common.diagnostics import Severity, errors_in
from converter.rules.loading import named_rule_sets
from converter.web import tasks
from converter.web.armies import Army
from converter.web.community import has_newer_data
from converter.web.files import codexes_on_offer, held_by
from converter.web.jobs import Job
from converter.web.opponents import cautions, opponent_of
from converter.web.problems import Problem, RefusalError, grouped, weighty
from converter.web.screens import builder, gallery, odds
from converter.web.screens.changes import changes_between
from converter.web.screens.working import sheet_of
from converter.web.store import Store, Version
from converter.web.view import View

Values = dict[str, Any]


class Writing(NamedTuple):
    """The editor holds this text: the list's, or a dropped file's."""

    file: str
    files: list[str]
    text: str
    problems: list[Problem]


def page_values(army: Army, version: Version, view: View, store: Store, job: Job | None) -> Values:
    """Gather the page's values. `job` is the last that this list started from this screen."""
    loose = _loose_problems(army)
    on_cards = weighty(problem for card in army.cards for problem in army.problems_of(card))
    tally = Counter(each.first.severity for each in (*loose, *on_cards) if not each.is_minor)
    values: Values = {
        "army": army,
        "view": view,
        "errors": tally[Severity.ERROR],
        "warnings": tally[Severity.WARNING],
        "loose": loose,
        "has_newer_data": has_newer_data(army.draft, held_by(army.draft, store)),
        "sheet": sheet_of(army, view),
    }
    if view.side == "text":
        values["writing"] = _writing(army, view["file"])
    else:
        values |= _builder(army, view, store)
    if view.screen in tasks.TASKS:
        is_fresh = is_current(job, army, version.list, view, store)
        is_under_way = bool(job and job.running and is_fresh)
        values |= {"job": job, "is_outdated": not is_fresh, "is_under_way": is_under_way}
    return values | _screen(army, version, view, store)


def is_current(job: Job | None, army: Army, list_id: str, view: View, store: Store) -> bool:
    """Tell whether a job was made from just what the screen shows now."""
    with suppress(RefusalError):
        return bool(
            job and job.task.inputs == tasks.TASKS[job.screen](army, list_id, view, store).inputs
        )
    return False


def _loose_problems(army: Army) -> list[Problem]:
    """Give the problems that are on no card."""
    names = {card.name for card in army.force.units}
    on_cards = {each for card in army.force.units for each in card.diagnostics}
    # A warning goes with its unit. An error may be why a unit never came.
    imported = (
        each
        for each in army.draft.imported
        if each.unit is None or (each.unit not in names and each.severity is Severity.ERROR)
    )
    return grouped([*(each for each in army.problems if each not in on_cards), *imported])


def _writing(army: Army, name: str) -> Writing:
    contents = army.listing.files.contents.items()
    texts = {
        each: text
        for each, data in contents
        if (text := File(each, data).editable_text()) or not data.strip()
    }
    if name not in texts:
        own = [each for each in army.problems if each.span and each.span.file == LIST_FILE]
        return Writing("", [*texts], army.draft.text, weighty(own))
    reading = army.reader.read(army.draft, name)
    found = [p for force in reading.forces for unit in force.units for p in unit.diagnostics]
    return Writing(name, [*texts], texts[name] or "", weighty([*reading.diagnostics, *found]))


def _builder(army: Army, view: View, store: Store) -> Values:
    sections = builder.rows_of(army)
    rows = [row for _, each in sections for row in each]
    chosen = next((row for row in rows if row.member.id == view["unit"]), None)
    adding = view["adding"] or ("" if rows else sections[-1][0].id)
    named, digests = army.listing.codex_names, dict(army.draft.files)
    return {
        "sections": sections,
        "chosen": chosen,
        "details": chosen and builder.details_of(chosen, army),
        "adding": adding,
        "found": builder.found_by_role(army, view["search"]) if adding else {},
        "named": named,
        "on_offer": codexes_on_offer(store, besides=(digests.get(each, each) for each in named)),
    }


def _screen(army: Army, version: Version, view: View, store: Store) -> Values:
    match view.screen:
        case "cards":
            is_news = version.earlier and view.number("changes") == version.number
            before = store.version(version.list, version.earlier) if is_news else None
            faulty = {each.unit for each in errors_in(army.problems)}
            return {
                "gallery": gallery.list_gallery(army, view),
                "skipped": [each for each in army.force.skipped if each.name not in faulty],
                "changes": before and changes_between(army.reader.army(before.draft), army),
            }
        case "codex":
            return {
                "gallery": gallery.codex_gallery(army, view),
                "extras": gallery.codex_extras(army),
            }
        case "odds" | "balance":
            is_odds = view.screen == "odds"
            opponent = opponent_of(army, version.list, store, view, codexes=is_odds)
            duel = odds.duel_of(army, opponent, view) if is_odds else None
            return {"opponent": opponent, "cautions": cautions(army, opponent), "duel": duel}
        case "game":
            opponent = opponent_of(army, version.list, store, view, codexes=False)
            return {
                "opponent": opponent,
                "cautions": cautions(army, opponent),
                "missions": tasks.missions(),
                "mission": tasks.mission_name(view),
            }
        case "rules":
            return {"rule_sets": named_rule_sets(), "faults": grouped(army.house_rule_faults)}
    return {
        "prints_codex": tasks.prints_codex(army, view),
        "parts_key": tasks.parts_key(army, view),
        "parts": tasks.chosen_parts(army, view),
    }
