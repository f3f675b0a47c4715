import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent
# What matters of `pip --python PYTHON install --editable .`, with no network.
PIP = """
import os, subprocess, sys
if complaint := os.environ["COMPLAINT"]:
    sys.exit(complaint)
ask = "import sysconfig; print(sysconfig.get_path('purelib'), end='')"
libraries = subprocess.check_output([sys.argv[2], "-Xutf8", "-c", ask]).decode()
with open(libraries + "/_editable_impl_gomoku_lesson.pth", "wb") as file:
    file.write(os.getcwd().encode())
"""


@pytest.fixture
def project(tmp_path):
    project = tmp_path / "李明" / "five in a row"
    (project / "gomoku_lesson").mkdir(parents=True)
    (project / "gomoku_lesson/__init__.py").write_text("WORD = 'hello'")
    (project / "gomoku_lesson/__main__.py").write_text("from . import *; print(WORD)")
    (project / "pyproject.toml").touch()
    (project.parent / "pip.py").write_text(PIP)
    shutil.copy(PROJECT / "run.py", project)
    return project


def run(project, complaint=""):
    settings = {"PYTHONPATH": str(project.parent), "COMPLAINT": complaint}
    return subprocess.run(
        [sys.executable, project / "run.py"],
        cwd=project.parent,
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )


def test_the_package_is_found_with_no_pth_file(project):
    assert run(project).stdout.endswith("once.\nhello\n")
    for hidden_by_icloud in project.rglob("*.pth"):
        hidden_by_icloud.unlink()
    assert run(project, complaint="pip is not needed again").stdout == "hello\n"
    # As an editor would start it, with nothing that run.py has set.
    python = project / ".venv" / ("Scripts/python" if os.name == "nt" else "bin/python")
    code = "import gomoku_lesson; print(gomoku_lesson.WORD, end='')"
    assert subprocess.check_output([python, "-I", "-c", code]) == b"hello"


def test_a_venv_that_an_older_install_broke_is_mended(project):
    run(project)
    [libraries] = project.glob(".venv/[Ll]ib/**/site-packages")
    (libraries / "_gomoku_lesson.pth").write_bytes("李".encode()[:2] + b"\xff\n")
    (project / "pyproject.toml").write_text("# a newer release")
    assert run(project).stdout.endswith("hello\n")
    assert not list(libraries.glob("*.pth"))


def os_error(words, length):
    path = "C:\\Users\\O'Neil\\".ljust(length, "x")
    return f"ERROR: Could not install packages due to an OSError: {words}: {path!r}"


@pytest.mark.parametrize(
    ("complaint", "blamed"),
    [
        (os_error("[Errno 2] No such file or directory", 260), ["too long"]),
        (os_error("[WinError 206] The filename is too big", 248), ["too long"]),
        (os_error("[Errno 2] No such file or directory", 245), []),
        (os_error("[Errno 28] No space left on device", 270), []),
        ("ERROR: Could not find a version (from versions: none)", ["network"]),
    ],
    ids=["file", "folder", "short", "disk", "network"],
)
def test_a_failed_install_is_laid_to_its_real_cause(project, complaint, blamed):
    said = run(project, complaint).stderr
    assert complaint in said and "Installing failed" in said
    assert [cause for cause in ("too long", "network") if cause in said] == blamed


def test_an_old_python_is_told_which_one_is_needed(monkeypatch):
    tree = ast.parse((PROJECT / "run.py").read_bytes(), feature_version=(3, 7))
    monkeypatch.setattr(sys, "version_info", (3, 8))
    # Before 3.9, list[str] and its kind are errors.
    names = {name: type(name, (), {}) for name in ("list", "dict", "tuple", "set")}
    names |= {"__name__": "__main__", "__file__": str(PROJECT / "run.py")}
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        exec(compile(tree, "run.py", "exec"), names)


def test_node_takes_jupyterlabs_scripts_in_the_venv_as_they_are_meant():
    assert "type" not in json.loads((PROJECT / "package.json").read_bytes())
