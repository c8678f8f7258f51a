"""run.py with a real environment, pip and uv, on stand-in packages in a mirror on disk."""

import json
import os
import runpy
import shutil
import subprocess
import sys
import zipfile

import pytest
from lessons import ROOT
from uv import find_uv_bin

ECHO = "import json, sys; print(json.dumps(sys.argv[1:])); sys.exit(7)"
UV = f"""import os, subprocess, sys
os.environ["VIRTUAL_ENV"] = sys.prefix
sys.exit(subprocess.call([{find_uv_bin()!r}, "--no-cache", "--no-config", *sys.argv[1:]]))"""
BACKEND = """import shutil
def build_wheel(folder, *_, **__):
    shutil.copy("mathlearn/mathlearn-1-py3-none-any.whl", folder)
    return "mathlearn-1-py3-none-any.whl"
"""
PROJECT = """[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
[project]
name = "mathlearn"
version = "1"
dependencies = ["lessons"]
optional-dependencies = {test = ["pytest", "mathlearn[export]"], export = ["pages"], zh = ["menus"]}
"""


def write_wheel(folder, name, source=ECHO):
    folder.mkdir(parents=True, exist_ok=True)
    path, about = folder / f"{name}-1-py3-none-any.whl", f"{name}-1.dist-info"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(f"{name}.py", source)
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{about}/RECORD", "")
    (folder / "index.html").write_text(f'<a href="{path.name}">{path.name}</a>')


def test_the_life_of_an_install(tmp_path):
    project, mirror = tmp_path / "数学 course", tmp_path / "mirror"
    write_wheel(project / "mathlearn", "mathlearn")
    shutil.copy(ROOT / "run.py", project)
    (project / "pyproject.toml").write_text(PROJECT)
    (project / "backend.py").write_text(BACKEND)
    for name, source in {"uv": UV, "lessons": "", "pages": "", "menus": "", "pytest": ECHO}.items():
        write_wheel(mirror / name, name, source)
    (tmp_path / "pip.ini").write_text(
        f"[global]\nindex-url = {mirror.as_uri()}\nextra-index-url = {mirror.as_uri()}"
    )
    variables = {k: v for k, v in os.environ.items() if not k.startswith(("PIP_", "UV_", "PYTHON"))}
    variables["PIP_CONFIG_FILE"] = str(tmp_path / "pip.ini")

    def run(*arguments):
        command = [sys.executable, "-X", "utf8", project / "run.py", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=variables, capture_output=True, errors="replace"
        )

    def passed_on(*arguments):
        result = run(*arguments)
        assert result.returncode == 7, result.stderr
        return json.loads(result.stdout.splitlines()[-1])

    def installed():
        return {path.name.split("-")[0] for path in (project / ".venv").rglob("*-1.dist-info")}

    for mistyped in ("tests", "notebooks"):
        assert "no command" in run(mistyped).stderr
    assert "run.py update" in run("help").stdout and not (project / ".venv").exists()

    # An install that fails part of the way is started again.
    hidden = (mirror / "lessons").rename(tmp_path / "hidden")
    assert "The install failed" in run().stderr
    hidden.rename(mirror / "lessons")
    assert passed_on("--port", "9000") == ["lab", "--port", "9000"]
    assert installed() == {"uv", "lessons", "mathlearn"}
    assert shutil.which("pip", path=project / ".venv" / ("Scripts" if os.name == "nt" else "bin"))

    assert passed_on("test", "-k", "a b") == ["--nbval", "-k", "a b"]
    assert installed() == {"uv", "lessons", "mathlearn", "pytest", "pages"}

    assert passed_on("--language", "zh", "update") == ["update", "--language=zh"]
    assert passed_on("--language=zh", "--port", "9") == ["lab", "--port", "9", "--language=zh"]
    assert "menus" in installed()

    # With the mirror gone it still starts, and takes in a change to its own source.
    shutil.rmtree(mirror)
    assert run("export", "讲义").stdout.count("\n") == 1
    write_wheel(project / "mathlearn", "mathlearn", "print('[0]'); raise SystemExit(7)")
    assert passed_on("./mine") == [0]


def test_an_old_python_is_told_so(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 or newer"):
        patch.setattr(sys, "version_info", (3, 10, 0))
        runpy.run_path(str(ROOT / "run.py"))
