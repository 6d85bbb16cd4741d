"""How large a data set may be."""

MAX_POINTS = 2_000_000
MAX_CLASSES = 8
MAX_MAGNITUDE = 1e100  # squares and their sums stay finite
