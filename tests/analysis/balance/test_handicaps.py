from itertools import pairwise

import converter
from converter.analysis.balance.handicaps import cut_down, cuts_in_words, handicaps, in_state
from converter.stargrunt import Fatigue, Motivation

LIST = b"""Army: Patrol
Codex: Imperial Guard
Motivation: low
Infantry Squad: plasma gun, in Chimera
Platoon Command Squad: commander
Infantry Squad: flamer
Chimera
Sentinel Squadron x2
"""


def patrol():
    conversion = converter.convert(converter.read_bytes(LIST))
    return conversion.reading.forces[0], conversion.forces[0]


def converted(source):
    return converter.convert(converter.Reading(forces=(source,))).forces[0]


def test_handicaps_grow_and_those_that_cost_no_figure_come_first():
    source, force = patrol()
    keener, tired, *rest = handicaps(source, force, force)
    assert (keener.enemy_motivation, keener.fatigue) == (Motivation.MEDIUM, None)
    assert (tired.fatigue, cuts_in_words(source, tired.models)) == (Fatigue.TIRED, [])
    assert all((a.left_out, a.cost) < (b.left_out, b.cost) for a, b in pairwise([tired, *rest]))
    whole = [unit.models for unit in source.units]
    assert all(kept <= had for each in rest for kept, had in zip(each.models, whole, strict=True))


def test_units_go_from_the_end_a_vehicle_at_a_time_and_the_commander_last():
    source, force = patrol()
    cuts = [each.models for each in handicaps(source, force, force) if each.models]
    stages = dict.fromkeys((*map(bool, models[:4]), models[4]) for models in cuts)
    assert list(stages)[-5:] == [
        (1, 1, 1, 1, 1),
        (1, 1, 1, 1, 0),
        (1, 1, 1, 0, 0),
        (1, 1, 0, 0, 0),
        (1, 0, 0, 0, 0),
    ]
    assert min(models[0] for models in cuts) == 6


def test_a_thinned_squad_keeps_its_leader_and_its_gun_and_walks_without_its_transport():
    source, _ = patrol()
    models = (6, 5, 10, 0, 1)
    squad = converted(cut_down(source, models)).units[0]
    assert (squad.figures, squad.rides_in) == (6, None)
    assert any(figure.leader for figure in squad.roster)
    assert "Plasma gun" in [weapon.name for weapon in squad.weapons]
    assert cuts_in_words(source, models) == [
        "leaves out Chimera",
        "thins Infantry Squad from 10 models to 6, Scout Sentinel Squadron from 2 models to 1",
    ]


def test_a_new_motivation_replaces_the_lists_own():
    force = converted(in_state(patrol()[0], Motivation.HIGH, Fatigue.TIRED))
    assert {(unit.motivation, unit.fatigue) for unit in force.units} == {("high", "tired")}
