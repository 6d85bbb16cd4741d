"""How fast training goes."""

import math

FLAT_OUT = math.inf


def automatic_pace(steps_taken: int, *, long_steps: bool) -> float:
    """Steps a second: slow enough to follow at first, then 2.5 times faster each second, so 10,000 take 8 seconds.

    Newton and BFGS take few and long steps, each worth watching.
    """
    return 2 + 0.4 * steps_taken if long_steps else 5 + 0.9 * steps_taken
