"""When the trainer may begin a step, by a clock that the test sets."""

import pytest

from lrgui.training import turns


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(turns, "perf_counter", lambda: now[0])
    return now


def test_no_step_begins_that_would_run_into_a_frame(clock):
    sharing = turns.Turns(lambda: None)
    sharing.next_frame = 100.005
    assert sharing.allow(0.004, large=False) and not sharing.allow(0.006, large=False)
    clock[0] = 101  # the frame never came
    assert sharing.allow(0.006, large=False)
    with sharing.drawing():
        assert not sharing.allow(1e-6, large=False)


def test_frames_with_no_time_between_them_leave_a_turn(clock):
    woken = []
    sharing = turns.Turns(lambda: woken.append(True))
    with sharing.drawing(), sharing.drawing():
        pass
    with sharing.drawing():
        assert woken == [True] and sharing.allow(5, large=False)
        sharing.take()
        assert sharing.allow(1e-4, large=False) and not sharing.allow(5, large=False)
        clock[0] += 0.01
        assert not sharing.allow(1e-4, large=False)


def test_only_large_steps_wait_for_other_jobs(clock):
    sharing = turns.Turns(lambda: None)
    with sharing.other_job():
        with sharing.other_job():
            pass
        assert sharing.allow(1, large=False) and not sharing.allow(1, large=True)
    assert sharing.allow(1, large=True)
