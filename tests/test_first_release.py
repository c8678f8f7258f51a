"""A copy made by release 0.1.0, answered and never updated, still runs on this package."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
from lessons import python_blocks

# One process for all lessons, because starting a kernel for each would cost more than they do.
RUN = """
import sys
import nbformat
from IPython.core.interactiveshell import InteractiveShell

shell = InteractiveShell.instance()
for lesson in sys.argv[1:]:
    shell.reset()
    for cell in nbformat.read(lesson, 4).cells:
        if cell.cell_type == "code":
            shell.run_cell(cell.source).raise_error()
"""


def paste_solutions(lesson):
    """Put each solution in its exercise's cell, and give the names that are checked."""
    notebook, names = nbformat.read(lesson, 4), []
    blocks = [block for cell in notebook.cells for block in python_blocks(cell)]
    for cell in notebook.cells:
        if "exercise" in cell.metadata.get("tags", []):
            name = re.search(r"ml\.check\((\w+)\)", cell.source)[1]
            (solution,) = [block for block in blocks if f"def {name}(" in block]
            cell.source = f"{solution}\nprint(ml.check({name}))"
            names.append(name)
    nbformat.write(notebook, lesson)
    return names


def test_every_lesson_runs_and_every_solution_passes(tmp_path, monkeypatch):
    with zipfile.ZipFile(Path(__file__).with_name("copy_version_1.zip")) as archive:
        archive.extractall(tmp_path)
    lessons = sorted(tmp_path.glob("notebooks/*.ipynb"))
    names = [name for lesson in lessons for name in paste_solutions(lesson)]
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", RUN, *lessons],
        cwd=tmp_path / "notebooks",
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stdout[-3000:]
    assert len(names) == 13
    assert re.findall(r"^(\w+): passed", run.stdout, re.MULTILINE) == names
