"""Write a game: as one document with its map, as data, or as the two evened lists."""

import json

from markupsafe import Markup

from converter.analysis.balance.fair_game import FairGame
from converter.analysis.balance.terrain import ROAD_WIDTH, lay_out
from converter.common.progress import Progress
from converter.writers.army_list import write_army_lists
from converter.writers.chapters import Illustration
from converter.writers.chapters.mission import briefing, goal_in_words, mission_page
from converter.writers.choices import Part
from converter.writers.content.card import shortened
from converter.writers.content.tables import safe
from converter.writers.fonts import text_width
from converter.writers.json import write_json
from converter.writers.layout import Layout
from converter.writers.printing.document import write_document
from converter.writers.printing.html import fill
from converter.writers.sides import with_distinct_ids
from converter.writers.typesetting.geometry import SHEETS

_MARGIN = 13
"""The map has this many points around it, for its scale and the names of the zones."""
_TALLEST = 380


def draw_map(game: FairGame, layout: Layout) -> Illustration:
    """Draw the table as SVG, in greys."""
    (across, deep), width = game.mission.table, SHEETS[layout.paper].text_width
    scale = min((width - 2 * _MARGIN) / across, (_TALLEST - 2 * _MARGIN) / deep)
    height = deep * scale + 2 * _MARGIN + 4
    left = (width - across * scale) / 2
    svg = fill(
        "map.svg",
        layout,
        mission=game.mission,
        features=lay_out(game.mission, game.seed),
        zones=[
            (game.orders(side), shortened(safe(force.name), 28))
            for side, force in enumerate(game.conversion.forces)
        ],
        width=width,
        height=height,
        scale=scale,
        road_width=ROAD_WIDTH,
        text_width=text_width,
        x=lambda inches: round(left + inches * scale, 1),
        y=lambda inches: round(_MARGIN + (deep - inches) * scale, 1),
    )
    return Illustration(Markup(svg), height)


def game_document(
    game: FairGame, format: str, layout: Layout, progress: Progress | None = None
) -> bytes:
    """Make the whole pack, as `pdf` or `html`."""
    conversion = game.conversion.but(forces=with_distinct_ids(game.conversion.forces))
    game = game._replace(conversion=conversion)
    opening = [mission_page(game, draw_map(game, layout)), briefing(game, 0), briefing(game, 1)]
    if layout.parts is None:
        # A briefing lists the force, and the cards have its dice.
        layout = layout.but(without=layout.without | {Part.ROSTER})
    return write_document(conversion, format, layout, progress, opening)


def game_json(game: FairGame) -> str:
    record = json.loads(write_json(game.conversion))
    mission = game.mission
    sides = [
        game.orders(side).model_dump(mode="json", exclude_none=True)
        | {"to_win": goal_in_words(game, side)}
        for side in (0, 1)
    ]
    terrain = [
        {"scenery": scenery, "at": [centre.real, centre.imag], "radius": radius}
        for scenery, centre, radius, _ in lay_out(mission, game.seed)
    ]
    scenario = mission.model_dump(mode="json", exclude={"attacker", "defender"}, exclude_none=True)
    own = {
        "format": record["format"],
        "scenario": scenario | {"terrain": terrain, "sides": sides},
        "seed": game.seed,
        "win_rate": game.win_rate,
        "interval": game.interval,
        "games": game.games,
        "draws": game.draws,
        "even": game.is_even,
        "verdict": game.verdict,
        "changes": game.said_changes,
    }
    return json.dumps(own | record, indent=2) + "\n"


def game_lists(game: FairGame) -> list[tuple[str, str]]:
    """Give each force's name, and its list as it is to be fielded."""
    whole = game.conversion
    lists = []
    for side, force in enumerate(whole.forces):
        alone = whole.but(
            forces=(force,), reading=whole.reading.but(forces=whole.reading.forces[side : side + 1])
        )
        said = [f"Evened for {game.mission.name}.", *(f"It {c}." for c in game.changes[side])]
        notes = "".join(f"# {safe(each)}\n" for each in said)
        lists.append((force.name, f"{write_army_lists(alone)}\n{notes}"))
    return lists


def game_text(game: FairGame) -> str:
    """Say what the game is, what was changed, and how the check came out."""
    lines = [f"{game.mission.name}, map {game.seed}"]
    for side, force in enumerate(game.conversion.forces):
        value = f"{game.values[side]:,}"
        value += f", now {force.value:,}" * (force.value != game.values[side])
        role = game.orders(side).name
        lines.append(f"  {force.name} ({role}; value {value}). {goal_in_words(game, side)}")
    changes = [f"  {each}" for each in game.said_changes]
    lines += ["To even it:", *changes] if changes else ["Both lists are played as they stand."]
    return "\n".join(map(safe, (*lines, game.verdict)))
