"""The View menu."""

from functools import partial

from lrgui.app.ranges import view_around, zoomed
from lrgui.app.view import Option
from lrgui.core.messages import LANGUAGES, phrase, tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import THEMES
from lrgui.ui.actions import Menu
from lrgui.ui.appearance import Appearance
from lrgui.ui.key_cursor import pan
from lrgui.ui.language import own_name
from lrgui.ui.preferences import SYSTEM
from lrgui.views.common.options import LOG_LOSS, LOG_STEPS
from lrgui.views.tabs import TABS

PANS = {
    "Left": (phrase("Pan left"), -0.1, 0),
    "Right": (phrase("Pan right"), 0.1, 0),
    "Up": (phrase("Pan up"), 0, 0.1),
    "Down": (phrase("Pan down"), 0, -0.1),
}


def fill(menu: Menu) -> None:
    window, state, appearance = menu.window, menu.state, menu.window.appearance
    present = partial(appearance.present, not appearance.presenting)
    menu.add("present", tr("Stop presenting") if appearance.presenting else tr("Present"), present, "F11")
    menu.add("larger", tr("Make everything larger"), partial(appearance.step_scale, 1), "Ctrl++", "Ctrl+=")
    menu.add("smaller", tr("Make everything smaller"), partial(appearance.step_scale, -1), "Ctrl+-")
    menu.add("usual_size", tr("Usual size"), partial(appearance.set_scale, None), "Ctrl+0")
    menu.separate()
    menu.add("enlarge", tr("Fill the window with a plot"), partial(_enlarge, menu), "Z")
    menu.add("enlarge_next", tr("Fill the window with the next plot"), lambda: window.stage.enlarge_next(), "Shift+Z")
    menu.add("go_back", tr("Go back"), partial(_go_back, menu), "Esc")
    menu.separate()
    _fill_canvas(menu.submenu(tr("Canvas")))
    _fill_tabs(menu.submenu(tr("Tab")))
    for option, title in ((LOG_STEPS, tr("Logarithmic step axis")), (LOG_LOSS, tr("Logarithmic loss axis"))):
        menu.add(option.name, title, partial(_toggle, state, option), checked=partial(state.view.__getitem__, option))
    menu.separate()
    _fill_themes(menu.submenu(tr("Theme")), appearance)
    _fill_languages(menu.submenu(tr("Language")), appearance)


def _fill_canvas(menu: Menu) -> None:
    window, state = menu.window, menu.state
    menu.add("fit_view", tr("Fit the canvas to the points"), lambda: state.view.look_at(view_around(state.data)), "F")
    menu.add("zoom_in", tr("Zoom in"), partial(_zoom, state, 0.8), "+", "=")
    menu.add("zoom_out", tr("Zoom out"), partial(_zoom, state, 1.25), "-")
    for key, (title, right, up) in PANS.items():
        menu.add(f"pan_{key.lower()}", tr(title), partial(pan, state, right, up), f"Ctrl+{key}")
    menu.separate()
    text = tr("Point with the keyboard")
    menu.add("key_cursor", text, partial(_toggle_cursor, menu), "K", checked=lambda: window.key_cursor.isVisible())


def _fill_tabs(menu: Menu) -> None:
    state = menu.state
    for position, (name, tab) in enumerate(TABS.items(), 1):
        shown = partial(_shows_tab, state, name)
        menu.add(f"tab_{name}", tr(tab.title), partial(state.view.show_tab, name), f"Ctrl+{position}", checked=shown)
    menu.separate()
    menu.add("next_tab", tr("Next tab"), partial(_turn_tab, state, 1), "Ctrl+Tab")
    menu.add("previous_tab", tr("Previous tab"), partial(_turn_tab, state, -1), "Ctrl+Shift+Tab")


def _fill_themes(menu: Menu, appearance: Appearance) -> None:
    def is_chosen(name: str) -> bool:
        return appearance.chosen.theme == name

    titles = {SYSTEM: tr("As the system")} | {name: tr(theme.title) for name, theme in THEMES.items()}
    for name, title in titles.items():
        menu.add(f"theme_{name}", title, partial(appearance.set_theme, name), checked=partial(is_chosen, name))


def _fill_languages(menu: Menu, appearance: Appearance) -> None:
    def is_chosen(code: str) -> bool:
        return appearance.language == code

    def name_readably() -> None:
        for code in LANGUAGES:
            menu.window.commands[f"language_{code}"].setText(own_name(code))

    for code, title in ({SYSTEM: tr("As the system")} | LANGUAGES).items():
        menu.add(f"language_{code}", title, partial(appearance.set_language, code), checked=partial(is_chosen, code))
    menu.widget.aboutToShow.connect(name_readably)


def _enlarge(menu: Menu) -> None:
    """The plot under the pointer, or else the canvas."""
    stage, pointed_at = menu.window.stage, menu.window.plot_tools.plot
    stage.toggle(pointed_at if pointed_at and pointed_at.isVisible() else stage.canvas)


def _go_back(menu: Menu) -> None:
    """Out of the innermost thing that the user is in."""
    window = menu.window
    if window.key_cursor.isVisible():
        window.key_cursor.switch(False)
    elif window.stage.enlarged:
        window.stage.enlarge(None)
    else:
        menu.state.view.selected = None
        window.stage.take_focus()
        window.appearance.present(False)


def _toggle_cursor(menu: Menu) -> None:
    window = menu.window
    if not window.canvas.isVisible():
        window.stage.enlarge(None)
    window.key_cursor.switch(not window.key_cursor.isVisible())


def _shows_tab(state: LiveState, name: str) -> bool:
    return state.view.tab == name


def _turn_tab(state: LiveState, steps: int) -> None:
    names = list(TABS)
    state.view.tab = names[(names.index(state.view.tab) + steps) % len(names)]


def _zoom(state: LiveState, factor: float) -> None:
    centre = [sum(ends) / 2 for ends in state.view.ranges[: len(state.data.features)]]
    state.view.ranges = zoomed(state.view.ranges, factor, centre)


def _toggle(state: LiveState, option: Option[bool]) -> None:
    state.view.choose(option, not state.view[option])
