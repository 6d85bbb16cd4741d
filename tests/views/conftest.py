from importlib import import_module

import pytest


@pytest.fixture
def rough_landscape(monkeypatch):
    """Coarse maps and short races, for a test that passes through the Landscape tab without reading it closely."""
    import_module("lrgui.views.landscape.race_page")  # first, or it would keep the short count for ever
    monkeypatch.setattr("lrgui.views.landscape.numbers.loss_map.BUDGET", {False: 50_000, True: 50_000})
    monkeypatch.setattr("lrgui.views.landscape.numbers.race.STEPS", 20)
