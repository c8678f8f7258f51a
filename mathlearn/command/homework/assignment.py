"""Copy the lessons' exercises into the source notebook of an nbgrader assignment."""

import ast
import re
import secrets
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ...exercises import EXERCISES, Calculation
from ...exercises.paper import fresh_numbers
from ...language import current_language, set_language, to_translate, tr
from ..course import CourseError, make_folder, write_new_file
from ..pages.book import Chapter, Edition, read_book

ASSIGNMENT = "homework"
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}

CONFIG = """\
from mathlearn.command.homework.plugins import configure

c = get_config()
configure(c, "{language}")
"""

INTRODUCTION = to_translate(
    "# Homework\n\n"
    "Each exercise is worth one mark. Write your answer in the cell under its question, and keep "
    "the names that are given there. Run the cell to see whether the answer is right.\n\n"
    "Before you hand in this file, choose **Kernel > Restart Kernel and Run All Cells**, and save "
    "it."
)

# nbgrader puts its own line in place of the first two.
ANSWER = "### BEGIN SOLUTION\n### END SOLUTION\n{stub}\n\n\n{check}"

TEST = """\
# {remark}
### BEGIN HIDDEN TESTS
import sys

# Load mathlearn again, in case a cell above has replaced a part of it.
for _module in [*sys.modules]:
    if _module.partition(".")[0] == "mathlearn":
        del sys.modules[_module]
{imports}

_feedback = {check}
assert _feedback.passed, _feedback
### END HIDDEN TESTS"""

DONE = to_translate(
    "The assignment is {path} (exercises: {count}, seed: {seed}).\n"
    "To make the students' copy, run this in {folder}:\n"
    "    nbgrader generate_assignment {assignment}\n"
    "Marking runs the students' code with your permissions. The course's solutions are public."
)


def make_homework(
    course: Path, folder: Path, numbers: Sequence[int], seed: int | None, language: str = "en"
) -> None:
    set_language(language)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    cells = [_graded(new_markdown_cell(tr(INTRODUCTION)), "introduction")]
    cells.append(_graded(new_code_cell(_imports()), "imports"))
    for chapter in _chosen(course, numbers):
        cells += _lesson_cells(chapter, seed)
    source = folder / "source" / ASSIGNMENT / f"{ASSIGNMENT}.ipynb"
    config = folder / "nbgrader_config.py"
    if source.exists() or config.exists():
        raise CourseError(
            tr("{folder} already holds an assignment. Choose a new folder.", folder=folder)
        )
    for path in (folder, source.parent, folder / "handed_in"):
        make_folder(path)
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    write_new_file(source, nbformat.writes(notebook).encode("utf-8"))
    write_new_file(config, CONFIG.format(language=language).encode("utf-8"))
    count = sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in cells)
    print(tr(DONE, path=source, count=count, seed=seed, folder=folder, assignment=ASSIGNMENT))


def _imports() -> str:
    language = current_language()
    setting = "" if language == "en" else f'\n\nml.set_language("{language}")'
    return "import numpy as np\n\nimport mathlearn as ml" + setting


def _chosen(course: Path, numbers: Sequence[int]) -> list[Chapter]:
    """As the handouts have them: without the answers that were typed into a copy."""
    language = current_language()
    edition = Edition(solutions=False, live=False, language=language, first_language=language)
    book = read_book(course, edition)
    by_number = {int(each.name[:2]): each for each in book if each.name[:2].isdigit()}
    for number in numbers:
        if number not in by_number:
            known = ", ".join(map(str, by_number))
            raise CourseError(
                tr(
                    "There is no lesson {number}. The lessons are {known}.",
                    number=number,
                    known=known,
                )
            )
    return [by_number[number] for number in sorted(set(numbers))]


def _lesson_cells(chapter: Chapter, seed: int) -> list[NotebookNode]:
    lesson, source = chapter.source, chapter.cells
    cells = [
        cell
        for question, exercise in pairwise(source)
        if "exercise" in exercise.metadata.get("tags", [])
        for cell in _exercise_cells(lesson, question.source, exercise.source, seed)
    ]
    if not cells:
        raise CourseError(tr("{lesson} has no exercises.", lesson=lesson.name))
    title = source[0].source.partition("\n")[0].lstrip("# ")
    return [new_markdown_cell(f"## {title}"), *cells]


def _exercise_cells(lesson: Path, question: str, code: str, seed: int) -> Iterator[NotebookNode]:
    name, stub = _split(lesson, code)
    exercise = EXERCISES[name]
    own_seed = zlib.crc32(f"{seed} {name}".encode())  # the same whichever lessons are chosen
    question = re.sub(r"\A\s*#.*\n", "", question).strip()  # the heading above the first exercise
    if isinstance(exercise, Calculation):
        # The numbers are written out, so that another version of NumPy cannot draw other ones.
        numbers = fresh_numbers(exercise, own_seed)
        label = "".join(re.findall(r"\A\*\*.*?\*\*[ ：。]?", question))
        question = label + re.sub(r"[*_<$]", r"\\\g<0>", exercise.ask(numbers))
        practice = marking = f'ml.check({name}, "{name}", given={_literal(numbers)})'
    else:
        question = re.sub(r"\[([^][]*)\]\([^()]*\.ipynb[^()]*\)", r"\1", question)  # dead links
        practice, marking = f"ml.check({name})", f'ml.check({name}, "{name}", seed={own_seed})'
    yield _graded(new_markdown_cell(question), f"{name}-question")
    answer = new_code_cell(ANSWER.format(stub=stub, check=practice))
    yield _graded(answer, f"{name}-answer", solution=True, locked=False)
    remark = tr("Your teacher uses this cell to mark the answer above.")
    test = TEST.format(remark=remark, imports=_imports(), check=marking)
    yield _graded(new_code_cell(test), name, grade=True, points=1)


def _split(lesson: Path, code: str) -> tuple[str, str]:
    """The name of the exercise that a cell's last line checks, and the code above that line."""
    try:
        last = ast.parse(code).body[-1]
    except (SyntaxError, IndexError):
        last = None
    match last:
        case ast.Expr(ast.Call(args=[ast.Name(name), *_])) if name in EXERCISES:
            return name, "\n".join(code.splitlines()[: last.lineno - 1]).rstrip()
    raise CourseError(
        tr(
            "An exercise cell of {lesson} does not end by checking one of the course's "
            "exercises:\n{code}",
            lesson=lesson.name,
            code=code,
        )
    )


def _literal(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})"
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return repr(value.item() if isinstance(value, np.generic) else value)


def _graded(cell: NotebookNode, name: str, **roles: Any) -> NotebookNode:
    usual = {"grade": False, "solution": False, "task": False, "locked": True}
    cell.metadata["nbgrader"] = {"schema_version": 3, "grade_id": name, **usual, **roles}
    return cell
