from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lrgui.core.messages import InputError
from lrgui.core.typed_numbers import read_number

READ = {
    "1/118": 1 / 118,
    " −3 / 4 ": -0.75,
    "1/(2*118)": 1 / 236,
    "2*3/4": 1.5,
    "1e-3/2": 5e-4,
    "2^-5": 2**-5,
    "2**(-5)": 2**-5,
    "-2^2": -4,
    "3×10⁻⁵": 3 * 10.0**-5,
    "１／１１８": 1 / 118,
    "0。25": 0.25,
    "007": 7,
}


@pytest.mark.parametrize(("text", "value"), READ.items())
def test_what_people_type_is_read(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    "text",
    ["", "1/", "/2", "1/0", "0^-1", "1/2/2024", "2024-01-05", "1/2*118", "1 1/2", "1,5", "9^999", "abs(1)", "1½"],
)
def test_nothing_is_guessed(text):
    with pytest.raises(InputError, match="“"):
        read_number(text)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("019.e-*/^()²⁻ ", max_size=9), st.floats(allow_nan=False))
def test_any_text_gives_a_number_or_an_error_and_a_float_itself(text, value):
    with suppress(InputError):
        assert isinstance(read_number(text), float)
    assert read_number(repr(value)) == value
