"""The View menu."""

from functools import partial

from lrgui.core.messages import tr
from lrgui.ui.actions import Menu
from lrgui.ui.plots.ranges import view_around, zoomed
from lrgui.ui.state import AppState


def fill(menu: Menu) -> None:
    state = menu.state
    menu.add("fit_view", tr("Fit the canvas to the points"), lambda: state.show(view=view_around(state.data)), "F")
    menu.add("zoom_in", tr("Zoom in"), partial(_zoom, state, 0.8), "+", "=")
    menu.add("zoom_out", tr("Zoom out"), partial(_zoom, state, 1.25), "-")
    menu.separate()
    for name, title in (("log_steps", tr("Logarithmic step axis")), ("log_loss", tr("Logarithmic loss axis"))):
        menu.add(name, title, partial(_toggle, state, name), checked=partial(state.choices.get, name))


def _zoom(state: AppState, factor: float) -> None:
    centre = [sum(ends) / 2 for ends in state.view[: len(state.data.features)]]
    state.show(view=zoomed(state.view, factor, centre))


def _toggle(state: AppState, name: str) -> None:
    state.choose(name, not state.choices.get(name))
