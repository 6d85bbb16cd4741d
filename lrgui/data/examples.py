"""Ready-made scenes. An example is one function that gives its points, and one entry in EXAMPLES."""

from __future__ import annotations  # so that the window starts without numpy.random

import csv
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike

from lrgui.core.arrays import Floats, Labels
from lrgui.core.encoding import Category, Encoding
from lrgui.core.features import Basis
from lrgui.core.limits import MAX_CLASSES, MAX_POINTS
from lrgui.core.messages import InputError, phrase, tr
from lrgui.core.model import Model
from lrgui.core.settings import Settings
from lrgui.data.counts import with_trials
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene

SMALLEST_SIZE = MAX_CLASSES  # every class gets a point
LARGEST_NOISE = 10.0

Rows = list[dict[str, str]]


@dataclass(frozen=True, eq=False)
class Example:
    title: str
    note: str  # what to notice
    points: Callable[..., Dataset]  # of (size, noise, random) if generated, else of nothing
    size: int = 0  # 0: the points are fixed
    noise: float = 0.0  # the standard deviation of the scatter
    credit: str | None = None
    settings: Settings = field(default_factory=Settings)
    start: Model | None = None  # the weights to begin with; None is zero

    @property
    def generated(self) -> bool:
        return self.size > 0

    def make(self, size: int | None = None, noise: float | None = None, seed: int = 0) -> Scene:
        """Fixed points ignore `size` and `noise`."""
        settings = replace(self.settings, seed=seed)
        if not self.generated:
            return Scene(self.points(), settings)
        size, noise = self.size if size is None else size, self.noise if noise is None else noise
        if not SMALLEST_SIZE <= size <= MAX_POINTS:
            raise InputError(tr("An example has from {low} to {high:,} points.", low=SMALLEST_SIZE, high=MAX_POINTS))
        if not 0 <= noise <= LARGEST_NOISE:
            raise InputError(tr("The noise must be from 0 to {high:g}.", high=LARGEST_NOISE))
        # Not the stream of the bare seed, which picks the held-out points.
        return Scene(self.points(size, noise, np.random.default_rng(seed).spawn(1)[0]), settings)


def clouds(size: int, noise: float, random: np.random.Generator) -> Dataset:
    y = _in_turn(size, 2)
    return _scatter(np.array([(-1.1, -0.7), (1.1, 0.7)])[y], y, noise, random)


def separable(size: int, noise: float, random: np.random.Generator) -> Dataset:
    """A point that strays into the gap is reflected out of it, so that no size or noise closes it."""
    y, half_gap = _in_turn(size, 2), 0.4
    across = np.where(y, 1, -1) * (half_gap + np.abs(random.normal(1.3, noise, size)))
    along = random.normal(0, 1.3 * noise, size)
    return _dataset(np.column_stack([across, along]) @ np.array([(0.8, 0.6), (-0.6, 0.8)]), y)


def imbalanced(size: int, noise: float, random: np.random.Generator) -> Dataset:
    y = (np.arange(size) % 20 == 0).astype(np.uint8)
    return _scatter(np.array([(-0.5, -0.3), (0.9, 0.6)])[y], y, noise, random)


def outlier(size: int, noise: float, random: np.random.Generator) -> Dataset:
    y = _in_turn(size, 2)
    data = _scatter(np.array([(-1.2, 0), (1.2, 0)])[y], y, noise, random)
    data.x[-1], data.y[-1] = (3.6, 3.2), 0
    return data


def badly_scaled(size: int, noise: float, random: np.random.Generator) -> Dataset:
    data = clouds(size, noise, random)
    features = (tr("Age (years)"), tr("Salary"))
    return replace(data, x=data.x * (6, 10_000) + (45, 60_000), features=features)


def xor(size: int, noise: float, random: np.random.Generator) -> Dataset:
    corner = _in_turn(size, 4)
    return _scatter(1.7 * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])[corner], corner % 2, noise, random)


def rings(size: int, noise: float, random: np.random.Generator) -> Dataset:
    y = _in_turn(size, 2)
    return _scatter(_polar(np.where(y, 1.2, 2.7), 2 * np.pi * _along(size)), y, noise, random)


def moons(size: int, noise: float, random: np.random.Generator) -> Dataset:
    y = _in_turn(size, 2)
    upper = _polar(2.1, np.pi * _along(size)) - (1.05, 0.5)
    return _scatter(upper * np.where(y, -1, 1)[:, None], y, noise, random)


def spirals(size: int, noise: float, random: np.random.Generator) -> Dataset:
    y, along = _in_turn(size, 2), np.sqrt(0.02 + 0.98 * _along(size))  # the root spaces points evenly on the arm
    return _scatter(_polar(3.4 * along, 2.4 * np.pi * along + np.pi * y), y, noise, random)


def circle_of_clouds(size: int, noise: float, random: np.random.Generator, *, classes: int, radius: float) -> Dataset:
    y = _in_turn(size, classes)
    return _scatter(_polar(radius, np.pi / 2 + 2 * np.pi / classes * y), y, noise, random)


def trap() -> Dataset:
    return _on_a_line([-2, -1.5, -1, -0.5, 0.5, 6, 7, 8, -0.5, 0.5, 1, 1.5, 2], [0] * 8 + [1] * 5)


def four_points() -> Dataset:
    return _on_a_line([1, 2, 3, 4], [0, 1, 0, 1])


def iris_measurements() -> Dataset:
    features = {"sepal_length": tr("Sepal length (cm)"), "sepal_width": tr("Sepal width (cm)")}
    features |= {"petal_length": tr("Petal length (cm)"), "petal_width": tr("Petal width (cm)")}
    classes = {"setosa": tr("Setosa"), "versicolor": tr("Versicolor"), "virginica": tr("Virginica")}
    return _measured("iris.csv", features, classes)


def iris() -> Dataset:
    data = iris_measurements()
    return replace(data, x=data.x[:, 2:].copy(), features=data.features[2:])


def iris_pair() -> Dataset:
    return iris().with_classes([1, 2])


def penguins() -> Dataset:
    features = {"flipper_length_mm": tr("Flipper length (mm)")}
    return _measured("penguins.csv", features, {"Adelie": tr("Adélie"), "Gentoo": tr("Gentoo")})


def penguin_bills() -> Dataset:
    features = {"bill_length_mm": tr("Bill length (mm)"), "bill_depth_mm": tr("Bill depth (mm)")}
    return _measured("penguins.csv", features, _penguin_species())


def penguin_sexes() -> Dataset:
    species, sexes = _penguin_species(), {"female": tr("Female##animal"), "male": tr("Male##animal")}
    rows = [row for row in _rows("penguins.csv") if row["sex"] in sexes]
    x = np.column_stack([_numbers(rows, "body_mass_g") / 1000, _places(rows, "species", species)])
    features, encoding = (tr("Body mass (kg)"), tr("Species")), Encoding((Category(1, tuple(species.values())),))
    y = _places(rows, "sex", sexes)
    return Dataset(x, y, features, tuple(sexes.values()), tr("Sex"), encoding=encoding)


def beetles() -> Dataset:
    rows = _rows("beetles.csv")
    doses = Dataset(_numbers(rows, "log_dose")[:, None], np.zeros(len(rows), np.uint8), (tr("Log dose"),))
    return _counted(doses, rows, "killed", "exposed", (tr("Alive"), tr("Killed")))


def berkeley(*, departments: bool = True) -> Dataset:
    rows, sexes = _rows("berkeley.csv"), {"male": tr("Men"), "female": tr("Women")}
    features, columns = [tr("Sex")], [_places(rows, "sex", sexes)]
    categories = [Category(0, tuple(sexes.values()))]
    if departments:
        features.append(tr("Department"))
        columns.append(_places(rows, "department", "ABCDEF"))
        categories.append(Category(1, tuple("ABCDEF")))
    x, y = np.column_stack(columns).astype(np.float64), np.zeros(len(rows), np.uint8)
    groups = Dataset(x, y, tuple(features), encoding=Encoding(tuple(categories)))
    return _counted(groups, rows, "admitted", "applied", (tr("Rejected"), tr("Admitted")))


def _penguin_species() -> dict[str, str]:
    return {"Adelie": tr("Adélie"), "Gentoo": tr("Gentoo"), "Chinstrap": tr("Chinstrap")}


def _in_turn(size: int, kinds: int) -> Labels:
    return (np.arange(size) % kinds).astype(np.uint8)


def _along(size: int) -> Floats:
    """Evenly from 0 to 1, in pairs: a point of each of two classes."""
    return (np.arange(size) // 2 + 0.5) / ((size + 1) // 2)


def _polar(radius: ArrayLike, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _scatter(centers: Floats, y: Labels, noise: float, random: np.random.Generator) -> Dataset:
    return _dataset(centers + random.normal(0, noise, centers.shape), y)


def _dataset(x: Floats, y: Labels) -> Dataset:
    return Dataset(x, y, classes=tuple(str(k) for k in range(y.max() + 1)))


def _on_a_line(x: list[float], y: list[int]) -> Dataset:
    return Dataset(np.array(x, np.float64)[:, None], np.array(y, np.uint8), ("x",))


def _measured(name: str, features: dict[str, str], species: dict[str, str]) -> Dataset:
    """The columns and species to keep, each with the name to show."""
    rows = [row for row in _rows(name) if row["species"] in species]
    x, y = np.column_stack([_numbers(rows, column) for column in features]), _places(rows, "species", species)
    return Dataset(x, y, tuple(features.values()), tuple(species.values()), tr("Species"))


def _counted(groups: Dataset, rows: Rows, successes: str, trials: str, classes: tuple[str, str]) -> Dataset:
    data = with_trials(groups, _numbers(rows, successes), _numbers(rows, trials), trials)
    return replace(data, classes=classes, label=tr("Outcome"))


def _rows(name: str) -> Rows:
    return list(csv.DictReader((files("lrgui_resources") / "examples" / name).read_text("utf-8").splitlines()))


def _numbers(rows: Rows, column: str) -> Floats:
    return np.array([float(row[column]) for row in rows])


def _places(rows: Rows, column: str, values: Iterable[str]) -> Labels:
    return np.array([list(values).index(row[column]) for row in rows], np.uint8)


IRIS = phrase("R. A. Fisher (1936), from scikit-learn’s copy.")
PENGUINS = phrase("Palmer penguins by Allison Horst, Alison Hill and Kristen Gorman (CC0).")
BEETLES = phrase("Bliss’s flour beetles (1935).")
BERKELEY = phrase("Berkeley’s admissions of 1973, from Bickel, Hammel and O’Connell (1975).")

EXAMPLES = {
    "clouds": Example(
        phrase("Overlapping clouds"),
        phrase("No line gets every point right, yet one line is the most likely, and the weights settle on it."),
        clouds, 120, 0.95,
    ),
    "separable": Example(
        phrase("Separable"),
        phrase("A line splits the classes, so the weights grow for ever. An L2 penalty gives a finite answer."),
        separable, 80, 0.7,
    ),
    "imbalanced": Example(
        phrase("Imbalanced"),
        phrase("Accuracy is about 95%, yet most of the rare class is missed. Lower the threshold to catch it."),
        imbalanced, 300, 1.0,
    ),
    "outlier": Example(
        phrase("An outlier"),
        phrase("One point, at the top right, tilts and softens the boundary. Delete it and compare."),
        outlier, 41, 0.7,
    ),
    "badly_scaled": Example(
        phrase("Badly scaled"),
        phrase("Salaries dwarf ages, so descent crawls. Turn standardising on and it arrives at once."),
        badly_scaled, 120, 0.95, settings=Settings(standardize=False),
    ),
    "xor": Example(
        phrase("XOR"),
        phrase("No line gets the loss much below a coin toss’s 0.693. Raise the degree to 2, which adds x₁x₂."),
        xor, 160, 0.75,
    ),
    "rings": Example(
        phrase("Rings"),
        phrase("A line cannot enclose a class. Raise the degree to 2 and the boundary becomes an ellipse."),
        rings, 200, 0.38,
    ),
    "moons": Example(
        phrase("Moons"),
        phrase("A line cuts off both tips, and so does degree 2. Degree 3 bends round them."),
        moons, 200, 0.42,
    ),
    "spirals": Example(
        phrase("Spirals"),
        phrase("Degree 2 cannot follow the arms. Raise the degree to 3, and to 5 to get every point right."),
        spirals, 300, 0.25,
    ),
    "three_classes": Example(
        phrase("Three classes"),
        phrase("Each class has its own score, and the three straight boundaries meet at one point."),
        partial(circle_of_clouds, classes=3, radius=1.7), 150, 0.85,
    ),
    "five_classes": Example(
        phrase("Five classes"),
        phrase("Softmax shares the probability among five classes. It is least sure in the middle."),
        partial(circle_of_clouds, classes=5, radius=2.2), 200, 0.7,
    ),
    "trap": Example(
        phrase("The squared-loss trap"),
        phrase("Squared loss stops in a local minimum. Reset the weights to zero and it finds a lower one."),
        trap,
        settings=Settings(loss="squared", standardize=False, rate=0.5),
        start=Model(("x",), ("0", "1"), Basis.raw(1, 1), np.array([[0.0, 2.0]])),
    ),
    "four_points": Example(
        phrase("Four points"),
        phrase("Small enough to check by hand: with α = 0.1, the first step takes w from 0 to 0.025."),
        four_points, settings=Settings(standardize=False, rate=0.1),
    ),
    "iris": Example(
        phrase("Iris: three species"),
        phrase("Setosa stands apart, so its weights keep growing, while the other two species overlap."),
        iris, credit=IRIS,
    ),
    "iris_pair": Example(
        phrase("Iris: two species"),
        phrase("Without Setosa the fit has an optimum. Longer and wider petals both raise the odds of Virginica."),
        iris_pair, credit=IRIS,
    ),
    "iris_measurements": Example(
        phrase("Iris: four features"),
        phrase("The petals alone get 6 of the 150 flowers wrong. With the sepals too, only 2 are."),
        iris_measurements, credit=IRIS,
    ),
    "penguins": Example(
        phrase("Penguins: flipper length"),
        phrase("One feature: each further millimetre of flipper about doubles the odds of a Gentoo."),
        penguins, credit=PENGUINS,
    ),
    "penguin_bills": Example(
        phrase("Penguins: bills"),
        phrase("Neither length nor depth tells three species apart, but together they get over 95% right."),
        penguin_bills, credit=PENGUINS,
    ),
    "penguin_sexes": Example(
        phrase("Penguins: a category"),
        phrase("Males are heavier, but each species has its own curve: at 4.5 kg an Adélie is male, a Gentoo female."),
        penguin_sexes, credit=PENGUINS,
    ),
    "beetles": Example(
        phrase("Beetles: dose and response"),
        phrase("About 60 beetles had each dose of a gas. The curve says that a log dose of 1.77 kills half."),
        beetles, credit=BEETLES,
    ),
    "berkeley_overall": Example(
        phrase("Berkeley: admissions by sex"),
        phrase("45% of the men got in, and 30% of the women. Now open the next example, which adds the department."),
        partial(berkeley, departments=False), credit=BERKELEY,
    ),
    "berkeley": Example(
        phrase("Berkeley: Simpson’s paradox"),
        phrase("Within a department, women’s odds were 1.1 times men’s. They applied to the harder departments."),
        berkeley, credit=BERKELEY,
    ),
}  # fmt: skip
