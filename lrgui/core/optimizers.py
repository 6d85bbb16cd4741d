"""The optimisers. Each turns one state into the next and changes nothing, so any step can be taken again."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.link import for_each_score
from lrgui.core.messages import phrase
from lrgui.core.steps import Context, Matrix, Quantity, Search, Space, State, Working

MOMENTUM = 0.9
ADAM = {"first": 0.9, "second": 0.999, "epsilon": 1e-8}  # β₁, β₂ and ε


def descent(run: Context, state: State) -> State:
    """w ← w − α∇J. It is stochastic when ∇J is that of only the next point, or the next few."""
    rate = run.rate(state.age)
    return _shrunk(run, State(state.theta - rate * run.gradient(state), state.age + 1), rate)


def momentum(run: Context, state: State) -> State:
    """V ← βV + ∇J, then w ← w − αV"""
    old = 0 * state.theta if state.memory is None else state.memory
    velocity = MOMENTUM * old + run.gradient(state)
    working = Working((Quantity(phrase("old velocity"), old), Quantity(phrase("velocity V"), velocity)))
    rate = run.rate(state.age)
    after = _shrunk(run, State(state.theta - rate * velocity, state.age + 1, velocity, working), rate)
    if not run.penalty.l1:
        return after
    note = phrase("The next V starts from the move that was made, over α.")
    return after._replace(memory=(state.theta - after.theta) / rate, working=after.working._replace(note=note))


def adam(run: Context, state: State) -> State:
    """Each weight moves by α times its mean gradient over its root mean square gradient."""
    (beta1, beta2, epsilon), age, gradient = ADAM.values(), state.age + 1, run.gradient(state)
    epsilon /= run.loss_scale  # ε is added to the gradient of the user's convention
    mean, square = state.memory or (0, 0)
    mean, square = beta1 * mean + (1 - beta1) * gradient, beta2 * square + (1 - beta2) * gradient**2
    corrected, root = mean / (1 - beta1**age), np.sqrt(square / (1 - beta2**age))
    direction = run.penalty.centred(corrected / (root + epsilon))  # a shift of all K scores would only be penalised
    quantities = (
        Quantity(phrase("mean M₁"), mean),
        Quantity(phrase("mean square M₂"), square, odd=False, power=2),
        Quantity(phrase("corrected M₁"), corrected),
        Quantity(phrase("√ corrected M₂"), root, odd=False),
    )
    note = phrase("The mean change over the classes is taken out.") if len(mean) > 1 and not run.penalty.l1 else ""
    rate, working = run.rate(state.age), Working(quantities, note)
    return _shrunk(run, State(state.theta - rate * direction, age, (mean, square), working), rate / (root + epsilon))


def _shrunk(run: Context, state: State, rate: float | Floats) -> State:
    """Under L1, a step ends with the soft threshold, which makes zeros exact."""
    if not run.penalty.l1:
        return state
    quantities = (*state.working.quantities, Quantity(phrase("before the threshold"), state.theta, odd=False, power=0))
    return state._replace(
        theta=run.penalty.shrink(state.theta, rate), working=state.working._replace(quantities=quantities)
    )


def newton(run: Context, state: State) -> State:
    """w ← w − αH⁻¹∇J, where a line search finds α."""
    space = run.space
    here = state.memory or space.evaluate(state.theta, hessian=True)
    direction, rcond, _ = space.newton_step(here)
    search = space.line_search(here, direction)
    if rcond < -1e-9:
        note = phrase("Downward curvature in H counts as upward.")
    elif run.penalty.l1:
        note = phrase("The step goes to the lowest point of Newton's bowl plus the L1 penalty.")
    elif len(space.back) < len(space.forward):
        note = phrase("A term follows from the others, so the step leaves that direction out.")
    else:
        note = phrase("H is inverted among weights that sum to zero over the classes.") if len(direction) > 1 else ""
    working = Working(note=note, matrix=Matrix("H", lambda: _changed(here.hessian, space.forward)))
    return _after(search, direction, space, state._replace(memory=search.there, working=working))


def bfgs(run: Context, state: State) -> State:
    """w ← w − αĤ⁻¹∇J, where the estimate Ĥ⁻¹ is learnt from how the gradient changes on the way."""
    space = run.space
    here, inverse = state.memory or (space.evaluate(state.theta), space.first_inverse())
    direction = space.quasi_newton_direction(here, inverse)
    search = space.line_search(here, direction, steep=0.9)
    s, y = (search.there.theta - here.theta).ravel(), (search.there.gradient - here.gradient).ravel()
    if (curvature := s @ y) > max(1e-30 * (s @ s), 1e-100):
        half = inverse - np.outer(s, y @ inverse / curvature)  # (I − syᵀ/sᵀy) Ĥ⁻¹ (I − ysᵀ/sᵀy) + ssᵀ/sᵀy
        learnt = half + np.outer(s - half @ y, s / curvature)
    else:  # no upward curvature to learn from
        learnt = space.first_inverse()
    note = phrase("Ĥ⁻¹ is learnt from how the gradient has changed.")
    working = Working(note=note, matrix=Matrix("Ĥ⁻¹", lambda: _changed(inverse, space.back.T), power=-1))
    return _after(search, direction, space, state._replace(memory=(search.there, learnt), working=working))


def _after(search: Search, direction: Floats, space: Space, state: State) -> State:
    working = state.working._replace(proposal=direction @ space.back, share=search.share, outcome=search.outcome)
    return State(search.there.theta @ space.back, state.age + 1, state.memory, working)


def _changed(matrix: Floats, change: Floats) -> Floats:
    change = for_each_score(change, len(matrix) // change.shape[1])
    return change @ matrix @ change.T


def safe_rate(curvature: float, largest_term: float) -> float:
    """min(1, 1/C), where C bounds the curvature: the loss can then only fall."""
    return min(1, 1 / curvature)


def adam_rate(curvature: float, largest_term: float) -> float:
    """Adam moves every weight by about α, so α has to suit the largest root mean square of a term."""
    return 0.1 / largest_term


SOFT_STEP = r"w \leftarrow \mathrm{soft}(w ± \alpha\, g,\; \alpha \lambda_1)"
LOWEST_POINT = r"w \leftarrow w + \alpha\, \arg\min_v\, (∓g^T v + v^T H v / 2 + \lambda_1 \| w + v \|_1)"


@dataclass(frozen=True)
class Optimizer:
    title: str
    step: Callable[[Context, State], State]
    rule: str = r"w \leftarrow w ± \alpha\, g"  # in LaTeX; ± is − for descent and + for ascent
    note: str = ""  # a `phrase` on the rule, which may use {rate}, {age} as an exponent, and the `constants`
    constants: Mapping[str, float] = field(default_factory=dict)
    l1_rule: str = SOFT_STEP
    default_rate: Callable[[float, float], float] | None = safe_rate  # None: a line search sets each step's length
    batch: Callable[[int], int] | None = None  # points a step, given the setting; None: all of them
    decay_steps: int | None = None  # the default α falls to 0 over so many, so that the run ends near the optimum
    stable_below: float | None = None  # α times the curvature must stay under this, or the run cannot settle
    monotone: bool = False  # with a safe α, its loss never rises
    scale_free: bool = False  # the same α suits a gradient m times as large


OPTIMIZERS = {
    "gd": Optimizer(phrase("Gradient descent"), descent, stable_below=2, monotone=True),
    "sgd": Optimizer(phrase("Stochastic descent"), descent, batch=lambda _: 1, decay_steps=64_000),
    "minibatch": Optimizer(phrase("Mini-batch descent"), descent, batch=lambda size: size, decay_steps=20_000),
    "momentum": Optimizer(
        phrase("Momentum"),
        momentum,
        rf"V \leftarrow {MOMENTUM}\, V + g \qquad w \leftarrow w ± \alpha\, V",
        phrase("α = {rate}. The velocity remembers earlier gradients, so steps that agree add up."),
        l1_rule=rf"V \leftarrow {MOMENTUM}\, V + g \qquad " + SOFT_STEP.replace(" g,", " V,"),
        stable_below=2 * (1 + MOMENTUM),
    ),
    "adam": Optimizer(
        phrase("Adam"),
        adam,
        r"w \leftarrow w ± \alpha\, \hat{M}_1 \,/\, (\sqrt{\hat{M}_2} + \epsilon)",
        phrase(
            "α = {rate}, ε = {epsilon}. M₁ and M₂ are running means of g and g². To correct them, divide by "
            "1 − {first}{age} and 1 − {second}{age}."
        ),
        ADAM,
        r"w \leftarrow \mathrm{soft}(w ± \hat{\alpha} \hat{M}_1,\; \hat{\alpha} \lambda_1)"
        r"\qquad \hat{\alpha} = \alpha / (\sqrt{\hat{M}_2} + \epsilon)",
        adam_rate,
        decay_steps=20_000,
        scale_free=True,
    ),
    "newton": Optimizer(
        phrase("Newton"),
        newton,
        r"w \leftarrow w ± \alpha\, H^{-1} g \qquad H = \nabla^2 J",
        l1_rule=LOWEST_POINT,
        default_rate=None,
    ),
    "bfgs": Optimizer(
        phrase("Quasi-Newton (BFGS)"),
        bfgs,
        r"w \leftarrow w ± \alpha\, \hat{H}^{-1} g \qquad \hat{H} \approx H",
        l1_rule=LOWEST_POINT.replace("H", r"\hat{H}"),
        default_rate=None,
    ),
}
