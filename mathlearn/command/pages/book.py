"""Read the course's notebooks, and choose the cells that one edition shows."""

import re
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from ...language import tr
from ..course import CourseError, installed_course, lesson_folder, lessons
from .answers import has_tag, without_answers


@dataclass(frozen=True)
class Edition:
    solutions: bool
    live: bool
    language: str
    first_language: str  # its pages have the plain names

    def page(self, name: str) -> str:
        return (
            f"{name}.html"
            if self.language == self.first_language
            else f"{name}.{self.language}.html"
        )

    def shows(self, cell: NotebookNode) -> bool:
        return not has_tag(cell, "jupyter-only") and (self.live or not has_tag(cell, "web-only"))


@dataclass(frozen=True)
class Chapter:
    source: Path
    name: str  # the same in every language
    page: str
    notebook: NotebookNode  # as a learner may download it
    cells: list[NotebookNode]  # as its page shows them

    @property
    def is_lesson(self) -> bool:
        return self.name[0].isdigit()


def read_notebook(path: Path) -> NotebookNode:
    try:
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".md":
            return new_notebook(cells=[new_markdown_cell(text, id="text")])
        notebook = nbformat.reads(text, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise CourseError(f"{path.name}: {error}") from error
    notebook.nbformat_minor = max(5, notebook.nbformat_minor)  # cells have had ids since 4.5
    for number, cell in enumerate(notebook.cells, 1):
        cell.setdefault("id", f"cell-{number}")
    return notebook


def uncommented(cell: NotebookNode) -> NotebookNode:
    """Text for the web alone is written inside a comment, so that Jupyter shows nothing."""
    inside = re.fullmatch(r"\s*<!--(.*)-->\s*", cell.source, re.DOTALL)
    if inside and has_tag(cell, "web-only"):
        return NotebookNode(cell | {"source": inside[1].strip()})
    return cell


def read_book(course: Path, edition: Edition) -> list[Chapter]:
    """The lessons in order, then the other notebooks, then the note on the data."""
    names = {source: source.stem for source in lessons(course, edition.language)}
    names |= dict.fromkeys(course.glob("data/README.md"), "data")
    if len({*names.values(), "index"}) <= len(names):
        raise CourseError(tr("Rename index.ipynb or data.ipynb: the export uses those page names."))
    own = (installed_course() / lesson_folder(edition.language)).glob("*.ipynb")
    originals = {path.name: read_notebook(path) for path in own}
    anywhere = {cell.id: cell for notebook in originals.values() for cell in notebook.cells}

    chapters = []
    for source, name in names.items():
        notebook = read_notebook(source)
        if not edition.solutions:
            same_name = originals.get(source.name, new_notebook())
            known = anywhere | {cell.id: cell for cell in same_name.cells}
            cells = without_answers(notebook.cells, known)
            notebook.cells = [cell for cell in cells if not has_tag(cell, "solution")]
        shown = [uncommented(cell) for cell in notebook.cells if edition.shows(cell)]
        chapters.append(Chapter(source.resolve(), name, edition.page(name), notebook, shown))
    return chapters
