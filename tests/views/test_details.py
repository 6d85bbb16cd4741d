"""A page opens on a picture and a sentence in the data's units, and the rest is one click away."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
from driver import clouds, dataset, require_a_chinese_font
from file_driver import open_file
from page_driver import FOUR, calls, labels, near, read, said, show, take_steps, visible
from PySide6.QtCore import QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QAbstractButton, QLabel
from scipy.special import expit
from scipy.stats import bernoulli
from sweep import sweep
from table_cases import mixed

from lrgui.core.messages import LANGUAGES
from lrgui.drawing.number_table import NumberTable
from lrgui.drawing.plot import Plot
from lrgui.drawing.typeset import Formula
from lrgui.views.tabs import TABS

pytestmark = pytest.mark.usefixtures("rough_landscape")

PAGES = ["losses", *(page for tab in ("step", "likelihood", "theory") for page in TABS[tab].pages)]
PAGES.remove("probability_surface")
PAGES.remove("history")  # it is there only beside a student's history


def far_from_standard(classes=2):
    data = clouds(30, classes)
    return dataset(data.x * (20, 0.5) + (70, 3), data.y)


def test_one_click_opens_the_details_and_another_closes_them(app):
    app.load(clouds(30, 3), steps=3)
    for page in PAGES:
        show(app, page)
        for opened in (False, True):
            assert visible(app, Plot) and bool(visible(app, NumberTable) + visible(app, Formula)) == opened, page
            app.press_button("Details")
            app.settle()


def test_a_version_1_lesson_opens_the_details(app):
    for version in (1, 2):
        open_file(app, Path(__file__).parents[1] / f"lessons/samples/lesson-v{version}.toml")
        assert app.choices.get("details", False) == (version == 1)


def test_further_pages_share_a_button(app):
    show(app, "odds")
    more = next(each for each in visible(app, QAbstractButton) if each.objectName() == "more_pages")
    next(action for action in more.menu().actions() if action.text() == "Family").trigger()
    app.settle()
    assert [each.text() for each in more.parent().findChildren(QAbstractButton) if each.isChecked()] == ["Family ▾"]
    app.press_button("Odds")
    app.settle()
    assert (more.text(), more.isChecked(), app.find("odds").isVisible()) == ("More ▾", False, True)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("weight", [0, 1])
def test_pulls_and_the_update_are_of_the_weights_above_the_canvas(app, classes, weight):
    app.load(far_from_standard(classes), playing=False, rate=0.3)
    take_steps(app, 2)
    old = app.state.model.weights[0, weight]
    take_steps(app)
    new = app.state.model.weights[0, weight]
    show(app, "points", step_weight=weight)
    assert 0.3 * app.find("step_pulls").bars.heights.mean() == pytest.approx(new - old)
    show(app, "update")
    assert read(said(app)) == pytest.approx([new - old, new], rel=5e-3)


def test_the_check_measures_the_slope_in_the_units_of_the_data(app):
    app.load(data := far_from_standard(), playing=False, l2=0.1)
    take_steps(app)
    p = app.state.model.predict_proba(data.x)[:, 1]
    take_steps(app)
    show(app, "check", step_nudge=-4)
    slopes = read(said(app).partition("Rise over run")[2])
    assert slopes == pytest.approx([np.mean((p - data.y) * data.x[:, 0])] * 2, rel=5e-3)
    app.load(FOUR)
    show(app, "check", step_nudge=-2)
    assert "bottom of the curve" in said(app)


def test_many_factors_are_ranked_and_still_answer_the_pointer(app):
    app.load(data := clouds(60))
    show(app, "factors")
    own = app.state.model.predict_proba(data.x)[np.arange(60), data.y]
    for place, row in ((1, np.where(data.y == 0, own, 0).argmax()), (60, np.where(data.y == 1, own, 1).argmin())):
        app.hover(place, 0.5, "factors")
        assert app.state.view.hovered == row


def test_the_coin_is_the_sigmoid(app):
    show(app, "family", theory_z=1.5)
    assert read(" ".join(labels(app, "coin"))) == near([np.exp(1.5), 1 + np.exp(1.5), expit(-1.5), expit(1.5)], 2)


def test_shifted_points_lose_the_entropy_that_the_sentence_says(app):
    app.load(FOUR)
    show(app, "entropy", theory_shift=0.1)
    z, p, *_ = calls(app, "moved", "points")[0]
    assert read(said(app).partition("but")[2]) == near([np.mean(bernoulli.entropy(expit(z)) - bernoulli.entropy(p))], 4)


@pytest.mark.parametrize(("code", "width"), sweep(product(LANGUAGES, (1024, 1366)), ("en", 1024)))
def test_no_page_scrolls_clips_or_squeezes_a_plot_while_presenting(app, monkeypatch, code, width):
    monkeypatch.setattr(QScreen, "size", lambda _: QSize(width, 768))
    if code == "zh":
        require_a_chinese_font()
        app.trigger("language_zh")
    app.trigger("present")
    app.window.resize(width, 768)
    assert app.state.look.scale == 1.25
    faults = []
    for data, settings in ((mixed(classes=3), {}), (clouds(30, 5), {"optimizer": "adam", "l1": 0.01, "l2": 0.01})):
        app.load(data, steps=3, **settings)
        for page, details in ((page, details) for page in PAGES for details in (False, True)):
            show(app, page, details=details)
            area, plots = app.find("views").currentWidget(), visible(app, Plot)
            found = [over for bar in (area.verticalScrollBar(), area.horizontalScrollBar()) if (over := bar.maximum())]
            found += [plot.objectName() for plot in plots if plot.frame.box.height() < (55 if details else 70)]
            lines = [each for each in visible(app, QLabel) if not each.wordWrap()] + visible(app, QAbstractButton)
            found += [each.text() for each in lines if each.fontMetrics().size(0, each.text()).width() > each.width()]
            faults += [(page, details, fault) for fault in found]
    assert not faults, faults
