"""Find the course's files, and give a learner a copy of them."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent


class CourseError(Exception):
    """A problem that the user can mend. The command prints it without a traceback."""


def installed_course() -> Path:
    """The folder with notebooks/ and data/: inside the package in a wheel, else the checkout."""
    in_wheel = PACKAGE / "course"
    return in_wheel if in_wheel.is_dir() else PACKAGE.parent


def lessons(course: Path) -> list[Path]:
    found = sorted((course / "notebooks").glob("[!.]*.ipynb"))
    if not found:
        raise CourseError(f"There are no lessons in {course / 'notebooks'}.")
    return found


def course_files(course: Path) -> list[Path]:
    """The lessons and their data, relative to the course. Checkpoints and the like stay behind."""
    paths = [*(course / "notebooks").rglob("*"), *(course / "data").rglob("*")]
    names = sorted(path.relative_to(course) for path in paths if path.is_file())
    return [name for name in names if not any(part.startswith(".") for part in name.parts)]


def make_folder(folder: Path) -> None:
    if folder.is_file():
        raise CourseError(f"{folder} is a file, and a folder is needed there.")
    folder.mkdir(parents=True, exist_ok=True)


def write_new_file(path: Path, content: bytes) -> None:
    file = path.open("xb")  # "x" refuses a file that is already there
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # half a lesson would be kept next time, as if it were the learner's work
        raise


def copy_course(course: Path, folder: Path) -> None:
    """Copy the files that `folder` lacks, and name those that differ from the course's."""
    lessons(course)  # refuses an empty course
    make_folder(folder)
    copied, different = 0, []
    for name in course_files(course):
        original, target = (course / name).read_bytes(), folder / name
        if not target.exists():
            make_folder(target.parent)
            write_new_file(target, original)
            copied += 1
        elif target.read_bytes() != original:
            different.append(name)
    print(f"Your copy of the course is in {folder.resolve()} (files added: {copied}).")
    for name in different:
        print(f"Kept your {name.as_posix()}, which differs from the course's.")
    if different:
        print("For a fresh copy of a file, rename yours and run this command again.")
