"""The Theory tab.

Its keys in `state.choices`; None or absent gives the value in brackets:

    theory_page       "distribution", "odds", "derivative", "family", "entropy" or "softmax"
    theory_mu         μ of the distribution [with both absent, the model's; else 0]
    theory_gamma      γ of the distribution [with both absent, the model's; else 1]
    theory_offset     how far from μ the mirrored points are [a tenth of the axis]
    theory_z          the probe's score on the odds, derivative and family pages [that of the pointer on the canvas]
    theory_shift      the most that any probability is moved on the entropy page [0]
    theory_reference  the reference class of softmax, by its position from 0 [the last; of two, the first]
"""

from lrgui.core.messages import phrase
from lrgui.ui.panels.tabs.pages import Page, PagedTab
from lrgui.ui.panels.tabs.theory_distribution import DistributionPage
from lrgui.ui.panels.tabs.theory_entropy import EntropyPage, needs_plain_likelihood
from lrgui.ui.panels.tabs.theory_scores import DerivativePage, FamilyPage, OddsPage
from lrgui.ui.panels.tabs.theory_softmax import SoftmaxPage, needs_scores
from lrgui.ui.state import AppState


def _needs_nothing(state: AppState) -> None:
    return None


PAGES = {
    "distribution": Page(phrase("Distribution"), DistributionPage, _needs_nothing, paired=True),
    "odds": Page(phrase("Odds"), OddsPage, _needs_nothing, paired=True),
    "derivative": Page(phrase("Derivative"), DerivativePage, _needs_nothing, paired=True),
    "family": Page(phrase("Family"), FamilyPage, _needs_nothing, paired=True),
    "entropy": Page(phrase("Entropy"), EntropyPage, needs_plain_likelihood, paired=True),
    "softmax": Page(phrase("Softmax"), SoftmaxPage, needs_scores),
}


class TheoryTab(PagedTab):
    def __init__(self, state: AppState) -> None:
        super().__init__(state, "theory", PAGES)
