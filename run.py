"""Start the course from a fresh clone, with nothing installed but Python and pip.

python run.py            start the course; any gomoku-lesson arguments may follow
python run.py test       run every test; any pytest arguments may follow
python run.py refresh    build the lessons from their sources, and run them

The first run installs what is needed into the folder .venv, and nowhere else.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
VENV = PROJECT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
TASKS = {
    "test": ["-m", "pytest", "--nbval", "-n", "auto", "--dist", "loadfile"],
    "refresh": ["-m", "tools.refresh_notebooks"],
}


def install(extras: str) -> None:
    """Install once, so that later runs need no network."""
    needs = (PROJECT / "pyproject.toml").read_bytes() + f"{PROJECT}{extras}".encode()
    stamp = VENV / f"installed-{hashlib.sha256(needs).hexdigest()[:12]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    # This Python's pip does the work, as some systems' venv cannot add its own.
    venv.create(VENV, symlinks=os.name != "nt")
    pip = [sys.executable, "-m", "pip", "--python", str(PYTHON), "install", "--quiet"]
    if subprocess.call([*pip, "pip", "--editable", f".{extras}"], cwd=PROJECT):
        sys.exit("Installing failed: see pip's message above. Is the network up?")
    stamp.touch()


def main(arguments: "list[str]") -> int:  # in quotes, or Python 3.8 would stop here
    if sys.version_info < (3, 11):  # noqa: UP036 (this file may meet any Python)
        sys.exit(
            f"The course needs Python 3.11 or later, not {sys.version.split()[0]}."
        )
    task = TASKS.get(arguments[0]) if arguments else None
    install("[test]" if task else "")
    command = [*task, *arguments[1:]] if task else ["-m", "gomoku_lesson", *arguments]
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    child = subprocess.Popen([PYTHON, *command], cwd=PROJECT if task else None)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the child too
    signal.signal(signal.SIGTERM, lambda *_signal: child.terminate())
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
