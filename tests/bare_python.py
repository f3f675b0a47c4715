"""Python as a browser has it: no threads, processes, signals or psutil."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

# Also a kernel's first cell, or the top of any script.
TAKE_AWAY = """
import _thread, os, signal, subprocess, sys, threading

def _refuse(error):
    def refuse(*arguments, **named):
        raise error
    return refuse

for _name in ("psutil", "multiprocessing", "_multiprocessing"):
    sys.modules[_name] = None
_no_thread = _refuse(RuntimeError("can't start new thread"))
threading.Thread.start = _thread.start_new_thread = _no_thread
subprocess.Popen.__init__ = _refuse(OSError(138, "No processes here"))
if hasattr(os, "fork"):  # Windows has none
    os.fork = subprocess.Popen.__init__
signal.alarm = signal.setitimer = _refuse(OSError(52, "No signals here"))
"""


def run_bare(source, cwd=None):
    """Run the source in such a Python, and give what it printed. It must not fail."""
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", TAKE_AWAY + dedent(source)],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout
