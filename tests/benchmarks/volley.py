"""Times the exact odds of a volley with empty caches: `python -m tests.benchmarks.volley`."""

import time

import icepool

from converter.engine import exact
from converter.engine.fire import Volley, fire_odds
from converter.engine.wounds import Figures
from converter.rules.game import GameRules
from converter.stargrunt import Die

FIVE = (Die.D12, Die.D12, Die.D10, Die.D8, Die.D8)
TEN_FIGURES = (Figures.fresh(Die.D6, 10),)
MIXED_MOB = (Figures.fresh(Die.D4, 29), Figures.fresh(Die.D8, 1, wounds=2))
CASES = (
    ("5 dice at 10 figures", FIVE, TEN_FIGURES),
    ("20 d12 at 10 figures", (Die.D12,) * 20, TEN_FIGURES),
    ("20 d12 at 30 mixed figures", (Die.D12,) * 20, MIXED_MOB),
)


def forget():
    for cached in vars(exact).values():
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()


def best_time(work):
    times = []
    for _ in range(7):
        forget()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def hits_by_icepool():
    """Only as far as the hits, for the five dice."""

    def against(to_beat):
        scored = [icepool.d(die).map(lambda n: icepool.Vector((n > to_beat, n))) for die in FIVE]
        return sum(scored[1:], scored[0]).map(hits, star=True)

    def hits(higher, total):
        return total // 4 + (icepool.d4 <= total % 4).if_else(1, 0) if higher > 1 else 0

    return icepool.d4.map(against)


def main():
    baseline = best_time(hits_by_icepool)
    print(f"{'icepool, 5 dice, hits only':30}{baseline * 1000:7.1f} ms")
    for name, dice, squad in CASES:
        volley = Volley.of(dice, Die.D4, Die.D8, GameRules())
        seconds = best_time(lambda volley=volley, squad=squad: fire_odds(volley, squad))
        print(f"{name:30}{seconds * 1000:7.1f} ms{seconds / baseline:7.2f} x icepool")


if __name__ == "__main__":
    main()
