"""A simulated class on a real JupyterHub, started on loopback from deploy/jupyterhub/.

    sudo /opt/gomoku/bin/python benchmarks/hub.py --create-accounts

It needs Linux, root, and the installation in docs/teacher/jupyterhub.md. It makes
temporary accounts and groups and then removes them, so run it on a machine with no
class yet. The learners speak Jupyter's protocol directly: the times leave out network
and browser.
"""

import argparse
import grp
import json
import os
import queue
import random
import secrets
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import nbformat
import psutil
import requests
import websocket

from gomoku_lesson.editions.answers import teacher_edition
from gomoku_lesson.editions.files import lesson_files

CONFIG = (
    Path(__file__).resolve().parent.parent / "deploy/jupyterhub/jupyterhub_config.py"
)
PROGRAMS = Path(sys.executable).parent
GROUPS = ("gomoku-learners", "gomoku-teachers")
PATIENCE = 400


class Person:
    """Someone at a browser."""

    def __init__(self, name, password, hub):
        self.name, self.password, self.hub = name, password, hub
        self.web = requests.Session()
        self.web.trust_env = False

    def log_in(self):
        self.web.cookies.clear()
        self.web.get(f"{self.hub}/hub/login")
        form = {
            "username": self.name,
            "password": self.password,
            "_xsrf": self._xsrf("/hub/"),
        }
        self.web.post(f"{self.hub}/hub/login", form).raise_for_status()
        wait_until(lambda: "/hub/" not in self.web.get(f"{self.hub}/hub/spawn").url)

    def stop_server(self):
        url = f"{self.hub}/hub/api/users/{self.name}"
        self.web.get(f"{self.hub}/hub/home")
        headers = {"X-XSRFToken": self._xsrf("/hub/")}
        self.web.delete(f"{url}/server", headers=headers).raise_for_status()
        wait_until(lambda: not self.web.get(url, headers=headers).json()["servers"])

    def api(self, method, path, /, **body):
        url = f"{self.hub}/user/{self.name}/api/{path}"
        headers = {"X-XSRFToken": self._xsrf(f"/user/{self.name}/")}
        reply = self.web.request(method, url, json=body or None, headers=headers)
        reply.raise_for_status()
        return reply.json()

    def start_kernel(self):
        kernel = self.api("POST", "kernels", name="python3", path="")["id"]
        url = f"{self.hub}/user/{self.name}/api/kernels/{kernel}/channels"
        cookies = self.web.prepare_request(requests.Request("GET", url)).headers[
            "Cookie"
        ]
        url = url.replace("http", "ws", 1)
        self.socket = websocket.create_connection(
            url, PATIENCE, cookie=cookies, skip_utf8_validation=True
        )
        self.inbox = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def run(self, code):
        """Run a cell to its end, and give what it printed."""
        request = self._send("execute_request", code=code, silent=False)
        printed = ""
        while True:
            message = self._receive()
            if message["parent_header"].get("msg_id") == request:
                assert message["msg_type"] != "error", message["content"]["evalue"]
                printed += message["content"].get("text", "")
                if message["content"].get("execution_state") == "idle":
                    return printed

    def run_lesson(self, lesson):
        """Find the lesson, put the answers in, save it and run it."""
        assert self.api("GET", f"contents/{lesson.name}")["content"]["cells"]
        notebook = nbformat.reads(teacher_edition(lesson), as_version=4)
        self.api("PUT", f"contents/{lesson.name}", type="notebook", content=notebook)
        self.start_kernel()
        for cell in notebook.cells:
            if cell.cell_type == "code":
                self.run(cell.source)

    def open_board(self, opponent):
        self.run(f"import gomoku_lesson; gomoku_lesson.play(white={opponent!r})")

    def play(self, opponent):
        """Five moves, a second or two apart. Gives each stone's and reply's delay."""
        chance = random.Random(self.name)
        stones, replies = [], []
        for _move in range(5):
            time.sleep(chance.uniform(0.5, 2.5))
            taken = [stone[:2] for stone in self.scene["stones"]]
            points = ([row, col] for row in range(3, 12) for col in range(3, 12))
            point = chance.choice([point for point in points if point not in taken])
            click = {"kind": "click", "point": point, "stamp": self.scene["stamp"]}
            start = time.perf_counter()
            self._send(
                "comm_msg",
                comm_id=self.board,
                data={"method": "custom", "content": click},
            )
            while len(self.scene["stones"]) == len(taken):
                self._receive()
            stones.append(time.perf_counter() - start)
            while opponent and len(self.scene["stones"]) < len(taken) + 2:
                self._receive()
            replies.append(time.perf_counter() - start)
        return stones, replies

    def _xsrf(self, path):
        return self.web.cookies.get("_xsrf", path=path)

    def _send(self, kind, **content):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": self.name}
        message = {
            "header": header | {"version": "5.3"},
            "parent_header": {},
            "metadata": {},
        }
        self.socket.send(json.dumps(message | {"content": content, "channel": "shell"}))
        return header["msg_id"]

    def _listen(self):
        # Always reading, as the server hangs up on a client that ignores its pings.
        with suppress(websocket.WebSocketException, OSError):
            while frame := self.socket.recv():
                if isinstance(frame, str):  # Otherwise it is an explorer's picture.
                    self.inbox.put(frame)

    def _receive(self):
        message = json.loads(self.inbox.get(timeout=PATIENCE))
        content = message["content"]
        if "comm_id" in content and "scene" in content["data"].get("state", {}):
            self.board = content["comm_id"]
            self.scene = content["data"]["state"]["scene"]
        return message


def wait_until(ready):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if ready():
                return
        time.sleep(2)
    raise TimeoutError


def add_account(name, group, password, scratch, undo):
    home = scratch / f"home-{name}"
    subprocess.run(["useradd", "-m", "-d", home, "-G", group, name], check=True)
    undo.callback(subprocess.run, ["userdel", "--force", name])
    home.chmod(0o700)
    subprocess.run(["chpasswd"], input=f"{name}:{password}", text=True, check=True)


def start_hub(scratch, undo):
    """The shipped configuration, on free ports and in a scratch folder."""
    with ExitStack() as held:
        servers = [
            held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)
        ]
        public, inner, proxy = (
            f"http://127.0.0.1:{each.getsockname()[1]}" for each in servers
        )
    (scratch / "work").mkdir()
    (scratch / "hub").mkdir(mode=0o700)
    command = [PROGRAMS / "jupyterhub", "-f", CONFIG, f"--JupyterHub.bind_url={public}"]
    command += [
        f"--JupyterHub.hub_bind_url={inner}",
        f"--ConfigurableHTTPProxy.api_url={proxy}",
    ]
    path = f"{PROGRAMS}:{os.environ['PATH']}"
    environment = os.environ | {"GOMOKU_WORK": str(scratch / "work"), "PATH": path}
    log, log_path = tempfile.mkstemp(prefix="hub-", suffix=".log")
    undo.callback(os.close, log)
    print(f"The hub's log is {log_path}")
    hub = psutil.Popen(
        command, cwd=scratch / "hub", env=environment, stdout=log, stderr=log
    )
    undo.callback(stop_hub, hub)
    wait_until(lambda: hub.poll() is not None or requests.get(f"{public}/hub/login").ok)
    assert hub.poll() is None, "The hub stopped: see its log."
    return hub, public


def stop_hub(hub):
    with suppress(psutil.Error):
        family = [hub, *hub.children(recursive=True)]
        hub.terminate()
        for straggler in psutil.wait_procs(family, timeout=30)[1]:
            straggler.kill()


def print_memory(when, hub, learners):
    """Proportional set size, which shares out the libraries that everyone loads."""
    sizes = dict.fromkeys(["root", *(each.name for each in learners)], 0.0)
    for process in [hub, *hub.children(recursive=True)]:
        with suppress(psutil.Error, KeyError):
            sizes[process.username()] += process.memory_full_info().pss / 2**20
    own = sizes.pop("root")
    mean, most = statistics.mean(sizes.values()), max(sizes.values())
    print(
        f"{when}: {mean:.0f} MB a learner (most {most:.0f}); hub and proxy {own:.0f} MB"
    )


def spread(seconds):
    slow = sorted(seconds)[int(0.95 * (len(seconds) - 1))]
    median = statistics.median(seconds)
    return f"median {1000 * median:.0f} ms, 95% within {1000 * slow:.0f} ms"


def all_at_once(people, action, *arguments):
    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(lambda person: action(person, *arguments), people))


def time_moves(people, opponent):
    all_at_once(people, Person.open_board, opponent)
    delays = all_at_once(people, Person.play, opponent)
    stones = [delay for own, _replies in delays for delay in own]
    print(f"{len(people)} playing {opponent or 'a person'}: own stone {spread(stones)}")
    if opponent:
        print(
            "    reply",
            spread([delay for _own, replies in delays for delay in replies]),
        )
    return statistics.median(stones)


def hold_class(hub, learners, teacher, lesson, work):
    for title, action, arguments in [
        ("logged in", Person.log_in, []),
        (f"ran {lesson.stem}", Person.run_lesson, [lesson]),
    ]:
        start = time.perf_counter()
        all_at_once(learners, action, *arguments)
        print_memory(
            f"All {title} after {time.perf_counter() - start:.0f} s", hub, learners
        )
    alone = time_moves(learners[:1], None)
    print(f"    the class against one alone: {time_moves(learners, None) / alone:.1f}x")
    time_moves(learners, "classic")
    time_moves(learners, "searcher")
    print_memory("After playing", hub, learners)

    first, second = learners[:2]
    can = "import os; print(os.access({0!r}, os.R_OK), os.access({0!r}, os.W_OK))"
    can = can.format(str(work / second.name / lesson.name))
    assert first.run(can).split() == ["False", "False"], (
        "A learner can reach another's work."
    )
    first.stop_server()
    first.log_in()
    kept = first.api("GET", f"contents/{lesson.name}")["content"]
    assert kept["metadata"]["gomoku_lesson"]["edition"] == "teacher", (
        "The work was replaced."
    )
    print("Work is private, and is kept for the next login.")

    teacher.log_in()
    teacher.start_kernel()
    assert teacher.run(can).split() == ["True", "False"], "The teacher must only read."
    start = time.perf_counter()
    print(teacher.run(f"!gomoku-lesson mark {work} --lesson {lesson.stem} 2>/dev/null"))
    table = teacher.api("GET", "contents/marks.csv")["content"]
    assert all(f"{each.name}," in table for each in learners)
    print(f"The teacher marked the class in {time.perf_counter() - start:.0f} s.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--create-accounts", action="store_true", required=True)
    parser.add_argument("--learners", type=int, default=30)
    parser.add_argument("--lesson", type=int, default=1)
    options = parser.parse_args()
    if os.geteuid() != 0 or any(group.gr_name in GROUPS for group in grp.getgrall()):
        sys.exit(f"Run this as root, on a machine without the groups {GROUPS}.")
    lesson = next(
        path for path in lesson_files() if int(path.name[:2]) == options.lesson
    )
    names = [f"gomoku-sim{number}" for number in range(options.learners + 1)]
    passwords = {name: secrets.token_urlsafe() for name in names}
    with ExitStack() as undo:
        scratch = Path(undo.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
        scratch.chmod(0o755)
        for group in GROUPS:
            subprocess.run(["groupadd", group], check=True)
            undo.callback(subprocess.run, ["groupdel", group])
        for name in names:
            add_account(name, GROUPS[name == names[0]], passwords[name], scratch, undo)
        hub, address = start_hub(scratch, undo)
        teacher, *learners = (Person(name, passwords[name], address) for name in names)
        hold_class(hub, learners, teacher, lesson, scratch / "work")


if __name__ == "__main__":
    main()
