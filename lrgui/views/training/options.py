"""The Training tab and its options."""

from lrgui.core.messages import phrase
from lrgui.views.common.options import LOG_LOSS, LOG_STEPS, Page, Tab
from lrgui.views.common.step_axis import StepAxis

_PAGE = Page(phrase("Training##tab"), "training_page:TrainingPage", (LOG_STEPS, LOG_LOSS), obstacle=None)
TRAINING = Tab("training", _PAGE.title, {"training": _PAGE}, lambda state: {LOG_STEPS: StepAxis.of(state).logarithmic})
