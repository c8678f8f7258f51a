"""Lesson 12's form, driven by the events that its own HTML carries."""

import json
import re
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from lessons import LESSONS, ROOT, cells
from test_reading_doubts import QUESTIONS

from mathlearn.figures import Chooser, explore
from mathlearn.language import set_language

CARS = ROOT / "data" / "cars.csv"
ASKED = [case for case in QUESTIONS[:-1] if case[0][0] not in "qg"]


@pytest.fixture
def chooser():
    return Chooser(CARS, "weight (lb)", "mpg")


def page(chooser):
    return BeautifulSoup(chooser.html().replace("<tr", "</tr><tr"), "html.parser")


def use(chooser, selector, value=True, place=0):
    event = json.loads(page(chooser).select(selector)[place]["data-event"])
    chooser.handle(event | {"value": value})


def upload(chooser, content, name="mine.csv"):
    content = content.encode() if isinstance(content, str) else content
    chooser.handle({"do": "upload", "name": name, "fits": True}, content)


@pytest.mark.parametrize("case", ASKED)
def test_every_question_is_answered_with_a_click(chooser, case):
    text, *readings = case
    for place, y in enumerate(readings):
        upload(chooser, text)
        assert chooser.chosen is None
        use(chooser, ".report button", place=place)
        assert chooser.data.y.tolist() == y


@pytest.mark.parametrize("case", ASKED)
def test_the_language_changes_the_words_and_not_the_reading(case):
    def answered():
        chooser = Chooser(CARS, "weight (lb)", "mpg")
        upload(chooser, case[0])
        words = page(chooser).select_one(".report").text
        use(chooser, ".report button")
        return words, chooser.options, chooser.data.y.tolist(), list(chooser.data.skipped)

    english = answered()
    set_language("zh")
    try:
        chinese = answered()
    finally:
        set_language("en")
    assert chinese[1:] == english[1:]
    assert not re.search(r"[a-z]{2,} [a-z]{2,}", chinese[0])


def test_sheet_header_and_taking_an_answer_back(chooser):
    upload(chooser, (ROOT / "tests" / "workbooks" / "plants.ods").read_bytes(), "plants.ods")
    assert "'Plants'" in repr(chooser.data)
    use(chooser, "select", "Cover")
    assert chooser.chosen is None
    use(chooser, "[title^='Take back']")
    use(chooser, "[aria-label='y: price']")
    assert chooser.data.y.tolist() == [1234.5, 987, 14000, 2650.25]
    assert "2024-02-02 <ins>→ 20<" in chooser.html() and "left out: a summary" in chooser.html()
    upload(chooser, "1,2\n3,5\n4,9\n6,10\n")
    use(chooser, "[title='Read the names from line 2']")
    assert (chooser.data.y_name, chooser.data.y.tolist()) == ("5", [9, 10])


def test_columns_and_categories(chooser):
    use(chooser, "[aria-label='x: origin']")
    assert chooser.data.x_names == ("weight (lb)", "origin = Japan", "origin = USA")
    use(chooser, "[aria-label='y: weight (lb)']")
    assert (chooser.data.x_names[0], chooser.data.y_name) == ("mpg", "weight (lb)")
    upload(chooser, "g,y\n" + "1,2\n2,7\n3,4\n" * 2 + "1,1\n")
    use(chooser, "[aria-label='categories: g']")
    assert chooser.data.x_names == ("g = 2", "g = 3")


def test_no_result_outlives_its_file(chooser, tmp_path):
    count, figure = chooser.follow(lambda data: len(data.y)), chooser.follow(explore)
    assert count.result() == ("cars.csv\n392", None)
    for event in [
        {"do": "open", "value": str(tmp_path / "absent.csv")},
        {"do": "upload", "name": "large.csv", "fits": False},
        {"do": "set", "name": "decimal", "value": ","},
    ]:
        chooser.handle(event)
        assert figure.view()[1] is None and "392" not in count.view()[0] + chooser.html()
        with pytest.raises(ValueError, match="No data is chosen"):
            chooser.data  # noqa: B018
    again = Chooser(CARS, 1, 0)
    again.take_over(chooser)
    upload(again, "a,b\n1,2\n2,5\n4,6\n")
    assert count.result()[0] == "mine.csv\n3"
    assert "mine.csv" in figure.view()[1].to_svg()


def test_answers_are_not_carried_to_the_next_file(chooser):
    for _ in range(2):
        upload(chooser, "x;y\n1;1,234\n2;2,500\n")
        assert chooser.chosen is None
        use(chooser, ".report button")
        assert chooser.chosen


def test_a_files_text_stays_text(chooser):
    shown = chooser.follow(lambda data: data.y_name)
    upload(chooser, "<i>'x,<i>y\n1,2\n2,5\n3,<i>\n4,6\n", "<i>.csv")
    assert chooser.data.y_name == "<i>y"
    assert "<i>" not in chooser.html() + shown.view()[0]


def test_the_form_needs_no_host():
    code = f"import sys, mathlearn.figures as f; f.Chooser({str(CARS)!r}, 1, 0).html()"
    loaded = subprocess.check_output([sys.executable, "-c", f"{code}; print(*sys.modules)"])
    assert not {b"ipywidgets", b"IPython", b"matplotlib", b"pandas"} & set(loaded.split())


def test_a_code_within_the_range_can_be_typed(chooser):
    upload(chooser, "x,y\n1,5\n2,0\n3,-4\n4,-1.5\n5,9\n")
    use(chooser, "input[size]", "0, −1,5")
    assert chooser.data.y.tolist() == [5, -4, 9]


@pytest.mark.parametrize("x", [["weight (lb)"], ["horsepower", "origin"]])
def test_every_step_of_lesson_12_has_a_result(x, monkeypatch):
    """A follower shows an error as text, so running the notebook cannot find one."""
    monkeypatch.chdir(ROOT / "notebooks")
    names, steps = {}, []
    monkeypatch.setattr(Chooser, "follow", lambda _, make: steps.append(make))
    for cell in cells(LESSONS[12]):
        if cell.cell_type == "code" and "exercise" not in cell.metadata.get("tags", []):
            exec(cell.source, names)
    assert len(steps) > 8
    assert all(make(Chooser(CARS, x, "mpg").data) for make in steps)
