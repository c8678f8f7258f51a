"""The checker in Chinese, and the full-width punctuation of a Chinese keyboard."""

import re
import subprocess
import sys

import pytest
from answers import written

import mathlearn as ml
from mathlearn.exercises import EXERCISES, Calculation, Exercise, Mistake, check
from mathlearn.full_width import full_width_note
from mathlearn.language import tr

CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.fixture
def chinese():
    ml.set_language("zh")
    yield
    ml.set_language("en")


def test_every_message_and_question_has_its_chinese(chinese):
    for exercise in EXERCISES.values():
        texts = [tr(each.message) for each in (*exercise.mistakes, *exercise.traps)]
        texts += [exercise.ask(exercise.given)] if isinstance(exercise, Calculation) else []
        assert [text for text in texts if not CHINESE.search(text)] == []


def test_feedback_is_chinese_and_a_teachers_message_is_left_alone(chinese):
    feedback = check(written("gradient", "return X.T @ (y - X @ theta) / m"))
    assert feedback.kinds == ["mistake", "reread", "example"]
    assert all(CHINESE.search(text) for text in (feedback.heading, *feedback.paragraphs))
    own = Exercise(lambda x: 2 * x, [3, 4], [Mistake("Not {x}².", lambda x: x * x)])
    assert check(lambda x: x**2, own).paragraphs[0] == "Not {x}²."


@pytest.mark.parametrize(
    ("source", "named"),
    [
        ("def f（x，y）：\n    return x", "（，）："),
        ("x = 1\nprint(“a”)", "“”"),
        ("a = 【1、2】", "【、】"),
        ("print('（文本）'， 1)  # 注释：", "，"),
        ('"""说明：\n（一）"""\nx = (', ""),
    ],
)
def test_full_width_signs_are_named_but_not_in_text_or_comments(source, named):
    changes = full_width_note(source).splitlines()[1:]
    assert len(changes) == len(named)
    assert all(sign in line for sign, line in zip(named, changes, strict=True))


def test_ipython_shows_the_note_once():
    code = (
        "from IPython import InteractiveShell; shell = InteractiveShell.instance()\n"
        "from mathlearn.hosts.syntax_notes import explain_syntax_errors as hook; hook(); hook()\n"
        "shell.run_cell('x = 1\\nprint\\uff08x)'); shell.run_cell('print(1 +')"
    )
    run = subprocess.run([sys.executable, "-X", "utf8", "-c", code], capture_output=True)
    assert run.stderr.decode().splitlines() == full_width_note("x = 1\nprint（x)").splitlines()
