import numpy as np
import pytest

from lrgui.core.messages import InputError, set_language
from lrgui.core.settings import SETTINGS, Settings
from lrgui.core.validation import Finite, Words, checked, listing, one_of, table, within

SHAPE = table(
    {
        "colour": one_of("red", "green"),
        "sides": within(int, 3, 8),
        "corners": one_of("none") | listing(listing(Finite, 2, 2), 1, 3),
        "parts": listing(table({"name": Words, "shown": bool}, "name"), 1, None),
    }
)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "It must be a table of keys, not []."),
        ({"color": "red"}, "“color”: There is no “color” here. Did you mean “colour”?"),
        ({"colour": "x - at `$[0]`"}, "“colour”: There is no “x - at `$[0]`” here. Use one of: red, green."),
        ({"colour": "\ud800"}, "“colour”: There is no “?” here. Use one of: red, green."),
        ({"colour": 1}, "“colour”: It must be one of red, green, not 1."),
        ({"sides": True}, "“sides”: It must be a whole number from 3 to 8, not True."),
        ({"corners": 1}, "“corners”: It must be “none”, or a list in square brackets, not 1."),
        ({"corners": []}, "“corners”: It must list from 1 to 3, not 0."),
        ({"corners": [[0, 0], [1]]}, "“corners.2”: It must list 2, not 1."),
        ({"corners": [[0, np.inf]]}, "“corners.1.2”: It must be a finite number, not inf."),
        ({"parts": []}, "“parts”: It is empty."),
        ({"parts": [{"name": "a"}, {"name": None}]}, "“parts.2.name”: It is missing."),
        ({"parts": [{"name": "a\ud800"}]}, r"“parts.1.name”: It must be text in quotes, not 'a\ud800'."),
        ({"parts": [{"name": "a", "shown": 1}]}, "“parts.1.shown”: It must be true or false, not 1."),
    ],
    ids=ascii,
)
def test_a_mistake_names_its_place_and_cause_in_both_languages(value, message):
    with pytest.raises(InputError) as english:
        checked(value, SHAPE)
    set_language("zh")
    with pytest.raises(InputError) as chinese:
        checked(value, SHAPE)
    assert str(english.value) == message
    assert chinese.value.place == english.value.place
    assert not {"must", "is", "or", "number", "list"} & set(str(chinese.value).split())


@pytest.mark.parametrize("name", [name for name, setting in SETTINGS.items() if setting.default is not None])
def test_a_default_is_within_its_own_range(name):
    assert checked(SETTINGS[name].default, SETTINGS[name].kind) == getattr(Settings(), name)


def test_which_settings_pose_another_problem():
    others = {"optimizer": "adam", "rate": 1, "steps": 1, "batch": 1, "seed": 1, "threshold": 0.1}
    assert Settings().same_problem(Settings(**others))
    for change in ({"loss": "squared"}, {"l2": 1}, {"degree": 2}, {"standardize": False}, {"holdout": 0.1}):
        assert not Settings().same_problem(Settings(**change))
    assert not Settings(holdout=0.1).same_problem(Settings(holdout=0.1, seed=1))
