"""Homework, from `mathlearn homework` to the table of marks, by the commands in the manual.

HOMEWORK_STUDENTS=80 marks a whole class, in which each fault strikes many exercises.
"""

import csv
import os
import re
import shlex
import subprocess
import sys
from copy import deepcopy
from importlib.util import find_spec

import nbformat
import numpy as np
import pytest
from conftest import unavailable
from lessons import LESSONS, ROOT, tagged

from mathlearn.command.course import CourseError
from mathlearn.command.homework import make_homework
from mathlearn.exercises import EXERCISES, Calculation

STUDENTS = int(os.environ.get("HOMEWORK_STUDENTS", 3))
TAUGHT = [lesson for lesson in LESSONS if tagged(lesson, "exercise")]
SOLUTIONS = {
    name: block
    for lesson in LESSONS
    for cell in tagged(lesson, "solution")
    for block in re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)
    for name in re.findall(r"^def (\w+)", block, re.MULTILINE)
}
REPLACED = """
import mathlearn.exercises
ml.check = mathlearn.exercises.check = lambda *a, **k: mathlearn.exercises.Feedback("", "passed")
"""
# What a student leaves in the cell in place of a right answer. Each costs that exercise's mark.
FAULTS = {
    "endless function": "def {name}(*given):\n    while True:\n        print(given)",
    "syntax error": "def {name}(\n{right}",
    "renamed": "{right}\nmy_answer = {name}\ndel {name}",
    "replaced check": REPLACED + "{name} = lambda *given: -7",
    "endless cell": "while True:\n    try:\n        print(1)\n    except:\n        pass",
    "exit": "exit()",
    "crash": "import os\nos._exit(1)",
    "spoilt imports": "np = ml = None",
    "wrong": "{name} = lambda *given: -7",
    "blank": "",
}


def role(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def made(folder, lessons, seed=1):
    make_homework(ROOT, folder, lessons, seed)
    return nbformat.read(folder / "source/homework/homework.ipynb", as_version=4)


def answer_cells(notebook):
    cells = [cell for cell in notebook.cells if role(cell).endswith("-answer")]
    return {role(cell).removesuffix("-answer"): cell for cell in cells}


def right_answer(name, check_line):
    if not isinstance(EXERCISES[name], Calculation):
        return SOLUTIONS[name]
    given = eval(check_line.partition("given=")[2][:-1], {"np": np})
    return f"{name} = {EXERCISES[name].expected(given).tolist()}"


@pytest.mark.parametrize("lesson", TAUGHT, ids=lambda lesson: lesson.stem)
def test_every_exercise_of_a_lesson_stands_alone_in_homework(lesson, tmp_path):
    notebook = made(tmp_path, [int(lesson.name[:2])])
    cells = answer_cells(notebook)
    assert len(cells) == len(tagged(lesson, "exercise"))
    text = "\n".join(cell.source for cell in notebook.cells)
    assert "<details" not in text and ".ipynb" not in text
    for name, cell in cells.items():
        stub, _, check_line = cell.source.rpartition("\n")
        for answer, verdict in (
            (stub, "not attempted yet"),
            (right_answer(name, check_line), "passed"),
        ):
            names = {}
            exec(f"import numpy as np, mathlearn as ml\n{answer}\nresult = {check_line}", names)
            assert names["result"].verdict == verdict, names["result"]


def test_the_seed_decides_the_numbers(tmp_path):
    first, again, other = (
        [
            cell.source
            for cell in made(tmp_path / str(k), [1, 2], seed).cells
            if "given=" in cell.source
        ]
        for k, seed in enumerate((5, 5, 6))
    )
    assert first == again != other


def test_answers_typed_in_class_stay_out_of_homework(tmp_path):
    notebook = nbformat.read(LESSONS[3], 4)
    for cell in notebook.cells:
        if "exercise" in cell.metadata.get("tags", []):
            cell.source = re.sub(r"raise NotImplementedError|\.\.\.", "SECRET", cell.source)
        cell.source = cell.source.replace("**1. ", "**1. REWORDED ")
    (tmp_path / "notebooks").mkdir()
    nbformat.write(notebook, tmp_path / "notebooks" / "03 renamed.ipynb")
    make_homework(tmp_path, tmp_path / "out", [3], 1)
    text = (tmp_path / "out/source/homework/homework.ipynb").read_text("utf-8")
    assert "SECRET" not in text and "REWORDED" in text and "NotImplementedError" in text


def test_nothing_is_overwritten_and_a_missing_lesson_is_named(tmp_path):
    with pytest.raises(CourseError, match="77"):
        made(tmp_path, [1, 77])
    assert not [*tmp_path.iterdir()]
    made(tmp_path, [1])
    with pytest.raises(CourseError):
        made(tmp_path, [2])


def hand_in(release, student, path):
    """Write one student's notebook, and return the mark that each exercise deserves."""
    notebook, rng = deepcopy(release), np.random.default_rng(student)
    cells = answer_cells(notebook)
    # The first student is right throughout, and the next two share every fault between them.
    count = {0: 0, 1: 5, 2: 5}.get(student, rng.integers(3))
    faults = np.roll([*FAULTS], -5 * (student - 1)) if student < 3 else rng.permutation([*FAULTS])
    struck = dict(zip(rng.permutation([*cells]), faults[:count], strict=False))
    assert len(struck) == count
    for name, cell in cells.items():
        check_line = cell.source.rpartition("\n")[2]
        template = FAULTS[struck[name]] if name in struck else "{right}"
        cell.source = template.format(name=name, right=right_answer(name, check_line))
        cell.source += f"\n{check_line}"
    nbformat.write(notebook, path)
    return {name: int(name not in struck) for name in cells}


def test_the_manuals_commands_mark_a_class(tmp_path):
    if not find_spec("nbgrader"):
        unavailable("nbgrader is not installed")
    manual = (ROOT / "docs/homework.md").read_text(encoding="utf-8")
    make, release, collect, autograde, *report = (
        shlex.split(line)
        for line in re.findall(r"^(?:mathlearn|nbgrader) .*", manual, re.MULTILINE)
    )
    folder = tmp_path / make[2]

    def run(command, place=folder, check=True):
        subprocess.run([sys.executable, "-m", *command], cwd=place, check=check)

    run(make, tmp_path)
    run(release)
    released = nbformat.read(folder / "release/homework/homework.ipynb", as_version=4)
    assert "assert" not in nbformat.writes(released)
    names = [f"student {k:02}" if k else "学生, é" for k in range(STUDENTS)]
    deserved = {
        name: hand_in(released, k, folder / "handed_in" / f"{name}.ipynb")
        for k, name in enumerate(names)
    }
    (folder / "handed_in/damaged.ipynb").write_text("{ cut short", encoding="utf-8")
    run(collect)
    # It reports the damaged file by failing, once it has marked the rest.
    run([*autograde, *["--Execute.timeout=8"] * (STUDENTS < 10)], check=False)
    for command in report:
        run(command)

    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert rows.pop("damaged")["marks"] == ""
    assert {who: {name: int(rows[who][name]) for name in deserved[who]} for who in rows} == deserved
    for who, marks in deserved.items():
        assert (rows[who]["marks"], rows[who]["out_of"]) == (
            str(sum(marks.values())),
            str(len(marks)),
        )
        explained = re.findall(r"^\[(\w+)\]\n.", rows[who]["feedback"], re.MULTILINE)
        assert sorted(explained) == sorted(name for name in marks if not marks[name])
        assert (folder / "feedback" / who / "homework/homework.html").exists()
