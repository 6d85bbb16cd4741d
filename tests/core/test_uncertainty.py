"""Intervals and tails, against statsmodels and SciPy."""

import numpy as np
import pytest
import statsmodels.api as sm
from core_cases import blobs, run_of
from scipy import stats
from scipy.special import logit

from lrgui.core.distributions import Z_95, chi2_tail
from lrgui.solver.inference import uncertainty


@pytest.mark.parametrize("df", [1, 2, 3, 8, 51, 1000, 7000])
def test_chi2_tail(df):
    for x in (0, 1e-9, 0.5, df / 2, df, df + 10, 2 * df + 100):
        assert chi2_tail(x, df) == pytest.approx(stats.chi2.sf(x, df), rel=1e-10, abs=1e-300)


@pytest.mark.parametrize("shift", [0, 1.7e9])
def test_the_interval_of_p_is_that_of_statsmodels_however_far_the_origin(shift):
    x, y = blobs(0)
    x = (x * 64).round()
    wanted = sm.GLM(y, sm.add_constant(x), sm.families.Binomial()).fit(tol=1e-13).get_prediction().conf_int()
    assert stats.norm.ppf(0.975) == pytest.approx(Z_95, rel=1e-15)
    assert np.transpose(uncertainty(run_of(x + shift, y)).interval(x + shift)) == pytest.approx(wanted, rel=1e-6)


def test_k_classes_follow_the_delta_method():
    x, y = blobs(0, classes=3)
    oracle = sm.MNLogit(y, design := sm.add_constant(x)).fit(disp=False, tol=1e-13)
    spread, nudges = uncertainty(run_of(x, y)), 1e-6 * np.eye(6).reshape(6, 2, 3).swapaxes(1, 2)
    for k in range(3):
        up, down = (
            np.array([logit(oracle.model.predict(oracle.params + sign * nudge, design)[:, k]) for nudge in nudges])
            for sign in (1, -1)
        )
        slopes = (up - down) / 2e-6
        errors = np.sqrt(np.einsum("an,ab,bn->n", slopes, oracle.cov_params(), slopes))
        assert np.array(spread.log_odds(x, k)) == pytest.approx(np.array([logit(oracle.predict()[:, k]), errors]))
    assert spread.between(0, 2).std_err[0] == pytest.approx(oracle.bse[:, 1])
