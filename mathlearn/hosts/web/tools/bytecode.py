"""Compile ahead of time. This runs in Pyodide: bytecode suits only the Python that made it."""

import importlib
import importlib.util
import json
import marshal
import pkgutil
import re
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

BUILD = Path("/build")
STANDARD = sysconfig.get_path("stdlib").lstrip("/")
PACKAGES = sysconfig.get_path("purelib").lstrip("/")
NOT_FOR_A_BROWSER = re.compile(
    r"""(^|/) (tests|f2py|_pyinstaller|_examples|include|__pycache__|[^/]*\.dist-info) /
      | ^ (_pyrepl|pydoc_data|multiprocessing|wsgiref|xmlrpc|dbm) /
      | _tests\.cpython | \.(pyi|pxd|pyx|a|ini|pc|md|typed)$ | README""",
    re.VERBOSE,
)
UNCHECKED = importlib.util.MAGIC_NUMBER + bytes([1]) + bytes(11)  # a header that asks for no source


def bytecode(source: bytes, name: str, *, docstrings: bool) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=0 if docstrings else 2)
    return UNCHECKED + marshal.dumps(code)


def compile_libraries() -> None:
    """The standard library and the wheels, without their sources, in libraries.zip."""
    homes = {BUILD / "node_modules/pyodide/python_stdlib.zip": STANDARD}
    homes |= dict.fromkeys(sorted(BUILD.glob("wheels/*.whl")), PACKAGES)
    with ZipFile(BUILD / "libraries.zip", "w") as compiled:
        for path, home in homes.items():
            archive = ZipFile(path)
            for name in archive.namelist():
                if name.endswith("/") or NOT_FOR_A_BROWSER.search(name):
                    continue
                content, place = archive.read(name), f"{home}/{name}"
                if name.endswith(".py"):
                    content, place = (
                        bytecode(content, name, docstrings=home == PACKAGES),
                        f"{place}c",
                    )
                compiled.writestr(place, content)


def compile_package(folder: str) -> None:
    """mathlearn, with its sources for a learner to read, and a list of the modules it needs."""
    root = BUILD / folder
    with ZipFile(root / "package.zip", "w") as compiled:
        for path in sorted((root / "mathlearn").rglob("*.*")):
            place = f"{PACKAGES}/{path.relative_to(root)}"
            compiled.writestr(place, path.read_bytes())
            if path.suffix == ".py":
                code = bytecode(path.read_bytes(), f"/{place}", docstrings=True)
                compiled.writestr(importlib.util.cache_from_source(place), code)
    with ZipFile(BUILD / "libraries.zip") as libraries:
        libraries.extractall("/", [name for name in libraries.namelist() if PACKAGES in name])
    ZipFile(root / "package.zip").extractall("/")
    importlib.invalidate_caches()
    for module in pkgutil.walk_packages([f"/{PACKAGES}/mathlearn"], "mathlearn."):
        if not module.name.startswith("mathlearn.hosts."):
            importlib.import_module(module.name)
    importlib.import_module("mathlearn.hosts.web.start")
    (root / "needed.json").write_text(json.dumps(sorted(sys.modules)))
