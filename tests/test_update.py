"""`mathlearn update`, on a copy as release 0.1.0 wrote it and on small editions made here."""

import json
import zipfile
from contextlib import suppress
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lessons import ROOT
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from mathlearn.command.arguments import main
from mathlearn.command.copies import EARLIER, RECORD, copy_course, update_course
from mathlearn.command.course import CourseError, course_files
from mathlearn.command.merge import edition_of, merged

LESSON = "notebooks/01_a.ipynb"
ANSWER = "def step(X, y, theta, eta):\n    return theta - eta * my_slopes(X, y, theta)  # 我的答案"


def cells(text):
    """From "a:1 b:2" to cells with these ids and sources. The id x marks an exercise."""
    pairs = (each.split(":") for each in text.split())
    return [
        new_code_cell(source, id=id, metadata={"tags": ["exercise"] * (id[0] == "x")})
        for id, source in pairs
    ]


def write(folder, text, data=b"1,2"):
    for name in ("notebooks", "data"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells(text)), folder / LESSON)
    (folder / "data" / "d.csv").write_bytes(data)


def sources(folder):
    return " ".join(cell.source for cell in nbformat.read(folder / LESSON, 4).cells)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def first_release(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("copy_version_1.zip")) as archive:
        archive.extractall(tmp_path / "我的 课程")
    return tmp_path / "我的 课程"


@pytest.fixture
def folders(tmp_path):
    course, mine = tmp_path / "teacher", tmp_path / "mine"
    write(course, "a:A b:B x:X")
    copy_course(mine, course)
    return course, mine


def test_a_copy_of_version_1_gets_the_new_text_and_keeps_all_work(first_release, capsys):
    worked, run = (next(first_release.glob(f"notebooks/{n}_*")) for n in ("03", "04"))
    notebook = nbformat.read(worked, 4)
    (answer,) = [cell for cell in notebook.cells if cell.source.startswith("def step(")]
    answer.source, answer.outputs = ANSWER, [new_output("stream", text="step: passed")]
    notebook.cells[0].source += "\n\nAsk about this."
    note = new_markdown_cell("![](attachment:a.png)", attachments={"a.png": {"image/png": "AAAA"}})
    notebook.cells.insert(5, note)
    nbformat.write(notebook, worked)
    saved = worked.read_bytes()
    merely_run = nbformat.read(run, 4)
    for cell in merely_run.cells:
        cell.metadata |= {"trusted": True, "tags": cell.metadata.get("tags", [])}
    nbformat.write(merely_run, run)

    copy_course(first_release)
    assert capsys.readouterr().out.count("An update") == 1 and worked.read_bytes() == saved
    update_course(first_release)

    for name in course_files(ROOT):
        if first_release / name != worked and "zh" not in name.parts:
            assert (first_release / name).read_bytes() == (ROOT / name).read_bytes(), name
    now, course = nbformat.read(worked, 4), nbformat.read(ROOT / "notebooks" / worked.name, 4)
    nbformat.validate(now)
    work = {ANSWER, note.source, notebook.cells[0].source}
    expected = [cell.source for cell in course.cells if cell.id != answer.id]
    assert [cell.source for cell in now.cells if cell.source not in work] == expected
    assert work <= {cell.source for cell in now.cells} and note in now.cells
    assert [cell.outputs for cell in now.cells if cell.source == ANSWER] == [answer.outputs]
    assert next(first_release.glob(f"{EARLIER}/*/notebooks/{worked.name}")).read_bytes() == saved

    before = files(first_release)
    update_course(first_release)
    capsys.readouterr()
    copy_course(first_release)
    assert files(first_release) == before and "An update" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("learner", "course", "expected"),
    [
        ("a:A b:B x:mine", "a:A2 b:B x:X2", "A2 B mine"),
        ("a:mine b:B x:X", "a:A b:B2 x:X", "mine B2 X"),
        ("a:mine b:B x:X", "a:A2 b:B x:X", "mine A2 B X"),
        ("n:top a:A b:B m:note x:X", "x:X c:C b:B a:A", "top X C B note A"),
        ("a:A b:mine x:answer", "a:A2", "A2 mine answer"),
        ("a:A x:X", "a:A2 b:B x:X", "A2 X"),
        ("a:A x:X", "a:A b:B2 x:X", "A B2 X"),
        ("p:A q:B r:answer", "a:A2 b:B2 x:X", "A2 B2 answer"),
    ],
)
def test_each_side_keeps_its_changes(folders, learner, course, expected):
    write(folders[1], learner)
    write(folders[0], course)
    for _ in range(2):
        update_course(folders[1])
        assert sources(folders[1]) == expected


editions = st.dictionaries(st.sampled_from("abcdx"), st.sampled_from("012")).map(
    lambda chosen: cells(" ".join(f"{id}:{id}{version}" for id, version in chosen.items()))
)


@given(editions, editions, editions)
def test_no_work_is_lost_and_no_correction_is_missed(base, mine, new):
    result = merged(mine, edition_of(base), new)
    old, kept = ({cell["source"] for cell in each} for each in (base, result))
    assert {cell.source for cell in mine} - old <= kept
    assert {cell.source for cell in new if cell.id != "x"} - old <= kept
    assert len({cell["id"] for cell in result}) == len(result)


def test_a_teachers_slide_types_survive():
    mine = cells("a:A")
    mine[0].metadata["slideshow"] = {"slide_type": "skip"}
    (cell,) = merged(mine, edition_of(cells("a:A")), cells("a:A2"))
    assert (cell["source"], cell["metadata"]["slideshow"]) == ("A2", {"slide_type": "skip"})


@pytest.mark.parametrize("writes", range(8))
def test_an_interrupted_update_loses_nothing_and_can_be_run_again(folders, monkeypatch, writes):
    course, mine = folders
    write(mine, "a:note b:B x:answer")
    write(course, "a:A2 b:B2 x:X", b"3,4")
    allowed, replace = iter(range(writes)), Path.replace

    def until_interrupted(path, target):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(Path, "replace", until_interrupted)
        update_course(mine)
    assert sources(mine) in ("note B answer", "note A2 B2 answer")
    update_course(mine)
    assert sources(mine) == "note A2 B2 answer" and (mine / "data/d.csv").read_bytes() == b"3,4"


def test_an_old_file_that_is_put_back_is_updated_again(folders):
    course, mine = folders
    write(course, "a:A2 b:B2 x:X")
    update_course(mine)
    write(mine, "a:A b:B x:answer")  # as JupyterLab does, if it had the lesson open
    update_course(mine)
    assert sources(mine) == "A2 B2 answer"


def test_changed_data_and_a_damaged_lesson_are_left_and_named(folders, capsys):
    course, mine = folders
    write(course, "a:A2", b"3,4")
    (mine / "data/d.csv").write_bytes(b"my own")
    (mine / LESSON).write_bytes(b'{"cells": [')
    with pytest.raises(CourseError, match="01_a.ipynb is not a readable notebook"):
        update_course(mine)
    assert (mine / "data/d.csv").read_bytes() == b"my own"
    assert (mine / LESSON).read_bytes() == b'{"cells": [' and "d.csv" in capsys.readouterr().out


def test_a_copy_follows_its_own_edition_and_gets_missing_files_back(folders, capsys):
    (folders[1] / LESSON).unlink()
    copy_course(folders[1])
    assert [path.name for path in folders[1].glob("notebooks/*")] == ["01_a.ipynb"]
    assert "An update" not in capsys.readouterr().out


@pytest.mark.parametrize("renamed_in", [0, 1], ids=["the course", "the copy"])
def test_a_renamed_lesson_keeps_its_work_and_is_not_doubled(folders, renamed_in):
    course, mine = folders
    write(mine, "a:A b:B x:answer")
    write(course, "a:A2 b:B x:X")
    nbformat.write(new_notebook(cells=cells("a:A n:notes")), mine / "notebooks/00_notes.ipynb")
    (folders[renamed_in] / LESSON).rename(folders[renamed_in] / "notebooks/week 1.ipynb")
    for act in (copy_course, update_course, update_course):  # `lab` does the first
        act(mine)
    notes, lesson = sorted(mine.glob("notebooks/*"))
    assert lesson.name == "week 1.ipynb"
    assert [cell.source for cell in nbformat.read(lesson, 4).cells] == ["A2", "B", "answer"]
    assert [cell.source for cell in nbformat.read(notes, 4).cells] == ["A", "notes"]


def test_a_new_lesson_never_takes_over_a_learners_spare_copy(folders):
    course, mine = folders
    (mine / "notebooks/spare.ipynb").write_bytes((mine / LESSON).read_bytes())
    (course / "notebooks/02_b.ipynb").write_bytes((course / LESSON).read_bytes())
    update_course(mine)
    assert {path.stem for path in mine.glob("notebooks/*")} == {"01_a", "02_b", "spare"}


def test_copy_gives_a_fresh_lesson_beside_a_renamed_one(folders, monkeypatch):
    mine = folders[1]
    write(mine, "a:A b:B x:answer")
    renamed = (mine / LESSON).rename(mine / "notebooks/first try.ipynb")
    monkeypatch.setattr("sys.argv", ["mathlearn", "copy", str(mine)])
    main()
    assert sources(mine) == "A B X" and b"answer" in renamed.read_bytes()


def test_a_record_of_version_2_opens_and_a_newer_one_is_refused(tmp_path):
    write(tmp_path / "teacher", "a:A2")
    write(tmp_path / "mine", "a:A")
    editions = {LESSON: [{"a": "83df94005085:7e09e1"}]}
    record = {"version": 2, "from": str(tmp_path / "teacher"), "editions": editions}
    (tmp_path / "mine" / RECORD).write_text(json.dumps(record))
    update_course(tmp_path / "mine")
    assert sources(tmp_path / "mine") == "A2"
    (tmp_path / "mine" / RECORD).write_text(json.dumps(record | {"version": 3}))
    with pytest.raises(CourseError, match="newer mathlearn"):
        update_course(tmp_path / "mine")
