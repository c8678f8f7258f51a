"""Install the course in .venv if needed, and start it.

python run.py [DIR] [JupyterLab flags]    open the course
python run.py test [pytest arguments]     run the tests and the notebooks
python run.py export DIR                  or any other mathlearn command

Relative paths start at the folder that holds this file.
"""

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
INSTALLED = VENV / "mathlearn-installed"
UNFINISHED = VENV / "mathlearn-unfinished"


def what_to_install() -> bytes:
    """Everything that calls for a new install when it changes, this folder's place included."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    requirements = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    return ascii([str(ROOT), settings["project"], requirements]).encode()


def python_works() -> bool:
    return PYTHON.exists() and subprocess.call([PYTHON, "-c", ""]) == 0


def install() -> None:
    start_again = UNFINISHED.exists() or not python_works()
    if not start_again and INSTALLED.exists() and INSTALLED.read_bytes() == what_to_install():
        return
    print(f"Installing the course in {VENV}. This can take a few minutes.", flush=True)
    VENV.mkdir(exist_ok=True)
    UNFINISHED.touch()
    if start_again:
        # pip takes a half-written package for a whole one. Only folders go, so the marker stays.
        for entry in VENV.iterdir():
            shutil.rmtree(entry, ignore_errors=True)
        venv.create(VENV, symlinks=os.name != "nt")
    if subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit("This Python cannot set up pip. On Debian or Ubuntu, install python3-venv.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "-r", "requirements.txt"]):
        sys.exit("The install failed: pip gives the reason above. Run this again to retry.")
    INSTALLED.write_bytes(what_to_install())
    UNFINISHED.unlink()


def module_and_arguments(arguments: list[str]) -> list[str]:
    if arguments[:1] == ["test"]:
        return ["pytest", "--nbval", *arguments[1:]]
    if arguments[:1] in (["lab"], ["copy"], ["export"]):
        return ["mathlearn", *arguments]
    return ["mathlearn", "lab", *arguments]


def main(arguments: list[str]) -> None:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    os.chdir(ROOT)
    try:
        install()
    except KeyboardInterrupt:
        sys.exit("\nThe install was interrupted. Run this again to retry.")
    command = [str(PYTHON), "-m", *module_and_arguments(arguments)]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Wait for the command, and leave Ctrl+C to it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
