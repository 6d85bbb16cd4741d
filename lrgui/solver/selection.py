"""The same cases with only some of their features."""

from collections.abc import Sequence
from dataclasses import replace

from lrgui.core.encoding import Encoding
from lrgui.data.dataset import Dataset


def with_features(data: Dataset, kept: Sequence[int]) -> Dataset:
    """In this order. An interaction leaves with either of its features."""
    place, old = {j: k for k, j in enumerate(kept)}, data.encoding
    encoding = Encoding(
        tuple(old.category[j]._replace(feature=k) for j, k in place.items() if j in old.category),
        tuple(k for j, k in place.items() if j in old.dates),
        tuple((place[a], place[b]) for a, b in old.interactions if a in place and b in place),
    )
    return replace(data, x=data.x.take(kept, axis=1), features=tuple(data.features[j] for j in kept), encoding=encoding)


def without_feature(data: Dataset, j: int | None) -> Dataset:
    """None keeps them all."""
    return data if j is None else with_features(data, [k for k in range(len(data.features)) if k != j])


def with_interactions(data: Dataset, pairs: Sequence[tuple[int, int]]) -> Dataset:
    return replace(data, encoding=replace(data.encoding, interactions=tuple(pairs)))
