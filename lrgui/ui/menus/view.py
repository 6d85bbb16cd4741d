"""The View menu."""

from functools import partial

from lrgui.app.ranges import view_around, zoomed
from lrgui.app.view import Notice, Option
from lrgui.core.messages import LANGUAGES, phrase, tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import THEMES
from lrgui.ui.actions import Menu
from lrgui.ui.appearance import Appearance
from lrgui.ui.key_cursor import KeyCursor, pan
from lrgui.ui.language import own_name
from lrgui.ui.mnemonics import add_mnemonics
from lrgui.ui.panels.plot_area import PlotArea
from lrgui.ui.panels.plot_tools import PlotTools
from lrgui.ui.preferences import SYSTEM
from lrgui.ui.touch import Touch
from lrgui.views.canvas.how_sure import questions
from lrgui.views.canvas.line_layer import why_no_line
from lrgui.views.canvas.options import PROPORTIONS, SLIDERS, chosen_axes, shows_proportions
from lrgui.views.canvas.residual_layer import has_room_for_sticks
from lrgui.views.common.layers import CLASSIC, LAYERS, TITLES, drawn, toggle_layer
from lrgui.views.common.options import LOG_LOSS, LOG_STEPS
from lrgui.views.common.step_axis import StepAxis
from lrgui.views.tabs import TABS

PANS = {
    "Left": (phrase("Pan left"), -0.1, 0),
    "Right": (phrase("Pan right"), 0.1, 0),
    "Up": (phrase("Pan up"), 0, 0.1),
    "Down": (phrase("Pan down"), 0, -0.1),
}


def fill(
    menu: Menu, appearance: Appearance, plot_area: PlotArea, cursor: KeyCursor, tools: PlotTools, touch: Touch
) -> None:
    state = menu.state
    present = partial(appearance.present, not appearance.presenting)
    menu.add("present", tr("Stop presenting") if appearance.presenting else tr("Present"), present, "F11")
    menu.add(
        "full_screen",
        tr("Full screen"),
        lambda: appearance.fill_screen(not appearance.full_screen),
        "Shift+F11",
        checked=lambda: appearance.full_screen,
    )
    menu.add("larger", tr("Make everything larger"), partial(appearance.step_scale, 1), "Ctrl++", "Ctrl+=")
    menu.add("smaller", tr("Make everything smaller"), partial(appearance.step_scale, -1), "Ctrl+-")
    menu.add("usual_size", tr("Usual size"), partial(appearance.set_scale, None), "Ctrl+0")
    menu.add("touch", tr("Touch controls"), touch.toggle, checked=lambda: state.view.touch)
    menu.separate()
    menu.add("enlarge", tr("Fill the window with a plot"), partial(_enlarge, plot_area, tools), "Z")
    menu.add("enlarge_next", tr("Fill the window with the next plot"), plot_area.enlarge_next, "Shift+Z")
    menu.add("go_back", tr("Go back"), partial(_go_back, appearance, plot_area, cursor), "Esc")
    menu.separate()
    _fill_canvas(menu.submenu(tr("Canvas")), plot_area, cursor)
    _fill_layers(menu)
    how_sure = menu.submenu(tr("How sure"))
    for each in questions(state):
        how_sure.add(each.name, each.title, each.run, each.key, checked=each.checked)
    _fill_tabs(menu.submenu(tr("Tab")))
    menu.add(
        LOG_STEPS.name,
        tr("Logarithmic step axis"),
        lambda: state.view.choose(LOG_STEPS, not StepAxis.of(state).logarithmic),
        checked=lambda: StepAxis.of(state).logarithmic,
    )
    log_loss = partial(_toggle, state, LOG_LOSS)
    menu.add(LOG_LOSS.name, tr("Logarithmic loss axis"), log_loss, checked=lambda: state.view[LOG_LOSS])
    menu.separate()
    _fill_themes(menu.submenu(tr("Theme")), appearance)
    _fill_languages(menu.submenu(tr("Language")), appearance)


def _fill_canvas(menu: Menu, plot_area: PlotArea, cursor: KeyCursor) -> None:
    state = menu.state
    menu.add("fit_view", tr("Fit the canvas to the points"), lambda: state.view.fit(view_around(state.data)), "F")
    menu.add("zoom_in", tr("Zoom in"), partial(_zoom, state, 0.8), "+", "=")
    menu.add("zoom_out", tr("Zoom out"), partial(_zoom, state, 1.25), "-")
    for key, (title, right, up) in PANS.items():
        menu.add(f"pan_{key.lower()}", tr(title), partial(pan, state, right, up), f"Ctrl+{key}")
    menu.separate()
    menu.add(
        "proportions",
        tr("Observed proportions"),
        lambda: state.view.choose(PROPORTIONS, not shows_proportions(state)),
        checked=partial(shows_proportions, state),
        enabled=lambda: chosen_axes(state).against_probability,
    )
    text = tr("Point with the keyboard")
    menu.add("key_cursor", text, partial(_toggle_cursor, plot_area, cursor), "K", checked=cursor.isVisible)


def _fill_layers(menu: Menu) -> None:
    state = menu.state

    def add(where: Menu, name: str) -> None:
        toggle = partial(_toggle_layer, state, name)
        where.add(f"layer_{name}", tr(TITLES[name]), toggle, checked=lambda: name in drawn(state.view))

    sliders = partial(_toggle, state, SLIDERS)
    menu.add("show_sliders", tr("Sliders for w and b"), sliders, "Shift+W", checked=lambda: state.view[SLIDERS])
    for name in CLASSIC:
        add(menu, name)
    others = menu.submenu(tr("Layers"))
    others.add("usual_layers", tr("As usual"), lambda: state.view.choose(LAYERS, None))
    others.add("no_layers", tr("Points alone"), lambda: state.view.choose(LAYERS, []))
    others.separate()
    for name in TITLES:
        if name not in CLASSIC:
            add(others, name)


def _toggle_layer(state: LiveState, name: str) -> None:
    toggle_layer(state.view, name)
    on, notice = name in drawn(state.view), None
    if on and name == "least_squares":
        notice = why_no_line(state)
    elif on and name == "residuals" and not has_room_for_sticks(state):
        state.view.show_tab("training")
        notice = Notice(tr("The sticks are in the Sigmoid plot, where every point has its place on the curve."))
    state.view.say(notice)


def _fill_tabs(menu: Menu) -> None:
    state = menu.state
    for position, (name, tab) in enumerate(TABS.items(), 1):
        key = f"Ctrl+{position}"
        menu.add_choice(f"tab_{name}", tr(tab.title), name, lambda: state.view.tab, state.view.show_tab, key)
    menu.separate()
    menu.add("next_tab", tr("Next tab"), partial(_turn_tab, state, 1), "Ctrl+Tab")
    menu.add("previous_tab", tr("Previous tab"), partial(_turn_tab, state, -1), "Ctrl+Shift+Tab")


def _fill_themes(menu: Menu, appearance: Appearance) -> None:
    titles = {SYSTEM: tr("As the system")} | {name: tr(theme.title) for name, theme in THEMES.items()}
    for name, title in titles.items():
        menu.add_choice(f"theme_{name}", title, name, lambda: appearance.chosen.theme, appearance.set_theme)


def _fill_languages(menu: Menu, appearance: Appearance) -> None:
    def name_readably() -> None:
        for code in LANGUAGES:
            menu.commands[f"language_{code}"].setText(own_name(code))
        add_mnemonics(menu.widget)

    for code, title in ({SYSTEM: tr("As the system")} | LANGUAGES).items():
        menu.add_choice(f"language_{code}", title, code, lambda: appearance.language, appearance.set_language)
    menu.widget.aboutToShow.connect(name_readably)


def _enlarge(plot_area: PlotArea, tools: PlotTools) -> None:
    """The plot under the pointer, or else the canvas."""
    plot_area.toggle(tools.plot or plot_area.canvas)


def _go_back(appearance: Appearance, plot_area: PlotArea, cursor: KeyCursor) -> None:
    """Out of the innermost thing that the user is in."""
    if cursor.isVisible():
        cursor.switch(False)
    elif (resampler := plot_area.canvas.samples.resampler).going:
        resampler.stop()
    elif plot_area.enlarged:
        plot_area.enlarge(None)
    else:
        plot_area.state.view.selected = None
        plot_area.take_focus()
        appearance.present(False)


def _toggle_cursor(plot_area: PlotArea, cursor: KeyCursor) -> None:
    if not plot_area.canvas.isVisible():
        plot_area.enlarge(None)
    cursor.switch(not cursor.isVisible())


def _turn_tab(state: LiveState, steps: int) -> None:
    names = list(TABS)
    state.view.tab = names[(names.index(state.view.tab) + steps) % len(names)]


def _zoom(state: LiveState, factor: float) -> None:
    centre = [sum(ends) / 2 for ends in state.view.ranges[: chosen_axes(state).free]]
    state.view.ranges = zoomed(state.view.ranges, factor, centre)


def _toggle(state: LiveState, option: Option[bool]) -> None:
    state.view.choose(option, not state.view[option])
