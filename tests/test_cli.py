import json
import os
import re
import socket
import subprocess
import sys
import time
import tomllib
import urllib.error
import urllib.request
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
import websocket
from jupyter_client.session import Session
from jupyterlab_server.workspaces_handler import WorkspacesManager

from gomoku_lesson import load_games
from gomoku_lesson.classroom import doctor
from gomoku_lesson.cli import main
from gomoku_lesson.editions.files import default_folder
from tests.classroom.helpers import RIGHT_BOARD, write
from tests.terminal import in_terminal, press_ctrl_c

COMMAND = [sys.executable, "-m", "gomoku_lesson"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # So that --lang is undone afterwards.
    monkeypatch.setenv("GOMOKU_LESSON_LANG", "en")


def status_of(command):
    try:
        return main(command.split())
    except SystemExit as stop:
        return stop.code


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("handout file", "is a file, not a folder"),
        ("handout file/inside", "file"),
        ("handout", "DIR"),
        ("handout x --lang fr", "fr"),
        ("dance", "dance"),
        ("--port 99999", "from 1 to 65535"),
        ("mark nowhere", "There is no folder nowhere"),
        ("mark empty", "no notebooks"),
        ("mark class --csv file", "--overwrite"),
        ("mark class --csv class/Ann.ipynb --overwrite", "Name a .csv file"),
        ("mark class --csv file/marks.csv", "Nothing can be saved"),
        ("mark class --lesson 42", "01_board"),
        ("mark class --timeout nan", "not a time"),
        ("match classic", "at least two"),
        ("match classic nobody", "is not a player"),
        ("match classic classic --size 99", "99"),
        ("match classic classic --save file", "already exists"),
    ],
)
def test_an_error_is_one_line(command, words, capsys):
    Path("file").write_text("mine")
    Path("empty").mkdir()
    write(Path("class/Ann.ipynb"), RIGHT_BOARD)
    assert status_of(command) in (1, 2)
    [line] = capsys.readouterr().err.splitlines()
    assert words in line
    assert Path("file").read_text() == "mine"


@pytest.mark.parametrize(
    "command", ["--lang zh --solutions handout x", "handout x --solutions --lang zh"]
)
def test_options_work_before_and_after_the_command(command, capsys):
    assert status_of(command) == 0
    metadata = json.loads(Path("x/01_board.ipynb").read_bytes())["metadata"][
        "gomoku_lesson"
    ]
    assert (metadata["language"], metadata["edition"]) == ("zh", "teacher")
    assert "复制" in capsys.readouterr().out


@pytest.mark.parametrize(
    "command", ["--help", "handout", "dance", "--port", "doctor x", "match a --size x"]
)
def test_argparse_speaks_chinese_too(command, capsys):
    assert status_of(f"--lang zh {command}") in (0, 2)
    english = r"usage|options|argument|show |invalid|expected|required"
    assert not re.search(english, "".join(capsys.readouterr()))


def test_each_edition_has_its_own_default_folder():
    names = {
        default_folder(lang, answers).name
        for lang in ("en", "zh")
        for answers in (0, 1)
    }
    assert len(names) == 4 and {"gomoku-lessons", "gomoku-lessons-zh"} < names


def test_chinese_survives_a_pipe_in_a_western_encoding():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert (
        "一班"
        in subprocess.check_output(
            [*COMMAND, "handout", "一班"], env=environment
        ).decode()
    )


def test_a_match_prints_its_table_and_saves_its_games(capsys):
    Path("mine.py").write_text("def corner(game):\n    return (0, 0)\n")
    assert (
        status_of("match classic mine.py:corner --openings 2 --jobs 1 --save games.sgf")
        == 0
    )
    out = capsys.readouterr().out
    assert re.search(r"classic +4 +0 +0 +100%", out)
    assert "mine.py:corner forfeited 4 games" in out
    assert len(load_games("games.sgf")) == 4


def test_doctor_passes_here_and_leaves_nothing(capsys):
    assert status_of("doctor") == 0
    assert capsys.readouterr().out.count("ok  ") == 8
    assert not list(Path().iterdir())


def test_doctor_gives_a_remedy_for_each_fault(capsys, monkeypatch):
    monkeypatch.setitem(doctor.NEEDED, "numpy", (99, 0))
    monkeypatch.setattr(doctor, "EXTENSIONS", ("absent-extension",))
    monkeypatch.setenv("PYTHONHOME", "nowhere")  # No kernel can start.
    Path("file").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert status_of(f"doctor --dir file/inside --port {port}") == 1
        failures = re.findall(r"FAILED  (.+?):.*\n {8}\S", capsys.readouterr().out)
        assert failures == [
            "Versions",
            "Kernel",
            "Widgets",
            "Working folder",
            "Connection",
        ]
        assert status_of(f"--port {port}") == 1
        assert f"Port {port} is in use" in capsys.readouterr().err


def test_doctor_sees_an_extension_that_jupyter_has_disabled(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path))
    disable = ["-m", "jupyterlab.labextensions", "disable", "--level=user", "anywidget"]
    subprocess.run([sys.executable, *disable], check=True)
    with pytest.raises(ValueError, match=r"has disabled, anywidget\.$"):
        doctor._widgets()


def test_doctor_asks_for_the_versions_that_the_package_does():
    project = tomllib.loads(
        (Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8")
    )
    needs = " ".join(project["project"]["dependencies"])
    for name, (major, minor) in doctor.NEEDED.items():
        assert f"{name}>={major}.{minor}" in needs


def test_the_course_starts_safely_whatever_jupyter_settings_exist(tmp_path):
    settings = {
        "ServerApp": {"root_dir": "/nowhere"},
        "IdentityProvider": {"token": ""},
    }
    Path("jupyter/kernels/python3").mkdir(parents=True)
    Path("jupyter/jupyter_server_config.json").write_text(json.dumps(settings))
    stale = {"argv": ["/gone/python"], "display_name": "Old", "language": "python"}
    Path("jupyter/kernels/python3/kernel.json").write_text(json.dumps(stale))
    yesterday = {"data": {"notebook:01_board.ipynb": {}}, "metadata": {"id": "default"}}
    WorkspacesManager("jupyter/lab/workspaces").save("default", json.dumps(yesterday))
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_PATH", "JUPYTER_DATA_DIR"]
    environment = os.environ | dict.fromkeys(names, str(tmp_path / "jupyter"))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*COMMAND, "--no-browser", "--port", str(port), "--lang", "zh"]
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    environment["PYTHONIOENCODING"] = "utf-8"
    with in_terminal(command, env=environment) as lab:
        folder, _running, _blank, url = (next(lab.stdout).strip() for _ in range(4))
        assert folder.endswith(str(tmp_path.resolve() / "gomoku-lessons-zh"))
        assert url.startswith(f"http://127.0.0.1:{port}/lab/tree/00_play.ipynb?token=")
        assert b"apputils-extension:announcements" in fetch(url).read()
        api, token = f"http://127.0.0.1:{port}/api", url.partition("?")[2]
        with pytest.raises(urllib.error.HTTPError, match="403"):
            fetch(f"{api}/contents")
        assert json.load(fetch(f"{api}/contents/00_play.ipynb?{token}"))["content"]
        tabs = f"http://127.0.0.1:{port}/lab/api/workspaces/default?{token}"
        assert json.load(fetch(tabs))["data"] == {}
        menus = "lab/api/settings/@jupyterlab/translation-extension:plugin"
        schema = json.load(fetch(f"http://127.0.0.1:{port}/{menus}?{token}"))["schema"]
        assert schema["properties"]["locale"]["default"] == "zh_CN"
        assert not list(Path("jupyter").rglob("*.jupyterlab-settings"))
        if sys.platform != "win32":  # A terminal opens where the server works.
            assert Path(lab.cwd()).name == "gomoku-lessons-zh"
        sockets = lab.net_connections()
        if sys.platform == "win32":  # There, `lab` may be only a launcher.
            sockets = [one for one in psutil.net_connections() if one.laddr[1] == port]
        listening = [each for each in sockets if each.status == "LISTEN"]
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        kernel = json.load(fetch(f"{api}/kernels?{token}", data=b"{}"))["id"]
        printed = run_in_kernel(
            f"ws://127.0.0.1:{port}/api/kernels/{kernel}/channels?{token}",
            "import os, sys, gomoku_lesson\n"
            "print(os.getpid(), sys.executable, sys.argv[-1], sep='|')",
        )
        pid, python, last_argument = printed.split("|")
        assert python == sys.executable
        assert "course.kernel_notes" in last_argument
        kernel = psutil.Process(int(pid))
        press_ctrl_c(lab)
        assert "Traceback" not in lab.communicate(timeout=60)[0]
        assert lab.returncode == 0
        assert not psutil.wait_procs([kernel], timeout=10)[1]


def run_in_kernel(address, code):
    """The first thing that the code prints."""
    request = Session().msg("execute_request", {"code": code, "silent": False})
    # The library's own socket would go by a proxy, and sets options that Wine lacks.
    plain = socket.create_connection(("127.0.0.1", urlsplit(address).port), timeout=120)
    channel = websocket.create_connection(address, socket=plain)
    with closing(channel):
        channel.send(json.dumps(request | {"channel": "shell"}, default=str))
        while (reply := json.loads(channel.recv()))["msg_type"] != "stream":
            assert reply["msg_type"] != "error", reply
        return reply["content"]["text"]


def test_ctrl_c_stops_marking_and_its_workers(tmp_path):
    flag = tmp_path / "running"
    write(
        Path("class/Ann.ipynb"),
        f"def wait():\n open({str(flag)!r}, 'w')\n while True: pass\nBLANK = wait()",
        RIGHT_BOARD.replace("[0]", "[BLANK]"),
    )
    # From the sandbox, no code could write the flag.
    with in_terminal([*COMMAND, "mark", "class", "--no-sandbox"]) as marker:
        while not flag.exists():
            assert marker.poll() is None
            time.sleep(0.05)
        kernels = marker.children(recursive=True)
        press_ctrl_c(marker)
        assert "Traceback" not in marker.communicate(timeout=20)[0]
        assert marker.returncode == 130
        assert kernels and not psutil.wait_procs(kernels, timeout=10)[1]
    assert not Path("marks.csv").exists()
