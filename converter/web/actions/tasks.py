"""The long jobs that a page can start: a download, and a series of games."""

from collections.abc import Callable
from functools import partial

import converter
from converter import Conversion, Layout, NoPrinterError
from converter.analysis.balance.battlefield import Battlefield
from converter.analysis.balance.report import balance
from converter.common.files import safe_name
from converter.common.progress import Progress
from converter.web.actions.press import Press
from converter.web.armies import Army
from converter.web.jobs import Download
from converter.web.problems import RefusalError
from converter.web.rivals import rivals_of
from converter.web.view import View
from converter.writers.choices import CardSize, Paper, Part
from converter.writers.typesetting.plan import parts_for

Work = Callable[[Progress], object]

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
    CardSize.SLEEVE: ("Sleeve", "63 × 88 mm, nine to a page"),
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


def prints_codex(army: Army, view: View) -> bool:
    return view["what"] == "codex" or not army.force.units


def chosen_parts(army: Army, view: View) -> set[Part]:
    """Until the player chooses, those that suit what is printed."""
    if view["parts"]:
        return {part for part in PARTS if part in view["parts"].split(",")}
    forces = [army.force]
    if prints_codex(army, view):
        forces = [force for each in army.codex_conversions() for force in each.forces]
    parts = {part for force in forces for part in parts_for(force, Layout())}
    return parts | {Part.ARMOURY} if not any(force.units for force in forces) else parts


def download(press: Press, list_id: str) -> Work:
    army, view = press.army, press.view
    format = view["format"] if view["format"] in FORMATS else "pdf"
    layout = Layout(
        paper=view.choice("paper", Paper.A4),
        size=view.choice("size", CardSize.STANDARD),
        parts=frozenset(chosen_parts(army, view)),
    )
    if not layout.parts and format in ("pdf", "html"):
        raise RefusalError("Tick at least one part to print.")
    codexes = prints_codex(army, view)

    def work(progress: Progress) -> Download:
        conversion = army.printable(codexes=codexes)
        name = _file_name(conversion)
        try:
            return Download(
                f"{name}.{format}", converter.render(conversion, format, layout, progress)
            )
        except NoPrinterError as failure:
            remark = (
                "This computer has nothing that makes a PDF, so here are the same pages as a web "
                "page. Open it, and print it from your browser."
            )
            return Download(f"{name}.html", failure.html, remark)

    return work


def _file_name(conversion: Conversion) -> str:
    return safe_name(", ".join(force.name for force in conversion.forces))


def games(press: Press, list_id: str) -> Work:
    army, view = press.army, press.view
    rival = rivals_of(army, list_id, press.store, view, codexes=False).force
    usual = Battlefield()
    battlefield = usual._replace(
        distance=min(max(view.number("apart", int(usual.distance)), 1), 240),
        cover=view.choice("ground", usual.cover),
    )
    count = min(view.number("games", GAMES[1]), GAMES[-1])
    # Beside a server, workers start slowly, and a short series is over before they would pay.
    workers = 1 if count < GAMES[1] else None
    play = partial(balance, army.force, rival, army.rules.game, battlefield=battlefield)
    return lambda progress: play(games=count, progress=progress, workers=workers)


TASKS: dict[str, Callable[[Press, str], Work]] = {"download": download, "games": games}
