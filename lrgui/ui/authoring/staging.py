"""What the stage can show, in plain words: only what is on the step's page, and no more than has room."""

from contextlib import closing

from lrgui.app.state import AppState
from lrgui.core.messages import tr
from lrgui.core.validation import Keys
from lrgui.formats.saved_scene import SavedScene
from lrgui.lessons.parts import CONTROLS, DERIVATION, PAGE, on_other_pages
from lrgui.views.canvas.options import SLIDERS
from lrgui.views.common.options import ENLARGED, PLOTS
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.tabs import OPTIONS, TABS

Parts = tuple[str, ...]
TabAndPage = tuple[str, str]
PLAYBACK = ("reset", "play", "timeline")
PATIENCE = 2  # seconds


def place_of(*layers: Keys) -> TabAndPage:
    tab, page = "training", None
    for layer in layers:
        if "tab" in layer or layer.get("inherit") is False:
            tab, page = layer.get("tab", "training"), None
        page = layer.get("page", page)
    return tab, page or TABS[tab].page.default


def place_title(place: TabAndPage) -> str:
    tab = TABS[place[0]]
    return tr(tab.title) + (f" › {tr(tab.pages[place[1]].title)}" if len(tab.pages) > 1 else "")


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
    if len(TABS[place[0]].pages) > 1:
        offers[PAGE,] = tr("The page {page}", page=place_title(place))
    offers["canvas",] = tr("The points and the model")
    if len(TABS[place[0]].pages) == 1 and "derivation" not in step:
        offers |= {
            ("canvas", "loss"): tr("The points, above the loss curve"),
            ("canvas", "sigmoid"): tr("The points, above the sigmoid"),
            ("loss",): tr("The loss curve"),
            ("sigmoid",): tr("The sigmoid"),
            ("distribution",): tr("The logistic distribution"),
        }
    return offers | ({} if _needs_the_stage(step) else {(): tr("The whole window")})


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
    if len(TABS[view.tab].pages) == 1 or view[ENLARGED] == "canvas":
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
        then["show"] = [PAGE if len(TABS[there[0]].pages) > 1 else "canvas"]


def obstacles(saved: SavedScene) -> dict[str, str]:
    """Why each derivation that does not apply to this scene does not."""
    with closing(state := _Rehearsal(OPTIONS, lambda: None)):
        state.restore(saved)
        state.playback.set_playing(False)
        state.playback.trainer.catch_up(PATIENCE)
        state.playback.poll()
        return {name: notice.text for name, each in DERIVATIONS.items() if (notice := each.obstacle(state))}


class _Rehearsal(AppState):
    def close(self) -> None:
        self.playback.trainer.close()
        self.jobs.close()


def _needs_the_stage(step: Keys) -> bool:
    return bool(step.keys() & {"derivation", "number"})


def _can_show(show: Parts, step: Keys, place: TabAndPage) -> bool:
    if (PAGE in show and len(TABS[place[0]].pages) == 1) or (DERIVATION in show and "derivation" not in step):
        return False
    return not on_other_pages(show, *place) if show else not _needs_the_stage(step)
