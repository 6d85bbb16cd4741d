import io
import pickle

import numpy as np
import pandas as pd
import pytest

from lrgui import InputError
from lrgui.formats.histories import history_of, read_history

ROWS = np.array([[0, 0, 0], [0.125, -0.25, 1.5], [0.25, -3e-5, 2.75], [0.375, -0.75, 1234.5], [0.5, -1, 4.25]])
LOSSES, STEPS = [0.69, 0.6, 0.55, 0.52, 0.5], [0, 10, 20, 30, 40]
FRAME = pd.DataFrame(ROWS, columns=["b", "w1", "w2"])


def saved(save, *arguments, **keywords):
    save(file := io.BytesIO(), *arguments, **keywords)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "history").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_history(tmp_path / "history")

    return read


FILES = {
    "savetxt": saved(np.savetxt, ROWS),
    "savetxt with a header": saved(np.savetxt, np.c_[ROWS, LOSSES], delimiter=",", header="b,w1,w2,loss"),
    "unnamed steps": saved(np.savetxt, np.c_[STEPS, ROWS]),
    "pandas": pd.DataFrame(ROWS).to_csv(),
    "pandas with no index": pd.DataFrame(ROWS).to_csv(index=False),
    "pandas with names": FRAME.assign(cost=LOSSES, iteration=STEPS).to_csv(),
    "pandas with arrays in cells": pd.DataFrame({"b": ROWS[:, 0], "w": list(ROWS[:, 1:]), "loss": LOSSES}).to_csv(),
    "a German spreadsheet": FRAME.to_csv(sep=";", decimal=",", index=False, lineterminator="\r\n"),
    "Chinese": FRAME.assign(损失=LOSSES).rename_axis("迭代次数").to_csv().encode("gbk"),
    "a title and units": "Run 3\n\nstep,b,w1,w2\n-,-,-,-\n" + FRAME.to_csv(header=False),
    "PowerShell": str(ROWS.tolist()).encode("utf-16"),
    "a list": str(ROWS.tolist()),
    "an array": repr(ROWS),
    "a printed array": str(ROWS),
    "a list of arrays": repr(list(ROWS)),
    "a list of columns": repr(list(ROWS[:, :, None])),
    "a list of NumPy's numbers": repr([list(row) for row in ROWS]),
    "pairs": repr([(row[0], row[1:]) for row in ROWS]),
    "a print a step": "\n".join(f"{row[0]} {row[1:]}" for row in ROWS),
    "a log": "\n".join(f"step {k}: b = {row[0]}, w = {row[1:]}, loss = 0.5" for k, row in enumerate(ROWS)),
    "a log under a title": "Cost, weights\n" + "\n".join(f"step {k}: w = {row}" for k, row in enumerate(ROWS)),
    "tensors": "\n".join(f"tensor({row.tolist()}, device='cuda:0', requires_grad=True)" for row in ROWS),
    "numbers in a comment": saved(np.savetxt, ROWS, header="2024 3 10 12"),
    "npy": saved(np.save, ROWS),
    "npy of columns": saved(np.save, ROWS[:, :, None]),
    "npy of rows": saved(np.save, ROWS[:, None, :]),
    "npy with fields": saved(np.save, FRAME.assign(loss=LOSSES).to_records(index=False)),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_history_is_read_however_it_was_written(read, kind):
    np.testing.assert_array_equal(read(FILES[kind]).rows, ROWS)


@pytest.mark.parametrize("content", ["0.5,-1,4.25\n", "[ 0.5  -1.    4.25]", saved(np.save, ROWS[-1])])
def test_one_vector_is_one_row(read, content):
    assert read(content).rows.tolist() == [[0.5, -1, 4.25]]


def test_step_numbers_give_the_stride_but_an_index_does_not(read):
    assert (read(FILES["pandas with names"]).stride, read(FILES["pandas"]).stride) == (10, None)


def test_a_column_that_may_be_a_weight_is_kept(read):
    assert read(saved(np.savetxt, np.c_[ROWS, LOSSES])).rows.shape == (5, 4)
    assert read("0,0\n1,2\n2,5\n3,4\n4,1\n").rows.shape == (5, 2)


def test_overflow_is_kept(read):
    rows = [[0, 0.5], [1e200, -2.5], [np.inf, -np.inf], [np.nan, np.nan]]
    for content in (saved(np.savetxt, rows), pd.DataFrame(rows).to_csv(), str(rows)):
        np.testing.assert_array_equal(read(content).rows, rows)
    np.testing.assert_array_equal(read(saved(np.savetxt, np.c_[STEPS[:4], rows])).rows, rows)
    assert read("0,0.5\n1,0.5\ninf,0.5\ninf,0.5\n").rows.shape == (4, 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no row that is all numbers"),
        ("name,town\nAda,London\n", "no row that is all numbers"),
        ("0,0,0\n0.1,0.2,0.3\n0.2,0.4\n0.3,0.1,0.3\n", "Row 3 of the history has 2 numbers"),
        ("0,0\n0.1,0.2\n0.2,oops\n", "Row 3 of the history: “oops”"),
        ("b,w1,w2\nabout 0,0,0\n0.1,0.2,0.3\n", "Row 2 of the history: “about 0”"),
        (str(np.zeros((2000, 3))), "np.savetxt"),
        ("[[0.1, 0.2], [0.3,", "incomplete"),
        ("[" * 5000, "incomplete"),
        ("[]", "empty"),
        ("# 1 2 3\n", "no row that is all numbers"),
        (pickle.dumps(ROWS), "np.save"),
        (saved(np.savez, ROWS), "np.save"),
        (saved(np.save, np.array([[1], [1, 2]], object)), "Python objects"),
        (saved(np.save, ROWS)[:-5], "damaged"),
    ],
    ids=lambda each: repr(each)[:20],
)
def test_a_bad_file_names_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize(
    "given",
    [
        list(ROWS[:, :, None]),
        [row[None] for row in ROWS],
        [(row[0], row[1:, None]) for row in ROWS],
        [{"b": row[0], "w": row[1:]} for row in ROWS],
        {"b": ROWS[:, 0], "w": list(ROWS[:, 1:]), "loss": LOSSES},
        FRAME.assign(step=STEPS),
        pd.DataFrame(ROWS),
    ],
)
def test_a_history_is_taken_however_it_is_held(given):
    np.testing.assert_array_equal(history_of(given).rows, ROWS)
