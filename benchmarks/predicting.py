"""Time `lrgui predict` and the points CSV beside pandas and scikit-learn, and check that the numbers agree.

Usage: python benchmarks/predicting.py
"""

import json
import os
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

import lrgui
from lrgui.data.examples import EXAMPLES
from lrgui.formats.results import write_points

PEER = """
import json, numpy as np, pandas as pd
from sklearn.linear_model import LogisticRegression
w, model = json.load(open("w.json")), LogisticRegression()
model.coef_, model.intercept_, model.classes_ = (np.array(w[key]) for key in ("coef", "intercept", "classes"))
x = pd.read_csv("table.csv", usecols=w["features"]).to_numpy()
pd.DataFrame(model.predict_proba(x)).assign(predicted=model.predict(x)).to_csv("theirs.csv", index=False)
"""


def python(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True)


def peer_points(frame: pd.DataFrame) -> None:
    w, model = json.loads(Path("w.json").read_bytes()), LogisticRegression()
    model.coef_, model.intercept_, model.classes_ = (np.array(w[key]) for key in ("coef", "intercept", "classes"))
    x = frame[w["features"]].to_numpy()
    p = model.predict_proba(x)
    frame.assign(p0=p[:, 0], p1=p[:, 1], predicted=model.predict(x)).to_csv("theirs.csv", index=False)


def compare(rows: int) -> None:
    data = EXAMPLES["clouds"].make(rows).data
    frame = pd.DataFrame(data.x, columns=list(data.features)).assign(y=data.y)
    frame.to_csv("table.csv", index=False)
    python("-m", "lrgui", "fit", "table.csv", "-o", "w.json")
    predict = partial(python, "-m", "lrgui", "predict", "w.json", "table.csv", "-o", "ours.csv")
    points = partial(write_points, "ours.csv", data, lrgui.load("w.json"))
    for name, ours, theirs in (
        ("`lrgui predict`, from start to exit", predict, partial(python, "-c", PEER)),
        ("points CSV", points, partial(peer_points, frame)),
    ):
        mine, peer = np.min([[timeit.timeit(job, number=1) for job in (ours, theirs)] for _ in range(2)], axis=0)
        np.testing.assert_allclose(pd.read_csv("ours.csv"), pd.read_csv("theirs.csv"), atol=1e-12)
        print(f"| {name} | {rows:,} | {mine * 1e3:,.1f} | {peer * 1e3:,.1f} | {peer / mine:.1f}× |", flush=True)


def main() -> None:
    print("\n### Predicting\n")
    print("| Job | Rows | lrgui, ms | pandas and scikit-learn, ms | Faster |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for rows in (100, 1_000_000):
            compare(rows)
        os.chdir(Path(folder).parent)


if __name__ == "__main__":
    main()
