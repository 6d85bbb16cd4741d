import pytest


@pytest.fixture
def rough_landscape(monkeypatch):
    """Coarse maps and short races, for a test that passes through the Landscape tab without reading it closely."""
    monkeypatch.setattr("lrgui.views.landscape.numbers.loss_map.BUDGET", {False: 50_000, True: 50_000})
    monkeypatch.setattr("lrgui.views.landscape.numbers.race.STEPS", 20)
