"""Text files as people save them give the numbers that were typed, or a clear refusal."""

import csv
import io
import json
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathlearn.reading import Question, limits, read_data, read_table

AREA, RENT = [52.5, 61, 74.5], [1180.25, 1342.5, 1710]
ROWS = "52.5,1180.25\n61,1342.5\n74.5,1710\n"
CLEAN = "area,rent\n" + ROWS


def read(text, x=None, y=None, **options):
    return read_table(text.encode(), **options).select(x, y)


def test_shared_files_give_their_expected_fit(shared):
    expected = json.loads((shared / "inputs" / "expected.json").read_text(encoding="utf-8"))
    assert expected
    for name, answer in expected.items():
        data = read_data(shared / "inputs" / name, x=answer["x"], y=answer["y"])
        assert (len(data.y), len(data.skipped)) == (answer["rows"], answer["rows_reported_skipped"])
        line = np.polyfit(data.x, data.y, 1)
        assert line == pytest.approx([answer["slope"], answer["intercept"]], abs=1e-6), name


def test_shared_hard_cases(shared):
    cases = json.loads((shared / "inputs" / "cases.json").read_text(encoding="utf-8"))
    assert cases
    for case in cases:
        try:
            data = read_table(case["text"].encode(case["encoding"])).select(case["x"], case["y"])
        except ValueError as error:
            assert case["may_ask"] and "=" in str(error), case["kind"]
        else:
            assert data.x.tolist() == case["x_values"], case["kind"]
            assert data.y.tolist() == case["y_values"], case["kind"]


def messy_file(rng):
    """A file with a random combination of habits, and what a reader should find in it."""
    separator = rng.choice([",", ";", "\t", "|", "   "])
    decimal = rng.choice(".,")
    group = rng.choice(["", "", "'", " ", "." if decimal == "," else ","])
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "gbk"])
    names = rng.choice(
        [None, ["area", "rent"], [" Area ", "RENT"], ["面积", "租金"], ["2019", "2020"]]
    )
    label, quote_all = rng.choice([None, 0, 1, 2]), rng.random() < 0.2

    def line(cells, text):
        cells = list(cells)
        if label is not None:
            cells.insert(label, text)
        quoted = (f'"{c}"' if quote_all or separator[0] in c or not c else c for c in cells)
        return separator.join(quoted)

    def number(value):
        return f"{value:,.2f}".translate({ord(","): group, ord("."): decimal})

    lines = rng.choice([[], ["Rents by floor area", ""], ["# rents, by area,", "# of 2024"]])
    lines += [line(names, "flat")] if names else []
    rows, skipped = [], []
    for i in range(rng.choice([4, 9, 80, 1200])):
        row = [round(rng.uniform(-50, 900), 2), round(rng.uniform(500, 2e6), 2)]
        lines.append(line(map(number, row), rng.choice([f"flat {i}", "A", "near, 3 beds"])))
        rows.append(row)
        if rng.random() < 0.05:
            mark = rng.choice(["?", "NA", "", "***", "n.d.", "#DIV/0!"])
            lines.append(line(rng.sample([mark, number(7.5)], 2), "B"))
            skipped.append(len(lines))
    if rng.random() < 0.5:
        lines += ["", "Source: made up"]
        skipped.append(len(lines))
    raw = rng.choice(["\n", "\r\n", "\r"]).join(lines).encode(encoding)
    return raw, names, [j for j in range(3) if j != label][:2], rows, skipped


@pytest.mark.parametrize("seed", range(150))
def test_habits_in_combination(seed):
    raw, names, columns, rows, skipped = messy_file(random.Random(seed))
    try:
        data = read_table(raw).select(*columns)
    except Question:
        assert not names and len(rows) < 10  # among so few rows, the first may look like names
        data = read_table(raw, header=False).select(*columns)
    assert np.column_stack([data.x, data.y]).tolist() == rows
    assert list(data.skipped) == skipped
    if names:
        assert data.y_name == names[1]


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("sep=;\n" + CLEAN.replace(",", ";"), []),
        ("Exported,2024-01-31\nSamples,3\nBy,the lab\n\n" + CLEAN, []),
        ("# area,rent\n# ---------\n" + ROWS, []),
        ("Flat,Money\n" + CLEAN, []),
        ("area,rent\nm2,EUR\n" + ROWS, []),
        ("area,rent\n?,?\nabout 5,7\n" + ROWS, [2, 3]),
        ("area,rent\n# a remark, of no use\n" + ROWS + "# 80,1900\n", [6]),
        ("area,rent\n52.5,1180.25\narea,rent\n\n61,1342.5\n  \n74.5,1710\n,\n", [3]),
        ("area,rent\n" + ROWS.replace("\n", ",\n"), []),
        (CLEAN + "88,1,935.75\n90\n91,inf\n92,10²\n93,1_0\n", [5, 6, 7, 8, 9]),
        (CLEAN.replace("\n", "\r\r\n") + "88,?", [5]),
        ('area,rent,note\n52.5,1180.25,"a\nb"\n5,?,5" pipe\n61,1342.5\n74.5,1710,c\n', [4]),
        ('"area\n",rent\n' + ROWS + "5,?\n", [6]),
        ("id,area,rent\na,52.5,1180.25\nb,61,1342.5\nc,74.5,1710\nTotal,188,4232.75\n", [5]),
        ("id,area,rent\na,52.5,1180.25\n#z,1,2\nb,61,1342.5\nc,74.5,1710\n", [3]),
        ("area rent n\n52.5 1180.25 1\n80 2\n61 1342.5 3\n 74.5 1710 4 \n", [3]),
        ("# area rent\n" + ROWS.replace(",", " "), []),
        ("# area,rent\nND,ND\n" + ROWS, [2]),
        ('area,rent\n"floor\nm2",EUR\n' + ROWS, []),
        ("area\t\trent\n52.5\t1180.25\n61\t\t1342.5\n74.5\t1710\n", []),
        ("area rent\n52,5 1180,25\n61 1342,5\n74,5 1710\n", []),
        ('area,rent\n52.5, "$1,180.25"\n６１,  "$1,342.50"\n+7.45E1, $1710\n', []),
        ("area;rent\n52,5;1.180,25 €\n61;1\u202f342,5 €\n74,5;1.710 €\n", []),
    ],
)
def test_untidy_files(text, skipped):
    data = read(text, "area", "rent")
    assert (data.x.tolist(), data.y.tolist(), list(data.skipped)) == (AREA, RENT, skipped)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("country,2019,2020\nA,5,6\nB,7,9\n", ["country", "2019", "2020"], 2),
        ("area,2020\n5,6\n7,9\n", ["area", "2020"], 2),
        ("1990,2000\n1991,2010\n1992,2030\n", ["column 0", "column 1"], 3),
        ("a,b\n2000,2010\n5,6\n7,9\n", ["a", "b"], 3),
        ("Rents by floor area\n" + ROWS, ["column 0", "column 1"], 3),
        ("floor area   monthly rent\n1  2\n3  4\n", ["floor area", "monthly rent"], 2),
        ("<b>a</b>,$b$ & c\n" + ROWS, ["<b>a</b>", "$b$ & c"], 3),
        (",a,a\n0,1,2\n1,3,4\n", ["column 0", "a (column 1)", "a (column 2)"], 2),
    ],
)
def test_names(text, names, rows):
    table = read_table(text.encode())
    assert (table.names, len(table.select(-2, -1).y)) == (names, rows)


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2), st.sampled_from(".,")
)
def test_floats_are_read_exactly(values, decimal):
    text = "x\ty\n" + "".join(f"{i}.5\t{value!r}\n" for i, value in enumerate(values))
    every_line = range(1, len(values) + 2)
    assert read(text.replace(".", decimal), keep=every_line).y.tolist() == values


@pytest.mark.parametrize("scale", [1e-9, 1, 1.7e9, 1e12])
@pytest.mark.parametrize("flaw", ["", "5,about 7\n"])
def test_any_units(scale, flaw):
    values = (np.random.default_rng(0).uniform(1, 2, 2000) * scale).tolist()
    lines = [f"{value!r},{-value:.17e}\n" for value in values]
    data = read("".join(lines[:1500] + [flaw] + lines[1500:]))
    assert data.x.tolist() == (-data.y).tolist() == values


@given(st.lists(st.text('ab ,"\n', max_size=6), min_size=3, max_size=9))
def test_quoted_text_keeps_line_numbers(notes):
    file = io.StringIO()
    rows = [[i, note, i / 4] for i, note in enumerate(notes)]
    csv.writer(file, lineterminator="\n").writerows([["x", "note", "y"], *rows, [9, "", "?"]])
    data = read(file.getvalue(), "x", "y")
    assert data.y.tolist() == [row[2] for row in rows]
    assert list(data.skipped) == [file.getvalue().count("\n")]


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("x;y\n1,5;1,234\n2;2,500\n", [1.234, 2.5]),
        ("x;y\n1,5;1.234\n2;2.500\n", [1234, 2500]),
        ("x;y\n1;1,234\n2;0,500\n", [1.234, 0.5]),
        ("x;y\n1;1.234\n2;1.234.567\n", [1234, 1234567]),
        ("x,y\n1,1.234\n2,2.500\n", [1.234, 2.5]),
        ('x,y\n1.5,"1,234"\n2,"12,34,567"\n', [1234, 1234567]),
        ("x,y\n1,5%\n2,-7.5 %\n3,0.5\n4,6%\n", [0.05, -0.075, 0.06]),
    ],
)
def test_the_file_settles_the_decimal_mark(text, y):
    assert read(text).y.tolist() == y


def test_a_doubt_far_down_the_file_is_noticed():
    rows = [f"{i};{i % 900}\n" for i in range(5000)]
    rows[2501] = "2501;1.000\n"
    with pytest.raises(ValueError, match="two ways"):
        read("x;y\n" + "".join(rows))


@pytest.mark.parametrize("guess", ["cp1252", "cp1251", "cp1250", "cp437", "mac_roman"])
def test_a_wrong_encoding_does_not_spoil_a_unit(guess):
    raw = "x,y\n1°,£2.50\n2°,£3.50\n4°,£4.75\n".encode("cp1252")
    data = read_table(raw, encoding=guess).select()
    assert (data.x.tolist(), data.y.tolist()) == ([1, 2, 4], [2.5, 3.5, 4.75])


def test_options():
    assert read_table("Größe,é\n1,2\n".encode("cp850"), encoding="cp850").names == ["Größe", "é"]
    assert read("Doses\n10,20\n" + ROWS, 10, "20", header=2).y.tolist() == RENT
    assert read("2019,2020\n" + ROWS, header=False).x.tolist() == [2019, *AREA]
    assert read(CLEAN.replace(",", ":"), separator=":").y.tolist() == RENT
    assert read(CLEAN + "80,-999\n", missing=-999).skipped == {5: "no number for rent"}


def test_table_preview_and_several_columns():
    table = read_table(b"flat;T;t;rent\nA;52,5;1;1.180,25\nB;61;?;1.342,5\nC;70;3;9\nD;8;4;1\n")
    assert table.numeric_names == ["T", "t", "rent"]
    assert table.preview(2) == [["A", "52.5", "1", "1180.25"], ["B", "61", "", "1342.5"]]
    data = table.select(["t", 1], " RENT ")
    assert data.x.tolist() == [[1, 52.5], [3, 70], [4, 8]]
    assert repr(data).splitlines() == [
        "3 rows: rent against t, T",
        "1 row left out: line 3",
        "In column 'rent', a point was read as a mark of thousands.",
    ]
    assert repr(table.select("t", "T")).startswith("3 rows: T against t")
    assert read(CLEAN, y="area").x.tolist() == RENT


@pytest.mark.parametrize(
    ("dates", "days"),
    [
        (["2024-02-01", "2024/3/1"], [0, 29]),
        (["2024-02", "2024-03"], [0, 29]),
        (["1/2/2024 6:00 AM", "13/2/2024 12:00 PM"], [0.25, 12.5]),
        (["2/1/24", "2/13/24"], [0, 12]),
        (["01-Feb-24", "13-Mar-24"], [0, 41]),
        (['"Thursday, February 1st, 2024"', '"Friday, March 1st, 2024"'], [0, 29]),
        (["1. Februar 2024", "1. März 2024"], [0, 29]),
        (["1 février 2024", "1 juillet 2024"], [0, 151]),
        (["01FEB2024", "01MAR2024"], [0, 29]),
        (["Feb 2024", "Mar 2024"], [0, 29]),
        (["02/2024", "03/2024"], [0, 29]),
        (["2024M02", "2024-Q2"], [0, 60]),
        (["2024年2月", "2024年3月"], [0, 29]),
        (["2024.2.1", "2024.3.1"], [0, 29]),
        (["20240201", "20240301"], [0, 29]),
        (["2024-02-01 06:00", "2024-02-02 12:00:00"], [0.25, 1.5]),
        (["2024-02-01T06:00Z", "2024-02-02T14:00+02:00"], [0.25, 1.5]),
    ],
)
def test_dates_become_days(dates, days):
    data = read(f"when,y\n{dates[0]},1\n{dates[1]},2\n")
    assert (data.x.tolist(), data.x_names) == (days, ("when (days since 2024-02-01)",))
    assert "converted to days since 2024-02-01" in repr(data)


@pytest.mark.parametrize(
    ("text", "x", "message"),
    [
        ("", 0, "is empty"),
        (" \n\n", 0, "is empty"),
        ("area,rent\n", 0, "no rows of numbers"),
        ("area\n1\n2\n", 0, "two or more columns"),
        ("area,rent\n1,2\n", 0, "Fewer than two rows"),
        ("area,rent\n1,2\n1,3\n", 0, "'area' is constant"),
        (CLEAN, "size", "no column 'size': the columns are 'area', 'rent'"),
        (CLEAN, 2, "count from 0"),
        (CLEAN, [], "at least one"),
        ("a,b,c\n1,2,3\n4,5,6\n", None, "columns of numbers are 'a', 'b', 'c'"),
        ("city,y\nRome,1\nOslo,2\n", 0, "'city' holds text such as 'Rome'"),
        ("when,y\n2010-11,1\n2011-12,2\n2012-13,4\n", 0, "'when' holds dates"),
        ("x;y\n1;1.234\n2;987\n", 0, "two ways"),
        ("x\ty\n1\t987\n2\t2.650\n", 0, "two ways"),
        ("area,rent\n52.5,1,180.25\n61,1,342.50\n", 0, "Line 1 names only 2 of the 3"),
        ("area\n52,5\n61\n74,5\n", 0, "Line 1 names only 1 of the 2"),
        ('x,y,n\n1,2,a\n3,4,"\n5,6,"\n7,8,b\n', 0, "Line 3 opens a quote"),
        ('x,y\n1,2\n3,4\n5,"6\n7,8\n', 0, "Line 4 opens a quote"),
        (CLEAN + "\nage,height\n5,110\n6,116\n", 0, "second table seems to start on line 6"),
        ("1," * 1001 + "\n", 0, "limit of 1,000"),
    ],
)
def test_refusals(text, x, message):
    with pytest.raises(ValueError, match=message):
        read(text, x, 1)


@pytest.mark.parametrize(
    "option",
    [{"decimal": ";"}, {"separator": "ab"}, {"header": 0}, {"header": 99}, {"encoding": "nonsense"}]
    + [{"sheet": 0}, {"missing": "none"}],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        read(CLEAN, **option)


@pytest.mark.parametrize("form", ["png", "jpg", "pdf"])
def test_a_picture_is_refused(form):
    from matplotlib.figure import Figure

    file = io.BytesIO()
    Figure(figsize=(1, 1)).savefig(file, format=form)
    with pytest.raises(ValueError, match="not a table"):
        read_table(file.getvalue())


def test_a_blank_line_cannot_be_the_header():
    with pytest.raises(ValueError, match="no names on line 2"):
        read("area,rent\n\n" + ROWS, header=2)


def test_paths(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent.csv"):
        read_data(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="folder"):
        read_data(tmp_path)
    path = tmp_path / "租金 (2).CSV"
    path.write_text(CLEAN, encoding="utf-8")
    assert read_data(str(path)).y.tolist() == RENT
    with pytest.raises(ValueError, match="Web addresses"):
        read_data(path.as_uri())


def test_limits(tmp_path, monkeypatch):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 200 MB"):
        read_data(path)
    monkeypatch.setattr(limits, "MAX_CELLS", 5)
    with pytest.raises(ValueError, match="4 rows of 2 columns"):
        read(CLEAN)


def test_importing_loads_no_heavy_library():
    code = "import sys, mathlearn.reading; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "mathlearn.reading" in loaded
    assert not {"pandas", "chardet", "python_calamine"} & set(loaded)
