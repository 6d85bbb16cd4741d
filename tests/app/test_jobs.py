"""The runner of background jobs, with no window."""

import threading
import time
from concurrent.futures import CancelledError
from functools import partial

import pytest

from lrgui.app.jobs import JobRunner
from lrgui.core.messages import InputError


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def runner(warnings):
    runner = JobRunner(lambda: None, warnings.append)
    yield runner
    runner.close()


def drain(runner):
    deadline = time.monotonic() + 10
    while runner.busy():
        assert time.monotonic() < deadline
        runner.collect()


def test_work_is_done_elsewhere_and_handed_over_here(runner):
    here, heard = threading.current_thread(), []

    def done(outcome):
        heard.append((outcome.result() is here, threading.current_thread() is here))

    runner.start(threading.current_thread, done)
    runner.start(threading.current_thread, done, "saves")
    job = runner.start_long(lambda progress: threading.current_thread(), done)
    assert not heard
    drain(runner)
    assert heard == [(False, True)] * 3 and job.over


def test_a_queue_keeps_its_order_and_waits_for_no_other(runner):
    release, written, heard = threading.Event(), [], []
    runner.start(partial(release.wait, 10), heard.append, "slow")
    for number in range(300):
        runner.start(partial(written.append, number), lambda _, number=number: heard.append(number), "saves")
        runner.collect()
    runner.finish("saves")
    assert written == heard == list(range(300))
    assert runner.busy("slow") and not runner.busy("saves")
    release.set()


def test_closing_finishes_the_writes(runner):
    written = []
    runner.start(partial(time.sleep, 0.05), print, "saves")
    runner.start(partial(written.append, "last"), print, "saves")
    runner.close()
    assert written == ["last"]


def test_only_unusable_input_becomes_a_warning(runner, warnings):
    def fail(error):
        raise error

    runner.start(partial(fail, error := InputError("no")), lambda outcome: outcome.result())
    drain(runner)
    runner.start(partial(fail, ZeroDivisionError()), lambda outcome: outcome.result())
    with pytest.raises(ZeroDivisionError):
        drain(runner)
    assert warnings == [error]


@pytest.mark.parametrize("how", ["stop", "close"])
def test_a_read_that_cannot_be_interrupted_holds_nothing_up(runner, how):
    release, heard = threading.Event(), []
    job = runner.start_long(lambda progress: release.wait(30), heard.append)
    started = time.monotonic()
    job.stop() if how == "stop" else runner.close()
    assert time.monotonic() - started < 5 and not runner.busy()
    with pytest.raises(CancelledError):
        job.report(0.5)
    release.set()
    time.sleep(0.05)
    assert not runner.collect() and not heard
