"""`lrgui predict` and the points CSV beside pandas and scikit-learn, whose numbers must agree."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import lrgui
from benchmarks.measure import best_time, print_table, versus
from benchmarks.reading import fit, predict
from lrgui.data.examples import EXAMPLES
from lrgui.formats.results import write_points


def peer_predictions(frame: pd.DataFrame) -> pd.DataFrame:
    w, model = json.loads(Path("weights.json").read_bytes()), LogisticRegression()
    model.coef_, model.intercept_, model.classes_ = (np.array(w[key]) for key in ("coef", "intercept", "classes"))
    x = frame[w["features"]].to_numpy()
    return pd.DataFrame(model.predict_proba(x)).assign(predicted=model.predict(x))


def peer_predict(path: Path) -> None:
    peer_predictions(pd.read_csv(path)).to_csv("theirs.csv", index=False)


def peer_points(frame: pd.DataFrame) -> None:
    frame.join(peer_predictions(frame)).to_csv("theirs.csv", index=False)


def rows() -> Iterator[list[str]]:
    for size in (100, 1_000_000):
        data, path = EXAMPLES["clouds"].make(size).data, Path("table.csv")
        frame = pd.DataFrame(data.x, columns=list(data.features)).assign(y=data.y)
        write_points(path, data, None)
        fit(path)
        points = partial(write_points, "predictions.csv", data, lrgui.load("weights.json"))
        for name, ours, theirs in (
            ("`lrgui predict`", partial(predict, path), partial(peer_predict, path)),
            ("The points as CSV", points, partial(peer_points, frame)),
        ):
            times = versus(best_time(ours), best_time(theirs))
            np.testing.assert_allclose(pd.read_csv("predictions.csv"), pd.read_csv("theirs.csv"), atol=1e-12)
            yield [f"{name}, {size:,} rows", *times]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        print_table("Predicting, start-up aside", ["Work", "lrgui", "pandas and scikit-learn", "Better by"], rows())
