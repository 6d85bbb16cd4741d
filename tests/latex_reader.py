"""Reads the LaTeX of a derivation's line, as it is displayed, into SymPy. Whatever it does not know is an error."""

import re

import sympy as sp

_GREEK = {"α": "alpha", "ɣ": "gamma", "η": "eta", "μ": "mu", "τ": "tau"}
_SAME = {letter: rf"\{name} " for letter, name in _GREEK.items()} | {"′": "'", "″": "''", "×": r"\cdot ", "−": "-"}
_TOKEN = re.compile(
    r"(?:\\Delta )?\\nabla J|\\\|w\\\||\\beta_\d|\\(?:mathrm|mathbf|hat)\{\w+\}|\\[A-Za-z]+|\d+\.\d+|\S"
)
RELATIONS = {"=", "<", r"\geq", r"\approx", r"\leftarrow"}
_ENDS = RELATIONS | {"+", "-", ")", "}", ",", r"\Rightarrow", r"\partial", None}


def statements(latex, meanings, before=None):
    """Each is (premise, chain), and a chain is [side, relation, side, …]. A leading = follows `before`."""
    latex = re.sub(r"\\left(?=\()|\\right(?=\))|\\,", " ", latex.translate(str.maketrans(_SAME)))
    found = []
    for part in latex.split(r", \quad"):
        reader, premise = _Reader(_TOKEN.findall(part), meanings), None
        chain = reader.chain(before)
        if reader.takes(r"\Rightarrow"):
            premise, chain = chain, reader.chain()
        assert reader.next is None, f"cannot read {reader.next} in {latex}"
        found.append((premise, chain))
    return found


class _Reader:
    def __init__(self, tokens, meanings):
        self.tokens, self.at, self.meanings, self.index = [*tokens, None], 0, meanings, dict(meanings["indices"])

    @property
    def next(self):
        return self.tokens[self.at]

    def take(self, expected=None):
        token, self.at = self.next, self.at + 1
        assert token is not None and expected in (None, token), f"expected {expected}, not {token}"
        return token

    def takes(self, token):
        return self.next == token and self.take()

    def chain(self, before=None):
        chain = [before if self.next == "=" else self.sum()]
        while self.next in RELATIONS:
            chain += [self.take(), self.sum()]
        return chain

    def sum(self):
        total = -self.product() if self.takes("-") else self.product()
        while self.next in ("+", "-"):
            total = total + self.product() if self.take() == "+" else total - self.product()
        return total

    def product(self):
        result = self.factor()
        while self.next not in _ENDS:
            self.takes(r"\cdot")
            result = result / self.factor() if self.takes("/") else result * self.factor()
        return result[0] if getattr(result, "shape", None) == (1, 1) else result

    def factor(self):
        if self.next in (r"\sum", r"\prod"):
            return self.repeated()
        if self.takes(r"\ln"):
            return sp.log(self.factor())
        base = self.atom()
        if not self.takes("^"):
            return base
        if self.takes("T"):
            return base.T
        power = self.atom()
        return (
            base.adjugate() / (base[0] * base[3] - base[1] * base[2]) if base.is_Matrix and power == -1 else base**power
        )

    def repeated(self):
        adding, letter, count = self.take() == r"\sum", "i", len(self.meanings["x_"])
        if self.takes("_"):
            limits = self.take() if self.next != "{" else "".join(self.take() for _ in range(5))
            letter, count = "j", {"j": 3, "{j<K}": 2}[limits]
        start, outer, terms = self.at, dict(self.index), []
        for self.index[letter] in range(count):
            self.at = start
            terms.append(self.product())
        self.index = outer
        return sum(terms[1:], terms[0]) if adding else sp.Mul(*terms)

    def group(self):
        self.take("{")
        inside = self.sum()
        self.take("}")
        return inside

    def atom(self):
        if self.next == "{":
            return self.group()
        token = self.take()
        if token[0].isdigit():
            return sp.Float(token, 30) if "." in token else sp.Integer(token)
        if token == "(":
            items = [self.sum()]
            while self.takes(","):
                items.append(self.sum())
            self.take(")")
            return items[0] if len(items) == 1 else sp.Matrix([items])
        if token == r"\frac":
            return self.derivative() if self.tokens[self.at + 1] == r"\partial" else self.group() / self.group()
        if token == r"\binom":
            return sp.Matrix([self.group(), self.group()])
        if self.takes("_"):
            return sp.sympify(self.meanings[token + "_"][self.index[self.take()]])
        if token + "()" in self.meanings and self.next in ("(", "'"):
            primes, free = 0, sp.Dummy(real=True)
            while self.takes("'"):
                primes += 1
            return self.meanings[token + "()"](free).diff(free, primes).subs(free, self.atom())
        return sp.sympify(self.meanings[token])

    def derivative(self):
        """By p or z, it is the ratio of two slopes in a variable that both depend on."""
        self.at += 2
        order, result = int(self.take()) if self.takes("^") else 1, self.atom()
        self.take("}"), self.take("{")
        by, common = [], self.meanings["common"]
        while self.takes(r"\partial"):
            by += [self.atom()] * (int(self.take()) if self.takes("^") else 1)
        self.take("}")
        assert len(by) == order
        for each in by:
            result = result.diff(each) if each.is_Symbol else result.diff(common) / each.diff(common)
        return result
