import multiprocessing
import os
import time

import pytest

from converter.common.workers import WorkerCrashedError, in_parallel


def test_results_keep_their_order():
    assert list(in_parallel(abs, [-3, 2, -1], workers=2)) == [3, 2, 1]


def test_a_crashed_worker_is_one_plain_error_and_leaves_no_process():
    with pytest.raises(WorkerCrashedError, match="stopped unexpectedly"):
        list(in_parallel(os._exit, [1, 1], workers=2))
    assert multiprocessing.active_children() == []


def test_stopping_early_ends_the_workers():
    results = in_parallel(time.sleep, [0, 600, 600], workers=2)
    next(results)
    with pytest.raises(KeyboardInterrupt):
        results.throw(KeyboardInterrupt())
    assert multiprocessing.active_children() == []
