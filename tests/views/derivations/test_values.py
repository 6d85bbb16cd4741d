"""The numbers beside the lines, against SymPy's value of the displayed formula and against statsmodels."""

import re
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp
from derivation_meanings import CLASS_B, CLASS_W, alpha, b, beta0, beta1, meanings, odds, s, v0, v1, w, x
from driver import clouds, dataset, spin
from latex_reader import statements
from sweep import sweep

from lrgui.core.encoding import Category, Encoding
from lrgui.core.model import Model
from lrgui.core.settings import Settings
from lrgui.data.scene import Scene
from lrgui.drawing.live import LiveState
from lrgui.formats.saved_scene import SavedScene
from lrgui.views.derivations.numbers.live import FIELD, LiveNumbers
from lrgui.views.derivations.numbers.notes import notes
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.tabs import OPTIONS

XS, YS = (1.0, 2.5, 3.0, 4.5, 7.0), (1, 1, 0, 1, 0)


@pytest.fixture
def state(qapp, monkeypatch):
    monkeypatch.setattr("lrgui.drawing.live.FRAME_MS", 1)
    state = LiveState(OPTIONS)
    yield state
    state.close()


def settle(state):
    while not state.at_rest:
        spin(1)


def load(state, data, weights, **settings):
    model = Model(data.features, data.classes, data.basis(settings.get("degree", 1)), np.array(weights, float))
    state.restore(SavedScene(Scene(data, Settings(**settings)), model, 0, False))
    settle(state)


def numbers(state, name, row):
    state.view.hovered, follower = row, LiveNumbers(state, DERIVATIONS[name])
    follower.numbers()
    settle(state)
    return follower.numbers()


def in_full(template, n):
    """Its rows, with all the digits of each number."""
    text = FIELD.sub(lambda field: f"({np.exp(n[field[1]]) if field[2] else n[field[1]]:.18f})", template)
    return re.sub(r"(?<==)\n|\n(?=×)|^.*\n→", " ", text).split("\n")


def floats(expression, point):
    return [float(each.xreplace(point)) for each in (expression if expression.is_Matrix else [expression])]


@pytest.mark.parametrize("name", DERIVATIONS)
@pytest.mark.parametrize(("standardize", "row"), sweep([(True, 2), (False, 1)], (True, 2)))
def test_each_value_is_that_of_its_formula(state, name, standardize, row):
    derivation, several = DERIVATIONS[name], name in ("softmax", "reference")
    weights = np.array([[0.9, -0.5], [-0.2, 0.1], [-0.7, 0.4]]) if several else np.array([[1.3, -0.3]])
    load(state, dataset(XS, (2, 1, 0, 1, 2) if several else YS), weights, standardize=standardize, threshold=0.3)
    n, X = numbers(state, name, row), sm.add_constant(XS)
    bias, slope = sm.Logit(YS, X).fit(disp=0).params if derivation.at_optimum else weights[0]
    point = {b: bias, w: slope, x: XS[row], v0: 0, v1: 1, odds: np.exp(bias + slope * XS[row])}
    point |= dict(zip([beta0, beta1, *CLASS_B, *CLASS_W], [*sm.OLS(YS, X).fit().params, *weights.T.flat], strict=False))
    if derivation.draws("bowl", "hill"):
        point |= {alpha: n["all.alpha"], s: n["all.nudge"]}
    point = {symbol: sp.Float(value, 30) for symbol, value in point.items()}
    for at, line in enumerate(derivation.lines):
        known = meanings(name, at, YS[row], XS, YS, i=row, k=YS[row]) | {r"\tau": sp.Float(0.3)}
        chain, plain = statements(line.latex, known, sp.nan)[-1][1], []
        for text in in_full(line.value, n):
            if "=" in text:
                left, _, right = statements(text, known)[0][1]
                assert floats(right, point) == pytest.approx(floats(left, point), rel=1e-7), line.latex
            else:
                plain += [v for each in text.split("   ") for v in floats(statements(each, known)[0][1][0], point)]
        if plain:
            side = chain[-3] if chain[-2] in ("<", r"\geq") else chain[-1]
            assert plain == pytest.approx(floats(side, point), rel=1e-7, abs=1e-12), line.latex
        for field in FIELD.finditer(line.value):
            digits, _, power = n.say(field[0]).translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")).partition("×10")
            exact = (np.exp(n[field[1]]) if field[2] else n[field[1]]) / 10.0 ** int(power or 0)
            assert abs(float(digits) - exact) <= 0.5001 * 10.0 ** -len(digits.partition(".")[2])


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("degree", [1, 2])
def test_sums_over_a_counted_table_are_in_its_own_units(state, standardize, degree):
    random = np.random.default_rng(0)
    level, age = random.integers(3, size=900), random.lognormal(3, 0.4, 900)
    y, cases = random.integers(2, size=900), random.integers(1, 4, 900)
    data = dataset(np.c_[level, age], y, encoding=Encoding((Category(0, ("a", "b", "c"), 0),)))
    weights = np.array([-1, 0.4, -0.3, 0.05, -0.0004])[: 3 + degree]
    load(state, replace(data, cases=cases), [weights], standardize=standardize, degree=degree)
    X = np.c_[np.ones(900), level == 1, level == 2, age, age**2][:, : 3 + degree]
    oracle, m, n = sm.Logit(np.repeat(y, cases), np.repeat(X, cases, 0)), cases.sum(), numbers(state, "newton", 7)
    gradient, H = -oracle.score(weights) / m, -oracle.hessian(weights) / m
    after = weights - np.linalg.solve(H, gradient)
    expected = {"x": age[7], "z": X[7] @ weights, "w": weights[3], "b": weights[0], "all.ell": oracle.loglike(weights)}
    expected |= {"all.db": gradient[0], "all.dw": gradient[3], "all.h_bw": H[0, 3], "all.h_ww": H[3, 3]}
    expected |= {"all.newton_b": after[0], "all.newton_w": after[3]}
    assert {name: n[name] for name in expected} == pytest.approx(expected, rel=1e-8)
    assert -oracle.loglike(weights - n["all.alpha"] * gradient) / m < n["all.J"]


def test_without_standardising_the_update_is_the_next_step_of_training(state):
    load(state, dataset(XS, YS), [[1.3, -0.3]], standardize=False, rate=0.07)
    n = numbers(state, "matrix", None)
    state.playback.step()
    settle(state)
    assert [n["all.next_b"], n["all.next_w"]] == pytest.approx(state.model.weights[0], rel=1e-12)


def test_once_training_is_done_a_step_is_shown_from_a_lower_w(state):
    load(state, dataset([1, 2, 3, 4], [0, 1, 0, 1]), [[0, 0]], optimizer="newton")
    state.playback.set_playing(True)
    settle(state)
    n = numbers(state, "newton", None)
    assert n.say("{b} {w}") == "−2.270 0.708" and "lowered" in notes(n, with_points=False)[0]
    assert numbers(state, "gradient", None).say("{w}") == "0.908"


def test_of_three_classes_the_sums_are_over_the_pair(state):
    data, weights = clouds(60, 3), np.array([[0.2, 1, -1], [0.1, -0.5, 0.3], [-0.3, -0.5, 0.7]])
    load(state, data, weights)
    state.view.choose(OPTIONS["pair"], (0, 2))
    kept = data.y != 1
    oracle = sm.Logit(data.y[kept] / 2, sm.add_constant(data.x[kept]))
    assert numbers(state, "loss", 1)["all.ell"] == pytest.approx(oracle.loglike(weights[2] - weights[0]))


def test_numbers_too_small_for_a_float_keep_their_digits_and_rounding_errors_read_as_zero(state):
    load(state, dataset(np.arange(4000) // 2, np.arange(4000) % 2), [[0, 0]])
    n = numbers(state, "likelihood", None)
    assert n.say("{all.ell:exp} {all.dw}") == "7.59×10⁻¹²⁰⁵ 0.000"  # 2⁻⁴⁰⁰⁰


def test_a_falling_curve_is_said_to_be_mirrored(state):
    load(state, dataset(XS, YS), [[4, -1]])
    n = numbers(state, "distribution", 0)
    assert n["mu"] == -4 and "p = ½ at x = −μ" in notes(n, with_points=False)[0]
    load(state, dataset(XS, YS), [[-4, 1]])
    assert notes(numbers(state, "distribution", 0), with_points=False) == []
