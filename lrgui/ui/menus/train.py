"""The Train menu."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from lrgui.core.messages import phrase, tr
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.training.pace import FLAT_OUT
from lrgui.ui.actions import Menu
from lrgui.ui.panels.model_popover import ModelPopover
from lrgui.ui.panels.weights_popover import WeightsPopover

# The pace slider gives way in a narrow window and while presenting.
PACES = {
    "auto": (phrase("Start slowly and speed up"), None),
    "slow": (phrase("One step a second"), 1),
    "flat_out": (phrase("Flat out"), FLAT_OUT),
}


def fill(menu: Menu, anchor: Callable[[], QWidget]) -> None:
    def use(optimizer: str) -> None:
        state.document.configure(optimizer=optimizer)

    state = menu.state
    menu.add("play", tr("Play or pause"), state.playback.toggle, "Space", checked=lambda: state.playback.playing)
    menu.add("step", tr("Step forward"), state.playback.step, "Right")
    menu.add("step_back", tr("Step back"), state.playback.step_back, "Left")
    menu.add("reset", tr("Reset the weights"), state.playback.reset, "R")
    paces = menu.submenu(tr("Pace"))
    for name, (title, pace) in PACES.items():
        paces.add_choice(f"pace_{name}", tr(title), pace, lambda: state.playback.pace, state.playback.set_pace)
    menu.separate()
    optimizers = menu.submenu(tr("Optimiser"))
    for name, optimizer in OPTIMIZERS.items():
        optimizers.add_choice(f"optimizer_{name}", tr(optimizer.title), name, lambda: state.settings.optimizer, use)
    menu.add("model_settings", tr("Model…"), lambda: ModelPopover(state, anchor()).pop_up(), "M")
    menu.add("type_weights", tr("Type weights…"), lambda: WeightsPopover.show_for(state, anchor()), "W")
