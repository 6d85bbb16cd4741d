"""A table's equation, and under it the row that chooses the canvas's axes. Clicked points need none."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy

from lrgui.core.formula import display_name
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import switch
from lrgui.drawing.widgets import Panel, button, column, label, row
from lrgui.views.canvas.equation import EquationStrip
from lrgui.views.canvas.how_sure_menu import pop_up_questions
from lrgui.views.canvas.options import (
    PROPORTIONS,
    Axes,
    choose_axes,
    chosen_axes,
    curve_choices,
    holding,
    shows_proportions,
)
from lrgui.views.common.held_popover import HeldPopover
from lrgui.views.common.pickers import Picker
from lrgui.views.common.wording import short


class FeaturePicker(Picker):
    """Its first entry is no feature."""

    def __init__(self, state: LiveState, name: str, title: str, picked: Callable[[int | None], object]) -> None:
        super().__init__(title, lambda at: picked(self._features[at]))
        self._features: list[int | None] = []
        self.title = label(title, "muted")
        self.setObjectName(name)
        self.setMinimumWidth(state.look.px(56))

    def show_features(self, names: tuple[str, ...], features: list[int], first: str, current: int | None) -> None:
        self._features = [None, *features]
        entries = [first, *(short(display_name(names[j]), 40) for j in features)]
        self.show_entries(entries, self._features.index(current))
        advance = self.fontMetrics().horizontalAdvance
        self.view().setMinimumWidth(advance(max(entries, key=len)) + advance("MMMM"))
        self.setMaximumWidth(max(self.minimumWidth(), advance(self.currentText()) + advance("MMMM")))


class AxesBar(Panel):
    """Its owner shows it when the data calls for it."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._across = FeaturePicker(state, "across", tr("Across"), self._choose_across)
        self._up = FeaturePicker(state, "up", tr("Up##axis"), lambda j: self._choose(up=j))
        self._curves = FeaturePicker(state, "curves", tr("A curve for each"), lambda j: self._choose(curves=j))
        self._observed = switch(
            "proportions", tr("Proportions"), tr("Observed proportions"), lambda on: state.view.choose(PROPORTIONS, on)
        )
        self._held = button(tr("Hold") + " ▾", tr("Where the features that are not shown are held"), self._hold)
        self._held.setObjectName("held")
        tip = tr("How sure is the model?")
        self._sure = button(tr("How sure") + " ▾", tip, lambda: pop_up_questions(state, self._sure))
        self._sure.setObjectName("how_sure")
        self._pickers = self._across, self._up, self._curves
        self._shown: object = None
        pickers = [each for picker in self._pickers for each in (picker.title, picker)]
        choices = row(*pickers, None, self._observed, self._held, self._sure)
        for picker in self._pickers:
            choices.setStretchFactor(picker, 1)
        layout = column(EquationStrip(state), choices, spacing=state.look.px(2))
        layout.setContentsMargins(*map(state.look.px, (7, 0, 6, 0)))
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def refresh(self) -> None:
        state, data, axes = self.state, self.state.data, chosen_axes(self.state)
        self._observed.setChecked(shows_proportions(state))
        if (shown := (data.features, data.encoding, len(data.classes), axes, self.width())) == self._shown:
            return
        self._shown, every = shown, list(range(len(data.features)))
        categories = curve_choices(data, axes.across) if axes.against_probability else []
        left = tr("The third score") if len(data.classes) == 3 else tr("What is left")
        self._across.show_features(data.features, every, tr("Along w"), axes.across)
        others = [j for j in every if j != axes.across]
        self._up.show_features(data.features, others, left if axes.across is None else tr("Probability"), axes.up)
        self._curves.show_features(data.features, categories, tr("One curve"), axes.curves)
        for each in (self._curves, self._curves.title):
            each.setVisible(bool(categories))
        self._held.setVisible(bool(axes.held(len(every))))
        self._fit(axes)

    def _fit(self, axes: Axes) -> None:
        """The words give way to the choices. The proportions and How sure are in the View menu too."""
        px, has_curves = self.state.look.px, not self._curves.isHidden()
        pickers = self._pickers[: 2 + has_curves]
        room = self.width() - px(24) - sum(picker.maximumWidth() + 6 for picker in pickers)
        room -= 0 if self._held.isHidden() else self._held.sizeHint().width() + 6

        def titles() -> int:
            return sum(picker.title.sizeHint().width() + 6 for picker in pickers)

        self._sure.setVisible(self._sure.sizeHint().width() + 6 <= room)
        room -= 0 if self._sure.isHidden() else self._sure.sizeHint().width() + 6
        self._curves.title.setText(tr("A curve for each"))
        if titles() + self._observed.sizeHint().width() > room:
            self._curves.title.setText(tr("Curves"))
        for picker in pickers:
            picker.title.setVisible(titles() <= room)
        self._observed.setVisible(axes.against_probability and titles() + self._observed.sizeHint().width() <= room)

    def _choose(self, **changed: int | None) -> None:
        choose_axes(self.state, chosen_axes(self.state)._replace(**changed))

    def _choose_across(self, j: int | None) -> None:
        """Taking the feature that is up swaps the two."""
        axes = chosen_axes(self.state)
        up = None if j is None else axes.across if j == axes.up else axes.up
        choose_axes(self.state, Axes(j, up, axes.curves))

    def _hold(self) -> None:
        held = chosen_axes(self.state).held(len(self.state.data.features))
        HeldPopover(self.state, self._held, holding(self.state), held).pop_up()
