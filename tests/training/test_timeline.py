from dataclasses import replace

import numpy as np
import pytest
from driver import clouds, dataset

from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import Settings
from lrgui.data.edits import Patch, with_class_renamed
from lrgui.data.scene import Scene
from lrgui.solver.fitting import fit_scene
from lrgui.training.history import CAPACITY, MOST_MARKS
from lrgui.training.pace import automatic_pace
from lrgui.training.session import Session

FOUR_POINTS = dataset([1, 2, 3, 4], [0, 1, 0, 1])
PROBES = np.random.default_rng(1).normal(0, 2, (20, 2))


def session_of(data, steps=0, **settings):
    session = Session()
    session.open(Scene(data, Settings(**settings)), None, 0)
    advance(session, steps)
    return session


def advance(session, steps):
    for _ in range(steps):
        session.timeline.advance(None)


def weights(session):
    return session.snapshot(0).model.weights


def test_steps_match_the_hand_calculation():
    session = session_of(FOUR_POINTS, 2, rate=0.1, standardize=False)
    assert weights(session)[0] == pytest.approx([-0.00156169, 0.04531538], abs=1e-8)
    assert session.snapshot(0).fit.trace.values == pytest.approx([np.log(2), 0.68748294, 0.68369769], abs=1e-8)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_back_and_forward_again_gives_the_same_steps(optimizer):
    session, seen = session_of(clouds(), optimizer=optimizer), []
    for _ in range(12):
        seen.append(weights(session))
        advance(session, 1)
    for step in (11, 3, 0, 7):
        session.timeline.seek(step)
        assert np.array_equal(weights(session), seen[step])
    session.timeline.step_forward(None)
    assert np.array_equal(weights(session), seen[8])
    assert session.snapshot(0).fit.last_step == 12


def test_going_back_to_a_recorded_step_shows_its_working_without_taking_it_again(monkeypatch):
    session = session_of(clouds(), 4, optimizer="momentum")
    taken = session.snapshot(0).fit
    advance(session, 5)
    monkeypatch.setattr(session.timeline.run, "step", None)
    session.timeline.seek(4)
    shown = session.snapshot(0).fit
    assert (shown.step, shown.value) == (4, taken.value)
    assert shown.state.working is taken.state.working and shown.previous is taken.previous


@pytest.mark.parametrize("optimizer", ["gd", "minibatch", "adam"])
def test_a_step_that_was_not_recorded_is_taken_again_exactly(optimizer):
    session = session_of(clouds(), 2200, optimizer=optimizer, rate=1e-4)
    session.timeline.seek(2147)
    alone = fit_scene(Scene(clouds(), Settings(optimizer=optimizer, rate=1e-4, steps=2147)))
    assert 2147 not in session.snapshot(0).fit.trace.steps
    assert np.array_equal(weights(session), alone.weights)


@pytest.mark.parametrize("change", [{}, {"standardize": False}, {"degree": 3}, {"l2": 1.0}, {"optimizer": "newton"}])
def test_the_boundary_does_not_jump_at_an_edit(change):
    session = session_of(clouds(), 5)
    before = session.snapshot(0).model.predict_proba(PROBES)
    moved = Patch.adding(session.scene.data, np.array([[40.0, -7.0]]), 0).apply(session.scene.data)
    session.change(Scene(moved, Settings(**change)))
    after = session.snapshot(0)
    assert after.model.predict_proba(PROBES) == pytest.approx(before, abs=1e-10)
    assert (after.fit.step, after.fit.trace.marks) == (5, (5,))


def test_swapping_or_renaming_classes_keeps_each_side():
    session = session_of(clouds(), 5)
    before = session.snapshot(0).model.predict_proba(PROBES)
    session.change(Scene(session.scene.data.with_classes([1, 0])))
    session.change(Scene(with_class_renamed(session.scene.data, 0, "cats")))
    assert session.snapshot(0).model.predict_proba(PROBES)[:, ::-1] == pytest.approx(before)


def test_steps_before_an_edit_can_be_visited_and_left():
    session = session_of(clouds(), 3)
    third = session.snapshot(0).model.predict_proba(PROBES)
    advance(session, 3)
    session.change(Scene(clouds(seed=5)))
    advance(session, 4)
    last = weights(session)
    session.timeline.seek(3)
    assert session.snapshot(0).model.predict_proba(PROBES) == pytest.approx(third)
    for _ in range(7):
        session.timeline.step_forward(None)
    assert np.array_equal(weights(session), last)
    session.timeline.seek(3)
    advance(session, 1)
    assert list(session.snapshot(0).fit.trace.steps) == [0, 1, 2, 3, 3, 4]


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "adam", "newton"])
def test_recording_the_loss_changes_no_step_on_many_points(optimizer):
    scene = Scene(clouds(20_000), Settings(optimizer=optimizer, l2=0.1, steps=3))
    session = session_of(scene.data, 3, optimizer=optimizer, l2=0.1)
    fit = session.snapshot(0).fit
    assert np.array_equal(weights(session), fit_scene(scene).weights)
    assert fit.trace.values == pytest.approx([fit.run.objective.value(theta) for theta in fit.trace.thetas], rel=1e-14)


def test_a_threshold_does_not_restart_the_run():
    session = session_of(clouds(), 5, optimizer="momentum")
    session.change(replace(session.scene, settings=replace(session.scene.settings, threshold=0.8)))
    snapshot = session.snapshot(0)
    assert (snapshot.fit.state.age, snapshot.fit.trace.marks, snapshot.model.threshold) == (5, (), 0.8)


def test_history_stays_bounded_and_covers_the_whole_run():
    session = session_of(FOUR_POINTS, rate=1e-6)
    first = session.snapshot(0).fit.trace
    for edit in range(3 * MOST_MARKS):
        advance(session, 20)
        session.change(Scene(session.scene.data, Settings(rate=1e-6 * (2 + edit))))
    trace = session.snapshot(0).fit.trace
    assert len(trace.steps) <= CAPACITY and len(trace.marks) <= MOST_MARKS + 1
    assert (trace.steps[0], trace.steps[-1]) == (0, 12_000)
    assert 0 <= np.diff(trace.steps).min() <= np.diff(trace.steps).max() < 120
    assert (list(first.steps), list(first.values)) == ([0], [pytest.approx(np.log(2))])


def test_the_automatic_pace_starts_slowly_and_does_ten_thousand_steps_in_ten_seconds():
    seconds = np.cumsum([1 / automatic_pace(step, long_steps=False) for step in range(10_000)])
    assert seconds[5] > 0.7 and 6 < seconds[-1] < 10
