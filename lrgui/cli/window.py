"""`lrgui FILE` with the options of fit. The file is read before the window opens, so that a fault ends the command."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from lrgui.cli.commands import given_settings, is_scene, overruled
from lrgui.cli.tables import chosen_points
from lrgui.core.messages import tr
from lrgui.data.inputs import start_model
from lrgui.data.scene import Scene
from lrgui.formats.histories import read_history
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import read_scene
from lrgui.formats.source import Chosen, Origin, chosen_from
from lrgui.solver.problem import check_terms


def read_for_window(parser: ArgumentParser, options: Namespace) -> tuple[SavedScene, Chosen | None, Path | None]:
    """The scene to show, what was read if the file is a table, and the file of any history."""
    if not options.file or options.file.suffix.lower() == ".toml":
        missing = tr("--history needs a FILE that is a table or a scene.")
        parser.error(missing if options.history else tr("The options of fit need a FILE that is a table or a scene."))
    given, chosen = given_settings(parser, options), None
    if is_scene(parser, options):
        saved = read_scene(options.file)
    else:
        table, choice, points = chosen_points(options)
        origin = Origin(options.file.absolute(), options.label_file and options.label_file.absolute())
        chosen = chosen_from(table, choice, origin)._replace(points=points)
        saved = SavedScene(Scene(chosen.data))
    scene = overruled(saved.scene, given)
    data, settings = scene.data, scene.settings
    check_terms(data, data.basis(settings.degree))
    start = None if options.start is None else start_model(options.start, data, settings)
    if options.history:
        saved = replace(saved, history=read_history(options.history), history_aside=False)
    elif saved.history:  # it would bring its own settings
        saved = replace(saved, history_aside=True)
    return replace(saved, scene=scene, model=start, step=0, playing=True, provenance=None), chosen, options.history
