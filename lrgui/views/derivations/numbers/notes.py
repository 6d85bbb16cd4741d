"""What must be said for a derivation's numbers to be read rightly."""

from lrgui.app.text import GLYPHS
from lrgui.core.messages import phrase, tr
from lrgui.views.derivations.numbers.live import Numbers
from lrgui.views.derivations.numbers.totals import takes_these_steps

INVITATION = phrase("Hover over any point to follow it.")
_OF_ONE_WEIGHT = ("x}", "w}", "w:", "dc_dw", "all.d", "all.h_", "all.fitted", "all.yx", "all.next", "all.bottom")


def notes(n: Numbers, *, with_points: bool) -> list[str]:
    derivation, fit, said = n.derivation, n.moment.fit, []
    if len(n.classes) < len(n.problem.class_ids):
        first, second = (GLYPHS[k] for k in n.classes)
        said.append(tr("Only {second} (y = 1) against {first} (y = 0).", first=first, second=second))
    if n.moment.theta.shape[1] > 2 and derivation.shows(*_OF_ONE_WEIGHT):
        said.append(tr("Here x is {name}; the others go the same way.", name=n.term.name))
        if not n.problem.shown.basis.additive:
            said.append(tr("Its powers and products count as other features."))
    if derivation.draws("along") and n.moment.theta.shape[1] == 2 and n["w"] < 0:
        said.append(tr("As w < 0, t is −x: the canvas is mirrored here, and has p = ½ at x = −μ."))
    if derivation.draws("classes"):
        k, last = (GLYPHS[n.classes[each]] for each in (n.k, n.reference))
        said.append(
            tr("k is {k}, and K is {last}.", k=k, last=last) if derivation.shows("lead") else tr("k is {k}.", k=k)
        )
    if derivation.at_optimum:
        said.append(tr("At the best weights."))
    if derivation.takes_a_step and fit.status == "converged":
        said.append(tr("Training is done, so w is lowered to show a step."))
    if derivation.shows("all.next", "all.own_w") and not takes_these_steps(fit):
        said.append(tr("This step is in the data's units; training's own differ."))
    if n.sample.counts is None and with_points:
        said.append(
            tr("A sample is drawn; sums are of all the points.") if n.moment.totals else tr("A sample is drawn.")
        )
    follows = with_points and not derivation.shows("tau")
    return said or [tr(INVITATION)] * follows
