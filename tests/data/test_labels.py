import numpy as np
import pandas as pd
import pytest

from lrgui.core.messages import InputError
from lrgui.data.labels import class_names, encode_labels

PAIRS = (
    "0/1 -1/1 1/2 2/10 no/yes False/True fail/pass 否/是 负/正 阴性/阳性 不及格/及格 unpaid/paid female/male 0.5/1.5 "
    "нет/да ne/ano 아니오/예"
)


@pytest.mark.parametrize("pair", [*PAIRS.split(), "Not admitted/Admitted", "normal/abnormal", "no/maybe"])
@pytest.mark.parametrize("y", [[0, 1, 0], [1, 0, 0]])
def test_the_natural_positive_class_is_second(pair, y):
    classes = tuple(pair.split("/"))
    encoded = encode_labels(np.array(classes)[y])
    assert (encoded.classes, encoded.y.tolist()) == (classes, y)


@pytest.mark.parametrize("size", [40, 5000])
@pytest.mark.parametrize("kind", [np.int8, np.uint64, float, np.float32, str, bytes, object, np.dtypes.StringDType()])
def test_every_kind_of_array_agrees_with_numpy(kind, size):
    values = np.random.default_rng(0).choice([7, 3, 100, 12], size)
    encoded = encode_labels(values.astype(kind))
    assert encoded.classes == ("3", "7", "12", "100")
    assert encoded.y.dtype == np.uint8
    np.testing.assert_array_equal(encoded.y, np.unique(values, return_inverse=True)[1])
    assert len(values[encoded.kept]) == size


def test_spellings_merge():
    encoded = encode_labels(np.array(["Yes", " yes", "NO", "YES ", "no"]))
    assert (encoded.classes, encoded.y.tolist()) == (("NO", "Yes"), [1, 1, 0, 1, 0])
    encoded = encode_labels(np.array([1, "1.0", "+1", -1.0, "−1", "1"], object))
    assert (encoded.classes, encoded.y.tolist()) == (("-1", "1"), [1, 1, 1, 0, 0, 1])


def test_numbers_keep_their_digits():
    assert encode_labels(np.array([2**62, 2**62 + 1])).classes == (str(2**62), str(2**62 + 1))
    assert encode_labels(np.array([0.1, 0.2], np.float32)).classes == ("0.1", "0.2")
    assert encode_labels(np.array([True, False])).classes == ("False", "True")


@pytest.mark.parametrize("size", [100, 5000])
def test_keep_picks_and_orders_among_many_classes(size):
    values = np.arange(size) % 50
    encoded = encode_labels(values, keep=["8.0", "3"])
    assert encoded.classes == ("8", "3")
    np.testing.assert_array_equal(values[encoded.kept], np.array([8, 3])[encoded.y])
    assert len(encoded.y) == size // 25


@pytest.mark.parametrize(("keep", "words"), [(["a", "z"], "“z”.*a, b"), (["a", "A"], "twice"), ([], "Choose")])
def test_a_wrong_keep_is_named(keep, words):
    with pytest.raises(InputError, match=words):
        encode_labels(np.array(["a", "b"]), keep)


@pytest.mark.parametrize("values", [np.arange(9), np.linspace(0, 1, 100_000), np.r_[np.zeros(9000), 1:9]])
def test_too_many_classes_are_refused(values):
    with pytest.raises(InputError, match="more than 8 classes"):
        encode_labels(values)


@pytest.mark.parametrize("size", [2, 2000])
@pytest.mark.parametrize(("gap", "kind"), [(np.nan, float), (None, object), (pd.NA, object), (" ", str)])
def test_a_missing_label_is_located(gap, kind, size):
    with pytest.raises(InputError, match=f"number {size + 1} is missing"):
        encode_labels(np.array([1] * size + [gap, 0], kind))


@pytest.mark.parametrize(
    ("label", "classes", "y"), [("1", ("0", "1"), 1), ("No", ("No", "yes"), 0), ("cat", ("cat", "other"), 0)]
)
def test_a_lone_class_gets_a_partner(label, classes, y):
    encoded = encode_labels(np.array([label] * 2))
    assert (encoded.classes, encoded.y.tolist()) == (classes, [y, y])


def test_class_names_has_no_limit():
    assert class_names([str(k) for k in range(20, 0, -1)]) == tuple(str(k) for k in range(1, 21))
