"""Build what a live site needs beside its pages: Python, NumPy, this package and the scripts."""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

from platformdirs import user_cache_path

from ..language import tr
from .course import PACKAGE, CourseError

WEB = PACKAGE / "hosts" / "web"
TOOLS = WEB / "tools"
STAYS_BEHIND = shutil.ignore_patterns(
    "__pycache__", "__main__.py", "*.po", "command", "course", "tools"
)
# Small, and imported on the way to most first figures, though not by the package's own first lines.
ALSO_NEEDED = {"encodings.utf_8_sig", "encodings.ascii", "encodings.latin_1"}

Files = dict[str, bytes]


def fingerprint(files: Files) -> str:
    digests = sorted((name, sha256(content).hexdigest()) for name, content in files.items())
    return sha256(json.dumps(digests).encode()).hexdigest()[:12]


def files_in(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in sorted(paths) if p.is_file()}


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise CourseError(
        tr("export --live needs Node.js 18 or newer, with npm: install it and try again.")
    )


def call(folder: Path, *command: str | Path) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise CourseError(
            tr("The site's Python could not be built: {reason}", reason=done.stderr.strip()[-2000:])
        )


def cached(folder: Path, make: Callable[[Path], None]) -> Path:
    """The folder takes its name only when it is whole, so an interrupted build is never used."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            unfinished = Path(scratch, "unfinished")
            unfinished.mkdir()
            make(unfinished)
            if not folder.exists():  # another export may have been quicker
                unfinished.rename(folder)
    return folder


def in_pyodide(tools: Path, code: str) -> None:
    start = "import runpy; tools = runpy.run_path('/build/bytecode.py')"
    call(tools, program("node"), "in_pyodide.js", tools, f"{start}; {code}")


def fetch_and_compile(folder: Path) -> None:
    """npm and pip each refuse a file that does not have its pinned hash."""
    print(tr("Fetching and compiling Python for the browser. This takes a minute, the first time."))
    shutil.copytree(TOOLS, folder, dirs_exist_ok=True)
    call(folder, program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund")
    pyodide = json.loads((folder / "node_modules/pyodide/pyodide-lock.json").read_bytes())["info"]
    call(
        folder,
        *(sys.executable, "-m", "pip", "download", "--require-hashes", "--no-deps"),
        *("--only-binary=:all:", "--requirement=wheels.txt", "--dest=wheels"),
        f"--python-version={pyodide['python']}",
        f"--platform=pyemscripten_{pyodide['abi_version']}_wasm32",
    )
    in_pyodide(folder, "tools['compile_libraries']()")


def toolbox() -> Path:
    """The fetched packages, and the libraries as bytecode."""
    program("node"), program("npm")
    name = f"web-{fingerprint(files_in(TOOLS))}"
    return cached(user_cache_path("mathlearn", appauthor=False) / name, fetch_and_compile)


def pack(files: Files) -> bytes:
    """One line that lists the files, then their bytes. Gzipped here, since a plain host may not."""
    index = json.dumps({name: len(content) for name, content in files.items()}).encode()
    return gzip.compress(b"".join([index, b"\n", *files.values()]), mtime=0)


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def module_at(path: str) -> str:
    """lib/python3.14/site-packages/numpy/fft/__init__.pyc holds numpy.fft."""
    parts = [part.partition(".")[0] for part in path.split("/")[2:]]
    return ".".join(part for part in parts if part not in ("site-packages", "__init__"))


def into_packs(libraries: Files, needed: Iterable[str]) -> dict[str, Files]:
    """What every page needs is in "start". Another pack is opened when an import asks for it."""
    packs: dict[str, Files] = defaultdict(dict)
    needed = {*needed, *ALSO_NEEDED}
    for path, content in libraries.items():
        module = module_at(path)
        top = module.partition(".")[0] if "site-packages" in path else "standard"
        if module.startswith("numpy.random"):  # large, and many first figures do without it
            packs["random"][path] = content
        else:
            packs["start" if module in needed else top][path] = content
    return packs


def licences(tools: Path) -> bytes:
    texts = {"Pyodide": b"Mozilla Public License 2.0. Python: Python Software Foundation License."}
    for path in sorted(tools.glob("node_modules/@[cl]*/*/LICENSE")):
        texts[path.parent.relative_to(tools).as_posix()] = path.read_bytes()
    for wheel in sorted(tools.glob("wheels/*.whl")):
        texts |= {name: text for name, text in unzipped(wheel).items() if "/licenses/" in name}
    return b"\n\n".join(name.encode() + b"\n\n" + text for name, text in texts.items())


def assemble(tools: Path, folder: Path) -> None:
    shutil.copytree(PACKAGE, folder / "mathlearn", ignore=STAYS_BEHIND)
    out = folder / "runtime"
    call(tools, program("node"), "bundle.js", folder / "mathlearn/hosts/web/scripts", out)
    for path in list(folder.glob("mathlearn/**/*.js")):
        path.unlink()
    in_pyodide(tools, f"tools['compile_package']({folder.relative_to(tools).as_posix()!r})")

    packs = into_packs(
        unzipped(tools / "libraries.zip"), json.loads((folder / "needed.json").read_bytes())
    )
    start = packs.pop("start")
    homes = {module_at(path): name for name, files in packs.items() for path in files}
    packs["start"] = start | unzipped(folder / "package.zip")
    packs["start"]["packs.json"] = json.dumps(homes).encode()
    for name, files in packs.items():
        (out / f"{name}.pack").write_bytes(pack(files))
    wasm = (tools / "node_modules/pyodide/pyodide.asm.wasm").read_bytes()
    (out / "python.pack").write_bytes(gzip.compress(wasm, mtime=0))
    (out / "licences.txt").write_bytes(licences(tools))


def build_runtime() -> Files:
    """Each file's name and bytes. Both stages of the build are kept for the next export."""
    tools = toolbox()
    sources = {name: text for name, text in files_in(PACKAGE).items() if "course/" not in name}
    built = cached(tools / f"site-{fingerprint(sources)}", lambda folder: assemble(tools, folder))
    return files_in(built / "runtime")
