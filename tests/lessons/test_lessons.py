import inspect
import json
import math
import os
import re
import tomllib
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lrgui.core.messages import LANGUAGES, InputError, set_language
from lrgui.core.settings import SETTINGS, Settings
from lrgui.core.validation import alternatives, described
from lrgui.data.examples import EXAMPLES
from lrgui.formats.typesetter import check_formula
from lrgui.lessons.course import built_in, course, lesson_name, read_lesson, summary
from lrgui.lessons.handout.plan import solution_to_try
from lrgui.lessons.measures import COMMANDS, MEASURES
from lrgui.lessons.parts import HIGHLIGHTS
from lrgui.lessons.reader import SETUP_KEYS, read
from lrgui.lessons.wording import all_replies, step_title
from lrgui.views.tabs import CHOICES, TABS

SAMPLE = Path(__file__).with_name("samples") / "lesson-v1.toml"
SOURCE = SAMPLE.read_text("utf-8")
STEP = '[[step]]\ntext = "x"\n'
MANUAL = Path(__file__).parents[2] / "docs" / "lessons.md"


@pytest.fixture
def opened(tmp_path):
    def write_and_read(content):
        path = tmp_path / "lesson.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_lesson(path)

    return write_and_read


def test_version_1():
    lesson = read_lesson(SAMPLE)
    question, task = lesson.steps
    assert str(lesson.title) == "Seeds and water"
    assert str(question.text) == "Four seeds were given water. Will more water help?"
    assert question.formula == r"p = \sigma(wx + b)"
    assert [(str(answer.text), answer.right) for answer in question.answers] == [("Yes", True), ("No", False)]

    start, outcome = question.setup.saved(), question.outcome.saved()
    data = start.scene.data
    assert (data.x.tolist(), data.y.tolist()) == ([[1], [2], [3], [4]], [0, 1, 0, 1])
    assert (data.features, data.classes) == (("water",), ("dormant", "sprouted"))
    assert start.scene.settings == Settings(standardize=False, rate=0.1)
    assert (start.model, start.playing, start.tab, question.setup.highlight) == (None, False, "training", 1)
    assert outcome.model.weights[0] == pytest.approx([-2.27046066, 0.90818426])
    assert outcome.tab == "decision"
    as_then = {"details": True, "effects_table": True, "step_nudge": -5}
    assert question.outcome.choices == as_then | {"decision_page": "coefficients"}

    setup = task.setup
    assert setup.settings == Settings(standardize=False)
    assert setup.saved().model.weights.tolist() == [[-1, 0.5]]
    assert (setup.pace, setup.view, setup.probe.tolist()) == (math.inf, ((0, 5), (-0.1, 1.1)), [2.5])
    assert (setup.choices, setup.highlight) == (as_then | {"log_loss": True}, "play")


def test_a_task_needs_all_its_conditions():
    task = read_lesson(SAMPLE).steps[1].task
    assert task.is_done({"status": "converged", "w1": 0.9})
    for measured in ({"w1": 0.905}, {"status": "converged"}, {"status": "converged", "w1": 0.92}):
        assert not task.is_done(measured)


def test_a_missing_language_falls_back_on_the_one_given(opened):
    lesson = opened(SOURCE.replace('title.en = "Seeds and water"\n', ""))
    assert str(lesson.title) == "种子与水"
    set_language("zh")
    assert [str(step.text)[:3] for step in lesson.steps] == ["给四粒", "Now"]
    assert lesson.steps[0].setup.saved().scene.data.features == ("水量",)


def test_as_windows_saves_it(opened):
    lesson = opened(
        SOURCE.replace("\n", "\r\n").replace("seeds were", "seeds\N{NO-BREAK SPACE}were").encode("utf-8-sig")
    )
    assert [step.text for step in lesson.steps] == [step.text for step in read_lesson(SAMPLE).steps]


def test_points_from_an_example(opened):
    def points(keys):
        return opened(re.sub("features = .*?]]", keys, SOURCE, count=1, flags=re.DOTALL).split("[[step]]")[0] + STEP)

    data = (
        points('example = "moons"\nsize = 30\nnoise = 0.1\nseed = 4\nclasses = ["a", "b"]').steps[0].setup.points.data()
    )
    assert (data.x.tolist(), data.classes) == (EXAMPLES["moons"].make(30, 0.1, 4).data.x.tolist(), ("a", "b"))
    assert len(opened(SOURCE.split("[[step]]")[0] + STEP + 'points = "iris"').steps[0].setup.points.data()) == 150
    for keys, place in (('"iris"\nsize = 30', "size"), ('"moons"\nsize = 1000000', "size"), ('"moon"', "example")):
        with pytest.raises(InputError, match=f"“points.seeds.{place}”"):
            points(f"example = {keys}")


def test_a_page_stays_with_its_tab(opened):
    source = SOURCE.replace("[setup]", '[setup]\ntab = "step"\npage = "check"') + 'tab = "theory"\n'
    first, second = opened(source.replace("version = 1", "version = 2")).steps
    assert (first.setup.choices, second.setup.choices) == ({"step_page": "check"}, {"log_loss": True})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("highlight = 2", "highlight = ", "line 20"),
        ('"It has converged."', '"""It has', "line 41"),
        ('"lrgui-lesson"', '"other"', 'format = "lrgui-lesson"'),
        ("version = 1", "version = 4", "newer lrgui"),
        ("version = 1", "", "“version”"),
        ("title.zh", "title.cn", "“title.cn”.*en, zh"),
        ("highlight = 2", "hilight = 2", "Step 1, “hilight”.*Did you mean “highlight”"),
        ("highlight = 2", "highlight = 0x" + "f" * 9000, "Step 1, “highlight”"),
        ("rate = 0.1", "rate = 0x" + "f" * 9000, "“setup.settings.rate”"),
        ("version = 1", 'version = "1"', "whole number.*not '1'"),
        ("highlight = 2", "highlight = 5", "Step 1, “highlight”.*from 1 to 4"),
        ('"play"', '"knob"', "Step 2, “highlight”.*canvas"),
        ('"decision"', '"Decisions"', "Step 1, “then.tab”.*Did you mean “decision”"),
        ('"coefficients"', '"odds"', "Step 1, “then.page”.*threshold, holdout"),
        ('tab = "decision", ', "", "“then.page”.*has no pages"),
        ('points = "seeds"', 'points = "sedes"', "“setup.points”.*“seeds”"),
        ("rate = 0.1", "rate = -1", "“setup.settings.rate”"),
        ("settings.rate", "settings.alpha", "Step 2, “settings.alpha”"),
        ("[-1, 0.5]", "[-1, 0.5, 2]", "Step 2, “weights”.*list 2, not 3"),
        ("[-1, 0.5]", "[-1, nan]", "Step 2, “weights.2”"),
        ("[3, 0]", "[3, 1, 0]", "“points.seeds.rows.3”"),
        ("[3, 0]", "[3, 2]", "“points.seeds.rows.3.2”.*from 0 to 1"),
        ("[2, 1], [3, 0], [4, 1]", "[2, 0]", "Step 1, “then.weights”.*second class"),
        ('"sprouted"', '{ en = "up", zh = "dormant" }', "“points.seeds.classes”.*twice"),
        ("[0, 5]", "[5, 0]", "Step 2, “view”"),
        ("log_loss = true", "log_loss = 1", "Step 2, “choices.log_loss”.*true or false"),
        ("log_loss = true", "pair = [1, 1]", "“choices.pair.2”"),
        ("right = true", "", "Step 1, “answer”.*right = true"),
        ('reply = "w > 0"', "", "Step 1, “answer.2.reply”.*missing"),
        ("status =", "__class__ =", "Step 2, “try.until.__class__”"),
        ('"converged"', '{ min = "stopped" }', "Step 2, “try.until.status”"),
        ("min = 0.9,", "min = 1,", "Step 2, “try.until.w1”"),
        ('"Press Space."', '" "', "Step 2, “try.text”.*empty"),
        ('"Press Space."', f'"{"x" * 301}"', "limit is 300"),
        (r"'p = \sigma(wx + b)'", r'"\frac{1}{2}"', "Step 1, “formula”.*single quotes"),
        (r"\sigma", r"\sigmoid", r"Step 1, “formula”.*\\sigmoid"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_reported_with_its_place(opened, old, new, message):
    assert old in SOURCE
    with pytest.raises(InputError, match=f"lesson.toml.*{message}"):
        opened(SOURCE.replace(old, new, 1))


@pytest.mark.parametrize(
    ("latex", "message"),
    [
        (r"\frac{1}", "cannot be typeset"),
        (r"\left( x", "cannot be typeset"),
        ("$x$", r"without \$"),
        (r"\text{几率}", "no symbol “几”"),
        (r"\sqrt{" * 30 + "x" + "}" * 30, "too deeply nested"),
        (r"\left(\rule{1em}{99999em}\right)", "too large"),
        ("x" * 301, "limit is 300"),
    ],
    ids=lambda value: value[:24],
)
def test_formulas_that_cannot_be_shown(latex, message):
    with pytest.raises(InputError, match=message):
        check_formula(latex)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (SOURCE.encode("gb18030"), "UTF-8"),
        (SOURCE + "#" * 8_000_000, "8 MB"),
        ("a = [" + "1," * 500_001 + "]", "500,000 cells"),
        (SOURCE + '[[step]]\ntext = "x"\n' * 59, "“step”.*to 60, not 61"),
        (SOURCE.replace("[1, 0], ", "[1, 0], " * 20_000), "to 20,000, not 20,003"),
        ("\n" + "a." * 400_000 + "a = 1", "line 2 has too many parts"),
        ("a = " + "[" * 100_000, "damaged"),
        ("a = " + "9" * 100_000, "damaged"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_limits(opened, content, message):
    with pytest.raises(InputError, match=message):
        opened(content)


def plays_or_is_refused(make):
    try:
        lesson = make()
    except InputError:
        return
    for step in lesson.steps:
        assert step_title(step) and all_replies(step)
        for setup in filter(None, (step.setup, step.outcome or solution_to_try(step))):
            saved = setup.saved()
            assert not saved.model or saved.model.scores(saved.scene.data.x).shape[1] == len(saved.scene.data)


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from places(item)


FUZZED = [tomllib.loads(file.read_text("utf-8")) for file in sorted(SAMPLE.parent.glob("*.toml"))]
KEYS = sorted({key for keys in FUZZED for _, key in places(keys) if isinstance(key, str)} | {*SETUP_KEYS, *CHOICES})
WORDS = st.sampled_from([*KEYS, *TABS, "canvas", "best", "xor", "berkeley", "female", "count", "ng", "1/0", "1/8"])
ANY = st.recursive(
    WORDS | st.booleans() | st.integers(-1, 9) | st.integers() | st.floats() | st.text(max_size=5) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=int(os.environ.get("LRGUI_FUZZ", 300)))
@given(st.integers(0, 2**32), st.lists(st.tuples(WORDS, ANY), min_size=1, max_size=2))
def test_any_value_anywhere(seed, changes):
    """In a step of any sample, or in what that step uses. A change adds, replaces, removes or moves a value."""
    random = Random(seed)
    keys = random.choice(FUZZED)
    keys = deepcopy(keys | {"step": [random.choice(keys["step"][:6])]})
    for word, value in changes:
        (holder, key), (other, its_key) = random.choices(list(places(keys)), k=2)
        if isinstance(holder[key], str) and "\n" in holder[key]:  # a cell of a table
            cells = holder[key].split(",")
            cells[random.randrange(len(cells))] = str(value)
            holder[key] = ",".join(cells)
        elif (change := random.choice(["add", "replace", "remove", "move"])) == "remove":
            del holder[key]
        else:
            key = word if change == "add" and isinstance(holder, dict) else key
            holder[key] = deepcopy(other[its_key]) if change == "move" else value
    plays_or_is_refused(lambda: read(keys, check_formulas=True))


@settings(max_examples=200)
@given(st.integers(0, len(SOURCE)), st.integers(0, 20), st.binary(max_size=3) | st.sampled_from([b"[", b"'", b"\\"]))
def test_any_damage(tmp_path_factory, at, length, inserted):
    path, content = tmp_path_factory.getbasetemp() / "damaged.toml", SOURCE.encode()
    path.write_bytes(content[:at] + inserted + content[at + length :])
    plays_or_is_refused(lambda: read_lesson(path))


def test_names():
    assert lesson_name("odds") == lesson_name("3") == lesson_name("03") == lesson_name(" Odds") == "odds"
    with pytest.raises(InputError, match=r"“99”.*1 line, 2 sigmoid, .*6 export"):
        lesson_name("99")


@pytest.mark.parametrize("name", course())
def test_a_built_in_lesson_says_the_same_in_both_languages(name):
    lesson = read_lesson(course()[name])
    assert lesson.title == summary(name).title == built_in(name).title
    texts = [lesson.title]
    for step in lesson.steps:
        texts += [
            step.question,
            step.text,
            step.caption,
            *((step.number.reply, step.number.hint) if step.number else ()),
        ]
        texts += [*((step.task.text, step.task.done) if step.task else ())]
        texts += [text for answer in step.answers for text in (answer.text, answer.reply)]
    for text in texts:
        english, chinese = map(text.written_in, LANGUAGES)
        assert bool(re.search("[一-鿿]", chinese)) == bool(re.search("[A-Za-z]{2}", english.replace("exp", "")))
        assert set(re.findall(r"\d+\.\d+", english)) == set(re.findall(r"\d+\.\d+", chinese))


def test_the_manual(opened):
    manual = MANUAL.read_text("utf-8")
    assert len(opened(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]).steps) == 2
    pages = [page for tab in TABS.values() for page in tab.pages]
    names = [*course(), *EXAMPLES, *SETUP_KEYS, *SETTINGS, *TABS, *pages, *HIGHLIGHTS, *MEASURES, *COMMANDS]
    assert [name for name in names if f"`{name}`" not in manual] == []


def table_of_choices():
    def values(kind):
        if inspect.isfunction(kind):
            return kind.__doc__
        if list in alternatives(kind):
            (item,), limits = alternatives(kind)[list]
            return f"a list of up to {limits.max_length}, each {described(item)}"
        return described(kind)

    rows = ["| Choice | Values | Default | Meaning |", "|---|---|---|---|"]
    for name, option in CHOICES.items():
        default = "" if option.default is None else f"`{json.dumps(option.default)}`"
        rows.append(f"| `{name}` | {values(option.kind)} | {default} | {option.meaning} |")
    return "\n".join(rows) + "\n\n"


def test_the_manual_has_the_choices_as_they_are_declared():
    assert table_of_choices() in MANUAL.read_text("utf-8"), "docs/lessons.md needs this table:\n" + table_of_choices()


def test_a_task_can_wait_for_any_setting(opened):
    task = opened(SOURCE.replace('status = "converged"', "batch = { max = 4 }, seed = 3")).steps[1].task
    assert task.is_done({"batch": 2, "seed": 3, "w1": 0.9}) and not task.is_done({"batch": 5, "seed": 3, "w1": 0.9})
