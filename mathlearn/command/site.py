"""The live site: the handouts' pages, with what their scripts need to run the cells."""

import json
import re
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode

from .course import course_files, installed_course, languages_of, lesson_folder, speaking
from .pages.answers import functions_in, has_tag
from .pages.book import Chapter, Edition, read_book
from .pages.cells import cells_html, is_live
from .pages.page import Pages
from .pages.words import LIVE_WORDS, translated
from .runtime import WEB, Files, build_runtime, fingerprint, pack

STYLES = [WEB.parent / "figure.css", WEB / "live.css"]

Books = dict[Edition, list[Chapter]]


def code_cells(chapter: Chapter) -> list[NotebookNode]:
    return [cell for cell in chapter.cells if cell.cell_type == "code"]


def has_picture(cell: NotebookNode) -> bool:
    return any("image/png" in output.get("data", {}) for output in cell.outputs)


def up_to_first_figure(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells that must run before the first live figure can. An unused exercise need not."""
    live = [cell for cell in cells if has_picture(cell) and any(map(is_live, cell.outputs))]
    needed: list[NotebookNode] = []
    for cell in reversed(cells[: cells.index(live[0]) + 1] if live else []):
        used = {word for later in needed for word in re.findall(r"\w+", later.source)}
        if not (needed and has_tag(cell, "exercise")) or functions_in(cell.source) & used:
            needed.insert(0, cell)
    return needed


def described(cells: list[NotebookNode], twins: list[NotebookNode]) -> list[dict[str, Any]]:
    """`twins` are the cells in every language: an answer may have been begun in any of them."""
    first = [cell.id for cell in up_to_first_figure(cells)]
    return [
        {
            "id": cell.id,
            "source": cell.source,
            "twins": [t.source for t in twins if t.id == cell.id and t.source != cell.source],
            "figure": has_picture(cell),
            "later": cell.id not in first,
        }
        for cell in cells
    ]


def showcase(chapters: list[Chapter]) -> list[NotebookNode]:
    """The course's first live figure, for the front page, with nothing else in sight."""
    found = (up_to_first_figure(code_cells(chapter)) for chapter in chapters)
    return next(filter(None, found), [])


def data_files(course: Path, chapters: list[Chapter]) -> Files:
    """The course's own, and those that a cell names. A teacher's other files are not published."""
    own = course_files(installed_course())
    code = "\n".join(cell.source for chapter in chapters for cell in code_cells(chapter))
    return {
        f"course/{name.as_posix()}": (course / name).read_bytes()
        for name in course_files(course)
        if name.suffix != ".ipynb"
        and (name in own or re.search(rf"""["'/]{re.escape(name.name)}["']""", code))
    }


def without_outputs(notebook: NotebookNode) -> bytes:
    notebook = deepcopy(notebook)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return nbformat.writes(notebook).encode()


def in_folder(kind: str, files: Files) -> tuple[str, Files]:
    """The folder is named after its contents, so a browser never mixes two versions of a site."""
    folder = f"{kind}-{fingerprint(files)}"
    return folder, {f"{folder}/{name}": content for name, content in files.items()}


def notebook_name(chapter: Chapter) -> str:
    return chapter.page.removesuffix(".html") + ".ipynb"


def live_pages(edition: Edition, books: Books, runtime: str, data: str, size: int) -> Files:
    """The pages of one language. `size` is the bytes that Python needs in order to start."""
    chapters = books[edition]
    for_worker = {
        "data": f"../{data}/data.pack",
        "folder": f"/course/{lesson_folder(edition.language).as_posix()}",
        "language": edition.language,
        "bytes": size,
    }
    shared = {
        "runtime": runtime,
        "worker": [f"{runtime}/worker.js", {"type": "module", "name": json.dumps(for_worker)}],
        "words": translated(LIVE_WORDS),
        "exercises": {
            chapter.name: [cell.id for cell in code_cells(chapter) if has_tag(cell, "exercise")]
            for book in [*books.values(), chapters]
            for chapter in book
        },
    }
    others = [other for other in books if other != edition]
    pages = Pages(chapters, edition, "\n".join(path.read_text(encoding="utf-8") for path in STYLES))
    files = {}
    for chapter in chapters:
        twins = {o.language: c for o in others for c in books[o] if c.name == chapter.name}
        twin_cells = [cell for twin in twins.values() for cell in code_cells(twin)]
        own = {
            "name": chapter.name,
            "cells": described(code_cells(chapter), twin_cells),
            "notebook": f"{data}/{quote(notebook_name(chapter))}",
            "twins": {language: quote(twin.page) for language, twin in twins.items()},
        }
        files[chapter.page] = pages.chapter(chapter, shared | own).encode()
    shown, fronts = showcase(chapters), {other.language: other.page("index") for other in others}
    front = shared | {"name": "", "cells": described(shown, []), "twins": fronts}
    return files | {edition.page("index"): pages.front(cells_html(shown), front).encode()}


def make_site(course: Path, first: Edition) -> Files:
    """It has every language that the course has."""
    editions = {first, *(replace(first, language=each) for each in languages_of(course))}
    books = {e: read_book(course, e) for e in sorted(editions, key=lambda e: e.language)}
    chapters = [chapter for book in books.values() for chapter in book]
    runtime, site = in_folder("runtime", build_runtime())
    notebooks = {notebook_name(c): without_outputs(c.notebook) for c in chapters if code_cells(c)}
    data, files = in_folder("course", notebooks | {"data.pack": pack(data_files(course, chapters))})
    site |= files
    first_packs = [f"{runtime}/python.pack", f"{runtime}/start.pack", f"{data}/data.pack"]
    size = sum(len(site[name]) for name in first_packs)
    for edition in books:
        with speaking(edition.language):
            site |= live_pages(edition, books, runtime, data, size)

    names = json.dumps([quote(name) for name in site])
    constants = f'const VERSION = "{fingerprint(site)}";\nconst FILES = {names};\n'
    return site | {"offline.js": constants.encode() + (WEB / "offline.js").read_bytes()}
