"""A scene keeps its table, and the edits of its points outlast a change of columns."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lrgui.app.document import Document
from lrgui.core.messages import InputError
from lrgui.core.settings import Settings
from lrgui.data.carrying import Lost
from lrgui.data.edits import Patch, with_class_renamed, with_new_class, with_one_feature
from lrgui.data.scene import Scene
from lrgui.formats import archive
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.formats.source import chosen_again, chosen_from, without_unused_columns
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.numbers import Notation
from lrgui.formats.tables.reader import read_pasted
from lrgui.solver.fitting import fit_scene

NAME, AGE, SEX, RANK, DAY, TRIALS, HITS, OUTCOME = range(8)
ROWS = [
    [
        f"Person {k}",
        "" if k % 7 == 3 else 20 + k * k % 31,
        "男女"[k % 2],
        1 + k % 3,
        f"2024-01-{1 + k * 5 % 28:02}",
        5 + k % 3,
        1 + k * 3 % 4,
        ("no", "yes")[k * k % 5 % 2],
    ]
    for k in range(40)
]
TEXT = "name,age,sex,rank,day,n,hits,outcome\n" + "".join(",".join(map(str, row)) + "\n" for row in ROWS)
FULL = Choice((AGE, SEX, RANK), OUTCOME, categorical=(RANK,), reference=((RANK, "2"),), interactions=((AGE, SEX),))
SAMPLE = Path(__file__).parent / "samples/version2-table.lrgui"


def saved_with(choice, **settings):
    chosen = chosen_from(read_pasted(TEXT), choice, None)
    scene = Scene(chosen.data, Settings("newton", **settings))
    return SavedScene(scene, fit_scene(scene), source=chosen.source)


def document_with(choice):
    chosen, document = chosen_from(read_pasted(TEXT), choice, None), Document(lambda *_: None)
    document.load(Scene(chosen.data), chosen.source)
    return document


def choose(document, choice):
    chosen = chosen_again(document.source, document.committed, choice, 1)
    document.choose_columns(chosen.data, chosen.source)
    return chosen.lost


def by_row(data):
    """Each point as a person would read it."""
    texts = [[data.encoding.text(j, value) for j, value in enumerate(x)] for x in data.x]
    return [(row, *text, data.classes[y]) for row, text, y in zip(data.table_rows.tolist(), texts, data.y, strict=True)]


@pytest.mark.parametrize(
    "choice",
    [
        FULL,
        Choice((AGE, DAY, RANK), OUTCOME, ("yes", "no"), Notation(missing=("21",)), counts=TRIALS),
        Choice((SEX, AGE), HITS, trials=TRIALS),
    ],
)
def test_a_scene_comes_back_with_its_table_and_its_choice(choice, tmp_path):
    saved = saved_with(choice, degree=2, l2=0.01)
    write_scene(saved, tmp_path / "s")
    back = read_scene(tmp_path / "s")
    data = back.scene.data
    assert by_row(data) == by_row(saved.scene.data) and np.array_equal(data.cases, saved.scene.data.cases)
    assert (back.model.basis, back.source.choice) == (saved.model.basis, choice)
    assert np.array_equal(back.model.weights, saved.model.weights)
    assert [row.cells for row in back.source.table.preview()] == [list(map(str, row)) for row in ROWS]
    again = chosen_again(back.source, data, choice, 1)
    assert by_row(again.data) == by_row(data) and not any(again.lost)


def test_the_sample_with_a_table_opens():
    saved = read_scene(SAMPLE)
    assert saved.source.choice == FULL
    assert saved.model.names == ["age", "sex=男", "rank=1", "rank=3", "age:sex=男"]
    assert len(chosen_again(saved.source, saved.scene.data, Choice((RANK,), OUTCOME), 1).data) == 40


def test_forgotten_columns_are_nowhere_in_the_file(tmp_path):
    saved = saved_with(FULL)
    write_scene(saved, tmp_path / "s")
    assert b"Person 7" in (tmp_path / "s").read_bytes()
    write_scene(replace(saved, source=without_unused_columns(saved.source)), tmp_path / "s")
    assert not any(word in (tmp_path / "s").read_bytes() for word in (b"Person", b"2024-", b"hits"))
    back = read_scene(tmp_path / "s")
    assert by_row(chosen_again(back.source, back.scene.data, back.source.choice, 1).data) == by_row(saved.scene.data)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    (tmp_path / "s").write_bytes(bytes(2_000_001))
    with pytest.raises(InputError, match="2 MB"), archive.reading(tmp_path / "s", 2_000_000):
        pass


def test_edits_are_carried_to_other_columns_and_back():
    document = document_with(Choice((RANK, TRIALS), OUTCOME))
    document.patch(Patch.changing(0, np.array([3.0, 5.0]), 0))  # row 2: moved
    document.patch(Patch.changing(1, document.committed.x[1], 0))  # row 3: relabelled
    document.patch(Patch(removed=np.array([2, 3])))  # rows 4 and 5, the second of which has no age
    document.replace_data(with_class_renamed(document.committed, 1, "lived"))
    document.replace_data(document.committed.with_classes([1, 0]))
    before = by_row(document.committed)
    assert not any(choose(document, Choice((AGE, RANK, TRIALS), OUTCOME, categorical=(RANK,))))
    assert by_row(document.committed)[:3] == [
        (2, "20", "3", "5", "no"),
        (3, "21", "2", "6", "no"),
        (6, "36", "2", "6", "lived"),
    ]
    assert not any(choose(document, Choice((RANK, TRIALS), OUTCOME)))
    assert (by_row(document.committed), document.committed.classes) == (before, ("lived", "no"))


def test_what_has_no_meaning_is_counted_and_undo_brings_it_back():
    document = document_with(Choice((RANK, TRIALS), OUTCOME))
    document.patch(Patch.changing(0, np.array([1.5, 5.0]), 1))
    document.replace_data(with_new_class(document.committed))
    document.patch(Patch.adding(document.committed, np.array([[2.0, 9.0], [2.5, 9.0]]), 2))
    edited, source = document.committed, document.source
    for choice, lost, rows in (
        (Choice((TRIALS,), OUTCOME), Lost(moved=1), 42),
        (Choice((RANK,), OUTCOME, categorical=(RANK,)), Lost(moved=1, added=1), 41),
        (Choice((RANK, TRIALS, HITS), OUTCOME), Lost(added=2), 40),
        (Choice((RANK, TRIALS), SEX), Lost(relabelled=1, added=2, classes=True), 40),
    ):
        assert (choose(document, choice), len(document.committed)) == (lost, rows)
        document.undo_stack.undo()
        assert document.committed is edited and document.source is source


def test_half_a_row_of_trials_can_be_erased_or_relabelled():
    document = document_with(Choice((RANK, SEX), HITS, trials=TRIALS))
    document.patch(Patch.changing(0, document.committed.x[0], 0))
    document.patch(Patch(removed=np.array([3])))
    counts = document.committed.counts
    assert not any(choose(document, Choice((RANK,), HITS, trials=TRIALS)))
    assert document.committed.counts == counts
    assert choose(document, Choice((RANK,), OUTCOME)) == Lost(erased=2, added=1)


def test_a_hidden_feature_is_no_edit_and_clearing_lets_go_of_the_table():
    document = document_with(Choice((RANK, TRIALS), OUTCOME))
    document.replace_data(with_one_feature(document.committed))
    assert not any(choose(document, Choice((RANK, HITS), OUTCOME)))
    document.replace_data(document.committed.rows(slice(0)))
    assert document.source is None
    document.undo_stack.undo()
    assert document.source.choice.features == (RANK, HITS)


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_follow_their_rows_through_random_choices(seed):
    """The oracle makes the same edits to a plain copy of the table."""
    random, document = np.random.default_rng(seed), document_with(Choice((TRIALS,), OUTCOME))
    rows = {number: list(row) for number, row in enumerate(ROWS, 2)}
    for _ in range(8):
        data = document.committed
        k = random.choice([k for k, number in enumerate(data.table_rows) if rows[number][AGE] != ""])
        number, x, y = data.table_rows[k], data.x[k].copy(), random.integers(2)
        x[data.features.index("n")] = rows[number][TRIALS] = random.integers(99)
        rows[number][OUTCOME] = data.classes[y]
        document.patch(Patch.changing(k, x, y))
        del rows[data.table_rows[gone := random.integers(len(data))]]
        document.patch(Patch(removed=np.array([gone])))
        document.replace_data(document.committed.with_classes(random.permutation(2).tolist()))
        features = (*(j for j in (AGE, SEX, RANK, DAY) if random.random() < 0.5), TRIALS)
        assert not any(choose(document, Choice(features, OUTCOME, categorical=(RANK,) * random.integers(2))))
        expected = [(number, *(str(row[j]) for j in (*features, OUTCOME))) for number, row in rows.items()]
        assert by_row(document.committed) == [each for each in expected if "" not in each]
