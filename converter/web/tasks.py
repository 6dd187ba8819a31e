"""The screens that start long work say here what that work is: a download, games, or both."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import converter
from converter import InputError, Layout, NoPrinterError
from converter.analysis.balance.battlefield import USUAL_MISSION, Battlefield
from converter.analysis.balance.report import Balance, balance
from converter.api.editing import Edit
from converter.api.games import (
    load_mission,
    make_game,
    mission_files,
    refuse_unplayable,
    with_suggestion,
)
from converter.common.files import safe_name
from converter.common.platform import IN_BROWSER
from converter.common.progress import Progress
from converter.rules.missions import Mission
from converter.web.armies import Army
from converter.web.jobs import Download, Task
from converter.web.opponents import opponent_of
from converter.web.problems import RefusalError
from converter.web.sharing import link_to, site_address
from converter.web.store import ListDraft, Store
from converter.web.view import View
from converter.writers.choices import CardSize, Paper, Part
from converter.writers.game import draw_map, game_document, game_lists
from converter.writers.typesetting.plan import parts_for

FORMATS = {
    "pdf": "PDF, to print",
    "html": "Web page, for a phone or tablet",
    "csv": "Spreadsheet (CSV)",
    "json": "JSON",
    "40k": "Datasheets (.40k)",
}
PAPERS = {Paper.A4: "A4", Paper.LETTER: "US Letter"}
SIZES = {
    CardSize.STANDARD: ("Standard", "Four to a page"),
    CardSize.SLEEVE: ("Sleeve", "63 × 88 mm, folded, four to a page"),
    CardSize.LARGE: ("Large", "One to a page"),
}
PARTS = {
    Part.CARDS: ("Cards", "One for each unit"),
    Part.ORDER: ("Order of battle", "Who commands whom"),
    Part.ROSTER: ("Roster sheet", "The whole force on one page"),
    Part.REFERENCE: ("Quick reference", "The game's rules, with yours"),
    Part.GLOSSARY: ("Glossary", "What each special rule does"),
    Part.COUNTERS: ("Counters", "Markers to cut out"),
    Part.CONTENTS: ("Contents page", ""),
    Part.OPTIONS: ("Options", "The weapons that units may take"),
    Part.ARMOURY: ("Armoury", "Every weapon's dice"),
}
GAMES = (200, 1000, 5000)
FURTHEST = 240  # inches
_EVENING = 85
"""Evening the sides is this per cent of the work of making a game."""


def prints_codex(army: Army, view: View) -> bool:
    return view["what"] == "codex" or not army.force.units


def parts_key(army: Army, view: View) -> str:
    """Name the part of the address that holds the ticks. A pack and a codex each have their own."""
    return "codex-parts" if prints_codex(army, view) else "parts"


def chosen_parts(army: Army, view: View) -> set[Part]:
    """Give the parts that are ticked. At first they are those that suit what is printed."""
    if ticked := view[parts_key(army, view)]:
        return {part for part in PARTS if part in ticked.split(",")}
    forces = [army.force]
    if prints_codex(army, view):
        forces = [force for each in army.codex_conversions() for force in each.forces]
    parts = {part for force in forces for part in parts_for(force, Layout())}
    return parts | {Part.ARMOURY} if not any(force.units for force in forces) else parts


def download(army: Army, list_id: str, view: View, store: Store) -> Task:
    format = view["format"] if view["format"] in FORMATS else "pdf"
    has_pages, codexes = format in ("pdf", "html"), prints_codex(army, view)
    layout = Layout(
        paper=view.choice("paper", Paper.A4),
        size=view.choice("size", CardSize.STANDARD),
        low_ink=view["ink"] == "low",
        parts=frozenset(chosen_parts(army, view)),
    )
    if has_pages and not layout.parts:
        raise RefusalError("Tick at least one part to print.")
    site = site_address() if has_pages and not codexes else ""

    def work(progress: Progress) -> Download:
        linked = layout.but(links=(link_to(army.saved_text(), site),)) if site else layout
        conversion = army.printable(codexes=codexes)
        name = safe_name(", ".join(force.name for force in conversion.forces))
        return _made(
            name, format, lambda kind: converter.render(conversion, kind, linked, progress)
        )

    title = f"{army.force.name}{'’s codex' * codexes} as {format.upper()}"
    title += f" ({PAPERS[layout.paper]}, {layout.size} cards)" * has_pages
    inputs = (army.draft, format, codexes, has_pages and layout)
    return Task(title, inputs, work, "Printed {:,} of {:,} pages")


def _made(name: str, format: str, make: Callable[[str], bytes]) -> Download:
    if format == "pdf" and IN_BROWSER:
        return Download(name, make("html"), is_for_printing=True)
    try:
        return Download(f"{name}.{format}", make(format))
    except NoPrinterError as failure:
        remark = (
            "This computer has nothing that makes a PDF, so here are the same pages as a web "
            "page. Open it, and print it from your browser."
        )
        return Download(f"{name}.html", failure.html, remark)


def _opponent(army: Army, list_id: str, view: View, store: Store) -> Army:
    opponent = opponent_of(army, list_id, store, view, codexes=False).army
    if not opponent.force.units:
        raise RefusalError(
            f"{opponent.force.name} has no units to play with. Choose another opponent."
        )
    return opponent


def _readings(army: Army, opponent: Army) -> tuple[converter.Reading, converter.Reading]:
    """The opponent plays by this list's rules, as it does on the other screens."""
    theirs = opponent.whole_reading
    return army.whole_reading, theirs.but(forces=tuple(e.but(rules=()) for e in theirs.forces))


def games(army: Army, list_id: str, view: View, store: Store) -> Task:
    opponent, usual = _opponent(army, list_id, view, store), Battlefield()
    distance = math.nan
    with suppress(ValueError):
        distance = float(view["apart"] or usual.distance)
    if not 1 <= distance <= FURTHEST:
        raise RefusalError(f"The sides must start from 1 to {FURTHEST} inches apart.")
    battlefield = usual._replace(distance=distance, cover=view.choice("ground", usual.cover))
    count = min(view.number("games", GAMES[1]), GAMES[-1])
    # Beside a server, workers start slowly, and a short series is over before they would pay.
    workers = 1 if count < GAMES[1] else None
    play = partial(balance, army.force, opponent.force, army.rules.game, battlefield=battlefield)

    def work(progress: Progress) -> Balance:
        result = play(games=count, progress=progress, workers=workers)
        return with_suggestion(
            result,
            _readings(army, opponent),
            progress=lambda done, total: progress(count + done, count + total),
            workers=1,
        )

    return Task(
        f'{army.force.name} against {opponent.force.name}, {distance:g}" apart',
        (army.draft, opponent.draft, battlefield, count),
        work,
        "Played {:,} of {:,} games",
    )


class GamePreview(NamedTuple):
    verdict: str
    changes: list[str]
    map: str


def missions() -> dict[str, Mission]:
    """Give those that can be read. A faulty file in the player's folder costs no other."""
    found = {}
    for name, path in mission_files().items():
        with suppress(InputError):
            found[name] = load_mission(str(path))
    return found


def mission_name(view: View) -> str:
    return view["mission"] if view["mission"] in missions() else USUAL_MISSION


def game(army: Army, list_id: str, view: View, store: Store) -> Task:
    opponent = _opponent(army, list_id, view, store)
    mission, seed = load_mission(str(mission_files()[mission_name(view)])), view.number("map", 1)
    layout = Layout(paper=view.choice("paper", Paper.A4))
    format, site = "html" if view["format"] == "html" else "pdf", site_address()

    def work(progress: Progress) -> Download:
        made = make_game(
            _readings(army, opponent),
            mission,
            seed=seed,
            progress=lambda done, total: progress(_EVENING * done // total, 100),
            workers=1,
        )
        refuse_unplayable(made)

        def printing(done: int, total: int) -> None:
            progress(_EVENING + (100 - _EVENING) * done // max(1, total), 100)

        name = safe_name(" v ".join(force.name for force in made.conversion.forces))
        linked = layout.but(links=tuple(link_to(e, site) for _, e in game_lists(made) if site))
        file = _made(name, format, lambda kind: game_document(made, kind, linked, printing))
        preview = GamePreview(made.verdict, made.said_changes, draw_map(made, layout).svg)
        return file._replace(preview=preview)

    return Task(
        f"{mission.name}: {army.force.name} against {opponent.force.name}",
        (army.draft, opponent.draft, mission, seed, layout, format),
        work,
        "Evening the sides and printing: {}% done",
    )


def cut_to(army: Army, models: Sequence[int]) -> ListDraft:
    """Leave out or thin units, so that each keeps the models that Balance advises."""
    edit, units = Edit(army.listing), army.listing.force.units
    listed = [(each, each.index) for each in army.listing.members if each.index is not None]
    fewer = {
        each.id: units[index].models - models[index] for each, index in listed if models[index]
    }
    for member, _ in listed:
        if member.id not in fewer:
            edit.remove(member.id)
    for member, _ in listed:
        if fewer.get(member.id):
            # The size of a split squad is that of the whole, with any part that was left out.
            parts = edit.parts_of(member.id)
            cut = sum(map(fewer.pop, parts)) * (member.part[1] if member.part else 1) // len(parts)
            edit.set_size(member.id, army.listing.size_of(member) - cut)
    return edit.finished()


TASKS: dict[str, Callable[[Army, str, View, Store], Task]] = {
    "print": download,
    "balance": games,
    "game": game,
}
"""Each screen that has a task makes it from the list, its id, the view and the store."""
