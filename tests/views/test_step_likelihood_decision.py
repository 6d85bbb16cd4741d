"""What the Step, Likelihood and Decision tabs show, read from the window and worked out independently."""

import gc
import math
import weakref
from decimal import Decimal

import numpy as np
import pytest
import statsmodels.api as sm
from driver import LEFT, clouds, dataset, spin
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel
from sklearn import metrics

from lrgui.app.numerals import brief, figure
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.drawing.page_parts import Sentence
from lrgui.views.tabs import OPTIONS

FOUR = dataset([1, 2, 3, 4], [0, 1, 0, 1])
SEPARATED = dataset([[-1, 0], [-2, 1], [-1, -1], [1, 0], [2, 1], [1, 2]], [0, 0, 0, 1, 1, 1])
PAGES = {
    "step": ("points", "update", "check"),
    "likelihood": ("factors", "costs"),
    "decision": ("threshold", "holdout", "coefficients"),
}


def open_page(app, page):
    tab = next(tab for tab, pages in PAGES.items() if page in pages)
    app.state.view.choose(OPTIONS[f"{tab}_page"], page)
    app.state.view.tab = tab
    app.settle()


def take_steps(app, count=1):
    for _ in range(count):
        app.trigger("step")
    app.settle()


def texts(app, table):
    """By the name of each line in view; the headers are left out."""
    return {name: cells for name, *cells in app.find(table).shown()[1:]}


def numbers(app, table):
    def read(text):
        return math.nan if text == "–" else float(text.replace("−", "-").replace(",", "").split()[-1])

    return {name: [read(text) for text in cells if text.strip("*.")] for name, cells in texts(app, table).items()}


def words(app):
    return " ".join(each.text() for each in app.find("views").findChildren(QLabel) if each.isVisible())


def to(decimals, expected):
    return pytest.approx(expected, abs=0.6 * 10.0**-decimals)


def test_four_points_can_be_checked_by_hand(app):
    app.load(FOUR, playing=False, rate=0.1)
    open_page(app, "update")
    assert "Step 1, up next" in words(app)
    assert "u = (x − mean)/sd" in words(app)
    app.press_button("Standardise")
    app.settle()
    assert "in its own units" in words(app)
    assert texts(app, "step_update")["gradient g"] == ["0.00000000", "−0.25000000"]
    take_steps(app, 2)
    assert "Step 2, just taken" in words(app)
    assert texts(app, "step_update")["old θ"] == ["0.00000000", "0.02500000"]
    assert texts(app, "step_update")["new θ"] == ["−0.00156169", "0.04531538"]
    assert app.find("step_line").caption == "0.68748294 → 0.68369769"

    x, y = np.arange(1, 5), np.array([0, 1, 0, 1])
    p = 1 / (1 + np.exp(-0.025 * x))
    gradient = np.array([np.mean(p - y), np.mean((p - y) * x)])
    app.find("step_ascent").click()
    app.settle()
    assert numbers(app, "step_update")["gradient g"] == to(8, -gradient)
    assert app.find("step_line").caption == "−0.68748294 → −0.68369769"

    open_page(app, "points")
    app.find("step_digits").click()
    app.settle()
    *points, mean = numbers(app, "step_points").values()
    assert np.array(points) == to(8, np.column_stack([x, y, 0.025 * x, p, p - y, (p - y) * x]))
    assert mean == to(8, gradient)

    open_page(app, "check")
    assert [cells[:2] for cells in texts(app, "step_slopes").values()] == [["0.01561687"] * 2, ["−0.20315378"] * 2]


def test_newtons_first_step_shows_its_hessian(app):
    app.load(FOUR, playing=False, optimizer="newton", standardize=False)
    open_page(app, "update")
    take_steps(app)
    shown = numbers(app, "step_update")
    assert [shown["H: b"], shown["H: w"]] == [[1 / 4, 10 / 16], [10 / 16, 30 / 16]]
    assert shown["new θ"] == [-2, 0.8]
    assert app.find("step_line").caption == "0.69314718 → 0.58814886"


def test_stochastic_descent_lists_its_one_point_and_adds_the_penalty(app):
    app.load(FOUR, playing=False, optimizer="sgd", rate=0.5, l2=0.2, standardize=False)
    open_page(app, "points")
    take_steps(app, 3)
    (x, y, _, p, _, _), mean, penalty, total = numbers(app, "step_points").values()
    (b, w), new = app.fit.previous.theta[0], app.fit.state.theta[0]
    assert p == to(3, 1 / (1 + math.exp(-b - w * x)))
    assert mean == to(2, [p - y, (p - y) * x])
    assert penalty == to(3, [0, 0.2 * w])
    assert total == to(3, ([b, w] - new) / 0.5)


def test_a_row_and_its_point_light_each_other_up_among_many(app):
    app.load(clouds(20_000), playing=False, holdout=0.5)
    open_page(app, "points")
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


def test_the_likelihood_of_four_points(app):
    app.load(FOUR, playing=False)
    open_page(app, "factors")
    assert texts(app, "likelihood_totals") == {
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
    open_page(app, "factors")
    digits, exponent = f"{Decimal('0.5') ** count:.{decimals}e}".split("e")
    raised = exponent.translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    assert texts(app, "likelihood_totals")["L"][0] == f"{digits}×10{raised}"


@pytest.mark.parametrize("classes", [2, 3])
def test_costs_and_likelihood_hold_under_squared_loss_and_a_penalty(app, classes):
    data = clouds(45, classes)
    app.load(data, loss="squared", l2=0.1, steps=5)
    p = app.state.model.predict_proba(data.x)
    open_page(app, "costs")
    app.state.view.hovered = 7
    app.settle()
    shown, squared = numbers(app, "likelihood_costs"), ((p - np.eye(classes)[data.y]) ** 2).sum(axis=1) / 2
    assert shown["Log loss"] == to(6, [-math.log(p[7, data.y[7]]), metrics.log_loss(data.y, p)])
    assert shown["Squared loss"] == to(6, [squared[7], squared.mean()])
    open_page(app, "factors")
    now = float(texts(app, "likelihood_totals")["J = −ℓ/m"][0])
    assert now == to(8, metrics.log_loss(data.y, p))


def test_the_threshold_moves_the_decisions_and_the_export(app):
    data = clouds(300)
    data = dataset(data.x.round(), data.y)  # with many ties
    app.load(data, optimizer="newton", holdout=0.3)
    open_page(app, "threshold")
    for _ in range(2):
        QTest.keyClick(app.find("threshold"), Qt.Key.Key_PageUp)
    app.settle()
    assert app.state.snapshot.report().threshold == 0.7
    held = app.fit.problem.held_out
    for rows, choice in ((~held, "Training points"), (held, "Held-out points")):
        app.press_button(choice)
        app.settle()
        y, p = data.y[rows], app.state.model.predict_proba(data.x[rows])[:, 1]
        assert list(numbers(app, "confusion").values()) == metrics.confusion_matrix(y, p > 0.7).tolist()
        for name in ("accuracy", "precision", "recall"):
            assert app.find(name).text() == f"{name} {getattr(metrics, name + '_score')(y, p > 0.7):.3f}"
        assert app.find("roc").caption == f"area = {metrics.roc_auc_score(y, p):.4f}"
        corners = np.array(metrics.roc_curve(y, p, drop_intermediate=False)[:2])
        assert np.unique(app.find("roc").decisions.rocs[0].curve, axis=1) == pytest.approx(corners)
    QTest.mouseClick(app.find("roc").viewport(), LEFT, pos=app.pixel(*corners[:, 9], "roc"))
    called = p > app.state.settings.threshold
    assert [called[y == 0].mean(), called[y == 1].mean()] == pytest.approx(corners[:, 9])


def test_three_classes_have_a_matrix_and_curves_but_no_threshold(app):
    data = clouds(90, 3)
    app.load(data, optimizer="newton")
    open_page(app, "threshold")
    p, shown = app.state.model.predict_proba(data.x), list(numbers(app, "confusion").values())
    precision, recall, *_ = metrics.precision_recall_fscore_support(data.y, p.argmax(axis=1))
    assert np.array(shown[:3]) == to(3, np.column_stack([metrics.confusion_matrix(data.y, p.argmax(axis=1)), recall]))
    assert shown[3] == to(3, precision)
    areas = metrics.roc_auc_score(data.y, p, multi_class="ovr", average=None)
    assert [roc.area for roc in app.find("roc").decisions.rocs] == pytest.approx(areas)
    assert not app.find("threshold").isVisible()


def test_degree_six_overfits_and_l2_cures_it(app):
    data = clouds(80)
    app.load(data, optimizer="newton")
    open_page(app, "holdout")
    assert texts(app, "holdout_scores")["held out"] == ["0", "–", "–"]
    app.press_button("Hold out 30%")
    app.settle()
    QTest.keyClick(app.find("holdout_degree"), Qt.Key.Key_End)
    app.settle()
    assert "overfitting" in words(app)
    app.find("holdout_l2").setValue(9)
    app.settle()
    assert "overfitting" not in words(app)
    held = app.fit.problem.held_out
    for name, rows in (("training", ~held), ("held out", held)):
        y, p = data.y[rows], app.state.model.predict_proba(data.x[rows])
        expected = [len(y), metrics.log_loss(y, p), metrics.accuracy_score(y, p.argmax(axis=1))]
        assert numbers(app, "holdout_scores")[name] == to(4, expected)
    app.state.view.hovered = 4
    app.settle()
    own = app.state.model.predict_proba(data.x)[4, data.y[4]]
    assert numbers(app, "holdout_scores")["hovered point"] == to(4, [1, -math.log(own)])
    app.press_button("Draw again")
    assert not np.array_equal(app.fit.problem.held_out, held)


def test_coefficients_are_withheld_until_they_hold_and_then_match_statsmodels(app):
    data = clouds(60)
    app.load(data, playing=False, loss="squared", l2=0.1)
    open_page(app, "coefficients")
    for remedy in ("Use log loss", "Remove the penalty"):
        assert app.find("evidence").coefficients.withheld
        assert all(cells[1:4] == ["–"] * 3 for cells in texts(app, "coefficients").values())
        app.press_button(remedy)
        app.settle()
    best = sm.Logit(data.y.astype(float), sm.add_constant(data.x)).fit(disp=0)
    estimate, error, z, p = np.array(list(numbers(app, "coefficients").values())).T
    assert [*estimate, *error] == to(6, [*best.params, *best.bse])
    assert z == to(3, best.tvalues)
    assert p == to(5, best.pvalues)
    intervals = np.array(list(numbers(app, "intervals").values()))
    assert intervals == to(6, np.column_stack([best.conf_int(), np.exp(best.params)]))
    assert app.find("evidence").coefficients.now == pytest.approx([0, 0, 0])
    take_steps(app)
    assert app.find("evidence").coefficients.now == pytest.approx(app.state.model.weights[0])
    assert f"null {-2 * best.llnull:.2f}, residual {-2 * best.llf:.2f}" in words(app)
    assert f"AIC {best.aic:.2f}" in words(app)


def test_coefficients_of_three_classes_are_those_of_the_chosen_pair(app):
    data = clouds(90, 3)
    app.load(data, optimizer="newton")
    app.state.view.choose(OPTIONS["pair"], (1, 2))
    open_page(app, "coefficients")
    best = sm.MNLogit((data.y + 2) % 3, sm.add_constant(data.x)).fit(disp=0)  # class 1 as the reference
    shown = np.array([cells[:2] for cells in texts(app, "coefficients").values()])
    assert np.char.replace(shown, "−", "-").astype(float) == to(6, np.column_stack([best.params[:, 0], best.bse[:, 0]]))
    assert f"AIC {best.aic:.2f}" in words(app)


SCENES = [
    *((clouds(30, 3), {"optimizer": name, "degree": 2, "l2": 0.01, "holdout": 0.3}) for name in OPTIMIZERS),
    (SEPARATED, {"optimizer": "newton", "holdout": 0.2}),
    (FOUR, {"optimizer": "momentum", "rate": 1e12, "l2": 1e6, "standardize": False}),
    (dataset([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]), {"optimizer": "bfgs"}),
    (dataset([[1, 5], [2, 5], [3, 5], [4, 5]], [0, 2, 0, 2]), {"optimizer": "newton", "loss": "squared"}),
    (clouds(80, 8), {"optimizer": "adam", "degree": 6}),
]


def test_every_page_survives_awkward_scenes_and_fits_a_small_window(app):
    app.window.resize(1024, 768)
    for data, settings in SCENES:
        app.load(data, steps=12, **settings)
        app.state.view.hovered = len(data) - 1
        for page in sum(PAGES.values(), ()):
            open_page(app, page)
            assert "once training has started" not in words(app)
            assert app.window.size().toTuple() == (1024, 768)
    app.trigger("clear")
    for page in sum(PAGES.values(), ()):
        open_page(app, page)
        assert "Add points of two classes" in words(app)


def test_hidden_pages_let_go_of_old_points(app):
    app.state.view.tab = "step"
    app.load(clouds(5_000), playing=False, holdout=0.2)
    for page in sum(PAGES.values(), ()):
        open_page(app, page)
    problem = weakref.ref(app.fit.problem)
    app.state.document.configure(degree=2)
    app.settle()
    gc.collect()
    assert problem() is None


def test_a_setting_that_prevents_training_is_named_and_can_be_undone(app):
    app.load(FOUR, holdout=0.75)
    open_page(app, "holdout")
    assert "only one class is left" in words(app)
    app.press_button("Use all points", app.find("views"))
    app.settle()
    assert len(app.fit.problem.data) == 4


def test_powers_of_ten_are_written_one_way():
    assert [figure(value, 8) for value in (-0.0, -1.25e-7, 3e5, -math.inf)] == [
        "0.00000000",
        "−1.2500×10⁻⁷",
        "3.0000×10⁵",
        "−∞",
    ]
    assert [brief(value) for value in (0.1, -2.5, 1e-5, 3e-5, 1.5e9)] == ["0.1", "−2.5", "10⁻⁵", "3×10⁻⁵", "1.5×10⁹"]


def test_a_sentence_that_gets_shorter_moves_nothing(app):
    app.window.resize(1024, 768)
    app.load(FOUR, playing=False)
    open_page(app, "factors")
    sentence = app.find("views").findChild(Sentence)
    heights = []
    for text in ("Many words. " * 20, "Few words."):
        sentence.say(text)
        spin(20)
        heights.append(app.find("factors").height())
    assert heights[0] == heights[1]
