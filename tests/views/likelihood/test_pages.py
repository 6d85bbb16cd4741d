"""What the Likelihood tab shows, read from the window and worked out independently."""

import math
from decimal import Decimal

import numpy as np
import pytest
import statsmodels.api as sm
from driver import clouds, dataset
from page_driver import (
    FOUR,
    said,
    show,
    table_numbers,
    table_texts,
    to,
)
from sklearn import metrics


def test_the_likelihood_of_four_points(app):
    app.load(FOUR, playing=False)
    show(app, "factors", details=True)
    assert table_texts(app, "likelihood_totals") == {
        "L": ["0.06250000", "0.09560917"],
        "ℓ = ln L": ["−2.77258872", "−2.34748654"],
        "J = −ℓ/m": ["0.69314718", "0.58687163"],
    }
    best = sm.Logit(FOUR.y.astype(float), sm.add_constant(FOUR.x)).fit(disp=0)
    assert app.find("factors").bars.marks == pytest.approx(np.exp(best.model.loglikeobs(best.params)))
    app.hover(3, 0.9, "factors")
    assert app.state.view.hovered == 2


@pytest.mark.parametrize(("count", "decimals"), [(2_000, 5), (30_000, 2)])
def test_a_likelihood_that_underflows_keeps_its_digits(app, count, decimals):
    app.load(clouds(count), playing=False)
    show(app, "factors", details=True)
    digits, exponent = f"{Decimal('0.5') ** count:.{decimals}e}".split("e")
    raised = exponent.translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    assert table_texts(app, "likelihood_totals")["L"][0] == f"{digits}×10{raised}"


@pytest.mark.parametrize("classes", [2, 3])
def test_costs_and_likelihood_hold_under_squared_loss_and_a_penalty(app, classes):
    data = clouds(45, classes)
    app.load(data, loss="squared", l2=0.1, steps=5)
    p = app.state.model.predict_proba(data.x)
    show(app, "costs")
    app.state.view.hovered = 7
    app.settle()
    shown, squared = table_numbers(app, "likelihood_costs"), ((p - np.eye(classes)[data.y]) ** 2).sum(axis=1) / 2
    assert shown["Log loss"] == to(6, [-math.log(p[7, data.y[7]]), metrics.log_loss(data.y, p)])
    assert shown["Squared loss"] == to(6, [squared[7], squared.mean()])
    show(app, "factors")
    now = float(table_texts(app, "likelihood_totals")["−ℓ/m"][0])  # J is the squared loss
    assert now == to(8, metrics.log_loss(data.y, p))


def test_two_points_have_two_factors(app):
    app.load(dataset([1, 2], [0, 1]), playing=False)
    show(app, "factors")
    assert "Multiply the two, and L\u00a0=\u00a00.250." in said(app)
