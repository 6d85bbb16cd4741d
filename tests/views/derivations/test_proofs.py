"""SymPy reads each line as it is displayed, and proves it from the line before and the meanings of its symbols."""

import re
from itertools import pairwise

import pytest
import sympy as sp
from derivation_meanings import SOME_X, SOME_Y, alpha, b, meanings, s, w, x
from latex_reader import statements
from sweep import sweep

from lrgui.formats.typesetter import check_formula
from lrgui.views.derivations.derivation import MOST_LINES
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.tabs import TABS

# What ≈ claims: the sides, times a factor, agree up to this power of a small number.
ORDERS = {"update": (alpha, 1), "newton": (s, 2), "secant": (s, 1)}
# Lines that hold only at the best weights: their sides differ by this combination of the slopes of J.
AT_THE_BEST = {("entropy", 1): (3, 0), ("entropy", 2): (0, 3), ("duality", 2): (3 * b, 3 * w), ("duality", 3): (-b, -w)}
# Lines that rearrange the equation before: solving that for this letter satisfies them, whatever the letter means.
REARRANGED = {
    ("sigmoid", 1): "p", ("sigmoid", 2): "p", ("sigmoid", 3): "p", ("boundary", 1): "p", ("distribution", 1): "t",
    ("newton", 2): "s", ("lagrange", 4): "p",
}  # fmt: skip


def rational(expression):
    """As a ratio of polynomials in positive stand-ins for the exponentials, with its logarithms split up."""
    names = {}

    def powers(exponent):
        terms = (term.as_coeff_Mul() for term in sp.Add.make_args(sp.expand(exponent)))
        return sp.Mul(*(names.setdefault(rest, sp.Dummy(positive=True)) ** times for times, rest in terms))

    expression = expression.replace(sp.exp, powers)
    expression = expression.replace(sp.log, lambda inside: sp.expand_log(sp.log(sp.factor(inside)), force=True))
    return expression.subs({sp.log(name): exponent for exponent, name in names.items()})


def is_zero(expression):
    if expression.is_Matrix:
        return all(map(is_zero, expression))
    trial = {each: sp.Float(0.3 + 0.17 * n, 30) for n, each in enumerate(sorted(expression.free_symbols, key=str))}
    if not abs(complex(expression.xreplace(trial))) < 1e-12:  # a quick no; only algebra can say yes
        return False
    return sp.expand(sp.together(rational(expression)).as_numer_denom()[0]) == 0


def has_sign(expression, sign):
    terms = sp.Add.make_args(sp.expand_mul(expression, deep=False) if expression.is_Add else expression)
    return getattr(sp.factor(rational(expression)), sign) if len(terms) < 3 else all(has_sign(t, sign) for t in terms)


def holds(name, at, left, relation, right, known):
    if relation == "=" and right == 0:
        return is_zero(left)
    if relation == "=" and (name, at) in AT_THE_BEST and left != known["J"]:
        return is_zero(left - right - sp.Matrix(AT_THE_BEST[name, at]).dot(known[r"\nabla J"]))
    if relation == "=":
        return is_zero(left - right)
    if relation == r"\leftarrow":
        return left in (w, sp.Matrix([b, w])) and is_zero(right - left - known["step"])
    if relation == r"\approx" and name == "stochastic":  # right on average
        return is_zero(
            left
            - sum(
                right.subs(x, x_i) if y_i == known["y"] else c_i.diff(w)
                for x_i, y_i, c_i in zip(SOME_X, SOME_Y, known["c_"], strict=True)
            )
            / 3
        )
    if relation == r"\approx":
        (small, order), gap = ORDERS[name], left - right
        gap = sp.cancel(gap * s) if (name, at) == ("secant", 1) else gap
        return all(is_zero(gap.diff(small, n).subs(small, 0)) for n in range(order + 1))
    return has_sign(right - left, "is_positive") if relation == "<" else has_sign(left - right, "is_nonnegative")


def follows(name, lines, at, y):
    if name == "cases" and at in (2, 3):  # a power of 0 would hide any typo, so these are compared as text
        return lines[at] == latex_of(name)[-1].replace("{1-y}", str(at - 2)).replace("y", str(3 - at))
    known, before = meanings(name, at, y, any_loss=True), None
    for earlier in range(max(0, at - 1), at):
        before = statements(lines[earlier], meanings(name, earlier, y, any_loss=True), sp.nan)[-1][1]
    for premise, chain in statements(lines[at], known, before and before[-1]):
        if premise and premise[1] == "<":  # one gap is a positive multiple of the other
            return (
                chain[1] == "<" and sp.factor(rational((chain[2] - chain[0]) / (premise[2] - premise[0]))).is_positive
            )
        if premise:
            (solution,) = sp.solve(premise[0] - premise[2], x, check=False)
            chain = [each if isinstance(each, str) else each.subs(x, solution) for each in chain]
        if chain[1] == "<" and chain[::2] != [0, known["p"], 1]:  # looser bounds would be true, but beside the point
            return False
        if chain[1] == r"\geq" and chain[0] == before[0]:  # it is plain from the other side of the line before
            chain[0] = before[-1]
        sides = pairwise(chain[::2])
        if not all(holds(name, at, a, relation, z, known) for relation, (a, z) in zip(chain[1::2], sides, strict=True)):
            return False
    return True


def latex_of(name):
    return [line.latex for line in DERIVATIONS[name].lines]


@pytest.mark.parametrize("name", sweep(DERIVATIONS, "sigmoid", "likelihood", "gradient", "update", "softmax"))
def test_each_line_follows(name):
    lines = latex_of(name)
    assert [line for at, line in enumerate(lines) if not all(follows(name, lines, at, y) for y in (0, 1))] == []


@pytest.mark.parametrize(("name", "at"), REARRANGED)
def test_a_rearranged_equation_has_the_solution_of_the_one_before(name, at):
    unknown, lines = sp.Dummy(real=True), latex_of(name)
    known = meanings(name, at, 1, any_loss=True) | {REARRANGED[name, at]: unknown}
    (_, before), (_, after) = (statements(line, known)[0] for line in lines[at - 1 : at + 1])
    (solution,) = sp.solve(before[0] - before[2], unknown, check=False, simplify=False)
    assert after[0].has(unknown) or after[2].has(unknown)
    assert is_zero((after[0] - after[2]).subs(unknown, solution))


TYPOS = dict(zip("+-0123pyxzmw", "-+1232ypbx2b", strict=True))


def typos(latex):
    """Every line that differs by one sign, digit or letter."""
    for found in re.finditer(r"\\(?:mathrm|hat)\{\w+\}|\\[A-Za-z]+|.", latex):
        if found[0] in TYPOS:
            yield latex[: found.start()] + TYPOS[found[0]] + latex[found.end() :]


@pytest.mark.parametrize("name", sweep(DERIVATIONS, "cost_slope"))
def test_any_typo_is_caught(name):
    def passes(at, wrong):
        try:
            return all(follows(name, [*lines[:at], wrong], at, y) for y in (0, 1))
        except (AssertionError, KeyError, TypeError, ValueError, IndexError):  # it cannot even be read
            return False

    lines = latex_of(name)
    assert {wrong for at, line in enumerate(lines) for wrong in typos(line) if passes(at, wrong)} == set()


def test_every_page_exists():
    pages = {page for tab in TABS.values() for page in tab.pages} | {"training"}
    for derivation in DERIVATIONS.values():
        assert len(derivation.lines) <= MOST_LINES and derivation.pages and set(derivation.pages) <= pages


@pytest.mark.parametrize("name", sweep(DERIVATIONS, "gradient"))
def test_the_typesetter_knows_every_symbol(name):
    for latex in latex_of(name):
        check_formula(latex)
