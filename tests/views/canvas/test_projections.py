"""What a projection draws is what the model says."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from canvas_cases import DECK, SEX, doses, passengers
from table_cases import written_out

from lrgui.app.ranges import date_ticks
from lrgui.core.encoding import Encoding
from lrgui.core.features import Basis
from lrgui.core.link import decide, probabilities
from lrgui.core.messages import InputError
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.data.edits import Patch
from lrgui.drawing.stacks import tally
from lrgui.views.canvas.numbers.along import Along, leftover
from lrgui.views.canvas.numbers.proportions import Proportions
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.options import Axes, opening_axes
from lrgui.views.common.typical import held_values, typical

CROSSED = (0, 1), (1, 2), (0, 3)


def any_model(data, degree, threshold=0.5):
    basis = Basis(degree, (35, 0, 0, 30), (20, 1, 1, 10), data.encoding)
    scores = 1 if len(data.classes) == 2 else len(data.classes)
    weights = np.random.default_rng(degree).normal(size=(scores, len(basis.rows)))
    return Model(data.features, data.classes, basis, weights, threshold)


def slice_of(data, *axes, curves=None, **held):
    return Slice(axes, held_values(data, held), typical(data).spreads, data.encoding, len(data.classes), curves)


@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize("degree", [1, 3])
def test_along_w_every_point_is_on_its_real_side(classes, degree):
    data = passengers(300, classes, interactions=CROSSED)
    model = any_model(data, degree, threshold=0.3)
    for up in (leftover(data, model), 0):
        along = Along(model, tuple(range(classes)), up)
        places, z = np.column_stack(along.places(data.x, data.y)), model.scores(data.x)
        if shown := along.on_screen(model):
            assert probabilities(shown.scores(places)) == pytest.approx(probabilities(z))
            assert shown.threshold == 0.3
        else:
            assert ((places[:, 0] > 0) == (decide(z) == data.y)).all()


def test_what_is_left_is_the_first_principal_component_of_the_residuals():
    random = np.random.default_rng(1)
    x = random.normal(size=(200, 5)) @ random.normal(size=(5, 5)) * [1, 100, 0.01, 5, 1] + 7
    data = Dataset(x, np.zeros(200, np.uint8), tuple("abcde"))
    model = Model(data.features, data.classes, data.basis(1), random.normal(size=(1, 6)) / np.r_[1, x.std(axis=0)])
    u, z = (x - x.mean(axis=0)) / x.std(axis=0), np.c_[np.ones(200), model.scores(x)[0]]
    expected = np.linalg.svd(u - z @ np.linalg.lstsq(z, u)[0], full_matrices=False)[0][:, 0] * 200**0.5
    up = leftover(data, model).scores(x)[0]
    assert up * np.sign(up @ expected) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("degree", [1, 3])
def test_a_slice_has_the_scores_of_the_whole_model(classes, degree):
    data = passengers(12, classes, interactions=CROSSED)
    model = any_model(data, degree)
    for axes in [*permutations(range(4), 1), *permutations(range(4), 2)]:
        cut, rows = slice_of(data, *axes, age=20, sex="male", deck=3, fare=11.5), np.tile([20, 1, 2, 11.5], (12, 1))
        rows[:, axes] = data.x[:, axes]
        assert cut.on_screen(model).scores(data.x[:, axes]) == pytest.approx(model.scores(rows))
        assert cut.features_at(data.x[0, list(axes)]).tolist() == rows[0].tolist()
    deck_two = slice_of(data, 0, curves=2, sex="male", fare=11.5).on_screen(model, 1)
    assert deck_two.scores(np.array([[40.0]])) == pytest.approx(model.scores(np.array([[40, 1, 1, 11.5]])))


def test_held_values_are_typical_unless_a_choice_suits_its_column():
    data = passengers(91)
    usual = held_values(data, None)
    assert usual[:2] == (np.median(data.x[:, 0]), 1)
    assert held_values(data, {"gone": 1, "age": "old", "sex": "other", "fare": 1e300}) == usual


def test_counts_are_drawn_as_their_rows_would_be():
    for data in (doses(), written_out(doses())):
        observed = Proportions.of(data, slice_of(data, 0))
        assert observed.across.tolist() == [1, 2, 4] and observed.totals.tolist() == [10, 20, 40]
        assert observed.shares(1).tolist() == [0.2, 0.45, 0.75]
        assert tally(data, np.arange(len(data)), 10)[1].tolist() == doses().cases.tolist()
        assert typical(data).values == (4,)


def test_bins_hold_each_row_of_the_slice_once():
    data = passengers(400)
    data = replace(data, x=data.x[:, :3], features=data.features[:3])
    observed, near = Proportions.of(data, slice_of(data, 0, curves=1, deck="2")), data.x[:, 2] == 1
    for level in (0, 1):
        rows, groups = near & (data.x[:, 1] == level), observed.levels == level
        assert observed.binned and observed.cases[groups].sum(axis=0).tolist() == np.bincount(data.y[rows]).tolist()
        assert observed.across[groups] @ observed.totals[groups] == pytest.approx(data.x[rows, 0].sum())


def test_wide_rows_are_the_same_only_if_every_value_is():
    x = np.tile(np.arange(2.0)[:, None], (2, 80))
    x[2, 0] = 1
    assert tally(Dataset(x, np.zeros(4, np.uint8), ("x",) * 80), np.arange(4), 9)[1].tolist() == [1, 2, 1]


@pytest.mark.parametrize(
    ("columns", "classes", "axes"),
    [
        ([0, 1], 2, Axes(0, None, 1)),
        ([1, 0], 2, Axes(1, None, 0)),
        ([1, 2], 2, Axes(1, None, 0)),
        ([2], 2, Axes(0)),
        ([0, 1], 3, Axes(0, 1)),
        ([0, 1, 2], 2, Axes(None)),
    ],
)
def test_a_table_opens_with_nothing_held(columns, classes, axes):
    data, known = passengers(20, classes), {1: SEX, 2: DECK}
    categories = tuple(known[j]._replace(feature=k) for k, j in enumerate(columns) if j in known)
    data = replace(data, x=data.x[:, columns], features=("x",) * len(columns), encoding=Encoding(categories))
    assert opening_axes(data) == axes and not axes.held(len(columns))


def test_a_point_must_be_at_a_level():
    with pytest.raises(InputError, match="deck"):
        Patch.changing(0, np.array([30, 1, 3, 10.0]), 0).check(passengers())


def test_dates_get_round_ticks():
    assert date_ticks(18_600, 19_400, 4) == {18_628: "2021", 18_993: "2022", 19_358: "2023"}
    assert list(date_ticks(18_620, 18_700, 4).values()) == ["2021-01", "2021-02", "2021-03"]
    assert list(date_ticks(18_627.9, 18_628.6, 4).values()) == ["01-01 00:00", "01-01 06:00", "01-01 12:00"]
    assert date_ticks(-1e50, 1e50, 5) == {}
