"""The distribution and the loss curve show what their words claim."""

import numpy as np
import pytest
from driver import RIGHT, clouds, dataset
from page_driver import (
    calls,
    labels,
)

from lrgui.views.tabs import OPTIONS


@pytest.mark.parametrize(("tab", "plot"), [("training", "distribution"), ("theory", "mirror")])
@pytest.mark.parametrize(("y", "rising"), [([0, 1, 0, 1], "▲"), ([1, 0, 1, 0], "●")])
def test_with_one_feature_mu_is_at_the_boundary_and_f_names_its_class(app, tab, plot, y, rising):
    app.load(dataset([2.5, 3.5, 4.5, 5.5], y, features=("hours",)))
    app.trigger(f"tab_{tab}")
    app.settle()
    assert "= 4.00" in app.find(plot).caption and app.find(plot).x_title.removeprefix("t = ") == "hours"
    assert f"F = P({rising} | x)" in labels(app, plot)
    assert ("1 − F = P(▲ | x)" in labels(app, plot)) == (rising == "●")
    x, heights, *_ = next(each for each in calls(app, plot, "curve") if each[2] == app.state.look.theme.ink)
    assert heights == pytest.approx(app.state.model.predict_proba(x[:, None])[:, "●▲".index(rising)])


@pytest.mark.parametrize("size", [(1024, 600), (1366, 800)])
def test_a_scaled_density_always_states_its_factor(app, size):
    def check(plot, gamma):
        (name,) = (text for text in labels(app, plot) if text.split()[-1] in ("f(t)", "f"))
        _, heights, _ = calls(app, plot, "area")[0]
        assert heights.max() <= 1.001 * (float(name.split()[0]) if "×" in name else 1) / (4 * gamma)

    app.window.resize(*size)
    app.load(dataset(np.arange(1, 7) * 10, [0, 1, 1, 0, 0, 1]))
    check("distribution", 1 / app.state.model.coef[0, 0])
    app.trigger("tab_theory")
    for mu, gamma in np.random.default_rng(0).uniform((0, 0.01), (70, 40), (25, 2)).tolist():
        app.state.view.choose(OPTIONS["theory_mu"], mu)
        app.state.view.choose(OPTIONS["theory_gamma"], gamma)
        app.settle()
        check("mirror", gamma)


@pytest.mark.parametrize("change", ["point", "penalty", "rate"])
def test_no_loss_runs_under_the_line_of_the_lowest(app, change):
    app.load(clouds())
    app.choose(log_steps=False)
    before, edited_at = app.fit.value, app.fit.step
    if change == "point":
        app.click(2.5, 2, RIGHT)
    else:
        app.state.document.configure(**{"l2": 0.5} if change == "penalty" else {"rate": 0.5})
    app.settle()
    (start, _), lowest, *_ = calls(app, "loss", "curve")[0]
    trace = app.fit.trace
    assert lowest == app.fit.lowest and (trace.values[trace.steps > start] >= lowest - 1e-12).all()
    if change == "rate":
        assert start <= 0
    else:
        assert start == edited_at and lowest > before + 0.01
        assert any(text.startswith("lowest possible now") for text in labels(app, "loss"))


@pytest.mark.parametrize("size", [(1024, 768), (1366, 768)])
@pytest.mark.parametrize("y", [[0, 0, 1, 0, 1, 1], [1, 1, 0, 1, 0, 0]])
def test_the_mirror_sticks_cross_no_label(app, size, y):
    app.window.resize(*size)
    app.load(dataset(np.arange(1, 7) * 100 + 50, y))
    app.trigger("tab_theory")
    app.settle()
    plot, boxes = app.find("mirror"), {text: box for text, box, *_ in calls(app, "mirror", "_write")}
    assert "(μ, ½)" in boxes and sum(text[0] in "+−" for text in boxes) == 2
    for x in plot.mirrored:
        stick = plot.frame.points(x, np.linspace(0.5, plot.shown.cdf(x), 50))
        assert not [text for text, box in boxes.items() if any(map(box.contains, stick))]
