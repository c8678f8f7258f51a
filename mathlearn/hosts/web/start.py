"""The first Python that the worker runs. Most libraries are unpacked only when imported."""

import builtins
import importlib
import sys
import zlib
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from ...language import set_language
from .session import Session


class Packs:
    """The last of Python's finders: it is asked for a module only when no file has it."""

    def __init__(self, homes: dict[str, str], worker: Any) -> None:
        self.homes, self.worker = homes, worker

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: object = None
    ) -> ModuleSpec | None:
        if name not in self.homes:
            return None
        packed = self.worker.fetchNow(self.homes[name]).to_bytes()
        self.worker.unpack(zlib.decompress(packed, wbits=31))
        importlib.invalidate_caches()
        return PathFinder.find_spec(name, path)


def start(homes: Any, language: str, worker: Any) -> Callable[..., str]:
    set_language(language)
    # An edited cell carries over to the other language, whose lessons are at another depth.
    for place in (Path("/data"), Path("/course/notebooks/data")):
        if not place.exists():
            place.symlink_to("/course/data")
    sys.meta_path.append(Packs(homes.to_py(), worker))
    session = Session(worker.send, vars(sys.modules["__main__"]))
    vars(builtins)["display"] = session.views.display  # as in Jupyter
    return session.answer
