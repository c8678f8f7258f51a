"""Where a file can be read two ways, the reader settles it by a rule or asks. Each answer works."""

import numpy as np
import pandas as pd
import pytest
from lessons import ROOT

from mathlearn.reading import Question, read_data, read_table

GROUPS = "g,x,y\nA,1,2\nB,2,3\nC,4,8\nD,7,11\n"
RISING = "x,y\n1,2.1\n2,4.2\n4,8.1\n5,9.9\n7,14.2\n"
RISEN = [2.1, 4.2, 8.1, 9.9, 14.2]
# A file, and the y that each of the question's answers gives, in order.
QUESTIONS = [
    ("x;y\n1;1,234\n2;2,500\n", [1.234, 2.5], [1234, 2500]),
    ('x,y\n1,"1,234"\n2,"2,500"\n', [1.234, 2.5], [1234, 2500]),
    ("x\ty\n1\t1.234\n2\t2.345\n3\t3,5\n", [1.234, 2.345], [1234, 2345, 3.5]),
    ("x\ty\n1\t1,234\n2\t2,345\n3\t3,5\n", [1.234, 2.345, 3.5], [1234, 2345]),
    ('q,x,y\n"1,2",1,1.234\n"2,3",2,2.345\n', [1.234, 2.345], [1234, 2345]),
    ("x;y\n1;1.5\n2;2,5\n3;4\n", [1.5, 4], [2.5, 4]),
    ("x,y\n1,01/02/2024\n2,03/02/2024\n", [0, 2], [0, 60]),
    (RISING + "8,9 p\n", [*RISEN, 9], RISEN),
    ("x,y\n1,900K\n2,850K\n3,1.2M\n", [900, 850, 1.2], [900, 850]),
    (RISING + "8,(7.5)\n", [*RISEN, 7.5], RISEN, [*RISEN, -7.5]),
    (RISING + "8,-999\n", RISEN, [*RISEN, -999]),
    (RISING + "8,9999\n", RISEN, [*RISEN, 9999]),
    (RISING + "8,-777\n9,-777\n", RISEN, [*RISEN, -777, -777]),
    ("x,y\n1,1500\n2,20\n3,-999\n4,4000\n", [1500, 20, 4000], [1500, 20, -999, 4000]),
    ("10,20\n52.5,1.5\n61.5,2.5\n", [1.5, 2.5], [20, 1.5, 2.5]),
    ("0.5,1\n30,40\n35,44\n38,51\n", [40, 44, 51], [1, 40, 44, 51]),
    ("dose,10,20\nA,12,25\nB,9,31\n", [25, 31], [20, 25, 31]),
    ("x,y\n1,2\n2,3\n4,8\n7,13\n5,9\n", [2, 3, 8, 9], [2, 3, 8, 13, 9]),
    (GROUPS + "Total,15,26\n", [2, 3, 8, 11], [2, 3, 8, 11, 26]),
    ("x,y\n1,2\n2,3\nx,z\n1,20\n2,35\n", [2, 3], [20, 35], [2, 3, 20, 35]),
    ("x,y,\n101,1,2\n205,2,4\n", [2, 4], [2, 4], [2, 4]),
]


def read(text, x=-2, y=-1, **options):
    return read_table(text.encode(), **options).select(x, y)


@pytest.mark.parametrize("case", QUESTIONS)
def test_each_answer_gives_its_reading(case):
    text, *readings = case
    with pytest.raises(Question) as asked:
        read(text)
    answers = asked.value.answers.values()
    assert [read(text, **options).y.tolist() for options in answers] == readings
    assert all(f"{name}=" in str(asked.value) for options in answers for name in options)


def test_row_names_move_every_name():
    text = "x,y,\n101,1,2\n205,2,4\n"
    assert read(text, "x", "y", row_names=True).x.tolist() == [1, 2]
    assert read(text, "x", "y", row_names=False).x.tolist() == [101, 205]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("x,y\n1,2\n2,3\n4,8\n7,11\n14,24\n", [6]),
        (GROUPS + "Σ,14,24\n\nSource: made up\n", [6, 8]),
        (GROUPS + "Mittelwert,3.5,6\n", [6]),
        (GROUPS + ",3.5,24\n", [6]),
        ("g,x,y\nWorld,14,24\nA,1,2\nB,2,3\nC,4,8\nD,7,11\n", [2]),
        ("g,x,y\nA,1,2\nB,2,3\n,3,5\nC,4,8\nD,7,11\n,11,19\n,14,24\n", [4, 7, 8]),
        ("g,x,y\nA,1,2\nB,2,3\nE,5,?\nC,4,8\nD,7,11\nAll,19,24\n", [4, 7]),
    ],
)
def test_summaries_are_found_by_arithmetic(text, left_out):
    data = read(text)
    assert (data.y.tolist(), list(data.skipped)) == ([2, 3, 8, 11], left_out)


def test_ordinary_tables_lose_no_row_and_are_seldom_asked_about():
    rng, asked = np.random.default_rng(0), 0
    names = ["Al", "Bo", "Charlotte", "Dev", "Eve", "Maximilian"]
    for _ in range(300):
        m, top = rng.integers(5, 40), rng.choice([5, 20, 200])
        rows = rng.uniform(0, top, (m, 2)).round(rng.choice([0, 0, 1]))
        text = "name,x,y\n" + "".join(f"{rng.choice(names)},{x:g},{y:g}\n" for x, y in rows)
        try:
            assert read(text).y.tolist() == rows[:, 1].tolist(), text
        except Question:
            asked += 1
    assert asked <= 6


@pytest.mark.parametrize("slip", ["3,5", "3,50", "1.2.3", "3.5x"])
@pytest.mark.parametrize("separator", ["\t", ";", "|"])
def test_one_slip_never_rescales_a_column(slip, separator):
    rows = [f"{1 + i / 8:.3f}{separator}{2 + i / 7:.3f}" for i in range(30)]
    rows[11] = f"2.375{separator}{slip}"
    try:
        data = read("\n".join([f"x{separator}y", *rows]))
    except Question:
        return
    assert data.x.max() < 5 and data.y.max() < 7


def test_a_name_from_any_header_row_finds_its_column():
    text = "time,level\ns,ppm\n1,2\n2,3\n"
    assert read(text, "s", "PPM").x_names == read(text, "time", "level").x_names == ("time",)


def test_the_summary_says_how_a_column_was_read():
    summary = repr(read("x;y\n1,5 kg;1.234\n2,5 kg;2.500\n"))
    for part in ("without its unit", "from the other columns", "mark of thousands"):
        assert part in summary


def test_categories_match_pandas():
    path, x = ROOT / "data" / "penguins.csv", ["species", "flipper length (mm)", "island"]
    data = read_data(path, x, "sex")
    theirs = pd.get_dummies(pd.read_csv(path), prefix_sep=" = ", drop_first=True, dtype=float)
    assert data.x.shape[1] == 5
    assert (data.x == theirs[list(data.x_names)]).all(axis=None)
    assert (data.y == theirs[data.y_name]).all()
    assert data.categories["species"] == ["Adelie", "Chinstrap", "Gentoo"]
    with pytest.raises(ValueError, match="y if it repeats 2"):
        read_data(path, "flipper length (mm)", "species")


def test_categories_with_gaps_spellings_and_codes():
    data = read("g,y\nred,1\nBlue,2\nRED ,4\n?,5\nblue,9\ngreen,\n")
    assert (data.x.tolist(), data.x_names) == ([1, 0, 1, 0], ("g = red",))
    assert data.skipped == {5: "no category for g", 7: "no number for y"}
    data = read("g,y\n10,1\n2,5\n3,4\n2,9\n", categories="g")
    assert data.x_names == ("g = 3", "g = 10")
