"""What a verdict says."""

import math
from collections.abc import Iterator

import numpy as np

from lrgui.core.messages import phrase, tr
from lrgui.solver.checking.findings import Difference, Findings

MOST_SHOWN = 8  # weights, in a comparison

# What goes wrong, and what to do about it.
FAULTS = {
    "sign": (
        phrase("the steps go uphill"),
        phrase("Subtract α times Xᵀ(p − y), or add α times Xᵀ(y − p). Yours does one of them with the wrong sign."),
    ),
    "bias-frozen": (
        phrase("the bias is never updated"),
        phrase("Update it at each step too. Its gradient is the mean of p − y."),
    ),
    "bias-penalised": (
        phrase("the penalty acts on the bias too"),
        phrase("Add λw to the gradient of the weights only, and leave the bias out."),
    ),
    "one-at-a-time": (
        phrase("the weights are updated one after another"),
        phrase("Later ones then see the new values of earlier ones. Work out the whole gradient first, then update."),
    ),
    "no-sigmoid": (
        phrase("the sigmoid is missing"),
        phrase("The gradient uses the score z = w·x + b as the prediction. Use p = 1 / (1 + exp(−z))."),
    ),
    "rounded": (
        phrase("the gradient uses predictions that are rounded to 0 or 1"),
        phrase("Use the probability p itself. Round it only when you classify, after the training."),
    ),
    "labels": (
        phrase("the labels are not 0 and 1"),
        phrase("The formula p − y needs y to be 0 or 1. Convert labels such as −1 and 1 before the training."),
    ),
    "broadcast": (
        phrase("p − y has become an m × m table"),
        phrase(
            "One has the shape (m, 1) and the other (m,), so NumPy subtracts every label from every prediction. "
            "Give them the same shape, as with y.reshape(p.shape)."
        ),
    ),
    "swapped": (
        phrase("the weights predict the other class"),
        phrase("Either 0 and 1 are swapped in y, or the sigmoid has exp(z) for exp(−z) and the update a wrong sign."),
    ),
    "sigmoid-sign": (
        phrase("the sigmoid has lost its minus sign"),
        phrase("Use p = 1 / (1 + exp(−z)), not 1 / (1 + exp(z))."),
    ),
    "sigmoid-brackets": (
        phrase("the sigmoid has lost its brackets"),
        phrase("Use p = 1 / (1 + exp(−z)). Without the brackets, 1 / 1 + exp(−z) is just 1 + exp(−z)."),
    ),
    "squared": (
        phrase("the gradient is that of the squared loss"),
        phrase("It has an extra factor p(1 − p). With log loss that factor cancels, and p − y is all that is left."),
    ),
    "penalty-sign": (
        phrase("the penalty pushes the weights away from zero"),
        phrase("Its term has the wrong sign. Each step must subtract αλw from the weights."),
    ),
    "bias-scale": (
        phrase("the bias and the weights do not share one 1/m"),
        phrase("One gradient is a sum and the other a mean. Divide both by m, or neither."),
    ),
    "stale": (
        phrase("every step uses the gradient of the start"),
        phrase("Work out p and the gradient inside the loop, from the newest weights."),
    ),
    "never-reset": (
        phrase("each gradient is added on top of the last one"),
        phrase("Set the gradient back to zero at the start of each step."),
    ),
    "unchanged": (
        phrase("the rows of the history are all the same"),
        phrase(
            "If you append w and then change it in place, every entry is that one array: append w.copy(). "
            "Otherwise the update is not stored, or is too small for the digits that were kept."
        ),
    ),
    "overflow": (
        phrase("a large score makes the arithmetic overflow"),
        phrase("Write p as 1 / (1 + exp(−z)), use p − y without dividing by p or 1 − p, and standardise the features."),
    ),
}
_LACKS = {
    "one row": phrase("One vector of weights shows no step. Record the weights at the start and after each step."),
    "steps": phrase("The history is too short to tell right from wrong. Record more steps."),
    "overflow": phrase("The weights overflow too soon to tell right from wrong."),
    "digits": phrase("The weights have too few digits to tell right from wrong. Save them unrounded."),
    "gaps": phrase("The rows seem to be too many steps apart to tell right from wrong. Record every step."),
}
BIASES = {
    "first": phrase("The bias comes first."),
    "last": phrase("The bias comes last."),
    "column": phrase("The bias is the weight of the column of ones."),
    "none": phrase("There is no bias, so the boundary has to pass through the origin."),
}
_SCALINGS = {
    "raw": phrase("The features are used as they are."),
    "standard": phrase("The features are standardised."),
    "sample": phrase("The features are standardised, with m − 1 in the standard deviation."),
    "range": phrase("The features are scaled to run from 0 to 1."),
    "centred": phrase("The features have their mean taken off, and are divided by their range."),
    "largest": phrase("The features are divided by their largest value."),
    "features": phrase("The numeric features are standardised, and the terms made of them."),
    "terms": phrase("The terms are made of the raw features, and then standardised."),
}


def headline(found: Findings) -> str:
    if found.fault == "undecided":
        return tr(_LACKS[found.lack or "digits"])
    if found.fault is None and found.doubts:
        return tr("As far as the numbers show, this is {method}.", method=method(found))
    if found.fault is None:
        return tr("Correct: {method}.", method=method(found))
    if found.fault == "unknown":
        return tr("Step {step:,} differs, and no one known mistake explains it.", step=found.step)
    if found.step is None:
        return tr("Not a descent: {mistake}.", mistake=tr(FAULTS[found.fault][0]))
    return tr("Step {step:,} differs: {mistake}.", step=found.step, mistake=tr(FAULTS[found.fault][0]))


def method(found: Findings) -> str:
    settings = found.settings
    rate = (settings.rate or 1) / (found.cases if found.summed else 1)
    if settings.optimizer == "newton":
        text = tr("Newton's method") if rate == 1 else tr("Newton's method with α = {rate}")
    elif settings.optimizer == "sgd":
        text = tr("stochastic descent in row order with α = {rate}")
    elif found.summed:
        text = tr("gradient descent with α = {rate} on the summed loss")
    else:
        text = tr("gradient descent with α = {rate} on the mean loss")
    return text.format(rate=_brief(rate))


def advice(found: Findings) -> list[str]:
    lines = [tr(FAULTS[found.fault][1])] if found.fault in FAULTS else []
    mistakes = tr("; ##between clauses").join(tr(FAULTS[each][0]) for each in found.doubts)
    if found.fault == "unknown" and found.doubts:
        lines.append(tr("Each of these fits the numbers: {mistakes}.", mistakes=mistakes))
    elif found.fault == "unknown":
        lines.append(
            tr(
                "Work this step out by hand. Make sure that your program had these same rows, and recorded each step. "
                "lrgui does not recognise shuffled rows, mini-batches, momentum or an α that changes."
            )
        )
    elif found.doubts and found.lack in (None, "digits"):
        lines.append(tr("They cannot rule out that {mistakes}.", mistakes=mistakes))
    lines += _not_as_meant(found)
    if found.at_optimum:
        lines.append(tr("The last weights are those with the lowest loss."))
    if overshoot := found.overshoot:
        if found.settings.optimizer == "newton":
            text = tr("Newton's whole step is too large here: the loss rises at step {step:,}. Start from zeros.")
        elif overshoot.settles:
            text = tr("α is too large at first: the loss rises at step {step:,}, then settles. α = {safe} is safe.")
        else:
            text = tr("α is too large: the steps overshoot, as step {step:,} shows. Try α = {safe}.")
        lines.append(text.format(step=overshoot.step, safe=_down(overshoot.safe_rate / found.cases**found.summed)))
    if found.overflow is not None:
        lines.append(tr("From step {step:,} on, the weights have overflowed.", step=found.overflow))
    return lines


def _not_as_meant(found: Findings) -> Iterator[str]:
    rate, l2, m = found.rate, found.settings.l2, found.cases
    if rate is None or found.fault == "undecided":
        return
    if found.meant_rate and found.summed and is_near(found.meant_rate, rate / m):
        yield tr("Your gradient is a sum over the points. If you meant their mean, divide it by m = {m:,}.", m=m)
    elif found.meant_rate and found.sure_of_stride and not is_near(found.meant_rate, rate):
        yield tr("You gave α = {rate}, but the steps were not taken with that.", rate=_brief(found.meant_rate))
    if found.meant_l2 and found.meant_summed_l2 and is_near(found.meant_l2, l2):
        text = tr("Your penalty is m = {m:,} times too strong for λ = {l2} in this convention. Divide its term by m.")
        yield text.format(m=m, l2=_brief(found.meant_l2))
    elif found.meant_l2 and not (is_near(found.meant_l2, l2) or is_near(found.meant_l2, l2 * m)):
        yield tr("You gave λ = {l2}, but the steps were not taken with that.", l2=_brief(found.meant_l2))


def is_near(given: float, found: float) -> bool:
    """A number that is found from rounded weights may be a little out."""
    return math.isclose(given, found, rel_tol=0.03)


def details(found: Findings) -> Iterator[str]:
    """The conventions that were worked out."""
    settings, m = found.settings, found.cases
    if found.difference and found.rate is None:
        yield tr("No step shows what α was meant, so the comparison is with {method}.", method=method(found))
    elif found.difference:
        yield tr("The comparison is with {method}.", method=method(found))
    elif found.fault == "undecided" and found.rate is not None:
        yield tr("The nearest correct run is {method}.", method=method(found))
    if found.rate is not None and settings.optimizer == "gd" and found.summed:
        yield tr("That is the same as α = {rate} on the mean loss.", rate=_brief(found.rate))
    elif found.rate is not None and settings.optimizer == "gd":
        yield tr("That is the same as α = {rate} on the summed loss.", rate=_brief(found.rate / m))
    elif settings.optimizer == "newton" and np.isclose(found.rate or 1, [m, 1 / m]).any():
        yield tr("If you meant whole steps, only one of the gradient and the Hessian is divided by m.")
    if settings.l2:
        text = tr("The L2 penalty is λ = {l2} on the mean loss, or λ = {summed} on the sum and in Andrew Ng's course.")
        yield text.format(l2=_brief(settings.l2), summed=_brief(settings.l2 * m))
    if settings.loss == "squared":
        yield tr("The loss is the squared loss.")
    if found.difference and found.rate is None:
        yield tr("That run is set up as follows, which yours may not be.")
    yield tr(BIASES[found.bias])
    yield tr(_SCALINGS[found.scaling])
    if settings.degree > 1:
        yield tr("The terms are of degree {degree}.", degree=settings.degree)
    if found.flipped:
        yield tr("y = 1 is the class “{name}”.", name=found.start.classes[1])
    if found.start_added:
        yield tr("The history leaves out the start.")
    if not found.sure_of_stride:
        yield tr("There are too few digits to count the steps between rows: a smaller α with more steps fits too.")
    elif found.stride > 1:
        yield tr("The rows are {count:,} steps apart.", count=found.stride)


def comparison(difference: Difference) -> list[tuple[str, str, str]]:
    """The name, the expected value and the actual one of the weights that differ most, with digits enough to see it."""
    expected, actual = difference.expected, difference.actual
    gaps = np.nan_to_num(np.abs(expected - actual), nan=np.inf)
    shown, worst = np.sort(np.argsort(-gaps, kind="stable")[:MOST_SHOWN]), gaps.argmax()
    digits = 1 + next((n for n in range(3, 16) if _brief(expected[worst], n) != _brief(actual[worst], n)), 3)
    return [(difference.names[j], _brief(expected[j], digits), _brief(actual[j], digits)) for j in shown]


def _brief(value: float, digits: int = 6) -> str:
    """As Python prints it, so that it can be compared with a program's output, and typed."""
    return f"{value:z.{digits}g}"


def _down(value: float) -> str:
    """To one digit."""
    unit = 10 ** np.floor(np.log10(value))
    return _brief(unit * np.floor(value / unit))
