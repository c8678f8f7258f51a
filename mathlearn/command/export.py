"""Write the course to a folder, as handouts or as a live site, and overwrite nobody's work."""

import shutil
from hashlib import sha256
from pathlib import Path

from ..language import tr
from .course import CourseError, make_folder, speaking
from .pages.book import Edition, read_book
from .pages.page import Pages
from .runtime import Files, files_in, fingerprint
from .site import make_site

SEAL = b"<!-- mathlearn export "  # this starts a comment in a script too


def sealed(page: bytes) -> bytes:
    """End a page with its checksum, so that a later export knows its own unedited work."""
    return page + SEAL + sha256(page).hexdigest().encode() + b" -->\n"


def safe_to_write(path: Path) -> bool:
    if not path.exists():
        return True
    content = path.read_bytes()
    return content == sealed(content.rpartition(SEAL)[0])


def make_handouts(course: Path, edition: Edition) -> Files:
    chapters = read_book(course, edition)
    with speaking(edition.language):
        pages = Pages(chapters, edition)
        handouts = {chapter.page: pages.chapter(chapter).encode() for chapter in chapters}
        return handouts | {"index.html": pages.front().encode()}


def remove_earlier_folders(folder: Path) -> None:
    """One is ours, and unedited, if its name ends with the fingerprint of its contents."""
    for earlier in [*folder.glob("runtime-*/"), *folder.glob("course-*/")]:
        if earlier.name.endswith(fingerprint(files_in(earlier))):
            shutil.rmtree(earlier)


def export_course(
    course: Path, folder: Path, *, solutions: bool = False, live: bool = False, language: str = "en"
) -> None:
    make = make_site if live else make_handouts
    files = make(course, Edition(solutions, live, language, first_language=language))
    at_the_top = [name for name in files if "/" not in name]
    if in_the_way := [name for name in at_the_top if not safe_to_write(folder / name)]:
        raise CourseError(
            tr(
                "Nothing was written. These files in {folder} were made or changed by something "
                "else: {names}. Move them, or export to another folder.",
                folder=folder,
                names=", ".join(in_the_way),
            )
        )
    make_folder(folder)
    remove_earlier_folders(folder)
    for name, content in files.items():
        make_folder((folder / name).parent)
        (folder / name).write_bytes(sealed(content) if name in at_the_top else content)
    if live:
        print(
            tr(
                "Wrote the site. Put {folder} on any web host. To look at it first, run:",
                folder=folder.resolve(),
            )
        )
        print(f'    python -m http.server --bind 127.0.0.1 --directory "{folder.resolve()}"')
    else:
        print(
            tr(
                "Wrote {count} pages. Open {path}",
                count=len(files),
                path=(folder / "index.html").resolve(),
            )
        )
