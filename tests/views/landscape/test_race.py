"""The Race page."""

from dataclasses import replace
from itertools import combinations

import pytest
from page_driver import (
    FOUR,
    calls,
    near,
    read,
    said,
    show,
    take_steps,
)
from scipy.special import expit
from scipy.stats import bernoulli

from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import SETTINGS
from lrgui.core.validation import one_of
from lrgui.data.examples import EXAMPLES

pytestmark = pytest.mark.usefixtures("rough_landscape")


def test_the_race_follows_the_timeline_and_its_menu_switches_runners(app):
    app.load(FOUR, standardize=False, rate=0.1, steps=5)
    show(app, "race", race_optimizers=["gd"])
    next(each for each in app.find("runners").menu().actions() if each.text() == "Newton").trigger()
    app.state.playback.seek(1)
    app.settle()
    assert app.choices["race_optimizers"] == ["gd", "newton"]
    assert read(f"{app.find('runner_1').value} {app.find('runner_2').value}") == near([0.68748294, 0.58814886])
    app.click(-1, 0.5, plot="race_paths")
    app.settle()
    starts = [path.thetas[0, 0] for path in app.find("race_paths").race.paths.values()]
    assert starts == [pytest.approx([-1, 0.5], abs=0.03)] * 2
    assert app.fit.step == 0


def test_a_map_that_holds_other_weights_is_called_a_slice(app):
    app.load(EXAMPLES["iris"].make().data, steps=5)
    show(app, "race", race_optimizers=["gd"])
    assert app.find("race_paths").title == "Paths on a slice" and "no minimum" in said(app)
    app.load(FOUR, steps=5)
    show(app, "race")
    assert app.find("race_paths").title == "Paths" and "no minimum" not in said(app)
    assert app.find("race_boundaries").title == "Curves"


def test_by_passes_a_stochastic_step_is_a_share_of_one(app):
    app.load(FOUR, playing=False)
    take_steps(app, 2)
    show(app, "race", race_optimizers=["gd", "sgd"], race_axis="passes")
    (descent, *_), (stochastic, *_) = calls(app, "race_losses", "dots")
    assert (10**descent, 10**stochastic) == pytest.approx((2, 2 / 4))


def test_a_race_of_rates_is_descent_at_each_rate(app):
    app.load(FOUR, standardize=False, optimizer="newton")
    show(app, "race", race_kind="rates", race_rates=[0.1, 2])
    app.state.playback.seek(1)
    app.settle()
    for place, rate in enumerate([0.1, 2], 1):
        loss = -bernoulli.logpmf(FOUR.y, expit(rate * 0.25 * FOUR.x[:, 0])).mean()
        assert read(app.find(f"runner_{place}").value) == near([loss])
    assert not app.find("runner_3").isVisible()


def test_any_number_of_optimisers_can_race_and_each_has_its_own_line(app, monkeypatch):
    for extra in range(9):
        monkeypatch.setitem(OPTIMIZERS, f"extra_{extra}", OPTIMIZERS["gd"])
    monkeypatch.setitem(SETTINGS, "optimizer", replace(SETTINGS["optimizer"], kind=one_of(*OPTIMIZERS)))
    app.load(FOUR, steps=5)
    show(app, "race", race_optimizers=list(OPTIMIZERS))
    legend = [app.find(f"runner_{slot + 1}") for slot in range(len(OPTIMIZERS))]
    assert len(app.find("race_paths").race.paths) == len(OPTIMIZERS)
    assert all(entry.isVisible() for entry in legend)
    assert {entry.value for entry in legend[-9:]} == {legend[0].value} != {""}
    swatches = [entry.grab().toImage().copy(0, 0, 25, entry.height()) for entry in legend]
    assert all(first != second for first, second in combinations(swatches, 2))
