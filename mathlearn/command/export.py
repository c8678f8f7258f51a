"""Write the course as linked HTML pages, from the outputs stored in its notebooks."""

from hashlib import sha256
from html import escape
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook, new_raw_cell

from .course import CourseError, lessons, make_folder
from .page import HandoutExporter

SEAL = b"<!-- mathlearn export "


def sealed(page: bytes) -> bytes:
    """End a page with its checksum, so that a later export knows its own unedited work."""
    return page + SEAL + sha256(page).hexdigest().encode() + b" -->\n"


def safe_to_write(path: Path) -> bool:
    if not path.exists():
        return True
    content = path.read_bytes()
    return content == sealed(content.rpartition(SEAL)[0])


def as_notebook(path: Path) -> nbformat.NotebookNode:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        return new_notebook(cells=[new_markdown_cell(text)])
    return nbformat.reads(text, as_version=4)


def contents(titles: dict[str, str], *, solutions: bool) -> nbformat.NotebookNode:
    items = "".join(
        f'<li><a href="{quote(name)}">{escape(title)}</a></li>' for name, title in titles.items()
    )
    edition = "with" if solutions else "without"
    html = f"<h1>mathlearn</h1><p>The lessons, {edition} worked solutions.</p><ul>{items}</ul>"
    return new_notebook(cells=[new_raw_cell(html)])


def make_pages(course: Path, *, solutions: bool) -> dict[str, str]:
    """Each page's file name and HTML."""
    names = {lesson.resolve(): f"{lesson.stem}.html" for lesson in lessons(course)}
    names |= {readme.resolve(): "data.html" for readme in course.glob("data/README.md")}
    if len({*names.values(), "index.html"}) <= len(names):
        raise CourseError("Rename index.ipynb or data.ipynb: the handouts use those page names.")
    exporter = HandoutExporter(solutions=solutions)
    pages = {}
    for source, name in names.items():
        try:
            pages[name] = exporter.page(as_notebook(source), source, names)
        except (CourseError, ValueError, nbformat.ValidationError) as error:
            raise CourseError(f"{source.name}: {error}") from error
    titles = {name: page.select("title")[0].get_text() for name, page in pages.items()}
    links = {(course / name).resolve(): name for name in titles}
    index = contents(titles, solutions=solutions)
    pages["index.html"] = exporter.page(index, course / "index", links)
    return {name: str(page) for name, page in pages.items()}


def export_course(course: Path, folder: Path, *, solutions: bool = False) -> None:
    pages = make_pages(course, solutions=solutions)
    in_the_way = [name for name in pages if not safe_to_write(folder / name)]
    if in_the_way:
        raise CourseError(
            f"Nothing was written. These files in {folder} were made or changed by something "
            f"else: {', '.join(in_the_way)}. Move them, or export to another folder."
        )
    make_folder(folder)
    for name, html in pages.items():
        (folder / name).write_bytes(sealed(html.encode("utf-8")))
    print(f"Wrote {len(pages)} pages. Open {(folder / 'index.html').resolve()}")
