import numpy as np
import pytest
from driver import clouds
from hypothesis import given
from hypothesis import strategies as st

from lrgui.core.arrays import sample_rows
from lrgui.core.messages import InputError
from lrgui.data.edits import Patch, with_class_renamed, with_new_class


@given(st.sets(st.integers(0, 9)), st.data())
def test_a_patch_does_what_a_list_would_and_its_inverse_undoes_it(removed, draw):
    data, count = clouds(10), draw.draw(st.integers(0, 4))
    places = st.integers(0, max(0, 9 - len(removed) + count))
    added = sorted(draw.draw(st.sets(places, min_size=count, max_size=count)))
    new = clouds(4, seed=1).rows(slice(count))
    patch = Patch(np.array(sorted(removed), np.intp), np.array(added, np.intp), new.x, new.y)
    expected = [point for row, point in enumerate(data.x.tolist()) if row not in removed]
    for row, point in zip(added, new.x.tolist(), strict=True):
        expected.insert(row, point)
    changed = patch.apply(data)
    restored = patch.inverse(data).apply(changed)
    assert changed.x.tolist() == expected
    assert np.array_equal(restored.x, data.x) and np.array_equal(restored.y, data.y)


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 2), st.sampled_from([1, 2, 700])), max_size=12))
def test_adding_points_never_changes_an_earlier_data_set(edits):
    versions = [(clouds(4), clouds(4).x)]
    for which, value, count in edits:
        (data, x), more = versions[which % len(versions)], np.full((count, 2), float(value))
        versions.append((Patch.adding(data, more, 0).apply(data), np.vstack([x, more])))
    assert all(np.array_equal(data.x, x) for data, x in versions)


@pytest.mark.parametrize("value", [np.nan, np.inf, 1e200])
def test_unusable_coordinates_are_refused(value):
    with pytest.raises(InputError, match="coordinate"):
        Patch.changing(0, np.array([value, 0]), 0).check(clouds())


def test_class_names_stay_distinct():
    data = with_new_class(with_class_renamed(clouds(), 0, " 2 "))
    assert data.classes == ("2", "1", "3")
    with pytest.raises(InputError):
        with_class_renamed(data, 0, "3")


@given(st.integers(1000, 100_000), st.integers(2, 8))
def test_a_sample_misses_no_class_of_rows_that_alternate(count, classes):
    rows = sample_rows(count, 500)
    assert len(np.unique(rows)) == 500 and rows[-1] < count
    assert np.bincount(rows % classes, minlength=classes).min() > 0.5 * 500 / classes
