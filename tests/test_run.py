"""run.py with a real virtual environment and the real pip, on a stand-in package and no network."""

import json
import runpy
import shutil
import subprocess
import sys
import zipfile

import pytest
from lessons import ROOT

ECHO = "import json, sys; print(json.dumps(sys.argv[1:])); sys.exit(7)"
WHEEL = {
    "mathlearn.py": ECHO,
    "pytest.py": ECHO,
    "echo-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: echo\nVersion: 1\n",
    "echo-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "echo-1.dist-info/RECORD": "",
}


def test_the_life_of_an_install(tmp_path):
    project = tmp_path / "数学 course"
    project.mkdir()
    shutil.copy(ROOT / "run.py", project)
    (project / "pyproject.toml").write_text("[project]\ndependencies = []\n")
    (project / "requirements.txt").write_text("--no-index\n./echo-1-py3-none-any.whl\n")
    wheel = project / "echo-1-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, text in WHEEL.items():
            archive.writestr(name, text)

    def run(*arguments):
        command = [sys.executable, "-X", "utf8", project / "run.py", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")

    first = run("--port", "9000")
    assert "Successfully installed echo" in first.stdout
    assert json.loads(first.stdout.splitlines()[-1]) == ["lab", "--port", "9000"]
    assert first.returncode == 7

    # With the wheel gone, any call to pip fails.
    put_aside = wheel.rename(tmp_path / "wheel")
    assert json.loads(run("test", "-k", "a b").stdout) == ["--nbval", "-k", "a b"]
    assert json.loads(run("export", "讲义").stdout) == ["export", "讲义"]

    (project / "pyproject.toml").write_text('[project]\ndependencies = ["new"]\n')
    assert "The install failed" in run().stderr

    # What an interruption can leave: a package that pip counts as installed, with a file missing.
    next((project / ".venv").rglob("mathlearn.py")).unlink()
    put_aside.rename(wheel)
    assert json.loads(run().stdout.splitlines()[-1]) == ["lab"]


def test_an_old_python_is_told_so(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 or newer"):
        patch.setattr(sys, "version_info", (3, 10, 0))
        runpy.run_path(str(ROOT / "run.py"))
