"""The second feature waits, with its values, while only the first is in use."""

import numpy as np
import pytest
from driver import clouds, dataset
from file_driver import open_file, same_points, through_dialog
from PySide6.QtWidgets import QApplication

from lrgui.core.messages import tr
from lrgui.data.edits import Patch, with_one_feature, with_two_features

DATA = dataset(clouds().x, clouds().y, features=("age", "income"))


def use(app, features):
    app.trigger("model_settings")
    app.press_button(tr(features), popover := QApplication.activePopupWidget())
    popover.close()
    app.window.activateWindow()


@pytest.mark.parametrize("command", ["language_zh", "theme_dark", "larger", "add_class"])
def test_it_comes_back_whatever_happens_in_between(app, command):
    app.load(DATA)
    use(app, "One")
    assert app.state.data.features == ("age",)
    app.trigger(command)
    use(app, "Two")
    assert same_points(app.state.data, DATA) and app.state.data.features == DATA.features


def test_it_is_saved_with_the_scene(app, tmp_path):
    app.load(DATA)
    use(app, "One")
    app.settle()
    weights, path = app.state.model.weights, through_dialog(app, "save", tmp_path / "a.lrgui")
    app.trigger("new")
    open_file(app, path)
    assert app.state.model.weights == pytest.approx(weights)
    use(app, "Two")
    assert same_points(app.state.data, DATA) and app.state.data.features == DATA.features


@pytest.mark.parametrize("seed", range(5))
def test_it_follows_its_points_through_edits_and_back(seed):
    random, original = np.random.default_rng(seed), clouds(60, classes=3)
    data, second = with_one_feature(original), dict(original.x.tolist())
    for _ in range(30):
        row, x = random.integers(len(data)), random.normal(size=(2, 1))
        second[x[0, 0]] = second.get(data.x[row, 0], 0)
        patch = random.choice(
            [
                Patch.changing(row, x[0], 1),
                Patch.adding(data, x[1:], 0),
                Patch(removed=np.unique(random.integers(len(data), size=2))),
            ]
        )
        edited = patch.apply(data)
        assert same_points(with_two_features(patch.inverse(data).apply(edited)), with_two_features(data))
        data = edited
    both = with_two_features(data.with_classes([2, 0]))
    assert len(both) and both.x[:, 1].tolist() == [second.get(first, 0) for first in both.x[:, 0]]
