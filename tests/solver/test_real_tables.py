"""Any mix of numbers, categories, dates, interactions and counts, against statsmodels and against written-out rows."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures, scale

import lrgui
from lrgui.core.features import Basis
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import Settings
from lrgui.data.frames import Roles, labelled_points
from lrgui.data.scene import Scene
from lrgui.solver.fitting import fit_scene
from lrgui.solver.problem import Problem

NUMBERS = (
    lambda random, size: random.normal(50, 10, size),
    lambda random, size: 30_000 * random.lognormal(0, 1, size),
    lambda random, size: random.integers(0, 4, size).astype(float),
    lambda random, size: random.standard_t(2, size),
)


def mixed_table(seed, size=600, classes=2):
    random = np.random.default_rng(seed)
    columns = {f"n{j}": NUMBERS[(seed + j) % 4](random, size) for j in range(random.integers(seed % 3 > 0, 5))}
    for j in range(random.integers(seed % 3 == 0, 3)):
        columns[f"c{j}"] = random.choice(list("abcd"[: random.integers(2, 5)]), size)
    frame = pd.DataFrame(columns)[random.permutation(list(columns))]
    z = np.tanh(scale(pd.get_dummies(frame).astype(float))) @ random.normal(
        0, 0.4, (pd.get_dummies(frame).shape[1], classes)
    )
    pairs = [tuple(random.choice(frame.columns, 2, replace=False).tolist())] if len(columns) > 1 and seed % 2 else []
    return frame, (z + random.gumbel(size=z.shape)).argmax(axis=1), pairs


def design_by_names(frame, names):
    def factor(name):
        column, _, level = name.partition("=")
        return (frame[column] == level if level else frame[column]).to_numpy(float)

    return np.column_stack([np.ones(len(frame)), *(np.prod(list(map(factor, each.split(":"))), 0) for each in names)])


@pytest.mark.parametrize("seed", range(60))
def test_random_mixes_agree_with_statsmodels(seed):
    frame, y, pairs = mixed_table(seed)
    random = np.random.default_rng(seed)
    reference = {name: "b" for name in frame if name == "c0" and seed % 5 == 0}
    n = random.integers(0, 9, len(y))
    s = random.binomial(n, 0.25 + 0.5 * y)
    labels, options, cases = [
        (y, {}, np.column_stack([y, 1 - y])),
        (y, {"counts": n}, n[:, None] * np.column_stack([y, 1 - y])),
        (s, {"trials": n}, np.column_stack([s, n - s])),
        (s, {"failures": n - s}, np.column_stack([s, n - s])),
        ((s / np.maximum(n, 1)).round(2), {"trials": n}, np.column_stack([s, n - s])),
    ][seed // 2 % 5]
    model = lrgui.fit(frame, labels, interactions=pairs, reference=reference, **options)

    widths = {name: frame[name].nunique() - 1 if name[0] == "c" else 1 for name in frame}
    assert len(set(model.names)) == sum(widths.values()) + sum(widths[a] * widths[b] for a, b in pairs)
    assert not any(f"{name}={reference.get(name, 'a')}" in each for name in frame for each in model.names)
    design = design_by_names(frame, model.names)
    units = np.abs(design).max(axis=0)
    written_out = np.tile(design / units, (2, 1)).repeat(cases.T.ravel(), axis=0)
    wanted = sm.Logit(np.repeat([1, 0], cases.sum(axis=0)), written_out).fit(disp=0, tol=1e-12, maxiter=200)
    assert (model.status, model.samples) == ("converged", cases.sum())
    assert model.weights[0] * units == pytest.approx(wanted.params, rel=1e-6, abs=1e-7)
    assert model.std_err[0] * units == pytest.approx(wanted.bse, rel=1e-5)
    assert model.loss == pytest.approx(-wanted.llf / cases.sum(), rel=1e-10)
    assert model.predict_proba(frame[frame.columns[::-1]])[:, 1] == pytest.approx(wanted.predict(design / units))


@pytest.mark.parametrize("seed", range(6))
def test_several_classes_agree_with_statsmodels(seed):
    frame, y, pairs = mixed_table(seed, 1500, classes=3)
    model = lrgui.fit(frame, y, interactions=pairs)
    design = design_by_names(frame, model.names)
    wanted = sm.MNLogit(y, design / np.abs(design).max(axis=0)).fit(disp=0, maxiter=200)
    assert model.status == "converged" and model.predict_proba(frame) == pytest.approx(wanted.predict(), abs=1e-7)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize(
    ("classes", "settings"),
    [(2, {}), (3, {"l2": 0.1, "degree": 2}), (2, {"loss": "squared", "holdout": 0.3}), (2, {"standardize": False})],
)
def test_counts_take_the_very_steps_of_their_rows_written_out(optimizer, classes, settings):
    frame, y, pairs = mixed_table(5, 60, classes)
    counts = np.random.default_rng(0).integers(1, 6, 60)
    rows = np.arange(60).repeat(counts)
    counted, written_out = (
        fit_scene(Scene(labelled_points(*given)[0], Settings(optimizer=optimizer, steps=4, **settings)))
        for given in (
            (frame, y, Roles(interactions=pairs, counts=counts)),
            (frame.iloc[rows], y[rows], Roles(interactions=pairs)),
        )
    )
    assert counted.weights == pytest.approx(written_out.weights, rel=1e-6, abs=1e-12)
    assert (counted.status, counted.samples, counted.accuracy) == (
        written_out.status,
        written_out.samples,
        written_out.accuracy,
    )
    assert counted.loss == pytest.approx(written_out.loss)


@pytest.mark.parametrize("optimizer", ["newton", "gd", "minibatch"])
def test_hundreds_of_millions_of_cases_are_never_written_out(optimizer):
    settings = Settings(optimizer=optimizer, holdout=0.5, steps=200, batch=5_000)
    data = labelled_points([0, 1], [1e8, 3e8], Roles(trials=[4e8, 4e8])).data
    model = fit_scene(Scene(data, settings))
    assert model.samples == 4e8
    assert model.predict_proba([0, 1])[:, 1] == pytest.approx(
        [0.25, 0.75], abs=0.02 if optimizer == "minibatch" else 1e-3
    )


def test_a_penalty_acts_on_standardised_columns_as_in_scikit_learn():
    frame, y, _ = mixed_table(3)
    model = lrgui.fit(frame, y, l2=0.05)
    columns = scale(design_by_names(frame, model.names)[:, 1:])
    wanted = LogisticRegression(C=1 / (0.05 * len(y)), tol=1e-12, solver="newton-cholesky").fit(columns, y)
    assert "=" in "".join(model.names) and model.predict_proba(frame) == pytest.approx(wanted.predict_proba(columns))


@pytest.mark.parametrize(("features", "degree"), [(3, 1), (3, 3), (5, 2), (1, 6), (2, 4)])
def test_the_terms_are_those_of_scikit_learn(features, degree):
    powers = PolynomialFeatures(degree, include_bias=False).fit(np.ones((1, features))).powers_
    assert Basis.raw(features, degree).terms == tuple(map(tuple, powers))


def test_the_degree_applies_to_numbers_only():
    frame = pd.DataFrame({"a": np.arange(40.0) % 7, "c": list("xyzz") * 10, "b": np.arange(40.0) % 5})
    model = lrgui.fit(frame, np.arange(40) % 3 == 0, degree=2, interactions=["b:c", "a:b"])
    assert model.names == ["a", "c=y", "c=z", "b", "a^2", "a:b", "b^2", "c=y:b", "c=z:b"]


def test_dates_count_in_days_however_they_are_given():
    days = pd.Series(pd.date_range("2024-03-01", periods=12, freq="36h"), name="day")
    y = [0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1]
    model, plain = lrgui.fit(days, y), lrgui.fit(19_783 + 1.5 * np.arange(12), y)
    assert model.weights == pytest.approx(plain.weights)
    for given in (["2024-03-04"], [pd.Timestamp("2024-03-04", tz="Asia/Shanghai")], np.array(["2024-03-04"], "M8[D]")):
        assert model.predict_proba(given) == pytest.approx(plain.predict_proba([19_786]))


def test_what_is_wrong_with_a_column_is_named():
    frame, y, _ = mixed_table(3)
    with pytest.raises(lrgui.InputError, match="“new” of “c0”"):
        lrgui.fit(frame, y).predict(frame.assign(c0="new"))
    rare = lrgui.fit(frame.assign(c0=np.where((y == 1) & (np.arange(len(y)) < 9), "rare", frame.c0)), y)
    assert rare.status == "separated" and "c0=rare" in rare.remarks[1]
    twice = lrgui.fit(frame.assign(again=2 * (frame.c0 == "b") + 1), y)
    assert twice.status == "converged" and twice.std_err is None and twice.remarks[0].endswith("again.")
    assert twice.loss == pytest.approx(lrgui.fit(frame, y).loss)
    gap = np.ones((5, 3))
    gap[2, 1] = np.nan
    with pytest.raises(lrgui.InputError, match=r"Row 3 .* column 2"):
        lrgui.fit(gap, [0, 1, 0, 1, 0])


@pytest.mark.parametrize(
    ("y", "options", "cause"),
    [
        ([1, 5], {"trials": [3, 4]}, "Row 2.*more than the trials"),
        ([0, 1], {"counts": [1.5, 2]}, "Row 1.*whole number"),
        ([1, 2], {"failures": [1, -1]}, "Row 2.*whole number"),
        ([0.5, 0.25], {"trials": [3, 4]}, "Row 1.*share"),
        ([0, 1], {"counts": [9e8, 9e8]}, "add up"),
        ([0, 1], {"counts": [1, 1], "trials": [1, 1]}, "only one"),
        ([0, 1], {"interactions": ["x1:x1"]}, "itself"),
        ([0, 1], {"reference": {"x1": 1}}, "only a category"),
        ([0, 1], {"categorical": ["x1"], "reference": {"x1": 7}}, "no level “7”"),
    ],
)
def test_unusable_roles_are_refused(y, options, cause):
    with pytest.raises(lrgui.InputError, match=cause):
        lrgui.fit([1, 2], y, **options)


def test_columns_by_name_and_codes_for_missing_values():
    frame, y, _ = mixed_table(3)
    holed = frame.assign(
        y=y, n=2, c0=frame.c0.where(frame.index != 4), n0=np.where(frame.index == 7, -999, y + frame.index % 5)
    )
    model = lrgui.fit(holed, "y", counts="n", missing=[-999, None])
    assert model.samples == 2 * 598
    assert model.weights == pytest.approx(lrgui.fit(holed.drop([4, 7]), "y", features=model.features).weights)


def test_the_limit_on_weights():
    random = np.random.default_rng(0)
    x = random.normal(size=(300, 1_001))
    y = random.random(300) < expit(x[:, 0])
    assert lrgui.fit(x[:, :1_000], y, l2=1).status == "converged"
    for X, options in (
        (x, {}),
        (x[:, :500], {"degree": 6}),
        (x[:, :4].round(2), {"categorical": [1, 2], "interactions": [(1, 2)]}),
    ):
        with pytest.raises(lrgui.InputError, match="limit is 1,000"):
            lrgui.fit(X, y, **options)


def test_weights_carry_over_to_another_reference_and_to_more_columns():
    frame, y, _ = mixed_table(3)
    frame = frame.assign(p=np.arange(600) % 7, q=np.arange(600) % 11)
    model = lrgui.fit(frame, y, interactions=["c0:p"])
    wider = frame.assign(more=np.arange(600.0))[["more", *frame.columns[::-1]]]
    problem = Problem(Scene(labelled_points(wider, y, Roles(reference={"c0": "b"}, interactions=["p:c0"]))[0]))
    assert problem.model(problem.theta(model)).predict_proba(wider) == pytest.approx(model.predict_proba(frame))
