"""However a file is damaged, opening it gives something usable or one InputError.

`LRGUI_DAMAGED_FILES=5000 pytest tests/formats -m thorough` tries that many of each kind.
"""

import io
import json
import multiprocessing
import os
import re
import zipfile
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from lrgui.core.messages import InputError
from lrgui.formats.histories import read_history
from lrgui.formats.history_signs import may_be_a_history, signs_of
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.formats.source import chosen_again, chosen_from, without_unused_columns
from lrgui.formats.tables import reader
from lrgui.formats.tables.choice import choose, guess_choice
from lrgui.formats.tables.gaps import find_gaps
from lrgui.formats.tables.label_file import join_label_file
from lrgui.formats.tables.reader import read_table
from lrgui.formats.tables.second_file import join_test_file
from lrgui.formats.weights import WEIGHT_FORMATS, read_weights

MANY = int(os.environ.get("LRGUI_DAMAGED_FILES", "100"))
SAMPLES = Path(__file__).with_name("samples")
SCRAPS = ["", "-1", "0", "1", "0.5", "1e999", "9" * 25, "nan", "inf", "?", "x", "是", "²", "1,5", "5%", "\n", "\0"]
SCRAPS += [*"\"'#%,;\t []{}()=", "# 1 2\n", "2024-02-30", "9999-12-31 23:59:59"]
VALUES = [-1, 0, 1, 2, 99, 2**70, 0.5, 1e308, float("nan"), True, "", "x", "\ud800", None, [], [50], [[0, 0]], {}]
ROWS = np.arange(12)
NUMBERS = pd.DataFrame({"dose": ROWS / 7, "tested": 5.0 + ROWS % 3, "died": ROWS // 3 * 1.0})
FRAME = pd.DataFrame({"dose": ROWS / 7, "site": list("nsw") * 4, "day": ROWS.astype("M8[D]"), "y": ROWS % 2.0})
HISTORY = pd.DataFrame({"step": ROWS, "b": ROWS / 7, "w": -np.sqrt(ROWS), "loss": 1 / (2 + ROWS)})
ARFF = """@relation r % a remark
@attribute 'the dose' real
@attribute note string
@attribute day date "dd/MM/yyyy"
@attribute y {'stay in', go}
@data
1.5,'it\\'s',10/03/2024,go
?,"b",?,'stay in'
{0 -2e3, 1 'a, b'}
7\tc\t"01/02/2003"\tgo
"""


def npy(array):
    def write(path):
        with path.open("wb") as file:
            np.save(file, array)

    return write


def text(content):
    return lambda path: path.write_text(content, "utf-8")


LABELLED = {"variable_value_labels": {"y": {0: "no", 1: "yes"}}}
TABLES = {
    "t.csv": partial(FRAME.to_csv, index=False),
    "utf-16.csv": partial(FRAME.to_csv, encoding="utf-16", sep=";", decimal=","),
    "gbk.csv": partial(FRAME.rename(columns={"dose": "剂量"}).to_csv, encoding="gbk"),
    "trials.csv": partial(NUMBERS.to_csv, index=False),
    "shares.csv": partial(NUMBERS.assign(died=NUMBERS.died / NUMBERS.tested).to_csv, index=False),
    "counts.tab": text("x\tcount\ty\nc\tc\tno yes\n\tweight\tclass\n1\t9\tno\n1\t2\tyes\n2\t3\tno\n2\t7\tyes\n"),
    "t.xlsx": FRAME.to_excel,
    "t.ods": FRAME.to_excel,
    "t.arff": text(ARFF),
    "matrix.npy": npy(NUMBERS.to_numpy()),
    "fields.npy": npy(FRAME.to_records(index=False, column_dtypes={"site": "U2"})),
    "t.sav": partial(pyreadstat.write_sav, FRAME, **LABELLED),
    "t.zsav": partial(pyreadstat.write_sav, FRAME, compress=True),
    "t.por": partial(pyreadstat.write_por, NUMBERS),
    "t.dta": partial(pyreadstat.write_dta, FRAME.astype({"y": int}), **LABELLED),
    "old.dta": partial(pyreadstat.write_dta, FRAME, version=8),
    "t.xpt": partial(pyreadstat.write_xport, FRAME),
    "t.sas7bdat": partial(pyreadstat.write_sas7bdat, FRAME),
}
HISTORIES = {
    "named": partial(HISTORY.to_csv, index=False),
    "savetxt": lambda path: np.savetxt(path, HISTORY[:3], header="k b w loss"),
    "list": text(repr(list(HISTORY.to_numpy()[:3]))),
    "log": text("".join(f"step {k}: b = {k / 3}, w = [{k} -0.5], loss = 0.5\n" for k in range(5))),
    "npy": npy(HISTORY.to_numpy()[:, :, None]),
    "fields": npy(HISTORY.to_records(index=False)),
}


def spoilt_bytes(content, random):
    pieces = [match.span() for match in re.finditer(random.choice([rb"[\w.]+", rb"[^\0]", rb".+\n?"]), content)]
    start, stop = random.choice(pieces or [(0, 0)])
    head, piece, tail, scrap = content[:start], content[start:stop], content[stop:], random.choice(SCRAPS).encode()
    byte = bytes([random.choice([0, 1, 127, 255, random.randrange(256)])])
    same_size = [head + byte + content[start + 1 :]] * 3 + [head + scrap + content[start + len(scrap) :]]
    return random.choice([*same_size, head + scrap + tail, head + scrap + piece + tail, head + 2 * piece + tail, head])


def spoilt_value(value, random):
    if not isinstance(value, dict | list) or not value or random.random() < 0.1:
        return random.choice(VALUES)
    key = random.choice(list(value if isinstance(value, dict) else range(len(value))))
    if random.random() < 0.1:
        del value[key]
    else:
        value[key] = spoilt_value(value[key], random)
    return value


def spoilt(content, random):
    """Mostly inside the zip or the JSON, as otherwise a checksum or the syntax would catch nearly everything."""
    if random.random() < 0.9:
        with suppress(Exception), zipfile.ZipFile(io.BytesIO(content)) as old:
            chosen = random.choice([*old.namelist(), *(name for name in old.namelist() if name.endswith(".json"))])
            with zipfile.ZipFile(file := io.BytesIO(), "w") as new:
                for name in old.namelist():
                    new.writestr(name, spoilt(old.read(name), random) if name == chosen else old.read(name))
            return file.getvalue()
        with suppress(ValueError):
            return json.dumps(spoilt_value(json.loads(content), random)).encode()
    return spoilt_bytes(content, random)


@pytest.fixture(params=[8, pytest.param(MANY, marks=pytest.mark.thorough)])
def survives(request):
    def survives(use, path):
        whole, random, refused = path.read_bytes(), Random(request.node.name), 0
        use(path)
        for _ in range(request.param):
            content = whole
            for _ in range(random.choice([1, 1, 2, 4])):
                content = spoilt(content, random)
            path.write_bytes(content)
            try:
                use(path)
            except InputError:
                refused += 1
        assert refused or request.param < MANY

    return survives


def use_table(table):
    assert len(table.preview(10**6)) == len(table)
    with suppress(InputError):
        chosen_from(table, choose(table), None)
    find_gaps(table, choice := guess_choice(table))
    data = chosen_from(table, choice, None).data
    assert np.isfinite(data.x).all() and data.total > 0


@pytest.fixture(scope="module")
def one_process():
    """In place of a process for each SPSS, Stata or SAS file, which would also hide an exception."""
    pools = []

    def read_isolated(read, progress):
        if not pools:
            pools.append(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
        try:
            return pools[0].submit(read, None).result()
        except BrokenProcessPool as error:
            pools.pop().shutdown()
            raise InputError("crashed") from error

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reader, "read_isolated", read_isolated)
        yield
    for pool in pools:
        pool.shutdown()


@pytest.mark.parametrize("name", TABLES)
def test_tables(name, tmp_path, survives, one_process):
    TABLES[name](tmp_path / name)
    survives(lambda path: use_table(read_table(path)), tmp_path / name)


@pytest.mark.parametrize(
    ("join", "write"),
    [
        (join_label_file, text("no\nyes\n" * 6)),
        (join_label_file, FRAME.y.to_csv),
        (join_label_file, npy(np.array([b"no", b"yes"] * 6))),
        (join_test_file, TABLES["t.csv"]),
    ],
)
def test_second_files(join, write, tmp_path, survives):
    TABLES["t.csv"](tmp_path / "first")
    write(tmp_path / "second")
    table = read_table(tmp_path / "first")
    survives(lambda path: use_table(join(table, path)), tmp_path / "second")


@pytest.mark.parametrize("name", HISTORIES)
def test_histories(name, tmp_path, survives):
    def use(path):
        table = None
        with suppress(InputError):
            may_be_a_history(table := read_table(path))
        history = read_history(path)
        assert history.rows.ndim == 2 and history.rows.size
        signs_of(history, table, ["x"])

    HISTORIES[name](tmp_path / name)
    survives(use, tmp_path / name)


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.iterdir() if path.suffix in WEIGHT_FORMATS))
def test_weights(name, tmp_path, survives):
    def use(path):
        model = read_weights(path)
        assert np.isfinite(model.weights).all()
        for kind in WEIGHT_FORMATS.values():
            kind.encode(model)

    (tmp_path / name).write_bytes((SAMPLES / name).read_bytes())
    survives(use, tmp_path / name)


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("*.lrgui")))
def test_scenes(name, tmp_path, survives):
    def use(path):
        saved = read_scene(path)
        write_scene(saved, tmp_path / "again")
        if saved.source:
            for source in (saved.source, without_unused_columns(saved.source)):
                chosen_again(source, saved.scene.data, source.choice, 1)

    (tmp_path / name).write_bytes((SAMPLES / name).read_bytes())
    survives(use, tmp_path / name)
