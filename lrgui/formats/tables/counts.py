"""Signs that a table counts its cases instead of listing them. Read as classes, counts give a wrong fit."""

import re

from lrgui.core.messages import tr
from lrgui.formats.tables.numbers import value_of
from lrgui.formats.tables.questions import Counting, LikelyCounts
from lrgui.formats.tables.table import FEATURE_KINDS, Table

_TRIALS = re.compile(r"(?i)n|(?:n[ _.]?)?(?:trials|total|tested|exposed)|attempts|out[ _.]of|总数|总人数|试验次数")
_OUTCOME = re.compile(
    r"(?i)(?:n[ _.]?)?(?:yes|no|success(?:es)?|failures?|dead|died|alive|survived|cases|controls|pass(?:ed)?"
    r"|fail(?:ed)?|wins|losses)|是|否|(?:成功|失败|死亡|存活)数?"
)
_FAILURE = re.compile(r"(?i)(?:n[ _.]?)?(?:no|failures?|alive|controls|fail(?:ed)?|losses)|否|(?:失败|存活)数?")
_COUNT = re.compile(r"(?i)n|counts?|freq(?:uency)?|cases|频数|频次|人数|例数|计数")
_COUNT_OR_FEATURE = re.compile(r"(?i)number|people|patients|subjects")
_ROWS_STUDIED = 200
_WIDEST = 12  # in a wider table, only its name shows that a column counts


def counts_question(table: Table, label: int) -> LikelyCounts | None:
    """What to ask before the column `label` is read as one class for each row."""
    columns = table.columns
    name = columns[label].name
    if table.marked_counts is not None:
        return _stands_for_many(table, table.marked_counts, label)
    others = [k for k, column in enumerate(columns) if column.kind in FEATURE_KINDS and k != label]
    whole = [k for k in others if columns[k].whole] if len(others) > 1 else []  # a feature must be left
    named = [k for k in whole if any(each.fullmatch(columns[k].name) for each in (_TRIALS, _OUTCOME, _COUNT))]
    whole = named + [k for k in whole if len(others) <= _WIDEST and k not in named]
    if not whole and (columns[label].kind != "number" or columns[label].binary):
        return None
    rows = [row.cells for row in table.preview(_ROWS_STUDIED) if row.cells[label]]
    values = [value_of(row[label]) for row in rows]
    if (
        not columns[label].binary
        and len({v for v in values if 0 < v < 1}) > 1
        and not any(v < 0 or v > 1 for v in values)
    ):
        likely = (Counting(label, "trials", k) for k in named if _TRIALS.fullmatch(columns[k].name))
        message = tr("Does “{label}” hold proportions rather than classes?", label=name)
        return LikelyCounts(message, ("trials",), next(likely, None))
    for k in whole:
        other = columns[k].name
        pairs = [(a, b) for a, row in zip(values, rows, strict=True) if a >= 0 and (b := value_of(row[k])) >= 0]
        if columns[label].whole and pairs and _are_outcomes(pairs, name, other):
            message = tr("Do “{other}” and “{label}” count cases, such as successes out of trials or beside failures?")
            answer = _outcome_roles(table, pairs, label, k)
            return LikelyCounts(message.format(other=other, label=name), ("trials", "failures"), answer)
        if pairs or columns[label].kind == "text":
            groups = [tuple(row[j] for j in others if j != k) for row in rows]
            if _is_frequency(groups, [row[label] for row in rows], [value_of(row[k]) for row in rows], other):
                return _stands_for_many(table, k, label)
    if columns[label].whole and columns[label].categorical and len(set(values)) > 3 and _hardly_repeat(values):
        return LikelyCounts(tr("Does “{label}” count successes rather than name classes?", label=name), ("trials",))
    return None


def _stands_for_many(table: Table, place: int, label: int) -> LikelyCounts:
    message = tr("Does “{name}” say how many cases each row stands for?", name=table.columns[place].name)
    return LikelyCounts(message, ("counts",), Counting(label, "counts", place))


def _outcome_roles(table: Table, pairs: list[tuple[float, float]], label: int, other: int) -> Counting | None:
    """Which of two columns of counts has the successes, if their names or their numbers show it."""
    names = table.columns[label].name, table.columns[other].name
    if all(map(_OUTCOME.fullmatch, names)):
        swapped = _FAILURE.fullmatch(names[0]) and not _FAILURE.fullmatch(names[1])
        return Counting(other, "failures", label) if swapped else Counting(label, "failures", other)
    for hits, trials, rows in ((label, other, pairs), (other, label, [pair[::-1] for pair in pairs])):
        limit = len({n for _, n in rows}) == 1 or sum(k == n > 1 for k, n in rows) > 1
        if all(k <= n for k, n in rows) and (limit or _TRIALS.fullmatch(table.columns[trials].name)):
            return Counting(hits, "trials", trials)
    return Counting(other, "failures", label) if len({a + b for a, b in pairs}) == 1 else None


def _are_outcomes(pairs: list[tuple[float, float]], label: str, other: str) -> bool:
    """Each pair is a label and another whole number. That 0, 1 and 2 never exceed an age means nothing."""
    labels, others = ({pair[k] for pair in pairs} for k in (0, 1))
    if max(labels) < 2 or max(others) < 2:
        return False
    below, above = all(a <= b for a, b in pairs), all(a >= b for a, b in pairs)
    if (below and _TRIALS.fullmatch(other)) or (above and _TRIALS.fullmatch(label)):
        return True
    if _OUTCOME.fullmatch(label) and _OUTCOME.fullmatch(other):
        return True
    if above and len(labels) == 1 and len(others) > 2:  # the same number of trials in each row
        return True
    if len(labels) < 3 or labels in ({0, 1, 2}, {1, 2, 3}):
        return False
    reach_a_limit = below and (len(others) == 1 or sum(a == b > 1 for a, b in pairs) > 1)
    return reach_a_limit or len({a + b for a, b in pairs}) == 1 or _hardly_repeat([a for a, _ in pairs])


def _hardly_repeat(values: list[float]) -> bool:
    """Classes recur, or at least are numbered without a gap."""
    distinct = {value for value in values if value >= 0}
    return 2 * len(distinct) > len(values) and (min(distinct) > 1 or max(distinct) - min(distinct) >= len(distinct))


def _is_frequency(groups: list[tuple[str, ...]], labels: list[str], counts: list[float], name: str) -> bool:
    """A table of frequencies has each group of features at most once for each class."""
    distinct = len(set(groups))
    if distinct == len(groups) or len(set(zip(groups, labels, strict=True))) < len(groups):
        return False
    crossed = distinct > 2 and distinct * len(set(labels)) == len(groups)
    mostly_paired = 1 < distinct <= 2 * len(groups) / 3
    named = _COUNT.fullmatch(name) or (mostly_paired and _COUNT_OR_FEATURE.fullmatch(name))
    return bool(named) or (crossed and max(counts) > len(counts))
