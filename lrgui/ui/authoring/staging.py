"""What the stage can show, in plain words: only what is on the step's page, and no more than has room."""

from contextlib import closing

from lrgui.app.state import AppState
from lrgui.core.messages import tr
from lrgui.core.validation import Keys
from lrgui.formats.saved_scene import SavedScene
from lrgui.lessons.parts import CONTROLS, DERIVATION, PAGE, has_pages, on_other_pages
from lrgui.lessons.reader import NEED_THE_STAGE
from lrgui.views.canvas.options import SLIDERS
from lrgui.views.common.options import ENLARGED, PLOTS
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.tabs import OPTIONS, TABS

Parts = tuple[str, ...]
TabAndPage = tuple[str, str]
PLAYBACK = ("reset", "play", "timeline")
TIMEOUT = 2  # seconds


def place_of(*layers: Keys) -> TabAndPage:
    tab, page = "training", None
    for layer in layers:
        if "tab" in layer or layer.get("inherit") is False:
            tab, page = layer.get("tab", "training"), None
        page = layer.get("page", page)
    return tab, page or TABS[tab].page.default


def place_title(place: TabAndPage) -> str:
    tab = TABS[place[0]]
    return tr(tab.title) + (f" › {tr(tab.pages[place[1]].title)}" if has_pages(tab.name) else "")


def show_of(step: Keys, common: Keys) -> Parts:
    inherited = [DERIVATION] if "derivation" in step else common.get("show", [])
    return tuple(({"show": inherited} | step)["show"])


def split(show: Parts) -> tuple[Parts, Parts]:
    """The pictures and the controls."""
    controls = tuple(part for part in show if part in CONTROLS or part in ("axes", "sliders"))
    return tuple(part for part in show if part not in controls), controls


def pictures(step: Keys, common: Keys) -> dict[Parts, str]:
    """The most fitting first."""
    place = place_of(common, step)
    offers: dict[Parts, str] = {(DERIVATION,): tr("The derivation's picture")} if "derivation" in step else {}
    if has_pages(place[0]):
        offers[PAGE,] = tr("The page {page}", page=place_title(place))
    offers["canvas",] = tr("The points and the model")
    if not has_pages(place[0]) and "derivation" not in step:
        offers |= {
            ("canvas", "loss"): tr("The points, above the loss curve"),
            ("canvas", "sigmoid"): tr("The points, above the sigmoid"),
            ("loss",): tr("The loss curve"),
            ("sigmoid",): tr("The sigmoid"),
            ("distribution",): tr("The logistic distribution"),
        }
    return offers | ({} if step.keys() & NEED_THE_STAGE else {(): tr("The whole window")})


def controls(step: Keys, shown: Parts, *, planar: bool) -> dict[Parts, str]:
    """They share their room with the words, of which a derivation leaves none."""
    offers: dict[Parts, str] = {(): tr("None##controls")}
    if shown and "derivation" not in step:
        offers[PLAYBACK] = tr("Play and the timeline")
        offers["reset", "play", "step", "step_count"] = tr("Play, and one step at a time")
        if PAGE not in shown:
            offers["optimizer", "rate", *PLAYBACK] = tr("The optimiser, α and Play")
            offers["model",] = tr("The model's settings")
            offers["sliders",] = tr("Sliders for w and b")
        if "canvas" in shown and planar:
            offers["classes", "tools"] = tr("The classes and tools, to add points")
        elif "canvas" in shown:
            offers["axes",] = tr("The equation and the choice of axes")
    return offers


def default_show(state: AppState) -> list[str]:
    view = state.view
    if not has_pages(view.tab) or view[ENLARGED] == "canvas":
        return [plot if (plot := view[ENLARGED]) in PLOTS else "canvas", *["sliders"] * view[SLIDERS]]
    return [PAGE]


def mend_show(step: Keys, common: Keys, instead: list[str] | None = None) -> None:
    """After an edit, the step and its captured outcome show only what they can."""
    show, place = show_of(step, common), place_of(common, step)
    if not _can_show(show, step, place):
        step["show"] = instead if instead and "derivation" not in step else list(next(iter(pictures(step, common))))
    if (then := step.get("then")) is None:
        return
    show, there = show_of(step, common), place_of(common, step, then)
    if then.get("inherit") is False:
        then.pop("show", None)
    moved = then.get("inherit") is False and there != place and show and DERIVATION not in show
    if moved or not _can_show(tuple(then.get("show", show)), step, there):
        then["show"] = [PAGE if has_pages(there[0]) else "canvas"]


def obstacles(saved: SavedScene) -> dict[str, str]:
    """Why each derivation that does not apply to this scene does not."""
    state = AppState(OPTIONS, lambda: None)
    with closing(state.jobs), closing(state.playback.trainer):
        state.restore(saved)
        state.playback.set_playing(False)
        state.playback.trainer.catch_up(TIMEOUT)
        state.playback.poll()
        return {name: notice.text for name, each in DERIVATIONS.items() if (notice := each.obstacle(state))}


def _can_show(show: Parts, step: Keys, place: TabAndPage) -> bool:
    if (PAGE in show and not has_pages(place[0])) or (DERIVATION in show and "derivation" not in step):
        return False
    return not on_other_pages(show, *place) if show else not step.keys() & NEED_THE_STAGE
