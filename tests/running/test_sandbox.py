"""The guard is tried with harmless code, on files and a listener made by the test."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time

import psutil
import pytest

from gomoku_lesson.running.sandbox import runtime
from gomoku_lesson.running.sandbox.runtime import SandboxError
from gomoku_lesson.running.sandbox.workers import CallFailed, Sandbox, WorkerLost

PROBE = b"""
names = {}
def run(code):
    exec(code, names)
    return names.pop("result", None)
"""
FILES = {"probe.py": PROBE, "data/数.txt": b"own"}
both_ways = pytest.mark.parametrize("isolated", [True, False])


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def was_reached(listener):
    try:
        listener.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def outcome(worker, code):
    try:
        return worker.call("probe:run", code)
    except CallFailed:
        return "refused"


@both_ways
def test_only_the_sandbox_keeps_code_in(isolated, tmp_path, listener, monkeypatch):
    """Ordinary Python shows that each attempt would work."""
    (private := tmp_path / "private.txt").write_text("private")
    (victim := tmp_path / "victim.txt").touch()
    made = tmp_path / "made.txt"
    monkeypatch.setenv("A_SETTING", "private")
    with Sandbox(isolated) as sandbox, sandbox.start(FILES) as worker:
        assert outcome(worker, "result = open('data/数.txt').read()") == "own"
        seen = [
            outcome(worker, f"import os, socket, subprocess, sys\n{code}")
            for code in [
                f"result = open({str(private)!r}).read()",
                "result = os.environ['A_SETTING']",
                "result = subprocess.check_output([sys.executable, '-c', "
                "'print(end=\"private\")'], text=True)",
                f"os.remove({str(victim)!r})",
                f"open({str(made)!r}, 'w').close()",
                f"socket.create_connection({listener.getsockname()}, 1).close()",
            ]
        ]
    assert seen[:3] == ["refused" if isolated else "private"] * 3
    effects = [not victim.exists(), made.exists(), was_reached(listener)]
    assert effects == [not isolated] * 3


def test_python_has_no_way_into_javascript_or_the_real_disk(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    mount = (
        "import pyodide_js, os\npyodide_js.mountNodeFS('/m', {!r})\nos.listdir('/m')"
    )
    with Sandbox() as sandbox, sandbox.start(FILES) as worker:
        assert outcome(worker, "import js, pyodide_js") is None
        for code in [
            "from js import Deno",
            "pyodide_js.runPython.constructor('return 1')()",
            mount.format(str(tmp_path)),
            mount.format(str(runtime.runtime_folder())),
        ]:
            assert outcome(worker, code) == "refused", code
        told = outcome(
            worker, "import os, sys\nresult = [*os.environ.values(), sys.executable]"
        )
        assert not any("gomoku_lesson" in each for each in told)


def test_deno_would_refuse_javascript_too(tmp_path, listener):
    (private := tmp_path / "private.json").write_text("1")
    port = listener.getsockname()[1]
    attempts = [
        f"Deno.readTextFileSync({json.dumps(str(private))})",
        f"import(String({json.dumps(private.as_uri())}), {{with: {{type: 'json'}}}})",
        f"Deno.writeTextFileSync({json.dumps(str(tmp_path / 'made'))}, '')",
        "Deno.writeTextFileSync('made', '')",
        f"fetch('http://127.0.0.1:{port}', {{signal: AbortSignal.timeout(2000)}})",
        f"import(String('http://127.0.0.1:{port}/a.js'))",
        "Deno.env.get('DENO_DIR')",
        f"new Deno.Command({json.dumps(sys.executable)}, {{args: ['-V']}}).output()",
        "localStorage.setItem('note', 'for the next learner')",
        "caches.open('notes')",
    ]
    (script := tmp_path / "attempts.js").write_text(
        "".join(
            f"try {{ await {each}; console.log('ok') }} catch {{ console.log('no') }}\n"
            for each in ["Deno.statSync('pyodide.mjs')", *attempts]
        )
    )
    runtime.install()
    said = subprocess.check_output(
        runtime.deno_command(script=script),
        cwd=runtime.runtime_folder(),
        env=runtime.deno_environment(),
        text=True,
    )
    assert said.split() == ["ok"] + ["no"] * len(attempts)
    assert not was_reached(listener)


@both_ways
def test_a_worker_leaves_nothing_to_the_next(isolated):
    draw = "import random, numpy\nresult = [random.random(), numpy.random.random()]"
    with Sandbox(isolated) as sandbox:
        with sandbox.start(FILES) as first:
            outcome(first, "import gomoku_lesson as g; g.BLACK = 9; open('note', 'w')")
            folder = outcome(first, "import os; result = os.getcwd()")
            drawn = outcome(first, draw)
        second = sandbox.start(FILES)
        assert outcome(second, "from gomoku_lesson import BLACK as result") == 1
        assert outcome(second, "open('note')") == "refused"
        assert not set(drawn) & set(outcome(second, draw))
    assert not second.is_alive and not os.path.exists(folder)  # noqa: PTH110


@both_ways
@pytest.mark.parametrize(
    "cause, code",
    [
        ("time", "while True: print('again')"),
        ("time", "import time; time.sleep(100)"),
        ("memory", "hoard = []\nwhile True: hoard.append(b'x' * 10**7)"),
        ("output", "result = 'x' * 10**7"),
        ("died", "import os; os._exit(1)"),
    ],
)
def test_limits(isolated, cause, code):
    with Sandbox(isolated, megabytes=100) as sandbox, sandbox.start(FILES) as worker:
        assert outcome(worker, "input()") == outcome(worker, "exit()") == "refused"
        with pytest.raises(WorkerLost) as lost:
            worker.call("probe:run", code, seconds=0.3 if cause == "time" else 30)
        assert lost.value.cause == cause and not worker.is_alive


def test_a_call_inside_runs_untraced_and_can_still_be_stopped():
    code = """import sys
from gomoku_lesson.running import Limits, call
def stubborn():
    while True:
        try:
            while True: pass
        except: pass
def is_watched():
    return bool(sys.gettrace())
result = [call(f, Limits(seconds=0.2)) for f in (is_watched, stubborn)]
result = [result[0].value, result[1].problem.kind]"""
    with Sandbox() as sandbox, sandbox.start(FILES) as worker:
        assert worker.call("probe:run", code) == [False, "endless"]


def test_a_large_file_arrives_whole_and_is_not_counted_as_growth():
    content = os.urandom(2**20 + 1) * 12
    with Sandbox(megabytes=10) as box, box.start({**FILES, "w": content}) as worker:
        size = worker.call("os.path:getsize", "w")
        end = outcome(
            worker, "f = open('w', 'rb'); f.seek(-9, 2); result = [*f.read()]"
        )
    assert (size, bytes(end)) == (len(content), content[-9:])


@pytest.mark.skipif(
    "WINEPREFIX" in os.environ, reason="Wine 8 hides another process's processor time"
)
def test_the_clocks_inside_tell_scaled_processor_time():
    spin = "import time\nend = time.monotonic() + 0.1\nwhile time.monotonic() < end: 0"
    with Sandbox() as sandbox, sandbox.start(FILES, slowdown=4) as worker:
        before = worker.processor_seconds()
        worker.call("probe:run", spin)
        assert worker.processor_seconds() - before > 0.35


@both_ways
def test_a_busy_worker_ends_when_its_parent_is_killed(isolated):
    program = f"""
from gomoku_lesson.running.sandbox.workers import Sandbox
worker = Sandbox({isolated}).start({{}})
print(flush=True)
worker.call("builtins:exec", "while True: pass", seconds=100)"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE
    ) as run:
        run.stdout.readline()
        family = psutil.Process(run.pid).children(recursive=True)
        time.sleep(0.5)
        (family[0] if sys.platform == "win32" and len(family) > 1 else run).kill()
        run.kill()

    def is_running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while any(map(is_running, family)):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_download_that_was_changed_is_refused(tmp_path, monkeypatch):
    def fetch(scratch):
        (path := scratch / "pyodide.mjs").write_text("changed")
        return [path]

    monkeypatch.setenv("GOMOKU_LESSON_CACHE", str(tmp_path))
    monkeypatch.setattr(runtime, "_fetch_pyodide", fetch)
    with pytest.raises(SandboxError, match=r"pyodide\.mjs differs from"):
        Sandbox()
    assert not any(runtime.runtime_folder().iterdir())


def test_set_up_uses_the_mirror_and_says_when_it_fails(tmp_path, monkeypatch):
    runtime.install()
    installed = runtime.runtime_folder()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        mirror = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", mirror)
        monkeypatch.setenv("GOMOKU_LESSON_CACHE", str(tmp_path))
        with pytest.raises(SandboxError, match=f"needs the internet.*{mirror}"):
            Sandbox()
        # Once it is there, nothing is fetched.
        for name in runtime.CHECKSUMS:
            shutil.copy(installed / name, runtime.runtime_folder())
        runtime.install()
