"""Whether some weights put no point on a wrong side and at least one on the right side.

If so, scaling those weights up lowers the loss for ever, and no finite optimum exists.
"""

from collections.abc import Callable

import numpy as np

from lrgui.core.arrays import Floats, Labels
from lrgui.core.dataset import sample_rows
from lrgui.core.link import per_class

Check = Callable[[], None]  # called during a long search, which it can end by raising

TIE = 1e-9  # for weights up to 1, a margin this close to zero is a point on the boundary
CLEAR = 1e-4  # and one above this is not


def margins(theta: Floats, design: Floats, y: Labels) -> Floats:
    """By how much each point's own class outscores each class, [classes, points]."""
    z = per_class(theta @ design)
    return np.subtract(z[y, np.arange(len(y))], z, out=z)


def is_separable(design: Floats, y: Labels, classes: int, check: Check = lambda: None) -> bool:
    """A linear programme: make the sum of the margins as large as possible, with none negative.

    It starts with no constraints and adds only those that its answer breaks, so it stays small for any m.
    """
    import highspy

    one_hot = np.eye(classes)
    total = np.array([design @ (classes * (y == k) - 1.0) for k in range(classes)]).ravel() / len(y)
    programme = highspy.Highs()
    programme.setOptionValue("output_flag", False)
    programme.setOptionValue("primal_feasibility_tolerance", TIE / 10)
    programme.setOptionValue("dual_feasibility_tolerance", TIE / 10)
    programme.setOptionValue("small_matrix_value", TIE / 1000)
    programme.addVars(total.size, np.full(total.size, -1.0), np.full(total.size, 1.0))
    programme.changeColsCost(total.size, np.arange(total.size), -total)
    added = np.zeros((classes, len(y)), bool)
    while True:
        check()
        programme.run()
        found = margins(np.reshape(programme.getSolution().col_value, (classes, -1)), design, y)
        broken = np.flatnonzero((found < -TIE) & ~added)
        if not len(broken):
            return bool(found.max() > CLEAR)
        chosen = broken[sample_rows(len(broken), 2 * total.size)]
        added.flat[chosen] = True
        for rival, point in zip(*np.unravel_index(chosen, found.shape), strict=True):
            row = np.outer(one_hot[y[point]] - one_hot[rival], design[:, point]).ravel()
            programme.addRow(0, highspy.kHighsInf, len(used := np.flatnonzero(row)), used, row[used])
