"""Start JupyterLab on the first lesson of a learner's copy."""

import os
import sysconfig
from pathlib import Path
from urllib.parse import quote

from jupyter_server.serverapp import flags as server_switches
from jupyterlab.labapp import LabApp

from ..language import set_language, tr
from .copies import copy_course, language_of
from .course import CourseError, lessons

SETTINGS = Path(__file__).with_name("jupyter_settings")


def folder_and_flags(arguments: list[str]) -> tuple[Path, list[str]]:
    """Tell DIR from a flag's value: `--port 9000` names no folder, `--no-browser mine` does."""
    switches = {*LabApp.flags, *server_switches}
    folders, flags = [], []
    value_is_next = False
    for word in arguments:
        is_flag = word.startswith("-")
        if is_flag or value_is_next:
            flags.append(word)
        else:
            folders.append(word)
        value_is_next = is_flag and "=" not in word and word.lstrip("-") not in switches
    if len(folders) > 1:
        raise CourseError(
            tr("Give one folder, not {folders}. Put a name with spaces in quotes.", folders=folders)
        )
    return Path(folders[0] if folders else "my-course"), flags


def with_our_settings(flags: list[str], folder: Path, first_lesson: str) -> list[str]:
    """Flags outrank Jupyter's config files, which might listen on the whole network."""
    settings = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.root_dir": folder.resolve(),
        "LabApp.default_url": f"/lab/tree/{quote(first_lesson)}",
        "ServerApp.kernel_spec_manager_class": "mathlearn.command.server.OwnKernelOnly",
        "ServerApp.kernel_websocket_connection_class": "mathlearn.command.server.NoDelayConnection",
    }
    # Jupyter refuses a setting that comes twice, so ours gives way to the user's.
    names = [flag.lstrip("-").partition("=")[0] for flag in flags if flag.startswith("-")]
    given = {LabApp.aliases.get(name, name) for name in names}
    return [f"--{name}={value}" for name, value in settings.items() if name not in given] + flags


def open_lab(arguments: list[str], language: str | None = None) -> None:
    folder, flags = folder_and_flags(arguments)
    language = language or language_of(folder)
    set_language(language)
    copy_course(folder, language=language)
    # As activating the environment would, so that `!pip` in a notebook means this one's pip.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    # JupyterLab's own language, as a default for this run alone.
    configs = [str(SETTINGS / language), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, configs))
    first_lesson = lessons(folder, language)[0].relative_to(folder).as_posix()
    LabApp.launch_instance(with_our_settings(flags, folder, first_lesson))
