"""The tabs and the popovers with many features, categories, dates and counts."""

import re
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from driver import Driver, dataset
from page_driver import calls, near, said, show, table_numbers, table_texts, take_steps, to, visible
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel
from sklearn.metrics import roc_auc_score
from table_cases import LONG, counted, levels_only, mixed, wide, written_out

from lrgui.app.numerals import Names
from lrgui.core.settings import Settings
from lrgui.data.scene import Scene
from lrgui.drawing.number_table import NumberTable
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.widgets import NumberField
from lrgui.solver import path
from lrgui.solver.problem import Problem
from lrgui.ui.figures.keys import note_marks
from lrgui.views.decision.numbers.threshold import Decisions
from lrgui.views.landscape.map_plot import MapPlot
from lrgui.views.landscape.numbers.surface import Plane, sampled_objective
from lrgui.views.tabs import TABS

PAGES = [page for tab in TABS.values() for page in tab.pages]
DRAWING = "curve", "segments", "area", "dots", "rings", "points"


def everything_shown(app):
    """The texts of the page, and the places at which its plots draw."""
    texts = [each.text() for each in (*visible(app, QLabel), *app.find("state").parent().findChildren(QLabel))]
    for table in visible(app, NumberTable):
        if table.objectName() == "step_points":  # a line for each row, so only what they add up to is the same
            texts += [text for line in table.shown()[-len(table.content.footer) :] for text in line if text]
        else:  # the difference between two slopes is all rounding
            texts += [
                text for line in table.shown() for text in line[: 3 if table.objectName() == "step_slopes" else 9]
            ]
    places = []

    def recording(name, draw):
        def record(sketch, x, y, *rest, **options):
            drawn = np.array(np.broadcast_arrays(x, y))
            if name == "points":  # a row's solid and hollow markers may come in either order
                drawn = np.unique(drawn.reshape(2, -1).round(7), axis=1)
            places.append((name, drawn))
            if name == "segments":
                places.append((name, np.array(np.broadcast_arrays(*rest[:2]))))
            return draw(sketch, x, y, *rest, **options)

        return record

    write = Sketch._write_tight
    with pytest.MonkeyPatch.context() as patch:
        for name in DRAWING:
            patch.setattr(Sketch, name, recording(name, getattr(Sketch, name)))
        patch.setattr(Sketch, "_write_tight", lambda *given: (texts.append(given[1]), write(*given)))
        note_marks(plots := visible(app, Plot))
    texts += [text for plot in plots for text in (plot.title, plot.caption, plot.x_title)]
    return [text for text in texts if not re.search("hollow points|held-out cases", text)], places


def follows_the_pixels(page, name, drawn):
    """Where a ridge cuts a line, and what stands beside the penalty's paths: λ = 0 and the lines to their names."""
    return name == "segments" if page.endswith("surface") else page == "penalty" and drawn.size < 40


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (counted(mixed(40), 200), {"optimizer": "minibatch", "holdout": 0.25}),  # so many that pages take samples
        pytest.param(counted(wide(14, 2, 3), 30), {"optimizer": "newton"}, marks=pytest.mark.thorough),
    ],
    ids=["a table", "three classes in a plane"],
)
def test_counts_say_and_draw_what_their_rows_written_out_do(qapp, rough_landscape, monkeypatch, data, settings):
    monkeypatch.setattr(MapPlot, "shape", 1.5)  # which would follow the layout to the pixel
    seen = []
    for each in (data, written_out(data)):
        app = Driver((1024, 768))  # a window of its own, as axes hold still from one scene to the next
        try:
            app.load(replace(each, table_rows=None), playing=False, **settings)
            take_steps(app, 2)
            pages = {}
            for page in PAGES:
                show(app, page, race_optimizers=["gd"], decision_points="held_out")
                pages[page] = everything_shown(app)
            seen.append(pages)
        finally:
            app.close()
    for page in PAGES:
        (texts, places), (expected_texts, expected_places) = (pages[page] for pages in seen)
        assert texts == expected_texts, page
        places, expected_places = (
            [mark for mark in each if not follows_the_pixels(page, *mark)] for each in (places, expected_places)
        )
        assert [name for name, _ in places] == [name for name, _ in expected_places] != [], page
        for (name, drawn), (_, expected) in zip(places, expected_places, strict=True):
            close = 3 * path.TOLERANCE if page == "penalty" else 1e-6  # rounding may end a path's fit a step sooner
            assert drawn == pytest.approx(expected, abs=close), (page, name)


def test_the_table_of_points_gives_each_count_and_adds_up(app):
    data = dataset([1, 2, 3, 4], [0, 1, 0, 1]).with_cases(np.array([3, 1, 2, 900_000_000]))
    app.load(data, playing=False, standardize=False)
    show(app, "points")
    *lines, mean = table_texts(app, "step_points").values()
    assert [line[0] for line in lines] == ["×3", "×1", "×2", "×900,000,000"]
    parts = [float(line[-1].replace("−", "-")) for line in lines]
    assert [float(mean[-1].replace("−", "-"))] == near([np.average(parts, weights=data.cases)])


@pytest.mark.parametrize("seed", range(5))
def test_the_roc_area_counts_cases_and_ties(seed):
    """Successes and failures are two rows with the same score, wherever they stand."""
    some = wide(13 + seed, 9, seed=seed)
    data = counted(
        replace(some.rows(np.tile(np.arange(len(some)), 2)), y=np.repeat(np.uint8([0, 1]), len(some))), 10**7
    )
    problem, theta = Problem(Scene(data)), np.random.default_rng(seed).normal(size=(1, 10))
    z = np.tile((theta @ problem.objective.design)[0, : len(some)], 2)
    assert Decisions(problem, theta).rocs[0].area == pytest.approx(roc_auc_score(data.y, z, sample_weight=data.cases))


@pytest.mark.parametrize("classes", [2, 4])
def test_a_map_of_many_weights_is_the_objective_itself(classes):
    problem = Problem(Scene(counted(mixed(classes=classes), 3), Settings(l2=0.3, degree=2)))
    plane = Plane.through(np.random.default_rng(0).normal(size=problem.zeros().shape), (2, 7))
    spots = np.array([[0.0, 0.0], [-2.0, 3.0]])
    expected = [problem.objective.value(theta) for theta in plane.thetas(spots)]
    assert plane.values(sampled_objective(problem, "log"), spots) == pytest.approx(expected, rel=1e-12)


def test_weights_go_by_their_names():
    names = Names.of(Problem(Scene(mixed(classes=3))))
    assert names.weights[:4] == ["b", "w(site=north)", "w(site=west)", "w(age)"]
    assert names.weights[5] == f"w({LONG[:12]}…{LONG[-11:]})"
    assert names.every_weight[-1] == "■ w(site=west:age)"


def test_the_coefficients_are_those_of_statsmodels(app):
    data = counted(mixed())
    app.load(data, optimizer="newton")
    show(app, "coefficients", effects_table=True)
    site, age = data.x[:, :2].T
    x = np.column_stack([age * 0 + 1, site == 0, site == 2, data.x[:, 1:], (site == 0) * age, (site == 2) * age])
    oracle = sm.GLM(data.y, x, sm.families.Binomial(), freq_weights=data.cases).fit(tol=1e-12)
    table = app.find("coefficients")
    table.verticalScrollBar().setValue(table.verticalScrollBar().maximum())
    name, estimate, error, *_ = table.shown()[-1]
    assert name == "site=west:age"
    assert [float(text.replace("−", "-")) for text in (estimate, error)] == to(6, [oracle.params[-1], oracle.bse[-1]])
    assert f"residual {oracle.deviance:,.2f}" in said(app)


def test_an_aliased_column_and_a_separating_level_are_named(app):
    data = wide()
    app.load(replace(data, x=data.x[:, [0, 1, 2, 3, 1]]), optimizer="newton")
    show(app, "coefficients", effects_table=True)
    assert "others: f5." in said(app) and "others: f5." in app.find("notice").text()
    data = mixed(interactions=())
    app.load(replace(data, y=data.y * (data.x[:, 0] != 2)), optimizer="newton")
    show(app, "coefficients", effects_table=True)
    assert "site=west" in said(app) and "site=west" in app.find("notice").text()


def test_the_check_nudges_only_the_weights_around_the_chosen_one(app):
    app.load(wide(200, 90), playing=False, l2=0.1)
    show(app, "check", step_weight=85, step_nudge=-5, details=True)
    assert app.find("step_slopes").shown()[0][0] == "11 of 91"
    formula, measured = (float(text.replace("−", "-")) for text in table_texts(app, "step_slopes")["w(f85)"][:2])
    column = app.state.data.x[:, 84]
    assert [formula, measured] == near(
        [np.mean((0.5 - app.state.data.y) * (column - column.mean()) / column.std())] * 2, 8
    )
    show(app, "update")
    app.state.document.configure(optimizer="newton")
    app.settle()
    assert table_numbers(app, "step_update")["diagonal of H"][:2] == to(8, [0.25, 0.35])


def test_a_runner_that_has_arrived_predicts_along_the_sigmoid(app):
    app.load(mixed(), optimizer="newton")
    show(app, "race", race_optimizers=["gd"])
    x, y, *_ = calls(app, "race_predictions", "curve")[-1]
    assert np.ptp(x) > 1 and y == pytest.approx(1 / (1 + np.exp(-x)), abs=0.01)


def test_the_odds_of_a_level_are_against_its_reference(app):
    data = levels_only()
    app.load(data, optimizer="newton")
    show(app, "odds")
    female, male = (data.y[level::2].mean() / (1 - data.y[level::2].mean()) for level in (0, 1))
    assert f"sex = m rather than f multiplies the odds by {male / female:.3f}." in said(app)


def test_a_degree_past_the_limit_is_explained_and_loses_nothing(app):
    app.load(wide(300, 12), l2=1.0, steps=5)
    weights = app.state.model.weights
    app.state.document.configure(degree=6)
    app.settle()
    assert "the limit is 1,000" in app.find("notice").text()
    app.trigger("model_settings")
    texts = [each.text() for each in QApplication.activePopupWidget().findChildren(QLabel) if each.isVisible()]
    assert "Too many weights: these columns allow degree 3 at most." in texts and "Features" not in texts
    app.press_button("1", QApplication.activePopupWidget())
    assert app.fit.step == 5 and np.array_equal(app.state.model.weights, weights)


def test_any_of_many_weights_can_be_typed(app):
    app.load(wide(100, 30), playing=False, l2=0.1)
    app.trigger("type_weights")
    popup = QApplication.activePopupWidget()
    popup.findChild(QComboBox).activated.emit(2)
    fields = {each.accessibleName(): each for each in popup.findChildren(NumberField) if each.isVisible()}
    assert list(fields) == ["f28", "f29", "f30"]
    app.type(fields["f29"], "1.5")
    assert app.state.model.coef[0] == pytest.approx(1.5 * (np.arange(30) == 28))


def test_a_cell_of_the_selected_row_can_be_changed(app):
    app.load(mixed(), playing=False)
    app.state.view.selected = 0
    app.settle()

    def next_in(name):
        QTest.keyClick(app.find(name), Qt.Key.Key_Down)
        app.settle()

    next_in("point_level")
    next_in("point_feature")
    app.type(app.find("point_number"), "33")
    next_in("point_feature")
    app.type(app.find("point_date"), "1970-01-11")
    assert app.state.data.x[0, :3].tolist() == [1, 33, 10]
    app.type(app.find("point_date"), "soon")
    assert "must hold dates" in app.find("notice").text() and app.state.data.x[0, 2] == 10
