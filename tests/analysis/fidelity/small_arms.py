"""A narrow trial: squads of ten with one small arm, each against each."""

from math import ceil

import converter
from converter.analysis.fidelity.compared_units import compared_units
from converter.analysis.fidelity.trials import Trial, run_trials
from converter.engine.fire import Volley, fire_means
from converter.engine.wounds import Figures
from converter.stargrunt import Die

INCHES = 12
# Name, WS, BS, T, Sv; then the gun's range, S, AP and type.
SQUADS = """\
Conscript 2 2 3 5+ 24 3 - Rapid Fire
Guardsman 3 3 3 5+ 24 3 - Rapid Fire
Veteran 3 4 3 5+ 24 3 - Rapid Fire
Stormtrooper 3 4 3 4+ 18 3 3 Rapid Fire
Marine 4 4 4 3+ 24 4 5 Rapid Fire
Scout 3 3 4 4+ 24 4 5 Rapid Fire
Terminator 4 4 4 2+ 24 4 5 Assault 2
Shasla 2 3 3 4+ 30 5 5 Rapid Fire
Pathfinder 2 3 3 4+ 18 5 5 Assault 1
Kroot 4 3 3 - 24 4 6 Rapid Fire
Ork 4 2 4 6+ 18 4 6 Assault 2
Grot 2 3 2 - 12 3 - Assault 1
Guardian 3 3 3 5+ 12 4 5 Assault 2
Avenger 4 4 3 4+ 18 4 5 Assault 2
Termagant 3 3 3 6+ 12 4 5 Assault 1
Devilgaunt 3 3 3 6+ 18 4 - Assault 3
Necron 4 4 4 4+ 24 4 5 Rapid Fire
Immortal 4 4 4 3+ 24 5 4 Rapid Fire
Plaguemarine 4 4 5 3+ 24 4 5 Rapid Fire"""


def _sheet(line):
    name, ws, bs, toughness, save, inches, strength, ap, kind = line.split(maxsplit=8)
    return (
        f"{name} Squad\nWS BS S T W I A Ld Sv\n{name} {ws} {bs} 3 {toughness} 1 3 1 7 {save}\n"
        f"Composition: 10\nWargear: {name}gun\n\nWeapon | Range | S | AP | Type\n"
        f'{name}gun | {inches}" | {strength} | {ap} | {kind}\n\n'
    )


def correlations(rules):
    """As the engine plays it; and by the rulebook, from quality, firepower, impact and armour."""
    reading = converter.read_bytes("".join(map(_sheet, SQUADS.splitlines())).encode())
    result = converter.convert(reading, converter.load_rules(rules))
    played = run_trials(compared_units(result), result.rules.game)[0].by_range()[INCHES]
    assert len(played.rows) == 19 * 19
    plain = [
        row._replace(in_stargrunt=_by_the_rulebook(row.firer.card, row.target.card, result))
        for row in played.rows
    ]
    return played.rank_correlation, Trial(plain).rank_correlation


def _by_the_rulebook(firer, target, result):
    quality = firer.quality.die
    range_die = Die.D4.shift(ceil(INCHES / quality) - 1)
    volley = Volley.of((quality, firer.firepower_die), range_die, firer.impact, result.rules.game)
    return round(fire_means(volley, (Figures.fresh(target.armour, target.figures),)).casualties, 9)
