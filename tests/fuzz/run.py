"""Coverage-guided fuzzing: `python -m tests.fuzz.run TARGET [MINUTES] [FOLDER]`.

It needs `pip install -e ".[fuzz]"`. It goes on after a failure, and saves one input for each place
that fails or hangs in FOLDER (`out/fuzz` unless given). Minutes are of processor time;
SIGTERM, as from `timeout`, ends a run early, and it still reports what it did.
"""

import os
import random
import resource
import signal
import sys
import time
import traceback
from pathlib import Path

import atheris

_HANG_SECONDS = 20


class HangError(BaseException):
    pass


def _hang(*_):
    raise HangError


def _instrumented_targets():
    # Watching the slow stages after the readers would cost most of the inputs.
    root = Path(__file__).parents[2]
    unwatched = [
        ".".join(path.relative_to(root).with_suffix("").parts)
        for package in ("engine", "analysis", "validation", "writers")
        for path in (root / "converter" / package).rglob("*.py")
    ]
    # The readers are imported late, when first used, so the hook must stay in place.
    atheris.instrument_imports(include=["converter"], exclude=unwatched).__enter__()
    from tests.fuzz.targets import TARGETS

    return TARGETS


def _remember_codexes():
    """A list reads the bundled codexes that it may mean, which would take most of the time."""
    from converter.api import reading

    read, readings = reading.read_source, {}

    def read_source(source, shelf, including=()):
        if not including:
            return read(source, shelf)
        if source.data not in readings:
            readings[source.data] = read(source, shelf, including)
        return readings[source.data]

    reading.read_source = read_source


def main(name, minutes="10", folder="out/fuzz"):
    from tests.fuzz.mutations import mutate

    target = _instrumented_targets()[name]
    _remember_codexes()
    seeds, found, runs, stopped = target.seeds(), set(), 0, []
    for seed in seeds:
        target.check(seed)
    signal.signal(signal.SIGVTALRM, _hang)
    signal.signal(signal.SIGTERM, lambda *_: stopped.append(True))
    started = time.process_time(), time.monotonic()

    def attempt(data):
        nonlocal runs
        runs += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, _HANG_SECONDS)
        try:
            target.check(data)
        except (Exception, HangError) as failure:
            _save(failure, data, Path(folder) / name, found)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if stopped or time.process_time() - started[0] > 60 * float(minutes):
            print(f"{name}: {runs:,} inputs, {len(found)} failures, {_cost(*started)}", flush=True)
            os._exit(bool(found))

    def mutator(data, most, seed):
        dice = random.Random(seed)
        start = data if len(data) > 2 and dice.random() < 0.8 else dice.choice(seeds)
        return mutate(start, seeds, dice)[:most]

    flags = [f"-max_len={target.longest}", "-len_control=0", "-verbosity=0", "-seed=1"]
    # Hangs are judged by processor time, above: libFuzzer would judge them by the clock.
    flags += ["-report_slow_units=3600", "-handle_term=0", f"-artifact_prefix={folder}/"]
    Path(folder).mkdir(parents=True, exist_ok=True)
    atheris.Setup([sys.argv[0], *flags], attempt, custom_mutator=mutator)
    atheris.Fuzz()


def _cost(processor, clock):
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return (
        f"{(time.process_time() - processor) / 60:.1f} processor minutes in "
        f"{(time.monotonic() - clock) / 60:.1f} by the clock, {megabytes} MB at most"
    )


def _save(failure, data, folder, found):
    frames = traceback.extract_tb(failure.__traceback__)
    ours = [each for each in frames if "converter" in Path(each.filename).parts] or frames
    place = f"{type(failure).__name__}-{Path(ours[-1].filename).stem}-{ours[-1].name.strip('<>')}"
    if place not in found:
        found.add(place)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(data)
        (folder / f"{place}.log").write_text("".join(traceback.format_exception(failure)), "utf-8")
        print(f"{folder / place}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
