"""What every lesson must have: links that resolve, pictures, and solutions that pass."""

import re

import numpy as np
import pytest
from lessons import (
    LESSONS,
    ROOT,
    cells,
    formulas,
    heading_at,
    is_live,
    pictures,
    prose,
    python_blocks,
    tagged,
)
from study_time import STATED, estimate

import mathlearn as ml
from mathlearn.exercises import EXERCISES

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
REFERENCE = re.compile(r"(?<![\w)\]])\((\d{1,2}\.\d{1,2})\)")
DRAWS = re.compile(r"^(figures\.[a-z]|ml\.explore)", re.MULTILINE)
TAGS = [
    (formula.lesson, tag)
    for lesson in LESSONS
    for formula in formulas(lesson)
    for tag in re.findall(r"\\tag\{(.*?)\}", formula.latex)
]
NUMBERS = {tag for _, tag in TAGS}
STUBS = [cell.source for lesson in LESSONS for cell in tagged(lesson, "exercise")]


def feedback(source, stub):
    """What the last line of an exercise's cell says, once `source` has run."""
    names = {"np": np, "ml": ml}
    exec(source, names)
    return eval(stub.splitlines()[-1], names)


@each_lesson
def test_equations_are_numbered_in_order(lesson):
    tags = [tag for name, tag in TAGS if name == lesson.name]
    assert tags == [f"{int(lesson.name[:2])}.{k + 1}" for k in range(len(tags))]


@each_lesson
def test_references_to_equations_resolve(lesson):
    for cell in cells(lesson):
        text = (
            "\n".join(re.findall("#.*", cell.source)) if cell.cell_type == "code" else cell.source
        )
        assert set(REFERENCE.findall(text)) <= NUMBERS, cell.source


def test_references_in_the_package_and_docs_resolve():
    for path in [*ROOT.glob("mathlearn/**/*.py"), *ROOT.glob("docs/*.md")]:
        assert set(REFERENCE.findall(path.read_text(encoding="utf-8"))) <= NUMBERS, path
    assert set().union(*(exercise.equations for exercise in EXERCISES.values())) <= NUMBERS


def test_links_resolve():
    pages = {
        path: path.read_text(encoding="utf-8")
        for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    }
    for lesson in [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/zh/*.ipynb")]:
        pages[lesson] = "\n".join(prose(c) for c in cells(lesson) if c.cell_type == "markdown")
    for path, text in pages.items():
        for target in re.findall(r"\]\((?!https:)([^)#\s]+)[^)]*\)", text):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"
    for lesson, following in zip(LESSONS, [*LESSONS[1:], LESSONS[0]], strict=True):
        assert f"]({following.name})" in cells(lesson)[-1].source
        assert f"]({following.name})" in pages[LESSONS[0]] or following == LESSONS[0]


@each_lesson
def test_a_lesson_reads_whole_before_it_is_run(lesson):
    code = [cell for cell in cells(lesson) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    ours = [output for output in outputs if "mathlearn" in output.get("metadata", {})]
    assert all(set(output.data) <= {"text/plain", "image/png"} for output in ours)
    drawing = [cell for cell in code if DRAWS.search(cell.source)]
    assert any(map(pictures, code))
    assert all(map(pictures, drawing))
    assert not [output for output in outputs if output.get("name") == "stderr"]
    assert not re.search(r"(?i)nbval|sys\.path|%matplotlib", lesson.read_text(encoding="utf-8"))


@each_lesson
def test_a_lesson_is_small(lesson):
    assert lesson.stat().st_size < 1_000_000


@each_lesson
def test_the_stated_times_are_honest(lesson):
    time = estimate(lesson)
    stated = STATED.search(" ".join(cells(lesson)[0].source.split()))
    assert stated, f"The first cell should say: {time.sentence}"
    assert abs(int(stated["main"]) - time.main) <= 5, time
    assert abs(int(stated["whole"] or stated["main"]) - time.main - time.exercises) <= 5, time
    assert 5 * round(time.main / 5) <= 55, f"Move something to Going deeper. {time}"


@each_lesson
def test_a_broken_answer_costs_no_picture_of_the_main_path(lesson):
    """Run All stops at a syntax error, and it has already cleared every output below."""
    first, recap = heading_at(lesson, "Exercises"), heading_at(lesson, "Recap")
    assert all(cell in cells(lesson)[first:recap] for cell in tagged(lesson, "exercise"))
    answers = {
        name
        for cell in tagged(lesson, "exercise")
        for name in re.findall(r"^def (\w+)", cell.source, re.MULTILINE)
    }
    for cell in cells(lesson)[first : heading_at(lesson, "Going deeper")]:
        draws_an_answer = answers & set(re.findall(r"\w+", cell.source))
        assert draws_an_answer or not pictures(cell), f"Move above the exercises: {cell.source}"


@pytest.mark.parametrize("lesson", LESSONS[1:], ids=lambda lesson: lesson.stem)
def test_exercises_have_a_checked_cell_hints_and_a_solution_that_passes(lesson):
    stubs, hints, solutions = (tagged(lesson, tag) for tag in ("exercise", "hint", "solution"))
    assert len(stubs) == len(hints) == len(solutions) > 0
    for stub, hint, solution in zip(stubs, hints, solutions, strict=True):
        assert hint.source.count("<details>") >= 2
        assert not feedback(stub.source, stub.source).attempted
        verdict = feedback("\n".join(python_blocks(solution)), stub.source)
        assert verdict.passed, verdict


def test_every_exercise_is_in_one_lesson():
    assert sorted(feedback(stub, stub).name for stub in STUBS) == sorted(EXERCISES)


def test_each_planted_bug_is_diagnosed():
    hunts = [re.sub(r".*delete this line.*\n", "", s) for s in STUBS if "delete this line" in s]
    assert len(hunts) >= 3
    for hunt in hunts:
        assert feedback(hunt, hunt).mistakes, hunt


@each_lesson
def test_each_press_of_space_shows_something_new(lesson):
    """Space stops at a cell with no slide type too, though it appeared with the cell before."""
    for number, cell in enumerate(cells(lesson), 1):
        kind, place = cell.metadata.get("slideshow", {}).get("slide_type"), f"cell {number}"
        assert kind in ("slide", "fragment", "skip"), f"{place} ({cell.id}) needs a slide type"
        shows = re.sub(r"(?s)<!--.*?-->", "", cell.source).strip()
        assert shows or kind == "skip", f"{place} shows nothing, so it should be skipped"
        assert kind == "slide" or not any(map(is_live, pictures(cell))), f"{place} needs a slide"
