"""Whether some weights put no point on a wrong side and at least one on the right side.

If so, scaling those weights up lowers the loss for ever, and no finite optimum exists. Such weights are a certificate
of separation. Newton's method or a linear programme may propose one, but only `certifies` decides.
"""

from functools import cached_property

import numpy as np

from lrgui.core.arrays import Floats, Ints, Labels, sample_rows
from lrgui.core.features import Basis
from lrgui.core.link import centred, per_class
from lrgui.data.dataset import Dataset
from lrgui.solver.coordinates import Coordinates
from lrgui.solver.interruption import Check
from lrgui.solver.robust import column_lengths, robust_basis, rounding, triangle_of, unit_points
from lrgui.solver.whitening import orthonormal_terms, unit_triangle

TIE = 1e-9  # for the linear programme, whose weights and points are within ±1, a margin this small is on the boundary
CLEAR = 1e4  # times the rounding: a margin above this is not on the boundary
PIVOTS_AT_ONCE = 200  # of the simplex method, between two chances to give up
PIVOTS_A_WEIGHT = 60  # in all; a programme that needs more is lost in rounding
MOST_SECONDS = 20.0


def margins(weights: Floats, design: Floats, y: Labels) -> Floats:
    """By how much each point's own class outscores each class, [classes, points]. Its own place holds NaN."""
    z, own = per_class(weights @ design), (y, np.arange(len(y)))
    np.subtract(z[own], z, out=z)
    z[own] = np.nan
    return z


class Separation:
    """A pair is a point and a rival class, numbered by its place in the flattened margins."""

    def __init__(self, data: Dataset, degree: int, check: Check) -> None:
        self._data, self._raw, self._check = data, data.basis(degree), check

    @cached_property
    def _coordinates(self) -> Coordinates:
        return Coordinates(robust_basis(self._data.x, self._raw))

    @cached_property
    def _points(self) -> Floats:
        return unit_points(self._coordinates.basis.design(self._data.x))

    def certifies(self, weights: Floats, source: Coordinates, ties: Ints) -> bool:
        """Whether these weights are a certificate, once they are moved to put the pairs `ties` on the boundary.

        A pair that is then on a wrong side becomes a tie too, until none is or no weights are left.
        """
        noise = rounding(self._coordinates.basis)
        weights = centred(per_class(weights @ source.change_to(self._coordinates)))
        ties = added = ties[sample_rows(len(ties), 10 * weights.size)]
        triangle = np.zeros((0, weights.size))
        for _ in range(weights.size):
            self._check()
            triangle = triangle_of([np.vstack([triangle, self._rows(added)])])
            lengths, free = _null_space(triangle, noise)
            moved = centred((free @ (weights.ravel() * lengths) @ free / lengths).reshape(weights.shape))
            found = margins(moved / max(np.abs(moved).max(), 1e-300), self._points, self._data.y)
            if not (found > CLEAR * noise).any():
                return False
            wrong = np.setdiff1d(np.flatnonzero(found < -noise), ties)
            if not len(wrong):
                on_boundary, witness = np.flatnonzero(found <= noise), int(np.nanargmax(found))
                return not (found < -100 * noise).any() and self._leave_room(on_boundary, witness)
            ties = np.append(ties, added := wrong[sample_rows(len(wrong), weights.size)])
        return False

    def _leave_room(self, ties: Ints, witness: int) -> bool:
        """Whether these ties leave the pair `witness` free to have a margin.

        Points in tight clusters can seem to lie on a curve, so their rank is found again, from nearby and with care.
        """
        if not len(ties):
            return True
        ties = ties[sample_rows(len(ties), 20 * len(self._points) * len(self._data.classes))]
        x, noise = self._data.x[ties % len(self._data)], rounding(self._coordinates.basis)
        near = robust_basis(x, self._raw)
        tolerance = 100 * max(rounding(near), noise)
        bases = unit_points(near.design(x)), _arnoldi(near, x, tolerance)
        rank = max(self._rank(self._rows(ties, terms), tolerance) for terms in bases)
        return self._rank(self._rows(np.append(ties, witness)), noise) > rank

    def _rank(self, rows: Floats, noise: float) -> int:
        self._check()
        values = np.linalg.svd((triangle := triangle_of([rows])) / _lengths(triangle), compute_uv=False)
        return int(np.count_nonzero(values > noise * values[0]))

    def _rows(self, pairs: Ints, terms: Floats | None = None) -> Floats:
        """The margins of these pairs are these rows times the flattened weights. `terms` replaces their points'."""
        one_hot = np.eye(len(self._data.classes))
        rival, point = np.divmod(pairs, len(self._data))
        terms = self._points[:, point] if terms is None else terms
        rows: Floats = (one_hot[self._data.y[point]] - one_hot[rival])[:, :, None] * terms.T[:, None]
        return rows.reshape(len(pairs), len(one_hot) * len(terms))

    def by_linear_programme(self) -> bool:
        """Make the sum of the margins as large as possible, with none negative. False is no proof of overlap.

        It starts with no constraints and adds only those that its answer breaks, so it stays small for any m.
        """
        import highspy

        y, classes = self._data.y, len(self._data.classes)
        mixtures, kept = orthonormal_terms(unit_triangle(self._points), rounding(self._coordinates.basis))
        whitener = mixtures[kept]
        points = unit_points(whitener @ self._points)
        total = np.array([points @ (classes * (y == k) - 1.0) for k in range(classes)]).ravel() / len(y)
        programme = highspy.Highs()
        for option, value in {
            "output_flag": False,
            "presolve": "off",  # so that a run goes on from where the last one stopped
            "simplex_iteration_limit": PIVOTS_AT_ONCE,
            "time_limit": MOST_SECONDS,
            "primal_feasibility_tolerance": TIE / 10,
            "dual_feasibility_tolerance": TIE / 10,
            "small_matrix_value": TIE / 1000,
        }.items():
            programme.setOptionValue(option, value)
        programme.addVars(total.size, np.full(total.size, -1.0), np.full(total.size, 1.0))
        programme.changeColsCost(total.size, np.arange(total.size), -total)
        added, pivots = np.zeros((classes, len(y)), bool), 0
        while pivots < PIVOTS_A_WEIGHT * total.size:
            self._check()
            programme.run()
            pivots += max(1, programme.getInfo().simplex_iteration_count)
            if programme.getModelStatus() == highspy.HighsModelStatus.kIterationLimit:
                continue
            if programme.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                return False
            weights = np.reshape(programme.getSolution().col_value, (classes, -1))
            found = margins(weights, points, y)
            if not (found > TIE).any():  # more constraints could only take that away
                return False
            broken = np.flatnonzero((found < -TIE) & ~added)
            if not len(broken):
                return self.certifies(weights @ whitener, self._coordinates, np.flatnonzero(found <= TIE))
            chosen = broken[sample_rows(len(broken), 2 * total.size)]
            added.flat[chosen] = True
            for row in self._rows(chosen, points[:, chosen % len(y)]):
                programme.addRow(0, highspy.kHighsInf, len(used := np.flatnonzero(row)), used, row[used])
        return False


def _null_space(triangle: Floats, noise: float) -> tuple[Floats, Floats]:
    """The lengths of the columns, and the directions that the rows take to zero once the columns have length 1."""
    _, values, directions = np.linalg.svd(triangle / (lengths := _lengths(triangle)))
    return lengths, directions[values <= noise * values[0]]


def _lengths(triangle: Floats) -> Floats:
    return np.maximum(column_lengths(triangle), 1e-3)  # a column of rounding errors must not grow to count


def _arnoldi(basis: Basis, x: Floats, tolerance: float) -> Floats:
    """Orthonormal polynomials on these points. Each is a feature times an earlier one, so no high power cancels."""
    design, found = basis.design(x), {0: np.full(len(x), len(x) ** -0.5)}
    for row, term in enumerate(basis.products, 1):
        parent, factor = basis.split(term)
        if parent in found:
            earlier, values = np.array(list(found.values())), design[factor] * found[parent]
            size = np.linalg.norm(values)
            for _ in range(2):
                values -= earlier @ values @ earlier
            if (left := np.linalg.norm(values)) > tolerance * size:
                found[row] = values / left
    return np.array(list(found.values()))
