import multiprocessing
import os
import sys
import time
from multiprocessing.connection import Connection

import pytest

from converter.common.diagnostics import InputError
from converter.common.workers import in_parallel


def test_results_keep_their_order():
    assert list(in_parallel(abs, [-3, 2, -1], workers=2)) == [3, 2, 1]


def test_a_crashed_worker_is_one_plain_error_and_leaves_no_process():
    with pytest.raises(InputError, match="stopped unexpectedly"):
        list(in_parallel(os._exit, [1, 1], workers=2))
    assert multiprocessing.active_children() == []


def test_stopping_early_ends_the_workers():
    results = in_parallel(time.sleep, [0, 600, 600], workers=2)
    next(results)
    with pytest.raises(KeyboardInterrupt):
        results.throw(KeyboardInterrupt())
    assert multiprocessing.active_children() == []


def stall_in_a_finaliser(mark):
    """The first job waits until the second has come to its finaliser."""

    class Slow:
        def __del__(self):
            (mark.parent / "finalising").touch()
            time.sleep(600)

    if mark.name == "first":
        while not (mark.parent / "finalising").exists():
            time.sleep(0.02)
        return
    try:
        Slow()
        time.sleep(600)
    finally:
        mark.touch()


@pytest.mark.skipif(sys.platform == "win32", reason="a worker is ended there without a signal")
def test_a_worker_stopped_in_a_finaliser_says_nothing_and_tidies_up(tmp_path, capfd, monkeypatch):
    monkeypatch.setattr(sys, "unraisablehook", sys.__unraisablehook__)
    results = in_parallel(stall_in_a_finaliser, [tmp_path / "first", tmp_path / "tidied"], 2)
    next(results)
    results.close()
    assert capfd.readouterr().err == ""
    assert (tmp_path / "tidied").exists()


def die_while_answering(_):
    def send_half(pipe, data):
        os.write(pipe.fileno(), len(data).to_bytes(4, "big") + bytes(data)[: len(data) // 2])
        os._exit(1)

    Connection._send_bytes = send_half
    return "an answer"


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe there carries whole messages")
def test_a_worker_that_dies_half_way_through_its_answer_is_not_awaited():
    # The pools of the standard library wait for the other half for ever.
    with pytest.raises(InputError, match="stopped unexpectedly"):
        list(in_parallel(die_while_answering, [1, 2], workers=2))
