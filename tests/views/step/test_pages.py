"""What the Step tab shows, read from the window and worked out independently."""

import math

import numpy as np
import pytest
from driver import clouds, spin
from page_driver import (
    FOUR,
    said,
    show,
    table_numbers,
    table_texts,
    take_steps,
    to,
)
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from table_cases import wide


def test_the_sentence_counts_the_weights(app):
    app.load(FOUR, playing=False)
    show(app, "update")
    assert "moves both weights" in said(app)
    app.load(clouds(), playing=False)
    show(app, "update")
    assert "moves all 3 weights" in said(app)


def test_four_points_can_be_checked_by_hand(app):
    app.load(FOUR, playing=False, rate=0.1)
    show(app, "update", details=True)
    assert "Step 1, up next" in said(app)
    assert "Weights for u" in said(app)
    app.press_button("Standardise")
    app.settle()
    assert "in its own units" in said(app)
    assert table_texts(app, "step_update")["gradient g"] == ["0.00000000", "−0.25000000"]
    take_steps(app, 2)
    assert "Step 2, just taken" in said(app)
    assert table_texts(app, "step_update")["old weights"] == ["0.00000000", "0.02500000"]
    assert table_texts(app, "step_update")["new weights"] == ["−0.00156169", "0.04531538"]
    assert app.find("step_line").caption == "0.68748294 → 0.68369769"

    x, y = np.arange(1, 5), np.array([0, 1, 0, 1])
    p = 1 / (1 + np.exp(-0.025 * x))
    gradient = np.array([np.mean(p - y), np.mean((p - y) * x)])
    app.find("step_ascent").click()
    app.settle()
    assert table_numbers(app, "step_update")["gradient g"] == to(8, -gradient)
    assert app.find("step_line").caption == "−0.68748294 → −0.68369769"

    show(app, "points")
    app.find("step_digits").click()
    app.settle()
    *points, mean = table_numbers(app, "step_points").values()
    assert np.array(points) == to(8, np.column_stack([x, y, 0.025 * x, p, p - y, (p - y) * x]))
    assert mean == to(8, gradient)

    show(app, "check", step_nudge=-5)
    assert [cells[:2] for cells in table_texts(app, "step_slopes").values()] == [
        ["0.01561687"] * 2,
        ["−0.20315378"] * 2,
    ]


def test_newtons_first_step_shows_its_hessian(app):
    app.load(FOUR, playing=False, optimizer="newton", standardize=False)
    show(app, "update", details=True)
    take_steps(app)
    shown = table_numbers(app, "step_update")
    assert [shown["H: b"], shown["H: w"]] == [[1 / 4, 10 / 16], [10 / 16, 30 / 16]]
    assert shown["new weights"] == [-2, 0.8]
    assert app.find("step_line").caption == "0.69314718 → 0.58814886"


def test_stochastic_descent_lists_its_one_point_and_adds_the_penalty(app):
    app.load(FOUR, playing=False, optimizer="sgd", rate=0.5, l2=0.2, standardize=False)
    show(app, "points")
    take_steps(app, 3)
    (x, y, _, p, _, _), mean, penalty, total = table_numbers(app, "step_points").values()
    (b, w), new = app.fit.previous.theta[0], app.fit.state.theta[0]
    assert p == to(3, 1 / (1 + math.exp(-b - w * x)))
    assert mean == to(2, [p - y, (p - y) * x])
    assert penalty == to(3, [0, 0.2 * w])
    assert total == to(3, ([b, w] - new) / 0.5)


def test_a_row_and_its_point_light_each_other_up_among_many(app):
    app.load(clouds(20_000), playing=False, holdout=0.5)
    show(app, "points", details=True)
    table, rows = app.find("step_points"), np.flatnonzero(~app.fit.problem.held_out)
    QTest.mouseMove(table.viewport(), QPoint(50, int(3.5 * table.line_height)))
    spin(20)
    assert app.state.view.hovered == rows[2]
    app.state.view.hovered = int(rows[-1])
    app.settle()
    assert table.shown()[-2][0].split()[1] == str(rows[-1] + 1)
    bars = app.find("step_pulls")
    assert rows[-1] in bars.bars.details.rows
    assert "sample of" in bars.x_title
    app.hover(1, 0, "step_pulls")
    assert app.state.view.hovered == rows[0]


@pytest.mark.parametrize("loss", ["log", "squared"])
@pytest.mark.parametrize("optimizer", ["gd", "sgd"])
@pytest.mark.parametrize("data", [FOUR, clouds(12, 3)], ids=["two", "three"])
def test_a_weight_moves_by_the_rate_times_the_mean_pull(app, data, optimizer, loss):
    app.load(data, playing=False, optimizer=optimizer, loss=loss, rate=0.1, standardize=False)
    show(app, "points")
    for _ in range(3):
        app.trigger("step")
        app.settle()
        bars, moved = app.find("step_pulls").bars, (app.fit.state.theta - app.fit.previous.theta)[0, 1]
        pulls = bars.heights[np.broadcast_to(bars.used, bars.heights.shape)]
        assert moved != 0 and [0.1 * pulls.mean(), 0.1 * bars.level] == pytest.approx([moved, moved])


def test_under_a_penalty_the_pulls_are_not_said_to_be_the_whole_gradient(app):
    app.load(FOUR, l2=0.5, standardize=False)
    show(app, "points")
    assert app.find("step_pulls").bars.level == pytest.approx(0.5 * app.state.model.coef[0, 0], abs=1e-5)  # at rest
    assert "The penalty pulls towards 0." in said(app)
    show(app, "points", details=True)
    assert "minus the mean pull" not in said(app) and "adds the penalty's slope" in said(app)


@pytest.mark.parametrize("standardize", [False, True])
def test_the_axis_of_the_pulls_names_a_feature_only_if_they_are_in_its_units(app, standardize):
    app.load(data := wide(20, 3), playing=False, standardize=standardize)
    show(app, "points", details=True)
    plot = app.find("step_pulls")
    in_its_units = plot.bars.heights == pytest.approx((data.y - 0.5) * data.x[:, 0])
    assert in_its_units != standardize and (data.features[0] in plot.x_title) == in_its_units
