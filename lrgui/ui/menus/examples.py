"""The Examples menu."""

from functools import partial
from itertools import groupby

from lrgui.app.text import as_tooltip
from lrgui.core.messages import tr
from lrgui.data.examples import EXAMPLES
from lrgui.ui.actions import Menu
from lrgui.ui.panels.example_popover import Recipe, open_example, recipe_shown, vary_example


def fill(menu: Menu) -> None:
    window = menu.window
    menu.widget.setToolTipsVisible(True)
    for _, alike in groupby(EXAMPLES.items(), lambda entry: (entry[1].generated, bool(entry[1].credit))):
        for name, example in alike:
            show = partial(open_example, window, Recipe(name, example.size, example.noise))
            menu.add(f"example_{name}", tr(example.title), show, tip=as_tooltip(tr(example.note)))
        menu.separate()
    vary = partial(vary_example, window)
    menu.add("vary_example", tr("Size, noise and seed…"), vary, enabled=lambda: recipe_shown(window) is not None)
