"""Make a fair game of two forces and a mission, or suggest how to even a series."""

from collections.abc import Sequence
from pathlib import Path

from converter import wh40k
from converter.analysis.balance.fair_game import CHECK_GAMES, FairGame, HandicapLadder, fair_game
from converter.analysis.balance.report import Balance, Suggestion
from converter.api.converting import convert
from converter.api.rule_sets import for_one_game
from converter.common.bundled import MISSIONS
from converter.common.diagnostics import InputError, error
from converter.common.home import home_folder
from converter.common.limits import UNITS_A_SIDE
from converter.common.names import did_you_mean, name_key
from converter.common.progress import Progress
from converter.mapping.result import Conversion
from converter.readers.disk import is_file, load_file
from converter.rules.loading import read_mission
from converter.rules.missions import Mission
from converter.rules.ruleset import RuleSet, RulesFile
from converter.syntax.source import decode

_ADVICE_GAMES = 40
"""A suggestion is checked with a fifth of the series, and at least this many games."""


def mission_files() -> dict[str, Path]:
    """Give the bundled missions, and then those in the player's own folder, by their names."""
    folders = (MISSIONS, home_folder() / "missions")
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def load_mission(name_or_file: str) -> Mission:
    """Read a mission. Raises `InputError` for an unknown name, or a file with a fault."""
    files, path = mission_files(), Path(name_or_file)
    if not is_file(path):
        named = [each for name, each in files.items() if name_key(name) == name_key(name_or_file)]
        if not named:
            hint = did_you_mean(name_or_file, files) or f"the missions are {', '.join(files)}"
            message = f"no mission or file is called {name_or_file}"
            raise InputError(error("unknown-mission", message, hint=hint))
        path = named[-1]
    return read_mission(RulesFile(str(path), decode(load_file(path))))


def make_game(
    readings: Sequence[wh40k.Reading],
    mission: Mission,
    rules: RuleSet | None = None,
    *,
    seed: int = 1,
    progress: Progress | None = None,
    workers: int | None = None,
) -> FairGame:
    """Even the forces of two readings. Raises `InputError` if either has no unit to field."""
    return fair_game(_ladder(readings, mission, rules, seed), CHECK_GAMES, progress, workers)


def with_suggestion(
    result: Balance,
    readings: Sequence[wh40k.Reading],
    rules: RuleSet | None = None,
    *,
    progress: Progress | None = None,
    workers: int | None = None,
) -> Balance:
    """If one side was clearly ahead in a series, find which of its figures to leave out."""
    if not result.is_lopsided:
        return result
    try:
        ladder = _ladder(readings, result.battlefield.mission, rules, result.seed, for_advice=True)
    except InputError:  # Allies with different settings can play, but cannot be cut as one list.
        return result
    games = min(max(_ADVICE_GAMES, result.games // 5), CHECK_GAMES)
    return result._replace(suggestion=Suggestion.of(fair_game(ladder, games, progress, workers)))


def _ladder(
    readings: Sequence[wh40k.Reading],
    mission: Mission,
    rules: RuleSet | None,
    seed: int,
    for_advice: bool = False,
) -> HandicapLadder:
    readings = for_one_game(readings)
    first, second = (_one_army(reading, mission, rules) for reading in readings)
    if first.name == second.name:
        first, second = first.but(name=f"{first.name} (A)"), second.but(name=f"{second.name} (B)")
    both = wh40k.Reading(
        diagnostics=tuple(each for reading in readings for each in reading.diagnostics),
        files=tuple(each for reading in readings for each in reading.files),
    )

    def converted(forces: Sequence[wh40k.Force]) -> Conversion:
        return convert(both.but(forces=tuple(forces)), rules)

    return HandicapLadder((first, second), mission, converted, seed, for_advice)


def refuse_unplayable(game: FairGame) -> None:
    """Raise `InputError` for a game that could not be evened, since nobody wants to print it."""
    if not game.is_even:
        hint = "try another mission, or give each side something that can hurt the other"
        raise InputError(error("cannot-be-evened", game.verdict.rstrip("."), hint=hint))


def _one_army(reading: wh40k.Reading, mission: Mission, rules: RuleSet | None) -> wh40k.Force:
    """An input's forces, such as a roster's detachments, fight as one."""
    conversion = convert(reading, rules)
    pairs = zip(conversion.reading.forces, conversion.forces, strict=True)
    forces = [source for source, force in pairs if force.units]
    if not forces:
        span = reading.forces[0].span if reading.forces else None
        nothing = error("no-units", "each side needs at least one unit", span)
        raise InputError(*conversion.diagnostics, nothing)
    army = forces[0]
    UNITS_A_SIDE.check(sum(len(force.units) for force in conversion.forces), army.span)
    settings = {tuple(each.but(span=None) for each in force.overrides) for force in forces}
    if len(settings) > 1:
        message = "its armies have different settings or overrides, so they cannot be one side"
        raise InputError(error("several-armies", message, army.span, "make them one list"))
    units = [
        unit.but(
            edition=unit.edition or (force.edition if force.edition != army.edition else None),
            **{
                link: key and f"{number}.{key}"
                for link in ("key", "attached_to", "rides_in")
                for key in [getattr(unit, link)]
            },
        )
        for number, force in enumerate(forces)
        for unit in force.units
    ]
    return army.but(
        name=" and ".join(dict.fromkeys(force.name for force in forces)),
        kind="army",
        units=tuple(units),
        skipped=tuple(each for force in forces for each in force.skipped),
        rules=(*army.rules, *(wh40k.StatedRules(name=name) for name in mission.rules)),
    )
