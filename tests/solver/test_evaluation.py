"""The measures of a ranking and of an accuracy, against scikit-learn and statsmodels."""

import numpy as np
import pytest
from sklearn import metrics
from statsmodels.stats.proportion import proportion_confint

from lrgui.solver.evaluation import Performance, Roc


@pytest.mark.parametrize("seed", range(20))
def test_precision_and_recall_with_ties_counts_and_rare_positives(seed):
    random = np.random.default_rng(seed)
    scores, positive = random.standard_cauchy(90).round(seed % 3), random.random(90) < random.uniform(0.02, 0.9)
    positive[:2] = True, False
    cases = random.integers(1, 50, 90) if seed % 2 else None
    roc = Roc(scores, positive, cases)
    assert roc.average_precision == pytest.approx(
        metrics.average_precision_score(positive, scores, sample_weight=cases)
    )
    assert roc.area == pytest.approx(metrics.roc_auc_score(positive, scores, sample_weight=cases))
    precision, recall, cuts = metrics.precision_recall_curve(positive, scores, sample_weight=cases)
    assert roc.recall_and_precision(np.nextafter(cuts, -np.inf)) == pytest.approx(np.array([recall, precision])[:, :-1])


@pytest.mark.parametrize(("right", "count"), [(0, 1), (48, 67), (30, 30), (1, 10**9)])
def test_the_interval_of_an_accuracy_is_wilsons(right, count):
    expected = proportion_confint(right, count, method="wilson")
    assert Performance(count, 0, right).interval == pytest.approx(expected, rel=1e-6, abs=1e-15)
