"""The Step, Likelihood and Theory tabs under L1 and with balanced classes, worked out by hand."""

import numpy as np
import pytest
from driver import dataset
from page_driver import FOUR, said, show, table_numbers, take_steps, to
from scipy.special import expit

from lrgui.core.optimizers import OPTIMIZERS

X, Y = np.array([1.0, 2, 3, 4, 5]), np.array([0, 0, 1, 0, 0])
C = np.where(Y, 5 / 2, 5 / 8)


@pytest.mark.parametrize(("l1", "wanted"), [(0.1, 0.015), (0.3, 0)])
def test_the_soft_threshold_follows_the_step(app, l1, wanted):
    app.load(FOUR, playing=False, rate=0.1, standardize=False, l1=l1)
    show(app, "update", details=True)
    numbers = table_numbers(app, "step_update")
    assert numbers["before the threshold"] == to(8, [0, 0.025]) and numbers["new weights"] == to(8, [0, wanted])
    assert "towards zero" in said(app)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_rule_names_the_penalty_and_the_measured_slope_leaves_it_out(app, optimizer):
    app.load(FOUR, playing=False, l1=0.05, optimizer=optimizer)
    take_steps(app, 2)
    show(app, "update", details=True)
    assert "λ₁‖w‖₁" in app.find("step_line").title or OPTIMIZERS[optimizer].batch
    show(app, "check", step_nudge=-5)
    for formula, measured, *_ in (cells for _, *cells in app.find("step_slopes").shown()[1:]):
        assert float(measured.replace("−", "-")) == pytest.approx(float(formula.replace("−", "-")), abs=1e-6)


def test_balanced_pulls_have_the_gradient_as_their_mean(app):
    app.load(dataset(X[:, None], Y), playing=False, standardize=False, balance=True)
    show(app, "points", step_digits=True)
    *points, mean = table_numbers(app, "step_points").values()
    parts = np.c_[C * (0.5 - Y), C * (0.5 - Y) * X]
    assert np.array(points) == to(8, np.c_[C, X, Y, 0 * X, 0 * X + 0.5, parts]) and mean == to(8, parts.mean(axis=0))


def test_the_likelihood_counts_each_case_once_and_entropy_offers_to_stop_balancing(app):
    app.load(dataset(X[:, None] ** 2, Y), playing=False, optimizer="newton", balance=True)
    take_steps(app, 8)
    show(app, "factors")
    p = expit(app.state.model.scores(X[:, None] ** 2)[0])
    assert table_numbers(app, "likelihood_totals")["ℓ = ln L"] == to(8, [np.log(np.where(Y, p, 1 - p)).sum()] * 2)
    show(app, "entropy")
    app.press_button("Stop balancing")
    assert not app.state.settings.balance
