import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder
from lessons import ROOT

from mathlearn.command.copies import RECORD, copy_course
from mathlearn.command.course import CourseError, write_new_file
from mathlearn.command.lab import folder_and_flags, with_our_settings

FILES = {
    "notebooks/00_start.ipynb": b'{"cells": [], "metadata": {}}',
    "data/click.csv": b"x,y\r\n1,2\n",
}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def course(tmp_path):
    for name, content in {**FILES, "notebooks/.ipynb_checkpoints/old.ipynb": b"{}"}.items():
        path = tmp_path / "course" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return tmp_path / "course"


def test_a_failed_write_leaves_no_half_file_and_spares_an_old_one(tmp_path):
    with pytest.raises(TypeError):
        write_new_file(tmp_path / "new", "not bytes")
    (tmp_path / "old").write_bytes(b"work")
    with pytest.raises(FileExistsError):
        write_new_file(tmp_path / "old", b"lesson")
    assert contents(tmp_path) == {"old": b"work"}


def test_bad_folders_are_named(course, tmp_path):
    with pytest.raises(CourseError, match="click.csv is a file"):
        copy_course(course / "data/click.csv", course)
    with pytest.raises(CourseError, match="no lessons"):
        copy_course(tmp_path / "mine", tmp_path)
    for inside in ("notebooks", "tests", "data/mine"):
        with pytest.raises(CourseError, match="part of mathlearn"):
            copy_course(ROOT / inside)
    with pytest.raises(CourseError, match="in quotes"):
        folder_and_flags(["my", "course"])


@pytest.mark.parametrize(
    ("line", "folder", "flags"),
    [
        ("", "my-course", ""),
        ("--port 9000", "my-course", "--port 9000"),
        ("mine --port 9000", "mine", "--port 9000"),
        ("--port=9000 mine", "mine", "--port=9000"),
        ("--no-browser mine -y", "mine", "--no-browser -y"),
    ],
)
def test_the_folder_is_told_from_the_flags(line, folder, flags):
    assert folder_and_flags(line.split()) == (Path(folder), flags.split())


@pytest.mark.parametrize("flags", [["--ip", "::1"], ["--ip=::1"], ["--ServerApp.ip=::1"]])
def test_a_users_flag_replaces_our_setting(flags):
    assert "--ServerApp.ip=127.0.0.1" in with_our_settings([], Path(), "a.ipynb")
    assert "--ServerApp.ip=127.0.0.1" not in with_our_settings(flags, Path(), "a.ipynb")


def test_the_wheel_carries_the_course_the_templates_and_the_extension(course, tmp_path):
    shutil.copytree(ROOT / "mathlearn", course / "mathlearn")
    for name in ["pyproject.toml", "README.md", ".gitignore"]:
        shutil.copy(ROOT / name, course)
    (wheel,) = WheelBuilder(str(course)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    assert contents(site / "mathlearn/course") == FILES
    sources = {name for name in contents(ROOT / "mathlearn") if not name.endswith(".pyc")}
    assert sources <= set(contents(site / "mathlearn"))
    assert list(site.glob("*.data/data/etc/jupyter/jupyter_server_config.d/mathlearn.json"))

    def mathlearn(*arguments):
        command = [sys.executable, "-m", "mathlearn", *arguments]
        narrow_pipe = {**os.environ, "PYTHONIOENCODING": "cp1252"}
        return subprocess.run(command, cwd=site, env=narrow_pipe, capture_output=True)

    assert mathlearn("copy", "我的 课程").returncode == 0
    assert contents(site / "我的 课程") == FILES
    assert mathlearn("--version").stdout.startswith(b"mathlearn 0.")
    refused = mathlearn("copy", "mathlearn/__main__.py")
    assert refused.returncode == 1
    assert refused.stderr.startswith(b"mathlearn: ")
