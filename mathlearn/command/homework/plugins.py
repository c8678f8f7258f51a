"""How nbgrader collects, runs and reports a homework. The marks themselves are nbgrader's."""

import csv
import re
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde
from nbgrader.plugins import ExportPlugin, FileNameCollectorPlugin
from nbgrader.preprocessors import Execute
from traitlets.config import Config

from ...language import set_language, to_translate, tr
from .assignment import ASSIGNMENT

STOPPED = to_translate(
    "This cell ran for too long, or ended Python. The other cells were run without it."
)


def configure(c: Config, language: str = "en") -> None:
    set_language(language)
    c.ClearSolutions.code_stub = {"python": "# " + tr("Write your answer in this cell.")}
    c.ZipCollectApp.collector_plugin = NamedAfterTheStudent
    c.ZipCollectApp.collect_directory_structure = "{collect_step}"
    c.ZipCollectApp.archive_directory = "handed_in"
    c.Autograde.autograde_preprocessors = [
        ExecuteWithoutFatalCells if step is Execute else step
        for step in Autograde.autograde_preprocessors.default()
    ]
    c.Execute.timeout = 20
    c.Execute.interrupt_on_timeout = False  # a loop can ignore an interrupt
    c.Execute.shutdown_kernel = "immediate"
    c.Execute.extra_arguments = ["--InteractiveShell.xmode=Minimal"]
    c.ExportApp.plugin_class = MarksAndFeedback


class NamedAfterTheStudent(FileNameCollectorPlugin):
    def collect(self, submitted_file: str) -> dict[str, str] | None:
        path = Path(submitted_file)
        is_work = path.suffix == ".ipynb" and not any(
            part.startswith(".") for part in path.parts[-2:]
        )
        return {"student_id": path.stem, "file_id": ASSIGNMENT} if is_work else None


class ExecuteWithoutFatalCells(Execute):
    """When a cell hangs or ends the kernel, start again without it, so it spoils no other."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        self.fatal: set[int] = set()
        # nbclient skips a cell with this tag, and nbgrader gives a skipped test full marks.
        self.skip_cells_with_tag = uuid.uuid4().hex
        while True:
            self.running: int | None = None
            try:
                return super().preprocess(nb, resources)
            except (CellTimeoutError, DeadKernelError):
                if self.running is None:
                    raise
                self.fatal.add(self.running)

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        if index in self.fatal:
            error = {"ename": "Stopped", "evalue": tr(STOPPED), "traceback": [tr(STOPPED)]}
            cell.outputs = [nbformat.v4.new_output("error", **error)]
        elif cell.cell_type == "code":
            self.running = index
            super().preprocess_cell(cell, resources, index)
        return cell, resources

    def on_cell_executed(self, **event: Any) -> None:
        requests = event["execute_reply"]["content"].get("payload", [])
        if any(request["source"] == "ask_exit" for request in requests):
            raise DeadKernelError(STOPPED)
        super().on_cell_executed(**event)


class MarksAndFeedback(ExportPlugin):
    """A row for each student: the total, the mark for each exercise, and what went wrong."""

    def export(self, gradebook: Gradebook) -> None:
        assignment = gradebook.find_assignment(ASSIGNMENT)
        source = Path("source", ASSIGNMENT, f"{ASSIGNMENT}.ipynb")
        exercises = [name for name, _ in _errors_by_exercise(source)]
        submissions = {each.student.id: each for each in assignment.submissions}
        students = {each.id for each in gradebook.students}
        columns = ["student", "marks", "out_of", *exercises, "feedback"]
        # The byte-order mark lets Excel read the file as UTF-8.
        with Path(self.to or "marks.csv").open("w", encoding="utf-8-sig", newline="") as file:
            table = csv.DictWriter(file, columns, extrasaction="ignore")
            table.writeheader()
            for student in sorted(students):
                row = _marks(student, submissions.get(student))
                table.writerow({"student": student, "out_of": f"{assignment.max_score:g}", **row})


def _marks(student: str, submission: Any) -> dict[str, str]:
    marked = Path("autograded", student, ASSIGNMENT, f"{ASSIGNMENT}.ipynb")
    if submission is None or not marked.exists():
        return {"feedback": tr("Not marked: there is no notebook that nbgrader could read.")}
    grades = {grade.name: grade for each in submission.notebooks for grade in each.grades}
    errors = dict(_errors_by_exercise(marked))
    missing = [tr("The cell that marks this exercise is missing from the notebook.")]
    feedback = [
        "\n".join([f"[{name}]", *errors.get(name, missing)])
        for name, grade in grades.items()
        if grade.score < grade.max_score
    ]
    total = max(0, submission.score - submission.late_submission_penalty)
    marks = {name: f"{grade.score:g}" for name, grade in grades.items()}
    return {**marks, "marks": f"{total:g}", "feedback": "\n\n".join(feedback)}


def _errors_by_exercise(notebook: Path) -> Iterator[tuple[str, list[str]]]:
    """Each marking cell's name, with its error and those of the cells since the one before."""
    errors: list[str] = []
    for cell in nbformat.read(notebook, as_version=4).cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                text = f"{output.ename}: {output.evalue}"
                errors.append(re.sub("^(AssertionError|Stopped): ", "", text)[:2000])
        roles = cell.metadata.get("nbgrader", {})
        if roles.get("grade") and "grade_id" in roles:
            yield roles["grade_id"], list(dict.fromkeys(errors))
            errors = []
