"""Thousands of weights take bounded memory, and hold up no newer scene."""

from threading import Event

import numpy as np
import pytest
from driver import clouds
from table_cases import wide

from lrgui.core.settings import Settings
from lrgui.core.steps import Evaluation, State
from lrgui.data.scene import Scene
from lrgui.solver.run import Run
from lrgui.training import long_work, session, trainer
from lrgui.training.history import CAPACITY, HISTORY_BYTES, Checkpoints, History

LARGEST = np.zeros((8, 1001))


def test_the_history_makes_room_for_larger_weights():
    history = History(np.zeros((1, 2)))
    for step in range(CAPACITY):
        history.add(step, 0, np.nan, np.zeros((1, 2)))
    history.branch(CAPACITY - 1, lambda old: np.zeros((len(old), *LARGEST.shape)), LARGEST.size, new_objective=True)
    for step in range(CAPACITY - 1, CAPACITY + 600):
        history.add(step, 1, np.nan, LARGEST)
    trace = history.trace()
    assert trace.thetas.base.nbytes <= HISTORY_BYTES
    assert (trace.steps[0], trace.steps[-1]) == (0, CAPACITY + 599)
    assert trace.outdated == np.count_nonzero(trace.values == 0) > 0


def test_checkpoints_hold_no_huge_matrix():
    matrix = np.broadcast_to(0.0, (LARGEST.size,) * 2)
    here = Evaluation(LARGEST, 0, LARGEST, matrix)
    for memory, age in ((here, 3), ((here, matrix), 0)):  # Newton's, and BFGS's
        checkpoints = Checkpoints(State(LARGEST), matrices=True)
        checkpoints.add(State(LARGEST, 3, memory), State(LARGEST, 2, memory))
        state, previous = checkpoints.leading_to(5)
        assert (state.age, state.memory, previous) == (age, None, None)


@pytest.fixture
def stall(monkeypatch):
    """Makes a function wait, as one long call into LAPACK does, for any but the smallest problem."""
    begun, over = Event(), Event()
    monkeypatch.setattr(long_work, "HEAVY", 1_000)
    monkeypatch.setattr(trainer, "PATIENCE", 0)

    def stalling(owner, name):
        quick = getattr(owner, name)

        def slow(*given):
            if len(getattr(given[0], "problem", given[0]).data) > 40:
                begun.set()
                over.wait(30)
            return quick(*given)

        monkeypatch.setattr(owner, name, slow)
        return begun

    yield stalling
    over.set()
    long_work.interruptibly(lambda _: None, lambda: None)  # it waits for its turn


@pytest.mark.parametrize("slow", [(session, "find_optimum"), (Run, "step")], ids=["setting up", "a step"])
def test_a_newer_scene_does_not_wait_for_a_long_call(stall, slow):
    begun, easy, running = stall(*slow), Scene(clouds()), trainer.Trainer()
    running.open(Scene(wide(), Settings(optimizer="newton")))
    assert begun.wait(10)
    running.change(easy)
    running.catch_up(10)
    running.close()
    assert running.latest.fit.problem.scene is easy and not running.errors


def test_the_window_says_that_it_is_setting_up(app, stall):
    begun = stall(session, "find_optimum")
    app.state.document.replace_data(wide())
    app.wait(lambda: begun.is_set() and "optimum of 6 weights" in app.find("notice").text())
    app.trigger("undo")
    assert "optimum" not in app.find("notice").text()
