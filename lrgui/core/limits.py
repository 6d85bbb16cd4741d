"""How large a data set may be."""

MAX_POINTS = 2_000_000
MAX_CLASSES = 8
MAX_MAGNITUDE = 1e100  # squares and their sums stay finite
MAX_TERMS = 1_000  # weights a class, beside its bias
MAX_NUMBERS = 100_000_000  # rows times terms: 800 MB
MAX_CASES = 999_999_999  # that the rows stand for, when they have counts
