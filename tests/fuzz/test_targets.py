"""A short, seeded run of each harness. `run.py` is the long one."""

import random

import pytest

from tests.fuzz.mutations import mutate
from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_mutated_inputs_give_cards_or_an_error(name, monkeypatch):
    monkeypatch.delenv("SG40K_CORPUS", raising=False)
    target, dice = TARGETS[name], random.Random(1)
    seeds = target.seeds()
    for _ in range(25):
        target.check(mutate(dice.choice(seeds), seeds, dice))
