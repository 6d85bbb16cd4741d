"""The rings are round the points that the model gets wrong."""

from pathlib import Path

import numpy as np
from driver import dataset
from file_driver import open_file
from page_driver import calls


def ringed(app):
    return sum(stacks.counts[wrong].sum() for stacks, wrong, _ in calls(app, "canvas", "marker_rings"))


def test_a_bias_alone_gets_the_six_who_passed_wrong(app):
    open_file(app, Path(__file__).parents[2] / "lessons" / "samples" / "course-v1" / "odds.toml")
    app.window.lessons.go_to(3)
    app.settle()
    assert (app.state.model.coef[0, 0], ringed(app), app.fit.correct) == (0, 6, 6)


def test_with_no_boundary_every_wrong_point_is_ringed_unless_it_is_a_tie(app):
    for y, threshold, wrong in ([0, 1, 1], 0.5, 2), ([0, 1, 1], 0.9, 4), ([0, 1, 2, 2], 0.5, 4), ([0, 1], 0.5, 0):
        app.load(dataset(np.repeat([1, 2], len(y)), y * 2), threshold=threshold)
        assert app.fit.flat and ringed(app) == wrong, (y, threshold)
