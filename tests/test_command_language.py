"""--language, on a course of one lesson in each language."""

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mathlearn import set_language
from mathlearn.command.arguments import run
from mathlearn.command.course import CourseError
from tools.lab_browser import serve

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    set_language("en")


def write_lesson(folder, text):
    folder.mkdir(parents=True, exist_ok=True)
    cells = [new_markdown_cell(text, id="text"), new_code_cell("1", id="code")]
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), folder / "00_start.ipynb")


@pytest.fixture
def course(tmp_path):
    write_lesson(tmp_path / "course/notebooks", "# Start")
    write_lesson(tmp_path / "course/notebooks/zh", "# 开始")
    return tmp_path / "course"


def test_a_copy_gets_chinese_when_asked_and_remembers_it(course, tmp_path, capsys):
    mine = tmp_path / "mine"
    run(["copy", str(mine), "--from", str(course)])
    assert not (mine / "notebooks/zh").exists()
    run(["copy", str(mine), "--language", "zh"])
    for flags, text, is_chinese in [([], "# 起步", True), (["--language=en"], "# 入门", False)]:
        write_lesson(course / "notebooks/zh", text)
        capsys.readouterr()
        run(["update", str(mine), *flags])
        assert nbformat.read(mine / "notebooks/zh/00_start.ipynb", 4).cells[0].source == text
        assert capsys.readouterr().out.splitlines()[-1].isascii() != is_chinese


def test_a_course_with_no_chinese_is_refused_and_the_copy_stays_english(tmp_path):
    write_lesson(tmp_path / "course/notebooks", "# Start")
    run(["copy", str(tmp_path / "mine"), "--from", str(tmp_path / "course")])
    with pytest.raises(CourseError, match="zh"):
        run(["update", str(tmp_path / "mine"), "--language=zh"])
    run(["update", str(tmp_path / "mine")])


def test_handouts_are_in_the_language_of_their_copy(course, tmp_path):
    run(["copy", str(tmp_path / "mine"), "--from", str(course), "--language=zh"])
    run(["export", str(tmp_path / "out"), "--from", str(tmp_path / "mine")])
    page = BeautifulSoup((tmp_path / "out/00_start.html").read_bytes(), "html.parser")
    assert (page.html["lang"], page.h1.text) == ("zh-CN", "开始")
    assert not page.select_one("[href$='#contents']").text.isascii()


def test_jupyterlab_opens_in_chinese_on_the_chinese_lesson(course, tmp_path, browser):
    run(["copy", str(tmp_path / "mine"), "--from", str(course), "--language=zh"])
    with serve(tmp_path / "mine") as lab, browser.new_page() as page:
        page.set_default_timeout(120_000)
        page.goto(f"{lab.url}/?token={lab.token}")
        page.get_by_role("heading", name="开始").wait_for()
        page.get_by_role("menuitem", name="运行").wait_for()
