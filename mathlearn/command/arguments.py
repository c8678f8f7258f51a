"""Read the command line and call the command that it names."""

import argparse
import io
import sys
from importlib.metadata import version
from pathlib import Path

from ..language import LANGUAGES, set_language
from .course import CourseError, installed_course


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mathlearn", description="A course on regression.")
    parser.add_argument("--version", action="version", version=f"mathlearn {version('mathlearn')}")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="open your own copy of the course in JupyterLab",
        usage="mathlearn lab [DIR] [--language zh] [JupyterLab flags]",
        description="Copy the course to DIR (default: my-course) and open the first lesson. "
        "No file is overwritten. Flags such as --port=9000 or --no-browser go to JupyterLab.",
        allow_abbrev=False,
    )
    copy = commands.add_parser("copy", help="copy the course to a folder, overwriting nothing")
    copy.add_argument("folder", metavar="DIR", type=Path)
    update = commands.add_parser("update", help="bring a copy up to date, keeping your work")
    update.add_argument("folder", metavar="DIR", type=Path, nargs="?", default=Path("my-course"))
    export = commands.add_parser(
        "export", help="write the course as handouts, or as a live web site"
    )
    export.add_argument("folder", metavar="DIR", type=Path)
    export.add_argument(
        "--live",
        action="store_true",
        help="write a web site whose figures and code run in the reader's browser (needs Node.js)",
    )
    export.add_argument("--solutions", action="store_true", help="include the worked solutions")
    homework = commands.add_parser(
        "homework", help="make an nbgrader assignment from the lessons' exercises"
    )
    homework.add_argument("folder", metavar="DIR", type=Path)
    homework.add_argument(
        "--lessons",
        metavar="N",
        type=int,
        nargs="+",
        required=True,
        help="such as: --lessons 1 2 3",
    )
    homework.add_argument(
        "--seed",
        type=int,
        help="draws the numbers of the paper exercises (default: a new seed, which is printed)",
    )
    for command in (copy, update, export, homework):
        command.add_argument(
            "--from",
            dest="course",
            metavar="COURSE",
            type=Path,
            help="take the lessons from this folder, such as a teacher's own edition",
        )
    for command in (lab, copy, update, export, homework):
        command.add_argument(
            "--language",
            choices=LANGUAGES,
            help="zh for Chinese (中文); a copy of the course remembers it",
        )
    return parser


def run(arguments: list[str]) -> None:
    parser = make_parser()
    options, for_jupyter = parser.parse_known_args(arguments)
    set_language(options.language or "en")
    # Jupyter and nbconvert are slow to load, so each is imported by the command that needs it.
    if options.command == "lab":
        from .lab import open_lab

        open_lab(for_jupyter, options.language)
        return
    if for_jupyter:
        parser.error(f"unrecognized arguments: {' '.join(for_jupyter)}")
    from .copies import copy_course, language_of, update_course

    on_a_copy = options.command in ("copy", "update")
    course = options.course or installed_course()
    language = options.language or language_of(options.folder if on_a_copy else course)
    set_language(language)
    if options.command == "copy":
        copy_course(options.folder, options.course, language, afresh=True)
    elif options.command == "update":
        update_course(options.folder, options.course, language)
    elif options.command == "homework":
        from .homework import make_homework

        make_homework(course, options.folder, options.lessons, options.seed, language)
    else:
        from .export import export_course

        export_course(
            course,
            options.folder,
            solutions=options.solutions,
            live=options.live,
            language=language,
        )


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe may have no letters for a folder's name.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        run(sys.argv[1:])
    except (CourseError, OSError) as error:
        sys.exit(f"mathlearn: {error}")
    except ModuleNotFoundError as error:  # each larger command has an extra of its own name
        sys.exit(
            f"mathlearn: this command needs {error.name}. In the course's folder, start it with "
            f'python run.py, or first run: pip install ".[{sys.argv[1]}]"'
        )
