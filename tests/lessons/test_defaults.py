"""A task may wait for what a view shows before anyone has touched it."""

from file_driver import open_file

from lrgui.views.canvas.options import CANVAS
from lrgui.views.tabs import CHOICES

LESSON = """
format = "lrgui-lesson"
version = 1
title = "Defaults"
[points.four]
rows = [[1, 0], [2, 1], [3, 0], [4, 1]]
"""
STEP = """
[[step]]
text = "Look."
points = "four"
weights = [-4, 2]
probe = [3]
choices = {{ {choices} }}
try = {{ text = "Take a step.", until = {{ {until} }}, done = "Done." }}
"""

# What is shown at first, and something else.
VALUES = {
    "log_steps": ("false", "true"),
    "log_loss": ("false", "true"),
    "details": ("true", "false"),  # as this is a version 1 lesson
    "pair": ("[0, 1]", "[0, 2]"),
    "step_digits": ("false", "true"),
    "step_ascent": ("false", "true"),
    "step_weight": ("1", "0"),
    "step_nudge": ("-5", "-4"),
    "landscape_x": ("0", "1"),
    "landscape_y": ("1", "0"),
    "landscape_held": ('"optimum"', '"current"'),
    "landscape_apart": ("true", "false"),
    "landscape_tilt": ("35", "90"),
    "surface_tilt": ("22", "90"),
    "penalty_kind": ('"l1"', '"l2"'),
    "race_kind": ('"optimizers"', '"rates"'),
    "race_optimizers": ('["newton", "gd", "sgd", "momentum"]', '["gd"]'),
    "race_rates": ("[0.03, 0.3, 3, 30]", "[1]"),
    "race_axis": ('"steps"', '"passes"'),
    "decision_points": ('"training"', '"held_out"'),
    "theory_mu": ("{ min = 1.99, max = 2.01 }", "0"),
    "theory_gamma": ("{ min = 0.49, max = 0.51 }", "1"),
    "theory_z": ("{ min = 1.99, max = 2.01 }", "1"),
    "theory_shift": ("0", "0.1"),
    "theory_reference": ("0", "1"),
}


def start(app, tmp_path, *steps):
    path = tmp_path / "own.toml"
    path.write_text(LESSON + "".join(STEP.format(choices=choices, until=until) for choices, until in steps), "utf-8")
    open_file(app, path)
    return app.window.lessons


def test_every_choice_that_is_left_to_its_page_is_covered():
    """At first no plot is enlarged, the offset follows the axis, and the others follow the points."""
    following = {"surface_x", "surface_y", "surface_turn", "landscape_turn", "case", *(each.name for each in CANVAS)}
    undeclared = {name for name, option in CHOICES.items() if option.default is None}
    assert undeclared - set(VALUES) - following == {"enlarged", "theory_offset", "fit_class"}


def test_an_untouched_choice_meets_its_default_and_nothing_else(app, tmp_path):
    player = start(app, tmp_path, *(("", f"{name} = {value}") for name in VALUES for value in VALUES[name]))
    for name in VALUES:
        for done in (True, False):
            assert player.done == done, name
            app.keys("PgDown")
            app.settle()


def test_a_task_with_a_default_among_its_conditions_is_done_by_the_others(app, tmp_path):
    player = start(app, tmp_path, ("", 'race_axis = "steps", log_loss = false, step = { min = 1 }'))
    assert not player.done
    app.keys("Right")
    app.settle()
    assert player.done


def test_a_choice_made_overrides_the_default(app, tmp_path):
    player = start(app, tmp_path, ("log_loss = true", "log_loss = false"))
    assert not player.done
    app.trigger("log_loss")
    assert player.done
