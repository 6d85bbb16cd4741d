import numpy as np

from lrgui.core.features import Basis
from lrgui.core.formula import term_names
from lrgui.core.model import Model


def test_term_names():
    raw = Model(("x1", "x2"), ("0", "1"), Basis.raw(2, 2), np.zeros((1, 6)))
    assert term_names(raw) == ["x₁", "x₂", "x₁²", "x₁x₂", "x₂²"]
    assert term_names(raw, ["age", "a+b"]) == ["age", "a+b", "age²", "age·(a+b)", "(a+b)²"]
    assert term_names(Model(("year",), ("0", "1"), Basis(2, (2000.0,), (5.0,)), np.zeros((1, 3)))) == ["u", "u²"]
