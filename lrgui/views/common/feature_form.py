"""Controls that give each feature a value, for an option that keeps such values by name."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from lrgui.app.ranges import Range, round_up
from lrgui.app.text import as_menu_text, as_tooltip
from lrgui.app.view import Option
from lrgui.core.arrays import Floats
from lrgui.core.feature_matrix import as_numbers
from lrgui.core.formula import display_name
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.messages import tr
from lrgui.core.validation import checked, within
from lrgui.data.dataset import Dataset
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import ButtonRow, NumberField, RoundSlider, button, column, describe, label, reported, row
from lrgui.views.common.pickers import Picker
from lrgui.views.common.typical import extent
from lrgui.views.common.wording import short

Values = Option[dict[str, float | str] | None]

BUTTONS_WIDTH = 230  # pixels; levels that need more go into a list


class FeatureControl(QWidget):
    """It is named after the option and the feature, such as `held_age`."""

    def __init__(self, state: LiveState, option: Values, j: int) -> None:
        super().__init__()
        self._state, self._option, self._j = state, option, j
        self._feature, self._encoding = state.data.features[j], state.data.encoding
        self._name = display_name(self._feature)

    def show_value(self, value: float) -> None:
        raise NotImplementedError

    def _set_control(self, control: QWidget) -> None:
        control.setObjectName(f"{self._option.name}_{self._feature}")
        self.control = control

    def _choose(self, value: float | str | None) -> None:
        """None goes back to the typical value."""
        view = self._state.view
        chosen = (view[self._option] or {}) | {self._feature: value}
        view.choose(self._option, {name: each for name, each in chosen.items() if each is not None} or None)


class LevelControl(FeatureControl):
    """A button for each level or, if they would not fit, a list."""

    def __init__(self, state: LiveState, option: Values, j: int, *, buttons: bool) -> None:
        super().__init__(state, option, j)
        levels, px = self._encoding.category[j].levels, state.look.px
        texts, metrics = [short(level, 40) for level in levels], QFontMetricsF(state.look.font(14))
        self._levels: ButtonRow[int] | Picker
        if buttons and sum(max(metrics.horizontalAdvance(text) + px(25), px(43)) for text in texts) < px(BUTTONS_WIDTH):
            self._levels = ButtonRow(self._name, dict(enumerate(map(as_menu_text, texts))), self._pick)
            for at, each in self._levels.buttons.items():
                describe(each, f"{self._name} = {levels[at]}")
                each.setMinimumWidth(max(px(40), round(metrics.horizontalAdvance(texts[at])) + px(22)))
            self.setLayout(row(self._levels, None))
        else:
            self._levels = Picker(self._name, self._pick)
            self._levels.show_entries(texts, 0)
            self.setLayout(row(self._levels))
        self._set_control(self._levels)

    def show_value(self, value: float) -> None:
        if isinstance(self._levels, Picker):
            self._levels.setCurrentIndex(int(value))
        else:
            self._levels.show_value(int(value))
            self._levels.setFocusProxy(self._levels.buttons[int(value)])

    def _pick(self, at: int) -> None:
        self._choose(self._encoding.category[self._j].levels[at])


class NumberControl(FeatureControl):
    """A slider that moves over the data in round steps, beside a field that takes any number or date."""

    def __init__(self, state: LiveState, option: Values, j: int) -> None:
        super().__init__(state, option, j)
        self._slider = RoundSlider(self._name, self._choose)
        self._field: QLineEdit
        if j in self._encoding.dates:
            self._field = QLineEdit()
            describe(self._field, self._name)
            self._field.editingFinished.connect(self._type_date)
        else:
            self._field = NumberField(state, self._name, self._type)
        self._set_control(self._field)
        self.setLayout(row(self._slider, self._field, spacing=state.look.px(10)))

    def show_value(self, value: float) -> None:
        field = self._field
        if isinstance(field, NumberField):
            field.show_value(value, 7)
        elif not field.isModified() and (text := self._encoding.text(self._j, value)) != field.text():
            field.setText(text)
            needed = QFontMetricsF(self._state.look.font(14)).horizontalAdvance(text) + self._state.look.px(18)
            field.setFixedWidth(max(field.minimumWidth(), round(needed)))
        data = self._state.document.committed
        low, high, whole = extent(data, self._j) if len(data) else (*self._range_of_the_weights(), False)
        self._slider.show_value(value, low, high, whole=whole)
        self._slider.setEnabled(self._slider.maximum() > 0)

    def _range_of_the_weights(self) -> Range:
        """With no points to go by: as far either way as moves the score by about 5."""
        if not (model := self._state.model):
            return -1, 1
        basis = model.basis
        slope = float(np.abs(model.weights[:, basis.rows[((self._j, 1),)]]).max())
        reach = basis.scale[self._j] * (round_up(5 / slope) if slope > 1e-50 and basis.degree == 1 else 3)
        return basis.center[self._j] - reach, basis.center[self._j] + reach

    def _type(self, value: float | None) -> None:
        self._choose(None if value is None else checked(value, within(float, -MAX_MAGNITUDE, MAX_MAGNITUDE)))

    def _type_date(self) -> None:
        if self._field.isModified():
            self._field.setModified(False)
            with reported(self._state):
                days = as_numbers(np.array([self._field.text().strip()]), self._feature, dates=True)[0]
                self._choose(None if np.isnan(days) else float(days))


class FeatureForm(QWidget):
    """A line for each feature. Of many, it builds one page at a time, and a list turns the pages."""

    def __init__(self, state: LiveState, option: Values, *, buttons: bool = False) -> None:
        super().__init__()
        self._state, self._option, self._buttons = state, option, buttons
        self._built_for: object = None
        self._pages: list[Sequence[int]] = []
        self._controls: dict[int, FeatureControl] = {}
        self._values: Sequence[float] | Floats = ()
        self._page_picker, self._page = Picker(tr("The features shown"), self._turn_to), QWidget()
        tip = tr("The median of each number, and the most common level of each category")
        self.reset = button(tr("Typical values"), tip, lambda: state.view.choose(option, None))  # its owner places it
        self._layout = column(self._page_picker, self._page, spacing=state.look.px(4))
        self.setLayout(self._layout)

    def show_features(self, data: Dataset, features: Sequence[int], lines: int) -> None:
        """The list of pages, if there is one, counts as one of the `lines`."""
        count = 1 if len(features) <= lines else math.ceil(len(features) / (lines - 1))
        size = max(1, math.ceil(len(features) / count))
        if (wanted := (data.features, data.encoding, features, size)) == self._built_for:
            return
        self._built_for, first = wanted, next(iter(self._controls), None)
        self._pages = [features[start : start + size] for start in range(0, len(features), size)] or [[]]
        self._page_picker.setVisible(len(self._pages) > 1)
        self._page_picker.show_entries([_page_title(data, page, features) for page in self._pages if page], 0)
        self._build(self._page_of(first))

    def show_values(self, values: Sequence[float] | Floats) -> None:
        self._values = values
        for j, control in self._controls.items():
            control.show_value(float(values[j]))

    def go_to(self, j: int) -> None:
        """Turn to a feature, and give it the keys."""
        if j not in self._controls:
            self._turn_to(self._page_of(j))
        self._controls[j].control.setFocus()

    def _page_of(self, j: int | None) -> int:
        return next((at for at, page in enumerate(self._pages) if j in page), 0)

    def _turn_to(self, at: int) -> None:
        self._build(at)
        self.show_values(self._values)

    def _build(self, at: int) -> None:
        state, px, old = self._state, self._state.look.px, self._page
        self._page, self._controls = QWidget(), {j: self._control(j) for j in self._pages[at]}
        grid = QGridLayout(self._page)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(px(12))
        grid.setVerticalSpacing(px(4))
        grid.setColumnStretch(1, 1)
        for line, (j, control) in enumerate(self._controls.items()):
            title = label(short(name := display_name(state.data.features[j])))
            title.setToolTip(as_tooltip(name))
            grid.addWidget(title, line, 0)
            grid.addWidget(control, line, 1)
        self._page_picker.setCurrentIndex(at)
        self._layout.replaceWidget(old, self._page)
        old.hide()
        old.setParent(None)  # its controls give up their names now, not when it is deleted
        old.deleteLater()
        self._page.show()

    def _control(self, j: int) -> FeatureControl:
        if j in self._state.data.encoding.category:
            return LevelControl(self._state, self._option, j, buttons=self._buttons)
        return NumberControl(self._state, self._option, j)


def _page_title(data: Dataset, page: Sequence[int], features: Sequence[int]) -> str:
    first, last = (short(display_name(data.features[j])) for j in (page[0], page[-1]))
    names = first if len(page) == 1 else tr("{first} to {last}", first=first, last=last)
    return tr("{names} ({count} of {total:,} features)", names=names, count=len(page), total=len(features))
