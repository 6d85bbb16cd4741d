"""The manual's notebook, run in a real kernel with no display, and read in a real browser."""

import base64
import io
import os
import re
import sys
from html import unescape
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from browser import PROGRAM, Browser
from PIL import Image

import lrgui

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"
NAME = '"></iframe><script>top.document.title = 1</script> $a$'
MORE_CELLS = [
    f"lrgui.show({{{NAME!r}: [1, 2, 3, 4]}}, ['<b>', '<b>', 'c', 'c'])",
    "import sys\nprint(model.weights.tolist(), 'PySide6' in sys.modules)",
    "lrgui.show()",
]


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    """The outputs of each, without the line of progress that a slow machine leaves empty."""
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    sources = [*re.findall(r"```py\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL), *MORE_CELLS]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    folder = tmp_path_factory.mktemp("kernel")
    own = dict.fromkeys(("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "LRGUI_HOME"), str(folder))
    with pytest.MonkeyPatch.context() as patch:
        for name, value in own.items():
            patch.setenv(name, value)
        env = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
        nbclient.NotebookClient(notebook, timeout=300, allow_errors=True).execute(env=env)
    return [[each for each in cell.outputs if each.get("data") != {"text/plain": ""}] for cell in notebook.cells]


def kinds(outputs):
    return [each.output_type for each in outputs]


def test_the_player_ends_on_the_model_that_is_given_back(cells):
    assert "error" not in kinds(output for cell in cells[:-1] for output in cell)
    assert kinds(cells[0]) == ["display_data", "execute_result"]
    player, model = (each.data for each in cells[0])
    y = np.arange(80) % 2
    right = sm.Logit(y, sm.add_constant(np.random.default_rng(0).normal(size=(80, 2)) + y[:, None])).fit(disp=0)
    weights, _, qt = cells[-2][0].text.rpartition("]")
    np.testing.assert_allclose(np.array(weights.strip("[]").split(","), float), right.params, atol=1e-5)
    assert qt.strip() == "False"
    last_canvas = re.findall('alt="([^"]*)', unescape(player["text/html"]))[-2]
    assert f"{right.params[1]:.3f}" in last_canvas
    assert all(f"{right.params[1]:#.4g}" in form and "Converged" in form for form in model.values())
    assert f"{right.aic:.3f}" in cells[1][0].data["text/html"]


def test_a_history_plays_beside_the_correct_run_and_its_verdict_follows(cells):
    player, verdict = (each.data["text/html"] for each in cells[2])
    assert "the bias is never updated" in player and "step 49" in player
    assert "the bias is never updated" in verdict


def test_a_player_is_light_and_has_a_still_for_print(cells):
    player = cells[0][0].data
    assert sum(map(len, player.values())) < 550_000
    assert np.asarray(Image.open(io.BytesIO(base64.b64decode(player["image/png"]))).convert("L")).std() > 10


def test_with_nothing_to_play_the_remedy_is_named(cells):
    assert cells[-1][0].ename == "InputError" and "inline=False" in cells[-1][0].evalue


class Notebook(Browser):
    def inside(self, number, expression):
        """A sandboxed frame is a target of its own, or else has a context of its own."""
        page, frames = self._session, self.send("DOM.getDocument", depth=-1)["root"]["nodeId"]
        node = self.send("DOM.querySelectorAll", nodeId=frames, selector="iframe")["nodeIds"][number]
        frame = self.send("DOM.describeNode", nodeId=node)["node"]["frameId"]
        try:
            context = {}
            if frame in [each["targetId"] for each in self.send("Target.getTargets")["targetInfos"]]:
                self._session = self.send("Target.attachToTarget", targetId=frame, flatten=True)
            else:
                context = {"contextId": self.send("Page.createIsolatedWorld", frameId=frame)["executionContextId"]}
            return self.send("Runtime.evaluate", expression=expression, returnByValue=True, **context)["result"][
                "value"
            ]
        finally:
            self._session = page


@pytest.mark.skipif(sys.platform == "win32" or not (PROGRAM or os.environ.get("CI")), reason="needs chromium")
def test_in_a_browser_each_player_fits_its_frame_and_plays_by_itself(cells, tmp_path):
    pieces = [each.data["text/html"] for cell in cells for each in cell if "text/html" in each.get("data", {})]
    (page := tmp_path / "notebook.html").write_text("<!doctype html><meta charset=utf-8>" + "".join(pieces), "utf-8")
    status = "document.querySelector('.frame.current .status').textContent"
    all_in_sight = """[...document.querySelectorAll('.player, .frame.current :is(p, img)')].every(each => {
        const box = each.getBoundingClientRect();
        return box.bottom <= innerHeight && box.right <= innerWidth && (!each.alt || box.height > 150);
    }) && document.documentElement.scrollHeight <= innerHeight"""
    browser = Notebook(tmp_path / "profile")
    try:
        for width in (1400, 600):
            browser.open(page, width)
            players = range(len(browser.seen("iframe")))
            assert len(players) > 1 and all(browser.inside(each, all_in_sight) for each in players)
            assert browser.heard("Log.entryAdded", "Runtime.exceptionThrown") == []
        assert browser.value("document.title") == "" and NAME in browser.seen("td")
        assert browser.value("[...document.querySelectorAll('iframe')].every(each => !each.contentDocument)")
        box = browser.seen("iframe", "getBoundingClientRect().toJSON()")[0]

        def rewound():  # a frame takes no clicks until it has been painted
            for kind in ("mousePressed", "mouseReleased"):
                place = {"x": box["x"] + 200, "y": box["y"] + 28}
                browser.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)
            return "Converged" not in browser.inside(0, status)

        browser.wait(rewound)
        assert "Separated" in browser.inside(players[-1], status)
    finally:
        browser.close()


def test_a_wide_model_shows_its_first_terms_and_says_how_many_are_left():
    x = np.random.default_rng(0).normal(size=(200, 40))
    model = lrgui.fit(x, np.arange(200) % 3, l2=1)
    html = model._repr_html_()
    assert html.count("<tr>") == 13 and "29 more terms" in html and f"{model.coef[2, 10]:#.4g}" in html
    assert "40 features" in repr(model)
