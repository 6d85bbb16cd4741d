"""A scene made ready for the optimisers."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.features import Basis, TooManyTerms
from lrgui.core.limits import MAX_NUMBERS
from lrgui.core.link import centred, decide, logit, per_class, per_score
from lrgui.core.losses import LOSSES
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model
from lrgui.core.penalties import Penalty
from lrgui.data.categories import lacking_levels
from lrgui.data.dataset import Dataset
from lrgui.data.holdout import held_out_cases
from lrgui.data.scene import Scene
from lrgui.solver.coordinates import Coordinates, standardised
from lrgui.solver.objective import Objective
from lrgui.solver.robust import furthest_outlier, is_squeezed, median_centred
from lrgui.solver.whitening import Whitened, whiten

LARGEST_WEIGHT = 1e80  # θ stays below this, so that nothing overflows


class TooFewClasses(InputError):
    pass


class NeedsStandardising(InputError):
    pass


class Problem:
    """The points that are trained on, the coordinates that θ is in, and the objective.

    A class without a training point takes no part, so `data` may have fewer classes than the scene.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        settings, everything = scene.settings, scene.data
        self.held = held_out_cases(scene)  # of each row
        training = everything
        self.held_out = np.zeros(len(everything), bool)  # the rows of which training sees no case
        if self.held is not None:
            seen = everything.row_cases - self.held
            self.held_out, training = seen == 0, _with_only(everything, seen)
        self.class_ids = [k for k, count in enumerate(training.counts) if count]  # positions in the scene's classes
        if len(self.class_ids) < 2:
            raise TooFewClasses(tr("Logistic regression needs points of at least two classes: add a second class."))
        self.data = training if all(training.counts) else training.with_classes(self.class_ids)
        self.penalty = settings.mean_penalty(self.data.total)

        raw, cases = Coordinates(self.data.basis(settings.degree)), _weights_of(self.data)
        check_terms(self.data, raw.basis)
        standard, standard_design = standardised(self.data.x, raw.basis, cases)
        # Without a penalty the centre changes no probability, so it is free to move to where the digits are.
        self.squeezed = not settings.penalty and is_squeezed(self.data.x, standard.basis)
        if self.squeezed:
            standard, standard_design = median_centred(self.data.x, raw.basis, cases)
        self.coordinates = standard if settings.standardize else raw
        # Raw powers of a feature such as a year cancel each other, so standardised curves stay in u.
        self.shown = Coordinates(standard.basis) if settings.standardize and settings.degree > 1 else raw
        self.to_standard, from_standard = _change_of_units(self.coordinates, standard)
        self.to_shown = self.coordinates.change_to(self.shown)

        self.objective = objective = self._objective(standard_design, self.data)
        if not settings.standardize:
            objective = replace(objective, penalty=replace(self.penalty, change=from_standard))
        self.standard = Whitened(objective, self.to_standard, from_standard, standard)
        self.whitened = whiten(self.standard, self.data.x, self.coordinates, squeezed=self.squeezed)
        if not settings.standardize:  # only now, as whitening needs room of its own
            self.objective = replace(self.objective, design=raw.design(self.data.x))

    def fits(self, scene: Scene) -> bool:
        """Whether `scene` poses this very problem, whatever its optimiser."""
        return scene.data is self.scene.data and scene.settings.same_problem(self.scene.settings)

    @cached_property
    def held_out_data(self) -> Dataset:
        held = np.zeros(len(self.scene.data), np.intp) if self.held is None else self.held
        return _with_only(self.scene.data, held).with_classes(self.class_ids)

    @cached_property
    def held_out_objective(self) -> Objective | None:
        data = self.held_out_data
        return self._objective(self.coordinates.design(data.x), data) if len(data) else None

    @cached_property
    def outlier(self) -> tuple[int, int] | None:
        """The row of the scene, and the feature, in which a training point lies very far from the others."""
        numbers = self.shown.basis.numbers
        found = furthest_outlier(self.data.x[:, numbers])
        return found and (int(np.flatnonzero(~self.held_out)[found[0]]), numbers[found[1]])

    @cached_property
    def lacking_levels(self) -> list[tuple[str, str]]:
        return lacking_levels(self.data)

    @property
    def unique(self) -> bool:
        """False when a term is constant or follows from the others, and no penalty settles its weight."""
        return not self.whitened.aliased

    def of_one_point(self, x: Floats, class_id: int, loss: str) -> Objective | None:
        """What a single point costs. `class_id` is one of the scene's; a class that is not trained on has no cost."""
        if class_id not in self.class_ids or len(x) != len(self.data.features):
            return None
        targets = np.equal(self.class_ids, class_id)[-len(self.objective.targets) :, None]
        return Objective(self.coordinates.design(x[None]), targets, LOSSES[loss], Penalty())

    def zeros(self) -> Floats:
        return np.zeros((len(self.objective.targets), len(self.objective.design)))

    def model(self, theta: Floats, threshold: float = 0.5) -> Model:
        """θ as the weights that are shown and exported."""
        weights = self.objective.penalty.centred(theta) @ self.to_shown
        data, basis = self.data, self.shown.basis
        return Model(data.features, data.classes, basis, weights, threshold, percent_as_points=data.percent_as_points)

    def theta(self, model: Model) -> Floats:
        """The θ that draws the same boundary as `model`."""
        return self.adopt(model.weights, Coordinates(model.basis), model)

    def adopt(self, theta: Floats, coordinates: Coordinates, names: Dataset | Model) -> Floats:
        """Carry θ, or a stack of them, over from other coordinates, with these features and classes.

        Features are matched by name or, if only their names have changed, by position.
        """
        features, classes, ours = names.features, names.classes, self.data.classes
        place = {name: j for j, name in enumerate(self.data.features)}
        if len(features) != len(place) and self.data.planar and len(features) <= 2:  # the canvas is another picture
            return np.zeros(theta.shape[:-2] + self.zeros().shape)
        in_order = len(features) == len(place) and all(place.get(name, j) == j for j, name in enumerate(features))
        places = None if in_order else [place.get(name) for name in features]
        with np.errstate(over="ignore", invalid="ignore"):
            theta = _within_reach(theta @ coordinates.change_to(self.coordinates, places))
        if len(ours) == len(classes) and (ours == classes or set(ours) != set(classes)):
            return self.objective.penalty.centred(theta)  # the same classes, perhaps renamed
        same_class = np.array([[new == old for old in classes] for new in ours], dtype=float)
        return per_score(same_class @ centred(per_class(theta)))

    def count_correct(self, theta: Floats, threshold: float = 0.5) -> int:
        right = np.concatenate([_is_right(theta @ x, y, threshold) for x, y, _ in self.objective.each_block()])
        return int(np.count_nonzero(right) if self.data.cases is None else right @ self.data.cases)

    def _objective(self, design: Floats, data: Dataset) -> Objective:
        settings, scored = self.scene.settings, [1] if len(data.classes) == 2 else range(len(data.classes))
        targets = data.y == np.array(scored, np.uint8)[:, None]
        balance = class_weights(data)[data.y] if settings.balance else None
        return Objective(design, targets, LOSSES[settings.loss], self.penalty, _weights_of(data), balance)


def class_weights(data: Dataset) -> Floats:
    """m / (K × the size of the class), so that each class weighs the same in all."""
    counts = np.array(data.counts)
    return np.asarray(data.total / np.count_nonzero(counts) / np.maximum(counts, 1))


def _is_right(z: Floats, targets: Flags, threshold: float) -> Flags:
    """As `decide` would have it, without finding which class it chose."""
    if len(z) == 1:
        return np.asarray((z[0] > logit(threshold)) == targets[0])
    best = z == z.max(axis=0)
    if np.count_nonzero(best) > z.shape[1]:  # a tie goes to the first
        best = np.arange(len(z))[:, None] == decide(z)
    return np.asarray((best & targets).any(axis=0))


def _with_only(data: Dataset, cases: Ints) -> Dataset:
    data = replace(data, test=None)  # a problem that is made of one part holds nothing out again
    return data.rows(np.flatnonzero(cases)) if data.cases is None else data.with_cases(cases)


def _weights_of(data: Dataset) -> Floats | None:
    return None if data.cases is None else data.cases.astype(np.float64)


def check_terms(data: Dataset, basis: Basis) -> None:
    if len(data) * len(basis.products) > MAX_NUMBERS:
        message = tr("{rows:,} rows times {terms:,} weights is past the limit of {limit:,} numbers.")
        raise TooManyTerms(message.format(rows=len(data), terms=len(basis.products), limit=MAX_NUMBERS))
    if not basis.products:
        raise InputError(
            tr("“{name}” has only one level, so it says nothing about the classes.", name=data.features[0])
        )


def _within_reach(theta: Floats) -> Floats:
    """The same boundary, with smaller weights if need be. Weights that have overflowed start again from zero."""
    largest = np.abs(theta).max(axis=(-2, -1), keepdims=True)
    return np.where(np.isfinite(largest), theta / np.maximum(1, 100 * largest / LARGEST_WEIGHT), 0)


def _change_of_units(coordinates: Coordinates, standard: Coordinates) -> tuple[Floats, Floats]:
    """The matrices to and from standardised units, if 64-bit numbers can make the round trip."""
    if coordinates is standard:
        return (np.eye(len(standard.basis.rows)),) * 2
    basis = standard.basis
    sizes = np.log10([*basis.scale, *np.hypot(basis.center, basis.scale)])
    if basis.degree * np.abs(sizes).max() < 50:
        there, back = coordinates.change_to(standard), standard.change_to(coordinates)
        if (np.abs(back) @ np.abs(there)).max() < 1e10:  # by how much rounding errors grow
            return there, back
    raise NeedsStandardising(
        tr("Without standardising, these terms lose their digits to rounding. Turn it on, or lower the degree.")
    )
