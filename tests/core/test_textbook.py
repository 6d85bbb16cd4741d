"""The fast kernel against its readable twin, and that twin against numbers worked out by hand."""

import numpy as np
import pytest
from core_cases import FOUR, blobs, problem_of

import lrgui
from lrgui.core import textbook


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


def test_the_four_points():
    X, y = with_ones(FOUR[0]), FOUR[1]
    assert textbook.loss(np.zeros(2), X, y) == pytest.approx(np.log(2))
    assert textbook.descent(X, y, 0.1, 2) == pytest.approx([-0.00156169, 0.04531538], abs=1e-8)
    assert textbook.newton(X, y, 1) == pytest.approx([-2, 0.8])


@pytest.mark.parametrize("seed", range(12))
def test_the_kernel_gives_the_same_numbers(seed):
    x, y = blobs(seed, (30, 300, 2_000)[seed % 3], features=1 + seed % 2)
    x = np.round(np.exp(x / 2), 1) if seed % 4 > 1 else x  # skewed, with ties
    X, w = with_ones(x), np.random.default_rng(seed).normal(0, 0.5, 1 + x.shape[1])
    here = problem_of(x, y, standardize=False).objective.evaluate(w[None], hessian=True)
    assert here.value == pytest.approx(textbook.loss(w, X, y), rel=1e-12)
    assert here.gradient[0] == pytest.approx(textbook.gradient(w, X, y), rel=1e-10)
    assert here.hessian == pytest.approx(textbook.hessian(w, X), rel=1e-10)
    for options, wanted in (
        ({"optimizer": "gd", "rate": 0.2, "steps": 25}, textbook.descent(X, y, 0.2, 25)),
        ({"optimizer": "newton", "steps": 2}, textbook.newton(X, y, 2)),
    ):
        assert lrgui.fit(x, y, standardize=False, **options).weights[0] == pytest.approx(wanted, rel=1e-9)
