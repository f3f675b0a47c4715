"""Run a command as if in a terminal of its own, where Ctrl+C reaches every process."""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil

# On Windows, only a process that has joined a console can press Ctrl+C in it.
PRESS = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


@contextmanager
def in_terminal(command, **options):
    """The running command, with all that it prints in `.stdout`."""
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NO_WINDOW
        # Deafness to Ctrl+C is inherited, and some test runners start deaf.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    with psutil.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        start_new_session=True,
        **options,
    ) as process:
        try:
            yield process
        finally:
            family = process.children(recursive=True) if process.poll() is None else []
            for each in [*family, process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()


def press_ctrl_c(process):
    if sys.platform == "win32":
        command = [sys.executable, "-c", PRESS, str(process.pid)]
        subprocess.run(command, input=b"", capture_output=True, check=True)
    else:
        os.killpg(process.pid, signal.SIGINT)
