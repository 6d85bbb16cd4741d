"""However a table was saved, the commands read that very table, once their questions are answered."""

import io
import json
import os
from datetime import date

import numpy as np
import pandas as pd
import pytest
from saved_tables import WRITERS, random_truth
from sklearn.linear_model import LogisticRegression

from lrgui.cli import main

TABLES = int(os.environ.get("LRGUI_SAVED_TABLES", "12"))  # for each way of saving


def design(truth, names):
    """The model's columns, from the truth. A level is called as in `site=Rome`."""
    columns = {}
    for name in truth.features:
        values = truth.frame[name].map(lambda v: (v - date(1970, 1, 1)).days if isinstance(v, date) else v)
        levels = {value for value in values if isinstance(value, str)}
        own = {f"{name}={level}": (values == level).where(values.isin(levels)) for level in levels}
        assert len(own.keys() - set(names)) == bool(levels), (list(own), names)  # all but the reference
        columns |= own or {name: values}
    return pd.DataFrame({name: columns[name] for name in names}).astype(float).to_numpy()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")  # where it starts at the optimum
@pytest.mark.parametrize("seed", range(TABLES))
@pytest.mark.parametrize("write", WRITERS)
def test_a_saved_table_comes_back(write, seed, tmp_path, capsys):
    random = np.random.default_rng([seed, WRITERS.index(write)])
    truth = random_truth(random)
    complete = truth.complete
    saved, path, weights = write(truth, random), tmp_path / "table", tmp_path / "weights.json"
    path.write_bytes(saved.content)

    def run(*arguments):
        arguments, answers = list(map(str, arguments)), dict(saved.answers)
        while main(arguments):
            asked = capsys.readouterr().err
            option = next((each for each in answers if f"Use {each}" in asked), None)
            assert option, asked
            arguments += [option, answers.pop(option)]
        return capsys.readouterr().out

    features = ",".join(f'"{name}"' for name in truth.features)
    named = ["--features", features] if len(truth.frame) < 14 or random.integers(2) else []
    options = [path, "--label", "y", *named, "--l2", 0.1]
    weights.write_text(run("fit", *options), "utf-8")
    model = json.loads(weights.read_text("utf-8"))
    assert (model["features"], model["samples"]) == (truth.features, complete.sum())

    x, labels = design(truth, model["names"]), truth.frame.y[complete]
    assert model["classes"] == sorted(set(labels))
    usable, y = ~np.isnan(x).any(axis=1), list(map(model["classes"].index, labels))
    center, scale = x[complete].mean(axis=0), x[complete].std(axis=0)
    oracle = LogisticRegression(C=10 / len(y), solver="newton-cholesky", tol=1e-12)
    oracle.fit((x[complete] - center) / scale, y)
    expected = np.full((len(x), len(model["classes"])), np.nan)
    expected[usable] = oracle.predict_proba((x[usable] - center) / scale)

    deviance = -2 * np.log(expected[complete][range(len(y)), y]).sum()
    run("report", *options, "-o", tmp_path / "report.json")
    assert json.loads((tmp_path / "report.json").read_text("utf-8"))["deviance"] == pytest.approx(deviance, 1e-6)
    predicted = pd.read_csv(io.StringIO(run("predict", weights, path))).iloc[:, :-1]
    np.testing.assert_allclose(predicted, np.insert(expected, list(saved.blank_rows), np.nan, axis=0), atol=1e-6)
