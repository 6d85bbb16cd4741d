"""Tables written into a lesson by hand."""

import numpy as np
import pytest

from lrgui.core.messages import InputError, set_language
from lrgui.data.examples import EXAMPLES
from lrgui.lessons.course import parse
from lrgui.lessons.reader import read

TRIAL = '''
features = ["dose", { en = "sex", zh = "性别" }, "day"]
classes = ["ill", "cured"]
categories = [{ feature = "sex", levels = [{ en = "female", zh = "女" }, "male, adult"], reference = "male, adult" }]
dates = ["day"]
interactions = [["性别", 0]]
extra = ["count", "test"]
rows = """
    1.5, Female, 1970-01-03, cured, 12, 0
    2, "male, adult", 1970-01-02 12:00, 0, 7, 1
"""
'''


def setup_of(points, step=""):
    head = 'format = "lrgui-lesson"\nversion = 2\ntitle = "t"\n'
    source = f'{head}[points.p]\n{points}\n[[step]]\ntext = "x"\npoints = "p"\n{step}'
    return read(parse(source.encode()), check_formulas=False).steps[0].setup


AS_LISTS = 'rows = [[1.5, "女", 1970-01-03, "cured", 12, 0], [2, "male, adult", 1.5, 0, 7, 1]]'


@pytest.mark.parametrize("points", [TRIAL, TRIAL.partition("rows =")[0] + AS_LISTS])
def test_a_table(points):
    data = setup_of(points).points.data()
    assert (data.x.tolist(), data.y.tolist()) == ([[1.5, 0, 2], [2, 1, 1.5]], [1, 0])
    assert (data.cases.tolist(), data.test.tolist()) == ([12, 7], [False, True])
    assert data.encoding.categories == ((1, ("female", "male, adult"), 1),)
    assert (data.encoding.dates, data.encoding.interactions) == ((2,), ((0, 1),))


def test_rows_copied_from_a_spreadsheet():
    assert setup_of('rows = """\n1.5\t2\t0\n3\t4\t1\n"""').points.data().x.tolist() == [[1.5, 2], [3, 4]]


def test_a_number_may_be_written_in_any_usual_way():
    rows = 'rows = """\n1e3, .5, 0.1, 0\n-2, +3., 0.30000000000000004, 1\n"""'
    assert setup_of(rows).points.data().x.tolist() == [[1000, 0.5, 0.1], [-2, 3, 0.1 + 0.2]]


def test_choices_follow_the_language():
    setup = setup_of(TRIAL, 'choices = { curves = "sex", case = { sex = "female", dose = 2 } }')
    set_language("zh")
    assert setup.saved().options == {"curves": "性别", "case": {"性别": "女", "dose": 2}}
    assert setup.points.data().encoding.categories[0].levels[0] == "女"


def test_some_features_of_an_example():
    whole = EXAMPLES["penguin_sexes"].make().data
    set_language("zh")
    setup = setup_of('example = "penguin_sexes"\nuse = ["Species"]', 'choices.across = "Species"\nweights = "best"')
    data = setup.points.data()
    assert np.array_equal(data.x, whole.x[:, 1:]) and data.features == (setup.saved().options["across"],) != (
        "Species",
    )
    assert setup.saved().model.weights.shape == (1, 3)


def test_weights_of_standardised_features():
    weights = "weights = { values = [1, 2, 3], center = [2000], scale = [10] }\nsettings.degree = 2"
    model = setup_of("rows = [[2020, 0], [1990, 1]]", weights).saved().model
    assert model.scores(np.array([[2020.0]])).item() == 1 + 2 * 2 + 3 * 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Female", "femal", "rows.1.2”.*Did you mean “female”"),
        ("1.5,", "high,", "rows.1.1”.*categories"),
        ("1.5,", "nan,", "rows.1.1”"),
        ("1970-01-03", "1970-13-03", "rows.1.3”.*not a date"),
        ("cured, 12", "2, 12", "rows.1.4”.*from 0 to 1"),
        (", 12,", ", 0,", "rows.1.5”"),
        (", 7, 1", ", 7", "rows.2”.*list 6, not 5"),
        ('adult", 1970', "adult, 1970", "quotation mark"),
        ('["day"]', '["sex"]', "twice"),
        ('["性别", 0]', '["sx", 0]', "interactions.1.1”.*“sex”"),
    ],
)
def test_a_mistake_is_reported_with_its_place(old, new, message):
    with pytest.raises(InputError, match=message):
        setup_of(TRIAL.replace(old, new, 1))
