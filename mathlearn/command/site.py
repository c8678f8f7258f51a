"""The live site: the handouts' pages, with what their scripts need to run the cells."""

import json
import re
from copy import deepcopy
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode

from .course import course_files, installed_course
from .pages.answers import functions_in, has_tag
from .pages.book import Chapter, Edition
from .pages.cells import cells_html, is_live
from .pages.page import Pages
from .pages.words import LIVE_WORDS
from .runtime import WEB, Files, build_runtime, fingerprint, pack

STYLES = [WEB.parent / "figure.css", WEB / "live.css"]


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


def described(cells: list[NotebookNode]) -> list[dict[str, Any]]:
    first = [cell.id for cell in up_to_first_figure(cells)]
    return [
        {"id": c.id, "source": c.source, "figure": has_picture(c), "later": c.id not in first}
        for c in cells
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


def make_site(course: Path, chapters: list[Chapter], edition: Edition) -> Files:
    runtime, site = in_folder("runtime", build_runtime())
    notebooks = {f"{c.name}.ipynb": without_outputs(c.notebook) for c in chapters if code_cells(c)}
    data, files = in_folder("course", notebooks | {"data.pack": pack(data_files(course, chapters))})
    site |= files

    first_packs = [f"{runtime}/python.pack", f"{runtime}/start.pack", f"{data}/data.pack"]
    for_worker = {
        "data": f"../{data}/data.pack",
        "folder": "/course/notebooks",
        "bytes": sum(len(site[name]) for name in first_packs),
    }
    shared = {
        "runtime": runtime,
        "worker": [f"{runtime}/worker.js", {"type": "module", "name": json.dumps(for_worker)}],
        "words": LIVE_WORDS,
        "exercises": {
            chapter.name: [cell.id for cell in code_cells(chapter) if has_tag(cell, "exercise")]
            for chapter in chapters
        },
    }
    pages = Pages(chapters, edition, "\n".join(path.read_text(encoding="utf-8") for path in STYLES))
    for chapter in chapters:
        own = {"name": chapter.name, "cells": described(code_cells(chapter))}
        own["notebook"] = f"{data}/{quote(chapter.name)}.ipynb"
        site[f"{chapter.name}.html"] = pages.chapter(chapter, shared | own).encode()
    shown = showcase(chapters)
    front = pages.front(cells_html(shown), shared | {"name": "", "cells": described(shown)})
    site["index.html"] = front.encode()

    names = json.dumps([quote(name) for name in site])
    constants = f'const VERSION = "{fingerprint(site)}";\nconst FILES = {names};\n'
    return site | {"offline.js": constants.encode() + (WEB / "offline.js").read_bytes()}
