"""Points that share a place are all seen and counted."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from driver import clouds, dataset
from hypothesis import given
from hypothesis import strategies as st
from page_driver import (
    calls,
    said,
    show,
)
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from scipy.sparse.csgraph import connected_components

from lrgui.core.encoding import Category, Encoding
from lrgui.data.examples import EXAMPLES
from lrgui.drawing.stacks import OVERLAP, Stacks, tally
from lrgui.views.tabs import OPTIONS

PASSENGERS = {(1, 0): (3, 91), (2, 0): (6, 70), (3, 0): (72, 72), (1, 1): (77, 45), (2, 1): (91, 17), (3, 1): (300, 47)}


COUNTS = [count for pair in PASSENGERS.values() for count in pair]


def passengers(times=1, features=2):
    rows = np.repeat([(*place, y) for place in PASSENGERS for y in (0, 1)], np.multiply(COUNTS, times), axis=0)
    return dataset(rows[:, :features], rows[:, 2])


def counts_written(app, plot):
    return sorted(int(text.replace(",", "")) for text, *_ in calls(app, plot, "_write_tight"))


def pixels_of_class(app, class_id, x, y, plot="canvas", reach=16):
    image, centre = app.find(plot).grab().toImage(), app.pixel(x, y, plot)
    colour, around = QColor(app.state.look.theme.classes[class_id]), range(-reach, reach)
    spots = (centre + QPoint(dx, dy) for dx in around for dy in around)
    return [spot for spot in spots if image.pixelColor(spot) == colour]


@pytest.mark.parametrize("times", [1, 100])
def test_every_class_at_a_place_is_seen_and_counted(app, times):
    app.load(passengers(times), optimizer="newton")
    assert all(len(pixels_of_class(app, k, *place)) > 30 for place in PASSENGERS for k in (0, 1))
    assert counts_written(app, "canvas") == sorted(np.multiply(COUNTS, times))
    app.hover(3, 1)
    assert f"● × {300 * times:,}   ▲ × {47 * times:,}" in " ".join(app.find("canvas").readout())


def test_beside_a_curve_for_each_level_its_piles_have_a_named_lane_and_their_own_numbers(app):
    app.load(replace(passengers(), encoding=Encoding((Category(1, ("female", "male")),))), optimizer="newton")
    assert counts_written(app, "canvas") == sorted(COUNTS)
    ((stacks, _),) = calls(app, "canvas", "markers")
    heights = dict(zip(stacks.counts.tolist(), stacks.centres[:, 1], strict=True))
    written = [(text, box.center().y()) for text, box, *_ in calls(app, "canvas", "_write")]
    for count, level in {3: "female", 70: "female", 300: "male", 17: "male"}.items():
        assert [text for text, height in written if abs(height - heights[count]) < 2] == [level]
    app.state.document.configure(threshold=0.3)
    app.settle()
    assert "threshold τ = 0.3" in [text for text, *_ in calls(app, "canvas", "_write")]


def test_with_one_feature_the_canvas_and_the_sigmoid_count_every_point(app):
    app.load(passengers(features=1), optimizer="newton")
    app.hover(3, 0)
    assert app.state.view.hovered is not None
    assert counts_written(app, "canvas") == counts_written(app, "sigmoid") == [80, 87, 97, 119, 136, 372]
    assert "sample" not in app.find("sigmoid").x_title


def test_a_sample_writes_no_counts(app):
    app.load(passengers(100), optimizer="newton")
    assert "sample" in app.find("sigmoid").x_title and not counts_written(app, "sigmoid")


def test_held_out_points_are_counted_apart(app):
    app.load(passengers(), optimizer="newton", holdout=0.3)
    ((stacks, _),) = calls(app, "canvas", "markers")
    assert stacks.counts.sum() == 891 and stacks.counts[stacks.hollow].sum() == app.fit.problem.held_out.sum()


@pytest.mark.parametrize(("page", "plot"), [(None, "sigmoid"), ("probability_surface",) * 2, ("derivative", "tangent")])
def test_held_out_points_are_hollow_in_the_tabs_too(app, page, plot):
    app.load(passengers(), optimizer="newton")
    if page:
        show(app, page)
    for holdout in (0.3, 0):
        app.load(app.state.data, optimizer="newton", holdout=holdout)
        if page:
            show(app, page)
        drawn = [stacks for stacks, _ in calls(app, plot, "markers")]
        assert sum(stacks.counts.sum() for stacks in drawn) == 891
        assert sum(stacks.counts[stacks.hollow].sum() for stacks in drawn) == round(891 * holdout)
        assert ("solid points" in said(app)) == (page == "probability_surface" and holdout > 0)


@pytest.mark.parametrize("plot", ["canvas", "sigmoid"])
def test_a_counted_row_is_parted_into_solid_and_hollow(app, plot):
    app.load(EXAMPLES["beetles"].make().data, optimizer="newton", holdout=0.3)
    ((stacks, _),) = calls(app, plot, "markers")
    assert (stacks.counts.sum(), stacks.counts[stacks.hollow].sum()) == (481, round(0.3 * 481))


def test_solid_and_hollow_markers_keep_their_score_on_the_sigmoid(app):
    app.load(passengers(), optimizer="newton", holdout=0.3)
    ((stacks, _),) = calls(app, "sigmoid", "markers")
    assert stacks.offsets[:, 1].any() and not stacks.offsets[:, 0].any()


@pytest.mark.parametrize("size", [(1024, 768), (1366, 768)])
def test_markers_that_fan_out_stay_on_the_canvas(app, size):
    app.window.resize(*size)
    random = np.random.default_rng(1)
    app.load(dataset(random.integers(0, 2, (900, 2)), random.integers(0, 3, 900)), optimizer="newton", holdout=0.3)
    ((stacks, marker),) = calls(app, "canvas", "markers")
    box, reach = app.find("canvas").frame.box, stacks.growth[:, None] * marker
    assert len(stacks.centres) == 24
    assert (stacks.centres - reach > box.topLeft().toTuple()).all()
    assert (stacks.centres + reach < box.bottomRight().toTuple()).all()


def test_markers_that_cover_each_other_share_one_number(app):
    app.load(EXAMPLES["berkeley"].make().data, optimizer="newton")  # departments A and B have nearly one score
    written = counts_written(app, "sigmoid")
    assert 512 + 89 + 353 + 17 in written and sum(written) == 4526


def test_in_a_crowd_each_class_shows_as_much_as_it_has_points(app):
    x = np.random.default_rng(0).normal(0, 0.05, (1500, 2))
    app.load(dataset([*x, (-3, -3), (3, 3)], np.arange(1502) % 2), playing=False)
    first, second = (len(pixels_of_class(app, k, 0, 0)) for k in (0, 1))
    assert 1 / 3 < first / second < 3


def test_a_sprawling_heap_has_no_numbers(app):
    app.load(EXAMPLES["iris"].make().data, steps=300)
    assert not [call for call in calls(app, "sigmoid", "_write_tight") if call[2] == app.state.look.theme.classes[0]]


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 1), st.integers(1, 9)), min_size=1))
def test_a_number_is_that_of_a_whole_heap(points):
    across, class_ids, counts = np.array(points).T
    pixels = np.column_stack([4.0 * across, 50 * class_ids])
    stacks = Stacks.of(pixels, class_ids.astype(np.uint8), 10, counts, np.zeros(len(points), bool))
    chosen, totals = stacks.heaps(np.arange(len(stacks.counts)), 10)
    apart = np.linalg.norm(stacks.centres[:, None] - stacks.centres, axis=2)
    _, heap = connected_components(apart < OVERLAP * 10 * (stacks.growth[:, None] + stacks.growth) / 2)
    assert totals.tolist() == np.bincount(heap, stacks.counts)[heap[chosen]].tolist()
    assert len(set(heap[chosen])) == len(chosen)


@pytest.mark.parametrize("settings", [{"steps": 300}, {"optimizer": "newton"}])
def test_no_class_is_buried_on_the_curve_of_costs(app, settings):
    app.load(EXAMPLES["iris"].make().data, **settings)
    show(app, "costs")
    assert len(pixels_of_class(app, 0, 0.98, 0, "costs")) > 40


def test_classes_that_share_a_score_are_both_seen_on_a_curve(app):
    app.load(passengers(), optimizer="newton")
    app.state.view.choose(OPTIONS["theory_page"], "derivative")
    app.trigger("tab_theory")
    app.settle()
    plot = next(plot for plot in app.window.plot_area.plots() if getattr(plot, "pair", None)).objectName()
    z = app.state.model.scores(np.array([[3.0, 1]]))[0, 0]
    assert all(len(pixels_of_class(app, k, z, 1 / (1 + np.exp(-z)), plot, 9)) > 8 for k in (0, 1))


def test_either_of_two_points_on_one_pixel_can_be_seen_and_picked(app):
    app.load(dataset([[0, 0], [1e-7, 0], [-2, -2], [2, 2]], [0, 1, 0, 1]), playing=False)
    for class_id in (0, 1):
        spots = pixels_of_class(app, class_id, 0, 0)
        app.drag(spots[len(spots) // 2])
        assert app.state.view.selected == class_id
        app.state.view.selected = None
        app.state.view.hovered = None
        app.settle()


def test_points_with_places_of_their_own_are_plain(app):
    app.load(clouds())
    ((stacks, _),) = calls(app, "canvas", "markers")
    assert (stacks.centres == app.window.canvas.frame.pixels(*app.state.data.x.T)).all()
    assert (stacks.growth == 1).all() and not counts_written(app, "canvas") and not counts_written(app, "sigmoid")


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from([-0.0, 0, 1]), st.integers(0, 7)), min_size=1))
def test_markers_count_every_point_and_stand_clear_of_each_other(points):
    data = dataset([point[:2] for point in points], [point[2] for point in points])
    rows, counts, _ = tally(data, np.arange(len(data)), 48)
    assert {points[row]: count for row, count in zip(rows, counts, strict=True)} == Counter(points)
    stacks = Stacks.of(data.x * 500, data.y, 13, np.ones(len(data), int), np.zeros(len(data), bool))
    assert stacks.counts.tolist() == counts.tolist()
    apart = np.linalg.norm(stacks.centres[:, None] - stacks.centres, axis=2) + 1000 * np.eye(len(rows))
    assert (apart >= 13 * (stacks.growth[:, None] + stacks.growth) / 2).all()
