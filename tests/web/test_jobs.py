import threading

from converter import InputError
from converter.common.diagnostics import error
from converter.web.jobs import Job, Jobs, Task


def started(jobs, work):
    jobs.start(job := Job(Task("A job", (), work, "{} of {}"), "list", "screen"))
    return job


def test_a_job_shows_its_progress_and_can_be_stopped():
    jobs, halfway, go_on = Jobs(), threading.Event(), threading.Event()

    def work(progress):
        progress(1, 2)
        halfway.set()
        go_on.wait(30)
        progress(2, 2)
        return "finished"

    job = started(jobs, work)
    assert halfway.wait(30)
    assert (job.running, job.done, job.total) == (True, 1, 2)
    jobs.stop(job.id)
    go_on.set()
    jobs.close()
    assert (job.running, job.result, job.done) == (False, None, 1)


def test_a_refusal_becomes_a_sentence():
    jobs, begun = Jobs(), threading.Event()

    def work(progress):
        begun.set()
        raise InputError(error("no-units", "there are no units", hint="add one"))

    job = started(jobs, work)
    assert begun.wait(30)
    jobs.close()
    assert job.failure == "There are no units. Add one."


def test_jobs_need_no_thread_and_a_new_one_stops_its_like():
    waiting = []
    jobs = Jobs(waiting.append)
    first, second = started(jobs, lambda _: "first"), started(jobs, lambda _: "second")
    for run in waiting:
        run()
    assert (first.result, second.result) == (None, "second")
