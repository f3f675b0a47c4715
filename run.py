"""Start the course from a fresh clone, with nothing installed but Python and pip.

python run.py            start the course; any gomoku-lesson arguments may follow
python run.py test       run every test; any pytest arguments may follow
python run.py refresh    build the lessons from their sources, and run them
python run.py install    only install; extras such as lint may follow

The first run installs what is needed into the folder .venv, and nowhere else.
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
# A notebook stays on one core. Files stay in order, so the browser need not restart.
ON_EVERY_CORE = ["-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder"]
TASKS = {
    "test": ["-m", "pytest", "--nbval", *ON_EVERY_CORE],
    "refresh": ["-m", "tools.refresh_notebooks"],
}
# An editable install finds the package through a .pth file. Python 3.11 misreads that
# on Windows if the path is not ASCII, and Python skips it once iCloud has hidden it.
SIGNPOST = '''\
"""Written by run.py. The real package is beside .venv, and takes this one's place."""

import os
import sys
from importlib import machinery, util

spec = machinery.PathFinder.find_spec(__name__, [os.path.dirname(sys.prefix)])
sys.modules[__name__] = util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
'''
LONGEST_FOLDER = 247  # Windows's usual limit. A file's path may have 259 characters.
NO_SUCH_PATH = r"""\[(?:Errno 22?|WinError (?:3|206))\] .*?['"]([A-Za-z]:\\.*)['"]"""


def install(extras: "list[str]") -> None:
    """Install once, so that later runs need no network."""
    wanted = f".[{','.join(extras)}]" if extras else "."
    needs = f"{PROJECT}{wanted}{SIGNPOST}".encode()
    needs += (PROJECT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed-{hashlib.sha256(needs).hexdigest()[:12]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    venv.create(VENV, symlinks=os.name != "nt")
    put_up_signpost()  # An older install's .pth file can stop Python from starting.
    run_pip("install", "--quiet", "pip", "--editable", wanted)
    put_up_signpost()
    stamp.touch()


def put_up_signpost() -> None:
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": VENV}))
    for path in libraries.glob("*gomoku_lesson.pth"):
        path.unlink()
    (libraries / "gomoku_lesson").mkdir(exist_ok=True)
    (libraries / "gomoku_lesson" / "__init__.py").write_text(SIGNPOST, "utf-8")


def run_pip(*arguments: str) -> None:
    # This Python's pip does the work, as some systems' venv cannot add its own.
    command = [sys.executable, "-m", "pip", "--python", str(PYTHON), *arguments]
    with subprocess.Popen(
        command,
        cwd=PROJECT,
        env={**os.environ, "PYTHONIOENCODING": "utf-8"},
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as pip:
        complaints = ""
        for line in pip.stderr:
            print(line, end="", file=sys.stderr, flush=True)
            complaints += line
    if pip.returncode:
        sys.exit(f"Installing failed. {advice_on(complaints)}")


def advice_on(complaints: str) -> str:
    # pip hints at the length only for paths over 260, so measure the one that it names.
    paths = re.findall(NO_SUCH_PATH, complaints.replace("\\\\", "\\"))
    if any(len(path) > LONGEST_FOLDER for path in paths):
        return (
            "A path is too long for Windows. Move this folder somewhere with a shorter "
            "path, such as C:\\gomoku, and try again."
        )
    if re.search("(?i)connection|versions: none", complaints):
        return "See pip's message above. Is the network up?"
    return "See pip's message above."


def main(arguments: "list[str]") -> int:  # in quotes, or Python 3.8 would stop here
    if sys.version_info < (3, 11):  # noqa: UP036 (this file may meet any Python)
        sys.exit(
            f"The course needs Python 3.11 or later, not {sys.version.split()[0]}."
        )
    if arguments[:1] == ["install"]:
        install(arguments[1:])
        return 0
    task = TASKS.get(arguments[0]) if arguments else None
    install(["test"] if task else ["site"] if "site" in arguments else [])
    command = [*task, *arguments[1:]] if task else ["-m", "gomoku_lesson", *arguments]
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    if task:  # The processes that these start import from tests/ and tools/ too.
        os.environ["PYTHONPATH"] = str(PROJECT)
    child = subprocess.Popen([PYTHON, *command], cwd=PROJECT if task else None)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child too
    signal.signal(signal.SIGTERM, lambda *_signal: child.terminate())
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
