"""A learner's copy of the course: make it, and bring it up to date without losing any work."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import nbformat

from ..language import LANGUAGES, tr
from .course import (
    CourseError,
    course_files,
    installed_course,
    languages_of,
    lesson_folder,
    lessons,
    make_folder,
)
from .merge import Edition, edition_of, fingerprint, is_same_lesson, merged

RECORD, VERSION = ".mathlearn-copy.json", 2
FIRST_EDITION = Path(__file__).with_name("first_edition.json")  # a copy of version 1 has no record
EARLIER = "before-update"
PROJECT_FOLDERS = "benchmarks", "data", "docs", "mathlearn", "notebooks", "tests", "tools"


class Copy:
    """`source` is the course that it follows: by default, the one that it was copied from."""

    def __init__(
        self, folder: Path, source: Path | None = None, language: str | None = None
    ) -> None:
        self.folder, self.record = folder, _read_record(folder / RECORD)
        if source:
            self.record["from"] = None if source == installed_course() else str(source.resolve())
        self.source = Path(self.record["from"] or installed_course())
        self.language = self.record["language"] = language or self.record["language"]
        self._first = json.loads(FIRST_EDITION.read_bytes())

    def add_missing(self, afresh: bool = False) -> int:
        """Copy the files that the folder lacks, and count them. `afresh`: renamed ones too."""
        lessons(self.source, self.language)  # refuses an empty course
        if _is_checkout(self.folder):  # its lessons are the originals
            return 0
        _refuse_to_nest(self.folder)
        make_folder(self.folder)
        for name in self._files():
            self._follow_renaming(name)
        places = {name: self.folder / name if afresh else self.path(name) for name in self._files()}
        missing = [name for name, path in places.items() if not path.exists()]
        for name in missing:
            self._remember(name)
            write_whole(self.folder / name, (self.source / name).read_bytes())
        self._save_record()
        return len(missing)

    def path(self, name: Path) -> Path:
        """Where this copy keeps a file of the course. The learner may have renamed a lesson."""
        for other, cells in self._candidates(name):
            if any(is_same_lesson(known, cells) for known in self._editions(name)):
                return self.folder / other
        return self.folder / name

    def outdated(self) -> list[Path]:
        """The files of which the course has an edition that this copy has not taken in."""
        names = [] if _is_checkout(self.folder) else self._files()
        return [name for name in names if self._is_outdated(name)]

    def update(self, name: Path, backups: Path) -> str:
        """Update one file, and say what was done."""
        path, content = self.path(name), (self.source / name).read_bytes()
        base, report = self._base(name), tr("replaced")
        if name.suffix == ".ipynb":
            mine, new = _read_notebook(path), _read_notebook(self.source / name)
            cells = merged(mine.cells, base, new.cells)
            if cells != new.cells:
                new = nbformat.from_dict(
                    new | {"cells": cells, "metadata": mine.metadata | new.metadata}
                )
                content, report = (
                    f"{nbformat.writes(new)}\n".encode(),
                    tr("updated, with your work kept"),
                )
        elif _edition(path) not in self._editions(name):
            content, report = path.read_bytes(), tr("left as it is, because you changed it")
        if content != (earlier := path.read_bytes()):
            write_whole(backups / path.relative_to(self.folder), earlier)
            write_whole(path, content)
        self._remember(name)
        self._save_record()
        return report

    def _files(self) -> list[Path]:
        """A translation is copied once it has been asked for, and is kept up to date from then."""
        unasked = {*LANGUAGES} - {"en", self.language, *languages_of(self.folder)}
        folders = [lesson_folder(language) for language in unasked]
        return [
            name for name in course_files(self.source) if not any(map(name.is_relative_to, folders))
        ]

    def _candidates(self, name: Path) -> Iterator[tuple[Path, Edition]]:
        """If a lesson is missing, the notebooks beside it whose names the course does not have."""
        if name.suffix == ".ipynb" and not (self.folder / name).exists():
            for path in sorted((self.folder / name.parent).glob("[!.]*.ipynb")):
                if not (self.source / (other := name.with_name(path.name))).exists():
                    with suppress(CourseError):
                        yield other, _edition(path)

    def _follow_renaming(self, name: Path) -> None:
        """If the course has renamed a lesson, do the same, so that the work stays with it."""
        for old, cells in self._candidates(name):
            if self._editions(old) and is_same_lesson(_edition(self.source / name), cells):
                self.record["editions"][name.as_posix()] = self._editions(old)
                self._save_record()
                (self.folder / old).rename(self.folder / name)
                print(tr("{old} is now called {new}.", old=old.as_posix(), new=name.as_posix()))
                return

    def _is_outdated(self, name: Path) -> bool:
        newest = list(_edition(self.source / name).items())
        try:
            return (
                list(self._base(name).items()) != newest != list(_edition(self.path(name)).items())
            )
        except CourseError:  # damaged, so only the record can tell
            return [list(each.items()) for each in self._editions(name)[-1:]] != [newest]

    def _base(self, name: Path) -> Edition:
        """The edition that a file came from. It may be an old one that was put back."""
        mine = _edition(self.path(name)).items()
        newest_first = reversed(self._editions(name))
        return max(newest_first, key=lambda each: len(each.items() & mine), default={})

    def _editions(self, name: Path) -> list[Edition]:
        key = name.as_posix()
        return [*self._first.get(key, []), *self.record["editions"].get(key, [])]

    def _remember(self, name: Path) -> None:
        known = self.record["editions"].setdefault(name.as_posix(), [])
        newest = _edition(self.source / name)
        known[:] = [*(each for each in known if each != newest), newest]

    def _save_record(self) -> None:
        write_whole(self.folder / RECORD, json.dumps(self.record).encode())


def language_of(folder: Path) -> str:
    """The one that was last asked for in this copy."""
    return _read_record(folder / RECORD)["language"]


def copy_course(
    folder: Path, source: Path | None = None, language: str | None = None, *, afresh: bool = False
) -> None:
    copy = Copy(folder, source, language)
    if not source and not copy.source.exists():  # a teacher's drive may be out of reach today
        return
    added = copy.add_missing(afresh)
    print(
        tr(
            "Your copy of the course is in {folder} (files added: {count}).",
            folder=folder.resolve(),
            count=added,
        )
    )
    if count := len(copy.outdated()):
        print(
            tr(
                "An update is waiting (files: {count}). It keeps your work: {command}",
                count=count,
                command=_update_command(folder),
            )
        )


def update_course(folder: Path, source: Path | None = None, language: str | None = None) -> None:
    if not (folder / "notebooks").is_dir():
        raise CourseError(
            tr("There is no copy of the course in {folder}.", folder=folder.resolve())
        )
    copy, damaged = Copy(folder, source, language), []
    backups = folder / EARLIER / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}"
    added = copy.add_missing()
    for name in copy.outdated():
        try:
            shown = copy.path(name).relative_to(folder).as_posix()
            print(f"{shown}: {copy.update(name, backups)}")
        except CourseError as error:
            damaged.append(tr("{problem} It was left as it is.", problem=error))
    if backups.exists():
        print(tr("The earlier files are in {folder}.", folder=backups.resolve()))
    if damaged:
        raise CourseError("\n".join(damaged))
    print(tr("Your copy is up to date (files added: {count}).", count=added))


def write_whole(path: Path, content: bytes) -> None:
    """An interruption leaves the old file or the new one, and never half of one."""
    make_folder(path.parent)
    with tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as scratch:
        with (new := Path(scratch, path.name)).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        new.replace(path)


def _update_command(folder: Path) -> str:
    program = "python run.py" if Path("run.py").is_file() else "mathlearn"
    return f"{program} update" + ("" if folder == Path("my-course") else f' "{folder}"')


def _read_record(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {"version": VERSION, "from": None, "language": "en", "editions": {}}
    try:
        record = json.loads(path.read_bytes())
    except ValueError:
        raise CourseError(
            tr("{path} is damaged. Delete it: it holds none of your work.", path=path)
        ) from None
    if record["version"] > VERSION:
        raise CourseError(
            tr("{folder} was made by a newer mathlearn. Install that one.", folder=path.parent)
        )
    return {"language": "en"} | record


def _edition(path: Path) -> Edition:
    if path.suffix == ".ipynb":
        return edition_of(_read_notebook(path).cells)
    return {"": fingerprint(path.read_bytes())}


def _read_notebook(path: Path) -> Any:
    try:
        notebook = nbformat.v4.to_notebook_json(json.loads(path.read_bytes()))
        seen = set()
        for place, cell in enumerate(notebook.cells):
            if cell.setdefault("id", f"cell-{place}") in seen:
                cell.id = f"cell-{place}-{fingerprint(cell.source.encode())}"
            seen.add(cell.id)
    except (ValueError, AttributeError, TypeError) as error:
        raise CourseError(
            tr("{path} is not a readable notebook ({error}).", path=path, error=error)
        ) from None
    return notebook


def _is_checkout(folder: Path) -> bool:
    return (folder / "mathlearn" / "__init__.py").is_file() and (folder / "notebooks").is_dir()


def _refuse_to_nest(folder: Path) -> None:
    """A copy may stand beside the project's own folders, but not in one of them."""
    for place in (folder.resolve(), *folder.resolve().parents):
        if _is_checkout(place.parent) and place.name in PROJECT_FOLDERS:
            raise CourseError(
                tr("{folder} is part of mathlearn itself. Choose another folder.", folder=place)
            )
