"""The Training tab and its options."""

from lrgui.app.view import Option
from lrgui.core.messages import phrase
from lrgui.views.common.options import Page, Tab

LOG_STEPS = Option("log_steps", bool, False, "A logarithmic step axis")
LOG_LOSS = Option("log_loss", bool, False, "A logarithmic loss axis")

_PAGE = Page(phrase("Training##tab"), "training_page:TrainingPage", (LOG_STEPS, LOG_LOSS), obstacle=None)
TRAINING = Tab("training", _PAGE.title, {"training": _PAGE})
