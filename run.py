"""Install the course in .venv if needed, and start it.

python run.py [lab] [DIR] [JupyterLab flags]    open the course
python run.py update [DIR]                      bring your copy of the lessons up to date
python run.py test [pytest arguments]           run the tests and the notebooks
python run.py copy, export or homework ...      add --help to read about one
python run.py --language zh                     open the course in Chinese

Relative paths start at the folder that holds this file.
"""

import argparse
import ast
import json
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"mathlearn needs Python 3.11 or newer. This is Python {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "mathlearn-installed.json"
UNFINISHED = VENV / "mathlearn-unfinished"
SOURCES = "mathlearn", "notebooks", "data"
COMMANDS = "lab", "copy", "update", "export", "homework", "test"

# uv installs several times as fast as pip, but does not read pip's settings. These are its names.
UV_NAME_OF = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "find-links": "UV_FIND_LINKS",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}
AS_PIP_DOES = {"UV_INDEX_STRATEGY": "unsafe-best-match", "UV_SYSTEM_CERTS": "1"}


def succeed(*arguments: str, settings: dict[str, str] | None = None) -> None:
    if subprocess.call([PYTHON, "-m", *arguments], env=os.environ | (settings or {})):
        sys.exit("The install failed, for the reason above. Run this again to retry.")


def pip_settings() -> dict[str, str]:
    """From pip's files and variables together. A later section outranks an earlier one."""
    command = [str(PYTHON), "-X", "utf8", "-m", "pip", "config", "list"]
    lines = subprocess.check_output(command, encoding="utf-8").splitlines()
    listed = [line.split("=", 1) for line in lines]
    return {
        name.removeprefix(section): ast.literal_eval(value)
        for section in ("global.", "install.", ":env:.")
        for name, value in listed
        if name.startswith(section)
    }


def install_libraries(requirements: list[str]) -> None:
    succeed("pip", "install", "--quiet", "--disable-pip-version-check", "uv>=0.11")
    pip = pip_settings()
    settings = {
        theirs: ("," if name == "find-links" else " ").join(pip[name].split())
        for name, theirs in UV_NAME_OF.items()
        if pip.get(name)
    }
    offline = (
        ["--no-index"] if pip.get("no-index", "").lower() in ("1", "true", "yes", "on") else []
    )
    succeed("uv", "pip", "install", *offline, *requirements, settings=AS_PIP_DOES | settings)


def install_course() -> None:
    """As a copy. An editable install needs a .pth file, which a Mac's iCloud folders hide."""
    alone = "--no-deps", "--no-build-isolation", "--offline"
    succeed("uv", "pip", "install", "--quiet", "--reinstall", *alone, ".")


def make_environment() -> None:
    # An installer takes a half-written package for a whole one. Only folders go: the marker stays.
    for entry in VENV.iterdir():
        shutil.rmtree(entry, ignore_errors=True)
    venv.create(VENV, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "ensurepip", "--default-pip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python cannot set up pip. On Debian or Ubuntu, install python3-venv.")


def requirements_of(settings: dict, extra: str) -> set[str]:
    """What the lessons need, and the extra of this name, which may include other extras."""
    project = settings["project"]
    found = {*settings["build-system"]["requires"], *project["dependencies"]}
    for each in project["optional-dependencies"].get(extra, []):
        inner = each.removeprefix("mathlearn[").removesuffix("]")
        found |= requirements_of(settings, inner) if each.startswith("mathlearn[") else {each}
    return found


def install(extras: list[str]) -> None:
    text = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    needed = {each for extra in extras for each in requirements_of(tomllib.loads(text), extra)}
    files = [path for name in SOURCES for path in (ROOT / name).rglob("*.*")]
    kept = [path for path in sorted(files) if path.suffix != ".pyc" and path.is_file()]
    sources = [text, *(f"{path} {path.stat().st_mtime_ns}" for path in kept)]

    usable = INSTALLED.exists() and PYTHON.exists() and not UNFINISHED.exists()
    has = json.loads(INSTALLED.read_bytes()) if usable else {}
    if has.get("place") != str(ROOT) or subprocess.call([PYTHON, "-c", ""]):
        has = {"libraries": [], "sources": None}
    missing = needed - set(has["libraries"])
    if not missing and has["sources"] == sources:
        return
    print(f"Installing the course in {VENV}.", flush=True)
    VENV.mkdir(exist_ok=True)
    if not has["libraries"]:
        UNFINISHED.touch()
        make_environment()
    if missing:
        install_libraries(sorted(needed))
    install_course()
    now = {"place": str(ROOT), "libraries": [*has["libraries"], *missing], "sources": sources}
    INSTALLED.write_text(json.dumps(now), encoding="utf-8")
    UNFINISHED.unlink(missing_ok=True)


def with_its_command(arguments: list[str]) -> list[str]:
    """`lab` may be left out, but a mistyped command must not be taken for a new folder."""
    first = arguments[0] if arguments else "-"
    if first in (*COMMANDS, "--version"):
        return arguments
    if first.startswith("-") or Path(first).name != first or Path(first, "notebooks").is_dir():
        return ["lab", *arguments]
    sys.exit(
        f"There is no command or copy of the course named {first}. The commands are "
        f"{', '.join(COMMANDS)}.\nFor a new copy with that name: python run.py lab {first}"
    )


def main(arguments: list[str]) -> None:
    if arguments[:1] in (["-h"], ["--help"], ["help"]):
        print(__doc__)
        return
    os.chdir(ROOT)
    # It may stand before the command. Each language is an extra, with JupyterLab's translation.
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--language", nargs=1, default=[])
    options, arguments = parser.parse_known_args(arguments)
    name, *rest = with_its_command(arguments)
    rest += [f"--language={language}" for language in options.language]
    try:
        install([name, *options.language])
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run this again to retry.")
    module = ["pytest", "--nbval"] if name == "test" else ["mathlearn", name]
    command = [str(PYTHON), "-m", *module, *rest]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Wait for the command, and leave Ctrl+C to it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
