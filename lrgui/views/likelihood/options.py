"""The pages of the Likelihood tab."""

from lrgui.core.messages import phrase
from lrgui.views.common.options import Page, Tab

_PAGES = {
    "factors": Page(phrase("Factors"), "factors_page:FactorsPage"),
    "costs": Page(phrase("Costs"), "costs_page:CostsPage"),
}
LIKELIHOOD = Tab("likelihood", phrase("Likelihood"), _PAGES)
