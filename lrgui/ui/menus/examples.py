"""The Examples menu."""

from functools import partial
from itertools import groupby

from lrgui.app.text import as_tooltip
from lrgui.core.messages import tr
from lrgui.data.examples import EXAMPLES
from lrgui.ui.actions import Menu
from lrgui.ui.panels.example_popover import Examples, Recipe


def fill(menu: Menu, examples: Examples) -> None:
    menu.widget.setToolTipsVisible(True)
    for _, alike in groupby(EXAMPLES.items(), lambda entry: (entry[1].generated, bool(entry[1].credit))):
        for name, example in alike:
            show = partial(examples.open, Recipe(name, example.size, example.noise))
            menu.add(f"example_{name}", tr(example.title), show, tip=as_tooltip(tr(example.note)))
        menu.separate()
    menu.add("vary_example", tr("Size, noise and seed…"), examples.vary, enabled=lambda: examples.shown is not None)
