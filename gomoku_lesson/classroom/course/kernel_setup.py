"""What every kernel that the course starts has in common."""

import os
import sys
from asyncio import AbstractEventLoop
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager


class ThisPythonOnly(KernelSpecManager):
    """Ignore installed kernels: a "python3" from another set-up lacks the package."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def can_hold_sockets(path: Path) -> bool:
    """Socket files need Unix, and have a limit on the length of their path."""
    return sys.platform != "win32" and len(os.fsencode(path)) < 90


def listen_for_ctrl_c(loop: AbstractEventLoop) -> None:
    """Keep waking the loop. On Windows, Ctrl+C is not heard until it wakes."""
    loop.call_later(0.2, listen_for_ctrl_c, loop)
