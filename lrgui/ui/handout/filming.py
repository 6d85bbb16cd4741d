"""What is drawn for each step of a lesson, or for a run."""

from dataclasses import replace

from lrgui.app.jobs import part
from lrgui.core.messages import InputError, tr
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.tables.table import Progress
from lrgui.lessons.handout.budget import frames_for_each
from lrgui.lessons.handout.contents import Clip, Section
from lrgui.lessons.handout.plan import can_be_played, solution_to_try
from lrgui.lessons.lesson import Lesson, Setup, Step
from lrgui.lessons.measures import has_done
from lrgui.training.snapshot import Fit
from lrgui.ui.figures.film import filmed_steps
from lrgui.ui.handout.formulas import formula_drawing
from lrgui.ui.handout.studio import Studio

WORK = 1e9  # numbers that a run which never rests may go through
FEWEST_STEPS, MOST_STEPS = 300, 50_000


def film_scene(studio: Studio, saved: SavedScene, reach: int, frames: int, progress: Progress) -> Section:
    start = replace(saved, model=None if saved.step else saved.model, step=0, provenance=None)
    studio.lay_out(step := Step(None), None, start)
    if error := studio.state.homework.error:
        raise error
    if not (fit := studio.state.fit):
        raise studio.state.snapshot.obstacle or InputError(tr("There is no run to record yet."))
    last = studio.train(max(reach, saved.step, fit.last_step, _most_steps(fit)))
    return Section(step, _run(studio, 0, last, frames, part(progress, 0.2, 1)))


def film_lesson(studio: Studio, lesson: Lesson, own: SavedScene | None, progress: Progress) -> list[Section]:
    outcomes = [step.outcome or solution_to_try(step) for step in lesson.steps]
    runs = sum(bool(each and each.play) for each in outcomes) + sum(map(can_be_played, lesson.steps))
    frames, ink, sections = frames_for_each(runs), studio.state.look.theme.ink, []
    for at, (step, outcome) in enumerate(zip(lesson.steps, outcomes, strict=True)):
        progress(at / len(lesson.steps))
        after = _outcome(studio, step, outcome, frames) if outcome else None
        shown = _opening(studio, step, own, frames, has_outcome=after is not None)
        formula = formula_drawing(step.formula, ink) if step.formula else None
        lines = tuple(formula_drawing(line.latex, ink) for line in step.lines)
        sections.append(Section(step, shown, after, formula, lines))
    return sections


def _opening(studio: Studio, step: Step, own: SavedScene | None, frames: int, *, has_outcome: bool) -> Clip:
    if setup := step.setup:
        plays = setup.play or (can_be_played(step) and not has_outcome)
        last = _set_up(studio, step, setup, plays=plays)
        if last and not step.derivation:
            return replace(_run(studio, 0, last, frames), at_end=setup.play)
        studio.state.playback.seek(last)
    else:
        studio.lay_out(step, None, own or SavedScene())
    return Clip(tuple(studio.frame(count) for count in range(1, max(len(step.lines), 1) + 1)))


def _outcome(studio: Studio, step: Step, setup: Setup, frames: int) -> Clip | None:
    """A solution that the lesson does not give itself is kept only if it does the task."""
    done = step.task and isinstance(setup.highlight, str)  # as in the window, the ring goes once the task is done
    last = _set_up(studio, step, replace(setup, highlight=None) if done else setup, plays=setup.play)
    if step.task and setup is not step.outcome:
        studio.state.playback.seek(last)
        studio.settle()
        if not has_done(studio.state, step.task, setup.points):
            return None
    if not last:
        return Clip((studio.frame(len(step.lines)),))
    return _run(studio, len(step.lines), last, frames)


def _set_up(studio: Studio, step: Step, setup: Setup, *, plays: bool) -> int:
    """Gives the last step of its run."""
    studio.lay_out(step, setup, setup.saved())
    return studio.train(_most_steps(fit)) if plays and (fit := studio.state.fit) else 0


def _most_steps(fit: Fit) -> int:
    each = fit.run.objective.design.size / fit.run.steps_per_epoch * len(fit.state.theta)
    return min(MOST_STEPS, max(FEWEST_STEPS, int(float(f"{WORK / each:.0e}"))))


def _run(studio: Studio, lines: int, last: int, most: int, progress: Progress = lambda _: None) -> Clip:
    frames = []
    for at, step in enumerate(steps := filmed_steps(last, most)):
        progress(at / len(steps))
        studio.state.playback.seek(step)
        frames.append(studio.frame(lines, moving=0 < step < last, in_a_run=True))
    return Clip(tuple(frames), is_run=len(frames) > 1)
