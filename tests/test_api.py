"""lrgui as a Python library."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from core_cases import FOUR, blobs

import lrgui

X, Y = blobs(0, 60)
FRAME = pd.DataFrame(X, columns=["hours", "sleep"])


def test_importing_loads_no_numpy_and_fitting_no_qt():
    script = (
        "import sys, lrgui; assert lrgui.__version__[0].isdigit() and 'numpy' not in sys.modules;"
        "lrgui.fit([1, 2, 3, 4], [0, 1, 0, 1]); assert not {'PySide6', 'pandas', 'highspy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert {"fit", "load", "InputError"} <= set(dir(lrgui)) and not hasattr(lrgui, "nothing")


@pytest.mark.parametrize("given", [X.tolist(), np.asfortranarray(X), X.astype(object), FRAME, FRAME.astype("Float64")])
def test_any_table_gives_the_same_model(given):
    before = X.copy()
    np.testing.assert_allclose(lrgui.fit(given, pd.DataFrame(Y)).weights, lrgui.fit(X, Y).weights)
    assert np.array_equal(X, before)


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_matrices_and_points_in_columns_are_read_as_courses_keep_them():
    model, row = lrgui.fit(X, Y), np.array([Y])
    for x, y in ((np.matrix(X), np.matrix(Y).T), (X.T, row), (np.matrix(X).T, np.matrix(row))):
        np.testing.assert_allclose(lrgui.fit(x, y).weights, model.weights)
    np.testing.assert_allclose(model.predict_proba(np.matrix(X)), model.predict_proba(X))


@pytest.mark.parametrize("given", [[1, 2, 3, 4], range(1, 5), [[1], [2], [3], [4]], pd.Series([1, 2, 3, 4])])
def test_one_feature_may_be_flat(given):
    model = lrgui.fit(given, FOUR[1])
    assert (model.features, model.coef.shape, model.intercept.shape) == (("x1",), (1, 1), (1,))
    assert model.predict_proba(given).shape == (4, 2) and model.predict_proba(2.5)[0] == pytest.approx([0.5, 0.5])
    assert model.predict_proba([]).shape == (0, 2)


@pytest.mark.parametrize(
    "labels",
    [
        Y,
        Y * 2.0 - 1,
        Y == 1,
        np.array(["fail", "pass"])[Y],
        np.array(["fail", "pass"])[Y].tolist(),
        np.array([b"a", b"b"])[Y],
        np.array(["2020-01-01", "2021-01-01"], "datetime64[D]")[Y],
        pd.Series(np.array(["no", "yes"])[Y], dtype="category"),
        pd.Series(Y, dtype="Int64"),
    ],
)
def test_predictions_are_labels_of_the_kind_given(labels):
    model = lrgui.fit(X, labels)
    assert all(type(name) is str for name in model.classes)
    assert np.mean(model.predict(X) == labels) == model.accuracy == lrgui.fit(X, Y).accuracy


def test_columns_name_the_features_and_are_matched_by_name():
    model = lrgui.fit(FRAME, Y)
    assert model.features == ("hours", "sleep") and lrgui.fit(FRAME["sleep"], Y).features == ("sleep",)
    shuffled = FRAME.assign(name="text")[["sleep", "name", "hours"]]
    np.testing.assert_allclose(model.predict_proba(shuffled), model.predict_proba(X))
    np.testing.assert_allclose(lrgui.fit(X, Y).predict_proba(FRAME), model.predict_proba(X))
    with pytest.raises(lrgui.InputError, match="needs the columns hours, sleep"):
        model.predict(FRAME.rename(columns={"sleep": "age"}))


def test_classes_choose_and_order_the_labels():
    x, y = blobs(0, 90, 3)
    model = lrgui.fit(x, y, classes=[2, 0])
    assert (model.classes, model.samples, set(model.predict(x))) == (("2", "0"), 60, {0, 2})
    np.testing.assert_allclose(model.weights, -lrgui.fit(x[y != 1], y[y != 1]).weights)
    assert lrgui.fit(x, y).weights.sum(axis=0) == pytest.approx([0, 0, 0])


def test_threshold_moves_the_decision_but_not_the_weights():
    model = lrgui.fit(X, Y, threshold=0.8)
    assert np.array_equal(model.predict(X), lrgui.fit(X, Y).predict_proba(X)[:, 1] > 0.8)
    assert model.accuracy == np.mean(model.predict(X) == Y)


@pytest.mark.parametrize(("degree", "start"), [(1, [1, 2, 3]), (3, [1, 2, 3]), (2, [1, 2, 3, 0.1, -0.2, 0.3])])
def test_the_start_is_in_the_units_of_the_data(degree, start):
    x = X * [2, 0.5] + 1
    terms = np.column_stack([np.ones(len(x)), x, x[:, 0] ** 2, x.prod(axis=1), x[:, 1] ** 2])
    model = lrgui.fit(x, Y, start=start, degree=degree, steps=0)
    np.testing.assert_allclose(model.scores(x)[0], terms[:, : len(start)] @ start)


def test_each_of_k_classes_has_its_own_start():
    start = [1, 2, 3, -1, 0, 1, 0, -2, -4]
    assert lrgui.fit(*blobs(0, 30, 3), start=start, steps=0).weights.ravel() == pytest.approx(start)
    with pytest.raises(lrgui.InputError, match="needs 9 numbers, not 3"):
        lrgui.fit(*blobs(0, 30, 3), start=[1, 2, 3])


@pytest.mark.parametrize(
    ("x", "y", "options", "cause"),
    [
        ([1, 2, 3], [0, 1], {}, "3 rows, but y has 2"),
        ([], [], {}, "rows, not 0"),
        (np.zeros((2, 1001)), [0, 1], {}, "limit is 1,000"),
        (np.zeros((2, 0)), [0, 1], {}, "at least one feature"),
        (np.zeros((2, 2, 2)), [0, 1], {}, "shape is"),
        ([[1, 2], [3]], [0, 1], {}, "equal length"),
        ([1, np.nan], [0, 1], {}, "Row 2 .* missing"),
        ([[1, None], [1, 2]], [0, 1], {}, "Row 1 .* missing .* column 2"),
        (np.ma.array([1, 2], mask=[0, 1]), [0, 1], {}, "Row 2 .* missing"),
        (pd.DataFrame({"a": [1, pd.NA]}), [0, 1], {}, "missing"),
        ([1, -np.inf], [0, 1], {}, "Row 2 of X has -inf"),
        ([1, 1e101], [0, 1], {}, "within ±1e\\+100"),
        ([1, 10**400], [0, 1], {}, "real numbers"),
        ([1e-200, 2e-200], [0, 1], {}, "varies by less"),
        ([1, 2j], [0, 1], {}, "complex"),
        ([1, 2, "b"], [0, 1, 0], {}, "numbers.*'b'"),
        (np.array([1, 2], "timedelta64[s]"), [0, 1], {}, "timedelta"),
        (pd.DataFrame([[1, 2], [3, 4]], columns=["a", "a"]), [0, 1], {}, "named “a”"),
        ([1, 2], [[0, 1], [1, 0]], {}, "one label a point"),
        ([1, 2], [[0, 1], [1]], {}, "single number or word"),
        ([1, 2], None, {}, "one label a point"),
        ([1, 2, 3], [0, 1, None], {}, "3 is missing"),
        ([1, 2, 3], ["a", np.nan, "b"], {}, "2 is missing"),
        ([1, 2, 3], np.ma.array([0, 1, 1], mask=[0, 0, 1]), {}, "3 is missing"),
        (range(9), range(9), {}, "more than 8 classes"),
        ([1, 2], ["a", "a"], {}, "second class"),
        ([1, 2], [0, 1], {"classes": [0, 5]}, "No label is “5”"),
        ([1, 2], [0, 1], {"classes": "01"}, "list of labels"),
        ([1, 2], [0, 1], {"start": [1, 2, 3]}, "needs 2 numbers"),
        ([1, 2], [0, 1], {"start": [1, np.nan]}, "starting weights"),
        ([1, 2], [0, 1], {"degree": 7}, "degree must be"),
    ],
)
def test_unusable_input_names_its_cause(x, y, options, cause):
    with pytest.raises(lrgui.InputError, match=cause):
        lrgui.fit(x, y, **options)


@pytest.mark.parametrize("x", [[1, 2], [[1, 2, 3]], [[1], [2]], [[1, np.nan]]])
def test_predicting_checks_its_input(x):
    with pytest.raises(lrgui.InputError):
        lrgui.fit(X, Y).predict(x)


def test_a_saved_model_loads_again(tmp_path):
    model = lrgui.fit(FRAME, np.array(["fail", "pass"])[Y], degree=2)
    lrgui.save(model, str(tmp_path / "weights.json"))
    loaded = lrgui.load(tmp_path / "weights.json")
    assert np.array_equal(loaded.predict_proba(FRAME), model.predict_proba(X))
    assert np.array_equal(loaded.predict(X), model.predict(X))
    assert repr(loaded) == repr(model) and "converged" in repr(model) and len(repr(model)) < 120


@pytest.mark.parametrize(("rows", "place"), [(40, 7), (2000, 300), (2000, 1999)])
@pytest.mark.parametrize("order", "CF")
def test_a_code_for_a_missing_value_is_pointed_out(rows, place, order):
    random = np.random.default_rng(0)
    X, y = random.integers(20, 100, (rows, 2)).astype(float, order=order), random.integers(2, size=rows)
    X[:2, 0] = 99, 77  # the highest of its column, but not far from the rest
    assert lrgui.fit(X, y).remarks == ()
    X[place, 1] = -999
    assert lrgui.fit(X, y, missing=[77]).remarks == (
        "In the column “x2”, −999 may stand for a missing value.",
        "To leave such rows out, give missing=[77, -999].",
    )
    assert lrgui.fit(X, y, missing=[77, -999]).remarks == ()
    X[:, 1] = np.where(X[:, 1] < 0, -999, np.arange(rows) % 2)
    assert "−999" in " ".join(lrgui.fit(X, y, categorical=[2]).remarks)
    assert "999" not in " ".join(lrgui.fit(X, y, categorical=[2], missing=[-999]).remarks)
