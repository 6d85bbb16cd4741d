"""The history of a run."""

import numpy as np

from lrgui.training.history import CAPACITY, History


def test_the_history_knows_its_outdated_records_after_thinning_and_winding_back():
    theta = np.zeros((1, 2))
    history = History(theta)
    for step in range(3 * CAPACITY):
        history.add(step, float(step > 777), np.nan, theta)
        if step == 777:
            history.branch(step, lambda thetas: thetas, theta.size, new_objective=True)
            history.add(step, 1, np.nan, theta)
    assert history.trace().outdated == np.count_nonzero(history.trace().values == 0) > 0
    history.branch(300, lambda thetas: thetas, theta.size, new_objective=False)
    assert history.trace().outdated == len(history.trace().steps)
