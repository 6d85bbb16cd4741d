"""What each symbol of the derivations means, written in SymPy from its definition and apart from lrgui."""

from functools import cache

import sympy as sp

b, w, x, alpha, s, v0, v1, beta0, beta1 = sp.symbols("b w x alpha s v0 v1 beta0 beta1", real=True)
odds = sp.Symbol("odds", positive=True)
CLASS_W, CLASS_B = sp.symbols("w:3", real=True), sp.symbols("b:3", real=True)
SOME_X, SOME_Y = sp.symbols("x:3", real=True), (1, 0, 1)


def sigmoid(z):
    return 1 / (1 + sp.exp(-z))


def _chance(p, y):
    return y * p + (1 - y) * (1 - p)


def _entropy(p):
    return -p * sp.log(p) - (1 - p) * sp.log(1 - p)


def _from_loss(J):
    gradient = sp.Matrix([J.diff(b), J.diff(w)])
    meanings = {"J": J, "J()": lambda at: J.subs(w, at), r"\nabla J": gradient, "H": gradient.jacobian([b, w])}
    return meanings | {r"\Delta \nabla J": gradient.subs(w, w + s) - gradient}


@cache
def _of_all(xs, ys):
    m, zs = sp.Integer(len(xs)), [w * each + b for each in xs]
    ps = [sigmoid(z) for z in zs]
    chances = [_chance(p, y) for p, y in zip(ps, ys, strict=True)]
    costs, E, X = [-sp.log(each) for each in chances], sum(map(_entropy, ps)), sp.Matrix([[1, each] for each in xs])
    gaps = X.T * (sp.Matrix(ps) - sp.Matrix(ys))
    return _from_loss(sum(costs) / m) | {
        "m": m, "x_": xs, "y_": [sp.Integer(y) for y in ys], "z_": zs, "p_": ps, "c_": costs, "chances": chances,
        "L": sp.Mul(*chances), r"\ell": -sum(costs), "E": E, r"\Lambda": E + b * gaps[0] + w * gaps[1],
        "X": X, "X_": [X[i, :] for i in range(m)], "S": sp.diag(*(p * (1 - p) for p in ps)),
        r"\mathbf{p}": sp.Matrix(ps), r"\mathbf{y}": sp.Matrix(ys),
    }  # fmt: skip


@cache
def meanings(name, line, y, xs=SOME_X, ys=SOME_Y, *, at=x, i=0, k=0, any_loss=False):
    """For this line, and a followed point at `at` with label y. With `any_loss`, J may be a general cubic."""
    z, length = w * at + b, sp.Abs(w)
    p, mu, gamma, t = sigmoid(z), -b / length, 1 / length, w * at / length
    known = _of_all(xs, ys) | {
        "indices": {"i": i, "k": k, "K": 2}, "common": b, "e": sp.E, r"\exp()": sp.exp, r"\sigma()": sigmoid,
        "b": b, "w": w, "x": at, "y": sp.Integer(y), "z": z, "p": p, "P()": lambda label: _chance(p, label),
        "c": -sp.log(_chance(p, y)), "q": (y - p) ** 2, r"\alpha": alpha, "s": s, "v": sp.Matrix([v0, v1]),
        r"\beta_0": beta0, r"\beta_1": beta1, r"\hat{y}": beta0 + beta1 * at, r"\tau": p,
        r"\mathrm{odds}": p / (1 - p), r"\mathrm{logit}()": lambda p: sp.log(p / (1 - p)),
        r"\|w\|": length, "t": t, r"\mu": mu, r"\gamma": gamma, "d": t - mu,
        "F()": lambda t: sigmoid((t - mu) / gamma),
        "f()": lambda t: sp.exp(-(t - mu) / gamma) / (gamma * (1 + sp.exp(-(t - mu) / gamma)) ** 2),
        r"\eta": z, "a()": lambda eta: sp.log(sum(sp.exp(eta * label) for label in (0, 1))),
    }  # fmt: skip
    if any_loss and name in ("newton", "secant"):
        known |= _from_loss(sum(sp.Symbol(f"k{j}{n}") * b**j * w**n for j in range(4) for n in range(4 - j)))
    J, gradient, H = known["J"], known[r"\nabla J"], known["H"]
    known["step"] = -alpha * {"stochastic": known["c"].diff(w), "matrix": gradient}.get(name, gradient[1])
    if name == "likelihood":  # here P is of the point in the product
        known["P()"], known["y_"] = (lambda each: each, known["chances"]) if line == 0 else (None, known["y_"])
    if name == "update":
        known["s"] = known["step"]
    if name == "newton" and line:
        step = -H.adjugate() * gradient / (H[0] * H[3] - H[1] * H[2])
        known |= {"s": -J.diff(w) / J.diff(w, 2), "v": step, "step": step}
    if name == "secant":
        known["v"] = sp.Matrix([0, s])
    if name == "lagrange" and line < 3:  # p is not yet tied to the weights
        p = odds / (1 + odds)
        known |= {"p": p, "common": odds, "E": _entropy(p), r"\Lambda": _entropy(p) + b * (p - y) + w * (p - y) * at}
    if name in ("softmax", "reference"):
        zs = [slope * at + bias for slope, bias in zip(CLASS_W, CLASS_B, strict=True)]
        total = sum(map(sp.exp, zs))
        known |= {"w_": CLASS_W, "b_": CLASS_B, "z_": zs, "C": total, "p_": [sp.exp(z) / total for z in zs]}
    return known
