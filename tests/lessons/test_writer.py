"""What is written as a lesson comes back the same."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lrgui.core.encoding import Category, Encoding
from lrgui.core.messages import LANGUAGES, InputError, set_language
from lrgui.core.model import Model
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.lessons.course import course, parse, read_lesson
from lrgui.lessons.reader import upgraded
from lrgui.lessons.writer import editable, has_comments, write_lesson
from lrgui.lessons.writer_views import check_room, points_keys, scene_keys

NAMES = ["2", "1", "a, b", 'say "hi"', " padded ", "<b>&", "男", "two\nlines", "back\\slash", "'''", '"""', "#", "1.50"]
SAMPLES = sorted(Path(__file__).with_name("samples").glob("*.toml"))


def random_scene(seed, rows=None, width=None):
    random = np.random.default_rng(seed)

    def names(count):
        return tuple(NAMES[k] for k in random.permutation(len(NAMES))[:count])

    def sometimes(value):
        return value if random.random() < 0.5 else None

    rows, width, classes = rows or random.integers(30), width or random.integers(1, 6), names(random.integers(2, 6))
    x = random.standard_cauchy((rows, width)) * 10.0 ** random.integers(-30, 30, width)
    kinds, categories = random.integers(4, size=width), []
    for j in np.flatnonzero(kinds == 0).tolist():
        levels = names(random.integers(2, 5))
        categories.append(Category(j, levels, int(random.integers(len(levels)))))
        x[:, j] = random.integers(len(levels), size=rows)
    for j in (dates := tuple(np.flatnonzero(kinds == 1).tolist())):
        x[:, j] = random.integers(-(10**6), 10**7, rows) / random.choice([1, 24, 86_400, 7.3])
    data = Dataset(
        x,
        random.integers(len(classes), size=rows).astype(np.uint8),
        names(width),
        classes,
        names(1)[0],
        bool(sometimes(True)),
        encoding=Encoding(tuple(categories), dates, (width > 1 and sometimes(((0, 1),))) or ()),
        cases=sometimes(random.integers(1, 10**4, rows)),
        test=sometimes(random.random(rows) < 0.3),
        table_rows=sometimes(random.integers(10**6, size=rows)),
    )
    settings = Settings(
        optimizer=str(random.choice(list(OPTIMIZERS))),
        rate=sometimes(random.random()),
        degree=random.integers(1, 4),
        l1=sometimes(random.random()) or 0,
        threshold=random.uniform(0.1, 0.9),
        standardize=bool(sometimes(True)),
    )
    basis = data.basis(sometimes(2) or settings.degree)
    basis = sometimes(basis.moved(*random.lognormal(0, 9, (2, len(basis.numbers))))) or basis
    trained = (len(classes) > 2 and sometimes(classes[1:])) or classes
    weights = random.standard_cauchy((1 if len(trained) == 2 else len(trained), len(basis.rows)))
    view = sometimes(tuple(map(tuple, np.sort(random.normal(size=(2, 2))).tolist())))
    options = {"decision_page": "predict", "across": data.features[-1], "case": {data.features[0]: random.normal()}}
    model = sometimes(Model(data.features, trained, basis, weights, settings.threshold))
    return SavedScene(Scene(data, settings), model, view=view, tab="decision", options=options)


def contents(saved):
    data, model = saved.scene.data, saved.model
    fields = {name: getattr(data, name) for name in Dataset.__dataclass_fields__}
    arrays = {name: (value.shape, value.tolist()) for name, value in fields.items() if isinstance(value, np.ndarray)}
    weights = model and (model.features, model.classes, model.basis, model.weights.tolist(), model.threshold)
    return fields | arrays, saved.scene.settings, weights, saved.view, saved.tab, saved.options


def written_and_read(saved, path):
    step = {"text": "x", "points": "p"} | scene_keys(saved)
    points = {"p": points_keys(saved.scene.data)}
    check_room(points)
    write_lesson({"format": "lrgui-lesson", "version": 2, "title": "t", "points": points, "step": [step]}, path)
    return read_lesson(path).steps[0].setup.saved()


def test_any_scene_comes_back_exactly(tmp_path):
    for seed in range(200):
        saved = random_scene(seed)
        assert contents(written_and_read(saved, tmp_path / "a.toml")) == contents(saved), seed


def test_numbers_are_written_as_briefly_as_they_can_be():
    x = np.array([[10.0, 0.1 + 0.2], [-0.0, 1e-7], [100.05, 2.0]])
    rows = points_keys(Dataset(x, np.zeros(3, np.uint8), ("a", "b"), ("no", "yes")))["rows"]
    assert rows == "10, 0.30000000000000004, no\n-0, 1e-7, no\n100.05, 2, no\n"


def test_a_course_table_fits_and_a_huge_one_is_refused(tmp_path):
    saved = random_scene(1, rows=10_000, width=10)
    assert contents(written_and_read(saved, tmp_path / "a.toml")) == contents(saved)
    with pytest.raises(InputError, match=r"20,000 rows.*20,001 rows by 3"):
        points_keys(Dataset(np.zeros((20_001, 2)), np.zeros(20_001, np.uint8)))
    with pytest.raises(InputError, match="no room"):
        check_room(dict.fromkeys("abcde", points_keys(saved.scene.data)))


@pytest.mark.parametrize("file", [*course().values(), *SAMPLES], ids=lambda file: file.name)
def test_a_lesson_survives_editing(file, tmp_path):
    write_lesson(editable(file.read_bytes()), path := tmp_path / "copy.toml")
    before, after = upgraded(parse(file.read_bytes())), parse(path.read_bytes())
    rest = {"points": None}
    assert after | rest == before | rest
    lessons = read_lesson(file), read_lesson(path)
    for code in LANGUAGES:
        set_language(code)
        old, new = (
            [
                contents(replace(setup, weights=None).saved())
                for step in lesson.steps
                for setup in filter(None, (step.setup, step.outcome))
            ]
            for lesson in lessons
        )
        assert new == old


def test_a_lesson_that_would_not_open_leaves_the_file_alone(tmp_path):
    (path := tmp_path / "a.toml").write_text("earlier")
    with pytest.raises(InputError, match="Step 1"):
        write_lesson(editable(SAMPLES[0].read_bytes()) | {"step": [{"formula": "x"}]}, path)
    assert path.read_text() == "earlier"


def test_comments_are_told_from_text():
    source = b"a = \"#\\\"#\"\nb = '#'\nc = '''\n#''''\nd = \"\"\"\n#\"\"\"\n"
    assert not has_comments(source) and has_comments(source + b"e = 1  # one")
