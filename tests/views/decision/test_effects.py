"""The Effects page, read from the window and worked out with statsmodels."""

import io
import json
import threading
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from driver import clouds, dataset, require_a_chinese_font
from file_driver import through_dialog
from page_driver import calls, read, said, show, table_texts, take_steps, visible
from PySide6.QtGui import QPainter, QPicture
from PySide6.QtWidgets import QApplication, QScrollBar
from scipy.special import logit

from lrgui.core.encoding import Category, Encoding
from lrgui.views.decision import feature_tests_table
from lrgui.views.decision.numbers.coefficients import ratio_tick_text, ratio_ticks


@pytest.fixture
def data():
    random = np.random.default_rng(2)
    x = np.c_[random.normal(500, 100, 300), random.uniform(2, 4, 300), random.integers(3, size=300)]
    y = x @ [0.004, 0.5, -0.9] - 2.8 > random.logistic(size=300)
    encoding = Encoding((Category(2, ("1", "2", "3")),))
    return dataset(x, y, features=("gre", "gpa", "rank"), label="admit", encoding=encoding)


def oracle(data, columns=5):
    design = np.c_[np.ones(len(data)), data.x[:, :2], data.x[:, 2] == 1, data.x[:, 2] == 2]
    return sm.Logit(data.y * 1.0, design[:, :columns]).fit(disp=0)


def from_the_report_menu(app, text):
    menu = app.find("report_button").menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().replace("&", "") == text).trigger()
    app.settle()
    return QApplication.clipboard().text()


@pytest.mark.parametrize("per_sd", [False, True])
def test_the_bars_are_the_odds_ratios_on_a_log_axis(app, data, per_sd):
    app.load(data, playing=False)
    show(app, "coefficients", effects_per_sd=per_sd)
    take_steps(app)
    best, units = oracle(data), np.r_[data.x[:, :2].std(axis=0) if per_sd else [1, 1], 1, 1]
    expected = np.exp(np.c_[best.params, best.conf_int()][1:] * units[:, None])
    bars = {-y: (low, high) for lows, ys, highs, _, _, width in calls(app, "odds_ratios", "segments") if width == 3
            for low, y, high in zip(lows, ys, highs, strict=True)}  # fmt: skip
    assert 10 ** np.array([bars[row] for row in range(1, 5)]) == pytest.approx(expected[:, 1:], rel=1e-6)
    assert 10 ** calls(app, "odds_ratios", "rings")[0][0] == pytest.approx(np.exp(app.state.model.coef[0] * units))
    copied = pd.read_csv(io.StringIO(from_the_report_menu(app, "Copy the odds ratios")), sep="\t", index_col=0)
    assert list(copied.index) == ["gre", "gpa", "rank=2", "rank=3"]
    assert copied.to_numpy() == pytest.approx(expected, rel=1e-6)


def test_the_numbers_beside_the_rows_are_never_those_of_an_earlier_picture(app, data):
    app.load(data, optimizer="newton")
    show(app, "coefficients")
    plot, written = app.find("odds_ratios"), []
    plot.grab()
    plot.write = lambda _, text, *__, **___: written.append(text) or 0
    app.state.document.replace_data(fewer := data.rows(slice(200)))
    app.settle()
    plot.grab()
    assert f"{np.exp(oracle(fewer).params[4]):#.3g}" in written
    written.clear()
    with QPainter(_figure := QPicture()) as painter:  # a figure gets texts, not the picture of them
        plot.render(painter, plot.rect().toRectF(), plot.rect())
    assert "rank=3" in written


def test_the_sentence_follows_the_pointer_and_the_tests_are_listed(app, data):
    app.load(data, optimizer="newton")
    show(app, "coefficients")
    best = oracle(data)
    ratios = np.exp(np.c_[best.params, best.conf_int()])
    assert "rank=1, rank=3 multiplies the odds of admit=1 by {:#.3g} (95%: {:#.3g} to {:#.3g})".format(
        *ratios[4]
    ) in said(app)
    app.hover(0, -1, "odds_ratios")
    app.settle()
    assert f"unit of gre multiplies the odds of admit=1 by {ratios[1, 0]:.4f}" in said(app)
    assert table_texts(app, "feature_tests")["rank"][:2] == [f"{2 * (best.llf - oracle(data, 3).llf):.2f}", "2"]
    app.press_button("Table")
    app.settle()
    assert app.find("coefficients").isVisible() and not app.find("odds_ratios").isVisible()


@pytest.mark.parametrize("features", [7, 12])
def test_the_tests_take_the_room_that_the_picture_leaves_and_start_at_the_top(app, features):
    random = np.random.default_rng(0)
    x, names = random.normal(size=(300, features)), tuple("abcdefghijkl"[:features])
    app.window.resize(1366, 768)
    app.load(dataset(x, 2 * x[:, 1] > random.logistic(size=300), features=names), optimizer="newton")
    show(app, "coefficients")
    listed = tuple(table_texts(app, "feature_tests"))
    assert listed[:2] == ("a", "b") and len(app.find("odds_ratios").rows) >= 7
    assert features > 7 or listed == names
    assert app.find("views").currentWidget().verticalScrollBar().maximum() == 0


def test_tests_are_withheld_until_they_hold(app, data):
    app.load(data, optimizer="newton", l1=0.02, balance=True)
    show(app, "coefficients")
    for remedy in ("Remove the penalty", "Stop balancing"):
        assert "do not hold" in said(app) and not app.find("feature_tests").isVisible()
        app.press_button(remedy)
        app.settle()
    assert list(table_texts(app, "feature_tests")) == ["gre", "gpa", "rank"]


def test_a_polynomial_has_tests_but_no_odds_ratios(app):
    app.load(clouds(200), degree=2, optimizer="newton")
    show(app, "coefficients")
    assert app.find("evidence").isVisible() and not app.find("odds_ratios").isVisible()
    assert [cells[1] for cells in table_texts(app, "feature_tests").values()] == ["3", "3"]


def test_slow_tests_show_progress_and_can_be_stopped(app, data, monkeypatch):
    real, go, ended = feature_tests_table.feature_tests, threading.Event(), threading.Event()

    def slow(run, progress):
        try:
            while not go.wait(0.01):
                progress(0.4)
        finally:
            ended.set()
        return real(run, progress)

    monkeypatch.setattr(feature_tests_table, "feature_tests", slow)
    monkeypatch.setattr(feature_tests_table, "PATIENCE_MS", 10)
    app.load(data, optimizer="newton")
    app.choose(decision_page="coefficients")
    app.state.view.tab = "decision"
    app.wait(lambda: "40%" in said(app))
    app.press_button("Cancel")
    app.wait(ended.is_set)
    assert "stopped" in said(app)
    go.set()
    app.press_button("Carry on")
    app.settle()
    assert app.find("feature_tests").isVisible() and len(table_texts(app, "feature_tests")) == 3


def test_the_report_is_of_the_optimum_whatever_step_is_shown(app, data, tmp_path):
    app.load(data, playing=False, threshold=0.4)
    show(app, "coefficients")
    best = oracle(data)
    assert f"{best.aic:.3f} |" in from_the_report_menu(app, "Copy the report: Markdown")
    through_dialog(app, "save_report", tmp_path / "r.json")
    app.settle()
    saved = json.loads((tmp_path / "r.json").read_text("utf-8"))
    assert (saved["bic"], saved["accuracy"]) == pytest.approx((best.bic, np.mean((best.predict() > 0.4) == data.y)))


@pytest.mark.parametrize("span", [(-1.1, 0.7), (-0.0002, 0.002), (-0.2, 0.3), (-3, 2), (-40, 40), (-1e-9, 1e-8)])
def test_ticks_say_where_they_are(span):
    ticks = ratio_ticks(*span, 7)
    texts = list(map(ratio_tick_text, ticks))
    assert "1" in texts and 2 <= len(set(texts)) == len(texts) <= 8
    for at, text in zip(ticks, texts, strict=True):
        assert not text.isascii() or np.log10(float(text)) == pytest.approx(at, abs=1e-12)


@pytest.mark.parametrize("code", ["en", "zh"])
def test_ten_weights_need_no_scrolling_on_a_small_screen(app, code):
    if code == "zh":
        require_a_chinese_font()
        app.trigger("language_zh")
    random = np.random.default_rng(0)
    x = random.normal(size=(300, 9))
    app.window.resize(1024, 768)
    app.load(dataset(x, x[:, 1] > random.logistic(size=300), features=tuple("abcdefghi")), optimizer="newton")
    show(app, "coefficients")
    assert len(app.find("odds_ratios").rows) == 9
    show(app, "coefficients", effects_table=True)
    assert [len(table_texts(app, name)) for name in ("coefficients", "intervals")] == [10, 10]
    assert not visible(app, QScrollBar)


@pytest.mark.parametrize("per_sd", [False, True])
def test_an_interaction_says_where_a_ratio_holds_and_how_it_changes(app, data, per_sd):
    encoding = Encoding((Category(2, ("1", "2", "3"), 2),), interactions=((1, 2),))
    app.load(replace(data, encoding=encoding), optimizer="newton")
    table = pd.DataFrame(data.x, columns=["gre", "gpa", "level"]).assign(admit=data.y)
    best = sm.formula.logit("admit ~ gre + gpa * C(level, Treatment(2))", table).fit(disp=0)

    def ratio_of_rank_2(gpa):
        second, third = logit(best.predict(pd.DataFrame({"gre": 500, "gpa": gpa, "level": [1.0, 2.0]})))
        return np.exp(second - third)

    def sentence(name):
        show(app, "coefficients", effects_per_sd=per_sd, effects_row=1 + app.state.model.names.index(name))
        text = app.find("coefficients_remark").text()
        return text, read(text.partition(" by ")[2])[0]

    text, ratio = sentence("rank=2")
    assert text.endswith("That is where gpa=0.") and ratio == pytest.approx(ratio_of_rank_2(0), rel=0.005)
    assert sentence("gpa")[0].endswith("That is where rank=3.")
    text, ratio = sentence("gpa:rank=2")
    more = data.x[:, 1].std() if per_sd else 1
    assert text.startswith(f"One more {'SD' if per_sd else 'unit'} of gpa") and "odds ratio of rank=2 by" in text
    assert ratio == pytest.approx(ratio_of_rank_2(3 + more) / ratio_of_rank_2(3), rel=0.005)
    without = sm.formula.logit("admit ~ gre + gpa", table).fit(disp=0)
    tests = table_texts(app, "feature_tests")
    assert "gre" in tests and tests["rank + interactions"][:2] == [f"{2 * (best.llf - without.llf):.2f}", "4"]
