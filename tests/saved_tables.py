"""Random tables whose truth is known, and the ways in which programs save them."""

import csv
import io
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import pandas as pd

LEVELS = [
    ["red", "green", "blue"],
    ["female", "male"],
    ["None", "Some", "Lots"],
    ["EU", "NA", "AS"],
    ["Total", "Partial", "None"],
    ["Max", "Min", "Mid"],
    ["low", "average", "high"],
    ["#1", "#2", "#3"],
    ["# 1", "# 2", "rest"],
    ["007", "A12", "B7"],
    ["18-24", "25-34", "35+"],
    ["New York", "Los Angeles", "Rome"],
    ["Smith, J.", "a;b", "c|d"],
    ['5" nail', 'the "big" one', "it's"],
    ["two\nlines", "one line"],
    ["(none)", "[other]", "all"],
    ["a", "b", "c", "d"],
    ["Group: A", "Group: B"],
    ["<5", "5 to 10", ">10"],
    ["0-1", "2-3", "4+"],
    ["+", "++", "+++"],
    ["1st", "2nd", "3rd"],
    ["mean", "gentle", "count"],
]
CLASSES = [
    [0, 1],
    [0, 1],
    ["no", "yes"],
    [False, True],
    [0, 1, 2],
    [-1, 1],
    ["cat", "dog", "owl"],
    ["type 1", "type 2"],
]
WORDS = {
    "gbk": ["北京", "上海", "广州"],
    "big5": ["臺北", "高雄", "臺中"],
    "cp932": ["東京", "大阪", "さいたま"],
    "cp949": ["서울", "부산", "대구"],
    "cp1250": ["Łódź", "Plzeň", "Győr", "žena", "muž", "średni"],
    "cp1251": ["Москва", "Казань", "Тверь"],
    "cp1252": ["Köln", "Orléans", "Málaga", "São Paulo", "Tromsø", "très"],
}
NAMES = ["age", "dose", "Body mass", "x1", "size (cm)", "a,b", "Q3", "site", "kind", "when", "score", "level", "v.2"]
TITLES = [["A small trial"], ["Table 1: results, by site", ""], ["Exported 2024-03-10", "Source: the lab", ""]]


@dataclass(frozen=True)
class Truth:
    frame: pd.DataFrame  # of Python's own values, with None in the gaps; the label is called y
    encoding: str  # one that can hold its words

    @property
    def complete(self):
        return self.frame.notna().all(axis=1).to_numpy()

    @property
    def features(self):
        return [name for name in self.frame if name != "y"]


@dataclass(frozen=True)
class Saved:
    content: bytes
    answers: dict[str, str]  # to the questions that the reader may ask
    blank_rows: tuple[int, ...] = ()  # in a sheet, one stands above each of these rows


def pick(random, choices):
    return choices[random.integers(len(choices))]


def random_truth(random):
    """No level or class goes with the rows that have gaps, and a column of words is not half numbers such as 007."""
    while True:
        truth = _any_truth(random)
        words = truth.frame[[name for name, cells in truth.frame.items() if name == "y" or str in map(type, cells)]]
        whole = (
            words[truth.complete].nunique().equals(words.nunique()) and truth.frame[truth.complete].nunique().min() > 1
        )
        if whole and (2 * (words == "007").sum() < words.count()).all():
            return truth


def _any_truth(random):
    height = pick(random, [5, 6, 9, 14, 30, 80])
    encoding = pick(random, ["utf-8"] * 12 + ["utf-8-sig", "utf-16", *WORDS])

    def some_of(values):
        return [values[k] for k in random.permutation(np.resize(range(len(values)), height))]

    def foreign():
        return random.permutation(WORDS.get(encoding) or pick(random, list(WORDS.values())))[:3].tolist()

    kinds = [
        lambda: random.normal(0, 10.0 ** random.integers(-1, 4), height).round(pick(random, [1, 2, 3, 6])).tolist(),
        lambda: random.normal(5, 2, height).round(1).tolist(),
        lambda: random.integers(18, 90, height).tolist(),
        lambda: some_of(pick(random, LEVELS)),
        lambda: some_of(pick(random, LEVELS)),
        lambda: some_of(foreign()),
        lambda: [date(2023, 1, 1) + timedelta(days) for days in random.integers(0, 700, height).tolist()],
    ]
    columns = [(name, pick(random, kinds)()) for name in random.permutation(NAMES)[: random.integers(1, 5)].tolist()]
    columns.insert(pick(random, [0, *[len(columns)] * 3]), ("y", some_of(pick(random, CLASSES))))
    frame = pd.DataFrame(dict(columns), dtype=object)
    for _ in range(pick(random, [0, 1, 2, height // 4])):  # never a whole row, which nothing tells from a blank one
        row, column = pick(random, [0, height - 1, random.integers(height)]), random.integers(frame.shape[1])
        if frame.iloc[row].notna().sum() > 1 and "NA" not in set(frame.iloc[:, column]):  # R itself confuses the two
            frame.iloc[row, column] = None
    return Truth(frame, encoding)


def as_pandas(truth, random):
    separator, mark = pick(random, [",.", ",.", ";,", "\t.", "\t,", "|.", ";."])
    options = {"index": bool(random.integers(2)), "quoting": pick(random, [0, 0, 0, csv.QUOTE_NONNUMERIC])}
    text = truth.frame.infer_objects().to_csv(sep=separator, decimal=mark, lineterminator="\n", **options)
    return _encoded(text, truth, mark)


def as_r(truth, random):
    """write.csv, write.csv2, and write.table with qmethod = "double"."""
    separator, mark, corner = pick(random, [(",", ".", ['""']), (";", ",", ['""']), (" ", ".", []), ("\t", ".", [])])
    row_names = bool(random.integers(2))

    def cell(value):
        if isinstance(value, str):
            return '"' + value.replace('"', '""') + '"'
        return "NA" if value is None else _plain(value, mark)

    rows = [corner * row_names + [*map(cell, truth.frame)]]
    rows += [[f'"{k}"'] * row_names + [*map(cell, row)] for k, row in enumerate(truth.frame.to_numpy(), 1)]
    return _encoded("".join(separator.join(row) + "\n" for row in rows), truth, mark)


def as_excel_text(truth, random):
    separator, mark, order = pick(random, [(",", ".", "mdy"), (";", ",", "dmy"), ("\t", ".", "dmy")])

    def cell(value):
        if isinstance(value, date):
            return f"{value:%m/%d/%Y}" if order == "mdy" else f"{value:%d.%m.%Y}"
        return "" if value is None else value if isinstance(value, str) else _plain(value, mark)

    rows, blank_rows = _sheet(truth, random)
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(map(cell, row) for row in rows)
    saved = _encoded(text.getvalue(), truth, mark)
    return Saved(saved.content, saved.answers | {"--dates": order}, blank_rows)


def as_workbook(truth, random):
    rows, blank_rows = _sheet(truth, random)
    engine, margin = pick(random, ["openpyxl", "odf"]), int(random.integers(2))
    frame = pd.DataFrame(rows, dtype=object)
    frame.to_excel(file := io.BytesIO(), header=False, index=False, engine=engine, startrow=margin, startcol=margin)
    return Saved(file.getvalue(), {"--header": "yes"}, blank_rows)


WRITERS = [as_pandas, as_r, as_excel_text, as_workbook]


def _sheet(truth, random):
    """Perhaps with a title, and a blank row among the data."""
    height, width = truth.frame.shape
    rows = truth.frame.to_numpy().tolist()
    blank_rows = (int(random.integers(1, height)),) if height > 1 and random.random() < 0.3 else ()
    for k in blank_rows:
        rows.insert(k, [None] * width)
    titles = [[title or None, *[None] * (width - 1)] for title in pick(random, [[], [], [], *TITLES])]
    return [*titles, list(truth.frame), *rows], blank_rows


def _plain(value, mark):
    return f"{value:.15g}".replace(".", mark) if isinstance(value, float) else str(value).upper()


def _encoded(text, truth, mark):
    answers = {"--encoding": truth.encoding, "--decimal": {".": "point", ",": "comma"}[mark], "--header": "yes"}
    return Saved(text.encode(truth.encoding), answers)
