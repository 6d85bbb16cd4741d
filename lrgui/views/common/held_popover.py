"""Setting the values at which a slice holds the features that it does not show."""

from PySide6.QtWidgets import QWidget

from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import Popover, column, label, row
from lrgui.views.common.feature_form import FeatureForm, Values
from lrgui.views.common.typical import held_values

LINES = 9


class HeldPopover(Popover):
    def __init__(self, state: LiveState, anchor: QWidget, option: Values, features: list[int]) -> None:
        super().__init__(state, anchor)
        data, px = state.document.committed, state.look.px
        self._columns, self._option = (data.features, data.encoding), option
        self._form = FeatureForm(state, option)
        self._form.setMinimumWidth(px(320))
        heading = row(label(tr("Held values"), "strong"), None, self._form.reset)
        self.setLayout(column(heading, self._form, margin=px(12)))
        self._form.show_features(data, features, LINES)

    def refresh(self) -> None:
        data = self.state.document.committed
        if (data.features, data.encoding) == self._columns:
            self._form.show_values(held_values(data, self.state.view[self._option]))
        else:
            self.close()
