"""Find the course's files, and write new ones with care."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..language import LANGUAGES, current_language, set_language, tr

PACKAGE = Path(__file__).resolve().parent.parent


class CourseError(Exception):
    """A problem that the user can mend. The command prints it without a traceback."""


def installed_course() -> Path:
    """The folder with notebooks/ and data/: inside the package in a wheel, else the checkout."""
    in_wheel = PACKAGE / "course"
    return in_wheel if in_wheel.is_dir() else PACKAGE.parent


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = current_language()
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def lesson_folder(language: str) -> Path:
    return Path("notebooks") if language == "en" else Path("notebooks", language)


def lessons(course: Path, language: str = "en") -> list[Path]:
    folder = course / lesson_folder(language)
    found = sorted(folder.glob("[!.]*.ipynb"))
    if not found:
        raise CourseError(tr("There are no lessons in {folder}.", folder=folder))
    return found


def languages_of(course: Path) -> list[str]:
    return [each for each in LANGUAGES if any((course / lesson_folder(each)).glob("[!.]*.ipynb"))]


def course_files(course: Path) -> list[Path]:
    """The lessons and their data, relative to the course. Checkpoints and the like stay behind."""
    paths = [*(course / "notebooks").rglob("*"), *(course / "data").rglob("*")]
    names = sorted(path.relative_to(course) for path in paths if path.is_file())
    return [name for name in names if not any(part.startswith(".") for part in name.parts)]


def make_folder(folder: Path) -> None:
    if folder.is_file():
        raise CourseError(tr("{folder} is a file, and a folder is needed there.", folder=folder))
    folder.mkdir(parents=True, exist_ok=True)


def write_new_file(path: Path, content: bytes) -> None:
    file = path.open("xb")  # "x" refuses a file that is already there
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # half a lesson would be kept next time, as if it were the learner's work
        raise
