"""The two 3-D views, in the window."""

import shutil
import subprocess
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from driver import LEFT, NONE, clouds, dataset, spin
from page_driver import FOUR, said, show, take_steps, visible
from PIL import Image
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPolygonF
from PySide6.QtTest import QTest
from scipy.spatial import ConvexHull
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sweep import sweep, thorough
from table_cases import levels_only, mixed

from lrgui.data.dataset import Dataset
from lrgui.drawing.sketch import Sketch
from lrgui.ui.figures.still import Figure, as_pixels
from lrgui.views.common.pickers import Picker

CHANCE, LOSS = PAGES = "probability_surface", "loss_surface"


@pytest.fixture
def no_gliding(monkeypatch):
    monkeypatch.setattr("lrgui.drawing.surface.plot.GLIDE", 1)


def opened(app, page, **choices):
    show(app, page, **choices)
    return app.find(page)


def height(plot, x, y):
    """Of the surface, all in the units of its axes."""
    (left, right), (near, far), (low, high) = plot.ranges
    place = 2 * (np.atleast_1d(x) - left) / (right - left) - 1, 2 * (np.atleast_1d(y) - near) / (far - near) - 1
    return low + (high - low) * plot.terrain.heights(*place)


def pixel(plot, *values):
    x, y, z = ((value - low) / (high - low) for value, (low, high) in zip(values, plot.ranges, strict=True))
    return plot.frame.point(*plot.camera.project(2 * x - 1, 2 * y - 1, float(z))).toPoint()


def colour_at(plot, at):
    return plot.viewport().grab().toImage().pixelColor(at * plot.devicePixelRatioF())


def close_to(colour, name):
    return np.abs(np.subtract(colour.getRgb(), QColor(name).getRgb())).max() < 40


def test_the_surface_is_the_probability_with_the_boundary_at_a_half(app):
    app.load(data := clouds(), optimizer="newton")
    plot, oracle = opened(app, CHANCE), LogisticRegression(C=1e12, tol=1e-10).fit(data.x, data.y)
    assert height(plot, *data.x.T) == pytest.approx(oracle.predict_proba(data.x)[:, 1], abs=1e-4)
    (w1, w2), b = oracle.coef_[0], oracle.intercept_[0]
    on_it = [pixel(plot, x, -(b + w1 * x) / w2, 0.5) for x in np.linspace(-1, 1, 9)]
    assert sum(close_to(colour_at(plot, at), app.state.look.theme.ink) for at in on_it) >= 5


def test_once_it_holds_still_the_picture_is_fine_and_of_the_step_shown(app):
    def shaded():
        app.wait(lambda: app.state.at_rest and plot._shading._done)
        return plot.viewport().grab().toImage()

    app.load(clouds(), playing=False)
    plot = opened(app, CHANCE)
    take_steps(app)
    first = shaded()
    take_steps(app, 3)
    assert shaded() != first
    app.state.playback.seek(1)
    app.settle()
    assert shaded() == first


def test_it_follows_the_step_shown_and_a_curved_model(app):
    app.load(data := clouds(), playing=False, degree=3)
    plot = opened(app, CHANCE)
    assert height(plot, *data.x.T) == pytest.approx(0.5)
    take_steps(app, 3)
    assert height(plot, *data.x.T) == pytest.approx(expit(app.state.model.scores(data.x)[0]), abs=0.004)
    assert np.ptp(height(plot, *data.x.T)) > 0.3


def test_a_hovered_point_has_its_stick_and_its_probability(app, monkeypatch):
    app.load(data := clouds(12))
    plot, p, labels = opened(app, CHANCE), expit(app.state.model.scores(data.x)[0]), []
    row = int(np.where(data.y, p, 1).argmin())
    middle = pixel(plot, *data.x[row], 0.8 * p[row] + 0.2)
    assert not close_to(colour_at(plot, middle), app.state.look.theme.accent)
    app.move(CHANCE, pixel(plot, *data.x[row], 1), NONE)
    app.settle()
    assert app.state.view.hovered == row
    monkeypatch.setattr(Sketch, "label_at", lambda _, text, *rest, **more: labels.append(text))
    assert close_to(colour_at(plot, middle), app.state.look.theme.accent)
    assert f"p = {p[row]:.3f}" in labels


@pytest.mark.parametrize(("page", "prefix"), [(CHANCE, "surface"), (LOSS, "landscape")])
def test_the_mouse_and_the_keys_turn_it_and_a_scene_keeps_the_angle(app, no_gliding, page, prefix):
    app.load(clouds(), playing=False)
    plot = opened(app, page)
    first, before = plot.camera, plot.grab().toImage()
    app.drag(QPoint(200, 200), QPoint(220, 210), QPoint(250, 225), plot=page)
    app.settle()
    assert ((first.turn - plot.camera.turn) % 360, plot.camera.tilt - first.tilt) == pytest.approx((20, 10))
    assert plot.grab().toImage() != before
    plot.setFocus()
    for key in ("Right", *["Down"] * 8):
        app.keys(key)
    app.settle()
    turned, saved = plot.camera, app.state.saved()
    assert ((first.turn - turned.turn) % 360, turned.tilt) == pytest.approx((35, 90))
    assert (saved.options[f"{prefix}_turn"], saved.options[f"{prefix}_tilt"]) == (turned.turn, 90)
    assert app.fit.step == 0 and not app.fit.state.theta.any()  # neither a step nor a new start
    app.keys("Home")
    app.settle()
    assert plot.camera == first
    app.state.restore(saved)
    app.settle()
    assert plot.camera == turned
    app.press_button("Turn back")
    app.settle()
    assert plot.camera == first


@pytest.mark.parametrize("turns", [range(-180, 181, 75), *thorough(range(-180, 181, 15))])
def test_the_texts_stay_in_the_plot_and_clear_of_the_box_and_each_other_at_every_angle(app, no_gliding, turns):
    app.window.resize(1024, 768)
    data = clouds()
    app.load(replace(data, x=data.x * (3e4, 1e-3), features=("a very long name for a feature " * 2, "概率")))
    plot = opened(app, CHANCE)
    corners = np.array(list(product((-1, 1), (-1, 1), (0, 1))), float)
    for turn, tilt in product(turns, (5, 22, 50, 80, 90)):
        app.choose(surface_turn=turn, surface_tilt=tilt)
        plot.refresh()
        assert (plot.camera.turn % 360, plot.camera.tilt) == (turn % 360, tilt)
        pixels, box = plot.frame.pixels(*plot.camera.project(*corners.T)), plot.box
        outline = QPolygonF([QPointF(*each) for each in pixels[ConvexHull(pixels).vertices]])
        shapes = [text.transform.map(QPolygonF(text.box)) for text in (*box.ticks, *box.titles)]
        assert len(box.titles) == 2 + (tilt < 85) and len(box.ticks) >= 4, (turn, tilt)
        assert all(QRectF(plot.rect()).contains(each.boundingRect()) for each in shapes), (turn, tilt)
        assert not any(a.intersects(b) for a, b in combinations([outline, *shapes], 2)), (turn, tilt)


def test_ticks_stand_at_their_values(app):
    app.load(clouds())
    plot = opened(app, CHANCE, surface_turn=-150)
    spin(50)
    for text in plot.box.ticks:
        value, centre = float(text.words.replace("−", "-")), text.box.center().toPoint()
        xs, ys, _ = plot.ranges
        edges = (
            [(value, y, 0) for y in ys] + [(x, value, 0) for x in xs] + [(xs[1], ys[1], value), (xs[1], ys[0], value)]
        )
        assert min((pixel(plot, *each) - centre).manhattanLength() for each in edges) < 28


def test_a_table_is_sliced_and_says_what_is_held(app):
    x = np.random.default_rng(0).normal(size=(80, 3))
    data = dataset(
        x,
        x @ (1, -1, 2) + np.random.default_rng(1).logistic(size=80) > 0,
        features=("a", "b", "c"),
        classes=("no", "yes"),
    )
    app.load(data, optimizer="newton")
    plot = opened(app, CHANCE, held={"b": 0.7, "c": -0.4})
    assert plot.caption == "Held: c = −0.4"
    QTest.keyClick(visible(app, Picker)[1], Qt.Key.Key_Down)
    app.settle()
    assert plot.caption == "Held: b = 0.7"
    x[:, 1] = 0.7
    assert height(plot, x[:, 0], x[:, 2]) == pytest.approx(expit(app.state.model.scores(x)[0]), abs=1e-5)


def test_of_several_classes_it_shows_the_chosen_pair(app):
    app.load(data := clouds(60, classes=3))
    plot, z = opened(app, CHANCE, pair=(0, 2)), app.state.model.scores(data.x)
    assert height(plot, *data.x.T) == pytest.approx(np.exp(z[2]) / np.exp(z[[0, 2]]).sum(axis=0), abs=1e-5)
    assert plot.title == "P(■ | ● or ■)"


@pytest.mark.parametrize("data", [FOUR, levels_only()], ids=["one feature", "categories"])
def test_without_two_numbers_it_says_so_and_leads_to_the_curve(app, data):
    app.load(data, playing=False)
    show(app, CHANCE)
    assert "needs two features that are numbers" in said(app)
    app.press_button("Show the sigmoid")
    assert app.find("sigmoid").isVisible()


def test_the_loss_surface_is_the_loss_and_a_click_starts_from_there(app):
    app.load(data := clouds(features=1), playing=False, standardize=False)
    plot = opened(app, LOSS, landscape_tilt=60)
    loss = log_loss(data.y, expit(1 - 0.5 * data.x[:, 0]))
    assert height(plot, 1, -0.5) == pytest.approx(loss, abs=1e-3)
    QTest.mouseClick(plot.viewport(), LEFT, pos=pixel(plot, 1, -0.5, loss))
    app.settle()
    assert app.state.model.weights[0] == pytest.approx([1, -0.5], abs=0.05)
    for _ in range(2):
        take_steps(app)
        here = pixel(plot, *app.state.model.weights[0], app.fit.value)
        assert close_to(colour_at(plot, here + QPoint(4, 0)), app.state.look.theme.accent)
    assert f"{app.fit.value:.4f}" in plot.caption


def test_the_loss_surface_promises_no_stall_under_a_penalty_and_no_fall_at_every_step(app):
    for l2 in (0, 0.5):  # a penalty tilts every plateau
        app.load(FOUR, playing=False, loss="squared", l2=l2)
        opened(app, LOSS)
        assert ("stalls" in said(app)) == (l2 == 0)
    app.load(FOUR, optimizer="sgd", steps=20)
    opened(app, LOSS)
    assert (np.diff(app.fit.trace.values) > 0).any() and "Training heads downhill" in said(app)


def test_squared_loss_is_shown_far_enough_out_for_its_plateaus(app):
    def level_share(loss):
        app.load(FOUR, playing=False, loss=loss)
        values = opened(app, LOSS).terrain.values
        return np.mean(np.hypot(*np.gradient(values, 2 / len(values))) < 0.08)

    assert level_share("squared") > 0.3 > 0.05 > level_share("log")


@pytest.mark.parametrize("page", sweep(PAGES, CHANCE))
def test_a_figure_has_the_angle_chosen(app, page):
    def picture():
        return as_pixels(Figure.of(app.window.plot_area, [page]).image())

    app.load(clouds())
    show(app, page)
    before = picture()
    app.choose(surface_tilt=70, landscape_tilt=70)
    at_once = picture()  # while the screen is still gliding there
    app.settle()
    assert np.array_equal(at_once, picture()) and not np.array_equal(at_once, before)


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="Poppler is not installed")
def test_a_pdf_has_the_surface_as_solid_as_an_image_has_it(app, tmp_path):
    app.load(clouds())
    show(app, CHANCE)
    figure = Figure.of(app.window.plot_area, [CHANCE])
    figure.save(tmp_path / "surface.pdf")
    subprocess.run(["pdftoppm", "-png", "-singlefile", "surface.pdf", "surface"], cwd=tmp_path, check=True)
    with Image.open(tmp_path / "surface.png") as page:
        pictures = page, Image.fromarray(as_pixels(figure.image(1)))
        first, second = (np.asarray(each.convert("RGB").resize((40, 40)), float) for each in pictures)
    assert np.abs(first - second).mean() < 2


def test_both_survive_awkward_scenes(app, rough_landscape):
    scenes = [
        (dataset([(-1e9, 1), (1e9, 1)], [0, 1]), {"standardize": False, "rate": 0.1}),
        (dataset([(0, 0), (1, 1), (0, 1), (1, 0)], [0, 0, 1, 1]), {"l1": 0.1}),
        (dataset([(0, 0), (0, 0)], [0, 1]), {"loss": "squared"}),
        (clouds(30, classes=3), {"degree": 6, "holdout": 0.3, "rate": 1e9, "optimizer": "sgd"}),
        (clouds(), {"optimizer": "momentum", "rate": 1e12, "l2": 1e6, "standardize": False}),
        (mixed(), {"degree": 2}),
        (Dataset(), {}),
    ]
    for data, settings in scenes:
        app.load(data, steps=20, **settings)
        for page in PAGES:
            app.state.view.hovered = 1 if len(data) else None
            show(app, page, held=dict.fromkeys(data.features, 1e100))
            assert not app.find("views").grab().isNull()
            assert not app.state.view.notice


def test_the_canvas_keeps_up_while_a_view_is_held_in_mid_turn(app):
    app.load(clouds(), playing=False)
    viewport, canvas = opened(app, LOSS).viewport(), app.window.canvas
    QTest.mousePress(viewport, LEFT, pos=QPoint(200, 200))
    app.move(LOSS, QPoint(240, 200), LEFT)
    assert app.state.in_hand is app.find(LOSS)
    for side in (5, 7, 9, 11):
        app.state.view.ranges = ((-side, side), (-100, 100))
        app.settle()
        assert canvas.frame.view[0] == (-side, side)
    QTest.mouseRelease(viewport, LEFT, pos=QPoint(240, 200))
    assert app.state.in_hand is None
