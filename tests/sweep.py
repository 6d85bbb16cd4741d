"""The cases of a sweep, of which the README's command runs only a few."""

import pytest


def thorough(*cases):
    return [pytest.param(*each if type(each) is tuple else [each], marks=pytest.mark.thorough) for each in cases]


def sweep(cases, *usual):
    """All but the `usual` ones are `thorough`."""
    marks = dict.fromkeys(cases, pytest.mark.thorough)
    assert marks.keys() >= set(usual)
    marks |= dict.fromkeys(usual, ())
    return [pytest.param(*(case if isinstance(case, tuple) else [case]), marks=marks[case]) for case in marks]
