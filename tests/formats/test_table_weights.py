"""Weights of any number of features, with categories, dates and interactions, written and read back."""

import json

import numpy as np
import pytest
from model_cases import mixed_case, model_of
from sweep import sweep

import lrgui
from lrgui.core.features import Basis
from lrgui.core.messages import InputError
from lrgui.formats.weights import read_weights, weights_json, write_weights

SUFFIXES = [".json", ".csv", ".npz"]
BY_HAND = {
    "features": ["age", "sex"],
    "categories": [{"feature": 1, "levels": ["f", "m"]}],
    "interactions": [[0, 1]],
    "coef": [0.5, 2, -1],
    "intercept": 1,
}


def saved(model, path):
    write_weights(model, path)
    return read_weights(path)


def read(keys, folder):
    (folder / "w.json").write_text(json.dumps(keys))
    return read_weights(folder / "w.json")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_any_mix_comes_back_whole(suffix, tmp_path):
    for seed in range(24):
        model, table = mixed_case(seed)
        back = saved(model, tmp_path / f"w{suffix}")
        assert (back.features, back.basis, back.names) == (model.features, model.basis, model.names)
        assert np.array_equal(back.std_err, model.std_err)
        assert np.array_equal(back.predict_proba(table), model.predict_proba(table))


@pytest.mark.parametrize("suffix", sweep(SUFFIXES, ".npz"))
def test_the_largest_model_comes_back(suffix, tmp_path):
    model = model_of(tuple(f"measurement number {j}" for j in range(1000)), Basis.raw(1000, 1), classes=8)
    assert np.array_equal(saved(model, tmp_path / f"w{suffix}").weights, model.weights)


def test_the_file_names_each_weight_and_counts_cases():
    table = {"Sex": ["male", "female"] * 3, "Age": [1, 1, 2, 2, 3, 3], "y": [1, 2, 3, 1, 4, 2], "n": [5] * 6}
    keys = json.loads(weights_json(lrgui.fit(table, "y", trials="n", interactions=["Sex:Age"])))
    assert (keys["names"], keys["samples"]) == (["Sex=male", "Age", "Sex=male:Age"], 30)
    assert keys["categories"] == [{"feature": 0, "levels": ["female", "male"], "reference": 0}]


def test_a_file_written_by_hand(tmp_path):
    p = read(BY_HAND, tmp_path).predict_proba([[3, "f"], [3, "M"]])[:, 1]
    assert np.allclose(np.log(p / (1 - p)), [2.5, 1.5])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"categories": [{"feature": 2, "levels": ["f", "m"]}]}, "categories.1.feature"),
        ({"categories": [{"feature": 1, "levels": ["f", "F"]}]}, "same name twice"),
        ({"categories": [{"feature": 1, "levels": ["f", " "]}]}, "levels.2"),
        ({"categories": [{"feature": 1, "levels": ["f", "m"], "reference": 2}]}, "categories.1.reference"),
        ({"dates": [1]}, "listed twice"),
        ({"interactions": [[1, 1]]}, "two different"),
        ({"center": [0, 1]}, "A category must"),
        ({"terms": [[1, 0], [0, 1], [1, 2]]}, "other than the reference"),
        ({"names": ["sex=m", "age", "age:sex=m"]}, "in the order"),
    ],
)
def test_a_mistake_is_named(change, reason, tmp_path):
    with pytest.raises(InputError, match=reason):
        read(BY_HAND | change, tmp_path)
